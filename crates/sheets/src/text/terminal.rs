//! Keeping users' text from commanding the terminal that shows it.

use std::borrow::Cow;
use std::io::{self, Write};

fn commands(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text that cannot command a terminal: control characters and changes of writing direction are shown, not obeyed.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(commands) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            c if commands(c) => shown.extend(c.escape_default()),
            c => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

/// [`printable`], for a CSV cell, in which tabs and line breaks are data.
pub fn printable_cell(text: &str) -> Cow<'_, str> {
    if !text.contains(commands) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let is_layout = matches!(c, '\t' | '\n') || text[at..].starts_with("\r\n");
        if commands(c) && !is_layout { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    Cow::Owned(shown)
}

/// The same JSON, with `\u` escapes for the characters that JSON allows raw and a terminal obeys.
pub fn printable_json(json: &[u8]) -> Cow<'_, [u8]> {
    // In UTF-8, each of those characters starts with one of these bytes.
    if memchr::memchr3(0x7F, 0xC2, 0xE2, json).is_none() {
        return Cow::Borrowed(json);
    }
    let mut escaped = Vec::with_capacity(json.len());
    for chunk in json.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\u{7F}'.. if commands(c) => escaped.extend(format!("\\u{:04x}", u32::from(c)).bytes()),
                _ => escaped.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        escaped.extend(chunk.invalid());
    }
    Cow::Owned(escaped)
}

/// Applies [`printable_json`] to each write. No write may split a character, and `serde_json` splits none.
pub struct PrintableJson<W>(pub W);

impl<W: Write> Write for PrintableJson<W> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        self.0.write_all(&printable_json(json)).map(|()| json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "ñ\u{1B}[2J\u{7F}\u{9B}\u{202E}\r–\r\n\t";

    #[test]
    fn a_cell_keeps_only_its_layout() {
        assert_eq!(printable_cell(HOSTILE), "ñ\\u{1b}[2J\\u{7f}\\u{9b}\\u{202e}\\r–\r\n\t");
    }

    #[test]
    fn json_means_the_same_with_no_raw_command() {
        let json = String::from_utf8(printable_json(&serde_json::to_vec(HOSTILE).unwrap()).into()).unwrap();
        assert!(!json.contains(commands), "{json}");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), HOSTILE);
    }
}
