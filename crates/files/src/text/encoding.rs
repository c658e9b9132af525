//! Turning bytes into text. `encoding_rs` decodes; this only names the encoding, of the three that spreadsheets save.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a whole file, without its BOM. Files joined from several sources may change encoding between lines.
pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    match utf16_encoding(bytes).unwrap_or(UTF_8).decode_with_bom_removal(bytes) {
        (_, true) if utf16_encoding(bytes).is_none() => {
            let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            bytes.split_inclusive(|byte| *byte == b'\n').map(decode).collect::<String>().into()
        }
        (text, _) => text,
    }
}

/// A line that is UTF-8 if it can be, and Windows-1252 otherwise. Spanish in Windows-1252 is never valid UTF-8.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// The byte order of a file that starts with `start`, if it is UTF-16: it has a BOM, or starts with an ASCII character.
pub(super) fn utf16_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match *start {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        [first, 0, ..] if is_text(first) => Some(UTF_16LE),
        [0, first, ..] if is_text(first) => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_saving_a_text_reads_the_same() {
        let text = "Peña\nNúñez";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [
            text.into(),
            format!("\u{FEFF}{text}").into(),
            b"Pe\xF1a\nN\xFA\xF1ez".into(),
            ["\u{FEFF}Peña\n".as_bytes(), b"N\xFA\xF1ez"].concat(),
            utf16(text, u16::to_le_bytes),
            utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
        ] {
            assert_eq!(to_text(&bytes), text);
        }
    }
}
