## Statements that don't parse

never_closed = 这个 { $mark } 没有闭合
    .hint = 请在结束处补上 { $closing }
write_it_so = 请写成：{ $fixed }
nested_too_deep = 嵌套超过了 { $limit } 层
    .hint = 请先用 `let` 或 `derive` 给内层的部分命名
random_effect = 这是随机效应，而 regfit 不支持混合效应模型
    .hint = 要让每组有各自的常数项，请写：factor({ $group })
no_packages = regfit 不需要加载程序包
    .hint = 所有方法都是内置的，参见 `help`
does_not_assign_here = 这里不用 `<-` 赋值
    .hint = 请写成：let { $name } = { $value }
call_from_r = `{ $function }(…)` 是 R 的写法，regfit 有对应的语句
    .hint = 请写成：{ $fixed }
something_should_follow = 这个 `{ $last }` 后面缺少内容
text_must_hold_expression = 文本中的 `{"{"}…{"}"}` 里必须是表达式
    .hint = 要表示花括号本身，请写 `{"{"}{"{"}`
not_whole_definition = 定义不完整
    .hint = 写法如：let x = 1
not_whole_loop = 循环不完整
    .hint = 写法如：for x in [1, 2] {"{"} print x {"}"}
not_whole_if = `if` 语句不完整
    .hint = 写法如：if x == 1 {"{"} print x {"}"} else {"{"} print 0 {"}"}
not_whole_report_block = 报告块不完整
    .hint = 写法如：report "out.html" {"{"} fit y ~ . {"}"}
statement_has_unknown_verb = 找不到命令 `{ $word }`
    .hint = `help` 会列出所有命令
statement_ends_too_early = 语句没有写完
something_should_follow_word = `{ $word }` 后面缺少内容
each_option_needs_value = 每个选项都要有取值
    .hint = 写法如：with level=0.9
not_expected_here = 这里不应出现 `{ $word }`
    .hint = 语句的格式是：命令 对象 by 准则 with 选项=值 from 名称 as 名称
clause_given_twice = 这个子句写了两次
    .hint = 请只保留一个
number_too_large = 这个数太大了
    .hint = 最大约为 1.8e308

## Mistakes that have a repair

name_needs_backticks = `{ $name }` 这样的名称要用反引号括起来
spelled_otherwise = `{ $foreign }` 在这里写作 `{ $ours }`
comparison_has_two_sides = 一次比较只能有左右两边，不能连写
wide_mark = `{ $wide }` 是全角或排版用的符号，这里要用英文半角的 `{ $plain }`
bare_file_name = 文件名要加引号
assignment_or_formula = 要对 `{ $name }` 建模，请用 `fit` 和 `~`；要生成它，请用 `derive` 或 `let`
assignment_needs_let = 定义变量要用 `let`，生成列要用 `derive`
verb_misspelt = 找不到命令 `{ $word }`，是不是要写 `{ $near }`？
verb_called_like_function = `{ $verb }` 后面不用加括号
clause_misspelt = 没有 `{ $word }` 子句，是不是要写 `{ $clause }`？
comma_missing = 缺少逗号
options_follow_with = 选项要写在 `with` 后面
plus_missing = 各项之间要用 `+` 连接；含空格的名称要用反引号括起来
tilde_missing = 因变量和各项之间要写 `~`
comma_or_backticks_missing = 缺少逗号；含空格的名称要用反引号括起来
phrase_goes_in_quotes = 由几个词组成的主题要加引号
plot_column_in_brackets = `{ $kind }` 的变量要写在括号里
groups_go_in_list = `by` 后面的多个变量要写成列表
