## Shared

line-ticket = Turno
line-counter = Ventanilla { $number }
line-label-senior = Preferencial
line-label-ordinary = General
line-weekday = { $day ->
        [1] lunes
        [2] martes
        [3] miércoles
        [4] jueves
        [5] viernes
        [6] sábado
       *[7] domingo
    }
line-day = { $weekday } { $day } de { $month }
line-at-time = a las { $time }
line-on-day = el { $day } { $at }
line-waiting-count = En espera: { $count }
line-issuing-from = Los turnos empiezan a entregarse { $when }.
line-issuing-stopped = La entrega de turnos para hoy está suspendida.
line-calling-from = La atención empieza { $when }.
line-calling-over = Ya no hay tiempo para otra atención antes del cierre.
line-back-at = Volvemos a las { $time }
line-on-break = La sucursal está en receso hasta las { $time }.
line-service = Servicio
line-unnamed-service = Atención general

## Refusals

line-apology = Mil disculpas, regrese mañana
line-refusal-not-yet = Todavía no se entregan turnos.
line-refusal-closed = La sucursal ya cerró por hoy.
line-refusal-next-day-full = Hoy ya no alcanzamos a atenderle, y los turnos del próximo día también se agotaron.
line-refusal-too-many = Se alcanzó el límite de { $limit } turnos por día.
line-refusal-not-waiting = Ese turno ya no está en espera.
line-refusal-time-has-come = Falta muy poco para este turno; ya no es posible salir.
line-refusal-not-lost = Ese turno no se ha perdido.
line-refusal-counter-empty = Esta ventanilla no tiene ningún turno.
line-refusal-nothing-to-undo = No hay nada que deshacer.
line-refusal-same-service = El turno ya es de ese servicio.
line-refusal-not-open-today = Hoy la sucursal no abre. Para cerrar otro día, agréguelo a los feriados en «Ajustes».
line-no-such-service = Esta sucursal no tiene el servicio «{ $found }». Tiene: { $codes }.
line-services-count = Una sucursal puede tener hasta { $max } servicios, y necesita al menos uno.
line-service-in-use = Aún hay personas con turno o cita para { $service }. Resuélvalos antes de quitar el servicio.
line-no-such-counter = No existe la ventanilla { $counter }: la sucursal tiene { $max }.
line-main-counter-astray = La ventanilla { $counter } solo puede tener un servicio principal, y debe ser uno de los que atiende.
line-expected-code = Escriba una letra, como C, o un código corto sin tildes ni espacios.
line-code-repeated = Otro servicio ya la usa.
line-refusal-no-slot = Esa hora no está entre las que se pueden reservar.
line-refusal-slot-full = Ya no queda lugar a esa hora. Elija otra.
line-refusal-not-today = Esa cita no es para hoy.
line-refusal-checked-in = Esa cita ya tiene su turno.
line-too-many-bookings = Desde esta conexión ya se pidieron varias citas hoy. Intente mañana, o pida la suya en la sucursal.
line-period-wrong = El período debe terminar después de empezar, y durar hasta { $max } días.
line-expected-breaks = Escriba hasta { $max } recesos, como 12:00-13:00.
line-breaks-out-of-order = Los recesos deben ir en orden, entre la apertura y el cierre.
line-never-open = La sucursal debe abrir al menos un día de la semana.
line-closes-before-opening = El cierre debe ser después de la apertura.
line-closing-is-past = Elija una hora que aún no haya pasado, posterior a la apertura.
line-expected-days = Indique días del 1 (lunes) al 7 (domingo).
line-too-many-holidays = Escriba como máximo { $max } fechas.

## A ticket

line-come-back-at = Vuelva a las
line-come-back-on = Vuelva el { $day } a las
line-stay-from = Podemos llamarle desde las
line-may-leave = Hasta esa hora puede salir sin perder su turno.
line-not-reached = Hoy no alcanzamos a llamarle. Guarde este turno: estará entre los primeros.
line-please-stay = Por favor, espere en la sala.
line-probably-by = Probablemente le llamaremos antes de las { $time }.
line-time-unknown = Es difícil saber cuándo le llamaremos. Quizá antes de las { $time }.
line-break-ahead = Hay receso desde las { $from }. Volvemos a las { $until }.
line-kept-for-next-day =
    Le llamamos y no estaba, pero conserva su turno: estará entre los primeros. Si sigue en la sucursal, avise en una
    ventanilla.
