//! The output of every example and of every failing script. A new test is a new file.

use crate::support::{examples, regfit};

#[test]
fn example() {
    let copy = examples();
    insta::glob!("../../examples", "*.reg", |path| {
        let run = regfit(copy.path(), &[path.file_name().unwrap().to_str().unwrap()]);
        assert_eq!(run.status, 0, "{}", run.err);
        insta::assert_snapshot!(run.out + &run.err);
    });
}

#[test]
fn failing() {
    insta::glob!("../failing", "*.reg", |path| {
        let run = regfit(
            path.parent().unwrap(),
            &[path.file_name().unwrap().to_str().unwrap()],
        );
        assert_eq!(run.status, 1, "{}", run.err);
        insta::assert_snapshot!(run.err);
    });
}
