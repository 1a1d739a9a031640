//! A model as the file's types.

use std::collections::HashSet;

use super::expression::flatten;
use super::format::{self, Figure, File};
use crate::diagnostic::Result;
use crate::formula::{Basis, Formula, Named};
use crate::linalg::Matrix;
use crate::model::{Inference, Model, Summary};
use crate::stats::family::{Family, Link};
use crate::stats::least_squares::covariance::Errors;
use crate::stats::linear::Linear;
use crate::table::history::{Role, Step};
use crate::table::provenance::Place;
use crate::table::read::DateOrder;

pub fn file(model: &Model) -> Result<File> {
    let estimates = model.estimates()?;
    let covariance = estimates.covariance.as_ref();
    let aliases = estimates.aliases.iter().map(|alias| format::Alias {
        column: alias.column,
        line: line(&alias.line),
        slack: alias.slack,
    });
    Ok(File {
        format: super::FORMAT.to_string(),
        version: super::VERSION,
        method: model.method.name.clone(),
        by: model.method.by.clone(),
        n: model.n,
        level: model.level,
        notes: model.notes.iter().map(String::from).collect(),
        source: source(model),
        steps: model.history.steps().map(step).collect(),
        formula: formula(&model.formula),
        terms: model.terms.clone(),
        line: line(&estimates.line),
        intercept: estimates.intercept,
        standardised: estimates.standardised.clone(),
        aliases: aliases.collect(),
        inference: match &estimates.inference {
            Inference::Shrunk => format::Inference::Shrunk,
            Inference::Wald => format::Inference::Wald,
            Inference::Profile(profiles) => format::Inference::Profile {
                level: profiles.level,
                overall: profiles.overall,
                coefficients: Vec::from_iter(profiles.coefficients.iter().map(|profile| {
                    format::Profile {
                        chi_square: profile.chi_square,
                        interval: profile.interval,
                    }
                })),
            },
        },
        theta: Figure(estimates.family.theta().unwrap_or(f64::NAN)),
        errors: match estimates.errors {
            Errors::Classical => format::Errors::Classical,
            Errors::HC0 => format::Errors::HC0,
            Errors::HC1 => format::Errors::HC1,
            Errors::HC2 => format::Errors::HC2,
            Errors::HC3 => format::Errors::HC3,
            Errors::Clustered(counts) => format::Errors::Clustered {
                first: counts.first,
                second: counts.second,
                repaired: covariance.is_some_and(|covariance| covariance.is_repaired),
            },
            Errors::Hac { lags } => format::Errors::Hac { lags },
        },
        spread: covariance
            .filter(|covariance| covariance.spread.bordered().is_none())
            .map(|covariance| rows(&covariance.spread.to_dense())),
        bordered: covariance.and_then(|covariance| {
            let root = covariance.spread.bordered()?;
            Some(format::Bordered {
                diagonal: root.diagonal.clone(),
                left: rows(&root.left),
                right: rows(&root.right),
                lone_levels: Vec::from_iter(
                    covariance
                        .lone_levels
                        .iter()
                        .map(|level| level.position - 1),
                ),
            })
        }),
        blind: covariance
            .map(|covariance| covariance.blind.clone())
            .unwrap_or_default(),
        intercept_se: covariance.map(|covariance| covariance.intercept_se),
        summary: summary(&estimates.summary),
        press: Figure(model.press()?),
        ar: model.autoregression().map(super::serial::write),
        effects: super::effects::write(model)?,
    })
}

fn rows(matrix: &Matrix) -> Vec<Vec<f64>> {
    matrix
        .row_iter()
        .map(|row| row.iter().copied().collect())
        .collect()
}

fn source(model: &Model) -> format::Source {
    let formula = &model.formula;
    let habits = &model.provenance.habits;
    let mut read: HashSet<&str> = formula
        .inputs(&formula.all_terms())
        .into_iter()
        .chain(formula.other_inputs())
        .collect();
    read.extend(
        model
            .history
            .steps()
            .flat_map(Step::needs)
            .map(|version| version.name.as_str()),
    );
    let those_read = |names: &[String]| {
        names
            .iter()
            .filter(|name| read.contains(name.as_str()))
            .cloned()
            .collect()
    };
    format::Source {
        sha256: match &model.provenance.place {
            Place::File(input) if model.history.steps().any(|step| step.overwrites) => {
                Some(input.checksum().to_string())
            }
            Place::Checksum(checksum) => Some(checksum.clone()),
            _ => None,
        },
        part: model.provenance.part.clone(),
        decimal_comma: habits.decimal.map(|mark| mark == b','),
        day_first: habits.dates.map(|order| order == DateOrder::DayFirst),
        missing: habits.missing.clone(),
        text: those_read(&habits.text),
        percent: those_read(&habits.percent),
        plain: those_read(&habits.plain),
    }
}

