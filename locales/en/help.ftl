# A page is its first line, and then these attributes:
#   .detail, .detail_2, …  its paragraphs
#   .note                  advice that `help` gives and the reference doesn't
#   .example               its example, if that holds words to translate
#   .keywords              what else finds it, in any language, with plain commas between

## The tour and the lists

tour_heading = regfit fits, chooses and judges linear models
tour_first_steps =
    load cement                   # or: load "my.csv"
    fit y ~ .                     # least squares on every other column
    select stepwise by AIC        # or subsets, lasso, scad, …
    bootstrap                     # how far to trust that choice
    predict x1=7, x2=50, x4=20
tour_topics = Topics
tour_how_to_ask = Ask for one with: help NAME
tour_search = Other words find their pages too, as in `help VIF` or `help "missing values"`.
help_group_tables = Tables
help_group_fitting = Fitting and testing
help_group_choosing = Choosing
help_group_judging = Judging
help_group_output = Output
help_group_control = Control
help_group_methods = Methods
help_group_criteria = Criteria
help_group_language = Language
help_group_lists = Lists
help_list_verbs = Every verb.
    .keywords = commands
help_list_methods = Every search and penalty.
    .keywords = regularisation, regularization, shrinkage, penalised regression, penalized regression
help_list_criteria = Every criterion.
    .keywords = criterion, information criterion, information criteria
help_list_plots = Every kind of plot.
    .keywords = chart, graph, ggplot
help_list_functions = Every function.
    .keywords = function
help_list_tables = The bundled tables.
    .keywords = data sets, datasets, example data

## The parts of a page

help_header_verb = Verb
help_header_method = Method
help_header_criterion = Criterion
help_header_plot = Plot
help_header_summary = What it is
help_header_function = Function
help_header_result = What it gives
help_header_table = Table
help_header_contents = What it holds
help_header_source = Source
help_header_option = Option
help_header_default = Default
help_header_meaning = Meaning
help_header_ask = Type
help_meaning_with_choices = { $meaning } One of { $choices }.
help_example = Example:
help_pages_about = Help on “{ $topic }”
help_see_also = See also:

## Criteria

help_cv = The mean squared error on held-out rows, or in another family the mean deviance.
    .detail = Scaling, adaptive weights and the search itself are redone inside each fold. The folds depend only on the seed, the rows and the repeat, so two methods share them. The standard error is taken over the folds, weighted by their size.
    .detail_2 = Random folds share out each class of a binary response evenly. AUC is averaged over the folds; if a fold has only one class, all held-out rows are ranked together, without each fold's intercept.
    .keywords = cross-validation, k-fold, folds, tuning
help_aic = -2 log L + 2(k + 1), as R's AIC().
    .detail = k counts the coefficients, the intercept among them; the extra 1 is for σ².
    .detail_2 = Other sources differ by a constant, so they choose the same model. With c = n log(2π) + n: R's step() and SAS's PROC REG print n log(SSE/n) + 2k, which is AIC - c - 2; PROC GLMSELECT prints n + 2 more than that; statsmodels prints AIC - 2; the textbook's n log SSE + 2p, for p = k - 1 predictors, is AIC - c + n log n - 4.
    .keywords = Akaike
help_aicc = AIC + 2(k + 1)(k + 2)/(n - k - 2), for small samples.
    .detail = It is infinite when n ≤ k + 2.
help_bic = -2 log L + (k + 1) log n, as R's BIC().
    .detail = It charges more for each term than AIC does, once n is 8 or more.
    .keywords = Schwarz, SBC, SC
help_ebic = BIC + 2 log C(p, k - 1), for p candidate columns.
    .detail = It suits many candidates, as when p > n.
help_cp = Mallows' SSE/s² - n + 2k.
    .detail = s² is the full fit's SSE/(n - k), so the full fit needs residual degrees of freedom.
help_adjr2 = Adjusted R²; the largest wins.
    .detail = It always agrees with sigma2.
    .keywords = adjusted R², adjusted R2, adjusted R-squared
help_sigma2 = SSE/(n - k).
    .detail = It always agrees with adjR2.
help_press = Σ(e/(1 - h))², the leave-one-out error.
    .detail = A leverage of 1 makes it infinite. For a penalty, h comes from the linear smoother on the nonzero columns.
    .keywords = leave-one-out, LOO, LOOCV
help_gcv = n·SSE/(n - k)².
    .keywords = generalised cross-validation, generalized cross-validation
option_k = The number of folds; at most one for each row.
    .default = 10
option_repeats = How many times to draw the folds; the errors are averaged.
    .default = 1
option_folds = A column that gives each row's fold. It can't be a candidate.
    .default = random
option_se = Takes the simplest model within this many standard errors of the best.
    .default = 0

## Reading tables

help_load = Reads a table, or a saved model.
    .detail = It reads delimited or space-aligned text, .xlsx, .xls and .ods, SPSS .sav and .zsav, Stata .dta, Parquet, any of these in gzip, a model's .json, a table typed between triple quotes, or a bundled table (`help tables`). A table's format is known by its content, not its name. A list of files, as from files("2024/*.csv"), is stacked, with each file's stem in a column source.
    .detail_2 = It finds the separator, the header and the decimal mark, steps over titles, notes, totals and empty rows, and says what it assumed. Where a file can be read two ways, it stops and names the option that settles it.
    .detail_3 = Empty cells and NA are missing; so are N/A, NaN, null, . and spreadsheet errors in a number column. A column that is mostly numbers but holds other text can't be used until `na` or `text` settles it.
    .keywords = import, read, open, read.csv, CSV, Excel, xlsx, SPSS, sav, Stata, dta, Parquet, encoding, GBK, separator, sheet
option_sep = What separates the cells: one character, "tab" or "space".
    .default = detected
option_decimal = The decimal mark, "." or ",".
    .default = detected
option_encoding = The text's encoding, such as "gbk". A byte-order mark overrides it.
    .default = "utf-8"
option_skip = How many lines come before the header.
    .default = detected
option_rows = How many data rows to read.
    .default = all
