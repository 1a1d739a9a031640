//! Titles, and the choice of language.

use regfit::Interpreter;
use regfit::message::Language;
use regfit::model::Model;

use crate::support::*;

fn output(code: &str) -> String {
    let run = regfit(root(), &["-e", code]);
    assert_eq!(run.status, 0, "{}", run.err);
    run.out
}

#[test]
fn every_verb_shows_its_title_once_or_refuses_it() {
    let folder = folder(&[]);
    for verb in regfit::verbs::all() {
        let name = verb.spec.name;
        // The first line of its example that uses it, and all before that.
        let example = regfit::verbs::help::example(&verb.spec);
        let lines = Vec::from_iter(example.lines());
        let at = lines
            .iter()
            .position(|line| line.starts_with(name))
            .unwrap();
        let line = if name == "load" {
            "load cement"
        } else {
            lines[at]
        };
        let end = [" from ", " as "]
            .iter()
            .find_map(|clause| line.find(clause));
        let (start, clauses) = line.split_at(end.unwrap_or(line.len()));
        let joint = if start.contains(" with ") {
            ","
        } else {
            " with"
        };
        let before = lines[..at].join("\n");
        let code = format!("{before}\n{start}{joint} title=\"Exhibit {{1 + 1}}\"{clauses}");
        let run = regfit(folder.path(), &["-e", &code]);
        if ["assert", "set", "use"].contains(&name) {
            assert!(
                run.err.contains("has no option `title`"),
                "{code}\n{}",
                run.err
            );
        } else {
            assert_eq!(
                run.out.matches("Exhibit 2").count(),
                1,
                "{code}\n{}",
                run.err
            );
        }
    }
}

#[test]
fn a_title_goes_on_the_main_table_and_into_reports() {
    let folder = folder(&[]);
    let code = "load cement; fit y ~ .; select stepwise with title=\"Heat <b>\"";
    let run = regfit(folder.path(), &["-e", code, "--report", "r.html"]);
    let (_, after) = run.out.split_once("Heat <b>\n").unwrap();
    assert!(
        after.lines().take(2).any(|line| line.contains("Estimate")),
        "{after}"
    );
    let page = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
    assert!(page.contains("Heat &lt;b&gt;</figcaption>"));
}

#[test]
fn a_title_changes_neither_the_result_nor_its_name() {
    let json = |title: &str| {
        let code = format!("load cement; fit y ~ x1 {title} as m; predict x1=3 from m; m");
        regfit(root(), &["--json", "-e", &code]).out
    };
    assert_eq!(json("").lines().count(), 4);
    assert_eq!(json("with title=\"T\""), json(""));
    let results = Interpreter::default().run("load cement; fit y ~ x1 with title=\"T\"");
    assert!(results.unwrap()[1].downcast::<Model>().is_some());
}

#[test]
fn a_name_keeps_its_title_until_it_names_something_else() {
    let start = "load cement; quiet fit y ~ x1 with title=\"Heat\" as m";
    let count = |rest: &str| output(&format!("{start}; {rest}")).matches("Heat").count();
    assert_eq!(count("m; print m"), 2);
    assert_eq!(count("print m with title=\"Other\""), 0);
    assert_eq!(count("fit y ~ x2 as m; m"), 0);
    assert_eq!(count("let m = 1; m"), 0);
}

#[test]
fn a_script_language_covers_the_errors_found_before_it_runs() {
    let error = |code: &str| regfit(root(), &["-e", code]).err;
    assert!(error("set language=zh; fit y ~ x with see=1").contains("没有选项 `see`"));
    assert!(error("# set language=zh\nfit y ~ x with see=1").contains("has no option `see`"));
    let script = regfit::eval::Script {
        name: String::new(),
        text: "fit (y ~\nset digits=3, language=\"zh\" # why\n".to_string(),
        folder: Default::default(),
    };
    assert_eq!(script.language(), Some(Language::Chinese));
}

#[test]
fn a_failure_gives_the_language_back() {
    let folder = folder(&[]);
    let error = |code: &str| regfit(folder.path(), &["-e", code]).err;
    assert!(error("if true { set language=zh; describe }").contains("there is no table yet"));
    let told = error("report \"r.md\" { set language=zh; describe }");
    assert!(
        told.contains("还没有数据表") && told.contains("1 report block failed"),
        "{told}"
    );
}

#[test]
fn an_interpreter_keeps_its_language_to_itself() {
    let mut chinese = Interpreter::default();
    chinese.run("set language=zh").unwrap();
    assert!(failure("describe").contains("there is no table yet"));
    let results = chinese.run("load airquality; filter Ozone > 0").unwrap();
    assert_eq!(Language::current(), Language::English);
    let notes = || serde_json::to_string(&results[1].field("notes").unwrap()).unwrap();
    assert!(chinese.state.language.during(notes).contains("缺失值"));
}

#[test]
fn a_pipe_is_in_english_whatever_the_locale() {
    let mut command = command(root());
    command
        .env("LC_ALL", "zh_CN.UTF-8")
        .args(["-e", "load cement"]);
    assert!(command.output().unwrap().stdout.starts_with(b"Loaded"));
}

#[test]
fn the_command_line_speaks_chinese() {
    let help = regfit(root(), &["--help", "--language=zh"]);
    assert_eq!(help.status, 0);
    assert!(
        help.out.contains("显示帮助") && !help.out.contains("default"),
        "{}",
        help.out
    );
    let mistakes: [(&[&str], &str); 5] = [
        (&["--jsno"], "是不是 '--json'"),
        (&["--threads", "0"], "1 到 1024 之间的整数"),
        (&["--set", "a"], "名称=值"),
        (&["--check", "-i"], "同时使用"),
        (&["--json", "--json"], "只能给一次"),
    ];
    for (arguments, expected) in mistakes {
        let run = regfit(root(), &[arguments, &["--language", "zh"]].concat());
        assert_eq!(run.status, 2);
        assert!(run.err.contains(expected), "{}", run.err);
    }
}

#[test]
#[cfg(unix)]
fn the_system_gives_its_common_causes_in_chinese() {
    let folder = folder(&[("taken.csv/file", "")]);
    let error = |code: &str| regfit(folder.path(), &["--language", "zh", "-e", code]).err;
    assert!(error("load \"taken.csv\"").contains("这是一个文件夹"));
    assert!(error("load cement; save with file=\"taken.csv\"").contains("不是普通文件"));
}
