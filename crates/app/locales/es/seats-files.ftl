## Uploading files

seats-uploads-lead = Súbalos como los recibió, en Excel, OpenDocument o CSV. Verá una vista previa antes de que cambie algo.
seats-topic-roster = Lista de estudiantes
seats-topic-groups = Grupos y cupos
seats-topic-timetables = Horarios de los estudiantes
seats-topic-requests = Solicitudes
seats-about-roster = Con una lista, los estudiantes se identifican y nadie tiene que escribir ni verificar cifras.
seats-about-groups = Los sobrecupos de cada grupo, su horario y su docente.
seats-about-timetables = Las clases que ya tienen inscritas, para evitar cruces y reconocer los cambios de grupo.
seats-about-requests = Las respuestas de un formulario. Si después sube una descarga más larga, solo se agregan las nuevas.
seats-file-roster = Archivo de la lista
seats-file-groups = Archivo de grupos
seats-file-timetables = Archivo de horarios
seats-file-requests = Archivo de solicitudes
seats-columns-roster = Documento, nombre y promedio (o créditos y suma ponderada); puede traer correo y prioridad.
seats-columns-groups = Asignatura, grupo, cupos y horario; puede traer nombre, docente, departamento, prerrequisitos y fechas.
seats-columns-timetables = Documento, horario, asignatura y grupo. Un estudiante puede tener varias filas.
seats-columns-requests = Documento, asignatura y, si no hay lista, promedio. Las demás columnas se conservan.
seats-apply = { $faulty ->
    [0] Aplicar
    [one] Aplicar, y apartar 1 fila
   *[other] Aplicar, y apartar { $faulty } filas
}
seats-upload-empty = El archivo no tiene filas debajo del encabezado.
seats-roster-overtaken = Alguien cambió la lista de estudiantes mientras se cargaba este archivo, y quedó su cambio. Revise la lista y, si aún hace falta, suba el archivo de nuevo.
seats-upload-refused = No se cambió nada, a causa de { $subject }. { $why }
seats-upload-course = esta convocatoria no recibe solicitudes para «{ $course }»
seats-upload-group = { $course } no tiene un grupo «{ $group }» ni ningún otro; suba primero sus grupos
seats-want-name = un nombre de hasta 120 caracteres
seats-want-email = un correo electrónico, o una celda vacía

seats-roster-counts = Estudiantes: { $count }. Sin promedio, que cuentan como de primer semestre mientras usted no verifique otro: { $first }. Sin correo: { $silent }.
seats-roster-effect =
    Los estudiantes tendrán que identificarse para pedir, y sus solicitudes en fila tomarán estas cifras.
seats-roster-has-courses =
    Este archivo no parece una lista de estudiantes: trae la columna «{ $column }». Si son las respuestas de un
    formulario, súbalo en «Solicitudes»; aquí no crearía ninguna solicitud.
seats-roster-leaving = Salen de la lista ({ $count }): pierden el acceso, y sus solicitudes dejan de cumplir. { $names }
seats-roster-unlisted = Solicitantes que no están en la lista ({ $count }), y que conservan las cifras de su solicitud: { $names }
seats-roster-remove = Quitar la lista
seats-roster-remove-confirm = Cualquier persona podrá pedir, escribiendo sus propias cifras. ¿Quitar la lista?
seats-groups-counts = Asignaturas: { $courses }. Grupos: { $groups }. Cupos: { $seats }.
seats-groups-effect = Solo se recibirán solicitudes para las asignaturas que agregó la oficina.
seats-timetables-counts = { $count ->
    [one] Se reemplazará el horario de 1 estudiante. Los demás conservan el suyo.
   *[other] Se reemplazarán los horarios de { $count } estudiantes. Los demás conservan el suyo.
}
seats-requests-roster = Las cifras se toman de la lista de estudiantes.
seats-requests-serves = Líneas «atender», que se omiten porque al importar no se atiende a nadie: { $count }.
done-seats-roster = La lista quedó cargada.
done-seats-roster-removed =
    Se quitó la lista. Las solicitudes siguen en pie, y ahora cualquier persona puede pedir sin código.
