## Lists and counts

list_separator = 、
list_and_more = { $shown } 等（另有 { $more } 个）
count_cells = { $digits } 个单元格
count_clusters = { $digits } 个聚类
count_coefficients = { $digits } 个系数
count_columns = { $digits } 列
count_distinct_models = { $digits } 个不同的模型
count_draws = { $digits } 次抽样
count_empty_columns = { $digits } 个空列
count_empty_rows = { $digits } 个空行
count_files = { $digits } 个文件
count_groups = { $digits } 组
count_items = { $digits } 个元素
count_models = { $digits } 个模型
count_new_cells = { $digits } 个新单元格
count_nonzero_coefficients = { $digits } 个非零系数
count_predictors = { $digits } 个自变量
count_report_blocks = { $digits } 个报告块
count_rows = { $digits } 行
count_steps = { $digits } 步
count_summary_rows = { $digits } 个汇总行
count_tables = { $digits } 个数据表
count_terms = { $digits } 项
count_test_rows = { $digits } 行测试数据
count_values = { $digits } 个值

## Unknown names

unknown_name = 找不到{ $what } `{ $name }`
letter_case_matters = 名称区分大小写：是不是要写 `{ $near }`？
did_you_mean = 是不是要写 `{ $near }`？
choices_are = 可选的有：{ $choices }

## Limits and failures

would_need_gb_memory = { $what }需要 { $size } GB 内存（{ $rows } × { $columns } 个数），超过 { $limit } GB 的上限
    .hint = { $fix }
made_table_too_large = 结果将有 { $rows } 行、{ $columns } 列，超过 { $limit } 个单元格的上限
    .hint = 请先用 `keep` 只保留需要的列
eigenvalue_problem_did_not = 特征值计算不收敛

## Values

expected_finite_number = 这里需要有限的数值
expected_number_found = 这里需要数值，得到的却是{ $found }
past_limit = { $number } 超过了上限 { $most }
expected_whole_number_least = 这里需要不小于 { $least } 的整数，得到的却是 { $number }
expected_text_quotes_found = 这里需要加引号的文本，得到的却是{ $found }
expected_truth_value = 这里需要 true 或 false，得到的却是{ $found }
expected_value_column_values = 这里需要一个值或一列值，得到的却是{ $found }
value_has_no_fields = { $found }没有字段
noun_field = 字段
values_cut_short = { $shown }, …（共 { $count } 个）
value_is_missing = 缺失值
value_is_number = 数值
value_is_truth = 逻辑值
value_is_text = 文本
value_is_column = { $kind }列
value_is_list = 列表
value_is_record = 一组带名称的值
value_is_table = 数据表
value_is_model = 模型
value_is_result = 命令 `{ $kind }` 的结果

## Long work

stopped_ctrl_c_nothing = 已被 Ctrl-C 中止，未做任何改动
thread_cannot_started = 无法启动线程：{ $cause }
work_ended_without_result = 计算意外结束，没有得到结果
said_of = { $name }：{ $note }
