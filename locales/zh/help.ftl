## The tour and the lists

tour_heading = regfit：线性模型的拟合、选择与评价
tour_first_steps =
    load cement                   # 自己的数据：load "my.csv"
    fit y ~ .                     # 对其余各列作最小二乘回归
    select stepwise by AIC        # 也可用 subsets、lasso、scad 等
    bootstrap                     # 选出的模型有多可靠
    predict x1=7, x2=50, x4=20
tour_topics = 主题
tour_how_to_ask = 用 help 加名称查看
tour_search = 也可以按术语查找，如 `help 异方差`、`help 逐步回归`。
help_group_tables = 数据表
help_group_fitting = 拟合与检验
help_group_choosing = 模型选择
help_group_judging = 模型评价
help_group_output = 输出
help_group_control = 控制
help_group_methods = 方法
help_group_criteria = 准则
help_group_language = 语法
help_group_lists = 一览表
help_list_verbs = 全部命令。
    .keywords = 命令, 命令列表
help_list_methods = 全部搜索方法和惩罚方法。
    .keywords = 方法, 正则化, 惩罚回归, 压缩估计
help_list_criteria = 全部选择准则。
    .keywords = 准则, 信息准则, 选择准则
help_list_plots = 全部图形。
    .keywords = 图形, 图表, 画图, 绘图, 作图, 可视化
help_list_functions = 全部函数。
    .keywords = 函数
help_list_tables = 内置的数据表。
    .keywords = 内置数据, 示例数据, 数据集

## The parts of a page

help_header_verb = 命令
help_header_method = 方法
help_header_criterion = 准则
help_header_plot = 图形
help_header_summary = 说明
help_header_function = 函数
help_header_result = 结果
help_header_table = 数据表
help_header_contents = 内容
help_header_source = 来源
help_header_option = 选项
help_header_default = 默认值
help_header_meaning = 含义
help_header_ask = 输入
help_meaning_with_choices = { $meaning }可选：{ $choices }。
help_example = 示例：
help_pages_about = 与“{ $topic }”有关的帮助
help_see_also = 另见：

## Criteria

help_cv = 交叉验证：留出的各行上的均方误差；其他分布族为平均离差。
    .detail = 标准化、自适应权重和搜索过程本身都在每一折内重做。折的划分只取决于随机种子、所用的行和第几次重复，因此不同方法使用相同的划分。标准误由各折的误差按折的大小加权算出。
    .detail_2 = 对二分类因变量，随机分折把每一类均匀分到各折。AUC 取各折的平均；若某一折只有一类，则去掉各折的常数项，把全部留出的行合在一起排序。
    .keywords = 交叉验证, K折交叉验证, 十折交叉验证, 调参
help_aic = -2 log L + 2(k + 1)，与 R 的 AIC() 相同。
    .detail = k 是回归系数的个数，含常数项；多出的 1 对应 σ²。
    .detail_2 = 其他资料的定义只相差一个常数，选出的模型相同。记 c = n log(2π) + n：R 的 step() 和 SAS 的 PROC REG 给出 n log(SSE/n) + 2k，即 AIC - c - 2；PROC GLMSELECT 在此基础上再加 n + 2；statsmodels 给出 AIC - 2；教材中的 n log SSE + 2p（p = k - 1 为自变量个数）等于 AIC - c + n log n - 4。
    .keywords = 赤池信息准则, 赤池信息量准则
help_aicc = AIC + 2(k + 1)(k + 2)/(n - k - 2)，适用于小样本。
    .detail = n ≤ k + 2 时为无穷大。
help_bic = -2 log L + (k + 1) log n，与 R 的 BIC() 相同。
    .detail = n 不小于 8 时，它对每一项的惩罚比 AIC 重。
    .keywords = 贝叶斯信息准则, 施瓦茨准则
help_ebic = BIC + 2 log C(p, k - 1)，p 为候选变量的列数。
    .detail = 适用于候选变量很多的情形，如 p > n。
help_cp = Mallows 的 Cp 统计量：SSE/s² - n + 2k。
    .detail = s² 是全模型的 SSE/(n - k)，因此全模型的残差自由度必须大于 0。
help_adjr2 = 调整的 R²，越大越好。
    .detail = 选出的模型总与 sigma2 相同。
    .keywords = 调整的R², 调整的R2, 调整R2, 调整R方, 调整的R方, 修正的可决系数, 调整的决定系数
help_sigma2 = 残差均方 SSE/(n - k)。
    .detail = 选出的模型总与 adjR2 相同。
help_press = Σ(e/(1 - h))²，即留一法的预测误差平方和。
    .detail = 有杠杆值等于 1 时为无穷大。对惩罚方法，h 取自非零系数各列上的线性光滑矩阵。
    .keywords = 留一法, 留一交叉验证, 预测平方和
help_gcv = 广义交叉验证：n·SSE/(n - k)²。
    .keywords = 广义交叉验证
option_k = 折数，不能超过行数。
    .default = 10
option_repeats = 重复划分的次数，误差取平均。
    .default = 1
option_folds = 指明每行属于哪一折的列。该列不能是候选变量。
    .default = 随机划分
option_se = 在与最优模型相差不超过这么多个标准误的模型中，取最简单的。
    .default = 0

## Reading tables

help_load = 读入数据表或保存过的模型。
    .detail = 可读入：用分隔符或空格对齐的文本，.xlsx、.xls 和 .ods，SPSS 的 .sav 和 .zsav，Stata 的 .dta，Parquet，以上文件的 gzip 压缩包，模型的 .json，写在三引号之间的数据表，以及内置数据表（见 `help tables`）。数据表的格式按内容识别，与文件名无关。给出一组文件时，如 files("2024/*.csv")，会把它们纵向合并，并把各文件的主名记在 source 列。
    .detail_2 = 它会自动识别分隔符、表头和小数点，跳过标题、注释、合计行和空行，并说明所作的假定。文件有两种读法时，它会停下来，指出该用哪个选项来确定。
    .detail_3 = 空单元格和 NA 是缺失值；在数值列中，N/A、NaN、null、. 和电子表格的错误值也是缺失值。以数字为主但夹有其他文字的列，要先用 `na` 或 `text` 说明如何处理，才能使用。
    .keywords = 导入, 导入数据, 读取, 读入, 打开文件, 编码, 乱码, 分隔符, 工作表
option_sep = 单元格之间的分隔符：一个字符、"tab" 或 "space"。
    .default = 自动识别
option_decimal = 小数点，"." 或 ","。
    .default = 自动识别
option_encoding = 文本的编码，如 "gbk"。文件带有字节顺序标记（BOM）时，以标记为准。
    .default = "utf-8"
option_skip = 表头之前有几行。
    .default = 自动识别
option_rows = 读入多少行数据。
    .default = 全部
option_header = true、false，或列名所占的行数。
    .default = 自动识别
option_start_reading = 第一行数据在文件中的行号。它与列名之间的各行作为标签。
    .default = 列名的下一行
