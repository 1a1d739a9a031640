## Shared by the tables of tests and resamples

test_column_term = Term
test_column_df = df
test_column_p = p
resampling_model = Model
resampling_failed_folds = folds
resampling_failed_resamples = resamples
resampling_failed_draws = draws

## anova

anova_heading = Analysis of variance
anova_caption = Analysis of variance for { $response }
anova_source = Source
anova_sum_of_squares = Sum of squares
anova_mean_square = Mean square
anova_f = F
anova_wald_f = Wald F
anova_critical_f = { $alpha } critical F
anova_regression = Regression
anova_residual = Residual
anova_total = Total
anova_total_uncentred = Total (uncentred)
anova_terms_caption = Partial F tests of the terms (type II sums of squares)
anova_terms_reading = Each term is tested after the others that don't contain it.
nested_heading = F test of nested models
nested_robust_heading = Robust Wald test of nested models
nested_models = Reduced model: { $small }. Full model: { $large }.
nested_same_model = these are the same model
nested_no_residual_df = the larger model has no residual degrees of freedom

## test

restrictions_heading = F test of linear restrictions
restrictions_robust_heading = Robust Wald test of linear restrictions
restrictions_hypothesis = Null hypothesis: { $equations }
test_figures_and_verdict = { $figures }. { $verdict }

## correlate

correlate_heading = Correlation
correlate_pair_caption = { $method } correlation of { $x } and { $y }, with its test
correlate_critical_r = Critical r
correlate_significant = The size of r is above its critical value: significant at { $alpha }.
correlate_not_significant = The size of r is not above its critical value: not significant at { $alpha }.
correlate_matrix_caption = { $method } correlation matrix (n = { $n })
correlate_matrix_reading = A correlation above { $critical } in absolute value is significant at { $alpha }.
correlate_too_few_rows = a correlation needs 3 complete rows, and there { $count ->
        [one] is
       *[other] are
    } { $count }

## diagnose

diagnose_heading = Regression diagnostics
diagnose_vif_caption = Collinearity: variance inflation factors
diagnose_vif = VIF
diagnose_vif_per_df = VIF per df
diagnose_rest_in_vif = `$vif` and --json have them all
diagnose_condition_and_verdict = The condition number is { $condition }. { $verdict }
diagnose_assumptions_caption = Tests of the model's assumptions, at { $alpha }
diagnose_test = Test
diagnose_statistic = Statistic
diagnose_reading = Reading
diagnose_variance_equal = no sign of unequal variance
diagnose_variance_unequal = variance is unequal
diagnose_variance_allowed_for = variance is unequal, which the robust errors allow for
diagnose_normal = residuals look normal
diagnose_not_normal = residuals are not normal
diagnose_no_missed_curve = no sign of a missed curve
diagnose_missed_curve = a curve is missed
diagnose_no_autocorrelation = no sign that neighbouring rows are linked
diagnose_positive_autocorrelation = neighbouring rows err alike, if order matters
diagnose_negative_autocorrelation = neighbouring rows err oppositely, if order matters
diagnose_undefined = not defined for this model
diagnose_influence_caption = The most influential rows
diagnose_row = Row
diagnose_leverage = Leverage
diagnose_studentised = Studentised residual
diagnose_cook = Cook's distance

## boxcox

boxcox_heading = Box–Cox transformation
boxcox_caption = Box–Cox power for { $response }, by profile likelihood
boxcox_interval_runs_past = λ is sought from -{ $reach } to { $reach }, and the interval runs past that.

## validate

validate_heading = Cross-validation
validate_plan = On { $folds } folds, with each selection redone in every fold.
validate_caption = Cross-validated prediction error in { $response }
validate_mse = MSE
validate_se = Std. error
validate_r2 = Held-out R²
validate_apparent = MSE on own rows
validate_mean_terms = Mean terms

## bootstrap

