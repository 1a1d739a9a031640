## Shared by the tables of tests and resamples

test_column_term = 项
test_column_df = 自由度
test_column_p = p 值
resampling_model = 模型
resampling_failed_folds = 训练集
resampling_failed_resamples = 自助样本
resampling_failed_draws = 模拟样本

## anova

anova_heading = 方差分析
anova_caption = { $response } 的方差分析表
anova_source = 方差来源
anova_sum_of_squares = 平方和
anova_mean_square = 均方
anova_f = F 值
anova_wald_f = Wald F 值
anova_critical_f = { $alpha } 临界值
anova_regression = 回归
anova_residual = 残差
anova_total = 总和
anova_total_uncentred = 总和（未中心化）
anova_terms_caption = 各项的偏 F 检验（II 型平方和）
anova_terms_reading = 检验某一项时，模型中已引入不包含该项的其余各项。
nested_heading = 嵌套模型的 F 检验
nested_robust_heading = 嵌套模型的稳健 Wald 检验
nested_models = 简化模型：{ $small }；全模型：{ $large }。
nested_same_model = 这两个模型是同一个模型
nested_no_residual_df = 较大模型的残差自由度为 0

## test

restrictions_heading = 线性约束的 F 检验
restrictions_robust_heading = 线性约束的稳健 Wald 检验
restrictions_hypothesis = 原假设：{ $equations }
test_figures_and_verdict = { $figures }。{ $verdict }

## correlate

correlate_heading = 相关分析
correlate_pair_caption = { $x } 与 { $y } 的 { $method } 相关系数及其显著性检验
correlate_critical_r = r 的临界值
correlate_significant = r 的绝对值大于临界值，在 { $alpha } 的显著性水平下相关关系显著。
correlate_not_significant = r 的绝对值不大于临界值，在 { $alpha } 的显著性水平下相关关系不显著。
correlate_matrix_caption = { $method } 相关系数矩阵（n = { $n }）
correlate_matrix_reading = 绝对值大于 { $critical } 的相关系数在 { $alpha } 的显著性水平下显著。
correlate_too_few_rows = 计算相关系数至少需要 3 行完整的数据，现在只有 { $count } 行

## diagnose

diagnose_heading = 回归诊断
diagnose_vif_caption = 多重共线性诊断：方差膨胀因子
diagnose_vif = VIF
diagnose_vif_per_df = 按自由度折算的 VIF
diagnose_rest_in_vif = 完整结果见 `$vif` 或 --json
diagnose_condition_and_verdict = 条件数为 { $condition }。{ $verdict }
diagnose_assumptions_caption = 模型基本假定的检验（显著性水平 { $alpha }）
diagnose_test = 检验
diagnose_statistic = 统计量
diagnose_reading = 结论
diagnose_variance_equal = 未发现异方差
diagnose_variance_unequal = 存在异方差
diagnose_variance_allowed_for = 存在异方差，已用稳健标准误处理
diagnose_normal = 未发现残差偏离正态分布
diagnose_not_normal = 残差不服从正态分布
diagnose_no_missed_curve = 未发现遗漏的非线性关系
diagnose_missed_curve = 遗漏了非线性关系
diagnose_no_autocorrelation = 未发现一阶自相关
diagnose_positive_autocorrelation = 存在正自相关（若观测有先后顺序）
diagnose_negative_autocorrelation = 存在负自相关（若观测有先后顺序）
diagnose_undefined = 不适用于此模型
diagnose_influence_caption = 影响最大的观测
diagnose_row = 观测
diagnose_leverage = 杠杆值
diagnose_studentised = 学生化删除残差
diagnose_cook = Cook 距离

## boxcox

boxcox_heading = Box–Cox 变换
boxcox_caption = { $response } 的 Box–Cox 变换参数（最大似然估计）
boxcox_interval_runs_past = λ 的搜索范围为 -{ $reach } 至 { $reach }，置信区间超出了这一范围。

## validate

