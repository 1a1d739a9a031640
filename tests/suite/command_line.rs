//! Flags, paths and exit statuses.

use std::io::Write;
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
    assert_eq!(regfit(folder.path(), &["a/s.reg", "--set", "data=t.csv", "--set", "k=2"]).out, "60 7\n");
    assert_eq!(regfit(folder.path(), &["a/s.reg", "--set", "date=t.csv"]).status, 2);
}

#[test]
fn the_whole_script_is_checked_before_it_runs() {
    let run = regfit(root(), &["-e", "print 1; if false { select lasso(lamda=1) }"]);
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    let run = regfit(root(), &["--check", "-e", "load \"absent.csv\"; print 1"]);
    assert_eq!((run.status, run.out.as_str()), (0, ""));
    assert_eq!(regfit(root(), &["--report", "a.pdf", "-e", "print 1"]).status, 2);
}

#[test]
fn piped_input_runs_and_a_closed_pipe_ends_quietly() {
    let mut child =
        command(root()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"for i in 1:100000 { print i }; assert false").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &[][..]));
}

#[test]
fn output_fits_the_width_and_control_characters_stay_text() {
    let script = "load mtcars; derive g = ifelse(am == 1, \"a\u{1b}[2J\", \"B\"); describe; fit mpg ~ wt + g; select subsets; diagnose; plot residuals; help";
    let output =
        String::from_utf8(command(root()).env("COLUMNS", "50").args(["-e", script]).output().unwrap().stdout).unwrap();
    assert!(output.contains("a␛[2J") && !output.contains('\u{1b}'));
    assert_eq!(output.lines().find(|line| unicode_width::UnicodeWidthStr::width(*line) > 50), None);
    assert!(regfit(root(), &["--completions", "bash"]).out.contains("--threads"));
}
