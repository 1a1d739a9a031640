## present/comparison.rs

bias_b_times_omitted = The bias is B times the omitted coefficients of the full model. A variance ratio under 1 is what the small model gains in return, at equal σ².
vsd_estimates_how_many = VSD+ estimates how many real columns a model lacks, and VSD- how many it has in vain. F and G near 1 mean a trustworthy choice.

## present/correlation.rs

showing_r_json_them = Showing { $shown } of { $columns }; `$r` and --json have them all.

## present/description.rs

groups_too_many_describe = { $groups } groups are too many to describe
    .hint = `summarize` gives a table with a row for each
range_from_to = { $first } to { $last }
label_described = Column
label_of_column = Label
rest_by_describe = `describe a, b` picks columns
description_heading = Descriptive statistics
description_size = The table has { $rows }, { $columns }.
label_missing_count = Missing
label_column_mean = Mean
label_column_sd = SD
label_minimum = Min
label_lower_quartile = Q1
label_median = Median
label_upper_quartile = Q3
label_maximum = Max
caption_numbers = Numeric columns
label_column_type = Type
label_level_count = Levels
label_commonest = Commonest, or range
caption_categories = Categories and dates
flaw_as_sentence = { $flaw }.

## present/diagnosis.rs

vif_above_other_terms = VIF is above { $high_vif } for { $most_named }: the other terms nearly determine them, so their coefficients are unstable. `select` can drop or shrink them.
vif_above_only_through = VIF is above { $high_vif } for { $most_named } only through powers and products of the same columns. That harms neither the fit nor the tests of the highest terms, and is no reason to drop one; centring the columns lowers it.
above_no_vif_above = It is above { $high_condition }, but no VIF is above { $high_vif }: most likely a column is far from zero, which unsettles only the intercept.
no_vif_above_collinearity = No VIF is above { $high_vif }: collinearity is not a concern.
shapiro_wilk_defined_up = Shapiro–Wilk is defined up to { $shapiro_wilk_rows } rows, so it used { $shapiro_wilk_rows } evenly spaced ones.
outliers_studentised_residual_beyond = Outliers, with a studentised residual beyond ±{ $bound_text } (Bonferroni's rule): { $rows }.
no_row_outlier_studentised = No row is an outlier, with a studentised residual beyond ±{ $bound_text } (Bonferroni's rule).
cook_distance_above_check = Cook's distance is above { $high_cook } for { $rows }: check each, and refit without it to see what changes.
no_cook_distance_above = No Cook's distance is above { $high_cook }, so no single row sways the fit.
leverage_each_alone_decides = Leverage is 1 for { $most_named }: each alone decides a coefficient, and has no residual to judge.
interval_holds_can_stay = The interval holds 1, so { $y } can stay as it is.
interval_holds_not_try = The interval holds { $power } but not 1: try { $form } as the response.
interval_holds_none_usual = The interval holds none of the usual powers: try { $y }^{ $lambda } as the response.

## present/hypothesis.rs

tests_wald_robust_errors = The tests are Wald's, on { $errors } robust errors, and not ratios of the mean squares.
term_whose_robust_covariance = A term whose robust covariance is singular, as with a level of one row, has no test.
term_df_aliased_others = A term with 0 df is aliased with the others, and has no test.

## present/main_table.rs

result_no_table_save = this result has no table to save
    .hint = a `report` block or --report writes any result

## present/mod.rs

showing = Showing { $shown } of { $rows }; { $where_else }.
could_not_fitted_left = { $name }: { $what } that could not be fitted, and are left out: { $count }. The first: { $message }.
intercept_only = (intercept only)
label_intercept = (Intercept)
f_above_critical = { $f }, above the { $alpha } critical value { $critical }; { $p }
f_not_above_critical = { $f }, not above the { $alpha } critical value { $critical }; { $p }

## present/model.rs

least_squares_no_unique = With { $columns } and { $rows }, a plain fit has no unique answer. The candidates are declared: choose among them with `select lasso`, `select mcp` or `select forward`.
p_values_optimistic_because = The same rows chose the terms, so these p-values are too small and the intervals too narrow.
against_simulated_truth_precision = Against the simulated truth: precision { $precision } ({ $hits } of { $size } chosen are real), recall { $recall } (of { $important } real).
no_estimate_constant_rows = No estimate for { $column }: it is constant in these rows (aliased).
no_estimate_linear_function = No estimate for { $column }: it is a linear function of { $others } in these rows (aliased).
candidate_constant_rows_aliased = The candidate { $column } is constant in these rows (aliased), so it can't be chosen.
candidate_linear_function_rows = The candidate { $column } is a linear function of { $others } in these rows (aliased), so the data can't tell their effects apart.
also_aliased = Also aliased: { $rest }.
weighted = Weighted by { $name }.
no_robust_error_each = No robust error for { $without_error }: each rests on a row of leverage 1, whose residual says nothing of its variance.
many_coefficients_rows_fit = There are as many coefficients as rows, so the fit is exact and has no standard errors.
fit_exact_up_rounding = The fit is exact, up to rounding, so its tests and criteria mean little.

## present/path.rs

order_entry = Order of entry: { $order }.
smallest_grid_smaller_may = This λ is the smallest of the grid, so a smaller one may be better; `lambda=[…]` gives your own grid.
objective_not_locally_convex = The objective is not locally convex here, so this is one of possibly several local minima.
least_squares_not_unique = Least squares is not unique here, so the adaptive weights come from ridge, tuned by GCV.
chosen_terms_refitted_least = The chosen terms are refitted by least squares.
lambda_as_given = λ = { $lambda }, as given.
lambda_grid = { $count } values from { $largest } to { $smallest }
lambda_grid_for_size = { $count } values from { $largest } to { $smallest }, for the size asked for
lambda_within_errors = λ = { $lambda }, the largest whose CV error is within { $errors } standard error of the least, among { $among }.
lambda_least_error = λ = { $lambda }, with the least CV error among { $among }.
lambda_best_criterion = λ = { $lambda }, with the best { $criterion } ({ $score }) among { $among }.
lambda_keeps = It keeps { $kept } of { $columns }.
cv_error_once = { $metric } { $mean }, standard error { $se } ({ $folds } folds).
cv_error_repeated = { $metric } { $mean }, standard error { $se } ({ $folds } folds, repeated { $repeats } times).
largest_of_default_grid = This λ is the largest of the grid: no penalised column seems to help.
largest_of_given_grid = This λ is the largest of the grid: a larger one may be better.

## present/resampling.rs

predicting_mean_alone_gives = Predicting by the mean alone gives { $baseline }; a held-out R² at or under 0 is no better than that.
interval_uses_only_resamples = An interval uses only the resamples in which its coefficient means the same: its level and the reference level are there, and it is not aliased.
instability_resample_choice_differs = Instability: a resample's choice differs from the original by { $instability } terms on average.
intervals_describe_fits_half = These intervals describe fits on half the rows, so they are wider than those for all of them.
oracle_least_squares_important = The oracle is least squares on the important predictors alone.

## present/search.rs

chooses_step = { $name } chooses step { $chosen }.
steps_tests_wald_robust = The steps' tests are Wald's, on { $errors } robust errors. A term that has no such test can't move by one.
did_not_qualify_served = { $steps } did not qualify, and served only to reach the size asked for.
chooses_marked_subset = { $name } chooses the marked subset, of { $columns }, at { $score }.

## present/table.rs

showing_visible = Showing { $visible } of { $columns }.
table_shape = { $rows }, { $columns }
rest_by_save = `save` writes them all

## present/comparison/mod.rs

label_variable = Term
label_adjusted_r2 = adj. R²
label_uncentred_r2 = R² (uncentred)
label_uncentred_adjusted_r2 = adj. R² (uncentred)
label_test_error = Test MSE
comparison_caption = Coefficients; a blank is a term left out
label_rows_used = n
comparison_heading = Comparison of { $models }
showing_some_coefficients = Showing { $shown } of { $coefficients }; `terms=[…]` picks the rows, and --json has them all.

## present/plain.rs

label_field_name = Name
label_field_value = Value

## present/search/steps.rs

rest_in_steps = `$steps` and --json have them all
steps_by_criterion = Steps: the move that most improves { $criterion }; critical F at { $alpha }
steps_forward = Steps: add if p < { $enter }
steps_backward = Steps: remove if p > { $leave }
steps_both_ways = Steps: add if p < { $enter }, remove if p > { $leave }
label_step = Step
label_action = Action
label_partial_f = F
label_step_critical = Critical F
step_adds = add
step_removes = remove
all_terms = (all terms)
step_start = start
best_to_add_fails_test = the best to add, { $term }, has { $statistic } = { $f } against { $critical } ({ $p })
first_to_remove_passes_test = the first to remove, { $term }, has { $statistic } = { $f } against { $critical } ({ $p })
best_to_add_scores = the best to add, { $term }, would make { $criterion } { $score }
first_to_remove_scores = the first to remove, { $term }, would make { $criterion } { $score }
two_clauses = { $first }; { $second }
stopped_settled = Stopped because no move qualifies: { $misses }.
stopped_no_term_left = Stopped because no term is left to move.
stopped_exact = Stopped because the fit is exact.
stopped_in_loop = Stopped because the search came back to a model that it had seen.
stopped_at_size = Stopped because the model has reached the size asked for, { $columns }.
stopped_for_rows = Stopped because { $rows } allow no larger model.

## present/bias.rs

bias_heading = Omitted-variable bias
bias_leaves_out = The small model leaves out { $terms }.
label_kept = Kept
bias_of_kept = Bias
label_variance_ratio = Variance ratio
bias_caption = Bias and variance of the small model, and B, each omitted column on the kept ones
rest_in_json = --json has them all

## present/comparison/journal.rs

journal_caption = Regression results
two_sentences = { $first } { $second }
journal_response = The response is { $response }.
journal_shows_se = Standard errors are in parentheses.
journal_shows_t = t statistics are in parentheses.
journal_shows_p = p-values are in parentheses.
journal_shows_intervals = { $level } confidence intervals are in brackets.
journal_stars = { $stars }.
journal_unlike = { $mark } Not comparable with { $first }: the rows, response or weights differ.
journal_selected = The same rows chose the terms of { $models }, so the tests there are optimistic.
journal_shrunk = Penalised or averaged estimates have no standard errors: { $models }.
journal_held = Yes
journal_not_held = No
label_other_terms = Other terms
label_response_row = Response
label_weights_row = Weights
label_kind_of_errors = Standard errors
errors_classical = Classical
errors_robust = Robust ({ $kind })
journal_footnote = Note. { $text }
two_phrases = { $first }, { $second }
label_other_levels = { $factor }, other levels

## present/deviation.rs

deviation_heading = Variable selection deviation
deviation_model = Model
label_model_size = Size
label_f_measure = F measure
label_g_measure = G measure
deviation_caption = Distance from the plausible models

## present/model/tables.rs

caption_nonzero_coefficients = Nonzero coefficients
caption_coefficients = Coefficients
caption_robust_coefficients = Coefficients, with { $kind } robust standard errors
label_coefficient = Estimate
label_standard_error = Std. error
label_standardised = Beta
label_t_value = t
label_interval_low = { $level } low
label_interval_high = { $level } high
showing_named_and_strongest = Showing { $shown } of { $all }: named variables before levels, and then the strongest. `$coef` and --json have them all.
label_residual_df = df
label_sse = SSE
label_durbin_watson = Durbin–Watson
caption_fit = Goodness of fit
overall_wald_test = Overall Wald { $test }.
overall_f_test = Overall { $test }.

## present/search/subsets.rs

caption_all_subsets = All subsets
caption_best_subset = The best subset of each size
caption_best_subsets = The best { $best } subsets of each size
label_terms_held = Terms
rest_in_subsets = `$subsets` and --json have them all
subset_above_changed = above{ $changes }

## present/search/weights.rs

label_weight_of_model = Weight
caption_weights = Weights over { $models }
the_other_models = the other { $count }

## present/predictions.rs

output_fit = fit
output_se = se
output_residual = residual
output_ci_low = ci_low
output_ci_high = ci_high
output_pi_low = pi_low
output_pi_high = pi_high

## Families

family_of_selection = The model is a { $family }.
event_is_level = The event is { $name } = { $event }, against { $other }.
event_is_one = The event is that { $name } is 1, or true.
events_of_trials = { $name } counts the events in { $trials } trials.
label_z_value = z
label_odds_ratio = Odds ratio
label_hazard_ratio = Hazard ratio
label_rate_ratio = Rate ratio
label_mean_ratio = Mean ratio
label_fit_deviance = Deviance
label_null_deviance = Null deviance
label_fit_mcfadden = McFadden R²
label_fit_dispersion = Dispersion
label_deviance_explained = Explained
overall_likelihood_ratio_test = Likelihood ratio { $test }.
output_link = link
overall_penalised_test = Penalised likelihood ratio { $test }.
## Searches in other families

label_step_likelihood_ratio = LR χ²
label_step_critical_chi_square = Critical χ²
steps_by_criterion_chi_square = Steps: the move that most improves { $criterion }; critical χ² at { $alpha }
steps_skip_separating = Skipped at one step or more, because the model would separate and have infinite estimates: { $terms }.
full_start_skips_separating = The full model separates, so the search started from the terms in the formula's order, less any that would make the estimates infinite. Skipped: { $terms }.
subsets_left_out_separate = Subsets that separate have infinite estimates, and were left out. They include all that hold any of these: { $sets }.
search_holds_full_theta = The models were compared with θ held at the full fit's, { $theta }.
search_holds_null_theta = There is no full fit, so the models were compared with θ held at that of the intercept alone, { $theta }.
averaged_on_link = The coefficients are averaged on the { $link } scale.
compared_event = Event
deviance_analysis_source = Source
## Penalised likelihoods
lambda_alone_on_path = λ = { $lambda }, the only value on the path.
path_ends_explained = The path ends at λ = { $lambda }, where 99.9% of the deviance is explained.
path_ends_separated = The path ends at λ = { $lambda }: below it some rows are predicted perfectly, and the penalty no longer keeps the estimates finite.
adaptive_weights_from_ridge = The full fit has no unique, finite estimates here, so the adaptive weights come from ridge.
chosen_terms_refitted_likelihood = The chosen terms are refitted by maximum likelihood.

## A model for each group

heading_by_groups = { $method }, for each { $by }: { $groups }
group_has_no_fit = No fit: { $cause }.
more_notes_of_groups = More notes of this kind: { $more }.
reference_of_group = The reference level of { $name } is { $level }, which is not so in every group.
rest_of_groups = `save` and --json have them all
p_values_of_groups_optimistic = These p-values are optimistic, because the same rows chose each group's terms.
caption_groups_newey_west = Coefficients, with Newey–West standard errors
caption_groups_clustered = Coefficients, with clustered standard errors
label_group_clusters = Clusters
label_group_lags = Lags
few_clusters_in_groups = With under { $enough } clusters, a group's errors tend to be too small and its tests to reject too often.
each_group_absorbs = Each group has its own fixed effects of { $effects }.
cv_of_transformed_rows = This CV error is of the transformed rows, so it can't be set beside that of `validate`, which scores the line alone.
metric_test_rmse = Test RMSE
metric_test_mae = Test MAE

## Components

components_as_given = Components: { $count }, as given.
components_least_error = Components: { $count }, with the least CV error from 0 to { $most }.
components_within_errors = Components: { $count }, the fewest from 0 to { $most } with a CV error within { $errors } SE of the least.
components_best_criterion = Components: { $count }, with the best { $criterion } ({ $score }) from 0 to { $most }.
components_caption = Components of the standardised predictors
components_label = Component
components_share = Share of variance
components_cumulative = Cumulative
loadings_caption = Loadings
loadings_cut_short = Only the largest loadings of the first components are shown; the field `loadings` has them all.
components_omit_constant = Constant, and so in no component: { $columns }.
pls_criteria_flatter = PLS builds its components from the response, so σ, AIC and the like, which count one coefficient for each, tend to flatter it. `validate` gives a fair comparison.
knockoffs_in_groups = Knockoffs choose no term, or at least 1/fdr of them; with fewer candidates than that, they can choose none.
