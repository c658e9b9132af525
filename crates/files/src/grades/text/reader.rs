//! Reading the text format, a student at a time.

use std::collections::VecDeque;
use std::io::Read;

use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Mark, Record};
use ventanilla_sheets::Problem;
use ventanilla_sheets::text::Lines;
use ventanilla_sheets::words::{Message, OnPages};

use super::{MARKS, TextCourse};
use crate::grades::{Group, Student};

/// The id, the marks and the reported grade.
const VALUES: usize = MARKS + 2;

pub struct Reader<'a> {
    lines: Lines<'a>,
    pub(super) course: &'a TextCourse,
    /// The line last read, and its values that are not yet used.
    line: String,
    values: VecDeque<String>,
    /// Unknown until the first value is read.
    groups_left: Option<u64>,
}

/// A group's number, as typed, and how many students it claims.
pub(super) struct Heading {
    pub(super) number: String,
    pub(super) students: u64,
}

/// A line of the usual shape, with every figure in hundredths.
pub(super) struct UsualLine<'a> {
    pub(super) id: &'a [u8],
    pub(super) marks: [u32; MARKS],
    pub(super) reported: u32,
    length: usize,
}

impl<'a> Reader<'a> {
    pub fn new(name: &str, source: impl Read + 'a, course: &'a TextCourse) -> Self {
        Self {
            lines: Lines::new(name, source),
            course,
            line: String::new(),
            values: VecDeque::new(),
            groups_left: None,
        }
    }

    /// The next whole group, or `None` after the last.
    pub fn next_group(&mut self) -> Result<Option<Group>, Problem> {
        let Some(heading) = self.next_heading()? else { return Ok(None) };
        let mut group = Group::new(heading.number.clone(), self.lines.place(), self.course.course.clone());
        for read in 0..heading.students {
            let (student, record) = self.next_student(&heading, read)?;
            group.students.push(student);
            group.records.push(record);
        }
        Ok(Some(group))
    }

    pub(super) fn next_heading(&mut self) -> Result<Option<Heading>, Problem> {
        let left = match self.groups_left {
            Some(left) => left,
            None => self.count("grades-text-want-groups")?.1,
        };
        self.groups_left = Some(left.saturating_sub(1));
        if left == 0 {
            if self.load()? {
                let cause = Message::new("grades-text-leftover").with("found", Problem::quote(&self.values[0]));
                return Err(self.problem(cause).fix(Message::new("grades-text-counts-fix")));
            }
            return Ok(None);
        }
        let (number, _) = self.count("grades-text-want-group")?;
        Ok(Some(Heading { number, students: self.count("grades-text-want-students")?.1 }))
    }

    /// The student who follows the `read` that the group has given so far.
    pub(super) fn next_student(&mut self, heading: &Heading, read: u64) -> Result<(Student, Record), Problem> {
        if !self.load()? {
            let cause = Message::new("grades-text-short-group").with("group", &heading.number);
            let cause = cause.with("claimed", heading.students).with("found", read);
            return Err(Problem::new(self.lines.place(), cause).fix(Message::new("grades-text-counts-fix")));
        }
        let values = Vec::from(std::mem::take(&mut self.values));
        if values.len() != VALUES {
            let fix = if values.len() <= 2 { "grades-text-counts-fix" } else { "grades-text-values-fix" };
            return Err(self
                .problem(Message::new("grades-text-values").with("found", values.len()))
                .fix(Message::new(fix)));
        }

        let row = self.lines.place().line.unwrap_or_default();
        let student = Student { id: values[0].clone(), name: String::new(), other_ids: Vec::new(), row };
        let mut marks = Vec::with_capacity(MARKS);
        for (value, marked) in values[1..].iter().zip(&self.course.marked) {
            let points =
                self.number(value, || Message::new("grades-text-want-mark").with("item", &marked.item.name))?;
            let mark = marked.mark(points).map_err(|objection| {
                self.problem(objection)
                    .fix(Message::new("grades-mark-fix").on_pages(OnPages::Instead("grades-advice-mark")))
            })?;
            marks.push(if marked.excuses(&student) { Mark::Excused } else { mark });
        }
        let reported = self.number(&values[VALUES - 1], || Message::new("grades-want-reported"))?;
        let reported = self.course.course.policy().precision.reported(reported, self.course.reported_out_of);
        Ok((student, Record { marks, reported: Some(reported) }))
    }

