## Labels

error_label = 错误：
warning_label = 警告：
hint_label = 提示：
note_label = 注：
fault_is_here = 此处
warning_in_report = 警告：{ $warning }

## Reports

report_note_label = 注：
table_number = 表 { $number }
figure_number = 图 { $number }
table_continued = （续表）
report_contents = 目录
report_source = 源代码
report_sheet = 报告

## How to repeat a report

repeat_heading = 如何复现
repeat_from_start = 本报告由 regfit { $version } 生成，随机数种子为 { $seed }{ $params }。
repeat_after_draws = 本报告由 regfit { $version } 生成，接续脚本此前的随机抽样，随机数种子为 { $seed }{ $params }。
repeat_inputs = 输入文件
repeat_file = 文件

## Failures

workbook_not_made = 无法生成 Excel 工作簿：{ $cause }
word_file_not_made = 无法生成 Word 文件：{ $cause }
output_not_written = 无法写出结果：{ $cause }
in_report_block = 此错误出现在生成 { $file } 的 report 块中
