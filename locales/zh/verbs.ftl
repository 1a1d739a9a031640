## Checks before a run

verb_misused = { $problem }
    .hint = 写法：{ $usage }
verb_takes_no_clause = `{ $name }` 不能带 `{ $clause }`
verb_takes_no_equation = `{ $name }` 在这里不能用 `=`
verb_given_too_much = `{ $name }` 不接受这么多项
verb_given_too_little = `{ $name }` 后面缺少内容
expected_form = 这里应写{ $noun }的名称
expected_equation = 这里应写成“名称 = 值”
no_data_option = 命令作用于当前数据表，因此没有 `data=`
    .hint = 要用别的数据表，请在末尾加上：from { $value }
options_follow_word = 选项要写在 `with` 之后
    .hint = 请写成：… with { $left }={ $value }
formula_needs_tilde = 公式用 `~`，不用 `=`
    .hint = 请写成：fit { $left } ~ { $value }
equals_does_not_compare = `=` 不表示比较
    .hint = 请写成：{ $name } { $left } == { $value }
terms_joined_fit = 各项之间用 `+` 连接：fit { $joined }
pick_columns_table_keep = 要选取数据表的列，请写：keep { $joined }

## Outputs that clash

two_report_blocks_would = 两个报告块都要写入 { $path }
    .hint = 请把循环变量写进路径，例如 "out/{"{"}group{"}"}.html"
two_saves_would_write = 两条 `save` 语句都要写入 { $path }
    .hint = 请分别取名；{"{"}值{"}"} 里的 / 和 : 等符号都会变成 _
    .hint_2 = 若有意覆盖文件，请两次都直接写出相同的文件名
output_clashes_with_figure = 两项输出都要写入 { $path }，其中一项是 Markdown 报告的插图
    .hint = 不要把其他文件放进报告的插图文件夹
output_clashes_with_report = 两项输出都要写入 { $path }，其中一项是 --report
    .hint = 请分别取名
outputs_clash = 两项输出都要写入 { $path }
    .hint = 请分别取名

## Criteria

given_folds_cannot_combined = 已指定各折时，不能再用 `k` 或 `repeats`
folds_column_among_candidates = 用于分折的列 `{ $name }` 也在候选变量之中
    .hint = 请把它从模型中去掉：… ~ . - { $expr }
folds_column_gives_each = `folds` 应是标明各行属于哪一折的列
    .hint = 要指定折数，请写 k={ $expr }
fold_missing = { $row }所属的折缺失
noun_criterion = 准则

## Making columns

derived_is_missing = { $name } 有 { $rows }缺失。
no_median_to_impute = `{ $name }` 是日期列或空列，没有中位数
    .hint = 请用 `derive` 和 fill(…) 给它赋值
nothing_missing_new_rows = 没有缺失值；新数据如有缺失，将会填补。
not_filled_having_no = 以下各列没有中位数，未填补：{ $skipped }。
derived_is_infinite = `{ $expr }` 在{ $row }为无穷大
    .hint = 请用 `filter` 去掉这些行，或像 log(x + 1) 那样平移取值，或用 `ifelse` 把它们设为缺失值
column_replaced = { $name }（已替换）
column_filled = { $name } 的 { $cells } 个填为 { $value }
derived_columns = 已生成 { $columns }。
filled_cells = 已填补 { $cells }：{ $columns }。

## Files

input_is_not_overwritten = 本脚本读取过 { $path }，因此不能覆盖它
    .hint = 请换一个文件名
path_comes_from_value = 路径 "{ $name }" 来自一个值，且指向所在文件夹之外
    .hint = 请把文件夹写在引号里，把值写在花括号里："../out/{"{"}name{"}"}.html"
name_does_not_say = 从文件名 { $path } 看不出要写成哪种格式
    .hint = 扩展名应为 .{ $extensions }
