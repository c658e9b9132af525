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
