grades-publication = Publicación
grades-unpublished = Las notas no están publicadas: los estudiantes aún no pueden verlas ni reclamar.
done-grades-published = Las notas están publicadas. Ahora entregue a los estudiantes sus códigos de acceso.
grades-published-until = Las notas están publicadas. Se reciben reclamos hasta el { $deadline }.
grades-published-closed = Las notas están publicadas. El plazo para reclamar venció el { $deadline }.
grades-label-deadline = Se reciben reclamos hasta
grades-deadline-past = Ese momento ya pasó.
grades-publish = Publicar las notas
grades-publish-hint = Cada estudiante verá sus propias calificaciones y su cálculo, según el último registro de su grupo.
grades-nothing-to-publish = Aún no hay notas que publicar. Entregue primero algún registro.
grades-move-deadline = Cambiar el plazo
grades-withdraw = Ocultar las notas
grades-students-address = Los estudiantes entran en

grades-your-grade = Su nota
grades-arithmetic = Cómo se calcula la nota
grades-own-unpublished = Las notas todavía no se han publicado.
grades-own-missing = Usted no figura en los registros de notas entregados. Puede que falte el de su grupo; si no es así, avise a la coordinación.
grades-own-short = Según las reglas del curso, sus calificaciones dan { $correct }
grades-own-appeal = Presentar un reclamo
grades-was-corrected = La nota cambió de { $previous } a { $grade } ({ $date }).
grades-label-appeal = ¿Qué cree que está mal?
grades-label-appeal-hint = Sus calificaciones y el cálculo se adjuntan solos. Lo leerán su docente y la coordinación.
grades-appeal-button = Enviar el reclamo
done-grades-appealed = Recibimos su reclamo. La respuesta aparecerá en esta página.
grades-appeals-closed = En este momento no se reciben reclamos. Aún puede entregarlo en papel a la coordinación.
grades-appeal-already-open = Ya hay un reclamo abierto de este estudiante.

grades-appeal = Reclamo { $number }
grades-no-appeals = No hay reclamos.
grades-state-open = Abierto
grades-state-upheld = Aceptado
grades-state-rejected = Rechazado
grades-awaits-gradebook = a la espera del registro
grades-on-paper = Un reclamo en papel
grades-on-paper-button = Registrar el reclamo
grades-label-paper-text = Qué dice el estudiante
grades-group-unknown = El que indiquen los registros
grades-paper-unknown = Nadie del curso tiene ese documento. Revíselo; si su registro aún no llega, escriba también el nombre.
done-grades-entered = El reclamo quedó registrado.

grades-evidence = Evidencia
grades-evidence-later = Con el registro y las reglas vigentes
grades-no-evidence = La evidencia aparecerá aquí cuando las notas del estudiante estén disponibles.
grades-treatment-alike = Se trató igual a sus compañeros: un mismo método da todas las notas del grupo.
grades-treatment-differently = No se trató igual a sus compañeros: otras personas del grupo no tuvieron este error.
grades-treatment-unaffected = Algunas notas del grupo tienen errores que esta no tiene.
grades-treatment-unknown = No podemos saber si se trató igual a sus compañeros.
grades-mark-was-changed = En la versión { $version } del registro del grupo { $group }, { $item } cambió de { $before } a { $after }.
grades-student-moved = El estudiante pasó del grupo { $from } al grupo { $to }.
grades-appeal-misfit = Este reclamo no se puede resolver por ahora: el registro del grupo { $group } no coincide con las reglas vigentes. Corrija las reglas o entregue el registro de nuevo.
grades-appeal-student-gone = El estudiante ya no figura en ningún registro vigente, así que no hay evidencia para resolver. Entregue un registro que lo incluya, o rechace el reclamo sin evidencia.
grades-label-without-evidence = Rechazar el reclamo sin evidencia
grades-since-appeal = La nota desde el reclamo
grades-after-decision = Después de la decisión
grades-event-appeal = Al presentar el reclamo { $number }, la nota era { $grade }.
grades-event-gradebook = Con la versión { $number } del registro pasó a { $grade }.
grades-event-withdrawal = Al retirarse una entrega y volver a la versión { $number }, pasó a { $grade }.
grades-event-policy = Con la versión { $number } de las reglas pasó a { $grade }.
grades-event-correction = Con el acta { $number } pasó a { $grade }.
grades-event-void = Al anularse el cambio del acta { $number }, pasó a { $grade }.
grades-out-of-then = { $grade } (sobre { $top })
grades-top-grade = Nota máxima

