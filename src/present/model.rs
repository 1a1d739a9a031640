//! A model: its equation, coefficients and summary, after the account of how it was chosen.

use super::{capitalised, charts, excerpt, f_sentence, path, search};
use crate::diagnostic::Result;
use crate::document::{Block, Cell, Document, Equation, Grid, Style, Summand};
use crate::formula::INTERCEPT;
use crate::message::{Message, Noun, counted, listed_up_to, msg};
use crate::model::{Coefficient, Estimates, Model};
use crate::stats::least_squares::Alias;
use crate::stats::least_squares::covariance::Errors;
use crate::stats::recipe::Trace;
use crate::value::{Field, FittedRows, Object, Value, fields};

const MOST_IN_EQUATION: usize = 25;

impl Object for Model {
    fn kind(&self) -> &'static str {
        "model"
    }

    fn rows_of(&self, field: &str) -> Option<FittedRows<'_>> {
        let origin = self
            .origin
            .as_ref()
            .filter(|_| ["fitted", "residuals"].contains(&field))?;
        Some(FittedRows {
            table: &origin.candidates.table,
            response: self.formula.response.source.columns(),
        })
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let mut all = fields! {
            "method" => self.method.to_string(),
            "response" => &self.formula.response.name,
            "terms" => Value::list(self.formula.term_names(&self.terms)),
            "n" => self.n,
            "notes" => Value::list(self.left_out()),
        };
        let Some(estimates) = &self.estimates else {
            return all;
        };
        let (summary, overall) = (&estimates.summary, self.overall());
        let by_column = move |value: &dyn Fn(&Coefficient) -> f64| {
            Value::record(self.coefficients().iter().map(|own| (own.name, value(own))))
        };
        let margin = move |side: f64| {
            let critical = self.student().critical(self.level);
            by_column(&|own| own.estimate + side * critical * own.se)
        };
        all.extend(fields! {
            "size" => estimates.line.columns.len(),
            "df" => summary.df,
            "ss_regression" => summary.sst - summary.sse,
            "sse" => summary.sse,
            "sst" => summary.sst,
            "sigma" => summary.sigma(),
            "r2" => summary.r2(),
            "adj_r2" => summary.adj_r2,
            "f" => overall.map(|test| test.f),
            "f_p" => overall.map(|test| test.p()),
            "f_critical" => overall.map(|test| test.distribution().critical(1.0 - self.level)),
            "loglik" => summary.loglik,
            "aic" => summary.aic,
            "aicc" => summary.aicc,
            "bic" => summary.bic,
            "ebic" => summary.ebic,
            "gcv" => summary.gcv,
            "cp" => summary.cp,
            "press" => self.press()?,
            "aliased" => Value::list(estimates.aliases.iter().map(|alias| &self.formula.columns[alias.column])),
            "coef" => by_column(&|own| own.estimate),
            "std_coef" => Value::record(self.coefficients().iter().filter(|own| own.name != INTERCEPT).map(|own| (own.name, own.standardised))),
            "fitted" => self.in_table_order(&estimates.line.predict(&self.origin()?.candidates.problem.data))?,
            "residuals" => self.in_table_order(&estimates.line.residuals(&self.origin()?.candidates.problem.data))?,
        });
        if estimates.is_least_squares {
            all.extend(fields! {
                "se" => by_column(&|own| own.se),
                "t" => by_column(&|own| own.estimate / own.se),
                "p" => by_column(&|own| self.student().p(own.estimate / own.se)),
                "conf_low" => margin(-1.0),
                "conf_high" => margin(1.0),
            });
        }
        if let Some(recovery) = self.recovery() {
            all.extend(
                fields! { "precision" => recovery.precision(), "recall" => recovery.recall() },
            );
        }
        if let Ok(fitted) = self.fitted() {
            all.extend(match &fitted.choice.trace {
                Trace::None => Vec::new(),
                Trace::Steps(trace) => search::step_fields(fitted, trace),
                Trace::Subsets(trace) => search::subset_fields(fitted, trace),
                Trace::Weights(trace) => search::weight_fields(fitted, trace),
                Trace::Path(trace) => path::fields(fitted, trace),
            });
        }
        all
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading(format!(
            "{}: {}",
            capitalised(&self.method.to_string()),
            self.formula.text(&self.terms)
        ));
        let Some(estimates) = &self.estimates else {
            document.paragraph(msg!(
                least_squares_no_unique,
                columns = counted(self.formula.columns.len(), Noun::Column),
                rows = counted(self.n, Noun::Row)
            ));
            document.notes(&self.notes);
            return Ok(document);
        };
        let fitted = self.fitted().ok();
        let trace = fitted.map(|fitted| (fitted, &fitted.choice.trace));
        match trace {
            Some((fitted, Trace::Steps(trace))) => {
                search::steps(&mut document, fitted, trace, style)?
            }
            Some((fitted, Trace::Subsets(trace))) => {
                search::subsets(&mut document, fitted, trace, style)?
            }
            Some((fitted, Trace::Weights(trace))) => {
                search::weights(&mut document, fitted, trace, style)
            }
            Some((fitted, Trace::Path(trace))) => {
                path::choice(&mut document, fitted, trace, style)?
            }
            _ => {}
        }
        let coefficients: Vec<Coefficient> = self
            .coefficients()
            .into_iter()
            .filter(|own| estimates.is_least_squares || own.estimate != 0.0)
            .collect();
        if coefficients.len() <= MOST_IN_EQUATION {
            document
                .blocks
                .push(Block::Equation(self.equation(&coefficients, style)));
        }
        self.add_coefficients(&mut document, estimates, coefficients, style);
        self.add_summary(&mut document, estimates, style);
        document.notes(&self.notes);
        if trace.is_some_and(|(_, trace)| !matches!(trace, Trace::None)) {
            self.add_selection_notes(&mut document, estimates, style);
        }
        self.add_cautions(&mut document, estimates);
        if style.charts && fitted.is_some() {
            charts::suited_to(self, style)?
                .into_iter()
                .for_each(|chart| document.chart(chart));
        }
        Ok(document)
    }
}

