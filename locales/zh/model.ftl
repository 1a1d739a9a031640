noun_compared_term = 变量
unscored_missing = { $columns } 有缺失值
unscored_new_level = { $columns } 出现了拟合时没有的水平
unscored_too_large = 数值过大，无法计算
unscored_aliased = 拟合时 { $column } 完全共线，无从推断它取这个值时的情形
saved_field_does_not_fit = 其中的 `{ $field }` 与其余内容不符
option_show = 生成期刊格式的回归结果表，并在每个估计值下方列出此项。
    .default = 无
option_stars = 期刊格式表格中各颗星对应的显著性水平；`[]` 表示不标星。
    .default = [0.1, 0.05, 0.01]
option_compared_terms = 要列出的变量及其顺序，常数项写作 `Intercept`。期刊格式的表格会注明各模型是否控制了其余变量。
    .default = 全部
level_needs_intervals = `level` 指置信区间的置信水平，而这张表没有置信区间
    .hint = 请加上 `show=ci`；星号的显著性水平用 `stars=[0.1, 0.05, 0.01]` 指定
stars_are_levels = 应为 0 与 1 之间互不相同的显著性水平，至多 { $most } 个
    .hint = 例如：stars=[0.05, 0.01, 0.001]
models_must_share_their = 这些模型的因变量、样本、权重和常数项必须相同
first_model_not_second = `{ $name }` 在第一个模型中，却不在第二个模型中
    .hint = 请把选模型写在前面：bias small, full
first_model_leaves_out = 第一个模型没有遗漏第二个模型的任何变量
changed_between_fits_models = `{ $all }` 在两次拟合之间被修改过
    .hint = 请用同一张数据表拟合这两个模型
same_value_every_row = `{ $name }` 在所用的各行中取值都相同，没有可解释的变异
summarises_response_held_out = `{ $predictor }` 由因变量汇总而来，留出的行会参与对自身的预测
    .hint = 请把它从模型中去掉；或者在生成它之前先 `split`，再用 `compare` 的 `test=` 评价
selection_needs_intercept = 变量选择要求模型含常数项
    .hint = 请去掉公式中的 `0` 或 `- 1` 后重新拟合
fit_no_terms_choose = 这个模型没有可供选择的变量
    .hint = 请先拟合含全部候选变量的模型：fit y ~ .
interaction_needs_part_among = 交互项 `{ $term }` 要求 `{ $part }` 也在候选变量中
    .hint = a * b 即 a + b + a:b
models_must_share_their_response = 这些模型的因变量、样本、权重、分布族、偏移项和吸收的固定效应必须相同，且都含常数项
    .hint = 如果是缺失值造成样本不同，请在拟合前用 `filter` 去掉这些行
no_table_columns_all = 没有哪一张数据表含有这些模型的全部变量
column_changed_between_fits = 有一列在几次拟合之间被修改过
    .hint = 请用同一张数据表拟合这些模型
models_code_different_ways = 这些模型对 `{ $name }` 的编码方式不同
    .hint = 请在各公式中用同一种写法，例如都写 x + x^2 而不写 poly(x, 2)
models_differ_their_rows = 这些模型的样本、因变量或权重不同，因此不比较它们的准则值。
errors_cannot_compared = `{ $name }` 的误差与 `{ $other }` 的误差不可比
    .hint = 如果其中一个是另一个的变换，请加上 `with scale=original`
changed_between_fits_their = `{ $name }` 在拟合 { $first } 与 { $second } 之间被修改过，两者的误差不可比
    .hint = 如果做的是对数、开方或幂变换，请加上 `with scale=original`
fitted_test_rows_error = 拟合 { $name } 时用到了测试集中的 { $seen } 行，测试误差会被低估
    .hint = 请把 `split` 放在 `fit` 之前
summarises_response_test_rows = `{ $predictor }` 汇总了包括测试集在内的因变量，{ $name } 的测试误差会被低估
    .hint = 请把 `split` 放在 `derive` 之前
