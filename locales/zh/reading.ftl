## Columns that are in doubt

column_mostly_numbers = 列 `{ $name }` 大多是数值，但第 { $line } 行是“{ $cell }”{ $others ->
        [0] {""}
       *[other] （另有 { $others } 处也不是数值）
    }
    .hint = 请改正文件，或把这个单元格读作缺失值：{ $as_missing }
    .hint_2 = 如果它是分类变量：{ $as_text }
column_mixes_currencies = 列 `{ $name }` 混用了 { $first } 和 { $second } 两种货币
    .hint = 请在文件中换算成同一种货币
only_some_percent_signs = `{ $name }` 中只有 { $cells }带百分号，无法判断其余的是比例还是百分数
    .hint = 这一列要么都带百分号，要么都不带
percent_signs_differ_from_fit = 本文件和拟合所用的文件中，只有一个的 `{ $name }` 带百分号，无法判断 5% 是 5 还是 0.05
    .hint = 请统一两个文件的写法；或先 `load` 本文件，把 `{ $name }` 换算成拟合时的尺度，再对该数据表做预测
column_formula_no_stored = 列 `{ $name }` 第 { $line } 行的公式没有保存计算结果
    .hint = 用电子表格软件打开工作簿再保存一次，公式就会算出结果
dates_in_either_order = 列 `{ $name }` 中有“{ $example }”这样的日期，无法判断是日在前还是月在前
    .hint = 如果日在前：{ $day_first }
    .hint_2 = 如果月在前：{ $month_first }
column_holds_numbers_unit = 列 `{ $name }` 中的数值带有单位或标记，如“{ $example }”
    .hint = 要取出数值，请写：number({ $column })
if_holds_categories_write = 如果它是分类变量，请写：factor({ $column })
levels_look_alike = { $name } 中同时有“{ $first }”和“{ $second }”，仍按两个水平处理；`lower({ $column })` 可以统一大小写。
column_holds_numbers_and_text = 列 `{ $name }` 中既有数值，也有 { $word } 这样的文本
    .hint = 要取出数值、把其余的当作缺失值，请写：number({ $column })
read_rest_missing = 也可以在读入时把其余的当作缺失值：{ $fix }

## Formats and their options

text_file_not_encoding = 文件中的文本不是 { $name } 编码，需要指明编码
    .hint = 较早的中文文件可以用：{ $fix }
    .hint_2 = 其他常见编码有 "windows-1252"、"big5" 和 "shift_jis"
packed_file_too_large = 这个 { $size } kB 的 { $format } 文件解压后超过 { $limit } MB
    .hint = 如果数据表确实这么大，请先解压，或保存时不压缩
unknown_archive = regfit 不支持这个文件的压缩格式
    .hint = 请先解压，再读入解压出的文件
file_web_page_xml = 这个文件是网页或 XML，不是 regfit 能读的数据表
    .hint = 请用电子表格软件打开，另存为 .xlsx 或 .csv
file_belies_its_ending = 这个文件不是文本，内容也与扩展名 .{ $extension } 不符
    .hint = 文件可能已损坏或加密，请重新下载或导出
option_only_for_workbooks = `{ $option }` 只适用于工作簿
    .hint = 文本文件请用 `skip` 和 `rows`
option_not_for_workbooks = 这个文件是工作簿，不能用 `{ $option }`
    .hint = 请去掉这个选项
does_not_apply_spss = `{ $option }` 不适用于 SPSS 和 Stata 文件
    .hint = 可用的选项是 `na`、`text`、`rows` 和 `encoding`
does_not_apply_parquet = `{ $option }` 不适用于 Parquet 文件
    .hint = 可用的选项是 `na`、`text` 和 `rows`
file_damaged_cut_short = 这个 { $format } 文件已损坏或不完整（技术细节：{ $cause }）
    .hint = 请重新下载或导出
file_damaged_cut_short_parts = 这个 { $format } 文件已损坏或不完整：各部分互相对不上
    .hint = 请重新下载或导出
unpacked_table_too_large = 这个 { $size } kB 的文件展开后有 { $rows } × { $columns } 个单元格，超过 { $limit } MB 的上限
    .hint = 如果文件没有问题，可以用 `rows=` 只读一部分

## Parquet, SPSS and Stata

left_out_nested_columns = 以下各列存放的是列表或记录，未读入：{ $names }。
left_out_columns_of_other_types = 以下各列不是数值、文本或日期，未读入：{ $names }。
parquet_file_packed_brotli = 这个 Parquet 文件用 Brotli 或 LZO 压缩，regfit 不支持
    .hint = 请改用 snappy、zstd、gzip 或 lz4 重新写出
parquet_file_too_large = 这个 { $size } kB 的 Parquet 文件解压后超过 { $limit } MB
    .hint = 如果数据表确实这么大，请不加压缩重新写出
