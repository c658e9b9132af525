help-seats-allocate = Decide a whole round at once, with groups and timetables (also: asignar)
help-seats-allocate-example =
    ventanilla seats allocate --groups examples/groups.csv --requests examples/requests.csv --format table
    ventanilla seats allocate --groups groups.xlsx --requests form.xlsx --output allocation.xlsx
    ventanilla seats allocate --groups groups.xlsx --requests form.xlsx --what-if 1000004:2+3
help-seats-allocate-arg-groups = Table with course, group, seats and meetings; it may have activity, prerequisites and dates
help-seats-allocate-arg-requests = Table with document, course, groups and average (or pappi, or credits and weighted sum)
help-seats-allocate-arg-timetables = What students already have: document, meetings and, for group changes, course and group
help-seats-allocate-arg-roster = Table with document and pappi, which beats a request's, or tier (1 chooses first)
help-seats-allocate-arg-passed = Table with document and course passed, to check prerequisites against
help-seats-allocate-arg-require = Requires that of a column of the requests or the roster, with =, !=, >=, <=, > or <; may be repeated
help-value-requirement = COLUMN=VALUE
help-seats-allocate-arg-max-seats = The most seats that one student may get
help-seats-allocate-arg-demand = Show the demand by course and group instead
help-seats-allocate-arg-what-if = Show instead what would change if a group had N more seats; may be repeated
help-seats-allocate-arg-output = Write the answer to this file; a name ending in .xlsx gives a workbook
help-value-extra-seats = COURSE:GROUP+N

allocation-want-extra-seats = Give a course, a group and how many more seats, as in 1000004:2+3.
allocation-one-standard-input = only one table can come from standard input
allocation-no-groups-column = warning: { $file } has no column “groups”, so every request takes any group
allocation-nobody-matches = warning: no document in { $file } is among the requests; check their leading zeros
allocation-near-match = warning: { $document } in { $file } was not used; the requests have { $other }, which differs only in leading zeros or punctuation
allocation-check-failed = the allocation failed its own check and was not written; please report this ({ $fault })
allocation-unmatched = warning: { $file } has { $count ->
    [one] a document that is
   *[other] { $count } documents that are
} not among the requests: { $documents }
allocation-not-on-roster = warning: { $count ->
    [one] one applicant is
   *[other] { $count } applicants are
} not in { $file }, so the figures in their requests were used: { $documents }
allocation-unchecked-prerequisites = warning: { $file } has prerequisites, which were not checked because --passed is missing
allocation-too-hard = warning: the requests of { $document } combine in too many ways; those that could not be settled got no seat
help-seats-allocate-arg-tier = Gives a tier to whoever meets that condition, as in "Progress>=90"; the first one given goes first
help-seats-allocate-arg-scale = The highest possible average
help-value-condition = CONDITION
help-value-top = TOP
