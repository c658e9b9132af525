//! Confirms an allocation from its seats alone. It shares nothing with the search but the clash rule.

use std::collections::HashSet;

use super::{Group, Outcome, Request, Seat, Student, Timetable};

/// A way in which an allocation breaks the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are indexes, named for what they index")]
pub enum Fault {
    /// The student's seats do not answer their requests one for one.
    NotRequested { student: usize },
    /// A request that is not eligible has a seat.
    Ineligible { student: usize },
    /// The student has more seats than their cap.
    OverCap { student: usize },
    /// A seat of the student's clashes with another, or with a class that they keep.
    Clash { student: usize },
    /// The group has more students than seats.
    OverSeats { group: usize },
    /// The student could have done better with a seat that stayed empty or went to someone after them.
    PassedOver { student: usize, request: usize },
}

/// Every fault in `outcomes`, which holds those of each student's requests. Their explanations are not looked at.
pub fn check(groups: &[Group], students: &[Student], outcomes: &[Vec<Outcome>]) -> Vec<Fault> {
    let mut order: Vec<usize> = (0..students.len()).collect();
    order.sort_by_key(|student| students[*student].place);

    let mut faults = Vec::new();
    let mut taken = vec![0_u32; groups.len()];
    // At the end, with the seats that group changes left behind and those who got them.
    let mut spare: Vec<i64> = groups.iter().map(|group| group.seats.into()).collect();
    for index in order {
        let (student, outcomes) = (&students[index], outcomes.get(index).map_or(&[][..], Vec::as_slice));
        let seats: Vec<_> = outcomes.iter().map(|outcome| outcome.seat).collect();
        let on_turn: Vec<_> = outcomes.iter().map(|outcome| outcome.seat.filter(|_| !outcome.vacated)).collect();
        let turn = Turn { groups, taken: &taken, student, outcomes, seats: &on_turn };
        let fault = Turn { seats: &seats, ..turn }.breach(index);
        faults.extend(fault.or_else(|| turn.passed_over(index)));
        if fault == Some(Fault::NotRequested { student: index }) {
            continue;
        }
        for ((request, seat), on_turn) in student.requests.iter().zip(seats).zip(on_turn) {
            let Some(seat) = seat else { continue };
            for group in seat.without(stays_in(request)).groups() {
                taken[group] += u32::from(on_turn.is_some());
                spare[group] -= 1;
            }
            request.vacates().groups().for_each(|group| spare[group] += 1);
        }
    }
    let overfull = (0..groups.len()).filter(|group| taken[*group] > groups[*group].seats || spare[*group] < 0);
    faults.extend(overfull.map(|group| Fault::OverSeats { group }));
    faults
}

fn stays_in(request: &Request) -> Seat {
    request.leaves.map(|leaves| leaves.kept).unwrap_or_default()
}

/// A request's groups of one activity, and the groups that its student stays in.
type List<'a> = (&'a [usize], Seat);

#[derive(Clone, Copy)]
struct Turn<'a> {
    groups: &'a [Group],
    /// By those who came before.
    taken: &'a [u32],
    student: &'a Student,
    outcomes: &'a [Outcome],
    seats: &'a [Option<Seat>],
}

impl<'a> Turn<'a> {
    /// What no turn could excuse.
    fn breach(&self, student: usize) -> Option<Fault> {
        let requests = &self.student.requests;
        let answers = |at: usize, seat: Seat| {
            self.lists(at).count() == seat.groups().count()
                && self.lists(at).zip(seat.groups()).all(|((list, _), group)| list.contains(&group))
        };
        let mut held = self.seats.iter().enumerate().filter_map(|(at, seat)| Some((at, (*seat)?)));
        if self.seats.len() != requests.len() || held.clone().any(|(at, seat)| !answers(at, seat)) {
            return Some(Fault::NotRequested { student });
        }
        if held.any(|(at, _)| !requests[at].eligible) {
            return Some(Fault::Ineligible { student });
        }
        let granted = self.granted(..);
        if self.student.cap.is_some_and(|cap| granted.len() > cap as usize) {
            return Some(Fault::OverCap { student });
        }
        let mut busy = self.kept(&granted);
        for timetable in self.timetables(self.seats) {
            if busy.iter().any(|other| other.clashes(timetable)) {
                return Some(Fault::Clash { student });
            }
            busy.push(timetable);
        }
        None
    }

