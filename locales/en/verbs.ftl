## Checks before a run

verb_misused = { $problem }
    .hint = it is written: { $usage }
verb_takes_no_clause = `{ $name }` takes no `{ $clause }`
verb_takes_no_equation = `{ $name }` takes no `=` here
verb_given_too_much = this is more than `{ $name }` takes
verb_given_too_little = `{ $name }` needs more
expected_form = expected a { $noun }
expected_equation = expected name = value
no_data_option = a verb works on the current table, so there is no `data=`
    .hint = to pick another, end with: from { $value }
options_follow_word = options follow the word `with`
    .hint = write: … with { $left }={ $value }
formula_needs_tilde = a formula has `~`, not `=`
    .hint = write: fit { $left } ~ { $value }
equals_does_not_compare = `=` doesn't compare
    .hint = write: { $name } { $left } == { $value }
terms_joined_fit = terms are joined by `+`: fit { $joined }
pick_columns_table_keep = to pick columns of the table: keep { $joined }

## Outputs that clash

two_report_blocks_would = two report blocks would write { $path }
    .hint = put the loop's variable in the path, as in "out/{"{"}group{"}"}.html"
two_saves_would_write = two saves would write { $path }
    .hint = give each a name of its own; in a {"{"}value{"}"}, marks such as / and : all become _
    .hint_2 = to replace a file on purpose, write its name out the same way both times
output_clashes_with_figure = two outputs would write { $path }, and one is a figure of a Markdown report
    .hint = keep other files out of the report's folder of figures
output_clashes_with_report = two outputs would write { $path }, and one is --report
    .hint = give each a name of its own
outputs_clash = two outputs would write { $path }
    .hint = give each a name of its own

## Criteria

given_folds_cannot_combined = given folds can't be combined with `k` or `repeats`
folds_column_among_candidates = the folds column `{ $name }` is among the candidates
    .hint = take it out of the fit: … ~ . - { $expr }
folds_column_gives_each = `folds` is a column that gives each row's fold
    .hint = for a number of folds, write k={ $expr }
fold_missing = the fold is missing in { $row }
noun_criterion = criterion

## Making columns

derived_is_missing = { $name } is missing in { $rows }.
no_median_to_impute = `{ $name }` holds dates or nothing, so it has no median
    .hint = give it a value with `derive` and fill(…)
nothing_missing_new_rows = Nothing is missing; new rows will be filled where they need it.
not_filled_having_no = Not filled, having no median: { $skipped }.
derived_is_infinite = `{ $expr }` is infinite in { $row }
    .hint = leave such rows out with `filter`, shift the values as in log(x + 1), or make them missing with `ifelse`
column_replaced = { $name } (replaced)
column_filled = { $name } { $cells } with { $value }
derived_columns = Derived { $columns }.
filled_cells = Filled { $cells }: { $columns }.

## Files

input_is_not_overwritten = { $path } was read by this script, so the script may not overwrite it
    .hint = write to another name
path_comes_from_value = the path "{ $name }" comes from a value, and leads out of its folder
    .hint = write the folder in quotes, and the value in braces: "../out/{"{"}name{"}"}.html"
name_does_not_say = the name { $path } doesn't say which format to write
    .hint = end it in .{ $extensions }
file_cannot_be_read = "{ $name }" can't be read: { $cause }
system_not_found = No such file or directory (os error { $code })
system_permission_denied = Permission denied (os error { $code })
system_is_folder = Is a directory (os error { $code })
system_is_no_folder = Not a directory (os error { $code })
system_file_exists = File exists (os error { $code })
system_disk_full = No space left on device (os error { $code })
system_quota_exceeded = Disk quota exceeded (os error { $code })
system_file_too_large = File too large (os error { $code })
system_read_only = Read-only file system (os error { $code })
no_file = there is no file "{ $name }"
did_you_mean_file = did you mean "{ $near }"?
path_script_starts_from = a path in a script starts from the script's folder; one that you type starts from the working directory

## Help

noun_help_on = help on
help_lists_topics = `help` alone lists the topics

changed_while_being_read = "{ $name }" changed while it was being read
    .hint = wait until the other program has written it, and try again

## Inspecting a model

fits_significantly_better = { $large } fits significantly better.
fits_no_significantly_better = { $large } fits no significantly better than { $small }.
anova_takes_model_two = `anova` takes one model or two
correlation_needs_two_number = a correlation needs two number columns
    .hint = write: correlate x, y
