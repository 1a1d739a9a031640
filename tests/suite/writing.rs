//! No output overwrites another, and a write that fails leaves everything as it was.

use std::fs;
use std::path::Path;

use crate::support::*;

fn names(folder: &Path) -> Vec<String> {
    let entries = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = entries.collect();
    names.sort();
    names
}

#[test]
fn two_outputs_may_not_claim_one_path() {
    let clashes = [
        (
            "a_b.csv",
            r#"let v = "a/b"; save with file="{v}.csv""#,
            r#"let v = "a:b"; save with file="{v}.csv""#,
        ),
        (
            "t.csv",
            r#"save with file="t.csv""#,
            r#"save with file="x/../t.csv""#,
        ),
        (
            "p.svg",
            r#"plot y ~ x1 with file="p.svg""#,
            r#"plot y ~ x2 with file="p.svg""#,
        ),
        (
            "t.xlsx",
            r#"save with file="t.xlsx""#,
            r#"report "t.xlsx" { print 1 }"#,
        ),
        (
            "t.xlsx",
            r#"report "t.xlsx" { print 1 }"#,
            r#"save with file="t.xlsx""#,
        ),
        (
            "r_files/figure-1.svg",
            r#"plot y ~ x1 with file="r_files/figure-1.svg""#,
            r#"report "r.md" { plot y ~ x2 }"#,
        ),
        (
            "r_files/figure-1.svg",
            r#"report "r.md" { plot y ~ x2 }"#,
            r#"plot y ~ x1 with file="r_files/figure-1.svg""#,
        ),
    ];
    for (file, first, second) in clashes {
        let folder = folder(&[]);
        // A workbook's first sheet, since the rest of it holds the time.
        let contents = || {
            let bytes = fs::read(folder.path().join(file)).unwrap();
            let archive = zip::ZipArchive::new(std::io::Cursor::new(&bytes));
            let sheet =
                archive.map(|mut zip| zip.by_name("xl/worksheets/sheet1.xml").unwrap().crc32());
            sheet.map_or(bytes.clone(), |sum| sum.to_le_bytes().to_vec())
        };
        assert_eq!(
            regfit(folder.path(), &["-e", &format!("load cement; {first}")]).status,
            0
        );
        let expected = contents();
        let run = regfit(
            folder.path(),
            &[
                "-e",
                &format!("load cement; {first}; filter y > 90; {second}"),
            ],
        );
        assert!(
            run.status == 1 && run.err.contains("would write"),
            "{second}: {}",
            run.err
        );
        assert!(contents() == expected, "{second}");
    }
}

#[test]
fn the_final_report_keeps_its_path_from_the_start() {
    let folder = folder(&[("r.xlsx", "old")]);
    for script in [
        r#"load cement; save with file="r.xlsx""#,
        r#"report "r.xlsx" { print 1 }"#,
    ] {
        let run = regfit(folder.path(), &["--report", "r.xlsx", "-e", script]);
        assert!(
            run.status == 1 && run.err.contains("one is --report"),
            "{}",
            run.err
        );
        assert_eq!(fs::read(folder.path().join("r.xlsx")).unwrap(), b"old");
    }
}

#[test]
fn a_save_may_be_repeated_with_the_same_literal_name() {
    let folder = folder(&[]);
    let script = r#"load cement; keep y; save with file="t.csv"
        for i in 1:2 { filter row() == i; save with file='t.csv' }"#;
    assert_eq!(regfit(folder.path(), &["-e", script]).status, 0);
    assert_eq!(
        fs::read_to_string(folder.path().join("t.csv")).unwrap(),
        "y\n74.3\n"
    );
}

#[test]
fn a_markdown_report_that_fails_leaves_its_figures() {
    for obstacle in ["r.md/inside", "r_files/figure-2.svg/inside"] {
        let folder = folder(&[("r_files/figure-1.svg", "old"), (obstacle, "")]);
        let run = regfit(
            folder.path(),
            &[
                "--report",
                "r.md",
                "-e",
                "load cement; plot y ~ x1; plot y ~ x2",
            ],
        );
        assert!(
            run.status == 1 && run.err.contains("not a plain file"),
            "{}",
            run.err
        );
        assert_eq!(
            fs::read(folder.path().join("r_files/figure-1.svg")).unwrap(),
            b"old"
        );
    }
}