impl Model {
    fn equation(&self, coefficients: &[Coefficient], style: &Style) -> Equation {
        let summand = |own: &Coefficient| Summand {
            is_negative: own.estimate < 0.0,
            size: style.text(own.estimate.abs()),
            name: match own.name {
                INTERCEPT => String::new(),
                name if name.starts_with(char::is_numeric) => format!("× {name}"),
                name => name.to_string(),
            },
        };
        Equation {
            response: self.formula.response.name.clone(),
            terms: coefficients.iter().map(summand).collect(),
        }
    }

    fn add_coefficients(
        &self,
        document: &mut Document,
        estimates: &Estimates,
        mut coefficients: Vec<Coefficient>,
        style: &Style,
    ) {
        let (has_errors, count) = (estimates.covariance.is_some(), coefficients.len());
        let mut caption = match estimates.errors {
            _ if !estimates.is_least_squares => "Nonzero coefficients".to_string(),
            Errors::Classical => "Coefficients".to_string(),
            robust => format!("Coefficients, with {robust:?} robust standard errors"),
        };
        if count > style.rows {
            let strength = |own: &Coefficient| {
                if has_errors {
                    own.estimate / own.se
                } else {
                    own.standardised
                }
                .abs()
            };
            coefficients.sort_by(|a, b| strength(b).max(0.0).total_cmp(&strength(a).max(0.0)));
            caption += ", the strongest first";
        }
        let (student, level) = (self.student(), style.percent(self.level));
        let critical = if has_errors {
            student.critical(self.level)
        } else {
            f64::NAN
        };
        let grid = match has_errors {
            true => Grid::new(
                caption,
                [
                    "Term",
                    "Estimate",
                    "Std. error",
                    "t",
                    "p",
                    &format!("{level} low"),
                    &format!("{level} high"),
                ],
            ),
            false => Grid::new(caption, ["Term", "Estimate", "Standardised"]),
        };
        excerpt(
            document,
            style,
            Grid {
                is_main: true,
                ..grid
            },
            count,
            "`$coef` and --json have them all",
            |at| {
                let Coefficient {
                    name,
                    estimate,
                    se,
                    standardised,
                } = coefficients[at];
                let mut cells = vec![name.into(), style.number(estimate)];
                if has_errors {
                    cells.extend([
                        style.number(se),
                        style.fixed(estimate / se),
                        style.p(student.p(estimate / se)),
                    ]);
                    cells.extend(
                        [-1.0, 1.0].map(|side| style.number(estimate + side * critical * se)),
                    );
                } else if name != INTERCEPT {
                    cells.push(style.number(standardised));
                }
                cells
            },
        );
    }

