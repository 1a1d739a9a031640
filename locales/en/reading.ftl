## table/read/columns.rs

column_mostly_numbers_line = column `{ $name }` is mostly numbers, but line { $lines } holds "{ $cell }"{ $others }
    .hint = correct the file, or read that cell as missing: { $fix }
    .hint_2 = { $as_text }
column_mixes_currencies = column `{ $name }` mixes the currencies { $first } and { $second }
    .hint = convert them to one in the file
only_percent_sign_rest = only { $cells } of `{ $name }` has a percent sign, so the rest could be shares or percentages
    .hint = write every cell of it with the sign, or none
percent_signs_only_file = `{ $name }` has percent signs in only one of this file and the fit's, so 5% could be 5 or 0.05
    .hint = write it the same way in both; or `load` this file, put `{ $name }` on the fit's scale, and predict that table
column_formula_no_stored = column `{ $name }` has a formula with no stored value, on line { $line }
    .hint = open the workbook in a spreadsheet program and save it, which works the formulas out
column_holds_dates_such = column `{ $name }` holds dates such as "{ $example }", which could be day first or month first
    .hint = if the day is first: { $fix }
    .hint_2 = if the month is first: { $fix_2 }
column_holds_numbers_unit = column `{ $name }` holds numbers with a unit or a flag, such as "{ $example }"
    .hint = for the numbers, write: number({ $column })
if_holds_categories_write = if it holds categories, write: factor({ $column })
holds_both_stay_different = { $name } holds both "{ $first }" and "{ $second }", which stay different levels; `lower({ $column })` merges letter cases.
column_holds_both_numbers = column `{ $name }` holds both numbers and other text, such as { $words }
    .hint = for the numbers, with the rest missing, write: number({ $name_2 })
read_rest_missing = or read the rest as missing: { $fix }

## table/read/format/charset.rs

text_file_not_encoding = the text in this file is not { $name }, so its encoding must be named
    .hint = for older Chinese files: { $fix }
    .hint_2 = other common ones are "windows-1252", "big5" and "shift_jis"

## table/read/format/gzip.rs

file_kb_unpacks_more = this { $format } file of { $packed_bytes } kB unpacks to more than { $limit } MB
    .hint = if the table really is that large, unpack it, or save it without compression

## table/read/format/mod.rs

file_packed_way_regfit = this file is packed in a way that regfit doesn't read
    .hint = unpack it, and load what comes out
file_web_page_xml = this file is a web page or XML, not a table that regfit reads
    .hint = open it in a spreadsheet program and save it again, as .xlsx or .csv
file_neither_text_nor = this file is neither text nor what its ending .{ $extension } says
    .hint = it may be damaged or encrypted: download or export it again
only_workbook = only a workbook has a `{ $option }`
    .hint = for text, use `skip` and `rows`
file_workbook_no = this file is a workbook, which has no `{ $option }`
    .hint = leave the option out
does_not_apply_spss = `{ $option }` doesn't apply to SPSS and Stata files
    .hint = they take `na`, `text`, `rows` and `encoding`
does_not_apply_parquet = `{ $option }` doesn't apply to Parquet files
    .hint = they take `na`, `text` and `rows`
file_damaged_cut_short = this { $format } file is damaged or cut short: { $cause }
    .hint = download or export it again
file_damaged_cut_short_parts = this { $format } file is damaged or cut short: its parts don't fit together
    .hint = download or export it again
file_kb_would_unpack = this file of { $file_bytes } kB would unpack to { $rows } × { $columns } cells, and the limit is { $limit } MB
    .hint = if the file is sound, read a part of it with `rows=`

## table/read/format/parquet/mod.rs

left_out_columns_hold = Left out the columns that hold lists or records: { $names }.
left_out_columns_hold_neither = Left out the columns that hold neither numbers, text nor dates: { $names }.
parquet_file_packed_brotli = this Parquet file is packed with Brotli or LZO, which regfit doesn't read
    .hint = write it again with snappy, zstd, gzip or lz4
parquet_file_kb_unpacks = this Parquet file of { $file_bytes } kB unpacks to more than { $limit } MB
    .hint = if the table really is that large, write it again without compression

## table/read/format/spss/mod.rs

spss_weights_rows_fit = SPSS weights these rows by { $weight }; a fit here does so only if told to.

## table/read/format/variable.rs

read_values_file_declares = Read the values that the file declares missing as missing: { $columns }.
read_value_labels_levels = Read value labels as levels, in the order of their codes: { $columns }.
kept_codes_since_some = Kept the codes, since some values have no label (`text=[…]` uses those there are): { $columns }.
kept_text_more_digits = Kept as text, with more digits than a number holds: { $columns }.
read_weeks_months_quarters = Read weeks, months, quarters and half-years as their first days: { $columns }.
read_times_time_zone = Read times that have a time zone in UTC: { $columns }.
kept_stored_numbers_dates = Kept the stored numbers of dates that don't fit the calendar: { $columns }.
not_usable_yet_infinite = Not usable yet, with infinite values: { $columns }.
column_holds_infinite_value = column `{ $name }` holds an infinite value, in row { $row }
    .hint = to read such values as missing: { $fix }
