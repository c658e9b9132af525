seats-council = Consejo
seats-council-first = Llevarla antes al consejo
seats-council-freeze-title = Llevar la propuesta al consejo
seats-council-lead = La asignación se congela y se imprime como acta. Después se publica exactamente lo aprobado.
seats-council-number = Número del acta
seats-council-date = Fecha de la sesión
seats-council-date-format = %d/%m/%Y
seats-council-signers = Quiénes firman
seats-council-signers-hint = Una persona por línea, como «Ana Mora, Decana».
seats-council-signers-limit = Caben hasta { $limit } firmas.
seats-council-freeze = Congelar y emitir el acta
seats-council-records = Actas emitidas
seats-council-frozen-title = La propuesta espera al consejo
seats-council-see = Ver la propuesta
seats-council-print = Ver e imprimir el acta
seats-council-later =
    { $count ->
        [one] Llegó 1 solicitud después, que espera los cupos que queden.
       *[other] Llegaron { $count } solicitudes después, que esperan los cupos que queden.
    }
seats-council-changed = Esto cambió desde que se emitió el acta:
seats-council-despite = Vi los cambios. Publicar lo aprobado para quienes siguen en la fila.
seats-council-publish = Publicar lo aprobado
seats-council-discard = Descartar la propuesta y anular el acta
seats-council-discard-confirm = El acta quedará anulada. ¿Descartar la propuesta?
seats-council-no-record = El acta no alcanzó a emitirse. Descarte la propuesta y congélela de nuevo.
seats-council-title = Acta de sobrecupos n.º { $number }
seats-council-by-course = Cupos por asignatura
seats-council-seated = Con cupo
seats-council-refused = Sin cupo
seats-council-ineligible = No cumplen los requisitos
seats-council-chair = Presidencia del consejo
seats-council-secretary = Secretaría del consejo
seats-shift-rules = Cambió el máximo de cupos por estudiante o el promedio de primer semestre.
seats-shift-seats = { $group }: los cupos libres pasaron de { $then } a { $now }.
seats-shift-meetings = { $group }: cambió el horario.
seats-shift-status = Solicitud { $number }, { $course }: ahora figura como «{ $status }».
seats-shift-figures = Solicitud { $number }, { $course }: cambiaron sus cifras o su prioridad.
seats-shift-wishes = Solicitud { $number }, { $course }: cambiaron los grupos que pide o su orden de preferencia.
seats-shift-timetable = Solicitud { $number }, { $course }: cambió el horario del estudiante.
seats-refused-frozen = Hay una propuesta en manos del consejo. No se dan cupos hasta publicarla o descartarla.
seats-refused-broken = Ya no se pueden dar todos los cupos aprobados. Revierta los cambios, o descarte la propuesta y lleve otra.
seats-event-proposed = Se congeló una propuesta para el consejo
seats-event-proposal-dropped = Se descartó la propuesta
done-seats-frozen = La propuesta quedó congelada. Imprima el acta.
done-seats-proposal-dropped = Se descartó la propuesta y se anuló su acta.
seats-shift-average = Solicitud { $number }, { $course }: su promedio pasó de { $then } a { $now }.