option_header = true, false, or the number of lines that hold the names.
    .default = detected
option_start_reading = The file's line number of the first data row. The lines between the names and it become labels.
    .default = under the names
option_na = More values that mean missing.
    .default = []
option_text = Columns to keep as text, such as codes that look like numbers.
    .default = []
option_dates = Whether 01/02/2024 has the day first or the month.
    .default = detected
option_sheet = A workbook's sheet, by name or number.
    .default = the first with a table
option_range = A workbook's cells, such as "A3:F40".
    .default = all

## Preparing tables

help_describe = Each column's type, missing values, and quartiles or levels.
    .keywords = summary, descriptives, descriptive statistics, frequencies, quartiles, missing values
help_filter = Keeps the rows where a condition holds.
    .detail = Rows where the condition is missing are dropped too, and counted. Write {"{"}name{"}"} for a variable that has a column's name. With `by`, summaries, `row()` and `rank` work within each group.
    .keywords = where, select cases, smpl, subsample
help_derive = Adds or replaces columns.
    .detail = Each expression can use the columns before it. `fill` replaces missing values, and `lump` merges rare levels. A result that is infinite or undefined is an error that names the row.
    .detail_2 = With `by g` or `by [g, h]`, summaries, `lag`, `row()` and `rank` work within each group. Rows whose key is missing are one group.
    .detail_3 = A model keeps the steps that its columns came from, with their summaries frozen, and takes them on new rows. So `split` goes first.
    .keywords = mutate, compute, generate, genr, transform, recode, new column
help_impute = Fills missing numbers with the median, and missing text with a last level, (missing).
    .detail = It takes every column by default, and records a fill for new rows even where nothing is missing yet. Dates and empty columns stay as they are.
    .detail_2 = A filled cell, and what is derived from it, is still missing as a response, weight, cluster, fold, time or key. Tests don't allow for the filling.
    .keywords = imputation, missing, missing values, missing data, NA
help_keep = Keeps only these columns, in this order.
    .detail = Here and in `drop`, `describe`, `impute` and `longer`, a:b is the columns from a to b.
    .keywords = select columns
help_drop = Removes these columns.
    .keywords = delete columns, remove columns
help_rename = Renames columns.
    .keywords = column names
help_sort = Orders the rows; a minus sign puts the greatest first.
    .detail = Rows that tie keep their order, and missing values come last. Text goes by its levels' order, or else by code point.
    .keywords = order, arrange
help_summarize = One row for each group, in sorted order.
    .detail = It is also spelt summarise. Without `by` there is one row. Rows whose key is missing are a last group. An expression may use the summaries before it.
    .keywords = summarise, aggregate, group by, collapse
help_join = Adds another table's columns, matching the rows by their keys.
    .detail = Every current row stays, in order, and those that find no match are counted. Several keys go in a list: by [region, year]. A missing key matches nothing.
    .detail_2 = A key that the other table repeats is an error, and so is another column that both tables have.
    .keywords = merge, vlookup, left join, match files
option_how = `inner` keeps only the rows that match; `full` adds the other table's that don't.
    .default = left
help_stack = Puts tables one under another, matching their columns by name.
    .detail = A new column, source, holds each row's table. A column that a table lacks is missing in its rows. `load files("2024/*.csv")` stacks files in the same way.
    .keywords = rbind, concat, bind rows, add files
help_longer = Turns columns into rows, row by row.
    .detail = The other columns are repeated. Names that are all numbers, or all like 2019年, become numbers.
    .keywords = reshape, melt, pivot, pivot longer, panel
help_wider = Turns rows into columns.
    .detail = Rows that agree in all the other columns become one. Rows and columns come in the order in which they first appear. Two values for one cell are an error.
    .keywords = reshape, pivot, pivot wider
option_names = The new column of the old columns' names.
    .default = name
option_values = The new column of their values.
    .default = value
option_names_reshape = The column that names the new columns.
    .default = name
option_values_reshape = The column that fills them.
    .default = value
help_split = Moves a random share of the rows into a holdout table.
    .detail = The other rows stay current. The draw follows the seed. With `by`, that share is taken within each group.
    .detail_2 = Split first, and then prepare and fit: `predict` and `compare` give the held-out rows the steps that they haven't had.
    .detail_3 = If the current model has a binary response, both classes stay in the training rows. Before any fit the response is unknown, so name it with `by`.
    .keywords = holdout, train, training set, test set
option_cluster = Rows that share this column's value stay together, and the share is of such clusters.
    .default = none

## Least squares

help_fit = Fits a model, by least squares unless it has a `family`, and declares the candidates for `select`.
    .detail = `help formula` explains the terms. Rows with a missing value are dropped once and counted; every `select` from this fit uses the same rows.
    .detail_2 = A column that is a linear function of earlier ones is aliased and gets no estimate. With more columns than rows there are no estimates, but `select` still works. Without an intercept, R² is uncentred.
    .detail_3 = Weights are precision weights, as in R's lm. Rows of weight zero don't count in n.
    .detail_4 = With `by`, each group gets its own model, and so it does in a `select` that follows. They show as one table, which `save` writes.
    .keywords = by groups, grouped regression, split file, regression, linear regression, multiple regression, regress, lm, ls, OLS, WLS, least squares, weighted least squares, weights, coefficients, standardised coefficients, standardized coefficients, standard errors, robust, robust standard errors, sandwich, HC0, HC1, HC2, HC3, t test, p-value, R², R2, R-squared, linear probability model, LPM
    .keywords = regression, linear regression, multiple regression, regress, lm, ls, OLS, WLS, least squares, weighted least squares, weights, coefficients, standardised coefficients, standardized coefficients, standard errors, robust, robust standard errors, sandwich, HC0, HC1, HC2, HC3, t test, p-value, R², R2, R-squared, linear probability model, LPM, prais, Prais–Winsten, Cochrane–Orcutt, AR(1)
    .keywords = regression, linear regression, multiple regression, regress, lm, ls, OLS, WLS, least squares, weighted least squares, weights, coefficients, standardised coefficients, standardized coefficients, standard errors, robust, robust standard errors, sandwich, clustered standard errors, HAC, Newey-West, newey, HC0, HC1, HC2, HC3, t test, p-value, R², R2, R-squared, linear probability model, LPM