line-maybe-not-today = Si cerramos antes de llamarle, este turno vale para el próximo día de atención.
line-at-risk = Es probable que cerremos antes de llamarle. Guarde este turno: estará entre los primeros el próximo día de atención.
line-held-stepped-out = Usted avisó que salía y conserva su turno.
line-held-unanswered = Le llamamos y no estaba, pero conserva su turno.
line-go-to-counter = Pase a la ventanilla
line-was-served = Ya le atendimos. Gracias por su visita.
line-was-no-show = Le llamamos y no se presentó.
line-was-given-up = Usted canceló su turno.
line-ask-to-reinstate = Si aún desea que le atendamos, pida en una ventanilla que lo reactiven.
line-step-out = Voy a salir hasta las { $time }
line-come-back = Ya volví

## The kiosk

line-kiosk-heading = Toque un botón para sacar su turno
line-kiosk-service = ¿Qué trámite viene a hacer?
line-kiosk-class = toque un botón
line-kiosk-nobody = Nadie lo atiende por ahora: pregunte al personal
line-kiosk-closed = Por ahora estamos cerrados
line-usual-priority = Personas mayores, con discapacidad o embarazadas
line-everyone-else = Todas las demás personas
line-kiosk-wait = Espera: { $wait }
line-kiosk-wait-unsure = Espera: quizá { $wait }
line-kiosk-no-wait = Sin espera
line-kiosk-no-room = Ya no quedan turnos para hoy
line-kiosk-holder = Ya tengo turno: voy a salir o ya volví
line-slip-take = Tome su turno
line-slip-tell = Entregue o anote este turno
line-slip-scan = Siga su turno en el celular
line-finish = Listo
line-apology-offer =
    Hoy ya no alcanzamos a atenderle. Puede llevarse un turno para el próximo día de atención: será como si hubiera
    llegado antes de abrir.
line-ask-staff = Por favor, consulte al personal de la sucursal.
line-apology-accept = Quiero un turno para el { $day }
line-apology-decline = No, gracias
line-holder-heading = ¿Va a salir o ya volvió?
line-holder-number = Marque el número de su turno
line-holder-clear = Borrar
line-no-such-number = Hoy no hay ningún turno con ese número.

## The phone

line-phone-title = Su turno
line-people-ahead = { $count ->
        [0] No hay nadie antes que usted
        [one] Hay 1 persona antes que usted
       *[other] Hay { $count } personas antes que usted
    }
line-alert-near = Su turno está cerca. Acérquese a la sala.
line-alert-called = Es su turno: ventanilla { $counter }.
line-alert-me = Avisarme con sonido
line-keep-open = Deje esta página abierta para recibir el aviso, y no apague la pantalla.
line-give-up = Cancelar mi turno
line-give-up-confirm = ¿Desea cancelar su turno? Ya no le llamaremos.
line-ticket-over = Este turno era de un día que ya terminó.

## The wall display

line-spoken = Turno { $number }, pase a la ventanilla { $counter }.
line-wall-welcome = Le damos la bienvenida
line-wall-counter = Ventanilla
line-wall-no-calls = Aquí verá su número cuando le llamemos.
line-wall-place-kept = Todos los turnos conservan su lugar.
line-wall-away = Conserva su turno:
line-wall-at-risk = Quizá no alcancen hoy; pasarán primero el próximo día:
line-wall-next-day = Pasarán primero el próximo día:
line-wall-sound = Activar el sonido

## A counter

