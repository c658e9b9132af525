//! When a branch is open, in its own time zone.

use std::collections::BTreeSet;
use std::iter;

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Break, Hours};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::ClockTime;

use crate::Zone;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calendar {
    pub time_zone: Zone,
    /// From Monday to Sunday.
    pub week: [Option<Opening>; 7],
    /// For each day of the week, the closures between its opening spans, in order.
    #[serde(default)]
    pub breaks: [Vec<Closure>; 7],
    pub holidays: BTreeSet<Date>,
    /// How long before opening the first ticket is issued.
    pub early_minutes: u16,
    /// The manager is told of waits longer than this.
    pub wait_limit_minutes: u32,
    /// Each at the place before its id.
    pub kinds: Vec<super::day_kinds::DayKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub opens: ClockTime,
    pub closes: ClockTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Closure {
    pub from: ClockTime,
    pub until: ClockTime,
}

const MAX_BREAKS: usize = 6;

impl Opening {
    /// The breaks in a text such as `12:00-13:00, 3 a 3:15 pm`.
    pub fn breaks(self, typed: &str) -> Result<Vec<Closure>, Message> {
        let times = ClockTime::ends_of_spans(typed, self.opens)
            .filter(|times| times.is_empty() == typed.trim().is_empty())
            .filter(|times| times.len() <= 2 * MAX_BREAKS)
            .ok_or(Message::new("line-expected-breaks").with("max", MAX_BREAKS))?;
        if !iter::once(&self.opens).chain(&times).chain([&self.closes]).is_sorted_by(|a, b| a < b) {
            return Err(Message::new("line-breaks-out-of-order"));
        }
        Ok(times.chunks(2).map(|pair| Closure { from: pair[0], until: pair[1] }).collect())
    }

    pub fn new(opens: ClockTime, closes: ClockTime) -> Result<Self, Message> {
        if opens < closes { Ok(Self { opens, closes }) } else { Err(Message::new("line-closes-before-opening")) }
    }
}

impl Calendar {
    pub fn new(time_zone: Zone, week: [Option<Opening>; 7]) -> Self {
        Self {
            time_zone,
            week,
            breaks: Default::default(),
            holidays: BTreeSet::new(),
            early_minutes: 30,
            wait_limit_minutes: 30,
            kinds: Vec::new(),
        }
    }

    pub(super) fn is_open_on(&self, date: Date) -> bool {
        self.week[date.weekday().to_monday_zero_offset() as usize].is_some() && !self.holidays.contains(&date)
    }

    pub fn date_of(&self, hours: &Hours) -> Date {
        self.time_zone.local(hours.opens).date()
    }

    /// The open day that `now` falls on, or else the next one. There is none if every day of the week is closed.
    pub fn day_at(&self, now: Moment) -> Option<Hours> {
        let dates = iter::successors(Some(self.time_zone.local(now).date()), |date| date.tomorrow().ok());
        // Each holiday can put the next open day off by a week at most.
        let mut soon = dates.take(7 * (self.holidays.len() + 1) + 1);
        soon.find_map(|date| self.hours_on(date).filter(|hours| now < hours.ends))
    }

    /// When the branch's clocks show `time` on `date`.
    pub fn moment(&self, date: Date, time: ClockTime) -> Option<Moment> {
        let local = DateTime::from(date).checked_add(SignedDuration::from_mins(time.minutes().into())).ok()?;
        Some(Moment(self.time_zone.0.to_timestamp(local).ok()?.as_millisecond()))
    }

    pub fn hours_on(&self, date: Date) -> Option<Hours> {
        let weekday = date.weekday().to_monday_zero_offset() as usize;
        let (opening, kind) = (self.week[weekday].filter(|_| self.is_open_on(date))?, self.kind_on(date));
        let at = |time| self.moment(date, time);
        // A time that the clocks skip counts as an hour later, which could put it after the next one.
        let closes = at(opening.closes)?;
        let opens = at(opening.opens)?.min(closes);
        let issues_from = opens.plus_seconds(-60 * i64::from(self.early_minutes)).max(at(ClockTime::DAY_STARTS)?);
        let mut breaks: Vec<Break> = Vec::new();
        for closure in &self.breaks[weekday] {
            let from = at(closure.from)?.max(breaks.last().map_or(opens, |last| last.until));
            breaks.push(Break { from, until: at(closure.until)?.max(from) });
        }
        Some(Hours {
            issues_from: issues_from.min(opens),
            opens,
            closes,
            breaks,
            kind,
            limit_minutes: self.limit_of(kind),
            ends: at(ClockTime::DAY_ENDS)?.max(closes),
        })
    }
}

/// A closing time from a browser's time field, which has no `24:00`.
pub fn closing_time(typed: &str) -> Result<ClockTime, Message> {
    typed.parse().map(|time| if time == ClockTime::DAY_STARTS { ClockTime::DAY_ENDS } else { time })
}

#[cfg(test)]
mod tests {
    use ventanilla_rules::line::live::HOUR;

    use super::*;

    fn calendar(zone: &str, opens: &str, closes: &str, days: usize) -> Calendar {
        let opening = Opening { opens: opens.parse().unwrap(), closes: closes.parse().unwrap() };
        let week = std::array::from_fn(|day| (day < days).then_some(opening));
        Calendar::new(Zone::named(zone).unwrap(), week)
    }

    fn at(text: &str) -> Moment {
        Moment(text.parse::<jiff::Timestamp>().unwrap().as_millisecond())
    }

    #[test]
    fn a_day_lasts_until_the_branchs_own_midnight() {
        let hours = calendar("America/Costa_Rica", "08:00", "16:00", 5).day_at(at("2027-03-02T05:59Z")).unwrap();
        assert_eq!(hours.issues_from, at("2027-03-01T07:30-06:00"));
        assert_eq!((hours.closes, hours.ends), (at("2027-03-01T16:00-06:00"), at("2027-03-02T00:00-06:00")));
    }

    #[test]
    fn breaks_are_read_on_either_clock() {
        let opening = Opening { opens: "08:00".parse().unwrap(), closes: "18:00".parse().unwrap() };
        for (typed, meaning) in [
            ("12:30 a 2:00 pm", "12:30-14:00"),
            ("de 12 m. a 2 p. m.", "12:00-14:00"),
            ("12-2", "12:00-14:00"),
            ("10-10.15, 1-2 PM", "10:00-10:15 13:00-14:00"),
        ] {
            let read: Vec<_> =
                opening.breaks(typed).unwrap().iter().map(|it| format!("{}-{}", it.from, it.until)).collect();
            assert_eq!(read.join(" "), meaning, "{typed}");
        }
        for typed in ["12", "almuerzo", "12:00-02:00", "11-10", "7 am-9"] {
            assert!(opening.breaks(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn weekends_and_holidays_are_skipped() {
        let mut calendar = calendar("America/Bogota", "08:00", "16:00", 5);
        calendar.holidays.insert("2027-03-22".parse().unwrap());
        assert_eq!(calendar.day_at(at("2027-03-20T00:00-05:00")).unwrap().opens, at("2027-03-23T08:00-05:00"));
        calendar.week = [None; 7];
        assert_eq!(calendar.day_at(at("2027-03-20T00:00-05:00")), None);
    }

    #[test]
    fn days_follow_one_another_through_changes_of_the_clocks() {
        // Chile and Cuba change theirs at midnight.
        for zone in ["America/Santiago", "America/Havana", "Europe/Madrid"] {
            let calendar = calendar(zone, "00:00", "24:00", 7);
            let first = calendar.day_at(at("2024-01-01T12:00Z"));
            let year: Vec<Hours> = iter::successors(first, |day| calendar.day_at(day.ends)).take(365).collect();

            assert!(year.windows(2).all(|days| days[0].closes == days[1].opens), "{zone}");
            let lengths: BTreeSet<i64> = year.iter().map(|day| (day.closes.0 - day.opens.0) / HOUR).collect();
            assert_eq!(lengths, [23, 24, 25].into(), "{zone}");
        }
    }
}