grades-step-filed = Reclamo del estudiante
grades-step-filed-on-paper = Reclamo recibido en papel
grades-step-replied = Respuesta
grades-step-upheld = Se aceptó el reclamo
grades-step-rejected = Se rechazó el reclamo
grades-label-reply = Su respuesta
grades-label-reply-hint = Queda en el historial, y el estudiante puede leerla.
grades-reply = Agregar la respuesta
done-grades-replied = Se agregó su respuesta.
grades-too-many-replies = El historial de un reclamo admite { $limit } entradas como máximo antes de la decisión.

grades-decision = Decisión
grades-label-reason = Motivo
grades-label-reason-hint = Aparece en la resolución del estudiante.
grades-if-upheld = Si lo acepta, la nota cambia de { $previous } a { $grade }.
grades-if-upheld-same = Si lo acepta, la nota queda en { $grade }, salvo que indique una mayor. Un reclamo nunca baja una nota.
grades-other-grade = Indicar otra nota
grades-label-grade = Nota nueva
grades-field-grade = Escriba una nota de 0 a { $top }, en pasos de { $step }.
grades-would-lower = Un reclamo nunca baja una nota. Eso requiere una decisión aparte, en Correcciones.
grades-no-gradebook-yet = No se puede indicar una nota mientras no esté el registro del estudiante.
grades-uphold = Aceptar el reclamo
grades-reject = Rechazarlo
grades-decision-confirm = El reclamo quedará cerrado y no se podrá reabrir. ¿Continuar?
grades-appeal-decided = Este reclamo ya fue resuelto.
done-grades-decided = El reclamo quedó resuelto, y el estudiante ya puede leer la resolución.

grades-see-resolution = Ver la resolución
grades-resolution = Resolución del reclamo { $number }
grades-background = Antecedentes
grades-ruling-upheld = Se acepta el reclamo.
grades-ruling-rejected = Se rechaza el reclamo.
grades-ruling-changed = La nota cambia de { $previous } a { $grade }.
grades-ruling-kept = La nota se mantiene en { $grade }.
grades-ruling-earlier = Al presentarlo, la nota era { $grade }.
grades-ruling-now = Tras los cambios indicados arriba, la nota es { $grade }.
grades-less-than-appealed = Al reclamar, el estudiante tenía { $grade }, y quedaría con menos. Si la rebaja no corresponde, escriba { $grade } como nota nueva.
grades-signed-coordinator = Coordinación del curso
grades-signed-professor = Docente

grades-corrections-lead = Cada corrección queda en un acta para firmar. Las notas con un reclamo abierto se cambian al resolverlo.
grades-nothing-to-correct = No hay ninguna nota por corregir.
grades-raise-confirm = Las notas marcadas cambiarán. Si las notas están publicadas, se avisará a sus estudiantes. ¿Continuar?
grades-singles-hint = Las notas sin casilla se deciden una por una: abra la página del estudiante.
grades-lower-one = Bajar la nota a { $grade }
grades-raise-one = Subir la nota a { $grade }
done-grades-corrected = El cambio quedó registrado. Imprima el acta para firmarla.
grades-column-previous = Nota anterior
grades-column-new = Nota nueva
grades-forms = Actas
grades-no-forms = No se ha cambiado ninguna nota.
grades-form = Acta de cambio de nota { $number }
grades-see-form = Ver el acta de cambio de nota
grades-raise-ticked = Corregir las notas marcadas
grades-none-ticked = Marque al menos una nota.
grades-give-one = Asignar la nota { $grade }
grades-changed-since-correction = Las calificaciones o las reglas cambiaron después de la última corrección.
grades-caution-unproven = Causa sin confirmar
grades-caution-suspect-weights = Todos los grupos usaron otros pesos: revise primero las reglas.
grades-caution-suspect-rules = Revise primero las reglas.
grades-caution-proposed = Su docente propone justificarla.
grades-caution-voided = Este mismo cambio ya se anuló una vez.
grades-suspect-rules = La mayoría de las notas del grupo { $group } no coincide con las reglas. Revise las reglas antes de cambiar esas notas.
grades-see-policy = Revisar las reglas
grades-void = Anulada
grades-lines-voided = { $count ->
    [one] 1 cambio anulado
   *[other] { $count } cambios anulados
}
grades-void-title = Anular el acta o uno de sus cambios
grades-void-hint = Cada estudiante vuelve a la nota que tendría sin este cambio. El acta se conserva, marcada como anulada.
grades-label-void-what = Qué se anula
grades-whole-form = Toda el acta
grades-void-button = Anular
grades-was-voided = Este cambio se anuló ({ $date }).
grades-nothing-to-void = Ese cambio ya está anulado, o no figura en el acta.
done-grades-voided = La anulación quedó registrada. Si el acta ya se entregó, imprímala de nuevo y avise a quien la recibió.

