//! How a response varies about its line: the families of Nelder and Wedderburn (1972).
//!
//! A family is a `Law` for one row, in a file of its own. Methods see only `Family`, which applies
//! the law to whole vectors. The loss is half the deviance, as a function of each row's link.

mod binomial;
mod gamma;
mod gaussian;
mod loglik;
pub mod negative_binomial;
mod poisson;

pub use loglik::Loglik;

use crate::linalg::vectorised;

/// A family, with its link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Family {
    /// Least squares.
    #[default]
    Gaussian,
    /// The response is a share of its trials, which are part of the weights.
    Binomial(Link),
    Poisson,
    /// With θ, or with none while each fit is to estimate it. At infinite θ it is the Poisson.
    NegativeBinomial(Option<f64>),
    Gamma,
}

/// The scale on which a probability is linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Logit,
    Probit,
    Cloglog,
}

/// The loss's negative slope and its curvature, at one row's link.
#[derive(Clone, Copy)]
struct Derivatives {
    score: f64,
    curvature: f64,
}

/// A family for one row of weight 1. Its link is the log, unless it says otherwise.
trait Law: Copy {
    fn mean(self, link: f64) -> f64 {
        link.exp()
    }

    fn mean_slope(self, link: f64) -> f64 {
        link.exp()
    }

    fn link(self, mean: f64) -> f64 {
        mean.ln()
    }

    fn deviance(self, y: f64, link: f64) -> f64;
    fn derivatives(self, y: f64, link: f64) -> Derivatives;
    /// The curvature's expectation.
    fn information(self, link: f64) -> f64;
}

/// Compiles `work` once for each law, so that its loops hold no choice among them.
macro_rules! with_law {
    ($family:expr, $law:ident => $work:expr) => {
        match $family {
            Family::Gaussian => with_law!(@ $law = gaussian::Gaussian, $work),
            Family::Binomial(Link::Logit) => with_law!(@ $law = binomial::Logit, $work),
            Family::Binomial(Link::Probit) => with_law!(@ $law = binomial::Probit, $work),
            Family::Binomial(Link::Cloglog) => with_law!(@ $law = binomial::Cloglog, $work),
            Family::NegativeBinomial(Some(theta)) if theta.is_finite() => {
                with_law!(@ $law = negative_binomial::NegativeBinomial { theta }, $work)
            }
            Family::Poisson | Family::NegativeBinomial(_) => {
                with_law!(@ $law = poisson::Poisson, $work)
            }
            Family::Gamma => with_law!(@ $law = gamma::Gamma, $work),
        }
    };
    (@ $law:ident = $value:expr, $work:expr) => {{
        let $law = $value;
        $work
    }};
}

/// Some rows' responses and prior weights.
#[derive(Clone, Copy)]
pub struct Observed<'a> {
    pub values: &'a [f64],
    pub weights: &'a [f64],
}

impl Link {
    pub const ALL: [Link; 3] = [Link::Logit, Link::Probit, Link::Cloglog];

    /// As a script writes it.
    pub fn name(self) -> &'static str {
        match self {
            Link::Logit => "logit",
            Link::Probit => "probit",
            Link::Cloglog => "cloglog",
        }
    }
}

impl Family {
    /// Each with its usual link.
    pub const ALL: [Family; 5] = [
        Family::Gaussian,
        Family::Binomial(Link::Logit),
        Family::Poisson,
        Family::NegativeBinomial(None),
        Family::Gamma,
    ];

