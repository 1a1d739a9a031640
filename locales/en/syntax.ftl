## Statements that don't parse

never_closed = this { $mark } is never closed
    .hint = add { $closing } where it ends
write_it_so = write: { $fixed }
nested_too_deep = this is nested more than { $limit } deep
    .hint = name the inner parts with `let` or `derive`
random_effect = this is a random effect, and regfit has no mixed models
    .hint = to give each group its own intercept, write: factor({ $group })
no_packages = regfit has no packages to load
    .hint = every method is built in: see `help`
does_not_assign_here = `<-` doesn't assign here
    .hint = write: let { $name } = { $value }
call_from_r = `{ $function }(…)` is R; regfit has a statement for it
    .hint = write: { $fixed }
something_should_follow = something should follow this `{ $last }`
text_must_hold_expression = `{"{"}…{"}"}` in text must hold an expression
    .hint = write `{"{"}{"{"}` for a plain brace
not_whole_definition = this is not a whole definition
    .hint = write it like: let x = 1
not_whole_loop = this is not a whole loop
    .hint = write it like: for x in [1, 2] {"{"} print x {"}"}
not_whole_if = this is not a whole `if`
    .hint = write it like: if x == 1 {"{"} print x {"}"} else {"{"} print 0 {"}"}
not_whole_report_block = this is not a whole report block
    .hint = write it like: report "out.html" {"{"} fit y ~ . {"}"}
statement_has_unknown_verb = there is no verb `{ $word }`
    .hint = `help` lists the verbs
statement_ends_too_early = the statement ends too early
something_should_follow_word = something should follow `{ $word }`
each_option_needs_value = each option needs a value
    .hint = write it like: with level=0.9
not_expected_here = `{ $word }` was not expected here
    .hint = a statement reads: VERB subject by CRITERION with name=value from NAME as NAME
clause_given_twice = this clause is given twice
    .hint = keep one of the two
number_too_large = this number is too large
    .hint = the largest is about 1.8e308

## Mistakes that have a repair

name_needs_backticks = a name such as `{ $name }` needs backticks around it
spelled_otherwise = `{ $foreign }` is spelled `{ $ours }`
comparison_has_two_sides = a comparison has only two sides
wide_mark = `{ $wide }` is a full-width or typographic mark; regfit needs the plain `{ $plain }`
bare_file_name = a file name goes in quotes
assignment_or_formula = to model `{ $name }`, use `fit` and `~`; to make it, use `derive` or `let`
assignment_needs_let = a variable is made with `let`, and a column with `derive`
verb_misspelt = there is no verb `{ $word }`; did you mean `{ $near }`?
verb_called_like_function = `{ $verb }` takes no parentheses
clause_misspelt = `{ $word }` is not a clause; did you mean `{ $clause }`?
comma_missing = a comma is missing
options_follow_with = options follow the word `with`
plus_missing = terms are joined by `+`; a name with spaces goes in backticks
tilde_missing = `~` goes between the response and the terms
comma_or_backticks_missing = a comma is missing; a name with spaces goes in backticks

## syntax/repairs.rs

phrase_goes_in_quotes = a topic of several words goes in quotes
plot_column_in_brackets = the column of `{ $kind }` goes in brackets
groups_go_in_list = several columns after `by` go in a list
