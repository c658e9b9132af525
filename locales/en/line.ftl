help-line = Work out when each person in a line is served, seniors first (also: turnos)
help-line-example =
    ventanilla line examples/line.txt
    ventanilla line examples/line.txt --format table --opens 08:00 --counters 2
help-line-arg-counters = How many counters are open
help-line-arg-opens = Opening time, so that the table shows clock times
line-expected-counters = Expected a whole number from 1 to { $most }.

help-line-replay = Runs a log of arrivals through a live branch's rules and forecast, to compare staffing.
help-line-replay-example =
    ventanilla line replay examples/arrivals.csv --counters 3..6 --closes 240 --service-minutes 6
help-line-replay-arg-file = Table with day, arrival, class and duration, or with arrival, start and end; with “-”, standard input is read
help-line-replay-arg-counters = How many counters are open, or a range to compare, such as 3..6
help-line-replay-arg-closes = Closing time, in minutes since opening, or with --opens as HH:MM
help-line-replay-arg-service-minutes = The service time that the forecast starts from
help-line-replay-arg-priority-run = Call at most this many seniors in a row while others wait (default: no limit)
help-line-replay-arg-serve-all = Issue tickets until closing, and serve everyone who holds one
help-line-replay-arg-opens = Opening time, for a log or flags with clock times
help-line-replay-arg-break = Close every counter between two minutes since opening, such as 240-300; may be repeated
help-line-replay-arg-serves = The counters that serve a code of the log's service column; once for each service
help-value-minutes = MINUTES
line-expected-range = Expected a number from 1 to { $most }, or a rising range of at most { $widest }, such as 3..6.
line-expected-minutes = Expected a number of minutes above 0 and up to 1440.
line-expected-run = Expected a whole number from 1 to 255.
line-expected-break = Expected two minutes since opening, such as 240-300, or two clock times, such as 12:00-13:00.
line-expected-serves = Expected a service's code and its counters, such as C=1,2,3.
line-needs-opens = { $time } is a clock time, so the opening time is needed too, as in --opens 08:00
line-closes-too-early = --closes must come after --opens
line-break-outside-day = a --break must start between opening and closing, and end after it starts
line-serves-once = --serves must name each service once, and at most { $most }
line-serves-no-counter = --serves names counter { $counter }, but --counters opens only { $counters }
line-closes-unclear = --closes { $number } could be an hour or minutes since opening; write it as a time, such as { $number }:00
help-line-replay-arg-firm-times = No senior who comes later pushes a ticket past its “probably by”
