//! The steps of a forward, backward or stepwise search.

use super::{is_least_squares, note_held_theta, score_cell, separated_field};
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, Noun, counted, listed, msg};
use crate::model::Fitted;
use crate::present::errors::{self, Place};
use crate::present::{excerpt, terms_text};
use crate::stats::criterion::{Criterion, Formula, Scorer};
use crate::stats::recipe::Recipe;
use crate::stats::search::stepwise::{Direction, Step, Stepwise, Stop, Thresholds, Trace, Visit};
use crate::value::{Field, Value, fields};

/// The F or χ² that a step had to pass: at its threshold, or else at the model's level.
fn critical(fitted: Fitted, step: &Step) -> f64 {
    let thresholds = match fitted.recipe {
        Recipe::Stepwise(search) => search.thresholds,
        _ => None,
    };
    let alpha = match thresholds {
        Some(thresholds) if step.adds => thresholds.enter,
        Some(thresholds) => thresholds.leave,
        None => 1.0 - fitted.level,
    };
    step.test.critical(alpha)
}

fn term<'a>(fitted: Fitted<'a>, step: &Step) -> &'a str {
    &fitted.candidates.formula.terms[step.term].name
}

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    let steps = move || -> Result<Value> {
        let scorer = Scorer::of(&fitted.candidates.problem)?;
        let row = |(at, step): (usize, &Step)| {
            let value =
                |formula| scorer.value(formula, step.after.deviance, (step.after.size + 1) as f64);
            let [statistic, threshold] = match step.test.is_chi_square() {
                true => ["chisq", "chisq_critical"],
                false => ["f", "f_critical"],
            };
            let deviance = if is_least_squares(fitted) {
                "sse"
            } else {
                "deviance"
            };
            let mut entries: Vec<(&str, Value)> = vec![
                ("action", if step.adds { "add" } else { "remove" }.into()),
                ("term", term(fitted, step).into()),
                ("df", step.test.df1.into()),
                (statistic, step.test.statistic().into()),
                (threshold, critical(fitted, step).into()),
                ("p", step.test.p().into()),
                ("size", step.after.size.into()),
                (deviance, step.after.deviance.into()),
                ("aic", value(Formula::Aic).into()),
                ("bic", value(Formula::Bic).into()),
                (
                    "cv",
                    trace.cv.as_ref().map(|curve| curve.mean[at + 1]).into(),
                ),
            ];
            if !is_least_squares(fitted) && !step.test.is_chi_square() {
                entries.push(("chisq", step.test.chi_square().into()));
            }
            Value::record(entries)
        };
        Ok(Value::list(trace.steps.iter().enumerate().map(row)))
    };
    let mut all = fields! { "steps" => steps()?, "chosen_step" => trace.chosen };
    all.extend(separated_field(fitted, trace.separated.clone()));
    all
}

pub fn add(document: &mut Document, fitted: Fitted, trace: &Trace, style: &Style) -> Result<()> {
    let Recipe::Stepwise(search) = fitted.recipe else {
        return Ok(());
    };
    let guide = search
        .by
        .clone()
        .filter(|by| !matches!(by, Criterion::Cv(_)));
    let guide = guide.unwrap_or(Criterion::Formula(Formula::Aic));
    let account = Account {
        fitted,
        search,
        trace,
        guide,
        style,
    };

    let grid = Grid {
        marked: Some(trace.chosen),
        ..Grid::new(account.caption(), account.header())
    };
    let where_else = msg!(rest_in_steps);
    excerpt(
        document,
        style,
        grid,
        trace.steps.len() + 1,
        where_else,
        |at| account.row(at),
    );
    document.paragraph(account.stop());

    let is_chosen_afterwards = trace.chosen < trace.steps.len() || trace.cv.is_some();
    if let Some(by) = search.by.as_ref().filter(|_| is_chosen_afterwards) {
        document.paragraph(msg!(chooses_step, name = by.name(), chosen = trace.chosen));
    }
    if search.errors.is_robust() {
        document.note(errors::label(
            search.errors,
            &fitted.candidates.formula,
            Place::Steps,
        ));
    }
    let forced = trace.steps.iter().filter(|step| step.is_forced).count();
    if forced > 0 {
        let steps = counted(forced, Noun::Step);
        document.note(msg!(did_not_qualify_served, steps));
    }
    if !trace.separated.is_empty() {
        let terms = listed(&fitted.candidates.formula.term_names(&trace.separated));
        document.note(match search.starts_full {
            true => msg!(full_start_skips_separating, terms),
            false => msg!(steps_skip_separating, terms),
        });
    }
    note_held_theta(document, fitted, style)
}

struct Account<'a> {
    fitted: Fitted<'a>,
    search: &'a Stepwise,
    trace: &'a Trace,
    /// The criterion that is shown for each step.
    guide: Criterion,
    style: &'a Style,
}