test_rows_do_not = 测试集中没有因变量 `{ $name }`
no_test_row_response = 测试集中没有一行既有因变量，又能被所有模型预测
test_errors = 测试误差按 { $scale } 的尺度计算，共用 { $rows }。
left_out_some_model = 有模型无法预测，已略去 { $lost }。
models_do_not_share = 这两个模型的因变量、样本或权重不同（分别为 { $n } 行和 { $n_2 } 行）
    .hint = 如果是缺失值造成样本不同，请在拟合前用 `filter` 去掉这些行
neither_model_holds_all = 这两个模型互不嵌套，不能做检验
    .hint = `compare` 可以按 AIC 和 BIC 比较它们
test_takes_larger_model = 检验采用大模型的标准误，而小模型用的是 se={ $errors }
    .hint = 请让两个模型使用相同的 `se`
no_robust_test_rests = 无法做稳健检验：结果依赖杠杆值为 1 的观测（如某个水平仅有的一行），或被完全拟合的观测
    .hint = 可用 `lump` 合并稀有水平，或用 `filter` 去掉这些行；`diagnose` 会指出是哪些行
model_no_standard_errors = 这个模型没有标准误，无法做检验
restriction_no_coefficient = 这个约束条件不含任何系数
restrictions_repeat_contradict_each = 这些约束条件有重复或矛盾，或者模型是完全拟合的
    .hint = 请去掉能由其余条件推出的约束
no_estimate_model_aliased = `{ $text }` 在这个模型中没有估计值：它完全共线，或者没有入选
restriction_must_linear_coefficients = 约束条件必须是系数的线性式
    .hint = 例如：test x1 = 2*x2
noun_coefficient = 系数
fit_more_columns_rows = 这个模型的列数多于行数，没有估计值
    .hint = 请先做变量选择：select lasso
needs_rows_model_fitted = 这需要拟合模型所用的数据，而保存的模型中不含数据
    .hint = 请读入数据后重新拟合
needs_unpenalised_model = `{ $verb }` 只适用于未加惩罚、未经平均的模型，而这个模型的方法是：{ $method }
    .hint = `select … with refit=true` 会对入选变量重新做最小二乘拟合
no_prediction = 有 { $rows }未能预测，原因：{ $cause }。
scale_fit_estimates_median = 还原到 { $name } 的尺度后，预测值估计的是中位数而不是均值。
no_prediction_intervals_robust = 未给出预测区间：稳健标准误允许各观测的方差不同，而新观测的方差未知。
no_prediction_intervals_new = 未给出预测区间：新数据中没有权重 { $name }。
prepared_new_rows_fit = 已对新数据做了与拟合时相同的处理：{ $steps }。
happened_new_rows = 这个错误出现在处理新数据时：{ $code }
new_rows_lack_what = 新数据缺少模型所需的变量：{ $names }
new_rows_had_summaries = 新数据已执行过 `{ $code }`，但用的是它自己的汇总值或变量，与拟合时的不同
    .hint = 请给出执行这一步之前的数据，模型会自行处理
    .hint_2 = 若要原样使用，请加上：with prepared=true
fit_overwritten_not_known = 拟合所用的 `{ $name }` 被 `{ $code }` 改写过，无法判断新数据是否也已改写
    .hint = 如果新数据仍是读入时的样子，请加上：with prepared=false
    .hint_2 = 如果已做过这一步，请加上：with prepared=true
taken_as_prepared = 新数据的 { $name } 被视为已处理过，因此还需给出 { $made }
step_cannot_be_replayed = `{ $code }` 依赖行的顺序或另一张表，请在新数据中直接给出 { $name }
new_rows_have_near = 新数据中有 `{ $near }`，它就是 `{ $name }` 吗？
step_reads_it = `{ $code }` 要用到它；也可以直接给出 { $made }
model_cannot_written = 无法写出模型：{ $cause }
model_cannot_saved = 无法保存这个模型：{ $message }
saved_model_damaged = 这个模型文件已损坏：{ $cause }
    .hint = 请用原来的脚本重新保存
