demo-seats-office = Oficina: atender y asignar
demo-seats-languages = Oficina sin lista: verificar cifras

seats-tab-office = Resumen
seats-tab-requests = Solicitudes
seats-tab-courses = Asignaturas
seats-tab-allocation = Asignación
seats-tab-registrar = Inscripción
seats-tab-history = Historial
seats-tab-uploads = Archivos
seats-tab-settings = Ajustes

## Headings of fields and columns

seats-label-number = N.º
seats-label-request = Solicitud
seats-label-document = Documento
seats-label-name = Nombre
seats-label-email = Correo
seats-label-course = Asignatura
seats-label-code = Código de la asignatura
seats-label-title = Nombre de la asignatura
seats-label-group = Grupo
seats-label-groups = Grupos pedidos
seats-label-meetings = Horario
seats-label-seats = Cupos
seats-label-free = Cupos libres
seats-label-demand = Demanda
seats-label-credits = Créditos
seats-label-sum = Suma ponderada
seats-label-tier = Prioridad
seats-label-position = Puesto
seats-label-status = Estado
seats-label-filed = Recibida
seats-label-reason = Motivo
seats-label-entered = Inscrito
seats-label-result = Resultado
seats-label-why = Lo que lee el estudiante
seats-label-task = Tarea
seats-label-when = Cuándo
seats-label-who = Quién
seats-label-what = Qué pasó
seats-label-teacher = Docente
seats-label-link = Enlace privado
seats-label-wanting = Interesados que cumplen
seats-label-answer = Respuesta
seats-label-leaves = Sale del grupo
seats-label-joins = Entra al grupo
seats-label-lacks = Le falta
seats-label-effect = Efecto
seats-label-list = Mostrar
seats-label-question = Pregunta
seats-label-options = Opciones
seats-yes = sí
seats-no = no
seats-no-limit = Sin límite
seats-erased = Datos borrados
seats-shown = Se muestran las primeras { $shown } de { $total }.

seats-status-unverified = Sin verificar
seats-status-flagged = Posible repetida
seats-status-exception = Atendida fuera de orden
seats-status-change = Cambio de grupo
seats-status-waived = Requisito eximido
seats-status-stranded = Su grupo ya no existe
seats-count-offered = Ofrecidos
seats-count-taken = Entregados u ofrecidos
seats-count-pending = En fila
seats-count-undecided = Por decidir
seats-count-held = En pausa
seats-count-granted = Aprobadas
seats-count-unseated = Sin cupo

## Serving

seats-office-title = Atender solicitudes
seats-serve-next = Atender la siguiente
seats-all-courses = Todas las asignaturas
seats-open-now = En atención
seats-up-next = Siguen en orden
seats-none-yet = Aún no hay solicitudes.
seats-public-link = Enlace para estudiantes:
seats-hand-codes = Entrégueles también sus códigos de acceso
done-seats-nobody = No hay solicitudes pendientes.
done-seats-granted = Se aprobó la solicitud { $n }.
done-seats-denied = Se negó la solicitud { $n }.
done-seats-turned-away = La solicitud { $n } quedó sin cupo.
done-seats-held = La solicitud { $n } quedó en pausa.
done-seats-released = La solicitud { $n } volvió a la fila.

seats-file-for = Recibir en ventanilla
seats-file-for-lead = Para quien viene en persona. Las cifras que usted escriba quedan como verificadas.
seats-window-roster = Si la persona está en la lista, basta el documento: lo demás se toma de allí.
seats-hand-link = Entréguele a la persona este enlace privado. Cualquier enlace anterior de esta solicitud ya no sirve.

seats-decision = Decisión
seats-repeats = El mismo documento tiene otra solicitud para esta asignatura. Revise cuál es la auténtica:
seats-check-figures = Verifique las cifras
seats-check-figures-hint =
    Las escribió quien hizo la solicitud. Compárelas con el historial académico y corríjalas si hace falta.
