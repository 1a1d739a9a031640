## Binding a formula to a table

expected_formula_between_response = expected a formula, with `~` between the response and the terms
    .hint = write it like: fit y ~ x1 + x2
response_cannot_also_predictor = the response can't also be a predictor
    .hint = take `{ $name }` off the right side
left_out_only_level = Left out { $singles }, with only one level in the rows used.
model_is_empty = this model has no terms and no intercept
weight_negative = the weight is negative in { $row }
    .hint = a weight is one over a variance, so it is 0 or more
left_out_weight_zero = Left out { $rows } of weight zero.
too_few_weighted_rows = a fit needs at least 2 rows whose weight is above zero
design_too_wide = with `{ $name }` the design has more than { $limit } columns
    .hint = cross fewer factors, or merge rare levels with `lump`
numbers_fit_here_column = `{ $name }` was numbers in the fit, and here it is a { $kind } column
orthogonal_polynomials_degree_need = orthogonal polynomials of degree { $degree } need more than { $degree } distinct values
level_fit_never_saw = `{ $name }` is "{ $level }" in { $row }, a level that the fit never saw
    .hint = the known levels are { $levels }
    .hint_2 = `with unseen=missing` gives such rows no prediction

## The dot

dot_without_source = The formula's dot leaves out { $names } (what the response was derived from).
dot_without_derived = The formula's dot leaves out { $names } (derived from the response).
dot_without_weights = The formula's dot leaves out { $names } (the weights).
dot_without_row_names = The formula's dot leaves out { $names } (row names).
dot_without_empty = The formula's dot leaves out { $names } (no values).
dot_without_dates = The formula's dot leaves out { $names } (dates; days(…) or year(…) makes numbers of them).
dot_without_labels = The formula's dot leaves out { $names } (names or ids: nearly every row differs).
dot_without_one_level = The formula's dot leaves out { $names } (only one level).
looks_like_id_counter = `{ $name }` looks like an id or a counter, and `.` takes it as a predictor
    .hint = if it is not one, write: . - { $column }

## Sizes, gaps and the original scale

cannot_undone = `{ $code }` can't be undone
    .hint = `scale=original` undoes logs, roots, powers and arithmetic with constants, on one column
    .hint_2 = an even power of a negative value has lost its sign
values_too_large_to_square = `{ $name }` has values of size { $size }, too large to square safely
values_too_small_to_square = `{ $name }` has values of size { $size }, too small to square safely
change_unit_to_range = change its unit with `derive`, so that its size is between { $least } and { $most }
missing_in_column = { $name } { $count }
dropped_missing_values = Dropped { $dropped } of { $rows } for missing values ({ $counts }).
too_few_rows_to_fit = { $left ->
        [1] a fit needs at least 2 rows, and there is 1
       *[0] a fit needs at least 2 rows, and there are none
    }
too_few_complete_rows = { $left ->
        [1] only one of the { $rows } is complete; missing values by column: { $counts }
       *[0] none of the { $rows } is complete; missing values by column: { $counts }
    }
    .hint = leave out the emptiest columns: .{ $minus }
    .hint_2 = or fill their gaps first: derive { $name } = fill({ $name }, { $filler })

## Terms

removes_term_not_among = `-` removes a term, and `{ $absent }` is not among those before it
    .hint = join the terms with `+`; for a difference, write it inside I(…)
nothing_to_take_term_from = there is nothing to take this term from
no_meaning_between_terms = `{ $symbol }` has no meaning between terms
term_crossed_with_number = a term can't be crossed with a number
crossed_sum_has_number = `^` after a sum in parentheses crosses terms, and a number is not a term
crossed_sum_has_minus = `^` after a sum in parentheses crosses terms, and `-` there removes a term
crossed_to_whole_order = terms are crossed to a whole order, such as ^2
arithmetic_write_i = for arithmetic, write I({ $expr })
terms_cut_short = … ({ $count } terms)
formula_has_too_many_terms = this would make { $count } terms, and the limit is { $limit }
    .hint = cross fewer columns, or to a lower order
number_not_term = a number is not a term
    .hint = 0 or - 1 removes the intercept; arithmetic goes inside I(…)
text_quotes_not_term = text in quotes is not a term
    .hint = a column's name goes in backticks: `{ $name }`
formula_has_one_tilde = a formula has only one `~`
term_crossed_itself_only = a term crossed with itself is only that term
    .hint = for its square, write { $operand }^2

## Variables

role_needs_numbers = { $role } must be numbers, and `{ $expr }` is a { $kind } column
    .hint = `number(x)` reads the numbers in text
role_response = the response
role_weights = the weights
term_is_one_value = `{ $expr }` is one value, not a column
    .hint = arithmetic on a column goes inside I(…); {"{"}name{"}"} stands for the column that a variable names
only_numbers_powers_column = only numbers have powers, and `{ $base }` is a { $kind } column
holds_dates = `{ $name }` holds dates
    .hint = use days({ $name }) for a trend, or factor(month({ $name })) for seasons
in_the_degree = the degree: { $problem }

## Families

role_trials = the trials
role_offset = an offset
dot_without_trials = The formula's dot leaves out { $names } (the trials).
dot_without_offset = The formula's dot leaves out { $names } (the offset).
offset_is_only_added = an offset can only be added to a formula's other terms
    .hint = for example: fit claims ~ age + offset(log(years)) with family=poisson
