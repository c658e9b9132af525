//! Random days at the office, beside a model that keeps a plain list and scans it.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use fastrand::Rng;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::*;
use ventanilla_rules::seats::{Average, Standing};

use crate::office::{Office, enrol, filing, from, group, plan};

const COURSES: [&str; 3] = ["A", "B", "C"];

/// Group `2 × c + g` is group `g` of course `c`, and meets for two hours from this one.
const HOURS: [u16; 6] = [7, 9, 8, 11, 9, 13];

struct Entry {
    student: StudentKey,
    course: usize,
    figures: Figures,
    groups: Vec<GroupId>,
    status: Status,
    filed_at: Moment,
    lacks: Vec<Lack>,
    waived: Vec<Lack>,
    /// The group that its student was in when it was granted.
    left: Option<GroupId>,
}

impl Entry {
    fn is_eligible(&self) -> bool {
        self.lacks.iter().all(|lack| self.waived.contains(lack))
    }

    fn is_granted(&self) -> bool {
        matches!(self.status, Status::Granted { .. })
    }
}

#[derive(Default)]
struct Model {
    entries: Vec<Entry>,
    seats: [u32; 6],
    busy_from: HashMap<StudentKey, u16>,
    enrolled_in: HashMap<StudentKey, GroupId>,
    settings: Settings,
    now: Moment,
}

impl Model {
    /// `Less` if entry `a` is served before entry `b`.
    fn order(&self, a: usize, b: usize) -> Ordering {
        let lent = self.settings.first_term_pappi.map_or(0, |pappi| pappi.scaled(2).unwrap() as u64);
        let figures = |at: usize| {
            let Entry { figures, filed_at, .. } = self.entries[at];
            let (quotient, credits) = match (figures.standing.map(<(u16, u32)>::from), figures.pappi()) {
                (Some((credits, sum)), _) => ((sum.into(), credits.into()), i32::from(credits)),
                (None, Some(given)) => ((given.scaled(2).unwrap() as u64, 1), 0),
                (None, None) => ((lent, 1), -1),
            };
            (figures.tier.unwrap_or(99), quotient, credits, (filed_at, at))
        };
        let ((a_tier, (a_sum, a_over), a_credits, a), (b_tier, (b_sum, b_over), b_credits, b)) =
            (figures(a), figures(b));
        (a_tier, b_sum * a_over, b_credits, a).cmp(&(b_tier, a_sum * b_over, a_credits, b))
    }

    fn those(&self, keep: impl Fn(&Entry) -> bool) -> Vec<usize> {
        let mut found: Vec<usize> = (0..self.entries.len()).filter(|at| keep(&self.entries[*at])).collect();
        found.sort_by(|a, b| self.order(*a, *b));
        found
    }

    fn free(&self, group: GroupId) -> i64 {
        let vacated = self.those(|entry| entry.is_granted() && entry.left == Some(group)).len() as i64;
        i64::from(self.seats[group]) + vacated - self.those(|entry| entry.status.seat() == Some(group)).len() as i64
    }

    fn seats_of(&self, student: StudentKey) -> Vec<GroupId> {
        self.entries.iter().filter(|entry| entry.student == student).filter_map(|entry| entry.status.seat()).collect()
    }

    fn fits(&self, entry: &Entry, group: GroupId) -> bool {
        let seats = self.seats_of(entry.student);
        let class = self.enrolled_in.get(&entry.student).copied();
        let moved_out = |class: &GroupId| {
            let is_move =
                |other: &Entry| other.student == entry.student && other.course == class / 2 && other.is_granted();
            class / 2 == entry.course || self.entries.iter().any(is_move)
        };
        let attended = seats.iter().copied().chain(class.filter(|class| !moved_out(class)));
        let mut busy = attended.map(|seat| HOURS[seat]).chain(self.busy_from.get(&entry.student).copied());
        group / 2 == entry.course
            && entry.is_eligible()
            && class != Some(group)
            && (entry.groups.is_empty() || entry.groups.contains(&group))
            && seats.iter().all(|seat| seat / 2 != entry.course)
            && busy.all(|hour| hour.abs_diff(HOURS[group]) >= 2)
            && self.settings.cap.is_none_or(|cap| seats.len() < cap as usize)
    }

