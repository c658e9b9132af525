line-outage-wall = Sin conexión.{"\u000A"}Seguimos atendiendo: le llamaremos en voz alta. Conserve su turno.
line-outage-phone = Su turno sigue vigente. Llegue a la hora indicada; en la sala pueden estar llamando en voz alta.
line-outage-kiosk = Sin conexión. Seguimos entregando turnos, pero sin hora.
line-outage-slip-lead = Espere en la sala
line-outage-slip = No podemos darle una hora. Su lugar cuenta desde ahora. Le llamaremos en voz alta o en la pantalla.
line-outage-counter = Sin conexión. Llame en voz alta; lo que anote aquí se enviará al volver la conexión. Si otra ventanilla ya llamó a ese turno, pulse «No vino».
line-outage-from = desde las { $time }
line-aloud-next = Llamar al siguiente
line-aloud-absent = No vino
line-aloud-done = Terminar
line-aloud-undo = Deshacer
line-aloud-other = Llamar a otro turno
line-aloud-other-hint = Los turnos que entrega ahora el quiosco no están en la lista. Pregunte por ellos en la sala, primero por los preferenciales.
line-aloud-note = Anotar
line-aloud-list = Última lista
line-aloud-skipped = No vino; conserva su lugar
line-aloud-served = Atendidos sin conexión
line-outage-clash = Durante el corte, las ventanillas { $kept } y { $other } anotaron el turno { $number }. Cuenta para la { $kept }, que lo llamó primero.
line-outage-unmatched = Durante el corte, la ventanilla { $counter } anotó el turno { $number }, que no está registrado. Puede que el quiosco siga sin conexión o que el número esté mal.
line-outages = Cortes de conexión
line-outage-span = { $day }, de { $from } a { $until }
line-outage-figures =
    { $count ->
        [one] Hubo un corte de conexión. Los tiempos de ese periodo son los anotados en la sala.
       *[other] Hubo { $count } cortes de conexión. Los tiempos de esos periodos son los anotados en la sala.
    }
line-outage-branch =
    { $count ->
        [one] { $branch }: un corte de conexión, de { $minutes } min.
       *[other] { $branch }: { $count } cortes de conexión, { $minutes } min en total.
    }
line-story-joined = Entró en la fila de { $service } con el turno que el quiosco entregó sin conexión a las { $time }.
line-story-aloud = La ventanilla { $counter } anotó que lo llamó en voz alta a las { $time }.
line-outage-unsent = Sin conexión: esta página no se actualiza ni envía nada.
line-kiosk-silent = Un quiosco no da señal desde las { $time } y puede estar entregando turnos que aquí no aparecen. Si atiende uno, búsquelo con F y anótelo.
line-maybe-offline = El turno { $number } no está registrado. Puede venir de un quiosco sin conexión.
line-note-served = Anotar como atendido
done-line-noted-served = Quedó anotado. No se le llamará cuando el quiosco vuelva a conectarse.
