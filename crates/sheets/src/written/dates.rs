//! Dates, and the one way to tell whether `3/4/2027` is in March or in April.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};

use super::clock::take_time;
use crate::Problem;
use crate::words::Message;

/// The date with the day before the month, and with the month before the day. A year in front leaves no doubt.
pub fn date_readings(text: &str) -> Option<[Option<Date>; 2]> {
    let parts: Vec<&str> = text.split(['/', '-', '.']).collect();
    let [first, second, third] = parts[..] else { return None };
    let ways =
        if first.len() == 4 { [[first, second, third]; 2] } else { [[third, second, first], [third, first, second]] };
    Some(ways.map(|[year, month, day]| {
        let year = year.parse::<i16>().ok().map(|year| if year < 100 { 2000 + year } else { year })?;
        Date::new(Some(year).filter(|year| *year >= 1000)?, month.parse().ok()?, day.parse().ok()?).ok()
    }))
}

/// How some dates that were written together go, as those that have only one reading show.
#[derive(Default)]
pub struct DateOrder {
    /// How many can be read only with the day first, and only with the month first.
    only: [usize; 2],
}

impl DateOrder {
    pub fn of<'a, T: 'a>(readings: impl IntoIterator<Item = &'a [Option<T>; 2]>) -> Self {
        let mut order = Self::default();
        readings.into_iter().for_each(|both| order.learn(both));
        order
    }

    pub fn learn<T>(&mut self, both: &[Option<T>; 2]) {
        if let [Some(_), None] | [None, Some(_)] = both {
            self.only[usize::from(both[1].is_some())] += 1;
        }
    }

    pub fn is_known(&self) -> bool {
        self.only[0] != self.only[1]
    }

    /// The reading that goes with the others. If that is not known, and the two differ, they are the error.
    pub fn choose<T: PartialEq>(&self, both: [Option<T>; 2]) -> Result<Option<T>, [T; 2]> {
        match both {
            [Some(one), Some(other)] if one != other && !self.is_known() => Err([one, other]),

            [day_first, month_first] => Ok(if self.only[1] > self.only[0] { month_first } else { day_first }),
        }
    }
}

/// Dates that were typed together.
pub fn dates<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Vec<Date>, Message> {
    let readings: Vec<_> = texts.into_iter().map(|it| (it, date_readings(it.trim()).unwrap_or_default())).collect();
    let order = DateOrder::of(readings.iter().map(|(_, both)| both));
    let date = |(text, both): (&str, _)| {
        let read = order.choose(both).map_err(|both| ambiguous(text, both))?;
        read.ok_or_else(|| Message::new("written-expected-date").with("found", Problem::quote(text.trim())))
    };
    readings.into_iter().map(date).collect()
}

pub fn ambiguous(text: &str, [one, other]: [Date; 2]) -> Message {
    let fault = Message::new("written-ambiguous-date").with("found", Problem::quote(text.trim()));
    fault.with("one", one.to_string()).with("other", other.to_string())
}

pub fn date(text: &str) -> Result<Date, Message> {
    Ok(dates([text])?[0])
}

/// When a form was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp {
    /// In UTC if the text gave its offset, and otherwise on the office's clock.
    pub time: DateTime,
    pub is_utc: bool,
}

impl Timestamp {
    /// Like [`date_readings`], for a date that may be followed by a time.
    pub fn readings(text: &str) -> Option<[Option<Timestamp>; 2]> {
        let text = text.to_lowercase().replace(char::is_whitespace, " ");
        let (date, time) = text.split_once([' ', 't']).unwrap_or((&text, ""));
        let since_midnight = time_of_day(time.trim())?;
        let is_utc = time.contains(['+', '-']) || ["z", "utc", "gmt"].iter().any(|zone| time.ends_with(zone));

        Some(
            date_readings(date.trim_end_matches(','))?
                .map(|date| Some(Timestamp { time: DateTime::from(date?).checked_add(since_midnight).ok()?, is_utc })),
        )
    }
}

/// The time since midnight, in UTC if the text gives its zone: `9:05`, `09:05:03.2Z` or `9:05:03 p. m. GMT-6`.
fn time_of_day(mut text: &str) -> Option<SignedDuration> {
    if text.is_empty() {
        return Some(SignedDuration::ZERO);
    }
    let has_minutes = text.contains(':');
    let time = take_time(&mut text).filter(|time| has_minutes || time.afternoon.is_some())?;
    Some(time.since_midnight()? - zone_offset(text.trim_matches(['.', ' ']))?)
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
            let [day_first, month_first] = Timestamp::readings(text).unwrap();
            assert_eq!(day_first.or(month_first).unwrap().time.to_string(), moment, "{text}");
        }
        for text in ["", "ayer", "14/3", "31/31/2026", "14/3/2026 25:00", "14/3/2026 9", "14/3/2026 9:05 y 10"] {
            assert_eq!(Timestamp::readings(text).unwrap_or_default(), [None; 2], "{text}");
        }
    }
}