constant_infinite_rows_no = `{ $columns }` is constant or infinite in these rows, so it has no correlation
dropped_missing_values_rows = Dropped { $rows } of { $rows_2 } for missing values.
model_fits_exactly_no = this model fits exactly, so it has no residuals to examine
box_cox_needs_positive = Box–Cox needs a positive response, and `{ $response }` is not positive in { $row }
    .hint = add a constant to it first, with `derive`
box_cox_needs_model = Box–Cox needs a model with an intercept
data_reject = The data reject this.
data_do_not_reject = The data don't reject this.
matrix_correlations = this matrix of correlations
name_columns_you_want = name the columns that you want

## Joining

added_found_no_match = Added { $rows } of { $name } that found no match.
dropped_found_no_match = Dropped { $rows } that found no match, such as { $examples }.
join_left_unmatched = No match for { $rows }, such as { $examples }; their new columns are missing.
joined_matched_new_columns = Joined { $name }: { $matched } of { $rows } matched. New columns: { $added }.
join_needs_columns_match = `join` needs the columns to match on
    .hint = end it with: by { $example }
join_key_absent = { $name } has no column `{ $absent }`
rename_gives_keys_name = `rename` gives the keys one name
join_columns_in_both = both tables have { $twice }
    .hint = add them to the keys, or `rename` or `drop` them in one table
join_key_types_differ = the key `{ $key }` is a { $ours } column here, and a { $theirs } column in { $name }
    .hint = read both as text, with text=[{ $code }]; or derive numbers with number(…)
join_is_ambiguous = { $name } has { $keys } in rows { $first } and { $again }, so a match would be ambiguous
    .hint = add another key, `summarize` that table first, or start from it and join this one

## Judging

bias_takes_two_models = `bias` takes two models
about_test_errors_no = `{ $option }` is about test errors, and there are no test rows
    .hint = add `test=` with a table from `split`, or use `validate`
models_fitted_different_rows = These models were fitted on different rows, so each one's errors are those of its own rows.
folds_keep_together_rows = The folds keep together the rows that `CV(folds=…)` did.
tuned_given_folds_do = { $name } was tuned on given folds, which don't cover the other models' rows
    .hint = name the column for all of them: with folds=COLUMN

## Loading

noun_bundled_table = bundled table
file_name_goes_quotes = a file's name goes in quotes: load "{ $name }"
file_name_goes_quotes_write = a file's name goes in quotes
    .hint = write: load "{ $path }"
happened_in_file = this happened in { $path }
saved_model_read_takes = a saved model is read as it is, and takes no options
the_typed_table = the typed table
loaded_files = Loaded { $files }: { $shape }.
loaded_table = Loaded { $name }: { $shape } ({ $form }).

## Methods

search_model_least_squares = a search's model is least squares already
    .hint = leave out `refit`
elastic_net_takes_alpha = the elastic net takes `alpha` and `lambda`, or else `l1` and `l2`
ridge_keeps_every_term = ridge keeps every term, so it has no `size` or `max_terms`
    .hint = use lasso or enet
k_another_name_lambda = `k` is another name for `lambda`
    .hint = give one of the two
grid_from_values = a grid has from 1 to { $grid_values } values
lambda_is_invalid = λ can't be negative, missing or infinite
in_is_above_out = `in` ({ $enter }) is above `out` ({ $leave }), so the search could loop for ever: a term with a p-value between them is added, removed and added again
    .hint = keep `in` at or under `out`: stepwise(in={ $leave }, out={ $enter })
loop_adds = add { $term } (p = { $p })
loop_removes = remove { $term } (p = { $p })
data_fall_into_loop = these data fall into that loop: { $steps }, and so on
rule_greater_than = greater than { $least }
rule_positive_up_to_ten = greater than 0 and at most 10
rule_p_value = a p-value, above 0 and at most 1

## What is current

verb_usage = this is written: { $usage }
noun_result_named = result named
no_table_yet = there is no table yet
    .hint = load one first: load "data.csv", or try: load cement
no_model_yet = there is no model yet
    .hint = fit one first, as in: fit y ~ .
expected_table_found = expected a table, found { $found }
expected_model_found = expected a model, found { $found }
    .hint = `as` names a model: fit y ~ x as m

## Options

option_has_no_place = `{ $name }` has no place for this
    .hint = it is written { $usage }
