## model/bias.rs

models_must_share_their = these models must share their response, rows, weights and intercept
first_model_not_second = `{ $name }` is in the first model but not in the second
    .hint = name the small model first: bias small, full
first_model_leaves_out = the first model leaves out nothing that the second has
changed_between_fits_models = `{ $all }` was changed between the fits of these models
    .hint = fit them both on one table

## model/candidates.rs

same_value_every_row = `{ $name }` has the same value in every row used, so there is nothing to explain
summarises_response_held_out = `{ $predictor }` summarises the response, so held-out rows would help to predict themselves
    .hint = leave it out of the fit; or `split` before it is derived, and use `compare` with `test=`
selection_needs_intercept = a selection needs an intercept
    .hint = fit again without the `0` or `- 1`
fit_no_terms_choose = the fit has no terms to choose among
    .hint = fit the candidates first: fit y ~ .
interaction_needs_part_among = the interaction `{ $term }` needs its part `{ $part }` among the candidates
    .hint = a * b is a + b + a:b
models_must_share_their_response = these models must share their response, rows, weights, family, offsets and absorbed effects, and have an intercept
    .hint = if missing values made the rows differ, `filter` them out before the fits
no_table_columns_all = no one table has the columns of all these models
column_changed_between_fits = a column was changed between the fits of these models
    .hint = fit them all on one table
models_code_different_ways = these models code `{ $name }` in different ways
    .hint = write it the same way in each formula, as in x + x^2 rather than poly(x, 2)

## model/compare.rs

models_differ_their_rows = These models differ in their rows, response or weights, so their criteria are not compared.
errors_cannot_compared = errors in `{ $name }` and in `{ $other }` can't be compared
    .hint = if one is a transform of the other, add `with scale=original`
changed_between_fits_their = `{ $name }` was changed between the fits of { $first } and { $second }, so their errors can't be compared
    .hint = if the change was a log, root or power, add `with scale=original`
fitted_test_rows_error = { $name } was fitted on { $seen } of the test rows, so its error there would look too good
    .hint = put `split` before `fit`
summarises_response_test_rows = `{ $predictor }` summarises the response of the test rows too, so the error of { $name } would look too good
    .hint = put `split` before `derive`
test_rows_do_not = the test rows don't give the response, `{ $name }`
no_test_row_response = no test row has its response and can be scored by all of these models
test_errors = Test errors are in { $scale }, on { $rows }.
left_out_some_model = Left out { $lost } that some model can't score.
noun_compared_term = term in these models named

## model/hypothesis.rs

models_do_not_share = these models don't share their response, rows and weights ({ $n } and { $n_2 } rows)
    .hint = if missing values made the rows differ, `filter` them out before the fits
neither_model_holds_all = neither model holds all of the other, so there is no test between them
    .hint = `compare` sets them side by side by AIC and BIC
test_takes_larger_model = the test takes the larger model's errors, and the smaller has se={ $errors }
    .hint = give both fits the same `se`
no_robust_test_rests = this has no robust test: it rests on a row of leverage 1, such as the only row of a level, or on rows that are fitted exactly
    .hint = merge rare levels with `lump`, or `filter` out such rows; `diagnose` names them
model_no_standard_errors = this model has no standard errors, so nothing can be tested
restriction_no_coefficient = this restriction has no coefficient in it
restrictions_repeat_contradict_each = these restrictions repeat or contradict each other, or the fit is exact
    .hint = leave out any that follows from the others
no_estimate_model_aliased = `{ $text }` has no estimate in this model: it is aliased or was not selected
restriction_must_linear_coefficients = a restriction must be linear in the coefficients
    .hint = write it like: test x1 = 2*x2
noun_coefficient = coefficient

## model/mod.rs

fit_more_columns_rows = this fit has more columns than rows, so it has no estimates
    .hint = choose among its terms first: select lasso
needs_rows_model_fitted = this needs the rows that the model was fitted on, and a saved model doesn't hold them
    .hint = load the data and fit it again
