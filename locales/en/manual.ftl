help-manual = Print the man page, or the completions for a shell
help-manual-example =
    ventanilla manual man | man -l -
    ventanilla manual bash > ~/.local/share/bash-completion/completions/ventanilla
help-manual-arg-kind = What to print

manual-name = NAME
manual-summary = seats, grades and lines for service windows
manual-exit-heading = EXIT STATUS
manual-exit = 0 on success, 1 if a check found what it looks for, and 2 for bad input or any other error.