option_weights = An expression for each row's weight: one over its variance.
    .default = none
option_se_fit = Robust standard errors, which govern every test and interval. HC0 to HC3 allow for unequal variance. HAC (Newey–West) allows for autocorrelation too; folds are then runs of periods, and the bootstrap draws blocks.
    .default = classical
help_anova = Each term's test, with the sums of squares or the deviances, or the test between nested models.
    .detail = A term's test is of type II: what it adds to the terms that don't contain it. If the fit has a robust `se`, they are Wald tests, as in car::Anova.
    .detail_2 = In other families than least squares they are likelihood-ratio tests: F where the dispersion is estimated, and penalised under `firth=true`. For negbin, a term's test holds θ at the model's, and two models each have their own.
    .keywords = analysis of variance, analysis of deviance, likelihood ratio, F test, partial F, sums of squares, nested models, ANCOVA
help_test = The joint Wald test of linear restrictions on the coefficients: F, or χ² where the dispersion is known.
    .detail = Coefficients go by their names, in backticks where needed: `cyl[6]`, `(Intercept)`. A name alone means that it is zero; a factor's name means all its columns.
    .detail_2 = Two tests go by name: `test chow(year >= 1990)` for a change in the coefficients, and `test goldfeld_quandt(x)` for a variance that rises with x. See `help chow` and `help goldfeld_quandt`.
    .keywords = hypothesis, restriction, Wald, F test, joint test, linearHypothesis
help_correlate = The correlation of two columns with its test, or a matrix for more.
    .detail = With no columns named it takes every number column. It uses the rows that have all of them. Spearman's p-value is the t approximation.
    .detail_2 = With `given`, it correlates the residuals on those columns, and the test loses a degree of freedom to each that isn't aliased. A factor counts as its dummies. Spearman's ranks the given numbers too.
    .keywords = correlation, correlation matrix, corr, Pearson, Spearman, partial correlation, pcor, pcorr
option_method = Spearman's correlates the ranks.
    .default = pearson
help_predict = Predicts new rows, with confidence and prediction intervals.
    .detail = It gives one row for each input row: the inputs, then fit, se, ci_low, ci_high, pi_low, pi_high, and the residual where the response is known. With no subject it predicts the fit's table, with nothing for the rows that were dropped. A file is read as the fit's was, and its columns are matched by name.
    .detail_2 = New rows get the `derive` and `rename` steps that they haven't had. Typed values are taken as they are. Where a step overwrote a column that a file has too, `prepared` must say whether the file has had it.
    .detail_3 = A row with a missing input, or one that breaks the dependency of an aliased column, gets a missing prediction. A penalised or averaged model gives no intervals, and robust errors give none for a new row, unless `interval=conformal`. On the original scale, se is by the delta method. In other families than least squares, fit is the mean or the probability, link is the line's value, and there is no interval for a new row.
    .keywords = conformal, smearing, prediction, forecast, prediction interval, confidence interval, fitted values
option_unseen = What a level that the fit never saw gives.
    .default = error
help_diagnose = Collinearity, tests of the assumptions, and influential rows.
    .detail = It gives each term's VIF (generalised for a factor) and Belsley's condition number and variance proportions; Koenker's Breusch–Pagan test, White's test, Shapiro–Wilk, Jarque–Bera, RESET on the squares and cubes of the fit, Durbin–Watson with its exact p, and Breusch–Godfrey; and each row's leverage, externally studentised residual and Cook's distance.
    .detail_2 = With weights, the residuals are √w·e. Past 5,000 rows, Shapiro–Wilk takes 5,000 evenly spaced ones. White's test is n R² on the columns, their squares and their products. If those number more than 400, or the rows times the square of their number exceed 10⁹, or they leave no residual, it takes the fitted values and their squares. The tests of autocorrelation follow `time`, or else the rows; a fit with `cluster` or `absorb` has none. Past 500 coefficients there are no variance proportions.
    .detail_3 = In other families, VIF and leverage are under the fit's working weights, and Pearson's dispersion, with a two-sided p, takes the place of those tests. Rows of single trials have no dispersion.
    .detail_4 = A binomial model also has `auc`, `brier`, the table of classes at 0.5, and the Hosmer–Lemeshow test on ten groups, which keep tied probabilities together. A penalised or averaged one has only the first three.
    .note = A verdict is followed by the statements that deal with it. For unequal variance, fit `with se=HC3` or `with weights=…`, or try `boxcox`. For collinearity, try `select stepwise` or `select ridge`; for autocorrelation, `se=HAC`, `ar=prais` or `cluster=`.
    .keywords = diagnostics, assumptions, heteroskedasticity, heteroscedasticity, homoskedasticity, homoscedasticity, unequal variance, Breusch–Pagan, bptest, White test, Breusch–Godfrey, bgtest, LM test, Jarque–Bera, Belsley, variance proportions, condition index, collinearity, multicollinearity, VIF, variance inflation factor, tolerance, condition number, autocorrelation, serial correlation, Durbin–Watson, DW, normality, Shapiro–Wilk, RESET, outliers, leverage, Cook, Cook's distance, studentised residuals, studentized residuals, overdispersion, Hosmer–Lemeshow, goodness of fit, confusion matrix, classification table, Brier score
help_boxcox = The power of the response that fits best, with its interval.
    .detail = It maximises the profile likelihood of (y^λ - 1)/λ for λ from -5 to 5. The response must be positive.
    .keywords = power transformation
option_level_spec = The confidence level; tests are at one minus this.
    .default = as `set`
option_scale = `original` undoes a log, root or power on the response.
    .default = fitted
option_prepared = Whether the new rows' columns have had the model's `derive` steps already.
    .default = as their history shows

## Choosing a model

