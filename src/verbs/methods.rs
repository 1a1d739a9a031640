//! The methods of `select`, and the recipe that each stands for.

use self::Constructor::{Components, Penalty, Search};
use super::criteria::default_cv;
use super::options::Options;
use super::spec::{Forms, Kind, Param, Spec, forms, option};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::limits;
use crate::message::{Message, key, listed, msg};
use crate::model::Candidates;
use crate::stats::components;
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::mixture::Mixtures;
use crate::stats::penalty::{Grouped, Method, Penalised};
use crate::stats::recipe::{Bounds, Recipe};
use crate::stats::search::stepwise::{Direction, Stepwise, Stop, Thresholds};
use crate::stats::search::subsets::Subsets;

const ALL_LISTED_UP_TO: usize = 4;
const IN: Param = option("in", key!(option_in));
const OUT: Param = option("out", key!(option_out));
const LAMBDA: Param = option("lambda", key!(option_lambda));

/// What a method makes of its options.
#[derive(Clone, Copy)]
enum Constructor {
    Components(components::Kind),
    Search(fn(&Options, Request) -> Result<Recipe>),
    Penalty(fn(&Options) -> Result<Method>),
}

/// All that may follow `select`.
pub static METHODS: &[Spec] = FORMS.specs;

static FORMS: Forms<Constructor> = forms![
    (
        Spec {
            name: "subsets",
            usage: "select subsets(best=1) [by BIC]",
            text: key!(help_subsets),
            options: &[option("best", key!(option_best))],
            example: "load sales\nfit y ~ .\nselect subsets by AIC",
        },
        Search(subsets)
    ),
    (
        Spec {
            name: "forward",
            usage: "select forward(in=0.05) [by …]",
            text: key!(help_forward),
            options: &[IN],
            example: "load cement\nfit y ~ .\nselect forward",
        },
        Search(|options, request| stepwise(Direction::Forward, options, request))
    ),
    (
        Spec {
            name: "backward",
            usage: "select backward(out=0.10) [by …]",
            text: key!(help_backward),
            options: &[OUT],
            example: "load cement\nfit y ~ .\nselect backward",
        },
        Search(|options, request| stepwise(Direction::Backward, options, request))
    ),
    (
        Spec {
            name: "stepwise",
            usage: "select stepwise(in=0.05, out=0.10, start=empty) [by …]",
            text: key!(help_stepwise),
            options: &[
                IN,
                OUT,
                option("start", key!(option_start)).of(Kind::Word(&["empty", "full"])),
            ],
            example: "load cement\nfit y ~ .\nselect stepwise(in=0.15, out=0.15)",
        },
        Search(|options, request| stepwise(Direction::Both, options, request))
    ),
    (
        Spec {
            name: "lasso",
            usage: "select lasso(lambda=…) [by CV]",
            text: key!(help_lasso),
            options: &[LAMBDA],
            example: "load swiss\nfit Fertility ~ .\nselect lasso",
        },
        Penalty(|_| Ok(Method::Lasso))
    ),
    (
        Spec {
            name: "ridge",
            usage: "select ridge(lambda=…) [by CV]",
            text: key!(help_ridge),
            options: &[LAMBDA, option("k", key!(option_k_methods))],
            example: "load longley\n\
                      fit Employed ~ GNP + Unemployed + Population\n\
                      select ridge by GCV",
        },
        Penalty(|_| Ok(Method::Ridge))
    ),
    (
        Spec {
            name: "enet",
            usage: "select enet(alpha=0.5, lambda=…) | select enet(l1=…, l2=…)",
            text: key!(help_enet),
            options: &[
                option("alpha", key!(option_alpha)),
                LAMBDA,
                option("l1", key!(option_l1)),
                option("l2", key!(option_l2)),
            ],
            example: "load swiss\nfit Fertility ~ .\nselect enet(alpha=0.3)",
        },
        Penalty(elastic_net)
    ),
    (
        Spec {
            name: "adaptive_lasso",
            usage: "select adaptive_lasso(gamma=1, lambda=…) [by CV]",
            text: key!(help_adaptive_lasso),
            options: &[option("gamma", key!(option_gamma)), LAMBDA],
            example: "load swiss\nfit Fertility ~ .\nselect adaptive_lasso by BIC",
        },
        Penalty(adaptive_lasso)
    ),
    (
        Spec {
            name: "scad",
            usage: "select scad(a=3.7, lambda=…) [by CV]",
            text: key!(help_scad),
            options: &[option("a", key!(option_a)), LAMBDA],
            example: "load swiss\nfit Fertility ~ .\nselect scad",
        },
        Penalty(|options| Ok(Method::Scad {
            a: scad_a(options)?
        }))
    ),
    (
        Spec {
            name: "mcp",
            usage: "select mcp(gamma=3, lambda=…) [by CV]",
            text: key!(help_mcp),
            options: &[option("gamma", key!(option_gamma_methods)), LAMBDA],
            example: "load swiss\nfit Fertility ~ .\nselect mcp",
        },
        Penalty(|options| Ok(Method::Mcp {
            gamma: mcp_gamma(options)?
        }))
    ),
    (
        Spec {
            name: "group_lasso",
            usage: "select group_lasso(lambda=…) [by CV]",
            text: key!(help_group_lasso),
            options: &[LAMBDA],
            example: "load swiss\nfit Fertility ~ poly(Education, 2) + poly(Agriculture, 2) + Catholic\nselect group_lasso",
        },
        Penalty(|_| Ok(Method::Group(Grouped::Lasso)))
    ),
    (
        Spec {
            name: "group_scad",
            usage: "select group_scad(a=3.7, lambda=…) [by CV]",
            text: key!(help_group_scad),
            options: &[option("a", key!(option_a)), LAMBDA],
            example: "load swiss\nfit Fertility ~ poly(Education, 2) + poly(Agriculture, 2) + Catholic\nselect group_scad",
        },
        Penalty(|options| scad_a(options).map(|a| Method::Group(Grouped::Scad { a })))
    ),
    (
        Spec {
            name: "group_mcp",
            usage: "select group_mcp(gamma=3, lambda=…) [by CV]",
            text: key!(help_group_mcp),
            options: &[option("gamma", key!(option_gamma_methods)), LAMBDA],
            example: "load swiss\nfit Fertility ~ poly(Education, 2) + poly(Agriculture, 2) + Catholic\nselect group_mcp",
        },
        Penalty(|options| mcp_gamma(options).map(|gamma| Method::Group(Grouped::Mcp { gamma })))
    ),
    (
        Spec {
            name: "pcr",
            usage: "select pcr(k=…) [by CV]",
            text: key!(help_pcr),
            options: &[option("k", key!(option_k_components))],
            example: "load longley\nfit Employed ~ .\nselect pcr(k=3)",
        },
        Components(components::Kind::Principal)
    ),
    (
        Spec {
            name: "pls",
            usage: "select pls(k=…) [by CV]",
            text: key!(help_pls),
            options: &[option("k", key!(option_k_components))],
            example: "load mtcars\nfit mpg ~ .\nselect pls",
        },
        Components(components::Kind::Partial)
    ),
    (
        Spec {
            name: "knockoff",
            usage: "select knockoff(fdr=0.1)",
            text: key!(help_knockoff),
            options: &[option("fdr", key!(option_fdr))],
            example: "simulate n=300, beta=rep(0.5, 12), p=30\n\
                      fit y ~ .\n\
                      select knockoff(fdr=0.2)",
        },
        Search(super::knockoff::recipe)
    ),
];

