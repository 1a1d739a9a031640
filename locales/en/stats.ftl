## Progress

task_fitting = fitting
task_fitting_in_high_precision = fitting in high precision
task_searching = searching
task_searching_subsets = searching subsets
task_trying_subsets = trying subsets
task_cross_validating = cross-validating
task_validating = validating
task_resampling = resampling
task_finding_reference_models = finding reference models

## What would need too much memory, and the way out

memory_least_squares = least squares on these columns
memory_least_squares_way_out = use fewer terms, or merge rare levels with `lump`
memory_design = this design
memory_design_way_out = use fewer terms
memory_wide_model = a model of this many columns
memory_wide_model_way_out = give a larger `lambda` or `alpha`
memory_repeats = repeating the folds
memory_repeats_way_out = use fewer repeats
memory_jackknife = jackknife weights for these models
memory_jackknife_way_out = average by Cp, which needs no pass over the rows
memory_resamples = the resamples' coefficients

## What needs the full fit, and the way out

full_fit_has_no_df = { $purpose } needs the full fit, which has no residual degrees of freedom: { $columns } on { $rows }
    .hint = { $way_out }
full_fit_way_out = choose among the terms with `select`
purpose_cp = Cp
cp_way_out = choose by BIC, EBIC or CV instead
cp_average_way_out = average by AIC or BIC instead
purpose_search_from_full = a search from the full model
search_from_full_way_out = use `select forward`, `select stepwise` or `select lasso`

## Searches

search_passes_no_model = the search passes no model of { $columns }; it ends at { $size }
    .hint = { $way_out }
only_half_sized_models_compete = with as many columns as rows, only models with k ≤ n/2 compete
factor_counts_several_columns = a factor counts one column for each level but the first; `select subsets` tries every size
no_subset_of_size = no subset has { $columns }
    .hint = the sizes that there are up to it: { $sizes }
too_many_subsets_to_list = this would list { $listed } subsets, and the limit is { $limit }
    .hint = list a few of each size, as in subsets(best=3), or cap the size, as in `with max_terms=3`
exact_search_too_long = an exact search of { $terms } would not finish in reasonable time
    .hint = cap the size: select subsets with max_terms={ $quick_size }
    .hint_2 = or use another method: select stepwise by BIC, select lasso

## Penalties

solver_did_not_converge = the solver did not converge at λ = { $threshold }
    .hint = give a larger `lambda`, or drop nearly identical columns
penalised_fit_not_optimal = the penalised fit does not meet its optimality conditions
    .hint = give a larger `lambda`, or drop nearly identical columns
too_many_columns_to_refit = the chosen terms have too many columns to refit by least squares
    .hint = leave out `refit`, or add `max_terms`
no_lambda_gives_size = no λ on the path gives { $wanted }; its models have from { $first } to { $last }
    .hint = ask for another size, or leave out `lambda`

## Model averaging

jackknife_needs_least_squares = jackknife weights need least-squares models
    .hint = average by Cp, AIC or BIC, or select with refit=true
jackknife_full_leverage = every model has a row of leverage 1, which no other row can predict
    .hint = average by Cp instead
weights_did_not_converge = the search for the weights did not converge
    .hint = average by AIC or BIC instead

## Resampling and simulation

too_few_folds_in_rows = cross-validation needs at least two folds, and these rows make { $folds }
happened_in_a_fold = this happened in a cross-validation fold, which has fewer rows
no_replicate_fitted = no replicate could be fitted: { $problem }
prediction_off_original_scale = a prediction has no value on the response's original scale
    .hint = leave out `scale=original`
too_few_rows_to_weigh = there are too few rows to weigh any model
covariance_not_positive_definite = a covariance matrix must be symmetric and positive definite

## Likelihood

likelihood_did_not_converge = the fit did not converge
    .hint = some columns may be nearly dependent, or a few rows may be far from the rest; `describe` shows their ranges
    .hint_2 = a penalty steadies it: select ridge
columns_separate = some rows are predicted perfectly, so the estimates would be infinite (separation)
    .hint = a penalty keeps them finite: select ridge, or select lasso

## Searches in other families

kept_terms_separate = the terms in `keep` predict some rows perfectly, so every model's estimates would be infinite (separation)
    .hint = keep fewer terms, or merge the levels in which the response never varies
