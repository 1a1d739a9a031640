command_needs_file = { $name } needs a file
command_example = write: { $name } { $example }
saved_statements = Saved the statements to { $file }.
noun_command = command

terminal_cannot_read = the terminal can't be read: { $cause }
ctrl_c_cannot_caught = Ctrl-C can't be caught: { $cause }
line_not_utf_text = that line is not UTF-8 text
set_terminal_encoding_utf = set the terminal's encoding to UTF-8

## The banner and the commands

repl_banner = regfit { $version }. `help` gives a tour, :help the REPL's commands; Ctrl-D leaves.
repl_list = Lists the tables, models and variables.
repl_save = Saves the statements that succeeded, as a script.
repl_report = Writes them as a report; also .md, .tex, .docx or .xlsx.
repl_help = This list. Tab completes, Ctrl-R searches the history, Ctrl-C stops a statement.
repl_quit = Leaves; so does Ctrl-D.
repl_wrote = Wrote { $file }.
repl_header_command = Command
repl_header_does = What it does
repl_header_name = Name
repl_header_kind = Kind
repl_header_holds = What it holds
repl_current_table = (current table)
repl_current_model = (current model)
