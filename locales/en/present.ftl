## present/comparison.rs

showing_strongest_json_them = Showing the { $shown } strongest of { $coefficients }; --json has them all.
bias_b_times_omitted = The bias is B times the omitted coefficients of the full model. A variance ratio under 1 is what the small model gains in return, at equal σ².
vsd_estimates_how_many = VSD+ estimates how many real columns a model lacks, and VSD- how many it has in vain. F and G near 1 mean a trustworthy choice.

## present/correlation.rs

size_r = The size of r { $verdict } at { $alpha }.
showing_r_json_them = Showing { $shown } of { $columns }; `$r` and --json have them all.

## present/description.rs

groups_too_many_describe = { $groups } groups are too many to describe
    .hint = `summarize` gives a table with a row for each
range_from_to = { $first } to { $last }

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
could_not_fitted_left = { $name }: { $count } { $what } could not be fitted, and are left out. The first: { $message }.
intercept_only = (intercept only)

## present/model.rs

least_squares_no_unique = With { $columns } and { $rows }, least squares has no unique answer. The candidates are declared: choose among them with `select lasso`, `select mcp` or `select forward`.
p_values_optimistic_because = These p-values are optimistic, because the same rows chose the terms; `validate` and `bootstrap` allow for that.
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

cv_error_standard_error = CV error { $mean }, standard error { $se } ({ $folds } folds{ $repeats }).
order_entry = Order of entry: { $order }.
smallest_grid_smaller_may = This λ is the smallest of the grid, so a smaller one may be better; `lambda=[…]` gives your own grid.
largest_grid = This λ is the largest of the grid: { $meaning }.
objective_not_locally_convex = The objective is not locally convex here, so this is one of possibly several local minima.
least_squares_not_unique = Least squares is not unique here, so the adaptive weights come from ridge, tuned by GCV.
chosen_terms_refitted_least = The chosen terms are refitted by least squares.

## present/resampling.rs

predicting_mean_alone_gives = Predicting by the mean alone gives { $baseline }; a held-out R² at or under 0 is no better than that.
interval_uses_only_resamples = An interval uses only the resamples in which its coefficient means the same: its level and the reference level are there, and it is not aliased.
instability_resample_choice_differs = Instability: a resample's choice differs from the original by { $instability } terms on average.
intervals_describe_fits_half = These intervals describe fits on half the rows, so they are wider than those for all of them.
oracle_least_squares_important = The oracle is least squares on the important predictors alone.

## present/search.rs

stopped_because = Stopped because { $reason }.
chooses_step = { $name } chooses step { $chosen }.
steps_tests_wald_robust = The steps' tests are Wald's, on { $errors } robust errors. A term that has no such test can't move by one.
did_not_qualify_served = { $steps } did not qualify, and served only to reach the size asked for.
chooses_marked_subset = { $name } chooses the marked subset, of { $columns }, at { $score }.

## present/table.rs

showing_visible = Showing { $visible } of { $columns }.
