//! Every verb and method as a whole process: through text, JSON, an HTML report and the REPL, at a
//! usual size and at ten times that. `cargo bench` runs all; `cargo bench -- WORD` runs the jobs
//! whose name holds WORD.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const BETA: &str = "beta=[3, 1.5, 0, 0, 2, 0, 0.5, -1]";

/// A table's file, its usual `n`, and the script that makes it. `BETA` stands for the constant
/// above.
const TABLES: [(&str, usize, &str); 10] = [
    ("tall.csv", 100_000, "simulate n=n, BETA, p=20, cov=ar1(0.5); derive y = round(exp(y / 10), 6)"),
    ("usual.csv", 2_000, "simulate n=n, BETA, p=30, sigma=4, cov=ar1(0.5)"),
    ("correlated.csv", 2_000, "simulate n=n, BETA, p=100, cov=equal(0.99)"),
    ("wide.csv", 2_000, "simulate n=200, BETA, p=n, cov=ar1(0.5)"),
    ("widest.csv", 10_000, "simulate n=20, BETA, p=n"),
    ("curve.csv", 100_000, "simulate n=n, beta=[1]; derive x1 = x1 + 20"),
    ("names.csv", 100_000, "simulate n=n, beta=[1]; derive name = abs(x1), g = ifelse(x1 > 0, \"a b\", \"c,d\")"),
    ("book.xlsx", 10_000, "simulate n=n, BETA, p=10"),
    (
        "mixed.csv",
        20_000,
        "simulate n=n, BETA, p=14; derive g = floor(300 * pnorm(x12)), a = floor(4 * pnorm(x13)), b = floor(6 * pnorm(x14)), w = 1 + row() % 5
         derive x2 = ifelse(row() % 50 == 0, NA, x2); drop x12, x13, x14",
    ),
    ("small.csv", 1_000, "simulate n=100, BETA, p=13"),
];

const FACTORS: &str =
    "quiet fit y ~ . - g - a - b + factor(a) * x1 + factor(b) * x3 with weights=w;";

