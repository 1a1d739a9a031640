
file_cannot_be_restored = 写入失败，且 { $path } 未能恢复原样：{ $cause }
file_cannot_be_written = 无法写入 { $path }：{ $cause }
free_some_space = 请腾出一些空间；原有文件未受影响
close_other_program = 请关闭正在使用它的程序，或换一个文件名；原有文件未受影响
write_to_another_name = 请换一个文件名；原有文件未受影响

table_not_script = { $name } 是数据表，不是脚本
load_table_instead = 可以试试：regfit -i -e 'load "{ $name }"'
input_cannot_read = 无法读取输入：{ $cause }
threads_cannot_started = 无法启动 { $threads } 个线程：{ $cause }
noun_script_param = 脚本参数
check_needs_script = --check 需要一个脚本


target_is_not_plain = 它不是普通文件
target_is_read_only = 它是只读文件
target_is_locked = 它已被其他程序锁定
progress_with_seconds = { $label }（{ $seconds } 秒）
memory_ran_out = 错误：regfit 内存不足
    {"  "}提示：请减少行数或列数，或关闭其他程序

## --help

program_about = 线性模型的拟合、选择与评价。不给脚本时进入交互模式，在其中输入 `help` 可查看简介
program_usage = 用法：regfit [选项] [脚本]
program_arguments = 参数：
program_options = 选项：
program_example = 试一试：regfit -e 'load cement; fit y ~ .; select stepwise by AIC'
flag_script = .reg 脚本文件
flag_eval = 运行这段代码
flag_interactive = 运行脚本后进入交互模式
flag_json = 每个结果输出为一行 JSON 对象
flag_report = 同时写出报告：.html、.md、.tex、.docx 或 .xlsx（可多次使用）
flag_set = 改写 `param` 的值（可多次使用）
flag_check = 只检查脚本，不运行
flag_language = 结果和错误信息所用的语言：en 或 zh（默认：终端的区域设置，否则为 en）
flag_seed = 随机种子（默认：1）
flag_threads = 使用的线程数（默认：全部核心）
flag_completions = 输出 shell 的补全脚本：bash、elvish、fish、powershell 或 zsh
flag_reference = 以 Markdown 格式输出语言参考
flag_help = 显示帮助
flag_version = 显示版本

## Wrong usage

usage_error = 错误：{ $problem }
usage_see_help = 详细说明见 '--help'。
usage_unexpected = 无法识别参数 '{ $flag }'
usage_needs_value = '{ $flag }' 需要一个值
usage_wrong_value = '{ $flag }' 不能取 '{ $value }'
usage_refused_value = '{ $flag }' 不能取 '{ $value }'：{ $cause }
usage_repeated = '{ $flag }' 只能给一次
usage_conflict = '{ $flag }' 不能与 '{ $other }' 同时使用
usage_not_unicode = 有参数不是 UTF-8 文本
usage_not_understood = 无法识别这些参数
usage_near_flag = 是不是 '{ $near }'？
usage_choices = 可选的有 { $values }
usage_not_assignment = 请写成“名称=值”
usage_out_of_range = 必须是 { $least } 到 { $most } 之间的整数
