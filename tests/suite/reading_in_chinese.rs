//! What tables, expressions and formulas say in Chinese, and what stays the same in every language.

use regfit::message::{Language, Noun, counted, listed};
use regfit::table::read::{Loaded, Options, read_text};

use crate::support::failure;

fn read(text: &str) -> Loaded {
    read_text(&text.as_bytes().to_vec().into(), &Options::default()).unwrap()
}

#[test]
fn errors_hold_no_english_fragments() {
    let cases = [
        ("load cement; fti y ~ .", "找不到命令 `fti`"),
        ("load cement; fit y ~ x1 x2", "各项之间要用 `+` 连接"),
        ("load cement; fit y ~ x1 / x2", "不能用在公式的两项之间"),
        ("load cement; fit y ~ log(x1 - 1)", "在第 2 行是无穷大"),
        (
            "load mtcars; fit mpg ~ wt with weights=model",
            "权重必须是数值",
        ),
        ("load mtcars; print sqrt(model)", "得到的却是文本列"),
        ("print sqrt([1, -1])", "在第 2 个元素处没有定义"),
        ("print c(1, 2)", "列表用方括号表示"),
        ("load \"\"\"\nx;y\n1,234;1\n\"\"\"", "如果 1,234 小于一千"),
    ];
    for (script, wanted) in cases {
        let in_chinese = Language::Chinese.during(|| failure(script));
        assert!(in_chinese.contains(wanted), "{script}: {in_chinese}");
    }
}

#[test]
fn notes_take_the_language_in_which_they_are_shown() {
    let loaded = read("a,b\n$1,$2\n$3,$4\n");
    let shown = |language: Language| language.during(|| loaded.notes[0].to_string());
    assert_eq!(shown(Language::English), "Dropped currency signs: a, b.");
    assert_eq!(shown(Language::Chinese), "已去掉货币符号：a、b。");
}

#[test]
fn the_form_that_a_saved_model_records_has_no_language() {
    Language::Chinese.during(|| {
        let loaded = read("a;b\n1;2\n3;4\n");
        assert_eq!(loaded.form, "semicolon-separated");
        assert_eq!(loaded.form_in_words.to_string(), "分号分隔");
    });
}

#[test]
fn counts_have_their_measure_words() {
    let counts = [(3, Noun::Row), (2, Noun::Column), (5, Noun::Model)];
    let list = listed(&counts.map(|(count, noun)| counted(count, noun)));
    let shown = Language::Chinese.during(|| list.to_string());
    assert_eq!(shown, "3 行、2 列、5 个模型");
}