option_na = 其他表示缺失的值。
    .default = []
option_text = 保留为文本的列，如形似数字的代码。
    .default = []
option_dates = 01/02/2024 是日在前还是月在前。
    .default = 自动识别
option_sheet = 工作表的名称或序号。
    .default = 第一张有数据表的
option_range = 工作表的单元格区域，如 "A3:F40"。
    .default = 全部

## Preparing tables

help_describe = 各列的类型、缺失值个数，以及四分位数或水平。
    .keywords = 描述统计, 描述性统计, 频数, 四分位数, 缺失值
help_filter = 保留满足条件的行。
    .detail = 条件为缺失值的行也会删去，并报告行数。变量与某列同名时，写成 {"{"}name{"}"}。带 `by` 时，汇总函数、`row()` 和 `rank` 都在组内计算。
    .keywords = 筛选, 选择个案, 删除行, 子样本
help_derive = 添加或替换列。
    .detail = 每个表达式都可以使用它前面生成的列。`fill` 填补缺失值，`lump` 合并少见的水平。结果为无穷大或没有定义时会报错，并指出是哪一行。
    .detail_2 = 带 `by g` 或 `by [g, h]` 时，汇总函数、`lag`、`row()` 和 `rank` 都在组内计算。分组变量缺失的行自成一组。
    .detail_3 = 模型会记住各列的生成步骤，固定其中的汇总值，并对新数据执行同样的步骤。因此要先 `split`。
    .keywords = 生成变量, 计算变量, 新变量, 变量变换, 重新编码
help_impute = 用中位数填补缺失的数值；缺失的文本归入排在最后的水平 (missing)。
    .detail = 默认处理所有列；即使某列目前没有缺失，也会记下填补值，供新数据使用。日期列和全空的列保持不变。
    .detail_2 = 填补过的单元格以及由它生成的值，用作因变量、权重、聚类、折、时间或键时仍算缺失。各项检验没有考虑填补带来的不确定性。
    .keywords = 缺失值, 缺失数据, 插补, 填补, 空值
help_keep = 只保留这些列，并按此顺序排列。
    .detail = 在这里以及 `drop`、`describe`、`impute` 和 `longer` 中，a:b 表示从 a 到 b 的各列。
    .keywords = 保留列, 选择列
help_drop = 删除这些列。
    .keywords = 删除列, 删除变量
help_rename = 给列改名。
    .keywords = 重命名, 改名
help_sort = 对行排序；加负号则从大到小。
    .detail = 取值相同的行保持原有顺序，缺失值排在最后。文本按其水平的顺序排列，没有指定时按 Unicode 码位排列。
    .keywords = 排序, 升序, 降序
help_summarize = 分组汇总：每组一行，按组排序。
    .detail = 也可写作 summarise。不带 `by` 时只有一行。分组变量缺失的行排在最后，自成一组。表达式可以使用它前面的汇总结果。
    .keywords = 汇总, 分类汇总, 分组汇总, 分组统计
help_join = 按键匹配各行，并入另一张数据表的列。
    .detail = 当前的各行全部保留，顺序不变，并报告没有匹配上的行数。多个键写成列表：by [region, year]。键缺失的行不与任何行匹配。
    .detail_2 = 另一张表的键有重复，或两张表除键以外还有同名的列，都会报错。
    .keywords = 合并, 横向合并, 连接, 匹配
option_how = `inner` 只保留匹配上的行；`full` 还加入另一张表中没有匹配上的行。
    .default = left
help_stack = 按列名对齐，把几张数据表纵向合并。
    .detail = 新增的 source 列记录每行来自哪张表。某张表没有的列，在它的各行中记为缺失值。`load files("2024/*.csv")` 以同样的方式合并文件。
    .keywords = 合并, 纵向合并, 追加
help_longer = 宽表转长表：逐行把多列变成多行。
    .detail = 其余各列随之重复。列名全是数字，或全都形如“2019年”时，会转为数值。
    .keywords = 宽转长, 宽表转长表, 长表, 面板数据
help_wider = 长表转宽表：把多行变成多列。
    .detail = 其余各列都相同的行合为一行。行和列按首次出现的顺序排列。同一个单元格有两个值时会报错。
    .keywords = 长转宽, 长表转宽表, 宽表
option_names = 存放原列名的新列。
    .default = name
option_values = 存放原列取值的新列。
    .default = value
option_names_reshape = 提供新列名的列。
    .default = name
option_values_reshape = 提供新列取值的列。
    .default = value
help_split = 按比例随机抽出一部分行，另存为测试集。
    .detail = 其余的行仍是当前数据表。抽样由随机种子决定。带 `by` 时，在每组内按该比例抽取。
    .detail_2 = 应先划分，再整理数据和拟合：`predict` 和 `compare` 会对测试集补做它还没有经过的步骤。
    .detail_3 = 若当前模型的因变量是二分类的，训练集会保留两类。拟合之前因变量未知，请用 `by` 指明。
    .keywords = 训练集, 测试集, 划分数据, 留出法, 分层抽样
option_cluster = 该列取值相同的行分在一起，比例按这样的群计算。
    .default = 无

## Least squares

help_fit = 拟合模型（未给出 `family` 时用最小二乘法），并为 `select` 指定候选变量。
    .detail = 各项的写法见 `help formula`。含缺失值的行一次性删去，并报告行数；基于这次拟合的每个 `select` 都使用相同的行。
    .detail_2 = 某列若是前面各列的线性函数，即为完全共线，不给出估计值。列数多于行数时没有估计值，但仍可使用 `select`。没有常数项时，R² 是非中心化的。
    .detail_3 = 权重是精度权重（方差的倒数），与 R 的 lm 相同。权重为 0 的行不计入 n。
    .detail_4 = 给出 `by` 时，每组各拟合一个模型，其后的 `select` 也分组进行。结果汇总在一张表中，可用 `save` 保存。
    .keywords = 分组回归, 回归, 回归分析, 线性回归, 多元回归, 多元线性回归, 一元线性回归, 最小二乘, 普通最小二乘, 加权最小二乘, 权重, 回归系数, 标准化系数, 标准误, 稳健标准误, t检验, 显著性, p值, R方, 拟合优度, 决定系数, 可决系数, 线性概率模型
option_weights = 各行权重的表达式：该行方差的倒数。
    .default = 无
option_se_fit = 稳健标准误，所有检验和区间都以它为准。HC0 至 HC3 允许异方差；HAC（Newey–West）还允许自相关，此时每一折是连续的若干期，自助法按块抽取。
    .default = classical
