## Help

help_plot = Draws in the terminal and in reports, or into a file.
    .detail = `plot y ~ x` is a scatter of any two expressions, or a box plot if x is a factor. `plot [y, z] ~ t` draws lines in the order of t, which may be dates. `by` colours or splits any plot of data, for up to 12 groups.
    .detail_2 = Of many thousand points, those that others would hide are left out; outliers always stay. A PNG takes its letters from the fonts on this machine.
    .keywords = scatter, scatter plot, line chart, chart, graph, figure
help_plot_hist = The histogram of a column.
    .detail = The bins have one round width, and about log₂ n + 1 of them cover the data. Each holds its upper end. With `by`, each group has a panel, on the same bins.
    .keywords = histogram
help_plot_box = The box plot of a column.
    .detail = The box runs between Tukey's hinges. Each whisker ends at the last value within 1.5 box lengths, and values beyond are points. With `by`, each of up to 40 groups has a box.
    .keywords = boxplot, box plot
help_plot_pairs = The scatter matrix of some columns, or of every number column.
    .keywords = scatter matrix
help_plot_acf = The autocorrelations of the residuals, or of a column.
    .detail = The rows are taken in the table's order, and a missing one keeps its place. The bands are ±z/√n.
    .keywords = correlogram
help_plot_fit = The curve with both bands, or one for each level of a factor; observed against fitted for more predictors.
help_plot_coef = The slopes, with their confidence intervals.
    .keywords = forest plot
help_plot_added = The added-variable plot: the response against a predictor, each less its fit on the others.
    .detail = The line's slope is the predictor's coefficient. In a weighted model, all three fits are weighted.
    .detail_2 = Outside least squares, it shows the working response, and both axes are scaled by the roots of the working weights.
    .keywords = partial regression plot
help_plot_residuals = Residuals against fitted values.
    .detail = Outside least squares, they are deviance residuals, against the fit on the link's scale.
help_plot_qq = The residuals against normal quantiles.
    .detail = Outside least squares, they are deviance residuals. Those of a binary response or of small counts are not normal, even under the right model.
help_plot_influence = Studentised residuals against leverage.
help_plot_criteria = The criterion by size, step or λ.
help_plot_path = Standardised coefficients against λ; for ridge, the ridge trace.
help_plot_cv = The cross-validation error, with its standard error.
help_plot_boxcox = The Box–Cox profile likelihood.
help_plot_stability = How often the last `bootstrap` chose each term.
help_plot_uncertainty = The model uncertainty curve of the last `bootstrap`.
help_plot_penalties = The penalty curves.
help_plot_thresholds = Each penalty's estimate against least squares.
help_plot_geometry = The lasso's diamond and ridge's disc on the SSE contours.
noun_plot = plot

## Options

option_file = An .svg or .png to write.
    .default = none
option_title = The title.
    .default = the kind's own
option_plot_xlabel = The name of the horizontal axis.
    .default = the kind's own
option_plot_ylabel = The name of the vertical axis.
    .default = the kind's own
option_plot_column = A column, or an expression of columns.
    .default = none
option_plot_term = A predictor, or the name of one coefficient.
    .default = none
option_plot_bins = About how many bins `hist` has.
    .default = log₂ n + 1
option_plot_lags = The last lag of `acf`.
    .default = 10 log₁₀ n
option_plot_terms = The terms or coefficients that `coef` draws.
    .default = all but the intercept
option_lambda_plot = λ, in the teaching plots.
    .default = 1
option_a_plot = SCAD's a.
    .default = 3.7
option_gamma_plot = MCP's γ.
    .default = 3
option_l1_plot = The elastic net's lasso part.
    .default = 0.5
option_l2_plot = The elastic net's ridge part.
    .default = 0.5
plot_constant_range = greater than { $least } and at most a million

## Notes

saved_plot = Saved the plot to { $path }.
plot_left_out_rows = Left out { $rows } with a missing or infinite value.
plot_line_gaps = The line of { $name } skips { $rows } with a missing or infinite value.
plot_gaps_keep_places = Left out { $rows } with no value; the lags still count across the gaps.
plot_time_repeats = Some rows share a value of { $name }, so a line runs through them all. `by` gives each group its own line.
plot_no_intervals = This model has no standard errors, so its estimates have no intervals.

## Errors

plot_no_complete_pair = no row has both values, so there is nothing to draw
plot_too_large = `{ $name }` has values past 1e307, too large to draw
    .hint = divide it by a power of ten, or take its log
plot_no_complete_row = no row has all the values, so there is nothing to draw
plot_needs_argument = `{ $kind }` needs to know what to draw
    .hint = write: { $usage }
plot_needs_numbers = this plot needs numbers, and `{ $name }` has none
    .hint = to compare its groups, write: plot y ~ { $name }
