line-class-senior = preferencial
line-class-ordinary = general

## The text format

line-not-a-case = se esperaban los tres números que inician un caso, pero hay { $count ->
        [one] un solo valor
       *[other] { $count } valores
    }
line-bad-people = se esperaba cuántas personas llegan, como número entero, pero dice «{ $found }»
line-bad-closing = se esperaba el minuto de cierre, un entero de 0 a 1440, pero dice «{ $found }»
line-bad-service = se esperaban los minutos que dura una atención, un entero de 1 a 1440, pero dice «{ $found }»
line-case-fix = inicie cada caso con las personas, el minuto de cierre y los minutos por atención, como en «5 480 10».
line-not-an-arrival = se esperaba un minuto de llegada y R o M, pero hay { $count ->
        [one] un solo valor
       *[other] { $count } valores
    }
line-bad-minute = se esperaba un minuto de llegada, un entero de 0 a 1440, pero dice «{ $found }»
line-bad-class = se esperaba R o M, pero dice «{ $found }»
line-arrival-fix = escriba los minutos desde la apertura, un espacio y R (persona mayor) o M (las demás), como «12 R».
line-case-ends-early = el caso de la línea { $line } anuncia { $claimed } personas, pero solo hay { $found }
line-case-starts-early = el caso de la línea { $line } anuncia { $claimed } personas, pero otro empieza tras { $found }
line-count-fix = haga que el primer número del caso sea igual a la cantidad de llegadas que le siguen.

## The table

line-case-heading = Caso { $case }: { $counters ->
        [one] 1 ventanilla
       *[other] { $counters } ventanillas
    }, { $minutes } min por atención, { $closes }
line-closes-at-minute = cierra en el minuto { $minute }
line-closes-at-clock = cierra a las { $time }
line-case-total = Personas atendidas: { $served }. Sin atender: { $home }.
line-sent-home = Mil disculpas, regrese mañana
line-column-ticket = Turno
line-column-class = Clase
line-column-arrival = Llegada
line-column-start = Inicio
line-column-end = Fin
line-column-wait = Espera (min)
line-column-counter = Ventanilla
line-column-note = Nota

## Replaying a log of arrivals

line-want-day = un nombre o una fecha para el día
line-want-arrival = una cantidad de minutos desde la apertura, de -1440 a 1440, o una hora como 08:02:47
line-want-duration = una duración en minutos, de 0 a 1440, o una como 0:02:46
line-want-class = «preferencial» (senior) o «general» (ordinary)
line-want-service = un servicio nombrado en --serves ({ $codes })
line-clock-without-opening = «{ $found }» es una hora de reloj, y no se conoce la hora de apertura
line-clock-without-opening-fix = indique la hora de apertura, como en --opens 08:00.
line-day-too-long = este día supera el límite de { $limit } llegadas
line-replay-heading = { $people ->
        [one] 1 llegada
       *[other] { $people } llegadas
    } en { $days ->
        [one] 1 día
       *[other] { $days } días
    }
line-column-counters = Ventanillas
line-column-served = Atendidos
line-column-turned-away = Sin turno
line-column-not-reached = Sin llamar
line-column-mean = Espera media
line-column-most = 9 de 10
line-column-longest = Máxima
line-column-kept = Cumplido (%)
line-replay-legend =
    Las esperas están en minutos. Quien no fue atendido se quedó sin turno, o con un turno sin llamar al cierre.
    La promesa se cumple cuando el llamado llega a más tardar a la hora probable del turno.

## A branch

line-violation-state = el turno no estaba en un estado que permita esto
line-violation-service = un turno quedó en un servicio que la sucursal no ofrecía
line-violation-slot = se dio una cita en un horario que estaba lleno
line-violation-day = se abrió un día antes de que terminara el anterior
line-violation-carried = alguien perdió el lugar que le correspondía al día siguiente
line-violation-number = un turno o su número se entregó dos veces
line-violation-order = se llamó un turno fuera de orden sin registrarlo como excepción
line-violation-twice = se llamó un turno que no estaba en espera
line-violation-counter = un turno pasó a una ventanilla que no estaba libre
line-violation-time = se adelantó la hora de un turno
line-violation-no-show = un turno se perdió antes de su hora, del tiempo de gracia y de todos sus llamados
line-no-classes = El registro no trae la clase: todas las personas cuentan como turnos generales.
line-opening-assumed = Se supuso que abre a las { $time }, por la primera atención. Si no es así, use --opens.
line-many-kinds = hay más de { $limit } tipos de día
line-two-kinds = otra fila le da a este día un tipo distinto
line-ends-before-start = la atención termina antes de empezar, o dura más de un día
