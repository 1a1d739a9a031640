## Progress

task_fitting = 正在拟合
task_fitting_in_high_precision = 正在高精度拟合
task_searching = 正在搜索
task_searching_subsets = 正在搜索子集
task_trying_subsets = 正在逐个计算子集
task_cross_validating = 正在交叉验证
task_validating = 正在验证
task_resampling = 正在重抽样
task_finding_reference_models = 正在寻找参照模型

## What would need too much memory, and the way out

memory_least_squares = 对这些列做最小二乘
memory_least_squares_way_out = 请减少项数，或用 `lump` 合并少见的水平
memory_design = 这个设计矩阵
memory_design_way_out = 请减少项数
memory_wide_model = 列数这么多的模型
memory_wide_model_way_out = 请增大 `lambda` 或 `alpha`
memory_repeats = 重复交叉验证
memory_repeats_way_out = 请减少重复次数
memory_jackknife = 计算这些模型的刀切法权重
memory_jackknife_way_out = 请改用 average by Cp，它不必逐行计算
memory_resamples = 保存各自助样本的回归系数

## What needs the full fit, and the way out

full_fit_has_no_df = { $purpose }需要拟合全模型，但全模型的残差自由度为 0：共 { $columns }，只有 { $rows }
    .hint = { $way_out }
full_fit_way_out = 请用 `select` 从这些项中选择
purpose_cp = Cp 准则
cp_way_out = 请改用 BIC、EBIC 或 CV 准则
cp_average_way_out = 请改用 average by AIC 或 average by BIC
purpose_search_from_full = 从全模型出发的搜索
search_from_full_way_out = 请改用 `select forward`、`select stepwise` 或 `select lasso`

## Searches

search_passes_no_model = 搜索过程中没有出现含 { $columns }的模型，结束时为 { $size } 列
    .hint = { $way_out }
only_half_sized_models_compete = 列数不少于行数时，只比较 k ≤ n/2 的模型
factor_counts_several_columns = 分类变量除第一个水平外，每个水平各算一列；`select subsets` 会尝试各种大小的模型
no_subset_of_size = 没有恰好含 { $columns }的子集
    .hint = 不超过它的子集大小有：{ $sizes }
too_many_subsets_to_list = 这将列出 { $listed } 个子集，而上限是 { $limit } 个
    .hint = 可以每种大小只列出几个，如 subsets(best=3)；或限制模型大小，如 `with max_terms=3`
exact_search_too_long = 对 { $terms }做全子集回归，无法在合理的时间内完成
    .hint = 可以限制模型大小：select subsets with max_terms={ $quick_size }
    .hint_2 = 或改用其他方法：select stepwise by BIC、select lasso

## Penalties

solver_did_not_converge = 算法在 λ = { $threshold } 处没有收敛
    .hint = 请增大 `lambda`，或去掉几乎相同的列
penalised_fit_not_optimal = 惩罚回归的解不满足最优性条件
    .hint = 请增大 `lambda`，或去掉几乎相同的列
too_many_columns_to_refit = 入选的项所含列数太多，无法用最小二乘重新拟合
    .hint = 请去掉 `refit`，或加上 `max_terms`
no_lambda_gives_size = 路径上没有哪个 λ 能给出 { $wanted }；各模型的非零系数为 { $first } 至 { $last } 个
    .hint = 请换一个模型大小，或去掉 `lambda`

## Model averaging

jackknife_needs_least_squares = 刀切法权重只适用于最小二乘模型
    .hint = 请改按 Cp、AIC 或 BIC 平均，或在 select 时加上 with refit=true
jackknife_full_leverage = 每个模型都有杠杆值为 1 的观测，无法用其余观测预测它
    .hint = 请改用 average by Cp
weights_did_not_converge = 求解权重的算法没有收敛
    .hint = 请改用 average by AIC 或 average by BIC

## Resampling and simulation

too_few_folds_in_rows = 交叉验证至少需要 2 折，而这些数据只能分成 { $folds } 折
happened_in_a_fold = 问题出在交叉验证的某一折，其训练集的行数较少
no_replicate_fitted = 各次重复都无法拟合：{ $problem }
prediction_off_original_scale = 有的预测值无法还原到因变量的原始尺度
    .hint = 请去掉 `scale=original`
too_few_rows_to_weigh = 行数太少，无法给任何模型赋权
covariance_not_positive_definite = 协方差矩阵必须是对称正定矩阵
likelihood_did_not_converge = 拟合没有收敛
    .hint = 可能有些列近乎共线，或有少数行远离其余数据；`describe` 可查看各列的范围
    .hint_2 = 加惩罚可使其稳定：select ridge
columns_separate = 有些行被完全预测，估计值将趋于无穷（完全分离）
    .hint = 加惩罚可使其有限：select ridge 或 select lasso