bootstrap_heading = Bootstrap of { $name }
bootstrap_of_rows = { $reps } resamples of rows.
bootstrap_of_residuals = { $reps } resamples of residuals.
bootstrap_of_half_the_rows = { $reps } resamples of half the rows.
bootstrap_frequency_caption = Selection frequencies and percentile intervals
bootstrap_frequency = Frequency
bootstrap_estimate = Estimate
bootstrap_resamples_used = Resamples
bootstrap_common_caption = The commonest of { $models }
bootstrap_terms = Terms
bootstrap_share = Share
bootstrap_bounds_caption = { $level } model confidence bounds, which cover { $coverage } of the resamples
bootstrap_bound = Bound
bootstrap_size = Size
bootstrap_at_least = At least
bootstrap_at_most = At most

## study

study_heading = Simulation study
study_plan = { $reps } { $count ->
        [one] draw
       *[other] draws
    } of { $n } rows.
study_means_caption = Selection and prediction: means over the draws
study_errors_caption = Monte Carlo standard errors of the means
study_bias_caption = Bias of each coefficient
study_variance_caption = Variance of each coefficient
study_precision = Precision
study_recall = Recall
study_f_measure = F
study_exact = Exact
study_size = Size
study_mse = Prediction MSE
study_truth = Truth

## Judging models of any family

metric_deviance = Mean deviance
metric_brier = Brier score
metric_test_deviance = Test mean deviance
metric_test_auc = Test AUC
metric_test_brier = Test Brier score
metric_cv_deviance = CV deviance
metric_cv_auc = CV AUC
metric_cv_brier = CV Brier score
metric_needs_classes = metric={ $metric } is for a binary response, and this fit's family is { $family }
    .hint = fit a 0/1 response with family=binomial, or leave metric out
lambda_greatest_auc = λ = { $lambda }, with the greatest CV AUC among { $among }.
lambda_within_errors_of_auc = λ = { $lambda }, the largest whose CV AUC is within { $errors } standard error of the greatest, among { $among }.
class_too_rare_for_folds = one class of the response has fewer than two rows, so some fold would be fitted without it
    .hint = cross-validation needs more rows of that class; a selection can choose by BIC instead
class_in_one_given_fold = one of the given folds holds every row of a class, so the other folds have only one class to fit
    .hint = spread that class over two folds or more, or use random folds, which keep both classes
deviances_at_one_theta = Held-out deviances are all taken at the θ of { $name }, so that they can be compared.
deviances_of_families_differ = Deviances of different families can't be compared, so the predictions are judged on the response's scale.
trials_differ_between_models = { $first } and { $second } don't have the same trials, so their errors are on different scales
    .hint = judge each on its own, or fit both with the same trials=
test_response_not_of_family = Left out { $rows } whose { $response } is not a value that this model's response can have. The first is { $first }.
test_rows_of_one_class = The test rows have only one class, so there is no AUC.
unlike_in_likelihood = { $mark } Not comparable with { $first }: the likelihoods are of different kinds.
unlike_in_family = { $mark } Not comparable with { $first }: the family or θ differs.
unlike_in_offset = { $mark } Not comparable with { $first }: the offsets differ.
models_differ_in_likelihood = These models' likelihoods are of different kinds, as a density and a probability are, so their criteria are not compared. `validate` compares their predictions.
compared_family = Family
compared_offset = Offset
compared_mcfadden = McFadden's R²
compared_deviance = Deviance
compared_loglik = Log-likelihood
compared_errors_quasi = Quasi-likelihood
journal_shows_z = z statistics are in parentheses.
journal_shows_t_or_z = In parentheses are z statistics, or t where the dispersion is estimated.
journal_on_link_scale = Coefficients are on the scale of the link.
validate_null_deviance = The intercept alone gives a mean deviance of { $baseline }; the held-out R² is the share of that which a model removes.
validate_apparent_deviance = Deviance on own rows
validate_apparent_brier = Brier on own rows
failed_folds_predicted_flat = { $name } could not be fitted in { $count } of the folds. The intercept alone predicts those, since leaving them out would flatter it. The first: { $message }.
separated_samples_are_extreme = Samples that separate are those with the largest effects, so without them the spread is understated. A penalty, such as `select ridge`, can fit them.
residual_scheme_needs_squares = scheme=residual needs errors that can be moved from row to row, and family={ $family } has none
    .hint = use scheme=pairs, which resamples whole rows