validate_heading = 交叉验证
validate_plan = 采用 { $folds } 折交叉验证，每一折都重新选择变量。
validate_caption = { $response } 的交叉验证预测误差
validate_mse = 均方误差
validate_se = 标准误
validate_r2 = 样本外 R²
validate_apparent = 样本内均方误差
validate_mean_terms = 平均项数

## bootstrap

bootstrap_heading = { $name } 的自助法分析
bootstrap_of_rows = 对观测有放回地重抽样 { $reps } 次。
bootstrap_of_residuals = 对残差有放回地重抽样 { $reps } 次。
bootstrap_of_half_the_rows = 每次不放回地抽取一半观测，共 { $reps } 次。
bootstrap_frequency_caption = 各项的入选频率与百分位置信区间
bootstrap_frequency = 入选频率
bootstrap_estimate = 估计值
bootstrap_resamples_used = 有效次数
bootstrap_common_caption = 最常选中的模型（共 { $models }）
bootstrap_terms = 所含的项
bootstrap_share = 频率
bootstrap_bounds_caption = { $level } 模型置信界（覆盖 { $coverage } 的自助样本）
bootstrap_bound = 置信界
bootstrap_size = 项数
bootstrap_at_least = 下界模型
bootstrap_at_most = 上界模型

## study

study_heading = 模拟研究
study_plan = 重复模拟 { $reps } 次，每次的样本量为 { $n }。
study_means_caption = 变量选择与预测的效果（各次模拟的均值）
study_errors_caption = 各均值的蒙特卡罗标准误
study_bias_caption = 回归系数估计的偏差
study_variance_caption = 回归系数估计的方差
study_precision = 精确率
study_recall = 召回率
study_f_measure = F 度量
study_exact = 完全选对率
study_size = 项数
study_mse = 预测均方误差
study_truth = 真值
metric_deviance = 平均离差
metric_brier = Brier 分数
metric_test_deviance = 测试集平均离差
metric_test_auc = 测试集 AUC
metric_test_brier = 测试集 Brier 分数
metric_cv_deviance = 交叉验证离差
metric_cv_auc = 交叉验证 AUC
metric_cv_brier = 交叉验证 Brier 分数
metric_needs_classes = metric={ $metric } 只适用于二分类因变量，而此模型的分布族是 { $family }
    .hint = 请用 family=binomial 拟合 0/1 因变量，或去掉 metric
lambda_greatest_auc = λ = { $lambda }：在{ $among }中，它的交叉验证 AUC 最大。
lambda_within_errors_of_auc = λ = { $lambda }：在{ $among }中，它是交叉验证 AUC 与最大值相差不超过 { $errors } 倍标准误的最大者。
class_too_rare_for_folds = 因变量的某一类不足两行，因此总有一折的训练集缺少这一类
    .hint = 交叉验证需要该类有更多的行；变量选择可改用 by BIC
class_in_one_given_fold = 给定的某一折包含了某一类的全部行，其余各折只剩一类，无法拟合
    .hint = 请把该类分到至少两折中，或改用随机分折，它会保留两类
deviances_at_one_theta = 留出数据的离差均按 { $name } 的 θ 计算，以便相互比较。
deviances_of_families_differ = 不同分布族的离差不可比，因此在因变量的尺度上评价预测。
trials_differ_between_models = { $first } 与 { $second } 的试验次数不同，误差不在同一尺度上
    .hint = 请分别评价，或用相同的 trials= 拟合两者
