//! The options of `fit` that choose its standard errors: `se`, `lags` and `cluster`.

use super::options::Options;
use crate::diagnostic::{Result, error};
use crate::model::Candidates;
use crate::stats::least_squares::correlated::default_lags;
use crate::stats::least_squares::covariance::{ClusterCounts, Errors};

/// The kind that is asked for. Its numbers wait for the rows.
pub fn kind(options: &Options) -> Result<Errors> {
    let se = options.word("se")?;
    if options.has("lags") && se != Some("HAC") {
        return Err(options.blame("lags", error!(lags_need_hac)));
    }
    Ok(match se {
        Some(se) if options.has("cluster") => {
            return Err(options.blame("se", error!(cluster_with_se, se)));
        }
        None if options.has("cluster") => Errors::Clustered(ClusterCounts::default()),
        Some("HC0") => Errors::HC0,
        Some("HC1") => Errors::HC1,
        Some("HC2") => Errors::HC2,
        Some("HC3") => Errors::HC3,
        Some("HAC") => Errors::Hac { lags: 0 },
        _ => Errors::Classical,
    })
}

/// The candidates' kind, with its lags or its counts of clusters.
pub fn on_rows(options: &Options, candidates: &Candidates) -> Result<Errors> {
    let data = &candidates.problem.data;
    match candidates.errors {
        Errors::Hac { .. } => {
            let lags = options.count("lags", 0, data.n - 1)?;
            Ok(Errors::Hac {
                lags: lags.unwrap_or(default_lags(data.n)),
            })
        }
        Errors::Clustered(_) => {
            let ways = data.clusters();
            if ways.len() > 2 {
                return Err(options.blame("cluster", error!(cluster_two_ways_at_most)));
            } else if let Some(way) = ways.iter().position(|way| way.count < 2) {
                let name = &candidates.formula.keys.clusters[way].name;
                return Err(options.blame("cluster", error!(only_one_cluster, name)));
            }
            Ok(Errors::Clustered(ClusterCounts {
                first: ways[0].count,
                second: ways.get(1).map(|way| way.count),
            }))
        }
        other => Ok(other),
    }
}
