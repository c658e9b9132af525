//! The first and last days of courses that last only part of the term.

use std::ops::Range;

use jiff::civil::Date;
use ventanilla_rules::seats::allocation::Dates;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Cell;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{DateOrder, Timestamp, date_readings, fold};

use super::meetings::says_none;

/// How one table writes dates such as `3/4/2027`.
#[derive(Default)]
pub(super) struct TermDates(DateOrder);

impl TermDates {
    pub(super) fn learn(&mut self, text: &str) {
        found_in(text).iter().for_each(|(_, both)| self.0.learn(both));
    }

    /// The dates between two cells, either of which may be empty.
    pub(super) fn between(&self, [starts, ends]: [Cell<'_>; 2]) -> Result<Dates, Problem> {
        let day = |cell: Cell<'_>| match Timestamp::readings(cell.text()) {
            _ if says_none(cell.text()) => Ok(None),
            Some(both) => self
                .day(cell.text(), both.map(|it| it.map(|it| number(it.time.date()))))
                .map(Some)
                .map_err(|why| blame(cell, why)),
            None => Err(cell.unexpected(Message::new("allocation-want-date"))),
        };
        Dates::new(day(starts)?, day(ends)?).ok_or_else(|| ends.problem(Message::new("allocation-dates-backwards")))
    }

    /// The one range that a cell holds. It may repeat it, once for each meeting.
    pub(super) fn range(&self, cell: Cell<'_>) -> Result<Dates, Problem> {
        let ranges = self.ranges_in(cell.text()).map_err(|why| blame(cell, why))?;
        let only = ranges.first().map(|(_, dates)| *dates).filter(|first| ranges.iter().all(|(_, it)| it == first));
        only.ok_or_else(|| cell.unexpected(Message::new("allocation-want-range")))
    }

    /// Each range in a text, with where it stands. `…` is an end that is not given.
    pub(super) fn ranges_in(&self, text: &str) -> Result<Vec<(Range<usize>, Dates)>, Message> {
        let lone = |span: &Range<usize>| Message::new("allocation-lone-date").with("found", &text[span.clone()]);
        let (mut found, mut ranges) = (found_in(text).into_iter().peekable(), Vec::new());
        while let Some((span, both)) = found.next() {
            let day = Some(self.day(&text[span.clone()], both)?);
            let (span, dates) = if let Some((last, both)) =
                found.next_if(|(next, _)| is_until(&text[span.end..next.start]))
            {
                (span.start..last.end, Dates::new(day, Some(self.day(&text[last], both)?)))
            } else if let Some(open) = text[span.end..].find('…').filter(|at| is_until(&text[span.end..][..*at])) {
                (span.start..span.end + open + '…'.len_utf8(), Dates::new(day, None))
            } else {
                let open = text[..span.start].rfind('…').filter(|at| is_until(&text[at + '…'.len_utf8()..span.start]));
                (open.ok_or_else(|| lone(&span))?..span.end, Dates::new(None, day))
            };
            if ranges.last().is_some_and(|(last, _): &(Range<usize>, _)| last.end > span.start) {
                return Err(lone(&span));
            }
            ranges.push((span, dates.ok_or(Message::new("allocation-dates-backwards"))?));
        }
        Ok(ranges)
    }

    fn day(&self, text: &str, both: [Option<u32>; 2]) -> Result<u32, Message> {
        let failed = |id| Message::new(id).with("found", Problem::quote(text));
        self.0.choose(both).map_err(|_| failed(AMBIGUOUS))?.ok_or_else(|| failed("allocation-no-such-day"))
    }
}

const AMBIGUOUS: &str = "allocation-ambiguous-day";

fn blame(cell: Cell<'_>, why: Message) -> Problem {
    cell.problem(why).fix(Message::new("allocation-ambiguous-day-fix"))
}

fn is_until(between: &str) -> bool {
    let is_dash = between.contains(['-', '–', '—', '/']) && fold(between).is_empty();
    is_dash || ["a", "al", "hasta", "hasta el", "to", "through"].contains(&fold(between).as_str())
}

/// The parts of a text before, between and after its dates.
pub(super) fn around(text: &str) -> Vec<&str> {
    let spans = found_in(text).into_iter().map(|(span, _)| span);
    let ends = [0].into_iter().chain(spans.flat_map(|span| [span.start, span.end])).chain([text.len()]);
    Vec::from_iter(ends).chunks(2).map(|part| &text[part[0]..part[1]]).collect()
}

pub(crate) fn has_date(text: &str) -> bool {
    !found_in(text).is_empty()
}

pub(crate) fn has_range(text: &str) -> bool {
    found_in(text).windows(2).any(|pair| is_until(&text[pair[0].0.end..pair[1].0.start]))
}

/// Where each date stands, and both ways to read it. It needs slashes or a full year, since `7-9-11` may be hours.
fn found_in(text: &str) -> Vec<(Range<usize>, [Option<u32>; 2])> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(|c: char| c.is_ascii_digit()).map(|skipped| at + skipped) {
        at = start + digits(start);
        let Some(mark @ (b'/' | b'-' | b'.')) = text.as_bytes().get(at).copied() else { continue };
        let second = at + 1 + digits(at + 1);
        if text.as_bytes().get(second) != Some(&mark) {
            continue;
        }
        let end = second + 1 + digits(second + 1);
        let is_date = match [at - start, second - at - 1, end - second - 1] {
            [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4] => true,
            lengths => mark == b'/' && matches!(lengths, [1..=2, 1..=2, 2]),
        };
        if is_date {
            found.push((start..end, date_readings(&text[start..end]).unwrap_or_default().map(|it| it.map(number))));
            at = end;
        }
    }
    found
}

/// A day as [`Dates`] holds it.
pub fn number(date: Date) -> u32 {
    u32::from(date.year().unsigned_abs()) * 10_000
        + u32::from(date.month().unsigned_abs()) * 100
        + u32::from(date.day().unsigned_abs())
}

/// `2027-03-26` for 20270326.
pub fn describe(day: u32) -> String {
    format!("{:04}-{:02}-{:02}", day / 10_000, day / 100 % 100, day % 100)
}