test_response_not_of_family = 已排除 { $rows }：其 { $response } 不是此模型的因变量可取的值。第一处是{ $first }。
test_rows_of_one_class = 测试行只有一类，因此没有 AUC。
unlike_in_likelihood = { $mark } 与 { $first } 不可比：似然的类型不同。
unlike_in_family = { $mark } 与 { $first } 不可比：分布族或 θ 不同。
unlike_in_offset = { $mark } 与 { $first } 不可比：偏移量不同。
models_differ_in_likelihood = 这些模型的似然类型不同（如密度与概率），因此不比较各项准则。可用 `validate` 比较它们的预测。
compared_family = 分布族
compared_offset = 偏移量
compared_mcfadden = McFadden 伪 R²
compared_deviance = 离差
compared_loglik = 对数似然
compared_errors_quasi = 拟似然
journal_shows_z = 括号内为 z 值。
journal_shows_t_or_z = 括号内为 z 值；离散参数由估计得到时为 t 值。
journal_on_link_scale = 系数为连接函数尺度上的值。
validate_null_deviance = 只用常数项时平均离差为 { $baseline }；样本外 R² 是模型从中消除的比例。
validate_apparent_deviance = 样本内离差
validate_apparent_brier = 样本内 Brier 分数
failed_folds_predicted_flat = { $name } 在 { $count } 折中无法拟合。略去这些折会高估模型，因此改为只用常数项预测。第一处：{ $message }。
separated_samples_are_extreme = 出现分离的样本正是效应最大的样本，略去它们会低估变异。惩罚方法（如 `select ridge`）可以拟合这些样本。
residual_scheme_needs_squares = scheme=residual 要求误差可在各行之间互换，而 family={ $family } 没有这样的误差
    .hint = 请用 scheme=pairs，它对整行重抽样
deviation_needs_likelihood = deviation 按 BIC 给模型加权，而使用 `dispersion=estimate` 或泊松因变量不是整数时没有似然函数
    .hint = 请改用 bootstrap；对于计数，family=negbin 有似然
study_deviance = 预测离差
study_link_differs = { $name } 的连接函数不是真实的 { $link }，其系数在另一尺度上，因此不给出偏差。
oracle_of_family = Oracle 模型只用重要自变量，按 family={ $family } 拟合。
oracle_has_no_fit = 没有 Oracle 模型：只用重要自变量时，每次抽样都无法拟合。
simulated_mean_out_of_range = 这些系数使某些行的均值过于极端，无法抽样
    .hint = 均值为 exp(intercept + x·beta)，请使用更小的系数
option_of_other_family = { $option } 属于 family={ $owner }，对 family={ $family } 没有意义
    .hint = 请去掉它，或更换分布族
rule_gamma_shape = 在 0.1 到 1e9 之间
rule_under_huge = 在 -1e100 到 1e100 之间
split_within_classes = 已在当前模型的因变量 { $response } 的每一类中按比例抽取。
split_keeps_a_class = 移出的行少于该比例，以使 { $response } 的两类都有保留。
split_leaves_one_value = 留下的行中 { $columns } 只有一个取值。要按比例分配某列的各个取值，请在 split 中加上 `by { $first }`。
deviance_analysis_heading = 离差分析
deviance_analysis_caption = { $response } 的离差分析
deviance_analysis_deviance = 离差
deviance_analysis_null = 零模型
deviance_analysis_chi_square = χ² 值
deviance_analysis_overall = 所有项的联合检验：{ $figures }。
deviance_analysis_robust = 这些检验是基于 { $errors } 稳健标准误的 Wald 检验，而不是离差之差。
deviance_analysis_dispersion = F 是每个自由度的离差除以 Pearson 离散参数 { $dispersion }。
deviance_analysis_theta = 各检验都把 θ 固定为本模型的 { $theta }。
deviance_terms_ratio = 各项的似然比检验（II 型）
deviance_terms_firth = 各项的惩罚似然比检验（II 型）
deviance_terms_wald = 各项的 Wald 检验（II 型）
deviance_terms_f = 各项的 F 检验（II 型）
nested_ratio_heading = 嵌套模型的似然比检验
nested_firth_heading = 嵌套模型的惩罚似然比检验
nested_families_differ = 这些模型的 `family`、`link`、`dispersion` 或 `firth` 不同，而 `anova` 只检验模型中的项
    .hint = 请用相同的选项拟合；若要选择分布族，`compare` 给出 AIC，`diagnose` 可检验泊松模型的过度离散
nested_offsets_differ = 这两个模型的偏移量不同
    .hint = 请给两个模型相同的 `offset`；要检验偏移量，可同时把它作为一项加入，再检验该项