    fn passed_over(&self, student: usize) -> Option<Fault> {
        let request = (0..self.seats.len()).find(|&request| match self.seats[request] {
            None => self.counts(request) && self.could_have_course(request),
            Some(seat) => {
                (0..seat.groups().count()).any(|activity| self.could_have_better_group(request, seat, activity))
            }
        })?;
        Some(Fault::PassedOver { student, request })
    }

    fn counts(&self, request: usize) -> bool {
        self.student.requests[request].eligible && !self.outcomes[request].unsettled
    }

    /// Whether the course fits, in any way, with the more important ones that they got.
    fn could_have_course(&self, request: usize) -> bool {
        self.lists(request).all(|list| self.with_seats(list).next().is_some())
            && self.could_have(&mut [self.granted(..request), vec![request]].concat(), request + 1)
    }

    /// Whether the requests in `set` fit together, alone or with any of the group changes from request `from` on.
    fn could_have(&self, set: &mut Vec<usize>, from: usize) -> bool {
        if self.student.cap.is_some_and(|cap| set.len() > cap as usize) {
            return false;
        }
        let requests = &self.student.requests;
        let mut changes = (from..requests.len()).filter(|at| requests[*at].leaves.is_some() && self.counts(*at));
        self.fits(set.iter().rev().flat_map(|at| self.lists(*at)), &self.kept(set))
            || changes.any(|change| {
                set.push(change);
                let fits = self.could_have(set, change + 1);
                set.pop();
                fits
            })
    }

    /// Whether a better group of one activity leaves what is more important as it is, and room for the rest.
    fn could_have_better_group(&self, request: usize, seat: Seat, activity: usize) -> bool {
        let Some((ranked, kept)) = self.lists(request).nth(activity) else { return false };
        let better = (ranked.split(|other| seat.contains(*other)).next().unwrap_or_default(), kept);
        if self.with_seats(better).next().is_none() {
            return false;
        }
        let mut busy = self.kept(&self.granted(..));
        busy.extend(self.timetables(&self.seats[..request]));
        busy.extend(seat.groups().take(activity).map(|group| &self.groups[group].timetable));
        let later = self.granted(request + 1..).into_iter().flat_map(|at| self.lists(at));
        self.fits([better].into_iter().chain(self.lists(request).skip(activity + 1)).chain(later), &busy)
    }

    /// Whether one group with a seat can be picked from each list, all clear of each other and of `busy`.
    fn fits(&self, lists: impl Iterator<Item = List<'a>>, busy: &[&Timetable]) -> bool {
        let (mut candidates, mut count) = (Vec::new(), 0);
        for list in lists {
            let usable = self.with_seats(list).filter(|it| !busy.iter().any(|other| other.clashes(it)));
            let least = least_demanding(usable);
            if least.is_empty() {
                return false;
            }
            candidates.extend(least.into_iter().map(|timetable| (count, timetable)));
            count += 1;
        }
        Picking::new(&candidates, count).succeeds()
    }

    /// One for each activity. A request with no group has one that is empty.
    fn lists(&self, request: usize) -> impl Iterator<Item = List<'a>> + use<'a> {
        let (request, groups) = (&self.student.requests[request], self.groups);
        let lists = request.groups.chunk_by(|one, next| groups[*one].activity == groups[*next].activity);
        lists.chain(request.groups.is_empty().then_some(&[][..])).map(|list| (list, stays_in(request)))
    }

