//! The response and what goes with it: its family, weights, trials and offsets.

use std::sync::Arc;

use super::holes::resolve_holes;
use super::variable::{Evaluated, numeric, plain};
use super::{Formula, Keys, Named, rows};
use crate::diagnostic::{At, Diagnostic, Result, error};
use crate::expr::{Scope, functions, numbers};
use crate::message::{Message, Noun, counted, key, listed_up_to, msg};
use crate::stats::data;
use crate::stats::family::{Family, Link};
use crate::syntax::{Expr, ExprKind, Op, number_text};
use crate::table::{Column, Table};

/// What `fit` was told beside the formula.
#[derive(Default)]
pub struct Request<'a> {
    pub weights: Option<&'a Expr>,
    pub trials: Option<&'a Expr>,
    pub clusters: Option<&'a Expr>,
    pub effects: Option<&'a Expr>,
    /// The columns whose groups are fitted one by one.
    pub by: &'a [String],
    pub time: Option<&'a Expr>,
    /// Whether the rows are successive periods: in the order of `time`, or else in their own.
    pub is_series: bool,
    /// If none is given, the response decides.
    pub family: Option<Family>,
    pub is_quasi: bool,
    /// Whether the errors don't rest on the family's variance.
    pub is_robust: bool,
}

/// The columns of a fit that are not predictors.
pub struct Outcome {
    pub response: Evaluated,
    pub weights: Option<Evaluated>,
    pub trials: Option<Evaluated>,
    pub offsets: Vec<Evaluated>,
    pub keys: Keys<Evaluated>,
    pub family: Family,
    pub classes: Option<[String; 2]>,
}

/// Whether a symbol of the right side is `offset(…)`.
pub fn is_offset(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Call(name, _) if name.text == "offset")
}

/// The offsets that a right side adds.
fn offsets_in(right: &Expr) -> Vec<&Expr> {
    match &right.bare().kind {
        ExprKind::Chain(first, rest) if matches!(rest[0].0, Op::Plus | Op::Minus) => {
            let added = rest
                .iter()
                .filter(|(op, _)| *op == Op::Plus)
                .map(|(_, operand)| operand);
            std::iter::once(&**first)
                .chain(added)
                .flat_map(offsets_in)
                .collect()
        }
        _ => Vec::from_iter(is_offset(right.bare()).then(|| right.bare())),
    }
}

fn values(evaluated: &Evaluated) -> &[f64] {
    match &evaluated.column {
        Column::Numbers(values) => values,
        _ => &[],
    }
}

/// 1 for the event, 0 for the other class, and missing for anything else.
fn as_events(column: &Column, classes: &[String; 2]) -> Vec<f64> {
    column.as_factor().map_to_numbers(|level| {
        let class = classes.iter().position(|class| class == level);
        class.map_or(f64::NAN, |class| class as f64)
    })
}

impl Outcome {
    /// `observed` is the table without its filled cells.
    pub fn new(
        [left, right]: [&Expr; 2],
        request: &Request,
        scope: &Scope,
        observed: &Table,
    ) -> Result<Outcome> {
        let optional = |expr: Option<&Expr>, role| {
            let resolved = |expr| resolve_holes(expr, scope, observed, false);
            expr.map(|expr| numeric(&resolved(expr)?, role, scope, observed))
                .transpose()
        };
        let mut offsets: Vec<Evaluated> = Vec::new();
        for call in offsets_in(right) {
            let (name, arguments) = call.as_call().unwrap_or_default();
            let slots = functions::find(name)?.arrange(arguments).at(call.span)?;
            let offset = numeric(slots[0].unwrap_or(call), key!(role_offset), scope, observed)?;
            if offsets.iter().all(|known| known.name != offset.name) {
                offsets.push(offset);
            }
        }
        let mut response = plain(left, scope, observed)?;
        let classes = match (&response.column, request.family) {
            (Column::Text(_), None | Some(Family::Binomial(_))) => Some(classes_of(&response)?),
            _ => None,
        };
        match &classes {
            Some(classes) => response.column = as_events(&response.column, classes).into(),
            None => response = response.into_numbers(key!(role_response))?,
        }
        let implied = (classes.is_some() || request.trials.is_some())
            .then_some(Family::Binomial(Link::Logit));
        let family = request.family.or(implied).unwrap_or_default();
        if let Some(trials) = request
            .trials
            .filter(|_| !family.is_binomial() || classes.is_some())
        {
            return Err(error!(trials_need_counted_events).at(trials.span));
        }
        Ok(Outcome {
            response,
            weights: optional(request.weights, key!(role_weights))?,
            trials: optional(request.trials, key!(role_trials))?,
            offsets,
            keys: Keys::new(request, scope, observed)?,
            family,
            classes,
        })
    }