    fn follow(&mut self, event: &Event) {
        self.change(event);
        for entry in &mut self.entries {
            let is_settled = !entry.status.is_live() || entry.status == Status::Held || entry.is_granted();
            if !entry.is_eligible() && !is_settled {
                entry.status = Status::Ineligible;
            } else if entry.status == Status::Ineligible {
                entry.status = Status::Pending;
            }
        }
    }

    fn entry(&mut self, request: RequestId) -> &mut Entry {
        &mut self.entries[request as usize - 1]
    }

    fn change(&mut self, event: &Event) {
        let status = match event.clone() {
            Event::Configured(settings) => return self.settings = settings,
            Event::CourseSet { course, groups, .. } => {
                return (0..2).for_each(|at| self.seats[2 * index(&course) + at] = groups[at].seats.unwrap());
            }
            Event::Answered { group, seats } => return self.seats[group] = seats,
            Event::TimetableSet { student, timetable, classes } => {
                self.busy_from.remove(&student);
                self.enrolled_in.remove(&student);
                self.busy_from.extend(timetable.meetings().first().map(|meeting| (student, meeting.start() / 60)));
                let group = |class: &Class| 2 * index(&class.course) + usize::from(class.group == "02");
                return self.enrolled_in.extend(classes.first().map(|class| (student, group(class))));
            }
            Event::Filed { student, course, figures, groups, submitted, .. } => {
                let (course, status, filed_at) = (index(&course), Status::Pending, submitted.unwrap_or(self.now));
                let (lacks, waived) = Default::default();
                return self.entries.push(Entry {
                    student,
                    course,
                    figures,
                    groups,
                    status,
                    filed_at,
                    lacks,
                    waived,
                    left: None,
                });
            }
            Event::Regrouped { request, groups } => return self.entry(request).groups = groups,
            Event::Screened { request, lacks } => {
                self.entry(request).waived.retain(|lack| lacks.contains(lack));
                return self.entry(request).lacks = lacks;
            }
            Event::Waived { request } => return self.entry(request).waived = self.entry(request).lacks.clone(),
            Event::Corrected { request, figures } => return self.entry(request).figures = figures,
            Event::Allocated { mut outcomes } => {
                // A group change may be what makes room for a more important request.
                let is_change =
                    |entry: &Entry| self.enrolled_in.get(&entry.student).is_some_and(|it| it / 2 == entry.course);
                outcomes.sort_by_key(|(request, _)| !is_change(&self.entries[*request as usize - 1]));
                return outcomes.into_iter().for_each(|(request, outcome)| match outcome.group {
                    Some(group) => self.change(&Event::Granted { request, group }),
                    None => self.entry(request).status = Status::Unseated,
                });
            }
            Event::CourseDescribed { .. } => return,
            Event::Reordered { .. } | Event::Entered { .. } | Event::Relinked { .. } | Event::Reviewed { .. } => return,
            Event::Taken { officer, until, .. } => Status::Open { officer, until },
            Event::Returned { .. } | Event::Reopened { .. } => Status::Pending,
            Event::Held { .. } => Status::Held,
            Event::Granted { group, .. } => Status::Granted { group },
            Event::Denied { .. } => Status::Denied,
            Event::TurnedAway { .. } => Status::Unseated,
            Event::Repeated { .. } => Status::Repeated,
            Event::Withdrawn { .. } => Status::Withdrawn,
            Event::Cancelled { .. } => Status::Cancelled,
            Event::Offered { group, until, .. } => {
                assert!(self.settings.ends.is_none_or(|ends| self.now < ends && until <= ends), "{event:?}");
                Status::Offered { group, until }
            }
            Event::Lapsed { .. } => Status::Lapsed,
        };
        let at = event.request().unwrap() as usize - 1;
        if let (Some(group), None) = (status.seat(), self.entries[at].status.seat()) {
            assert!(self.free(group) > 0 && self.fits(&self.entries[at], group), "{event:?}");
            assert!(!self.entries[at].figures.unverified, "{event:?}");
        }
        let entry = &mut self.entries[at];
        entry.status = status;
        entry.left = self.enrolled_in.get(&entry.student).copied().filter(|class| class / 2 == entry.course);
    }

