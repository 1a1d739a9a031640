## Rows and columns

noun_column = column
type_name_backticks = type that name with its backticks
row_by_number = row { $number }
row_with_label = row { $number } ({ $label })
column_type_number = number
column_type_logical = logical
column_type_text = text
column_type_date = date
column_type_mixed = mixed

## Files

table_too_large_for_sheet = a sheet holds { $sheet_rows } rows and { $sheet_columns } columns, and this table is larger
    .hint = save it as .csv
checksum_of_changed_file = unknown: the file has changed since it was read

## The bundled tables

about_airquality = Ozone and weather in New York, 1973
source_airquality = Chambers, Cleveland, Kleiner and Tukey (1983)
about_cement = Heat given off by setting cement (Hald's data)
source_cement = Woods, Steinour and Starke (1932)
about_longley = Employment and six collinear economic series
source_longley = Longley (1967)
about_mtcars = Fuel use and design of 32 cars
source_mtcars = Henderson and Velleman (1981)
about_sales = Sales on disposable income and two price indices
source_sales = Li, Lin, Wang, Sun and Liao, 应用回归分析, table 6.1
about_swiss = Fertility in 47 Swiss provinces, about 1888
source_swiss = Mosteller and Tukey (1977)
about_birthwt = Low birth weight and its risk factors, in 189 births
source_birthwt = Hosmer and Lemeshow (1989)
about_warpbreaks = Breaks in yarn on 54 looms, by wool and tension
source_warpbreaks = Tippett (1950)
about_grunfeld = Investment by 11 US firms, 1935 to 1954
source_grunfeld = Grunfeld (1958), as corrected by Kleiber and Zeileis (2010)
