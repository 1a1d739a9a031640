## Binding a formula to a table

expected_formula_between_response = 这里需要公式，因变量和各项之间用 `~` 连接
    .hint = 写法如：fit y ~ x1 + x2
response_cannot_also_predictor = 因变量不能同时作自变量
    .hint = 请从公式右边去掉 `{ $name }`
left_out_only_level = { $singles } 在所用的行中只有一个水平，未纳入模型。
model_is_empty = 这个模型既没有自变量，也没有常数项
weight_negative = { $row }的权重是负数
    .hint = 权重是方差的倒数，不能小于 0
left_out_weight_zero = 已略去权重为 0 的 { $rows }。
too_few_weighted_rows = 拟合至少需要 2 行权重大于 0 的数据
design_too_wide = 加入 `{ $name }` 后，设计矩阵超过 { $limit } 列
    .hint = 请减少参与交互的分类变量，或用 `lump` 合并少见的水平
numbers_fit_here_column = `{ $name }` 在拟合时是数值，这里却是{ $kind }列
orthogonal_polynomials_degree_need = { $degree } 次正交多项式需要多于 { $degree } 个不同的取值
level_fit_never_saw = `{ $name }` 在{ $row }取“{ $level }”，拟合时没有出现过这个水平
    .hint = 已有的水平是：{ $levels }
    .hint_2 = 加上 `with unseen=missing`，这些行的预测值将记为缺失

## The dot

dot_without_source = 公式中的 `.` 不包括 { $names }（因变量由其算出）。
dot_without_derived = 公式中的 `.` 不包括 { $names }（由因变量算出）。
dot_without_weights = 公式中的 `.` 不包括 { $names }（已用作权重）。
dot_without_row_names = 公式中的 `.` 不包括 { $names }（行名）。
dot_without_empty = 公式中的 `.` 不包括 { $names }（全部缺失）。
dot_without_dates = 公式中的 `.` 不包括 { $names }（日期；可用 days(…) 或 year(…) 转为数值）。
dot_without_labels = 公式中的 `.` 不包括 { $names }（名称或编号，几乎每行都不同）。
dot_without_one_level = 公式中的 `.` 不包括 { $names }（只有一个水平）。
looks_like_id_counter = `{ $name }` 像是编号或序号，却被 `.` 当作了自变量
    .hint = 如果它不是自变量，请写：. - { $column }

## Sizes, gaps and the original scale

cannot_undone = `{ $code }` 无法还原到原始尺度
    .hint = `scale=original` 能还原对单独一列所做的对数、开方、乘方以及与常数的四则运算
    .hint_2 = 负数取偶次方后，符号已无法恢复
values_too_large_to_square = `{ $name }` 的量级为 { $size }，太大，平方后可能溢出
values_too_small_to_square = `{ $name }` 的量级为 { $size }，太小，平方后可能丢失精度
change_unit_to_range = 请用 `derive` 换个单位，使量级介于 { $least } 和 { $most } 之间
missing_in_column = { $name } 缺 { $count } 个
dropped_missing_values = { $rows }中有 { $dropped } 行含缺失值，已删去（{ $counts }）。
too_few_rows_to_fit = { $left ->
        [1] 拟合至少需要 2 行数据，现在只有 1 行
       *[0] 拟合至少需要 2 行数据，现在一行也没有
    }
too_few_complete_rows = { $left ->
        [1] { $rows }中只有 1 行是完整的；各列的缺失情况：{ $counts }
       *[0] { $rows }中没有一行是完整的；各列的缺失情况：{ $counts }
    }
    .hint = 可以去掉缺失最多的列：.{ $minus }
    .hint_2 = 或先填补缺失值：derive { $name } = fill({ $name }, { $filler })

## Terms

removes_term_not_among = `-` 表示去掉一项，但它前面的各项中没有 `{ $absent }`
    .hint = 各项之间请用 `+` 连接；要求差，请写在 I(…) 里
nothing_to_take_term_from = `-` 表示去掉一项，但它前面没有任何项
no_meaning_between_terms = `{ $symbol }` 不能用在公式的两项之间
term_crossed_with_number = 项与数字不能构成交互项
crossed_sum_has_number = 括号内的和式后接 `^` 表示各项交互，而数字不是项
crossed_sum_has_minus = 括号内的和式后接 `^` 表示各项交互，其中的 `-` 表示去掉一项
crossed_to_whole_order = 交互的阶数必须是正整数，如 ^2
arithmetic_write_i = 要做算术运算，请写 I({ $expr })
terms_cut_short = …（共 { $count } 项）
formula_has_too_many_terms = 这将产生 { $count } 项，超过 { $limit } 项的上限
    .hint = 请减少参与交互的列，或降低交互的阶数
number_not_term = 数字不能作为公式中的一项
    .hint = 0 或 - 1 表示去掉常数项；算术运算要写在 I(…) 里
text_quotes_not_term = 加引号的文本不能作为公式中的一项
    .hint = 列名要用反引号括起来：`{ $name }`
formula_has_one_tilde = 一个公式只能有一个 `~`
term_crossed_itself_only = 一项与自身交互，结果仍是这一项
    .hint = 要表示平方，请写 { $operand }^2

## Variables

role_needs_numbers = { $role }必须是数值，而 `{ $expr }` 是{ $kind }列
    .hint = regfit 拟合的是数值型因变量的线性模型；“是/否”可以转为 0 和 1，如 I(x == "yes")
role_response = 因变量
role_weights = 权重
term_is_one_value = `{ $expr }` 是单个值，不是一列
    .hint = 对列的算术运算要写在 I(…) 里；变量中存的是列名时，用 {"{"}变量名{"}"} 表示那一列
only_numbers_powers_column = 只有数值才能乘方，而 `{ $base }` 是{ $kind }列
holds_dates = `{ $name }` 是日期
    .hint = 表示趋势可用 days({ $name })，表示季节可用 factor(month({ $name }))
in_the_degree = 多项式的次数：{ $problem }