/// A name, a table and a script. `FIT` is a quiet fit on every column, and `FACTORS` the one above.
const JOBS: &[(&str, &str, &str)] = &[
    ("fit", "tall.csv", "fit y ~ ."),
    (
        "fit, HC3 and weights",
        "tall.csv",
        "fit y ~ . with se=HC3, weights=1 + abs(x1)",
    ),
    ("fit, interactions", "usual.csv", "fit y ~ .^2"),
    ("fit, 300 levels", "mixed.csv", "fit y ~ . - g + factor(g)"),
    (
        "fit, ill-conditioned polynomial",
        "curve.csv",
        "fit y ~ poly(x1, 8)",
    ),
    (
        "anova, test, bias",
        "tall.csv",
        "quiet fit y ~ x1 as a; quiet fit y ~ . as b; anova; anova a, b; test x3 = 0; bias a, b",
    ),
    (
        "logit, diagnose, ROC",
        "tall.csv",
        "fit I(y > 1) ~ . with family=binomial; diagnose; plot roc",
    ),
    (
        "gamma, margins",
        "tall.csv",
        "fit y ~ . with family=gamma; margins; plot effect(x1)",
    ),
    (
        "negative binomial",
        "tall.csv",
        "fit round(5 * y^2) ~ x1 + x3 with family=negbin",
    ),
    (
        "logit, searches",
        "usual.csv",
        "quiet fit I(y > 0) ~ . with family=binomial; select stepwise by AIC; select subsets",
    ),
    (
        "logit, penalties",
        "usual.csv",
        "quiet fit I(y > 0) ~ . with family=binomial; select lasso; select ridge; select mcp",
    ),
    (
        "clusters, absorbed effects",
        "mixed.csv",
        "fit y ~ . with absorb=[g, a], cluster=g",
    ),
    (
        "Newey-West, AR(1)",
        "tall.csv",
        "fit y ~ . with se=HAC; fit y ~ . with ar=prais",
    ),
    ("fit by groups", "mixed.csv", "fit y ~ . by g"),
    (
        "group penalties",
        "mixed.csv",
        "FACTORS select group_lasso; select group_mcp",
    ),
    (
        "components, knockoffs",
        "usual.csv",
        "FIT select pcr; select pls; select knockoff",
    ),
    (
        "infer, conformal",
        "usual.csv",
        "FIT select lasso; infer; predict with interval=conformal",
    ),
    ("anova, factors", "mixed.csv", "FACTORS anova"),
    ("diagnose", "tall.csv", "FIT diagnose"),
    ("boxcox", "tall.csv", "FIT boxcox"),
    ("describe, correlate", "tall.csv", "describe; correlate"),
    (
        "prepare",
        "tall.csv",
        "filter x1 > -1; derive z = log(y) * x2, g = lump(round(x3)); drop x4; rename a = x5; keep y, z, g; split 0.2 as h",
    ),
    ("predict", "tall.csv", "FIT predict"),
    (
        "predict and save",
        "tall.csv",
        "FIT save with file=\"m.json\"; quiet predict as p; save p with file=\"p.csv\"",
    ),
    (
        "plot",
        "tall.csv",
        "FIT plot y ~ x1; plot residuals; plot qq; plot influence with file=\"p.png\"",
    ),
    (
        "load, distinct text",
        "names.csv",
        "load \"{n}-names.csv\" with text=[name]",
    ),
    ("load, many columns", "widest.csv", ""),
    (
        "workbook, load and save",
        "book.xlsx",
        "save with file=\"copy.xlsx\"",
    ),
    (
        "stepwise, correlated",
        "correlated.csv",
        "FIT select stepwise by AIC; select backward",
    ),
    (
        "stepwise by CV, factors",
        "mixed.csv",
        "FACTORS select stepwise by CV",
    ),
    (
        "stepwise by PRESS",
        "usual.csv",
        "FIT select stepwise by PRESS",
    ),
    ("forward, wide", "wide.csv", "FIT select forward by EBIC"),
    (
        "subsets",
        "usual.csv",
        "FIT select subsets; select subsets by CV",
    ),
    ("subsets, factors", "mixed.csv", "FACTORS select subsets"),
    (
        "lasso, 300 levels",
        "mixed.csv",
        "quiet fit y ~ . - g + factor(g); select lasso",
    ),
    (
        "lasso, enet, adaptive; correlated",
        "correlated.csv",
        "FIT select lasso; select enet; select adaptive_lasso",
    ),
    (
        "SCAD, MCP; correlated",
        "correlated.csv",
        "FIT select scad; select mcp",
    ),
    ("ridge, correlated", "correlated.csv", "FIT select ridge"),
    (
        "lasso, enet; wide",
        "wide.csv",
        "FIT select lasso; select enet",
    ),
    ("SCAD, MCP; wide", "wide.csv", "FIT select scad; select mcp"),
    (
        "ridge, adaptive; wide",
        "wide.csv",
        "FIT select ridge; select adaptive_lasso",
    ),
    (
        "average",
        "usual.csv",
        "FIT average by Cp as a; average by PRESS as b; compare a, b",
    ),
    ("validate", "usual.csv", "FIT quiet select lasso; validate"),
    (
        "bootstrap",
        "usual.csv",
        "FIT quiet select stepwise; bootstrap",
    ),
    (
        "deviation",
        "usual.csv",
        "FIT quiet select stepwise; deviation",
    ),
    (
        "study",
        "small.csv",
        "simulate n=100, BETA; FIT quiet select mcp by BIC; study with reps=n",
    ),
    (
        "loop of small fits",
        "small.csv",
        "for i in 1:n { quiet fit y ~ . as m; print m$r2 }",
    ),
];

/// Seconds, and peak memory in megabytes where the system tells it. `-i` reads its lines from
/// `typed.reg`.
fn measure(folder: &Path, arguments: &[&str]) -> (f64, f64) {
    let input = File::open(folder.join("typed.reg")).map_or(Stdio::null(), Stdio::from);
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_regfit"));
    command
        .current_dir(folder)
        .args(arguments)
        .stdin(input)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let (is_success, megabytes) = finish(command.spawn().unwrap());
    assert!(is_success, "regfit {arguments:?} failed");
    (started.elapsed().as_secs_f64(), megabytes)
}

fn best_of(runs: usize, folder: &Path, arguments: &[&str]) -> (f64, f64) {
    (0..runs)
        .map(|_| measure(folder, arguments))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
}

#[cfg(target_os = "linux")]
fn finish(child: std::process::Child) -> (bool, f64) {
    // SAFETY: `rusage` is plain numbers, and both pointers are to live locals.
    let mut status = 0;
    let mut usage = unsafe { std::mem::zeroed::<libc::rusage>() };
    let waited = unsafe { libc::wait4(child.id() as i32, &mut status, 0, &mut usage) };
    (waited > 0 && status == 0, usage.ru_maxrss as f64 / 1024.0)
}