larger_models_separate = some terms can't enter, because the model would separate; ask for a smaller size, or use `select lasso`
average_needs_likelihood = an average's weights need a likelihood, and there is none with `dispersion=estimate`, or for Poisson amounts that aren't counts
    .hint = fit without it; for counts, family=negbin has a likelihood
gives_no_weights_in_family = { $name } gives no weights
    .hint = average by AIC, AICc, BIC or EBIC
search_model_unpenalised = a search's model is fitted without a penalty already
    .hint = leave out `refit`
## Penalised likelihoods
lambda_is_past_the_path = at this λ some rows are predicted perfectly, and the penalty doesn't keep the estimates finite (separation)
    .hint = give a `lambda` of at least { $least }, or leave it out; lasso and ridge stay finite at much smaller values than scad and mcp
chosen_terms_separate = the chosen terms predict some rows perfectly, so a refit's estimates would be infinite (separation)
    .hint = leave out `refit`, or add `max_terms`

## Long factors

too_many_levels_at_once = this needs a matrix of { $count } coefficients at once, and the limit is { $limit }
    .hint = ask about fewer levels, or take the factor out of the formula and give it to `absorb`
separation_among_many_levels = some estimates seem to be infinite, which can't be checked for { $count } columns: the limit is { $limit }
    .hint = fit the model without the factor of many levels to find the term that separates, or merge its rare levels
effects_of_too_many_levels = averaging the effects of { $count } columns of levels over { $rows } rows would take too long
    .hint = read the levels' coefficients instead, or merge rare levels with `lump`
firth_too_many_levels = Firth's logit profiles every coefficient, which would take too long with a factor of so many levels
    .hint = merge rare levels with `lump`, or leave out `firth` and use `select ridge`
## Selection with a long factor
factor_too_long_for_method = here a factor of { $levels } levels would be as many separate columns, and the limit for that is { $limit } levels
    .hint = to hold the factor in every model, fit with `absorb=` in its place
    .hint_2 = a longer factor can be a candidate beside at most { $columns } other columns, with no `absorb`, and for `scad` and `mcp` in least squares only
memory_long_average = an average of so many models with a long factor
long_factor_way_out = use fewer terms, or fit with `absorb=` in place of the factor
correlated_errors_of_long_factor = clustered and Newey–West errors for { $columns } columns are past the limit of { $limit }
    .hint = take the long factor out of the formula and name it in `absorb=`, which has no such limit
    .hint_2 = or merge its rare levels with `lump`

## Components

components_none_vary = every candidate column is constant, so there are no components
    .hint = fit columns that vary
components_past_rank = k = { $count } is past the rank of these columns, so k can be at most { $rank }
    .hint = give a smaller `k`, or leave it out and CV will choose
components_have_no_score = the criterion has no value for any number of components
    .hint = give the number, as in `k=1`
components_need_least_squares = `pcr` and `pls` are for least squares, and this fit has family={ $family }
    .hint = `select ridge` shrinks correlated columns in any family
components_use_every_term = components are made of every term, so they take no `keep`, `size` or `max_terms`
    .hint = `k` sets the number of components, as in `select pcr(k=2)`
components_have_no_refit = components drop no term, so `refit` would only give the full fit again
    .hint = leave out `refit`
components_already_given = `k` fixes the number of components, so { $name } has nothing to choose
    .hint = leave out `k` or `by`
pls_needs_cv = { $name } can't tune `pls`: its components depend on the response, so their number is not its degrees of freedom
    .hint = use `by CV`, or give `k`
pcr_lacks_criterion = { $name } can't choose the number of principal components
    .hint = use CV, AIC, BIC, Cp or GCV
## Group penalties

group_penalty_with_poisson_effects = a group penalty can't be used in Poisson regression with absorbed effects
    .hint = use `select lasso`, or put the effects in the formula as factors and `keep` them
method_group_lasso = group lasso
method_group_scad = group SCAD
method_group_mcp = group MCP
penalty_splits_terms = The penalty keeps only some columns of { $terms }, so the result depends on how they are coded. `select group_lasso`, `group_scad` and `group_mcp` keep or drop a term whole.