spss_weights_rows_fit = SPSS 中这些行按 { $weight } 加权；这里拟合时，只有指定了权重才加权。
read_values_file_declares = 已把文件中定义的缺失值读作缺失值：{ $columns }。
column_with_count = { $name }（{ $count } 个）
read_value_labels_levels = 已把值标签读作水平，按编码排序：{ $columns }。
kept_codes_since_some = 部分取值没有标签，因此保留编码（用 `text=[…]` 可改用已有的标签）：{ $columns }。
kept_text_more_digits = 位数太多，数值无法精确表示，保留为文本：{ $columns }。
read_weeks_months_quarters = 已把周、月、季度和半年读作其第一天：{ $columns }。
read_times_time_zone = 已把带时区的时间按 UTC 读入：{ $columns }。
kept_stored_numbers_dates = 日期超出日历范围，保留文件中存储的数值：{ $columns }。
not_usable_yet_infinite = 含有无穷大，暂不可用：{ $columns }。
column_holds_infinite_value = 列 `{ $name }` 的第 { $row } 行是无穷大
    .hint = 要把这类值读作缺失值：{ $fix }
no_usable_column = 找不到数据表：文件中没有数值、文本或日期列

## Where the table is

skipped_above_table = 已跳过数据表上方的{ $skipped }：“{ $text }”。
file_line = 第 { $line } 行
file_lines = 第 { $first }–{ $last } 行
start_past_end_of_file = `start` 指定第 { $line } 行，但文件没有这么多行
start_above_data = `start` 指定第 { $line } 行，但数据最早只能从第 { $earliest } 行开始
    .hint = 行号从文件开头算起，表头和跳过的行都计在内
took_labels_columns = 已把{ $lines }用作各列的标签。
skipped_line_rule_under = 已跳过第 { $line } 行（表头下的分隔线）。
skipped_below_table = 已跳过数据表下方的{ $lines }：“{ $text }”。
skipped_line_rule = 已跳过第 { $line } 行（分隔线）。
second_table = 从第 { $line } 行起是第二张表：“{ $text }”
    .hint = 读第一张表：{ $read_first }
    .hint_2 = 读第二张表：{ $read_second }
empty_after_skipped_lines = 找不到数据表：跳过指定的行之后，文件就没有内容了
one_name_over_commas = 第 { $line } 行只有一个列名，下面各行却带有逗号：“{ $text }”
    .hint = 如果逗号是小数点：{ $as_decimal }
    .hint_2 = 如果第 { $line } 行是两列数据上方的标题：{ $as_title }
line_holds_numbers_not = 第 { $line } 行是数值而不是列名，各列因此命名为 V1、V2……；用 `header=true` 可把它当作表头。
took_line_names_though = 第 { $line } 行虽含数值，仍用作表头；用 `header=false` 可把它当作数据。
two_headers = 第 { $first } 行和第 { $last } 行都像表头：“{ $upper }”和“{ $lower }”
several_headers = 第 { $first } 至 { $last } 行都像表头：从“{ $upper }”到“{ $lower }”
join_them_into_name = 把这几行合并成列名：{ $joined }
if_line_data = 如果第 { $line } 行是数据：{ $fix }
header_one_short = 第 { $line } 行有 { $cells }，表头却只有 { $width } 个
    .hint = 请在文件中补上缺少的列名；如果逗号是小数点：{ $fix }
names_from_line_alone = 只用第 { $line } 行作列名：{ $fix }

## Text, names and totals

file_not_utf8 = 文件不是 UTF-8 文本，需要指明编码
    .hint = 中文版 Excel 保存的是 GBK 编码：{ $fix }
    .hint_2 = 其他常见编码有 "big5"、"shift_jis"、"windows-1252" 和 "utf-16le"
workbook_no_sep_encoding = 工作簿不能用 `sep` 或 `encoding`
    .hint = 请去掉这个选项
read_each_full_width = 已把单元格之间的全角“{ $wide }”读作“{ $plain }”。
named_columns_whose_header = 已为表头空白或重复的列命名：{ $changed }。
column_is_named = 第 { $position } 列为 { $name }
not_same_unit = “{ $first }”和“{ $other }”的单位不同
    .hint = 可以用 `contains` 筛出同一单位的行；或用 `replace` 去掉单位，再换算数值
quote_opens_line_never = 第 { $line } 行的引号没有闭合
    .hint = 请在文件中补上引号；引号内的文本若含引号，要连写两个
quote_opens_line_swallows = 第 { $line } 行有一个多余的引号，到下一个引号为止的各行都被并入了同一个单元格
    .hint = 请从文件中删去它；或给整个单元格加上引号，并把其中的引号连写两个
