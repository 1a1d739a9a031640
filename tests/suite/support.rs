//! Running scripts, making data, and a plain least squares to check against.

use std::path::Path;
use std::process::Command;

use nalgebra::{DMatrix, DVector};
use rand::SeedableRng;
use rand_distr::{Distribution, StandardNormal};
use serde_json::Value as Json;

pub type Random = rand_chacha::ChaCha8Rng;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn normals(count: usize, random: &mut Random) -> Vec<f64> {
    StandardNormal.sample_iter(random).take(count).collect()
}

/// The last result, as `--json` gives it.
pub fn last(script: &str) -> Json {
    let results = regfit::Interpreter::default()
        .run(script)
        .unwrap_or_else(|error| panic!("{error}\nin: {script:.2000}"));
    serde_json::to_value(results.last().unwrap()).unwrap()
}

/// The error's message and hints.
pub fn failure(script: &str) -> String {
    regfit::Interpreter::default()
        .run(script)
        .err()
        .unwrap_or_else(|| panic!("no error in: {script}"))
        .to_string()
}

pub fn number(value: &Json) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("not a number: {value}"))
}

pub fn list(value: &Json) -> &[Json] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("not a list: {value}"))
}

pub fn strings(value: &Json) -> Vec<&str> {
    list(value)
        .iter()
        .map(|item| item.as_str().unwrap())
        .collect()
}

#[track_caller]
pub fn assert_close(found: &Json, expected: f64, tolerance: f64) {
    assert!(
        (number(found) - expected).abs() <= tolerance * expected.abs(),
        "found {found}, expected {expected}"
    );
}

/// A `load` of these columns, typed in the script.
pub fn load<T: ToString>(columns: &[(String, Vec<T>)]) -> String {
    let header: Vec<&str> = columns.iter().map(|(name, _)| name.as_str()).collect();
    let row = |row: usize| {
        columns
            .iter()
            .map(|(_, values)| values[row].to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    format!(
        "load \"\"\"\n{}\n{}\n\"\"\"\n",
        header.join(","),
        (0..columns[0].1.len())
            .map(row)
            .collect::<Vec<_>>()
            .join("\n")
    )
}

/// `y`, then `x1 … xp` in which neighbours correlate at `rho`. Every third predictor is real.
pub fn sample(n: usize, p: usize, rho: f64, seed: u64) -> Vec<(String, Vec<f64>)> {
    let mut random = random(seed);
    let mut columns = vec![("y".to_string(), normals(n, &mut random))];
    let mut x = normals(n, &mut random);
    for at in 0..p {
        x = x
            .iter()
            .zip(normals(n, &mut random))
            .map(|(x, new)| rho * x + (1.0 - rho * rho).sqrt() * new)
            .collect();
        let beta = if at % 3 == 0 && at < 20 {
            1.5 - at as f64 / 6.0
        } else {
            0.0
        };
        columns[0]
            .1
            .iter_mut()
            .zip(&x)
            .for_each(|(y, x)| *y += beta * x);
        columns.push((
            format!("x{}", at + 1),
            x.iter()
                .map(|x| x * (1 + at % 4) as f64 + at as f64)
                .collect(),
        ));
    }
    columns
}

/// SSE and rank with an intercept, by Gram–Schmidt done twice.
pub fn plain_fit(columns: &[&Vec<f64>], y: &[f64]) -> (f64, usize) {
    let mut basis = vec![DVector::from_element(y.len(), 1.0).normalize()];
    let reduce = |values: &[f64], basis: &[DVector<f64>]| {
        basis
            .iter()
            .chain(basis)
            .fold(DVector::from_column_slice(values), |v, unit| {
                &v - unit * unit.dot(&v)
            })
    };
    for column in columns {
        let new = reduce(column, &basis);
        basis.extend(
            (new.norm() > 1e-11 * DVector::from_column_slice(column).norm())
                .then(|| new.normalize()),
        );
    }
    (reduce(y, &basis).norm_squared(), basis.len() - 1)
}

/// The intercept and the predictors of a `sample`.
pub fn design(columns: &[(String, Vec<f64>)]) -> DMatrix<f64> {
    DMatrix::from_fn(columns[0].1.len(), columns.len(), |row, at| {
        if at == 0 { 1.0 } else { columns[at].1[row] }
    })
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_regfit"));
    command.current_dir(folder).env_remove("COLUMNS");
    command
}

pub fn regfit(folder: &Path, arguments: &[&str]) -> Run {
    let output = command(folder).args(arguments).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A temporary folder with these files in it.
pub fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// A temporary copy of `examples/`, for scripts that write files.
pub fn examples() -> tempfile::TempDir {
    let paths = ["*.reg", "data/*.csv"]
        .into_iter()
        .flat_map(|pattern| files(&format!("examples/{pattern}")));
    let files: Vec<(String, String)> = paths
        .map(|path| {
            (
                path.strip_prefix(root().join("examples"))
                    .unwrap()
                    .display()
                    .to_string(),
                std::fs::read_to_string(&path).unwrap(),
            )
        })
        .collect();
    folder(
        &files
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()))
            .collect::<Vec<_>>(),
    )
}

pub fn files(pattern: &str) -> Vec<std::path::PathBuf> {
    glob::glob(&format!(
        "{}/{pattern}",
        glob::Pattern::escape(root().to_str().unwrap())
    ))
    .unwrap()
    .flatten()
    .collect()
}

/// What the binary prints for a script that must succeed.
pub fn printed(script: &str) -> String {
    let place = folder(&[("script.rf", script)]);
    let output = command(place.path()).arg("script.rf").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}
