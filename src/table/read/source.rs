//! A file's bytes, and their decoding.

mod mapped;

use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use encoding_rs::{Encoding, UTF_8};

use self::mapped::Mapped;
pub use self::mapped::{Stamp, is_reading_changed_file};
use crate::diagnostic::{Result, bail};
use crate::message::msg;

const MAPPED_FROM: u64 = 1 << 20;
#[cfg(unix)]
const RELEASED_FROM: usize = 1 << 25;
/// A pipe is held in memory whole, and may never end.
const PIPED_BYTES: u64 = 2_000_000_000;

/// The bytes to read a table from.
pub enum Source {
    Held(Vec<u8>),
    Mapped(Mapped),
}

/// All of a stream, unless it is longer than `limit`.
fn read_whole(stream: impl Read, expected: u64, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected as usize);
    if stream.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let message = msg!(piped_input_too_long, limit = limit as f64 / 1e9).to_string();
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

impl Source {
    /// By the time that the source is dropped, `has_changed` is set if the file changed while it
    /// was read.
    pub fn open(path: &Path, has_changed: &Arc<AtomicBool>) -> io::Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let length = metadata.len();
        let stamp = Stamp::of(Ok(metadata));
        if length >= MAPPED_FROM
            && let Some(mapped) = Mapped::new(&file, stamp, has_changed)?
        {
            return Ok(Source::Mapped(mapped));
        }
        let bytes = read_whole(&file, length, PIPED_BYTES.max(length))?;
        has_changed.fetch_or(Stamp::of(file.metadata()) != stamp, SeqCst);
        Ok(Source::Held(bytes))
    }

    /// Lets go of pages that have been parsed, so that a large file is never in memory whole.
    pub(super) fn release(&self, range: Range<usize>) {
        #[cfg(unix)]
        if let Source::Mapped(Mapped { map, .. }) = self
            && map.len() >= RELEASED_FROM
        {
            // SAFETY: dropped pages of a read-only file map come back unchanged if touched again.
            let _ = unsafe {
                map.unchecked_advise_range(
                    memmap2::UncheckedAdvice::DontNeed,
                    range.start,
                    range.len(),
                )
            };
        }
    }

    /// The text as UTF-8, unless it is that already.
    pub(super) fn transcoded(&self, named: Option<&'static Encoding>) -> Result<Option<Source>> {
        match Encoding::for_bom(self).map(|(marked, _)| marked).or(named) {
            Some(encoding) if encoding != UTF_8 => {
                Ok(Some(decode(self, encoding)?.into_bytes().into()))
            }
            _ => Ok(None),
        }
    }

    /// The number, from 1, of the line at `offset`.
    pub(super) fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends(0..offset)
    }

    pub(super) fn line_ends(&self, range: Range<usize>) -> usize {
        let is_half_of_crlf = |at: usize| self[at] == b'\r' && self.get(at + 1) == Some(&b'\n');
        memchr::memchr2_iter(b'\n', b'\r', &self[range.clone()])
            .filter(|at| !is_half_of_crlf(range.start + at))
            .count()
    }
}

/// Bytes to text. A byte-order mark overrides `encoding`.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    let (text, used, has_errors) = encoding.decode(bytes);
    if has_errors {
        bail!(file_not_valid_text, name = used.name());
    }
    Ok(text.into_owned())
}

impl From<Vec<u8>> for Source {
    fn from(bytes: Vec<u8>) -> Self {
        Source::Held(bytes)
    }
}

impl Deref for Source {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Source::Held(bytes) => bytes,
            Source::Mapped(mapped) => &mapped.map,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_past_the_limit_is_refused_and_never_cut() {
        assert_eq!(read_whole(&b"12345"[..], 0, 5).unwrap(), b"12345");
        assert_eq!(
            read_whole(&b"123456"[..], 0, 5).unwrap_err().kind(),
            io::ErrorKind::FileTooLarge
        );
    }
}