file_cannot_be_read = 无法读取 "{ $name }"：{ $cause }
system_not_found = 文件或文件夹不存在（系统错误 { $code }）
system_permission_denied = 没有权限（系统错误 { $code }）
system_is_folder = 这是一个文件夹（系统错误 { $code }）
system_is_no_folder = 路径中有一段不是文件夹（系统错误 { $code }）
system_file_exists = 已有同名文件（系统错误 { $code }）
system_disk_full = 磁盘已满（系统错误 { $code }）
system_quota_exceeded = 超出磁盘配额（系统错误 { $code }）
system_file_too_large = 文件过大（系统错误 { $code }）
system_read_only = 文件系统是只读的（系统错误 { $code }）
no_file = 找不到文件 "{ $name }"
did_you_mean_file = 是不是 "{ $near }"？
path_script_starts_from = 脚本中的路径从脚本所在的文件夹算起；直接输入的路径从工作目录算起

## Help

noun_help_on = 帮助主题
help_lists_topics = 只输入 `help` 可列出所有主题

changed_while_being_read = "{ $name }" 在读取过程中被改动了
    .hint = 请等其他程序写完后再试

## Inspecting a model

fits_significantly_better = { $large } 的拟合效果显著更好。
fits_no_significantly_better = { $large } 的拟合效果并不显著优于 { $small }。
anova_takes_model_two = `anova` 需要一个或两个模型
correlation_needs_two_number = 计算相关系数需要两个数值列
    .hint = 请写成：correlate x, y
constant_infinite_rows_no = `{ $columns }` 在这些行中是常数或含无穷大，无法计算相关系数
dropped_missing_values_rows = 共 { $rows_2 }，因有缺失值剔除了 { $rows } 行。
model_fits_exactly_no = 该模型完全拟合，没有残差可供分析
box_cox_needs_positive = Box–Cox 变换要求因变量为正，而 `{ $response }` 在{ $row }不是正数
    .hint = 请先用 `derive` 给它加上一个常数
box_cox_needs_model = Box–Cox 变换要求模型含常数项
data_reject = 拒绝原假设。
data_do_not_reject = 不能拒绝原假设。
matrix_correlations = 这个相关系数矩阵
name_columns_you_want = 请指明需要的列

## Joining

added_found_no_match = 已添加 { $name } 中未能匹配的 { $rows }。
dropped_found_no_match = 已剔除未能匹配的 { $rows }，例如 { $examples }。
join_left_unmatched = 有 { $rows }未能匹配，例如 { $examples }；这些行在新增的列中为缺失值。
joined_matched_new_columns = 已合并 { $name }：{ $rows }中有 { $matched } 行匹配成功。新增的列：{ $added }。
join_needs_columns_match = `join` 需要指明按哪些列匹配
    .hint = 请在末尾加上：by { $example }
join_key_absent = { $name } 中没有列 `{ $absent }`
rename_gives_keys_name = 可用 `rename` 统一匹配列的名称
join_columns_in_both = 两个数据表都有 { $twice }
    .hint = 请把它们也作为匹配列，或在其中一个表里用 `rename` 改名、用 `drop` 删除
join_key_types_differ = 匹配列 `{ $key }` 在本表中是{ $ours }列，在 { $name } 中却是{ $theirs }列
    .hint = 请用 text=[{ $code }] 把两者都读作文本，或用 number(…) 转为数值
join_is_ambiguous = { $name } 的第 { $first } 行和第 { $again } 行都是 { $keys }，无法唯一匹配
    .hint = 请增加匹配列，或先用 `summarize` 汇总该表，或改以该表为主来合并本表

## Judging

bias_takes_two_models = `bias` 需要两个模型
about_test_errors_no = `{ $option }` 用于测试误差，但这里没有测试集
    .hint = 请用 `test=` 给出 `split` 分出的数据表，或改用 `validate`
models_fitted_different_rows = 这些模型拟合所用的行不同，各模型的误差按各自的行计算。
folds_keep_together_rows = 分折时，`CV(folds=…)` 分在一起的行仍在同一折。
tuned_given_folds_do = { $name } 是按指定的折调参的，而这些折未涵盖其他模型的行
    .hint = 请为所有模型指明分折的列：with folds=列名

## Loading

noun_bundled_table = 内置数据表
file_name_goes_quotes = 文件名要加引号：load "{ $name }"
file_name_goes_quotes_write = 文件名要加引号
    .hint = 请写成：load "{ $path }"
happened_in_file = 问题出在 { $path } 中
saved_model_read_takes = 已保存的模型按原样读入，不接受读取选项
the_typed_table = 脚本中的数据表
loaded_files = 已读入 { $files }：{ $shape }。
loaded_table = 已读入 { $name }：{ $shape }（{ $form }）。

