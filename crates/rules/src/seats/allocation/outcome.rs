//! Why each request ended as it did, in terms that name no other student.

use serde::{Deserialize, Serialize};

use super::search::Chosen;
use super::{Group, Meeting, Seat, Student};

/// What became of one request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The seat given.
    #[serde(default, rename = "group", skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// Each group that the student would rather have had, best first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misses: Vec<Miss>,
    /// The student's cap, if their more important requests had already reached it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cap: Option<u32>,
    /// It combines with the student's other requests in too many ways to settle, and so got no seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsettled: bool,
    /// Each activity had a group left that the student could attend, but those groups clash with each other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unmatched: bool,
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
        match self {
            Self { seat: Some(_), .. } => Verdict::Assigned,
            Self { cap: Some(_), .. } | Self { unsettled: true, .. } => Verdict::Limit,
            Self { misses, unmatched, .. }
                if (*unmatched || !misses.is_empty()) && misses.iter().all(Miss::is_clash) =>
            {
                Verdict::Clash
            }
            _ => Verdict::Full,
        }
    }

    /// For a request with no seat, which has missed these of its groups. It keeps those of the activities that had
    /// nothing left. An activity that only clashes is told alone, since no number of seats would mend it.
    pub(crate) fn unseated<'a>(mut misses: Vec<Miss>, activities: impl Iterator<Item = &'a [usize]> + Clone) -> Self {
        if activities.clone().nth(1).is_none() {
            let unmatched = activities.map(<[usize]>::len).sum::<usize>() > misses.len();
            return Self { misses, unmatched, ..Self::default() };
        }
        let among = |list: &[usize]| Vec::from_iter(misses.iter().copied().filter(|miss| list.contains(&miss.group)));
        let blocked: Vec<_> =
            activities.filter_map(|list| Some(among(list)).filter(|it| it.len() == list.len())).collect();
        if let Some(clashing) = blocked.iter().find(|misses| misses.iter().all(Miss::is_clash)) {
            misses.clone_from(clashing);
        } else if !blocked.is_empty() {
            misses = blocked.concat();
        }
        Self { misses, unmatched: blocked.is_empty(), ..Self::default() }
    }

    pub(super) fn take_vacated(&mut self, seat: Seat) {
        let first_given = self.misses.iter().position(|miss| seat.contains(miss.group));
        self.misses.truncate(first_given.unwrap_or(0));
        (self.seat, self.cap, self.unmatched, self.vacated) = (Some(seat), None, false, true);
    }
}

impl Miss {
    /// Whether the group meets while the student is elsewhere.
    pub fn is_clash(&self) -> bool {
        matches!(self.obstacle, Obstacle::Clash { .. })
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
        let outcomes = student.requests.iter().zip(seats).enumerate().map(|(index, (request, &seat))| {
            if !request.eligible || unsettled.contains(&index) {
                return Outcome { unsettled: request.eligible, ..Outcome::default() };
            }
            let held = seats[..index].iter().flatten().count();
            if let Some(cap) = student.cap.filter(|cap| held >= *cap as usize) {
                return Outcome { cap: Some(cap), ..Outcome::default() };
            }
            let (activities, mut misses) = (request.activities(self.groups), Vec::new());
            for list in activities.clone() {
                let preferred = list.iter().take_while(|wanted| !seat.is_some_and(|seat| seat.contains(**wanted)));
                misses.extend(preferred.filter_map(|&wanted| self.miss(wanted, student, seats, index)));
            }
            let outcome = match seat {
                Some(_) => Outcome { seat, misses, ..Outcome::default() },
                None => Outcome::unseated(misses, activities),
            };
            request.takes(seat.unwrap_or_default()).for_each(|group| self.lengths[group] += 1);
            outcome.misses.iter().filter(|miss| !miss.is_clash()).for_each(|miss| self.lengths[miss.group] += 1);

            // A seat was free and fitted, but the last one under the cap went to a change that an earlier course needs.
            let is_clear = |group| outcome.misses.iter().all(|miss| miss.group != group);
            if outcome.unmatched && request.best_seat(self.groups, is_clear).is_some() {
                return Outcome { cap: student.cap, ..Outcome::default() };
            }
            outcome
        });
        outcomes.collect()
    }

    /// A clash with what the student already had comes first, since no number of seats would mend it.
    fn miss(&self, group: usize, student: &Student, seats: &[Option<Seat>], request: usize) -> Option<Miss> {
        let Group { timetable, seats: offered, activity, .. } = &self.groups[group];
        let clash = |with, other| timetable.clash(other).map(|at| Obstacle::Clash { with, at });
        let mut enrolled = student.keeps(|other| other == request || seats[other].is_some());
        let obstacle = match enrolled.find_map(|(index, other)| clash(Commitment::Enrolled(index), other)) {
            Some(clash) => clash,
            None if self.has_seat(group) || student.requests[request].keeps(group) => {
                let others =
                    seats[..request].iter().chain(&seats[request + 1..]).flatten().flat_map(|seat| seat.groups());
                let beside =
                    seats[request].unwrap_or_default().groups().filter(|own| self.groups[*own].activity != *activity);
                others.chain(beside).find_map(|other| clash(Commitment::Seat(other), &self.groups[other].timetable))?
            }
            None => Obstacle::Full { seats: *offered, position: self.lengths[group] + 1 },
        };
        Some(Miss { group, obstacle })
    }
}
