grades-final-list = Lista final
grades-see-final-list = Ver la lista final
grades-column-grade = Nota
grades-column-official = Escala oficial
grades-column-origin = Origen
grades-column-pending = Pendiente
grades-column-graded = Con nota
grades-column-pass-rate = Aprobación (%)
grades-column-mean = Promedio
grades-group-figures = Aprobación y promedio por grupo
grades-for-registrar = Excel para la oficina de registro
grades-for-platform = CSV para el aula virtual
grades-origin-gradebook = Registro, versión { $number }
grades-origin-justified = Registro, versión { $number }; justificada
grades-origin-earlier-gradebook = Registro anterior, versión { $number }
grades-origin-correction = Acta de cambio { $number }
grades-origin-appeal = Reclamo { $number }
grades-doubt-needs-new-decision = Requiere una nueva decisión
grades-doubt-undecided = Por corregir o justificar
grades-doubt-appealed = Reclamo abierto
grades-doubt-left-out = No figura en la última versión
grades-doubt-two-groups = Figura en dos grupos
grades-doubt-unchecked = Sin revisar
grades-doubt-not-enrolled = No figura en la lista de matrícula
grades-doubt-other-group = Su matrícula es de otro grupo
grades-enrolled = Lista de matrícula
grades-compare-enrolled = Comparar con la lista de matrícula
grades-enrolled-lead = Suba la lista oficial para saber quién tiene matrícula y no figura en ningún registro, y al revés.
grades-enrolled-hint = Excel o CSV, con el documento o carné. El nombre y el grupo son opcionales.
grades-enrolled-count =
    { $count ->
        [one] La lista tiene 1 estudiante.
       *[other] La lista tiene { $count } estudiantes.
    }
grades-enrolled-agree = Los registros y la lista tienen a los mismos estudiantes.
grades-enrolled-empty = El archivo no tiene estudiantes.
grades-enrolled-dropped =
    { $count ->
        [one] Reemplaza la lista anterior, que tenía 1 estudiante que esta no tiene.
       *[other] Reemplaza la lista anterior, que tenía { $count } estudiantes que esta no tiene.
    }
grades-enrolled-forget = Quitar la lista
grades-absent = Con matrícula y sin notas
grades-is-absent = No figura en ningún registro
grades-left-out = Estudiantes que ya no figuran
grades-left-out-lead = Ya tenían una nota publicada, y la última versión de su registro no los incluye. La conservan mientras la coordinación no los retire.
grades-left-out-none = No falta nadie.
grades-left-out-undecided = Por decidir
grades-left-out-kept = Conserva su nota
grades-left-out-keep = Conservar su nota
grades-left-out-remove = Retirar del curso
grades-left-out-confirm = Quedarán sin nota y fuera de la lista final, hasta que un registro los incluya de nuevo. ¿Continuar?
grades-not-left-out = { $student } no está entre quienes faltan en la última versión.
grades-count-left-out =
    { $count ->
        [one] 1 estudiante ya no figura
       *[other] { $count } estudiantes ya no figuran
    }
grades-next-left-out =
    { $count ->
        [one] 1 estudiante con nota publicada ya no figura en su registro
       *[other] { $count } estudiantes con nota publicada ya no figuran en su registro
    }
grades-go-left-out = Ver quiénes son
grades-next-late =
    { $count ->
        [one] Venció el plazo para responder 1 reclamo
       *[other] Venció el plazo para responder { $count } reclamos
    }
grades-go-late = Ver los reclamos
grades-next-close = Ya puede cerrar el curso
grades-go-close = Cerrar el curso
grades-next-closed = El curso está cerrado
grades-closing = Cierre
grades-closing-lead = Al cerrar se emite la lista final para firmar, y el curso deja de admitir cambios.
grades-closing-ready =
    { $count ->
        [one] No hay nada pendiente. La lista tiene 1 estudiante.
       *[other] No hay nada pendiente. La lista tiene { $count } estudiantes.
    }
grades-closing-early = El plazo para reclamar vence el { $deadline }. Si cierra ahora, nadie más podrá reclamar.
grades-closing-unpublished = Las notas no están publicadas. Si cierra ahora, los estudiantes no las verán aquí.
grades-pending-groups-missing =
    { $count ->
        [one] Falta el registro del grupo { $groups }.
       *[other] Faltan los registros de los grupos { $groups }.
    }