help_anova = 方差分析或离差分析：各项的检验，或嵌套模型之间的检验。
    .detail = 各项的检验采用 II 型平方和：在所有不包含该项的项之外，它还能多解释多少。拟合时指定了稳健的 `se`，则改用 Wald 检验，与 car::Anova 相同。
    .detail_2 = 最小二乘以外的分布族用似然比检验：估计离散参数时为 F 检验，`firth=true` 时为惩罚似然比检验。对 negbin，各项的检验把 θ 固定为本模型的值，而两个模型各用自己的 θ。
    .keywords = 方差分析, 离差分析, 似然比检验, 方差分析表, F检验, 偏F检验, 偏F统计量, 平方和, 嵌套模型
help_test = 对回归系数的线性约束作联合 Wald 检验：用 F 统计量，离散参数已知时用 χ²。
    .detail = 回归系数用名称表示，必要时加反引号：`cyl[6]`、`(Intercept)`。只写名称，表示该系数为 0；分类变量的名称代表它的所有列。
    .detail_2 = 另有两个按名称调用的检验：`test chow(year >= 1990)` 检验回归系数是否改变，`test goldfeld_quandt(x)` 检验方差是否随 x 增大。见 `help chow` 和 `help goldfeld_quandt`。
    .keywords = 假设检验, 线性约束, 联合检验, 联合显著性, F检验, 沃尔德检验
help_correlate = 两列的相关系数及其检验；多列时给出相关系数矩阵。
    .detail = 不指定列时，使用所有数值列。只使用这些列都不缺失的行。Spearman 相关系数的 p 值用 t 分布近似。
    .detail_2 = 给定 `given` 时，计算各列对这些控制变量回归所得残差的相关系数；每个不完全共线的控制变量使检验减少一个自由度。分类变量按其虚拟变量计。Spearman 方法对数值型控制变量也取秩。
    .keywords = 相关, 相关系数, 相关分析, 相关性, 相关矩阵, 皮尔逊, 斯皮尔曼, 等级相关, 偏相关, 偏相关系数
option_method = Spearman 相关系数是秩之间的相关系数。
    .default = pearson
help_predict = 对新数据作预测，并给出置信区间和预测区间。
    .detail = 每个输入行对应一行结果：先是输入值，然后是 fit、se、ci_low、ci_high、pi_low、pi_high；因变量已知时还有残差。不指定对象时，对拟合所用的数据表作预测，拟合时删去的行没有预测值。文件按拟合时的方式读入，各列按名称匹配。
    .detail_2 = 新数据会补做它还没有经过的 `derive` 和 `rename` 步骤。直接输入的值按原样使用。若某个步骤覆盖了一列，而文件中也有这一列，必须用 `prepared` 说明该文件是否已经过这一步。
    .detail_3 = 输入有缺失的行，或不满足完全共线列之间线性关系的行，预测值为缺失值。惩罚模型和平均模型不给出区间；使用稳健标准误时不给出预测区间。还原到原始尺度时，se 用 delta 方法计算。对于最小二乘以外的分布族，fit 是均值或概率，link 是线性预测值，没有新观测的预测区间。
    .keywords = 共形预测, 预测, 预测值, 预测区间, 置信区间, 拟合值, 残差
option_unseen = 遇到拟合时没有出现过的水平，如何处理。
    .default = error
help_diagnose = 回归诊断：多重共线性、模型假定的检验和强影响点。
    .detail = 给出各项的方差膨胀因子 VIF（分类变量用广义 VIF）和 Belsley 条件数、方差比例；异方差的 Breusch–Pagan 检验（Koenker 形式）和 White 检验、正态性的 Shapiro–Wilk 检验和 Jarque–Bera 检验、基于拟合值平方和立方的 RESET 检验，以及自相关的 Durbin–Watson 检验（精确 p 值）和 Breusch–Godfrey 检验；还有各行的杠杆值、学生化删除残差和 Cook 距离。
    .detail_2 = 有权重时，残差取 √w·e。超过 5,000 行时，Shapiro–Wilk 检验只用等间隔抽取的 5,000 行。White 检验是对各列及其平方项、交叉项回归的 n R²；若这些项多于 400 个，或行数乘以项数的平方超过 10⁹，或没有剩余自由度，则改用拟合值及其平方。自相关检验按 `time` 的顺序，否则按行的顺序；使用 `cluster` 或 `absorb` 时不作自相关检验。回归系数超过 500 个时不计算方差比例。
    .detail_3 = 对其他分布族，VIF 和杠杆值按拟合的工作权重计算，上述检验改为 Pearson 离散系数及其双侧 p 值。每行只有一次试验时不计算离散系数。
    .detail_4 = 二项模型还给出 `auc`、`brier`、界值为 0.5 的分类表，以及分十组的 Hosmer–Lemeshow 检验（概率相同的行分在同一组）。惩罚模型和平均模型只有前三项。
    .note = 每条结论之后给出相应的处理语句。有异方差时，可在 `fit` 后加 `with se=HC3` 或 `with weights=…`，或试用 `boxcox`。有多重共线性时，可用 `select stepwise` 或 `select ridge`。有自相关时，可用 `se=HAC`、`ar=prais` 或 `cluster=`。
    .keywords = 诊断, 回归诊断, 异方差, 异方差性, 方差齐性, 怀特检验, BG检验, LM检验, 拉格朗日乘数检验, JB检验, 方差比例, 条件指数, BP检验, 多重共线性, 共线性, 方差膨胀因子, 方差扩大因子, 容忍度, 条件数, 自相关, 序列相关, DW检验, 杜宾, 德宾, 正态性, 残差分析, 异常值, 离群值, 强影响点, 杠杆值, 库克距离, Cook距离, 学生化残差, 过度离散, 拟合优度检验, 混淆矩阵, 分类表
help_boxcox = Box–Cox 变换：使拟合最好的因变量幂次及其置信区间。
    .detail = 在 -5 到 5 之间，求使 (y^λ - 1)/λ 的剖面似然最大的 λ。因变量必须为正。
    .keywords = 幂变换, 因变量变换
option_level_spec = 置信水平；检验的显著性水平为 1 减去它。
    .default = 同 `set`
option_scale = `original` 把因变量的对数、开方或幂变换还原。
    .default = fitted
option_prepared = 新数据的各列是否已经过模型的 `derive` 步骤。
    .default = 按其处理记录判断

## Choosing a model

help_select = 用搜索或惩罚方法，从最近一次 `fit` 的各项中选择变量。
    .detail = 结果是一个模型，用法与其他模型相同。连续两次 select 都从同一次拟合出发。
    .detail_2 = 搜索时，分类变量、`poly` 或 `spline` 作为一项整体进出；交互项只有在其各组成项都在模型中时才能进入；并列时取靠前的项。惩罚方法则逐列处理。模型的大小按列数计。
    .detail_3 = p ≥ n 时，只比较 k ≤ n/2 的模型；惩罚方法用 CV 选择时不受此限。
    .keywords = 变量选择, 自变量选择, 模型选择, 特征选择, 变量筛选
option_keep = 强制保留的项（连同其组成项），不受惩罚。
    .default = []
option_max_terms = 模型大小的上限。
    .default = 不限
option_size = 指定要该方法在这一大小下的模型。
    .default = 由准则选定
