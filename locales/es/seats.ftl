help-seats =
    Atiende solicitudes de sobrecupo: mayor P.A.P.P.I., luego más créditos, luego la más antigua (también: sobrecupos)
help-seats-example =
    ventanilla sobrecupos examples/seats.txt --format table

    La línea «sobrecupo» radica una solicitud, y le siguen cinco líneas: documento, asignatura,
    motivo, créditos y suma ponderada. La línea «atender» atiende la mejor solicitud pendiente.