    fn agrees_with(&self, round: &Round) {
        let pending = self.those(|entry| entry.status == Status::Pending);
        assert!(round.pending(None).map(|request| request.id() as usize - 1).eq(pending));
        for course in 0..COURSES.len() {
            for (ahead, at) in self
                .those(|entry| {
                    entry.course == course && entry.status.is_in_line() && entry.status != Status::Ineligible
                })
                .iter()
                .enumerate()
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
            let could_use = self.those(|entry| entry.status.is_in_line() && self.fits(entry, group));
            let first_unseated = could_use.iter().position(|at| self.entries[*at].status == Status::Unseated);
            let has_ended = self.settings.ends.is_some_and(|ends| self.now >= ends);
            assert!(has_ended || first_unseated.is_none_or(|ahead| ahead as i64 >= self.free(group)));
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
        average: Average::new(Decimal::new(theirs.i64(35..45), 1), None).filter(|_| credits == 0 && theirs.bool()),
        tier: (theirs.u8(..6) == 0).then(|| theirs.u32(1..3)),
        unverified: random.u8(..8) == 0,
    }
}

fn set_course(course: usize, random: &mut Rng) -> Command {
    let groups = [0, 1].map(|at| group(["1", "2"][at], random.u32(..3), HOURS[2 * course + at])).into();
    Command::SetCourse { course: COURSES[course].into(), title: String::new(), groups }
}

fn any_lacks(random: &mut Rng) -> Vec<Lack> {
    [Lack::Roster, Lack::Prerequisite("Z".into())].into_iter().filter(|_| random.u8(..8) == 0).collect()
}

fn any_command(Office { round, now }: &Office, random: &mut Rng) -> Command {
    let (student, course, officer) = (random.u64(..12), COURSES[random.usize(..3)].to_owned(), random.i64(1..3));
    let request = random.u32(..round.requests().len() as u32 + 2);
    match random.u8(..40) {
        0..8 => {
            let groups = [vec![], vec!["1".into()], vec!["2".into(), "1".into()]][random.usize(..3)].clone();
            let (lacks, submitted) = (any_lacks(random), random.bool().then(|| Moment(random.i64(0..=now.0))));
            Command::File(Filing { groups, lacks, submitted, ..filing(student, &course, figures_of(student, random)) })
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
        27 => Command::SetTimetable { student, timetable: from(random.u16(7..16)), classes: Vec::new() },
        28 => Command::Configure(Settings {
            first_term_pappi: random.bool().then_some(Decimal::new(4, 0)),
            cap: random.bool().then(|| random.u32(1..3)),
            offer_minutes: 30,
            ends: (random.u8(..3) == 0).then(|| now.plus_seconds(1200)),
            ..Settings::default()
        }),
        29 => plan(round).map_or(Command::Tick, |plan| Command::Publish { plan, confirm_figures: random.bool() }),
        30 | 31 => {
            let class = random.usize(..6);
            enrol(student, COURSES[class / 2], ["01", "02"][class % 2], HOURS[class])
        }
        32 | 33 => Command::Screen { request, lacks: any_lacks(random) },
        34 => Command::Waive(request),
        35 => Command::Reopen(request),
        36 => Command::Answer { group: random.usize(..7), seats: random.u32(..4) },
        37 if random.bool() => Command::Regroup { request, groups: vec!["2".into()] },
        37 => Command::DescribeCourse {
            course,
            description: Description { department: "D".into(), ..Description::default() },
        },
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
        for _ in 0..150 {
            let ticked = office.wait(random.i64(0..4));
            model.now = office.now;
            ticked.iter().for_each(|event| model.follow(event));
            let command = any_command(&office, &mut random);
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
    assert_eq!(kinds.len(), 27, "every kind of event should have happened");
}