needs_unpenalised_model = `{ $verb }` needs a model that is neither penalised nor averaged, and this is { $method }
    .hint = `select … with refit=true` refits the chosen terms

## model/predict.rs

no_prediction = No prediction for { $rows } with { $cause }.
scale_fit_estimates_median = On the scale of { $name }, the fit estimates a median rather than a mean.
no_prediction_intervals_robust = No prediction intervals: robust errors allow each row its own variance, and a new row's is not known.
no_prediction_intervals_new = No prediction intervals: the new rows don't give the weights, { $name }.
unscored_missing = a missing value in { $columns }
unscored_new_level = a level of { $columns } that the fit never saw
unscored_too_large = values too large to compute with
unscored_aliased = a value of { $column } that the fitted rows give no evidence on (it was aliased there)

## model/replay.rs

prepared_new_rows_fit = Prepared the new rows as the fit's were: { $steps }.
happened_new_rows = this happened on the new rows, in: { $code }
new_rows_lack_what = the new rows lack what the model needs: { $names }
new_rows_had_summaries = the new rows had `{ $code }` with summaries or variables of their own, not the fit's
    .hint = give the rows as they were before it: the model takes its own steps
    .hint_2 = to take them as they are, add: with prepared=true
fit_overwritten_not_known = the fit's `{ $name }` was overwritten by `{ $code }`, and it is not known whether the new rows' has been
    .hint = if it is as it was loaded, add: with prepared=false
    .hint_2 = if it has had that step, add: with prepared=true
taken_as_prepared = their { $name } is taken as already prepared, so give { $made } too
step_cannot_be_replayed = `{ $code }` depends on the rows' order or on another table, so give the new rows their own { $name }
new_rows_have_near = they have `{ $near }`; is that `{ $name }`?
step_reads_it = `{ $code }` reads it; or else give { $made } itself

## model/saved/mod.rs

model_cannot_written = the model can't be written: { $cause }
model_cannot_saved = this model can't be saved: { $message }
saved_model_damaged = this saved model is damaged: { $cause }
    .hint = save it again from the script that made it
not_model_saved_regfit = this is not a model saved by regfit
    .hint = a .json file is read as a model; save tables as .csv or .xlsx
model_format_regfit_reads = this model is in format { $version }, and this regfit reads formats up to { $version_2 }
    .hint = upgrade regfit
saved_field_does_not_fit = its `{ $field }` doesn't fit the rest

## model/study.rs

study_needs_models_y = `study` needs models of `y` in a table from `simulate`
    .hint = for real data, `bootstrap` and `validate` judge a selection
models_not_fitted_same = these models were not fitted on the same simulated table
fresh_draw_does_not = a fresh draw doesn't give the weights, { $name }
draws_coefficients = the draws' coefficients
use_fewer_reps = use fewer `reps`
task_simulating = simulating

## model/method.rs

method_fit = least squares
method_average = average
method_forward = forward
method_backward = backward
method_stepwise = stepwise
method_subsets = subsets
method_ridge = ridge
method_lasso = lasso
method_adaptive_lasso = adaptive lasso
method_enet = elastic net
method_by = { $method } by { $by }
option_show = Makes a journal's table, with this under each estimate.
    .default = none
option_stars = The levels that earn a star each in a journal's table; `[]` for none.
    .default = [0.1, 0.05, 0.01]
option_compared_terms = The terms or columns that have a row, in order; the intercept is `Intercept`. A journal's table says which models hold the others.
    .default = all
level_needs_intervals = `level` is the level of the intervals, and this table has none
    .hint = add `show=ci`; the stars' levels are `stars=[0.1, 0.05, 0.01]`
stars_are_levels = expected up to { $most } different levels between 0 and 1
    .hint = write it like: stars=[0.05, 0.01, 0.001]

## Families

needs_gaussian_family = `{ $verb }` is for least squares, and this model has family={ $family }
    .hint = `diagnose` and `plot residuals` examine a model of any family
