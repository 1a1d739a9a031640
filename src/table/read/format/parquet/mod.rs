//! Parquet files. Columns are read side by side: `pages` brings a column's stored values, and
//! `types` says what they mean.

mod pages;
mod types;

use std::sync::Arc;

use bytes::Bytes;
use indexmap::IndexSet;
use parquet::basic::Compression;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use rayon::prelude::*;

use self::pages::Stored;
use super::variable::{Variable, assemble, restore_order};
use super::{check_size, damaged, incomplete, room_for};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::message::{listed_up_to, msg};
use crate::table::Column;
use crate::table::read::{Loaded, Options, Source};
use crate::table::write::parquet::{EXTRAS_KEY, Extras};

pub const NAME: &str = "Parquet";

/// The column in which pandas keeps the rows' names.
const PANDAS_INDEX: &str = "__index_level_0__";

fn fault(cause: ParquetError) -> Diagnostic {
    damaged(NAME, cause)
}

/// Lends a file's bytes to the library without a copy.
struct Shared(Arc<Source>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

pub fn read(source: Source, options: &Options) -> Result<Loaded> {
    let source = Arc::new(source);
    let bytes = Arc::new(Bytes::from_owner(Shared(source.clone())));
    let metadata = ParquetMetaDataReader::new()
        .parse_and_finish(&*bytes)
        .map_err(fault)?;
    let schema = metadata.file_metadata().schema_descr();
    let rows = count_rows(&metadata)?.min(options.rows.unwrap_or(usize::MAX));
    let is_flat = |&at: &usize| {
        schema.get_column_root(at).is_primitive() && schema.column(at).max_rep_level() == 0
    };
    let (flat, nested): (Vec<usize>, Vec<usize>) = (0..schema.num_columns()).partition(is_flat);
    check_size(rows, flat.len(), source.len())?;
    check_packing(&metadata, source.len())?;

    let stored = |at: usize| Stored {
        source: &source,
        bytes: &bytes,
        metadata: &metadata,
        at,
        rows,
    };
    let read: Vec<Result<Option<Variable>>> = flat
        .par_iter()
        .with_max_len(1)
        .map(|&at| types::variable(&stored(at)))
        .collect();
    let mut variables = Vec::new();
    let mut opaque = Vec::new();
    for (variable, &at) in read.into_iter().zip(&flat) {
        match variable? {
            Some(variable) => variables.push(variable),
            None => opaque.push(schema.get_column_root(at).name()),
        }
    }
    restore_extras(&metadata, &mut variables);
    let mut loaded = assemble(NAME, rows, variables, options)?;
    loaded.table.row_names = loaded
        .table
        .columns
        .contains_key(PANDAS_INDEX)
        .then(|| PANDAS_INDEX.to_string());
    if !nested.is_empty() {
        let names: IndexSet<&str> = nested
            .iter()
            .map(|&at| schema.get_column_root(at).name())
            .collect();
        let names = listed_up_to(&Vec::from_iter(names), 10);
        loaded.left_out.push(msg!(left_out_nested_columns, names));
    }
    if !opaque.is_empty() {
        let names = listed_up_to(&opaque, 10);
        loaded
            .left_out
            .push(msg!(left_out_columns_of_other_types, names));
    }
    Ok(loaded)
}

/// The file and its groups of rows must agree.
fn count_rows(metadata: &ParquetMetaData) -> Result<usize> {
    let mut groups = metadata
        .row_groups()
        .iter()
        .map(|group| usize::try_from(group.num_rows()).ok());
    let total = groups.try_fold(0usize, |total, rows| total.checked_add(rows?));
    total
        .filter(|&total| usize::try_from(metadata.file_metadata().num_rows()) == Ok(total))
        .ok_or(incomplete(NAME))
}

fn check_packing(metadata: &ParquetMetaData, file_bytes: usize) -> Result<()> {
    let chunks = || {
        metadata
            .row_groups()
            .iter()
            .flat_map(|group| group.columns())
    };
    if chunks().any(|chunk| {
        matches!(
            chunk.compression(),
            Compression::BROTLI(_) | Compression::LZO
        )
    }) {
        bail!(parquet_file_packed_brotli);
    }
    let room = room_for(file_bytes);
    if chunks()
        .map(|chunk| chunk.uncompressed_size() as f64)
        .sum::<f64>()
        > room as f64
    {
        bail!(
            parquet_file_too_large,
            size = file_bytes / 1000,
            limit = room / 1_000_000
        );
    }
    Ok(())
}

/// The labels and the orders of levels, in a file that regfit wrote.
fn restore_extras(metadata: &ParquetMetaData, variables: &mut [Variable]) {
    let pair = metadata
        .file_metadata()
        .key_value_metadata()
        .into_iter()
        .flatten()
        .find(|pair| pair.key == EXTRAS_KEY);
    let extras: Extras = pair
        .and_then(|pair| serde_json::from_str(pair.value.as_ref()?).ok())
        .unwrap_or_default();
    for variable in variables {
        variable.label = extras
            .labels
            .get(&variable.name)
            .cloned()
            .unwrap_or_default();
        if let (Column::Text(text), Some(order)) =
            (&mut variable.column, extras.levels.get(&variable.name))
        {
            restore_order(text, order);
        }
    }
}
