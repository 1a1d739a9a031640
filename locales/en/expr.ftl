## expr/elementwise.rs

expected_numbers_found_dates = expected numbers, found dates
    .hint = days(d), year(d) and month(d) give numbers
expected_numbers_found = expected numbers, found { $found }
expected_true_false_found = expected true or false, found { $found }
    .hint = compare it with something, as in x > 0 or x == 1
side_other = one side has { $values } and the other { $length }

## expr/frozen.rs

value_each_row_group = `{ $code }` has a value for each row, and a group has only one
    .hint = summarise it, as in mean({ $code }); or group by it too
expected_value_found = expected a value, found { $found }
cannot_part_model = `{ $name }` can't be part of a model

## expr/functions.rs

poly_makes_several_columns = `poly` makes several columns, so it can only be a term of a formula
count_needs_table = `count()` needs a table
    .hint = load one first
row_needs_table = `row()` needs a table
    .hint = load one first
column_needs_table = `column(…)` needs a table
    .hint = load one first
no_function = there is no function `{ $name }`
    .hint = { $ours }
noun_function = function
no_argument = `{ $name }` has no argument `{ $name_2 }`
    .hint = it is written { $usage }
no_place_argument = `{ $name }` has no place for this argument
    .hint = it is written { $usage }
needs_written_name = `{ $name }` needs `{ $names }`
    .hint = it is written { $usage }
quantile_p_between = a quantile's p is between 0 and 1
scale_needs_values_vary = `scale` needs values that vary, and all of them defined

## expr/grouped.rs

happened_group = this happened in the group { $group }
text_some_groups_numbers = this is text in some groups and numbers in others
gives_group = this gives { $values } for a group of { $rows }

## expr/mod.rs

both_column_variable = `{ $name }` is both a column and a variable
    .hint = write {"{"}{ $name }{"}"} for the variable; to mean the column, give the variable another name
no_column = there is no column `{ $name }`
    .hint = text goes in quotes: "{ $name }"
noun_name = name
text_longer_limit_mb = this text is longer than the limit of { $limit } MB
means_something_only_right = `.` means something only on the right of a formula
formula_needs_verb = a formula needs a verb
    .hint = write: fit { $expr }
model_fitted_another_table = this model was fitted on another table, so its `{ $name }` are not of these rows
    .hint = `predict` gives its values for any rows
arithmetic_empty_list_would = arithmetic on an empty list would lose the other side
    .hint = to add an item to a list, write: append(a, x)
text_not_column_name = `{ $expr }` is the text "{ $text }", not the column of that name
    .hint = for the column, write: column({ $variable })
    .hint_2 = for the text, write: "{"{"}{ $variable }{"}"}"
name_state_place = `{ $name }` is { $state }{ $place }
leave_such_rows_out = leave such rows out with `filter`, shift the values as in log(x + 1), or make them missing with `ifelse`
table = this has { $values }, but the table has { $rows }

## expr/operators.rs

any_several_values_write = for any of several values, write `in`
does_not_join_two = `{ $symbol }` doesn't join two values
comparison_na_always_missing = a comparison with NA is always missing
    .hint = test with is_na(x)
cannot_compared = { $found } can't be compared with { $found_2 }
    .hint = text and dates go in quotes, as in "2020-01-31"; numbers don't
needs_text_both_sides = `in` needs text on both sides, or numbers on both

## expr/sequences.rs

would_make_values_limit = this would make { $length } values, and the limit is { $generated_rows }
list_nested_more_deep = this list is nested more than { $nesting } deep, or holds more than { $generated_rows } items
steps_never_lead_from = steps of { $by } never lead from { $from } to { $to }
no_item_counted_from = there is no item { $at }: this has { $items }, counted from 1
index_name_quotes_position = an index is a name in quotes, a position, or a condition with one value for each item
choice_text_other_not = one choice is text and the other is not
    .hint = put both in quotes, or neither

## expr/texts.rs

noun_level = level
levels_leaves_out = `levels` leaves out { $unnamed }
    .hint = name every level; or first merge the others with `lump`, or `filter` them out
breaks_two_more_rising = `breaks` are two or more rising numbers
    .hint = write it like: cut(age, [0, 18, 65, Inf])
expected_dates_such_found = expected dates such as "2020-01-31", found { $found }
not_file_pattern = this is not a file pattern: { $msg }
folder_cannot_read = a folder can't be read: { $cause }
no_file_matches = no file matches "{ $pattern }"
    .hint = it was looked for as { $full }

## expr/windows.rs

time_needs_value_each = `time` needs one value for each row
time_two_rows_no = the time { $shown } is in two rows, so no one row comes before another
    .hint = in a panel, work within each unit: derive before = lag(x, time=year) by firm
