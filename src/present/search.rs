//! How a search or an average came to its model.

use super::{excerpt, terms_text};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Noun, counted, msg};
use crate::model::Fitted;
use crate::stats::average;
use crate::stats::criterion::{Criterion, Formula, Scorer};
use crate::stats::recipe::Recipe;
use crate::stats::search::stepwise::{self, Step, Stepwise, Stop, Thresholds};
use crate::stats::search::subsets::{self, Subset};
use crate::value::{Field, Value, fields, record};

fn stepwise_of<'a>(fitted: Fitted<'a>) -> Option<&'a Stepwise> {
    if let Recipe::Stepwise(search) = fitted.recipe {
        Some(search)
    } else {
        None
    }
}

/// The F that a step had to pass: at its threshold, or else at the model's level.
fn critical(fitted: Fitted, step: &Step) -> f64 {
    let alpha = match stepwise_of(fitted).and_then(|search| search.thresholds) {
        Some(Thresholds { enter, leave }) => {
            if step.adds {
                enter
            } else {
                leave
            }
        }
        None => 1.0 - fitted.level,
    };
    step.test.distribution().critical(alpha)
}

fn action(step: &Step) -> &'static str {
    if step.adds { "add" } else { "remove" }
}

pub fn step_fields<'a>(fitted: Fitted<'a>, trace: &'a stepwise::Trace) -> Vec<Field<'a>> {
    let steps = move || -> Result<Value> {
        let scorer = Scorer::of(&fitted.candidates.problem)?;
        Ok(Value::list(trace.steps.iter().enumerate().map(|(at, step)| {
            record! {
                "action" => action(step),
                "term" => &fitted.candidates.formula.terms[step.term].name,
                "df" => step.test.df1,
                "f" => step.test.f,
                "f_critical" => critical(fitted, step),
                "p" => step.test.p(),
                "size" => step.after.size,
                "sse" => step.after.sse,
                "aic" => scorer.value(Formula::Aic, step.after.sse, (step.after.size + 1) as f64),
                "bic" => scorer.value(Formula::Bic, step.after.sse, (step.after.size + 1) as f64),
                "cv" => trace.cv.as_ref().map(|curve| curve.mean[at + 1]),
            }
        })))
    };
    fields! { "steps" => steps()?, "chosen_step" => trace.chosen }
}

