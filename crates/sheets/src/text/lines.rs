//! A line reader that never holds more than one buffer, and never waits while it has a line to give.

use std::borrow::Cow;
use std::io::{self, Read};
use std::mem;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::encoding::encoding_of;
use crate::words::Message;
use crate::{Location, Problem};

/// A longer line is refused.
pub const MAX_LINE_BYTES: usize = 64 * 1024;

const BOM: &[u8] = "\u{FEFF}".as_bytes();

/// The lines of a text, ended by LF, CRLF or CR.
pub struct Lines<'a> {
    name: String,
    source: Box<dyn Read + 'a>,
    buffer: Box<[u8]>,
    unread: Range<usize>,
    number: u64,
    /// The last line ended in CR at the very end of the buffer, so an LF may still belong to it.
    after_cr: bool,
    ended: bool,
    /// Known once there has been a line that is not ASCII.
    encoding: Option<&'static Encoding>,
}

/// One line without its ending. Its bytes are in an encoding that agrees with ASCII.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub bytes: &'a [u8],
    /// Counts from 1.
    pub number: u64,
    file: &'a str,
    encoding: &'static Encoding,
}

impl<'a> Line<'a> {
    pub fn text(&self) -> Cow<'a, str> {
        self.encoding.decode_without_bom_handling(self.bytes).0
    }

    /// A problem that shows this line.
    #[cold]
    pub fn problem(&self, cause: Message) -> Problem {
        Problem::new(Location::file(self.file).at_line(self.number), cause).showing(&self.text())
    }
}

impl<'a> Lines<'a> {
    /// `name` is what problems call the input. Nothing is read yet.
    pub fn new(name: impl Into<String>, source: impl Read + 'a) -> Self {
        Self {
            name: name.into(),
            source: Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source)),
            buffer: vec![0; 2 * MAX_LINE_BYTES].into(),
            unread: 0..0,
            number: 0,
            after_cr: false,
            ended: false,
            encoding: None,
        }
    }

    /// The next line, or `None` at the end of the input.
    #[inline]
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, Problem> {
        let length = loop {
            match memchr::memchr3(b'\n', b'\r', 0, self.buffered()) {
                Some(length) => break length,
                None if self.ended && self.unread.is_empty() => return Ok(None),
                None if self.ended || self.unread.len() > MAX_LINE_BYTES => break self.unread.len(),
                None => self.fill()?,
            }
        };
        let start = self.unread.start;
        let ending = match self.buffered()[length..] {
            [0, ..] => return Err(self.refuse(Message::new("text-binary"), "text-binary-fix")),
            _ if length > MAX_LINE_BYTES => {
                return Err(
                    self.refuse(Message::new("text-long-line").with("limit", MAX_LINE_BYTES), "text-long-line-fix")
                );
            }
            [b'\r', b'\n', ..] => 2,
            [b'\r'] => {
                self.after_cr = true;
                1
            }
            [] => 0,
            _ => 1,
        };
        let bytes = &self.buffer[start..start + length];
        if !bytes.is_ascii() {
            let encoding = self.encoding.get_or_insert_with(|| encoding_of(&self.buffer[start..self.unread.end]));
            if encoding.decode_without_bom_handling(bytes).1 {
                return Err(self.refuse(Message::new("text-malformed"), "text-malformed-fix"));
            }
        }
        self.skip(length + ending, 1);
        let bytes = &self.buffer[start..start + length];
        // Files joined with `cat` carry a BOM in the middle.
        let (bytes, encoding) = (bytes.strip_prefix(BOM).unwrap_or(bytes), self.encoding.unwrap_or(UTF_8));
        Ok(Some(Line { bytes, number: self.number, file: &self.name, encoding }))
    }

    /// Whether reading the next line has to ask the source for more, and so may wait.
    #[inline]
    pub fn would_wait(&self) -> bool {
        !self.ended && memchr::memchr2(b'\n', b'\r', self.buffered()).is_none()
    }

    /// What has arrived and is not yet read, from the start of a line. A reader may take whole lines of the usual
    /// shape straight from here, then [`skip`](Self::skip) them, and leave the rest to `next_line`.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Passes over `bytes` of [`buffered`](Self::buffered), which hold `lines` whole lines with their endings.
    #[inline]
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.unread.start += bytes;
        self.number += lines;
    }

    /// The last line read.
    pub fn place(&self) -> Location {
        Location::file(&self.name).at_line(self.number.max(1))
    }

    #[cold]
    fn refuse(&self, cause: Message, fix: &'static str) -> Problem {
        Problem::new(Location::file(&self.name).at_line(self.number + 1), cause).fix(Message::new(fix))
    }

    fn fill(&mut self) -> Result<(), Problem> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        self.read()?;

        if mem::take(&mut self.after_cr) && self.buffered().starts_with(b"\n") {
            self.unread.start += 1;
        }
        Ok(())
    }

    fn read(&mut self) -> Result<(), Problem> {
        loop {
            match self.source.read(&mut self.buffer[self.unread.end..]) {
                Ok(count) => {
                    self.unread.end += count;
                    self.ended = count == 0;
                    return Ok(());
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Problem::from_io(Location::file(&self.name), &error)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read(source: impl Read) -> Result<Vec<String>, String> {
        let mut lines = Lines::new("test", source);
        let mut texts = Vec::new();
        while let Some(line) = lines.next_line().map_err(|problem| problem.cause().id().to_owned())? {
            texts.push(line.text().into_owned());
        }
        Ok(texts)
    }

    #[test]
    fn every_encoding_and_line_ending_reads_alike() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let variants = [
            "año\n\nb\n".into(),
            "año\r\n\r\nb".into(),
            "año\r\rb\r".into(),
            "\u{FEFF}año\n\n\u{FEFF}b\n".into(),
            b"a\xF1o\n\nb\n".to_vec(),
            utf16("\u{FEFF}año\r\n\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}año\n\nb", u16::to_be_bytes),
        ];
        for bytes in variants {
            assert_eq!(read(&bytes[..]).unwrap(), ["año", "", "b"], "{bytes:?}");
            assert_eq!(read(Trickle(&bytes)).unwrap(), ["año", "", "b"], "{bytes:?}, trickled");
        }
    }

    #[test]
    fn an_endless_line_a_binary_file_and_a_change_of_encoding_are_refused() {
        assert_eq!(read(io::repeat(b'7')).unwrap_err(), "text-long-line");
        assert_eq!(read(Trickle(b"Pe\xC3\xB1a\nMu\xF1oz\n")).unwrap_err(), "text-malformed");
        assert_eq!(read(&b"PK\x03\x04\x14\0\0\0"[..]).unwrap_err(), "text-binary");
    }
}
