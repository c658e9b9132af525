## Shared

line-ticket = Ticket
line-counter = Counter { $number }
line-label-senior = Priority
line-label-ordinary = General
line-weekday = { $day ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    }
line-day = { $weekday } { $day } { $month }
line-at-time = at { $time }
line-on-day = on { $day } { $at }
line-waiting-count = Waiting: { $count }
line-issuing-from = Tickets will be issued starting { $when }.
line-issuing-stopped = Issuing tickets for today has been stopped.
line-calling-from = Service starts { $when }.
line-calling-over = There is no time for another service before closing.
line-back-at = We are back at { $time }
line-on-break = The branch is on a break until { $time }.
line-service = Service
line-unnamed-service = General service

## Refusals

line-apology = We are very sorry, please come back tomorrow
line-refusal-not-yet = Tickets are not being issued yet.
line-refusal-closed = The branch has closed for today.
line-refusal-next-day-full = We cannot serve you today, and the next day's tickets have run out too.
line-refusal-too-many = The limit of { $limit } tickets a day has been reached.
line-refusal-not-waiting = That ticket is no longer waiting.
line-refusal-time-has-come = This turn is very near, so it is too late to step out.
line-refusal-not-lost = That ticket has not been lost.
line-refusal-counter-empty = This counter has no ticket.
line-refusal-nothing-to-undo = There is nothing to undo.
line-refusal-same-service = The ticket is already for that service.
line-refusal-not-open-today = The branch does not open today. To close another day, add it to the holidays under “Settings”.
line-no-such-service = This branch has no service “{ $found }”. It has: { $codes }.
line-services-count = A branch may have up to { $max } services, and needs at least one.
line-service-in-use = People still hold tickets for { $service }, or appointments. Settle them before removing the service.
line-no-such-counter = There is no counter { $counter }: the branch has { $max }.
line-main-counter-astray = Counter { $counter } can have only one main service, and it must be one that it serves.
line-expected-code = Write a letter, such as C, or a short code with no accents or spaces.
line-code-repeated = Another service already uses it.
line-refusal-no-slot = That time is not one that can be booked.
line-refusal-slot-full = That time is now full. Choose another.
line-refusal-not-today = That appointment is not for today.
line-refusal-checked-in = That appointment already has its ticket.
line-too-many-bookings = Several appointments were already booked from this connection today. Try tomorrow, or book at the branch.
line-period-wrong = The period must end after it starts, and last at most { $max } days.
line-expected-breaks = Write up to { $max } breaks, such as 12:00-13:00.
line-breaks-out-of-order = Breaks must be in order, between opening and closing.
line-never-open = The branch must open on at least one day of the week.
line-closes-before-opening = Closing must come after opening.
line-closing-is-past = Choose a time that is still to come, after the opening.
line-expected-days = Give days from 1 (Monday) to 7 (Sunday).
line-too-many-holidays = Give at most { $max } dates.

## A ticket

line-come-back-at = Come back at
line-come-back-on = Come back on { $day } at
line-stay-from = We may call you from
line-may-leave = Until then you can leave without losing your place.
line-not-reached = We did not reach you today. Keep this ticket: you will be among the first.
line-please-stay = Please wait in the hall.
line-probably-by = We will probably call you by { $time }.
line-time-unknown = It is hard to know when we will call you. Perhaps before { $time }.
line-break-ahead = There is a break from { $from }. We are back at { $until }.
line-kept-for-next-day =
    We called and you were away, but you keep your place: you will be among the first. If you are still at the branch,
    tell a counter.
line-maybe-not-today = If we close before your turn, this ticket holds for the next open day.
line-at-risk = We will probably close before your turn. Keep this ticket: you will be among the first on the next open day.
line-held-stepped-out = You have stepped out, and you keep your place.
line-held-unanswered = We called and you were away, but you keep your place.
line-go-to-counter = Please go to counter
line-was-served = You have been served. Thank you for coming.
line-was-no-show = We called and you did not come.
line-was-given-up = You gave up your place.
line-ask-to-reinstate = If you still want to be served, ask at a counter to have it reinstated.
line-step-out = I'm stepping out until { $time }
line-come-back = I'm back

