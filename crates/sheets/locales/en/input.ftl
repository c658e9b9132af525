place-sheet = sheet “{ $sheet }”
place-cell = cell { $cell }
place-row = row { $row }
place-line = line { $line }
problem-fix = How to fix it: { $fix }

io-not-found = no such file or folder
io-denied = you have no permission to use that file
io-folder = this is a folder, and a file was expected
io-full = the disk is full
io-other = the system answered with an error ({ $error })

text-binary = expected text, but the file holds binary data
text-binary-fix = check that this is the right file, or save it as plain text.
text-long-line = the line is over the limit of { $limit } bytes
text-long-line-fix = check that this is the right file and that it kept its line breaks.
problem-and-more = { $first } (and { $count } more like it: { $places })
written-expected-clock = Expected a time from 00:00 to 24:00, such as 08:30.
written-expected-date = “{ $found }” is not a date. Write it as 2027-12-25.
written-ambiguous-date = “{ $found }” can be read in two ways. Write it as year, month and day: { $one } or { $other }.
text-malformed = this line is not in the same encoding as those before it
text-malformed-fix = check its accents, and save the file as UTF-8.
