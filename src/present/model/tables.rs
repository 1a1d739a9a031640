//! A model's equation, its coefficients and its figures of fit.

use super::family;
use crate::diagnostic::Result;
use crate::document::{Block, Cell, Document, Equation, Grid, Style, Summand};
use crate::formula::{Formula, INTERCEPT};
use crate::message::{Message, Noun, counted, msg};
use crate::model::{Coefficient, Estimates, Model, Summary};
use crate::present::errors::{self, Place};
use crate::present::order::{self, Standing};
use crate::present::{column_label, test_sentence};
use crate::stats::family::Family;
use crate::stats::least_squares::covariance::Errors;

const MOST_IN_EQUATION: usize = 25;

pub fn add_equation(document: &mut Document, model: &Model, style: &Style) {
    let summand = |coefficient: &Coefficient| Summand {
        is_negative: coefficient.estimate < 0.0,
        size: style.text(coefficient.estimate.abs()),
        name: match coefficient.name {
            INTERCEPT => String::new(),
            name if name.starts_with(char::is_numeric) => format!("× {name}"),
            name => name.to_string(),
        },
    };
    let offsets = model.formula.offsets.iter().map(|offset| Summand {
        is_negative: false,
        size: "1".to_string(),
        name: format!("× {}", offset.name),
    });
    let effects = model.formula.keys.effects.iter().map(|key| Summand {
        is_negative: false,
        size: format!("α[{}]", key.name),
        name: String::new(),
    });
    let offsets = offsets.chain(effects);
    let coefficients = model.coefficients_in_use();
    if coefficients.len() <= MOST_IN_EQUATION {
        document.blocks.push(Block::Equation(Equation {
            response: family::linked_mean(model),
            terms: coefficients.iter().map(summand).chain(offsets).collect(),
        }));
    }
}

impl Estimates {
    /// Of the table of coefficients.
    pub(in crate::present) fn caption(&self, formula: &Formula) -> Message {
        match self.errors {
            _ if self.inference.is_shrunk() => msg!(caption_nonzero_coefficients),
            Errors::Classical => msg!(caption_coefficients),
            robust => errors::label(robust, formula, Place::Coefficients),
        }
    }
}

pub fn add_coefficients(
    document: &mut Document,
    model: &Model,
    estimates: &Estimates,
    style: &Style,
) -> Result<()> {
    let has_errors = estimates.covariance.is_some();
    let mut coefficients = model.coefficients_in_use();
    let count = coefficients.len();
    order::arrange(&mut coefficients, style, |coefficient| {
        let measure = if has_errors {
            coefficient.t()
        } else {
            coefficient.standardised
        };
        Standing {
            levels: coefficient.levels,
            strength: order::strength(coefficient, measure),
        }
    });

    let ignores_search = model.tests_ignore_search();
    let caption = crate::present::infer::marked(estimates.caption(&model.formula), ignores_search);
    let level = style.percent(model.level);
    // A ratio takes the standardised coefficient's room, and the interval is then the ratio's.
    let ratio = family::ratio_label(estimates.family);
    let has_ratio = ratio.is_some();
    let has_standardised = !(has_ratio && has_errors);
    let mut header = vec![msg!(label_variable), msg!(label_coefficient)];
    header.extend(has_errors.then(|| msg!(label_standard_error)));
    header.extend(has_standardised.then(|| msg!(label_standardised)));
    if has_errors {
        let is_normal = estimates.test_df().is_infinite();
        header.push(if is_normal {
            msg!(label_z_value)
        } else {
            msg!(label_t_value)
        });
        header.push(msg!(test_column_p));
    }
    header.extend(ratio);
    if has_errors {
        header.extend([
            msg!(label_interval_low, level),
            msg!(label_interval_high, level),
        ]);
    }
    let mut grid = Grid {
        is_main: true,
        is_caption_needed: model.is_robust() || ignores_search,
        ..Grid::new(caption, header)
    };
    let interval = model.intervals(model.level)?;
    let as_shown = |value: f64| style.number(if has_ratio { value.exp() } else { value });
    for coefficient in &coefficients {
        let mut cells = vec![
            column_label(coefficient.name),
            style.number(coefficient.estimate),
        ];
        cells.extend(has_errors.then(|| style.number(coefficient.se)));
        cells.extend(has_standardised.then(|| match coefficient.name {
            INTERCEPT => Cell::default(),
            _ => style.fixed(coefficient.standardised),
        }));
        if has_errors {
            cells.extend([
                style.fixed(coefficient.t()),
                style.p(model.p_value(coefficient)),
            ]);
        }
        cells.extend(has_ratio.then(|| as_shown(coefficient.estimate)));
        if has_errors {
            cells.extend(interval(coefficient).map(as_shown));
        }
        grid.row(cells);
    }
    document.grid(grid);
    if coefficients.len() < count {
        document.note(msg!(
            showing_named_and_strongest,
            shown = coefficients.len(),
            all = counted(count, Noun::Coefficient)
        ));
    }
    Ok(())
}

fn least_squares_figures(model: &Model, summary: &Summary, style: &Style) -> Vec<(Message, Cell)> {
    let finer = Style {
        digits: style.digits + 1,
        ..*style
    };
    let r2 = if model.formula.intercept {
        Message::plain("R²")
    } else {
        msg!(label_uncentred_r2)
    };
    vec![
        (msg!(label_sse), style.number(summary.deviance)),
        (Message::plain("σ̂"), style.number(summary.sigma())),
        (r2, finer.fixed(summary.r2())),
        (msg!(label_adjusted_r2), finer.fixed(summary.adj_r2)),
    ]
}

pub fn add_fit(document: &mut Document, model: &Model, estimates: &Estimates, style: &Style) {
    let summary = &estimates.summary;
    let mut figures = vec![
        (msg!(label_rows_used), Cell::count(model.n)),
        (msg!(label_residual_df), style.datum(summary.df)),
    ];
    figures.extend(match estimates.family {
        Family::Gaussian => least_squares_figures(model, summary, style),
        other => family::figures(other, summary, style),
    });
    if model.absorbs() && estimates.family.is_gaussian() {
        let finer = Style {
            digits: style.digits + 1,
            ..*style
        };
        figures.push((msg!(label_within_r2), finer.fixed(summary.within_r2())));
    }
    if !summary.loglik.is_nan() {
        figures.push((Message::plain("AIC"), style.fixed(summary.aic)));
        figures.push((Message::plain("BIC"), style.fixed(summary.bic)));
    }
    if let Some(statistic) = model.durbin_watson() {
        figures.push((msg!(label_durbin_watson), style.fixed(statistic)));
    }
    let (header, cells): (Vec<Message>, Vec<Cell>) = figures.into_iter().unzip();
    let mut grid = Grid::new(msg!(caption_fit), header);
    grid.row(cells);
    document.grid(grid);

    if let Some(test) = model.overall().filter(|test| !test.f.is_nan()) {
        let is_chi_square = test.is_chi_square();
        let test = test_sentence(&test, model.level, style);
        document.paragraph(match model.is_robust() {
            true => msg!(overall_wald_test, test),
            false if model.profiles().is_some() => msg!(overall_penalised_test, test),
            false if is_chi_square => msg!(overall_likelihood_ratio_test, test),
            false => msg!(overall_f_test, test),
        });
    }
}