impl Account<'_> {
    fn has_likelihood(&self) -> bool {
        !self.fitted.candidates.problem.data.lacks_likelihood()
    }

    fn is_chi_square(&self) -> bool {
        let data = &self.fitted.candidates.problem.data;
        !data.has_dispersion() && data.keys.clusters.is_empty()
    }

    /// The criterion, or the deviance where there is none.
    fn score(&self, visit: &Visit) -> Cell {
        match self.has_likelihood() {
            true => score_cell(&self.guide, visit.score, self.style),
            false => self.style.number(visit.deviance),
        }
    }

    fn caption(&self) -> Message {
        let Some(Thresholds { enter, leave }) = self.search.thresholds else {
            let alpha = self.style.percent(1.0 - self.fitted.level);
            let criterion = self.guide.name();
            return match self.is_chi_square() {
                true => msg!(steps_by_criterion_chi_square, criterion, alpha),
                false => msg!(steps_by_criterion, criterion, alpha),
            };
        };
        match self.search.direction {
            Direction::Forward => msg!(steps_forward, enter),
            Direction::Backward => msg!(steps_backward, leave),
            Direction::Both => msg!(steps_both_ways, enter, leave),
        }
    }

    fn header(&self) -> Vec<Message> {
        let mut header = vec![
            msg!(label_step),
            msg!(label_action),
            msg!(label_variable),
            msg!(label_residual_df),
            match (self.search.errors.is_robust(), self.is_chi_square()) {
                (true, true) => Message::plain("Wald χ²"),
                (true, false) => Message::plain("Wald F"),
                (false, true) => msg!(label_step_likelihood_ratio),
                (false, false) => msg!(label_partial_f),
            },
            match self.is_chi_square() {
                true => msg!(label_step_critical_chi_square),
                false => msg!(label_step_critical),
            },
            msg!(test_column_p),
            match self.has_likelihood() {
                true => Message::plain(self.guide.name()),
                false => msg!(label_fit_deviance),
            },
        ];
        header.extend(self.trace.cv.as_ref().map(|curve| curve.header()));
        header
    }

    /// Row 0 is the start.
    fn row(&self, at: usize) -> Vec<Cell> {
        let Self {
            fitted,
            trace,
            style,
            ..
        } = *self;
        let mut cells = vec![Cell::count(at)];
        if let Some(step) = at.checked_sub(1).map(|at| &trace.steps[at]) {
            let action = if step.adds {
                msg!(step_adds)
            } else {
                msg!(step_removes)
            };
            cells.extend([
                action.into(),
                term(fitted, step).into(),
                Cell::count(step.test.df1),
                style.fixed(step.test.statistic()),
                style.fixed(critical(fitted, step)),
                style.p(step.test.p()),
                self.score(&step.after),
            ]);
        } else {
            let terms = match self.search.starts_full && trace.separated.is_empty() {
                true => msg!(all_terms),
                false => terms_text(&fitted.candidates.formula.term_names(&trace.start_terms)),
            };
            cells.extend([msg!(step_start), terms].map(Cell::from));
            cells.extend(["", "", "", ""].map(Cell::from));
            cells.push(self.score(&trace.start));
        }
        cells.extend(trace.cv.as_ref().map(|curve| style.number(curve.mean[at])));
        cells
    }

    /// Why the best move of one kind was not made.
    fn miss(&self, step: &Step) -> Message {
        let term = term(self.fitted, step);
        if self.search.thresholds.is_some() {
            let f = self.style.fixed(step.test.statistic()).text;
            let critical = self.style.fixed(critical(self.fitted, step)).text;
            let p = self.style.p_phrase(step.test.p());
            let statistic = if self.is_chi_square() { "χ²" } else { "F" };
            return match step.adds {
                true => msg!(best_to_add_fails_test, term, statistic, f, critical, p),
                false => msg!(first_to_remove_passes_test, term, statistic, f, critical, p),
            };
        }
        let criterion = self.guide.name();
        let score = self.score(&step.after).text;
        match step.adds {
            true => msg!(best_to_add_scores, term, criterion, score),
            false => msg!(first_to_remove_scores, term, criterion, score),
        }
    }

    fn stop(&self) -> Message {
        match &self.trace.stop {
            Stop::Settled(misses) => {
                let misses = misses.iter().rev().map(|step| self.miss(step));
                match misses.reduce(|first, second| msg!(two_clauses, first, second)) {
                    Some(misses) => msg!(stopped_settled, misses),
                    None => msg!(stopped_no_term_left),
                }
            }
            Stop::ExactFit => msg!(stopped_exact),
            Stop::SeenBefore => msg!(stopped_in_loop),
            Stop::SizeReached => {
                let columns = counted(self.search.bounds.largest(), Noun::Column);
                msg!(stopped_at_size, columns)
            }
            Stop::TooFewRows => {
                let rows = counted(self.fitted.candidates.problem.data.n, Noun::Row);
                msg!(stopped_for_rows, rows)
            }
        }
    }
}
