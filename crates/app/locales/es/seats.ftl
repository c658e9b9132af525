seats-status-pending = En fila
seats-status-open = En atención
seats-status-held = En pausa
seats-status-unseated = Sin cupo por ahora
seats-status-offered = Cupo ofrecido
seats-status-granted = Aprobada
seats-status-denied = Negada
seats-status-repeated = Repetida
seats-status-withdrawn = Retirada
seats-status-cancelled = Cupo anulado
seats-status-lapsed = Oferta vencida

seats-verdict-pending = Su solicitud está en la fila.
seats-verdict-open = La oficina está revisando su solicitud en este momento.
seats-verdict-held = La oficina puso su solicitud en pausa. Mientras tanto, los cupos pueden entregarse a otras personas.
seats-verdict-unseated = Por ahora no hay cupo para usted. Si se libera uno, se ofrece en orden.
seats-verdict-offered = Se liberó un cupo. Se lo guardamos hasta el { $until }. Para que sea suyo, acéptelo antes.
seats-verdict-granted = El cupo es suyo.
seats-verdict-denied = La oficina negó su solicitud.
seats-verdict-repeated = Esta solicitud se cerró porque repite otra de la misma asignatura.
seats-verdict-withdrawn = Esta solicitud fue retirada.
seats-verdict-cancelled = La oficina anuló este cupo.
seats-verdict-lapsed = La oferta venció, y el cupo ya no se le guarda.
seats-status-ineligible = No cumple requisitos
seats-verdict-ineligible = A su solicitud le falta un requisito. Si se resuelve con la oficina, vuelve a su puesto.
seats-verdict-ended = No hubo cupo para usted, y la convocatoria ya terminó.
seats-course-gone = Los cupos ya se habían entregado cuando se atendió su solicitud.
seats-change-waits = Es un cambio de grupo: solo deja su grupo actual si recibe el nuevo.
seats-corrected = La oficina corrigió sus cifras: de { $before } a { $after }.
seats-corrected-credits = La oficina corrigió sus créditos. Su promedio no cambió.
seats-a-pappi = un promedio de { $pappi }
seats-no-pappi = primer semestre
seats-roster-overrules = El formulario decía un promedio de { $pappi }. Cuenta el de la lista de estudiantes.
seats-link-replaced = Este enlace se reemplazó por uno nuevo. Búsquelo en su correo, o pídalo en la oficina.
seats-office-says = Motivo: { $reason }
seats-group-named = Grupo { $name }
seats-course-full = { $seats ->
    [0] La asignatura no ofreció cupos.
    [one] Había 1 cupo, y usted quedó en el puesto { $position }.
    *[other] Había { $seats } cupos, y usted quedó en el puesto { $position }.
    }

seats-mail-subject = Sobrecupo en { $course }: { $status }
seats-mail =
    Solicitud { $number }, para { $course } ({ $round })

    { $verdict }

    Puede consultarla y responder en este enlace privado. No lo comparta.
    { $link }

seats-field-document = Escriba el documento solo con números, letras o guiones, hasta 32.
seats-field-not-listed =
    Este documento no está en la lista de estudiantes. Revíselo, o escriba abajo las cifras de la persona.
seats-field-course = Escriba el código de la asignatura, como 2016699 o 1000003-B.
seats-field-credits = Escriba los créditos como un número entero de 1 a { $limit }.
seats-field-sum = Escriba un número de 0 a { $limit } (5 × los créditos), con dos decimales como máximo.
seats-field-first-term = En primer semestre no hay créditos. Borre este dato o desmarque la casilla.
seats-field-pappi = Escriba el promedio como un número de 0 a { $top }.
seats-field-sum-is-average = Eso parece el promedio, no la suma ponderada. Escríbalo como promedio, y deje vacía la suma.
seats-field-two-averages = La suma y los créditos dan un promedio de { $pappi }. Corrija uno de los dos, o deje solo uno.
seats-field-answer = Elija una de las opciones.
seats-field-question-twice = Esta pregunta está repetida.
seats-field-dates = El último día no puede ser anterior al primero.
seats-field-last-day = El último día no puede ser anterior a la apertura ni al inicio de la atención.

seats-serving-starts = La atención empieza el { $when }.
seats-refused-window = El cierre debe ser posterior a la apertura.
seats-refused-pappi = Escriba un número de 0 a { $top }, con dos decimales como máximo.
seats-refused-repeated-group = El grupo { $group } aparece dos veces.
seats-refused-seats-given = Ese grupo debe conservar los cupos ya entregados ({ $given }). Anule alguno primero.
seats-refused-would-clash = Ese horario se cruzaría con el cupo entregado a la solicitud { $number }.
seats-refused-not-open = Las solicitudes se reciben desde el { $when }.
seats-refused-closed = El plazo para hacer solicitudes cerró el { $when }.
seats-refused-last-day = El último día para hacer solicitudes fue el { $day }.
seats-refused-course = Esta convocatoria no recibe solicitudes para esa asignatura.
seats-refused-group = Aquí no se puede elegir el grupo «{ $group }».
seats-refused-requested = Usted ya tiene una solicitud para esta asignatura (la número { $number }).
seats-refused-too-many = Puede tener hasta { $limit } solicitudes a la vez. Retire alguna primero.
seats-refused-status = La solicitud cambió mientras tanto, y esto ya no se puede hacer.
seats-refused-elsewhere = Otra persona tiene abierta esta solicitud.
seats-refused-needs-reason = Explique por qué se atiende esta solicitud fuera de orden.
seats-refused-unverified = Confirme las cifras de la solicitud { $number } antes de darle un cupo.
seats-refused-seated = Esta persona ya tiene cupo en la asignatura.
seats-refused-no-seat = No hay un cupo disponible para esta solicitud. La persona leería: «{ $why }»
seats-refused-spoken-for = Una solicitud mejor ubicada puede necesitar los cupos que quedan. Espere a que se decida.
seats-refused-available = Todavía hay cupo disponible.
seats-refused-still-open = La solicitud { $number } está en atención. Decídala o devuélvala a la fila primero.
seats-refused-figures-differ =
    La solicitud { $number } y otra de la misma persona tienen cifras distintas. Confirme las verdaderas.
seats-refused-changed = La convocatoria cambió desde la vista previa, así que no se hizo nada. Revísela de nuevo.
seats-refused-ended = La convocatoria ya terminó.
seats-refused-cannot-return = El cupo de su grupo anterior ya es de otra persona. Para deshacer el cambio, consulte en la oficina.
seats-refused-overwrite = La solicitud { $number }, con el mismo documento, tiene otras cifras ya verificadas. No se cambió nada.