line-counters-title = Ventanillas
line-counters-heading = ¿En qué ventanilla atiende?
line-open-kiosk = Abrir el quiosco
line-open-display = Abrir la pantalla de sala
line-counter-paused = En pausa
line-counter-free = Libre
line-counter-back-at = Vuelve a las { $time }
line-counter-shared = { $name } también tiene abierta esta ventanilla. Si ambos llaman, se quitarán los turnos.
line-counter-gone = La gerencia quitó esta ventanilla.
line-choose-counter = Elegir otra ventanilla
line-serves = Atiende: { $services }
line-serves-nothing = ningún servicio
line-pause-until = Usted vuelve a las { $time }. Cambiar:
line-pause-open = ¿Cuándo vuelve?
line-back-in = En { $minutes } min
line-not-back = Hoy no vuelvo
line-transfer-to = Transferir a:
line-counter-on-pause = En pausa. Al llamar al siguiente, la ventanilla vuelve a abrir.
line-counter-next-is = Sigue el turno { $number }.
line-counter-all-away = Quienes esperan están fuera y conservan su turno.
line-counter-nobody = No hay nadie en espera.
line-counter-early = Por ahora no hay a quién llamar: quien tiene cita espera su hora.
line-arrived-at = Llegó a las { $time }.
line-absent-early = Puede estar fuera hasta las { $time }: si no está, conserva su turno.
line-absent-kept = Si no está, todavía conserva su turno.
line-absent-lost = Es su último llamado: si no está, pierde el turno.
line-absent-next-day = Se le avisó que quizá no alcanzaba: si no está, conserva su turno para el próximo día.
line-key-next = Siguiente
line-key-again = Llamar otra vez
line-key-not-here = No está
line-key-done = Terminar
line-key-pause = Pausa
line-key-resume = Reanudar
line-key-undo = Deshacer
line-make-senior = A preferencial
line-make-ordinary = A general
line-did-not-come = El turno { $number } no se presentó.
line-reinstate = Reactivar
line-away = conserva su turno
line-find-ticket = Buscar un turno
line-find-ticket-hint = Para anotar que sale o volvió, cambiar el tipo de turno o llamarlo fuera de orden.
line-waited = lleva { $minutes } min
line-issue-here = Entregar un turno
line-issue-here-hint = Por si falla el quiosco o su impresora.
line-staff-out = Sale hasta las { $time }
line-staff-back = Ya volvió
line-staff-give-up = Cede su turno
line-reprint = Imprimir de nuevo
line-out-of-order = Llamar fuera de orden
line-reason = Motivo
line-reason-hint = Queda registrado con el nombre de usted. No escriba datos personales.
line-call-now = Llamar ahora
done-line-stepped-out = El turno { $n } salió y conserva su lugar.
done-line-came-back = El turno { $n } ya volvió.
done-line-gave-up = Se canceló el turno { $n }.
done-line-class = El turno { $n } cambió de tipo y conserva su hora de llegada.
done-line-reinstated = El turno { $n } recuperó su lugar.
done-line-called = Se llamó al turno { $n } fuera de orden.
done-line-transferred = El turno { $n } pasó a otro servicio y conserva su hora de llegada.

## The manager

line-office-title = Ahora
line-office-heading = La fila ahora
line-no-screens = Aún no hay un quiosco ni una pantalla de sala vinculados.
line-waiting-senior = Preferenciales en espera
line-waiting-ordinary = Generales en espera
line-wait-now = Espera de quien llega ahora
line-waiting-over = Llevan más de { $limit } min esperando
line-at-risk-count = Quizá no alcancen hoy
line-reservations = Turnos para el próximo día
line-closes = Cierra { $when }.
line-at-midnight = a medianoche
line-room = { $count ->
        [0] Ya no cabe nadie más.
        [one] Cabe 1 persona más.
       *[other] Caben { $count } personas más.
    }
line-one-more-counter = Una ventanilla más { $count ->
        [0] ya no haría diferencia.
        [one] permite atender a 1 persona más.
       *[other] permite atender a { $count } personas más.
    }
