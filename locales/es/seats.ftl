help-seats = seats
help-seats-example = ventanilla seats examples/seats.txt
