//! Degenerate tables through every verb: a right answer or a clear error, and never a panic.

use regfit::Value;
use regfit::document::Style;
use regfit::render::Report;
use regfit::render::terminal::Terminal;

use crate::support::*;

const STATEMENTS: &str = "describe; correlate; plot y ~ a; fit y ~ 1 as small; fit y ~ 0 + a; fit y ~ poly(a, 2, raw=false); fit y ~ . with se=HC3; \
    fit y ~ . as m; anova; anova small, m; bias small, m; test a = 0; predict; predict a=1e300, b=1; diagnose; boxcox; plot fit; plot residuals; plot qq; \
    plot influence; validate; bootstrap with reps=5; select subsets; plot criteria; select subsets by CV; select subsets(best=2) by PRESS; select forward; \
    select backward by Cp; select stepwise by CV; select stepwise by AICc; validate; bootstrap with reps=5, scheme=residual; plot stability; plot uncertainty; \
    select ridge; select ridge by PRESS; select enet by GCV; select adaptive_lasso; select scad; select mcp by EBIC; select lasso(lambda=0); select lasso; plot path; \
    plot cv; predict; deviation; bootstrap with reps=5, scheme=subsample; average; average by PRESS; average by BIC as mean; validate; compare small, m, mean; \
    study; split 0.5 as held; compare m with test=held; filter a > 1e301; derive c = scale(a); fit y ~ a";

/// Shows a result in every way that needs no file.
pub fn render(result: &Value) {
    let Value::Object(object) = result else {
        return;
    };
    let _ = serde_json::to_string(result);
    if let Ok(document) = object.document(&Style::report(4)) {
        Terminal {
            width: 60,
            has_color: true,
        }
        .render(&document);
        let report = Report::new(document, "title");
        ["r.html", "r.md", "r.tex"]
            .into_iter()
            .for_each(|name| drop(report.files(name.as_ref()).unwrap()));
    }
}

#[test]
fn every_verb_answers_or_explains() {
    let plain = "1,2,1\n3,1,4\n2,5,2\n6,3,8\n5,7,1\n9,4,4\n7,9,6\n8,6,9\n";
    let scaled = |column: usize, power: &str| -> String {
        plain
            .lines()
            .map(|line| {
                line.split(',')
                    .enumerate()
                    .map(|(at, cell)| format!("{cell}{}", if at == column { power } else { "" }))
                    .collect::<Vec<_>>()
                    .join(",")
                    + "\n"
            })
            .collect()
    };
    let small = [
        "",
        "1,2,3\n",
        "1,2,3\n2,1,5\n",
        "1,2,3\n2,1,5\n4,4,4\n",
        "5,1,2\n5,2,1\n5,3,7\n5,4,4\n5,6,1\n",
        "NA,NA,NA\nNA,NA,NA\n",
        "1,7,0\n2,7,0\n4,7,0\n3,7,0\n",
    ];
    let others = [
        "2,1,1\n4,2,5\n6,3,2\n8,4,9\n10,5,3\n",
        "1,1,0\n1,2,0\n1,3,0\n1,4,0\n1,5,0\n9,6,1\n",
    ];
    let extreme = [0, 1]
        .into_iter()
        .flat_map(|column| ["e300", "e-300", "e98", "e-98"].map(|power| scaled(column, power)));
    let mut outcomes = String::new();
    for rows in small
        .into_iter()
        .chain(others)
        .map(String::from)
        .chain(extreme)
    {
        let mut interpreter = regfit::Interpreter::default();
        interpreter
            .run(&format!("load \"\"\"y,a,b\n{rows}\"\"\""))
            .unwrap();
        let mut refusals = indexmap::IndexMap::<String, Vec<&str>>::new();
        for statement in STATEMENTS.split("; ") {
            let outcome = interpreter.run(statement);
            outcome
                .iter()
                .for_each(|results| assert_eq!(results.len(), 1, "{statement}"));
            if let Err(error) = &outcome {
                refusals
                    .entry(error.message.to_string())
                    .or_default()
                    .push(statement);
            }
            match outcome {
                Err(error) => assert!(
                    !error.message.to_string().contains("NaN")
                        && !error.message.to_string().contains("converge")
                        && !error.message.to_string().contains("optimality"),
                    "{statement} on {rows}: {error}"
                ),
                Ok(results) => {
                    let json = serde_json::to_value(&results[0]).unwrap();
                    let figures = json["coef"]
                        .as_object()
                        .into_iter()
                        .flat_map(|coef| coef.values().chain([&json["sse"]]));
                    assert!(
                        figures
                            .chain(json["models"][0].get("mse"))
                            .all(|figure| figure.is_number()),
                        "{statement} on {rows}: {json}"
                    );
                    render(&results[0]);
                }
            }
        }
        let answered =
            STATEMENTS.split("; ").count() - refusals.values().map(Vec::len).sum::<usize>();
        outcomes += &format!("\n== {}: {answered} answered\n", rows.replace('\n', " "));
        refusals.iter().for_each(|(message, statements)| {
            outcomes += &format!("{message} <- {}\n", statements.join("; "))
        });
    }
    insta::assert_snapshot!(outcomes);
}

#[test]
fn sizes_far_from_one_give_the_same_answer_or_name_the_fix() {
    let slope = |scale: &str| format!("load cement; derive x1 = x1 * {scale}; fit y ~ x1 + x2");
    assert_close(
        &last(&slope("1e90"))["t"]["x1"],
        number(&last(&slope("1"))["t"]["x1"]),
        1e-12,
    );
    assert!(
        failure(&slope("1e300")).contains("change its unit")
            && failure(&slope("1e-300")).contains("too small")
    );
    assert_close(
        &last("load cement; derive a = x1 * 1e300; correlate a, y")["r"],
        number(&last("load cement; correlate x1, y")["r"]),
        1e-12,
    );
}