line-stop-issuing = Suspender la entrega de turnos
line-resume-issuing = Reanudar la entrega de turnos
line-service-now = Cada atención está tomando unos { $minutes } min.
line-unstaffed = { $count ->
    [one] Nadie atiende { $service }, y hay 1 persona esperando.
   *[other] Nadie atiende { $service }, y hay { $count } personas esperando.
}
line-needs-counter = No entregará turnos hasta que se le marque una ventanilla en «{ line-who-serves-what }».
line-service-column-waiting = En espera
line-service-column-wait = Espera ahora
line-service-column-minutes = Minutos por atención
line-service-column-room = Aún caben
line-service-column-gain = Cabrían con otra ventanilla
line-today = Ver el informe de hoy
line-change-closing = Extender o cerrar hoy
line-close-at = Hora de cierre
line-close-at-hint = Vale solo para este día. El horario semanal no cambia.
line-close-now = Cerrar ahora
line-close-now-confirm = ¿Cerrar ahora? Quienes queden sin atender pasarán primero el próximo día.
line-no-visits = Aún no ha llegado nadie.
line-chart-arrivals = Llegadas por hora
line-chart-waits = Espera media por hora de llegada (min)
line-chart-hour = { $hour } h: preferencial, { $senior }; general, { $ordinary }.
line-totals = Totales
line-figure-came = Llegaron
line-figure-served = Atendidos
line-figure-waiting = Siguen en espera
line-figure-no-show = No se presentaron
line-figure-gave-up = Cancelaron
line-figure-turned-away = Se quedaron sin turno
line-figure-mean = Espera media
line-figure-longest = Espera más larga
line-figure-over-limit = Esperas de más de { $limit } min
line-figure-over-limits = Esperas sobre el límite
line-figure-kept = Promesas cumplidas
line-report-title = Informe
line-period = Período
line-last-days = { $count ->
        [one] Hoy
       *[other] { $count } días
    }
line-arrivals-and-waits = Llegadas y esperas
line-no-exceptions = No hubo esperas sobre el límite ni llamados fuera de orden.
line-export = Exportar
line-export-lead =
    La hoja de cálculo trae el período elegido, por día, servicio, hora y persona que atendió, y cada turno. El
    historial trae todos los días, con una fila por persona.
line-export-xlsx = Descargar el período (XLSX)
line-from = Desde
line-to = Hasta
line-show = Ver
line-by-hour-and-clerk = Por hora y por persona que atendió
line-by-day = Día
line-by-hour = Hora de llegada
line-by-service = Servicio
line-by-clerk = Atendió
line-by-ticket = Turno
line-by-class = Tipo
line-by-arrived = Llegó
line-by-promised = Prometido antes de
line-by-called = Llamado
line-by-ended = Terminó
line-by-wait = Espera (min)
line-by-limit = Límite (min)
line-by-counter = Ventanilla
line-by-outcome = Resultado
line-outcome-served = Atendido
line-outcome-waiting = En espera
line-outcome-no-show = No se presentó
line-outcome-gave-up = Cancelado
line-outcome-turned-away = Sin turno
line-tickets-title = Turnos
line-no-record = Ese día no hubo un turno con ese número.
line-no-tickets = Ese día no hubo turnos.
line-story-wait = esperó { $minutes } min
line-story-issued = Se entregó para { $service }. Promesa: no antes de { $from }, probablemente antes de { $by }.
line-story-postponed = Cambió el horario. Nueva promesa: no antes de { $from }, probablemente antes de { $by }.
line-story-carried = Pasó al siguiente día de atención.
line-story-checked-in = Tenía cita.
line-story-warned = Se le avisó que quizá no alcanzaría ese día.
line-story-stepped-out = Avisó que salía hasta las { $time }.
line-story-came-back = Avisó que había vuelto.
line-story-gave-up = Se canceló.
line-story-class = Cambió de tipo: { $class }.
line-story-reinstated = Se reactivó.
line-story-called = Se llamó a la ventanilla { $counter }.
line-story-out-of-order = Se llamó fuera de orden a la ventanilla { $counter }: { $reason }
line-story-called-again = Se llamó otra vez.
line-story-unanswered = No estaba, y conservó su lugar.
line-story-no-show = No se presentó.
line-story-transferred = Se transfirió a { $service }.
line-story-served = Terminó la atención.
line-story-undone = Se deshizo el paso anterior.
line-export-button = Descargar el historial (CSV)

## Settings

