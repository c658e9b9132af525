record-check = Check a record
record-check-button = Check
record-check-at = Check it at { $address }
record-code = Code
record-code-hint = It is at the top of every page.
record-unknown = We have no record with that code. Check how it was typed. An old one may no longer be kept, so ask the office.
record-stands = This record stands.
record-partly =
    { $count ->
        [one] This record stands, except for 1 line that was voided or superseded. Ask the office which.
       *[other] This record stands, except for { $count } lines that were voided or superseded. Ask the office which.
    }
record-does-not-stand = This record no longer stands.
record-voided = It was voided on { $date }.
record-superseded = It was superseded on { $date }.
record-stamp-voided = Void
record-stamp-superseded = Superseded
record-document = Record
record-issuer = Issued by
record-erased = On { $date }, a person's data was erased from this record.
record-line-erased = Personal data that was here has been erased.
record-is-private = This page shows no names or grades. The office can compare your paper with the original.
record-altered = This record differs from the one that was issued. Tell whoever runs this system.
attachments = Attachments
attachments-add = Attach files
attachments-send = Attach
attachments-hint = Photos (JPEG or PNG) or PDF: up to { $limit } files, of { $mib } MB each.
attachments-choose-again = Choose the files again.
attachment-numbered = File { $number }
attachment-remove-confirm = The file will be deleted. Continue?
attachment-too-large = “{ $file }” is larger than { $mib } MB.
attachment-wrong-type = “{ $file }” is not a PDF, JPEG or PNG. Save it as a PDF, or take a screenshot of it.
attachment-too-much = The files are over { $mib } MB together. Send fewer now, and add the rest afterwards.
attachment-too-many = A case takes { $limit } attachments at most.
attachment-no-room = There is no room for more attachments. Take the document to the office.
