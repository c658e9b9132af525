line-class-senior = senior
line-class-ordinary = ordinary
line-expected-clock = Expected a time from 00:00 to 24:00, such as 08:30.

## The text format

line-not-a-case = expected the three numbers that start a case, but found { $count ->
        [one] one value
       *[other] { $count } values
    }
line-bad-people = expected how many people come, as a whole number, but found “{ $found }”
line-bad-closing = expected the closing minute, a whole number from 0 to 1440, but found “{ $found }”
line-bad-service = expected the minutes that a service takes, a whole number from 1 to 1440, but found “{ $found }”
line-case-fix = start each case with the people, the closing minute and the minutes of a service, as in “5 480 10”.
line-not-an-arrival = expected a minute of arrival and R or M, but found { $count ->
        [one] one value
       *[other] { $count } values
    }
line-bad-minute = expected a minute of arrival, a whole number from 0 to 1440, but found “{ $found }”
line-bad-class = expected R or M, but found “{ $found }”
line-arrival-fix = write the minutes since opening, a space, and R for a senior or M for anyone else, as in “12 R”.
line-case-ends-early = the case on line { $line } announces { $claimed } people, but the input ends after { $found }
line-case-starts-early = the case on line { $line } announces { $claimed } people, but another starts after { $found }
line-count-fix = make the first number of the case equal to the number of arrivals that follow it.

## The table

line-case-heading = Case { $case }: { $counters ->
        [one] 1 counter
       *[other] { $counters } counters
    }, { $minutes } min a service, { $closes }
line-closes-at-minute = closes at minute { $minute }
line-closes-at-clock = closes at { $time }
line-case-total = Served: { $served }. Sent home: { $home }.
line-sent-home = Sorry, please come back tomorrow
line-column-ticket = Ticket
line-column-class = Class
line-column-arrival = Arrival
line-column-start = Start
line-column-end = End
line-column-wait = Wait (min)
line-column-counter = Counter
line-column-note = Note
