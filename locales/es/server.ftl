help-value-address = DIRECCIÓN
help-value-email = CORREO
help-value-role = ROL
help-value-name = NOMBRE
help-value-slug = NOMBRE-CORTO
help-value-document = DOCUMENTO
help-arg-database = Base de datos: sqlite://RUTA o postgres://usuario:clave@servidor/base
help-arg-public-url = Dirección con la que la gente llega al servidor; se usa en enlaces y códigos QR
help-arg-document = Documento o carné de la persona

help-serve = Atiende los tres servicios en la web
help-serve-example =
    ventanilla serve --demo
    ventanilla serve --public-url https://ventanilla.example.org --trusted-proxy 127.0.0.1
help-serve-arg-listen = Dirección y puerto en que escucha
help-serve-arg-demo = Usa una base desechable con datos inventados y entrada con un clic; solo en este equipo
help-serve-arg-trusted-proxy = Direcciones o redes de los proxies a los que se les cree X-Forwarded-For
help-serve-arg-smtp-url = Servidor de correo, como smtps://usuario:clave@servidor; sin él no se envían correos
help-serve-arg-mail-from = Remitente de los correos
help-serve-arg-anonymous-rate = Envíos por minuto que se aceptan de cada dirección o estudiante
help-serve-arg-log = Detalle del registro; con debug se anota cada petición
serve-ready = Ventanilla atiende en { $url }
serve-demo-ready = La demostración, con datos inventados, está en { $url }
serve-setup = Abra este enlace para crear la primera cuenta de administración (sirve una vez, durante 24 horas):
serve-no-public-url = Aviso: sin --public-url, los enlaces y códigos QR solo servirán en este equipo.
serve-demo-not-loopback = la demostración deja entrar a cualquiera, así que solo puede escuchar en 127.0.0.1 o [::1]
serve-cannot-listen = no se puede escuchar en { $address }: { $cause }. Elija otra dirección con --listen.
serve-bad-address = Se esperaba una dirección con su puerto, como 127.0.0.1:8080.
serve-bad-network = Se esperaba una dirección IP o una red, como 127.0.0.1 o 192.0.2.0/24.

help-token = Crea, lista y revoca tokens de la API
help-token-example = ventanilla token create --role admin
help-token-create = Crea un token y lo muestra una sola vez
help-token-create-example = ventanilla token create --role kiosk --place centro --name "Quiosco de la entrada"
help-token-create-arg-role = admin, officer, coordinator, professor, manager, clerk, kiosk o display
help-token-create-arg-place = Convocatoria, curso o sucursal en que vale el rol; no se usa con admin
help-token-create-arg-group = Grupo a cargo, para el rol professor
help-token-create-arg-name = Nombre que aparece en los historiales
help-token-list = Lista los tokens vigentes: identificador, rol y nombre
help-token-list-example = ventanilla token list
help-token-revoke = Revoca un token
help-token-revoke-example = ventanilla token revoke 5837261940572618
help-token-revoke-arg-id = El identificador que muestra «token list»
token-bad-role = Los roles son admin, officer, coordinator, professor, manager, clerk, kiosk y display.
token-place-needed = --place es obligatorio con todos los roles menos admin, que no lo admite
token-no-place = no existe «{ $place }» en el servicio de ese rol
token-unknown = no hay un token con ese identificador; véalos con «ventanilla token list»

help-password = Restablece la contraseña de alguien del personal
help-password-example = ventanilla password reset marta@example.org
help-password-reset = Muestra un enlace con el que la persona elige otra contraseña
help-password-reset-example = ventanilla password reset marta@example.org
help-password-reset-arg-email = Correo de la cuenta
password-no-account = no hay una cuenta activa con el correo { $email }
password-link = Con este enlace, { $name } puede elegir otra contraseña. Sirve una vez y vence en 7 días.

help-person = Exporta o borra los datos de una persona
help-person-example = ventanilla person export 1020304050
help-person-export = Muestra en JSON todo lo guardado sobre una persona
help-person-export-example = ventanilla person export 1020304050
help-person-erase = Borra para siempre el nombre, el documento, las notas y los textos de una persona
help-person-erase-example = ventanilla person erase 1020304050
person-erased = Registros borrados: { $count }.

help-verify = Comprueba que el historial esté íntegro y cumpla las reglas; termina con 1 si no
help-verify-example = ventanilla verify --database sqlite://ventanilla.db
verify-fault = { $place }, evento { $number }: { $cause }
verify-summary = { $faulty ->
    [0] Los historiales están en orden.
    [one] Un historial tiene fallas.
    *[other] { $faulty } historiales tienen fallas.
    } Historiales revisados: { $places }. Eventos correctos: { $events }.

