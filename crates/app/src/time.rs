//! Instants as people read and type them, in a place's time zone.

use std::borrow::Borrow;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{self, DateOrder};

/// A time zone, stored by its IANA name.
#[derive(Clone, Debug)]
pub struct Zone(pub TimeZone);

impl Default for Zone {
    fn default() -> Self {
        Self(TimeZone::UTC)
    }
}

impl Zone {
    pub fn named(name: &str) -> Option<Self> {
        TimeZone::get(name).ok().filter(|zone| zone.iana_name().is_some()).map(Self)
    }

    pub fn name(&self) -> &str {
        self.0.iana_name().unwrap_or("UTC")
    }

    /// The zones to choose from in a form, as values and labels, the Americas first. This one is always among them.
    pub fn options(&self) -> Vec<(String, String)> {
        const REGIONS: [&str; 7] = ["Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Pacific/"];
        let all = jiff::tz::db().available().map(|name| name.to_string());
        let mut names: Vec<_> = all.filter(|name| REGIONS.iter().any(|region| name.starts_with(region))).collect();
        names.extend(["UTC".to_owned(), self.name().to_owned()]);
        names.sort_by_cached_key(|name| (!name.starts_with("America/"), name.clone()));
        names.dedup();
        names.into_iter().map(|name| (name.clone(), name.replace('_', " "))).collect()
    }

    /// What a wall clock here shows at that instant.
    pub fn local(&self, moment: impl Borrow<Moment>) -> DateTime {
        self.0.to_datetime(timestamp(*moment.borrow()))
    }

    /// The last instant of the day that comes `days` after this one's.
    pub fn end_of_day(&self, moment: Moment, days: u32) -> Moment {
        let day = self.local(moment).date().saturating_add(jiff::SignedDuration::from_hours(24 * i64::from(days)));
        self.0.to_timestamp(day.at(23, 59, 59, 999_000_000)).map_or(moment, |end| Moment(end.as_millisecond()))
    }

    /// `14:05`
    pub fn clock(&self, moment: impl Borrow<Moment>) -> String {
        self.local(moment).strftime("%H:%M").to_string()
    }

    /// The value of a `datetime-local` input.
    pub fn to_input(&self, moment: impl Borrow<Moment>) -> String {
        let local = self.local(moment);
        local.strftime(if local.second() == 0 { "%Y-%m-%dT%H:%M" } else { "%Y-%m-%dT%H:%M:%S" }).to_string()
    }

    /// An RFC 3339 instant, or a date and time on a wall clock here. Nothing typed is `None`.
    pub fn read(&self, typed: &str) -> Result<Option<Moment>, Message> {
        let typed = typed.trim();
        if typed.is_empty() {
            return Ok(None);
        }
        let read = written::Timestamp::readings(typed).and_then(|both| DateOrder::of([&both]).choose(both).transpose());
        let written::Timestamp { time, is_utc } = match read {
            Some(read) => read.map_err(|both| written::ambiguous(typed, both.map(|it| it.time.date())))?,
            None => return Err(Message::new("field-date-time")),
        };
        let instant = if is_utc { TimeZone::UTC.to_timestamp(time) } else { self.0.to_timestamp(time) };
        instant.map(|instant| Some(Moment(instant.as_millisecond()))).map_err(|_| Message::new("field-date-time"))
    }

    /// `4 de marzo de 2027`, in any language.
    pub fn date(&self, moment: impl Borrow<Moment>) -> Message {
        let local = self.local(moment);
        let month = Message::new("month").with("month", i32::from(local.month()));
        Message::new("date")
            .with("day", i32::from(local.day()))
            .with("month", month)
            .with("year", local.year().to_string())
    }

    /// `4 de marzo de 2027, 14:05`, in any language.
    pub fn date_time(&self, moment: impl Borrow<Moment>) -> Message {
        Message::new("date-time").with("date", self.date(moment.borrow())).with("time", self.clock(moment))
    }
}

impl Serialize for Zone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom("unknown time zone"))
    }
}

/// An instant for the API, in UTC.
pub fn rfc3339(moment: Moment) -> String {
    timestamp(moment).to_string()
}

fn timestamp(moment: Moment) -> Timestamp {
    Timestamp::from_millisecond(moment.0).unwrap_or(if moment.0 < 0 { Timestamp::MIN } else { Timestamp::MAX })
}
