command_needs_file = { $name } needs a file
command_example = write: { $name } { $example }
saved_statements = Saved the statements to { $file }.
noun_command = command

terminal_cannot_read = the terminal can't be read: { $cause }
ctrl_c_cannot_caught = Ctrl-C can't be caught: { $cause }
line_not_utf_text = that line is not UTF-8 text
set_terminal_encoding_utf = set the terminal's encoding to UTF-8