option_refit = 对惩罚方法选出的项，用最小二乘法重新拟合。
    .default = false
help_average = 模型平均：回归系数取几个模型的加权平均。
    .detail = 某个模型不含的项，系数按 0 计。不列出模型时，候选变量不超过 12 项则用全部子集，否则用各个大小的最优子集。
    .detail_2 = 默认的 Cp 给出 Mallows 权重，使 ‖Σwe‖² + 2s²Σwk 最小。PRESS 给出刀切法权重。AIC、BIC、AICc 和 EBIC 给出与 exp(-IC/2) 成正比的权重。
    .detail_3 = 最小二乘以外的分布族默认用 AIC，回归系数在连接函数的尺度上取平均。出现分离的子集会被排除。
    .keywords = 模型平均, 刀切法
help_subsets = 全子集回归：精确求出各个大小的最优子集。
    .detail = 用分支定界法求出残差平方和最小的子集，再由准则从中选择。CV 选择的是模型的大小。预计耗时超过约十分钟的搜索会被拒绝。
    .detail_2 = 在其他分布族中求的是离差最小的子集，并排除出现分离的子集。指定 `dispersion=estimate` 时没有 BIC，默认用 CV。
    .keywords = 全子集回归, 最优子集, 最优子集回归, 所有子集回归
help_forward = 前进法：每次引入 p 值最小的项，直到该 p 值不再小于 `in`。
    .detail = 阈值与 `by` 如何配合，见 `help stepwise`。
    .keywords = 前进法, 向前选择, 向前法
help_backward = 后退法：从全模型出发，每次剔除 p 值最大的项，直到该 p 值不再大于 `out`。
    .detail = 阈值与 `by` 如何配合，见 `help stepwise`。
    .keywords = 后退法, 向后剔除, 向后法
help_stepwise = 逐步回归：先逐个剔除 p 值大于 `out` 的项，再引入一个 p 值小于 `in` 的项，如此反复。
    .detail = 不带 `by` 时，每一步由 p 值决定，以最后的模型为结果，与教材和 SPSS 相同。同时给出阈值和 `by` 时，结果是途经的模型中按准则最优的一个，相当于 SAS 的 choose=。
    .detail_2 = 带 `by` 而不给阈值时，每一步都作使准则改进最多的引入或剔除，与 R 的 step() 相同；step(fit) 相当于 start=full。用 `by CV` 时，每一步由阈值决定（没有阈值则用 AIC），走多少步由 CV 决定。
    .detail_3 = `in` 不能大于 `out`，否则某一项可能反复进出，永不停止。拟合时指定了稳健的 `se`，则使用 Wald 检验的 p 值。
    .detail_4 = 最小二乘以外的分布族使用似然比 χ² 检验；需要估计离散系数时，使用基于较大模型 Pearson 离散系数的 F 检验。会使模型出现分离的项将被跳过并列出。指定 `dispersion=estimate` 时没有 AIC，每一步总是由 p 值决定。
    .keywords = 逐步回归, 逐步回归法, 逐步法, 步进法
help_lasso = Lasso：惩罚为 λt，可把一部分系数压缩为 0。
    .detail = 各种惩罚方法都使 SSE/(2n) + Σ P(|b|) 最小，其中各列已中心化并缩放到方差为 1，常数项不受惩罚。回归系数按数据的原始单位报告。Lasso 的结果与 glmnet 一致。在其他分布族中以离差代替 SSE，路径止于已解释 99.9% 离差之处。
    .detail_2 = 默认的网格从使所有系数为 0 的最小 λ 开始，递减到它的 1/10,000；p ≥ n 时递减到 1/100。并列时取较大的 λ。
    .keywords = 套索, 套索回归, Lasso回归
help_ridge = 岭回归：惩罚为 λt²/2，压缩所有系数。
    .detail = λ 就是教材和 SPSS 中加在相关矩阵对角线上的岭参数 k。默认的网格使有效自由度从接近 0 变到接近矩阵的秩。
    .keywords = 岭回归, 岭估计, 岭参数
help_enet = 弹性网：同时使用 Lasso 惩罚和岭惩罚。
    .detail = P(t) = λ(αt + (1 - α)t²/(2s))，其中 s 在最小二乘中是 y 的标准差，在其他分布族中是 1，与 glmnet 相同。教材中的形式是 l1·t + l2·t²/2；只给出 `l2` 时，自动选择 l1。
    .keywords = 弹性网, 弹性网络
help_adaptive_lasso = 自适应 Lasso：初始估计越大的系数，惩罚越轻。
    .detail = P(t) = λt/|b|^γ，其中 b 是全模型的标准化估计；它不唯一或不是有限值时，改用由 GCV 选出的岭估计（Zou，2006）。
    .keywords = 自适应Lasso, 适应性Lasso
help_scad = SCAD：惩罚起初与 Lasso 相同，到 aλ 处不再增加。
    .detail = 它不压缩较大的系数（Fan 和 Li，2001）。在目标函数局部凸的范围内，结果与 ncvreg 一致；不满足时输出中会说明。默认的网格止于起点的 1/1,000，p ≥ n 时止于 1/20；给定的 λ 也沿这一网格逐步求得。在其他分布族中，ncvreg 会对惩罚重新缩放，因此两者不同；未被压缩的列出现完全分离时，路径即告终止。
    .keywords = 非凸惩罚
help_mcp = MCP：惩罚从一开始就逐渐放缓，到 γλ 处不再增加。
    .detail = 即极小极大凹惩罚（Zhang，2010）。网格和局部极小值的情况与 `scad` 相同。
    .keywords = 非凸惩罚, 极小极大凹惩罚
option_in = p 值小于此值的项被引入。
    .default = 0.05
option_out = p 值大于此值的项被剔除。
    .default = 0.10
option_lambda = 一个 λ，或一组顺序任意的 λ。
    .default = 100 个值
option_best = 每个大小列出几个子集；`all` 表示全部。
    .default = 1；不超过 4 项时为全部
option_start = 起始模型。
    .default = empty
option_k_methods = `lambda` 的别名。
    .default = {""}
option_alpha = Lasso 惩罚所占的比例，0 到 1；给出一组值时从中选出最优的。
    .default = 0.5
option_l1 = Lasso 部分的参数，也可以是一组值。
    .default = 100 个值
option_l2 = 岭惩罚部分的参数。
    .default = {""}
option_gamma = 权重的幂次。
    .default = 1
option_a = 惩罚在 λ 的多少倍处不再增加；须大于 2。
    .default = 3.7
option_gamma_methods = 惩罚在 λ 的多少倍处不再增加；须大于 1。
    .default = 3

## Judging a model

