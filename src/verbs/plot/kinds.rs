//! The kinds of plot. Each has its spec, what it takes, and the function that draws it.

use super::{Request, data, model, risks};
use crate::diagnostic::Result;
use crate::message::{key, msg};
use crate::present::charts::teaching::Parameters;
use crate::present::charts::{Plot, fit, selection};
use crate::verbs::spec::{Kind, Param, Spec, option};

/// How a kind is drawn.
pub struct Drawing {
    /// The clauses and the options that it uses, beside those of every plot.
    pub takes: &'static [&'static str],
    pub draw: fn(&Request) -> Result<Plot>,
}

/// Makes `KINDS` and `DRAWINGS` from one list, so that they can't disagree.
macro_rules! kinds {
    ($($name:literal $written:literal, $text:ident, $arguments:expr, $takes:expr,
        $example:expr, $draw:expr;)*) => {
        pub static KINDS: &[Spec] = &[$(Spec {
            name: $name,
            usage: concat!("plot ", $name, $written),
            text: key!($text),
            options: $arguments,
            example: $example,
        }),*];
        static DRAWINGS: &[Drawing] = &[$(Drawing { takes: $takes, draw: $draw }),*];
    };
}

const fn column(name: &'static str) -> Param {
    option(name, key!(option_plot_column)).of(Kind::Column)
}

pub const BINS: Param = option("bins", key!(option_plot_bins));
pub const LAGS: Param = option("lags", key!(option_plot_lags));
const TERM: Param = option("x", key!(option_plot_term)).of(Kind::Names);
/// A place for each column that a scatter matrix has room for.
pub const PAIRED: &[Param] = &[
    column("x1"),
    column("x2"),
    column("x3"),
    column("x4"),
    column("x5"),
    column("x6"),
    column("x7"),
    column("x8"),
    column("x9"),
    column("x10"),
    column("x11"),
    column("x12"),
];
/// A place for each model that a plot of probabilities has room for.
pub const MODELS: &[Param] = &[
    option("m1", key!(option_plot_model)),
    option("m2", key!(option_plot_model)),
    option("m3", key!(option_plot_model)),
    option("m4", key!(option_plot_model)),
    option("m5", key!(option_plot_model)),
    option("m6", key!(option_plot_model)),
];
const CONSTANTS: &[&str] = &["lambda", "a", "gamma", "l1", "l2"];

