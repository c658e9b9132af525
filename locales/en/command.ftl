error = error: { $text }
output-name = output
output-is-input = the output would erase one of the input files
output-is-input-fix = choose another name for --output.

help = Ventanilla applies an office's rule exactly and shows each person why.
help-example =
    ventanilla seats requests.txt --format table
    ventanilla grades group*.xlsx --output report.html
    ventanilla line --help
help-heading-usage = Usage
help-heading-commands = Commands
help-heading-arguments = Arguments
help-heading-options = Options
help-heading-example = Example
help-with-default = { $help } (default: { $value })
help-value-command = COMMAND
help-value-options = OPTIONS
help-value-file = FILE
help-arg-help = Show this help
help-arg-version = Show the version
help-arg-lang = Language of the messages (default: the system's)
help-arg-files = Input files; with none, or with “-”, standard input is read
help-arg-format = Format of the answer; “table” is for reading on screen (default: by the extension of --output, else text)
help-arg-output = Write the answer to this file

usage-unknown = “{ $argument }” is not recognised
usage-missing = { $argument } is required
usage-no-command = a command is required
usage-repeated = { $argument } can only be given once
usage-conflict = { $argument } cannot be used together with { $other }
usage-invalid = “{ $value }” is not a valid value for { $argument }
usage-no-value = { $argument } needs a value
usage-suggestion = Did you mean “{ $suggestion }”?
usage-see-help = Add --help to see the options and an example.
