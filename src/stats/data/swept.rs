//! A view whose columns are swept of the absorbed effects, and the degrees of freedom that it has.
//!
//! For least squares the response is swept too, and its effects join the offsets, so fitted values
//! and residuals need no more. A swept column differs from its source only by effects, so other
//! rows of the view can be swept afresh without going back to the table.

use std::sync::Arc;

use super::{Data, Feature};
use crate::diagnostic::{Result, bail};
use crate::linalg::{axpy, parallel};
use crate::stats::absorb::held_out::Unknown;
use crate::stats::absorb::{Effects, Sweeper, Swept, Way, is_nested, rows};
use crate::stats::indicators::Levels;
use crate::stats::least_squares::ALIASED;

/// What a sweep took out.
#[derive(Debug)]
pub struct Absorbed {
    /// The view before it.
    pub unswept: Data,
    /// Of each column, and for least squares last of the response.
    pub effects: Vec<Effects>,
    /// For least squares, SST before it.
    pub total_squares: f64,
    /// How many levels of each way have rows.
    pub level_counts: Vec<usize>,
    /// The constant aside.
    parameters: usize,
    /// For held-out rows, those that were fitted.
    fitted: Option<Data>,
}

impl Data {
    /// `None` if no effects are absorbed.
    pub fn absorbed(&self) -> Option<&Absorbed> {
        self.absorbed.as_deref()
    }

    /// The columns as they were before any sweep.
    pub fn unswept(&self) -> &Data {
        self.absorbed().map_or(self, |absorbed| &absorbed.unswept)
    }

    /// Whether each line has effects of its own, as in Poisson regression.
    pub fn profiles_effects(&self) -> bool {
        self.absorbed.is_some() && !self.family.is_gaussian()
    }

    /// For held-out rows, the rows that give their effects.
    pub fn held_out_from(&self) -> Option<&Data> {
        self.absorbed()?.fitted.as_ref()
    }

    /// The absorbed effects' parameters, the constant aside.
    pub fn absorbed_parameters(&self) -> usize {
        self.absorbed().map_or(0, |absorbed| absorbed.parameters)
    }

    /// As `absorbed_parameters`, of the effects that are nested in none of these clusters.
    pub fn absorbed_parameters_outside(&self, clusters: &[Levels]) -> usize {
        let Some(absorbed) = self.absorbed() else {
            return 0;
        };
        let ways = self.ways().into_iter().zip(&absorbed.level_counts);
        let outside = ways.filter(|(way, _)| {
            !clusters.iter().any(|cluster| {
                Arc::ptr_eq(&way.codes, &cluster.codes) || is_nested(way, cluster.of(self))
            })
        });
        let parameters: usize = outside.map(|(_, count)| count - 1).sum();
        parameters.min(absorbed.parameters)
    }

    /// What the rows leave after so many coefficients, the intercept among them, and the effects.
    pub fn residual_df(&self, coefficients: usize) -> usize {
        self.n
            .saturating_sub(coefficients + self.absorbed_parameters())
    }

    /// A column is aliased when less than this share of its length is new. A sweep iterates, so it
    /// leaves more than rounding.
    pub fn aliased_share(&self) -> f64 {
        self.absorbed().map_or(ALIASED, |_| 1e-7)
    }

    /// The absorbed factors on this view's rows.
    pub fn ways(&self) -> Vec<Way> {
        let way = |levels: &Levels| Way {
            codes: match self.rows {
                None => levels.codes.clone(),
                Some(_) => Arc::new(levels.of(self).map(|level| level as u32).collect()),
            },
            count: levels.count,
        };
        self.keys.effects.iter().map(way).collect()
    }

    /// With these rows' own effects taken out; as it is, if none are absorbed.
    pub fn swept(self) -> Result<Data> {
        if self.keys.effects.is_empty() {
            return Ok(self);
        }
        self.swept_beside(None).map(|(swept, _)| swept)
    }

    /// As `swept`, under the working weights of a fit, which has already swept them once. Only
    /// Ctrl-C can then stop it, and the response is missing.
    pub fn swept_again(self) -> Data {
        let stopped = |_| self.with_response(vec![f64::NAN; self.n]);
        self.clone().swept().unwrap_or_else(stopped)
    }

    /// As `swept`, for a resample. In Poisson regression, levels that it leaves with only zeros go.
    pub fn swept_afresh(self) -> Result<Data> {
        self.without_zero_levels()?.swept()
    }

    /// These rows swept, and `held_out` ones swept by the same effects. Where those aren't known,
    /// least squares takes the rows about their own mean.
    pub fn swept_with(self, held_out: &Data) -> Result<(Data, Data)> {
        let (fitted, held_out) = self.without_zero_levels()?.swept_beside(Some(held_out))?;
        Ok((fitted, held_out.expect("it was asked for")))
    }

    fn without_zero_levels(self) -> Result<Data> {
        if !self.profiles_effects() {
            return Ok(self);
        }
        let mut kept = self.table_rows();
        rows::drop_zero_levels(&self.keys.effects, &self.placed(self.response()), &mut kept);
        if kept.is_empty() {
            bail!(absorbed_leaves_no_rows);
        }
        Ok(Data {
            n: kept.len(),
            rows: Some(Arc::new(kept)),
            ..self
        })
    }

    /// The columns that a sweep changes.
    fn sweepable(&self) -> Vec<Vec<f64>> {
        let count = self.p() + usize::from(self.family.is_gaussian());
        parallel::map(count, 4 * self.n, |column| self.roomy_column(column))
    }

