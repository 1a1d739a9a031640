//! Files that are large enough to be mapped into memory.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use regfit::table::read::{self, Options, Source};

use crate::support::*;

const ROWS: usize = 150_000;

fn table(value: usize) -> String {
    let rows = (1..=ROWS).map(|row| format!("{row},{value},\"level\n{}\"\n", row % 3));
    format!("id,x,g\n{}", rows.collect::<String>())
}

#[test]
fn a_mapped_file_gives_every_row() {
    let folder = folder(&[("t.csv", &table(2))]);
    assert!(matches!(
        Source::open(&folder.path().join("t.csv"), &Arc::default()).unwrap(),
        Source::Mapped(_)
    ));
    let run = regfit(
        folder.path(),
        &[
            "-e",
            "set digits=15; quiet load \"t.csv\"; print sum(id), sum(x), sum(g == g[1])",
        ],
    );
    assert_eq!(
        run.out,
        format!("{} {} {}\n", ROWS * (ROWS + 1) / 2, 2 * ROWS, ROWS / 3)
    );
}

#[test]
#[cfg(unix)]
fn a_mapped_file_that_changes_is_noticed() {
    for (replacement, is_change) in [
        (None, false),
        (Some(String::new()), true),
        (Some(table(33)), true),
    ] {
        let folder = folder(&[("t.csv", &table(2))]);
        let path = folder.path().join("t.csv");
        let has_changed = Arc::new(AtomicBool::new(false));
        let source = Source::open(&path, &has_changed).unwrap();
        replacement
            .iter()
            .for_each(|text| fs::write(&path, text).unwrap());
        let _ = read::read_text(&source, &Options::default());
        drop(source);
        assert_eq!(has_changed.load(SeqCst), is_change);
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_keeps_changing_during_load_is_an_error() {
    let text = table(2);
    let folder = folder(&[("t.csv", &text)]);
    let file = fs::File::options()
        .write(true)
        .open(folder.path().join("t.csv"))
        .unwrap();
    let is_over = AtomicBool::new(false);
    let run = std::thread::scope(|scope| {
        scope.spawn(|| {
            // The same bytes again, so that only the change itself can be the fault.
            while !is_over.load(SeqCst) {
                std::os::unix::fs::FileExt::write_all_at(&file, text.as_bytes(), 0).unwrap();
            }
        });
        let run = regfit(
            folder.path(),
            &["-e", "for i in 1:200 { quiet load \"t.csv\" }"],
        );
        is_over.store(true, SeqCst);
        run
    });
    assert!(
        run.status == 1
            && run
                .err
                .contains("\"t.csv\" changed while it was being read"),
        "{}",
        run.err
    );
}
