//! Why each request ended as it did, in terms that name no other student.

use serde::{Deserialize, Serialize};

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
    /// They had as many seats as they may get.
    Limit,
}

impl Outcome {
    /// The outcome in one word.
    pub fn verdict(&self) -> Verdict {
        let clashed = |miss: &Miss| matches!(miss.obstacle, Obstacle::Clash { .. });
        match self {
            Self { group: Some(_), .. } => Verdict::Assigned,
            Self { cap: Some(_), .. } => Verdict::Limit,
            Self { misses, .. } if !misses.is_empty() && misses.iter().all(clashed) => Verdict::Clash,
            _ => Verdict::Full,
        }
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
    pub(super) fn serve(&mut self, student: &Student, seats: &[Option<usize>]) -> Vec<Outcome> {
        let outcomes = student.requests.iter().zip(seats).enumerate().map(|(index, (request, &group))| {
            let held = seats[..index].iter().flatten().count();
            if let Some(cap) = student.cap.filter(|cap| held >= *cap as usize) {
                return Outcome { cap: Some(cap), ..Outcome::default() };
            }
            let preferred = request.groups.iter().take_while(|wanted| Some(**wanted) != group);
            let misses = preferred.filter_map(|&wanted| self.miss(wanted, student, seats, index)).collect();
            if let Some(group) = group {
                self.lengths[group] += 1;
            }
            Outcome { group, misses, cap: None }
        });
        outcomes.collect()
    }

    /// A clash with what the student already had comes first, since no number of seats would mend it.
    fn miss(&mut self, group: usize, student: &Student, seats: &[Option<usize>], request: usize) -> Option<Miss> {
        let Group { timetable, seats: offered, .. } = &self.groups[group];
        let clash = |with, other| timetable.clash(other).map(|at| Obstacle::Clash { with, at });
        let mut enrolled = student.enrolled.iter().enumerate();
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
