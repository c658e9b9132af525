help-seats-allocate = Decide toda una ronda de una vez, con grupos y horarios (también: asignar)
help-seats-allocate-example =
    ventanilla sobrecupos asignar --groups examples/groups.csv --requests examples/requests.csv --format table
    ventanilla sobrecupos asignar --groups grupos.xlsx --requests formulario.xlsx --output asignacion.xlsx
    ventanilla sobrecupos asignar --groups grupos.xlsx --requests formulario.xlsx --what-if 1000004:2+3
help-seats-allocate-arg-groups = Tabla con curso, grupo, cupos y horario; puede traer actividad, prerrequisitos y fechas
help-seats-allocate-arg-requests = Tabla con documento, curso, grupos y promedio (o pappi, o créditos y suma ponderada)
help-seats-allocate-arg-timetables = Lo ya inscrito: documento, horario y, para los cambios de grupo, curso y grupo
help-seats-allocate-arg-roster = Tabla con documento y pappi, que prevalece sobre el de la solicitud, o prioridad (la 1 elige primero)
help-seats-allocate-arg-passed = Tabla con documento y curso aprobado, para revisar los prerrequisitos
help-seats-allocate-arg-require = Exige eso de una columna de las solicitudes o de la lista, con =, !=, >=, <=, > o <; se puede repetir
help-value-requirement = COLUMNA=VALOR
help-seats-allocate-arg-max-seats = Máximo de cupos por estudiante
help-seats-allocate-arg-demand = En su lugar, muestra la demanda por curso y grupo
help-seats-allocate-arg-what-if = En su lugar, muestra qué cambiaría si un grupo tuviera N cupos más; se puede repetir
help-seats-allocate-arg-output = Escribe la respuesta en este archivo; si termina en .xlsx, será un libro de cálculo
help-value-extra-seats = CURSO:GRUPO+N

allocation-want-extra-seats = Indique un curso, un grupo y cuántos cupos más, como en 1000004:2+3.
allocation-one-standard-input = solo una tabla puede venir de la entrada estándar
allocation-no-groups-column = aviso: { $file } no tiene la columna «grupos»; cada solicitud acepta cualquier grupo
allocation-nobody-matches = aviso: ningún documento de { $file } está en las solicitudes; revise los ceros iniciales
allocation-near-match = aviso: no se usó { $document }, de { $file }; en las solicitudes está { $other }, que solo difiere en ceros iniciales o puntuación
allocation-check-failed = la asignación no pasó su propia revisión y no se escribió; por favor, repórtelo ({ $fault })
allocation-unmatched = aviso: { $file } trae { $count ->
    [one] un documento que no está
   *[other] { $count } documentos que no están
} en las solicitudes: { $documents }
allocation-not-on-roster = aviso: { $count ->
    [one] un solicitante no está
   *[other] { $count } solicitantes no están
} en { $file }, y se usaron las cifras de su solicitud: { $documents }
allocation-unchecked-prerequisites = aviso: { $file } trae prerrequisitos, que no se revisaron porque falta --passed
allocation-too-hard = aviso: las solicitudes de { $document } se combinan de demasiadas formas; las que no se pudieron decidir quedan sin cupo
help-seats-allocate-arg-tier = Da prioridad a quien cumple esa condición, como "Avance>=90"; la primera que se indica va primero
help-seats-allocate-arg-scale = El promedio más alto posible
help-value-condition = CONDICIÓN
help-value-top = MÁXIMO
