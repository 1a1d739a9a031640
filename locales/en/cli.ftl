## cli/console.rs

output_could_not_written = the output could not be written: { $cause }
report_block = this is in the report block for { $file }

## cli/disk/mod.rs

writing_failed_could_not = the writing failed, and { $path } could not be put back: { $cause }
could_not_written = { $path } could not be written: { $cause }
free_some_space_any = free some space; any old file is as it was
close_any_program_open = close any program that has it open, or write to another name; any old file is as it was
write_another_name_any = write to another name; any old file is as it was

## cli/mod.rs

table_not_script = { $name } is a table, not a script
try_regfit_i_e = try: regfit -i -e 'load "{ $name }"'
input_cannot_read = the input can't be read: { $cause }
threads_cannot_started = { $threads } threads can't be started: { $cause }
noun_param_in = `param` in the script called
check_needs_script = --check needs a script

## cli/transcript.rs

made_regfit_seed = Made by regfit { $env }, with seed { $start }{ $draws }{ $params }.
