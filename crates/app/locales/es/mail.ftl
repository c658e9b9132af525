mail-title = Correo
mail-off = Este servidor no envía correo. Las invitaciones y los códigos de acceso se entregan en persona.
mail-waiting = { $count ->
    [0] No hay correos en espera
    [one] Hay un correo en espera
    *[other] Hay { $count } correos en espera
    }
mail-held = Correos retenidos: { $count }. Próximo intento: { $when }.
mail-schedule = Aquí cuentan también los recordatorios cuya hora no ha llegado. Un correo se reintenta durante cinco días, salvo que su dirección no exista.
mail-retry = Reintentar ahora
done-mail-retried = Se está intentando de nuevo.
mail-with-code = { $reason } El servidor respondió { $code }.
mail-failed-wording = No se pudo redactar el correo.
mail-failed-connection = No se pudo conectar con el servidor de correo.
mail-failed-token = El proveedor no entregó un token para ingresar al servidor de correo.
mail-failed-sign-in = El servidor de correo rechazó el ingreso.
mail-failed-sender = El servidor de correo rechazó al remitente.
mail-failed-recipient = El servidor de correo no aceptó al destinatario.
mail-failed-message = El servidor de correo rechazó el mensaje.
mail-test = Enviar un correo de prueba
mail-test-button = Enviar la prueba
mail-test-subject = Correo de prueba
mail-test-body = Si puede leer esto, Ventanilla puede enviar correo.
done-mail-tested = El servidor de correo aceptó la prueba. Compruebe que llegue.
serve-mail-in-clear = La contraseña del servidor de correo viajaría por la red sin cifrar. Use smtps:// o agregue ?tls=required a la URL.
mail-failed-address = Esa dirección no existe.
mail-undelivered = Correos sin entregar
mail-not-delivered =
    { $count ->
        [one] Hay 1 correo sin entregar
       *[other] Hay { $count } correos sin entregar
    }
mail-still-trying =
    { $count ->
        [one] El servidor de correo aún no acepta 1 correo. Se reintenta durante cinco días; si es urgente, avise a la administración.
       *[other] El servidor de correo aún no acepta { $count } correos. Se reintentan durante cinco días; si es urgente, avise a la administración.
    }
mail-all-went = No hay correos sin entregar.
mail-undelivered-lead = Estas personas no recibieron su correo. Corrija la dirección y envíelo de nuevo, o avíseles por otro medio.
mail-send-again = Enviar de nuevo
mail-dismiss = Quitar de la lista
