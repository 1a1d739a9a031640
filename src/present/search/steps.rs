//! The steps of a forward, backward or stepwise search.

use super::score_cell;
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, Noun, counted, msg};
use crate::model::Fitted;
use crate::present::{excerpt, terms_text};
use crate::stats::criterion::{Criterion, Formula, Scorer};
use crate::stats::recipe::Recipe;
use crate::stats::search::stepwise::{Direction, Step, Stepwise, Stop, Thresholds, Trace};
use crate::value::{Field, Value, fields, record};

/// The F that a step had to pass: at its threshold, or else at the model's level.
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
    step.test.distribution().critical(alpha)
}

fn term<'a>(fitted: Fitted<'a>, step: &Step) -> &'a str {
    &fitted.candidates.formula.terms[step.term].name
}

pub fn fields<'a>(fitted: Fitted<'a>, trace: &'a Trace) -> Vec<Field<'a>> {
    let steps = move || -> Result<Value> {
        let scorer = Scorer::of(&fitted.candidates.problem)?;
        let row = |(at, step): (usize, &Step)| {
            let value =
                |formula| scorer.value(formula, step.after.sse, (step.after.size + 1) as f64);
            record! {
                "action" => if step.adds { "add" } else { "remove" },
                "term" => term(fitted, step),
                "df" => step.test.df1,
                "f" => step.test.f,
                "f_critical" => critical(fitted, step),
                "p" => step.test.p(),
                "size" => step.after.size,
                "sse" => step.after.sse,
                "aic" => value(Formula::Aic),
                "bic" => value(Formula::Bic),
                "cv" => trace.cv.as_ref().map(|curve| curve.mean[at + 1]),
            }
        };
        Ok(Value::list(trace.steps.iter().enumerate().map(row)))
    };
    fields! { "steps" => steps()?, "chosen_step" => trace.chosen }
}

pub fn add(document: &mut Document, fitted: Fitted, trace: &Trace, style: &Style) {
    let Recipe::Stepwise(search) = fitted.recipe else {
        return;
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
        let errors = format!("{:?}", search.errors);
        document.note(msg!(steps_tests_wald_robust, errors));
    }
    let forced = trace.steps.iter().filter(|step| step.is_forced).count();
    if forced > 0 {
        let steps = counted(forced, Noun::Step);
        document.note(msg!(did_not_qualify_served, steps));
    }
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
    fn score(&self, score: f64) -> Cell {
        score_cell(&self.guide, score, self.style)
    }

    fn caption(&self) -> Message {
        let Some(Thresholds { enter, leave }) = self.search.thresholds else {
            let alpha = self.style.percent(1.0 - self.fitted.level);
            return msg!(steps_by_criterion, criterion = self.guide.name(), alpha);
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
            if self.search.errors.is_robust() {
                Message::plain("Wald F")
            } else {
                msg!(label_partial_f)
            },
            msg!(label_step_critical),
            msg!(test_column_p),
            Message::plain(self.guide.name()),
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
                style.fixed(step.test.f),
                style.fixed(critical(fitted, step)),
                style.p(step.test.p()),
                self.score(step.after.score),
            ]);
        } else {
            let terms = match self.search.starts_full {
                true => msg!(all_terms),
                false => terms_text(&fitted.candidates.formula.term_names(&trace.start_terms)),
            };
            cells.extend([msg!(step_start), terms].map(Cell::from));
            cells.extend(["", "", "", ""].map(Cell::from));
            cells.push(self.score(trace.start.score));
        }
        cells.extend(trace.cv.as_ref().map(|curve| style.number(curve.mean[at])));
        cells
    }

    /// Why the best move of one kind was not made.
    fn miss(&self, step: &Step) -> Message {
        let term = term(self.fitted, step);
        if self.search.thresholds.is_some() {
            let f = self.style.fixed(step.test.f).text;
            let critical = self.style.fixed(critical(self.fitted, step)).text;
            let p = self.style.p_phrase(step.test.p());
            return match step.adds {
                true => msg!(best_to_add_fails_test, term, f, critical, p),
                false => msg!(first_to_remove_passes_test, term, f, critical, p),
            };
        }
        let criterion = self.guide.name();
        let score = self.score(step.after.score).text;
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