kinds! {
    "hist" "(X) [by GROUPS]", help_plot_hist, &[column("x"), BINS], &["by", "from", "bins"],
        "load mtcars\nplot hist(mpg)", data::histogram;
    "box" "(Y) [by GROUPS]", help_plot_box, &[column("y")], &["by", "from"],
        "load mtcars\nplot box(mpg) by cyl", data::boxes;
    "pairs" "[(X1, …, X12)] [by GROUPS]", help_plot_pairs, PAIRED, &["by", "from"],
        "load mtcars\nplot pairs(mpg, wt, hp)", data::pairs;
    "acf" "[(X) [by GROUPS]]", help_plot_acf, &[column("x"), LAGS],
        &["by", "from", "level", "lags"],
        "load longley\nfit Employed ~ GNP\nplot acf", data::autocorrelations;
    "fit" "", help_plot_fit, &[], &["from", "level"],
        "load sales\nfit y ~ x1\nplot fit", model::fit;
    "coef" "", help_plot_coef, &[], &["from", "level", "terms"],
        "load swiss\nfit Fertility ~ .\nplot coef", model::coefficients;
    "effect" "(X) [by GROUPS]", help_plot_effect, &[super::effect::COLUMN], &["by", "from", "level"],
        "load mtcars\nfit mpg ~ poly(wt, 2) + factor(cyl)\nplot effect(wt) by cyl",
        super::effect::effect;
    "added" "(X)", help_plot_added, &[TERM], &["from"],
        "load mtcars\nfit mpg ~ wt + hp\nplot added(hp)", model::added;
    "residuals" "", help_plot_residuals, &[], &["from"],
        "load mtcars\nfit mpg ~ hp\nplot residuals",
        |request| model::of_residuals(request, fit::residuals);
    "qq" "", help_plot_qq, &[], &["from"],
        "load mtcars\nfit mpg ~ hp\nplot qq",
        |request| model::of_residuals(request, fit::qq);
    "influence" "", help_plot_influence, &[], &["from"],
        "load mtcars\nfit mpg ~ hp\nplot influence",
        |request| Ok(fit::influence(&*request.model()?)?.into());
    "roc" "[(M1, …, M6)] [with test=TABLE]", help_plot_roc, MODELS, &["from", "test", "prepared"],
        "load mtcars\nfit vs ~ wt with family=binomial as a\n\
         fit vs ~ mpg with family=binomial as b\nplot roc(a, b)", risks::roc;
    "calibration" "[(M1, …, M6)] [with test=TABLE]", help_plot_calibration, MODELS,
        &["from", "level", "test", "prepared"],
        "load mtcars\nfit vs ~ mpg with family=binomial\nplot calibration", risks::calibration;
    "criteria" "", help_plot_criteria, &[], &["from"],
        "load swiss\nfit Fertility ~ .\nselect subsets\nplot criteria",
        |request| Ok(selection::criteria(&*request.model()?, &request.style)?.into());
    "path" "", help_plot_path, &[], &["from"],
        "load cement\nfit y ~ .\nselect ridge by GCV\nplot path",
        |request| Ok(selection::path(&*request.model()?, &request.style)?.into());
    "cv" "", help_plot_cv, &[], &["from"],
        "load swiss\nfit Fertility ~ .\nselect lasso\nplot cv",
        |request| Ok(selection::cv(&*request.model()?, &request.style)?.into());
    "scree" "", help_plot_scree, &[], &["from"],
        "load mtcars\nfit mpg ~ .\nselect pcr\nplot scree",
        |request| Ok(crate::present::components::scree(&*request.model()?)?.into());
    "boxcox" "", help_plot_boxcox, &[], &["from", "level"],
        "load mtcars\nfit mpg ~ wt\nplot boxcox", model::boxcox;
    "stability" "", help_plot_stability, &[], &["from"],
        "load cement\nfit y ~ .\nselect forward\nbootstrap with reps=100\nplot stability",
        |request| Ok(selection::stability(&*request.bootstrap()?).into());
    "uncertainty" "", help_plot_uncertainty, &[], &["from"],
        "load cement\nfit y ~ .\nselect forward\nbootstrap with reps=100\nplot uncertainty",
        |request| Ok(selection::uncertainty(&*request.bootstrap()?).into());
    "penalties" "", help_plot_penalties, &[], CONSTANTS, "plot penalties",
        |request| Ok(parameters(request)?.penalties().into());
    "thresholds" "", help_plot_thresholds, &[], CONSTANTS, "plot thresholds",
        |request| Ok(parameters(request)?.thresholds().into());
    "geometry" "", help_plot_geometry, &[], &["lambda"], "plot geometry",
        |request| Ok(parameters(request)?.geometry().into());
}

/// The kind with this name, which must come from `KINDS`.
pub fn find(name: &str) -> (&'static Spec, &'static Drawing) {
    let mut all = KINDS.iter().zip(DRAWINGS);
    all.find(|(spec, _)| spec.name == name)
        .expect("the name is a kind's")
}

fn parameters(request: &Request) -> Result<Parameters> {
    let options = &request.options;
    let above = |name: &str, least: f64| {
        let rule = msg!(plot_constant_range, least);
        options.number(name, rule, |value| value > least && value <= 1e6)
    };
    Ok(Parameters {
        lambda: above("lambda", 0.0)?.unwrap_or(1.0),
        a: above("a", 2.0)?.unwrap_or(3.7),
        gamma: above("gamma", 1.0)?.unwrap_or(3.0),
        l1: options.size("l1")?.unwrap_or(0.5),
        l2: options.size("l2")?.unwrap_or(0.5),
    })
}
