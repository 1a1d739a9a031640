## Help

help_plot = 在终端和报告中作图，或把图存入文件。
    .detail = `plot y ~ x` 画任意两个表达式的散点图；x 是分类变量时画箱线图。`plot [y, z] ~ t` 按 t 的顺序画折线图，t 可以是日期。数据图都可以用 `by` 分组着色或分面，最多 12 组。
    .detail_2 = 点数成千上万时，会被其他点遮住的点不再画出，离群点总会保留。PNG 中的文字使用本机的字体。
    .keywords = 散点图, 折线图, 画图, 作图, 绘图
help_plot_hist = 一列数据的直方图。
    .detail = 各组组距相同且取整齐的数，组数约为 log₂ n + 1，区间左开右闭。用 `by` 时每组一幅小图，分组区间相同。
    .keywords = 直方图
help_plot_box = 一列数据的箱线图。
    .detail = 箱体两端是 Tukey 的上下四分位数，须线止于 1.5 倍箱长以内最远的观测值，更远的值画成点。用 `by` 时每组一个箱体，最多 40 组。
    .keywords = 箱线图, 箱形图
help_plot_pairs = 所选各列或全部数值列的散点图矩阵。
    .keywords = 散点图矩阵
help_plot_acf = 残差或一列数据的自相关图。
    .detail = 各行按数据表中的顺序排列，缺失的行仍占其位置。界限为 ±z/√n。
    .keywords = 自相关图
help_plot_fit = 拟合曲线及其置信带和预测带；含分类变量时每个水平一条线；自变量更多时画观测值对拟合值的图。
help_plot_coef = 各回归系数的估计值及其置信区间。
    .keywords = 系数图, 森林图
help_plot_added = 偏回归图（添加变量图）：剔除其他自变量的影响后，因变量对某个自变量的图。
    .detail = 直线的斜率就是该自变量的回归系数。模型加权时，这三个回归也都加权。
    .detail_2 = 最小二乘以外的模型画工作因变量，两个坐标都乘以工作权重的平方根。
    .keywords = 偏回归图
help_plot_residuals = 残差对拟合值的图。
    .detail = 最小二乘以外的模型画离差残差，横轴为连接函数尺度上的拟合值。
help_plot_qq = 残差对正态分位数的图。
    .detail = 最小二乘以外的模型画离差残差。因变量为二分类或计数很小时，即使模型正确，残差也不服从正态分布。
help_plot_influence = 学生化残差对杠杆值的图。
help_plot_criteria = 准则值随变量个数、步数或 λ 的变化。
help_plot_path = 标准化系数随 λ 的变化；对岭回归即岭迹图。
help_plot_cv = 交叉验证误差及其标准误。
help_plot_boxcox = Box–Cox 变换的轮廓似然。
help_plot_stability = 上一次 `bootstrap` 中各项入选的频率。
help_plot_uncertainty = 上一次 `bootstrap` 的模型不确定性曲线。
help_plot_penalties = 各惩罚函数的曲线。
help_plot_thresholds = 各惩罚估计对最小二乘估计的图。
help_plot_geometry = 残差平方和等高线上 Lasso 的菱形和岭回归的圆形约束域。
noun_plot = 图形

## Options

option_file = 要写入的 .svg 或 .png 文件。
    .default = 无
option_title = 标题。
    .default = 该图自带的标题
option_plot_xlabel = 横轴的名称。
    .default = 该图自带的名称
option_plot_ylabel = 纵轴的名称。
    .default = 该图自带的名称
option_plot_column = 一列，或由各列构成的表达式。
    .default = 无
option_plot_term = 一个自变量，或一个回归系数的名称。
    .default = 无
option_plot_bins = `hist` 大致的组数。
    .default = log₂ n + 1
option_plot_lags = `acf` 的最大滞后阶数。
    .default = 10 log₁₀ n
option_plot_terms = `coef` 要画的项或回归系数。
    .default = 除常数项外的全部
option_lambda_plot = 教学图中的 λ。
    .default = 1
option_a_plot = SCAD 的 a。
    .default = 3.7
option_gamma_plot = MCP 的 γ。
    .default = 3
option_l1_plot = 弹性网的 Lasso 部分。
    .default = 0.5