fn step(step: &Step) -> format::Step {
    let inputs = step.inputs.iter().map(|(version, role)| format::Input {
        name: version.name.clone(),
        step: version.step,
        role: match role {
            Role::Value => format::Role::Value,
            Role::Summary => format::Role::Summary,
            Role::Lag => format::Role::Lag,
            Role::Key => format::Role::Key,
        },
    });
    format::Step {
        name: step.name.clone(),
        code: step.code.clone(),
        rule: step.rule.as_ref().map(flatten),
        inputs: inputs.collect(),
        overwrites: step.overwrites,
    }
}

fn formula(formula: &Formula) -> format::Formula {
    let named = |named: &Named| format::Named {
        name: named.name.clone(),
        source: flatten(&named.source),
    };
    let variables = formula.variables.iter().map(|variable| format::Variable {
        name: variable.name.clone(),
        source: flatten(&variable.source),
        basis: match variable.basis.clone() {
            Basis::Powers { from, to } => format::Basis::Powers { from, to },
            Basis::Orthogonal {
                shift,
                centres,
                norms,
            } => format::Basis::Orthogonal {
                shift,
                centres,
                norms,
            },
            Basis::Spline { knots } => format::Basis::Spline { knots },
            Basis::Levels(levels) => format::Basis::Levels(levels),
        },
    });
    let terms = formula.terms.iter().map(|term| format::Term {
        name: term.name.clone(),
        factors: term
            .factors
            .iter()
            .map(|factor| format::Factor {
                variable: factor.variable,
                all_levels: factor.all_levels,
            })
            .collect(),
        columns: term.columns.clone(),
    });
    format::Formula {
        response: named(&formula.response),
        classes: formula.classes.clone(),
        family: match formula.family {
            Family::Gaussian => format::Family::Gaussian,
            Family::Binomial(Link::Logit) => format::Family::Logit,
            Family::Binomial(Link::Probit) => format::Family::Probit,
            Family::Binomial(Link::Cloglog) => format::Family::Cloglog,
            Family::Poisson => format::Family::Poisson,
            Family::NegativeBinomial(_) => format::Family::Negbin,
            Family::Gamma => format::Family::Gamma,
        },
        quasi: formula.is_quasi,
        weights: formula.weights.as_ref().map(named),
        trials: formula.trials.as_ref().map(named),
        offsets: formula.offsets.iter().map(named).collect(),
        clusters: formula.keys.clusters.iter().map(named).collect(),
        absorbed: formula.keys.effects.iter().map(named).collect(),
        time: formula.keys.time.as_ref().map(named),
        intercept: formula.intercept,
        variables: variables.collect(),
        terms: terms.collect(),
        columns: formula.columns.clone(),
    }
}

fn line(line: &Linear) -> format::Line {
    let Linear {
        level,
        columns,
        centres,
        slopes,
    } = line.clone();
    format::Line {
        level,
        columns,
        centres,
        slopes,
    }
}

fn summary(summary: &Summary) -> format::Summary {
    format::Summary {
        parameters: Figure(summary.parameters),
        df: Figure(summary.df),
        deviance: Figure(summary.deviance),
        null_deviance: Figure(summary.null_deviance),
        dispersion: Figure(summary.scale.dispersion),
        test_df: Figure(summary.scale.df),
        null_loglik: Figure(summary.null_loglik),
        adj_r2: Figure(summary.adj_r2),
        loglik: Figure(summary.loglik),
        aic: Figure(summary.aic),
        aicc: Figure(summary.aicc),
        bic: Figure(summary.bic),
        ebic: Figure(summary.ebic),
        cp: Figure(summary.cp),
        gcv: Figure(summary.gcv),
    }
}
