//! The binary records that an XLS workbook is made of.

use super::ReadFailure;

/// Carries on the record before it, since none may be longer than about 8 KiB.
const CONTINUE: u16 = 0x003C;

pub(super) struct Records<'a> {
    rest: &'a [u8],
    length: usize,
}

pub(super) struct Record<'a> {
    pub(super) kind: u16,
    pub(super) fields: Fields<'a>,
}

impl<'a> Records<'a> {
    pub(super) fn new(stream: &'a [u8]) -> Self {
        Self { rest: stream, length: stream.len() }
    }

    pub(super) fn next_record(&mut self) -> Result<Record<'a>, ReadFailure> {
        let (kind, data, following) = split_record(self.rest).ok_or(ReadFailure::Damaged)?;
        self.rest = following;
        Ok(Record { kind, fields: Fields { data, following } })
    }

    pub(super) fn bytes_read(&self) -> usize {
        self.length - self.rest.len()
    }
}

/// A record's kind, its data, and what follows it.
fn split_record(bytes: &[u8]) -> Option<(u16, &[u8], &[u8])> {
    let (&[a, b, c, d], rest) = bytes.split_first_chunk()?;
    let (data, following) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
    Some((u16::from_le_bytes([a, b]), data, following))
}

/// The unread part of a record, running on into the records that continue it.
pub(super) struct Fields<'a> {
    data: &'a [u8],
    following: &'a [u8],
}

impl<'a> Fields<'a> {
    pub(super) fn of(data: &'a [u8]) -> Self {
        Self { data, following: &[] }
    }

    /// Not counting any continuation.
    pub(super) fn rest(&self) -> &'a [u8] {
        self.data
    }

    pub(super) fn has_more(&mut self) -> bool {
        !self.data.is_empty() || self.run_on().is_ok()
    }

    pub(super) fn bytes<const N: usize>(&mut self) -> Result<[u8; N], ReadFailure> {
        if self.data.is_empty() {
            self.run_on()?;
        }
        let (bytes, rest) = self.data.split_first_chunk().ok_or(ReadFailure::Damaged)?;
        self.data = rest;
        Ok(*bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16, ReadFailure> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, ReadFailure> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(super) fn skip(&mut self, mut count: usize) -> Result<&mut Self, ReadFailure> {
        while count > self.data.len() {
            count -= self.data.len();
            self.run_on()?;
        }
        self.data = &self.data[count..];
        Ok(self)
    }

    /// A string that starts with its length in two bytes.
    pub(super) fn text(&mut self) -> Result<String, ReadFailure> {
        match self.u16()? {
            // Some programs leave out the flags of an empty string that ends its record.
            0 if self.data.is_empty() => Ok(String::new()),
            length => self.characters(length.into()),
        }
    }

    /// A byte of flags, `length` characters of one or two bytes, and whatever formatting the flags announce.
    pub(super) fn characters(&mut self, length: usize) -> Result<String, ReadFailure> {
        let [mut flags] = self.bytes()?;
        let font_runs = if flags & 8 == 0 { 0 } else { usize::from(self.u16()?) };
        let phonetic_bytes = if flags & 4 == 0 { 0 } else { self.u32()? as usize };
        let mut units = Vec::new();
        while units.len() < length {
            if self.data.is_empty() {
                // Each continuation says anew how wide the characters are.
                [flags] = self.bytes()?;
            }
            units.push(if flags & 1 == 0 { u8::from_le_bytes(self.bytes()?).into() } else { self.u16()? });
        }
        self.skip(4 * font_runs)?.skip(phonetic_bytes)?;
        Ok(String::from_utf16_lossy(&units))
    }

    fn run_on(&mut self) -> Result<(), ReadFailure> {
        let Some((CONTINUE, data, following)) = split_record(self.following) else { return Err(ReadFailure::Damaged) };
        *self = Self { data, following };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_may_change_width_where_its_record_is_continued() {
        // "añ€" with one run of formatting, then "b".
        let stream = b"\xFC\0\x07\0\x03\0\x08\x01\0a\xF1\x3C\0\x05\0\x01\xAC\x20ru\x3C\0\x06\0ns\x01\0\0b\x0A\0\0\0";
        let mut fields = Records::new(stream).next_record().unwrap().fields;

        assert_eq!([fields.text().unwrap(), fields.text().unwrap()], ["añ€", "b"]);
        assert!(!fields.has_more());
    }
}