option_l2_plot = 弹性网的岭回归部分。
    .default = 0.5
plot_constant_range = 大于 { $least } 且不超过一百万

## Notes

saved_plot = 图已保存到 { $path }。
plot_left_out_rows = 已略去含缺失值或无穷值的 { $rows }。
plot_line_gaps = { $name } 有 { $rows }为缺失值或无穷值，折线略过这些行。
plot_gaps_keep_places = 已略去没有数值的 { $rows }；计算滞后时这些行仍占其位置。
plot_time_repeats = 有些行的 { $name } 相同，折线会依次穿过这些点。用 `by` 可以为每组单独画一条线。
plot_no_intervals = 此模型没有标准误，因此估计值不带置信区间。

## Errors

plot_no_complete_pair = 没有一行同时具有这两个值，无法作图
plot_too_large = `{ $name }` 中有超过 1e307 的值，过大而无法作图
    .hint = 请把它除以 10 的某次幂，或取对数
plot_no_complete_row = 没有一行的数据是完整的，无法作图
plot_needs_argument = `{ $kind }` 需要指明画哪个变量
    .hint = 写法：{ $usage }
plot_needs_numbers = 此图需要数值，而 `{ $name }` 不是数值
    .hint = 要比较它的各组，可写：plot y ~ { $name }
plot_option_twice = `{ $name }` 在括号中和 `with` 之后各写了一次
plot_takes_no_groups = `plot { $plot }` 不能使用 `by`
    .hint = `by` 用于 `y ~ x`、`hist(x)` 等数据图；在 `fit y ~ x * g` 之后，`plot fit` 会为每组画一条线
plot_takes_no_source = `plot { $plot }` 不使用数据，因此不能使用 `from`
plot_takes_no_option = `plot { $plot }` 不能使用选项 `{ $name }`
    .hint = 它的选项有 { $taken }
plot_level_unused = 此图没有可由 `level` 改变的区间
    .hint = 请去掉 `level`
plot_too_many_groups = `by` 分出了 { $count } 组，而此图最多容纳 { $most } 组
    .hint = 用 `filter` 选出部分组，或用 lump(…) 合并少见的水平
plot_too_many_levels = `{ $name }` 有 { $count } 个水平，而坐标轴最多容纳 { $most } 个
    .hint = 用 lump(…) 合并少见的水平；若是时间序列，可写：plot [y] ~ { $name }
plot_line_count = 一幅图可画 1 至 { $most } 条折线，而这里有 { $count } 条
plot_pairs_count = 散点图矩阵需要 2 至 { $most } 个数值列，而这里有 { $count } 个
    .hint = 请指明各列，例如：plot pairs(a, b, c)
plot_acf_constant = 数值没有变异，无法计算自相关系数
plot_acf_constant_in = { $group } 这一组的数值没有变异，无法计算自相关系数
    .hint = 用 `filter` 去掉这一组
plot_too_many_lags = `lags` 为 { $lags }，而此序列最多只能滞后 { $most } 阶
plot_no_such_coefficient = 模型中没有 `{ $name }` 的回归系数
    .hint = 模型中有 { $names }
plot_no_slopes = 模型中没有自变量，无法作图
plot_too_many_coefficients = 共有 { $count } 个回归系数，而一幅图最多容纳 { $most } 个
    .hint = 请选出一部分，例如：plot coef with terms=[a, b]
plot_added_one_term = 偏回归图一次只能画一个自变量
plot_added_one_column = `{ $name }` 有多个回归系数：{ $names }
    .hint = 请选一个，例如：plot added("{ $first }")
plot_needs_bootstrap = 此图需要 `bootstrap` 的结果
    .hint = 请先运行它；用 `as` 命名后，可以写在 `from` 之后
plot_needs_model_chosen = 此图需要从多个模型中选出的模型，而当前模型是 { $method }
    .hint = 请先运行 `select`，且不要只给一个 `lambda`
model_not_chosen_cv = 此模型不是用交叉验证选出的
    .hint = `plot criteria` 可以画出选择它所用的准则
only_penalised_model_path = 只有惩罚回归才有系数路径，而当前模型是 { $method }
    .hint = 请先运行 `select lasso` 或 `select ridge`