not_model_saved_regfit = 这不是 regfit 保存的模型
    .hint = .json 文件会被当作模型读入；数据表请存为 .csv 或 .xlsx
model_format_regfit_reads = 这个模型的格式版本是 { $version }，而当前的 regfit 只能读到版本 { $version_2 }
    .hint = 请升级 regfit
study_needs_models_y = `study` 要求模型的因变量是 `simulate` 生成的数据表中的 `y`
    .hint = 对真实数据，可用 `bootstrap` 和 `validate` 评价变量选择
models_not_fitted_same = 这些模型不是用同一张模拟数据表拟合的
fresh_draw_does_not = 重新抽取的样本中没有权重 { $name }
draws_coefficients = 各次模拟的系数
use_fewer_reps = 请减少 `reps`
task_simulating = 正在模拟
method_fit = 最小二乘回归
method_average = 模型平均
method_forward = 前进法
method_backward = 后退法
method_stepwise = 逐步回归
method_subsets = 全子集回归
method_ridge = 岭回归
method_lasso = Lasso
method_adaptive_lasso = 自适应 Lasso
method_enet = 弹性网
method_by = { $method }（{ $by } 准则）
needs_gaussian_family = `{ $verb }` 仅用于最小二乘，而该模型为 family={ $family }
    .hint = `diagnose` 和 `plot residuals` 可用于任何分布族的模型
regression_logit = Logistic 回归
regression_probit = Probit 回归
regression_cloglog = 互补双对数回归
regression_poisson = 泊松回归
regression_negbin = 负二项回归
regression_gamma = 伽马回归
family_has_own_scale = `scale=original` 仅用于最小二乘；family={ $family } 给出的就是因变量本身的均值
    .hint = 请去掉该选项；使用对数连接时无须对因变量取对数
regression_firth = Firth 惩罚 Logistic 回归
no_residual_foreign_response = 有 { $rows }的 { $response } 取值不属于该模型的因变量，因此没有残差。
rows_in_no_group = 已略去分组变量缺失的 { $rows }。
no_row_has_a_group = 没有任何一行属于某个组，无法拟合
    .hint = `describe` 可查看缺失情况
every_group_failed = 所有组都无法拟合，以上是 { $group } 的原因
needs_one_model = 此处需要单个模型，而 `fit … by` 为每个组各拟合了一个模型
    .hint = 只有 `select`、`$` 和保存为数据表的 `save` 适用于全部组；请用 `filter` 选出一组再拟合，或使用循环：for level in levels(g) {"{"} … {"}"}
    .hint_2 = 若要检验组间差异，请合并拟合：y ~ x * factor(g)
ar_prais = Prais–Winsten
ar_cochrane = Cochrane–Orcutt
label_ar_row = AR(1) 误差
chart_transformed_residual = 变换后的残差
ar_statement = 用 { $method } 法估计 AR(1) 误差：ρ = { $rho }。不作此处理时，最小二乘的 Durbin–Watson 统计量为 { $before }。
ar_figures_are_transformed = 残差平方和、σ̂、R²、各项检验和诊断都基于广义差分后的数据 y(t) − ρ y(t−1)，并把 ρ 视为已知。`fitted` 和 `residuals` 仍是因变量原来的尺度。
prais_likelihood = AIC 和 BIC 已计入 ρ，可与同一批数据上的最小二乘比较；R² 和残差平方和则不可比。
cochrane_likelihood = AIC 和 BIC 已计入 ρ，且以第一行为给定条件，因此只能与其他 Cochrane–Orcutt 拟合比较。
ar_searched_at_full_rho = 筛选时各模型都取全模型的 ρ，之后对选出的模型重新估计了 ρ。
ar_shrunk_at_full_rho = ρ 取自包含全部候选变量的拟合。
cochrane_drops_first_row = Cochrane–Orcutt 法只把第一期（{ $row }）用作第二期的滞后值。`ar=prais` 会保留这一期。
ar_needs_least_squares = `ar` 只适用于最小二乘，而本次拟合的分布族是 { $family }
    .hint = `se=HAC` 无需对序列相关建模即可修正标准误