restrictions_wald_heading = 线性约束的 Wald 检验
restrictions_firth_note = 接近分离时 Wald 检验不可靠；`anova` 给出惩罚似然比检验。
separation_by_term = 数据分离：{ $terms } 在部分或全部行中完全预测了 { $response }，因此估计值将为无穷大。
separation_by_terms = 数据分离：{ $terms } 合在一起，在部分或全部行中完全预测了 { $response }，因此估计值将为无穷大。
separation_no_events = { $terms } 的以下水平中没有事件发生：{ $levels }。
separation_only_events = { $terms } 的以下水平中事件全部发生：{ $levels }。
separation_only_zeros = 在 { $terms } 的以下水平中，{ $response } 全为 0：{ $levels }。
separation_merge_level = 可以把这样的水平与其他水平合并，或用 `filter` 去掉这些行。
separation_penalties = 候选变量已声明；加惩罚可使估计值有限：`select ridge` 或 `select lasso`。
separation_firth = 要得到有限的估计值及其检验和区间，请加上 `with firth=true` 重新拟合。
fit_separates = 这次拟合没有估计值，因为 { $terms } 完全预测了某些行（数据分离）
    .hint = 请去掉这样的项再拟合，或使用惩罚：select ridge
fit_separates_firth = 或加上 `with firth=true` 重新拟合
firth_needs_logit = `firth=true` 只适用于 logit 连接的 family=binomial
    .hint = 其他模型可用惩罚使估计值有限：select ridge
firth_no_robust = Firth 回归没有稳健标准误：其检验和区间来自惩罚似然
    .hint = 请去掉 `se` 或 `firth`
firth_no_dispersion = Firth 回归需要似然函数，而估计离散参数后就没有似然函数
    .hint = 请去掉 `dispersion` 或 `firth`
firth_no_selection = `firth=true` 时不能做变量选择，因为每组项的惩罚各不相同
    .hint = 请去掉 `firth` 重新拟合后再选择；`select lasso` 可用于分离的数据
firth_needs_rows = Firth 回归要求行数不少于回归系数的个数
    .hint = 请去掉 `firth` 重新拟合，然后：select lasso
firth_saved_level = 这个已保存的模型只含 level={ $level } 的轮廓似然区间
    .hint = 要用其他置信水平，请载入数据重新拟合
firth_profiles = 这是 Firth 估计。p 值和区间来自惩罚似然的轮廓，不能由标准误推出。
combinations_heading = 回归系数的线性组合
combinations_caption = 估计值
combinations_on_link = 估计值（{ $link } 尺度）
combinations_as_odds = 取指数后：优势比；含常数项时为优势
combinations_as_means = 取指数后：均值之比；含常数项时为均值
combination_column = 估计值
combination_exp_column = exp(估计值)
combination_must_be_linear = 组合必须是回归系数的线性函数
    .hint = 写法示例：estimate x1 + 2*x2
combination_no_coefficient = 这个组合中没有回归系数
combination_not_finite = 这个组合中有缺失值或无穷大
errors_are_robust = 标准误为稳健标准误（{ $kind }）。
no_errors_shrunk = 惩罚模型和平均模型没有标准误，因此只给出估计值。
no_errors_no_df = 拟合没有残差自由度，因此只给出估计值。
no_errors_blind = 仅取决于偏移量的量，以及使用稳健标准误时依赖于杠杆值为 1 的行的量，没有标准误。
margins_heading = 平均边际效应
margins_caption = { $predicted }的平均变化（每增加一个单位，或相对于参照水平）
margins_column = 边际效应
margins_references = 参照水平：{ $levels }。
predicted_class = P({ $response } = { $event })
predicted_probability = P({ $response })
chart_effect = 平均预测值随{ $x }的变化
chart_effect_by = 平均预测值随{ $x }的变化（按{ $group }分组）
effect_through_derived = 由{ $name }派生的列随之变化：{ $derived }。
effect_holds_summaries = 对{ $name }跨行汇总所得的列保持不变：{ $held }。
effect_of_dropped = { $name }未被选入，因此在此模型中没有效应。
effects_aliased = 由于完全共线或存在空单元，这些效应无法确定：{ $names }。
effect_left_out = 已略去{ $name }：{ $cause }。
effect_at_percentiles = 各曲线对应{ $name }的第 10、50、90 百分位数。
effect_from_sample = 曲线的形状取自全部{ $all }行中{ $taken }行的样本，高度取自所有行。
effect_curve_has_gaps = 模型对某些行无定义之处，以及因完全共线或空单元而无法确定之处，均未绘出。
margins_of_no_columns = 没有可计算效应的列
column_not_in_model = `{ $name }` 不是模型的自变量
column_only_summarised = 模型只含有 `{ $name }` 的跨行汇总值
    .hint = 请改为指定该汇总列：{ $summary }
