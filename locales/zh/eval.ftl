column_name_brackets_goes = 带括号的列名要加反引号：`{ $expr }`
verb_takes_no_parentheses = `{ $name }` 是命令，后面不加括号
    .hint = 写法：{ $usage }
includes_itself = "{ $name }" 包含了它自身
    .hint = 不能包含正在运行的脚本
includes_too_deep = 脚本的嵌套包含超过了 { $include_depth } 层

host_does_not_write = 当前宿主程序不写文件，无法写入 { $path }

report_blocks_failed = 有 { $report_blocks }失败

method_needs_verb = `{ $name }` 是方法，前面要有命令
    .hint = 请写成：select { $name }
column_use_all_any = 对整列判断，请用 all(…) 或 any(…)
param_value_is_unlike = --set { $name }={ $typed } 的值与该参数的默认值不是同一类型
no_verb = 没有 `{ $verb }` 这个命令

## The summary of report blocks

batch_caption = 报告：已写出 { $written } 份，失败 { $failed } 份
batch_file = 文件
batch_outcome = 结果
batch_written = 已写出
batch_failed = 失败：{ $error }
