//! The components of `pcr` and `pls`: how many, what they explain, and their loadings.

use super::search::score_cell;
use crate::diagnostic::{Result, bail};
use crate::document::{Cell, Chart, Document, Grid, Mark, Style, Tone};
use crate::linalg::Columns;
use crate::message::{Message, listed_up_to, msg};
use crate::model::{Fitted, Model};
use crate::stats::components::{Kind, SCREE, Trace};
use crate::stats::criterion::Criterion;
use crate::stats::recipe::{self, Recipe};
use crate::table::{Column, Table, Text};
use crate::value::{Field, fields};

const SHOWN_COMPONENTS: usize = 6;
const SHOWN_COLUMNS: usize = 20;

/// The name of the component at this place, from 0.
fn name(trace: &Trace, at: usize) -> String {
    match trace.kind {
        Kind::Principal => format!("PC{}", at + 1),
        Kind::Partial => format!("PLS{}", at + 1),
    }
}

/// The share of the predictors' variance in the first `count` components.
fn cumulative(trace: &Trace, count: usize) -> f64 {
    trace.explained[..count].iter().sum()
}

fn loadings(fitted: Fitted, trace: &Trace) -> Table {
    let names = &fitted.candidates.formula.columns;
    let labels = trace.columns.iter().map(|&at| Some(names[at].as_str()));
    let component = |at| (name(trace, at), trace.loadings.col(at).to_vec().into());
    let columns = [("term".to_string(), Column::Text(Text::new(labels)))];
    Table::new(
        trace.columns.len(),
        columns.into_iter().chain((0..trace.chosen).map(component)),
    )
}

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    let curve = trace.cv.as_ref();
    fields! {
        "components" => trace.chosen,
        "explained" => trace.explained[..trace.chosen].to_vec(),
        "loadings" => loadings(fitted, trace),
        "cv" => curve.map(|curve| curve.mean[trace.chosen]),
        "cv_se" => curve.map(|curve| curve.se[trace.chosen]),
    }
}

/// How many components there are, and by what rule.
fn rule(fitted: Fitted, trace: &Trace, style: &Style) -> Message {
    let count = trace.chosen;
    let is_given = matches!(fitted.recipe, Recipe::Components(method) if method.count.is_some());
    match (fitted.recipe.criterion().filter(|_| !is_given), &trace.cv) {
        (None, _) => msg!(components_as_given, count),
        (Some(Criterion::Cv(cv)), Some(curve)) => {
            let most = curve.mean.len() - 1;
            match cv.se > 0.0 {
                true => msg!(components_within_errors, count, most, errors = cv.se),
                false => msg!(components_least_error, count, most),
            }
        }
        (Some(by), _) => msg!(
            components_best_criterion,
            count,
            most = trace.scores.len() - 1,
            criterion = by.name(),
            score = score_cell(by, trace.scores[count], style).text
        ),
    }
}

fn shares_grid(trace: &Trace, sst: f64, style: &Style) -> Grid {
    let header = [
        msg!(components_label),
        msg!(components_share),
        msg!(components_cumulative),
        Message::plain("R²"),
    ];
    let mut grid = Grid::new(msg!(components_caption), header);
    for at in 0..trace.chosen {
        if at == SCREE && at + 1 < trace.chosen {
            grid.row(["…".into()]);
        } else if at < SCREE || at + 1 == trace.chosen {
            grid.row([
                name(trace, at).into(),
                style.fixed(trace.explained[at]),
                style.fixed(cumulative(trace, at + 1)),
                style.fixed(1.0 - trace.sse[at + 1] / sst),
            ]);
        }
    }
    grid
}

fn add_loadings(document: &mut Document, names: &[String], trace: &Trace, style: &Style) {
    let shown = trace.chosen.min(SHOWN_COMPONENTS);
    let size = |row: usize| {
        let sizes = (0..shown).map(|at| trace.loadings[(row, at)].abs());
        sizes.fold(0.0, f64::max)
    };
    let mut rows = Vec::from_iter(0..trace.columns.len());
    rows.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
    rows.truncate(SHOWN_COLUMNS);
    rows.sort_unstable();
    let header = [String::new()].into_iter();
    let header = header.chain((0..shown).map(|at| name(trace, at)));
    let mut grid = Grid::new(msg!(loadings_caption), header);
    for &row in &rows {
        let label = Cell::from(&names[trace.columns[row]]);
        let cells = (0..shown).map(|at| style.fixed(trace.loadings[(row, at)]));
        grid.row([label].into_iter().chain(cells));
    }
    document.grid(grid);
    if shown < trace.chosen || rows.len() < trace.columns.len() {
        document.note(msg!(loadings_cut_short));
    }
}

pub fn add(document: &mut Document, fitted: Fitted, trace: &Trace, style: &Style) -> Result<()> {
    let names = &fitted.candidates.formula.columns;
    document.paragraph(rule(fitted, trace, style));
    if let (Some(curve), Some(Criterion::Cv(cv))) = (&trace.cv, fitted.recipe.criterion()) {
        document.paragraph(super::path::cv_error(cv, curve, trace.chosen, style));
    }
    if trace.chosen > 0 {
        let sst = fitted.candidates.problem.total_squares()?;
        document.grid(shares_grid(trace, sst, style));
        add_loadings(document, names, trace, style);
    }
    let constant = (0..names.len()).filter(|column| trace.columns.binary_search(column).is_err());
    let constant = Vec::from_iter(constant.map(|column| names[column].as_str()));
    if !constant.is_empty() {
        let columns = listed_up_to(&constant, 8);
        document.note(msg!(components_omit_constant, columns));
    }
    if trace.kind == Kind::Partial && trace.chosen > 0 {
        document.note(msg!(pls_criteria_flatter));
    }
    Ok(())
}

/// Each component's share of the predictors' variance, and their running total.
pub fn scree(model: &Model) -> Result<Chart> {
    let recipe::Trace::Components(trace) = &model.fitted()?.choice.trace else {
        bail!(scree_needs_components, method = model.method);
    };
    let mut chart = Chart::new(
        msg!(chart_scree),
        msg!(components_label),
        msg!(components_share),
    );
    chart.y.range = Some((0.0, 1.03));
    let counts = 1..=trace.explained.len().min(SCREE.max(2 * trace.chosen));
    let shares = counts.clone().map(|k| (k as f64, trace.explained[k - 1]));
    let totals = counts.map(|k| (k as f64, cumulative(trace, k)));
    let chosen = msg!(chart_chosen, over = "components", value = trace.chosen);
    chart.upright(chosen, trace.chosen as f64);
    chart.add(Mark::Points, Tone::Series(0), "", shares.clone());
    chart.add(Mark::Line, Tone::Series(0), msg!(chart_scree_each), shares);
    chart.add(
        Mark::Dashed,
        Tone::Series(2),
        msg!(components_cumulative),
        totals,
    );
    Ok(chart)
}
