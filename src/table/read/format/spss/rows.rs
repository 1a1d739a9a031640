//! The rows, which may be packed: a byte then stands for each slot, and only the unusual ones are
//! written out.

use flate2::bufread::ZlibDecoder;

use super::NAME;
use super::input::{Input, Slot};
use crate::diagnostic::Result;
use crate::table::read::format::{gzip, incomplete};

/// The number that means that there is none.
pub const SYSTEM_MISSING: f64 = f64::MIN;

// The codes of packed rows. Any other is a small whole number, plus the bias.
const PADDING: u8 = 0;
const END: u8 = 252;
const WRITTEN_OUT: u8 = 253;
const SPACES: u8 = 254;
const MISSING: u8 = 255;

/// Reads the rows of an SPSS file, packed or not.
pub struct Rows<'a> {
    input: Input<'a>,
    /// `None` if the rows are not packed.
    bias: Option<f64>,
    /// What is left of the current eight codes.
    codes: &'a [u8],
}

impl<'a> Rows<'a> {
    pub fn new(input: Input<'a>, bias: Option<f64>) -> Self {
        Self {
            input,
            bias,
            codes: &[],
        }
    }

    /// Fills `row`, unless the rows have ended.
    pub fn read(&mut self, row: &mut [Slot]) -> Result<bool> {
        for (at, slot) in row.iter_mut().enumerate() {
            match self.slot()? {
                Some(next) => *slot = next,
                None if at == 0 => return Ok(false),
                None => return Err(incomplete(NAME)),
            }
        }
        Ok(true)
    }

    fn slot(&mut self) -> Result<Option<Slot>> {
        let Some(bias) = self.bias else {
            return (!self.input.rest.is_empty())
                .then(|| self.input.array())
                .transpose();
        };
        loop {
            if self.codes.is_empty() && !self.input.rest.is_empty() {
                self.codes = self.input.take(8)?;
            }
            return Ok(Some(match self.codes.split_off_first().copied() {
                None | Some(END) => return Ok(None),
                Some(PADDING) => continue,
                Some(WRITTEN_OUT) => self.input.array()?,
                Some(SPACES) => [b' '; 8],
                Some(MISSING) => self.input.slot_of(SYSTEM_MISSING),
                Some(code) => self.input.slot_of(f64::from(code) - bias),
            }));
        }
    }
}

/// The packed rows of a .zsav file, which are zlib streams between two offsets and an index.
pub fn inflate(mut input: Input) -> Result<Vec<u8>> {
    let file_bytes = input.rest.len();
    let start = input.offset()?;
    let end = input.offset()?;
    let index_bytes = input.offset()?;
    let mut streams = input.take(
        end.saturating_sub(start)
            .saturating_sub(file_bytes - input.rest.len()),
    )?;
    input.take(index_bytes)?;
    let mut rows = Vec::new();
    while !streams.is_empty() {
        gzip::unpack_onto(&mut rows, ZlibDecoder::new(&mut streams), file_bytes, NAME)?;
    }
    Ok(rows)
}
