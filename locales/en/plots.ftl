## verbs/plot.rs

help_plot = Draws in the terminal and in reports, or into a file.
    .detail = `plot y ~ x` is a scatter of any two expressions. Of many thousand points, those that others would hide are left out; outliers always stay. A PNG takes its letters from the fonts on this machine.
help_plot_fit = The curve with both bands; observed against fitted for several predictors.
help_plot_residuals = Residuals against fitted values.
help_plot_qq = The residuals against normal quantiles.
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
option_file = An .svg or .png to write.
    .default = none
option_title = The title.
    .default = the kind's own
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
no_row_both_values = no row has both values, so there is nothing to draw
left_out_missing_infinite = Left out { $rows } with a missing or infinite value.
plot_needs_result_bootstrap = this plot needs the result of a `bootstrap`
    .hint = run it first, and name it with `as` to use it after `from`
saved_plot = Saved the plot to { $path }.
noun_plot = plot
greater_most_million = greater than { $least } and at most a million

## present/charts/fit.rs

levels_too_many_axis = `{ $name }` has { $categories } levels, too many for an axis
    .hint = merge rare ones with lump(…), or turn dates into numbers with days(…)

## present/charts/selection.rs

plot_needs_model_chosen = this plot needs a model that was chosen among several, and this is { $method }
    .hint = run a `select` first, with no single `lambda`
model_not_chosen_cv = this model was not chosen by CV
    .hint = `plot criteria` shows the criterion that chose it
only_penalised_model_path = only a penalised model has a path, and this is { $method }
    .hint = run `select lasso` or `select ridge` first

## render/chart/mod.rs

machine_no_fonts_picture = this machine has no fonts, so a picture would have no labels
    .hint = install a font, or write .svg or .html
picture_could_not_drawn = the picture could not be drawn: { $cause }
