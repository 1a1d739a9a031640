//! A file's bytes, and their decoding.

use std::fs::File;
use std::io::Read;
use std::ops::{Deref, Range};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use memmap2::Mmap;

use crate::diagnostic::{Result, bail};

const MAPPED_FROM: u64 = 1 << 20;
#[cfg(unix)]
const RELEASED_FROM: usize = 1 << 25;

pub enum Source {
    Held(Vec<u8>),
    Mapped(Mmap),
}

impl Source {
    pub fn open(path: &Path) -> std::io::Result<Self> {
        let mut file = File::open(path)?;
        let length = file.metadata()?.len();
        if length >= MAPPED_FROM {
            // SAFETY: the map is only read, and lives for one `load`. Like every reader that maps
            // its input, this relies on no other program truncating the file in that moment.
            return unsafe { Mmap::map(&file) }.map(Source::Mapped);
        }
        let mut bytes = Vec::with_capacity(length as usize);
        file.by_ref().take(crate::limits::MATRIX_BYTES as u64).read_to_end(&mut bytes)?;
        Ok(Source::Held(bytes))
    }

    /// Lets go of pages that have been parsed, so that a large file is never in memory whole.
    pub(super) fn release(&self, range: Range<usize>) {
        #[cfg(unix)]
        if let Source::Mapped(map) = self
            && map.len() >= RELEASED_FROM
        {
            // SAFETY: dropped pages of a read-only file map come back unchanged if touched again.
            let _ = unsafe { map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, range.start, range.len()) };
        }
    }

    /// The text as UTF-8, unless it is that already.
    pub(super) fn transcoded(&self, named: Option<&'static Encoding>) -> Result<Option<Source>> {
        match Encoding::for_bom(self).map(|(marked, _)| marked).or(named) {
            Some(encoding) if encoding != UTF_8 => Ok(Some(decode(self, encoding)?.into_bytes().into())),
            _ => Ok(None),
        }
    }

    /// The number, from 1, of the line at `offset`.
    pub(super) fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends(0..offset)
    }

    pub(super) fn line_ends(&self, range: Range<usize>) -> usize {
        let is_half_of_crlf = |at: usize| self[at] == b'\r' && self.get(at + 1) == Some(&b'\n');
        memchr::memchr2_iter(b'\n', b'\r', &self[range.clone()]).filter(|at| !is_half_of_crlf(range.start + at)).count()
    }
}

/// Bytes to text. A byte-order mark overrides `encoding`.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    let (text, used, has_errors) = encoding.decode(bytes);
    if has_errors {
        bail!("the file is not valid {} text", used.name(); "check its encoding, or save it again as UTF-8");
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
            Source::Mapped(map) => map,
        }
    }
}
