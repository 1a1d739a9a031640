//! How a penalty's λ was chosen.

use super::mixture;
use super::search::score_cell;
use crate::diagnostic::Result;
use crate::document::{Document, Style};
use crate::message::{Message, Noun, counted, listed_up_to, msg};
use crate::model::Fitted;
use crate::stats::criterion::Criterion;
use crate::stats::cv::{Curve, Cv};
use crate::stats::penalty::{self, End, Method, Penalised, Trace};
use crate::stats::recipe::Recipe;
use crate::table::{Column, Table};
use crate::value::{Field, Value, fields};

fn entry_order<'a>(fitted: Fitted<'a>, trace: &Trace) -> Result<Vec<&'a str>> {
    let problem = &fitted.candidates.problem;
    let formula = &fitted.candidates.formula;
    let scales = problem.scales()?;
    let columns = trace.entry_order(|column| scales.sd(column)).into_iter();
    if !matches!(fitted.recipe, Recipe::Penalised(recipe) if recipe.method.is_grouped()) {
        return Ok(columns
            .map(|column| formula.columns[column].as_str())
            .collect());
    }
    let mut seen = vec![false; problem.terms.len()];
    Ok(columns
        .flat_map(|column| problem.terms_of(&[column]))
        .filter(|&term| !std::mem::replace(&mut seen[term], true))
        .map(|term| formula.terms[term].name.as_str())
        .collect())
}

/// The terms that have both zero and nonzero slopes, among their columns that vary.
fn split_terms<'a>(fitted: Fitted<'a>, trace: &Trace) -> Result<Vec<&'a str>> {
    let problem = &fitted.candidates.problem;
    let scales = problem.scales()?;
    let line = trace.fits.line(trace.chosen);
    let slopes = line.dense(problem.data.p());
    let is_dropped = |column: usize| slopes[column] == 0.0 && scales.lengths[column] > 0.0;
    Ok((problem.terms_of(&line.columns).into_iter())
        .filter(|&term| problem.terms[term].columns.clone().any(is_dropped))
        .map(|term| fitted.candidates.formula.terms[term].name.as_str())
        .collect())
}

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    let count = trace.lambdas.len();
    let curve = trace.cv.as_ref();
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
    let mut all = fields! {
        "lambda" => trace.lambdas[trace.chosen],
        "cv" => curve.map(|curve| curve.mean[trace.chosen]),
        "cv_se" => curve.map(|curve| curve.se[trace.chosen]),
        "locally_convex" => trace.is_locally_convex,
        "entry_order" => Value::list(entry_order(fitted, trace)?),
                "path" => path()?,
    };
    all.extend(mixture::fields(fitted, trace));
    all
}

/// Which λ was chosen, and by what rule.
fn rule(recipe: &Penalised, trace: &Trace, style: &Style) -> Message {
    let lambda = style.short(trace.lambdas[trace.chosen]);
    let (Some(by), [largest, .., smallest]) = (&recipe.by, trace.lambdas.as_slice()) else {
        return match trace.end {
            Some(_) => msg!(lambda_alone_on_path, lambda),
            None => msg!(lambda_as_given, lambda),
        };
    };
    let count = trace.lambdas.len();
    let [largest, smallest] = [largest, smallest].map(|&end| style.text(end));
    let among = match recipe.bounds.largest() {
        usize::MAX => msg!(lambda_grid, count, largest, smallest),
        _ => msg!(lambda_grid_for_size, count, largest, smallest),
    };
    match by {
        Criterion::Cv(cv) => cv.rule(&lambda, among),
        by => msg!(
            lambda_best_criterion,
            lambda,
            criterion = by.name(),
            score = score_cell(by, trace.scores[trace.chosen], style).text,
            among
        ),
    }
}

/// The CV error of the fit at this place on the curve.
pub fn cv_error(cv: &Cv, curve: &Curve, at: usize, style: &Style) -> Message {
    let metric = curve.label();
    let mean = style.text(curve.mean[at]);
    let se = style.text(curve.se[at]);
    let folds = curve.folds;
    match cv.repeats {
        1 => msg!(cv_error_once, metric, mean, se, folds),
        repeats => msg!(cv_error_repeated, metric, mean, se, folds, repeats),
    }
}

pub fn add(document: &mut Document, fitted: Fitted, trace: &Trace, style: &Style) -> Result<()> {
    let Some(recipe) = mixture::settings(fitted, trace) else {
        return Ok(());
    };
    mixture::add(document, trace, style);
    let at = trace.chosen;
    let last = trace.lambdas.len() - 1;
    let problem = &fitted.candidates.problem;
    let mut choice = rule(recipe, trace, style);
    if recipe.method.is_sparse() {
        let columns = counted(problem.data.p(), Noun::Column);
        let kept = msg!(lambda_keeps, kept = trace.nonzero(at), columns);
        choice = msg!(two_sentences, first = choice, second = kept);
    }
    document.paragraph(choice);
    if let (Some(curve), Some(Criterion::Cv(cv))) = (&trace.cv, &recipe.by) {
        document.paragraph(cv_error(cv, curve, at, style));
    }
    let order = entry_order(fitted, trace)?;
    if recipe.method.is_sparse() && last > 0 && !order.is_empty() {
        document.paragraph(msg!(order_entry, order = listed_up_to(&order, 15)));
    }
    if let Some(end) = trace.end {
        let lambda = style.short(trace.lambdas[last]);
        document.note(match end {
            End::Explained => msg!(path_ends_explained, lambda),
            End::Separated => msg!(path_ends_separated, lambda),
        });
    } else if last > 0 && at == last {
        document.note(msg!(smallest_grid_smaller_may));
    }
    if last > 0 && at == 0 && trace.end != Some(End::Separated) {
        document.note(match recipe.lambdas {
            None => msg!(largest_of_default_grid),
            Some(_) => msg!(largest_of_given_grid),
        });
    }
    let may_group = !problem.data.profiles_effects() && problem.data.long_factor().is_none();
    if may_group && !recipe.method.is_grouped() && !recipe.refit {
        let split = split_terms(fitted, trace)?;
        if !split.is_empty() {
            document.note(msg!(penalty_splits_terms, terms = listed_up_to(&split, 5)));
        }
    }
    if !trace.is_locally_convex {
        document.note(msg!(objective_not_locally_convex));
    }
    let is_gaussian = problem.data.family.is_gaussian();
    if matches!(recipe.method, Method::Adaptive { .. }) && !penalty::has_unique_estimates(problem)?
    {
        document.note(if is_gaussian {
            msg!(least_squares_not_unique)
        } else {
            msg!(adaptive_weights_from_ridge)
        });
    }
    if recipe.refit {
        document.note(if is_gaussian {
            msg!(chosen_terms_refitted_least)
        } else {
            msg!(chosen_terms_refitted_likelihood)
        });
    }
    Ok(())
}
