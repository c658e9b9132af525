//! Dates and times of day as people write them. Letters are expected in lower case.

use jiff::civil::Date;

const NOON: u16 = 12 * 60;

/// The date with the day before the month, and with the month before the day. A year in front leaves no doubt.
pub fn date_readings(text: &str) -> Option<[Option<Date>; 2]> {
    let parts: Vec<&str> = text.split(['/', '-', '.']).collect();
    let [first, second, third] = parts[..] else { return None };
    let ways =
        if first.len() == 4 { [[first, second, third]; 2] } else { [[third, second, first], [third, first, second]] };
    Some(ways.map(|[year, month, day]| {
        let year = year.parse::<i16>().ok().map(|year| if year < 100 { 2000 + year } else { year })?;
        Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
    }))
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Time {
    pub(crate) minute: u16,
    pub(crate) afternoon: Option<bool>,
    /// Written like `02:00`, as only a 24-hour clock does.
    padded: bool,
}

impl Time {
    /// Whether nothing in it says which half of the day it is in.
    pub(crate) fn is_bare(self) -> bool {
        self.afternoon.is_none() && !self.padded
    }
}

pub(crate) fn take_while<'a>(rest: &mut &'a str, wanted: fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    taken
}

/// `7`, `7:30`, `7.30`, `7h30`, `0730` or `07:30:00`, then perhaps `am` or `p. m.`.
pub(crate) fn take_time(rest: &mut &str) -> Option<Time> {
    let digits = take_while(rest, |c| c.is_ascii_digit());
    let (hour, mut minute) = if digits.len() > 2 { digits.split_at(digits.len() - 2) } else { (digits, "00") };
    if digits.len() <= 2 && matches!(rest.as_bytes(), [b':' | b'.' | b'h', b'0'..=b'9', ..]) {
        *rest = &rest[1..];
        minute = take_while(rest, |c| c.is_ascii_digit());
        *rest = rest.strip_prefix(":00").unwrap_or(rest);
    }
    let hours = hour.parse::<u16>().ok().filter(|hours| *hours <= 24)?;
    let minutes = minute.parse::<u16>().ok().filter(|minutes| minute.len() == 2 && *minutes < 60)?;
    let afternoon = take_half_of_day(rest).or_else(|| (hours == 12 && take_noon(rest)).then_some(true));
    Some(Time { minute: hours * 60 + minutes, afternoon, padded: hour.starts_with('0') })
}

/// Whether the text goes on with the `m.` or `m. d.` of noon, in a place where `M` cannot be the next meeting's day.
fn take_noon(rest: &mut &str) -> bool {
    let text = rest.trim_start_matches(' ');
    let Some(after) = ["m. d", "m.d", "md", "m"].iter().find_map(|noon| text.strip_prefix(noon)) else { return false };
    let next = after.trim_start_matches(['.', ' ']);
    let ends_meeting = next.is_empty() || next.starts_with([';', '\r', '\n']) || after.starts_with(".,");
    let until = ["-", "–", "a ", "hasta "].iter().find_map(|until| next.strip_prefix(until));
    let is_noon = ends_meeting || until.is_some_and(|end| end.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    if is_noon {
        *rest = after;
    }
    is_noon
}

/// Whether the text goes on with `pm` or with `am`, in any of their spellings.
pub(crate) fn take_half_of_day(rest: &mut &str) -> Option<bool> {
    let text = rest.trim_start();
    let after = text.strip_prefix(['a', 'p'])?.trim_start_matches(['.', ' ']).strip_prefix('m')?;
    if after.starts_with(char::is_alphabetic) {
        return None;
    }
    *rest = after;
    Some(text.starts_with('p'))
}

/// Both ends in minutes since midnight. In `11-1 pm` or `9 am-1`, the bare end is the nearest time that fits.
pub(crate) fn span(start: Time, end: Time) -> Option<(u16, u16)> {
    let exact = |time: Time| match time.afternoon {
        Some(false) if time.minute >= NOON + 60 => None,
        Some(afternoon) if time.minute < NOON + 60 => Some(time.minute % NOON + if afternoon { NOON } else { 0 }),
        _ => Some(time.minute),
    };
    let (from, to) = (exact(start)?, exact(end)?);
    Some(match (start.afternoon, end.afternoon) {
        (None, Some(true)) if from + NOON < to && !start.padded => (from + NOON, to),
        (Some(_), None) if to <= from && to < NOON => (from, to + NOON),
        _ => (from, to),
    })
}