machine_no_fonts_picture = 本机没有字体，图片将无法显示文字
    .hint = 请安装字体，或改存为 .svg 或 .html
picture_could_not_drawn = 无法绘制图片：{ $cause }
picture_has_no_size = 无法绘制图片：尺寸为零

## Charts of data

# A column's name is most often Chinese, so in a chart no space is set around it.

chart_log_scale = { $label }（对数刻度）
chart_scatter = { $y }与{ $x }的散点图
chart_lines = { $y }随{ $x }的变化
chart_pairs = 散点图矩阵
chart_range = { $name }：{ $low } 至 { $high }
chart_histogram = { $x }的直方图
chart_count = 频数
chart_box = { $y }的箱线图
chart_box_by = 按{ $x }分组的{ $y }箱线图
chart_acf = { $x }的自相关图
chart_acf_residuals = 残差的自相关图
chart_acf_band = 无自相关时的 { $level } 界限
chart_lag = 滞后阶数
chart_autocorrelation = 自相关系数

## Charts of a fit

chart_row = 第 { $number } 行
chart_fit = { $response }对{ $x }的回归拟合图
chart_fit_by = { $response }对{ $x }的回归拟合图（按{ $group }分组）
chart_fit_line = 拟合线
chart_confidence = { $level } 置信区间
chart_prediction = { $level } 预测区间
chart_observed_fitted = 观测值与拟合值
chart_fitted = { $response }的拟合值
chart_observed = { $response }的观测值
chart_diagonal = 观测值 = 拟合值
chart_residuals = 残差图
chart_residual = 残差
chart_weighted_residual = 加权残差
chart_qq = 残差的正态 Q–Q 图
chart_normal_quantile = 正态分位数
chart_scaled_residual = 残差与其标准差之比
chart_if_normal = 正态参考线
chart_influence = 影响分析图（标出 Cook 距离最大的点）
chart_leverage = 杠杆值
chart_twice_leverage = 平均杠杆值的 2 倍
chart_boxcox = { $response }的 Box–Cox 轮廓似然
chart_log_likelihood = 对数似然与其最大值之差
chart_cutoff = { $level } 临界线
chart_coefficients = 回归系数
chart_coefficients_intervals = 回归系数及其 { $level } 置信区间
chart_estimate = 估计值
chart_added = { $x }的偏回归图
chart_given_others = { $name }（剔除其他自变量的影响）
chart_slope = 斜率 { $slope }

## Charts of a selection

chart_run_axis = { $over ->
        [step] 步数
        [size] 变量个数
        [components] 成分个数
       *[lambda] λ
    }
chart_chosen = { $over ->
        [step] 选定：第 { $value } 步
        [size] 选定：{ $value } 个变量
        [components] 选定：{ $value } 个成分
       *[lambda] 选定：λ = { $value }
    }
chart_criterion = { $over ->
        [step] { $criterion } 随步数的变化
        [size] { $criterion } 随变量个数的变化
        [components] { $criterion } 随成分个数的变化
       *[lambda] { $criterion } 随 λ 的变化
    }
chart_cv = { $over ->
        [step] 交叉验证误差随步数的变化
        [size] 交叉验证误差随变量个数的变化
        [components] 交叉验证误差随成分个数的变化
       *[lambda] 交叉验证误差随 λ 的变化
    }
chart_mse = 均方误差
chart_one_se = ±1 个标准误
chart_cv_error = 交叉验证误差
chart_paths = 系数路径图
chart_largest_paths = 最大的 { $count } 个系数的路径图
chart_standardised = 标准化系数
chart_others = 其他
chart_stability = 各项的入选频率
chart_share_of_resamples = 占重抽样次数的比例
chart_uncertainty = 模型不确定性曲线（越高表示选择越稳定）
chart_bounds_width = 置信界的宽度占总项数的比例
chart_coverage = 覆盖率
chart_level = 置信水平

## Teaching charts