/// What `select` has gathered beside the method.
pub struct Request<'a> {
    pub candidates: &'a Candidates,
    pub by: Option<Criterion>,
    pub bounds: Bounds,
    pub refit: bool,
    pub seed: u64,
}

/// The recipe of the method that has this name in `METHODS`.
pub fn recipe(name: &str, options: &Options, request: Request) -> Result<Recipe> {
    match *FORMS.constructor(name) {
        Components(kind) => super::components::recipe(kind, options, request),
        Search(_) if request.refit => match request.candidates.problem.data.family.is_gaussian() {
            true => bail!(search_model_least_squares),
            false => bail!(search_model_unpenalised),
        },
        Search(search) => search(options, request),
        Penalty(method) => penalised(method(options)?, options, request),
    }
}

fn elastic_net(options: &Options) -> Result<Method> {
    if options.has("l1") || options.has("l2") {
        return match options.size("l2")? {
            Some(l2) if !options.has("alpha") && !options.has("lambda") => {
                Ok(Method::EnetPair { l2 })
            }
            _ => bail!(elastic_net_takes_alpha),
        };
    }
    // The least α is the one that may rule out a size.
    let alpha = alphas(options)?.pop().unwrap_or(0.5);
    Ok(Method::Enet { alpha })
}

/// Those that are given, descending.
fn alphas(options: &Options) -> Result<Vec<f64>> {
    let read = |value: &crate::value::Value| {
        let numbers = crate::expr::numbers(value)?;
        if !numbers.iter().all(|alpha| (0.0..=1.0).contains(alpha)) {
            bail!(alpha_is_invalid);
        }
        grid(value)
    };
    Ok(options.get("alpha", read)?.unwrap_or_default())
}

fn adaptive_lasso(options: &Options) -> Result<Method> {
    let is_valid = |gamma| gamma > 0.0 && gamma <= 10.0;
    let gamma = options.number("gamma", msg!(rule_positive_up_to_ten), is_valid)?;
    Ok(Method::Adaptive {
        gamma: gamma.unwrap_or(1.0),
    })
}

fn scad_a(options: &Options) -> Result<f64> {
    Ok(above(options, "a", 2.0)?.unwrap_or(3.7))
}

