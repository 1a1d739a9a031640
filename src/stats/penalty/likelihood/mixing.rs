//! Anderson's (1965) acceleration: the mixture of an iteration's last results whose steps cancel
//! best. It makes up for most of what an old Hessian gets wrong.

use crate::linalg::{Cholesky, axpy, dot};

const DEPTH: usize = 6;

struct Step {
    end: Vec<f64>,
    change: Vec<f64>,
}

/// The last steps of one iteration, all with the same signs at their ends.
#[derive(Default)]
pub struct Mixer {
    steps: Vec<Step>,
}

/// The level may have either sign.
fn have_same_signs(a: &[f64], b: &[f64]) -> bool {
    let is_same = |(a, b): (&f64, &f64)| a.partial_cmp(&0.0) == b.partial_cmp(&0.0);
    a.len() == b.len() && a.iter().zip(b).skip(1).all(is_same)
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

impl Mixer {
    pub fn clear(&mut self) {
        self.steps.clear();
    }

    /// Records a step, and gives a better end for it if there is one.
    pub fn mix(&mut self, start: &[f64], end: &[f64]) -> Option<Vec<f64>> {
        if !self
            .steps
            .last()
            .is_some_and(|last| have_same_signs(&last.end, end))
        {
            self.clear();
        }
        let change = difference(end, start);
        let mixture = (!self.steps.is_empty()).then(|| self.mixture(end, &change));
        self.steps.truncate(DEPTH - 1);
        self.steps.insert(
            0,
            Step {
                end: end.to_vec(),
                change,
            },
        );
        mixture.filter(|mixture| have_same_signs(mixture, end))
    }

    fn mixture(&self, end: &[f64], change: &[f64]) -> Vec<f64> {
        let gaps = Vec::from_iter(
            self.steps
                .iter()
                .map(|step| difference(change, &step.change)),
        );
        let entry = |a: usize, b: usize| dot(&gaps[a], &gaps[b]);
        let mut factor = Cholesky::default();
        let mut used = Vec::new();
        factor.extend(
            &mut used,
            &Vec::from_iter(0..gaps.len()),
            entry,
            |at, square| (square > 1e-10 * entry(at, at)).then_some(square),
        );
        let mut shares = Vec::from_iter(used.iter().map(|&at| dot(&gaps[at], change)));
        factor.solve(&mut shares);
        let mut mixture = end.to_vec();
        for (&at, &share) in used.iter().zip(&shares) {
            axpy(share, &difference(&self.steps[at].end, end), &mut mixture);
        }
        mixture
    }
}
