//! Weekly meetings, and when they clash.

use serde::{Deserialize, Serialize};

const MINUTES_A_DAY: u16 = 24 * 60;

/// A day of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Day {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Day {
    /// From Monday. `day as usize` is a day's index here.
    pub const ALL: [Self; 7] =
        [Self::Monday, Self::Tuesday, Self::Wednesday, Self::Thursday, Self::Friday, Self::Saturday, Self::Sunday];
}

/// The first and the last day of a course that lasts only part of the term, each as a number such as 20270326.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Dates(u32, u32);

impl Dates {
    /// The whole term.
    pub const ALWAYS: Self = Self(0, u32::MAX);

    /// An end that is not given is the term's. `None` if the last day comes before the first.
    pub fn new(first: Option<u32>, last: Option<u32>) -> Option<Self> {
        Some(Self(first.unwrap_or(0), last.unwrap_or(u32::MAX))).filter(|dates| dates.0 <= dates.1)
    }

    /// The first day and the last, where they are given.
    pub fn ends(self) -> [Option<u32>; 2] {
        [Some(self.0).filter(|day| *day != 0), Some(self.1).filter(|day| *day != u32::MAX)]
    }

    fn is_always(&self) -> bool {
        *self == Self::ALWAYS
    }
}

impl Default for Dates {
    fn default() -> Self {
        Self::ALWAYS
    }
}

/// A stretch of one day of the week, in minutes since midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "StoredMeeting", into = "StoredMeeting")]
pub struct Meeting {
    day: Day,
    start: u16,
    end: u16,
    dates: Dates,
}

impl Meeting {
    /// `None` unless it ends after it starts, and by midnight.
    pub fn new(day: Day, start: u16, end: u16) -> Option<Self> {
        (start < end && end <= MINUTES_A_DAY).then_some(Self { day, start, end, dates: Dates::ALWAYS })
    }

    /// The day on which it is held.
    pub fn day(self) -> Day {
        self.day
    }

    /// Its first minute.
    pub fn start(self) -> u16 {
        self.start
    }

    /// The minute at which another meeting may start.
    pub fn end(self) -> u16 {
        self.end
    }

    /// The part of the term in which it is held.
    pub fn dates(self) -> Dates {
        self.dates
    }

    /// The same meeting, held only on these dates.
    #[must_use]
    pub fn during(self, dates: Dates) -> Self {
        Self { dates, ..self }
    }

    /// The stretch that both meetings take up. One that starts as the other ends shares none, and nor does one whose
    /// first day comes after the other's last.
    #[inline]
    pub fn overlap(self, other: Self) -> Option<Self> {
        let together = self.day == other.day && self.dates.0 <= other.dates.1 && other.dates.0 <= self.dates.1;
        Self::new(self.day, self.start.max(other.start), self.end.min(other.end)).filter(|_| together)
    }

    fn covers(self, other: Self) -> bool {
        let (hours, dates) = (self.start <= other.start && other.end <= self.end, (self.dates, other.dates));
        self.day == other.day && hours && dates.0.0 <= dates.1.0 && dates.1.1 <= dates.0.1
    }
}

#[derive(Serialize, Deserialize)]
struct StoredMeeting(Day, u16, u16, #[serde(default, skip_serializing_if = "Dates::is_always")] Dates);

impl TryFrom<StoredMeeting> for Meeting {
    type Error = &'static str;

    fn try_from(StoredMeeting(day, start, end, dates): StoredMeeting) -> Result<Self, Self::Error> {
        Ok(Self { dates, ..Self::new(day, start, end).ok_or("a meeting ends after it starts, and by midnight")? })
    }
}

impl From<Meeting> for StoredMeeting {
    fn from(meeting: Meeting) -> Self {
        Self(meeting.day, meeting.start, meeting.end, meeting.dates)
    }
}

/// The meetings of a week, in order. With none, it clashes with nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Meeting>")]
pub struct Timetable(Vec<Meeting>);

impl Timetable {
    /// From the first of the week, without repeats.
    pub fn meetings(&self) -> &[Meeting] {
        &self.0
    }

    /// The same meetings, held only on these dates.
    #[must_use]
    pub fn during(&self, dates: Dates) -> Self {
        self.0.iter().map(|meeting| meeting.during(dates)).collect()
    }

    /// Those that all its meetings have. `None` if they differ.
    pub fn dates(&self) -> Option<Dates> {
        let first = self.0.first().map_or(Dates::ALWAYS, |meeting| meeting.dates);
        self.0.iter().all(|meeting| meeting.dates == first).then_some(first)
    }

    /// The meetings of both.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).copied().collect()
    }

    /// How long it meets in its fullest week.
    pub(super) fn weekly_minutes(&self) -> u32 {
        let on = |day: u32| self.0.iter().filter(move |meeting| (meeting.dates.0..=meeting.dates.1).contains(&day));
        let minutes = |meeting: &Meeting| on(meeting.dates.0).map(|it| u32::from(it.end - it.start)).sum();
        self.0.iter().map(minutes).max().unwrap_or(0)
    }

    /// Whether each of the other's meetings falls within one of these.
    pub(super) fn covers(&self, other: &Self) -> bool {
        other.0.iter().all(|theirs| self.0.iter().any(|mine| mine.covers(*theirs)))
    }

    /// A stretch that both timetables take up, the first of this one's meetings to have any.
    #[inline]
    pub fn clash(&self, other: &Self) -> Option<Meeting> {
        self.0.iter().find_map(|mine| other.0.iter().find_map(|theirs| mine.overlap(*theirs)))
    }

    /// Whether nobody could attend both.
    #[inline]
    pub fn clashes(&self, other: &Self) -> bool {
        self.clash(other).is_some()
    }
}

impl From<Vec<Meeting>> for Timetable {
    fn from(mut meetings: Vec<Meeting>) -> Self {
        meetings.sort_unstable();
        meetings.dedup();
        Self(meetings)
    }
}

impl FromIterator<Meeting> for Timetable {
    fn from_iter<I: IntoIterator<Item = Meeting>>(meetings: I) -> Self {
        Vec::from_iter(meetings).into()
    }
}
