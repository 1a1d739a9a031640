//! The methods of `select`, and the recipe that each stands for.

use super::criteria::default_cv;
use super::options::Options;
use super::spec::{Kind, Param, Spec, option};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::limits;
use crate::model::Candidates;
use crate::stats::criterion::{Criterion, Formula};
use crate::stats::penalty::{Method, Penalised};
use crate::stats::recipe::{Bounds, Recipe};
use crate::stats::search::stepwise::{Direction, Stepwise, Stop, Thresholds};
use crate::stats::search::subsets::Subsets;

const ALL_LISTED_UP_TO: usize = 4;
const IN: Param = option(
    "in",
    "0.05",
    "A term is added if its p-value is under this.",
);
const OUT: Param = option(
    "out",
    "0.10",
    "A term is removed if its p-value is over this.",
);
const LAMBDA: Param = option("lambda", "100 values", "One λ, or a grid in any order.");

pub static METHODS: &[Spec] = &[
    Spec {
        name: "subsets",
        usage: "select subsets(best=1) [by BIC]",
        summary: "The best subsets of each size, exactly.",
        details: "It finds the subsets of least SSE by branch and bound, and the criterion chooses among them. CV chooses the size. A search that is forecast to take more than about ten minutes is refused.",
        options: &[option(
            "best",
            "1; all up to 4 terms",
            "How many subsets of each size to list, or `all`.",
        )],
        example: "load sales\nfit y ~ .\nselect subsets by AIC",
    },
    Spec {
        name: "forward",
        usage: "select forward(in=0.05) [by …]",
        summary: "Adds the term with the smallest p-value, while it is under `in`.",
        details: "`help stepwise` says how thresholds and `by` combine.",
        options: &[IN],
        example: "load cement\nfit y ~ .\nselect forward",
    },
    Spec {
        name: "backward",
        usage: "select backward(out=0.10) [by …]",
        summary: "From the full fit, removes the term with the largest p-value, while it is over `out`.",
        details: "`help stepwise` says how thresholds and `by` combine.",
        options: &[OUT],
        example: "load cement\nfit y ~ .\nselect backward",
    },
    Spec {
        name: "stepwise",
        usage: "select stepwise(in=0.05, out=0.10, start=empty) [by …]",
        summary: "Removes while any p-value is over `out`, then adds one under `in`, and repeats.",
        details: "With no `by`, p-values drive the steps and the last model is the result, as in the textbook and SPSS. With thresholds and `by`, the result is the visited model that the criterion likes best, as SAS's choose=.\n\
            With `by` and no thresholds, each step is the move that most improves the criterion, as in R's step(); step(fit) is start=full. With `by CV`, thresholds or else AIC drive the steps, and CV chooses how many to take.\n\
            `in` may not exceed `out`, or a term could enter and leave for ever. If the fit has a robust `se`, the p-values are those of Wald tests.",
        options: &[
            IN,
            OUT,
            option("start", "empty", "The model to start from.").of(Kind::Word(&["empty", "full"])),
        ],
        example: "load cement\nfit y ~ .\nselect stepwise(in=0.15, out=0.15)",
    },
    Spec {
        name: "lasso",
        usage: "select lasso(lambda=…) [by CV]",
        summary: "The penalty λt, which sets some coefficients to zero.",
        details: "Every penalty minimises SSE/(2n) + Σ P(|b|), over columns centred and scaled to variance 1, with a free intercept. Coefficients are reported in the data's units. The lasso agrees with glmnet.\n\
            The default grid runs from the smallest λ that zeroes everything down to 1/10,000 of it, or 1/100 when p ≥ n. Ties go to the larger λ.",
        options: &[LAMBDA],
        example: "load swiss\nfit Fertility ~ .\nselect lasso",
    },
    Spec {
        name: "ridge",
        usage: "select ridge(lambda=…) [by CV]",
        summary: "The penalty λt²/2, which shrinks every coefficient.",
        details: "λ is the textbooks' and SPSS's k, added to the correlation matrix. The default grid spans the effective degrees of freedom from near 0 to near the rank.",
        options: &[LAMBDA, option("k", "", "Another name for `lambda`.")],
        example: "load longley\nfit Employed ~ GNP + Unemployed + Population\nselect ridge by GCV",
    },
    Spec {
        name: "enet",
        usage: "select enet(alpha=0.5, lambda=…) | select enet(l1=…, l2=…)",
        summary: "The elastic net: a lasso and a ridge penalty together.",
        details: "P(t) = λ(αt + (1 - α)t²/(2s)), where s is the standard deviation of y, as in glmnet. The textbook's form is l1·t + l2·t²/2; with `l2` alone, l1 is tuned.",
        options: &[
            option("alpha", "0.5", "The lasso's share, from 0 to 1."),
            LAMBDA,
            option("l1", "100 values", "The lasso part, or a grid."),
            option("l2", "", "The ridge part."),
        ],
        example: "load swiss\nfit Fertility ~ .\nselect enet(alpha=0.3)",
    },
    Spec {
        name: "adaptive_lasso",
        usage: "select adaptive_lasso(gamma=1, lambda=…) [by CV]",
        summary: "The lasso, with a lighter penalty on coefficients that start large.",
        details: "P(t) = λt/|b|^γ, where b is the standardised least-squares estimate, or ridge's by GCV when that isn't unique (Zou, 2006).",
        options: &[option("gamma", "1", "The power of the weights."), LAMBDA],
        example: "load swiss\nfit Fertility ~ .\nselect adaptive_lasso by BIC",
    },
    Spec {
        name: "scad",
        usage: "select scad(a=3.7, lambda=…) [by CV]",
        summary: "A penalty that starts as the lasso's and levels off at aλ.",
        details: "It leaves large coefficients unshrunk (Fan and Li, 2001), and agrees with ncvreg where the objective is locally convex; the output says when it isn't. The default grid ends at 1/1,000 of its start, or 1/20 when p ≥ n, and a given λ is reached down that grid.",
        options: &[
            option(
                "a",
                "3.7",
                "Where the penalty levels off, in multiples of λ; greater than 2.",
            ),
            LAMBDA,
        ],
        example: "load swiss\nfit Fertility ~ .\nselect scad",
    },
    Spec {
        name: "mcp",
        usage: "select mcp(gamma=3, lambda=…) [by CV]",
        summary: "A penalty that eases from the start and levels off at γλ.",
        details: "The minimax concave penalty (Zhang, 2010). Its grid and its local minima are as for `scad`.",
        options: &[
            option(
                "gamma",
                "3",
                "Where the penalty levels off, in multiples of λ; greater than 1.",
            ),
            LAMBDA,
        ],
        example: "load swiss\nfit Fertility ~ .\nselect mcp",
    },
];

