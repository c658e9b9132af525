## A round and its settings

seats-new-lead = Recibe solicitudes de inmediato. Después puede agregar fechas, cupos y una lista de estudiantes.
seats-name-hint = Lo ven los estudiantes. Por ejemplo, «Ingeniería, 2027-1».
seats-create = Crear la convocatoria
done-seats-created = La convocatoria quedó abierta.
seats-settings-dates = Nombre y fechas
seats-settings-rules = Reglas
seats-label-opens = Apertura de solicitudes
seats-label-closes = Cierre de solicitudes
seats-label-starts = Inicio de la atención
seats-starts-hint = Los estudiantes lo ven, y no se atiende a nadie antes.
seats-label-lent = P.A.P.P.I. para primer semestre
seats-lent-hint = No tienen uno propio. Si lo deja vacío, van al final.
seats-label-cap = Máximo de cupos por estudiante
seats-label-offer = Horas para aceptar una oferta
seats-offer-hint = Un cupo que se libera se le guarda este tiempo a la siguiente persona a quien le sirva.
seats-label-listed = Recibir solicitudes solo para las asignaturas que agregó la oficina

## Courses

seats-demand-title = Demanda por asignatura
seats-upload-groups-link = Subir los grupos
seats-no-courses =
    Aún no hay asignaturas. Aparecen a medida que llegan solicitudes, o agréguelas aquí para fijar sus cupos.
seats-listed-on = Solo se pueden pedir las asignaturas que la oficina agregó.
seats-listed-off = Se puede pedir cualquier código. Uno nuevo, o mal escrito, aparece aquí sin límite de cupos.
seats-listed-change = Cambiarlo en Ajustes
seats-add-course = Agregar o cambiar una asignatura o un grupo
seats-add-course-hint = Si no indica cupos, no hay límite. Indique grupo y horario para que se revisen los cruces.
seats-meetings-example = lun mié 9:00-11:00
seats-field-meetings = Escríbalo como «lun mié 9:00-11:00»: { $why }.
seats-field-group = Indique el grupo: esta asignatura tiene grupos u horario.
seats-all-requests = Todas sus solicitudes
seats-serve-one-by-one = Atender una por una
seats-whole-course = Toda la asignatura
seats-course-closed = Esta asignatura no recibe solicitudes. Para abrirla, agréguela de nuevo en Asignaturas.
seats-close-course = Dejar de ofrecer esta asignatura
seats-close-confirm = Perderá sus grupos y no recibirá más solicitudes. ¿Continuar?
seats-many-at-once = Decidir varias a la vez
seats-grant-top = Cupos que se aprueban, en orden
seats-grant-top-hint = Verá quiénes los reciben antes de que cambie algo.
seats-deny-rest-lead = La asignatura está llena. Solicitudes aún pendientes: { $count }.
seats-deny-rest = Negar las demás

## Previews

seats-preview = Ver vista previa
seats-preview-title = Vista previa
seats-nothing-yet = Todavía no ha cambiado nada.
seats-plan-counts = Con cupo: { $seated }. Sin cupo: { $others }.
seats-step-nothing =
    Ahora no hay nada que decidir: no hay pendientes, o antes debe decidirse una solicitud mejor ubicada.
seats-confirm-many = Ya revisé las cifras sin verificar de quienes reciben cupo ({ $count }).
seats-carry-out = Confirmar e informar
done-seats-step = Listo. Cada estudiante ya puede ver su resultado.
seats-results = Resultado de cada solicitud
seats-result-none = Sin cupo
seats-result-seat = Con cupo
seats-result-group = Cupo en el grupo { $name }

seats-allocation-title = Asignar toda la convocatoria
seats-allocation-lead =
    Los estudiantes pasan en el orden de la regla, y cada uno recibe su mejor combinación sin cruces entre los cupos
    que quedan.
