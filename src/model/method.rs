//! How a model was made, by name.

use crate::message::{Argument, Language, Message, msg};
use crate::stats::family::{Family, Link};

/// A method and the criterion that tuned it, as a script names them.
#[derive(Clone, Debug, PartialEq)]
pub struct MethodName {
    /// `fit`, `firth`, `average`, or a method of `select`.
    pub name: String,
    pub by: Option<String>,
    /// What a plain `fit` is called after.
    pub family: Family,
}

impl MethodName {
    pub fn new(name: &str, by: Option<&str>) -> Self {
        Self {
            name: name.to_string(),
            by: by.map(String::from),
            family: Family::Gaussian,
        }
    }

    /// Whether the data had a say in the terms, or in their weights.
    pub fn is_selection(&self) -> bool {
        !["fit", "firth"].contains(&self.name.as_str())
    }
}

impl Argument for Family {
    fn to_message(&self) -> Message {
        match self {
            Family::Gaussian => msg!(method_fit),
            Family::Binomial(Link::Logit) => msg!(regression_logit),
            Family::Binomial(Link::Probit) => msg!(regression_probit),
            Family::Binomial(Link::Cloglog) => msg!(regression_cloglog),
            Family::Poisson => msg!(regression_poisson),
            Family::NegativeBinomial(_) => msg!(regression_negbin),
            Family::Gamma => msg!(regression_gamma),
        }
    }
}

impl Argument for MethodName {
    fn to_message(&self) -> Message {
        let method = match self.name.as_str() {
            "fit" => self.family.to_message(),
            "firth" => msg!(regression_firth),
            "average" => msg!(method_average),
            "forward" => msg!(method_forward),
            "backward" => msg!(method_backward),
            "stepwise" => msg!(method_stepwise),
            "subsets" => msg!(method_subsets),
            "knockoff" => msg!(method_knockoff),
            "ridge" => msg!(method_ridge),
            "lasso" => msg!(method_lasso),
            "adaptive_lasso" => msg!(method_adaptive_lasso),
            "group_lasso" => msg!(method_group_lasso),
            "group_scad" => msg!(method_group_scad),
            "group_mcp" => msg!(method_group_mcp),
            "enet" => msg!(method_enet),
            abbreviation => Message::plain(abbreviation.to_uppercase()),
        };
        match &self.by {
            Some(by) => msg!(method_by, method, by),
            None => method,
        }
    }
}

/// The name in JSON, which is the same in every language.
impl std::fmt::Display for MethodName {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        Language::English.during(|| self.to_message().fmt(f))
    }
}
