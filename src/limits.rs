//! The sizes past which regfit refuses at once, before it allocates.

use crate::diagnostic::{Result, bail};
use crate::message::{Message, grouped};

/// Brackets, blocks and stacked operators. `shallow` in the grammar holds the same number.
pub const NESTING: usize = 64;
/// Scripts that include one another.
pub const INCLUDE_DEPTH: usize = 16;
pub const FORMULA_TERMS: usize = 1_000_000;
pub const DESIGN_COLUMNS: usize = 1_000_000;
/// Coefficients of a model with a long factor, in what needs a matrix of them all.
pub const LEVELS_AT_ONCE: usize = 7_900;
/// A long factor's columns, times the settings, times the rows, in an average effect.
pub const EFFECT_WORK: f64 = 2e10;
/// Levels that `test` sets to zero beside restrictions of another kind.
pub const RESTRICTED_LEVELS: usize = 2_000;
/// Rows times columns cubed, in Firth's logit with a long factor.
pub const FIRTH_WORK: f64 = 1e11;
pub const POLY_DEGREE: usize = 25;
/// Columns of one `spline`.
pub const SPLINE_DF: usize = 50;
/// Values in one made-up column: `seq`, `rep`, `simulate`.
pub const GENERATED_ROWS: usize = 50_000_000;
/// Bytes in one dense matrix: a simulated table, cross-products, a wide design.
pub const MATRIX_BYTES: usize = 2_000_000_000;
/// Bytes in a text once its holes are filled.
pub const TEXT_BYTES: usize = 100_000_000;
/// Bytes that a workbook may unpack to.
pub const WORKBOOK_BYTES: u64 = 2_000_000_000;
/// How many times its own size a workbook or gzip file of more than `WORKBOOK_FREE_BYTES` may
/// unpack to.
pub const WORKBOOK_RATIO: u64 = 100;
pub const WORKBOOK_FREE_BYTES: u64 = 50_000_000;
/// Bytes that the table in a Parquet or SPSS file may take, or `WORKBOOK_RATIO` times the file's
/// size if that is more.
pub const UNPACKED_TABLE_BYTES: u64 = 2_000_000_000;
pub const LISTED_SUBSETS: usize = 100_000;
/// Arithmetic operations forecast for an exact search: about ten minutes on two cores.
pub const SEARCH_WORK: f64 = 1e12;
/// Other columns beside which a selection still handles a long factor by its levels.
pub const COLUMNS_BESIDE_LEVELS: usize = 500;
/// Levels of a factor that a selection can't handle so: in least squares, and in other families.
pub const DENSE_LEVELS: usize = 2_000;
pub const DENSE_LEVELS_BY_LIKELIHOOD: usize = 500;
/// Columns of a fit that has a long factor and clustered or Newey–West errors, whose covariance is
/// dense.
pub const CORRELATED_COLUMNS: usize = 2_500;
pub const REPLICATES: usize = 1_000_000;
/// Fitted rows times predicted ones, for `scale=mean` after anything but a logarithm.
pub const SMEARED_PAIRS: usize = 1_000_000_000;
pub const REPEATS: usize = 1_000;
pub const GRID_VALUES: usize = 10_000;

/// Refuses a dense `rows` × `columns` matrix of doubles that is past the limit.
pub(crate) fn check_matrix(rows: usize, columns: usize, what: Message, fix: Message) -> Result<()> {
    let bytes = rows as f64 * columns as f64 * 8.0;
    if bytes > MATRIX_BYTES as f64 {
        bail!(
            would_need_gb_memory,
            what,
            size = format!("{:.1}", bytes / 1e9),
            rows = grouped(rows),
            columns = grouped(columns),
            limit = MATRIX_BYTES / 1_000_000_000,
            fix
        );
    }
    Ok(())
}

/// Cells in a table that `stack`, `longer` or `wider` makes.
pub const MADE_CELLS: usize = 1_000_000_000;

/// Refuses to make a table that is past the limit.
pub(crate) fn check_table(rows: usize, columns: usize) -> Result<()> {
    if rows.saturating_mul(columns.max(1)) > MADE_CELLS {
        bail!(
            made_table_too_large,
            rows = grouped(rows),
            columns = grouped(columns),
            limit = grouped(MADE_CELLS)
        );
    }
    Ok(())
}
