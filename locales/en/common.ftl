## Lists and counts

list_separator = ,{" "}
list_and_more = { $shown } and { $more } more
count_cells = { $digits } { $count ->
        [one] cell
       *[other] cells
    }
count_clusters = { $digits } { $count ->
        [one] cluster
       *[other] clusters
    }
count_coefficients = { $digits } { $count ->
        [one] coefficient
       *[other] coefficients
    }
count_columns = { $digits } { $count ->
        [one] column
       *[other] columns
    }
count_distinct_models = { $digits } { $count ->
        [one] distinct model
       *[other] distinct models
    }
count_draws = { $digits } { $count ->
        [one] draw
       *[other] draws
    }
count_empty_columns = { $digits } { $count ->
        [one] empty column
       *[other] empty columns
    }
count_empty_rows = { $digits } { $count ->
        [one] empty row
       *[other] empty rows
    }
count_files = { $digits } { $count ->
        [one] file
       *[other] files
    }
count_groups = { $digits } { $count ->
        [one] group
       *[other] groups
    }
count_items = { $digits } { $count ->
        [one] item
       *[other] items
    }
count_models = { $digits } { $count ->
        [one] model
       *[other] models
    }
count_new_cells = { $digits } { $count ->
        [one] new cell
       *[other] new cells
    }
count_nonzero_coefficients = { $digits } { $count ->
        [one] nonzero coefficient
       *[other] nonzero coefficients
    }
count_predictors = { $digits } { $count ->
        [one] predictor
       *[other] predictors
    }
count_report_blocks = { $digits } { $count ->
        [one] report block
       *[other] report blocks
    }
count_rows = { $digits } { $count ->
        [one] row
       *[other] rows
    }
count_steps = { $digits } { $count ->
        [one] step
       *[other] steps
    }
count_summary_rows = { $digits } { $count ->
        [one] summary row
       *[other] summary rows
    }
count_tables = { $digits } { $count ->
        [one] table
       *[other] tables
    }
count_terms = { $digits } { $count ->
        [one] term
       *[other] terms
    }
count_test_rows = { $digits } { $count ->
        [one] test row
       *[other] test rows
    }
count_values = { $digits } { $count ->
        [one] value
       *[other] values
    }

## Unknown names

unknown_name = there is no { $what } `{ $name }`
letter_case_matters = letter case matters: did you mean `{ $near }`?
did_you_mean = did you mean `{ $near }`?
choices_are = the choices are { $choices }

## Limits and failures

would_need_gb_memory = { $what } would need { $size } GB of memory ({ $rows } × { $columns } numbers), and the limit is { $limit } GB
    .hint = { $fix }
made_table_too_large = this would make { $rows } rows of { $columns } columns, and the limit is { $limit } cells
    .hint = `keep` only the columns that you need first
eigenvalue_problem_did_not = an eigenvalue problem did not converge

## Values

expected_finite_number = expected a finite number
expected_number_found = expected a number, found { $found }
past_limit = { $number } is past the limit of { $most }
expected_whole_number_least = expected a whole number of at least { $least }, found { $number }
expected_text_quotes_found = expected text in quotes, found { $found }
expected_truth_value = expected true or false, found { $found }
expected_value_column_values = expected a value or a column of values, found { $found }
value_has_no_fields = { $found } has no fields
noun_field = field
values_cut_short = { $shown }, … ({ $count } in all)
value_is_missing = a missing value
value_is_number = a number
value_is_truth = true or false
value_is_text = text
value_is_column = a { $kind } column
value_is_list = a list
value_is_record = a set of named values
value_is_table = a table
value_is_model = a model
value_is_result = a result of `{ $kind }`

## Long work

stopped_ctrl_c_nothing = stopped by Ctrl-C; nothing was changed
thread_cannot_started = a thread can't be started: { $cause }
work_ended_without_result = the work ended without a result
said_of = { $name }: { $note }