## Methods

search_model_least_squares = 搜索得到的模型已经是最小二乘估计
    .hint = 请去掉 `refit`
elastic_net_takes_alpha = 弹性网的参数要么是 `alpha` 和 `lambda`，要么是 `l1` 和 `l2`
ridge_keeps_every_term = 岭回归保留所有项，因此不能用 `size` 或 `max_terms`
    .hint = 请改用 lasso 或 enet
k_another_name_lambda = `k` 是 `lambda` 的别名
    .hint = 两者只给一个即可
grid_from_values = 网格应有 1 到 { $grid_values } 个值
lambda_is_invalid = λ 不能是负数、缺失值或无穷大
in_is_above_out = `in`（{ $enter }）大于 `out`（{ $leave }），搜索可能陷入死循环：p 值介于两者之间的项会被反复引入和剔除
    .hint = `in` 不应大于 `out`：stepwise(in={ $leave }, out={ $enter })
loop_adds = 引入 { $term }（p = { $p }）
loop_removes = 剔除 { $term }（p = { $p }）
data_fall_into_loop = 这组数据正会如此循环：{ $steps }，周而复始
rule_greater_than = 大于 { $least }
rule_positive_up_to_ten = 大于 0 且不超过 10
rule_p_value = 是大于 0 且不超过 1 的 p 值

## What is current

verb_usage = 写法应为：{ $usage }
noun_result_named = 结果
no_table_yet = 还没有数据表
    .hint = 请先读入数据：load "data.csv"，或试试：load cement
no_model_yet = 还没有模型
    .hint = 请先拟合模型，例如：fit y ~ .
expected_table_found = 这里应是数据表，实际是{ $found }
expected_model_found = 这里应是模型，实际是{ $found }
    .hint = 可用 `as` 给模型命名：fit y ~ x as m

## Options

option_has_no_place = `{ $name }` 不接受这一项
    .hint = 写法：{ $usage }
given_twice = `{ $name }` 给了两次
no_such_option = `{ $name }` 没有选项 `{ $option }`
from_picks_table = 命令作用于当前数据表；要用别的表，请写 `from 表名`
option_goes_in_parentheses = 它应写在方法的括号里，例如：{ $verb } { $name }({ $option }=…)
option_follows_method = 它应写在方法之后：{ $verb } { $name } with { $option }=…
title_follows_shown_result = 标题写在 `with` 之后，且只用于会显示结果的命令
option_title_of_any_verb = 表或图的标题。
takes_no_options = 它没有任何选项
noun_option = 选项
word_is_no_choice = `{ $param }` 不能是 `{ $text }`
    .hint = 可选的有 { $words }
cannot_choose_adding_term = { $name } 不能用来选择模型：增加自变量不会使它变差，所以它总是选中全模型
    .hint = 请改用 adjR2、Cp、AIC、BIC 或 CV，它们会惩罚多余的项
number_breaks_rule = 取值必须{ $rule }，现在是 { $number }
in_option = `{ $name }`：{ $problem }
rule_share = 大于 0 且小于 1
rule_not_negative = 大于或等于 0

## Predicting

expected_name_value = 这里应写成“名称 = 值”
    .hint = 例如：predict x1=190, x3=[110, 114]
noun_input = 自变量
option_among_inputs = 选项要写在 `with` 之后：… with { $name }={ $value }
expected_table_file_name = 这里应是数据表、文件或“名称 = 值”，实际是{ $found }
heading_predictions_from = { $name } 对 { $scale } 的预测
caption_prediction_intervals = 预测值、均值的 { $level } 置信区间与个别值的 { $level } 预测区间
caption_point_predictions = 预测值
input_column_now = 输入数据的 { $name } 列已改名为 { $free }。
no_prediction_fit_dropped = 拟合时剔除的 { $rows }没有预测值。

## Rows and columns

not_name_column = 这不能用作列名
    .hint = 含空格或符号的名称要加反引号：`{ $expr }`