grades-pending-open-appeals =
    { $count ->
        [one] Hay 1 reclamo abierto.
       *[other] Hay { $count } reclamos abiertos.
    }
grades-pending-undecided =
    { $count ->
        [one] Hay 1 nota por corregir o justificar.
       *[other] Hay { $count } notas por corregir o justificar.
    }
grades-pending-left-out =
    { $count ->
        [one] 1 estudiante ya no figura en su registro.
       *[other] { $count } estudiantes ya no figuran en su registro.
    }
grades-pending-two-groups =
    { $count ->
        [one] 1 estudiante figura en dos grupos.
       *[other] { $count } estudiantes figuran en dos grupos.
    }
grades-pending-unchecked =
    { $count ->
        [one] No se pudo revisar la nota de 1 estudiante.
       *[other] No se pudo revisar la nota de { $count } estudiantes.
    }
grades-pending-absent =
    { $count ->
        [one] 1 estudiante tiene matrícula y no figura en ningún registro.
       *[other] { $count } estudiantes tienen matrícula y no figuran en ningún registro.
    }
grades-pending-not-enrolled =
    { $count ->
        [one] 1 estudiante no figura en la lista de matrícula.
       *[other] { $count } estudiantes no figuran en la lista de matrícula.
    }
grades-label-closing-reason = Motivo para cerrar con pendientes
grades-label-closing-reason-hint = Se imprime con la lista. No escriba nombres de estudiantes.
grades-closing-needs-reason = Hay asuntos pendientes. Resuélvalos o explique por qué se cierra el curso.
grades-closing-remarks = Observaciones del cierre
grades-close = Cerrar el curso
grades-close-and-sign = Cerrar y firmar
done-grades-closed = El curso quedó cerrado. Imprima las hojas para firmarlas.
grades-nothing-to-close = Aún no hay estudiantes: falta entregar los registros.
grades-closed = El curso está cerrado y no admite cambios. La coordinación puede reabrirlo.
grades-closed-on = Curso cerrado el { $date }.
grades-not-closed = El curso no está cerrado.
grades-too-many-closings = Un curso se puede cerrar { $limit } veces como máximo.
grades-sheets = Hojas para firmar
grades-see-sheets = Ver las hojas para firmar
grades-reopen = Reabrir el curso
grades-reopen-hint = La lista emitida dejará de estar vigente, y su código lo indicará.
done-grades-reopened = El curso está abierto de nuevo. Avise a quien recibió la lista anterior.
grades-step-closed = Se cerró el curso
grades-step-reopened = Se reabrió el curso
grades-prepare-next-term = Preparar el próximo período
grades-copy-lead = El curso nuevo tendrá las mismas reglas, columnas recordadas, grupos y equipo, y ningún estudiante.
grades-copy-button = Crear el curso
done-grades-copied = Este es el curso nuevo. Revise sus grupos e indique la fecha de entrega.
grades-label-hand-in-by = Fecha de entrega de los registros
grades-label-hand-in-by-hint = Si hay correo, se avisa a los docentes que no han entregado y se les recuerda dos días antes.
grades-hand-in-by = Fecha de entrega de los registros: { $deadline }.
grades-mail-hand-in-subject = Fecha de entrega de notas de { $course }
grades-mail-reminder-subject = Recordatorio: entrega de notas de { $course }
grades-mail-hand-in = Tiene hasta el { $deadline } para entregar el registro de notas de su grupo de { $course }. Súbalo aquí: { $link }
grades-pending-other-group =
    { $count ->
        [one] 1 estudiante tiene su matrícula en otro grupo.
       *[other] { $count } estudiantes tienen su matrícula en otro grupo.
    }
grades-reported-since-correction = Después de la corrección, el registro pasó a reportar { $reported }. Justifique la nota para mantenerla, o anule el acta.
grades-doubt-lookalike = Hay otro documento casi igual
grades-pending-lookalike = { $count } estudiantes tienen documentos casi iguales: puede que alguien figure dos veces.
grades-pending-misfit =
    { $count ->
        [one] El registro de 1 grupo no coincide con las reglas. Hasta corregir eso, no tiene notas y el curso no se puede cerrar.
       *[other] Los registros de { $count } grupos no coinciden con las reglas. Hasta corregir eso, no tienen notas y el curso no se puede cerrar.
    }
