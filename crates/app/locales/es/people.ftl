sign-in = Entrar
sign-in-staff = Acceso del personal
sign-out = Salir
sign-in-wrong = El correo o la contraseña no son correctos.
sign-in-too-many = Hubo demasiados intentos. Espere 15 minutos y vuelva a intentar.
sign-in-forgot = ¿Olvidó su contraseña? Quien administra el sistema puede darle un enlace para elegir otra.
done-signed-out = Cerró su sesión.
link-spent = Este enlace ya se usó o venció. Pida uno nuevo.

label-password = Contraseña
label-current-password = Contraseña actual
label-new-password = Contraseña nueva
password-hint = Al menos 10 caracteres. Una frase de varias palabras funciona bien.
password-length = Use entre { $min } y { $max } caracteres.
password-wrong = Esa no es su contraseña actual.
password-change = Cambiar la contraseña
password-change-note = Al cambiarla se cierran sus sesiones en otros equipos.
done-password = Su contraseña quedó guardada.

setup-title = Le damos la bienvenida a Ventanilla
setup-lead = Cuéntenos de su institución y cree su cuenta. Después podrá invitar al resto del personal.
setup-button = Crear la cuenta
label-institution = Nombre de la institución
label-your-name = Su nombre
done-setup = Todo listo. Ya puede empezar.

invitation-title = Elija su contraseña
invitation-lead = Hola, { $name }. De ahora en adelante entrará con { $email } y la contraseña que elija aquí.
invitation-button = Guardar y entrar
invitation-link = Entregue este enlace a { $name } para que pueda entrar. Sirve una sola vez y vence en 7 días.
invitation-spent = Este enlace ya se usó o venció. Si ya activó su cuenta, entre desde el inicio. Si no, pida un enlace nuevo.
invitation-disabled = La cuenta de { $email } fue desactivada. Solo la administración puede activarla de nuevo.
invitation-subject = Su cuenta en { $institution }
invitation-mail =
    Hola, { $name }:

    Le crearon una cuenta. Abra este enlace para elegir su contraseña; vence en 7 días.

    { $link }

student-title = Identifíquese para continuar
label-code = Código de acceso
student-code-hint = Se lo entrega la oficina. Se parece a 7KQ2M-XW9RD.
student-wrong-code = El documento y el código no coinciden. Revíselos, o pida un código nuevo en la oficina.
student-no-code = ¿No tiene código? Escriba arriba su documento y le enviamos un enlace a su correo registrado.
unsent-title = Su sesión terminó
unsent-text = Lo que escribió no se envió, pero no se perdió. Entre de nuevo en otra pestaña, vuelva a esta y envíelo.
unsent-label = Lo que escribió
unsent-sign-in = 1. Entrar en otra pestaña
unsent-send = 2. Enviarlo
student-mail-me = Enviarme un enlace
done-link-sent = Si ese documento está en la lista y tiene correo, el enlace va en camino. Vence en una hora.
student-link-subject = Su enlace para entrar a { $place }
student-link-mail =
    Abra este enlace para entrar a { $place }. Sirve una sola vez y vence en una hora.

    { $link }

    Si usted no lo pidió, ignore este mensaje.
student-link-title = Ya casi entra
student-link-text = Este enlace es personal y sirve una sola vez.
student-link-button = Entrar

codes-title = Códigos de acceso
codes-tab = Códigos
codes-slip = Entre con su documento y este código:
codes-lead = Cada estudiante entra con su documento y su código. Entréguelos en persona o por un medio privado.
codes-kept-apart = Estas personas tienen el mismo documento, escrito de distinta forma: { $students }. Cada una entra con el suyo. Revise si son la misma persona.
codes-none = Aún no hay estudiantes. Los códigos aparecen aquí cuando se sube la lista.
codes-replace = Cambiar los marcados
codes-confirm = Los códigos marcados dejarán de servir. ¿Cambiarlos?
done-code-replaced = { $n ->
    [one] El código se cambió. El anterior ya no sirve.
   *[other] Se cambiaron { $n } códigos. Los anteriores ya no sirven.
}

team-title = Equipo
team-none = Por ahora solo la administración tiene acceso. Invite a quienes van a trabajar aquí.
team-invite = Invitar a alguien
team-group = Grupo
team-group-hint = Solo para docentes: el grupo que tiene a cargo, escrito como en el curso.
team-department = Departamento
team-department-hint = Solo para la oficina de un departamento: su nombre, como en el archivo de grupos.
team-department-role = Elija «Oficina de un departamento», o deje vacío el departamento.
team-invited = Aún no acepta la invitación
team-remove = Quitar
team-confirm = Las personas marcadas perderán ese rol. ¿Continuar?
done-role-added = Esa persona ya tenía cuenta o invitación, y le sirve también para este rol.
done-role-removed = Se quitó el acceso.