line-create = Crear la sucursal
done-line-created =
    Sucursal creada, abierta de lunes a viernes. Revise sus ajustes, y luego vincule sus pantallas e invite a su
    equipo.
line-settings-title = Horario y atención
line-settings-priority = Prioridad y ausencias
line-opens = Abre
line-closes-label = Cierra
line-week-hint = Deje en blanco los días en que no abre. Un cierre a las 00:00 es a medianoche. Escriba los recesos como 12:00-13:00.
line-breaks = Recesos
line-holidays = Feriados
line-holidays-hint = Una fecha por línea, como 2027-12-25. Si agrega la de hoy, la sucursal cierra de inmediato.
line-early-minutes = Turnos antes de abrir (minutos)
line-early-minutes-hint = Cuánto antes de la apertura empieza a entregarlos el quiosco.
line-counter-count = Ventanillas
line-counter-count-hint = La que no llama a nadie mientras hay gente esperando deja de contar.
line-service-minutes = Minutos por atención
line-service-minutes-hint =
    El pronóstico parte de aquí y luego aprende. El último llamado es este tiempo antes del cierre.
line-wait-limit = Límite de espera (minutos)
line-wait-limit-hint = Las esperas más largas se señalan a la gerencia.
line-paper = Ancho del papel
line-serve-all = Atender a todas las personas con turno
line-serve-all-hint = Se entregan turnos hasta el cierre, y las ventanillas siguen hasta terminar.
line-priority-wording = Quiénes tienen prioridad
line-priority-wording-hint = El texto del botón del quiosco. Si lo deja en blanco: «{ line-usual-priority }».
line-priority-run = Máximo de llamados preferenciales seguidos
line-priority-run-hint = Si lo deja en blanco, los turnos preferenciales siempre pasan primero.
line-grace = Tiempo de gracia (minutos)
line-grace-hint = Después de su hora, nadie pierde el turno durante este tiempo.
line-calls = Llamados antes de perder el turno
line-calls-hint = Solo cuentan los que se hacen a partir de la hora del turno.
line-services-title = Servicios
line-services-lead = Con más de un servicio, el quiosco pregunta cuál necesita la persona y cada turno lleva su letra.
line-new-service = Servicio nuevo
line-service-code = Letra del turno
line-service-remove = Quitar este servicio
line-who-serves-what = Qué atiende cada ventanilla
line-who-serves-what-hint = Cada ventanilla llama primero los turnos preferenciales, y luego por orden de llegada. Si tiene un servicio principal, empieza por ese.
line-main-service = Principal
line-main-none = Ninguno
line-offer-appointments = Ofrecer citas
line-slot-minutes = Cada cuántos minutos
line-per-slot = Personas por horario
line-busy-limit = Límite de esos días (minutos)
line-busy-days = Días del mes
line-busy-days-hint = Por ejemplo: 1-5, 15, 30.
line-busy-holidays = El día antes y el día después de un feriado
line-is-public = Página pública
line-is-public-hint = Cualquier persona podrá ver el horario y la espera, y pedir las citas que se ofrezcan.
line-notice = Aviso en la pantalla de sala
line-notice-hint = Una línea al pie de la pantalla.
line-appointment = Cita
line-appointment-at = Su cita es a las
line-appointment-for = Cita: { $service }
line-appointments-title = Citas
line-appointments-on = Citas del { $day }
line-appointments-off = Ningún servicio ofrece citas por ahora. La gerencia las activa en «Servicios».
line-book = Pedir una cita
line-book-for-someone = Dar una cita
line-book-it = Reservar la cita
line-no-appointments = Esta sucursal no ofrece citas por ahora.
line-choose-day = Elija el día
line-other-day = Otro día
line-times-on = Horas del { $day }
line-choose-time = Elija una hora.
line-no-slots = Ese día no hay horas libres.
line-document = Número de documento
line-email = Correo electrónico
line-email-hint = Para enviarle la confirmación y un recordatorio.
line-your-appointment = Su cita
line-booking-code = Código para el quiosco:
line-booking-arrive =
    Al llegar, avise aquí, en el quiosco o en una ventanilla. Con más de { $minutes } min de retraso, pasará a la fila
    por orden de llegada.
