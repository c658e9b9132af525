grades-start-lead = Drop in the professors' gradebooks as they are. The course's rules come from them.
grades-start-without = Start without gradebooks
grades-start-choose = Which method is the course's?
grades-start-choose-lead = Compare them with the syllabus. Once you adopt one you can amend it, and every group is checked against it.
grades-start-adopt = Adopt this method
grades-start-unusual = differs
grades-start-left-out = { $count ->
    [one] It cannot read the sheet of group { $groups }, which would go unchecked.
   *[other] It cannot read the sheets of groups { $groups }, which would go unchecked.
}
grades-start-guess = Its method cannot be told. Start from a category for each kind of column, and set the weights yourself.
grades-start-guessed = These weights are only an example. Type those of the syllabus.
grades-start-usual = Start from an example: labs, quizzes and exams
grades-start-amend = See or amend the rules
grades-start-apply = Check with these rules
grades-start-other-method = Compare the methods
grades-start-under-own = Each group is checked against its own method.
grades-start-under-usual = { $count ->
        [one] Group { $groups } is checked against an assumed method:
       *[other] Groups { $groups } are checked against an assumed method:
    } labs 30 %, quizzes 20 % and exams 50 %, without the lowest lab and quiz. If the syllabus says otherwise, press
    “Start from an example” and correct the weights before you trust the report.
grades-start-under-rules = Every group is checked against the rules that you adopted.
grades-start-unchecked = The report is incomplete: these files were not checked, or only in part.
grades-start-misfit = Some sheets do not fit these rules. If their columns are different, try the method of another group.
done-grades-started = The course is ready, with its gradebooks.
done-grades-started-empty = The course was created, but its gradebooks were not taken. Hand them in here to see why.
grades-word-question = What does “{ $word }” count as?
grades-word-question-hint = It first appears in { $place }. Your answer holds for every cell that has it.
grades-word-unanswered = Choose…
grades-audit-without-formulas = This audit rests on the figures alone. If the workbook has formulas, hand it in again to have them checked too.
grades-start-unjudged = { $count ->
    [one] One grade suggests a rule that this method lacks, such as a cap or a make-up exam. If there is one, add it, or the grade will be called wrong.
   *[other] { $count } grades suggest a rule that this method lacks, such as a cap or a make-up exam. If there is one, add it, or the grades will be called wrong.
}
grades-step-1 = Upload the gradebooks
grades-step-2 = Check the weights
grades-step-3 = Name it and confirm
grades-start-compare = This is what the gradebooks do. Compare it with the syllabus, and correct whatever is wrong.
grades-start-dissenters = Not all work it out alike. We used the method of { $taken }, which is not that of { $groups }.
grades-word-unknown = I do not know: leave whoever has it unchecked
grades-bad-cells = We could not read these cells. You can create the course and mend them later. Whoever has an unreadable mark is not checked, and a row that is repeated or has no group is left out.
