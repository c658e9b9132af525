//! Times of day, such as `08:30`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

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

    /// What the clock shows `minutes` later.
    #[must_use]
    pub fn plus(self, minutes: u16) -> Self {
        Self((self.0 + minutes % MINUTES_A_DAY) % MINUTES_A_DAY)
    }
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
