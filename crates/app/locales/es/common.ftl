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
home-your-work = Su trabajo
home-lead = ¿Qué trámite necesita?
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
links-are-local = Los enlaces y códigos QR solo abren en este equipo. Pida a quien instaló Ventanilla que configure su dirección pública.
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
desk-about-seats = Solicitudes de cupo en cursos llenos.
desk-about-grades = Revisión de notas y reclamos.
desk-about-line = Turnos y citas para la atención al público.
home-hello = Hola, { $name }
home-all = Lista completa
home-see-all = Ver la lista completa, con lo archivado
home-add-look = Agregue el logotipo, el color y los datos de contacto de su institución.
nav-pages = Páginas de esta sección
nav-settings = Ajustes
next-step = Siguiente paso
office-is-at = Dónde encontrarnos:
contact-title = Contacto
contact-lead = La dirección y el teléfono que verá el público. Si los deja en blanco, verá los de la institución.
label-address = Dirección
label-address-hint = Dónde se atiende: calle, edificio y oficina.
label-telephone = Teléfono
label-country = País
label-country-hint = Con él proponemos la zona horaria, el prefijo telefónico y una escala de notas de uso común. Puede cambiarlos.
label-desk = Servicio
label-link = Enlace
label-created = Fecha de creación
label-status = Estado
label-date = Fecha
label-cause = Causa
file-invitations = invitaciones
list-search = Buscar en la lista
list-empty = No hay nada por ahora.
list-total = Total
list-pages = Páginas de «{ $name }»
list-shown = { $first } a { $last } de { $count }
list-earlier = Anteriores
list-later = Siguientes
list-choose-page = Marcar las filas de esta página
list-choose-all = Marcar las { $count } filas de la lista
list-choose-first = Marcar las primeras { $count } filas de la lista
list-choose-others = { $count ->
    [one] Incluir la que viene marcada en otra página
   *[other] Incluir las { $count } que vienen marcadas en otras páginas
}
list-none-chosen = Marque al menos una fila de la lista.
country-other = Otro país
country-ar = Argentina
country-bo = Bolivia
country-cl = Chile
country-co = Colombia
country-cr = Costa Rica
country-cu = Cuba
country-do = República Dominicana
country-ec = Ecuador
country-es = España
country-gq = Guinea Ecuatorial
country-gt = Guatemala
country-hn = Honduras
country-mx = México
country-ni = Nicaragua
country-pa = Panamá
country-pe = Perú
country-pr = Puerto Rico
country-py = Paraguay
country-sv = El Salvador
country-uy = Uruguay
country-ve = Venezuela
open = Abrir
continue = Continuar
step-of = Paso { $step } de { $steps }
file-final-list = lista final
file-attachment = adjunto
next-term = Próximo período
unsent-files = Los archivos no se conservaron: adjúntelos de nuevo después de enviar el texto.
file-links = enlaces