grades-mail-published-subject = Ya está publicada su nota de { $course }
grades-mail-published =
    Ya puede ver sus calificaciones de { $course } y cómo se calcula su nota:

    { $link }

    Si algo está mal, puede reclamar allí hasta el { $deadline }.
grades-mail-decided-subject = Se resolvió su reclamo de { $course }
grades-mail-decided =
    Su reclamo número { $number } de { $course } fue { $outcome }. Lea e imprima la resolución aquí:

    { $link }
grades-mail-upheld = aceptado
grades-mail-rejected = rechazado
grades-mail-corrected-subject = Se corrigió su nota de { $course }
grades-mail-corrected =
    La coordinación corrigió su nota de { $course }. Vea el cambio y su motivo aquí:

    { $link }
grades-mail-filed-subject = Reclamo { $number } de { $course }
grades-mail-filed =
    Un estudiante de su grupo de { $course } reclamó su nota. Puede leer el reclamo y responder aquí:

    { $link }

grades-mail-voided-subject = Se anuló un cambio de su nota de { $course }
grades-mail-voided =
    La coordinación anuló un cambio de su nota de { $course }. Vea su nota vigente y el motivo aquí:

    { $link }

grades-finding = Una nota por revisar
grades-back-to-corrections = Volver a Correcciones
grades-correct-or-justify = Corregir o justificar estas notas
grades-has-open-appeal = Tiene abierto el reclamo { $number }: la nota se cambia al resolverlo.
grades-nothing-pending = No hay nada pendiente. La nota vigente es { $grade }.
grades-label-finding-reason-hint = Queda en el historial. El estudiante puede leer el motivo de lo que decida la coordinación.
grades-justify = Aceptar como justificada
grades-propose = Proponer como justificada
grades-dismiss-proposal = Descartar la propuesta
grades-unjustify = Retirar la justificación
grades-justify-hint = Una nota justificada queda como está y deja de contarse como error. Vuelve a aparecer si cambian sus calificaciones.
grades-justifications = Justificaciones
grades-justification-proposed = Justificación propuesta
grades-justification-accepted = Nota justificada
grades-justification-dismissed = Justificación descartada
grades-justification-lapsed = Ya no vale: cambiaron las cifras
grades-justified-figures = Nota: { $grade }; según las reglas: { $correct }.
grades-justified-note = La nota de { $student } se aceptó como justificada y no se cuenta: { $reason }
grades-count-justified = { $count ->
    [one] 1 nota justificada
   *[other] { $count } notas justificadas
}
grades-count-proposed = { $count ->
    [one] 1 justificación propuesta
   *[other] { $count } justificaciones propuestas
}
grades-nothing-to-justify = Esa nota no tiene nada pendiente que justificar.
grades-no-justification = Esa nota no tiene ninguna justificación vigente.
grades-too-many-justifications = Se admiten { $limit } entradas de justificación por estudiante como máximo.
grades-name-students = Indique a un estudiante en «document» o a varios en «documents», pero no ambos.
grades-not-a-raise = La nota de { $student } no está entre las que se pueden subir juntas, así que no se cambió ninguna. Revise la lista actual.
grades-two-emails = este estudiante ya aparece en la fila { $row } con otro correo
grades-caution-weights-total = Los pesos de las reglas no suman 100 %: revíselas primero.
grades-caution-extra-rule = La hoja aplica una regla que el curso no tiene: revise las reglas primero.
grades-caution-noted = Puede ser deliberado, como una sanción.
grades-type-the-grade = Una de las calificaciones no se pudo leer, así que escriba usted la nota.
grades-own-left-out = Usted no figura en la última versión del registro de su grupo. Esta es la nota de la última versión que sí lo incluía.
grades-own-under-review = En revisión
grades-own-outdated = Su registro o las reglas cambiaron después de la corrección. La coordinación debe decidir de nuevo su nota.
grades-published-course-closed = Las notas están publicadas. El curso está cerrado y ya no recibe reclamos.
grades-label-appeal-item = ¿Sobre qué es su reclamo?
grades-whole-grade = La nota final o su cálculo
grades-appeal-about = Evaluación
grades-label-item = Evaluación
grades-choose-item = Elija la evaluación
grades-no-such-item = El registro no tiene «{ $item }». Tiene: { $items }.
grades-field-mark = Escriba una calificación de 0 a { $top }.
grades-mark-not-higher = Ya tiene { $mark }, y un reclamo nunca baja una calificación. Deje el campo vacío para no cambiarla.
grades-mark-raised = { $item } pasa de { $before } a { $after }.
grades-raise-a-mark = Cambiar una calificación
grades-label-new-mark = Calificación nueva
grades-work-out = Calcular la nota
grades-caution-mark-lost = Un reclamo subió una calificación cuya columna ya no está.
grades-no-evidence-to-uphold = Un reclamo no se puede aceptar sin las notas del estudiante. Revise su documento o espere su registro.
grades-label-right-document = Documento correcto
grades-label-right-document-hint = Si se escribió mal, el reclamo pasa al estudiante que indique.
grades-reassign = Corregir el documento
grades-reassign-unknown = Nadie con ese documento figura en los registros.
grades-appeal-has-student = Este reclamo lo presentó el propio estudiante.
grades-answer-by = Plazo de respuesta
grades-appeal-late = Vencido
grades-label-answer-days = Días calendario para responder un reclamo
grades-attachments-are-shared = El estudiante también podrá abrirlos.
grades-second = Segunda calificación
grades-ask-second = Pedir una segunda calificación
grades-ask-another-second = Pedírsela a otra persona
grades-ask-second-hint = Basta un enlace privado. Esa persona no verá el nombre del estudiante, su reclamo ni la primera calificación.
grades-label-instructions = Indicaciones
grades-second-files = Archivos que podrá abrir (revise que no muestren la primera calificación)
grades-ask-second-button = Crear el enlace
done-grades-second-asked = El enlace privado está listo. Solo sirve el último que se creó.
grades-second-link = Su enlace privado:
grades-second-awaited = Se espera que { $grader } califique { $item }.
grades-second-gave = En la segunda calificación de { $item }, { $grader } asignó { $mark } sobre { $top }.
grades-second-lead = { $grader }: la coordinación le pide calificar { $item } de un estudiante, de 0 a { $top }.
grades-label-second-mark = Calificación
grades-label-second-comment = Comentario
grades-label-second-comment-hint = Aparece con su nombre en la resolución del estudiante.
grades-second-send = Enviar la calificación
done-grades-second-answered = Recibimos su calificación. Puede corregirla mientras el reclamo siga abierto.
grades-second-over = Este enlace ya no se necesita: el reclamo se resolvió o se le pidió a otra persona.
grades-too-many-seconds = Un reclamo admite { $limit } solicitudes de segunda calificación como máximo.
grades-mail-second-subject = Segunda calificación en { $course }
grades-mail-second = La coordinación de { $course } le pide calificar un trabajo. No necesita una cuenta: { $link }
grades-mail-second-answered = Llegó la segunda calificación del reclamo { $number } de { $course }: { $link }
grades-other-changes = Cambiaron columnas o fórmulas
grades-count-outdated =
    { $count ->
        [one] 1 corrección por decidir de nuevo
       *[other] { $count } correcciones por decidir de nuevo
    }
grades-own-unavailable = Las notas de su grupo todavía no están disponibles.
grades-paper-other-name = Ese documento es de { $name }. Revise el documento y el nombre.
