//! Times of day. [`take_time`] is the one parser, and expects letters in lower case.

use std::fmt;
use std::str::FromStr;

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use crate::words::Message;

const NOON: u16 = 12 * 60;

#[derive(Clone, Copy, PartialEq)]
pub struct Time {
    pub minute: u16,
    seconds: Option<SignedDuration>,
    pub afternoon: Option<bool>,
    /// Written like `02:00`, as only a 24-hour clock does.
    padded: bool,
}

impl Time {
    /// Whether nothing in it says which half of the day it is in.
    pub fn is_bare(self) -> bool {
        self.afternoon.is_none() && !self.padded
    }

    /// In minutes since midnight.
    fn exact(self) -> Option<u16> {
        match self.afternoon {
            Some(false) if self.minute >= NOON + 60 => None,
            Some(afternoon) if self.minute < NOON + 60 => Some(self.minute % NOON + if afternoon { NOON } else { 0 }),
            _ => Some(self.minute),
        }
    }

    /// Up to a day.
    pub(super) fn since_midnight(self) -> Option<SignedDuration> {
        let time = SignedDuration::from_mins(self.exact()?.into()) + self.seconds.unwrap_or_default();
        (time <= SignedDuration::from_hours(24)).then_some(time)
    }

    fn milliseconds(self) -> Option<i64> {
        Some(((self.since_midnight()?.as_micros() + 500) / 1000) as i64)
    }
}

pub fn take_while<'a>(rest: &mut &'a str, wanted: fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    taken
}

/// `7`, `7:30`, `7.30`, `7h30`, `0730` or `07:30:15.5`, then perhaps `am` or `p. m.`.
pub fn take_time(rest: &mut &str) -> Option<Time> {
    let digits = take_while(rest, |c| c.is_ascii_digit());
    let (hour, mut minute) = if digits.len() > 2 { digits.split_at(digits.len() - 2) } else { (digits, "00") };
    if digits.len() <= 2 && matches!(rest.as_bytes(), [b':' | b'.' | b'h', b'0'..=b'9', ..]) {
        *rest = &rest[1..];
        minute = take_while(rest, |c| c.is_ascii_digit());
    }
    let seconds = if matches!(rest.as_bytes(), [b':', b'0'..=b'9', ..]) { Some(take_seconds(rest)?) } else { None };
    let hours = hour.parse::<u16>().ok().filter(|hours| *hours <= 24)?;
    let minutes = minute.parse::<u16>().ok().filter(|minutes| minute.len() == 2 && *minutes < 60)?;
    let afternoon = take_half_of_day(rest).or_else(|| (hours == 12 && take_noon(rest)).then_some(true));
    Some(Time { minute: hours * 60 + minutes, seconds, afternoon, padded: hour.starts_with('0') })
}

/// `:15`, perhaps with decimals.
fn take_seconds(rest: &mut &str) -> Option<SignedDuration> {
    *rest = &rest[1..];
    let (whole, mut decimals) = (take_while(rest, |c| c.is_ascii_digit()).parse().ok().filter(|it| *it < 60)?, "");
    if matches!(rest.as_bytes(), [b'.' | b',', b'0'..=b'9', ..]) {
        *rest = &rest[1..];
        decimals = take_while(rest, |c| c.is_ascii_digit());
    }
    Some(SignedDuration::new(whole, format!("{decimals:0<9.9}").parse().ok()?))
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
pub fn take_half_of_day(rest: &mut &str) -> Option<bool> {
    let text = rest.trim_start();
    let after = text.strip_prefix(['a', 'p'])?.trim_start_matches(['.', ' ']).strip_prefix('m')?;
    if after.starts_with(char::is_alphabetic) {
        return None;
    }
    *rest = after;
    Some(text.starts_with('p'))
}

/// Both ends in minutes since midnight. In `11-1 pm` or `9 am-1`, the bare end is the nearest time that fits.
pub fn span(start: Time, end: Time) -> Option<(u16, u16)> {
    let (from, to) = (start.exact()?, end.exact()?);
    Some(match (start.afternoon, end.afternoon) {
        (None, Some(true)) if from + NOON < to => (from + NOON, to),
        (Some(_), None) if to <= from && to < NOON => (from, to + NOON),
        _ => (from, to),
    })
}

pub const MINUTES_A_DAY: u16 = 24 * 60;

/// A time on the wall clock, from `00:00` to `24:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ClockTime(u16);

impl ClockTime {
    pub const DAY_STARTS: Self = Self(0);
    pub const DAY_ENDS: Self = Self(MINUTES_A_DAY);

    /// Minutes since midnight.
    pub fn minutes(self) -> u16 {
        self.0
    }

    /// The start and the end of each span in a text such as `12:00-13:00, 3 a 3:15 p. m.`.
    /// An hour that would come before `earliest` is taken to be in the afternoon, unless it says otherwise.
    pub fn ends_of_spans(text: &str, earliest: Self) -> Option<Vec<Self>> {
        let text = text.to_lowercase().replace(char::is_whitespace, " ");
        let (mut times, mut rest) = (Vec::new(), text.as_str());
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            rest = &rest[start..];
            let mut time = take_time(&mut rest)?;
            if time.is_bare() && time.minute < earliest.0 {
                time.afternoon = Some(true);
            }
            times.push(time);
        }
        let mut ends = Vec::new();
        for pair in times.chunks(2) {
            let (from, to) = span(pair[0], *pair.get(1)?)?;
            ends.extend([Self(from), Self(to)]);
        }
        ends.iter().all(|end| *end <= Self::DAY_ENDS).then_some(ends)
    }

    /// What the clock shows `minutes` later.
    #[must_use]
    pub fn plus(self, minutes: u16) -> Self {
        Self((self.0 + minutes % MINUTES_A_DAY) % MINUTES_A_DAY)
    }
}

impl fmt::Display for ClockTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl TryFrom<String> for ClockTime {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Message> {
        text.parse()
    }
}

impl From<ClockTime> for String {
    fn from(time: ClockTime) -> Self {
        time.to_string()
    }
}

impl FromStr for ClockTime {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let minute = whole_time(text).filter(|time| time.seconds.is_none_or(|it| it.is_zero())).and_then(Time::exact);
        minute.filter(|minute| *minute <= MINUTES_A_DAY).map(Self).ok_or(Message::new("written-expected-clock"))
    }
}

/// A text that is one time and nothing more.
fn whole_time(text: &str) -> Option<Time> {
    let text = text.trim().to_lowercase().replace(char::is_whitespace, " ");
    let mut rest = text.as_str();
    take_time(&mut rest).filter(|_| ["", "h", "hs", "hrs"].contains(&rest.trim_matches([' ', '.'])))
}

/// `0:02:46` in milliseconds, up to a day. `2:46` is not one, since it could be hours or minutes.
pub fn duration(text: &str) -> Option<i64> {
    whole_time(text).filter(|time| time.seconds.is_some() && time.afternoon.is_none())?.milliseconds()
}

/// The milliseconds since midnight of `9am`, `8:02`, `08:02:47`, `8:02:47 p. m.` or `2027-02-01 08:02:47`.
pub fn time_of_day(text: &str) -> Option<i64> {
    let Some(colon) = text.find(':') else {
        return whole_time(text).filter(|time| time.afternoon.is_some())?.milliseconds();
    };
    let date_ends = text[..colon].rfind([' ', 'T']).map_or(0, |space| space + 1);
    whole_time(&text[date_ends..])?.milliseconds()
}
