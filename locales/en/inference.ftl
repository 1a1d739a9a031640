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
diagnose_variance_unequal = variance is unequal: try se=HC3 or `boxcox`
diagnose_variance_allowed_for = variance is unequal, which the robust errors allow for
diagnose_normal = residuals look normal
diagnose_not_normal = residuals are not normal: see `plot qq`
diagnose_no_missed_curve = no sign of a missed curve
diagnose_missed_curve = a curve is missed: try powers or `boxcox`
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
