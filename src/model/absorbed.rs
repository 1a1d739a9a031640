//! A model's absorbed effects by name, and their part in a prediction.

use super::Model;
use super::replay::Replayed;
use crate::diagnostic::{Result, bail, error};
use crate::formula::{NewRows, Unseen};
use crate::message::{listed, listed_up_to};
use crate::stats::absorb::{DETERMINED, Effects, Sweeper, Way, poisson};
use crate::stats::data::Data;
use crate::stats::least_squares::Alias;
use crate::stats::linear::Linear;
use crate::stats::problem::{Problem, cached};
use crate::syntax::{Frozen, number_text};
use crate::table::Text;

/// For each absorbed factor, the levels that have fitted rows, and numbers for each of them.
pub struct NamedEffects {
    pub levels: Vec<Vec<String>>,
    /// What is added to the line.
    pub values: Effects,
    /// It cancels in the combinations of levels that have a prediction.
    pub ambiguity: Effects,
    /// For each alias, its column's departure from the dependency.
    pub of_aliases: Vec<Effects>,
}

/// What the effects add to some new rows.
pub(super) struct Shares {
    pub links: Vec<f64>,
    /// Whether a row's levels are known, but were fitted in parts that nothing connects.
    pub is_unconnected: Vec<bool>,
    of_aliases: Vec<Vec<f64>>,
    /// The size of each alias's effects.
    sizes: Vec<f64>,
}

impl Shares {
    /// Takes the effects' part out of the departures from an alias, and gives their slack.
    pub fn settle(&self, at: usize, alias: &Alias, departures: &mut [f64]) -> f64 {
        crate::linalg::axpy(-1.0, &self.of_aliases[at], departures);
        alias.slack + 1e-8 * self.sizes[at]
    }
}

/// Refuses a fit whose effects leave nothing to estimate.
pub(super) fn check_problem(problem: &Problem, response: &str) -> Result<()> {
    let Some(absorbed) = problem.data.absorbed() else {
        return Ok(());
    };
    if absorbed.total_squares > 0.0 && problem.scales()?.sst() == 0.0 {
        bail!(absorbed_explains_response, name = response);
    } else if problem.data.profiles_effects() && !problem.is_wide() && problem.full_fit()?.is_none()
    {
        bail!(absorbed_separates, name = response);
    }
    Ok(())
}

/// `effects`, less those that the sweep took out of a line's columns.
fn less_line(mut effects: Effects, line: &Linear, swept: &[Effects]) -> Effects {
    for (&column, slope) in line.columns.iter().zip(&line.slopes) {
        effects.add(-slope, &swept[column]);
    }
    effects
}

impl Model {
    /// Whether it has absorbed effects.
    pub fn absorbs(&self) -> bool {
        !self.formula.keys.effects.is_empty()
    }

    /// For what would need the effects' dummies. `what` goes into the error.
    pub fn refuse_absorbed(&self, what: &str) -> Result<()> {
        match self.formula.keys.effects.first() {
            Some(first) => bail!(absorbed_needs_dummies, what, name = first.name),
            None => Ok(()),
        }
    }

    /// Each absorbed factor, with its number of levels.
    pub fn absorbed_levels(&self) -> Vec<(&str, usize)> {
        let saved = self.estimates.as_ref().and_then(|all| all.effects.get());
        let data = self.origin.as_ref().map(|of| &of.candidates.problem.data);
        let counts = match (data.and_then(Data::absorbed), saved) {
            (Some(absorbed), _) => absorbed.level_counts.clone(),
            (None, Some(saved)) => saved.levels.iter().map(Vec::len).collect(),
            (None, None) => Vec::new(),
        };
        let names = self.formula.keys.effects.iter();
        names.map(|key| key.name.as_str()).zip(counts).collect()
    }

    /// `None` if it absorbs none. They are worked out on demand.
    pub fn named_effects(&self) -> Result<Option<&NamedEffects>> {
        let estimates = self.estimates()?;
        let find = || cached(&estimates.effects, || self.name_effects());
        self.absorbs().then(find).transpose()
    }

