## syntax/brackets.rs

never_closed = this { $mark } is never closed
    .hint = add { $mark_2 } where it ends

## syntax/mistakes.rs

write_trim = write: { $trim }
nested_more_deep = this is nested more than { $nesting } deep
    .hint = name the inner parts with `let` or `derive`
random_effect_regfit_no = this is a random effect, and regfit has no mixed models
    .hint = to give each group its own intercept, write: factor({ $trim })
regfit_no_packages_load = regfit has no packages to load
    .hint = every method is built in: see `help`
does_not_assign_here = `<-` doesn't assign here
    .hint = write: let { $name } = { $value }
r_regfit_statement = `{ $function }(…)` is R; regfit has a statement for it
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
no_verb_help = there is no verb `{ $before }`
    .hint = `help` lists the verbs
statement_ends_too_early = the statement ends too early
something_should_follow_word = something should follow `{ $word }`
each_option_needs_value = each option needs a value
    .hint = write it like: with level=0.9
not_expected_here = `{ $word }` was not expected here
    .hint = a statement reads: VERB subject by CRITERION with name=value from NAME as NAME

## syntax/parse.rs

clause_given_twice = this clause is given twice
    .hint = keep one of the two
number_too_large = this number is too large
    .hint = the largest is about 1.8e308
