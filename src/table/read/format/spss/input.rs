//! A file's bytes as fields, none of which can reach past the end.

use super::NAME;
use crate::diagnostic::Result;
use crate::table::read::format::incomplete;

/// Every cell, and every part of a long text, takes eight bytes.
pub type Slot = [u8; 8];

/// The bytes that are still to be read, and their order.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub rest: &'a [u8],
    pub is_big_endian: bool,
}

impl<'a> Input<'a> {
    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest
            .split_off(..length)
            .ok_or_else(|| incomplete(NAME))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| incomplete(NAME))
    }

    pub fn integer(&mut self) -> Result<i32> {
        self.array().map(if self.is_big_endian {
            i32::from_be_bytes
        } else {
            i32::from_le_bytes
        })
    }

    pub fn count(&mut self) -> Result<usize> {
        self.integer()?.try_into().map_err(|_| incomplete(NAME))
    }

    pub fn offset(&mut self) -> Result<usize> {
        let offset = self.array().map(if self.is_big_endian {
            u64::from_be_bytes
        } else {
            u64::from_le_bytes
        })?;
        offset.try_into().map_err(|_| incomplete(NAME))
    }

    /// Bytes that follow their count.
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        self.count().and_then(|length| self.take(length))
    }

    pub fn number_in(&self, slot: Slot) -> f64 {
        if self.is_big_endian {
            f64::from_be_bytes(slot)
        } else {
            f64::from_le_bytes(slot)
        }
    }

    pub fn slot_of(&self, number: f64) -> Slot {
        if self.is_big_endian {
            number.to_be_bytes()
        } else {
            number.to_le_bytes()
        }
    }
}

pub fn unpadded(text: &[u8]) -> &[u8] {
    &text[..text
        .iter()
        .rposition(|&byte| byte != b' ' && byte != 0)
        .map_or(0, |last| last + 1)]
}