    /// All but the response.
    pub fn companions(&self) -> impl Iterator<Item = &Evaluated> {
        self.weights
            .iter()
            .chain(&self.trials)
            .chain(&self.offsets)
            .chain(self.keys.iter())
    }

    /// Leaves out of `used` the rows of no weight or no trials, and refuses values that the family
    /// can't have.
    pub fn check(
        &self,
        request: &Request,
        table: &Table,
        used: &mut Vec<u32>,
        notes: &mut Vec<Message>,
    ) -> Result<()> {
        let first_row = |used: &[u32], is_bad: &dyn Fn(usize) -> bool| {
            used.iter()
                .map(|&row| row as usize)
                .find(|&row| is_bad(row))
        };
        if let Some(weights) = &self.weights
            && let Some(row) = first_row(used, &|row| values(weights)[row] < 0.0)
        {
            return Err(error!(weight_negative, row = table.row_name(row)).at(weights.span));
        }
        if let Some(trials) = &self.trials {
            let is_bad = |row: usize| {
                let [events, count] = [&self.response, trials].map(|column| values(column)[row]);
                events < 0.0 || events > count || events.fract() != 0.0 || count.fract() != 0.0
            };
            if let Some(row) = first_row(used, &is_bad) {
                let error = error!(
                    events_outside_trials,
                    name = self.response.name,
                    events = number_text(values(&self.response)[row]),
                    trials = number_text(values(trials)[row]),
                    row = table.row_name(row)
                );
                return Err(error.at(trials.span));
            }
        }
        if let Some(rows) = keep_positive(self.weights.as_ref(), table, used)? {
            notes.push(msg!(left_out_weight_zero, rows));
        }
        if let Some(rows) = keep_positive(self.trials.as_ref(), table, used)? {
            notes.push(msg!(left_out_no_trials, rows));
        }
        let refusal = |row: usize| self.refusal(request, row, table);
        let first = used.iter().find_map(|&row| refusal(row as usize));
        first.map_or(Ok(()), |error| Err(error.at(self.response.span)))
    }

    /// Why a row's response is not of the family, if it isn't.
    fn refusal(&self, request: &Request, row: usize, table: &Table) -> Option<Diagnostic> {
        let y = values(&self.response)[row];
        let name = &self.response.name;
        let found = || {
            msg!(
                response_in_row,
                name,
                value = number_text(y),
                row = table.row_name(row)
            )
        };
        let is_whole = y.fract() == 0.0;
        Some(match self.family {
            Family::Binomial(_) if self.trials.is_none() && y > 0.0 && y < 1.0 => {
                error!(share_needs_trials, found = found(), name)
            }
            Family::Binomial(_) if self.trials.is_none() && y != 0.0 && y != 1.0 => {
                error!(binomial_needs_two_values, found = found(), name)
            }
            Family::Poisson | Family::NegativeBinomial(_) if y < 0.0 => {
                error!(count_is_negative, found = found())
            }
            Family::Poisson if !is_whole && !request.is_quasi && !request.is_robust => {
                error!(poisson_needs_counts, found = found())
            }
            Family::NegativeBinomial(_) if !is_whole => {
                error!(negbin_needs_counts, found = found())
            }
            Family::Gamma if y <= 0.0 => error!(gamma_needs_positive, found = found()),
            _ => return None,
        })
    }