    fn name_effects(&self) -> Result<NamedEffects> {
        let estimates = self.estimates()?;
        let candidates = &self.origin()?.candidates;
        let data = &candidates.problem.data;
        let swept = &data.absorbed().expect("the fit swept its columns").effects;
        let ways = data.ways();
        // A row of each level that has any.
        let samples = Vec::from_iter(ways.iter().map(|way| {
            let mut rows = vec![None; way.count];
            (way.codes.iter().enumerate()).for_each(|(row, &code)| rows[code as usize] = Some(row));
            Vec::from_iter(rows.into_iter().flatten())
        }));
        let of_present = |effects: Effects| {
            let of_way = |at: usize| {
                let effect = |&row: &usize| effects.by_way[at][ways[at].codes[row] as usize];
                samples[at].iter().map(effect).collect()
            };
            Effects {
                by_way: (0..ways.len()).map(of_way).collect(),
            }
        };
        let mut levels = Vec::new();
        for (key, rows) in self.formula.keys.effects.iter().zip(&samples) {
            let column = key.source.column(&candidates.table)?;
            let name = |&row: &usize| column.text_at(data.table_row(row)).unwrap_or_default();
            levels.push(rows.iter().map(name).map(String::from).collect());
        }
        let of_response = match data.profiles_effects() {
            true => poisson::effects(&estimates.line, data)?,
            false => swept[data.p()].clone(),
        };
        let of_alias =
            |alias: &Alias| of_present(less_line(swept[alias.column].clone(), &alias.line, swept));
        Ok(NamedEffects {
            levels,
            values: of_present(less_line(of_response, &estimates.line, swept)),
            ambiguity: of_present(Sweeper::new(&ways, None).ambiguity()?),
            of_aliases: estimates.aliases.iter().map(of_alias).collect(),
        })
    }

    /// The absorbed columns that are text such as `01`, which a file's reader could take for
    /// numbers.
    pub fn absorbed_codes(&self) -> Result<Vec<String>> {
        let is_code = |level: &String| level.parse().is_ok_and(|x| number_text(x) != *level);
        let levels = self
            .named_effects()?
            .into_iter()
            .flat_map(|all| &all.levels);
        let keys = self.formula.keys.effects.iter().zip(levels);
        let coded = keys.filter_map(|(key, levels)| match &key.source {
            Frozen::Column(name) if levels.iter().any(is_code) => Some(name.clone()),
            _ => None,
        });
        Ok(coded.collect())
    }

    /// `None` if it absorbs nothing. Rows whose level is missing or new are marked in `rows`.
    pub(super) fn shares(
        &self,
        replayed: &mut Replayed,
        rows: &mut NewRows,
        unseen: Unseen,
    ) -> Result<Option<Shares>> {
        let Some(effects) = self.named_effects()? else {
            return Ok(None);
        };
        let table = &replayed.table;
        let mut ways = Vec::new();
        for (key, levels) in self.formula.keys.effects.iter().zip(&effects.levels) {
            let columns = key.source.columns();
            if !columns.iter().all(|name| table.columns.contains_key(name)) {
                let columns = listed_up_to(&columns, 5);
                return Err(error!(new_rows_lack_absorbed, name = key.name, columns));
            }
            replayed.read.extend(columns.into_iter().map(String::from));
            let column = key.source.column(table)?;
            let mut codes = column.as_factor().in_order(levels).codes.to_vec();
            let unknown = codes.iter_mut().enumerate();
            for (row, code) in unknown.filter(|(_, code)| **code == Text::MISSING) {
                let is_first = !std::mem::replace(&mut rows.is_incomplete[row], true);
                let blamed = match column.text_at(row) {
                    None => &mut rows.missing_in,
                    Some(level) if unseen == Unseen::Refuse => bail!(
                        level_fit_never_saw,
                        name = key.name,
                        level,
                        row = table.row_name(row),
                        levels = listed(levels)
                    ),
                    Some(_) => {
                        rows.unseen_rows += usize::from(is_first);
                        &mut rows.unseen_in
                    }
                };
                blamed.extend((!blamed.contains(&key.name)).then(|| key.name.clone()));
                *code = 0;
            }
            ways.push(Way {
                codes: codes.into(),
                count: levels.len(),
            });
        }
        let by_row = |effects: &Effects| {
            let mut sums = vec![0.0; table.rows];
            effects.add_to(1.0, &ways, 0, &mut sums);
            sums
        };
        let size = |effects: &Effects| {
            let all = effects.by_way.iter().flatten();
            all.fold(0.0, |size, effect| effect.abs().max(size))
        };
        let gaps = by_row(&effects.ambiguity).into_iter();
        Ok(Some(Shares {
            links: by_row(&effects.values),
            is_unconnected: gaps.map(|gap| gap.abs() > DETERMINED).collect(),
            of_aliases: effects.of_aliases.iter().map(by_row).collect(),
            sizes: effects.of_aliases.iter().map(size).collect(),
        }))
    }
}
