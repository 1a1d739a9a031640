//! A file packed with gzip.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;

use super::damaged;
use crate::diagnostic::{Result, bail};
use crate::limits::{WORKBOOK_BYTES, WORKBOOK_FREE_BYTES, WORKBOOK_RATIO};
use crate::watch;

/// Unpacked between looks at Ctrl-C and at the limit.
const STEP_BYTES: u64 = 1 << 22;

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

pub fn unpack(packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    unpack_onto(
        &mut bytes,
        MultiGzDecoder::new(packed),
        packed.len(),
        "gzip",
    )?;
    Ok(bytes)
}

/// Counts what really comes out, since a file can understate its size.
pub fn unpack_onto(
    bytes: &mut Vec<u8>,
    mut decoder: impl Read,
    packed_bytes: usize,
    format: &str,
) -> Result<()> {
    let limit = (packed_bytes as u64 * WORKBOOK_RATIO).clamp(WORKBOOK_FREE_BYTES, WORKBOOK_BYTES);
    while decoder
        .by_ref()
        .take(STEP_BYTES)
        .read_to_end(bytes)
        .map_err(|cause| damaged(format, cause))?
        > 0
    {
        watch::check()?;
        if bytes.len() as u64 > limit {
            bail!(
                packed_file_too_large,
                format,
                size = packed_bytes / 1000,
                limit = limit / 1_000_000
            );
        }
    }
    Ok(())
}