line-booking-stranded = La sucursal estará cerrada a esa hora. Por favor, elija otra.
line-booking-late = Ya pasó la hora de su cita: recibirá un turno por orden de llegada.
line-booking-over = Esta cita se canceló, o su día ya pasó.
line-late-no-room = Hoy ya no alcanzamos a atenderle. Puede cambiar su cita a otro día.
line-check-in = Ya llegué
line-check-in-senior = Ya llegué, y tengo prioridad
line-check-in-early = Aún falta para su cita, y después de avisar ya no podrá cambiar la hora. ¿Ya está en la sucursal?
line-add-to-calendar = Agregar a mi calendario
line-move-booking = Cambiar la hora
line-move-it = Cambiar a esta hora
line-cancel-booking = Cancelar la cita
line-cancel-booking-confirm = ¿Desea cancelar la cita? Otra persona podrá tomar su lugar.
line-kiosk-appointment = Tengo cita
line-type-code = Marque el código de su cita
line-no-such-code = Hoy no hay una cita con ese código. Si no lo tiene, pregunte en una ventanilla.
line-has-come = Ya llegó
line-no-bookings = No hay citas.
line-document-repeated = tiene otra cita
line-stranded-title = Estará cerrado a esa hora
line-not-told = no se le pudo avisar
line-closed = Cerrado
line-opening-hours = Horario
line-closed-on = No abre: { $days }.
line-quiet-hours = Suele venir menos gente en estas horas: { $hours }.
line-rehearsal-title = Ensayo
line-rehearsal-lead = Repita un día con las mismas personas y otras ventanillas, servicios o recesos. Nada cambia en la sucursal.
line-rehearsal-hint = En un ensayo nadie falta y ninguna ventanilla hace pausas, así que compare los dos ensayos entre sí.
line-rehearsal-serves = Escriba los números de las ventanillas de cada servicio. Las que no nombre atienden todos.
line-rehearsal-too-long = Aquí se pueden ensayar días de hasta { $max } personas.
line-rehearse = Ensayar
line-as-it-was = Lo que pasó
line-rehearsed-alike = Ensayo sin cambios
line-rehearsed-changed = Ensayo con sus cambios
line-all-branches = Todas las sucursales
line-branches = Sucursales
line-by-branch = Sucursal
line-counters-open = Ventanillas abiertas
line-will-pass = A las { $time } la espera pasará de { $limit } minutos. { $more }
line-passes-now = La espera ya pasa de { $limit } minutos. { $more }
line-one-more-prevents = Abra otra ventanilla ahora.
line-one-more-delays = Otra ventanilla daría margen hasta las { $time }.
line-one-more-is-not-enough = Hace falta abrir más de una ventanilla.
line-tick-a-branch = Marque al menos una sucursal.
line-tick-another-branch = Marque al menos una sucursal distinta de la modelo.
line-tick-a-part = Marque qué quiere llevar: feriados, servicios o límites de espera.
line-model = Sucursal modelo
line-copy-title = Copiar una sucursal
line-copy-hint = La nueva tendrá su horario, sus feriados, sus servicios y sus ajustes.
done-line-copied = Sucursal creada. Revise sus ajustes, y luego vincule sus pantallas e invite a su equipo.
line-apply-title = Cambiar varias
line-apply-hint = Haga el cambio en una sucursal, y elija aquí qué llevar de ella a las demás.
line-limits = Límites de espera y días especiales
line-apply-see = Ver qué cambiaría
line-apply-preview = Esto es lo que cambiaría
line-apply-confirm = Aplicar estos cambios
line-apply-done = Resultado
line-change-holidays = Feriados nuevos: { $days }. Citas en esos días: { $count }.
line-change-service = { $service }: ventanillas { $counters }.
line-change-service-unstaffed = { $service }: sin ventanilla, hasta que se le asigne una.
line-change-removed = Se quita { $service }.
line-change-limit = Límite de espera: de { $from } a { $to } minutos, con los días especiales del modelo.
line-change-nothing = Sin cambios.
line-change-refused = No se cambió nada: { $reason }
line-team-heading = Dar un rol en varias sucursales
line-role = Rol
line-role-hint = La gerencia regional también puede copiar sus sucursales y cambiar varias a la vez.
done-line-booked = Su cita quedó reservada. Guarde esta página: con ella puede cambiarla o cancelarla.
done-line-booking-moved = Su cita cambió de hora.
done-line-booking-cancelled = Su cita quedó cancelada.
done-line-checked-in = La cita ya tiene su turno.
done-line-stranded = { $n ->
    [one] Se guardó, pero 1 cita quedó fuera del horario. Si dejó un correo, recibirá un aviso.
   *[other] Se guardó, pero { $n } citas quedaron fuera del horario. Quienes dejaron un correo recibirán un aviso.
}
line-mail-booked = Su cita: { $when }
line-mail-reminder = Le recordamos su cita: { $when }
line-mail-closed = Debemos cambiar su cita del { $when }
line-mail-appointment =
    Usted tiene una cita para { $service } en { $branch }: { $when }.
    Al llegar, marque el código { $code } en el quiosco.
    Para avisar que llegó, cambiar la cita o cancelarla: { $link }