plot_option_twice = `{ $name }` is given both in the parentheses and after `with`
plot_takes_no_groups = `plot { $plot }` has no use for `by`
    .hint = `by` is for plots of data, such as `y ~ x` and `hist(x)`; after `fit y ~ x * g`, `plot fit` draws each group's line
plot_takes_no_source = `plot { $plot }` uses no data, so it has no use for `from`
plot_takes_no_option = `plot { $plot }` has no use for `{ $name }`
    .hint = its options are { $taken }
plot_level_unused = this plot has no interval that `level` could change
    .hint = leave `level` out
plot_too_many_groups = `by` makes { $count } groups, and this plot has room for { $most }
    .hint = `filter` some of them, or merge rare ones with lump(…)
plot_too_many_levels = `{ $name }` has { $count } levels, and an axis has room for { $most }
    .hint = merge rare ones with lump(…); for a series, write: plot [y] ~ { $name }
plot_line_count = a plot takes from 1 to { $most } lines, not { $count }
plot_pairs_count = a scatter matrix takes from 2 to { $most } number columns, not { $count }
    .hint = name them, as in: plot pairs(a, b, c)
plot_acf_constant = the values don't vary, so they have no autocorrelations
plot_acf_constant_in = the values don't vary where { $group }, so they have no autocorrelations
    .hint = `filter` that group out
plot_too_many_lags = `lags` is { $lags }, and this series has at most { $most }
plot_no_such_coefficient = the model has no coefficient for `{ $name }`
    .hint = it has { $names }
plot_no_slopes = the model has no slopes, so there is nothing to draw
plot_too_many_coefficients = { $count } coefficients are more than the { $most } that a plot has room for
    .hint = pick some, as in: plot coef with terms=[a, b]
plot_added_one_term = an added-variable plot is of one predictor
plot_added_one_column = `{ $name }` has several coefficients: { $names }
    .hint = pick one, as in: plot added("{ $first }")
plot_needs_bootstrap = this plot needs the result of a `bootstrap`
    .hint = run it first, and name it with `as` to use it after `from`
plot_needs_model_chosen = this plot needs a model that was chosen among several, and this is { $method }
    .hint = run a `select` first, with no single `lambda`
model_not_chosen_cv = this model was not chosen by CV
    .hint = `plot criteria` shows the criterion that chose it
only_penalised_model_path = only a penalised model has a path, and this is { $method }
    .hint = run `select lasso` or `select ridge` first
machine_no_fonts_picture = this machine has no fonts, so a picture would have no labels
    .hint = install a font, or write .svg or .html
picture_could_not_drawn = the picture could not be drawn: { $cause }
picture_has_no_size = the picture could not be drawn: it has no size

## Charts of data

chart_log_scale = { $label } (log scale)
chart_scatter = { $y } against { $x }
chart_lines = { $y } over { $x }
chart_pairs = Scatter matrix
chart_range = { $name }: { $low } to { $high }
chart_histogram = Histogram of { $x }
chart_count = Count
chart_box = Box plot of { $y }
chart_box_by = { $y } by { $x }
chart_acf = Autocorrelations of { $x }
chart_acf_residuals = Autocorrelations of the residuals
chart_acf_band = { $level } band if there is none
chart_lag = Lag
chart_autocorrelation = Autocorrelation

## Charts of a fit

chart_row = row { $number }
chart_fit = The fit of { $response } on { $x }
chart_fit_by = The fit of { $response } on { $x }, by { $group }
chart_fit_line = fit
chart_confidence = { $level } confidence
chart_prediction = { $level } prediction
chart_observed_fitted = Observed against fitted
chart_fitted = Fitted { $response }
chart_observed = Observed { $response }
chart_diagonal = observed = fitted
chart_residuals = Residuals against fitted
chart_residual = Residual
chart_weighted_residual = Weighted residual
chart_qq = Normal Q–Q plot of the residuals
chart_normal_quantile = Normal quantile
chart_scaled_residual = Residual over its standard deviation
chart_if_normal = if normal
chart_influence = Influence; the largest Cook's distances are named
chart_leverage = Leverage
chart_twice_leverage = twice the mean leverage
chart_boxcox = Box–Cox profile of { $response }
chart_log_likelihood = Log-likelihood, less its maximum
chart_cutoff = { $level } cut-off
chart_coefficients = Coefficients
chart_coefficients_intervals = Coefficients, with { $level } confidence intervals
chart_estimate = Estimate
chart_added = Added-variable plot of { $x }
chart_given_others = { $name }, given the other predictors
chart_slope = slope { $slope }

## Charts of a selection

chart_run_axis = { $over ->
        [step] Step
        [size] Size
        [components] Components
       *[lambda] λ
    }
chart_chosen = { $over ->
        [step] chosen: step { $value }
        [size] chosen: size { $value }
        [components] chosen: k = { $value }
       *[lambda] chosen: λ { $value }
    }