column_is_tied = `{ $name }` 不能单独变化，因为模型还以其他方式依赖于{ $source }
    .hint = 请改为指定它的来源列：{ $source }
column_is_tied_to_lost = `{ $name }` 不能单独变化：模型中还有一列也由 `{ $source }` 派生，而后者此后已被修改或删除
    .hint = 请保留该列不变，或把各项直接写在公式中，例如：fit y ~ x + x^2
column_neither_number_nor_factor = `{ $name }` 既不是数值列，也不是模型中的分类变量
    .hint = 请按公式中的写法，指定由它得到的项
column_acts_across_rows = `{ $code }` 依赖于其他行，无法经由它追踪 `{ $name }` 的效应
    .hint = 请直接指定那一列，或用 `estimate` 把回归系数相加
column_acts_with_lost = `{ $name }` 的效应取决于 `{ $lost }`，而后者在拟合前已被修改或删除
    .hint = 请保留该列不变，然后重新拟合
column_has_no_slope = `{ $name }` 经由 `{ $operation }` 起作用，没有可供平均的斜率
    .hint = 可用 `plot effect` 查看；`margins` 也接受按公式写法指定的分类项
    .hint_2 = 若只是转折而没有跳跃，可写成：max(x - 5, 0)
slope_is_infinite = 对 `{ $name }` 的斜率在某些行为无穷大或无定义，例如平方根在 0 处
    .hint = 可用 `plot effect` 查看预测值本身
level_has_no_prediction = 当 `{ $name }` 取其他水平时，模型对某些行无定义
effect_has_no_curve = 无论 `{ $name }` 取何值，模型都不能对所有行作出预测
    .hint = 若该列完全共线，请去掉与它重复的列后重新拟合
effect_by_itself = `{ $name }` 不能既作横轴又写在 `by` 之后
effect_of_one_column = 效应图只能沿一列绘制，且至多按另一列分组
effect_too_many_levels = `{ $name }` 有{ $count }个水平，而图中最多容纳{ $most }个
    .hint = `margins` 可列出全部水平，`lump` 可合并少见的水平
diagnose_only_classes = 惩罚模型或平均模型没有 VIF、杠杆值和拟合优度检验。可用 `plot calibration` 检查其预测概率；用 `select … with refit=true` 重新拟合后即可得到全部诊断。
diagnose_level_unused = 惩罚模型或平均模型没有检验，`level` 不起作用
    .hint = 请去掉 `level`
box_cox_takes_no_offset = Box–Cox 变换会改变因变量的尺度，而此模型的偏移项是按现有尺度给出的
    .hint = 可先用 `derive` 从因变量中减去偏移项，再对差值拟合
