demo-seats-student = Student: ask for a seat

seats-ask = Ask for an extra seat
seats-ask-another = Ask for another course
seats-rule = The best average of the last term (P.A.P.P.I.) goes first. In a tie, whoever took more credits, and then whoever asked first.
seats-closes = Filing closes on { $when }.
seats-cap = { $count ->
    [one] You may get only one extra seat.
   *[other] You may get up to { $count } extra seats.
}
seats-choose = Choose one
seats-continue = Continue
seats-other-course = Choose another
seats-left = { $count ->
    [0] No seats left
    [one] 1 seat
    *[other] { $count } seats
    }
seats-may-clash = It clashes with group { $group } of { $course }, which you also asked for. You would not get both.
seats-rank-groups = Groups that suit you
seats-rank-groups-hint = List all that will do, best first. The more you list, the likelier a seat.
seats-choice = Choice { $rank }
seats-any-group = Any group
seats-no-other-group = No other
seats-email-hint = The receipt and the result are sent here.
seats-last-term = Last term's figures
seats-credits-note = Credits include those of the courses that you dropped.
seats-figures-wrong = If a figure is wrong, tell the office.
seats-first-term = First term
seats-first-term-box = This is the first term, so there are no figures yet
seats-reason-hint = The office reads it. It does not change the order.
seats-send = Send the request
seats-not-received = The request that you just sent was not taken.
done-seats-filed = Your request is in. This page is your receipt.

seats-my-requests = My requests
seats-importance = Put first the course that matters most: it is the one kept if two clash in an allocation.
seats-position-short = Position { $position }
seats-move-up = Move up
done-seats-moved = The order of your requests is saved.

seats-request-number = Request { $number }
seats-your-position = Your position
seats-waiting-position = Your place on the waiting list
seats-position-moves = It updates by itself, and may move back if someone with a higher average arrives.
seats-keep-link = Keep this link
seats-keep-link-hint = It is how you see the result. Anyone who has it can see and withdraw your request.
seats-will-be-checked = The office checks these figures before it gives a seat.
seats-accept = Accept the seat
seats-withdraw = Withdraw the request
seats-give-back = Give up the seat
seats-withdraw-confirm = This cannot be undone: you lose the place, or the seat. Continue?
seats-figures-note = The average is enough; credits break ties. You may also give your credits and the sum of each mark times its credits.
seats-privacy-notice = Privacy notice
seats-forget = Not me: remove them from this browser
seats-forget-confirm = The requests stand, but you will need their private links to see them. Continue?
seats-remember = Remember me on this device
seats-remember-hint = You will then see your requests here, and need not type your details again. Do not do this on a shared computer.
done-seats-remembered = This device will remember your requests until you close the browser.
seats-rule-named = The highest average (“{ $average }”) goes first. In a tie, whoever has more credits, and then whoever asked earlier.
seats-rule-tier = You are in tier { $tier } if { $condition }.
seats-rule-tiers = Whoever is in a tier goes first, whatever their average.
seats-your-figures = Your figures
seats-scale-note = The average goes from 0 to { $top }.
seats-one-of-each = This course takes one group of each activity.
seats-own-group = Your present group
seats-stay-or-any = Stay in my group, if I choose in another activity
seats-refused-own-group = You are in that group already. Ask for another if you want to change.
