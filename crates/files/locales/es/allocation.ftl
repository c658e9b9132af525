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
allocation-repeated-group = el grupo { $group } de { $course } ya está en la fila { $row }, con otros cupos, referencia, sede o periodo
allocation-many-groups = { $course } pasa del límite de { $limit } grupos
allocation-unknown-course = la tabla de grupos no tiene el curso «{ $course }»
allocation-unknown-group = { $course } no tiene el grupo «{ $group }»; sus grupos son: { $known }
allocation-repeated-request = { $document } ya pidió { $course } en la fila { $row }
allocation-repeated-request-fix = deje una sola fila y anote en ella todos los grupos que le sirven, el mejor primero.
allocation-figures = créditos { $credits } y suma ponderada { $sum }
allocation-two-figures = { $document } tiene aquí { $here }, pero en la fila { $row } tiene { $there }
allocation-no-figures = { $document } no está en la lista de estudiantes, y la tabla no trae su promedio
allocation-two-tiers = { $document } tiene otra prioridad en la fila { $row }
allocation-ambiguous-date = «{ $found }» puede empezar por el día o por el mes, y de eso depende el orden de llegada
allocation-ambiguous-date-fix = descargue las respuestas como XLSX, o escriba las fechas como 2026-03-14.
allocation-figures-given = promedio { $pappi } y créditos { $credits }
allocation-missing-figures = falta la columna «promedio» (o «pappi»), o las columnas «créditos» y «suma ponderada»
allocation-idle-roster = faltan las columnas «promedio» o «prioridad», o alguna de las que se exigen
allocation-unknown-required = se exige la columna «{ $column }», que no está en las solicitudes ni en la lista de estudiantes
allocation-sum-is-average = { $sum } parece el promedio y no la suma ponderada: con { $credits } créditos daría un promedio de { $pappi }
allocation-want-date = una fecha como 2027-03-26
allocation-dates-backwards = el curso termina antes de empezar
allocation-ambiguous-day = «{ $found }» puede empezar por el día o por el mes
allocation-ambiguous-day-fix = escriba las fechas como 2027-03-26.
allocation-many-faults = { $last }. Ya van más de { $limit } celdas con problemas: revise si el archivo y sus columnas son los correctos
allocation-sum-is-average-fix = escriba el promedio en una columna «promedio» y deje vacía la suma
allocation-lacks-thing = Le falta { $thing }.
allocation-unmatched-groups = Los grupos que le quedaban en cada actividad se cruzan entre sí.
allocation-and = y
allocation-or = o
allocation-concurrent = { $course } (aprobada o en curso)
allocation-condition = «{ $column }» { $wanted }
allocation-is = dice «{ $value }»
allocation-is-not = no dice «{ $value }»
allocation-at-least = es { $value } o más
allocation-at-most = es { $value } o menos
allocation-above = es más de { $value }
allocation-below = es menos de { $value }
allocation-at-least-date = es el { $value } o después
allocation-at-most-date = es el { $value } o antes
allocation-above-date = es después del { $value }
allocation-below-date = es antes del { $value }
allocation-lacks-condition = Solo recibe cupo si { $condition }.
allocation-lacks-readable = No pudimos entender su dato de «{ $column }». La oficina debe revisarlo.
allocation-lacks-check = La oficina debe revisar si cumple este requisito: «{ $text }».
allocation-lacks-document = Falta que la oficina acepte este documento: { $question }
allocation-lacks-corequisite = Le falta aprobar { $course }. Si dice (c), basta con estar cursándola.
allocation-meetings-unpaired = en «{ $found }» no se sabe qué horas van con cada día
allocation-meetings-other-days = en «{ $found }», la columna de días y el horario nombran días distintos
allocation-want-range = un rango de fechas como 2027-02-01 - 2027-03-26
allocation-lone-date = la fecha «{ $found }» está sola, y se necesitan la de inicio y la de fin
allocation-no-such-day = «{ $found }» no es una fecha, o no lleva el día y el mes en el orden de las demás
allocation-no-activity = { $course } tiene varias actividades, y el grupo { $group } no dice de cuál es
allocation-many-activities = { $course } tiene más de { $limit } actividades, o más de un millón de combinaciones de grupos
allocation-two-listings = «{ $course }» y «{ $other }» comparten un código; escríbalos igual si son el mismo curso
allocation-lookalike = «{ $document }» solo se distingue por la puntuación de «{ $other }», en la fila { $row }
allocation-lookalike-fix = si son la misma persona, escríbalos igual.
allocation-prerequisites-unreadable = no se entienden los prerrequisitos «{ $found }»: { $why }
allocation-prerequisites-brackets = los paréntesis no cierran bien
allocation-prerequisites-gap = falta un curso antes o después de un «y», un «o» o una coma
allocation-prerequisites-mixed = una lista mezcla «y» con «o» sin paréntesis
allocation-prerequisites-prose = «{ $words }» no parece un curso
allocation-prerequisites-fix = deje solo cursos, como «(QUI110 o QUI111) y MEC240».
allocation-want-bound = para comparar se necesita un número o una fecha como 2027-03-26, y dice «{ $found }»
allocation-looks-like-dates = fechas de las clases
allocation-looks-like-moment = la hora de cada solicitud
allocation-looks-like-meetings = días u horas de clase
allocation-looks-like-activity = actividades, como teoría y laboratorio
allocation-looks-like-prerequisites = prerrequisitos
allocation-looks-like-group = el grupo que pide cada estudiante
allocation-looks-like-code = códigos de cursos
allocation-want-requirement = Indique una columna y un valor, como en "Aval del docente=Sí" o "Avance>=80".
allocation-meetings-no-day = la fila dice las horas («{ $found }»), pero no el día
allocation-want-hours = las horas de clase, como 7:00-9:00
allocation-two-spellings = «{ $found }» y «{ $other }» contarían como dos actividades de { $course }; escríbalas igual si son una sola
allocation-want-result = un resultado como «aprobada» o «reprobada»
allocation-looks-like-marks = notas, y cada fila se toma como aprobada
allocation-tier-unreadable = En «{ $column }» hay valores que no se pueden comparar, como «{ $found }». No dan prioridad.
allocation-bound-ambiguous = «{ $found }» puede tener miles o decimales; escríbalo sin separador de miles y con otra cantidad de decimales
