## Explanations

allocation-assigned = Tiene cupo en el grupo { $group }.
allocation-full = Grupo { $group }: { $seats } { $seats ->
    [one] cupo
   *[other] cupos
}, usted quedó en { $position } lugar.
allocation-no-seats = El grupo { $group } no ofreció cupos.
allocation-clash = El grupo { $group } se cruza con su clase de { $course } del { $day } ({ $time }).
allocation-clash-timetable = El grupo { $group } se cruza con su horario del { $day } ({ $time }).
allocation-gone = Los cupos del grupo { $group } ya se habían entregado cuando se atendió su solicitud.
allocation-unsettled = Sus solicitudes se combinan de demasiadas formas para decidir esta con exactitud; consulte en la oficina.
allocation-no-group = Su solicitud no nombra ningún grupo que se le pueda dar.
allocation-repeated = Repite la solicitud de la fila { $row }, que es la que cuenta.
allocation-leaves = Deja el grupo que tenía.
allocation-leaves-group = Deja el grupo { $group }.
allocation-stays = Sigue en el grupo que tenía.
allocation-lacks-roster = Su documento ya no está en la lista de estudiantes.
allocation-lacks-value = Para recibir cupo necesita «{ $wanted }» en «{ $column }».
allocation-lacks-prerequisite = Le falta aprobar el prerrequisito { $course }.
allocation-capped = Con sus solicitudes anteriores ya llegó al límite de { $cap } { $cap ->
    [one] cupo
   *[other] cupos
} por estudiante.
allocation-ordinal = { $number }.{ $digit ->
    [1] er
    [3] er
   *[other] º
}
allocation-day = { $day ->
   *[0] lunes
    [1] martes
    [2] miércoles
    [3] jueves
    [4] viernes
    [5] sábado
    [6] domingo
}
allocation-day-short = { $day ->
   *[0] Lun
    [1] Mar
    [2] Mié
    [3] Jue
    [4] Vie
    [5] Sáb
    [6] Dom
}

## Reports

allocation-summary = Solicitudes: { $requests }. Cupos asignados: { $assigned }. Cupos libres: { $empty }.
allocation-changes-summary = Solicitudes que cambiarían: { $count }.
allocation-sheet-allocation = Asignación
allocation-sheet-demand = Demanda
allocation-sheet-changes = Con más cupos
allocation-column-document = Documento
allocation-column-course = Curso
allocation-column-group = Grupo
allocation-column-outcome = Resultado
allocation-column-explanation = Explicación
allocation-column-seats = Cupos
allocation-column-assigned = Asignados
allocation-column-full = Sin cupo: lleno
allocation-column-clash = Sin cupo: cruce
allocation-column-change = Cambio
allocation-column-before = Grupo actual
allocation-column-after = Grupo nuevo
allocation-word-assigned = asignado
allocation-word-full = lleno
allocation-word-clash = cruce
allocation-word-limit = límite
allocation-word-ineligible = no cumple
allocation-word-repeated = repetida
allocation-word-all = todos
allocation-word-placed = obtiene cupo
allocation-word-displaced = pierde el cupo
allocation-word-moved = cambia de grupo

## Problems

allocation-meetings-unreadable = se esperaban días y horas como «Lun Mié 9:00-11:00», pero dice «{ $found }»
allocation-meetings-initial = en «{ $found }», una sola letra puede ser cualquiera de dos días
allocation-meetings-dash = en «{ $found }», el guion puede indicar dos días («Lun y Mié») o un rango («Lun a Mié»)
allocation-meetings-backwards = en «{ $found }», una clase no termina después de empezar
allocation-meetings-half-day = «{ $found }» no dice si es en la mañana o en la tarde
allocation-meetings-fix = escríbalo como «Lun 09:00-11:00; Mié 14:00-16:00», o como «Mar y Jue 1:00 p. m. - 2:15 p. m.».
allocation-want-seats = la cantidad de cupos (un número entero, 0 o más)
allocation-want-tier = una prioridad (un número entero; la 1 va primero) o una celda vacía
allocation-want-timestamp = una fecha y hora como 2026-03-14 09:05:00
allocation-long-name = el texto pasa del límite de { $limit } caracteres
allocation-repeated-group = el grupo { $group } de { $course } ya está en una fila anterior
allocation-many-groups = { $course } pasa del límite de { $limit } grupos
allocation-unknown-course = la tabla de grupos no tiene el curso «{ $course }»
allocation-unknown-group = { $course } no tiene el grupo «{ $group }»; sus grupos son: { $known }
allocation-repeated-request = { $document } ya pidió { $course } en la fila { $row }
allocation-repeated-request-fix = deje una sola fila y anote en ella todos los grupos que le sirven, el mejor primero.
allocation-figures = créditos { $credits } y suma ponderada { $sum }
allocation-two-figures = { $document } tiene aquí { $here }, pero en la fila { $row } tiene { $there }
allocation-no-figures = { $document } no está en la lista de estudiantes, y la tabla no trae su P.A.P.P.I.
allocation-two-tiers = { $document } tiene otra prioridad en la fila { $row }
allocation-ambiguous-date = «{ $found }» puede empezar por el día o por el mes, y de eso depende el orden de llegada
allocation-ambiguous-date-fix = descargue las respuestas como XLSX, o escriba las fechas como 2026-03-14.
allocation-figures-given = P.A.P.P.I. { $pappi } y créditos { $credits }
allocation-missing-figures = falta la columna «pappi», o las columnas «créditos» y «suma ponderada»
allocation-idle-roster = faltan las columnas «pappi» o «prioridad», o alguna de las que se exigen
allocation-unknown-required = se exige la columna «{ $column }», que no está en las solicitudes ni en la lista de estudiantes
allocation-sum-is-average = { $sum } parece el promedio y no la suma ponderada: con { $credits } créditos daría un P.A.P.P.I. de { $pappi }
allocation-want-date = una fecha como 2027-03-26
allocation-dates-backwards = el curso termina antes de empezar
allocation-ambiguous-day = «{ $found }» puede empezar por el día o por el mes
allocation-ambiguous-day-fix = escriba las fechas como 2027-03-26.
allocation-many-faults = hay más de { $limit } celdas con problemas; revise si el archivo y sus columnas son los correctos
allocation-sum-is-average-fix = escriba el promedio en una columna «pappi» y deje vacía la suma
allocation-lacks-thing = Le falta { $thing }.