line-mail-closed-body =
    Lo sentimos: { $branch } no abrirá a la hora de su cita para { $service } ({ $when }).
    Elija otra hora aquí: { $link }

## The demo

demo-line-kiosk = Quiosco: sacar un turno
demo-line-display = Pantalla de sala
demo-line-clerk = Atención en la ventanilla 1
demo-line-manager = Gerente de la sucursal
demo-line-regional = Gerencia regional: tres sucursales
line-demo-phone = Ver este turno como en el celular
line-paper-sizes = El papel debe ser de 58 o de 80 mm.
line-reports = Informes
line-exceptions-title = Incidencias
line-see-exceptions = Ver las esperas sobre el límite ({ $waits }) y los llamados fuera de orden ({ $calls })
line-called-out-of-order = Llamado fuera de orden
line-waited-too-long = Espera sobre el límite
line-what-happened = Qué pasó
line-about-minutes = unos { $minutes } minutos
line-about-an-hour = cerca de 1 hora
line-about-an-hour-and-a-half = cerca de hora y media
line-about-two-hours = unas 2 horas
line-over-hours = Espera: más de { $hours } horas
line-step-out-later = La fila va lenta: puede salir hasta las { $time }
line-test-print = Probar la impresora
line-test-slip = Prueba de impresión
line-test-not-a-ticket = Esto no es un turno
line-test-scan = Este código debe abrir en un celular.
line-test-hint = Hágalo en el equipo del quiosco. Debe salir un solo papel de { $width } mm de ancho, sin texto cortado.
line-wall-no-voice = Este equipo no tiene voz en español: solo sonará el timbre.
line-picture = Dibujo en el quiosco
line-picture-by-name = Según el nombre
line-picture-pension = Persona con bastón
line-picture-card = Tarjeta
line-picture-loan = Mano con moneda
line-picture-complaint = Globo con exclamación
line-picture-cash = Billete
line-picture-account = Cliente nuevo
line-picture-study = Birrete
line-picture-health = Cruz
line-picture-parcel = Paquete
line-picture-document = Documento
line-picture-question = Signo de pregunta
line-picture-calendar = Calendario
line-picture-ticket = La letra del turno
line-has-come-senior = Ya llegó, y tiene prioridad
line-open-one-by = Abra otra ventanilla antes de las { $time }, o la espera pasará de { $limit } minutos.
line-settings-week = Horario y feriados
line-settings-screens = Quiosco, pantalla y página pública
line-long-waits = Esperas sobre el límite
line-check-in-refused = { $count ->
    [one] Una de las citas ya no alcanza a pasar hoy, y sigue en la lista.
   *[other] { $count } de las citas ya no alcanzan a pasar hoy, y siguen en la lista.
}
record-too-many = Este documento ya se emitió demasiadas veces.
line-settings-kinds = Días especiales, como los de pago de pensiones
line-kinds-hint = Cada tipo de día aprende de los anteriores del mismo tipo. Basta con que se cumpla una de sus condiciones.
line-day-kind = Tipo de día { $number }
line-kind-weekday = Día de la semana
line-kind-last-day = El último día de atención de cada mes
line-kind-dates = Fechas
line-dates-hint = Una fecha por línea, como 2027-06-30.
line-firm-times = Horas firmes
line-firm-times-hint = Cuando se acerca la hora pronosticada de un turno general, pasa antes que los preferenciales que llegaron después. Estos esperarán más.
line-figure-senior-longest = Espera preferencial más larga (min)
line-figure-senior-unserved = Preferenciales sin atender
line-figure-ordinary-kept = Promesas cumplidas a turnos generales (%)
line-counter-unstaffed = Sin personal
line-counter-not-counted = Esta ventanilla no cuenta como abierta hasta que pulse «Siguiente».
line-counters-missed =
    { $count ->
        [one] La ventanilla { $counters } no está llamando, y hay gente esperando. Averigüe si tiene personal.
       *[other] Las ventanillas { $counters } no están llamando, y hay gente esperando. Averigüe si tienen personal.
    }