#[cfg(not(target_os = "linux"))]
fn finish(mut child: std::process::Child) -> (bool, f64) {
    (child.wait().unwrap().success(), f64::NAN)
}

fn expanded(script: &str) -> String {
    script
        .replace("BETA", BETA)
        .replace("FACTORS", FACTORS)
        .replace("FIT", "quiet fit y ~ .;")
}

fn corners(folder: &Path, is_wanted: &dyn Fn(&str) -> bool) {
    println!(
        "| Job | n | Text | JSON | Report | REPL | MB | Text at 10n | JSON | Report | REPL | MB |\n|---|{}",
        "--:|".repeat(11)
    );
    for &(name, table, script) in JOBS.iter().filter(|job| is_wanted(job.0)) {
        let &(_, usual, recipe) = TABLES.iter().find(|known| known.0 == table).unwrap();
        let at_size = |n: usize| {
            let file = format!("{n}-{table}");
            if !folder.join(&file).exists() {
                measure(
                    folder,
                    &[
                        "-e",
                        &format!(
                            "let n = {n}; {}; save with file=\"{file}\"",
                            expanded(recipe)
                        ),
                    ],
                );
            }
            let script = format!("let n = {n}; load \"{file}\"; {}", expanded(script));
            std::fs::write(folder.join("typed.reg"), script.replace("; ", "\n")).unwrap();
            let ways = [
                &["-e", &script][..],
                &["--json", "-e", &script],
                &["--report", "r.html", "-e", &script],
                &["-i"],
            ];
            let runs = ways.map(|arguments| best_of(2, folder, arguments));
            let seconds: String = runs.iter().map(|run| format!("{:.3} | ", run.0)).collect();
            format!(
                "{seconds}{:.0}",
                runs.iter().fold(0.0, |most, run| run.1.max(most))
            )
        };
        println!(
            "| {name} | {usual} | {} | {} |",
            at_size(usual),
            at_size(10 * usual)
        );
    }
}

/// The same table as people save it, and the reports. Each is the best of three runs.
fn forms_and_reports(folder: &Path, is_wanted: &dyn Fn(&str) -> bool) {
    println!("\n| Job | Seconds |\n|---|--:|");
    let show = |name: &str, arguments: &[&str]| {
        println!("| {name} | {:.3} |", best_of(3, folder, arguments).0)
    };
    if is_wanted("forms") {
        let rounded: Vec<String> = (1..=10)
            .map(|at| format!("x{at} = round(x{at}, 6)"))
            .collect();
        measure(
            folder,
            &[
                "-e",
                &format!(
                    "simulate n=1e6, {BETA}, p=10; derive {}; drop y; save with file=\"clean.csv\"",
                    rounded.join(", ")
                ),
            ],
        );
        let clean = std::fs::read_to_string(folder.join("clean.csv")).unwrap();
        let forms = [
            ("clean", clean.clone()),
            (
                "with a title and a note",
                format!("A title\n\n{clean}Source: a simulation\n"),
            ),
            (
                "semicolons and decimal commas",
                clean.replace(',', ";").replace('.', ","),
            ),
            (
                "every cell quoted",
                format!(
                    "\"{}\"\n",
                    clean
                        .trim_end()
                        .replace(',', "\",\"")
                        .replace('\n', "\"\n\"")
                ),
            ),
        ];
        for (name, text) in forms {
            let mut file = File::create(folder.join("form.csv")).unwrap();
            file.write_all(text.as_bytes())
                .and_then(|()| file.sync_all())
                .unwrap();
            show(
                &format!("load 1,000,000 × 10, {name}"),
                &["-e", "load \"form.csv\""],
            );
        }
    }
    if is_wanted("reports") {
        show(
            "`examples/nba.reg` as an HTML report",
            &[
                concat!(env!("CARGO_MANIFEST_DIR"), "/examples/nba.reg"),
                "--report",
                "nba.html",
            ],
        );
        show(
            "200 small HTML reports",
            &[
                "-e",
                "load mtcars; for i in 1:200 { report \"out/{i}.html\" { fit mpg ~ wt + hp; select stepwise } }",
            ],
        );
    }
}

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    corners(folder.path(), &is_wanted);
    forms_and_reports(folder.path(), &is_wanted);
}
