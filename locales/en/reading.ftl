## Columns that are in doubt

column_mostly_numbers = column `{ $name }` is mostly numbers, but line { $line } holds "{ $cell }"{ $others ->
        [0] {""}
       *[other] {" "}(and { $others } more such)
    }
    .hint = correct the file, or read that cell as missing: { $as_missing }
    .hint_2 = if it holds categories: { $as_text }
column_mixes_currencies = column `{ $name }` mixes the currencies { $first } and { $second }
    .hint = convert them to one in the file
only_some_percent_signs = only { $cells } of `{ $name }` has a percent sign, so the rest could be shares or percentages
    .hint = write every cell of it with the sign, or none
percent_signs_differ_from_fit = `{ $name }` has percent signs in only one of this file and the fit's, so 5% could be 5 or 0.05
    .hint = write it the same way in both; or `load` this file, put `{ $name }` on the fit's scale, and predict that table
column_formula_no_stored = column `{ $name }` has a formula with no stored value, on line { $line }
    .hint = open the workbook in a spreadsheet program and save it, which works the formulas out
dates_in_either_order = column `{ $name }` holds dates such as "{ $example }", which could be day first or month first
    .hint = if the day is first: { $day_first }
    .hint_2 = if the month is first: { $month_first }
column_holds_numbers_unit = column `{ $name }` holds numbers with a unit or a flag, such as "{ $example }"
    .hint = for the numbers, write: number({ $column })
if_holds_categories_write = if it holds categories, write: factor({ $column })
levels_look_alike = { $name } holds both "{ $first }" and "{ $second }", which stay different levels; `lower({ $column })` merges letter cases.
column_holds_numbers_and_text = column `{ $name }` holds both numbers and other text, such as { $word }
    .hint = for the numbers, with the rest missing, write: number({ $column })
read_rest_missing = or read the rest as missing: { $fix }

## Formats and their options

text_file_not_encoding = the text in this file is not { $name }, so its encoding must be named
    .hint = for older Chinese files: { $fix }
    .hint_2 = other common ones are "windows-1252", "big5" and "shift_jis"
packed_file_too_large = this { $format } file of { $size } kB unpacks to more than { $limit } MB
    .hint = if the table really is that large, unpack it, or save it without compression
unknown_archive = this file is packed in a way that regfit doesn't read
    .hint = unpack it, and load what comes out
file_web_page_xml = this file is a web page or XML, not a table that regfit reads
    .hint = open it in a spreadsheet program and save it again, as .xlsx or .csv
file_belies_its_ending = this file is neither text nor what its ending .{ $extension } says
    .hint = it may be damaged or encrypted: download or export it again
option_only_for_workbooks = only a workbook has a `{ $option }`
    .hint = for text, use `skip` and `rows`
option_not_for_workbooks = this file is a workbook, which has no `{ $option }`
    .hint = leave the option out
does_not_apply_spss = `{ $option }` doesn't apply to SPSS and Stata files
    .hint = they take `na`, `text`, `rows` and `encoding`
does_not_apply_parquet = `{ $option }` doesn't apply to Parquet files
    .hint = they take `na`, `text` and `rows`
file_damaged_cut_short = this { $format } file is damaged or cut short: { $cause }
    .hint = download or export it again
file_damaged_cut_short_parts = this { $format } file is damaged or cut short: its parts don't fit together
    .hint = download or export it again
unpacked_table_too_large = this file of { $size } kB would unpack to { $rows } × { $columns } cells, and the limit is { $limit } MB
    .hint = if the file is sound, read a part of it with `rows=`

## Parquet, SPSS and Stata

left_out_nested_columns = Left out the columns that hold lists or records: { $names }.
left_out_columns_of_other_types = Left out the columns that hold neither numbers, text nor dates: { $names }.
parquet_file_packed_brotli = this Parquet file is packed with Brotli or LZO, which regfit doesn't read
    .hint = write it again with snappy, zstd, gzip or lz4
parquet_file_too_large = this Parquet file of { $size } kB unpacks to more than { $limit } MB
    .hint = if the table really is that large, write it again without compression
