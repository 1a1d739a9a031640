//! Collinearity beside a long factor, without a matrix of its levels.

use crate::diagnostic::Result;
use crate::linalg::{Matrix, axpy, dot, eigenvalues, orthogonalise};
use crate::stats::data::Data;
use crate::stats::least_squares::Solution;
use crate::stats::linear::Linear;
use crate::stats::moments::Scales;
use crate::watch;

const MOST_STEPS: usize = 200;

/// Belsley's condition number, from the products of the design and of the root with vectors.
pub fn condition_number(solution: &Solution, data: &Data) -> Result<f64> {
    let line = &solution.line;
    let weights = data.weights();
    let scales = Scales::of(data);
    let has_level = f64::from(solution.intercept.is_some());
    let length =
        |&column: &usize| scales.lengths[column].hypot(scales.means[column] * scales.weight.sqrt());
    let lengths = std::iter::once(scales.weight.sqrt()).chain(line.columns.iter().map(length));
    let lengths = Vec::from_iter(lengths);
    let scaled = |vector: &[f64], power: i32| {
        Vec::from_iter(
            vector
                .iter()
                .zip(&lengths)
                .map(|(value, length)| value * length.powi(power)),
        )
    };
    let cross = |vector: &[f64]| {
        let vector = scaled(vector, -1);
        let uncentred = Linear {
            level: has_level * vector[0],
            columns: line.columns.clone(),
            centres: vec![0.0; line.columns.len()],
            slopes: vector[1..].to_vec(),
        };
        let rows = uncentred.predict(data).into_iter().zip(&weights);
        let values = Vec::from_iter(rows.map(|(value, weight)| value * weight));
        let total = has_level * values.iter().sum::<f64>();
        scaled(
            &[vec![total], uncentred.products(data, &values)].concat(),
            -1,
        )
    };
    let inverse = |vector: &[f64]| {
        let mut vector = scaled(vector, 1);
        let of_level = vector[0];
        axpy(-of_level, &line.centres, &mut vector[1..]);
        let slopes = solution
            .root
            .times(&solution.root.transposed_times(&vector[1..]));
        let intercept = of_level * solution.level_variance() - dot(&line.centres, &slopes);
        scaled(&[vec![intercept], slopes].concat(), 1)
    };
    let size = lengths.len();
    Ok((largest_eigenvalue(size, cross)? * largest_eigenvalue(size, inverse)?).sqrt())
}

/// Lanczos's method. Nearly all of these matrices' eigenvalues are 1, so it needs few steps.
fn largest_eigenvalue(size: usize, times: impl Fn(&[f64]) -> Vec<f64>) -> Result<f64> {
    let mut vector = Vec::from_iter((1..=size).map(|at| (at as f64).sin() + 0.5));
    let mut basis = Vec::new();
    let mut columns: Vec<Vec<f64>> = Vec::new();
    let mut largest = 0.0;
    for step in 1..=MOST_STEPS.min(size) {
        watch::check()?;
        let length = dot(&vector, &vector).sqrt();
        if length <= 1e-12 * largest {
            break;
        }
        basis.extend(vector.iter().map(|value| value / length));
        vector = times(&basis[basis.len() - size..]);
        columns.push(orthogonalise(&basis, &mut vector));
        let projected = Matrix::from_fn(step, step, |i, j| columns[i.max(j)][i.min(j)]);
        let before = std::mem::replace(&mut largest, eigenvalues(&projected)?[step - 1]);
        if step > 8 && largest - before <= 1e-14 * largest {
            break;
        }
    }
    Ok(largest)
}
