demo-seats-student = Estudiante: pedir un sobrecupo

seats-ask = Pedir un sobrecupo
seats-ask-another = Pedir otra asignatura
seats-rule = Pasa primero quien tiene el mejor promedio del último semestre (P.A.P.P.I.). Si hay empate, quien cursó más créditos, y luego quien pidió antes.
seats-closes = El plazo cierra el { $when }.
seats-cap = { $count ->
    [one] Puede recibir un solo sobrecupo.
   *[other] Puede recibir hasta { $count } sobrecupos.
}
seats-choose = Elija una
seats-continue = Continuar
seats-other-course = Elegir otra
seats-left = { $count ->
    [0] Sin cupos libres
    [one] 1 cupo
    *[other] { $count } cupos
    }
seats-may-clash = Se cruza con el grupo { $group } de { $course }, que usted también pidió. No recibiría los dos.
seats-rank-groups = Grupos que le sirven
seats-rank-groups-hint =
    Indique todos los que le sirvan, empezando por el que prefiere. Con más opciones es más probable un cupo.
seats-choice = Opción { $rank }
seats-any-group = Cualquier grupo
seats-no-other-group = Ningún otro
seats-email-hint = Ahí le llegan el comprobante y el resultado.
seats-last-term = Cifras del último semestre
seats-credits-note = Los créditos incluyen los de las asignaturas que retiró.
seats-figures-wrong = Si alguna cifra está mal, avise a la oficina.
seats-first-term = Primer semestre
seats-first-term-box = Es el primer semestre: aún no hay cifras
seats-reason-hint = La oficina lo lee. No cambia el orden.
seats-send = Enviar la solicitud
seats-not-received = No recibimos la solicitud que acaba de enviar.
done-seats-filed = Recibimos su solicitud. Esta página es su comprobante.

seats-my-requests = Mis solicitudes
seats-importance =
    Ponga primero la asignatura que más le importa: es la que se conserva si dos se cruzan en la asignación.
seats-position-short = Puesto { $position }
seats-move-up = Poner antes
done-seats-moved = Se guardó el orden de sus solicitudes.

seats-request-number = Solicitud { $number }
seats-your-position = Su puesto
seats-waiting-position = Su puesto en la lista de espera
seats-position-moves = Se actualiza solo, y puede retroceder si llega alguien con mayor promedio.
seats-keep-link = Guarde este enlace
seats-keep-link-hint = Con él consulta el resultado. Quien lo tenga puede ver y retirar su solicitud.
seats-will-be-checked = La oficina verifica estas cifras antes de dar un cupo.
seats-accept = Aceptar el cupo
seats-withdraw = Retirar la solicitud
seats-give-back = Renunciar al cupo
seats-withdraw-confirm = Esto no se puede deshacer: pierde el puesto, o el cupo. ¿Continuar?
seats-figures-note = Basta el promedio; los créditos desempatan. También puede dar los créditos y la suma de cada nota por sus créditos.
seats-privacy-notice = Aviso de privacidad
seats-forget = No soy yo: quitarlas de este navegador
seats-forget-confirm = Las solicitudes siguen en pie, pero hará falta su enlace privado para verlas. ¿Continuar?
seats-remember = Recordarme en este equipo
seats-remember-hint = Así verá aquí sus solicitudes y no tendrá que escribir sus datos otra vez. No lo haga en un equipo compartido.
done-seats-remembered = Este equipo recordará sus solicitudes hasta que cierre el navegador.
seats-rule-named = El orden lo define el promedio más alto («{ $average }»). Si hay empate, pasa primero quien tiene más créditos, y luego quien pidió antes.
seats-rule-tier = Tiene prioridad { $tier } si { $condition }.
seats-rule-tiers = Quien tiene prioridad pasa antes, sea cual sea su promedio.
seats-your-figures = Sus cifras
seats-scale-note = El promedio va de 0 a { $top }.
seats-one-of-each = Esta asignatura lleva un grupo de cada actividad.
seats-own-group = Su grupo actual
seats-stay-or-any = Seguir en mi grupo, si elijo en otra actividad
seats-refused-own-group = Ya está en ese grupo. Pida otro si quiere cambiarse.