## The kiosk

line-kiosk-heading = Touch a button to take your ticket
line-kiosk-service = What have you come for?
line-kiosk-class = touch a button
line-kiosk-nobody = Nobody serves it for now: ask the staff
line-kiosk-closed = We are closed for now
line-usual-priority = Seniors, people with a disability and pregnant people
line-everyone-else = Everyone else
line-kiosk-wait = Wait: { $wait }
line-kiosk-wait-unsure = Wait: perhaps { $wait }
line-kiosk-no-wait = No wait
line-kiosk-no-room = No tickets left for today
line-kiosk-holder = I have a ticket: stepping out or back
line-slip-take = Take your ticket
line-slip-tell = Hand over or write down this ticket
line-slip-scan = Follow your ticket on your phone
line-finish = Done
line-apology-offer =
    We cannot serve you today. You can take a ticket for the next open day: it counts as if you had come before
    opening.
line-ask-staff = Please ask the branch’s staff.
line-apology-accept = Give me a ticket for { $day }
line-apology-decline = No, thank you
line-holder-heading = Stepping out, or back?
line-holder-number = Type your ticket's number
line-holder-clear = Clear
line-no-such-number = There is no ticket with that number today.

## The phone

line-phone-title = Your ticket
line-people-ahead = { $count ->
        [0] There is nobody ahead of you
        [one] There is 1 person ahead of you
       *[other] There are { $count } people ahead of you
    }
line-alert-near = Your turn is near. Please come to the hall.
line-alert-called = It is your turn: counter { $counter }.
line-alert-me = Alert me with a sound
line-keep-open = Keep this page open to get the alert, and do not turn the screen off.
line-give-up = Give up my place
line-give-up-confirm = Give up your place? You will not be called.
line-ticket-over = This ticket was for a day that has ended.

## The wall display

line-spoken = Ticket { $number }, please go to counter { $counter }.
line-wall-welcome = Welcome
line-wall-counter = Counter
line-wall-no-calls = Your number will appear here when we call you.
line-wall-place-kept = Every ticket keeps its place.
line-wall-away = Keeps their place:
line-wall-at-risk = May not be reached today; first on the next day:
line-wall-next-day = First on the next day:
line-wall-sound = Turn the sound on

## A counter

line-counters-title = Counters
line-counters-heading = Which counter is yours?
line-open-kiosk = Open the kiosk
line-open-display = Open the wall display
line-counter-paused = Paused
line-counter-free = Free
line-counter-back-at = Back at { $time }
line-counter-shared = { $name } also has this counter open. If you both call, each will end the other's ticket.
line-counter-gone = The manager has removed this counter.
line-choose-counter = Choose another counter
line-serves = Serves: { $services }
line-serves-nothing = no service
line-pause-until = You are back at { $time }. Change:
line-pause-open = When are you back?
line-back-in = In { $minutes } min
line-not-back = Not back today
line-transfer-to = Transfer to:
line-counter-on-pause = Paused. Calling the next ticket opens the counter again.
line-counter-next-is = Ticket { $number } is next.
line-counter-all-away = Those who wait are away, and keep their places.
line-counter-nobody = Nobody is waiting.
line-counter-early = There is nobody to call just now: an appointment is waiting for its time.
line-arrived-at = Arrived at { $time }.
line-absent-early = They may be away until { $time }: if they are not here, they keep their place.
line-absent-kept = If they are not here, they still keep their place.
line-absent-lost = This is their last call: if they are not here, they lose their place.
line-absent-next-day = They were warned about closing: if they are not here, they keep their place for the next open day.
line-key-next = Next
line-key-again = Call again
line-key-not-here = Not here
line-key-done = Done
line-key-pause = Pause
line-key-resume = Resume
line-key-undo = Undo
line-make-senior = Make priority
line-make-ordinary = Make general
line-did-not-come = Ticket { $number } did not come.
line-reinstate = Reinstate
line-away = keeps their place
line-find-ticket = Find a ticket
line-find-ticket-hint = To note that they step out or are back, change their class or call them out of order.
line-waited = waited { $minutes } min
line-issue-here = Issue a ticket
line-issue-here-hint = For when the kiosk or its printer fails.
line-staff-out = Steps out until { $time }
line-staff-back = Is back
line-staff-give-up = Gives up their place
line-reprint = Print again
line-out-of-order = Call out of order
line-reason = Reason
line-reason-hint = It is recorded with your name. Do not write personal data.
line-call-now = Call now
done-line-stepped-out = Ticket { $n } has stepped out and keeps its place.
done-line-came-back = Ticket { $n } is back.
done-line-gave-up = Ticket { $n } gave up its place.
done-line-class = Ticket { $n } changed class and keeps its time of arrival.
done-line-reinstated = Ticket { $n } has its place back.
done-line-called = Ticket { $n } was called out of order.
done-line-transferred = Ticket { $n } went to another service, and keeps its time of arrival.

