error-title = { $status ->
    [403] No tiene acceso
    [404] No encontramos esa página
    [410] El enlace ya no sirve
    [429] Espere un momento
    [503] Intente de nuevo
    *[other] No se pudo hacer
    }
error-not-found = No hay nada en esa dirección. Revise que el enlace esté completo.
error-desk-off = La administración desactivó este servicio.
error-method = Esa dirección no admite este tipo de solicitud.
error-unauthorized = Hace falta un token válido en el encabezado «Authorization: Bearer».
error-forbidden = Su rol no le permite hacer esto aquí.
error-not-paired = Esta pantalla no está vinculada. Pida a la gerencia de la sucursal un enlace nuevo.
error-cross-site = El formulario vino de otro sitio y no se procesó. Abra la página de nuevo.
error-archived = Esto está archivado: se puede consultar, pero no modificar.
error-too-many = Llegaron demasiados envíos seguidos desde su conexión. Intente de nuevo en un momento.
error-busy = El servidor está muy ocupado. Intente de nuevo en unos segundos.
error-unavailable = La base de datos no responde. Vuelva a enviar lo mismo en unos segundos; no se duplicará.
error-internal = Algo falló de nuestro lado. Si se repite, avise a quien administra el sistema.
error-too-large = El envío pasa del límite de { $kib } KiB.
error-incomplete = El envío llegó incompleto o dañado. Intente de nuevo.
error-not-json = El cuerpo no es JSON válido (línea { $line }, columna { $column }).
error-key-reused = Esa «Idempotency-Key» ya se usó con un cuerpo distinto.
error-fields = Revise los datos señalados.
error-file = { $count ->
    [one] El archivo tiene un problema, y no se cambió nada.
    *[other] Hay { $count } problemas en lo que subió, y no se cambió nada.
    }

field-required = Este dato es obligatorio.
field-invalid = Este valor no es válido.
field-unknown = No existe un campo con este nombre.
field-not-text = Debe ser texto entre comillas; los decimales también, como "40.2".
field-not-count = Debe ser un número entero, sin signo ni decimales.
field-too-large = Ese número es demasiado grande.
field-range = Escriba un número entero entre { $min } y { $max }.
field-too-long = Use como máximo { $max } caracteres.
field-control = El texto tiene caracteres invisibles que no se admiten.
field-slug = Use de 1 a { $max } letras minúsculas sin tilde, números o guiones.
field-slug-taken = Ese nombre corto ya está en uso.
field-email = Escriba un correo como nombre@ejemplo.org.
field-zone = Elija una zona horaria como America/Bogota.
field-date-time = Escriba una fecha y hora como 2027-03-04T14:00.
field-no-file = Elija un archivo.

serve-cannot-start = el servidor no pudo iniciar: { $cause }
serve-bad-public-url = Se esperaba una dirección sin ruta, como https://ventanilla.example.org.
serve-bad-smtp-url = --smtp-url debe ser como smtps://usuario:clave@servidor o smtp://servidor:25
serve-bad-mail-from = --mail-from debe ser como «Oficina <oficina@example.org>»

ledger-missing = falta el evento
ledger-altered = el evento fue modificado o cambiado de lugar
ledger-backwards = el evento tiene una hora anterior a la del que lo precede
ledger-unreadable = no se puede leer el evento
ledger-head = el último evento no es el que quedó registrado como último

serve-bad-token-url = --smtp-oauth-token-url debe empezar con https://

serve-bad-issuer = --oidc-issuer debe empezar con https://
serve-bad-tls = --tls-cert y --tls-key deben ser un certificado y su propia clave, en PEM ({ $cause })
error-stale = Alguien guardó cambios mientras usted editaba, así que los suyos aún no se guardaron. Revise lo que cambió y guarde de nuevo.
edit-changed = Mientras tanto, alguien cambió esto de «{ $before }» a «{ $after }».
edit-ticked = marcado
edit-blank = en blanco
field-unknown-parameter = Esta dirección no tiene un parámetro con este nombre.
field-repeated = Envíe este campo una sola vez.
field-not-boolean = Debe ser true o false, en minúsculas.
field-not-file = Debe ser un archivo, con su nombre.
