column_name_brackets_goes = a column's name with brackets goes in backticks: `{ $expr }`
verb_takes_no_parentheses = `{ $name }` is a verb, and takes no parentheses
    .hint = it is written: { $usage }
includes_itself = "{ $name }" includes itself
    .hint = a script can't be included while it is running
includes_too_deep = scripts are included more than { $include_depth } deep

host_does_not_write = this host does not write files, such as { $path }

report_blocks_failed = { $report_blocks } failed

method_needs_verb = `{ $name }` is a method, and needs its verb
    .hint = write: select { $name }
column_use_all_any = for a column, use all(…) or any(…)
param_value_is_unlike = --set { $name }={ $typed } is not a value like this parameter's default
no_verb = there is no verb `{ $verb }`

## The summary of report blocks

batch_caption = Reports: { $written } written, { $failed } failed
batch_file = File
batch_outcome = Outcome
batch_written = written
batch_failed = failed: { $error }