no_table_here_file = there is no table here: the file has no column of numbers, text or dates

## table/read/layout.rs

skipped_above_table = Skipped { $skipped } above the table: "{ $text }".
start_line_file_ends = `start` is line { $line }, but the file ends above it
start_line_data_cannot = `start` is line { $line }, but the data can't start above line { $line_2 }
    .hint = it counts from the top of the file, with the names and any skipped lines
took_labels_columns = Took { $lines } as the labels of the columns.
skipped_line_rule_under = Skipped line { $line }, a rule under the names.

## table/read/layout/foot.rs

skipped_below_table = Skipped { $lines } below the table: "{ $text }".
skipped_line_rule = Skipped line { $line }, a rule.
second_table_starts_line = a second table starts on line { $line }: "{ $text }"
    .hint = to read the first: { $fix }
    .hint_2 = to read the second: { $line_2 }

## table/read/layout/head.rs

no_table_here_file_empty = there is no table here: the file is empty{ $is_some }
line_name_lines_under = line { $line } has one name, and the lines under it have a comma: "{ $records }"
    .hint = if that is a decimal comma: { $fix }
    .hint_2 = if line { $line } is a title over two columns: { $fix_2 }
line_holds_numbers_not = Line { $line } holds numbers, not names, so the columns are V1, V2, …; `header=true` takes it as the names.
took_line_names_though = Took line { $line } as the names, though it holds numbers; `header=false` keeps it as data.
lines_both_look_like = lines { $line } and { $line_2 } both look like headers: "{ $upper }" and "{ $lower }"
lines_all_look_like = lines { $line } to { $line_2 } all look like headers, from "{ $upper }" to "{ $lower }"
join_them_into_name = to join them into one name each: { $joined }
if_line_data = if line { $line } is data: { $fix }
line_header = line { $line } has { $cells }, but the header has { $width }
    .hint = add the missing name to the file; or, if commas are decimal marks: { $fix }
names_from_line_alone = to take the names from line { $line } alone: { $fix }

## table/read/mod.rs

file_not_utf_text = the file is not UTF-8 text, so its encoding must be named
    .hint = Chinese Excel saves GBK: { $with }
    .hint_2 = other common ones are "big5", "shift_jis", "windows-1252" and "utf-16le"
workbook_no_sep_encoding = a workbook has no `sep` or `encoding`
    .hint = leave that option out
read_each_full_width = Read each full-width "{ $wide }" as "{ $plain }", between cells.

## table/read/names.rs

named_columns_whose_header = Named the columns whose header is empty or repeated: { $changed }.

## table/read/quantity.rs

not_same_unit = "{ $first }" and "{ $other }" are not in the same unit
    .hint = keep the rows of one unit, found with `contains`; or take the units off with `replace`, and convert the numbers

## table/read/scan/text.rs

quote_opens_line_never = a quote opens on line { $line } and is never closed
    .hint = close it in the file; a quote inside quoted text is written twice
quote_opens_line_swallows = a quote opens on line { $line }, and swallows the rows under it as far as the next quote
    .hint = take it out of the file; or put that cell in quotes, with its own quote written twice
line_table = line { $line } has { $cells }, but the table has { $columns }: "{ $line_2 }"
    .hint = the file was read as { $separator }; mend that line (text that holds a separator goes in quotes), or name another `sep`
    .hint_2 = if the table ends above that line: { $fix }
task_reading = reading

## table/read/source.rs

file_not_valid_text = the file is not valid { $name } text
    .hint = check its encoding, or save it again as UTF-8

## table/read/totals.rs

left_out_rows_full = Left out { $summary_rows }: { $named }; `rows=` with the full count keeps every row.
row_sum_other_rows = Row { $row } is the sum of the other rows. If it is a total, leave it out: filter row() != { $row }

## table/read/typing.rs

left_out_right_table = Left out { $cells } to the right of the table, beyond an empty column.
column = column `{ $name }` { $problem }{ $place }
skipped_empty = Skipped { $count }.
change_to_columns = { $change }: { $columns }.
if_meaning = if { $meaning }: { $fix }

## table/read/workbook.rs

file_cannot_read_workbook = this file can't be read as a workbook: { $cause }
    .hint = open it in a spreadsheet program and save it again, as .xlsx or .csv
no_table_here_file_empty_text = there is no table here: the file is empty
noun_sheet = sheet
other_sheets_sheet = Other sheets, for `sheet=`: { $others }.
workbook_kb_unpacks_more = this workbook of { $bytes } kB unpacks to more than { $limit } MB
    .hint = if the table really is that large, save the sheet as .csv
no_table_here_sheet = there is no table here: the sheet is empty
not_range_cells = "{ $range }" is not a range of cells
    .hint = write it like: range="A1:F26"
sheet_nothing = the sheet has nothing in { $range }