given_twice = `{ $name }` is given twice
no_such_option = `{ $name }` has no option `{ $option }`
from_picks_table = a verb works on the current table; `from NAME` picks another
option_goes_in_parentheses = it goes in the method's parentheses, as in: { $verb } { $name }({ $option }=…)
option_follows_method = it follows the method: { $verb } { $name } with { $option }=…
title_follows_shown_result = a title follows `with`, on a verb that shows a result
option_title_of_any_verb = The caption of its table or plot.
takes_no_options = it takes no options
noun_option = option
word_is_no_choice = `{ $param }` can't be `{ $text }`
    .hint = the choices are { $words }
cannot_choose_adding_term = { $name } can't choose: adding a term never makes it worse, so it always picks the full model
    .hint = use adjR2, Cp, AIC, BIC or CV, which charge for each term
number_breaks_rule = it must be { $rule }, and it is { $number }
in_option = `{ $name }`: { $problem }
rule_share = between 0 and 1
rule_not_negative = zero or more, not negative

## Predicting

expected_name_value = expected name = value
    .hint = write it like: predict x1=190, x3=[110, 114]
noun_input = input
option_among_inputs = options follow the word `with`: … with { $name }={ $value }
expected_table_file_name = expected a table, a file or name = value, found { $found }
heading_predictions_from = Predictions of { $scale } from { $name }
caption_prediction_intervals = With { $level } intervals: ci for the mean, pi for a new row
caption_point_predictions = Predictions
input_column_now = The input column { $name } is now { $free }.
no_prediction_fit_dropped = No prediction for { $rows } that the fit dropped.

## Rows and columns

not_name_column = this is not a name for a column
    .hint = a name with spaces or signs goes in backticks: `{ $expr }`
column_name_cannot_empty = a column's name can't be empty, or hold a backtick or a line end
those_dropped_condition_missing = Of those dropped, the condition was missing for { $rows }.
kept_rows = Kept { $kept } of { $rows }.
no_columns_left = this would leave the table with no columns
kept_columns = Kept { $names }; the table has { $shape }.
dropped_named_columns = Dropped { $names }; the table has { $shape }.
column_renamed = { $old } to { $new }
new_name_comes_first = the new name comes first: rename { $value } = { $new }
renamed_name_is_taken = two columns would be called `{ $twice }`
    .hint = `drop` the old one first
renamed_columns = Renamed { $changes }.

## Control

assertion_does_not_hold = this assertion does not hold
first_fails_item = it first fails for item { $failed }
assertion_left_side = `{ $left }` is { $value }
only_table_model_can = only a table or a model can be current, and this is { $found }

## Options of reading

about_reading_file_none = `{ $name }` is about reading a file, and none is read here
cannot_separate_cells = "{ $sep }" can't separate cells
    .hint = give one mark such as ";", or "tab" or "space"
no_encoding = there is no encoding "{ $label }"
    .hint = common ones are "gbk", "gb18030", "big5", "shift_jis" and "windows-1252"
decimal_mark_is_invalid = it must be "." or ","

## Reshaping

value_not_column_column = this is one value, not a column
    .hint = a column's name goes in backticks
sorted_rows = Sorted { $rows } by { $keys }.
names_values_must_two = `names` and `values` must be two different columns
reshaped_name_is_taken = two columns would be called `{ $name }`
    .hint = `rename` or `drop` the old one first
longer_needs_columns_turn = `longer` needs the columns to turn into rows
longer_mixes_types = `{ $numbers }` is numbers and `{ $text }` is text, so they can't share a column
    .hint = leave one of them out, or make numbers of the text with `derive` and number(…)
made_longer = Turned { $columns } into { $names } and { $values }; the table has { $shape }.
wider_name_is_missing = `{ $name }` is missing in { $row }, so it can't name a column
    .hint = `filter` such rows out first
wider_rows_clash = rows { $earlier } and { $row } are both for { $keys }
    .hint = keep a column that tells them apart, or `summarize` first
no_row_gave_value = No row gave a value to { $new_cells }.
made_wider = Made the columns { $headers }; the table has { $shape }.

## Saving

save_needs_file = `save` needs a file
    .hint = write: save with file={ $example }
table_saved_csv_xlsx = a table is saved as .csv, .xlsx or .parquet
only_table_result_can = only a table or a result can be saved, and this is { $found }
    .hint = a `report` block or --report writes any value
saved_the_model = Saved the model to { $path }.
saved_table = Saved { $shape } to { $path }.
text_starts_got_apostrophe = Text that starts with =, +, - or @ got an apostrophe in front, so that no spreadsheet runs it. An .xlsx file keeps it as it is.

## Choosing

no_candidates_yet = `{ $name }` chooses among the terms of a `fit`, and there is none yet
    .hint = fit the candidates first: fit { $response } ~ .
