mail-title = Correo
mail-off = Este servidor no envía correo. Las invitaciones y los códigos de acceso se entregan en persona.
mail-waiting = { $count ->
    [0] No hay correos en espera
    [one] Hay un correo en espera
    *[other] Hay { $count } correos en espera
    }
mail-held = Correos retenidos: { $count }. Próximo intento: { $when }.
mail-schedule =
    Aquí cuentan también los recordatorios cuya hora no ha llegado. Un correo que no se puede enviar se reintenta
    durante cerca de un día. Solo se descarta antes si su dirección no existe.
mail-retry = Reintentar ahora
done-mail-retried = Correos que se están reintentando: { $n }.
mail-with-code = { $reason } Su código fue { $code }.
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