## The manager

line-office-title = Now
line-office-heading = The line now
line-no-screens = No kiosk or wall display is paired yet.
line-waiting-senior = Priority, waiting
line-waiting-ordinary = General, waiting
line-wait-now = Wait for someone who comes now
line-waiting-over = Waiting for over { $limit } min
line-at-risk-count = May not be reached today
line-reservations = Tickets for the next day
line-closes = Closes { $when }.
line-at-midnight = at midnight
line-room = { $count ->
        [0] There is no room for anyone else.
        [one] There is room for 1 more person.
       *[other] There is room for { $count } more people.
    }
line-one-more-counter = One more counter { $count ->
        [0] would make no difference now.
        [one] lets 1 more person in.
       *[other] lets { $count } more people in.
    }
line-stop-issuing = Stop issuing tickets
line-resume-issuing = Resume issuing tickets
line-service-now = Each customer is taking about { $minutes } min.
line-unstaffed = { $count ->
    [one] Nobody serves { $service }, and 1 person is waiting.
   *[other] Nobody serves { $service }, and { $count } people are waiting.
}
line-needs-counter = It issues no tickets until a counter is ticked for it under “{ line-who-serves-what }”.
line-service-column-waiting = Waiting
line-service-column-wait = Wait now
line-service-column-minutes = Minutes a service
line-service-column-room = Room for
line-service-column-gain = Room with one more counter
line-today = See today’s report
line-change-closing = Extend or close today
line-close-at = Closing time
line-close-at-hint = For this day only. The weekly hours stay as they are.
line-close-now = Close now
line-close-now-confirm = Close now? Those left unserved will go first on the next day.
line-no-visits = Nobody has come yet.
line-chart-arrivals = Arrivals by hour
line-chart-waits = Mean wait by hour of arrival (min)
line-chart-hour = { $hour } h: priority, { $senior }; general, { $ordinary }.
line-totals = Totals
line-figure-came = Came
line-figure-served = Served
line-figure-waiting = Still waiting
line-figure-no-show = No-shows
line-figure-gave-up = Gave up
line-figure-turned-away = Got no ticket
line-figure-mean = Mean wait
line-figure-longest = Longest wait
line-figure-over-limit = Waits over { $limit } min
line-figure-over-limits = Waits over the limit
line-figure-kept = Promises kept
line-report-title = Report
line-period = Period
line-last-days = { $count ->
        [one] Today
       *[other] { $count } days
    }
line-arrivals-and-waits = Arrivals and waits
line-no-exceptions = There were no waits over the limit and no calls out of order.
line-export = Export
line-export-lead =
    The spreadsheet holds the chosen period by day, service, hour and clerk, and every ticket. The history holds every
    day, one row a person.