seats-held-left-out = Solicitudes en pausa, que no participan y a las que no se les guarda cupo: { $count }.
seats-publish = Publicar la asignación
seats-publish-confirm = Cada estudiante conocerá su resultado. ¿Publicar?
done-seats-published = La asignación quedó publicada. Cada estudiante ya puede ver su resultado.
seats-unmet = Demanda atendida y sin atender
seats-label-assigned = Se entregarían
seats-label-full = Sin cupo: lleno
seats-label-clash = Sin cupo: cruce
seats-what-if = ¿Y si un grupo tuviera más cupos?
seats-label-extra = Cupos adicionales
seats-what-if-ask = Ver quién entraría
seats-what-if-count = Solicitudes que cambiarían de resultado: { $count }.
seats-what-if-changes = Cambios con más cupos
seats-what-if-apply = Agregar estos cupos
seats-label-before = Ahora
seats-label-after = Con más cupos

## Files

seats-uploads-lead =
    En Excel, OpenDocument o CSV, con las columnas en cualquier orden. Verá una vista previa antes de que cambie algo.
seats-topic-roster = Lista de estudiantes
seats-topic-groups = Grupos y cupos
seats-topic-timetables = Horarios de los estudiantes
seats-topic-requests = Solicitudes
seats-about-roster = Con una lista, los estudiantes se identifican y nadie tiene que escribir ni verificar cifras.
seats-about-groups = Los sobrecupos de cada grupo y su horario.
seats-about-timetables = Las clases que ya tienen inscritas, para que ningún cupo se les cruce.
seats-about-requests = Las que se recogieron por otro medio, como Google Forms. Se admiten repetidas.
seats-file-roster = Archivo de la lista
seats-file-groups = Archivo de grupos
seats-file-timetables = Archivo de horarios
seats-file-requests = Archivo de solicitudes
seats-columns-roster =
    Columnas: documento, nombre, créditos, suma ponderada; si quiere, correo y prioridad (1, 2…, que cuenta antes que el
    P.A.P.P.I.). 0 créditos es primer semestre.
seats-columns-groups = Columnas: asignatura, grupo, cupos, horario (como «Lun 9-11; Mié 9-11»); si quiere, nombre.
seats-columns-timetables = Columnas: documento, horario. Un estudiante puede tener varias filas.
seats-columns-requests =
    Columnas: documento, asignatura, créditos, suma ponderada; si quiere, grupos, motivo y marca temporal. Quien esté en
    la lista no necesita cifras. También sirve el formato de texto «sobrecupo».
seats-upload-sample = Primeras filas, tal como se leyeron
seats-apply = Aplicar
seats-upload-empty = El archivo no tiene filas debajo del encabezado.
seats-upload-refused = No se cambió nada, a causa de { $subject }. { $why }
seats-upload-course = esta convocatoria no recibe solicitudes para «{ $course }»
seats-upload-group = { $course } no tiene un grupo «{ $group }»
seats-want-name = un nombre de hasta 120 caracteres
seats-want-email = un correo electrónico, o una celda vacía

seats-roster-counts = Estudiantes: { $count }. De primer semestre: { $first }. Sin correo: { $silent }.
seats-roster-effect =
    Los estudiantes tendrán que identificarse para pedir, y sus solicitudes en fila tomarán estas cifras.
seats-roster-leaving = Estudiantes de la lista actual que no están en este archivo y perderán el acceso: { $count }.
seats-roster-now = Estudiantes en la lista actual: { $count }.
seats-roster-remove = Quitar la lista
seats-roster-remove-confirm = Cualquier persona podrá pedir, escribiendo sus propias cifras. ¿Quitar la lista?
seats-groups-counts = Asignaturas: { $courses }. Grupos: { $groups }. Cupos: { $seats }.
seats-groups-effect =
    Reemplazan los grupos de esas asignaturas. Solo se recibirán solicitudes para las asignaturas que agregó la
    oficina.
seats-timetables-counts = Estudiantes cuyo horario se reemplazará: { $count }. Los demás conservan el suyo.
seats-requests-counts =
    Solicitudes que se agregarán después de las que ya hay: { $count }. Sus cifras quedan como verificadas.
seats-requests-roster =
    Para quienes están en la lista, se usan las cifras de la lista. Solicitudes de quienes no están en ella: { $count }.
seats-requests-serves = Líneas «atender», que se omiten porque al importar no se atiende a nadie: { $count }.
done-seats-roster = La lista quedó cargada. Los códigos de acceso están en Códigos.
done-seats-groups = Los grupos quedaron cargados.
done-seats-timetables = Los horarios quedaron cargados.
done-seats-requests = Las solicitudes quedaron importadas.