/// What `select` has gathered beside the method.
pub struct Request<'a> {
    pub candidates: &'a Candidates,
    pub by: Option<Criterion>,
    pub bounds: Bounds,
    pub refit: bool,
    pub seed: u64,
}

pub fn recipe(name: &str, options: &Options, request: Request) -> Result<Recipe> {
    let above = |name: &str, least: f64, default: f64| {
        Ok::<_, Diagnostic>(
            options
                .number(name, &format!("greater than {least}"), |value| {
                    value > least
                })?
                .unwrap_or(default),
        )
    };
    let method = match name {
        "subsets" | "forward" | "backward" | "stepwise" if request.refit => {
            bail!("a search's model is least squares already"; "leave out `refit`")
        }
        "subsets" => return subsets(options, request),
        "forward" => return stepwise(Direction::Forward, options, request),
        "backward" => return stepwise(Direction::Backward, options, request),
        "stepwise" => return stepwise(Direction::Both, options, request),
        "lasso" => Method::Lasso,
        "ridge" => Method::Ridge,
        "enet" if options.has("l1") || options.has("l2") => match options.size("l2")? {
            Some(l2) if !options.has("alpha") && !options.has("lambda") => Method::EnetPair { l2 },
            _ => bail!("the elastic net takes `alpha` and `lambda`, or else `l1` and `l2`"),
        },
        "enet" => Method::Enet {
            alpha: options
                .number("alpha", "from 0 to 1", |alpha| (0.0..=1.0).contains(&alpha))?
                .unwrap_or(0.5),
        },
        "adaptive_lasso" => Method::Adaptive {
            gamma: options
                .number("gamma", "greater than 0 and at most 10", |gamma| {
                    gamma > 0.0 && gamma <= 10.0
                })?
                .unwrap_or(1.0),
        },
        "scad" => Method::Scad {
            a: above("a", 2.0, 3.7)?,
        },
        _ => Method::Mcp {
            gamma: above("gamma", 1.0, 3.0)?,
        },
    };
    if !method.is_sparse() && request.bounds.largest() < usize::MAX {
        bail!("ridge keeps every term, so it has no `size` or `max_terms`"; "use lasso or enet");
    } else if options.has("lambda") && options.has("k") {
        bail!("`k` is another name for `lambda`"; "give one of the two");
    }
    let lambdas = ["lambda", "k", "l1"]
        .into_iter()
        .find(|name| options.has(name))
        .map(|name| options.get(name, grid))
        .transpose()?
        .flatten();
    let by = request.by.or_else(|| {
        lambdas
            .as_ref()
            .is_none_or(|grid| grid.len() > 1)
            .then(|| Criterion::Cv(default_cv(request.seed)))
    });
    Ok(Recipe::Penalised(Penalised {
        method,
        lambdas,
        by,
        bounds: request.bounds,
        refit: request.refit,
    }))
}

