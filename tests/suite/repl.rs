//! The REPL's loop and its commands, driven through a pipe.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use crate::support::*;

fn session(folder: &Path, arguments: &[&str], lines: &[&str]) -> Run {
    let mut command = command(folder);
    command
        .arg("-i")
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all((lines.join("\n") + "\n").as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[test]
fn the_loop_survives_errors_joins_open_lines_and_quits() {
    let lines = [
        "let a = a + 1",
        "let a = nothing",
        ":lst",
        "print sum([a,",
        "100])",
        ":list",
        ":quit",
        "print 777",
    ];
    let run = session(root(), &["-e", "let a = 20"], &lines);
    assert_eq!(run.status, 0);
    assert!(
        run.out.contains("121\n") && run.out.contains("What it holds") && !run.out.contains("777"),
        "{}",
        run.out
    );
    assert!(
        run.err.contains("`nothing`") && run.err.contains("did you mean `:list`"),
        "{}",
        run.err
    );
}

#[test]
fn a_saved_session_repeats_its_results_from_another_folder() {
    let folder = folder(&[("t.csv", "x\n1\n2\n")]);
    let lines = [
        "quiet load \"t.csv\"",
        "let total = sum(x)",
        "fit y ~ x",
        "quiet simulate n=5, beta=[1]",
        "print total, sum(y)",
        ":save out/s.reg",
    ];
    let run = session(folder.path(), &["--seed", "7"], &lines);
    let again = regfit(folder.path(), &["out/s.reg"]);
    assert!(
        again.status == 0 && again.out.starts_with("3 ") && run.out.contains(&again.out),
        "{}",
        again.err
    );
    assert!(
        !fs::read_to_string(folder.path().join("out/s.reg"))
            .unwrap()
            .contains("fit y")
    );
}

#[test]
fn a_later_line_may_write_the_same_name_again() {
    let folder = folder(&[]);
    let round = [
        "plot y ~ x1 with file=\"p.svg\"",
        "plot y ~ x2",
        ":report r.md",
        ":save s.reg",
    ];
    let lines = [&["load cement"][..], &round, &["print 777"], &round].concat();
    let run = session(folder.path(), &["--report", "r.md"], &lines);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    for name in ["r.md", "s.reg"] {
        assert!(
            fs::read_to_string(folder.path().join(name))
                .unwrap()
                .contains("777")
        );
    }
    let again = regfit(folder.path(), &["s.reg"]);
    assert_eq!(again.status, 0, "{}", again.err);
}