done-seats-groups = Los grupos quedaron cargados.
done-seats-timetables = Los horarios quedaron cargados.
done-seats-requests = Las solicitudes quedaron importadas.
seats-topic-passed = Asignaturas aprobadas
seats-about-passed = Lo que cada estudiante ya aprobó, para revisar los prerrequisitos.
seats-file-passed = Archivo de asignaturas aprobadas
seats-columns-passed = Documento y asignatura, con una fila por asignatura aprobada.
seats-optional-files = Otros archivos: horarios y asignaturas aprobadas
seats-loaded-groups = { $count ->
    [one] 1 asignatura
   *[other] { $count } asignaturas
}
seats-loaded-roster = { $count ->
    [one] 1 estudiante
   *[other] { $count } estudiantes
}
seats-loaded-requests = { $count ->
    [one] 1 solicitud
   *[other] { $count } solicitudes
}
done-seats-passed = Las asignaturas aprobadas quedaron cargadas.

## The preview

upload-rows-new = Filas nuevas
upload-rows-unchanged = Ya estaban
upload-rows-changed = Filas con cambios
upload-rows-faulty = Filas con problemas
seats-rows-affected = Solicitudes afectadas
seats-row-number = Fila { $row }
seats-faulty-hint = Corríjalas aquí y revise de nuevo. Las que deje así se apartan en una lista, y podrá corregirlas después.
seats-use-as-is = Usarla tal como está
seats-check-again = Revisar de nuevo
upload-preview-stale = Los datos cambiaron desde la vista previa, o el archivo ya se aplicó. Esto es lo que haría ahora.
seats-only-adds = Solo agregar y actualizar: no quitar nada de lo que falte en este archivo
upload-blocked = Así no se puede leer el archivo.
upload-say-columns = Si es el correcto, indique abajo qué trae cada columna.
seats-other-file = Elegir otro archivo
seats-read-as = Se lee como «{ $topic }».
seats-mostly-faulty = La mayoría de las filas tiene problemas. Revise que sea el archivo correcto.
seats-requests-go-last = Los grupos y la lista de estudiantes se suben antes que las solicitudes.
seats-columns-kept = También se conservan estas columnas: { $names }
seats-columns-unused = No se usan estas columnas: { $names }
seats-affects = { $count ->
    [one] Afecta a 1 solicitud ya recibida, que aparece abajo.
   *[other] Afecta a { $count } solicitudes ya recibidas, que aparecen abajo.
}
seats-upload-stranger = { $document } no está en la lista de estudiantes
seats-upload-near-match = { $document } no coincide con nadie, pero existe { $other }, que solo difiere en ceros iniciales o puntuación
seats-upload-strangers = Documentos que no están en la lista ni en las solicitudes ({ $count }), y que se guardan por si aparecen: { $names }
seats-groups-no-seats = El archivo no trae cupos: los grupos nuevos quedan con 0 hasta que respondan sus docentes.
seats-groups-answered = Grupos en los que vale la respuesta del docente, y no los cupos del archivo: { $count }.
seats-groups-removed = Grupos que se quitan porque no están en el archivo ({ $count }): { $names }
seats-timetables-no-groups = El archivo no trae el grupo: los cambios de grupo se reconocen, pero no se podrá ofrecer el cupo que dejan.
seats-passed-counts = Estudiantes: { $count }. Asignaturas de la convocatoria con prerrequisitos: { $courses }.
seats-requests-repeats = Filas que repiten estudiante y asignatura: { $count }. Cada estudiante recibe un solo cupo por asignatura.
seats-requests-ineligible = { $count ->
    [one] 1 de las filas nuevas no cumple los requisitos.
   *[other] { $count } de las filas nuevas no cumplen los requisitos.
}
seats-requests-overruled = Filas con un promedio distinto del de la lista: { $count }.
seats-effect-stranded = Se queda sin los grupos que pidió
seats-effect-restored = Recupera un grupo que pidió
seats-effect-status = Pasa a «{ $status }»
seats-effect-lacks = Deja de cumplir los requisitos
seats-effect-figures = Cambian sus cifras
seats-effect-meetings = Cambia el horario de su cupo
seats-effect-change = Pasa a ser un cambio de grupo

## The columns

upload-pick-columns = Cómo se leyó cada columna
upload-read-again = Leer de nuevo
seats-column-kept = Otro dato (se conserva)
seats-column-unused = No usar
seats-column-group = Grupo
seats-column-groups = Grupos pedidos
seats-column-seats = Cupos
seats-column-meetings = Horario
seats-column-days = Días
seats-column-starts = Fecha de inicio
seats-column-ends = Fecha de fin
seats-column-title = Nombre de la asignatura
seats-column-department = Departamento
seats-column-prerequisites = Prerrequisitos
seats-column-teacher = Docente
seats-column-teacher-email = Correo del docente
seats-column-name = Nombre
seats-column-middle-name = Segundo nombre
seats-column-surname = Apellidos
seats-column-second-surname = Segundo apellido
seats-column-email = Correo
seats-column-weighted-sum = Suma ponderada
seats-column-tier = Prioridad
seats-column-timestamp = Fecha y hora de envío
seats-column-request-date = Fecha de solicitud
seats-column-completion-time = Hora de finalización
seats-column-start-time = Hora de inicio
seats-column-date = Fecha
seats-column-time = Hora

