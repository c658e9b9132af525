line-class-senior = senior
line-class-ordinary = ordinary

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

## Replaying a log of arrivals

line-want-day = a name or a date for the day
line-want-arrival = minutes since opening, from -1440 to 1440, or a time such as 08:02:47
line-want-duration = a duration in minutes, from 0 to 1440, or one such as 0:02:46
line-want-class = “senior” or “ordinary”
line-want-service = a service named by --serves ({ $codes })
line-clock-without-opening = “{ $found }” is a clock time, and the opening time is not known
line-clock-without-opening-fix = give the opening time, as in --opens 08:00.
line-day-too-long = this day is over the limit of { $limit } arrivals
line-replay-heading = { $people ->
        [one] 1 arrival
       *[other] { $people } arrivals
    } over { $days ->
        [one] 1 day
       *[other] { $days } days
    }
line-column-counters = Counters
line-column-served = Served
line-column-turned-away = No ticket
line-column-not-reached = Not reached
line-column-mean = Mean wait
line-column-most = 9 in 10
line-column-longest = Longest
line-column-kept = Kept (%)
line-replay-legend =
    Waits are in minutes. People were sent home either with no ticket, or with one that was not reached by closing.
    A promise is kept when the call comes by the ticket's “probably by”.

## A branch

line-violation-state = the ticket was not in a state that allows this
line-violation-service = a ticket was left in a service that the branch did not offer
line-violation-slot = an appointment was made in a slot that was full
line-violation-day = a day was opened before the previous one had ended
line-violation-carried = someone lost the place that they were owed on the next day
line-violation-number = a ticket or its number was issued twice
line-violation-order = a ticket was called out of its turn, and not as an exception
line-violation-twice = a ticket was called that was not waiting
line-violation-counter = a ticket went to a counter that was not free
line-violation-time = a ticket's time moved earlier
line-violation-no-show = a ticket was lost before its time, the grace period and all its calls
line-no-classes = The log gives no class, so everybody counts as ordinary.
line-opening-assumed = The opening was taken to be { $time }, from the first service. If it is not, give --opens.
line-many-kinds = there are more than { $limit } kinds of day
line-two-kinds = another row gives this day another kind
line-ends-before-start = the service ends before it starts, or lasts over a day