pub fn steps(
    document: &mut Document,
    fitted: Fitted,
    trace: &stepwise::Trace,
    style: &Style,
) -> Result<()> {
    let Some(search) = stepwise_of(fitted) else {
        return Ok(());
    };
    let (formula, aic) = (&fitted.candidates.formula, Criterion::Formula(Formula::Aic));
    let guide = search
        .by
        .as_ref()
        .filter(|by| !matches!(by, Criterion::Cv(_)))
        .unwrap_or(&aic);
    let score = |score: f64| score_cell(guide, score, style);
    let rule = match search.thresholds {
        Some(Thresholds { enter, leave }) => {
            let adding = (search.direction != stepwise::Direction::Backward)
                .then(|| format!("add if p < {enter}"));
            let removing = (search.direction != stepwise::Direction::Forward)
                .then(|| format!("remove if p > {leave}"));
            [adding, removing]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", ")
        }
        None => {
            format!(
                "the move that most improves {}; critical F at {}",
                guide.name(),
                style.percent(1.0 - fitted.level)
            )
        }
    };
    let f = if search.errors.is_robust() {
        "Wald F"
    } else {
        "F"
    };
    let header = [
        "Step",
        "Action",
        "Term",
        "df",
        f,
        "Critical F",
        "p",
        guide.name(),
    ]
    .into_iter()
    .chain(trace.cv.as_ref().map(|_| "CV"));
    let grid = Grid {
        marked: Some(trace.chosen),
        ..Grid::new(format!("Steps: {rule}"), header)
    };
    excerpt(
        document,
        style,
        grid,
        trace.steps.len() + 1,
        "`$steps` and --json have them all",
        |at| {
            let mut cells = vec![Cell::count(at)];
            match at.checked_sub(1).map(|at| &trace.steps[at]) {
                None => {
                    let start = if search.starts_full {
                        "(all terms)".to_string()
                    } else {
                        terms_text(&formula.term_names(&trace.start_terms)).to_string()
                    };
                    cells.extend(["start", &start, "", "", "", ""].map(Cell::from));
                    cells.push(score(trace.start.score));
                }
                Some(step) => {
                    cells.extend([
                        action(step).into(),
                        (&formula.terms[step.term].name).into(),
                        Cell::count(step.test.df1),
                        style.fixed(step.test.f),
                    ]);
                    cells.extend([
                        style.fixed(critical(fitted, step)),
                        style.p(step.test.p()),
                        score(step.after.score),
                    ]);
                }
            }
            cells
                .into_iter()
                .chain(trace.cv.as_ref().map(|curve| style.number(curve.mean[at])))
        },
    );
    let miss = |step: &Step| {
        let (name, verb) = (
            &formula.terms[step.term].name,
            if step.adds {
                "best to add"
            } else {
                "first to remove"
            },
        );
        match search.thresholds {
            Some(_) => format!(
                "the {verb}, {name}, has F = {} against {} ({})",
                style.fixed(step.test.f).text,
                style.fixed(critical(fitted, step)).text,
                style.p_phrase(step.test.p())
            ),
            None => format!(
                "the {verb}, {name}, would make {} {}",
                guide.name(),
                score(step.after.score).text
            ),
        }
    };
    let reason = match &trace.stop {
        Stop::Settled(misses) if misses.is_empty() => "no term is left to move".to_string(),
        Stop::Settled(misses) => {
            format!(
                "no move qualifies: {}",
                misses.iter().rev().map(miss).collect::<Vec<_>>().join("; ")
            )
        }
        Stop::ExactFit => "the fit is exact".to_string(),
        Stop::SeenBefore => "the search came back to a model that it had seen".to_string(),
        Stop::SizeReached => {
            format!(
                "the model has reached the size asked for, {}",
                counted(search.bounds.largest(), Noun::Column)
            )
        }
        Stop::TooFewRows => format!(
            "{} allow no larger model",
            counted(fitted.candidates.problem.data.n, Noun::Row)
        ),
    };
    document.paragraph(msg!(stopped_because, reason));
    if let Some(by) = search
        .by
        .as_ref()
        .filter(|_| trace.chosen < trace.steps.len() || trace.cv.is_some())
    {
        document.paragraph(msg!(chooses_step, name = by.name(), chosen = trace.chosen));
    }
    if search.errors.is_robust() {
        document.note(msg!(
            steps_tests_wald_robust,
            errors = format!("{:?}", search.errors)
        ));
    }
    let forced = trace.steps.iter().filter(|step| step.is_forced).count();
    if forced > 0 {
        document.note(msg!(
            did_not_qualify_served,
            steps = counted(forced, Noun::Step)
        ));
    }
    Ok(())
}

pub fn score_cell(by: &Criterion, score: f64, style: &Style) -> Cell {
    match by {
        Criterion::Formula(Formula::Sigma2 | Formula::Gcv)
        | Criterion::Press
        | Criterion::Cv(_) => style.number(score),
        _ => style.fixed(by.shown(score)),
    }
}

pub fn subset_fields<'a>(fitted: Fitted<'a>, trace: &'a subsets::Trace) -> Vec<Field<'a>> {
    let subsets = move || -> Result<Value> {
        let (scorer, sst) = (
            Scorer::of(&fitted.candidates.problem)?,
            fitted.candidates.problem.scales()?.sst(),
        );
        let row = |subset: &Subset| {
            let value = |formula| scorer.value(formula, subset.sse, (subset.size + 1) as f64);
            record! {
                "terms" => Value::list(fitted.candidates.formula.term_names(&subset.terms)),
                "size" => subset.size,
                "sse" => subset.sse,
                "r2" => 1.0 - subset.sse / sst,
                "adj_r2" => value(Formula::AdjustedR2),
                "sigma2" => value(Formula::Sigma2),
                "cp" => value(Formula::Cp),
                "aic" => value(Formula::Aic),
                "aicc" => value(Formula::Aicc),
                "bic" => value(Formula::Bic),
                "ebic" => value(Formula::Ebic),
                "gcv" => value(Formula::Gcv),
                "cv" => trace.cv.as_ref().map(|curve| curve.mean[subset.size]),
            }
        };
        Ok(Value::list(trace.subsets.iter().map(row)))
    };
    fields! { "subsets" => subsets()? }
}