seats-confirm-figures = Confirmar las cifras
seats-confirm-first = Podrá aprobar el cupo cuando confirme las cifras.
seats-is-first = Es la primera solicitud pendiente de su asignatura.
seats-take = Atenderla ahora
seats-exception-reason = Motivo de la excepción
seats-exception-hint = Hay solicitudes antes que esta. La excepción queda en el historial, con su nombre.
seats-take-exception = Atender fuera de orden
seats-open-by = { $name } la tiene abierta. Si no la decide antes de las { $time }, vuelve a la fila.
seats-open-until = Si no la decide antes de las { $time }, vuelve a la fila.
seats-back-in-line = La solicitud ya había vuelto a la fila, y su decisión no se guardó. Atiéndala de nuevo.
seats-grant = Aprobar el cupo
seats-turn-away = Dejar sin cupo
seats-deny = Negar
seats-deny-hint = Es obligatorio para negar o poner en pausa, y la persona lo leerá.
seats-hold = Poner en pausa
seats-release = Devolver a la fila
seats-is-held = No se atenderá ni se le guardará cupo hasta que usted la devuelva a la fila. Conserva su puesto.
seats-student-reads = La persona lee:
seats-cancel = Anular el cupo
seats-cancel-hint = Es obligatorio para anular el cupo, y la persona lo leerá.
seats-accept-for = Aceptar en su nombre
seats-more-actions = Más acciones: corregir cifras, dar otro enlace o retirar
seats-relink = Generar un enlace nuevo
seats-relink-confirm = El enlace actual dejará de servir. ¿Generar uno nuevo?
seats-withdraw-for = Retirar en su nombre
seats-reopen = Deshacer: volver a ponerla en fila
seats-unmark = Quitar la marca de inscrito
seats-cancel-adds-seat = El cupo que dejó ya es de otra persona. Si anula el cambio, su grupo anterior tendrá un cupo más.
seats-their-order = Sus solicitudes, de la más a la menos importante
seats-in-the-roster = En la lista de estudiantes
seats-would-cost = { $seat }: quien hizo la solicitud { $number } perdería { $course }, que le importa más.
seats-held-ahead = { $seat }: la solicitud { $held }, en pausa y mejor ubicada que la { $number }, podría quedarse sin cupo.
seats-verified-twin = Con este documento ya hay otras cifras, verificadas. Cualquier persona pudo escribir las de esta solicitud.
seats-overwrite = Reemplazar también las cifras verificadas
seats-what-is-missing = Lo que le falta
seats-amend = Registrar «{ $value }» en «{ $column }»
seats-waive-reason = Motivo para eximirla
seats-waive-hint = Queda en el historial, con su nombre. La solicitud vuelve a su puesto.
seats-waive = Eximir del requisito

seats-any-status = Cualquier estado

## The registrar

seats-registrar-title = Cupos por inscribir
seats-registrar-lead = Marque cada cambio cuando ya esté en el sistema de registro.
seats-registrar-none =
    No hay nada por hacer. Aquí aparecen los cupos aprobados, y los ya inscritos que después se liberen.
seats-task-entered = Inscribir
seats-task-removed = Retirar
seats-list-awaiting = Por hacer
seats-list-entered = Ya inscritos
seats-list-seat = Todos los cupos
seats-task-moved = Cambiar de grupo
seats-task-returned = Devolver a su grupo
seats-unknown-group = El que tiene
seats-flip-ticked = Poner o quitar la marca de inscrito
seats-mark-ticked = Marcar como hechos
seats-none-ticked = No eligió ninguna fila. Marque primero sus casillas en la lista.
done-seats-marked = { $n ->
    [one] Se actualizó 1 fila.
   *[other] Se actualizaron { $n } filas.
}

## The history

seats-history-none = Aún no ha pasado nada en esta convocatoria.
seats-see-exceptions = Ver las excepciones
seats-older = Más antiguos
seats-automatic = Automático
seats-event-configured = Cambio de ajustes
seats-event-course = Cambio de grupos o cupos de { $course }
seats-event-timetable = Cambio del horario de un estudiante
seats-event-filed = Recibida para { $course }
seats-event-corrected = Cifras confirmadas o corregidas
seats-event-confirmed = { $count ->
    [one] Cifras confirmadas en una solicitud
   *[other] Cifras confirmadas en { $count } solicitudes
}
seats-event-reordered = Un estudiante reordenó sus solicitudes
seats-event-taken = Tomada por ser la primera de la convocatoria
seats-event-taken-in-course = Tomada por ser la primera de su asignatura
seats-event-returned = De vuelta en la fila
seats-event-entered = Inscrita en el registro
seats-event-removed = Retirada del registro
seats-event-relinked = Enlace privado nuevo
seats-event-allocated = Asignación publicada. Solicitudes: { $count }. Cupos: { $seated }.
seats-event-described = Cambio de departamento o prerrequisitos de { $course }
seats-event-answered = Respuesta para { $group }: recibe { $seats }
seats-event-regrouped = Cambio de los grupos pedidos
seats-event-screened = { $count ->
    [0] Cumple los requisitos
    [one] Le falta un requisito
   *[other] Le faltan { $count } requisitos
}
seats-event-reopened = Decisión deshecha: de vuelta en la fila
seats-refused-over-roster = Estas cifras vienen de la lista de estudiantes. Solo la oficina de la convocatoria puede cambiarlas.
seats-not-required = No hay ningún requisito sobre esa columna.
seats-tab-preparation = Preparación
