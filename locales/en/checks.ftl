## Tests of the assumptions, and their remedies

diagnose_no_lagged_link = no sign of a link up to lag { $lags }
diagnose_lagged_link = errors follow earlier ones, if order matters
diagnose_links_allowed_for = errors are linked, which the robust errors allow for
white_on_fitted = The squares and products of the columns are too many for these rows, so White's test takes the fitted values and their squares.
checks_need_independence = The tests of variance and normality take the rows to be independent. Where they are linked, these p-values may be too small.
serial_clustered = The rows are in clusters, not one series, so autocorrelation isn't tested. The standard errors allow for any link within a cluster.
remedy_variance = Unequal variance ({ $tests }) makes the standard errors wrong. Weights of one over the variance remove it, and robust errors allow for it:
remedy_normality = Errors that aren't normal ({ $tests }) harm prediction intervals, and tests on few rows. Look for skew or outliers:
remedy_curve = A missed curve ({ $tests }) calls for a power, a product or a log. Look for its shape:
remedy_serial = Linked errors ({ $tests }) make the standard errors wrong. If the rows come in groups, name them with `cluster=`. If they are in time order, a fit below allows for it:
remedy_serial_gaps = Linked errors ({ $tests }) make the standard errors wrong. If the rows come in groups, name them with `cluster=`. If they are in time order, the dropped rows leave gaps, which must be filled before `se=HAC` or `ar=prais`.
remedy_rows = To see the fit without these rows (`row()` counts the rows as they stand now, not as they were loaded):
lags_need_least_squares = `lags` is for the Breusch–Godfrey test of least squares, and this model has family={ $family }
    .hint = leave `lags` out
lags_need_one_series = a fit with `cluster` or `absorb` is not one series, so it has no Breusch–Godfrey test
    .hint = leave `lags` out, or `filter` one group and fit that
lags_use_up_df = `lags` is { $lags }, and must be under the fit's residual degrees of freedom, { $df }
memory_lags = the table of lagged residuals
memory_lags_way_out = ask for fewer `lags`

## Variance proportions

proportions_caption = Collinearity: variance proportions
proportions_dimension = Dimension
proportions_eigenvalue = Eigenvalue
proportions_index = Condition index
proportions_entangled = A near dependency, of condition index { $index }, holds over { $share } of the variance of each of { $names }.
proportions_in_field = The table of variance proportions is too wide to show; `$variance_proportions` and --json have it.
proportions_too_many = Variance proportions are worked out for up to { $most } coefficients.

## Chow and Goldfeld–Quandt

noun_test = test
named_test_stands_alone = a named test must be alone in its statement
    .hint = write { $usage }
rule_zero_to_under_one = at least 0 and under 1
parts_with_absorb = `{ $name }` fits parts of the rows apart, which absorbed effects don't allow
    .hint = put the effects in the formula, as factor(firm), in place of `absorb`
parts_missing = `{ $expr }` is missing in { $count } of the fit's rows, first in { $row }, so their part is unknown
    .hint = `filter` those rows out and fit again
parts_all_alike = `{ $expr }` is the same in every row of the fit, so it doesn't part them
chow_heading = Chow test
chow_robust_heading = Chow test (Wald, with robust errors)
chow_ratio_heading = Chow test (likelihood ratio)
chow_firth_heading = Chow test (penalised likelihood ratio)
chow_hypothesis = Null hypothesis: the coefficients are the same where `{ $condition }` holds (n = { $inside }) and where it doesn't (n = { $outside }).
chow_rejected = The data reject this. To give each part its own coefficients:
chow_fewer_tested = The test covers { $tested } of the { $parameters } coefficients: a part has too few rows for the rest, or columns that are aliased in it.
chow_already_apart = the model already has separate coefficients for these parts, so nothing is left to test
    .hint = test the fit that has no term for the condition
chow_no_residuals = the two parts need { $parameters } coefficients, which leaves no residual among { $n } rows
    .hint = fit fewer terms
chow_separates = some rows of one part are predicted perfectly (separation), so that part has no coefficients to compare
    .hint = fit fewer terms or choose larger parts; a logit can take firth=true
chow_no_robust_test = this has no robust test: a part has too few rows or clusters for its coefficients, or a row that alone decides one
    .hint = fit fewer terms, choose larger parts, or use classical errors
memory_chow = the Chow test's second set of columns
memory_chow_way_out = fit fewer terms
goldfeld_heading = Goldfeld–Quandt test
goldfeld_hypothesis = Null hypothesis: the variance is no greater in the { $rows } rows of highest `{ $key }` than in the { $rows } of lowest.
goldfeld_rejected = The variance rises with `{ $key }`. Weights that fall with it can remove that, and robust errors allow for it:
goldfeld_allowed_for = The variance rises with `{ $key }`, which the robust errors allow for.
goldfeld_falls = The data don't reject this, but the variance seems to fall with `{ $key }`. To test that:
goldfeld_ties = A part ends among rows with the same `{ $key }`. They were taken in the table's order, so another order may give another result.
goldfeld_needs_independence = This test takes the rows to be independent. Where they are linked, its p-value may be too small.
goldfeld_too_few_rows = each part needs more rows than the model's { $parameters } coefficients, and would have { $rows }
    .hint = lower `drop`, or fit fewer terms
goldfeld_exact_part = the model fits one part exactly, so that part has no variance to compare
    .hint = lower `drop`, or fit fewer terms

## Partial correlation

partial_heading = Partial correlation
partial_pair_caption = { $method } partial correlation of { $x } and { $y }, given { $given } (df = { $df })
partial_matrix_caption = { $method } partial correlations, given { $given } (n = { $n })
partial_aliased = Some given columns are aliased, so the test counts { $rank } of the { $count }.
partial_too_few_rows = the given columns number { $given }, so a partial correlation needs { $needed } complete rows, and there are { $count }
    .hint = give fewer columns, or merge a factor's levels with `lump`
partial_determined = the given columns determine `{ $name }`, so nothing of it is left to correlate
    .hint = take it, or what it is made of, out of `given`

## Help

help_group_tests = Named tests
option_lags_diagnose = How many earlier residuals the Breusch–Godfrey test takes. Before the first row they are 0.
    .default = 1
option_given = The columns to hold fixed, for a partial correlation.
    .default = none
help_chow = Tests that all the coefficients are the same in two parts of the rows.
    .detail = It is the F test against a fit in which each part has its own coefficients, with one error variance. Robust errors make it a Wald test; in other families it compares the deviances.
    .detail_2 = Coefficients that a part can't estimate aren't counted, so a part with fewer rows than coefficients gives Chow's predictive test. A fit with `absorb` is refused.
    .keywords = Chow test, structural break, structural change, stability, breakpoint, sctest
option_chow_condition = True in one part and false in the other. No row of the fit may lack it.
help_goldfeld_quandt = Tests whether the errors' variance rises with a column.
    .detail = It sorts the rows by x, and fits the first and the last ⌊n(1 − drop)/2⌋ apart. F is the last part's residual mean square over the first's, and p is its upper tail. For a variance that falls, give -x.
    .detail_2 = Ties keep the table's order. With weights, the residuals are √w·e. It needs least squares without `absorb`.
    .keywords = Goldfeld–Quandt, gqtest, GQ test
option_goldfeld_x = What the rows are sorted by.
option_goldfeld_drop = The share of the rows, in the middle, that is left out.
    .default = 0.25