ar_takes_no_weights = `ar` 不能与 `weights` 同用
    .hint = 若有异方差，请写 `ar=prais, se=HC1`，或将 `weights` 与 `se=HAC` 同用
ar_needs_more_rows = 只有 { $rows }，却有 { $columns }，无法估计 ρ
    .hint = 请减少模型的项，或使用更长的序列
ar_of_exact_fit = 模型完全拟合，无法由残差估计 ρ
    .hint = 请去掉 `ar`
ar_not_stationary = ρ 达到了 { $rho }，而 AR(1) 误差要求它严格介于 −1 和 1 之间
    .hint = 序列可能有趋势或单位根：请把时间加入模型，或对差分建模，如 diff(y) ~ diff(x)
ar_did_not_converge = 迭代 { $iterations } 次后 ρ 仍未收敛，最后的值为 { $rho }
    .hint = 若它接近 1，请对差分建模，如 diff(y) ~ diff(x)；否则请用 `se=HAC` 代替 `ar`
memory_transformed_rows = `ar` 变换后的数据
memory_transformed_rows_way_out = 请减少模型的项，或用 `se=HAC` 代替 `ar`
ar_differs_between_models = `{ $verb }` 要求两个模型的 `ar` 和 `time` 相同
    .hint = 请用相同的选项拟合两个模型；`compare` 可以并列比较任意模型
average_of_ar_fits = 使用 `ar` 时，只有从同一次拟合中选出的模型才能平均，因为它们必须共用一个 ρ
    .hint = 请先用全部的项拟合一次，再单独写 `average`
study_has_no_ar = `study` 生成的误差相互独立，因此不接受带 `ar` 的模型
    .hint = 请去掉 `ar` 重新拟合
box_cox_has_no_ar = Box–Cox 变换假定误差相互独立，而该模型带有 `ar`
    .hint = 请先用不带 `ar` 的拟合选出幂次，再加上 `ar`
residual_scheme_with_ar = `scheme=residual` 会打乱 `ar` 所刻画的序列相关
    .hint = 请去掉 `scheme`，按时期分块抽样
held_out_without_residual = 带 `ar` 的模型只按回归方程评价，不加上前一期残差的延续。
forecast_needs_time = 预测需要新数据中的 `{ $name }`，以确定向前预测几期
    .hint = 请把它与自变量一起给出
forecast_time_is_no_period = 新数据{ $row }的 `{ $name }` 缺失，或不是该序列的某一期
    .hint = 请按拟合数据的写法给出，且与之相隔整数期
forecast_goes_by_order = 新数据的各行依次视为序列之后的各期。
forecast_carries_residual = 向前 h 期的预测值加上了最后一期残差的 ρʰ 倍。其区间把 ρ 视为已知。
forecast_within_series = 有 { $rows }不晚于拟合的最后一期，其预测值只取回归方程的值。
method_with_ar = { $method }（AR(1) 误差）
unlike_in_rho = { $mark } 与 { $first } 不可比：ρ 或分布族不同。
absorbed_family = `absorb` 只适用于最小二乘和 `poisson`，而这个模型是 `{ $family }`
    .hint = 请改为在公式中加入 `factor({ $name })`
absorbed_holds_intercept = 吸收的固定效应已包含截距，公式中不能去掉截距
    .hint = 请删去 `0 +` 或 `- 1`；结果中不会显示截距
absorbed_leaves_no_rows = 没有剩下可用的行：每一行在固定效应的某个水平中都是唯一的，或所在水平的计数全为 0
    .hint = 请吸收每个水平都有多行的列
