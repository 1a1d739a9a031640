## Rows and columns

noun_column = 列
type_name_backticks = 输入这个列名时要带上反引号
row_by_number = 第 { $number } 行
row_with_label = 第 { $number } 行（{ $label }）
column_type_number = 数值
column_type_logical = 逻辑值
column_type_text = 文本
column_type_date = 日期
column_type_mixed = 混合类型

## Files

table_too_large_for_sheet = 一张工作表最多容纳 { $sheet_rows } 行、{ $sheet_columns } 列，放不下这个数据表
    .hint = 请保存为 .csv
checksum_of_changed_file = 未知：文件在读入后已被改动

## The bundled tables

about_airquality = 1973 年纽约的臭氧浓度与天气
source_airquality = Chambers、Cleveland、Kleiner 和 Tukey，1983
about_cement = 水泥凝固时放出的热量（Hald 数据）
source_cement = Woods、Steinour 和 Starke，1932
about_longley = 就业人数与六个高度共线的经济指标
source_longley = Longley，1967
about_mtcars = 32 款汽车的油耗与设计参数
source_mtcars = Henderson 和 Velleman，1981
about_sales = 销售额、可支配收入与两个价格指数
source_sales = Li、Lin、Wang、Sun 和 Liao，《应用回归分析》表 6.1
about_swiss = 1888 年前后瑞士 47 个地区的生育率
source_swiss = Mosteller 和 Tukey，1977
about_birthwt = 189 例分娩的低出生体重及其危险因素
source_birthwt = Hosmer 和 Lemeshow，1989
about_warpbreaks = 54 台织机的断纱次数，按羊毛种类和张力分组
source_warpbreaks = Tippett，1950
about_grunfeld = 1935—1954 年美国 11 家企业的投资
source_grunfeld = Grunfeld，1958；经 Kleiber 和 Zeileis（2010）订正