    fn with_seats(&self, (groups, kept): List<'a>) -> impl Iterator<Item = &'a Timetable> {
        let has_seat = move |group: &&usize| self.taken[**group] < self.groups[**group].seats || kept.contains(**group);
        groups.iter().filter(has_seat).map(|group| &self.groups[*group].timetable)
    }

    fn timetables(&self, seats: &[Option<Seat>]) -> impl Iterator<Item = &'a Timetable> {
        seats.iter().flatten().flat_map(|seat| seat.groups()).map(|group| &self.groups[group].timetable)
    }

    fn granted(&self, range: impl std::ops::RangeBounds<usize>) -> Vec<usize> {
        (0..self.seats.len()).filter(|at| range.contains(at) && self.seats[*at].is_some()).collect()
    }

    /// The classes that the student does not leave, if the requests in `set` get seats.
    fn kept(&self, set: &[usize]) -> Vec<&'a Timetable> {
        let is_left =
            |class| set.iter().any(|at| self.student.requests[*at].leaves.is_some_and(|it| it.class == class));
        self.student.enrolled.iter().enumerate().filter(|(class, _)| !is_left(*class)).map(|(_, it)| it).collect()
    }
}

/// A timetable that takes up all of another's time fits nowhere that the other does not, so it need not be tried.
fn least_demanding<'a>(timetables: impl Iterator<Item = &'a Timetable>) -> Vec<&'a Timetable> {
    let mut least: Vec<&Timetable> = Vec::new();
    for timetable in timetables {
        if !least.iter().any(|other| timetable.covers(other)) {
            least.retain(|other| !other.covers(timetable));
            least.push(timetable);
        }
    }
    least
}

/// A bit for each candidate.
type Bits = Vec<u64>;

/// Picking one candidate from each of several lists, with no two that clash.
struct Picking<'a> {
    /// Each with the index of its list.
    candidates: &'a [(usize, &'a Timetable)],
    lists: Vec<Bits>,
    /// For each candidate, those of other lists that go with it. Empty until it is first needed.
    beside: Vec<Bits>,
    hopeless: HashSet<Bits>,
}

impl<'a> Picking<'a> {
    fn new(candidates: &'a [(usize, &'a Timetable)], count: usize) -> Self {
        let lists = (0..count).map(|list| bits(candidates, |other, _| other == list)).collect();
        Self { candidates, lists, beside: vec![Bits::new(); candidates.len()], hopeless: HashSet::new() }
    }

    fn succeeds(mut self) -> bool {
        self.pick(&bits(self.candidates, |_, _| true), self.lists.len())
    }

    /// `open` has no candidate of a list that has had its pick, and `left` lists have not.
    fn pick(&mut self, open: &Bits, left: usize) -> bool {
        let size = |list: &Bits| list.iter().zip(open).map(|(list, open)| (list & open).count_ones()).sum::<u32>();
        let (mut alive, mut shortest) = (0, (u32::MAX, 0));
        for (list, size) in self.lists.iter().map(size).enumerate().filter(|(_, size)| *size > 0) {
            (alive, shortest) = (alive + 1, shortest.min((size, list)));
        }
        if left == 0 || alive < left || self.hopeless.contains(open) {
            return left == 0;
        }
        let mut rest = open.clone();
        for (at, &(list, timetable)) in self.candidates.iter().enumerate() {
            if list != shortest.1 || open[at / 64] >> (at % 64) & 1 == 0 {
                continue;
            }
            if self.beside[at].is_empty() {
                self.beside[at] = bits(self.candidates, |other, theirs| other != list && !theirs.clashes(timetable));
            }
            rest.iter_mut().zip(open.iter().zip(&self.beside[at])).for_each(|(rest, (open, it))| *rest = open & it);
            if self.pick(&rest, left - 1) {
                return true;
            }
        }
        self.hopeless.insert(open.clone());
        false
    }
}

fn bits(candidates: &[(usize, &Timetable)], is_set: impl Fn(usize, &Timetable) -> bool) -> Bits {
    let word = |chunk: &[_]| chunk.iter().rev().fold(0, |word, &(list, it)| word << 1 | u64::from(is_set(list, it)));
    candidates.chunks(64).map(word).collect()
}
