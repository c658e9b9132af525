help-line = Calcula cuándo se atiende a cada persona de una fila, con prioridad para las personas mayores (también: turnos)
help-line-example =
    ventanilla turnos examples/line.txt
    ventanilla turnos examples/line.txt --format table --opens 08:00 --counters 2
help-line-arg-counters = Cuántas ventanillas atienden
help-line-arg-opens = Hora de apertura, para que la tabla muestre horas de reloj
line-expected-counters = Se esperaba un número entero de 1 a { $most }.

help-line-replay = Ensaya un registro de llegadas con las reglas de una sucursal, para comparar dotaciones.
help-line-replay-example =
    ventanilla turnos ensayar examples/arrivals.csv --counters 3..6 --closes 240 --service-minutes 6
help-line-replay-arg-file = Tabla con día, llegada, clase y duración, o con llegada, inicio y fin; con «-», se lee la entrada estándar
help-line-replay-arg-counters = Cuántas ventanillas atienden, o un rango para comparar, como 3..6
help-line-replay-arg-closes = Hora de cierre, en minutos desde la apertura o, con --opens, como HH:MM
help-line-replay-arg-service-minutes = Tiempo de atención del que parte el pronóstico
help-line-replay-arg-priority-run = Máximo de llamados preferenciales seguidos (si se omite: sin límite)
help-line-replay-arg-serve-all = Entrega turnos hasta el cierre y atiende a todas las personas que tengan uno
help-line-replay-arg-opens = Hora de apertura, si el registro o las opciones tienen horas de reloj
help-line-replay-arg-break = Cierra todas las ventanillas entre dos minutos desde la apertura, como 240-300; se puede repetir
help-line-replay-arg-serves = Las ventanillas que atienden un código de la columna servicio; una vez por servicio
help-value-minutes = MINUTOS
line-expected-range = Se esperaba un número de 1 a { $most }, o un rango creciente de hasta { $widest }, como 3..6.
line-expected-minutes = Se esperaba una cantidad de minutos mayor que 0 y de hasta 1440.
line-expected-run = Se esperaba un número entero de 1 a 255.
line-expected-break = Se esperaban dos minutos desde la apertura, como 240-300, o dos horas, como 12:00-13:00.
line-expected-serves = Se esperaba el código de un servicio y sus ventanillas, como C=1,2,3.
line-needs-opens = { $time } es una hora de reloj, así que falta la hora de apertura, como en --opens 08:00
line-closes-too-early = --closes debe ser posterior a --opens
line-break-outside-day = cada --break debe empezar entre la apertura y el cierre, y terminar después de empezar
line-serves-once = --serves debe nombrar cada servicio una sola vez, y como máximo { $most }
line-serves-no-counter = --serves nombra la ventanilla { $counter }, pero --counters solo abre { $counters }
line-closes-unclear = --closes { $number } puede ser una hora o los minutos desde la apertura; escríbalo como hora, por ejemplo { $number }:00
help-line-replay-arg-firm-times = Ningún preferencial que llegue después hace pasar a un turno de su hora probable
