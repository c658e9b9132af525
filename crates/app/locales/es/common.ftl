other-language = English
other-language-code = en
skip-to-content = Saltar al contenido
nav-account = Cuenta e idioma
nav-sections = Secciones
offline = Sin conexión. Lo que ve puede estar desactualizado; seguimos intentando.
footer = Funciona con Ventanilla, software libre.

desk-seats = Sobrecupos
desk-grades = Notas
desk-line = Turnos
desk-question-seats = ¿Quién recibe el cupo adicional en un curso lleno?
desk-question-grades = ¿Está bien esta nota? Y si no, ¿qué falló?
desk-question-line = ¿Cuándo me atienden? ¿Puedo salir mientras tanto?

role-admin = Administración
role-officer = Oficina
role-department = Oficina de un departamento
role-coordinator = Coordinación
role-professor = Docente
role-manager = Gerencia
role-regional = Gerencia regional
role-observer = Solo consulta
role-clerk = Atención en ventanilla
role-kiosk = Quiosco
role-display = Pantalla de sala
role-student = Estudiante

home-title = Inicio
home-heading = La misma regla para todos, y el porqué a la vista
home-your-work = Su trabajo
home-lead = Elija su trámite o su lugar de trabajo.
home-nothing = Por ahora no hay trámites abiertos.
home-not-set-up =
    Falta crear la primera cuenta. Abra el enlace que el servidor mostró al iniciar; si lo perdió o venció, reinícielo.
home-no-roles =
    Su cuenta no tiene trabajo asignado, o el servicio en que trabaja está desactivado. Consulte a la administración.
home-none-seats = Aún no hay convocatorias. Cree una para empezar a recibir solicitudes.
home-none-grades = Aún no hay cursos. Cree uno para revisar sus notas y recibir reclamos.
home-none-line = Aún no hay sucursales. Cree una para empezar a dar turnos.
home-new-seats = Nueva convocatoria
home-new-grades = Nuevo curso
home-new-line = Nueva sucursal
home-quick-check = Revisión rápida

demo-notice = Demostración: las personas y los datos son inventados.
demo-switch = Cambiar de rol
demo-lead = Entre con un clic en cualquier rol. Nada de lo que haga aquí se conserva.
demo-enter-as = Entrar como
demo-admin = Entrar como administradora

save = Guardar
cancel = Cancelar
links-are-local =
    Los enlaces y códigos QR solo abren en el computador donde está instalada Ventanilla. Para usarlos en otros equipos
    o celulares, pida a quien la instaló que configure su dirección pública.
copy = Copiar
download-xlsx = Descargar en Excel
download-csv = CSV (para otros programas)
print = Imprimir
search = Buscar
invite = Invitar
revoke = Revocar
go-back = Volver
go-home = Ir al inicio
optional = (opcional)
no-matches = Nada coincide con su búsqueda.
done-saved = Cambios guardados.

label-name = Nombre
label-email = Correo electrónico
label-document = Documento o carné
label-time-zone = Zona horaria
label-role = Rol
label-slug = Nombre corto para la dirección web
label-slug-hint = Minúsculas, números y guiones. No se puede cambiar después.

month = { $month ->
    [1] enero
    [2] febrero
    [3] marzo
    [4] abril
    [5] mayo
    [6] junio
    [7] julio
    [8] agosto
    [9] septiembre
    [10] octubre
    [11] noviembre
    *[12] diciembre
    }
date = { $day } de { $month } de { $year }
date-time = { $date }, { $time }
file-allocation = asignación
file-appointment = cita
file-arrivals = llegadas
file-audit = revisión de notas
file-codes = códigos
file-marks = calificaciones
file-personal-data = datos personales
file-policy = reglas
file-report = informe
file-requests = solicitudes
file-seats = cupos
file-teachers = docentes
upload-expired = El archivo se guarda media hora, y ya pasó. Elíjalo de nuevo.
upload-confirm = Confirmar
upload-field-name = Nombre
upload-field-email = Correo
upload-field-role = Rol
upload-field-group = Grupo o departamento
upload-field-student-id = Carné o documento
upload-field-middle-name = Segundo nombre
upload-field-surname = Apellidos
upload-field-second-surname = Segundo apellido