kept_terms_separate = `keep` 中的项能完全预测某些行，因此每个模型的估计值都是无穷大（分离）
    .hint = 请少保留一些项，或合并因变量没有变化的水平
larger_models_separate = 有些项引入后模型会出现分离，因此不能引入；请减小 size，或改用 `select lasso`
average_needs_likelihood = 模型平均的权重需要似然函数，而使用 `dispersion=estimate` 或泊松因变量不是整数时没有似然函数
    .hint = 请去掉该选项再拟合；对计数数据，family=negbin 有似然函数
gives_no_weights_in_family = { $name } 不能给出权重
    .hint = 请按 AIC、AICc、BIC 或 EBIC 取平均
search_model_unpenalised = 搜索得到的模型已经是不带惩罚的估计
    .hint = 请去掉 `refit`
lambda_is_past_the_path = 在这个 λ 下有些行被完全预测，惩罚不能使估计值保持有限（完全分离）
    .hint = 请给出不小于 { $least } 的 `lambda`，或去掉它；lasso 和 ridge 在比 scad 和 mcp 小得多的 λ 下仍然有限
chosen_terms_separate = 入选的项完全预测了某些行，重新拟合的估计值将趋于无穷（完全分离）
    .hint = 请去掉 `refit`，或加上 `max_terms`
too_many_levels_at_once = 此操作需要同时处理 { $count } 个系数的矩阵，而上限是 { $limit }
    .hint = 请减少涉及的水平，或把该因子从公式中移出，改用 `absorb`
separation_among_many_levels = 部分估计值似乎为无穷大，但无法对 { $count } 列进行检查：上限是 { $limit }
    .hint = 请去掉水平很多的因子后再拟合，以找出造成分离的项，或合并其稀有水平
effects_of_too_many_levels = 在 { $rows } 行上对 { $count } 个水平列的效应求平均耗时过长
    .hint = 请直接查看各水平的系数，或用 `lump` 合并稀有水平
firth_too_many_levels = Firth logit 要对每个系数做剖面似然，因子水平这么多时耗时过长
    .hint = 请用 `lump` 合并稀有水平，或去掉 `firth` 并改用 `select ridge`
factor_too_long_for_method = 此处有 { $levels } 个水平的因子只能逐列处理，而逐列处理的上限是 { $limit } 个水平
    .hint = 若要让每个模型都包含该因子，请在拟合时改用 `absorb=`
    .hint_2 = 水平更多的因子要作为候选项，其他列不能超过 { $columns } 列，不能同时使用 `absorb`，且 `scad` 和 `mcp` 仅限最小二乘
memory_long_average = 对这么多含多水平因子的模型做平均
long_factor_way_out = 请减少项数，或在拟合时用 `absorb=` 代替该因子
correlated_errors_of_long_factor = { $columns } 列的聚类或 Newey–West 标准误超过了 { $limit } 列的上限
    .hint = 请把水平很多的分类变量移出公式，写在 `absorb=` 中，它没有这一限制
    .hint_2 = 或用 `lump` 合并其少见的水平
components_none_vary = 所有候选列都是常数，无法提取成分
    .hint = 请使用取值有变化的列
components_past_rank = k = { $count } 超过了这些列的秩，k 最大为 { $rank }
    .hint = 请减小 `k`，或去掉它，由交叉验证选择
components_have_no_score = 该准则对任何成分个数都没有取值
    .hint = 请指定个数，如 `k=1`
components_need_least_squares = `pcr` 和 `pls` 只适用于最小二乘，而当前拟合为 family={ $family }
    .hint = `select ridge` 可在任何分布族中收缩相关的列
components_use_every_term = 成分由所有项构成，因此不能使用 `keep`、`size` 或 `max_terms`
    .hint = 成分个数由 `k` 指定，如 `select pcr(k=2)`
components_have_no_refit = 成分不剔除任何项，`refit` 只会重新得到全模型
    .hint = 请去掉 `refit`
components_already_given = `k` 已确定成分个数，{ $name } 无从选择
    .hint = 请去掉 `k` 或 `by`
pls_needs_cv = { $name } 不能用于 `pls`：其成分依赖于因变量，成分个数并不等于自由度
    .hint = 请使用 `by CV`，或指定 `k`
pcr_lacks_criterion = { $name } 不能用于选择主成分的个数
    .hint = 请使用 CV、AIC、BIC、Cp 或 GCV
group_penalty_with_poisson_effects = 吸收了固定效应的泊松回归不能使用组惩罚
    .hint = 请改用 `select lasso`，或把这些效应作为因子写入公式并用 `keep` 保留
method_group_lasso = 组 Lasso
method_group_scad = 组 SCAD
method_group_mcp = 组 MCP
penalty_splits_terms = 惩罚只保留了 { $terms } 的部分列，因此结果与编码方式有关。`select group_lasso`、`group_scad` 和 `group_mcp` 把一项整体保留或剔除。
