## render/excel.rs

workbook_could_not_made = the workbook could not be made: { $cause }

## render/word.rs

word_file_could_not = the Word file could not be made: { $cause }
