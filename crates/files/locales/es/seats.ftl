seats-found = se esperaba { $expected }, pero dice «{ $found }»
seats-found-nothing = se esperaba { $expected }, pero no hay nada escrito
seats-expected-operation = «sobrecupo» o «atender»
seats-expected-document = un documento de identidad (hasta 32 dígitos, letras o guiones, sin espacios ni puntos)
seats-expected-course = un código de asignatura como 2016699 o 1000003-B (hasta 32 caracteres, sin espacios ni comas)
seats-expected-credits = el número de créditos (un entero de 1 a { $limit })
seats-expected-sum =
    la suma ponderada (de 0 a { $limit }, que es 5 × { $credits } créditos, con dos decimales como máximo)
seats-expected-pappi = un promedio de 0 a { $top }, o «primer semestre»
seats-long-reason = el motivo tiene { $length } caracteres, y el límite es { $limit }
seats-cut-short = se esperaban las 5 líneas de una solicitud, pero la entrada termina después de { $found }
seats-operation-fix =
    empiece cada operación con una de esas palabras, y revise que la solicitud anterior tenga exactamente cinco líneas.
seats-request-fix =
    la solicitud de la línea { $line } lleva cinco líneas: documento, asignatura, motivo (o nada), créditos y suma.

seats-column-turn = Turno
seats-column-document = Documento
seats-column-course = Asignatura
seats-column-pappi = P.A.P.P.I.
seats-column-credits = Créditos
seats-column-decider = Criterio
seats-column-reason = Motivo
seats-decided-by-pappi = mayor promedio
seats-decided-by-credits = más créditos
seats-decided-by-filing = llegó antes
seats-decided-by-nothing = única solicitud
seats-nobody = No hay solicitudes pendientes
seats-still-pending = Solicitudes que quedan pendientes: { $count }

seats-violation-unknown = menciona una solicitud o un grupo que la convocatoria no tiene
seats-violation-status = no corresponde al estado en que estaba la solicitud
seats-violation-early = se atendió una solicitud antes de la hora de inicio
seats-violation-order = se atendió una solicitud antes que otra mejor, sin registrar una excepción
seats-violation-seats = un grupo entregó más cupos de los que tiene
seats-violation-clash = un estudiante tiene dos clases a la misma hora
seats-violation-limit = un estudiante tiene dos cupos en una asignatura, o más cupos de los que permite la convocatoria
seats-violation-unverified = se entregó un cupo con cifras que nadie había confirmado
seats-violation-ineligible = se entregó un cupo a una solicitud que no cumplía los requisitos
seats-violation-late = se ofreció un cupo, o respondió un docente, después del último día
seats-violation-passed-over = se dejó sin cupo una solicitud que podía recibirlo
seats-violation-allocation = la asignación no es la que da la regla

seats-roster-twice = { $document } ya está en la fila { $row }, con otras cifras
seats-above-scale = el promedio { $found } pasa de { $top }, que es el máximo de la escala
seats-want-scale = Escriba la nota máxima como un número de 1 a { $limit }, por ejemplo 5, 7, 10 o 100.
