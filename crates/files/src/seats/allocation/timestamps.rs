//! When each request was filed, from a column such as the one that Google Forms adds.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

use super::meetings::take_half_of_day;
use crate::table::{Cell, Problems};
use crate::words::Message;

/// The moment in each cell, followed by its time of day if that has a column of its own. `3/4/2026` is read the way
/// that suits the whole column, and is a problem if both ways do and they put the requests in different orders.
pub(super) fn read(cells: &[(Cell<'_>, &str)], problems: &mut Problems) -> Option<Vec<DateTime>> {
    let read = |(cell, time): &(Cell<'_>, &str)| {
        readings(&format!("{} {time}", cell.text()))
            .or_else(|| readings(cell.text()).filter(|_| cell.text().contains(':')))
    };
    let readings: Vec<_> = cells.iter().map(|stamp| read(stamp).unwrap_or_default()).collect();
    let all = |way: usize| readings.iter().map(|both| both[way]).collect::<Option<Vec<_>>>();
    match (all(0), all(1)) {
        (Some(day_first), Some(month_first)) => {
            let mut order: Vec<usize> = (0..cells.len()).collect();
            order.sort_by_key(|index| day_first[*index]);
            let Some(pair) = order.windows(2).find(|pair| month_first[pair[0]] > month_first[pair[1]]) else {
                return Some(day_first);
            };
            let (cell, _) = cells[pair[0]];
            let cause = Message::new("allocation-ambiguous-date").with("found", cell.text());
            problems.push(cell.problem(cause).fix(Message::new("allocation-ambiguous-date-fix")));
            None
        }
        (None, None) => {
            let read_count = |way: usize| readings.iter().filter(|both| both[way].is_some()).count();
            let way = usize::from(read_count(1) > read_count(0));
            let unread = cells.iter().zip(&readings).filter(|(_, both)| both[way].is_none());
            problems.extend(unread.map(|((cell, _), _)| cell.unexpected(Message::new("allocation-want-timestamp"))));
            None
        }
        (day_first, month_first) => day_first.or(month_first),
    }
}

/// The moment with the day before the month, and with the month before the day. A year in front leaves no doubt.
fn readings(text: &str) -> Option<[Option<DateTime>; 2]> {
    let text = text.to_lowercase().replace(char::is_whitespace, " ");
    let (date, time) = text.split_once([' ', 't']).unwrap_or((&text, ""));
    let since_midnight = time_of_day(time.trim())?;

    let parts: Vec<&str> = date.trim_end_matches(',').split(['/', '-', '.']).collect();
    let [first, second, third] = parts[..] else { return None };
    let ways =
        if first.len() == 4 { [[first, second, third]; 2] } else { [[third, second, first], [third, first, second]] };
    Some(ways.map(|[year, month, day]| {
        let year = year.parse::<i16>().ok().map(|year| if year < 100 { 2000 + year } else { year })?;
        let date = Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()?;
        DateTime::from(date).checked_add(since_midnight).ok()
    }))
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
            assert_eq!(day_first.or(month_first).unwrap().to_string(), moment, "{text}");
        }
        for text in ["", "ayer", "14/3", "31/31/2026", "14/3/2026 25:00", "14/3/2026 9", "14/3/2026 9:05 y 10"] {
            assert_eq!(readings(text).unwrap_or_default(), [None; 2], "{text}");
        }
    }
}
