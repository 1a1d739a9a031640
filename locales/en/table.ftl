## table/mod.rs

noun_column = column
type_name_backticks = type that name with its backticks

## table/write/mod.rs

sheet_holds_rows_columns = a sheet holds { $sheet_rows } rows and { $sheet_columns } columns, and this table is larger
    .hint = save it as .csv