help_select = Chooses among the terms of the last `fit`, by a search or a penalty.
    .detail = The result is a model like any other. Two selects in a row both start from the same fit.
    .detail_2 = In a search, a factor, `poly` or `spline` moves as one term, an interaction is in the model only with its parts, and ties go to the earlier term. A penalty treats each column on its own. Sizes count columns.
    .detail_3 = When p ≥ n, only models with k ≤ n/2 compete, except under CV with a penalty.
    .keywords = selection, variable selection, model selection, feature selection
option_keep = Terms that are forced in, unpenalised, with their parts.
    .default = []
option_max_terms = The largest size allowed.
    .default = no limit
option_size = Asks for the method's model of this size.
    .default = chosen
option_refit = Refits a penalty's chosen terms by least squares.
    .default = false
help_average = A model whose coefficients are a weighted mean of others'.
    .detail = A term counts as zero where it is absent. With no list, the models are all subsets of the candidates up to 12 terms, or else the best of each size.
    .detail_2 = Cp, the default, gives Mallows weights, which minimise ‖Σwe‖² + 2s²Σwk. PRESS gives jackknife weights. AIC, BIC, AICc and EBIC give weights in proportion to exp(-IC/2).
    .detail_3 = In other families than least squares the default is AIC, and the coefficients are averaged on the link's scale. Subsets that separate are left out.
    .keywords = model averaging, jackknife, MMA, JMA
help_subsets = The best subsets of each size, exactly.
    .detail = It finds the subsets of least SSE by branch and bound, and the criterion chooses among them. CV chooses the size. A search that is forecast to take more than about ten minutes is refused.
    .detail_2 = In other families it finds those of least deviance, and leaves out any that separate. With `dispersion=estimate` there is no BIC, and the default is CV.
    .keywords = best subsets, all subsets, regsubsets, leaps
help_forward = Adds the term with the smallest p-value, while it is under `in`.
    .detail = `help stepwise` says how thresholds and `by` combine.
    .keywords = forward selection
help_backward = From the full fit, removes the term with the largest p-value, while it is over `out`.
    .detail = `help stepwise` says how thresholds and `by` combine.
    .keywords = backward elimination, backward selection
help_stepwise = Removes while any p-value is over `out`, then adds one under `in`, and repeats.
    .detail = With no `by`, p-values drive the steps and the last model is the result, as in the textbook and SPSS. With thresholds and `by`, the result is the visited model that the criterion likes best, as SAS's choose=.
    .detail_2 = With `by` and no thresholds, each step is the move that most improves the criterion, as in R's step(); step(fit) is start=full. With `by CV`, thresholds or else AIC drive the steps, and CV chooses how many to take.
    .detail_3 = `in` may not exceed `out`, or a term could enter and leave for ever. If the fit has a robust `se`, the p-values are those of Wald tests.
    .detail_4 = In other families than least squares the tests are likelihood-ratio χ², or F on the larger model's Pearson dispersion where that is estimated. A move whose model separates is skipped and named. With `dispersion=estimate` there is no AIC, so p-values always drive the steps.
    .keywords = step, stepAIC, stepwise regression, stepls
help_lasso = The penalty λt, which sets some coefficients to zero.
    .detail = Every penalty minimises SSE/(2n) + Σ P(|b|), over columns centred and scaled to variance 1, with a free intercept. Coefficients are reported in the data's units. The lasso agrees with glmnet. In other families the deviance takes the place of SSE, and a path ends where 99.9% of it is explained.
    .detail_2 = The default grid runs from the smallest λ that zeroes everything down to 1/10,000 of it, or 1/100 when p ≥ n. Ties go to the larger λ.
    .keywords = glmnet, L1
help_ridge = The penalty λt²/2, which shrinks every coefficient.
    .detail = λ is the textbooks' and SPSS's k, added to the correlation matrix. The default grid spans the effective degrees of freedom from near 0 to near the rank.
    .keywords = ridge regression, Tikhonov, L2
help_enet = The elastic net: a lasso and a ridge penalty together.
    .detail = P(t) = λ(αt + (1 - α)t²/(2s)), where s is the standard deviation of y for least squares and otherwise 1, as in glmnet. The textbook's form is l1·t + l2·t²/2; with `l2` alone, l1 is tuned.
    .keywords = elastic net
help_adaptive_lasso = The lasso, with a lighter penalty on coefficients that start large.
    .detail = P(t) = λt/|b|^γ, where b is the full fit's standardised estimate, or ridge's by GCV when that isn't unique and finite (Zou, 2006).
    .keywords = alasso
help_scad = A penalty that starts as the lasso's and levels off at aλ.
    .detail = It leaves large coefficients unshrunk (Fan and Li, 2001), and agrees with ncvreg where the objective is locally convex; the output says when it isn't. The default grid ends at 1/1,000 of its start, or 1/20 when p ≥ n, and a given λ is reached down that grid. In other families ncvreg rescales the penalty, so the two differ, and the path ends where the unshrunk columns separate.
    .keywords = nonconvex, ncvreg
help_mcp = A penalty that eases from the start and levels off at γλ.
    .detail = The minimax concave penalty (Zhang, 2010). Its grid and its local minima are as for `scad`.
    .keywords = nonconvex, ncvreg, minimax concave penalty
option_in = A term is added if its p-value is under this.
    .default = 0.05
option_out = A term is removed if its p-value is over this.
    .default = 0.10
option_lambda = One λ, or a grid in any order.
    .default = 100 values
option_best = How many subsets of each size to list, or `all`.
    .default = 1; all up to 4 terms
option_start = The model to start from.
    .default = empty
option_k_methods = Another name for `lambda`.
    .default = {""}
option_alpha = The lasso's share, from 0 to 1, or a list of shares to tune among.
    .default = 0.5
option_l1 = The lasso part, or a grid.
    .default = 100 values
option_l2 = The ridge part.
    .default = {""}
option_gamma = The power of the weights.
    .default = 1
option_a = Where the penalty levels off, in multiples of λ; greater than 2.
    .default = 3.7
option_gamma_methods = Where the penalty levels off, in multiples of λ; greater than 1.
    .default = 3