no_candidates_or_table_yet = `{ $name }` chooses among the terms of a `fit`, and there is none yet
    .hint = load a table, and fit the candidates first: fit y ~ .
noun_candidate_term = candidate term
keep_alone_more_size = `keep` alone has { $columns }, more than the size asked for
keep_too_many = `keep` has { $columns }, too many for { $rows }
size_candidates_only = `size` is { $size }, but the candidates have only { $columns }
size_above_max_terms = `size` is above `max_terms`
    .hint = give one of the two
gives_no_weights = { $name } gives no weights
    .hint = average by Cp, PRESS, AIC, AICc, BIC or EBIC
noun_method = method

## Simulating

must_numbers_none_missing = these must be numbers, none missing or above 1e100
correlation_must_between = with { $predictors }, this correlation must be between { $least } and 1
no_covariance_form = there is no covariance `{ $name }` of this form
    .hint = write identity, ar1(0.5), equal(0.3), or a matrix such as [[1, 0.5], [0.5, 1]]
covariance_list_rows_numbers = with { $predictors }, the covariance is a list of { $p } rows of { $p } numbers
simulate_needs_from_million = `simulate` needs from 1 to a million true coefficients
    .hint = write it like: simulate n=100, beta=[2, 0, 1]
simulated_table = Simulated { $rows } of y and { $predictors }, of which { $important } { $important ->
        [one] matters
       *[other] matter
    }.
noun_simulated_table = this table
simulate_fewer_rows_predictors = simulate fewer rows or predictors
rule_zero_to_huge = from 0 to 1e100

## Splitting

held_out_rows_need = the held-out rows need a name
    .hint = write: split { $subject } as holdout
share_leaves_side_empty = a share of { $share } of { $units } leaves one side empty
    .hint = give a share between 0 and 1, such as 0.25
moved_into_stay_current = Moved { $rows } into { $name }; { $rest } stay current.
cluster_missing = the cluster is missing in { $row }
    .hint = `filter` such rows out first
cluster_lies_two_groups = the cluster of { $row } lies in two of the `by` groups
    .hint = group by a column that is the same throughout each cluster

## Stacking

not_every_table_others = Not every table has { $partial }; the others' rows are missing there.
column_source_already_tables = There is a column source already, so the tables' names are in { $source }.
stack_mixes_percents = `{ $name }` had percent signs in { $with } and none in { $without }, so 5% could be 5 or 0.05
    .hint = load them one by one, put `{ $name }` on one scale with `derive`, and then `stack` them
stack_mixes_types = `{ $name }` is numbers in { $numbers } and text in { $text }
    .hint = read it as text in all of them, with text=[{ $code }]; or name the words that mean missing, with `na`
stacked_tables = Stacked { $tables }: { $shape }.

## Summaries

summary_name_is_taken = two columns would be called `{ $name }`
    .hint = give this summary another name
summarised = Summarised { $rows } in { $groups }.

option_language = The language of results, errors, plots and reports: `en`, or `zh` for Chinese.
    .default = the terminal's locale, or else en
option_source = `false` leaves the source, the lines on loading and preparing, and the checksums out of reports.
    .default = true

## Families

link_not_of_family = link={ $link } doesn't go with this family
    .hint = binomial takes logit, probit or cloglog; poisson, negbin and gamma take log
dispersion_is_not_fixed = `dispersion=estimate` is for family=poisson and family=binomial
    .hint = least squares and negbin estimate their own spread; leave the option out
no_overdispersion = these counts vary no more than Poisson counts, so θ would be infinite
    .hint = use family=poisson, which is the negative binomial's limit
criterion_needs_squares = { $name } needs a sum of squared errors, and family={ $family } has none
    .hint = choose by AIC, AICc, BIC, EBIC or CV
criterion_needs_likelihood = { $name } needs a likelihood, and there is none with `dispersion=estimate`, or for Poisson amounts that aren't counts
    .hint = choose by CV or by p-values; for counts, family=negbin has a likelihood
caption_mean_intervals = With { $level } intervals for the mean
quasi_is_an_option = a quasi-likelihood is an option of its family
    .hint = write `family=poisson, dispersion=estimate`, or the same with binomial
offset_is_a_term = an offset goes in the formula: y ~ x + offset(log(t))
parts_with_ar = `{ $name }` splits the rows, and `ar` has mixed each row with the one before
    .hint = run the test on a fit without `ar`; `se=HAC` allows for the autocorrelation in Chow's
caption_new_row_intervals = With { $level } intervals for a new row