    /// A column with the capacity to be spread out to its places in the table.
    fn roomy_column(&self, column: usize) -> Vec<f64> {
        let mut values = vec![0.0; self.n.max(self.table_row(self.n - 1) + 1)];
        values.truncate(self.n);
        self.fill(column, 0.0, 0, &mut values);
        values
    }

    fn has_copies(&self) -> bool {
        let repeats = |rows: &Arc<Vec<u32>>| rows.windows(2).any(|pair| pair[0] == pair[1]);
        self.rows.as_ref().is_some_and(repeats)
    }

    /// As `placed`, in the columns' own memory if no row repeats.
    fn all_placed(&self, mut columns: Vec<Vec<f64>>) -> Vec<Arc<Vec<f64>>> {
        let Some(rows) = self.rows.as_ref().filter(|_| !self.has_copies()) else {
            return Vec::from_iter(columns.into_iter().map(|values| self.placed(values)));
        };
        parallel::for_pieces(&mut columns, 1, 4 * self.n, |_, piece| {
            let values = &mut piece[0];
            values.resize(self.table_row(self.n - 1) + 1, f64::NAN);
            for (row, &place) in rows.iter().enumerate().rev() {
                values[place as usize] = values[row];
            }
        });
        columns.into_iter().map(Arc::new).collect()
    }

    fn swept_beside(self, held_out: Option<&Data>) -> Result<(Data, Option<Data>)> {
        crate::limits::check_matrix(
            self.n,
            self.p() + 1,
            crate::message::msg!(memory_swept),
            crate::message::msg!(memory_swept_way_out),
        )?;
        let ways = self.ways();
        let weights = self.is_weighted().then(|| self.weights());
        let sweeper = Sweeper::new(&ways, weights.as_deref());
        let swept = sweeper.sweep(self.sweepable())?;
        let held_columns = held_out
            .map(|held_out| held_out.less_effects(&sweeper, &swept))
            .transpose()?;
        let presence = sweeper.presence();
        let count = |way: &Vec<bool>| way.iter().filter(|&&is_present| is_present).count();
        let absorbed = |effects, fitted| Absorbed {
            unswept: self.clone(),
            effects,
            total_squares: 0.0,
            level_counts: presence.iter().map(count).collect(),
            parameters: 0,
            fitted,
        };
        let total_squares = swept.get(self.p()).map_or(f64::NAN, |y| y.squares);
        let parts = swept.into_iter().map(|one| (one.values, one.effects));
        let (columns, effects) = parts.unzip();
        let rank = sweeper.rank(&self.copies(&ways, &presence));
        let fitted = self.with_swept(
            columns,
            Absorbed {
                total_squares,
                parameters: rank.min(self.n) - 1,
                ..absorbed(effects, None)
            },
        );
        let held_out = held_out.zip(held_columns).map(|(held_out, columns)| {
            held_out.with_swept(columns, absorbed(Vec::new(), Some(fitted.clone())))
        });
        Ok((fitted, held_out))
    }

    /// The columns of held-out rows, less the effects that the fitted ones have.
    fn less_effects(&self, sweeper: &Sweeper, fitted: &[Swept]) -> Result<Vec<Vec<f64>>> {
        let ways = self.ways();
        let unknown = Unknown::of(sweeper, &ways)?;
        if !unknown.is_empty() && !self.family.is_gaussian() {
            bail!(absorbed_level_held_out);
        }
        let weights = self.weights();
        let mut columns = self.sweepable();
        for (values, fitted) in columns.iter_mut().zip(fitted) {
            fitted.effects.add_to(-1.0, &ways, 0, values);
            unknown.centre(values, &weights, fitted.mean)?;
        }
        Ok(columns)
    }

    /// With these in the place of `sweepable`.
    fn with_swept(&self, mut columns: Vec<Vec<f64>>, absorbed: Absorbed) -> Data {
        let mut data = self.clone();
        if let Some(response) = columns.get(self.p()) {
            let mut offsets = self.roomy_column(self.p());
            axpy(-1.0, response, &mut offsets);
            if let Some(given) = self.offsets() {
                axpy(1.0, &given, &mut offsets);
            }
            columns.push(offsets);
        }
        let mut columns = self.all_placed(columns);
        if let [response, offsets] = &columns.split_off(self.p())[..] {
            data.response = response.clone().into();
            data.offsets = Some(offsets.clone());
        }
        Data {
            features: Arc::new(columns.into_iter().map(Feature::from).collect()),
            columns: None,
            absorbed: Some(Arc::new(absorbed)),
            ..data
        }
    }

    /// How many levels each level stands for. A resample's copies of a cluster are different
    /// clusters, and so have different levels of an effect that is nested in it.
    fn copies(&self, ways: &[Way], presence: &[Vec<bool>]) -> Vec<Vec<u32>> {
        let rows = self.rows.as_ref().filter(|_| self.has_copies());
        let resample = rows.zip(self.keys.clusters.first());
        let of_way = |(way, is_present): (&Way, &Vec<bool>)| {
            let mut copies = Vec::from_iter(is_present.iter().map(|&is| u32::from(is)));
            if let Some((rows, cluster)) = resample
                && is_nested(way, cluster.of(self))
            {
                let mut first = 0;
                for run in rows.chunk_by(|a, b| a == b) {
                    copies[way.codes[first] as usize] = run.len() as u32;
                    first += run.len();
                }
            }
            copies
        };
        ways.iter().zip(presence).map(of_way).collect()
    }
}
