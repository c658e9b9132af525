//! The text format: `sobrecupo` and five lines file a request, and `atender` serves one.

use ventanilla_rules::seats::Standing;

use super::fields::{self, MAX_CODE_CHARS};
use crate::Problem;
use crate::text::Lines;
use crate::words::Message;

/// What a request says besides its figures, kept as the line that answers it: `document,reason,course`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request(Box<str>);

impl Request {
    /// Only the reason may hold a comma.
    #[inline]
    fn new(document: &str, reason: &str, course: &str) -> Self {
        let mut line = String::with_capacity(document.len() + reason.len() + course.len() + 2);
        line.push_str(document);
        line.push(',');
        line.push_str(reason);
        line.push(',');
        line.push_str(course);
        Self(line.into())
    }

    pub fn line(&self) -> &str {
        &self.0
    }

    /// The document, the reason and the course.
    pub fn parts(&self) -> (&str, &str, &str) {
        let (document, rest) = self.0.split_once(',').unwrap_or_default();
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

    /// The next operation, or `None` at the end. `before_waiting` is called whenever more input must be asked for,
    /// which is the moment to deliver the answers that are due.
    #[inline]
    pub fn read<E: From<Problem>>(
        &mut self,
        before_waiting: &mut impl FnMut() -> Result<(), E>,
    ) -> Result<Option<Operation>, E> {
        match self.usual_operation() {
            Some(operation) => Ok(Some(operation)),
            None => self.any_operation(before_waiting),
        }
    }

    /// Nearly every operation has arrived whole and is plainly spelled, so it is taken straight from the buffer.
    /// Anything else, and every error, is left untouched for `any_operation`.
    #[inline]
    fn usual_operation(&mut self) -> Option<Operation> {
        let buffered = self.lines.buffered();
        if buffered.starts_with(b"atender\n") {
            self.lines.skip(b"atender\n".len(), 1);
            return Some(Operation::Serve);
        }
        let body = buffered.strip_prefix(b"sobrecupo\n")?.first_chunk()?;
        let [document, course, reason, credits, sum] = line_ends(body)?;
        let standing = fields::as_standing(fields::as_credits(&body[reason + 1..credits])?, &body[credits + 1..sum])?;
        if !is_plain_code(&body[..document]) || !is_plain_code(&body[document + 1..course]) {
            return None;
        }
        let text = str::from_utf8(&body[..reason]).ok()?;
        let request = Request::new(&text[..document], &text[course + 1..], &text[document + 1..course]);
        self.lines.skip(b"sobrecupo\n".len() + sum + 1, 6);
        Some(Operation::File(standing, request))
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
            let is = |keyword: &str| text.trim().eq_ignore_ascii_case(keyword);
            if is("atender") {
                return Ok(Some(Operation::Serve));
            } else if is("sobrecupo") || is("solicitud") {
                let start = line.number;
                return self.request(start, before_waiting).map(Some);
            } else if !is("") {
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
        let request = self.value(start, wait, |text| Ok(Request::new(&document, fields::reason(text)?, &course)))?;
        let credits = self.value(start, wait, fields::credits)?;
        let standing = self.value(start, wait, |text| fields::standing(credits, text))?;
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

/// For input that is all there already.
impl Iterator for Operations<'_> {
    type Item = Result<Operation, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(&mut || Ok(())).transpose()
    }
}

/// Where the first five lines of `window` end, if they all end in it, in LF, and hold no other control character.
///
/// The lines are so short that searching for each end costs more than marking them all, eight bytes at a time.
#[inline]
fn line_ends(window: &[u8; 128]) -> Option<[usize; 5]> {
    const EACH_BYTE: u64 = u64::MAX / 0xFF;
    let mut controls = 0_u128;
    for (index, bytes) in window.as_chunks().0.iter().enumerate() {
        let word = u64::from_le_bytes(*bytes);
        // A byte's top bit ends up set if the byte is under 0x20; multiplying gathers those eight bits.
        let marks = !(word | ((word & (EACH_BYTE * 0x7F)) + EACH_BYTE * 0x60)) & (EACH_BYTE * 0x80);
        controls |= u128::from(marks.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
    }
    let ends = [(); 5].map(|()| {
        let end = controls.trailing_zeros() as usize;
        controls &= controls.wrapping_sub(1);
        end
    });
    ends.iter().all(|end| window.get(*end) == Some(&b'\n')).then_some(ends)
}

#[inline]
fn is_plain_code(code: &[u8]) -> bool {
    (1..=MAX_CODE_CHARS).contains(&code.len()) && code.iter().all(u8::is_ascii_digit)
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
        let clean = "sobrecupo\n0079\n2016699\nEs la única, sí\n15\n60.3\natender\n".repeat(6);
        for _ in 0..2000 {
            let mut text = clean.clone().into_bytes();
            for _ in 0..random.usize(..3) {
                let at = random.usize(..text.len());
                text[at] = random.choice(*b"\n\t ,.-09aZ\x1B\x7F\x8A\xF1").unwrap();
            }
            let crlf = text.split(|byte| *byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
            assert_eq!(read(&text), read(&crlf), "{}", text.escape_ascii());
        }
    }
}