deviation_needs_likelihood = deviation weighs models by BIC, and there is no likelihood with `dispersion=estimate`, or for Poisson amounts that aren't counts
    .hint = use bootstrap; for counts, family=negbin has a likelihood
study_deviance = Prediction deviance
study_link_differs = { $name } doesn't have the true link, { $link }, so its coefficients are on another scale and no bias is given.
oracle_of_family = The oracle is the { $family } fit on the important predictors alone.
oracle_has_no_fit = There is no oracle: the important predictors alone could not be fitted on any draw.
simulated_mean_out_of_range = these coefficients give some row a mean too extreme to draw from
    .hint = the mean is exp(intercept + x·beta), so use smaller coefficients
option_of_other_family = { $option } belongs to family={ $owner }, and has no meaning for family={ $family }
    .hint = leave it out, or change the family
rule_gamma_shape = from 0.1 to 1e9
rule_under_huge = from -1e100 to 1e100
split_within_classes = The share was taken within each class of { $response }, the current model's response.
split_keeps_a_class = Fewer rows were moved than that share, so that both classes of { $response } stay.
split_leaves_one_value = The rows that stay have only one value of { $columns }. To share out a column's values, split `by { $first }`.
## Analysis of deviance

deviance_analysis_heading = Analysis of deviance
deviance_analysis_caption = Analysis of deviance for { $response }
deviance_analysis_deviance = Deviance
deviance_analysis_null = Null model
deviance_analysis_chi_square = χ²
deviance_analysis_overall = All the terms together: { $figures }.
deviance_analysis_robust = The tests are Wald's, on { $errors } robust errors, and not differences of the deviances.
deviance_analysis_dispersion = F is the deviance per degree of freedom, over Pearson's dispersion of { $dispersion }.
deviance_analysis_theta = Every test holds θ at this model's { $theta }.
deviance_terms_ratio = Likelihood-ratio tests of the terms (type II)
deviance_terms_firth = Penalised likelihood-ratio tests of the terms (type II)
deviance_terms_wald = Wald tests of the terms (type II)
deviance_terms_f = F tests of the terms (type II)
nested_ratio_heading = Likelihood-ratio test of nested models
nested_firth_heading = Penalised likelihood-ratio test of nested models
nested_families_differ = these models differ in `family`, `link`, `dispersion` or `firth`, and `anova` tests only terms
    .hint = fit both with the same options; to choose a family, `compare` gives AIC, and `diagnose` tests a Poisson fit's dispersion
nested_offsets_differ = these models have different offsets
    .hint = give both the same `offset`; to test one, add it as a term as well and test that term
restrictions_wald_heading = Wald test of linear restrictions
restrictions_firth_note = Wald's test is unreliable near separation; `anova` gives penalised likelihood-ratio tests.

## Separation, and Firth's logit

separation_by_term = Separation: { $terms } predicts { $response } perfectly in some rows or all, so the estimates would be infinite.
separation_by_terms = Separation: together, { $terms } predict { $response } perfectly in some rows or all, so the estimates would be infinite.
separation_no_events = There are no events at these levels of { $terms }: { $levels }.
separation_only_events = There are only events at these levels of { $terms }: { $levels }.
separation_only_zeros = { $response } is always 0 at these levels of { $terms }: { $levels }.
separation_merge_level = Such a level can be merged with another, or its rows dropped with `filter`.
separation_penalties = The candidates are declared, and a penalty keeps the estimates finite: `select ridge` or `select lasso`.
separation_firth = For finite estimates with tests and intervals, fit again `with firth=true`.
fit_separates = this fit has no estimates, because some rows are predicted perfectly by { $terms } (separation)
    .hint = fit without such a term, or use a penalty: select ridge
fit_separates_firth = or fit again `with firth=true`
firth_needs_logit = `firth=true` is only for family=binomial with the logit link
    .hint = in other models a penalty keeps the estimates finite: select ridge
firth_no_robust = Firth's logit has no robust errors: its tests and intervals come from its penalised likelihood
    .hint = leave out `se`, or `firth`