spss_weights_rows_fit = SPSS weights these rows by { $weight }; a fit here does so only if told to.
read_values_file_declares = Read the values that the file declares missing as missing: { $columns }.
column_with_count = { $name } ({ $count })
read_value_labels_levels = Read value labels as levels, in the order of their codes: { $columns }.
kept_codes_since_some = Kept the codes, since some values have no label (`text=[…]` uses those there are): { $columns }.
kept_text_more_digits = Kept as text, with more digits than a number holds: { $columns }.
read_weeks_months_quarters = Read weeks, months, quarters and half-years as their first days: { $columns }.
read_times_time_zone = Read times that have a time zone in UTC: { $columns }.
kept_stored_numbers_dates = Kept the stored numbers of dates that don't fit the calendar: { $columns }.
not_usable_yet_infinite = Not usable yet, with infinite values: { $columns }.
column_holds_infinite_value = column `{ $name }` holds an infinite value, in row { $row }
    .hint = to read such values as missing: { $fix }
no_usable_column = there is no table here: the file has no column of numbers, text or dates

## Where the table is

skipped_above_table = Skipped { $skipped } above the table: "{ $text }".
file_line = line { $line }
file_lines = lines { $first }–{ $last }
start_past_end_of_file = `start` is line { $line }, but the file ends above it
start_above_data = `start` is line { $line }, but the data can't start above line { $earliest }
    .hint = it counts from the top of the file, with the names and any skipped lines
took_labels_columns = Took { $lines } as the labels of the columns.
skipped_line_rule_under = Skipped line { $line }, a rule under the names.
skipped_below_table = Skipped { $lines } below the table: "{ $text }".
skipped_line_rule = Skipped line { $line }, a rule.
second_table = a second table starts on line { $line }: "{ $text }"
    .hint = to read the first: { $read_first }
    .hint_2 = to read the second: { $read_second }
empty_after_skipped_lines = there is no table here: the file is empty after the skipped lines
one_name_over_commas = line { $line } has one name, and the lines under it have a comma: "{ $text }"
    .hint = if that is a decimal comma: { $as_decimal }
    .hint_2 = if line { $line } is a title over two columns: { $as_title }
line_holds_numbers_not = Line { $line } holds numbers, not names, so the columns are V1, V2, …; `header=true` takes it as the names.
took_line_names_though = Took line { $line } as the names, though it holds numbers; `header=false` keeps it as data.
two_headers = lines { $first } and { $last } both look like headers: "{ $upper }" and "{ $lower }"
several_headers = lines { $first } to { $last } all look like headers, from "{ $upper }" to "{ $lower }"
join_them_into_name = to join them into one name each: { $joined }
if_line_data = if line { $line } is data: { $fix }
header_one_short = line { $line } has { $cells }, but the header has { $width }
    .hint = add the missing name to the file; or, if commas are decimal marks: { $fix }
names_from_line_alone = to take the names from line { $line } alone: { $fix }

## Text, names and totals

file_not_utf8 = the file is not UTF-8 text, so its encoding must be named
    .hint = Chinese Excel saves GBK: { $fix }
    .hint_2 = other common ones are "big5", "shift_jis", "windows-1252" and "utf-16le"
workbook_no_sep_encoding = a workbook has no `sep` or `encoding`
    .hint = leave that option out
read_each_full_width = Read each full-width "{ $wide }" as "{ $plain }", between cells.
named_columns_whose_header = Named the columns whose header is empty or repeated: { $changed }.
column_is_named = column { $position } is { $name }
not_same_unit = "{ $first }" and "{ $other }" are not in the same unit
    .hint = keep the rows of one unit, found with `contains`; or take the units off with `replace`, and convert the numbers
quote_opens_line_never = a quote opens on line { $line } and is never closed
    .hint = close it in the file; a quote inside quoted text is written twice
quote_opens_line_swallows = a quote opens on line { $line }, and swallows the rows under it as far as the next quote
    .hint = take it out of the file; or put that cell in quotes, with its own quote written twice