    fn add_summary(&self, document: &mut Document, estimates: &Estimates, style: &Style) {
        let summary = &estimates.summary;
        let decimals = Style {
            digits: style.digits + 1,
            ..*style
        };
        document.grid(Grid::of_figures(
            "Fit",
            [
                ("n", Cell::count(self.n)),
                ("df", style.datum(summary.df)),
                ("σ̂", style.number(summary.sigma())),
                (
                    if self.formula.intercept {
                        "R²"
                    } else {
                        "R² (uncentred)"
                    },
                    decimals.fixed(summary.r2()),
                ),
                ("adj. R²", decimals.fixed(summary.adj_r2)),
                ("AIC", style.fixed(summary.aic)),
                ("BIC", style.fixed(summary.bic)),
            ],
        ));
        if let Some(test) = self.overall().filter(|test| !test.f.is_nan()) {
            let kind = if self.is_robust() {
                "Overall Wald"
            } else {
                "Overall"
            };
            document.paragraph(format!("{kind} {}.", f_sentence(&test, self.level, style)));
        }
    }

    fn add_selection_notes(&self, document: &mut Document, estimates: &Estimates, style: &Style) {
        if estimates.is_least_squares && !self.terms.is_empty() {
            document.note(msg!(p_values_optimistic_because));
        }
        if let Some(found) = self.recovery() {
            let [precision, recall] =
                [found.precision(), found.recall()].map(|share| style.fixed(share).text);
            document.paragraph(msg!(
                against_simulated_truth_precision,
                precision,
                hits = found.hits,
                size = found.size,
                recall,
                important = found.important
            ));
        }
    }

    /// The rows and columns that it does without, and why.
    pub fn left_out(&self) -> Vec<Message> {
        [self.notes.clone(), self.alias_notes()].concat()
    }

    /// A selection is told of its candidates' aliases, since they decide what it could choose.
    fn alias_notes(&self) -> Vec<Message> {
        const MOST: usize = 5;
        let name = |column: &usize| self.formula.columns[*column].as_str();
        let of_candidates = self
            .fitted()
            .ok()
            .filter(|fitted| !matches!(fitted.choice.trace, Trace::None))
            .and_then(|fitted| {
                let problem = &fitted.candidates.problem;
                (!problem.is_wide())
                    .then(|| problem.solution().ok())
                    .flatten()
            });
        let of_model = self
            .estimates
            .as_ref()
            .map_or(&[][..], |estimates| &estimates.aliases);
        let aliases = of_candidates.map_or(of_model, |solution| &solution.aliases);
        let note = |alias: &Alias| {
            let column = name(&alias.column);
            let others = listed_up_to(&Vec::from_iter(alias.line.columns.iter().map(name)), 6);
            match (of_candidates.is_some(), alias.line.columns.is_empty()) {
                (false, true) => msg!(no_estimate_constant_rows, column),
                (false, false) => {
                    msg!(no_estimate_linear_function, column, others)
                }
                (true, true) => {
                    msg!(candidate_constant_rows_aliased, column)
                }
                (true, false) => msg!(candidate_linear_function_rows, column, others),
            }
        };
        let rest: Vec<&str> = aliases
            .iter()
            .skip(MOST)
            .map(|alias| name(&alias.column))
            .collect();
        let rest = (!rest.is_empty()).then(|| msg!(also_aliased, rest = listed_up_to(&rest, 10)));
        aliases.iter().take(MOST).map(note).chain(rest).collect()
    }

    fn add_cautions(&self, document: &mut Document, estimates: &Estimates) {
        if let Some(weights) = &self.formula.weights {
            document.note(msg!(weighted, name = weights.name));
        }
        document.notes(&self.alias_notes());
        let without_error: Vec<&str> = self
            .coefficients()
            .iter()
            .filter(|coefficient| coefficient.se.is_nan())
            .map(|coefficient| coefficient.name)
            .collect();
        if estimates.covariance.is_some() && !without_error.is_empty() {
            document.note(msg!(
                no_robust_error_each,
                without_error = listed_up_to(&without_error, 8)
            ));
        }
        match self.least_squares("") {
            Ok(_) if estimates.summary.df == 0.0 => document.note(msg!(many_coefficients_rows_fit)),

            Ok((_, solution)) if solution.is_exact => document.note(msg!(fit_exact_up_rounding)),
            _ => {}
        }
    }
}