regression_logit = logistic regression
regression_probit = probit regression
regression_cloglog = complementary log-log regression
regression_poisson = Poisson regression
regression_negbin = negative binomial regression
regression_gamma = gamma regression
family_has_own_scale = `scale=original` is for least squares; family={ $family } gives the mean of the response as it is written
    .hint = leave the option out; a log link needs no log on the response
regression_firth = Firth's logistic regression
no_residual_foreign_response = No residual for { $rows } in which { $response } has a value that this model's response can't have.

## A model for each group

rows_in_no_group = Left out { $rows } whose group is missing.
no_row_has_a_group = there is no row with a group to fit
    .hint = `describe` shows what is missing
every_group_failed = no group could be fitted; this is the cause for { $group }
needs_one_model = this needs one model, and `fit … by` made one for each group
    .hint = only `select`, `$`, and `save` to a table take them all; `filter` one group and fit it, or loop: for level in levels(g) {"{"} … {"}"}
    .hint_2 = to test whether groups differ, fit them together: y ~ x * factor(g)
## AR(1) errors

ar_prais = Prais–Winsten
ar_cochrane = Cochrane–Orcutt
label_ar_row = AR(1) errors
chart_transformed_residual = transformed residual
ar_statement = AR(1) errors by { $method }: ρ = { $rho }. Without them, least squares has a Durbin–Watson statistic of { $before }.
ar_figures_are_transformed = SSE, σ̂, R², tests and diagnostics are of the transformed rows, y(t) − ρ y(t−1), with ρ taken as known. `fitted` and `residuals` are on the response's own scale.
prais_likelihood = AIC and BIC count ρ, and compare with those of least squares on the same rows; R² and SSE don't.
cochrane_likelihood = AIC and BIC count ρ and take the first row as given, so they compare only with those of other Cochrane–Orcutt fits.
ar_searched_at_full_rho = The search compared models at the full fit's ρ, and ρ was then estimated again for its result.
ar_shrunk_at_full_rho = ρ is that of the fit on all the candidates.
cochrane_drops_first_row = Cochrane–Orcutt uses the first period, { $row }, only as the lag of the second. `ar=prais` keeps it.
ar_needs_least_squares = `ar` needs least squares, and this fit's family is { $family }
    .hint = `se=HAC` allows for correlation over time without a model of it
ar_takes_no_weights = `ar` doesn't go with `weights`
    .hint = for unequal variances, write `ar=prais, se=HC1`, or `weights` with `se=HAC`
ar_needs_more_rows = ρ can't be estimated from { $rows } with { $columns }
    .hint = use fewer terms, or a longer series
ar_of_exact_fit = the model fits exactly, so its residuals have no ρ
    .hint = leave `ar` out
ar_not_stationary = ρ reached { $rho }, and AR(1) errors need it strictly between −1 and 1
    .hint = the series may have a trend or a unit root: add the time as a term, or fit differences, as in diff(y) ~ diff(x)
ar_did_not_converge = ρ did not converge in { $iterations } iterations; it was last { $rho }
    .hint = if it is near 1, fit differences, as in diff(y) ~ diff(x); otherwise use `se=HAC` in place of `ar`
memory_transformed_rows = the rows that `ar` transforms
memory_transformed_rows_way_out = use fewer terms, or `se=HAC` in place of `ar`
ar_differs_between_models = `{ $verb }` needs both models to have the same `ar` and `time`
    .hint = fit both with the same options; `compare` sets any models side by side
average_of_ar_fits = with `ar`, only models that were selected from one fit can be averaged, since they must share a ρ
    .hint = fit all the terms once, and then write `average` alone
study_has_no_ar = `study` draws independent errors, so it takes no model with `ar`
    .hint = fit the model without `ar`
box_cox_has_no_ar = Box–Cox assumes independent errors, and this model has `ar`
    .hint = choose the power from the fit without `ar`, and then add it
residual_scheme_with_ar = `scheme=residual` would shuffle away the correlation that `ar` models
    .hint = leave `scheme` out, to draw blocks of periods
