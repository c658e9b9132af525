## A round's first page

seats-overview-title = Cómo va la convocatoria
seats-see-next-step = Ver el siguiente paso
seats-nothing-due = No hay nada pendiente
seats-nothing-due-why = Si se libera un cupo, se ofrece solo, en orden, a la lista de espera.
seats-department-empty =
    Ninguna asignatura es de su departamento. Si ya se subieron los grupos, pida a la oficina que revise que el
    departamento se llame igual ahí y en Equipo.
seats-at-the-window = En la ventanilla
seats-ends-on = El último día es el { $day }.
seats-ended-on = La convocatoria terminó el { $day }. Ya no se ofrecen cupos.
seats-how-to-reopen = Tampoco se reciben solicitudes. Para reabrirla, cambie o borre el último día.
seats-no-last-day = Los cupos que se liberen se ofrecerán sin fecha límite.
seats-set-last-day = Fijar el último día
seats-stage-files = Archivos
seats-stage-files-state = Asignaturas: { $courses }. Estudiantes: { $students }. Solicitudes: { $requests }.
seats-stage-files-next = Reúna las solicitudes
seats-stage-files-why = Suba los grupos, la lista y las respuestas de su formulario, o comparta con sus estudiantes el enlace de abajo.
seats-stage-files-go = Empezar
seats-type-courses = ¿No tiene archivos? Escriba las asignaturas y sus cupos
seats-stage-eligibility = Requisitos
seats-stage-eligibility-state = Solicitudes que no cumplen: { $count }.
seats-stage-eligibility-none = No se exige nada.
seats-stage-eligibility-next = Diga qué se exige
seats-stage-eligibility-why = Los archivos traen otras columnas. Si alguna es un requisito, como el aval del docente, indíquelo antes de asignar.
seats-stage-eligibility-go = Revisar los requisitos
seats-stage-teachers = Docentes
seats-stage-teachers-state = Grupos con respuesta: { $answered }. Sin respuesta: { $awaited }.
seats-stage-teachers-none = Opcional: pregúnteles cuántos estudiantes reciben.
seats-stage-teachers-next = Faltan respuestas de docentes
seats-stage-teachers-why = Puede recordárselo, o asignar ya: los cupos que den después se ofrecerán en orden.
seats-stage-teachers-go = Ver quiénes faltan
seats-stage-decide = Asignación
seats-stage-decide-state = Por decidir: { $undecided }. Aprobadas: { $granted }. Cupos ofrecidos: { $offered }.
seats-stage-decide-next = Decida las solicitudes
seats-stage-decide-why = Puede decidirlas todas a la vez, por asignatura o una por una. Siempre se sigue el orden de la regla.
seats-stage-decide-go = Ver y decidir
seats-stage-registrar = Inscripción
seats-stage-registrar-state = Por hacer: { $count }. Inscritos: { $entered }.
seats-stage-registrar-next = Inscriba los cupos
seats-stage-registrar-why = Hay cambios que aún no están en el sistema de registro.
seats-stage-registrar-go = Ver la lista

## Requirements

seats-eligibility-lead = Una solicitud que no cumple no recibe cupo, pero conserva su puesto por si se corrige o usted la exime.
seats-required-now = Lo que se exige
seats-required-nothing = Por ahora no se exige ninguna respuesta ni dato de la lista.
seats-required-unasked =
    A quien pida por el enlace para estudiantes no se le pregunta «{ $column }», así que no cumplirá. Si usa ese
    enlace, agregue la pregunta con ese mismo texto.