## Rows set aside

seats-set-aside-title = Filas apartadas
seats-set-aside-lead = No se importaron, y no cuentan en la asignación. Corríjalas, o descártelas si no hacen falta.
seats-set-aside-count = { $count ->
    [one] Hay 1 fila apartada, que no se importó.
   *[other] Hay { $count } filas apartadas, que no se importaron.
}
seats-set-aside-see = Revisar
seats-set-aside-none = No hay filas apartadas.
seats-mend-rows = Corregir estas filas
seats-dismiss-row = Descartar
seats-dismiss-all = Descartar todas
seats-dismiss-confirm = Saldrán de esta lista. Podrá corregirlas si sube de nuevo el archivo. ¿Continuar?
seats-roster-new-addresses =
    Cambia el correo de { $names }. Se cerrarán sus sesiones y recibirán enlaces nuevos para sus solicitudes. En total: { $count }.
upload-erased-left-out =
    { $count ->
        [one] Se deja fuera 1 fila de una persona cuyos datos se borraron.
       *[other] Se dejan fuera { $count } filas de personas cuyos datos se borraron.
    }
seats-erased-are-back =
    { $count ->
        [one] Se guardará de nuevo 1 fila de una persona cuyos datos se habían borrado.
       *[other] Se guardarán de nuevo { $count } filas de personas cuyos datos se habían borrado.
    }
seats-readmit-erased = Las personas borradas pidieron volver: guardar sus filas
seats-requests-unverified = Filas con cifras que escribió el estudiante, y que usted verifica antes de dar el cupo: { $count }.
seats-overlooked = ¿Hace falta la columna «{ $column }»? Parece tener { $kind }, y no se usó para eso.
seats-common-fault = { $count } filas tienen el mismo problema. En la celda { $cell }: { $cause }.
seats-common-fault-scale = { $count } filas tienen el mismo problema. En la celda { $cell }: { $cause }. Si su escala es otra, cambie la nota máxima en los ajustes de la ronda.
seats-upload-waits = espera a la fila { $row }, que tiene un problema y trae otra parte del mismo curso
seats-upload-activity = { $course } tiene varias actividades, y algún grupo no dice de cuál es
seats-upload-own-group = el estudiante ya está en el grupo que pide
seats-groups-activities = Asignaturas que llevan un grupo de cada actividad: { $count }.
seats-groups-no-meetings = No se leyó ningún horario. Los grupos nuevos no se cruzarán con nada.
seats-groups-unreadable = No se entendieron los prerrequisitos de estas asignaturas ({ $count }): { $names }. Si sube las materias aprobadas, usted tendrá que revisar cada solicitud de ellas.
seats-not-understood = Los revisa la oficina, porque { $why }.
seats-prerequisites-read = Cómo se entendieron los prerrequisitos ({ $count })
seats-rows-revised = Respuestas que cambiaron
seats-label-change = Cambio
seats-gone = Solicitudes que ya no vienen en el archivo: { $count }
seats-gone-hint = Marque las que se deben retirar. Las demás siguen en la fila.
seats-gone-moved = Su respuesta ahora pide { $course }.
seats-gone-seated = Tiene cupo o está en espera por decisión de la oficina, y eso se cambia desde su solicitud.
seats-last-import = Último archivo: «{ $file }», { $when }.
seats-undo = Deshacer
seats-undo-confirm = La ronda quedará como antes de ese archivo. ¿Deshacerlo?
seats-undo-refused = Ya no se puede deshacer: después hubo solicitudes o decisiones que dependen de ese archivo.
done-seats-undone = Se deshizo el último archivo.
seats-status-unfiled = Se deshizo la importación de una solicitud
seats-event-course-dropped = Se deshizo la importación de { $course }
seats-column-activity = Actividad
seats-column-course-number = Número de la asignatura
seats-column-reference = Referencia del grupo (NRC)
seats-column-end-time = Hora de fin
seats-column-dates = Rango de fechas
seats-column-day = Horas del { $day }
seats-file-is-verified = Ya comparé esas cifras con las del registro académico
seats-passed-others = Filas de asignaturas no aprobadas, que no cuentan: { $count }.
seats-column-result = Resultado
