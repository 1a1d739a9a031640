//! Help on the parts of the language that are not verbs.

use super::spec::Spec;
use crate::message::{Key, key};

/// Stands for an example that holds words, and so is its page's `.example`.
pub const IN_THE_CATALOGUE: &str = "";

const fn topic(name: &'static str, usage: &'static str, text: Key, example: &'static str) -> Spec {
    Spec {
        name,
        usage,
        text,
        options: &[],
        example,
    }
}

/// In the order of the reference page.
pub static TOPICS: &[Spec] = &[
    topic(
        "syntax",
        "[quiet] VERB subject [by CRITERION] [with name=value, …] [from NAME] [as NAME]",
        key!(help_syntax),
        "load cement as hald\nquiet fit y ~ . as full\nselect backward from full as small",
    ),
    topic(
        "formula",
        "y ~ a + b + a:b",
        key!(help_formula),
        "load mtcars\nfit log(mpg) ~ poly(hp, 2) + wt * factor(am)",
    ),
    topic(
        "families",
        "fit … with family=binomial | poisson | negbin | gamma",
        key!(help_families),
        "load birthwt\nfit low ~ lwt + race + smoke with family=binomial\n\
         load warpbreaks\nfit breaks ~ wool * tension with family=negbin",
    ),
    topic(
        "expressions",
        "+ - * / ^ %  == != < <= > >=  and or not  x in [1, 2]  m$r2  m$coef[\"x1\"]",
        key!(help_expressions),
        IN_THE_CATALOGUE,
    ),
    topic(
        "let",
        "let NAME = EXPRESSION",
        key!(help_let),
        "let alpha = 0.05\nprint qt(1 - alpha / 2, 16)",
    ),
    topic(
        "param",
        "param NAME = DEFAULT",
        key!(help_param),
        "param level = 0.9\nload sales\nfit y ~ x1 with level={level}",
    ),
    topic(
        "for",
        "for NAME in LIST { … }",
        key!(help_for),
        "load mtcars\nfor response in [\"mpg\", \"qsec\"] {\n  fit {response} ~ wt + hp\n}",
    ),
    topic(
        "if",
        "if CONDITION { … } else { … }",
        key!(help_if),
        IN_THE_CATALOGUE,
    ),
    topic(
        "report",
        "report \"FILE\" { … }",
        key!(help_report),
        IN_THE_CATALOGUE,
    ),
    topic(
        "include",
        "include \"FILE\"",
        key!(help_include),
        "include \"setup.reg\"",
    ),
    topic(
        "title",
        "VERB … with title=\"TEXT\"",
        key!(help_title_of_any_verb),
        IN_THE_CATALOGUE,
    ),
];
