output_could_not_written = the output could not be written: { $cause }
report_block = this is in the report block for { $file }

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

made_regfit_seed = Made by regfit { $env }, with seed { $start }{ $draws }{ $params }.
