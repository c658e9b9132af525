help-grades = grades
help-grades-example = ventanilla grades examples/grades.txt