seats-unrequire = Dejar de exigirlo
seats-require-nothing = Seguir sin exigir nada
seats-see-ineligible = Ver las que no cumplen ({ $count })
seats-prerequisites-on = Se revisan los prerrequisitos de { $count ->
    [one] 1 asignatura
   *[other] { $count } asignaturas
}.
seats-prerequisites-off = Asignaturas con prerrequisitos: { $count }. No se revisan hasta que suba las asignaturas aprobadas.
seats-require-title = Exigir una respuesta o un dato de la lista
seats-require-hint = Marque los valores que sirven. Las demás solicitudes dejan de cumplir.
seats-require = Exigirlo
seats-required-value = Valor que se exige
seats-request-count = { $count ->
    [one] 1 solicitud
   *[other] { $count } solicitudes
}
seats-blank-count = { $count ->
    [one] 1 solicitud no tiene este dato, y no cumpliría.
   *[other] { $count } solicitudes no tienen este dato, y no cumplirían.
}
seats-no-columns = Aquí aparecen las otras columnas de sus archivos, y las preguntas que agregue al formulario.
seats-require-no-value = Marque al menos un valor.
seats-require-too-many = Puede haber hasta { $limit } requisitos. Quite alguno primero.

## The student's form

seats-questions-title = Formulario del estudiante
seats-questions-lead = Agregue hasta cinco preguntas propias. Al guardar una, aparece espacio para la siguiente.
seats-options-hint = Una por línea. Sin opciones, la respuesta es libre y puede quedar vacía.
seats-privacy-hint = Se muestra antes del botón de enviar.
seats-question-required =
    «{ $column }» es un requisito, y con este cambio nadie más podría cumplirlo. Deje la pregunta como estaba, o deje
    de exigirlo en Requisitos.

## Teachers

seats-teachers-lead = Cada grupo tiene un enlace privado, que no pide cuenta. La respuesta del docente fija los cupos del grupo.
seats-teachers-mail = Enviar el enlace o un recordatorio ({ $count })
seats-teachers-confirm = Se escribirá a cada docente que aún no responde. ¿Enviar?
seats-teachers-no-email = { $count ->
    [one] Falta el correo de 1 docente. Copie su enlace, o abra el grupo para anotarlo.
   *[other] Faltan los correos de { $count } docentes. Copie sus enlaces, o abra cada grupo para anotarlos.
}
seats-teachers-download = Descargar los enlaces en Excel
seats-teachers-all = Ver todos los grupos
seats-teachers-awaited = Ver solo los que faltan
seats-teachers-none = No hay grupos con interesados y sin respuesta.
seats-teachers-no-groups = Aún no hay grupos. Sus enlaces aparecen aquí cuando la oficina los sube o los escribe.
done-seats-teachers-mailed = { $n ->
    [one] Va 1 correo en camino.
   *[other] Van { $n } correos en camino.
}
done-seats-teacher-relinked = El enlace anterior ya no sirve. Entregue este.
seats-teacher-link = Enlace privado del docente
seats-teacher-takes = Recibe { $count }
seats-teacher-mailed = Correo solicitado el { $day }
seats-teacher-question = { $count ->
    [0] Por ahora, ningún estudiante que cumpla los requisitos ha pedido su grupo.
    [one] 1 estudiante que cumple los requisitos quiere su grupo.
   *[other] { $count } estudiantes que cumplen los requisitos quieren su grupo.
} ¿Cuántos recibe?
seats-teacher-seats = Estudiantes que recibe
seats-teacher-hint = El total de sobrecupos, contando los ya entregados. Escriba 0 si no recibe a nadie.
seats-teacher-send = Enviar mi respuesta
seats-teacher-now = Sobrecupos del grupo por ahora: { $seats }. Ya entregados u ofrecidos: { $taken }.
seats-teacher-order = Los cupos se entregan en el orden que fija la regla. Puede volver a este enlace para cambiar su respuesta.
seats-teacher-until = Tiene hasta el { $day }.
seats-teacher-least = Ya se entregaron u ofrecieron { $count }. Para recibir menos, consulte en la oficina.
done-seats-answered = Gracias. Su respuesta quedó registrada.
seats-teacher-subject = Sobrecupos en { $course }: ¿cuántos estudiantes recibe?
seats-teacher-reminder-subject = Recordatorio: sobrecupos en { $course }
seats-teacher-mail =
    { $course } ({ $round })

    { $question }

    Responda en este enlace privado. No necesita cuenta. No lo comparta.
    { $link }
seats-teacher-not-reached = El correo no se entregó