chart_penalties = 各种惩罚函数
chart_coefficient = 回归系数
chart_penalty = 惩罚
chart_lasso_at = Lasso, λ = { $lambda }
chart_ridge_at = 岭回归, λ = { $lambda }
chart_enet_at = 弹性网, { $l1 } 和 { $l2 }
chart_adaptive_at = 自适应 Lasso, 取 λ²
chart_thresholds = 正交设计下的各种估计
chart_least_squares_estimate = 最小二乘估计
chart_penalised_estimate = 惩罚估计
chart_geometry = Lasso 能把系数压缩为零而岭回归不能的原因
chart_disc = 岭回归的圆形约束域
chart_diamond = Lasso 的菱形约束域
chart_contours = 残差平方和等高线
chart_lasso = Lasso
chart_ridge = 岭回归
chart_least_squares = 最小二乘
help_plot_roc = 一个或多个二项模型的 ROC 曲线及曲线下面积（AUC）。
    .detail = 默认在建模样本上绘制，结果偏于乐观；用 `test` 可在测试集上绘制。惩罚模型和平均模型同样适用。
    .keywords = ROC曲线, 受试者工作特征曲线, 曲线下面积, 灵敏度, 特异度, 区分度
help_plot_calibration = 校准曲线：一个或多个二项模型的实际发生比例对预测概率的图。
    .detail = 各行按 Hosmer–Lemeshow 检验的方式分为十组。只有一个模型时，给出各比例的 Wilson 置信区间。用 `test` 可在测试集上绘制。
    .keywords = 校准曲线, 校准图, 校准度
option_plot_model = 一个二项模型，或由二项模型组成的列表。
    .default = 当前模型
chart_grouped = { $title }（按{ $group }分组）
chart_roc_fitted = ROC 曲线（建模样本）
chart_roc_test = ROC 曲线（测试集）
chart_false_positives = 1 − 特异度
chart_sensitivity = 灵敏度
chart_chance = 随机猜测
chart_calibration_fitted = 校准曲线（建模样本）
chart_calibration_test = 校准曲线（测试集）
chart_mean_probability = 平均预测概率
chart_share_of_events = 实际发生比例
chart_calibrated = 实际 = 预测
chart_group_means = 各组均值
chart_share_of_trials = { $response }占{ $trials }的比例
chart_fitted_link = { $response }的拟合值（{ $link } 尺度）
chart_estimate_link = 估计值（{ $link } 尺度）
chart_deviance_residual = 离差残差
chart_studentised_deviance = 学生化离差残差
chart_qq_deviance = 离差残差的正态 Q–Q 图
chart_given_offset = { $name }减去偏移项（剔除其他自变量的影响）
plot_binary_residuals = 无论模型好坏，二分类因变量的残差都分成两条带，也不服从正态分布。拟合好坏请看 `plot calibration`。
risks_on_other_rows = 这些模型所用的行或权重不同，各条曲线对应的样本并不相同。
risks_test_unweighted = 测试集的各行不加权。
plot_needs_binomial = `plot { $kind }` 用于预测概率，而 `{ $name }` 的这个模型是 family={ $family }
    .hint = 二分类因变量请用 `with family=binomial` 拟合；其他因变量请看 `plot fit`
plot_models_twice = 括号中和 `from` 之后都给出了模型
    .hint = 请把模型都写在括号中：`plot { $kind }(a, b)`
plot_too_many_models = 给出了 { $count } 个模型，此图最多容纳 { $most } 个
plot_saved_needs_test = 从文件载入的模型不含建模样本，无法作图
    .hint = 请给出数据表：`plot { $kind } with test=TABLE`
plot_roc_one_class = ROC 曲线需要两类样本，而这些行只有一类
    .hint = 请留出更多的行
plot_added_needs_likelihood = 偏回归图显示的是极大似然估计的系数，而 Firth 估计带有惩罚
    .hint = 可用 `plot coef` 查看其估计值
chart_working_given_others = 工作因变量（剔除其他自变量的影响）
risks_of_other_responses = 同一幅图中的模型须有相同的因变量，而这里有 `{ $name }` 和 `{ $other }`
    .hint = 请分别作图
help_plot_scree = 碎石图：`pcr` 或 `pls` 的各成分占自变量方差的比例。
chart_scree = 各成分解释的方差
chart_scree_each = 单个成分
scree_needs_components = 碎石图需要由成分构成的模型，而当前模型是{ $method }
    .hint = 请先运行 `select pcr` 或 `select pls`
components_were_given = 成分个数是指定的，并非由准则选出
    .hint = 请去掉 `k`，或改用 `plot scree`