#[test]
fn a_workbook_keeps_awkward_text_as_it_is() {
    let folder = folder(&[]);
    let texts = [
        "=1+1",
        "<r><t>a</t></r>",
        "a & b",
        "_x0041_",
        "</t></is><f>1</f>",
        "销售",
    ];
    let table = load(&[
        ("<b>".to_string(), texts.to_vec()),
        ("x".to_string(), vec!["1"; 6]),
    ]);
    let run = regfit(
        folder.path(),
        &[
            "--json",
            "-e",
            &format!("{table}save with file=\"t.xlsx\"; load \"t.xlsx\""),
        ],
    );
    let loaded: serde_json::Value = serde_json::from_str(run.out.lines().last().unwrap()).unwrap();
    assert_eq!(
        list(&loaded["rows"])
            .iter()
            .map(|row| row["<b>"].as_str().unwrap())
            .collect::<Vec<_>>(),
        texts
    );
    assert_eq!(names(folder.path()), ["t.xlsx"]);
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    use super::*;
    use crate::command_line::limited;

    #[test]
    fn a_write_that_runs_out_of_room_changes_nothing() {
        let scripts = [
            r#"save with file="t.csv""#,
            r#"save with file="t.xlsx""#,
            r#"report "r.md" { plot penalties; for i in 1:5000 { print "a line that makes the report long" } }"#,
        ];
        let old = ["t.csv", "t.xlsx", "r.md", "r_files/figure-1.svg"];
        for script in scripts {
            let folder = folder(&old.map(|name| (name, "old")));
            let run = limited(
                folder.path(),
                "-f 100",
                &format!("simulate n=20000, beta=[1]; {script}"),
            );
            assert!(
                run.status == 1 && run.err.contains("free some space"),
                "{}",
                run.err
            );
            assert!(
                run.err.starts_with("Error") && !run.err.contains("figure"),
                "{}",
                run.err
            );
            assert!(
                old.iter()
                    .all(|name| fs::read(folder.path().join(name)).unwrap() == b"old")
            );
            assert_eq!(
                names(folder.path()).len() + names(&folder.path().join("r_files")).len(),
                5
            );
        }
    }

    #[test]
    fn a_signal_during_a_write_leaves_no_hidden_file() {
        let script = r#"simulate n=1000000, beta=[1, 1, 1]; save with file="out/t.xlsx""#;
        let unstoppable = cfg!(target_os = "linux").then_some(libc::SIGKILL);
        for signal in [libc::SIGINT, libc::SIGTERM].into_iter().chain(unstoppable) {
            let folder = folder(&[]);
            let out = folder.path().join("out");
            let mut command = command(folder.path());
            // A shell starts its background jobs with SIGINT ignored, and children inherit that.
            // SAFETY: `signal` may be called between fork and exec.
            unsafe {
                std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                    libc::signal(libc::SIGINT, libc::SIG_DFL);
                    Ok(())
                })
            };
            let mut child = command
                .args(["-e", script])
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            BufReader::new(child.stdout.as_mut().unwrap())
                .read_line(&mut String::new())
                .unwrap();
            // The folder is made as the write begins.
            while !out.exists() && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
            // SAFETY: this only sends a signal, to the test's own child.
            unsafe { libc::kill(child.id() as i32, signal) };
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            assert_eq!(names(&out), [""; 0]);
        }
    }

    #[test]
    fn a_rewrite_keeps_the_owner_the_group_and_the_mode() {
        let folder = folder(&[("t.csv", "old")]);
        let path = folder.path().join("t.csv");
        // Only an administrator can give the file away; for anyone else the mode is what is tested.
        let _ = chown(&path, Some(1234), Some(5678));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        let access = || {
            path.metadata()
                .map(|file| (file.uid(), file.gid(), file.mode()))
                .unwrap()
        };
        let before = access();
        assert_eq!(
            regfit(
                folder.path(),
                &["-e", r#"load cement; save with file="t.csv""#]
            )
            .status,
            0
        );
        assert!(access() == before && fs::read(&path).unwrap() != b"old");
    }

    #[test]
    fn a_dangling_link_stays_a_link_and_its_target_is_written() {
        let folder = folder(&[("a/other", "")]);
        let folder = folder.path();
        for (link, target) in [
            ("t.csv", "a/next.csv"),
            ("a/next.csv", "../b/real.csv"),
            ("loop.csv", "loop.csv"),
        ] {
            symlink(target, folder.join(link)).unwrap();
        }
        let save = |name: &str| {
            regfit(
                folder,
                &["-e", &format!("load cement; save with file=\"{name}\"")],
            )
            .status
        };
        assert_eq!([save("t.csv"), save("loop.csv")], [0, 1]);
        assert!(
            ["t.csv", "a/next.csv", "loop.csv"]
                .iter()
                .all(|link| folder.join(link).is_symlink())
        );
        assert_eq!(
            fs::read_to_string(folder.join("b/real.csv"))
                .unwrap()
                .lines()
                .count(),
            14
        );
    }
}
