seats-status-pending = In line
seats-status-open = Being served
seats-status-held = On hold
seats-status-unseated = No seat for now
seats-status-offered = Seat offered
seats-status-granted = Granted
seats-status-denied = Denied
seats-status-repeated = Repeated
seats-status-withdrawn = Withdrawn
seats-status-cancelled = Seat cancelled
seats-status-lapsed = Offer expired

seats-verdict-pending = Your request is in line.
seats-verdict-open = The office is looking at your request now.
seats-verdict-held = The office has put your request on hold. Meanwhile, the seats may go to other people.
seats-verdict-unseated = There is no seat for you now. If one comes free, it is offered in order.
seats-verdict-offered =
    A seat has come free. It is kept for you until { $until }. To make it yours, accept it before then.
seats-verdict-granted = You got the seat.
seats-verdict-denied = The office denied your request.
seats-verdict-repeated = This request was closed because it repeats another for the same course.
seats-verdict-withdrawn = This request was withdrawn.
seats-verdict-cancelled = The office cancelled this seat.
seats-verdict-lapsed = The offer expired, and the seat is no longer kept for you.
seats-status-ineligible = Not eligible
seats-verdict-ineligible = Your request lacks a requirement. If you settle it with the office, it returns to its rank.
seats-verdict-ended = There was no seat for you, and the round has ended.
seats-course-gone = The seats had already been given when your request came up.
seats-change-waits = This is a group change: you leave your group only if you get the new one.
seats-corrected = The office corrected your figures: from { $before } to { $after }.
seats-corrected-credits = The office corrected your credits. Your average has not changed.
seats-a-pappi = an average of { $pappi }
seats-no-pappi = first term
seats-roster-overrules = The form gave an average of { $pappi }. The roster's is the one that counts.
seats-link-replaced = This link was replaced by a new one. Look for it in your mail, or ask the office.
seats-office-says = Reason: { $reason }
seats-group-named = Group { $name }
seats-course-full = { $seats ->
    [0] The course offered no seats.
    [one] There was 1 seat, and you were number { $position } in line.
    *[other] There were { $seats } seats, and you were number { $position } in line.
    }

seats-mail-subject = Extra seat in { $course }: { $status }
seats-mail =
    Request { $number }, for { $course } ({ $round })

    { $verdict }

    You can follow it and answer at this private link. Do not share it.
    { $link }

seats-field-document = Write the document with digits, letters or hyphens only, up to 32.
seats-field-not-listed = This document is not on the roster. Check it, or type the figures below.
seats-field-course = Write the course code, such as 2016699 or 1000003-B.
seats-field-credits = Write the credits as a whole number from 1 to { $limit }.
seats-field-sum = Write a number from 0 to { $limit } (5 × the credits), with up to two decimals.
seats-field-first-term = A first-term student has no credits. Empty this, or untick the box.
seats-field-pappi = Give the average as a number from 0 to { $top }.
seats-field-sum-is-average = That looks like the average, not the weighted sum. Give it as the average, and leave the sum empty.
seats-field-two-averages = The sum and the credits give an average of { $pappi }. Correct one of the two, or leave only one.
seats-field-answer = Choose one of the options.
seats-field-question-twice = This question is there twice.
seats-field-dates = The last day cannot come before the first.
seats-field-last-day = The last day cannot come before filing opens or serving starts.

seats-serving-starts = Serving starts on { $when }.
seats-refused-window = Filing must close after it opens.
seats-refused-pappi = Give a number from 0 to { $top }, with at most two decimals.
seats-refused-repeated-group = Group { $group } is there twice.
seats-refused-seats-given = That group must keep the seats already given ({ $given }). Cancel some first.
seats-refused-would-clash = That timetable would clash with the seat given to request { $number }.
seats-refused-not-open = Requests are taken from { $when }.
seats-refused-closed = Filing closed on { $when }.
seats-refused-last-day = The last day to file was { $day }.
seats-refused-course = This round takes no requests for that course.
seats-refused-group = There is no group “{ $group }” to choose here.
seats-refused-requested = You already have a request for this course (number { $number }).
seats-refused-too-many = You may have up to { $limit } requests at a time. Withdraw one first.
seats-refused-status = The request has changed in the meantime, and this no longer applies.
seats-refused-elsewhere = Someone else has this request open.
seats-refused-needs-reason = Say why this request is served out of order.
seats-refused-unverified = Confirm the figures of request { $number } before giving it a seat.
seats-refused-seated = This student already has a seat in the course.
seats-refused-no-seat = No seat is available for this request. The student would read: “{ $why }”
seats-refused-spoken-for = A better-placed request may need the seats left. Wait until it is decided.
seats-refused-available = There is still a seat to give.
seats-refused-still-open = Request { $number } is being served. Decide it or put it back in line first.
seats-refused-figures-differ =
    Request { $number } and another by the same student have different figures. Confirm the true ones.
seats-refused-changed = The round changed since the preview, so nothing was done. Review it again.
seats-refused-ended = The round has ended.
seats-refused-cannot-return = The seat in your old group has gone to someone else. To undo the change, ask the office.
seats-refused-overwrite = Request { $number }, with the same document, has other figures that were verified. Nothing was changed.