help_compare = 并列比较几个模型：回归系数、大小、准则和测试误差。
    .detail = 所用的行或因变量不同的模型之间，准则不作比较。测试集会补做它还没有经过的 `derive` 步骤；只要有一个模型无法预测某行，就不计该行，并报告行数。拟合时用到了测试集中某行的模型会被拒绝。
    .detail_2 = 其他分布族给出离差、对数似然和 McFadden 伪 R²。AIC 和 BIC 只在概率与概率、密度与密度之间比较；比较离差要求分布族和 θ 相同。测试集给出平均离差，二分类因变量还有 AUC 和 Brier 分数。
    .keywords = 模型比较, 三线表, 回归表, 回归结果表, 显著性星号, 星号, 测试误差, 稳健性检验
help_validate = 如实估计预测误差：在每一折中重做变量选择。
    .detail = 每次留出一折，重做每个模型的全部建模过程（包括调参），再在这一折上检验。无法拟合的折会计数并报告。
    .detail_2 = 若某个模型是用 CV(folds=COLUMN) 调参的，所列的全部模型都沿用它的各折。给出 `k` 或 `repeats` 时，这些折作为整体重新分配。
    .detail_3 = 其他分布族按平均离差评价，二分类因变量还有 AUC 和 Brier 分数；此时无法拟合的折（如出现分离）只用常数项预测。不同分布族的模型按平方误差比较。
    .keywords = 交叉验证, 嵌套交叉验证, 预测误差, 过拟合
help_bootstrap = 自助法：样本变动时，选出的模型变化有多大。
    .detail = 在重抽样本上重做每个模型的建模过程，给出各项的入选频率、最常出现的模型、百分位区间、不稳定性，以及模型置信界：一个下界模型和一个上界模型，在比例为 `level` 的重抽样本中，选出的模型介于二者之间（Li、Luo、Ferrari、Hu 和 Qin，2019）。
    .detail_2 = `pairs` 有放回地抽取各行，同一行的各个副本分在 CV 的同一折。`residual` 把重抽的残差乘以 √(n/(n - k))，再加到拟合值上。`subsample` 抽取一半的行。无法拟合的重抽样本会计数并报告。每个区间只使用该系数含义不变的那些重抽样本，并报告其个数。
    .detail_3 = `residual` 只适用于最小二乘。出现分离的重抽样本算作无法拟合。
    .keywords = 自助法, 自举, 重抽样, 稳定性, 模型置信界, 模型不确定性
help_deviation = 选出的模型与各个可信模型相差多远：变量选择偏差 VSD，以及 F 度量和 G 度量。
    .detail = 参照模型取自 Lasso、自适应 Lasso、SCAD 和 MCP 路径上出现的变量集合，用最小二乘法重新拟合，再按 BIC 和关于模型大小的先验加权（Nan 和 Yang，2014）。
    .keywords = 变量选择偏差
help_bias = 略去一些项，会带来多大的偏差，又能减少多少方差。
    .detail = B 是每个略去的列对保留的各列作回归所得的系数。保留系数的偏差等于 B 乘以略去的系数，后者用全模型的估计值。方差比是在 σ² 相同时，选模型的方差与全模型的方差之比。
    .keywords = 遗漏变量, 遗漏变量偏差, 全模型, 选模型
option_test = 用作测试集的数据表。
    .default = 无
option_reps = 重抽样的次数。
    .default = 1000
option_scheme = 重抽样的对象。有 `cluster` 时整群抽取，`residual` 给每个聚类的残差随机取正负号。时间序列按每块 ∛n 期抽取，`subsample` 则抽取连续的一段。
    .default = pairs

## Simulation

help_simulate = 由已知的线性模型生成数据表 y, x1 … xp。
    .detail = 自变量服从正态分布，y 按 `family` 围绕 intercept + x·beta（在连接函数的尺度上）生成。这张表记得真实的模型，因此对它作 `select` 还会给出精确率和召回率，`study` 也能重新生成它。
    .keywords = 模拟, 模拟数据, 随机数
help_study = 模拟研究：反复生成新的模拟数据，重做各个模型。
    .detail = 给出精确率、召回率、F 度量、恰好选中真实模型的比例、模型大小和预测误差，各附蒙特卡罗标准误，还有各系数的偏差和方差。Oracle 模型是只对重要自变量作的最小二乘回归。
    .detail_2 = 各模型使用相同的模拟数据。一个变量也没选时，精确率记为 1。预测误差等于 σ² 加上拟合值在每次模拟的 100 个新行上的均方误差。
    .detail_3 = 对其他分布族，预测误差是新行上的期望离差，Oracle 模型也属于该分布族。
    .keywords = 模拟, 模拟研究, 蒙特卡罗, 蒙特卡洛, 精确率, 召回率
option_n = 行数。
    .default = 100
option_beta = 真实的回归系数。
    .default = {""}
option_p = 自变量个数；beta 不足的部分补 0。
    .default = beta 的长度
option_sigma = 误差的标准差。
    .default = 1
option_cov = 自变量的协方差：identity、ar1(ρ)、equal(ρ)，或按行写成列表的矩阵。
    .default = identity
option_negligible = 绝对值小于此值的系数视为不重要。
    .default = 0
option_reps_simulate = 模拟的次数。
    .default = 1000

## Output and control

help_save = 把数据表存为 .csv、.xlsx 或 .parquet，或把模型存为 .json。
    .detail = 不给名称时，按扩展名保存当前的数据表或模型。任何结果都可以保存为它的主要表格，内容完整，精度不减；模型的主要表格是回归系数表。保存的模型与原模型的预测完全相同，且不含任何一行数据。
    .detail_2 = 文件要么完整写入，要么不写；缺少的文件夹会自动创建。脚本不能覆盖它读过的文件。
    .keywords = 保存, 导出
option_file_save = 写入的位置。
    .default = {""}
help_print = 显示值、数据表和结果。
    .detail = 单独一行的表达式效果相同。用 `$` 取结果的字段，names(m) 列出所有字段。
    .example =
        load cement
        fit y ~ x1 + x2 as m
        print "R² 为", m$r2
        print m$coef["x1"]
    .keywords = 显示, 打印, 字段
help_assert = 条件不成立时终止脚本。
    .detail = 对于一列，条件必须在每一行都成立。
    .example =
        load cement
        fit y ~ x1 + x2 as m
        assert m$r2 > 0.9, "拟合效果太差"
help_set = 更改设置，对其后的语句生效。
    .detail = 随机种子相同，输出就相同，与线程数无关。
    .keywords = 设置, 语言, 中文, 英文, 随机种子, 有效数字, 小数位数, 置信水平, 显著性水平
option_level = 置信水平。
    .default = 0.95
option_seed = 随机种子：重新开始随机抽样，并决定 CV 各折的划分。
    .default = 1
option_digits = 输出的有效数字位数。
    .default = 4
help_use = 把已命名的数据表或模型设为当前对象。
    .detail = 模型的候选变量也随之切换。
help_help = 显示入门导览，或某个命令、方法、准则、图形、函数的帮助。
    .keywords = 帮助

## The language