## Judging a model

help_compare = Models side by side: coefficients, size, criteria and test error.
    .detail = Criteria are not compared across different rows or responses. The test rows get the `derive` steps that they haven't had, and those that any of the models can't score are left out, and counted. A model that was fitted on a test row is refused.
    .detail_2 = Other families show the deviance, the log-likelihood and McFadden's R². AIC and BIC compare a probability with a probability, or a density with a density; deviances need one family and θ. Test rows give the mean deviance, and AUC and the Brier score for a binary response.
    .keywords = comparison, journal table, regression table, three-line table, stars, stargazer, esttab, outreg2, test error
help_validate = Honest prediction error, with the selection redone in each fold.
    .detail = Each model's whole recipe, tuning included, is rerun without a fold and then tested on it. A fold that can't be fitted is counted and reported.
    .detail_2 = A model that was tuned by CV(folds=COLUMN) brings those folds, for all the models listed. With `k` or `repeats`, they are dealt out whole.
    .detail_3 = Other families are judged by mean deviance, and a binary response also by AUC and the Brier score. There a fold that can't be fitted, as when it separates, is predicted by the intercept alone. Models of different families are compared by their squared errors.
    .keywords = validation, cross-validation, nested cross-validation, prediction error, overfitting
help_bootstrap = How much the choice changes from sample to sample.
    .detail = It reruns each model's recipe on resamples, and gives each term's frequency, the commonest models, percentile intervals, the instability, and model confidence bounds: a lower and an upper model between which the choice falls in `level` of the resamples (Li, Luo, Ferrari, Hu and Qin, 2019).
    .detail_2 = `pairs` draws rows with replacement, and keeps copies of a row in one CV fold. `residual` adds the model's resampled residuals, scaled by √(n/(n - k)), to its fit. `subsample` draws half the rows. A resample that can't be fitted is counted and reported. An interval uses only the resamples in which its coefficient means the same, and counts them.
    .detail_3 = `residual` is for least squares alone. A resample that separates is one that can't be fitted.
    .keywords = boot, resampling, instability, model confidence bounds, MCB
help_deviation = How far a choice is from the plausible models: VSD, and the F and G measures.
    .detail = The reference models are the supports on the lasso, adaptive lasso, SCAD and MCP paths, refitted by least squares and weighted by BIC with a prior on their size (Nan and Yang, 2014).
    .keywords = VSD, selection deviation
help_bias = What leaving terms out costs in bias and gains in variance.
    .detail = B regresses each omitted column on the kept ones. The bias of the kept coefficients is B times the omitted ones, as the full model estimates them. The variance ratio is small over full, at equal σ².
    .keywords = omitted variable, omitted variable bias
option_test = A table of held-out rows.
    .default = none
option_reps = The number of resamples.
    .default = 1000
option_scheme = What is resampled. With `cluster`, whole clusters are drawn, and `residual` gives each cluster's residuals a random sign. A time series is drawn in blocks of ∛n periods, or for `subsample` in one run.
    .default = pairs

## Simulation

help_simulate = A table y, x1 … xp from a known linear model.
    .detail = The predictors are normal, and y is drawn from `family` about the line intercept + x·beta, which is on the scale of the link. The table knows its truth, so `select` on it also gives precision and recall, and `study` can draw it again.
    .keywords = simulation, random data
help_study = Reruns models on fresh draws of their simulated table.
    .detail = It gives precision, recall, F, the share of exact recovery, size and prediction error, with Monte Carlo standard errors, and each coefficient's bias and variance. The oracle is least squares on the important predictors.
    .detail_2 = Every model meets the same draws. An empty choice has precision 1. The prediction error is σ² plus the mean squared error of the fit on 100 new rows of each draw.
    .detail_3 = In another family the error is the expected deviance on a new row, and the oracle is of that family.
    .keywords = simulation, Monte Carlo, oracle, precision, recall
option_n = The number of rows.
    .default = 100
option_beta = The true coefficients.
    .default = {""}
option_p = The number of predictors; beta is padded with zeros.
    .default = the length of beta
option_sigma = The errors' standard deviation.
    .default = 1
option_cov = The predictors' covariance: identity, ar1(ρ), equal(ρ), or a matrix as a list of rows.
    .default = identity
option_negligible = A coefficient smaller than this counts as unimportant.
    .default = 0
option_reps_simulate = The number of draws.
    .default = 1000

## Output and control

help_save = Writes a table to .csv, .xlsx or .parquet, or a model to .json.
    .detail = Without a name it saves the current table or model, as the extension says. Any result can be saved as its chief table, whole and at full precision: for a model, the coefficients. A saved model predicts exactly as the original did, and holds none of the rows.
    .detail_2 = A file is written whole or not at all, and missing folders are made. A script can't overwrite a file that it has read.
    .keywords = export, write, write.csv
option_file_save = Where to write.
    .default = {""}
help_print = Shows values, tables and results.
    .detail = An expression alone on a line does the same. `$` gives a result's fields, which names(m) lists.
    .example =
        load cement
        fit y ~ x1 + x2 as m
        print "R² is", m$r2
        print m$coef["x1"]
    .keywords = show, display, fields
help_assert = Stops the script unless a condition holds.
    .detail = For a column, it must hold in every row.
    .example =
        load cement
        fit y ~ x1 + x2 as m
        assert m$r2 > 0.9, "the fit is too poor"
help_set = Changes the settings for what follows.
    .detail = The same seed gives the same output, whatever the number of threads.
    .keywords = settings, language, Chinese, English, seed, digits, confidence level, significance level
option_level = The confidence level.
    .default = 0.95
option_seed = Restarts the random draws, and sets the CV folds.
    .default = 1
option_digits = Significant digits in the output.
    .default = 4
help_use = Makes a named table or model current.
    .detail = A model brings its candidates with it.
help_help = A tour, or the page of a verb, method, criterion, plot or function.
    .keywords = manual

## The language