pub fn subsets(
    document: &mut Document,
    fitted: Fitted,
    trace: &subsets::Trace,
    style: &Style,
) -> Result<()> {
    const SHOWN: [Formula; 5] = [
        Formula::AdjustedR2,
        Formula::Sigma2,
        Formula::Cp,
        Formula::Aic,
        Formula::Bic,
    ];
    let Recipe::Subsets(search) = fitted.recipe else {
        return Ok(());
    };
    let (scorer, sst) = (
        Scorer::of(&fitted.candidates.problem)?,
        fitted.candidates.problem.scales()?.sst(),
    );
    let extra = (!matches!(search.by, Criterion::Formula(formula) if SHOWN.contains(&formula)))
        .then(|| search.by.name());
    let caption = match search.best {
        None => "All subsets".to_string(),
        Some(1) => "The best subset of each size".to_string(),
        Some(best) => format!("The best {best} subsets of each size"),
    };
    let header = [
        "Terms", "Size", "SSE", "R²", "adj. R²", "σ̂²", "Cp", "AIC", "BIC",
    ]
    .into_iter()
    .chain(extra);
    let grid = Grid {
        marked: Some(trace.chosen),
        ..Grid::new(caption, header)
    };
    excerpt(
        document,
        style,
        grid,
        trace.subsets.len(),
        "`$subsets` and --json have them all",
        |at| {
            let Subset { terms, size, sse } = &trace.subsets[at];
            // In a long list, a subset reads best as a change to the one above.
            let before = at
                .checked_sub(1)
                .map(|at| &trace.subsets[at].terms)
                .filter(|_| search.best == Some(1) && terms.len() > 5);
            let names = |of: &[usize], not_in: &[usize]| {
                let only: Vec<usize> = of
                    .iter()
                    .copied()
                    .filter(|term| !not_in.contains(term))
                    .collect();
                fitted.candidates.formula.term_names(&only)
            };
            let text =
                match before.filter(|_| at < style.rows / 3 || trace.subsets.len() <= style.rows) {
                    None => terms_text(&names(terms, &[])).to_string(),
                    Some(before) => {
                        let changes = names(terms, before)
                            .into_iter()
                            .map(|name| format!(" + {name}"))
                            .chain(
                                names(before, terms)
                                    .into_iter()
                                    .map(|name| format!(" - {name}")),
                            );
                        format!("above{}", changes.collect::<String>())
                    }
                };
            let criteria = SHOWN.map(|formula| {
                score_cell(
                    &Criterion::Formula(formula),
                    scorer.score(formula, *sse, (size + 1) as f64),
                    style,
                )
            });
            let chosen_by = extra.map(|_| {
                if trace.scores[at].is_nan() {
                    Cell::default()
                } else {
                    score_cell(&search.by, trace.scores[at], style)
                }
            });
            [
                text.into(),
                Cell::count(*size),
                style.number(*sse),
                style.fixed(1.0 - sse / sst),
            ]
            .into_iter()
            .chain(criteria)
            .chain(chosen_by)
        },
    );
    let (chosen, score) = (
        &trace.subsets[trace.chosen],
        score_cell(&search.by, trace.scores[trace.chosen], style),
    );
    document.paragraph(msg!(
        chooses_marked_subset,
        name = search.by.name(),
        columns = counted(chosen.size, Noun::Column),
        score = score.text
    ));
    Ok(())
}

pub fn weight_fields<'a>(fitted: Fitted<'a>, trace: &'a average::Trace) -> Vec<Field<'a>> {
    let row = move |member: &average::Member| record! { "terms" => Value::list(fitted.candidates.formula.term_names(&member.terms)), "weight" => member.weight };
    fields! { "weights" => Value::list(trace.members.iter().map(row)) }
}

pub fn weights(document: &mut Document, fitted: Fitted, trace: &average::Trace, style: &Style) {
    const MOST: usize = 12;
    let mut members: Vec<&average::Member> = trace.members.iter().collect();
    if members.len() > MOST {
        members.retain(|member| member.weight > 0.0);
        members.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        members.truncate(MOST);
    }
    let mut grid = Grid::new(
        format!("Weights over {}", counted(trace.members.len(), Noun::Model)),
        ["Terms", "Weight"],
    );
    members.iter().for_each(|member| {
        grid.row([
            terms_text(&fitted.candidates.formula.term_names(&member.terms)).into(),
            style.fixed(member.weight),
        ])
    });
    if members.len() < trace.members.len() {
        let rest = 1.0 - members.iter().map(|member| member.weight).sum::<f64>();
        grid.footer_from = Some(members.len());
        grid.row([
            format!("the other {}", trace.members.len() - members.len()).into(),
            style.fixed(rest),
        ]);
    }
    document.grid(grid);
}
