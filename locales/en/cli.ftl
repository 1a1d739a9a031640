
file_cannot_be_restored = the writing failed, and { $path } could not be put back: { $cause }
file_cannot_be_written = { $path } could not be written: { $cause }
free_some_space = free some space; any old file is as it was
close_other_program = close any program that has it open, or write to another name; any old file is as it was
write_to_another_name = write to another name; any old file is as it was

table_not_script = { $name } is a table, not a script
load_table_instead = try: regfit -i -e 'load "{ $name }"'
input_cannot_read = the input can't be read: { $cause }
threads_cannot_started = { $threads } threads can't be started: { $cause }
noun_script_param = `param` in the script called
check_needs_script = --check needs a script


target_is_not_plain = it is not a plain file
target_is_read_only = it is read-only
target_is_locked = another program has locked it
progress_with_seconds = { $label } ({ $seconds } s)
memory_ran_out = Error: regfit ran out of memory
    {"  "}Hint: use fewer rows or columns, or close other programs

## --help

program_about = Fits, chooses and judges linear models. With no script it starts the REPL, where `help` gives a tour
program_usage = Usage: regfit [OPTIONS] [SCRIPT]
program_arguments = Arguments:
program_options = Options:
program_example = Try: regfit -e 'load cement; fit y ~ .; select stepwise by AIC'
flag_script = A .reg script
flag_eval = Run this code
flag_interactive = Enter the REPL after the script
flag_json = Print one JSON object a line for each result
flag_report = Also write a report: .html, .md, .tex, .docx or .xlsx (repeatable)
flag_set = Override a `param` (repeatable)
flag_check = Check the script without running it
flag_language = The language of results and errors: en or zh [default: the terminal's locale, or else en]
flag_seed = The seed of every random draw [default: 1]
flag_threads = How many threads to use [default: all cores]
flag_completions = Print a completion script for this shell: bash, elvish, fish, powershell or zsh
flag_reference = Print the language reference as Markdown
flag_help = Print help
flag_version = Print version

## Wrong usage

usage_error = error: { $problem }
usage_see_help = For more information, try '--help'.
usage_unexpected = unexpected argument '{ $flag }' found
usage_needs_value = '{ $flag }' needs a value
usage_wrong_value = invalid value '{ $value }' for '{ $flag }'
usage_refused_value = invalid value '{ $value }' for '{ $flag }': { $cause }
usage_repeated = '{ $flag }' can be given only once
usage_conflict = the argument '{ $flag }' cannot be used with '{ $other }'
usage_not_unicode = an argument is not UTF-8 text
usage_not_understood = these arguments can't be read
usage_near_flag = did you mean '{ $near }'?
usage_choices = the choices are { $values }
usage_not_assignment = write it as NAME=VALUE
usage_out_of_range = it must be a whole number from { $least } to { $most }
