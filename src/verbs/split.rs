//! `split`.

use rand::seq::SliceRandom;

use super::prepare::columns;
use super::spec::{Clause, Kind, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail, error};
use crate::message::{Noun, counted, grouped, key, msg};
use crate::stats::random::{self, Random};
use crate::table::Table;
use crate::table::groups::Groups;
use crate::value::Value;

pub static SPLIT: Verb = Verb {
    spec: Spec {
        name: "split",
        usage: "split SHARE [by COLUMN] [with cluster=COLUMN] as NAME",
        text: key!(help_split),
        options: &[option("cluster", key!(option_cluster)).of(Kind::Names)],
        example: "load mtcars\n\
                  split 0.25 by am as holdout\n\
                  derive wt = scale(wt)\n\
                  fit mpg ~ wt as m\n\
                  compare m with test=holdout",
    },
    subject: Subject::Items(1, 1),
    clauses: &[Clause::ByGroups, Clause::From, Clause::As],
    run: split,
};

fn split(call: &mut Call) -> Result<Outcome> {
    let table = call.table()?;
    let subject = call.required_subject()?;
    let Some(name) = &call.command.name else {
        bail!(held_out_rows_need, subject)
    };
    let share = call.scope().evaluate(subject)?.number().at(subject.span)?;
    let clusters = clusters(call, &table)?;
    let strata = call.grouping(&table)?.groups;
    let mut random = random::stream(call.state.next_seed(), 0);
    let is_held = match &clusters {
        None => draw(&strata, share, &mut random),
        Some(clusters) => {
            let is_held = draw(
                &strata_of_clusters(&strata, clusters, &table)?,
                share,
                &mut random,
            );
            clusters
                .of_row
                .iter()
                .map(|&cluster| is_held[cluster as usize])
                .collect()
        }
    };
    let (held, rest): (Vec<u32>, Vec<u32>) =
        (0..table.rows as u32).partition(|&row| is_held[row as usize]);
    if held.is_empty() || rest.is_empty() {
        let units = clusters.map_or(counted(table.rows, Noun::Row), |clusters| {
            counted(clusters.count, Noun::Cluster)
        });
        return Err(error!(share_leaves_side_empty, share, units).at(subject.span));
    }
    let part = |rows: &[u32]| Table {
        truth: table.truth.clone(),
        ..table.take(rows)
    };
    let headline = msg!(
        moved_into_stay_current,
        rows = counted(held.len(), Noun::Row),
        name = name.text,
        rest = grouped(rest.len())
    );
    Ok(Outcome {
        named: Some(Value::from(part(&held))),
        ..call.change_table(part(&rest), headline, Vec::new())?
    })
}

fn clusters(call: &Call, table: &Table) -> Result<Option<Groups>> {
    let Some(expr) = call.options()?.expr("cluster") else {
        return Ok(None);
    };
    let table = &table.without_fills();
    let keys = columns(call, table, [expr])?
        .iter()
        .map(|name| table.column(name))
        .collect::<Result<Vec<_>>>()?;
    match (0..table.rows).find(|&row| keys.iter().any(|key| key.is_missing(row))) {
        Some(row) => Err(error!(cluster_missing, row = table.row_namer()(row)).at(expr.span)),
        None => Ok(Some(Groups::new(table.rows, keys))),
    }
}

/// The group that each cluster lies in.
fn strata_of_clusters(strata: &Groups, clusters: &Groups, table: &Table) -> Result<Groups> {
    let mut of_cluster = vec![None; clusters.count];
    for (row, (&cluster, &stratum)) in clusters.of_row.iter().zip(&strata.of_row).enumerate() {
        if *of_cluster[cluster as usize].get_or_insert(stratum) != stratum {
            bail!(cluster_lies_two_groups, row = table.row_namer()(row));
        }
    }
    Ok(Groups {
        of_row: of_cluster.into_iter().flatten().collect(),
        count: strata.count,
    })
}

/// Which units are held out. Each group gives its share, rounded up or down so that the whole does
/// too.
fn draw(strata: &Groups, share: f64, random: &mut Random) -> Vec<bool> {
    let mut is_held = vec![false; strata.of_row.len()];
    let members = strata.members();
    let mut groups: Vec<&[u32]> = (0..strata.count).map(|group| members.of(group)).collect();
    groups.shuffle(random);
    let mut units = 0;
    let mut held = 0;
    for members in groups {
        units += members.len();
        let count = (share.clamp(0.0, 1.0) * units as f64).round() as usize - held;
        held += count;
        let (drawn, _) = random::partition(members.len(), count, random);
        drawn
            .into_iter()
            .for_each(|at| is_held[members[at as usize] as usize] = true);
    }
    is_held
}