chart_criterion = { $over ->
        [step] { $criterion } by step
        [size] { $criterion } by size
        [components] { $criterion } by number of components
       *[lambda] { $criterion } by λ
    }
chart_cv = { $over ->
        [step] Cross-validation error by step
        [size] Cross-validation error by size
        [components] Cross-validation error by number of components
       *[lambda] Cross-validation error by λ
    }
chart_mse = Mean squared error
chart_one_se = ±1 standard error
chart_cv_error = CV error
chart_paths = Coefficient paths
chart_largest_paths = Paths of the { $count } largest coefficients
chart_standardised = Standardised coefficient
chart_others = others
chart_stability = How often each term is chosen
chart_share_of_resamples = Share of resamples
chart_uncertainty = Model uncertainty; a higher curve is a steadier choice
chart_bounds_width = Width of the bounds, as a share of the terms
chart_coverage = Coverage
chart_level = level

## Teaching charts

chart_penalties = The penalties
chart_coefficient = Coefficient
chart_penalty = Penalty
chart_lasso_at = lasso, λ = { $lambda }
chart_ridge_at = ridge, λ = { $lambda }
chart_enet_at = elastic net, { $l1 } and { $l2 }
chart_adaptive_at = adaptive lasso, at λ²
chart_thresholds = Each estimate on an orthonormal design
chart_least_squares_estimate = Least-squares estimate
chart_penalised_estimate = Penalised estimate
chart_geometry = Why the lasso gives zeros and ridge doesn't
chart_disc = ridge's disc
chart_diamond = the lasso's diamond
chart_contours = SSE contours
chart_lasso = lasso
chart_ridge = ridge
chart_least_squares = least squares

## Other families

help_plot_roc = The ROC curve of a binomial model, or of several, with the area under it.
    .detail = It is drawn on the fitted rows, which flatter a model, or with `test` on held-out rows. Penalised and averaged models have one too.
    .keywords = ROC, AUC, c statistic, sensitivity, specificity, discrimination
help_plot_calibration = The share of events against the predicted probability, for a binomial model or several.
    .detail = The rows are in the ten groups of the Hosmer–Lemeshow test. One model's shares have Wilson's intervals. `test` draws it on held-out rows.
    .keywords = calibration curve, reliability diagram
option_plot_model = A binomial model, or a list of them.
    .default = the current model
chart_grouped = { $title }, by { $group }
chart_roc_fitted = ROC curve, on the fitted rows
chart_roc_test = ROC curve, on the test rows
chart_false_positives = 1 − specificity
chart_sensitivity = Sensitivity
chart_chance = chance
chart_calibration_fitted = Calibration, on the fitted rows
chart_calibration_test = Calibration, on the test rows
chart_mean_probability = Mean predicted probability
chart_share_of_events = Observed share of events
chart_calibrated = observed = predicted
chart_group_means = means of groups of rows
chart_share_of_trials = { $response } as a share of { $trials }
chart_fitted_link = Fitted { $response }, on the { $link } scale
chart_estimate_link = Estimate, on the { $link } scale
chart_deviance_residual = Deviance residual
chart_studentised_deviance = Studentised deviance residual
chart_qq_deviance = Normal Q–Q plot of the deviance residuals
chart_given_offset = { $name } less its offset, given the other predictors
plot_binary_residuals = The residuals of a binary response fall in two bands and are not normal, however good the model. `plot calibration` shows how well it fits.
risks_on_other_rows = These models were fitted on different rows or weights, so their curves are not of the same cases.
risks_test_unweighted = The test rows are not weighted.
plot_needs_binomial = `plot { $kind }` is for probabilities, and this model of `{ $name }` has family={ $family }
    .hint = fit a binary response `with family=binomial`; for any other, see `plot fit`
plot_models_twice = this plot is given models both in its parentheses and after `from`
    .hint = list them all in the parentheses: `plot { $kind }(a, b)`
plot_too_many_models = { $count } models are given, and this plot has room for { $most }
plot_saved_needs_test = a model that was loaded from a file has no rows of its own to draw
    .hint = give it some: `plot { $kind } with test=TABLE`
plot_roc_one_class = an ROC curve needs both classes, and these rows have only one
    .hint = hold out more rows
plot_added_needs_likelihood = an added-variable plot shows a coefficient of maximum likelihood, and Firth's are penalised
    .hint = `plot coef` shows its estimates
chart_working_given_others = Working response, given the others
risks_of_other_responses = one plot shows models of one response, and these are of `{ $name }` and `{ $other }`
    .hint = draw a plot for each

## Components

help_plot_scree = The share of the predictors' variance in each component of `pcr` or `pls`.
chart_scree = Explained variance by component
chart_scree_each = Each component
scree_needs_components = a scree plot needs a model of components, and this is { $method }
    .hint = run `select pcr` or `select pls` first
components_were_given = the number of components was given, so no criterion chose it
    .hint = leave out `k`, or use `plot scree`
