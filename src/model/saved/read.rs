//! The file's types as a model.

use std::sync::Arc;

use super::check::{Checked, require};
use super::expression::build;
use super::format::{self, Expression, File};
use crate::formula::{Basis, Factor, Formula, Keys, Named, Term, Variable};
use crate::linalg::Matrix;
use crate::message::Message;
use crate::model::{DEFAULT_LEVEL, Estimates, Inference, MethodName, Model, Summary};
use crate::stats::family::{Family, Link};
use crate::stats::least_squares::Alias;
use crate::stats::least_squares::covariance::{ClusterCounts, Covariance, Errors};
use crate::stats::least_squares::long::LoneLevel;
use crate::stats::least_squares::root::{Bordered, Root};
use crate::stats::likelihood::firth::{Profile, Profiles};
use crate::stats::linear::Linear;
use crate::stats::significance::Scale;
use crate::syntax::Frozen;
use crate::table::history::{History, Role, Step, Version};
use crate::table::provenance::{Place, Provenance};
use crate::table::read::{DateOrder, Habits};

pub fn model(file: File) -> Checked<Model> {
    let size = file.line.slopes.len() + 1;
    let is_square = |rows: &Vec<Vec<f64>>| {
        rows.len() == size && rows.iter().chain(&file.blind).all(|row| row.len() == size)
    };
    require(file.spread.as_ref().is_none_or(is_square), "spread")?;
    require(file.blind.iter().all(|row| row.len() == size), "blind")?;
    let (spread, lone_levels) = match file.bordered {
        Some(parts) => bordered(parts, &file.line).map(|(root, lone)| (Some(root), lone))?,
        None => (
            file.spread.map(|rows| matrix(rows, size).into()),
            Vec::new(),
        ),
    };
    let covariance = spread.map(|spread| Covariance {
        spread,
        lone_levels,
        blind: file.blind,
        intercept_se: file.intercept_se.unwrap_or(f64::NAN),
        is_repaired: matches!(
            file.errors,
            format::Errors::Clustered { repaired: true, .. }
        ),
    });
    let base_deviance = file.effects.as_ref().map(|effects| effects.deviance);
    let ways = file.formula.absorbed.len();
    let effects = super::effects::read(file.effects, ways, file.aliases.len())?;
    let aliases = file.aliases.into_iter().map(|alias| Alias {
        column: alias.column,
        line: line(alias.line),
        slack: alias.slack,
    });
    let estimates = Estimates {
        line: line(file.line),
        intercept: file.intercept,
        standardised: file.standardised,
        aliases: aliases.collect(),
        family: match family(&file.formula.family) {
            Family::NegativeBinomial(_) => {
                let format::Figure(theta) = file.theta;
                require(theta > 0.0, "theta")?;
                Family::NegativeBinomial(Some(theta))
            }
            other => other,
        },
        inference: match file.inference {
            format::Inference::Shrunk => Inference::Shrunk,
            format::Inference::Wald => Inference::Wald,
            format::Inference::Profile {
                level,
                overall,
                coefficients,
            } => Inference::Profile(Profiles {
                level,
                overall,
                coefficients: Vec::from_iter(coefficients.iter().map(|profile| Profile {
                    chi_square: profile.chi_square,
                    interval: profile.interval,
                })),
            }),
        },
        errors: match file.errors {
            format::Errors::Classical => Errors::Classical,
            format::Errors::HC0 => Errors::HC0,
            format::Errors::HC1 => Errors::HC1,
            format::Errors::HC2 => Errors::HC2,
            format::Errors::HC3 => Errors::HC3,
            format::Errors::Clustered { first, second, .. } => {
                let counts = ClusterCounts { first, second };
                let ways = 1 + usize::from(second.is_some());
                require(
                    counts.fewest() > 1 && file.formula.clusters.len() == ways,
                    "errors",
                )?;
                Errors::Clustered(counts)
            }
            format::Errors::Hac { lags } => Errors::Hac { lags },
        },
        covariance,
        effects: effects.map(Into::into).unwrap_or_default(),
        summary: summary(file.summary, base_deviance),
        autoregression: file
            .ar
            .map(|errors| super::serial::read(errors, size - 1))
            .transpose()?,
        press: file.press.0.into(),
    };
    let family = estimates.family;
    Ok(Model {
        formula: Arc::new(formula(file.formula)?),
        history: history(file.steps)?,
        provenance: Arc::new(provenance(file.source)),
        method: MethodName {
            name: file.method,
            by: file.by,
            family,
        },
        terms: file.terms,
        n: file.n,
        level: file.level,
        has_own_level: file.level != DEFAULT_LEVEL,
        notes: file.notes.iter().map(Message::plain).collect(),
        estimates: Some(estimates),
        origin: None,
    })
}

fn matrix(rows: Vec<Vec<f64>>, width: usize) -> Matrix {
    Matrix::from_row_iterator(rows.len(), width, rows.into_iter().flatten())
}

fn bordered(parts: format::Bordered, line: &format::Line) -> Checked<(Root, Vec<LoneLevel>)> {
    let size = line.slopes.len() + 1;
    let width = parts.left.first().map_or(0, Vec::len);
    let is_border =
        |rows: &[Vec<f64>]| rows.len() == size && rows.iter().all(|row| row.len() == width);
    let is_sound = parts.diagonal.len() == size
        && (1..=size + 1).contains(&width)
        && is_border(&parts.left)
        && is_border(&parts.right)
        && parts.lone_levels.is_sorted()
        && parts
            .lone_levels
            .iter()
            .all(|&at| at < line.centres.len().min(size - 1));
    require(is_sound, "bordered")?;
    let lone_levels = parts.lone_levels.iter().map(|&at| LoneLevel {
        position: at + 1,
        share: line.centres[at],
    });
    let root = Root::Bordered(Bordered {
        diagonal: parts.diagonal,
        left: matrix(parts.left, width),
        right: matrix(parts.right, width),
    });
    Ok((root, lone_levels.collect()))
}