firth_no_dispersion = Firth's logit needs a likelihood, and an estimated dispersion leaves none
    .hint = leave out `dispersion`, or `firth`
firth_no_selection = there is no selection under `firth=true`, since each set of terms would have another penalty
    .hint = fit again without `firth`, then select; `select lasso` works on separated data
firth_needs_rows = Firth's logit needs at least as many rows as coefficients
    .hint = fit again without `firth`, then: select lasso
firth_saved_level = this saved model holds its profile intervals only at level={ $level }
    .hint = for another level, load the data and fit it again
firth_profiles = These are Firth's estimates. The p-values and intervals profile the penalised likelihood, so they don't follow from the standard errors.
## estimate

combinations_heading = Linear combinations of the coefficients
combinations_caption = Estimates
combinations_on_link = Estimates, on the { $link } scale
combinations_as_odds = Exponentiated: odds ratios, or odds if the intercept is in them
combinations_as_means = Exponentiated: ratios of means, or means if the intercept is in them
combination_column = Estimate
combination_exp_column = exp(Estimate)
combination_must_be_linear = a combination must be linear in the coefficients
    .hint = write it like: estimate x1 + 2*x2
combination_no_coefficient = this combination has no coefficient in it
combination_not_finite = this combination has a missing or infinite number in it
errors_are_robust = The standard errors are robust ({ $kind }).
no_errors_shrunk = A penalised or averaged model has no standard errors, so these are estimates alone.
no_errors_no_df = The fit has no residual degrees of freedom, so these are estimates alone.
no_errors_blind = What rests on an offset alone, or under robust errors on a row of leverage 1, has no standard error.

## margins and plot effect

margins_heading = Average marginal effects
margins_caption = Mean change in { $predicted }, per unit or against the reference level
margins_column = Effect
margins_references = Reference levels: { $levels }.
predicted_class = P({ $response } = { $event })
predicted_probability = P({ $response })
chart_effect = Average prediction along { $x }
chart_effect_by = Average prediction along { $x }, by { $group }
effect_through_derived = What was derived from { $name } moves with it: { $derived }.
effect_holds_summaries = What summarises { $name } over several rows is held as it was: { $held }.
effect_of_dropped = { $name } was not selected, so it has no effect in this model.
effects_aliased = Aliased columns or empty cells leave these effects undetermined: { $names }.
effect_left_out = Left out { $name }: { $cause }.
effect_at_percentiles = The curves are at the 10th, 50th and 90th percentiles of { $name }.
effect_from_sample = The shape comes from a sample of { $taken } of the { $all } rows, and the height from them all.
effect_curve_has_gaps = Nothing is drawn where the model is undefined for some rows, or where aliased columns or empty cells leave it undetermined.
margins_of_no_columns = there is no column to take the effect of
column_not_in_model = `{ $name }` is not among the model's predictors
column_only_summarised = the model has `{ $name }` only in a summary of several rows
    .hint = ask for the summary: { $summary }
column_is_tied = `{ $name }` can't move alone, since the model depends on { $source } in other ways
    .hint = ask for the column that it is made from: { $source }
column_is_tied_to_lost = `{ $name }` can't move alone: the model has another column made from `{ $source }`, which was since changed or dropped
    .hint = keep that column as it was, or write the terms in the formula, as in: fit y ~ x + x^2
column_neither_number_nor_factor = `{ $name }` is neither a number nor one of the model's factors
    .hint = name the term that is made from it, as the formula writes it
column_acts_across_rows = the effect can't be followed from `{ $name }` through `{ $code }`, which depends on other rows
    .hint = name that column itself, or add up the coefficients with `estimate`
column_acts_with_lost = the effect of `{ $name }` depends on `{ $lost }`, which was changed or dropped before the fit
    .hint = keep that column as it was, and fit again
column_has_no_slope = `{ $name }` acts through `{ $operation }`, which has no slope to average
    .hint = `plot effect` shows it; `margins` also takes a term of levels, as the formula writes it
    .hint_2 = for a bend with no jump, write it like: max(x - 5, 0)