    /// Offers the next line to `take`, if it has arrived whole and has the usual shape. A line that is not taken is
    /// left for [`next_student`](Self::next_student), which reads any shape and explains what is wrong.
    #[inline]
    pub(super) fn take_usual<T>(&mut self, take: impl FnOnce(&UsualLine<'_>) -> Option<T>) -> Option<T> {
        if !self.values.is_empty() {
            return None;
        }
        let line = usual_line(self.lines.buffered())?;
        let (taken, length) = (take(&line)?, line.length);
        self.lines.skip(length, 1);
        Some(taken)
    }

    /// Makes sure that there are values to use, unless the input has ended.
    fn load(&mut self) -> Result<bool, Problem> {
        while self.values.is_empty() {
            let Some(line) = self.lines.next_line()? else { return Ok(false) };
            self.line = line.text().into_owned();
            // Old DOS editors end a file with Ctrl-Z.
            self.values.extend(self.line.trim_end_matches('\u{1A}').split_whitespace().map(str::to_owned));
        }
        Ok(true)
    }

    fn count(&mut self, expected: &'static str) -> Result<(String, u64), Problem> {
        self.load()?;
        let Some(value) = self.values.pop_front() else {
            let cause = Message::new("grades-text-ended").with("expected", Message::new(expected));
            return Err(Problem::new(self.lines.place(), cause).fix(Message::new("grades-text-counts-fix")));
        };
        match value.parse() {
            Ok(count) => Ok((value, count)),
            Err(_) => Err(self.unexpected(&value, Message::new(expected)).fix(Message::new("grades-text-counts-fix"))),
        }
    }

    fn number(&self, value: &str, expected: impl FnOnce() -> Message) -> Result<Decimal, Problem> {
        let number = value.parse().ok().filter(|number: &Decimal| number.units() >= 0);
        number.ok_or_else(|| self.unexpected(value, expected()).fix(Message::new("grades-text-number-fix")))
    }

    fn unexpected(&self, found: &str, expected: Message) -> Problem {
        self.problem(
            Message::new("grades-text-unexpected").with("expected", expected).with("found", Problem::quote(found)),
        )
    }

    fn problem(&self, cause: Message) -> Problem {
        Problem::new(self.lines.place(), cause).showing(&self.line)
    }
}

/// An ASCII id, then figures of up to three digits and two decimals, parted by spaces or tabs, then a line ending.
#[inline]
fn usual_line(bytes: &[u8]) -> Option<UsualLine<'_>> {
    let (id, rest) = bytes.split_at(bytes.iter().take(64).position(|byte| !byte.is_ascii_graphic())?);
    let (mut marks, mut rest) = ([0; MARKS], after_space(rest)?);
    for slot in &mut marks {
        (*slot, rest) = mark(rest)?;
    }
    let (reported, rest) = figure(after_spaces(rest))?;
    let ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) = after_spaces(rest) else { return None };
    (!id.is_empty()).then_some(UsualLine { id, marks, reported, length: bytes.len() - rest.len() })
}

/// The hundredths of the next figure, and what follows the space after it.
#[inline(always)]
fn mark(bytes: &[u8]) -> Option<(u32, &[u8])> {
    // Nearly every mark is one of these. Matching them whole lets the processor start on the next one early.
    match bytes.split_first_chunk()? {
        (&[tens @ b'0'..=b'9', ones @ b'0'..=b'9', b' '], rest) => Some(((digit(tens) * 10 + digit(ones)) * 100, rest)),
        (&[ones @ b'0'..=b'9', b' ', _], _) => Some((digit(ones) * 100, &bytes[2..])),
        _ => figure(after_spaces(bytes)).and_then(|(value, rest)| Some((value, after_space(rest)?))),
    }
}

#[inline]
fn figure(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let count = bytes.iter().take(4).position(|byte| !byte.is_ascii_digit()).filter(|count| *count > 0)?;
    let whole = 100 * bytes[..count].iter().fold(0, |value, byte| value * 10 + digit(*byte));
    Some(match &bytes[count..] {
        [b'.' | b',', a @ b'0'..=b'9', b @ b'0'..=b'9', rest @ ..] => (whole + digit(*a) * 10 + digit(*b), rest),
        [b'.' | b',', a @ b'0'..=b'9', rest @ ..] => (whole + digit(*a) * 10, rest),
        rest => (whole, rest),
    })
}

#[inline(always)]
fn digit(byte: u8) -> u32 {
    u32::from(byte - b'0')
}

#[inline(always)]
fn after_space(bytes: &[u8]) -> Option<&[u8]> {
    if let [b' ' | b'\t', rest @ ..] = bytes { Some(rest) } else { None }
}

#[inline(always)]
fn after_spaces(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = after_space(bytes) {
        bytes = rest;
    }
    bytes
}
