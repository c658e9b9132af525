help-seats =
    Atiende solicitudes de sobrecupo: mayor P.A.P.P.I., luego más créditos, luego la más antigua (también: sobrecupos)
help-seats-example =
    ventanilla sobrecupos examples/seats.txt --format table

    La línea «sobrecupo» radica una solicitud, y le siguen cinco líneas: documento, asignatura,
    motivo, créditos y suma ponderada. La línea «atender» atiende la mejor solicitud pendiente.
allocation-overlooked = { $file }: no se usó la columna «{ $column }», que parece tener { $kind }. Si importa, cámbiele el título.
allocation-typed-average = { $file }: la lista de estudiantes no trae el promedio de { $documents }, y se usó el de su solicitud. Verifíquelo.
allocation-other-scale = Si los promedios van en otra escala, indique su máximo, por ejemplo con --scale 100.
