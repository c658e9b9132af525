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

/// A stretch of one day, in minutes since midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "(Day, u16, u16)", into = "(Day, u16, u16)")]
pub struct Meeting {
    day: Day,
    start: u16,
    end: u16,
}

impl Meeting {
    /// `None` unless it ends after it starts, and by midnight.
    pub fn new(day: Day, start: u16, end: u16) -> Option<Self> {
        (start < end && end <= MINUTES_A_DAY).then_some(Self { day, start, end })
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

    /// The stretch that both meetings take up. One that starts as the other ends shares none.
    #[inline]
    pub fn overlap(self, other: Self) -> Option<Self> {
        Self::new(self.day, self.start.max(other.start), self.end.min(other.end)).filter(|_| self.day == other.day)
    }
}

impl TryFrom<(Day, u16, u16)> for Meeting {
    type Error = &'static str;

    fn try_from((day, start, end): (Day, u16, u16)) -> Result<Self, Self::Error> {
        Self::new(day, start, end).ok_or("a meeting ends after it starts, and by midnight")
    }
}

impl From<Meeting> for (Day, u16, u16) {
    fn from(meeting: Meeting) -> Self {
        (meeting.day, meeting.start, meeting.end)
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