help_syntax = 语句的一般形式。
    .detail = 语句在 `;` 或行尾处结束；在运算符或逗号之后，以及括号之内，可以换行续写。各子句的顺序任意。`quiet` 不显示结果，但仍会说明略去了哪些数据；`as` 给结果命名，`from` 指定输入。
    .detail_2 = 不带 `from` 时，命令使用当前对象：最近的数据表、最近一次 `fit` 的候选变量，或最近的模型。出错的语句不会改变任何东西。
    .detail_3 = 名称由任何文字（包括汉字）、数字、`_` 和 `.` 组成；含其他字符的名称要加反引号。命令、方法、准则和选项不区分大小写，列名和变量名则区分。`#` 之后是注释。全角的 ，（）；～＝＋ 和弯引号与半角的等价。
    .keywords = 语法, 语句, 注释, 反引号
help_formula = 模型公式：各项的写法与 R 相同。
    .detail = `+` 加入一项，`-` 去掉已有的一项。a:b 是交互项，a*b 即 a + b + a:b，(a + b + c)^2 是各主效应加上所有两两交互项。`0` 或 `- 1` 去掉常数项。公式两边都可以使用函数，算术运算写在 I(…) 中。
    .detail_2 = 与 R 不同的是：x^2 就是平方；poly(x, 3) 是未经正交化的各次幂，合为一项；x*x、x:x 和 a/b 会报错。{"{"}name{"}"} 或 column(name) 表示以该变量的值为名的列。
    .detail_3 = `.` 表示其余所有列，但不包括名称列、文本型编号、日期、权重、试验次数、偏移项、全空的列，以及用来生成因变量或由因变量生成的列；略去的列会有说明，用 `+ name` 可以加回。在所用的行中只有一个水平的分类变量总是略去。
    .detail_4 = 文本列和 factor(x, ref=…) 自动转为虚拟变量，各水平与参照水平相比较；水平按 Unicode 码位排序，列名形如 cyl[6]。水平、基函数、变量以及 mean(x) 之类的汇总值都在拟合时固定，新数据和每次重抽样都沿用它们。
    .keywords = 公式, 虚拟变量, 哑变量, 交互项, 交互作用, 调节效应, 平方项, 二次项, 常数项, 截距, 控制变量, 固定效应
help_expressions = 对单个值和整列作算术与逻辑运算。
    .detail = 值可以是数字、"文本"、true、false、NA、Inf 和 [列表]；1:5 表示从 1 数到 5，位置从 1 开始编号。在文本中，{"{"}expr{"}"} 会替换为它的值，{"{"}{"{"} 和 {"}"}{"}"} 表示花括号本身，反斜杠没有特殊含义。
    .detail_2 = 在公式、`filter`、`derive` 和 `weights` 中，名称既是列名又是变量名时会报错，此时用 {"{"}name{"}"} 表示变量；若变量的值是某个列名，则写 column(name)。在其他地方，名称没有别的含义时，指当前数据表的列。`help functions` 列出所有函数。
    .example =
        load mtcars
        let heavy = mean(wt > 3)
        print "重型车占 {"{"}100 * heavy{"}"}%"
    .keywords = 表达式, 运算符
help_let = 定义变量。
    .keywords = 赋值, 定义变量
help_param = 定义可在命令行用 --set NAME=VALUE 设置的变量。
    .detail = 默认值是文本时，传入的值按原样使用，其中的路径从工作目录算起；否则按表达式解析。在被 include 的文件中，已有的同名变量会代替默认值。
    .keywords = 命令行参数
help_for = 对列表中的每一项执行一次语句块。
    .detail = 每一轮都从循环之前的当前数据表、候选变量和模型开始，结束后它们恢复原状。循环中定义的变量和名称会保留。
    .keywords = 循环, 批量, 分组回归
help_if = 条件成立时执行语句块。
    .detail = 多个条件用 `else if` 连接。
    .example =
        load cement
        quiet fit y ~ x1 as m
        if m$r2 > 0.9 {"{"} print "好" {"}"} else {"{"} print "差" {"}"}
    .keywords = 条件语句, 分支
help_report = 把语句块的输出写成单独的 .html、.md、.tex、.docx 或 .xlsx 报告。
    .detail = 以 #' 开头的行是报告的正文，用 Markdown 书写，可以包含 $数学公式$ 和 {"{"}expr{"}"}。命令行的 --report 以同样的方式写出整个脚本的输出。
    .detail_2 = 语句块出错时，错误写入它的文件，脚本继续执行，退出状态为 1。代入路径的值只会成为一个名称的一部分，不会指向别的文件夹。两个输出不能写入同一个文件。
    .example =
        load mtcars
        for n in levels(cyl) {"{"}
          report "out/cyl-{"{"}n{"}"}.html" {"{"}
            #' # {"{"}n{"}"} 缸汽车
            filter cyl == {"{"}n{"}"}
            fit mpg ~ wt
        {"  }"}
        {"}"}
    .keywords = 报告, 论文, 实验报告, 三线表, 导出
help_include = 执行另一个脚本。
    .detail = 该脚本中的路径从它自己所在的文件夹算起。

## Functions

function_log = 对数；不指定底数时为自然对数。
    .keywords = 对数, 取对数, 自然对数
function_log2 = 以 2 为底的对数。
function_log10 = 以 10 为底的对数。
function_exp = 指数函数：e 的 x 次方。
function_sqrt = 平方根。
function_abs = 绝对值。
function_sin = 正弦，以弧度为单位。
function_cos = 余弦，以弧度为单位。
function_floor = 向下取整：不大于 x 的最大整数。
function_ceiling = 向上取整：不小于 x 的最小整数。
function_round = 舍入到指定的小数位数；恰在正中时取偶数，与 R 相同。
function_min = 一列的最小值；有多个参数时，逐行取最小值。
function_max = 一列的最大值；有多个参数时，逐行取最大值。
function_sum = 求和。与其他汇总函数一样，跳过缺失值。
function_mean = 均值（平均数）。
function_median = 中位数。
function_sd = 标准差，分母为 n - 1。
function_var = 方差，分母为 n - 1。
function_quantile = 各个 p 处的分位数，算法与 R 的默认算法相同。
function_cor = Pearson 相关系数，只用两列都不缺失的行。
function_scale = 标准化：减去均值，再除以标准差。
    .keywords = 标准化, 中心化, Z分数
function_all = 是否所有的值都为真。
function_any = 是否至少有一个值为真。
function_ifelse = 条件成立处取一个值，不成立处取另一个值。
function_is_na = 各个值是否为缺失值。
function_fill = 把 x 中的缺失值替换为给定的值。
function_lump = 合并行数少于 `min` 的水平，或合并 `keep` 以外的所有水平。
function_factor = 把 x 作为分类变量。`ref` 是参照水平，`levels` 按顺序列出全部水平。
    .keywords = 分类变量, 定性变量, 虚拟变量, 哑变量, 参照组, 基准组
