help-line = Works out when each person in a line is served, seniors first.
help-line-example =
    ventanilla line examples/line.txt
    ventanilla line examples/line.txt --format table --opens 08:00 --counters 2
help-line-arg-counters = How many counters are open
help-line-arg-opens = Opening time, so that the table shows clock times
line-expected-counters = Expected a whole number from 1 to { $most }.