help-backup = Guarda toda la instalación en un archivo, sin detener el servidor
help-backup-example = ventanilla backup respaldo-2027-03-04.jsonl
help-backup-arg-file = Archivo nuevo, o «-» para la salida estándar
help-restore = Carga un respaldo en una base vacía, sea SQLite o PostgreSQL
help-restore-example = ventanilla restore respaldo-2027-03-04.jsonl --database postgres://ventanilla@localhost/ventanilla
help-restore-arg-file = El respaldo, o «-» para la entrada estándar
backup-exists = el archivo ya existe, y un respaldo nunca reemplaza a otro; elija otro nombre
backup-written = Respaldo completo. Registros: { $count }.
backup-restored = Restauración completa. Registros: { $count }.

database-bad-url = --database debe ser sqlite://RUTA o postgres://usuario:clave@servidor/base
database-missing = ahí no hay una base de datos de Ventanilla; revise --database
database-not-empty = esa base ya tiene datos; restaure en una base nueva
database-newer = los datos son de una versión más nueva de Ventanilla (formato { $found }; esta llega al { $known }). Actualice el programa.
database-bad-backup = el respaldo está dañado o incompleto en la línea { $line }; no se restauró nada
database-failed = no se pudo usar la base de datos: { $cause }

help-serve-arg-smtp-oauth-token-url = Ingresar al servidor de correo con tokens de aquí; los secretos van en VENTANILLA_SMTP_OAUTH_CLIENT_SECRET y VENTANILLA_SMTP_OAUTH_REFRESH_TOKEN
help-serve-arg-smtp-oauth-client-id = El identificador de cliente para esos tokens
help-serve-arg-smtp-oauth-scope = El alcance que se pide con esos tokens
serve-needs-variable = { $flag } necesita la variable { $variable }

help-value-domain = DOMINIO
help-value-scope = ALCANCE
help-serve-arg-tls-cert = Servir HTTPS con esta cadena de certificados, en PEM; se vuelve a leer cuando cambia
help-serve-arg-tls-key = La clave privada del certificado, en PEM
help-serve-arg-oidc-issuer = Ingresar con este proveedor de OpenID Connect; el secreto va en VENTANILLA_OIDC_CLIENT_SECRET
help-serve-arg-oidc-client-id = El identificador de cliente de este servidor en ese proveedor
help-serve-arg-oidc-domains = Los únicos dominios cuyas cuentas pueden ingresar, separados por comas
help-serve-arg-oidc-claim = Un atributo que los usuarios no pueden editar, con su número de estudiante o su correo
help-serve-arg-oidc-scope = Un alcance adicional que se pide al proveedor
help-serve-arg-no-passwords = El personal ingresa solo con el proveedor; «password reset» sigue dando acceso
help-person-erase-arg-preview = Muestra a quién se borraría y con qué efectos, sin borrar nada
help-person-erase-arg-drop-registrar-tasks = Borra aunque Registro tenga pendiente inscribir o retirar un cupo suyo
person-tasks-pending = no se borró nada: espere a que Registro termine, o use --drop-registrar-tasks
verify-damaged = La base de datos está dañada ({ $cause }). Restaure un respaldo en una base nueva.
verify-ahead = { $place }: el historial llega hasta { $last }, más allá del reloj. Si el reloj está bien, use «ventanilla rewind».
help-rewind = Trae al presente un historial que se escribió con el reloj adelantado
help-rewind-example = ventanilla rewind --apply
help-rewind-arg-apply = Hace los cambios; sin esta opción, solo los muestra
rewind-place = { $place }, hasta { $last }. Eventos que pasan a la hora actual: { $kept }. Eventos que se quitan: { $removed }.
rewind-needless = Ningún historial está más allá del reloj ({ $now }).
rewind-preview = No se cambió nada. Si de verdad son las { $now }, detenga los servidores, haga un respaldo y repita con --apply.
rewind-done = Listo. Ya puede iniciar los servidores.
database-not-utf8 = la base de PostgreSQL usa { $encoding }, y Ventanilla necesita UTF8. Haga «ventanilla backup», cree otra base con «createdb --encoding UTF8 --template template0» y use ahí «ventanilla restore».
database-tls =
    no se pudo verificar el servidor de PostgreSQL ({ $cause }).
    Su certificado debe ser X.509 v3, llevar el nombre del servidor en subjectAltName y estar firmado por otro, el de una autoridad; uno autofirmado no sirve.
    Indique esa autoridad con ?sslrootcert=ARCHIVO. En una red de confianza, ?sslmode=disable desactiva el cifrado.
password-no-address = aún no se sabe la dirección del servidor; indíquela con --public-url
verify-record-missing = { $place }: falta el documento { $number }.
verify-record-altered = { $place }: el documento { $number }, con el código { $code }, fue alterado.
verify-records = Documentos emitidos: { $count }. Alterados o ausentes: { $faulty }.
