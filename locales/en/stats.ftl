## stats/average.rs

jackknife_weights_need_least = jackknife weights need least-squares models
    .hint = average by Cp, AIC or BIC, or select with refit=true
every_model_row_leverage = every model has a row of leverage 1, which no other row can predict
    .hint = average by Cp instead
search_weights_did_not = the search for the weights did not converge
    .hint = average by AIC or BIC instead
jackknife_weights_models = jackknife weights for these models
average_cp_needs_no = average by Cp, which needs no pass over the rows

## stats/cv.rs

cross_validation_needs_least = cross-validation needs at least two folds, and these rows make { $folds }
happened_cross_validation_fold = this happened in a cross-validation fold, which has fewer rows
repeating_folds = repeating the folds
use_fewer_repeats = use fewer repeats
task_cross_validating = cross-validating

## stats/judge/deviation.rs

too_few_rows_weigh = there are too few rows to weigh any model
task_finding_reference_models = finding reference models

## stats/judge/validate.rs

prediction_no_value_response = a prediction has no value on the response's original scale
    .hint = leave out `scale=original`
task_validating = validating

## stats/penalty/solver/mod.rs

solver_did_not_converge = the solver did not converge at λ = { $threshold }
    .hint = give a larger `lambda`, or drop nearly identical columns

## stats/penalty/tuning.rs

chosen_terms_too_many = the chosen terms have too many columns to refit by least squares
    .hint = leave out `refit`, or add `max_terms`
no_path_gives_models = no λ on the path gives { $nonzero_coefficients }; its models have from { $size } to { $count }
    .hint = ask for another size, or leave out `lambda`
penalised_fit_does_not = the penalised fit does not meet its optimality conditions
    .hint = give a larger `lambda`, or drop nearly identical columns

## stats/problem.rs

needs_full_fit_no = { $purpose } needs the full fit, which has no residual degrees of freedom: { $columns } on { $rows }
    .hint = { $way_out }

## stats/search/stepwise.rs

search_passes_no_model = the search passes no model of { $columns }; it ends at { $size }
    .hint = { $toofewrows }
search_from_full_model = a search from the full model
use_select_forward_select = use `select forward`, `select stepwise` or `select lasso`
task_searching = searching

## stats/search/subsets.rs

no_subset = no subset has { $columns }
    .hint = the sizes that there are up to it: { $sizes }
would_list_subsets_limit = this would list { $listed } subsets, and the limit is { $listed_subsets }
    .hint = list a few of each size, as in subsets(best=3), or cap the size, as in `with max_terms=3`
exact_search_would_not = an exact search of { $terms } would not finish in reasonable time
    .hint = cap the size: select subsets with max_terms={ $quick_size }
    .hint_2 = or use another method: select stepwise by BIC, select lasso
task_searching_subsets = searching subsets

## stats/simulate.rs

covariance_matrix_must_symmetric = a covariance matrix must be symmetric and positive definite

## stats/judge/mod.rs

no_replicate_fitted = no replicate could be fitted: { $problem }

## stats/moments.rs

least_squares_columns = least squares on these columns
use_fewer_terms_merge = use fewer terms, or merge rare levels with `lump`
task_fitting = fitting

## stats/projection.rs

design = this design
use_fewer_terms = use fewer terms

## stats/search/enumerate.rs

task_trying_subsets = trying subsets

## stats/least_squares/precise.rs

task_fitting_in_high_precision = fitting in high precision

## stats/recipe.rs

choose_among_terms_select = choose among the terms with `select`

## stats/criterion.rs

cp = Cp
text_3 = {""}
choose_bic_ebic_cv = choose by BIC, EBIC or CV instead

## stats/penalty/wide.rs

model_many_columns = a model of this many columns
give_larger_lambda_alpha = give a larger `lambda` or `alpha`

## stats/judge/bootstrap.rs

resamples_coefficients = the resamples' coefficients
task_resampling = resampling