held_out_without_residual = A model with `ar` is judged by its regression line, with no residual carried from the period before.
forecast_needs_time = a forecast needs `{ $name }` in the new rows, to tell how far ahead they are
    .hint = give it beside the predictors
forecast_time_is_no_period = `{ $name }` in { $row } of the new rows is missing, or is not one of the series' periods
    .hint = write it as the fitted rows do, a whole number of steps from them
forecast_goes_by_order = The new rows are taken as the periods that follow the series, in their order.
forecast_carries_residual = A forecast h periods ahead adds ρʰ times the last residual. Its intervals take ρ as known.
forecast_within_series = For { $rows } at or before the last fitted period, the prediction is the regression line alone.
method_with_ar = { $method }, with AR(1) errors
unlike_in_rho = { $mark } Not comparable with { $first }: ρ or the family differs.
## Absorbed effects

absorbed_family = `absorb` is for least squares and `poisson`, and this fit is `{ $family }`
    .hint = add `factor({ $name })` to the formula instead
absorbed_holds_intercept = absorbed effects hold the intercept, so the formula can't remove it
    .hint = leave out `0 +` or `- 1`; no intercept is printed
absorbed_leaves_no_rows = no rows are left: each is alone in a level of the absorbed effects, or in a level whose counts are all 0
    .hint = absorb a column whose levels have several rows each
absorbed_singletons = Left out { $rows } alone in a level of the absorbed effects.
absorbed_zero_levels = Left out { $rows } in levels of the absorbed effects where `{ $name }` is always 0.
absorbed_did_not_converge = the absorbed effects did not converge
    .hint = few rows may connect their levels; absorb fewer columns, or coarser ones
absorbed_explains_response = the absorbed effects explain `{ $name }` exactly, which leaves nothing to fit
    .hint = absorb only columns within whose levels it varies
absorbed_separates = the terms and the absorbed effects pick out rows where `{ $name }` is always 0, so some estimate is infinite
    .hint = look for a dummy or a level that has only zeros, and filter out its rows or drop the term
absorbed_level_held_out = some held-out rows have a level of the absorbed effects that the other rows can't estimate, so Poisson regression can't predict them
    .hint = choose by AIC or BIC, or give `folds` that leave each level some counts above 0
absorbed_needs_dummies = `{ $what }` needs a column for each effect, and this fit absorbs them
    .hint = fit with `factor({ $name })` in the formula in place of `absorb`
absorbed_cannot_move = `{ $name }` is absorbed, so its own effect has no estimate
nested_absorbed_differ = the two models absorb different effects
    .hint = give both the same `absorb`, and put the effects to test in the formula with `factor(…)`
new_rows_lack_absorbed = the new rows don't say which level of `{ $name }` they are in, and its effects are absorbed
    .hint = give { $columns } too
unscored_unconnected = levels of the absorbed effects that no fitted rows connect
absorbed_no_intervals = Absorbed effects have no standard errors, so these predictions have no intervals. For those, fit the effects with `factor(…)`.
aliased_with_effects = `{ $column }` has no estimate: the absorbed effects explain it.
aliased_with_effects_and_others = `{ $column }` has no estimate: the absorbed effects and { $others } explain it.
absorbed_factor = { $name } ({ $count })
absorbed_effects = Absorbed fixed effects, with their numbers of levels: { $named }.
absorbed_many_effects = Absorbed fixed effects, with their numbers of levels: { $named }. With more than two, some that are redundant may be counted, so the degrees of freedom err on the low side.
anova_absorbed = Absorbed effects
label_within_r2 = within R²
journal_absorbed = { $name } fixed effects
memory_swept = the columns less their absorbed effects
memory_swept_way_out = absorb the long factors too, or use fewer columns

## Conformal intervals and smearing

conformal_needs_rows = a conformal interval at this level needs at least { $least } rows, and the fit has { $n }
    .hint = ask for a lower `level`
conformal_needs_numbers = a conformal interval is for a numeric response, and this one is binomial
    .hint = the fit is the probability itself; `plot calibration` checks it
