//! Random days at the office, beside a model that keeps a plain list and scans it.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use fastrand::Rng;
use ventanilla_rules::Decimal;
use ventanilla_rules::seats::Standing;
use ventanilla_rules::seats::round::*;

use crate::office::{Office, filing, from, group};

const COURSES: [&str; 3] = ["A", "B", "C"];

/// Group `2 × c + g` is group `g` of course `c`, and meets for two hours from this one.
const HOURS: [u16; 6] = [7, 9, 8, 11, 9, 13];

struct Entry {
    student: StudentKey,
    course: usize,
    figures: Figures,
    groups: Vec<GroupId>,
    status: Status,
}

#[derive(Default)]
struct Model {
    entries: Vec<Entry>,
    seats: [u32; 6],
    busy_from: HashMap<StudentKey, u16>,
    settings: Settings,
}

impl Model {
    /// `Less` if entry `a` is served before entry `b`.
    fn order(&self, a: usize, b: usize) -> Ordering {
        let lent = self.settings.first_term_pappi.map_or(0, |pappi| pappi.scaled(2).unwrap() as u64);
        let figures = |at: usize| {
            let (credits, sum) = self.entries[at].figures.standing.map_or((0, 0), <(u16, u32)>::from);
            let quotient = if credits == 0 { (lent, 1) } else { (sum.into(), credits.into()) };
            (self.entries[at].figures.tier.unwrap_or(99), quotient, credits)
        };
        let ((a_tier, (a_sum, a_over), a_credits), (b_tier, (b_sum, b_over), b_credits)) = (figures(a), figures(b));
        (a_tier, b_sum * a_over, b_credits, a).cmp(&(b_tier, a_sum * b_over, a_credits, b))
    }

    fn those(&self, keep: impl Fn(&Entry) -> bool) -> Vec<usize> {
        let mut found: Vec<usize> = (0..self.entries.len()).filter(|at| keep(&self.entries[*at])).collect();
        found.sort_by(|a, b| self.order(*a, *b));
        found
    }

    fn free(&self, group: GroupId) -> i64 {
        i64::from(self.seats[group]) - self.those(|entry| entry.status.seat() == Some(group)).len() as i64
    }

    fn seats_of(&self, student: StudentKey) -> Vec<GroupId> {
        self.entries.iter().filter(|entry| entry.student == student).filter_map(|entry| entry.status.seat()).collect()
    }

    fn fits(&self, entry: &Entry, group: GroupId) -> bool {
        let seats = self.seats_of(entry.student);
        let mut busy = seats.iter().map(|seat| HOURS[*seat]).chain(self.busy_from.get(&entry.student).copied());
        group / 2 == entry.course
            && (entry.groups.is_empty() || entry.groups.contains(&group))
            && seats.iter().all(|seat| seat / 2 != entry.course)
            && busy.all(|hour| hour.abs_diff(HOURS[group]) >= 2)
            && self.settings.cap.is_none_or(|cap| seats.len() < cap as usize)
    }

    fn follow(&mut self, event: &Event) {
        let status = match event.clone() {
            Event::Configured(settings) => return self.settings = settings,
            Event::CourseSet { course, groups, .. } => {
                return (0..2).for_each(|at| self.seats[2 * index(&course) + at] = groups[at].seats.unwrap());
            }
            Event::TimetableSet { student, timetable } => {
                self.busy_from.insert(student, timetable.meetings()[0].start() / 60);
                return;
            }
            Event::Filed { student, course, figures, groups, .. } => {
                return self.entries.push(Entry {
                    student,
                    course: index(&course),
                    figures,
                    groups,
                    status: Status::Pending,
                });
            }
            Event::Corrected { request, figures } => return self.entries[request as usize - 1].figures = figures,
            Event::Allocated { outcomes } => {
                return outcomes.into_iter().for_each(|(request, outcome)| match outcome.group {
                    Some(group) => self.follow(&Event::Granted { request, group }),
                    None => self.entries[request as usize - 1].status = Status::Unseated,
                });
            }
            Event::Reordered { .. } | Event::Entered { .. } | Event::Relinked { .. } | Event::Reviewed { .. } => return,
            Event::Taken { officer, until, .. } => Status::Open { officer, until },
            Event::Returned { .. } => Status::Pending,
            Event::Held { .. } => Status::Held,
            Event::Granted { group, .. } => Status::Granted { group },
            Event::Denied { .. } => Status::Denied,
            Event::TurnedAway { .. } => Status::Unseated,
            Event::Repeated { .. } => Status::Repeated,
            Event::Withdrawn { .. } => Status::Withdrawn,
            Event::Cancelled { .. } => Status::Cancelled,
            Event::Offered { group, until, .. } => Status::Offered { group, until },
            Event::Lapsed { .. } => Status::Lapsed,
        };
        let at = event.request().unwrap() as usize - 1;
        if let (Some(group), None) = (status.seat(), self.entries[at].status.seat()) {
            assert!(self.free(group) > 0 && self.fits(&self.entries[at], group), "{event:?}");
            assert!(!self.entries[at].figures.unverified, "{event:?}");
        }
        self.entries[at].status = status;
    }