function_cut = 分段为 (10,20] 这样的有序类别。分点范围以外的值记为缺失。
    .keywords = 分段, 分箱, 离散化
function_lag = 滞后：前 k 行的值；给出 `time` 时，取时间早 k 的那一行（日期以天计），因此时间有间断处为缺失值。
    .keywords = 滞后, 滞后项, 时间序列
function_diff = 差分：x 减去它的 `lag`。
    .keywords = 差分, 一阶差分
function_rank = 秩，从最小的值起由 1 排起。并列的值取平均秩。
function_cumsum = 累计和。从第一个缺失值起都是缺失值，与 R 相同。
function_poly = 用于公式：x 的各次幂，合为一项；raw=false 时为正交多项式。
    .keywords = 多项式, 多项式回归, 曲线回归
function_spline = 用于公式：x 的平滑曲线，合为一项。它是有 df 列的自然三次样条，节点取在分位数处或由 `knots` 指定，在 x 的取值范围之外为直线。
    .keywords = 样条, 自然样条, 限制性立方样条, 样条回归, 非线性, 节点
function_i = 用于公式：按算术运算理解其中的 `+`、`*` 和 `/`，而不取它们在公式中的含义。
function_lower = 把文本转为小写。
function_trim = 去掉文本两端的空格。
function_replace = 把文本中的每个 `old` 替换为 `new`。替换后为空的记为缺失。
function_number = 从 1248 CC、12万元（即 120,000）这样的文本中取出数值。各单元格的单位不一致时会报错。
function_contains = 各个文本是否包含 `part`。
function_hour = 各个时间的小时数，0 到 23。
function_year = 各个日期的年份。
function_month = 各个日期的月份，1 到 12。
function_days = 自 1970-01-01 起的天数，不足一天的部分用小数表示。
function_count = 行数；带 `by` 时为组内的行数。
function_row = 行号，从 1 开始。
function_seq = 等差数列。seq(n) 和 1:n 从 1 数起。
function_rep = 重复整个 x，或逐个重复它的值。
function_append = 在列表末尾添加一个或几个值，得到新的列表。
function_column = 以给定文本为名的列。
function_len = 值的个数，或数据表的行数。
function_levels = 所有不同的取值，已排序。
function_names = 数据表的列名，或结果的字段名。
function_head = 开头的几个值或几行。
function_files = 与通配模式匹配的文件，已排序。
function_stem = 文件的主名，不含文件夹和扩展名。
function_pnorm = 正态分布的分布函数。
function_qnorm = 正态分布的分位数。
function_pt = t 分布的分布函数。
function_qt = t 分布的分位数。
function_pf = F 分布的分布函数。
function_qf = F 分布的分位数。
function_pchisq = 卡方分布的分布函数。
function_qchisq = 卡方分布的分位数。
help_title_of_any_verb = 给结果中的表或图加上自拟的标题，终端和报告中都会显示。
    .detail = 结果有多张表时，标题加在主表上；没有表和图时，作为小标题显示。用 `as` 命名的结果会保留标题。`set`、`use` 和 `assert` 不显示结果，不能加标题。
    .example =
        load mtcars
        fit mpg ~ wt with title="油耗与车重"
    .keywords = 标题, 表名, 图名, 题注
option_family = 因变量的分布族；详见 `help families`。
    .default = 两个水平的文本为 binomial，其余为 gaussian
option_link = 连接函数，即均值在何种尺度上是线性的。只有 binomial 可以选择。
    .default = binomial 为 logit；poisson、negbin 和 gamma 为 log
option_trials = 每行的试验次数，此时因变量是事件次数。
    .default = 1
option_dispersion = 用于 poisson 和 binomial：按 Pearson 离散系数调整标准误。
    .default = 固定为 1
function_offset = 用于公式：系数固定为 1 的项，例如暴露量的对数。
help_families = 用极大似然法拟合 Logistic 回归、泊松回归等广义线性模型。
    .detail = binomial 用于 0 与 1、真与假，或有两个水平的文本，其中第二个水平是事件；可用 `factor(y, levels=[…])` 指定顺序。给出 `trials=n` 时，因变量是事件次数。连接函数可选 logit、probit 或 cloglog。
    .detail_2 = poisson 用于计数；配合稳健的 `se` 或 `dispersion=estimate` 时可用于任何非负量。negbin 用于变异更大的计数，方差为 μ + μ²/θ。gamma 用于取正值的偏态变量。三者都使用对数连接，加上 `offset(log(t))` 即可对比率建模。
    .detail_3 = 回归系数用 Wald z 检验；若离散系数是估计的，则用基于 Pearson 离散系数的 t 检验。优势比或率比旁边的区间是该比值的区间。权重是先验权重，与 R 的 glm 相同。
    .detail_4 = 若有些行可以被完全预测（完全分离），则估计值不存在。此时 `fit` 会指出相关的项，仍可使用 `select` 或 `firth=true`。
    .keywords = 广义线性模型, 分布族, 逻辑回归, 逻辑斯蒂回归, 逻辑斯谛回归, 二分类, 二项分布, 优势比, 比值比, 泊松回归, 计数, 率比, 负二项回归, 过度离散, 伽马回归, 完全分离, 离差, 偏差残差
option_metric = 在留出的行上衡量什么。auc 和 brier 用于二分类因变量，AUC 以最大者为优。
    .default = deviance，对最小二乘即平方误差
option_true_intercept = 真实的常数项，在连接函数的尺度上。
    .default = 0
option_true_family = y 围绕其均值如何变动。
    .default = gaussian
option_true_theta = 用于 negbin：方差为 μ + μ²/θ。
    .default = 1
option_true_shape = 用于 gamma：方差为 μ²/shape。
    .default = 1
option_firth = Firth 回归：数据分离时估计值仍有限，并给出轮廓似然区间和惩罚似然比检验。
    .default = false
help_estimate = 回归系数的线性组合，及其标准误、检验和置信区间。
    .detail = 回归系数按名称书写，与 `test` 相同；写分类变量的名称则给出它的每一列。标准误与拟合时的类型一致（普通或稳健），也可用于已保存的模型。惩罚模型和平均模型不给出标准误。
    .detail_2 = 估计值在连接函数的尺度上。连接函数为 logit 或 log 时还给出取指数后的结果，此时差值即成为优势比或均值之比。
    .keywords = 线性组合, 对比, 系数之和, lincom, glht
help_margins = 因变量尺度上的平均边际效应，标准误用 delta 方法计算。
    .detail = 数值列的效应是预测值的斜率，在参与拟合的各行上按权重和试验次数取平均。它计入含有该列的每一项和偏移量，以及由该列派生的列；均值等汇总值保持不变。某一水平的效应，是所有行都取该水平时的平均预测值，减去都取参照水平时的平均预测值。0/1 列按数值处理，除非公式中对它用了 `factor`。
    .detail_2 = 不指定列时，取模型中的所有列。经由 `cut`、比较等阶跃起作用的列没有斜率：请按公式中的写法指定该项，或使用 `plot effect`。因完全共线而无法确定的效应记为缺失，被变量选择剔除的列效应为 0。此命令需要拟合所用的行，因此不能用于已保存的模型。
    .keywords = 边际效应, 平均边际效应, 偏效应, 风险差, AME, dydx
