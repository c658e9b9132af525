table-format = this is not a table in CSV, TSV, XLSX, XLS or ODS
table-format-fix = open it in a spreadsheet and save it as XLSX or CSV.
table-damaged = the workbook is damaged or incomplete
table-damaged-fix = download it again, or open it in a spreadsheet and save a new copy.
table-password = the workbook is protected by a password
table-password-fix = save a copy with no password.
table-open-quote = a quotation mark opens here and never closes
table-open-quote-fix = close the quotation mark, or delete it.
table-file-size = the file is over the limit of { $limit } MiB
table-unpacked-size = once unpacked, the file is over the limit of { $limit } MiB
table-cells = the file is over the limit of { $limit } cells
table-sheets = the workbook is over the limit of { $limit } sheets
table-columns = a row is over the limit of { $limit } columns
table-too-much-fix = copy just the table into a new file, or split it into several.

table-empty = the file is empty, or all its sheets are hidden
table-missing-column = the column “{ $english }” (or “{ $spanish }”) is missing
table-missing-column-fix = head one column with either name.
table-repeated-column = this is a second “{ $column }” column; the first is at { $first }
table-repeated-column-fix = delete or rename one of the two.
table-extra-value = this row has more values than the header has columns
table-extra-value-fix = quote any value that contains the separator, such as "8,5", or give the column a heading.
table-more-problems = { $count ->
    [one] there is one more problem
   *[other] there are { $count } more problems
}

table-want-text = text
table-want-id = an id or a code
table-want-number = a number
table-want-integer = a whole number with no separators
table-found-nothing = expected { $expected }, but the cell is empty
table-found-text = expected { $expected }, but found “{ $found }”
table-found-date = expected { $expected }, but found the date or time { $found }
table-found-date-fix = the spreadsheet may have turned the value into a date: change its format and type it again.
table-found-error = expected { $expected }, but found the error { $found }
table-found-error-fix = mend the formula, or type the value.
table-found-formula = expected { $expected }, but found a formula with no stored value
table-found-formula-fix = open the file in a spreadsheet, recalculate it and save it again.
table-abbreviated-id = the id “{ $found }” lost digits when a spreadsheet took it for a number
table-as-text-fix = format the column as text, and enter the ids again.