absorbed_singletons = 已略去在固定效应的某个水平中单独出现的 { $rows }。
absorbed_zero_levels = 固定效应的某些水平中 `{ $name }` 全为 0，已略去其中的 { $rows }。
absorbed_did_not_converge = 吸收的固定效应没有收敛
    .hint = 各水平之间的联系可能太弱；请少吸收几列，或改用较粗的分组
absorbed_explains_response = 吸收的固定效应已完全解释 `{ $name }`，没有可拟合的部分
    .hint = 请只吸收那些水平内部因变量仍有变化的列
absorbed_separates = 各项与固定效应能分离出 `{ $name }` 全为 0 的行，因此有的估计为无穷大
    .hint = 请找出计数全为 0 的虚拟变量或水平，筛除这些行或去掉该项
absorbed_level_held_out = 某些留出行所在的固定效应水平无法由其余行估计，泊松回归不能预测这些行
    .hint = 请按 AIC 或 BIC 选择，或用 `folds` 指定分折，使每个水平都留有大于 0 的计数
absorbed_needs_dummies = `{ $what }` 需要每个固定效应的虚拟变量，而这个模型把它们吸收了
    .hint = 请在公式中加入 `factor({ $name })` 来代替 `absorb`
absorbed_cannot_move = `{ $name }` 已被吸收，它本身的效应没有估计
nested_absorbed_differ = 两个模型吸收的固定效应不同
    .hint = 请给两个模型相同的 `absorb`，并用 `factor(…)` 把要检验的效应写入公式
new_rows_lack_absorbed = 新数据没有给出 `{ $name }` 的水平，而模型吸收了它的固定效应
    .hint = 请同时给出 { $columns }
unscored_unconnected = 所在的几个固定效应水平在拟合数据中互不连通
absorbed_no_intervals = 吸收的固定效应没有标准误，因此这些预测没有区间。如需区间，请用 `factor(…)` 拟合这些效应。
aliased_with_effects = `{ $column }` 没有估计：它已被吸收的固定效应完全解释。
aliased_with_effects_and_others = `{ $column }` 没有估计：它已被吸收的固定效应和 { $others } 完全解释。
absorbed_factor = { $name }（{ $count }）
absorbed_effects = 吸收的固定效应（括号内为水平数）：{ $named }。
absorbed_many_effects = 吸收的固定效应（括号内为水平数）：{ $named }。多于两组时可能计入了冗余的效应，因此自由度偏于保守。
anova_absorbed = 固定效应
label_within_r2 = 组内 R²
journal_absorbed = { $name } 固定效应
memory_swept = 保存去除固定效应后的各列
memory_swept_way_out = 请把水平很多的因子也一并吸收，或减少列数
conformal_needs_rows = 此置信水平下的共形预测区间至少需要 { $least } 行，而拟合只用了 { $n } 行
    .hint = 请降低 `level`
conformal_needs_numbers = 共形预测区间用于数值型因变量，而该因变量服从二项分布
    .hint = 预测值本身就是概率，可用 `plot calibration` 检查
conformal_needs_exchangeable_rows = 共形预测区间要求各行可交换，因此不能有聚类、吸收的固定效应、时间顺序或权重
    .hint = 请去掉 `interval`，或在拟合时去掉这些选项
conformal_needs_every_choice = 共形预测区间会重新选择变量，因此需要任何一折选中的全部列
no_conformal_interval = 有 { $rows }没有预测区间：某些折选中了 { $columns }，而这些行没有可用的取值。
conformal_intervals = 预测区间是共形的（CV+）：它来自留出行上的误差，变量选择在每一折中都重新进行。
no_classical_interval = 加惩罚或经平均的模型没有经典的区间
    .hint = 请用 `interval=conformal`
smearing_needs_like_residuals = `scale=mean` 要求各残差同分布，而有权重或 `ar` 时并非如此
    .hint = `family=gamma`，或 `family=poisson` 配合稳健的 `se`，可直接对均值建模
