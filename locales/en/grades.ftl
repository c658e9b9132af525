help-grades = Check the grades that professors reported, and say what went wrong (also: notas)
help-grades-example =
    ventanilla grades examples/grades.txt --format table
    ventanilla grades examples/gradebooks --output report.html
    ventanilla grades examples/grades.txt --explain C10233
help-grades-arg-files = Gradebooks (CSV, TSV, XLSX, XLS, ODS or the text format) or folders; with none, standard input
help-grades-arg-policy = The course's policy, in TOML (default: each sheet's own method)
help-grades-arg-reported = Take the reported grades from this table, joined by id or email
help-grades-arg-explain = Show one student's arithmetic
help-grades-arg-check = Exit with status 1 if a reported grade is wrong or was not checked
help-grades-arg-output = Write the answer to this file; .html gives the report, and .xlsx or .csv the corrections
help-grades-init = Write a gradebook's own method as a commented policy
help-grades-init-example = ventanilla grades init examples/gradebooks/grupo1.csv --output policy.toml
help-grades-init-arg-gradebook = The gradebook whose columns the policy will name

grades-init-heading = A starting point. Check it against the syllabus: a gradebook may not follow the course's rules.
grades-warning = warning: { $text }
grades-understood = { $place }: the columns were understood as follows
grades-understood-alike = { $place }: the same columns
grades-empty-folder = the folder holds no CSV, TSV, XLSX, XLS, ODS or text file
grades-explain-nobody = no student that was read has the id “{ $student }”
grades-explain-format = --explain writes text or JSON; the HTML report holds every student's arithmetic without it
grades-output-unknown = .{ $extension } files cannot be written; use .html (which prints well), .xlsx, .csv, .json or .txt
help-grades-arg-sheet = Read only this sheet of each workbook; may be repeated
help-grades-init-arg-sheet = Take the method from this sheet
help-grades-arg-grade-column = The column of the final grade, by its title or its letter
help-grades-init-arg-grade-column = The column of the final grade, by its title or its letter
grades-nobody-checked = no grade of this group could be checked