help_plot_effect = 平均预测值随某一列的变化，及其置信带。
    .detail = 让参与拟合的每一行依次取 X 的各个值，其余列不变，再像 `margins` 那样对预测值取平均。使用 `by` 时，每一行还依次取该列的各个水平；若它是取值多于五个的数值列，则取其第 10、50、90 百分位数。置信带由连接函数的尺度变换而来。超过 20,000 行时，曲线的形状由一个固定的样本给出。
    .keywords = 效应图, 调整预测值, 偏依赖图, 交互作用图, marginsplot
option_plot_effect = 模型所含的一列。
    .default = 无
option_cluster_fit = 聚类变量（一列或两列）：同一组内的误差可以相关。G 个聚类（双向时取较少者）的检验自由度为 G − 1。分折和重抽样保持第一列的聚类完整。
    .default = 无
option_absorb = 要吸收的固定效应（一列或多列），其系数不显示。适用于最小二乘和 `poisson`；在某个水平中单独出现的行，以及泊松回归中计数全为 0 的水平，会被略去。
    .default = 无
option_time_fit = 用于 `se=HAC` 和 `ar`：等间隔的数值、日期或 2020Q1 这样的时期所在的列，行的顺序不限。
    .default = 行的顺序
option_ar = 最小二乘的 AR(1) 误差：迭代的 Prais–Winsten 法，或舍去第一行的 Cochrane–Orcutt 法。`predict` 会把最后一期的残差延续到预测中。
    .default = 无
option_lags_fit = 与 se=HAC 同用：误差相关的最大滞后阶数。
    .default = ⌊4(n/100)^(2/9)⌋
option_scale_predict = `original` 把因变量的对数、开方或幂变换还原，得到的是中位数；`mean` 再作 Duan 涂抹修正，得到可用于求和的均值。
    .default = fitted
option_interval = `conformal` 用十折 CV+ 为任何数值型因变量的模型给出新观测的预测区间。若各行可交换，覆盖率至少为 2·level − 1 − √(2/n)；实际中约等于 level。
    .default = classical
help_infer = 考虑了变量选择的检验。
    .detail = `infer` 适用于任何分布族中任何选择变量的方法。每次重复用随机的一半样本重新选择，在另一半上按 `anova` 的方式、用该拟合的标准误检验所选各项，再把 p 乘以所选项数。未入选的项和失败的重复按 p = 1 计。各次重复按 0.05 起的分位数合并（Meinshausen、Meier 和 Bühlmann，2009）。按项给出字段 `p` 和 `frequency`。
    .detail_2 = 若各次所选的项包含全部真实的项，且各行或各聚类相互独立，则出现任何错误发现的概率不超过 1 - `level`。误差为等方差正态时这是精确的，否则需要较大的样本。聚类保持完整，二分类响应的每一半都含两个类别。不接受时间序列、`ar`、HAC 和双向聚类。
    .detail_3 = `infer x with method=double` 适用于最小二乘，且 x 只有一列、不出现在其他项中。先去掉 x，分别为响应变量和 x 选择控制变量，再同时加入两组来估计 x，使用 HC3 或该拟合自己的稳健标准误（Belloni、Chernozhukov 和 Hansen，2014）。字段为 `controls`，以及按列名给出的 `coef`、`se`、`p`、`conf_low` 和 `conf_high`。
    .detail_4 = 若 x 是在查看数据之前指定的，且少数候选变量对响应变量和 x 的预测与全部候选变量相当，则区间在大样本下达到覆盖率。其证明针对 lasso 及预测效果相当的选择方法。固定的 λ 会原样用于 x，所以最好用准则来调节。
    .keywords = 选择后推断, 样本分割, 双重选择
option_method_infer = 用重复分割检验所有的项，或用双重选择检验一项。
    .default = split
option_reps_infer = 随机分割的次数。
    .default = 50
help_pcr = 主成分回归：对标准化各列的前 k 个主成分作最小二乘。
    .detail = 系数以数据的原单位表示。`explained` 是各成分占自变量方差的比例；`loadings` 是相关矩阵的特征向量，各向量中绝对值最大的元素取正号。
    .detail_2 = 未给出 `k` 时由交叉验证选择，每一折都重新求成分。也可用 AIC、AICc、BIC、Cp、GCV、adjR2 或 sigma2 选择，系数个数按 k + 1 计。
    .keywords = 主成分回归, 主成分分析, 载荷, 降维
help_pls = 偏最小二乘：从标准化各列中提取与因变量协方差最大的 k 个成分。
    .detail = 系数以数据的原单位表示。`explained` 是各成分占自变量方差的比例；`loadings` 是标准化各列对成分的回归系数，各成分均与因变量同向。k 只能由交叉验证选择。
    .keywords = 偏最小二乘, PLSR, 潜变量
option_k_components = 成分个数。
    .default = 由交叉验证选择
help_group_lasso = 组 Lasso：对整项施加惩罚，因子或曲线的各列同时入选或同时剔除。
    .detail = 每一项的各列先中心化并标准正交化，再以 λ√秩 惩罚其系数向量的长度（Yuan 和 Lin，2006），因此拟合与因子的基准水平无关。结果与 grpreg 一致。网格与 `lasso` 相同；模型大小和各准则按非零系数的个数计算。
    .keywords = 组套索, 分组惩罚, grpreg, gglasso
help_group_scad = 组 SCAD：对整项施加 SCAD 惩罚，不压缩作用强的项。
    .detail = 分组方式与 `group_lasso` 相同，网格和局部极小值与 `scad` 相同。最小二乘下的结果与 grpreg 一致。
    .keywords = 分组惩罚, grpreg
help_group_mcp = 组 MCP：对整项施加 MCP 惩罚，不压缩作用强的项。
    .detail = 分组方式与 `group_lasso` 相同，网格和局部极小值与 `scad` 相同。最小二乘下的结果与 grpreg 一致。
    .keywords = 分组惩罚, grpreg
help_knockoff = Knockoff 筛选：使入选项中错误发现所占的比例平均不超过 `fdr`。
    .detail = 即固定设计的 knockoffs+（Barber 和 Candès，2015）。为每一列随机构造一个等相关的仿制变量，比较两者进入 Lasso 的先后，明显领先的项再用最小二乘重新拟合。它要么至少选出 1/fdr 项，要么一项不选。要求使用最小二乘和经典标准误，n > 2p，且每一项只有一列。字段 `w` 和 `threshold` 是统计量及其阈值。
    .keywords = 错误发现率, 仿制变量
option_fdr = 要控制的错误发现率，在 0 和 1 之间。
    .default = 0.1
