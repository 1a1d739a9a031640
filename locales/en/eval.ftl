## eval/check.rs

column_name_brackets_goes = a column's name with brackets goes in backticks: `{ $expr }`
verb_takes_no_parentheses = `{ $name }` is a verb, and takes no parentheses
    .hint = it is written: { $usage }
includes_itself = "{ $name }" includes itself
    .hint = a script can't be included while it is running
scripts_included_more_deep = scripts are included more than { $include_depth } deep

## eval/mod.rs

host_does_not_write = this host does not write files, such as { $path }

## eval/report.rs

failed = { $report_blocks } failed

## eval/statement.rs

method_needs_verb = `{ $name }` is a method, and needs its verb
    .hint = write: select { $name }
column_use_all_any = for a column, use all(…) or any(…)
set_not_value_like = --set { $name }={ $typed } is not a value like this parameter's default
no_verb = there is no verb `{ $verb }`