column_name_cannot_empty = 列名不能为空，也不能含反引号或换行符
those_dropped_condition_missing = 剔除的行中，有 { $rows }因缺失值而无法判断条件。
kept_rows = 共 { $rows }，保留了 { $kept } 行。
no_columns_left = 这样数据表将一列不剩
kept_columns = 已保留 { $names }；数据表现有 { $shape }。
dropped_named_columns = 已删除 { $names }；数据表现有 { $shape }。
column_renamed = { $old } 改为 { $new }
new_name_comes_first = 新名称写在前面：rename { $value } = { $new }
renamed_name_is_taken = 将有两列都叫 `{ $twice }`
    .hint = 请先用 `drop` 删除原有的列
renamed_columns = 已改名：{ $changes }。

## Control

assertion_does_not_hold = 该断言不成立
first_fails_item = 最先在第 { $failed } 项不成立
assertion_left_side = `{ $left }` 的值是 { $value }
only_table_model_can = 只有数据表或模型才能设为当前对象，而这是{ $found }

## Options of reading

about_reading_file_none = `{ $name }` 是读取文件的选项，而这里没有读取文件
cannot_separate_cells = "{ $sep }" 不能用作分隔符
    .hint = 请给出单个符号（如 ";"），或写 "tab"、"space"
no_encoding = 没有 "{ $label }" 这种编码
    .hint = 常用的有 "gbk"、"gb18030"、"big5"、"shift_jis" 和 "windows-1252"
decimal_mark_is_invalid = 只能是 "." 或 ","

## Reshaping

value_not_column_column = 这是单个值，不是一列
    .hint = 列名要加反引号
sorted_rows = 已按 { $keys } 对 { $rows }排序。
names_values_must_two = `names` 和 `values` 必须是不同的两列
reshaped_name_is_taken = 将有两列都叫 `{ $name }`
    .hint = 请先用 `rename` 给原有的列改名，或用 `drop` 删除它
longer_needs_columns_turn = `longer` 需要指明把哪些列转为行
longer_mixes_types = `{ $numbers }` 是数值，`{ $text }` 是文本，不能放进同一列
    .hint = 请去掉其中一列，或用 `derive` 和 number(…) 把文本转为数值
made_longer = 已将 { $columns }转为 { $names } 和 { $values }；数据表现有 { $shape }。
wider_name_is_missing = `{ $name }` 在{ $row }缺失，不能用作列名
    .hint = 请先用 `filter` 去掉这些行
wider_rows_clash = 第 { $earlier } 行和第 { $row } 行都对应 { $keys }
    .hint = 请保留能区分它们的列，或先用 `summarize` 汇总
no_row_gave_value = 有 { $new_cells }没有对应的值。
made_wider = 已生成列 { $headers }；数据表现有 { $shape }。

## Saving

save_needs_file = `save` 需要文件名
    .hint = 请写成：save with file={ $example }
table_saved_csv_xlsx = 数据表只能保存为 .csv、.xlsx 或 .parquet
only_table_result_can = 只能保存数据表或结果，而这是{ $found }
    .hint = 用 `report` 块或 --report 可以输出任何值
saved_the_model = 模型已保存到 { $path }。
saved_table = 已保存到 { $path }：{ $shape }。
text_starts_got_apostrophe = 以 =、+、- 或 @ 开头的文本前已加上单引号，以免被电子表格当作公式执行。保存为 .xlsx 则保持原样。

## Choosing

no_candidates_yet = `{ $name }` 从 `fit` 的各项中选择，但还没有拟合过模型
    .hint = 请先拟合含全部候选变量的模型：fit { $response } ~ .
no_candidates_or_table_yet = `{ $name }` 从 `fit` 的各项中选择，但还没有拟合过模型
    .hint = 请先读入数据，再拟合含全部候选变量的模型：fit y ~ .
noun_candidate_term = 候选项
keep_alone_more_size = 仅 `keep` 就有 { $columns }，超过了要求的模型大小
keep_too_many = `keep` 有 { $columns }，而数据只有 { $rows }，不足以估计
size_candidates_only = `size` 为 { $size }，但候选变量只有 { $columns }
size_above_max_terms = `size` 大于 `max_terms`
    .hint = 两者只给一个即可
gives_no_weights = { $name } 不能给出权重
    .hint = 模型平均请用 Cp、PRESS、AIC、AICc、BIC 或 EBIC
noun_method = 方法

## Simulating