fn expression(tokens: Expression) -> Checked<Frozen> {
    build(tokens).ok_or("source")
}

fn provenance(source: format::Source) -> Provenance {
    let habits = Habits {
        decimal: source
            .decimal_comma
            .map(|is_comma| if is_comma { b',' } else { b'.' }),
        dates: source.day_first.map(|is_day| {
            if is_day {
                DateOrder::DayFirst
            } else {
                DateOrder::MonthFirst
            }
        }),
        missing: source.missing,
        text: source.text,
        percent: source.percent,
        plain: source.plain,
        codes: Vec::new(),
    };
    Provenance {
        place: source.sha256.map_or(Place::Nowhere, Place::Checksum),
        part: source.part,
        habits,
        ..Provenance::default()
    }
}

fn history(steps: Vec<format::Step>) -> Checked<History> {
    let mut history = History::default();
    for (at, step) in steps.into_iter().enumerate() {
        require(
            step.inputs
                .iter()
                .all(|input| input.step.is_none_or(|earlier| earlier < at)),
            "steps",
        )?;
        let inputs = step.inputs.into_iter().map(|input| {
            let role = match input.role {
                format::Role::Value => Role::Value,
                format::Role::Summary => Role::Summary,
                format::Role::Lag => Role::Lag,
                format::Role::Key => Role::Key,
            };
            (
                Version {
                    name: input.name,
                    step: input.step,
                },
                role,
            )
        });
        history.push(Step {
            name: step.name,
            code: step.code,
            rule: step.rule.map(expression).transpose()?,
            inputs: inputs.collect(),
            overwrites: step.overwrites,
        });
    }
    Ok(history)
}

fn formula(formula: format::Formula) -> Checked<Formula> {
    let named = |named: format::Named| {
        expression(named.source).map(|source| Named {
            name: named.name,
            source,
        })
    };
    let all_named = |all: Vec<format::Named>| all.into_iter().map(named).collect::<Checked<_>>();
    let variables = formula.variables.into_iter().map(|variable| {
        let basis = match variable.basis {
            format::Basis::Powers { from, to } => Basis::Powers { from, to },
            format::Basis::Orthogonal {
                shift,
                centres,
                norms,
            } => Basis::Orthogonal {
                shift,
                centres,
                norms,
            },
            format::Basis::Spline { knots } => Basis::Spline { knots },
            format::Basis::Levels(levels) => Basis::Levels(levels),
        };
        Ok(Variable {
            name: variable.name,
            source: expression(variable.source)?,
            basis,
        })
    });
    let terms = formula.terms.into_iter().map(|term| Term {
        name: term.name,
        factors: term
            .factors
            .iter()
            .map(|factor| Factor {
                variable: factor.variable,
                all_levels: factor.all_levels,
            })
            .collect(),
        columns: term.columns,
    });
    Ok(Formula {
        response: named(formula.response)?,
        classes: formula.classes,
        family: family(&formula.family),
        is_quasi: formula.quasi,
        weights: formula.weights.map(named).transpose()?,
        trials: formula.trials.map(named).transpose()?,
        offsets: all_named(formula.offsets)?,
        keys: Keys {
            clusters: all_named(formula.clusters)?,
            effects: all_named(formula.absorbed)?,
            time: formula.time.map(named).transpose()?,
        },
        intercept: formula.intercept,
        variables: variables.collect::<Checked<_>>()?,
        terms: terms.collect(),
        columns: formula.columns,
    })
}

fn family(family: &format::Family) -> Family {
    match family {
        format::Family::Gaussian => Family::Gaussian,
        format::Family::Logit => Family::Binomial(Link::Logit),
        format::Family::Probit => Family::Binomial(Link::Probit),
        format::Family::Cloglog => Family::Binomial(Link::Cloglog),
        format::Family::Poisson => Family::Poisson,
        format::Family::Negbin => Family::NegativeBinomial(None),
        format::Family::Gamma => Family::Gamma,
    }
}

fn line(line: format::Line) -> Linear {
    let format::Line {
        level,
        columns,
        centres,
        slopes,
    } = line;
    Linear {
        level,
        columns,
        centres,
        slopes,
    }
}

fn summary(summary: format::Summary, base_deviance: Option<f64>) -> Summary {
    Summary {
        parameters: summary.parameters.0,
        df: summary.df.0,
        deviance: summary.deviance.0,
        null_deviance: summary.null_deviance.0,
        base_deviance: base_deviance.unwrap_or(summary.null_deviance.0),
        scale: Scale {
            dispersion: summary.dispersion.0,
            df: summary.test_df.0,
        },
        null_loglik: summary.null_loglik.0,
        adj_r2: summary.adj_r2.0,
        loglik: summary.loglik.0,
        aic: summary.aic.0,
        aicc: summary.aicc.0,
        bic: summary.bic.0,
        ebic: summary.ebic.0,
        cp: summary.cp.0,
        gcv: summary.gcv.0,
    }
}
