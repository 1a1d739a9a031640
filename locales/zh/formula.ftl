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
    .hint = `number(x)` 可读出文本中的数值
role_response = 因变量
role_weights = 权重
term_is_one_value = `{ $expr }` 是单个值，不是一列
    .hint = 对列的算术运算要写在 I(…) 里；变量中存的是列名时，用 {"{"}变量名{"}"} 表示那一列
only_numbers_powers_column = 只有数值才能乘方，而 `{ $base }` 是{ $kind }列
holds_dates = `{ $name }` 是日期
    .hint = 表示趋势可用 days({ $name })，表示季节可用 factor(month({ $name }))
in_the_degree = 多项式的次数：{ $problem }
role_trials = 试验次数
role_offset = 偏移项
dot_without_trials = 公式中的点号不含 { $names }（试验次数）。
dot_without_offset = 公式中的点号不含 { $names }（偏移项）。
offset_is_only_added = 偏移项只能与公式中的其他项相加
    .hint = 例如：fit claims ~ age + offset(log(years)) with family=poisson
new_rows_lack_offset = 模型含有偏移项 `{ $name }`，而新数据没有给出它
    .hint = 请给出 { $columns } 的数值
trials_need_counted_events = `trials` 须与事件次数和 family=binomial 一起使用
    .hint = 例如：fit dead ~ dose with family=binomial, trials=n
events_outside_trials = { $row }中 `{ $name }` 为 { $events }，而试验次数为 { $trials }
    .hint = 两者都应是整数，且事件次数介于 0 与试验次数之间
    .hint_2 = 若因变量是比例，请先化为次数：round(share * n)
left_out_no_trials = 已略去试验次数为 0 的 { $rows }。
response_in_row = { $row }中 `{ $name }` 为 { $value }
binomial_needs_two_values = 二项分布的因变量只能取 0 或 1，而{ $found }
    .hint = 若用另外两个数编码，请写 factor({ $name })；若按阈值分类，请写 I({ $name } > …)
    .hint_2 = 若是事件次数，请用 `trials=` 给出试验次数
count_is_negative = 计数不能为负，而{ $found }
    .hint = 若这是缺失值的代码，请在读入文件时使用 `missing=`
poisson_needs_counts = 泊松回归的因变量应是整数计数，而{ $found }
    .hint = 若是比率，请对计数建模并加上 offset(log(exposure))
    .hint_2 = 若是其他非负量，请加上 `se=HC0` 或 `dispersion=estimate`
negbin_needs_counts = 负二项回归的因变量应是整数计数，而{ $found }
    .hint = 若是其他非负量，请用 `family=poisson, se=HC0` 或 `family=gamma`
gamma_needs_positive = 伽马回归的因变量必须大于 0，而{ $found }
    .hint = `family=poisson, se=HC0` 拟合同样的均值，且允许取 0
response_has_many_levels = 因变量 `{ $name }` 是文本，有 { $count } 个水平：{ $levels }
    .hint = 文本因变量须恰有两个水平；若要比较某一水平与其余水平，请写 I({ $name } == "{ $last }")
    .hint_2 = 若其中有同一水平的不同写法，请用 `lower`、`trim` 或 `replace` 合并
linear_probability_model = `{ $name }` 只取两个值，最小二乘的预测可能超出其范围。如需逻辑回归，请加上 `with family=binomial`。
share_needs_trials = 二项分布的因变量应是事件次数，而{ $found }
    .hint = 若是 n 次试验中的比例，请写：fit round({ $name } * n) ~ … with trials=n
dot_without_clusters = 公式中的点号不含 { $names }（聚类变量）。
dot_without_absorbed = 公式中的点号不含 { $names }（已吸收的固定效应）。
key_is_one_value = `{ $item }` 是单个值，而不是一列
    .hint = 列名不加引号；column(name) 表示由文本指定的列
dot_without_groups = 公式中的点号不含 { $names }（分组变量）。
time_needs_series = `time` 用于为 `se=HAC` 或 `ar` 确定各行的顺序，而本次拟合两者都没有
    .hint = 请加上 `se=HAC` 或 `ar=prais`，或去掉 `time`
time_is_one_column = `time` 只接受一列
    .hint = 年和月可以这样合并：time=year * 12 + month
series_has_no_clusters = `se=HAC` 和 `ar` 只适用于单个时间序列，不能与 `cluster` 同用
    .hint = 对面板数据，单用 `cluster` 即可容许组内任意形式的序列相关
series_absorbs_nothing = `se=HAC` 和 `ar` 只适用于单个时间序列，不能与 `absorb` 同用
    .hint = 若是季节效应，请在公式中加入 factor({ $name })；若是面板数据，请将 `cluster` 与 `absorb` 同用
series_lost_row = 时间序列有间断：{ $row }位于序列中间，却因缺失值或权重为 0 而被剔除
    .hint = 请补上该值，或用 `filter` 保留没有间断的一段
series_repeats_time = `{ $name }` 在{ $first }和{ $second }都是 { $time }，而时间序列每期只能有一行
    .hint = 请用 `filter` 只保留一个序列；若是面板数据，请改用 `cluster`
series_has_gap = 时间序列有间断：`{ $name }` 从{ $first }的 { $from } 跳到{ $second }的 { $to }，超过了最短的间隔
    .hint = 请补上缺少的时期，或用 `filter` 保留没有间断的一段
    .hint_2 = 若各行本就是相邻的时期（如交易日），请按时间排序并去掉 `time`
not_times = 无法把 `{ $name }` 读作时间
    .hint = `time` 接受数值、日期或 2020Q1、2020-03 这样的时期；不写 `time` 则按行的顺序
spline_makes_several_columns = `spline` 会生成多列，只能用作公式中的一项
spline_df_and_knots = `spline` 的 `df` 和 `knots` 只能指定一个
    .hint = 给定节点后，df 就是节点数加 1
spline_df_range = 样条的 `df` 必须是 1 到 { $most } 的整数
    .hint = 通常取 3 到 5；要自行指定节点，请写 knots=[…]
spline_knots_are_numbers = `knots` 必须是由有限数值组成的列表，最多 { $most } 个
spline_of_dates = 样条需要数值，而 `{ $name }` 是日期
    .hint = 请写作 spline(days({ $name }))
spline_needs_numbers = 样条需要数值，而 `{ $name }` 是{ $kind }列
    .hint = 去掉 `spline`，它的每个取值就各有一个效应
spline_needs_distinct_values = 此样条至少需要 { $least } 个不同的值，而 `{ $name }` 只有 { $found } 个
    .hint = 请减小 `df` 或减少节点，或改用 factor({ $name })
spline_quantiles_tie = `{ $name }` 等于 { $value } 的行太多，样条有两个节点在此重合
    .hint = 请减小 `df`，或自行指定节点，如 { $code }
spline_knot_outside = 节点 { $knot } 不在 `{ $name }` 的最小值 { $low } 与最大值 { $high } 之间
spline_knots_are_places = 两个端点本身已是节点，`knots` 列出的是两者之间的位置；只想指定个数，请用 `df`
spline_knot_twice = 节点 { $knot } 重复了