smearing_too_large = `scale=mean` 要把每个残差用于每个预测行，超过了 { $limit } 对的上限
    .hint = 请分批预测；对数变换没有这一限制
unscored_past_a_pole = 预测值加上某个残差后无法还原
scale_fit_is_smeared = 预测值是用 Duan 涂抹法估计的 { $name } 的均值，其标准误把残差视为已知。
method_knockoff = Knockoff 筛选
knockoff_takes_only_fdr = Knockoff 筛选的结果只由 `fdr` 决定，不能使用 `by`、`keep`、`size` 或 `max_terms`
    .hint = 请去掉这些设置，或改用 `select lasso`
knockoff_needs_least_squares = Knockoff 筛选只对最小二乘能控制错误发现率，而此模型的分布族是 { $family }
    .hint = `select lasso` 适用于所有分布族
knockoff_with_absorbed = 有被吸收的固定效应时无法构造 Knockoff 变量
    .hint = 请在拟合时去掉 `absorb`，或改用 `select lasso`
knockoff_needs_classical_errors = Knockoff 筛选只在经典误差假定下能控制错误发现率，不适用于稳健标准误、聚类或 `ar`
    .hint = 若数据满足经典假定，请按经典标准误拟合；否则改用 `select lasso`
knockoff_needs_one_column = Knockoff 筛选要求每一项只有一列，而 `{ $term }` 不是
    .hint = 请在拟合时去掉该项，或改用 `select stepwise`
knockoff_term_has_parts = Knockoff 筛选单独判断每一项，而 `{ $term }` 必须与其低阶项一同进入模型
    .hint = 请在拟合时去掉该项，或用 `derive` 把它生成为一列
knockoff_needs_rows = Knockoff 筛选需要有候选项，且行数多于列数的两倍；现有 { $rows }、{ $columns }
    .hint = 请调整候选项，或改用 `select lasso`
knockoff_aliased = 常数列或可由其他列线性表示的列无法构造 Knockoff 变量
    .hint = 请去掉 `fit` 指出的没有估计值的列
knockoff_exact_fit = 候选项完全拟合了因变量，各列与其 Knockoff 变量的差别只剩舍入误差
    .hint = 请去掉用来算出因变量的列
caption_knockoff = W：该项或其 Knockoff 变量进入 Lasso 时的 λ；Knockoff 变量先进入时为负
knockoff_label_term = 项
knockoff_label_chosen = 入选
knockoff_threshold = 错误发现率为 { $fdr } 时，阈值是 W ≥ { $threshold }。达到阈值的项用最小二乘重新拟合。
knockoff_no_threshold = 没有任何阈值能把错误发现率控制在 { $fdr } 以内，因此没有项入选。
knockoff_more_terms = 表中只列出 |W| 最大的 { $shown } 项；全部结果见字段 `w`。
knockoff_too_few_candidates = fdr={ $fdr } 时，Knockoff 筛选要么至少选出 { $fewest } 项，要么一项不选；候选项太少，不可能有任何发现。请提高 `fdr`，或改用其他方法。
knockoff_all_or_none = fdr={ $fdr } 时，Knockoff 筛选要么至少选出 { $fewest } 项，要么一项不选；真实效应若为数不多，再强也可能选不出来。
knockoff_too_alike = 候选项的共线性很强，每一项与其 Knockoff 变量的相关系数达 { $correlation }，因此功效很低。
knockoff_is_random = Knockoff 变量是随机生成的，换一个随机种子可能选出不同的项。错误发现率是在误差独立且服从正态分布时对重复抽样取的平均。
alpha_is_invalid = α 必须在 0 到 1 之间（含两端）
caption_mixtures = 各个 α 及其最优的 λ
mixture_won_by_cv = 各个 α 使用相同的折，α = { $alpha } 的交叉验证结果最好。
mixture_won = 按 { $criterion } 准则，α = { $alpha } 最优。
