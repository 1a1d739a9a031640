//! `split`.

use rand::seq::{IndexedRandom, SliceRandom};

use super::prepare::columns;
use super::spec::{Clause, Kind, Spec, Subject, Verb, option};
use super::{Call, Outcome};
use crate::diagnostic::{At, Result, bail, error};
use crate::formula::Unseen;
use crate::message::{Message, Noun, counted, grouped, key, listed_up_to, msg};
use crate::model::Model;
use crate::model::replay::Readiness;
use crate::stats::random::{self, Random};
use crate::table::groups::Groups;
use crate::table::{Column, Table};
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
    let mut strata = call.grouping(&table)?.groups;
    let model = call
        .state
        .current
        .model
        .as_ref()
        .map(|(_, model)| model.clone());
    let classes = model.as_ref().and_then(|model| Classes::of(model, &table));
    let mut notes = Vec::new();
    if let Some(classes) = classes
        .as_ref()
        .filter(|_| strata.count == 1 && clusters.is_none())
    {
        strata = classes.groups();
        notes.push(msg!(split_within_classes, response = classes.response));
    }
    let mut random = random::stream(call.state.next_seed(), 0);
    let mut is_held = match &clusters {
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
    if let Some(classes) = classes.as_ref().filter(|_| is_held.contains(&false))
        && classes.keep_both(&mut is_held, clusters.as_ref(), &mut random)
    {
        notes.push(msg!(split_keeps_a_class, response = classes.response));
    }
    let (held, rest): (Vec<u32>, Vec<u32>) =
        (0..table.rows as u32).partition(|&row| is_held[row as usize]);
    if held.is_empty() || rest.is_empty() {
        let units = clusters.map_or(counted(table.rows, Noun::Row), |clusters| {
            counted(clusters.count, Noun::Cluster)
        });
        return Err(error!(share_leaves_side_empty, share, units).at(subject.span));
    }
    notes.extend(note_on_lost_classes(&table, &held, &rest));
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
        ..call.change_table(part(&rest), headline, notes)?
    })
}

/// A model's binary response on the rows to split.
struct Classes<'a> {
    response: &'a str,
    /// Each row's share of events; missing where the model can't use the row.
    shares: Vec<f64>,
}

impl<'a> Classes<'a> {
    /// `None` unless the model is binomial, and the table has its columns.
    fn of(model: &'a Model, table: &Table) -> Option<Self> {
        if !model.family().is_binomial() {
            return None;
        }
        let replayed = model.replay(table, Readiness::Known, &model.terms).ok()?;
        let rows = model
            .formula
            .on(&replayed.table, &model.terms, Unseen::Missing)
            .ok()?;
        let shares = rows.data.response().into_iter().zip(&rows.is_incomplete);
        let shares =
            shares.map(|(share, &is_incomplete)| if is_incomplete { f64::NAN } else { share });
        rows.has_response.then(|| Classes {
            response: &model.formula.response.name,
            shares: shares.collect(),
        })
    }

    /// The rows with an event, those without, and the unusable ones.
    fn groups(&self) -> Groups {
        let has_event: Column = self.shares.iter().map(|share| share.ceil()).collect();
        Groups::new(self.shares.len(), [&has_event])
    }

    /// If a class is held out whole, gives back a row or a cluster of it, and says that it did.
    fn keep_both(
        &self,
        is_held: &mut [bool],
        clusters: Option<&Groups>,
        random: &mut Random,
    ) -> bool {
        let unit = |row: usize| clusters.map_or(row, |clusters| clusters.of_row[row] as usize);
        let mut has_moved = false;
        for other_class in [0.0, 1.0] {
            let has_class = |&row: &usize| (self.shares[row] - other_class).abs() > 0.0;
            let rows = Vec::from_iter((0..is_held.len()).filter(has_class));
            if rows.iter().all(|&row| is_held[row])
                && let Some(&kept) = rows.choose(random)
            {
                (0..is_held.len())
                    .filter(|&row| unit(row) == unit(kept))
                    .for_each(|row| is_held[row] = false);
                has_moved = true;
            }
        }
        has_moved
    }
}

/// Before a fit any column may be the response, so this names those that the split leaves with one
/// value.
fn note_on_lost_classes(table: &Table, held: &[u32], rest: &[u32]) -> Option<Message> {
    let is_lost = |column: &Column| {
        let cell = |&row: &u32| match column {
            _ if column.is_missing(row as usize) => None,
            Column::Numbers(values) | Column::Logical(values) => Some(values[row as usize]),
            Column::Text(text) => Some(f64::from(text.codes[row as usize])),
            _ => None,
        };
        let mut kept = rest.iter().filter_map(cell);
        kept.next().is_some_and(|first| {
            kept.all(|value| value == first)
                && held.iter().filter_map(cell).any(|value| value != first)
        })
    };
    let lost = table
        .columns
        .iter()
        .filter(|(_, column)| rest.len() > 1 && is_lost(column));
    let lost = Vec::from_iter(lost.map(|(name, _)| name));
    let first = crate::syntax::quoted(lost.first()?);
    Some(msg!(
        split_leaves_one_value,
        columns = listed_up_to(&lost, 5),
        first
    ))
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
