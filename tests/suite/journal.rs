//! The journal's table, and what `fit` prints for a paper. The figures are R's.

use crate::support::{assert_close, failure, last, regfit};

const MODELS: &str = "quiet load mtcars
    quiet fit mpg ~ wt + qsec as a
    quiet fit mpg ~ wt + hp + factor(cyl) with se=HC1 as b
    quiet fit log(mpg) ~ wt as c\n";

/// What a script prints, with single spaces between the cells.
fn printed(script: &str) -> String {
    let run = regfit(&std::env::temp_dir(), &["-e", script]);
    assert_eq!(run.status, 0, "{}", run.err);
    let line = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ") + "\n";
    run.out.lines().map(line).collect()
}

#[test]
fn each_estimate_has_its_stars_and_a_figure_under_it() {
    for (options, rows) in [
        ("show=se", "qsec 0.9292***\n(0.2650)\n"),
        ("show=t", "qsec 0.9292***\n(3.506)\n"),
        ("show=p", "qsec 0.9292***\n(0.0015)\n"),
        ("show=ci, level=0.9", "qsec 0.9292***\n[0.4789, 1.379]\n"),
        ("stars=[0.001, 0.01]", "qsec 0.9292*\n(0.2650)\n"),
        ("stars=[]", "qsec 0.9292\n(0.2650)\n"),
    ] {
        let table = printed(&format!("{MODELS}compare a with {options}"));
        assert!(table.contains(rows), "{options}: {table}");
    }
}

#[test]
fn json_has_each_model_s_errors_and_p_values() {
    let models = &last(&format!("{MODELS}compare a, b with show=se"))["models"];
    assert_close(&models[0]["se"]["qsec"], 0.2650173, 1e-6);
    assert_close(&models[0]["p"]["qsec"], 0.001499883, 1e-6);
    assert_eq!(models[1]["se"], last(&format!("{MODELS}b"))["se"]);
}

#[test]
fn figures_that_cannot_be_compared_are_marked() {
    let table = printed(&format!("{MODELS}compare a, c with show=se"));
    assert!(table.contains("\nR² 0.826 0.798†\n"), "{table}");
    assert!(table.contains("\nResponse mpg log(mpg)\n"), "{table}");
}

#[test]
fn hidden_terms_are_still_accounted_for() {
    let table = printed(&format!(
        "{MODELS}compare a, b with show=se, terms=[hp, wt]"
    ));
    assert!(table.find("\nhp ") < table.find("\nwt "), "{table}");
    assert!(table.contains("\nqsec Yes No\ncyl No Yes\n"), "{table}");
    assert!(failure(&format!("{MODELS}compare a with terms=[qsce]")).contains("`qsec`"));
}

#[test]
fn options_that_would_do_nothing_are_refused() {
    for options in ["show=se, level=0.9", "stars=[5]", "stars=[0.1, 0.1]"] {
        let error = failure(&format!("{MODELS}compare a with {options}"));
        assert!(error.contains("stars=["), "{error}");
    }
}

#[test]
fn named_variables_come_before_a_factor_s_many_levels() {
    let fit = "quiet simulate with n=600, beta=[0, 0.01]
        quiet derive g = factor(row() % 100), y = y + row() % 100
        fit y ~ g + x1 as m";
    for script in [fit.to_string(), format!("{fit}\ncompare m, m")] {
        let output = printed(&script);
        let table = output.rsplit("\n(Intercept) ").next().unwrap();
        assert!(table.lines().nth(1).unwrap().starts_with("x1 "), "{output}");
    }
}

#[test]
fn a_fit_prints_betas_sse_and_durbin_watson() {
    let output = printed("quiet load mtcars; fit mpg ~ wt + qsec");
    assert!(output.contains("\nwt -5.048 0.4840 -0.820 "), "{output}");
    assert!(output.contains("\n32 29 195.5 "), "{output}");
    assert!(output.contains(" 1.496\n"), "{output}");
}

#[test]
fn a_term_is_one_row_however_it_was_written() {
    let fits = "quiet load mtcars
        quiet fit mpg ~ poly(wt, 2) + hp * qsec + factor(cyl) as a
        quiet fit mpg ~ wt + wt^2 + qsec * hp as b";
    let table = printed(&format!(
        "{fits}\ncompare a, b with show=se, terms=[hp, qsec, \"cyl[6]\"]"
    ));
    for row in ["wt Yes Yes", "wt^2 Yes Yes", "cyl, other levels Yes No"] {
        assert!(table.contains(&format!("\n{row}\n")), "{row}: {table}");
    }
    assert_eq!(table.matches(" Yes Yes\n").count(), 3, "{table}");
}

#[test]
fn a_saved_journal_table_holds_numbers() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        format!("{MODELS}compare a with show=t, title=\"T\" as t; save t with file=\"t.csv\"");
    assert_eq!(regfit(folder.path(), &["-e", &script]).status, 0);
    let saved = std::fs::read_to_string(folder.path().join("t.csv")).unwrap();
    assert!(
        saved.contains("a,qsec,0.929197") && saved.contains(",0.265017"),
        "{saved}"
    );
}

#[test]
fn a_title_keeps_what_the_caption_said_of_the_figures() {
    let output = printed("quiet load mtcars; fit mpg ~ wt with se=HC3, title=\"T\"");
    assert!(
        output.contains("\nT\n") && output.contains("HC3"),
        "{output}"
    );
}