screens-title = Pantallas
screens-lead = Un quiosco o una pantalla de sala se vincula una sola vez, y sigue así hasta que usted lo revoque.
screens-none = Aún no hay pantallas. Agregue un quiosco para dar turnos y una pantalla de sala para anunciarlos.
screens-unpaired = Sin vincular
screens-add = Agregar una pantalla
screens-name-hint = Por ejemplo, «Entrada principal».
screens-kind = Tipo
screens-button = Crear el enlace
screens-link = Abra este enlace en el equipo de «{ $name }». Sirve una sola vez y vence en 7 días.
screens-confirm = Las pantallas marcadas dejarán de funcionar. ¿Desvincularlas?
done-screen-revoked = La pantalla quedó desvinculada.
pairing-title = Vincular este equipo
pairing-text = Continúe solo si este es el equipo que se quedará como quiosco o como pantalla de sala.
pairing-button = Vincular

forgot-title = Olvidé mi contraseña
forgot-button = Enviarme un enlace
done-reset-sent = Si ese correo tiene una cuenta, el enlace va en camino. Vence en una hora.
forgot-subject = Elija una contraseña nueva en { $institution }
forgot-mail =
    Hola, { $name }:

    Abra este enlace para elegir una contraseña nueva. Sirve una sola vez y vence en una hora.

    { $link }

    Si usted no lo pidió, ignore este mensaje: su contraseña sigue igual.

team-invite-again = Invitar de nuevo
invitation-accepted = Ya se aceptó la invitación, así que no hace falta otra.
invitation-not-yours = { $name } también tiene un rol en otro lugar, así que solo la administración puede darle un enlace nuevo.
done-invitation-mailed = Se enviará una nueva invitación por correo. Los enlaces anteriores ya no sirven.
team-table = Invitar a varias personas desde una tabla
team-table-file = Tabla de personas
team-table-hint = Excel, ODS o CSV, con las columnas nombre y correo. El rol y el grupo son opcionales.
team-table-button = Invitarlas a todas
team-role-unknown = Use uno de estos roles: { $roles }.
team-table-rows = La tabla debe tener entre 1 y { $limit } personas.
done-roles-added = Todas ya tenían cuenta o invitación, y les sirve también aquí.

sso-button = Entrar con su cuenta institucional
sso-or-code = Si su cuenta no está en esta lista, use el código que le entregó la oficina.
sso-expired = Ese ingreso ya se usó o tardó demasiado. Empiece de nuevo, por favor.
sso-cancelled = El ingreso no se completó. Empiece de nuevo, por favor.
sso-failed = No se pudo confirmar la respuesta del servicio de ingreso. Empiece de nuevo y, si vuelve a pasar, avise a la oficina.
sso-unreachable = El servicio de ingreso no responde. Intente de nuevo en unos minutos.
sso-other-domain = Esa cuenta no es de esta institución. Entre con su cuenta institucional.
sso-unverified = El servicio de ingreso no ha verificado el correo de esa cuenta, así que no se puede usar aquí.
sso-unknown = Esa cuenta no tiene invitación ni está en la lista de ninguna convocatoria o curso. Pida a la oficina que agregue su correo institucional.
passwords-off = Entre con su cuenta institucional.
invitation-mail-sso =
    Hola, { $name }:

    Se le dio acceso. Abra este enlace y entre con la cuenta institucional de esta dirección.

    { $link }
codes-unknown = Nadie en la lista tiene ese documento.
invitation-page = Su cuenta
invitation-confirm-title = Acepte su nuevo rol
invitation-confirm-lead = Hola, { $name }. Ya tiene una cuenta con { $email }. Escriba su contraseña para aceptar.
invitation-confirm-button = Aceptar y entrar
invitation-no-password = No conozco esa contraseña
done-role-accepted = Ya tiene su nuevo rol.
invitation-mail-role =
    Hola, { $name }:

    Le dieron un nuevo rol. Para aceptarlo, abra este enlace y escriba una contraseña, que puede ser la de siempre. Vence en 7 días.

    { $link }
team-table-shared-email = Este correo ya aparece en la fila de { $name }. Cada persona necesita el suyo.
sso-refused = No pudo entrar
sso-other-account = Entrar eligiendo la cuenta
sso-not-listed = Esa cuenta no está en la lista de { $place }. Entre con otra cuenta o con su código, o pida a la oficina que la agregue.
setup-zone-of-country = La más usada en el país
account-correct = Si su nombre o su correo están mal, la administración puede corregirlos.
codes-print-all = Imprimir todos
codes-print-chosen = Imprimir los marcados
team-links = Entregue a cada una de estas { $count } personas su enlace. Descárguelos ahora, porque no se vuelven a mostrar.
team-links-download = Descargar los enlaces
team-links-show = Verlos aquí
screens-unpair = Desvincular
team-department-unknown = Ninguna asignatura es de «{ $department }». Los departamentos de la ronda son: { $known }.
team-new-department = Es un departamento que la ronda aún no tiene
team-department-empty = Sin asignaturas
screens-last-seen = Última señal
screens-seen = última señal { $when }.
screens-never-seen = aún no ha dado señal.
