//! Times of day, such as `08:30`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ventanilla_rules::line::live::{DAY, HOUR, MINUTE, SECOND};

use crate::times::{span, take_time};
use crate::words::Message;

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

/// `0:02:46` in milliseconds, up to a day. `2:46` is not one, since it could be hours or minutes.
pub(super) fn duration(text: &str) -> Option<i64> {
    since_zero(text).filter(|_| text.matches(':').count() == 2)
}

/// The milliseconds since midnight of `8:02`, `08:02:47`, `8:02:47 p. m.` or `2027-02-01 08:02:47`.
pub(super) fn time_of_day(text: &str) -> Option<i64> {
    let date_ends = text[..text.find(':')?].rfind([' ', 'T']).map_or(0, |space| space + 1);
    let text = &text[date_ends..];
    let (digits, half) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (time, half) = (since_zero(digits.trim_end())?, half.to_lowercase().replace(|c: char| !c.is_alphabetic(), ""));
    match half.as_str() {
        "" => Some(time),
        _ if !(HOUR..13 * HOUR).contains(&time) => None,
        "am" => Some(time % (12 * HOUR)),
        "pm" => Some(time % (12 * HOUR) + 12 * HOUR),
        _ => None,
    }
}

/// `H:MM` or `H:MM:SS`, whose seconds may have decimals.
fn since_zero(text: &str) -> Option<i64> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "00"));
    let (hours, minutes) =
        (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok().filter(|it| *it < 60 && minutes.len() == 2)?);
    let seconds = seconds.replace(',', ".").parse::<f64>().ok().filter(|seconds| (0.0..60.0).contains(seconds))?;
    let time = i64::from(hours) * HOUR + i64::from(minutes) * MINUTE + (seconds * SECOND as f64).round() as i64;
    (time <= DAY).then_some(time)
}

impl FromStr for ClockTime {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let read = || {
            let (hour, minute) = text.trim().split_once(':').filter(|(_, minute)| minute.len() == 2)?;
            let (hour, minute) = (hour.parse::<u8>().ok()?, minute.parse::<u8>().ok()?);
            let minutes = u16::from(hour) * 60 + u16::from(minute);
            (minute < 60 && minutes <= MINUTES_A_DAY).then_some(Self(minutes))
        };
        read().ok_or(Message::new("line-expected-clock"))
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