new_rows_lack_offset = the model has the offset `{ $name }`, and the new rows don't give it
    .hint = give numbers for { $columns }
trials_need_counted_events = `trials` goes with a count of events and family=binomial
    .hint = for example: fit dead ~ dose with family=binomial, trials=n
events_outside_trials = `{ $name }` is { $events } of { $trials } trials in { $row }
    .hint = both are whole numbers, and the events are from 0 to the trials
    .hint_2 = if the response is a share, make a count of it: round(share * n)
left_out_no_trials = Left out { $rows } with no trials.
response_in_row = `{ $name }` is { $value } in { $row }
binomial_needs_two_values = a binomial response is 0 or 1, and { $found }
    .hint = for two other codes, write factor({ $name }); for a threshold, I({ $name } > …)
    .hint_2 = for a count of events, add `trials=` with the number of trials
count_is_negative = a count can't be negative, and { $found }
    .hint = if that is a code for a missing value, load the file with `missing=`
poisson_needs_counts = a Poisson response is a whole count, and { $found }
    .hint = for a rate, fit the count with offset(log(exposure))
    .hint_2 = for other amounts, add `se=HC0` or `dispersion=estimate`
negbin_needs_counts = a negative binomial response is a whole count, and { $found }
    .hint = for other amounts, use `family=poisson, se=HC0` or `family=gamma`
gamma_needs_positive = a gamma response is above zero, and { $found }
    .hint = `family=poisson, se=HC0` fits the same mean, and allows zeros
response_has_many_levels = the response `{ $name }` is text with { $count } levels: { $levels }
    .hint = a text response needs two levels; to set one against the rest, write I({ $name } == "{ $last }")
    .hint_2 = if some are spellings of one level, merge them with `lower`, `trim` or `replace`
linear_probability_model = `{ $name }` has only two values, and least squares can predict outside them. For logistic regression, add `with family=binomial`.
share_needs_trials = a binomial response counts events, and { $found }
    .hint = for a share of n trials, write: fit round({ $name } * n) ~ … with trials=n

## Groups and time

dot_without_clusters = The formula's dot leaves out { $names } (the clusters).
dot_without_absorbed = The formula's dot leaves out { $names } (absorbed).
key_is_one_value = `{ $item }` is one value, not a column
    .hint = write a column's name without quotes; column(name) is the column that a text names
dot_without_groups = The formula's dot leaves out { $names } (the groups).

## Time series

time_needs_series = `time` orders the rows for `se=HAC` or `ar`, and this fit has neither
    .hint = add `se=HAC` or `ar=prais`, or leave `time` out
time_is_one_column = `time` takes one column
    .hint = join a year and a month as: time=year * 12 + month
series_has_no_clusters = `se=HAC` and `ar` are for one series, so they don't go with `cluster`
    .hint = in a panel, `cluster` alone allows for any correlation over time within a cluster
series_absorbs_nothing = `se=HAC` and `ar` are for one series, so they don't go with `absorb`
    .hint = for seasons, add factor({ $name }) to the formula; for a panel, use `cluster` with `absorb`
series_lost_row = the series has a gap: { $row } lies inside it, and is left out for a missing value or a weight of 0
    .hint = fill in the value, or `filter` the rows to a stretch without gaps
series_repeats_time = `{ $name }` is { $time } in both { $first } and { $second }, and a series has one row for each period
    .hint = `filter` the rows to one series; for a panel, use `cluster` instead
series_has_gap = the series has a gap: `{ $name }` goes from { $from } in { $first } to { $to } in { $second }, which is more than its shortest step
    .hint = add the missing periods, or `filter` the rows to a stretch without gaps
    .hint_2 = if the rows are successive periods all the same, as trading days are, sort them by time and leave `time` out
not_times = `{ $name }` can't be read as times
    .hint = `time` takes numbers, dates, or periods such as 2020Q1 and 2020-03; without it, the rows' order is used

## Splines

spline_makes_several_columns = `spline` makes several columns, so it can only be a term of a formula
spline_df_and_knots = `spline` takes `df` or `knots`, not both
    .hint = the knots settle df, which is one more than their number
spline_df_range = a spline's `df` must be a whole number from 1 to { $most }
    .hint = 3 to 5 is usual; to place the knots yourself, write knots=[…]
spline_knots_are_numbers = `knots` must be a list of at most { $most } finite numbers
spline_of_dates = a spline needs numbers, and `{ $name }` holds dates
    .hint = write spline(days({ $name }))
spline_needs_numbers = a spline needs numbers, and `{ $name }` is a { $kind } column
    .hint = without `spline`, each of its values gets an effect
spline_needs_distinct_values = this spline needs at least { $least } distinct values, and `{ $name }` has { $found }
    .hint = use a lower `df` or fewer knots, or write factor({ $name })
spline_quantiles_tie = `{ $name }` is { $value } in so many rows that two of the spline's knots fall there
    .hint = use a lower `df`, or place the knots yourself, as in { $code }
spline_knot_outside = the knot { $knot } is not between the least and greatest values of `{ $name }`, { $low } and { $high }
spline_knots_are_places = the two ends are knots already, and `knots` lists the places between them; to set only how many, use `df`
spline_knot_twice = the knot { $knot } is given twice
