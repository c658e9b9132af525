seats-council = Council
seats-council-first = Take it to the council first
seats-council-freeze-title = Take the proposal to the council
seats-council-lead = The allocation is frozen and printed as a record. What is published later is exactly what was approved.
seats-council-number = Number of the record
seats-council-date = Date of the meeting
seats-council-date-format = %Y-%m-%d
seats-council-signers = Who signs
seats-council-signers-hint = One person on each line, as in “Ana Mora, Dean”.
seats-council-signers-limit = There is room for { $limit } signatures.
seats-council-freeze = Freeze and issue the record
seats-council-records = Records issued
seats-council-frozen-title = The proposal awaits the council
seats-council-see = See the proposal
seats-council-print = See and print the record
seats-council-later =
    { $count ->
        [one] 1 request came later, and waits for the seats that are left.
       *[other] { $count } requests came later, and wait for the seats that are left.
    }
seats-council-changed = This has changed since the record was issued:
seats-council-despite = I have seen the changes. Publish what was approved for those still in line.
seats-council-publish = Publish what was approved
seats-council-discard = Discard the proposal and void the record
seats-council-discard-confirm = The record will be voided. Discard the proposal?
seats-council-no-record = The record was not issued. Discard the proposal and freeze it again.
seats-council-title = Record of extra seats no. { $number }
seats-council-by-course = Seats by course
seats-council-seated = With a seat
seats-council-refused = Without a seat
seats-council-ineligible = Not eligible
seats-council-chair = Chair of the council
seats-council-secretary = Secretary of the council
seats-shift-rules = The cap on seats or the first-term average has changed.
seats-shift-seats = { $group }: free seats went from { $then } to { $now }.
seats-shift-meetings = { $group }: its meetings have changed.
seats-shift-status = Request { $number }, { $course }: it is now “{ $status }”.
seats-shift-figures = Request { $number }, { $course }: its figures or its tier have changed.
seats-shift-wishes = Request { $number }, { $course }: its groups or its student's order have changed.
seats-shift-timetable = Request { $number }, { $course }: its student's timetable has changed.
seats-refused-frozen = A proposal is with the council. No seat is given until it is published or discarded.
seats-refused-broken = The approved seats can no longer all be given. Revert the changes, or discard the proposal and take another.
seats-event-proposed = A proposal was frozen for the council
seats-event-proposal-dropped = The proposal was discarded
done-seats-frozen = The proposal is frozen. Print its record.
done-seats-proposal-dropped = The proposal was discarded and its record voided.
seats-shift-average = Request { $number }, { $course }: its average went from { $then } to { $now }.
