line-class-senior = preferencial
line-class-ordinary = general
line-expected-clock = Se esperaba una hora entre 00:00 y 24:00, como 08:30.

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
