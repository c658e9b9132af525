//! When a branch is open on one day. This is stored in events.

use serde::{Deserialize, Serialize};

use super::{DAY, MINUTE, Promise, is_default};
use crate::ledger::Moment;

/// One open day, worked out from the branch's calendar.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hours {
    pub issues_from: Moment,
    pub opens: Moment,
    pub closes: Moment,
    /// The midnight at which the next open day takes over.
    pub ends: Moment,
    /// In order, and apart from one another. An early closing may leave some after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub breaks: Vec<Break>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: DayKindId,
    /// The wait that the day is judged by. It is 0 in days that were stored without it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limit_minutes: u32,
}

/// Days of one kind, such as pension days, learn from each other. The default is the ordinary day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DayKindId(pub u16);

/// A closure between two opening spans. Nobody is called, and tickets are still issued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Break {
    pub from: Moment,
    pub until: Moment,
}

impl Hours {
    pub(super) fn is_sound(&self) -> bool {
        [self.issues_from, self.opens, self.closes, self.ends].is_sorted()
            && self.breaks.iter().flat_map(|it| [it.from, it.until]).is_sorted()
    }

    /// The day's first midnight. It counts back from the second, because clocks change before dawn.
    pub fn starts(&self) -> Moment {
        Moment(self.ends.0 - DAY)
    }

    /// The break under way at `moment`, unless the branch closes before it ends.
    pub fn break_at(&self, moment: Moment) -> Option<Break> {
        self.breaks.iter().copied().find(|it| it.from <= moment && moment < it.until && it.until < self.closes)
    }

    /// When the doors close for the day: a break that lasts until closing is the closing.
    pub fn last_closing(&self) -> Moment {
        let last_break = self.breaks.iter().find(|it| it.from < self.closes && self.closes <= it.until);
        last_break.map_or(self.closes, |it| it.from)
    }

    /// The first moment, from `moment` on, that is neither before opening nor in a break.
    pub fn next_open(&self, moment: Moment) -> Moment {
        let mut moment = moment.max(self.opens);
        while let Some(closure) = self.break_at(moment) {
            moment = closure.until;
        }
        moment
    }

    /// The milliseconds from opening to `moment`, leaving out breaks.
    pub(super) fn open_time(&self, moment: Moment) -> i64 {
        let closed: i64 = self.full_breaks().map(|it| (it.until.min(moment).0 - it.from.0).max(0)).sum();
        moment.0 - self.opens.0 - closed
    }

    /// The inverse of `open_time`. It never falls in a break.
    pub(super) fn after_open_time(&self, open_time: i64) -> Moment {
        let skip = |moment: i64, it: &Break| if moment >= it.from.0 { moment + it.until.0 - it.from.0 } else { moment };
        Moment(self.full_breaks().fold(self.opens.0 + open_time, skip))
    }

    fn full_breaks(&self) -> impl Iterator<Item = &Break> {
        self.breaks.iter().filter(|it| it.until < self.closes)
    }

    /// A promise that was made for an earlier day or other hours, moved into these. No time moves earlier.
    pub(super) fn fit(&self, promise: Promise) -> Promise {
        let days = (self.ends.0 - 1 - promise.not_before.0).max(0) / DAY;
        let moved = |time: Moment| self.next_open(Moment(time.0 + days * DAY).min(self.closes)).max(time);
        let not_before = moved(promise.not_before);
        if not_before == promise.not_before && moved(promise.probably_by) == promise.probably_by {
            return promise;
        }
        let soonest = self.next_open(Moment(not_before.0 + 2 * MINUTE)).min(self.closes).max(not_before);
        let probably_by = moved(promise.probably_by).max(soonest);
        Promise { not_before, probably_by, ..promise.map(moved) }
    }

    /// Whether both are for one date, perhaps in different time zones.
    pub fn is_same_day(&self, other: &Self) -> bool {
        (self.ends.0 - other.ends.0).abs() < DAY / 2
    }

    /// When as much open time will have passed in `new` as these hours leave between `now` and `time`, or else `latest`.
    /// Within a day, no time moves earlier.
    pub(super) fn shift(&self, time: Moment, new: &Self, now: Moment, latest: Moment) -> Moment {
        let left = self.open_time(time) - self.open_time(now.max(self.opens));
        let shifted = new.after_open_time(new.open_time(now.max(new.opens)) + left.max(0));
        let shifted = new.next_open(shifted.min(latest));
        match self.is_same_day(new) {
            true if time <= now => time,
            true => shifted.max(time),
            false => shifted,
        }
    }

    /// These hours after the calendar's own for the day change from `old` to `new`. A closing that the manager set for
    /// this day alone stays.
    #[must_use]
    pub fn following(&self, old: &Self, new: Self) -> Self {
        if self.ends != new.ends || self.closes == old.closes {
            return new;
        }
        let opens = new.opens.min(self.closes);
        Self { issues_from: new.issues_from.min(opens), opens, closes: self.closes, ..new }
    }
}