classes_caption = { $response }的分类表（概率界值为 { $cut }）
classes_observed = 实际类别
classes_predicted = 预测为{ $class }
classes_share_right = 正确率
classes_event = 发生
classes_non_event = 未发生
classes_figures_caption = 对建模样本的预测效果
classes_brier = Brier 分数
classes_accuracy = 准确率
classes_sensitivity_to = 灵敏度（{ $class }）
classes_specificity_to = 特异度（{ $class }）
classes_all_on_one_side = 所有预测概率都在 { $cut } 的同一侧，某一类很少见时常会如此。请以 AUC 为准，或用 `plot roc` 查看各个界值。
classes_weighted = 每行按其权重计数。
classes_are_optimistic = 模型对建模样本的预测效果偏于乐观；`validate` 可在留出的样本上评价。
calibration_caption = Hosmer–Lemeshow 检验（{ $groups } 组）
calibration_stands = 在 { $alpha } 的显著性水平下，未见预测概率与实际比例不符。
calibration_rejected = 在 { $alpha } 的显著性水平下，预测概率与实际比例不符。可用 `plot calibration` 查看偏差所在，并尝试加入高次项、交互项或更换 `link`。
calibration_undefined = 预测概率可分的组数太少，无法进行 Hosmer–Lemeshow 检验。
calibration_sparse = 有的组中某一类的期望频数小于 1，Hosmer–Lemeshow 检验的 p 值仅供参考。
spread_caption = Pearson 离散系数
spread_ratio = 离散系数
spread_of_gamma = 伽马分布的离散系数由数据估计，各项检验已考虑到它。因变量的标准差约为其均值的 { $share } 倍。
spread_estimated = 拟合时已估计离散系数，标准误和各项检验已据此校正。
spread_as_assumed = 在 { $alpha } 的显著性水平下，未见过度离散或离散不足。
spread_slight = 离散系数不等于 1，但差别很小，对标准误影响不大。
spread_robust = 因变量的方差与该分布的假定不符，稳健标准误已考虑到这一点。
calibration_takes_counts = Hosmer–Lemeshow 检验把权重视为频数，且不考虑过度离散。
spread_inflates_rows = 过度离散也会使下面的学生化残差和 Cook 距离偏大。
spread_beyond_theta = 即使估计了 θ，计数的方差仍与该分布的假定不符。可改用稳健标准误：
spread_counts_over = 计数存在过度离散：标准误应为现在的 { $factor } 倍。可改用以下任一种拟合，其中第二种的估计值不变：
spread_over = 事件数存在过度离散：标准误应为现在的 { $factor } 倍。可改用以下拟合：
spread_under = 因变量离散不足，标准误偏大。可改用以下拟合：
errors_clustered = 按 { $name } 聚类（{ $count } 个聚类）
errors_clustered_two_ways = 按 { $name }（{ $count } 个聚类）和 { $name_2 }（{ $count_2 } 个聚类）双向聚类
errors_newey_west = Newey–West（HAC，滞后 { $lags } 阶）
caption_correlated_coefficients = 回归系数（标准误：{ $kind }）
tests_wald_correlated = 表中为 Wald 检验。标准误：{ $kind }。
steps_tests_wald_correlated = 各步采用 Wald 检验；无法检验的变量不会据此引入或剔除。标准误：{ $kind }。
errors_are_correlated = 标准误：{ $kind }。
tests_on_cluster_df = 检验和区间的自由度为 { $df }，即聚类数减一。
few_clusters = 只有 { $count } 个聚类，即使自由度取 { $df }，标准误仍可能偏小，检验容易过度拒绝。
two_way_covariance_repaired = 双向聚类的协方差矩阵有负特征值，已将其置为零（Cameron、Gelbach 和 Miller，2011）。
no_overall_clustered_test = 聚类协方差矩阵奇异，无法对全部斜率做联合检验：聚类太少，或某些聚类有自己单独的系数。这类系数的标准误偏小。
no_correlated_error_each = { $without_error } 没有标准误：反映其方差的残差相互抵消，例如某个聚类有自己单独的系数时。
term_without_clustered_test = 聚类协方差矩阵奇异的项无法检验，例如其列数不少于聚类数，或使某个聚类有自己单独的系数。
no_clustered_test = 这些约束无法做聚类稳健检验：它们彼此重复、多于聚类数所允许的 { $most } 个，或只依赖单个聚类
    .hint = 请减少同时检验的约束
nested_errors_differ = 检验采用大模型的标准误，而小模型的聚类或滞后阶数与之不同
    .hint = 请让两个模型使用相同的 `cluster`，或相同的 `se` 和 `lags`
