//! Version 3 of the file. A change to anything here needs a new version and a migration.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize};

#[derive(Serialize, Deserialize)]
pub struct File {
    pub format: String,
    pub version: u64,
    pub method: String,
    pub by: Option<String>,
    pub n: usize,
    pub level: f64,
    pub notes: Vec<String>,
    pub source: Source,
    pub steps: Vec<Step>,
    pub formula: Formula,
    pub terms: Vec<usize>,
    pub line: Line,
    pub intercept: Option<f64>,
    pub standardised: Vec<f64>,
    pub aliases: Vec<Alias>,
    pub inference: Inference,
    /// The negative binomial's.
    pub theta: Figure,
    pub errors: Errors,
    /// The rows of a root of the covariance of the level and the slopes.
    pub spread: Option<Vec<Vec<f64>>>,
    /// With a long factor, that root is here instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bordered: Option<Bordered>,
    /// Directions, among the level and the slopes, in which the variance is unknown.
    pub blind: Vec<Vec<f64>>,
    pub intercept_se: Option<f64>,
    pub summary: Summary,
    pub press: Figure,
    pub ar: Option<Autoregression>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects: Option<Effects>,
}

/// AR(1) errors, and the period that forecasts start from.
#[derive(Serialize, Deserialize)]
pub struct Autoregression {
    pub method: String,
    pub rho: f64,
    pub durbin_watson_before: Figure,
    pub last_residual: f64,
    /// The line's columns.
    pub last_row: Vec<f64>,
    pub clock: Option<Clock>,
}

/// How the formula's time counts periods.
#[derive(Serialize, Deserialize)]
pub struct Clock {
    pub unit: String,
    pub step: f64,
    pub last: f64,
}

/// The root `diagonal + left · right'`, with the rows of each border.
#[derive(Serialize, Deserialize)]
pub struct Bordered {
    pub diagonal: Vec<f64>,
    pub left: Vec<Vec<f64>>,
    pub right: Vec<Vec<f64>>,
    /// The slopes, counted from 0, of the levels whose variance is unknown.
    pub lone_levels: Vec<usize>,
}

/// The absorbed effects. Each list of lists has a list for each absorbed factor.
#[derive(Serialize, Deserialize)]
pub struct Effects {
    /// Of the model with the effects alone.
    pub deviance: f64,
    pub levels: Vec<Vec<String>>,
    pub values: Vec<Vec<f64>>,
    /// It cancels in the combinations of levels that have a prediction.
    pub ambiguity: Vec<Vec<f64>>,
    pub of_aliases: Vec<Vec<Vec<f64>>>,
}

/// The fit's file, and how it was read.
#[derive(Default, Serialize, Deserialize)]
pub struct Source {
    /// Given only where a step overwrote a column.
    pub sha256: Option<String>,
    pub part: String,
    pub decimal_comma: Option<bool>,
    pub day_first: Option<bool>,
    pub missing: Vec<String>,
    pub text: Vec<String>,
    pub percent: Vec<String>,
    pub plain: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub name: String,
    pub code: String,
    pub rule: Option<Expression>,
    pub inputs: Vec<Input>,
    pub overwrites: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    /// The step that made it; none for a loaded column.
    pub step: Option<usize>,
    pub role: Role,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Value,
    Summary,
    Lag,
    Key,
}

/// In postfix order, so that the JSON is shallow however deep the expression is.
pub type Expression = Vec<Token>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Token {
    Column(String),
    Number(Figure),
    Text(String),
    Bool(bool),
    Missing,
    /// Of so many items.
    List(usize),
    Prefix(String),
    /// Operators, between one more operands than these.
    Chain(Vec<String>),
    /// A function, and for each parameter whether it is given.
    Call(String, Vec<bool>),
}

#[derive(Serialize, Deserialize)]
pub struct Formula {
    pub response: Named,
    pub classes: Option<[String; 2]>,
    pub family: Family,
    pub quasi: bool,
    pub weights: Option<Named>,
    pub trials: Option<Named>,
    pub offsets: Vec<Named>,
    pub clusters: Vec<Named>,
    pub absorbed: Vec<Named>,
    pub time: Option<Named>,
    pub intercept: bool,
    pub variables: Vec<Variable>,
    pub terms: Vec<Term>,
    pub columns: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Gaussian,
    Logit,
    Probit,
    Cloglog,
    Poisson,
    Negbin,
    Gamma,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Inference {
    Shrunk,
    Wald,
    Profile {
        level: f64,
        overall: f64,
        coefficients: Vec<Profile>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Profile {
    pub chi_square: f64,
    pub interval: [f64; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    pub source: Expression,
}

#[derive(Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub source: Expression,
    pub basis: Basis,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Powers {
        from: usize,
        to: usize,
    },
    Orthogonal {
        shift: f64,
        centres: Vec<f64>,
        norms: Vec<f64>,
    },
    Spline {
        knots: Vec<f64>,
    },
    Levels(Vec<String>),
}

#[derive(Serialize, Deserialize)]
pub struct Term {
    pub name: String,
    pub factors: Vec<Factor>,
    pub columns: Range<usize>,
}

#[derive(Serialize, Deserialize)]
pub struct Factor {
    pub variable: usize,
    pub all_levels: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Line {
    pub level: f64,
    pub columns: Vec<usize>,
    pub centres: Vec<f64>,
    pub slopes: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Alias {
    pub column: usize,
    pub line: Line,
    pub slack: f64,
}

#[derive(Serialize, Deserialize)]
pub enum Errors {
    Classical,
    HC0,
    HC1,
    HC2,
    HC3,
    /// With the number of clusters in each way.
    Clustered {
        first: usize,
        second: Option<usize>,
        repaired: bool,
    },
    Hac {
        lags: usize,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub parameters: Figure,
    pub df: Figure,
    pub deviance: Figure,
    pub null_deviance: Figure,
    pub dispersion: Figure,
    /// The degrees of freedom of its tests.
    pub test_df: Figure,
    pub adj_r2: Figure,
    pub loglik: Figure,
    pub null_loglik: Figure,
    pub aic: Figure,
    pub aicc: Figure,
    pub bic: Figure,
    pub ebic: Figure,
    pub cp: Figure,
    pub gcv: Figure,
}

/// A number that may be missing or infinite.
#[derive(Serialize, Deserialize)]
pub struct Figure(
    #[serde(
        serialize_with = "crate::value::serialize_number",
        deserialize_with = "number"
    )]
    pub f64,
);

fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::Null => Ok(f64::NAN),
        value if value == "Infinity" => Ok(f64::INFINITY),
        value if value == "-Infinity" => Ok(f64::NEG_INFINITY),
        value => value
            .as_f64()
            .ok_or_else(|| serde::de::Error::custom("expected a number")),
    }
}