slope_is_infinite = the slope in `{ $name }` is infinite or undefined in some rows, as a root's is at 0
    .hint = `plot effect` shows the predictions themselves
level_has_no_prediction = the model is undefined for some rows at another level of `{ $name }`
effect_has_no_curve = the model has no prediction for all its rows at any value of `{ $name }`
    .hint = if the column is aliased, fit again without the columns that repeat it
effect_by_itself = `{ $name }` can't be both along the axis and after `by`
effect_of_one_column = an effect is drawn along one column, and by at most one other
effect_too_many_levels = `{ $name }` has { $count } levels, and the plot has room for { $most }
    .hint = `margins` lists them all, and `lump` merges the rare ones
## diagnose, in other families

diagnose_only_classes = A penalised or averaged model has no VIF, leverage or test of its fit. `plot calibration` checks its probabilities, and `select … with refit=true` gives a model that has them all.
diagnose_level_unused = a penalised or averaged model has no test that `level` could change
    .hint = leave `level` out
box_cox_takes_no_offset = Box–Cox changes the response's scale, and this model's offset is on the present one
    .hint = take the offset from the response with `derive`, and fit the difference
classes_caption = Classes of { $response }, predicted at a probability of { $cut }
classes_observed = Observed
classes_predicted = Predicted { $class }
classes_share_right = Share right
classes_event = event
classes_non_event = non-event
classes_figures_caption = Prediction of the fitted rows
classes_brier = Brier score
classes_accuracy = Accuracy
classes_sensitivity_to = Sensitivity ({ $class })
classes_specificity_to = Specificity ({ $class })
classes_all_on_one_side = Every probability is on one side of { $cut }, as is usual when a class is rare. Judge by the AUC, or see every cut in `plot roc`.
classes_weighted = Each row counts as many times as its weight.
classes_are_optimistic = A model predicts its own rows better than new ones; `validate` scores it on held-out rows.
calibration_caption = Hosmer–Lemeshow test, on { $groups } groups
calibration_stands = At { $alpha }, there is no sign that the probabilities miss the observed shares.
calibration_rejected = At { $alpha }, the probabilities miss the observed shares. See where in `plot calibration`, and try powers, interactions or another `link`.
calibration_undefined = The Hosmer–Lemeshow test is not defined: the fitted probabilities make too few groups.
calibration_sparse = Some group expects less than one case of a class, so the Hosmer–Lemeshow p is rough.
spread_caption = Pearson's dispersion
spread_ratio = Dispersion
spread_of_gamma = The gamma family estimates its dispersion, so the tests allow for it. A response's standard deviation is about { $share } times its mean.
spread_estimated = The fit estimates its dispersion, so its standard errors and tests allow for it.
spread_as_assumed = At { $alpha }, there is no sign that the response varies more or less than the family assumes.
spread_slight = The dispersion differs from 1, but too little to matter to the standard errors.
spread_robust = The response doesn't vary as the family assumes, which the robust errors allow for.
calibration_takes_counts = The Hosmer–Lemeshow test takes weights as counts of rows, and allows for no overdispersion.
spread_inflates_rows = Overdispersion also inflates the studentised residuals and Cook's distances below.
spread_beyond_theta = Even with θ, the counts don't vary as the family assumes. Robust errors allow for that:
spread_counts_over = The counts are overdispersed: the standard errors should be { $factor } times as large. Either of these fits allows for that, and the second keeps the estimates:
spread_over = The events are overdispersed: the standard errors should be { $factor } times as large. This fit allows for that:
spread_under = The response varies less than the family assumes, so the standard errors are too large. This fit allows for that:

## Clustered and Newey–West errors