line-export-xlsx = Download the period (XLSX)
line-from = From
line-to = To
line-show = Show
line-by-hour-and-clerk = By hour and by clerk
line-by-day = Day
line-by-hour = Hour of arrival
line-by-service = Service
line-by-clerk = Clerk
line-by-ticket = Ticket
line-by-class = Class
line-by-arrived = Arrived
line-by-promised = Promised by
line-by-called = Called
line-by-ended = Ended
line-by-wait = Wait (min)
line-by-limit = Limit (min)
line-by-counter = Counter
line-by-outcome = Outcome
line-outcome-served = Served
line-outcome-waiting = Waiting
line-outcome-no-show = No-show
line-outcome-gave-up = Gave up
line-outcome-turned-away = No ticket
line-tickets-title = Tickets
line-no-record = No ticket had that number on that day.
line-no-tickets = There were no tickets on that day.
line-story-wait = waited { $minutes } min
line-story-issued = Issued for { $service }. Promised: not before { $from }, probably by { $by }.
line-story-postponed = The hours changed. New promise: not before { $from }, probably by { $by }.
line-story-carried = Carried to the next open day.
line-story-checked-in = They had an appointment.
line-story-warned = Warned that closing would probably come first.
line-story-stepped-out = Stepped out until { $time }.
line-story-came-back = Came back.
line-story-gave-up = Given up.
line-story-class = Changed class: { $class }.
line-story-reinstated = Reinstated.
line-story-called = Called to counter { $counter }.
line-story-out-of-order = Called out of order to counter { $counter }: { $reason }
line-story-called-again = Called again.
line-story-unanswered = Was not there, and kept the place.
line-story-no-show = Did not come.
line-story-transferred = Transferred to { $service }.
line-story-served = The service ended.
line-story-undone = The step before was undone.
line-export-button = Download the history (CSV)

## Settings

line-create = Create the branch
done-line-created =
    The branch is created, open from Monday to Friday. Check its settings, then pair its screens and invite its
    team.
line-settings-title = Hours and service
line-settings-priority = Priority and absence
line-opens = Opens
line-closes-label = Closes
line-week-hint = Leave closed days blank. Closing at 00:00 means midnight. Write breaks as 12:00-13:00.
line-breaks = Breaks
line-holidays = Holidays
line-holidays-hint = One date on each line, such as 2027-12-25. Adding today's closes the branch at once.
line-early-minutes = Tickets before opening (minutes)
line-early-minutes-hint = How long before opening the kiosk starts to issue them.
line-counter-count = Counters
line-counter-count-hint = One that calls nobody while people wait stops counting.
line-service-minutes = Minutes a service
line-service-minutes-hint = The forecast starts from this, then learns. The last call is this long before closing.
line-wait-limit = Limit on waiting (minutes)
line-wait-limit-hint = Longer waits are shown to the manager.
line-paper = Paper width
line-serve-all = Serve everyone who holds a ticket
line-serve-all-hint = Tickets are issued until closing, and the counters go on until all are served.
line-priority-wording = Who has priority
line-priority-wording-hint = The text on the kiosk's button. If left blank: “{ line-usual-priority }”.
line-priority-run = Most priority calls in a row
line-priority-run-hint = If you leave it blank, priority tickets always go first.
line-grace = Grace period (minutes)
line-grace-hint = For this long after their time, nobody loses their place.
line-calls = Calls before a place is lost
line-calls-hint = Only calls from the ticket's time on count.
line-services-title = Services
line-services-lead = With more than one service, the kiosk asks which is wanted, and each ticket carries its letter.
line-new-service = New service
line-service-code = Ticket letter
line-service-remove = Remove this service
line-who-serves-what = What each counter serves
line-who-serves-what-hint = Each counter calls priority tickets first, and then by order of arrival. If it has a main service, it starts with that.
line-main-service = Main
line-main-none = None
line-offer-appointments = Offer appointments
line-slot-minutes = Every how many minutes
line-per-slot = People in each slot
line-busy-limit = Limit on those days (minutes)
line-busy-days = Days of the month
line-busy-days-hint = For example: 1-5, 15, 30.
line-busy-holidays = The days before and after a holiday
line-is-public = Public page
line-is-public-hint = Anyone can see the hours and the wait, and book the appointments on offer.
line-notice = Notice on the wall display
line-notice-hint = One line at the foot of the display.
line-appointment = Appointment
line-appointment-at = Your appointment is at
line-appointment-for = Appointment: { $service }
line-appointments-title = Appointments
line-appointments-on = Appointments on { $day }
line-appointments-off = No service offers appointments just now. A manager turns them on under “Services”.
line-book = Book an appointment
line-book-for-someone = Book for someone
line-book-it = Book it
line-no-appointments = This branch offers no appointments just now.
line-choose-day = Choose a day
line-other-day = Another day
line-times-on = Times on { $day }
line-choose-time = Choose a time.
line-no-slots = No times are free on that day.
line-document = ID number
line-email = Email
line-email-hint = For a confirmation and a reminder.
line-your-appointment = Your appointment
line-booking-code = Code for the kiosk:
line-booking-arrive =
    When you arrive, check in here, at the kiosk or at a counter. More than { $minutes } min late, you join the line
    like anyone else.
