help-seats = Serve requests for extra seats: highest P.A.P.P.I., then most credits, then earliest (also: sobrecupos)
help-seats-example =
    ventanilla seats examples/seats.txt --format table

    The line “sobrecupo” files a request, and five lines follow it: document, course,
    reason, credits and weighted sum. The line “atender” serves the best pending request.
allocation-overlooked = { $file }: the column “{ $column }” was not used, and seems to hold { $kind }. If it matters, retitle it.
allocation-typed-average = { $file }: the roster gives no average for { $documents }, so the one in their request was used. Check it.
allocation-other-scale = If the averages are on another scale, give its top, as with --scale 100.