line-transfer-too-late = ya no se llama hoy
line-transfer-nobody = nadie lo atiende
done-line-transferred-to-nobody = El turno { $n } pasó a un servicio en el que nadie va a llamarlo por ahora. Avísele a la persona, o pulse «Deshacer».
line-story-retimed = Cambió el horario. Debe volver desde { $from }.
line-mail-closed-ticket = Lo sentimos: { $branch } estará cerrada a la hora de su cita para { $service } ({ $when }). Su turno conserva su lugar. Vea cuándo le llamaremos: { $link }
line-plan-title = Próximos días
line-plan-heading = Ventanillas que harán falta
line-plan-lead = Las de cada hora, para que nueve de cada diez personas esperen menos que el límite. Se resaltan las horas que piden más que las que hay en uso ({ $count }).
line-plan-hint = Se calcula con los días anteriores del mismo tipo y las citas ya dadas. Supone que toda ventanilla puede atender todos los servicios.
line-plan-no-history = Aún hay muy poca historia. Hacen falta tres días de atención del mismo tipo.
line-too-little-history = Muy poca historia
line-next-week = Próximos 7 días
line-week-short =
    { $count ->
        [one] Falta 1 ventanilla el { $day }
       *[other] Faltan { $count } ventanillas el { $day }
    }
line-week-spare =
    { $count ->
        [one] Sobra 1 ventanilla
       *[other] Sobran { $count } ventanillas
    }
line-week-enough = Alcanzan
line-condition-deserted = Nadie atiende
line-condition-over-limit = Sobre el límite
line-condition-understaffed = Falta personal
line-condition-will-pass = En riesgo
line-condition-fine = Al día
line-condition-closed = Cerrada
line-condition-unused = Sin estrenar
line-advice-deserted = Hay gente esperando. Comuníquese con la sucursal.
line-advice-unused = Aún no ha entregado turnos.
line-advice-clearing = Atienda a quien más lleva esperando.
line-total-came = Llegaron
line-total-served = Atendidos
line-total-unserved = Sin atender
line-total-mean = Espera media (min)
line-total-within = Dentro del límite (%)
line-total-senior-served = Preferenciales atendidos
line-total-senior-mean = Espera preferencial (min)
line-total-senior-within = Preferenciales dentro del límite (%)
line-total-kept = Promesas cumplidas (%)
line-export-branches = Descargar, con las esperas largas (XLSX)
line-month = Mes
line-choose-month = Elija un mes que ya haya empezado.
line-issue-month = Emitir el informe mensual
line-month-of = { $month } de { $year }
line-month-title = Tiempos de espera de { $month }
line-month-office =
    { $count ->
        [one] 1 sucursal
       *[other] { $count } sucursales
    }
line-limit-note = Cada espera se compara con el límite que regía ese día. Solo cuentan las esperas de quienes ya fueron atendidos.
line-month-signer = Responsable
line-nobody-calls = No vemos llamados para este trámite. Su turno se conserva. Si la sucursal está sin conexión, llaman en voz alta: llegue a su hora.