must_numbers_none_missing = 必须都是数值，不能缺失，也不能超过 1e100
correlation_must_between = 有 { $predictors }时，该相关系数必须在 { $least } 和 1 之间
no_covariance_form = 没有这种形式的协方差 `{ $name }`
    .hint = 请写 identity、ar1(0.5)、equal(0.3)，或 [[1, 0.5], [0.5, 1]] 这样的矩阵
covariance_list_rows_numbers = 有 { $predictors }时，协方差矩阵应有 { $p } 行，每行 { $p } 个数
simulate_needs_from_million = `simulate` 需要 1 到 100 万个真实系数
    .hint = 例如：simulate n=100, beta=[2, 0, 1]
simulated_table = 已模拟 { $rows }数据，含 y 和 { $predictors }，其中 { $important } 个对 y 有影响。
noun_simulated_table = 这个数据表
simulate_fewer_rows_predictors = 请减少模拟的行数或自变量个数
rule_zero_to_huge = 在 0 到 1e100 之间

## Splitting

held_out_rows_need = 留出的行需要一个名称
    .hint = 请写成：split { $subject } as holdout
share_leaves_side_empty = 按 { $share } 的比例划分 { $units }，会有一边为空
    .hint = 比例应在 0 和 1 之间，例如 0.25
moved_into_stay_current = 已将 { $rows }移入 { $name }；当前数据表还有 { $rest } 行。
cluster_missing = { $row }所属的群缺失
    .hint = 请先用 `filter` 去掉这些行
cluster_lies_two_groups = { $row }所属的群跨了 `by` 的两个组
    .hint = 请按在每个群内取值相同的列分组

## Stacking

not_every_table_others = 并非每个数据表都有 { $partial }；没有的记为缺失值。
column_source_already_tables = 已有名为 source 的列，因此各表的名称记在 { $source } 列。
stack_mixes_percents = `{ $name }` 在 { $with } 中带百分号，在 { $without } 中不带，无法判断 5% 是 5 还是 0.05
    .hint = 请逐个读入，用 `derive` 统一 `{ $name }` 的单位，再用 `stack` 合并
stack_mixes_types = `{ $name }` 在 { $numbers } 中是数值，在 { $text } 中是文本
    .hint = 请用 text=[{ $code }] 一律读作文本，或用 `na` 指明表示缺失的词
stacked_tables = 已纵向合并 { $tables }：{ $shape }。

## Summaries

summary_name_is_taken = 将有两列都叫 `{ $name }`
    .hint = 请给这个汇总量换个名称
summarised = 已将 { $rows }汇总为 { $groups }。

option_language = 结果、错误信息、图和报告所用的语言：`en` 为英文，`zh` 为中文。
    .default = 终端的区域设置，否则为 en
option_source = 设为 `false` 时，报告中不含源代码、读入和整理数据的记录以及校验和。
    .default = true
link_not_of_family = link={ $link } 不适用于该分布族
    .hint = binomial 可用 logit、probit 或 cloglog；poisson、negbin 和 gamma 使用 log
dispersion_is_not_fixed = `dispersion=estimate` 仅用于 family=poisson 和 family=binomial
    .hint = 最小二乘和 negbin 本身就会估计离散程度，请去掉该选项
no_overdispersion = 这些计数的变异不超过泊松分布，θ 将趋于无穷
    .hint = 请用 family=poisson，它是负二项分布的极限
criterion_needs_squares = { $name } 需要残差平方和，而 family={ $family } 没有
    .hint = 请改用 AIC、AICc、BIC、EBIC 或 CV
criterion_needs_likelihood = { $name } 需要似然函数，而使用 `dispersion=estimate` 或泊松因变量不是整数时没有似然函数
    .hint = 请改用 CV 或按 p 值选择；对于计数，family=negbin 有似然函数
caption_mean_intervals = 含均值的 { $level } 置信区间
quasi_is_an_option = 拟似然是相应分布族的一个选项
    .hint = 请写 `family=poisson, dispersion=estimate`，binomial 同理
offset_is_a_term = 偏移项应写在公式中：y ~ x + offset(log(t))
parts_with_ar = `{ $name }` 需要把各行分开，而 `ar` 已把每一行与前一行混合
    .hint = 请对不带 `ar` 的拟合作此检验；作 Chow 检验时可用 `se=HAC` 处理自相关
caption_new_row_intervals = 含新观测的 { $level } 预测区间
