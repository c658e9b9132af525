//! Confirms an allocation from its seats alone. It shares nothing with the search but the clash rule.

use std::collections::HashSet;

use super::{Group, Student};

/// A way in which an allocation breaks the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are indexes, named for what they index")]
pub enum Fault {
    /// The student's seats do not answer their requests one for one.
    NotRequested { student: usize },
    /// The student has more seats than their cap.
    OverCap { student: usize },
    /// A seat of the student's clashes with another, or with what they already had.
    Clash { student: usize },
    /// The group has more students than seats.
    OverSeats { group: usize },
    /// The student could have done better with a seat that stayed empty or went to someone after them.
    PassedOver { student: usize, request: usize },
}

/// Every fault in `seats`, which holds for each student the group that each of their requests got.
pub fn check(groups: &[Group], students: &[Student], seats: &[Vec<Option<usize>>]) -> Vec<Fault> {
    let mut order: Vec<usize> = (0..students.len()).collect();
    order.sort_by(|&a, &b| students[a].tier.cmp(&students[b].tier).then(students[b].rank.cmp(&students[a].rank)));

    let mut taken = vec![0_u32; groups.len()];
    let mut faults = Vec::new();
    for index in order {
        let seats = seats.get(index).map_or(&[][..], Vec::as_slice);
        let turn = Turn { groups, taken: &taken, student: &students[index], seats };
        if !turn.answers_requests() {
            faults.push(Fault::NotRequested { student: index });
            continue;
        }
        faults.extend(turn.fault(index));
        seats.iter().flatten().for_each(|group| taken[*group] += 1);
    }
    let overfull = (0..groups.len()).filter(|group| taken[*group] > groups[*group].seats);
    faults.extend(overfull.map(|group| Fault::OverSeats { group }));
    faults
}

struct Turn<'a> {
    groups: &'a [Group],
    /// By those who came before.
    taken: &'a [u32],
    student: &'a Student,
    seats: &'a [Option<usize>],
}

impl Turn<'_> {
    fn answers_requests(&self) -> bool {
        let mut pairs = self.student.requests.iter().zip(self.seats);
        self.seats.len() == self.student.requests.len()
            && pairs.all(|(request, seat)| seat.is_none_or(|group| request.groups.contains(&group)))
    }

    fn fault(&self, student: usize) -> Option<Fault> {
        let held: Vec<usize> = self.seats.iter().flatten().copied().collect();
        if self.student.cap.is_some_and(|cap| held.len() > cap as usize) {
            return Some(Fault::OverCap { student });
        }
        if held.iter().enumerate().any(|(count, group)| !self.can_attend(*group, &held[..count])) {
            return Some(Fault::Clash { student });
        }
        let request = (0..self.seats.len()).find(|&request| match self.seats[request] {
            None => self.could_have_course(request),
            Some(group) => self.could_have_better_group(request, group),
        })?;
        Some(Fault::PassedOver { student, request })
    }

    /// Whether the course fits, in any way, with the more important ones that they got.
    fn could_have_course(&self, request: usize) -> bool {
        let wanted = self.usable(&self.student.requests[request].groups, &[]);
        let earlier = (0..request).filter(|earlier| self.seats[*earlier].is_some());
        let under_cap = self.student.cap.is_none_or(|cap| earlier.clone().count() < cap as usize);
        under_cap && self.fits_with(wanted, earlier, &[])
    }

    /// Whether a better group leaves their more important seats as they are, and room for the less important.
    fn could_have_better_group(&self, request: usize, group: usize) -> bool {
        let ranked = &self.student.requests[request].groups;
        let better = ranked.split(|other| *other == group).next().unwrap_or_default();
        let kept: Vec<usize> = self.seats[..request].iter().flatten().copied().collect();
        let later = (request + 1..self.seats.len()).filter(|later| self.seats[*later].is_some());
        self.fits_with(self.usable(better, &kept), later, &kept)
    }

    fn fits_with(&self, wanted: Vec<usize>, requests: impl Iterator<Item = usize>, kept: &[usize]) -> bool {
        let others = requests.map(|request| self.usable(&self.student.requests[request].groups, kept));
        !wanted.is_empty() && self.can_pick_one_of_each(others.chain([wanted]).collect(), &mut HashSet::new())
    }

    fn can_pick_one_of_each(&self, mut lists: Vec<Vec<usize>>, hopeless: &mut HashSet<Vec<Vec<usize>>>) -> bool {
        if lists.iter().any(Vec::is_empty) || hopeless.contains(&lists) {
            return false;
        }
        let Some(shortest) = (0..lists.len()).min_by_key(|list| lists[*list].len()) else { return true };
        let picks = lists.remove(shortest);
        for &pick in &picks {
            let beside = |list: &Vec<usize>| list.iter().copied().filter(|group| !self.clash(*group, pick)).collect();
            if self.can_pick_one_of_each(lists.iter().map(beside).collect(), hopeless) {
                return true;
            }
        }
        lists.insert(shortest, picks);
        hopeless.insert(lists);
        false
    }

    /// Those of `groups` that still had a seat, and that the student could attend beside `kept`.
    fn usable(&self, groups: &[usize], kept: &[usize]) -> Vec<usize> {
        let is_usable = |group: &usize| self.taken[*group] < self.groups[*group].seats && self.can_attend(*group, kept);
        groups.iter().copied().filter(is_usable).collect()
    }

    fn can_attend(&self, group: usize, kept: &[usize]) -> bool {
        !kept.iter().any(|other| self.clash(group, *other))
            && !self.student.enrolled.iter().any(|other| other.clashes(&self.groups[group].timetable))
    }

    fn clash(&self, one: usize, other: usize) -> bool {
        self.groups[one].timetable.clashes(&self.groups[other].timetable)
    }
}
