help-line = Calcula cuándo se atiende a cada persona de una fila, con prioridad para las personas mayores.
help-line-example =
    ventanilla turnos examples/line.txt
    ventanilla turnos examples/line.txt --format table --opens 08:00 --counters 2
help-line-arg-counters = Cuántas ventanillas atienden
help-line-arg-opens = Hora de apertura, para que la tabla muestre horas de reloj
line-expected-counters = Se esperaba un número entero de 1 a { $most }.