line-booking-stranded = The branch will be closed at that time. Please choose another.
line-booking-late = Your time has passed: you will get a ticket in order of arrival.
line-booking-over = This appointment was cancelled, or its day has passed.
line-late-no-room = We can no longer serve you today. You can move your appointment to another day.
line-check-in = I am here
line-check-in-senior = I am here, and I have priority
line-check-in-early =
    Your appointment is still some time away, and once you check in you cannot move it. Are you at the branch?
line-add-to-calendar = Add to my calendar
line-move-booking = Change the time
line-move-it = Move to this time
line-cancel-booking = Cancel the appointment
line-cancel-booking-confirm = Cancel the appointment? Someone else may take its place.
line-kiosk-appointment = I have an appointment
line-type-code = Type your appointment's code
line-no-such-code = No appointment today has that code. If you do not have it, ask at a counter.
line-has-come = Has arrived
line-no-bookings = There are no appointments.
line-document-repeated = has another appointment
line-stranded-title = Closed at that time
line-not-told = could not be told
line-closed = Closed
line-opening-hours = Hours
line-closed-on = Closed on: { $days }.
line-quiet-hours = Fewer people usually come at these hours: { $hours }.
line-rehearsal-title = Rehearsal
line-rehearsal-lead = Run a day again with the same people and other counters, services or breaks. Nothing changes at the branch.
line-rehearsal-hint = In a rehearsal everybody is present and no counter pauses, so compare the two rehearsals with each other.
line-rehearsal-serves = Write the numbers of each service's counters. Those that you do not name serve them all.
line-rehearsal-too-long = Days of up to { $max } people can be rehearsed here.
line-rehearse = Rehearse
line-as-it-was = What happened
line-rehearsed-alike = Rehearsed as it was
line-rehearsed-changed = Rehearsed with your changes
line-all-branches = All branches
line-branches = Branches
line-by-branch = Branch
line-counters-open = Counters open
line-will-pass = At { $time } the wait will pass { $limit } minutes. { $more }
line-passes-now = The wait is already over { $limit } minutes. { $more }
line-one-more-prevents = Open another counter now.
line-one-more-delays = Another counter would hold it off until { $time }.
line-one-more-is-not-enough = It will take more than one more counter.
line-tick-a-branch = Tick at least one branch.
line-tick-another-branch = Tick at least one branch other than the model.
line-tick-a-part = Tick what to take over: holidays, services or waiting limits.
line-model = Model branch
line-copy-title = Copy a branch
line-copy-hint = The new one gets its hours, holidays, services and settings.
done-line-copied = Branch created. Check its settings, then pair its screens and invite its staff.
line-apply-title = Change several
line-apply-hint = Make the change at one branch, and choose here what to take from it to the others.
line-limits = Waiting limits and special days
line-apply-see = See what would change
line-apply-preview = This is what would change
line-apply-confirm = Apply these changes
line-apply-done = Result
line-change-holidays = New holidays: { $days }. Appointments on those days: { $count }.
line-change-service = { $service }: counters { $counters }.
line-change-service-unstaffed = { $service }: no counter, until it is given one.
line-change-removed = { $service } is removed.
line-change-limit = Waiting limit: from { $from } to { $to } minutes, with the model's special days.
line-change-nothing = No change.
line-change-refused = Nothing was changed: { $reason }
line-team-heading = Give a role at several branches
line-role = Role
line-role-hint = A regional manager can also copy their branches, and change several at once.
done-line-booked = Your appointment is booked. Keep this page: you can move or cancel it here.
done-line-booking-moved = Your appointment was moved.
done-line-booking-cancelled = Your appointment was cancelled.
done-line-checked-in = The appointment has its ticket.
done-line-stranded = { $n ->
    [one] Saved, but 1 appointment is now outside the hours. If its holder gave an email, they will be told.
   *[other] Saved, but { $n } appointments are now outside the hours. Those who gave an email will be told.
}
line-mail-booked = Your appointment: { $when }
line-mail-reminder = A reminder of your appointment: { $when }
line-mail-closed = Your appointment of { $when } must move
line-mail-appointment =
    You have an appointment for { $service } at { $branch }: { $when }.
    When you arrive, type the code { $code } at the kiosk.
    To check in, move it or cancel it: { $link }