    fn agrees_with(&self, round: &Round) {
        let pending = self.those(|entry| entry.status == Status::Pending);
        assert!(round.pending(None).map(|request| request.id() as usize - 1).eq(pending));
        for course in 0..COURSES.len() {
            for (ahead, at) in
                self.those(|entry| entry.course == course && entry.status.is_in_line()).iter().enumerate()
            {
                assert_eq!(round.position(&round.requests()[*at]), Some(ahead + 1));
            }
        }
        assert!(
            round.requests().iter().map(|request| request.status).eq(self.entries.iter().map(|entry| entry.status))
        );
        for group in 0..HOURS.len() {
            assert_eq!(i64::from(round.groups()[group].free()), self.free(group));
            // A seat stays free beside someone turned away only for better requests that are yet to be served.
            let could_use = self
                .those(|entry| entry.status.is_in_line() && entry.status != Status::Held && self.fits(entry, group));
            let first_unseated = could_use.iter().position(|at| self.entries[*at].status == Status::Unseated);
            assert!(first_unseated.is_none_or(|ahead| ahead as i64 >= self.free(group)));
        }
    }
}

fn index(course: &str) -> usize {
    COURSES.iter().position(|code| *code == course).unwrap()
}

/// Mostly the same for one student, so that allocations can go ahead.
fn figures_of(student: StudentKey, random: &mut Rng) -> Figures {
    let mut theirs = Rng::with_seed(if random.u8(..40) == 0 { random.u64(..) } else { student });
    let credits = theirs.u16(0..4);
    Figures {
        standing: Standing::try_from((credits, u32::from(credits) * theirs.u32(3..5) * 100)).ok(),
        tier: (theirs.u8(..6) == 0).then(|| theirs.u32(1..3)),
        unverified: random.u8(..8) == 0,
    }
}

fn set_course(course: usize, random: &mut Rng) -> Command {
    let groups = [0, 1].map(|at| group(["1", "2"][at], random.u32(..3), HOURS[2 * course + at])).into();
    Command::SetCourse { course: COURSES[course].into(), title: String::new(), groups }
}

fn any_command(round: &Round, random: &mut Rng) -> Command {
    let (student, course, officer) = (random.u64(..12), COURSES[random.usize(..3)].to_owned(), random.i64(1..3));
    let request = random.u32(..round.requests().len() as u32 + 2);
    match random.u8(..32) {
        0..8 => {
            let groups = [vec![], vec!["1".into()], vec!["2".into(), "1".into()]][random.usize(..3)].clone();
            Command::File(Filing { groups, ..filing(student, &course, figures_of(student, random)) })
        }
        8..11 => Command::TakeNext { officer, course: random.bool().then_some(course) },
        11..18 => {
            let grant = Resolution::Grant(random.bool().then(|| random.usize(..7)));
            let resolutions =
                [grant, grant, Resolution::TurnAway, Resolution::TurnAway, Resolution::Deny, Resolution::Hold];
            let request = round.open().next().map_or(request, Request::id);
            Command::Resolve { officer, request, resolution: resolutions[random.usize(..6)] }
        }
        18 => Command::Take { officer, request, has_reason: random.bool() },
        19 => Command::Withdraw(request),
        20 => Command::Cancel(request),
        21 => Command::Release(request),
        22 => Command::Accept(request),
        23 => Command::MoveUp(request),
        24 if random.bool() => Command::Relink(request),
        24 => Command::MarkEntered { request, entered: random.bool() },
        25 => Command::Correct {
            request,
            figures: figures_of(round.request(request).map_or(0, |found| found.student), random),
        },
        26 => set_course(random.usize(..3), random),
        27 => Command::SetTimetable { student, timetable: from(random.u16(7..16)) },
        28 => Command::Configure(Settings {
            first_term_pappi: random.bool().then_some(Decimal::new(4, 0)),
            cap: random.bool().then(|| random.u32(1..3)),
            offer_minutes: 30,
            ..Settings::default()
        }),
        29 => Command::Publish { previewed: round.version(), confirm_figures: random.bool() },
        _ => {
            let step = if random.bool() { Step::DenyRest } else { Step::GrantTop(random.usize(..4)) };
            let previewed = round.preview(&course, step).map_or(0, |preview| preview.fingerprint());
            Command::Bulk { course, step, previewed, confirm_figures: random.bool() }
        }
    }
}

#[test]
fn a_round_agrees_with_the_model_and_every_event_verifies() {
    let mut kinds = HashSet::new();
    for seed in 0..120 {
        let (mut random, mut office, mut model) = (Rng::with_seed(seed), Office::default(), Model::default());
        for course in 0..COURSES.len() {
            office.run(set_course(course, &mut random)).unwrap().iter().for_each(|event| model.follow(event));
        }
        for _ in 0..120 {
            let ticked = office.wait(random.i64(0..4));
            ticked.iter().for_each(|event| model.follow(event));
            let command = any_command(&office.round, &mut random);
            let events = office.run(command.clone()).unwrap_or_default();
            if let Command::TakeNext { course, .. } = command {
                let in_scope = |entry: &Entry| course.as_ref().is_none_or(|code| index(code) == entry.course);
                let best = model.those(|entry| entry.status == Status::Pending && in_scope(entry)).first().copied();
                assert_eq!(events.first().and_then(Event::request), best.map(|at| at as u32 + 1));
            }
            events.iter().for_each(|event| model.follow(event));
            kinds.extend(events.iter().chain(&ticked).map(discriminant));
            model.agrees_with(&office.round);
        }
    }
    assert_eq!(kinds.len(), 21, "every kind of event should have happened");
}
