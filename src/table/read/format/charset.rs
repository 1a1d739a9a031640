//! The text of SPSS and Stata files, whose fixed widths may cut a last character in two.

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use crate::diagnostic::{Result, bail};
use crate::table::read::Options;

/// Decodes the text inside a binary file.
pub struct Charset<'a> {
    /// What the user or the file says. Without either, the text must be UTF-8.
    known: Option<&'static Encoding>,
    options: &'a Options,
}

impl<'a> Charset<'a> {
    pub fn new(stated: Option<&'static Encoding>, options: &'a Options) -> Self {
        Self {
            known: options.encoding.or(stated),
            options,
        }
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<String> {
        let encoding = self.known.unwrap_or(UTF_8);
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let mut text = String::with_capacity(3 * bytes.len() + 16);
        let mut is_sound = |bytes: &[u8], is_last: bool| {
            decoder
                .decode_to_string_without_replacement(bytes, &mut text, is_last)
                .0
                == DecoderResult::InputEmpty
        };
        let is_valid = is_sound(bytes, false);
        let is_whole = is_valid && is_sound(&[], true);
        match self.known {
            _ if is_whole => Ok(text),
            Some(_) if is_valid => Ok(format!("{text}{}", char::REPLACEMENT_CHARACTER)),
            _ => bail!(
                text_file_not_encoding,
                name = encoding.name(),
                fix = self.options.with("encoding", "\"gbk\"")
            ),
        }
    }
}
