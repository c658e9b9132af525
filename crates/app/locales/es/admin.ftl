admin-title = Administración

settings-title = Institución
settings-name-hint = Aparece en cada página, turno y correo.
settings-language = Idioma de los correos
settings-language-hint = Las páginas siguen el idioma del navegador de cada persona.
settings-desks = ¿Qué servicios va a usar?
settings-desks-hint = Si apaga un servicio, sus datos se conservan.
settings-retention = Días que se conserva lo archivado
settings-retention-hint = Pasado ese plazo se borra por completo, nunca antes de una semana. En blanco, se conserva para siempre.

staff-title = Personal
staff-pending = Aún no ha entrado
staff-link = Dar un enlace para cambiar la contraseña
staff-disable = Desactivar
staff-confirm = Esta persona perderá todos sus roles y no podrá entrar. ¿Desactivarla?
staff-not-yourself = No puede quitarse su propio acceso. Pídaselo a otra persona de la administración.
staff-invite = Invitar a la administración
staff-invite-hint = Tendrá acceso a todo. A los demás, invítelos desde «Equipo» en su convocatoria, curso o sucursal.
done-staff-disabled = La cuenta quedó desactivada.

tokens-title = Tokens de API
tokens-lead = Un token permite que otro programa use Ventanilla con un rol.
tokens-reference = Descripción de la API (OpenAPI)
tokens-none = No hay tokens. Solo hacen falta para conectar otros programas.
tokens-new = Nuevo token
tokens-name-hint = El programa que lo usará. Aparece en los historiales.
tokens-button = Crear el token
tokens-secret = Este es el token de «{ $name }». Cópielo ahora: no se volverá a mostrar.
tokens-confirm = Los programas que usan esos tokens dejarán de funcionar. ¿Revocarlos?
done-token-revoked = Los tokens marcados ya no sirven.

places-title = Archivo
places-lead = Archive lo que ya terminó. Quienes participaron podrán seguir consultándolo, pero no modificarlo.
places-none = Aún no hay convocatorias, cursos ni sucursales.
places-archived = Archivado
places-deleted-on = Se borrará el { $date }.
places-archive = Archivar
places-confirm = Lo marcado dejará de recibir solicitudes, reclamos o turnos hasta que usted lo reabra. ¿Archivarlo?
places-reopen = Reabrir

privacy-title = Datos personales
privacy-lead = Descargue o borre todo lo que se guarda sobre una persona, en todas las convocatorias y los cursos.
privacy-export = Descargar sus datos
privacy-erase-note = Borrar elimina su nombre, documento, correo, notas y textos. El historial de sobrecupos conserva, sin nombre, sus cifras y lo decidido.
privacy-erase = Borrar sus datos
privacy-unknown = No hay nada guardado con ese documento.
done-erased = { $n ->
    [one] Se borró un registro.
    *[other] Se borraron { $n } registros.
    }

tokens-choose-role = Elija un rol
done-token-exists = Ese token ya se había creado y sigue sirviendo. Si no lo copió, revóquelo y cree otro.
settings-would-delete = Aún no se guardó. Con ese plazo se borrará todo lo siguiente, en estas fechas:
settings-delete-undo = Hasta entonces puede evitarlo: quite el plazo, o reabra lo que quiera conservar.
settings-accept-deletion = Guardar y borrar en esas fechas
places-will-be-deleted = Si archiva «{ $name }», se borrará con todos sus datos el { $date }. Hasta entonces puede reabrirlo.
places-accept-deletion = Archivar y borrar en esa fecha
privacy-review = Ver qué se borraría
privacy-confirm = ¿Borrar a esta persona? No se puede deshacer
privacy-keep = No borrar
privacy-ambiguous = Ese número aparece junto a varias personas: { $people }. Escriba el documento de una de ellas.
privacy-doubtful = Comparte un correo o un número con { $people }, cuyos datos no se tocan. Si es la misma persona, bórrela también con ese documento.
privacy-drop-tasks = Ya avisé a Registro; borrar de todos modos
privacy-tasks-pending = Registro aún tiene pendiente un cupo de esta persona.
privacy-not-compacted = Los datos se borraron, pero pueden quedar restos en el archivo de la base de datos. Avise a quien administra el servidor: puede faltar espacio en el disco.
privacy-effect-withdrawn = { $place }: se retira su solicitud de { $course }.
privacy-effect-seat-stays = { $place }: su cupo en { $course } ya está inscrito y seguirá ocupado, sin nombre.
privacy-effect-seat-not-entered = { $place }: Registro aún no inscribe su cupo en { $course }. Sin su nombre no podrá hacerlo, así que el cupo pasará a otra persona.
privacy-effect-seat-not-removed = { $place }: Registro aún debe retirar su cupo en { $course }. Avísele antes, porque esa tarea desaparecerá.
privacy-effect-marks = { $place }: sale de las listas, con sus notas.
privacy-effect-appeal = { $place }: su reclamo abierto desaparece sin respuesta.
privacy-effect-correction = { $place }: su corrección de nota sale del formulario.
privacy-effect-row = { $place }: se borra lo suyo entre las filas apartadas de { $file }.
settings-general = Datos generales
settings-no-desk = Marque al menos un servicio.
settings-prefix = Prefijo telefónico
settings-prefix-wrong = Escriba el prefijo del país, como +57.
settings-top-wrong = Escriba la nota más alta posible, como 5, 10 o 100.
settings-pass-wrong = Escriba una nota mayor que 0, hasta { $top }.
look-title = Imagen y contacto
look-lead = Así reconocerá el público a su institución en las páginas, los turnos y los impresos. Los correos llevan los datos de contacto.
look-logo = Logotipo
look-logo-hint = PNG o JPEG.
look-logo-wrong = Elija una imagen PNG o JPEG de hasta { $max } KiB.
look-logo-remove = Quitar el logotipo actual
look-colour = Color
look-colour-hint = Si es muy claro, lo oscurecemos para que se lea bien.
look-colour-alarm = Su color va en la franja de arriba. Los botones quedan en gris azulado, para que no parezcan una alerta.
staff-roles = Roles
staff-no-roles = Ninguno
staff-demote = Quitar el rol de administración
staff-demote-confirm = Esta persona conservará sus otros roles. ¿Quitarle el de administración?
staff-email-hint = Si cambia el correo, la persona tendrá que entrar con una invitación nueva. Conserva sus roles.
staff-email-taken = Ya hay otra cuenta con ese correo.
places-in-use = En uso
privacy-effect-records =
    { $count ->
        [one] Se borrará de 1 documento emitido, que indicará que se borraron datos.
       *[other] Se borrará de { $count } documentos emitidos, que indicarán que se borraron datos.
    }
