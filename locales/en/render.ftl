## Labels

error_label = Error:{ " " }
warning_label = Warning:{ " " }
hint_label = Hint:{ " " }
note_label = Note:{ " " }
fault_is_here = here
warning_in_report = Warning: { $warning }

## Reports

report_note_label = Note.{ " " }
table_number = Table { $number }.
figure_number = Figure { $number }.
table_continued = (continued)
report_contents = Contents
report_source = Source
report_sheet = Report

## How to repeat a report

repeat_heading = How to repeat this
repeat_from_start = Made by regfit { $version }, with seed { $seed }{ $params }.
repeat_after_draws = Made by regfit { $version }, with seed { $seed }, after the script's earlier random draws{ $params }.
repeat_inputs = Inputs
repeat_file = File

## Failures

workbook_not_made = the workbook could not be made: { $cause }
word_file_not_made = the Word file could not be made: { $cause }
output_not_written = the output could not be written: { $cause }
in_report_block = this is in the report block for { $file }
