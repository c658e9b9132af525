//! When each request was filed, from a column such as the one that Google Forms adds.

use ventanilla_sheets::table::{Cell, Record};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{DateOrder, Timestamp};

use super::Findings;

/// A cell, the time of day if that has a column of its own, and their row.
pub(super) type Stamp<'a> = (Cell<'a>, &'a str, Record<'a>);

/// The moment in each cell that has one. `3/4/2026` is read the way that suits the whole column, and is a fault if both
/// ways do and they put the requests in different orders. No moment is given then.
pub(super) fn read<'a>(stamps: &[Stamp<'a>], findings: &mut Findings<'a>) -> Vec<Option<Timestamp>> {
    let read = |(cell, time, _): &Stamp<'_>| {
        Timestamp::readings(&format!("{} {time}", cell.text()))
            .or_else(|| Timestamp::readings(cell.text()).filter(|_| cell.text().contains(':')))
    };
    let readings: Vec<_> = stamps.iter().map(|stamp| read(stamp).unwrap_or_default()).collect();
    let date_order = DateOrder::of(&readings);
    if !date_order.is_known() {
        let mut order: Vec<usize> = (0..stamps.len()).filter(|at| readings[*at].iter().all(Option::is_some)).collect();
        order.sort_by_key(|at| readings[*at][0]);
        if let Some(pair) = order.windows(2).find(|pair| readings[pair[0]][1] > readings[pair[1]][1]) {
            let (cell, ..) = stamps[pair[0]];
            let cause = Message::new("allocation-ambiguous-date").with("found", cell.text());
            findings.refuse(cell.problem(cause).fix(Message::new("allocation-ambiguous-date-fix")));
            return vec![None; stamps.len()];
        }
    }
    // Where the way is not known, both give the same order.
    let moments: Vec<_> = readings.into_iter().map(|both| date_order.choose(both).unwrap_or(both[0])).collect();
    for ((cell, _, record), _) in stamps.iter().zip(&moments).filter(|(_, moment)| moment.is_none()) {
        findings.fault(record, cell.unexpected(Message::new("allocation-want-timestamp")));
    }
    moments
}