ragged_line = line { $line } has { $cells }, but the table has { $columns }: "{ $text }"
    .hint = the file was read as { $separator }; mend that line (text that holds a separator goes in quotes), or name another `sep`
    .hint_2 = if the table ends above that line: { $fix }
task_reading = reading
file_not_valid_text = the file is not valid { $name } text
    .hint = check its encoding, or save it again as UTF-8
piped_input_too_long = the limit for piped input is { $limit } GB, so save it as a file and load that
left_out_summary_rows = Left out { $summary_rows }: { $named }; `rows=` with the full count keeps every row.
line_with_text = line { $line } ("{ $text }")
row_sum_other_rows = Row { $row } is the sum of the other rows. If it is a total, leave it out: filter row() != { $row }

## Empty parts and decimal marks

left_out_right_table = Left out { $cells } to the right of the table, beyond an empty column.
column_has_both_marks = column `{ $name }` has both decimal points and decimal commas
column_reads_two_ways = column `{ $name }` can be read two ways, with a decimal mark or a thousands separator
problem_shown_by_cell = { $problem }: "{ $cell }" on line { $line }
if_under_a_thousand = if { $cell } is under a thousand: { $fix }
if_over_a_thousand = if { $cell } is over a thousand: { $fix }
if_decimal_mark_is = if one and a half is written 1{ $mark }5: { $fix }
skipped_empty = Skipped { $count }.

## Workbooks

file_cannot_read_workbook = this file can't be read as a workbook: { $cause }
    .hint = open it in a spreadsheet program and save it again, as .xlsx or .csv
workbook_has_no_sheet = it has no sheet
empty_file = there is no table here: the file is empty
noun_sheet = sheet
other_sheets = Other sheets, for `sheet=`: { $others }.
workbook_too_large = this workbook of { $size } kB unpacks to more than { $limit } MB
    .hint = if the table really is that large, save the sheet as .csv
empty_sheet = there is no table here: the sheet is empty
not_range_cells = "{ $range }" is not a range of cells
    .hint = write it like: range="A1:F26"
empty_range = the sheet has nothing in { $range }

## What was done to columns

read_currency_signs = Dropped currency signs: { $columns }.
read_leading_zeros = Dropped leading zeros (`text=[…]` keeps them): { $columns }.
read_percent_signs = Dropped percent signs, so 5% is 5: { $columns }.
read_apostrophes = Dropped the apostrophe that guards =, +, - or @ from spreadsheets: { $columns }.
read_padded_names = Dropped the spaces that pad Chinese names: { $columns }.
read_thousands_separators = Dropped thousands separators: { $columns }.
read_merged_cells = Gave the value of a merged cell to each cell that it covers: { $columns }.
kept_dates_in_either_order = Kept as text, since the dates could be day first or month first (`dates=dmy` or `dates=mdy` settles it): { $columns }.
kept_partly_numbers = Kept as text, though many cells are numbers (`describe` shows the rest, and `na=` makes them missing): { $columns }.
kept_units = Kept as text, with a unit or a flag after the numbers (`number(x)` gives them): { $columns }.
unusable_with_words = Not usable yet, with cells that are not numbers (`describe` shows them): { $columns }.
unusable_with_formulas = Not usable, with formulas that have no stored value: { $columns }.
read_brackets_as_negative = Read (5) as -5: { $columns }.
read_missing_marks = Read .. and : as missing: { $columns }.
read_missing_words = Read N/A, NaN, null and . as missing: { $columns }.
read_typed_shares = Read a typed 5% as 0.05, as the sheet stores its neighbours: { $columns }.
read_as_dates = Read as dates: { $columns }.
read_decimal_commas = Read commas as decimal marks: { $columns }.
read_full_width_letters = Read full-width letters and digits as plain ones: { $columns }.
read_error_cells = Read spreadsheet errors such as #DIV/0! as missing: { $columns }.

## The form of a file

form_commas = comma-separated
form_semicolons = semicolon-separated
form_tabs = tab-separated
form_bars = bar-separated
form_separated_by = separated by { $mark }
form_spaces = space-separated
form_lines = one value a line
form_sheet = sheet { $name }
form_gzip = { $form }, gzip
