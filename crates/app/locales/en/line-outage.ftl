line-outage-wall = Offline.{"\u000A"}We are still serving, and will call you aloud. Keep your ticket.
line-outage-phone = Your ticket still holds. Be there at its time; they may be calling aloud.
line-outage-kiosk = Offline. We still give tickets, but with no time.
line-outage-slip-lead = Wait in the hall
line-outage-slip = We cannot give you a time. Your place counts from now. We will call you aloud or on the display.
line-outage-counter = Offline. Call aloud; what you note here is sent when the link returns. If another counter has called that ticket, press “Did not come”.
line-outage-from = from { $time }
line-aloud-next = Call the next
line-aloud-absent = Did not come
line-aloud-done = Finish
line-aloud-undo = Undo
line-aloud-other = Call another ticket
line-aloud-other-hint = The tickets that the kiosk gives now are not on the list. Ask for them in the hall, priority ones first.
line-aloud-note = Note it
line-aloud-list = Last list
line-aloud-skipped = Did not come; keeps the place
line-aloud-served = Served while offline
line-outage-clash = During the outage, counters { $kept } and { $other } both noted ticket { $number }. It counts for { $kept }, which called first.
line-outage-unmatched = During the outage, counter { $counter } noted ticket { $number }, which we do not know. Its kiosk may still be offline, or the number may be wrong.
line-outages = Outages
line-outage-span = { $day }, from { $from } to { $until }
line-outage-figures =
    { $count ->
        [one] There was an outage. Its times come from what was noted in the hall.
       *[other] There were { $count } outages. Their times come from what was noted in the hall.
    }
line-outage-branch =
    { $count ->
        [one] { $branch }: one outage, of { $minutes } min.
       *[other] { $branch }: { $count } outages, { $minutes } min in all.
    }
line-story-joined = Joined the line for { $service } with the ticket that the kiosk gave offline at { $time }.
line-story-aloud = Counter { $counter } noted that it called the ticket aloud at { $time }.
line-outage-unsent = Offline: this page does not update, and sends nothing.
line-kiosk-silent = A kiosk has been silent since { $time }, and may be giving tickets that do not show here. If you serve one, find it with F and note it.
line-maybe-offline = We do not know ticket { $number }. It may be from a kiosk that is offline.
line-note-served = Note it as served
done-line-noted-served = Noted. They will not be called when the kiosk is back.
