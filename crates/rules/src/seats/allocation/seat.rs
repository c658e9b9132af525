//! A seat in a course: one group of each of its activities.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Timetable;

/// The most activities that a course may have, such as a lecture, a lab and a workshop.
pub const MAX_ACTIVITIES: usize = 4;
const UNUSED: u32 = u32::MAX;

/// The indexes of its groups, in the order of their activities. A seat in one group is stored as that number.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "StoredSeat", into = "StoredSeat")]
pub struct Seat([u32; MAX_ACTIVITIES]);

impl Seat {
    /// In no group.
    pub const NONE: Self = Self([UNUSED; MAX_ACTIVITIES]);

    /// In the order of their activities.
    #[inline]
    pub fn groups(self) -> impl Iterator<Item = usize> + Clone {
        self.0.into_iter().take_while(|group| *group != UNUSED).map(|group| group as usize)
    }

    /// Whether this is one of its groups.
    #[inline]
    pub fn contains(self, group: usize) -> bool {
        self.0.iter().any(|own| *own as usize == group)
    }

    /// Whether it has no group.
    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    /// With one more group. Past [`MAX_ACTIVITIES`], it stays as it is.
    #[inline]
    #[must_use]
    pub fn and(mut self, group: usize) -> Self {
        if let Some(unused) = self.0.iter_mut().find(|own| **own == UNUSED) {
            *unused = group as u32;
        }
        self
    }

    /// Its groups that `other` does not have.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        self.groups().filter(|group| !other.contains(*group)).collect()
    }

    /// The first way to pick one group from each list with no clash among them. With no list there is none.
    pub fn first_fitting<'a>(lists: &[Vec<usize>], timetable: &impl Fn(usize) -> &'a Timetable) -> Option<Self> {
        let is_possible = !lists.is_empty() && lists.iter().all(|list| !list.is_empty());
        is_possible.then(|| Self::NONE.completed(lists, timetable))?
    }

    fn completed<'a>(self, lists: &[Vec<usize>], timetable: &impl Fn(usize) -> &'a Timetable) -> Option<Self> {
        let Some((list, later)) = lists.split_first() else { return Some(self) };
        let fits = |group: &&usize| !self.groups().any(|own| timetable(own).clashes(timetable(**group)));
        list.iter().filter(fits).find_map(|group| self.and(*group).completed(later, timetable))
    }
}

impl Default for Seat {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<usize> for Seat {
    fn from(group: usize) -> Self {
        Self::NONE.and(group)
    }
}

impl FromIterator<usize> for Seat {
    fn from_iter<I: IntoIterator<Item = usize>>(groups: I) -> Self {
        groups.into_iter().fold(Self::NONE, Self::and)
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.groups()).finish()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredSeat {
    One(u32),
    Several(Vec<u32>),
}

impl TryFrom<StoredSeat> for Seat {
    type Error = &'static str;

    fn try_from(stored: StoredSeat) -> Result<Self, Self::Error> {
        let groups = match &stored {
            StoredSeat::One(group) => std::slice::from_ref(group),
            StoredSeat::Several(groups) => groups,
        };
        let is_sound = (1..=MAX_ACTIVITIES).contains(&groups.len()) && !groups.contains(&UNUSED);
        is_sound.then(|| groups.iter().map(|group| *group as usize).collect()).ok_or("a seat has one to four groups")
    }
}

impl From<Seat> for StoredSeat {
    fn from(seat: Seat) -> Self {
        match seat.0 {
            [group, UNUSED, ..] => Self::One(group),
            _ => Self::Several(seat.groups().map(|group| group as u32).collect()),
        }
    }
}