help_syntax = The shape of every statement.
    .detail = A statement ends at `;` or a line end, and goes on after an operator or comma and inside brackets. The clauses come in any order. `quiet` hides the result, though not what was left out of the data; `as` names the result, and `from` names the input.
    .detail_2 = Without `from`, a verb takes what is current: the last table, the candidates of the last `fit`, or the last model. A statement that fails changes nothing.
    .detail_3 = Names are letters in any script, digits, `_` and `.`; others go in backticks. Verbs, methods, criteria and options ignore letter case; columns and variables don't. `#` starts a comment. Full-width ，（）；～＝＋ and curly quotes count as the plain ones.
    .keywords = statement, comment, quiet, by, with, from, as, backticks
help_formula = The terms of a model, as in R.
    .detail = `+` adds a term and `-` removes one that is there. a:b is an interaction, a*b is a + b + a:b, and (a + b + c)^2 is all up to pairs. `0` or `- 1` removes the intercept. Functions work on either side, and arithmetic goes in I(…).
    .detail_2 = Unlike in R, x^2 is the square; poly(x, 3) is the raw powers as one term; and x*x, x:x and a/b are errors. {"{"}name{"}"} or column(name) is the column that a variable names.
    .detail_3 = `.` is every other column, but for names, ids in text, dates, the weights, trials and offsets, empty columns, and columns that the response was derived from or that were derived from it; it says what it leaves out, and `+ name` puts one back. A factor with one level in the rows used is always left out.
    .detail_4 = Text and factor(x, ref=…) get treatment contrasts, with levels sorted by code point and columns named like cyl[6]. Levels, bases, variables and summaries such as mean(x) are frozen at the fit, and reused for new rows and in every resampling.
    .keywords = dummy, dummies, dummy variable, interaction, quadratic, intercept, constant, contrasts, fixed effects
help_expressions = Arithmetic and logic on values and whole columns.
    .detail = Values are numbers, "text", true, false, NA, Inf and [lists]; 1:5 counts, and positions start at 1. In text, {"{"}expr{"}"} is replaced by its value, {"{"}{"{"} and {"}"}{"}"} are braces, and a backslash is only a backslash.
    .detail_2 = In formulas, `filter`, `derive` and `weights`, a name that is both a column and a variable is an error, and {"{"}name{"}"} is the variable; if that holds a column's name, write column(name). Elsewhere a name is a column of the current table if it is nothing else. `help functions` lists the functions.
    .example =
        load mtcars
        let heavy = mean(wt > 3)
        print "{"{"}100 * heavy{"}"}% of the cars are heavy"
    .keywords = operators, arithmetic
help_let = Makes a variable.
    .keywords = assign, assignment
help_param = A variable that the command line can set, with --set NAME=VALUE.
    .detail = Where the default is text, the value is taken as it is typed; a path then starts from the working directory. Otherwise it is read as an expression. In an included file, a variable of the same name takes the default's place.
    .keywords = parameter, command-line argument
help_for = Runs a block once for each item.
    .detail = Each pass starts from the table, candidates and model that were current before the loop, and leaves them as they were. Variables and names that it makes stay.
    .keywords = loop, batch
help_if = Runs a block if a condition holds.
    .detail = `else if` chains conditions.
    .example =
        load cement
        quiet fit y ~ x1 as m
        if m$r2 > 0.9 {"{"} print "good" {"}"} else {"{"} print "poor" {"}"}
    .keywords = else, conditional
help_report = Writes a block's output to its own .html, .md, .tex, .docx or .xlsx.
    .detail = Lines that start with #' are Markdown prose for the report, with $math$ and {"{"}expr{"}"}. The command line's --report writes the whole script's output in the same way.
    .detail_2 = If the block fails, the error goes into its file, the script goes on, and the exit status is 1. A value in the path becomes part of one name, so it can't lead to another folder. Two outputs may not write one file.
    .example =
        load mtcars
        for n in levels(cyl) {"{"}
          report "out/cyl-{"{"}n{"}"}.html" {"{"}
            #' # Cars with {"{"}n{"}"} cylinders
            filter cyl == {"{"}n{"}"}
            fit mpg ~ wt
        {"  }"}
        {"}"}
    .keywords = Word, docx, HTML, LaTeX, Markdown, paper, three-line table, export
help_include = Runs another script.
    .detail = Paths in that script start from its own folder.

## Functions

function_log = The logarithm, natural unless a base is given.
    .keywords = ln, logarithm
function_log2 = The logarithm to base 2.
function_log10 = The logarithm to base 10.
function_exp = e to the power x.
function_sqrt = The square root.
function_abs = The size, without the sign.
function_sin = The sine, in radians.
function_cos = The cosine, in radians.
function_floor = The whole number at or below x.
function_ceiling = The whole number at or above x.
function_round = To so many decimals; a half goes to the even neighbour, as in R.
function_min = The least of a column; with several arguments, the least in each row.
function_max = The greatest of a column; with several arguments, the greatest in each row.
function_sum = The sum. Like every summary, it skips missing values.
function_mean = The mean.
function_median = The median.
function_sd = The standard deviation, with divisor n - 1.
function_var = The variance, with divisor n - 1.
function_quantile = The quantile at each p, as R's default gives it.
function_cor = Pearson's correlation, on the rows that have both.
function_scale = Less its mean, over its standard deviation.
    .keywords = standardise, standardize, standardisation, standardization, normalise, normalize, centre, center, z-score
function_all = Whether every value is true.
function_any = Whether some value is true.
function_ifelse = One value where the condition holds, and another where it doesn't.
function_is_na = Whether each value is missing.
function_fill = x, with its missing values replaced.
function_lump = Merges the levels that have fewer than `min` rows, or else all but `keep`.
function_factor = x as categories. `ref` is the level that the others are compared with, and `levels` names them all in order.
    .keywords = categorical, dummy, dummies, dummy variable, reference level, relevel
function_cut = Categories such as (10,20], in order. A value outside the breaks is missing.
    .keywords = bin, binning, discretise, discretize
function_lag = The value k rows before; with `time`, at the time k less (in days, for dates), so that a gap gives a missing value.
    .keywords = lagged, time series
