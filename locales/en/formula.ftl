## formula/bind.rs

expected_formula_between_response = expected a formula, with `~` between the response and the terms
    .hint = write it like: fit y ~ x1 + x2
response_cannot_also_predictor = the response can't also be a predictor
    .hint = take `{ $name }` off the right side
left_out_only_level = Left out { $singles }, with only one level in the rows used.
model_no_terms_no = this model has no terms and no intercept
weight_negative = the weight is negative in { $row }
    .hint = a weight is one over a variance, so it is 0 or more
left_out_weight_zero = Left out { $rows } of weight zero.
fit_needs_least_rows = a fit needs at least 2 rows whose weight is above zero

## formula/coding.rs

design_more_columns = with `{ $name }` the design has more than { $design_columns } columns
    .hint = cross fewer factors, or merge rare levels with `lump`

## formula/design.rs

numbers_fit_here_column = `{ $name }` was numbers in the fit, and here it is a { $kind } column
orthogonal_polynomials_degree_need = orthogonal polynomials of degree { $degree } need more than { $degree } distinct values
level_fit_never_saw = `{ $name }` is "{ $row }" in { $row_2 }, a level that the fit never saw
    .hint = the known levels are { $levels }
    .hint_2 = `with unseen=missing` gives such rows no prediction

## formula/dot.rs

formula_dot_leaves_out = The formula's dot leaves out { $names } ({ $reason }).
looks_like_id_counter = `{ $name }` looks like an id or a counter, and `.` takes it as a predictor
    .hint = if it is not one, write: . - { $name_2 }

## formula/inverse.rs

cannot_undone = `{ $code }` can't be undone
    .hint = `scale=original` undoes logs, roots, powers and arithmetic with constants, on one column
    .hint_2 = an even power of a negative value has lost its sign

## formula/rows.rs

values_size_too_square = `{ $name }` has values of size { $size }, too { $size_2 } to square safely
    .hint = change its unit with `derive`, so that its size is between { $largest } and { $largest_2 }
dropped_missing_values = Dropped { $dropped } of { $rows } for missing values ({ $counts }).
fit_needs_least_rows_left = a fit needs at least 2 rows, and there { $left }
complete_missing_values_column = { $left } of the { $rows } is complete; missing values by column: { $counts }
    .hint = leave out the emptiest columns: .{ $minus }
    .hint_2 = or fill their gaps first: derive { $name } = fill({ $name }, { $filler })

## formula/terms.rs

removes_term_not_among = `-` removes a term, and `{ $absent }` is not among those before it
    .hint = join the terms with `+`; for a difference, write it inside I(…)
arithmetic_write_i = { $problem }
    .hint = for arithmetic, write I({ $expr })
would_make_terms_limit = this would make { $count } terms, and the limit is { $formula_terms }
    .hint = cross fewer columns, or to a lower order
number_not_term = a number is not a term
    .hint = 0 or - 1 removes the intercept; arithmetic goes inside I(…)
text_quotes_not_term = text in quotes is not a term
    .hint = a column's name goes in backticks: `{ $trim_matches }`
formula_only = a formula has only one `~`
term_crossed_itself_only = a term crossed with itself is only that term
    .hint = for its square, write { $operand }^2

## formula/variable.rs

must_numbers_column = { $role } must be numbers, and `{ $expr }` is a { $kind } column
    .hint = regfit fits linear models of a number; a yes or no can be one, as in I(x == "yes")
value_not_column = `{ $expr }` is one value, not a column
    .hint = arithmetic on a column goes inside I(…); {"{"}name{"}"} stands for the column that a variable names
only_numbers_powers_column = only numbers have powers, and `{ $base }` is a { $kind } column
holds_dates = `{ $name }` holds dates
    .hint = use days({ $name }) for a trend, or factor(month({ $name })) for seasons
in_the_degree = the degree: { $problem }
