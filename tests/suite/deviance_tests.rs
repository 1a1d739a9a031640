//! `anova` and `test` in the families other than least squares.

use crate::support::*;

#[test]
fn a_terms_test_is_that_of_the_model_without_it() {
    for (response, options, statistic) in [
        ("vs", "family=binomial", "chisq"),
        ("vs", "link=probit, se=HC0", "chisq"),
        ("am", "firth=true", "chisq"),
        ("carb", "family=poisson", "chisq"),
        ("carb", "family=poisson, dispersion=estimate", "f"),
        ("mpg", "family=gamma", "f"),
    ] {
        let fits = format!(
            "load mtcars; fit {response} ~ wt with {options} as small
             fit {response} ~ poly(drat, 2) + wt with {options} as large"
        );
        let nested = last(&format!("{fits}; anova small, large"));
        let term = &last(&format!("{fits}; anova large"))["terms"][0];
        assert_close(&term[statistic], number(&nested[statistic]), 1e-7);
        assert_close(&term["p"], number(&nested["p"]), 1e-7);
    }
}

#[test]
fn nested_models_share_their_family_and_offsets() {
    let small = "load mtcars; fit carb ~ wt with family=poisson as small";
    for (large, cause) in [
        ("carb ~ wt + hp", "differ in `family`"),
        (
            "carb ~ wt + hp + offset(log(drat)) with family=poisson",
            "different offsets",
        ),
    ] {
        let message = failure(&format!(
            "{small}; fit {large} as large; anova small, large"
        ));
        assert!(message.contains(cause), "{message}");
    }
}
