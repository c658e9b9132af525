//! The first and last days of courses that last only part of the term.

use jiff::civil::Date;
use ventanilla_rules::seats::allocation::Dates;
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::Cell;
use ventanilla_sheets::words::Message;

use ventanilla_sheets::written::{DateOrder, Timestamp};

/// How one table writes dates such as `3/4/2027`.
#[derive(Default)]
pub(super) struct TermDates(DateOrder);

impl TermDates {
    pub(super) fn learn(&mut self, cells: [Cell<'_>; 2]) {
        cells.map(both_ways).iter().for_each(|both| self.0.learn(both));
    }

    /// The dates between two cells, either of which may be empty.
    pub(super) fn read(&self, [starts, ends]: [Cell<'_>; 2]) -> Result<Dates, Problem> {
        let dates = Dates::new(self.day(starts)?, self.day(ends)?);
        dates.ok_or_else(|| ends.problem(Message::new("allocation-dates-backwards")))
    }

    fn day(&self, cell: Cell<'_>) -> Result<Option<u32>, Problem> {
        // Some tables give the hours of a meeting under `inicio` and `fin`.
        if cell.is_empty() || cell.text().get(..3).is_some_and(|start| start.contains(':')) {
            return Ok(None);
        }
        let ambiguous = |_| {
            let cause = Message::new("allocation-ambiguous-day").with("found", cell.text());
            cell.problem(cause).fix(Message::new("allocation-ambiguous-day-fix"))
        };
        let day = self.0.choose(both_ways(cell)).map_err(ambiguous)?;
        day.map(Some).ok_or_else(|| cell.unexpected(Message::new("allocation-want-date")))
    }
}

fn both_ways(cell: Cell<'_>) -> [Option<u32>; 2] {
    let both = if cell.is_empty() { None } else { Timestamp::readings(cell.text()) };
    both.unwrap_or_default().map(|moment| moment.map(|moment| number(moment.time.date())))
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
