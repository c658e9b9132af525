help-manual = Imprime la página del manual, o el autocompletado para un intérprete de comandos
help-manual-example =
    ventanilla manual man | man -l -
    ventanilla manual bash > ~/.local/share/bash-completion/completions/ventanilla
help-manual-arg-kind = Qué imprimir

manual-name = NOMBRE
manual-summary = sobrecupos, notas y turnos para ventanillas de atención
manual-exit-heading = ESTADO DE SALIDA
manual-exit = 0 si todo salió bien, 1 si una revisión encontró lo que busca, y 2 si hay datos incorrectos u otro error.
