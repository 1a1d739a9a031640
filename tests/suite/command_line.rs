//! Flags, paths and exit statuses.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use crate::support::*;

#[test]
fn paths_start_from_the_script_unless_they_are_typed() {
    let script = "\u{feff}param data = \"t.csv\"\r\nparam k = 1\r\ninclude \"lib/read.reg\"\r\nquiet load data\r\nprint sum(x) * k, inner\r\n";
    let files = [
        ("a/s.reg", script),
        ("a/t.csv", "x\n1\n2"),
        ("t.csv", "x\n10\n20"),
        ("a/lib/read.reg", "quiet load \"t.csv\"; let inner = sum(x)"),
        ("a/lib/t.csv", "x\n7"),
    ];
    let folder = folder(&files);
    assert_eq!(regfit(folder.path(), &["a/s.reg"]).out, "3 7\n");
    assert_eq!(
        regfit(
            folder.path(),
            &["a/s.reg", "--set", "data=t.csv", "--set", "k=2"]
        )
        .out,
        "60 7\n"
    );
    assert_eq!(
        regfit(folder.path(), &["a/s.reg", "--set", "date=t.csv"]).status,
        2
    );
}

#[test]
fn the_whole_script_is_checked_before_it_runs() {
    let run = regfit(
        root(),
        &["-e", "print 1; if false { select lasso(lamda=1) }"],
    );
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    let run = regfit(root(), &["--check", "-e", "load \"absent.csv\"; print 1"]);
    assert_eq!((run.status, run.out.as_str()), (0, ""));
    assert_eq!(
        regfit(root(), &["--report", "a.pdf", "-e", "print 1"]).status,
        2
    );
}

/// The status and stderr of a piped script whose stdout no one reads.
fn unread(folder: &Path, arguments: &[&str], script: &str) -> (Option<i32>, String) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = command(folder)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(writer)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(format!("for i in 1:20000 {{ print i }}; {script}").as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn a_closed_pipe_quietly_ends_a_script_that_only_prints() {
    assert_eq!(
        unread(root(), &[], "print no_such_name"),
        (Some(0), String::new())
    );
}

#[test]
fn a_closed_pipe_stops_no_file_and_no_assertion() {
    let folder = folder(&[("part.reg", "load cement; save with file=\"part.csv\"")]);
    let runs: [(&[&str], &str, &str); 6] = [
        (&["--report", "r.html"], "print 1", "r.html"),
        (&[], "load cement; save with file=\"t.csv\"", "t.csv"),
        (
            &["--json"],
            "load cement; save with file=\"j.csv\"",
            "j.csv",
        ),
        (&[], "plot penalties with file=\"p.svg\"", "p.svg"),
        (&[], "report \"b.md\" { print 1 }", "b.md"),
        (&[], "include \"part.reg\"", "part.csv"),
    ];
    for (arguments, script, file) in runs {
        assert_eq!(
            unread(folder.path(), arguments, script),
            (Some(0), String::new())
        );
        assert!(folder.path().join(file).exists(), "{file}");
    }
    let (status, said) = unread(folder.path(), &[], "assert false");
    assert!(
        status == Some(1) && said.contains("does not hold"),
        "{said}"
    );
}

#[test]
fn json_gives_the_results_inside_blocks_and_an_error_names_its_block() {
    let folder = folder(&[]);
    let script = "for g in [\"a\", \"b\"] { report \"{g}.md\" { load cement; assert g == \"a\"; fit y ~ x1 } }";
    let run = regfit(folder.path(), &["--json", "-e", script]);
    let results: Vec<serde_json::Value> = run
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(results.len(), 4);
    assert_eq!(results[1]["coef"], last("load cement; fit y ~ x1")["coef"]);
    assert!(
        run.err.contains("report block for b.md") && !run.err.contains("a.md"),
        "{}",
        run.err
    );
}

#[test]
fn quiet_still_tells_what_was_left_out() {
    let folder = folder(&[]);
    let note = "Left out 37 rows with a missing or infinite value.";
    let run = regfit(
        folder.path(),
        &[
            "--report",
            "r.md",
            "-e",
            "quiet load airquality; quiet plot Ozone ~ Wind",
        ],
    );
    assert!(
        run.out.is_empty() && run.err == format!("Note: {note}\n"),
        "{}",
        run.err
    );
    assert!(
        std::fs::read_to_string(folder.path().join("r.md"))
            .unwrap()
            .contains(note)
    );
    let run = regfit(
        folder.path(),
        &["-e", "quiet load airquality; plot Ozone ~ Wind"],
    );
    assert!(run.out.contains(note) && run.err.is_empty());
}

#[test]
#[cfg(unix)]
fn the_deepest_nesting_fits_a_small_stack() {
    let script = format!("print {}-2{}", "abs(".repeat(60), ")".repeat(60));
    let run = limited(root(), "-s 256", &script);
    assert_eq!((run.status, run.out.as_str()), (0, "2\n"), "{}", run.err);
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error() {
    let run = limited(root(), "-v 300000", "let a = seq(1, 50000000)");
    assert!(
        run.status == 1 && run.err.contains("ran out of memory"),
        "{}",
        run.err
    );
}

/// Runs a script under one of the shell's `ulimit`s.
#[cfg(unix)]
pub fn limited(folder: &Path, limit: &str, script: &str) -> Run {
    let shell = format!("ulimit {limit} && exec \"$0\" --threads 1 -e \"$1\"");
    let mut command = std::process::Command::new("sh");
    let output = command
        .current_dir(folder)
        .args(["-c", &shell, env!("CARGO_BIN_EXE_regfit"), script])
        .output()
        .unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[test]
fn output_fits_the_width_and_control_characters_stay_text() {
    let script = "load mtcars; derive g = ifelse(am == 1, \"a\u{1b}[2J\", \"B\"); describe; fit mpg ~ wt + g; select subsets; diagnose; plot residuals; help";
    let output = String::from_utf8(
        command(root())
            .env("COLUMNS", "50")
            .args(["-e", script])
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    assert!(output.contains("a␛[2J") && !output.contains('\u{1b}'));
    assert_eq!(
        output
            .lines()
            .find(|line| unicode_width::UnicodeWidthStr::width(*line) > 50),
        None
    );
    assert!(
        regfit(root(), &["--completions", "bash"])
            .out
            .contains("--threads")
    );
}
