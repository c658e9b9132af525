demo-seats-office = Oficina: atender y asignar
demo-seats-languages = Oficina sin lista: verificar cifras

seats-tab-office = Atender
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
seats-label-pappi = P.A.P.P.I.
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
seats-yes = sí
seats-no = no
seats-no-limit = Sin límite
seats-erased = Datos borrados
seats-shown = Se muestran las primeras { $shown } de { $total }.
seats-download-xlsx = Descargar en Excel
seats-download-csv = Descargar CSV

seats-status-unverified = Sin verificar
seats-status-flagged = Posible repetida
seats-status-exception = Atendida fuera de orden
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
seats-none-yet = Aún no hay solicitudes. Comparta con sus estudiantes el enlace de abajo, o impórtelas en Archivos.
seats-public-link = Enlace para estudiantes:
done-seats-nobody = No hay solicitudes pendientes.
done-seats-granted = Se aprobó la solicitud { $n }.
done-seats-denied = Se negó la solicitud { $n }.
done-seats-turned-away = La solicitud { $n } quedó sin cupo.
done-seats-held = La solicitud { $n } quedó en pausa.
done-seats-released = La solicitud { $n } volvió a la fila.

seats-file-for = Radicar en ventanilla
seats-file-for-lead = Para quien viene en persona. Las cifras que usted escriba quedan como verificadas.
seats-window-roster = Si la persona está en la lista, basta el documento: lo demás se toma de allí.
seats-hand-link = Entréguele a la persona este enlace privado. Cualquier enlace anterior de esta solicitud ya no sirve.

seats-decision = Decisión
seats-repeats = El mismo documento tiene otra solicitud para esta asignatura. Revise cuál es la auténtica:
seats-check-figures = Verifique las cifras
seats-check-figures-hint =
    Las escribió quien hizo la solicitud. Compárelas con la historia académica y corríjalas si hace falta.
seats-confirm-figures = Confirmar las cifras
seats-confirm-first = Podrá aprobar el cupo cuando confirme las cifras.
seats-is-first = Es la primera solicitud pendiente de su asignatura.
seats-take = Atenderla ahora
seats-exception-reason = Motivo de la excepción
seats-exception-hint = Hay solicitudes antes que esta. La excepción queda en el historial, con su nombre.
seats-take-exception = Atender fuera de orden
seats-open-by = { $name } la tiene abierta. Si no la decide antes de las { $time }, vuelve a la fila.
seats-open-until = Si no la decide antes de las { $time }, vuelve a la fila.
seats-grant = Aprobar el cupo
seats-turn-away = Dejar sin cupo
seats-deny = Negar
seats-deny-hint = Es obligatorio para negar, y la persona lo leerá. En una pausa, solo lo ve la oficina.
seats-hold = Poner en pausa
seats-release = Devolver a la fila
seats-is-held = Conserva su puesto, y se salta hasta que usted la devuelva a la fila.
seats-student-reads = La persona lee:
seats-cancel = Anular el cupo
seats-cancel-hint = Es obligatorio para anular el cupo, y la persona lo leerá.
seats-accept-for = Aceptar en su nombre
seats-more-actions = Más acciones: corregir cifras, dar otro enlace o retirar
seats-relink = Generar un enlace nuevo
seats-relink-confirm = El enlace actual dejará de servir. ¿Generar uno nuevo?
seats-withdraw-for = Retirar en su nombre

seats-search-for = Nombre, documento o número
seats-any-status = Cualquiera
seats-found-count = { $count ->
    [one] 1 solicitud.
    *[other] { $count } solicitudes, en el orden de la regla.
    }
seats-earlier = Anteriores
seats-later = Siguientes

## The registrar

seats-registrar-title = Cupos por inscribir
seats-registrar-lead =
    Marque cada cambio cuando ya esté en el sistema de registro. Por hacer: { $total }. Inscritos: { $entered }.
seats-registrar-none =
    No hay nada por hacer. Aquí aparecen los cupos aprobados, y los ya inscritos que después se liberen.
seats-task-entered = Inscribir
seats-task-removed = Retirar
seats-mark-ticked = Marcar los elegidos como hechos
seats-mark-all = Marcar todos ({ $count })
seats-mark-confirm = ¿Todos estos cambios ya están en el sistema de registro?
done-seats-marked = Marcados como hechos: { $n }.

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
seats-event-reordered = Un estudiante reordenó sus solicitudes
seats-event-taken = Tomada por ser la primera de la convocatoria
seats-event-taken-in-course = Tomada por ser la primera de su asignatura
seats-event-returned = De vuelta en la fila
seats-event-entered = Inscrita en el registro
seats-event-removed = Retirada del registro
seats-event-relinked = Enlace privado nuevo
seats-event-allocated = Asignación publicada. Solicitudes: { $count }. Cupos: { $seated }.
seats-event-reviewed = Nadie a quien ofrecer los cupos libres de { $course }