lags_need_hac = `lags` 用于 Newey–West 标准误
    .hint = 请加上 se=HAC
cluster_with_se = `cluster` 与 se={ $se } 要求的标准误不同
    .hint = 请去掉 `se`：聚类标准误已允许异方差和聚类内的任意相关
cluster_two_ways_at_most = `cluster` 只能是一列或两列
only_one_cluster = `{ $name }` 在所用的行中只有一个取值，而聚类标准误至少需要两个聚类
    .hint = 请按更细的列聚类，或改用 se=HC3 或 se=HAC
rows_of_one_cluster = 这些行同属一个聚类，而聚类标准误至少需要两个
firth_no_clusters = Firth 逻辑回归没有聚类标准误：其检验和区间来自惩罚似然
memory_scores = 汇总各聚类或各期的得分
memory_scores_way_out = 请减少列数，或用 `absorb` 吸收水平很多的分类变量
leave_one_out_of_clusters = PRESS 和刀切法权重每次只留出一行，而同一聚类的其余行会泄露它的信息
    .hint = 请用 `by CV` 选择，它的各折保持聚类完整；模型平均可用 `by Cp` 或 `by AIC`
leave_one_out_of_series = PRESS 和刀切法权重每次只留出一期，而相邻各期会泄露它的信息
    .hint = 请用 `by CV` 选择，它的每一折是连续的若干期；模型平均可用 `by Cp` 或 `by AIC`
runs_cannot_repeat = 时间序列的每一折是连续的若干期，重复多次结果都相同
    .hint = 请去掉 `repeats`
class_in_one_run = 某一类的所有行都在同一段连续时期内，其余各折只剩一类可供拟合
    .hint = 请增加折数，或改用 BIC 等准则
class_in_one_cluster = 某一类的所有行都在同一折的聚类中，其余各折只剩一类可供拟合
    .hint = 请增加折数，或改用 BIC 等准则
folds_keep_clusters = 各折保持 { $name } 的每个聚类完整。
folds_cut_clusters = 给定的折拆开了 { $name } 的聚类，因此所得误差针对的是已知聚类中的新观测。不指定 `folds` 时，聚类保持完整。
folds_are_runs = 每一折是连续的若干期。
folds_given_in_series = 各折按给定的划分。不指定 `folds` 时，每一折是连续的若干期。
models_have_different_units = { $first } 与 { $name } 的聚类或时间顺序不同，因此会用到不同的折
    .hint = 请使用相同的 `cluster`；或给不是时间序列的那个模型加上 `se=HAC` 和相同的 `time`，这不改变估计值
    .hint_2 = 也可以直接给出折，例如 `validate … with folds=ceiling(row() / 10)`
averaged_units_differ = 这些模型的聚类或时间顺序不同
    .hint = 请用相同的 `cluster`、`se` 和 `time` 拟合所有模型
bootstrap_of_clusters = 按 { $name } 的聚类整群重抽样 { $reps } 次。
bootstrap_wild_clusters = 野自助法重抽样 { $reps } 次，{ $name } 的每个聚类的残差随机取正负号。
bootstrap_of_half_the_clusters = 重抽样 { $reps } 次，每次抽取 { $name } 的一半聚类。
bootstrap_of_blocks = 移动分块重抽样 { $reps } 次，每块 { $length } 期。
bootstrap_of_residual_blocks = 对残差移动分块重抽样 { $reps } 次，每块 { $length } 期。
bootstrap_of_half_the_periods = 重抽样 { $reps } 次，每次抽取连续的一半时期。
test_rows_of_known_clusters = { $name } 拟合时已用到 { $rows }所在的聚类，对新聚类而言其测试误差可能偏低。`split … with cluster={ $cluster }` 可整群留出。
heading_ignores_search = { $heading }（p 值未考虑变量选择，见 `infer`）
task_splitting = 正在随机对半分割并检验
splits_heading = 考虑了变量选择的检验
splits_plan = 随机分割 { $reps } 次。每次用一半样本重新选择变量（{ $method }），再用另一半检验所选的项。
splits_caption = 各项的入选频率与校正后的 p 值
splits_find = 在 { $alpha } 水平上显著的项：{ $terms }。只要各次所选的项包含全部真实的项，出现任何错误发现的概率就不超过 { $alpha }。
splits_find_nothing = 没有任何项在 { $alpha } 水平上显著。这种检验偏保守，不能据此断定各项都没有作用。
splits_failed = 有 { $count } 次分割失败，按未选任何项、p = 1 计。第一次的原因：{ $message }。
halves_keep_clusters = { $name } 的每个聚类都完整地分在同一半中。
halves_have_few_clusters = 每一半只有 { $count } 个聚类，检验可能过度拒绝。
half_too_small_to_test = 一半样本的行数或聚类数太少，或被完全拟合，无法检验所选的项
    .hint = 可用 `max_terms` 或按 BIC 少选一些项
