//! Telling UTF-8, UTF-16 and Windows-1252 apart.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Text that is UTF-8 if it can be, and Windows-1252 otherwise. Spanish in Windows-1252 is never valid UTF-8.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// The byte order of a file that starts with `start`, if it is UTF-16: it has a BOM, or starts with an ASCII character.
pub(crate) fn utf16_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match *start {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        [first, 0, ..] if is_text(first) => Some(UTF_16LE),
        [0, first, ..] if is_text(first) => Some(UTF_16BE),
        _ => None,
    }
}