function_diff = x less its `lag`.
    .keywords = difference, first difference
function_rank = The ranks from 1, the least first. Ties share their mean rank.
function_cumsum = The running sum. It is missing from the first missing value on, as in R.
function_poly = In a formula: the powers of x as one term; orthogonal ones with raw=false.
    .keywords = polynomial, polynomial regression
function_spline = In a formula: a smooth curve in x as one term. It is a natural cubic spline of df columns, with knots at quantiles or at `knots`, and is straight beyond the range of x.
    .keywords = natural spline, restricted cubic spline, regression spline, nonlinear, knots, ns, bs, rcs
function_i = In a formula: arithmetic, where `+`, `*` and `/` would have their formula meaning.
function_lower = Text in lower case.
function_trim = Text without the spaces at its ends.
function_replace = Text with each `old` in it changed to `new`. What is left empty is missing.
function_number = The number in text such as 1248 CC or 12万元, which is 120,000. Cells in different units are an error.
function_contains = Whether each text holds `part`.
function_hour = The hour of each time, from 0 to 23.
function_year = The year of each date.
function_month = The month of each date, from 1 to 12.
function_days = Days since 1970-01-01, with the time of day as a fraction.
function_count = The number of rows; with `by`, in the group.
function_row = The rows' numbers, from 1.
function_seq = Numbers in even steps. seq(n) and 1:n count from 1.
function_rep = Repeats x as a whole, or each of its values.
function_append = A list with one value, or several, added at its end.
function_column = The column that a text names.
function_len = The number of values, or of a table's rows.
function_levels = The distinct values, sorted.
function_names = A table's columns, or a result's fields.
function_head = The first values or rows.
function_files = The files that match a pattern, in order.
function_stem = A file's name without its folder and extension.
function_pnorm = The normal distribution function.
function_qnorm = The normal quantile.
function_pt = Student's t distribution function.
function_qt = Student's t quantile.
function_pf = The F distribution function.
function_qf = The F quantile.
function_pchisq = The chi-square distribution function.
function_qchisq = The chi-square quantile.
help_title_of_any_verb = Gives a result's table or plot your own caption, in the terminal and in reports.
    .detail = Of several tables, the main one gets it. A result with no table or plot gets it as a heading. A result named with `as` keeps its title. `set`, `use` and `assert` show nothing, and take none.
    .example =
        load mtcars
        fit mpg ~ wt with title="Fuel use and weight"
    .keywords = caption, heading
option_family = How the response varies about its mean; `help families` has the details.
    .default = binomial for text with two levels, otherwise gaussian
option_link = The scale on which the mean is linear. Only binomial has a choice.
    .default = logit for binomial; log for poisson, negbin and gamma
option_trials = Each row's number of trials, of which the response counts the events.
    .default = 1
option_dispersion = For poisson and binomial: scales the errors by Pearson's dispersion.
    .default = fixed at 1
function_offset = In a formula: a term whose coefficient is 1, such as the log of an exposure.
help_families = Logistic, Poisson and other regressions, by maximum likelihood.
    .detail = binomial is for 0 and 1, true and false, or text with two levels, of which the second is the event; `factor(y, levels=[…])` sets their order. With `trials=n` the response counts events. Its link is logit, probit or cloglog.
    .detail_2 = poisson is for counts, and with a robust `se` or `dispersion=estimate` for any amounts that aren't negative. negbin is for counts that vary more, with variance μ + μ²/θ. gamma is for positive, skewed amounts. All three have the log link, and `offset(log(t))` makes them models of a rate.
    .detail_3 = Coefficients have Wald z tests, or t tests on Pearson's dispersion where that is estimated. The interval beside an odds or rate ratio is the ratio's. Weights are prior weights, as in R's glm.
    .detail_4 = If some rows can be predicted perfectly (separation), no estimates exist. `fit` then names the terms, and `select` or `firth=true` can go on.
    .keywords = family, logistic, logistic regression, logit, probit, cloglog, glm, generalized linear model, generalised linear model, binary, binomial, odds ratio, Poisson, Poisson regression, count, rate ratio, exposure, negative binomial, negbin, overdispersion, quasi-Poisson, gamma, separation, Firth, deviance, McFadden

## Metrics, and simulation in any family

option_metric = What is measured on the held-out rows. auc and brier are for a binary response, and the greatest AUC wins.
    .default = deviance, which for least squares is the squared error
option_true_intercept = The true intercept, on the scale of the link.
    .default = 0
option_true_family = How y varies about its mean.
    .default = gaussian
option_true_theta = For negbin: the variance is μ + μ²/θ.
    .default = 1
option_true_shape = For gamma: the variance is μ²/shape.
    .default = 1

## Firth's logit

option_firth = Firth's logit: finite estimates even under separation, with profile intervals and penalised likelihood-ratio tests.
    .default = false

## Combinations and effects

help_estimate = Linear combinations of the coefficients, each with its standard error, test and interval.
    .detail = Coefficients go by their names, as in `test`; a factor's name gives each of its columns. The errors are the fit's, robust or not, and a saved model will do. A penalised or averaged model gives no errors.
    .detail_2 = The estimates are on the link's scale. On a logit or log link they are also exponentiated, which makes a difference an odds ratio or a ratio of means.
    .keywords = linear combination, contrast, lincom, glht, sum of coefficients
help_margins = Average marginal effects on the response's scale, with errors by the delta method.
    .detail = A number's effect is the slope of the prediction, averaged over the fitted rows by their weights and trials. It goes through every term and offset that holds the column, and through the columns derived from it; summaries, such as its mean, stay as they were. A level's effect is the mean prediction with every row at that level, less that at the reference. A 0/1 column is a number, unless the formula has it in `factor`.
    .detail_2 = With no columns named it takes all that the model has. A column that acts through a step, such as `cut` or a comparison, has no slope: name the step as the formula writes it, or use `plot effect`. An effect that aliasing leaves open is missing, and that of a column which a selection dropped is 0. It needs the fitted rows, so a saved model won't do.
    .keywords = marginal effects, partial effects, AME, dydx, avg_slopes, risk difference