line-mail-closed-body =
    We are sorry: { $branch } will be closed at the time of your appointment for { $service } ({ $when }).
    Choose another time here: { $link }

## The demo

demo-line-kiosk = Kiosk: take a ticket
demo-line-display = Wall display
demo-line-clerk = Clerk at counter 1
demo-line-manager = Branch manager
demo-line-regional = Regional manager: three branches
line-demo-phone = See this ticket as on a phone
line-paper-sizes = The paper must be 58 or 80 mm wide.
line-reports = Reports
line-exceptions-title = Incidents
line-see-exceptions = See the waits over the limit ({ $waits }) and the calls out of order ({ $calls })
line-called-out-of-order = Called out of order
line-waited-too-long = Wait over the limit
line-what-happened = What happened
line-about-minutes = about { $minutes } minutes
line-about-an-hour = about 1 hour
line-about-an-hour-and-a-half = about an hour and a half
line-about-two-hours = about 2 hours
line-over-hours = Wait: over { $hours } hours
line-step-out-later = The line is slow: step out until { $time }
line-test-print = Test the printer
line-test-slip = Test print
line-test-not-a-ticket = This is not a ticket
line-test-scan = This code should open on a phone.
line-test-hint = Do this on the kiosk’s own device. One slip { $width } mm wide should come out, with no text cut off.
line-wall-no-voice = This device has no Spanish voice: only the chime will sound.
line-picture = Picture on the kiosk
line-picture-by-name = By its name
line-picture-pension = Person with a cane
line-picture-card = Card
line-picture-loan = Hand with a coin
line-picture-complaint = Speech bubble
line-picture-cash = Banknote
line-picture-account = New customer
line-picture-study = Graduation cap
line-picture-health = Cross
line-picture-parcel = Parcel
line-picture-document = Document
line-picture-question = Question mark
line-picture-calendar = Calendar
line-picture-ticket = The ticket’s letter
line-has-come-senior = Has arrived, with priority
line-open-one-by = Open another counter before { $time }, or the wait will pass { $limit } minutes.
line-settings-week = Hours and holidays
line-settings-screens = Kiosk, display and public page
line-long-waits = Waits over the limit
line-check-in-refused = { $count ->
    [one] One of the appointments no longer fits today, and is still on the list.
   *[other] { $count } of the appointments no longer fit today, and are still on the list.
}
record-too-many = This record has been issued too many times.
line-settings-kinds = Special days, such as pension days
line-kinds-hint = Each kind of day learns from earlier ones of its kind. Any one of its conditions is enough.
line-day-kind = Kind of day { $number }
line-kind-weekday = Day of the week
line-kind-last-day = The last open day of each month
line-kind-dates = Dates
line-dates-hint = One date on each line, such as 2027-06-30.
line-firm-times = Firm times
line-firm-times-hint = When an ordinary ticket's forecast time comes near, it goes before priority tickets that came later. Those will wait longer.
line-figure-senior-longest = Longest priority wait (min)
line-figure-senior-unserved = Seniors not served
line-figure-ordinary-kept = Promises kept to ordinary tickets (%)
line-counter-unstaffed = Unstaffed
line-counter-not-counted = This counter does not count as open until you press “Next”.
line-counters-missed =
    { $count ->
        [one] Counter { $counters } is calling nobody while people wait. Find out whether it is staffed.
       *[other] Counters { $counters } are calling nobody while people wait. Find out whether they are staffed.
    }
