help-line = line
help-line-example = ventanilla line examples/line.txt
