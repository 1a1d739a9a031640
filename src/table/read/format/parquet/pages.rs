//! One column's stored values, through all the groups of rows, with nulls put in their places.

use std::sync::Arc;

use bytes::Bytes;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{DataType, DoubleType};
use parquet::file::metadata::ParquetMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::{NAME, fault, incomplete};
use crate::diagnostic::Result;
use crate::table::read::Source;
use crate::watch;

/// Few enough to stay in the processor's cache from decoding to checking.
const BATCH_ROWS: usize = 4096;

/// A flat column of a file.
pub struct Stored<'a> {
    pub source: &'a Source,
    pub bytes: &'a Arc<Bytes>,
    pub metadata: &'a ParquetMetaData,
    pub at: usize,
    /// How many to read.
    pub rows: usize,
}

/// A column of doubles, and whether none is infinite.
pub struct Doubles {
    pub values: Vec<f64>,
    pub is_finite: bool,
}

/// Rows that were just read.
struct Batch<'a> {
    rows: usize,
    /// Rows that are not null, whose values were appended.
    present: usize,
    /// Zero for each null. Empty in a column that can hold none.
    levels: &'a [i16],
}

impl Stored<'_> {
    pub fn description(&self) -> ColumnDescPtr {
        self.metadata.file_metadata().schema_descr().column(self.at)
    }

    /// Doubles are decoded straight into the vector that the table keeps.
    pub fn doubles(&self) -> Result<Doubles> {
        let mut values = Vec::with_capacity(self.rows);
        let mut is_finite = true;
        self.batches::<DoubleType>(&mut values, |values, batch| {
            let start = values.len() - batch.present;
            is_finite &= !has_infinite(&values[start..]);
            if batch.present < batch.rows {
                let mut unplaced = values.len();
                values.resize(start + batch.rows, f64::NAN);
                for (row, &level) in batch.levels.iter().enumerate().rev() {
                    unplaced -= usize::from(level != 0);
                    values[start + row] = if level == 0 {
                        f64::NAN
                    } else {
                        values[unplaced]
                    };
                }
            }
        })?;
        Ok(Doubles { values, is_finite })
    }

    /// A cell for each row.
    pub fn cells<T: DataType, C: Copy>(
        &self,
        null: C,
        mut convert: impl FnMut(&T::T) -> C,
    ) -> Result<Vec<C>> {
        let mut cells = Vec::with_capacity(self.rows);
        self.batches::<T>(&mut Vec::new(), |values, batch| {
            let mut converted = values.iter().map(&mut convert);
            if batch.present == batch.rows {
                cells.extend(converted);
            } else {
                let cell = |&level: &i16| {
                    if level == 0 {
                        null
                    } else {
                        converted.next().unwrap_or(null)
                    }
                };
                cells.extend(batch.levels.iter().map(cell));
            }
            values.clear();
        })?;
        Ok(cells)
    }

    fn batches<T: DataType>(
        &self,
        values: &mut Vec<T::T>,
        mut take: impl FnMut(&mut Vec<T::T>, Batch),
    ) -> Result<()> {
        let mut wanted = self.rows;
        let mut levels = Vec::new();
        for group in self.metadata.row_groups() {
            let chunk = group.column(self.at);
            let group_rows = group.num_rows() as usize;
            let pages = SerializedPageReader::new(self.bytes.clone(), chunk, group_rows, None)
                .map_err(fault)?;
            let mut reader = ColumnReaderImpl::<T>::new(self.description(), Box::new(pages));
            let mut left = group_rows.min(wanted);
            wanted -= left;
            while left > 0 {
                watch::check()?;
                levels.clear();
                let (rows, present, _) = reader
                    .read_records(left.min(BATCH_ROWS), Some(&mut levels), None, values)
                    .map_err(fault)?;
                let is_miscounted =
                    present < rows && levels.iter().filter(|&&level| level != 0).count() != present;
                if rows == 0 || is_miscounted {
                    return Err(incomplete(NAME));
                }
                take(
                    values,
                    Batch {
                        rows,
                        present,
                        levels: &levels,
                    },
                );
                left -= rows;
            }
            let (start, length) = chunk.byte_range();
            let chunk_bytes = start as usize..(start + length) as usize;
            if self.source.get(chunk_bytes.clone()).is_some() {
                self.source.release(chunk_bytes);
            }
        }
        Ok(())
    }
}

/// Without an early exit, the loop works on several numbers at once.
fn has_infinite(values: &[f64]) -> bool {
    values
        .iter()
        .fold(false, |found, value| found | value.is_infinite())
}
