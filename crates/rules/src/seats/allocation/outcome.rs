//! Why each request ended as it did, in terms that name no other student.

use serde::{Deserialize, Serialize};

use super::search::Chosen;
use super::{Group, Meeting, Student};

/// What became of one request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The seat given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<usize>,
    /// Each group that the student would rather have had, best first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misses: Vec<Miss>,
    /// The student's cap, if their more important requests had already reached it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cap: Option<u32>,
    /// It combines with the student's other requests in too many ways to settle, and so got no seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsettled: bool,
    /// The seat was given after all the turns, because of a group change.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub vacated: bool,
}

/// A group that a student wanted and did not get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Miss {
    /// The group wanted.
    pub group: usize,
    /// What stood in the way.
    pub obstacle: Obstacle,
}

/// What kept a student out of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// Its seats were gone by their turn.
    Full {
        /// The seats that it offered.
        seats: u32,
        /// Their place, from 1, among those who got one of the seats or found them gone.
        position: u32,
    },
    /// Its seats were given before the request came up, which was after others that rank below it.
    Gone,
    /// It meets while they are elsewhere.
    Clash {
        /// Where they are then.
        with: Commitment,
        /// The stretch that both take up.
        at: Meeting,
    },
}

/// Something that takes up a student's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Commitment {
    /// The group in which they got a seat.
    Seat(usize),
    /// An index into [`Student::enrolled`].
    Enrolled(usize),
}

/// An outcome in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// They got a seat.
    Assigned,
    /// Some group was full, and any others clashed.
    Full,
    /// Every group clashed.
    Clash,
    /// They had as many seats as they may get, or asked for more than can be settled.
    Limit,
}

impl Outcome {
    /// The outcome in one word.
    pub fn verdict(&self) -> Verdict {
        let clashed = |miss: &Miss| matches!(miss.obstacle, Obstacle::Clash { .. });
        match self {
            Self { group: Some(_), .. } => Verdict::Assigned,
            Self { cap: Some(_), .. } | Self { unsettled: true, .. } => Verdict::Limit,
            Self { misses, .. } if !misses.is_empty() && misses.iter().all(clashed) => Verdict::Clash,
            _ => Verdict::Full,
        }
    }

    pub(super) fn take_vacated(&mut self, group: usize) {
        self.misses.truncate(self.misses.iter().position(|miss| miss.group == group).unwrap_or(0));
        (self.group, self.cap, self.vacated) = (Some(group), None, true);
    }
}

/// How many students have come for each group so far, whether or not they found a seat.
pub(super) struct Lines<'a> {
    groups: &'a [Group],
    lengths: Vec<u32>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(groups: &'a [Group]) -> Self {
        Self { groups, lengths: vec![0; groups.len()] }
    }

    pub(super) fn has_seat(&self, group: usize) -> bool {
        self.lengths[group] < self.groups[group].seats
    }

    /// Hands a student the `seats` that they chose, and says what kept them from anything better.
    pub(super) fn serve(&mut self, student: &Student, Chosen { seats, unsettled }: &Chosen) -> Vec<Outcome> {
        let outcomes = student.requests.iter().zip(seats).enumerate().map(|(index, (request, &group))| {
            if !request.eligible || unsettled.contains(&index) {
                return Outcome { unsettled: request.eligible, ..Outcome::default() };
            }
            let held = seats[..index].iter().flatten().count();
            if let Some(cap) = student.cap.filter(|cap| held >= *cap as usize) {
                return Outcome { cap: Some(cap), ..Outcome::default() };
            }
            let preferred = request.groups.iter().take_while(|wanted| Some(**wanted) != group);
            let misses: Vec<_> = preferred.filter_map(|&wanted| self.miss(wanted, student, seats, index)).collect();
            match group {
                Some(group) => self.lengths[group] += 1,
                // A group was free and fitted, but the last seat under the cap went to a change that an earlier course needs.
                None if misses.len() < request.groups.len() => {
                    return Outcome { cap: student.cap, ..Outcome::default() };
                }
                None => {}
            }
            Outcome { group, misses, ..Outcome::default() }
        });
        outcomes.collect()
    }

    /// A clash with what the student already had comes first, since no number of seats would mend it.
    fn miss(&mut self, group: usize, student: &Student, seats: &[Option<usize>], request: usize) -> Option<Miss> {
        let Group { timetable, seats: offered, .. } = &self.groups[group];
        let clash = |with, other| timetable.clash(other).map(|at| Obstacle::Clash { with, at });
        let mut enrolled = student.keeps(|other| other == request || seats[other].is_some());
        let obstacle = match enrolled.find_map(|(index, other)| clash(Commitment::Enrolled(index), other)) {
            Some(clash) => clash,
            None if self.has_seat(group) => {
                let mut others = seats[..request].iter().chain(&seats[request + 1..]).flatten();
                others.find_map(|&other| clash(Commitment::Seat(other), &self.groups[other].timetable))?
            }
            None => {
                self.lengths[group] += 1;
                Obstacle::Full { seats: *offered, position: self.lengths[group] }
            }
        };
        Some(Miss { group, obstacle })
    }
}
