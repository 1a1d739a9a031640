//! What is said of robust standard errors.

use crate::document::Document;
use crate::formula::Formula;
use crate::message::{Message, msg};
use crate::model::{Estimates, Model};
use crate::stats::least_squares::covariance::{ClusterCounts, Errors};

/// With fewer, clustered tests reject too often.
pub const ENOUGH_CLUSTERS: usize = 30;

/// Where the kind of errors is named.
#[derive(Clone, Copy)]
pub enum Place {
    Coefficients,
    Journal,
    Anova,
    Deviances,
    Steps,
    Estimates,
}

/// Names a kind of robust errors, in the words that suit the place.
pub fn label(errors: Errors, formula: &Formula, place: Place) -> Message {
    let name = |way: usize| &formula.keys.clusters[way].name;
    let kind = match errors {
        Errors::Hac { lags } => msg!(errors_newey_west, lags),
        Errors::Clustered(ClusterCounts { first, second }) => match second {
            None => msg!(errors_clustered, name = name(0), count = first),
            Some(count_2) => msg!(
                errors_clustered_two_ways,
                name = name(0),
                count = first,
                name_2 = name(1),
                count_2
            ),
        },
        _ => Message::plain(format!("{errors:?}")),
    };
    match (place, errors.is_correlated()) {
        (Place::Coefficients, false) => msg!(caption_robust_coefficients, kind),
        (Place::Coefficients, true) => msg!(caption_correlated_coefficients, kind),
        (Place::Journal, false) => msg!(errors_robust, kind),
        (Place::Journal, true) => Message::plain(super::capitalised(&kind.to_string())),
        (Place::Anova, false) => msg!(tests_wald_robust_errors, errors = kind),
        (Place::Deviances, false) => msg!(deviance_analysis_robust, errors = kind),
        (Place::Anova | Place::Deviances, true) => msg!(tests_wald_correlated, kind),
        (Place::Steps, false) => msg!(steps_tests_wald_robust, errors = kind),
        (Place::Steps, true) => msg!(steps_tests_wald_correlated, kind),
        (Place::Estimates, false) => msg!(errors_are_robust, kind),
        (Place::Estimates, true) => msg!(errors_are_correlated, kind),
    }
}

/// What clustered errors rest on, and where they fall short.
pub fn add_cautions(document: &mut Document, model: &Model, estimates: &Estimates) {
    let (Errors::Clustered(counts), Some(covariance)) = (estimates.errors, &estimates.covariance)
    else {
        return;
    };
    let count = counts.fewest();
    document.note(match count < ENOUGH_CLUSTERS {
        true => msg!(few_clusters, count, df = count - 1),
        false => msg!(tests_on_cluster_df, df = count - 1),
    });
    if covariance.is_repaired {
        document.note(msg!(two_way_covariance_repaired));
    }
    if model.overall().is_some_and(|test| test.f.is_nan()) {
        document.note(msg!(no_overall_clustered_test));
    }
}
