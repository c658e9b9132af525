help-seats = Serve requests for extra seats: highest P.A.P.P.I., then most credits, then earliest (also: sobrecupos)
help-seats-example =
    ventanilla seats examples/seats.txt --format table

    The line “sobrecupo” files a request, and five lines follow it: document, course,
    reason, credits and weighted sum. The line “atender” serves the best pending request.
