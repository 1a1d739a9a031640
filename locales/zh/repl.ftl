command_needs_file = { $name } 需要文件名
command_example = 请写成：{ $name } { $example }
saved_statements = 语句已保存到 { $file }。
noun_command = 命令

terminal_cannot_read = 无法读取终端：{ $cause }
ctrl_c_cannot_caught = 无法捕获 Ctrl-C：{ $cause }
line_not_utf_text = 这一行不是 UTF-8 文本
set_terminal_encoding_utf = 请把终端的编码设为 UTF-8

## The banner and the commands

repl_banner = regfit { $version }。输入 `help` 查看简介，输入 :help 查看交互命令，按 Ctrl-D 退出。
repl_list = 列出数据表、模型和变量。
repl_save = 把运行成功的语句保存为脚本。
repl_report = 把这些语句写成报告；也可用 .md、.tex、.docx 或 .xlsx。
repl_help = 显示本表。Tab 补全，Ctrl-R 搜索历史，Ctrl-C 中止语句。
repl_quit = 退出；也可按 Ctrl-D。
repl_wrote = 已写出 { $file }。
repl_header_command = 命令
repl_header_does = 作用
repl_header_name = 名称
repl_header_kind = 类型
repl_header_holds = 内容
repl_current_table = （当前数据表）
repl_current_model = （当前模型）