line-transfer-too-late = no more calls today
line-transfer-nobody = nobody serves it
done-line-transferred-to-nobody = Ticket { $n } went to a service in which nobody will call it for now. Tell its holder, or press “Undo”.
line-story-retimed = The hours changed. It is due back from { $from }.
line-mail-closed-ticket = We are sorry: { $branch } will be closed at the time of your appointment for { $service } ({ $when }). Your ticket keeps its place. See when we will call you: { $link }
line-plan-title = Days ahead
line-plan-heading = Counters that will be needed
line-plan-lead = For each hour, so that nine people in ten wait less than the limit. Hours that need more than are in use ({ $count }) are marked.
line-plan-hint = It comes from earlier days of the same kind and the appointments booked so far. Any counter is taken to be able to serve any service.
line-plan-no-history = There is too little history yet. It takes three working days of the same kind.
line-too-little-history = Too little history
line-next-week = Next 7 days
line-week-short =
    { $count ->
        [one] 1 counter short on { $day }
       *[other] { $count } counters short on { $day }
    }
line-week-spare =
    { $count ->
        [one] 1 counter to spare
       *[other] { $count } counters to spare
    }
line-week-enough = Enough
line-condition-deserted = Nobody is calling
line-condition-over-limit = Over the limit
line-condition-understaffed = Understaffed
line-condition-will-pass = At risk
line-condition-fine = On time
line-condition-closed = Closed
line-condition-unused = Not in use yet
line-advice-deserted = People are waiting. Call the branch.
line-advice-unused = It has issued no ticket yet.
line-advice-clearing = See to whoever has waited longest.
line-total-came = Came
line-total-served = Served
line-total-unserved = Not served
line-total-mean = Mean wait (min)
line-total-within = Within the limit (%)
line-total-senior-served = Priority served
line-total-senior-mean = Priority wait (min)
line-total-senior-within = Priority within the limit (%)
line-total-kept = Promises kept (%)
line-export-branches = Download, with the long waits (XLSX)
line-month = Month
line-choose-month = Choose a month that has begun.
line-issue-month = Issue the monthly record
line-month-of = { $month } { $year }
line-month-title = Waiting times in { $month }
line-month-office =
    { $count ->
        [one] 1 branch
       *[other] { $count } branches
    }
line-limit-note = Each wait is held against the limit of its own day. Only the waits of those who have been served count.
line-month-signer = Responsible officer
line-nobody-calls = We see no calls for this service. Your ticket keeps its place. If the branch is offline, they call aloud: be there at your time.