errors_clustered = clustered by { $name } ({ $count } clusters)
errors_clustered_two_ways = clustered by { $name } ({ $count } clusters) and { $name_2 } ({ $count_2 })
errors_newey_west = Newey–West (HAC, to lag { $lags })
caption_correlated_coefficients = Coefficients; standard errors: { $kind }
tests_wald_correlated = The tests are Wald's. Standard errors: { $kind }.
steps_tests_wald_correlated = The steps' tests are Wald's, and a term that has no such test can't move by one. Standard errors: { $kind }.
errors_are_correlated = Standard errors: { $kind }.
tests_on_cluster_df = Tests and intervals are on { $df } degrees of freedom: the clusters less one.
few_clusters = With only { $count } clusters, the errors tend to be too small and the tests to reject too often, even on their { $df } df.
two_way_covariance_repaired = The two-way covariance had negative eigenvalues, which were set to zero (Cameron, Gelbach and Miller, 2011).
no_overall_clustered_test = There is no test of all slopes, as their clustered covariance is singular: there are too few clusters, or some have coefficients of their own. The errors of such coefficients are too small.
no_correlated_error_each = No standard error for { $without_error }: the residuals that would show its variance cancel, as they do in a cluster with a coefficient of its own.
term_without_clustered_test = A term has no test if its clustered covariance is singular, as when it has as many columns as there are clusters, or gives a cluster its own coefficient.
no_clustered_test = these restrictions have no clustered test: they repeat each other, number more than the { $most } that the clusters allow, or rest on single clusters
    .hint = test fewer at once
nested_errors_differ = the test takes the larger model's errors, and the smaller has other clusters or lags
    .hint = give both fits the same `cluster`, or the same `se` and `lags`
lags_need_hac = `lags` is for Newey–West errors
    .hint = add se=HAC
cluster_with_se = `cluster` and se={ $se } ask for different standard errors
    .hint = leave out `se`: clustered errors allow for unequal variance, and for any correlation within a cluster
cluster_two_ways_at_most = `cluster` takes one column or two
only_one_cluster = `{ $name }` has one value in the rows used, and clustered errors need at least two clusters
    .hint = cluster by a finer column, or use se=HC3 or se=HAC
rows_of_one_cluster = these rows are all of one cluster, and clustered errors need at least two
firth_no_clusters = Firth's logit has no clustered errors: its tests and intervals come from its penalised likelihood
memory_scores = summing the scores of the clusters or periods
memory_scores_way_out = use fewer columns, or `absorb` a factor with many levels

## Folds and resamples of clusters and periods

leave_one_out_of_clusters = PRESS and jackknife weights leave out one row at a time, which the rest of its cluster would give away
    .hint = select `by CV`, whose folds keep clusters whole; an average can go `by Cp` or `by AIC`
leave_one_out_of_series = PRESS and jackknife weights leave out one period at a time, which its neighbours would give away
    .hint = select `by CV`, whose folds are runs of periods; an average can go `by Cp` or `by AIC`
runs_cannot_repeat = the folds of a time series are runs of periods, so every repeat would be the same
    .hint = leave out `repeats`
class_in_one_run = one run of periods holds every row of a class, so the other folds have only one class to fit
    .hint = use more folds, or a criterion such as BIC
class_in_one_cluster = one fold of whole clusters holds every row of a class, so the other folds have only one class to fit
    .hint = use more folds, or a criterion such as BIC
folds_keep_clusters = The folds keep each cluster of { $name } whole.
folds_cut_clusters = The given folds cut clusters of { $name }, so the error is that for new rows of known clusters. Without `folds`, clusters are kept whole.
folds_are_runs = Each fold is a run of neighbouring periods.
folds_given_in_series = The folds are as given. Without `folds`, each is a run of neighbouring periods.
models_have_different_units = { $first } and { $name } have different clusters or time orders, so they would meet different folds
    .hint = give each the same `cluster`; or add `se=HAC`, with the same `time`, to one that is no series, which changes no estimate
    .hint_2 = or give the folds, as in `validate … with folds=ceiling(row() / 10)`
averaged_units_differ = the models have different clusters or time orders
    .hint = fit them all with the same `cluster`, `se` and `time`