help_plot_effect = The average prediction along a column, with its confidence band.
    .detail = Every fitted row is given each value of X, and keeps its other columns; the predictions are averaged as in `margins`. With `by`, every row is also given each level of that column, or the 10th, 50th and 90th percentiles of a number that has more than five values. The band is mapped from the link's scale. Beyond 20,000 rows, a fixed sample gives the curves' shape.
    .keywords = marginsplot, adjusted predictions, partial dependence, interaction plot
option_plot_effect = A column that the model holds.
    .default = none
option_cluster_fit = A column, or a list of two, within whose groups the errors may be correlated. Tests are on G − 1 degrees of freedom, for G clusters (the fewer, of two ways). Folds and resamples keep the first column's clusters whole.
    .default = none
option_absorb = A column, or a list, whose levels get fixed effects that aren't printed. For least squares and `poisson`; rows alone in a level, and all-zero Poisson levels, are left out.
    .default = none
option_time_fit = For `se=HAC` and `ar`: a column of evenly spaced numbers, dates or periods such as 2020Q1, in any row order.
    .default = the rows' order
option_ar = AR(1) errors for least squares, by iterated Prais–Winsten, or Cochrane–Orcutt, which drops the first row. `predict` then carries the last residual forward.
    .default = none

## Newey–West errors

option_lags_fit = With se=HAC, how many periods apart errors may be correlated.
    .default = ⌊4(n/100)^(2/9)⌋
option_scale_predict = `original` undoes a log, root or power on the response, which gives a median. `mean` adds Duan's smearing, which totals need.
    .default = fitted
option_interval = `conformal` gives any model of a numeric response an interval for a new row, by CV+ on ten folds. If the rows are exchangeable, it covers at least 2·level − 1 − √(2/n) of new rows; in practice, about the level.
    .default = classical

## infer

help_infer = Tests that allow for the selection.
    .detail = `infer` works for any recipe that selects, in any family. Each repeat reruns the recipe on a random half of the rows, tests each chosen term on the other half as `anova` would, with the fit's own errors, and multiplies p by the number chosen. A term not chosen, or a failed repeat, has p = 1. The repeats are pooled over their quantiles from 0.05 (Meinshausen, Meier and Bühlmann, 2009). The fields, by term, are `p` and `frequency`.
    .detail_2 = The chance of any false finding is at most 1 - `level`, if the halves' choices hold the true terms and the rows, or the clusters, are independent. That is exact for normal errors of equal variance, and otherwise needs large halves. Clusters stay whole, and each half has both classes of a binary response. Time series, `ar`, HAC and two ways of clustering are refused.
    .detail_3 = `infer x with method=double` is for least squares, and a one-column x that is in no other term. Without x, the recipe chooses controls for the response and again for x. Then x is estimated with both sets, with HC3 or the fit's own robust errors (Belloni, Chernozhukov and Hansen, 2014). The fields are `controls` and, by column name, `coef`, `se`, `p`, `conf_low` and `conf_high`.
    .detail_4 = Its interval covers in large samples, if x was named before looking at the data, and a few candidates predict both the response and x about as well as all do. The proof is for the lasso, and for selections that predict as well. A fixed λ is used for x as it stands, so let a criterion tune it.
    .keywords = post-selection inference, multi-split, sample splitting, double selection, hdi, hdm, pdslasso
option_method_infer = Repeated splits for every term, or double selection for one.
    .default = split
option_reps_infer = The number of random splits.
    .default = 50

## Components

help_pcr = Principal components regression: least squares on the first k components of the standardised columns.
    .detail = The coefficients are in the data's units. `explained` is each component's share of the predictors' variance, and `loadings` holds the eigenvectors of their correlation matrix, each with its largest entry positive.
    .detail_2 = Without `k`, CV chooses it, and finds the components anew in each fold. AIC, AICc, BIC, Cp, GCV, adjR2 and sigma2 can choose too, counting k + 1 coefficients.
    .keywords = principal components, PCA, loadings, dimension reduction
help_pls = Partial least squares: k components of the standardised columns that covary most with the response.
    .detail = The coefficients are in the data's units. `explained` is each component's share of the predictors' variance, and `loadings` holds the standardised columns' slopes on the components, each of which rises with the response. Only CV can choose k.
    .keywords = partial least squares, PLSR, latent variables
option_k_components = The number of components.
    .default = chosen by CV

## Group penalties

help_group_lasso = The lasso on whole terms, so that a factor or a curve enters with all its columns or none.
    .detail = Each term's columns are centred and orthonormalised, and the penalty falls on the length of its coefficients there, at λ√rank (Yuan and Lin, 2006). So the fit doesn't depend on a factor's baseline. It agrees with grpreg. The grid is as for `lasso`; sizes and criteria count the nonzero coefficients.
    .keywords = grouped lasso, grpreg, gglasso
help_group_scad = SCAD on whole terms, which leaves strong ones unshrunk.
    .detail = Its groups are as for `group_lasso`, and its grid and local minima as for `scad`. In least squares it agrees with grpreg.
    .keywords = grouped SCAD, grpreg
help_group_mcp = MCP on whole terms, which leaves strong ones unshrunk.
    .detail = Its groups are as for `group_lasso`, and its grid and local minima as for `scad`. In least squares it agrees with grpreg.
    .keywords = grouped MCP, grpreg

## Knockoffs

help_knockoff = Chooses terms so that, on average, at most a share `fdr` of them are false.
    .detail = Fixed-X knockoffs+ (Barber and Candès, 2015). Each column races a random, equicorrelated imitation of itself into the lasso, and the clear winners are refitted by least squares. It chooses at least 1/fdr terms or none. It needs least squares with classical errors, n > 2p, and terms of one column. The fields `w` and `threshold` hold the statistics and their cut.
    .keywords = knockoffs, false discovery rate
option_fdr = The false discovery rate to stay within, between 0 and 1.
    .default = 0.1
