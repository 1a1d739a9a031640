//! How a penalty's λ was chosen.

use super::search::score_cell;
use crate::diagnostic::Result;
use crate::document::{Document, Style};
use crate::message::{Noun, counted, listed_up_to, msg};
use crate::model::Fitted;
use crate::stats::criterion::Criterion;
use crate::stats::penalty::{self, Method, Trace};
use crate::stats::recipe::Recipe;
use crate::table::{Column, Table};
use crate::value::{Field, Value, fields};

fn entry_order<'a>(fitted: Fitted<'a>, trace: &Trace) -> Result<Vec<&'a str>> {
    let scales = fitted.candidates.problem.scales()?;
    Ok(trace
        .entry_order(|column| scales.sd(column))
        .into_iter()
        .map(|column| fitted.candidates.formula.columns[column].as_str())
        .collect())
}

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    let (count, curve) = (trace.lambdas.len(), trace.cv.as_ref());
    let path = move || -> Result<Table> {
        let or_missing = |values: Option<&Vec<f64>>| {
            Column::from(values.cloned().unwrap_or_else(|| vec![f64::NAN; count]))
        };
        let columns = [
            ("lambda", trace.lambdas.clone().into()),
            ("df", trace.df(&fitted.candidates.problem)?.to_vec().into()),
            (
                "nonzero",
                (0..count).map(|at| trace.nonzero(at) as f64).collect(),
            ),
            ("cv", or_missing(curve.map(|curve| &curve.mean))),
            ("cv_se", or_missing(curve.map(|curve| &curve.se))),
        ];
        Ok(Table::new(
            count,
            columns.map(|(name, column)| (name.to_string(), column)),
        ))
    };
    fields! {
        "lambda" => trace.lambdas[trace.chosen],
        "cv" => curve.map(|curve| curve.mean[trace.chosen]),
        "cv_se" => curve.map(|curve| curve.se[trace.chosen]),
        "locally_convex" => trace.is_locally_convex,
        "entry_order" => Value::list(entry_order(fitted, trace)?),
        "path" => path()?,
    }
}

pub fn choice(document: &mut Document, fitted: Fitted, trace: &Trace, style: &Style) -> Result<()> {
    let Recipe::Penalised(recipe) = fitted.recipe else {
        return Ok(());
    };
    let (at, last, problem) = (
        trace.chosen,
        trace.lambdas.len() - 1,
        &fitted.candidates.problem,
    );
    let among = format!(
        "{} values from {} to {}",
        last + 1,
        style.text(trace.lambdas[0]),
        style.text(trace.lambdas[last])
    );
    let limited = if recipe.bounds.largest() < usize::MAX {
        ", for the size asked for"
    } else {
        ""
    };
    let reason = match &recipe.by {
        Some(Criterion::Cv(cv)) if last > 0 && cv.se > 0.0 => {
            format!(
                "the largest whose CV error is within {} standard error of the least, among {among}{limited}",
                cv.se
            )
        }
        Some(Criterion::Cv(_)) if last > 0 => {
            format!("with the least CV error among {among}{limited}")
        }
        Some(by) if last > 0 => format!(
            "with the best {} ({}) among {among}{limited}",
            by.name(),
            score_cell(by, trace.scores[at], style).text
        ),
        _ => "as given".to_string(),
    };
    let kept = if recipe.method.is_sparse() {
        format!(
            " It keeps {} of {}.",
            trace.nonzero(at),
            counted(problem.data.p(), Noun::Column)
        )
    } else {
        String::new()
    };
    document.paragraph(format!(
        "λ = {}, {reason}.{kept}",
        style.short(trace.lambdas[at])
    ));
    if let (Some(curve), Some(Criterion::Cv(cv))) = (&trace.cv, &recipe.by) {
        let repeats = if cv.repeats > 1 {
            format!(", repeated {} times", cv.repeats)
        } else {
            String::new()
        };
        document.paragraph(msg!(
            cv_error_standard_error,
            mean = style.text(curve.mean[at]),
            se = style.text(curve.se[at]),
            folds = curve.folds,
            repeats
        ));
    }
    let order = entry_order(fitted, trace)?;
    if recipe.method.is_sparse() && last > 0 && !order.is_empty() {
        document.paragraph(msg!(order_entry, order = listed_up_to(&order, 15)));
    }
    if last > 0 && at == last {
        document.note(msg!(smallest_grid_smaller_may));
    } else if last > 0 && at == 0 {
        let meaning = if recipe.lambdas.is_none() {
            "no penalised column seems to help"
        } else {
            "a larger one may be better"
        };
        document.note(msg!(largest_grid, meaning));
    }
    if !trace.is_locally_convex {
        document.note(msg!(objective_not_locally_convex));
    }
    if matches!(recipe.method, Method::Adaptive { .. }) && !penalty::has_unique_estimates(problem)?
    {
        document.note(msg!(least_squares_not_unique));
    }
    if recipe.refit {
        document.note(msg!(chosen_terms_refitted_least));
    }
    Ok(())
}