ragged_line = 第 { $line } 行有 { $cells }，数据表却有 { $columns }：“{ $text }”
    .hint = 文件是按“{ $separator }”读入的；请改正这一行（含分隔符的文本要加引号），或用 `sep` 另指定分隔符
    .hint_2 = 如果数据表在这一行之前就结束了：{ $fix }
task_reading = 正在读入
file_not_valid_text = 文件不是有效的 { $name } 文本
    .hint = 请核对编码，或另存为 UTF-8
piped_input_too_long = 管道输入的上限是 { $limit } GB，请先存成文件再读入
left_out_summary_rows = 已略去 { $summary_rows }：{ $named }；把 `rows=` 设为总行数可保留所有行。
line_with_text = 第 { $line } 行（“{ $text }”）
row_sum_other_rows = 第 { $row } 行等于其余各行之和。如果它是合计行，请去掉：filter row() != { $row }

## Empty parts and decimal marks

left_out_right_table = 已略去数据表右侧空列之外的 { $cells }。
column_has_both_marks = 列 `{ $name }` 的小数点既有句点也有逗号
column_reads_two_ways = 列 `{ $name }` 有两种读法，分不清是小数点还是千位分隔符
problem_shown_by_cell = { $problem }，如第 { $line } 行的“{ $cell }”
if_under_a_thousand = 如果 { $cell } 小于一千：{ $fix }
if_over_a_thousand = 如果 { $cell } 大于一千：{ $fix }
if_decimal_mark_is = 如果“一点五”写作 1{ $mark }5：{ $fix }
skipped_empty = 已跳过 { $count }。

## Workbooks

file_cannot_read_workbook = 这个文件无法作为工作簿读入（技术细节：{ $cause }）
    .hint = 请用电子表格软件打开，另存为 .xlsx 或 .csv
workbook_has_no_sheet = 其中没有工作表
empty_file = 找不到数据表：文件是空的
noun_sheet = 工作表
other_sheets = 其他工作表（可用 `sheet=` 选择）：{ $others }。
workbook_too_large = 这个 { $size } kB 的工作簿解压后超过 { $limit } MB
    .hint = 如果数据表确实这么大，请把工作表另存为 .csv
empty_sheet = 找不到数据表：工作表是空的
not_range_cells = “{ $range }”不是单元格区域
    .hint = 写法如：range="A1:F26"
empty_range = 工作表的 { $range } 区域是空的

## What was done to columns

read_currency_signs = 已去掉货币符号：{ $columns }。
read_leading_zeros = 已去掉开头的 0（用 `text=[…]` 可保留）：{ $columns }。
read_percent_signs = 已去掉百分号，5% 读作 5：{ $columns }。
read_apostrophes = 已去掉 =、+、-、@ 前面防止被当作公式的单引号：{ $columns }。
read_padded_names = 已去掉中文名称中用于对齐的空格：{ $columns }。
read_thousands_separators = 已去掉千位分隔符：{ $columns }。
read_merged_cells = 已把合并单元格的值填入它覆盖的每个单元格：{ $columns }。
kept_dates_in_either_order = 无法判断日期是日在前还是月在前，保留为文本（可用 `dates=dmy` 或 `dates=mdy` 指明）：{ $columns }。
kept_partly_numbers = 虽有不少单元格是数值，仍保留为文本（`describe` 可查看其余内容，`na=` 可把它们设为缺失值）：{ $columns }。
kept_units = 数值后带有单位或标记，保留为文本（`number(x)` 可取出数值）：{ $columns }。
unusable_with_words = 含有不是数值的单元格，暂不可用（可用 `describe` 查看）：{ $columns }。
unusable_with_formulas = 含有未保存计算结果的公式，不可用：{ $columns }。
read_brackets_as_negative = 已把带括号的数读作负数，(5) 即 -5：{ $columns }。
read_missing_marks = 已把“..”和“:”读作缺失值：{ $columns }。
read_missing_words = 已把 N/A、NaN、null 和“.”读作缺失值：{ $columns }。
read_typed_shares = 已把以文本输入的 5% 读作 0.05，与同列其他单元格一致：{ $columns }。
read_as_dates = 已读作日期：{ $columns }。
read_decimal_commas = 已把逗号读作小数点：{ $columns }。
read_full_width_letters = 已把全角字母和数字转为半角：{ $columns }。
read_error_cells = 已把 #DIV/0! 等电子表格错误值读作缺失值：{ $columns }。

## The form of a file

form_commas = 逗号分隔
form_semicolons = 分号分隔
form_tabs = 制表符分隔
form_bars = 竖线分隔
form_separated_by = 以 { $mark } 分隔
form_spaces = 空格分隔
form_lines = 每行一个值
form_sheet = 工作表 { $name }
form_gzip = { $form }，gzip 压缩
