## Values of the wrong kind

expected_numbers_found_dates = 这里需要数值，得到的却是日期
    .hint = days(d)、year(d) 和 month(d) 可以把日期转为数值
expected_numbers_found = 这里需要数值，得到的却是{ $found }
expected_condition = 这里需要一个条件（true 或 false），得到的却是{ $found }
    .hint = 请写成比较式，如 x > 0 或 x == 1
sides_differ_in_length = 一边有 { $values }，另一边却有 { $length } 个
row_values_in_summary = `{ $code }` 每行都有一个值，而每组只能有一个值
    .hint = 请先汇总，如 mean({ $code })；或把它也用作分组变量
expected_value_found = 这里需要一个值，得到的却是{ $found }
cannot_part_model = `{ $name }` 不能用在模型中

## Functions

poly_makes_several_columns = `poly` 会生成多列，只能用作公式中的一项
count_needs_table = `count()` 需要数据表
    .hint = 请先用 `load` 读入数据
row_needs_table = `row()` 需要数据表
    .hint = 请先用 `load` 读入数据
column_needs_table = `column(…)` 需要数据表
    .hint = 请先用 `load` 读入数据
no_function = 找不到函数 `{ $name }`
    .hint = { $advice }
habit_splines = 自然三次样条（即 R 的 `ns`）请写作 spline(x, df=4) 或 spline(x, knots=[…])
habit_lead = 请先把各行倒序排列，再用 lag(x)
habit_count = 行数用 count()
habit_list = 列表用方括号表示：[1, 2, 3]
habit_logarithm = 自然对数写作 log(x)
habit_nrow = 数据表的行数用 len(数据表)
habit_unique = 不重复的取值用 levels(x)
habit_spelled = 这里写作 { $code }
habit_written = 这里的写法是 { $code }
habit_field = 它是模型的一个字段：m${ $field }
noun_function = 函数
function_has_no_argument = `{ $name }` 没有参数 `{ $argument }`
    .hint = 用法：{ $usage }
no_place_argument = 这个参数对 `{ $name }` 来说是多余的
    .hint = 用法：{ $usage }
function_needs_argument = `{ $name }` 缺少参数 `{ $argument }`
    .hint = 用法：{ $usage }
quantile_p_between = 分位数的 p 应在 0 和 1 之间
scale_needs_values_vary = `scale` 要求各个值都有定义，且不全相同

## Groups

happened_group = 出错的组是 { $group }
text_some_groups_numbers = 结果在有些组中是文本，在另一些组中是数值
wrong_length_for_group = 这一组有 { $rows }，结果却有 { $values }

## Names and undefined values

both_column_variable = `{ $name }` 既是列名，又是变量名
    .hint = 指变量时请写 {"{"}{ $name }{"}"}；指列时请给变量换个名字
no_column = 找不到列 `{ $name }`
    .hint = 文本要加引号："{ $name }"
noun_name = 名称
text_longer_limit_mb = 文本长度超过 { $limit } MB 的上限
dot_outside_formula = `.` 只能用在公式的右边
formula_needs_verb = 公式前面要有命令
    .hint = 请写成：fit { $expr }
model_fitted_another_table = 这个模型是用另一个数据表拟合的，它的 `{ $name }` 与这些行不对应
    .hint = 用 `predict` 可以对任意行求值
arithmetic_empty_list_would = 与空列表做运算会丢掉另一边的值
    .hint = 要向列表添加元素，请写：append(a, x)
text_not_column_name = `{ $expr }` 是文本“{ $text }”，而不是同名的列
    .hint = 指列时请写：column({ $variable })
    .hint_2 = 指文本时请写："{"{"}{ $variable }{"}"}"
undefined_value = `{ $name }` 没有定义
undefined_for_item = `{ $name }` 在第 { $item } 个元素处没有定义
undefined_in_row = `{ $name }` 在{ $row }没有定义
infinite_in_row = `{ $name }` 在{ $row }是无穷大
leave_such_rows_out = 可以用 `filter` 去掉这些行，像 log(x + 1) 那样先平移，或用 `ifelse` 把它们设为缺失值
wrong_length_for_table = 这里有 { $values }，数据表却有 { $rows }

## Operators and lists

any_several_values_write = 要判断是否等于几个值之一，请用 `in`
does_not_join_two = `{ $symbol }` 不能用在两个值之间
comparison_na_always_missing = 与 NA 比较的结果总是缺失值
    .hint = 判断是否缺失请用 is_na(x)
cannot_be_compared = { $left }不能与{ $right }比较
    .hint = 文本和日期要加引号，如 "2020-01-31"；数值不加
needs_text_both_sides = `in` 的两边必须同为文本或同为数值
too_many_generated_values = 这将生成 { $length } 个值，超过 { $limit } 个的上限
list_too_large = 列表嵌套超过 { $depth } 层，或元素超过 { $limit } 个
steps_never_lead_from = 以 { $by } 为步长，无法从 { $from } 到达 { $to }
no_item_counted_from = 没有第 { $at } 个元素：共有 { $items }，从 1 开始编号
index_name_quotes_position = 下标应是加引号的名称、位置，或与各元素一一对应的条件
choice_text_other_not = 两个备选值一个是文本，另一个不是
    .hint = 要么都加引号，要么都不加

## Levels, dates, files and times

noun_level = 水平
levels_leaves_out = `levels` 漏掉了 { $unnamed }
    .hint = 请列出所有水平；或先用 `lump` 合并、用 `filter` 去掉其余的水平
breaks_two_more_rising = `breaks` 应是两个或更多递增的数
    .hint = 写法如：cut(age, [0, 18, 65, Inf])
expected_dates_such_found = 这里需要 "2020-01-31" 这样的日期，得到的却是{ $found }
not_file_pattern = 文件名的通配符写法有误（技术细节：{ $cause }）
folder_cannot_read = 无法读取文件夹：{ $cause }
no_file_matches = 没有与“{ $pattern }”匹配的文件
    .hint = 查找的路径是 { $full }
time_needs_value_each = `time` 必须每行都有一个值
time_in_two_rows = 时间 { $time } 出现在两行中，无法确定先后
    .hint = 面板数据请按个体分别计算：derive before = lag(x, time=year) by firm
habit_trials = 若是 n 次试验中的事件次数，请写：fit events ~ … with trials=n