fn mcp_gamma(options: &Options) -> Result<f64> {
    Ok(above(options, "gamma", 1.0)?.unwrap_or(3.0))
}

fn above(options: &Options, name: &str, least: f64) -> Result<Option<f64>> {
    options.number(name, msg!(rule_greater_than, least), |value| value > least)
}

fn penalised(method: Method, options: &Options, request: Request) -> Result<Recipe> {
    if !method.is_sparse() && request.bounds.largest() < usize::MAX {
        bail!(ridge_keeps_every_term);
    } else if options.has("lambda") && options.has("k") {
        bail!(k_another_name_lambda);
    }
    let lambdas = ["lambda", "k", "l1"]
        .into_iter()
        .find(|name| options.has(name))
        .map(|name| options.get(name, grid))
        .transpose()?
        .flatten();
    let alphas = match method {
        Method::Enet { .. } => alphas(options)?,
        _ => Vec::new(),
    };
    let by = request.by.or_else(|| {
        (alphas.len() > 1 || lambdas.as_ref().is_none_or(|grid| grid.len() > 1))
            .then(|| Criterion::Cv(default_cv(request.seed)))
    });
    let shared = Penalised {
        method,
        lambdas,
        by,
        bounds: request.bounds,
        refit: request.refit,
    };
    Ok(match alphas.len() {
        0 | 1 => Recipe::Penalised(shared),
        _ => Recipe::Mixtures(Mixtures { alphas, shared }),
    })
}

fn grid(value: &crate::value::Value) -> Result<Vec<f64>> {
    let mut grid = crate::expr::numbers(value)?.to_vec();
    if !(1..=limits::GRID_VALUES).contains(&grid.len()) {
        bail!(grid_from_values, grid_values = limits::GRID_VALUES);
    } else if !grid.iter().all(|lambda| (0.0..1e150).contains(lambda)) {
        bail!(lambda_is_invalid);
    }
    grid.sort_by(|a, b| b.total_cmp(a));
    grid.dedup();
    Ok(grid)
}

fn subsets(options: &Options, request: Request) -> Result<Recipe> {
    let default = (request.candidates.formula.terms.len() > ALL_LISTED_UP_TO).then_some(1);
    let best = if options.is("best", "all") {
        None
    } else {
        options
            .count("best", 1, limits::LISTED_SUBSETS)?
            .or(default)
    };
    let usual = match request.candidates.problem.data.lacks_likelihood() {
        true => Criterion::Cv(default_cv(request.seed)),
        false => Criterion::Formula(Formula::Bic),
    };
    Ok(Recipe::Subsets(Subsets {
        best,
        by: request.by.unwrap_or(usual),
        bounds: request.bounds,
    }))
}

fn stepwise(direction: Direction, options: &Options, request: Request) -> Result<Recipe> {
    let threshold = |name: &str| options.number(name, msg!(rule_p_value), |p| p > 0.0 && p <= 1.0);
    let enter = threshold("in")?;
    let leave = threshold("out")?;
    // Without a likelihood there is no AIC to drive the steps that CV chooses among.
    let has_no_guide = request.by.is_none() || request.candidates.problem.data.lacks_likelihood();
    let is_by_p = enter.is_some() || leave.is_some() || has_no_guide;
    let thresholds = is_by_p.then(|| Thresholds {
        enter: enter.unwrap_or(0.05),
        leave: leave.unwrap_or(0.10),
    });
    let starts_full = direction == Direction::Backward || options.word("start")? == Some("full");
    let search = Stepwise {
        direction,
        starts_full,
        thresholds,
        by: request.by,
        errors: request.candidates.errors,
        bounds: request.bounds,
    };
    match thresholds {
        Some(Thresholds { enter, leave }) if direction == Direction::Both && enter > leave => {
            let error = error!(in_is_above_out, enter, leave);
            Err(options.blame(
                "in",
                loop_in_these_data(&search, request.candidates)
                    .into_iter()
                    .fold(error, Diagnostic::hint),
            ))
        }
        _ => Ok(Recipe::Stepwise(search)),
    }
}

fn loop_in_these_data(search: &Stepwise, candidates: &Candidates) -> Option<Message> {
    let problem = &candidates.problem;
    let trace = search
        .walk(&problem.with_family(problem.settled_family().ok()?), |_| ())
        .ok()
        .filter(|trace| matches!(trace.stop, Stop::SeenBefore))?;
    let steps = trace
        .steps
        .iter()
        .skip(trace.steps.len().saturating_sub(4))
        .map(|step| {
            let term = &candidates.formula.terms[step.term].name;
            let p = format!("{:.3}", step.test.p());
            if step.adds {
                msg!(loop_adds, term, p)
            } else {
                msg!(loop_removes, term, p)
            }
        });
    Some(msg!(
        data_fall_into_loop,
        steps = listed(&Vec::from_iter(steps))
    ))
}