conformal_needs_exchangeable_rows = a conformal interval needs rows that are all alike, so no clusters, absorbed effects, time order or weights
    .hint = leave `interval` out, or fit without those options
conformal_needs_every_choice = a conformal interval reruns the selection, so it needs every column that some fold chose
no_conformal_interval = No interval for { $rows } without a usable value of { $columns }, which some fold chose.
conformal_intervals = pi_low and pi_high are conformal (CV+): they come from the errors on held-out rows, with any selection redone in each fold.
no_classical_interval = a penalised or averaged model has no classical intervals
    .hint = use `interval=conformal`
smearing_needs_like_residuals = `scale=mean` needs residuals that are all alike, and with weights or `ar` they aren't
    .hint = `family=gamma`, or `family=poisson` with a robust `se`, models the mean directly
smearing_too_large = `scale=mean` takes every residual to every predicted row, and that is past the limit of { $limit } pairs
    .hint = predict fewer rows at a time; a logarithm has no such limit
unscored_past_a_pole = a fit that some residual takes past where the transformation can be undone
scale_fit_is_smeared = The fit estimates the mean of { $name }, by Duan's smearing. Its error takes the residuals as given.
## Knockoffs

method_knockoff = knockoff filter
knockoff_takes_only_fdr = `fdr` alone decides what knockoffs choose, so they take no `by`, `keep`, `size` or `max_terms`
    .hint = leave these out, or use `select lasso`
knockoff_needs_least_squares = knockoffs bound the false discovery rate only for least squares, and this fit's family is { $family }
    .hint = `select lasso` works in every family
knockoff_with_absorbed = knockoffs can't be made beside absorbed effects
    .hint = fit without `absorb`, or use `select lasso`
knockoff_needs_classical_errors = knockoffs bound the false discovery rate only under classical errors, not with robust errors, clusters or `ar`
    .hint = fit with classical errors if they suit the data, or use `select lasso`
knockoff_needs_one_column = knockoffs need terms of one column, and `{ $term }` isn't one
    .hint = leave it out of the fit, or use `select stepwise`
knockoff_term_has_parts = knockoffs judge each term alone, and `{ $term }` can enter only with its parts
    .hint = leave it out of the fit, or make it a column with `derive`
knockoff_needs_rows = knockoffs need candidates, and more than twice as many rows as columns; here are { $rows } and { $columns }
    .hint = change the candidates, or use `select lasso`
knockoff_aliased = a column that is constant, or a linear function of the others, has no knockoff
    .hint = leave out the columns that `fit` says have no estimate
knockoff_exact_fit = the candidates fit the response exactly, so only rounding could tell a column from its knockoff
    .hint = leave out any column that the response was computed from
caption_knockoff = W: the λ at which a term or its knockoff enters the lasso, negative if the knockoff is first
knockoff_label_term = Term
knockoff_label_chosen = chosen
knockoff_threshold = The threshold for a false discovery rate of { $fdr } is W ≥ { $threshold }. The terms that reach it are refitted by least squares.
knockoff_no_threshold = No threshold holds the false discovery rate to { $fdr }, so no term is chosen.
knockoff_more_terms = The table has the { $shown } terms with the largest |W|; the field `w` has them all.
knockoff_too_few_candidates = At fdr={ $fdr } knockoffs choose at least { $fewest } terms or none, so with these few candidates no discovery is possible. Raise `fdr`, or use another method.
knockoff_all_or_none = At fdr={ $fdr } knockoffs choose at least { $fewest } terms or none, so a few real effects, however strong, may go unfound.
knockoff_too_alike = The candidates are so collinear that each has a correlation of { $correlation } with its knockoff, which leaves little power.
knockoff_is_random = Knockoffs are random, so another seed may choose other terms. The rate is a mean over samples, with independent normal errors.

## The elastic net's α

alpha_is_invalid = α must be from 0 to 1
caption_mixtures = Each α at its best λ
mixture_won_by_cv = α = { $alpha } does best in cross-validation, with the same folds for each α.
mixture_won = α = { $alpha } does best by { $criterion }.
