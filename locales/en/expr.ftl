## Values of the wrong kind

expected_numbers_found_dates = expected numbers, found dates
    .hint = days(d), year(d) and month(d) give numbers
expected_numbers_found = expected numbers, found { $found }
expected_condition = expected true or false, found { $found }
    .hint = compare it with something, as in x > 0 or x == 1
sides_differ_in_length = one side has { $values } and the other { $length }
row_values_in_summary = `{ $code }` has a value for each row, and a group has only one
    .hint = summarise it, as in mean({ $code }); or group by it too
expected_value_found = expected a value, found { $found }
cannot_part_model = `{ $name }` can't be part of a model

## Functions

poly_makes_several_columns = `poly` makes several columns, so it can only be a term of a formula
count_needs_table = `count()` needs a table
    .hint = load one first
row_needs_table = `row()` needs a table
    .hint = load one first
column_needs_table = `column(…)` needs a table
    .hint = load one first
no_function = there is no function `{ $name }`
    .hint = { $advice }
habit_splines = write spline(x, df=4) or spline(x, knots=[…]) for a natural cubic spline, as R's `ns` gives
habit_lead = sort the rows from last to first, and use lag(x)
habit_count = count() gives the number of rows
habit_list = a list is written in square brackets: [1, 2, 3]
habit_logarithm = the natural logarithm is log(x)
habit_nrow = len(table) counts the rows
habit_unique = levels(x) gives the distinct values
habit_spelled = it is spelled { $code }
habit_written = it is written { $code }
habit_field = it is a field of the model: m${ $field }
noun_function = function
function_has_no_argument = `{ $name }` has no argument `{ $argument }`
    .hint = it is written { $usage }
no_place_argument = `{ $name }` has no place for this argument
    .hint = it is written { $usage }
function_needs_argument = `{ $name }` needs `{ $argument }`
    .hint = it is written { $usage }
quantile_p_between = a quantile's p is between 0 and 1
scale_needs_values_vary = `scale` needs values that vary, and all of them defined

## Groups

happened_group = this happened in the group { $group }
text_some_groups_numbers = this is text in some groups and numbers in others
wrong_length_for_group = this gives { $values } for a group of { $rows }

## Names and undefined values

both_column_variable = `{ $name }` is both a column and a variable
    .hint = write {"{"}{ $name }{"}"} for the variable; to mean the column, give the variable another name
no_column = there is no column `{ $name }`
    .hint = text goes in quotes: "{ $name }"
noun_name = name
text_longer_limit_mb = this text is longer than the limit of { $limit } MB
dot_outside_formula = `.` means something only on the right of a formula
formula_needs_verb = a formula needs a verb
    .hint = write: fit { $expr }
model_fitted_another_table = this model was fitted on another table, so its `{ $name }` are not of these rows
    .hint = `predict` gives its values for any rows
arithmetic_empty_list_would = arithmetic on an empty list would lose the other side
    .hint = to add an item to a list, write: append(a, x)
text_not_column_name = `{ $expr }` is the text "{ $text }", not the column of that name
    .hint = for the column, write: column({ $variable })
    .hint_2 = for the text, write: "{"{"}{ $variable }{"}"}"
undefined_value = `{ $name }` is undefined
undefined_for_item = `{ $name }` is undefined for item { $item }
undefined_in_row = `{ $name }` is undefined in { $row }
infinite_in_row = `{ $name }` is infinite in { $row }
leave_such_rows_out = leave such rows out with `filter`, shift the values as in log(x + 1), or make them missing with `ifelse`
wrong_length_for_table = this has { $values }, but the table has { $rows }

## Operators and lists

any_several_values_write = for any of several values, write `in`
does_not_join_two = `{ $symbol }` doesn't join two values
comparison_na_always_missing = a comparison with NA is always missing
    .hint = test with is_na(x)
cannot_be_compared = { $left } can't be compared with { $right }
    .hint = text and dates go in quotes, as in "2020-01-31"; numbers don't
needs_text_both_sides = `in` needs text on both sides, or numbers on both
too_many_generated_values = this would make { $length } values, and the limit is { $limit }
list_too_large = this list is nested more than { $depth } deep, or holds more than { $limit } items
steps_never_lead_from = steps of { $by } never lead from { $from } to { $to }
no_item_counted_from = there is no item { $at }: this has { $items }, counted from 1
index_name_quotes_position = an index is a name in quotes, a position, or a condition with one value for each item
choice_text_other_not = one choice is text and the other is not
    .hint = put both in quotes, or neither

## Levels, dates, files and times

noun_level = level
levels_leaves_out = `levels` leaves out { $unnamed }
    .hint = name every level; or first merge the others with `lump`, or `filter` them out
breaks_two_more_rising = `breaks` are two or more rising numbers
    .hint = write it like: cut(age, [0, 18, 65, Inf])
expected_dates_such_found = expected dates such as "2020-01-31", found { $found }
not_file_pattern = this is not a file pattern: { $cause }
folder_cannot_read = a folder can't be read: { $cause }
no_file_matches = no file matches "{ $pattern }"
    .hint = it was looked for as { $full }
time_needs_value_each = `time` needs one value for each row
time_in_two_rows = the time { $time } is in two rows, so no one row comes before another
    .hint = in a panel, work within each unit: derive before = lag(x, time=year) by firm
habit_trials = for events out of n trials, write: fit events ~ … with trials=n