infer_needs_selection = `infer` 用于变量选择之后，而这个模型（{ $method }）不选择变量
    .hint = 请先运行 `select stepwise` 或 `select lasso` 等；普通拟合自身的检验无需校正
splits_of_series = 时间序列的两半不独立，所以 `infer` 不能分割带 `time`、`ar` 或 HAC 标准误的拟合
    .hint = 若只关心一个系数，可用 se=HAC 拟合并选择变量，再运行 `infer x with method=double`
splits_of_two_way_clusters = 任何分割都无法同时保持两个维度的聚类完整
    .hint = 请只按一个维度聚类，或运行 `infer x with method=double`
splits_take_no_term = 重复分割会检验所有的项，不需要指定名称
    .hint = 只检验一项请写 `infer x with method=double`；指定模型请写 `infer from m`
double_heading = { $name } 的双重选择
double_controls = 为 { $name } 选出的控制变量：{ $terms }。
double_caption = 同时加入两组控制变量的估计
double_condition = 若少数候选变量即可解释混杂，则检验和区间在大样本下成立。
double_needs_one_term = 双重选择需要指定一个项
    .hint = 请写 `infer x with method=double`
double_has_no_reps = 双重选择不做分割，所以不接受 `reps`
double_needs_least_squares = 双重选择只适用于最小二乘，不适用于 family={ $family }
    .hint = 单独的 `infer` 适用于所有分布族
double_with_ar = 双重选择不能与 `ar` 同用
    .hint = 请改用 se=HAC 拟合
double_needs_one_column = 双重选择只估计一个系数，而 { $name } 有多列
    .hint = 单独的 `infer` 会把它作为一项来检验
double_term_in_another = { $name } 还出现在 { $other } 中，它的效应不是单个系数
    .hint = 请去掉该项后再拟合，或单独运行 `infer`
double_column_aliased = { $name } 是常数或其控制变量的线性函数，无法估计
    .hint = 请去掉决定它的项后再拟合，或用 `max_terms` 少选一些项
double_has_no_error = 加入这些控制变量后 { $name } 没有稳健标准误：拟合是完全的，或估计只依赖一行或过少的聚类
    .hint = 可用 `max_terms` 或按 BIC 少选一些控制变量
double_absorbed_needs_errors = 双重选择需要稳健标准误，而吸收固定效应后没有 HC3
    .hint = 请在拟合时指定 `cluster` 或 se=HC1
validated_within_levels = 使用 `absorb` 时，基准模型同样含有固定效应，因此样本外 R² 是组内的。训练集中没有出现的水平，其各行按自身的均值评分，所以与不含这些效应的模型相比会显得更好。
double_with_knockoff = 双重选择要求不遗漏重要的控制变量，而 Knockoff 宁可遗漏也不多选
    .hint = 请先用 Lasso 选择：select lasso
scored_within_levels_alone = 各折留出了 { $name } 所吸收效应的整个水平，因此它按组内误差评分，而 { $other } 的评分方式不同
    .hint = 请使用相同的 `absorb`，或分别验证
    .hint_2 = 或给出跨越各水平的折，例如 `folds=year`