bootstrap_of_clusters = { $reps } resamples of whole clusters of { $name }.
bootstrap_wild_clusters = { $reps } wild resamples, in which the residuals of each cluster of { $name } get a random sign.
bootstrap_of_half_the_clusters = { $reps } resamples of half the clusters of { $name }.
bootstrap_of_blocks = { $reps } resamples of moving blocks of { $length } periods.
bootstrap_of_residual_blocks = { $reps } resamples of residuals, in moving blocks of { $length } periods.
bootstrap_of_half_the_periods = { $reps } resamples, each a run of half the periods.
test_rows_of_known_clusters = { $name } was fitted to the clusters of { $rows }, so its test error may be too low for new clusters. `split … with cluster={ $cluster }` holds out whole ones.

## infer

heading_ignores_search = { $heading } (p-values ignore the search; see `infer`)
task_splitting = testing on random halves
splits_heading = Tests that allow for the selection
splits_plan = Random splits: { $reps }. In each, one half of the rows reruns the selection, { $method }, and the other half tests its choice.
splits_caption = How often each term was chosen, and its adjusted p-value
splits_find = Significant at { $alpha }: { $terms }. If the halves' choices hold the true terms, the chance of any false finding is at most { $alpha }.
splits_find_nothing = No term is significant at { $alpha }. These tests are cautious, so that doesn't show that no term matters.
splits_failed = { $count } of the splits failed, and count as choosing nothing, with p = 1. The first: { $message }.
halves_keep_clusters = Each cluster of { $name } stays whole, in one half.
halves_have_few_clusters = A half has only { $count } clusters, so its tests may reject too often.
half_too_small_to_test = a half has too few rows or clusters to test the chosen terms, or is fitted exactly
    .hint = choose fewer terms, with `max_terms` or by BIC
infer_needs_selection = `infer` allows for a selection of terms, and this model ({ $method }) selects none
    .hint = first run a selection, such as `select stepwise` or `select lasso`; a plain fit's own tests need no repair
splits_of_series = the halves of a time series are not independent, so `infer` can't split a fit with `time`, `ar` or HAC errors
    .hint = for one coefficient, fit with se=HAC, select, and run `infer x with method=double`
splits_of_two_way_clusters = no split keeps the clusters of both ways whole
    .hint = cluster in one way, or run `infer x with method=double`
splits_take_no_term = repeated splits test every term, so they take no name
    .hint = for one term, write `infer x with method=double`; for a named model, `infer from m`
double_heading = Double selection for { $name }
double_controls = Controls chosen for { $name }: { $terms }.
double_caption = The estimate with both sets of controls
double_condition = The test and the interval hold in large samples, if a few of the candidates account for the confounding.
double_needs_one_term = double selection needs the name of one term
    .hint = write `infer x with method=double`
double_has_no_reps = double selection draws no splits, so it takes no `reps`
double_needs_least_squares = double selection is for least squares, not family={ $family }
    .hint = `infer` alone works in every family
double_with_ar = double selection can't be used with `ar`
    .hint = fit with se=HAC instead
double_needs_one_column = double selection estimates one coefficient, and { $name } has several columns
    .hint = `infer` alone tests it as one term
double_term_in_another = { $name } is also in { $other }, so no one coefficient is its effect
    .hint = fit without that term, or run `infer` alone
double_column_aliased = { $name } is constant or a linear function of its controls, so it has no estimate
    .hint = fit without the terms that determine it, or choose fewer with `max_terms`
double_has_no_error = { $name } has no robust error beside these controls: the fit is exact, or the estimate rests on one row or too few clusters
    .hint = choose fewer controls, with `max_terms` or by BIC
double_absorbed_needs_errors = double selection needs robust errors, and absorbed effects have no HC3
    .hint = fit with `cluster`, or with se=HC1
validated_within_levels = With `absorb`, the baseline has the effects too, so the held-out R² is within levels. Rows of a level that no training row has are scored about their own mean, which flatters a model beside one without those effects.
double_with_knockoff = double selection must miss no control that matters, and knockoffs would rather miss one than take a false one
    .hint = choose with the lasso first: select lasso
scored_within_levels_alone = the folds hold out whole levels of an effect that { $name } absorbs, so it is scored within them, and { $other } is not scored alike
    .hint = give both the same `absorb`, or validate each alone
    .hint_2 = or give folds that cut across the levels, such as `folds=year`
