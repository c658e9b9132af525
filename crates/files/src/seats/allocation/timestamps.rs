//! When each request was filed, from a column such as the one that Google Forms adds.

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};

use super::Findings;
use crate::table::{Cell, Record};
use crate::times::{date_readings, take_half_of_day};
use crate::words::Message;

/// A cell, the time of day if that has a column of its own, and their row.
pub(super) type Stamp<'a> = (Cell<'a>, &'a str, Record<'a>);

/// The moment in each cell that has one. `3/4/2026` is read the way that suits the whole column, and is a fault if both
/// ways do and they put the requests in different orders. No moment is given then.
pub(super) fn read<'a>(stamps: &[Stamp<'a>], findings: &mut Findings<'a>) -> Vec<Option<Timestamp>> {
    let read = |(cell, time, _): &Stamp<'_>| {
        readings(&format!("{} {time}", cell.text()))
            .or_else(|| readings(cell.text()).filter(|_| cell.text().contains(':')))
    };
    let readings: Vec<_> = stamps.iter().map(|stamp| read(stamp).unwrap_or_default()).collect();
    let [day_first, month_first] = [0, 1].map(|way| readings.iter().filter(|both| both[way].is_some()).count());
    let way = usize::from(month_first > day_first);
    if day_first == month_first {
        let mut order: Vec<usize> = (0..stamps.len()).filter(|at| readings[*at].iter().all(Option::is_some)).collect();
        order.sort_by_key(|at| readings[*at][0]);
        if let Some(pair) = order.windows(2).find(|pair| readings[pair[0]][1] > readings[pair[1]][1]) {
            let (cell, ..) = stamps[pair[0]];
            let cause = Message::new("allocation-ambiguous-date").with("found", cell.text());
            findings.refuse(cell.problem(cause).fix(Message::new("allocation-ambiguous-date-fix")));
            return vec![None; stamps.len()];
        }
    }
    for ((cell, _, record), _) in stamps.iter().zip(&readings).filter(|(_, both)| both[way].is_none()) {
        findings.fault(record, cell.unexpected(Message::new("allocation-want-timestamp")));
    }
    readings.into_iter().map(|both| both[way]).collect()
}

/// When a form was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp {
    /// In UTC if the text gave its offset, and otherwise on the office's clock.
    pub time: DateTime,
    pub is_utc: bool,
}

/// The moment with the day before the month, and with the month before the day. A year in front leaves no doubt.
pub(super) fn readings(text: &str) -> Option<[Option<Timestamp>; 2]> {
    let text = text.to_lowercase().replace(char::is_whitespace, " ");
    let (date, time) = text.split_once([' ', 't']).unwrap_or((&text, ""));
    let since_midnight = time_of_day(time.trim())?;
    let is_utc = time.contains(['+', '-']) || ["z", "utc", "gmt"].iter().any(|zone| time.ends_with(zone));

    Some(
        date_readings(date.trim_end_matches(','))?
            .map(|date| Some(Timestamp { time: DateTime::from(date?).checked_add(since_midnight).ok()?, is_utc })),
    )
}

/// The time since midnight, in UTC if the text gives its zone: `9:05`, `09:05:03.2Z` or `9:05:03 p. m. GMT-6`.
fn time_of_day(text: &str) -> Option<SignedDuration> {
    if text.is_empty() {
        return Some(SignedDuration::ZERO);
    }
    let (clock, mut rest) = text.split_at(text.find(|c| !matches!(c, '0'..='9' | ':' | '.')).unwrap_or(text.len()));
    let padding = if clock.find(':')? == 1 { "0" } else { "" };
    let time: Time = format!("{padding}{clock}").parse().ok()?;
    let hours_to_add = match (take_half_of_day(&mut rest), time.hour()) {
        (Some(true), ..12) => 12,
        (Some(false), 12) => -12,
        _ => 0,
    };
    let offset = zone_offset(rest.trim_matches(['.', ' ']))?;
    Some(time.duration_since(Time::midnight()) + SignedDuration::from_hours(hours_to_add) - offset)
}

/// A zone given by name, such as `EST`, is taken to be the same in the whole column.
fn zone_offset(zone: &str) -> Option<SignedDuration> {
    let offset = zone.trim_start_matches(|c: char| c.is_ascii_lowercase());
    let Some(digits) = offset.strip_prefix(['+', '-']) else {
        return offset.is_empty().then_some(SignedDuration::ZERO);
    };
    let (hours, minutes) = digits.split_once(':').or(digits.split_at_checked(2)).unwrap_or((digits, ""));
    let minutes = if minutes.is_empty() { 0 } else { minutes.parse::<u8>().ok()? };
    let size = SignedDuration::from_mins(i64::from(hours.parse::<u8>().ok()?) * 60 + i64::from(minutes));
    Some(if offset.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_way_that_forms_write_a_moment() {
        for (text, moment) in [
            ("2026/03/14 9:05:03 p.\u{A0}m. GMT-6", "2026-03-15T03:05:03"),
            ("2026/03/14 12:05:03\u{202F}AM EST", "2026-03-14T00:05:03"),
            ("2026-03-14T09:05:03.5+05:30", "2026-03-14T03:35:03.5"),
            ("14/3/2026 9:05", "2026-03-14T09:05:00"),
            ("3/14/26, 12:05 PM", "2026-03-14T12:05:00"),
            ("14.03.2026", "2026-03-14T00:00:00"),
        ] {
            let [day_first, month_first] = readings(text).unwrap();
            assert_eq!(day_first.or(month_first).unwrap().time.to_string(), moment, "{text}");
        }
        for text in ["", "ayer", "14/3", "31/31/2026", "14/3/2026 25:00", "14/3/2026 9", "14/3/2026 9:05 y 10"] {
            assert_eq!(readings(text).unwrap_or_default(), [None; 2], "{text}");
        }
    }
}