    /// As a script writes it.
    pub fn name(self) -> &'static str {
        match self {
            Family::Gaussian => "gaussian",
            Family::Binomial(_) => "binomial",
            Family::Poisson => "poisson",
            Family::NegativeBinomial(_) => "negbin",
            Family::Gamma => "gamma",
        }
    }

    /// The family that `name` gives, with its usual link.
    pub fn named(name: &str) -> Option<Family> {
        Family::ALL.into_iter().find(|family| family.name() == name)
    }

    pub fn link_name(self) -> &'static str {
        match self {
            Family::Gaussian => "identity",
            Family::Binomial(link) => link.name(),
            _ => "log",
        }
    }

    pub fn is_gaussian(self) -> bool {
        self == Family::Gaussian
    }

    pub fn is_binomial(self) -> bool {
        matches!(self, Family::Binomial(_))
    }

    /// Whether the curvature is its own expectation.
    pub fn is_canonical(self) -> bool {
        matches!(
            self,
            Family::Gaussian | Family::Binomial(Link::Logit) | Family::Poisson
        )
    }

    /// Whether the variance has a factor that the mean doesn't fix.
    pub fn has_dispersion(self) -> bool {
        matches!(self, Family::Gaussian | Family::Gamma)
    }

    /// The negative binomial's θ, once it is known.
    pub fn theta(self) -> Option<f64> {
        match self {
            Family::NegativeBinomial(theta) => theta,
            _ => None,
        }
    }

    /// 1 or −1 if a row fits ever better as its link rises or falls without end, and otherwise 0.
    pub fn side(self, y: f64) -> f64 {
        match self {
            Family::Gaussian => 0.0,
            Family::Binomial(_) if y == 1.0 => 1.0,
            _ if y == 0.0 => -1.0,
            _ => 0.0,
        }
    }

    /// The response's mean at this link.
    pub fn mean(self, link: f64) -> f64 {
        with_law!(self, law => law.mean(link))
    }

    /// The derivative of `mean`.
    pub fn mean_slope(self, link: f64) -> f64 {
        with_law!(self, law => law.mean_slope(link))
    }

    /// The inverse of `mean`.
    pub fn link(self, mean: f64) -> f64 {
        with_law!(self, law => law.link(mean))
    }

    /// One row's deviance at weight 1.
    pub fn unit_deviance(self, y: f64, link: f64) -> f64 {
        with_law!(self, law => law.deviance(y, link)).clamp(0.0, f64::INFINITY)
    }

    /// One row's residual over its standard deviation, at weight 1 and dispersion 1.
    pub fn pearson_residual(self, y: f64, link: f64) -> f64 {
        with_law!(self, law => match law.derivatives(y, link).score {
            0.0 => 0.0,
            score => score / law.information(link).sqrt(),
        })
    }

    /// The weighted sum of the rows' deviances: for least squares, SSE.
    pub fn deviance(self, observed: Observed, links: &[f64]) -> f64 {
        if self == Family::Binomial(Link::Logit)
            && let Some(total) = binomial::Logit::binary_deviance(observed, links)
        {
            return total;
        }
        let rows = observed.values.iter().zip(observed.weights).zip(links);
        let total: f64 = with_law!(self, law => vectorised!(
            rows.map(|((&y, weight), &link)| weight * law.deviance(y, link)).sum()
        ));
        total.clamp(0.0, f64::INFINITY)
    }

    /// Writes each row's weighted score and curvature.
    pub fn derivatives(
        self,
        observed: Observed,
        links: &[f64],
        scores: &mut [f64],
        curvatures: &mut [f64],
    ) {
        let rows = observed.values.iter().zip(observed.weights).zip(links);
        let outputs = scores.iter_mut().zip(curvatures);
        with_law!(self, law => vectorised!(
            for (((&y, weight), &link), (score, curvature)) in rows.zip(outputs) {
                let at_row = law.derivatives(y, link);
                *score = weight * at_row.score;
                *curvature = weight * at_row.curvature;
            }
        ))
    }

    /// Each row's weighted expected curvature: its working weight.
    pub fn information(self, weights: &[f64], links: &[f64]) -> Vec<f64> {
        let rows = weights.iter().zip(links);
        with_law!(self, law => rows.map(|(weight, &link)| weight * law.information(link)).collect())
    }
}