fn grid(value: &crate::value::Value) -> Result<Vec<f64>> {
    let mut grid = crate::expr::numbers(value)?.to_vec();
    if !(1..=limits::GRID_VALUES).contains(&grid.len()) {
        bail!("a grid has from 1 to {} values", limits::GRID_VALUES);
    } else if !grid.iter().all(|lambda| (0.0..1e150).contains(lambda)) {
        bail!("λ can't be negative, missing or infinite");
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
    Ok(Recipe::Subsets(Subsets {
        best,
        by: request.by.unwrap_or(Criterion::Formula(Formula::Bic)),
        bounds: request.bounds,
    }))
}

fn stepwise(direction: Direction, options: &Options, request: Request) -> Result<Recipe> {
    let threshold = |name: &str| {
        options.number(name, "a p-value, above 0 and at most 1", |p| {
            p > 0.0 && p <= 1.0
        })
    };
    let (enter, leave) = (threshold("in")?, threshold("out")?);
    let is_by_p = enter.is_some() || leave.is_some() || request.by.is_none();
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
            let error = error!(
                "`in` ({enter}) is above `out` ({leave}), so the search could loop for ever: a term with a p-value between them is added, removed and added again";
                "keep `in` at or under `out`: stepwise(in={leave}, out={enter})"
            );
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

fn loop_in_these_data(search: &Stepwise, candidates: &Candidates) -> Option<String> {
    let trace = search
        .walk(&candidates.problem, |_| ())
        .ok()
        .filter(|trace| matches!(trace.stop, Stop::SeenBefore))?;
    let steps = trace
        .steps
        .iter()
        .skip(trace.steps.len().saturating_sub(4))
        .map(|step| {
            format!(
                "{} {} (p = {:.3})",
                if step.adds { "add" } else { "remove" },
                candidates.formula.terms[step.term].name,
                step.test.p()
            )
        });
    Some(format!(
        "these data fall into that loop: {}, and so on",
        steps.collect::<Vec<_>>().join(", ")
    ))
}
