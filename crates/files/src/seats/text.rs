//! The text format: `sobrecupo` and five lines file a request, and `atender` serves one.

use ventanilla_rules::seats::{Scale, Standing};
use ventanilla_sheets::text::Lines;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::{Location, Problem};

use super::{fields, usual};

const SERVE: &[&str] = &["atender"];
const FILE: &[&str] = &["sobrecupo", "solicitud"];

/// What a request says besides its figures, kept as the line of UTF-8 that answers it: `document,reason,course`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request(RequestLine);

/// Room for nearly every request, so that filing one allocates nothing.
const SHORT_BYTES: usize = 78;

#[derive(Clone, Debug, PartialEq, Eq)]
enum RequestLine {
    Short { length: u8, bytes: [u8; SHORT_BYTES] },
    Long(Box<[u8]>),
}

impl Request {
    /// Only the reason may hold a comma.
    #[inline]
    pub(super) fn new(document: &[u8], reason: &[u8], course: &[u8]) -> Self {
        let (mut bytes, mut next) = ([b','; SHORT_BYTES], 0);
        for part in [document, reason, course] {
            let Some(room) = bytes.get_mut(next..next + part.len()) else {
                return Self(RequestLine::Long([document, reason, course].join(&b',').into()));
            };
            room.copy_from_slice(part);
            next += part.len() + 1;
        }
        Self(RequestLine::Short { length: (next - 1) as u8, bytes })
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        match &self.0 {
            RequestLine::Short { length, bytes } => &bytes[..usize::from(*length)],
            RequestLine::Long(bytes) => bytes,
        }
    }

    pub fn line(&self) -> &str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// The document, the reason and the course.
    pub fn parts(&self) -> (&str, &str, &str) {
        let (document, rest) = self.line().split_once(',').unwrap_or_default();
        let (reason, course) = rest.rsplit_once(',').unwrap_or_default();
        (document, reason, course)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    File(Standing, Request),
    Serve,
}

/// The operations of one input, read as they arrive.
pub struct Operations<'a> {
    lines: Lines<'a>,
}

impl<'a> Operations<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines }
    }

    /// Whether a text starts as this format does.
    pub fn recognises(mut lines: Lines<'_>) -> bool {
        while let Ok(Some(line)) = lines.next_line() {
            let text = line.text();
            if !text.trim().is_empty() {
                return is_any(&text, SERVE) || is_any(&text, FILE);
            }
        }
        false
    }

    /// The line with the course of the request that was just read.
    pub fn place_of_course(&self) -> Location {
        let place = self.lines.place();
        Location { line: place.line.map(|line| line.saturating_sub(3)), ..place }
    }

    /// The next operation, or `None` at the end. `before_waiting` is called whenever more input must be asked for,
    /// which is the moment to deliver the answers that are due.
    #[inline]
    pub fn read<E: From<Problem>>(
        &mut self,
        before_waiting: &mut impl FnMut() -> Result<(), E>,
    ) -> Result<Option<Operation>, E> {
        let Some(usual) = usual::operation(self.lines.buffered()) else { return self.any_operation(before_waiting) };
        self.lines.skip(usual.bytes, usual.lines);
        Ok(Some(usual.operation))
    }

    fn any_operation<E: From<Problem>>(
        &mut self,
        before_waiting: &mut impl FnMut() -> Result<(), E>,
    ) -> Result<Option<Operation>, E> {
        loop {
            if self.lines.would_wait() {
                before_waiting()?;
            }
            let Some(line) = self.lines.next_line()? else { return Ok(None) };
            let text = line.text();
            if is_any(&text, SERVE) {
                return Ok(Some(Operation::Serve));
            } else if is_any(&text, FILE) {
                let start = line.number;
                return self.request(start, before_waiting).map(Some);
            } else if !text.trim().is_empty() {
                let cause = fields::expected(Message::new("seats-expected-operation"), &text);
                return Err(line.problem(cause).fix(Message::new("seats-operation-fix")).into());
            }
        }
    }

    fn request<E: From<Problem>>(
        &mut self,
        start: u64,
        wait: &mut impl FnMut() -> Result<(), E>,
    ) -> Result<Operation, E> {
        let document = self.value(start, wait, |text| fields::document(text).map(str::to_owned))?;
        let course = self.value(start, wait, |text| fields::course(text).map(str::to_owned))?;
        let request = self.value(start, wait, |text| {
            Ok(Request::new(document.as_bytes(), fields::reason(text)?.as_bytes(), course.as_bytes()))
        })?;
        let credits = self.value(start, wait, fields::credits)?;
        let standing = self.value(start, wait, |text| fields::standing(credits, text, Scale::FIVE))?;
        Ok(Operation::File(standing, request))
    }

    /// The next line of the request whose keyword is on line `start`.
    fn value<T, E: From<Problem>>(
        &mut self,
        start: u64,
        before_waiting: &mut impl FnMut() -> Result<(), E>,
        parse: impl FnOnce(&str) -> Result<T, Message>,
    ) -> Result<T, E> {
        if self.lines.would_wait() {
            before_waiting()?;
        }
        let problem = match self.lines.next_line()? {
            Some(line) => match parse(&line.text()) {
                Ok(value) => return Ok(value),
                Err(cause) => line.problem(cause),
            },
            None => {
                let place = self.lines.place();
                let found = place.line.unwrap_or(start) - start;
                Problem::new(place, Message::new("seats-cut-short").with("found", found))
            }
        };
        Err(problem.fix(Message::new("seats-request-fix").with("line", start)).into())
    }
}

fn is_any(text: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| text.trim().eq_ignore_ascii_case(keyword))
}

/// For input that is all there already.
impl Iterator for Operations<'_> {
    type Item = Result<Operation, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(&mut || Ok(())).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &[u8]) -> Vec<Result<Operation, (Option<u64>, Message)>> {
        let operations = Operations::new(Lines::new("test", text));
        operations.map(|read| read.map_err(|problem| (problem.place().line, problem.cause().clone()))).collect()
    }

    /// With CRLF nothing is usual, so the two readings of a damaged file must agree, errors included.
    #[test]
    fn the_shortcut_reads_what_the_long_way_reads() {
        let mut random = fastrand::Rng::with_seed(2);
        let clean = "sobrecupo\n0079\n2016699\nEs la única, sí\n15\n60.3\natender\n\
            sobrecupo\n1020304050\n12345678\n\n19876\n00098765,4\n"
            .repeat(3);
        for _ in 0..2000 {
            let mut text = clean.clone().into_bytes();
            for _ in 0..random.usize(..3) {
                let at = random.usize(..text.len());
                text[at] = random.choice(*b"\n\t ,.-/:09aZ\x1B\x7F").unwrap();
            }
            let text = String::from_utf8_lossy(&text).into_owned().into_bytes();
            let crlf = text.split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
            assert_eq!(read(&text), read(&crlf), "{}", text.escape_ascii());
        }
    }
}