    /// Whether the response is 0 or 1 in all these rows.
    pub fn is_binary(&self, used: &[u32]) -> bool {
        let values = values(&self.response);
        used.iter()
            .all(|&row| matches!(values[row as usize], 0.0 | 1.0))
    }

    /// As the design takes it.
    pub fn for_data(&self, is_quasi: bool) -> data::Outcome {
        let shared = |evaluated: &Evaluated| Arc::new(values(evaluated).to_vec());
        data::Outcome {
            family: self.family,
            is_quasi,
            offsets: summed(self.offsets.iter().map(shared)),
            trials: self.trials.as_ref().map(shared),
        }
    }
}

/// Leaves out the rows in which the weights or the trials are zero, and counts them.
fn keep_positive(
    column: Option<&Evaluated>,
    table: &Table,
    used: &mut Vec<u32>,
) -> Result<Option<Message>> {
    let Some(column) = column else {
        return Ok(None);
    };
    let size = rows::survey(&[&column.column], table.rows)[0].size;
    rows::check_size(&column.name, size, rows::LARGEST.sqrt()).at(column.span)?;
    let before = used.len();
    used.retain(|&row| values(column)[row as usize] > 0.0);
    if used.len() < 2 {
        return Err(error!(too_few_weighted_rows).at(column.span));
    }
    Ok((used.len() < before).then(|| counted(before - used.len(), Noun::Row)))
}

fn classes_of(response: &Evaluated) -> Result<[String; 2]> {
    let text = response.column.as_factor();
    let levels = Vec::from_iter(text.tally().into_iter().map(|(level, _)| level.to_string()));
    let name = &response.name;
    <[String; 2]>::try_from(levels).map_err(|levels| {
        match (response.column.doubt(), levels.as_slice()) {
            (Some(doubt), _) => doubt.clone(),
            (_, [] | [_]) => error!(same_value_every_row, name),
            (_, [.., last]) => error!(
                response_has_many_levels,
                name,
                count = levels.len(),
                levels = listed_up_to(&levels, 6),
                last
            ),
        }
        .at(response.span)
    })
}

fn summed(columns: impl Iterator<Item = Arc<Vec<f64>>>) -> Option<Arc<Vec<f64>>> {
    columns.reduce(|sum, next| Arc::new(sum.iter().zip(&*next).map(|(a, b)| a + b).collect()))
}

impl Named {
    /// Its values on a table, if the table has the columns for it.
    pub fn values(&self, table: &Table) -> Option<Arc<Vec<f64>>> {
        let column = self.source.column(table).ok()?;
        let values = numbers(&column.into()).ok()?;
        if values.iter().all(|value| value.is_finite()) {
            return Some(values);
        }
        let finite = |&value: &f64| if value.is_finite() { value } else { f64::NAN };
        Some(Arc::new(values.iter().map(finite).collect()))
    }
}

impl Formula {
    /// The response on any rows that have it, and its trials too if it needs them.
    pub(super) fn response_on(&self, table: &Table) -> Option<Arc<Vec<f64>>> {
        if self
            .trials
            .as_ref()
            .is_some_and(|trials| trials.values(table).is_none())
        {
            return None;
        }
        match &self.classes {
            Some(classes) => {
                let column = self.response.source.column(table).ok()?;
                Some(Arc::new(as_events(&column, classes)))
            }
            None => self.response.values(table),
        }
    }

    /// Each offset's values, which any rows to predict must give.
    pub(super) fn offsets_on(&self, table: &Table) -> Result<Vec<Arc<Vec<f64>>>> {
        let values = |offset: &Named| {
            let columns = listed_up_to(&offset.source.columns(), 5);
            offset
                .values(table)
                .ok_or_else(|| error!(new_rows_lack_offset, name = offset.name, columns))
        };
        self.offsets.iter().map(values).collect()
    }

    pub(super) fn outcome_on(&self, table: &Table, offsets: Vec<Arc<Vec<f64>>>) -> data::Outcome {
        data::Outcome {
            family: self.family,
            is_quasi: self.is_quasi,
            offsets: summed(offsets.into_iter()),
            trials: self.trials.as_ref().and_then(|trials| trials.values(table)),
        }
    }
}
