//! Random days at the office, beside a model that keeps a plain list and scans it.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use fastrand::Rng;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Seat, *};
use ventanilla_rules::seats::{Average, Scale, Standing};

use crate::office::{Office, enrol, filing, from, group, plan};

const COURSES: [&str; 3] = ["A", "B", "C"];

/// Group `2 × a + g` is group `g` of activity `a`, and meets for two hours from this one. C has the last two activities.
const HOURS: [u16; 8] = [7, 9, 8, 11, 9, 13, 10, 15];
const ACTIVITIES: [&[usize]; 3] = [&[0], &[1], &[2, 3]];

fn course_of(group: GroupId) -> usize {
    (group / 2).min(2)
}

struct Entry {
    student: StudentKey,
    course: usize,
    figures: Figures,
    groups: Vec<GroupId>,
    status: Status,
    filed_at: Moment,
    lacks: Vec<Lack>,
    waived: Vec<Lack>,
    /// The groups that its student was in when it was granted, and those of its seat that they were in when they got it.
    left: Seat,
    kept: Seat,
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
    seats: [u32; 8],
    is_frozen: bool,
    busy_from: HashMap<StudentKey, u16>,
    enrolled_in: HashMap<StudentKey, (usize, Seat)>,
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
        let vacated =
            self.those(|it| it.is_granted() && it.left.contains(group) && !it.kept.contains(group)).len() as i64;
        let taken =
            self.those(|it| it.status.seat().is_some_and(|seat| seat.contains(group)) && !it.kept.contains(group));
        i64::from(self.seats[group]) + vacated - taken.len() as i64
    }

    fn own(&self, entry: &Entry) -> Seat {
        self.enrolled_in
            .get(&entry.student)
            .filter(|(course, _)| *course == entry.course)
            .map_or(Seat::NONE, |(_, own)| *own)
    }

    /// Every seat that the entry could be given now.
    fn open_seats(&self, entry: &Entry) -> Vec<Seat> {
        let own = self.own(entry);
        let will_do = |group: &GroupId| {
            let (named, other) = (|group| entry.groups.contains(&group), group ^ 1);
            match (own.contains(*group), own.contains(other)) {
                (true, _) => !entry.groups.is_empty() && !named(other),
                (_, true) => entry.groups.is_empty() || named(*group),
                _ => named(*group) || !named(other),
            }
        };
        let seats = ACTIVITIES[entry.course].iter().fold(vec![Seat::NONE], |seats, activity| {
            seats
                .iter()
                .flat_map(|seat| [2 * activity, 2 * activity + 1].into_iter().filter(will_do).map(|it| seat.and(it)))
                .collect()
        });
        let has_room = |seat: &Seat| seat.without(own).groups().all(|group| self.free(group) > 0);
        seats.into_iter().filter(|seat| *seat != own && has_room(seat) && self.fits(entry, *seat)).collect()
    }

    fn fits(&self, entry: &Entry, seat: Seat) -> bool {
        let theirs = || self.entries.iter().filter(|other| other.student == entry.student);
        let seats: Vec<Seat> = theirs().filter_map(|other| other.status.seat()).collect();
        let moved_out =
            |course: usize| course == entry.course || theirs().any(|it| it.course == course && it.is_granted());
        let class = self.enrolled_in.get(&entry.student).filter(|(course, _)| !moved_out(*course));
        let held = || seats.iter().flat_map(|seat| seat.groups());
        let attended = held().chain(class.and_then(|(_, own)| own.groups().next()));
        let mut busy =
            Vec::from_iter(attended.map(|group| HOURS[group]).chain(self.busy_from.get(&entry.student).copied()));
        entry.is_eligible()
            && held().all(|group| course_of(group) != entry.course)
            && self.settings.cap.is_none_or(|cap| seats.len() < cap as usize)
            && seat.groups().all(|group| {
                busy.push(HOURS[group]);
                busy.iter().filter(|hour| hour.abs_diff(HOURS[group]) < 2).count() == 1
            })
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
                return groups
                    .iter()
                    .enumerate()
                    .for_each(|(at, group)| self.seats[2 * index(&course) + at] = group.seats.unwrap());
            }
            Event::Answered { group, seats } => return self.seats[group] = seats,
            Event::TimetableSet { student, timetable, classes } => {
                self.busy_from.remove(&student);
                self.enrolled_in.remove(&student);
                self.busy_from.extend(timetable.meetings().first().map(|meeting| (student, meeting.start() / 60)));
                let own = |class: &Class| {
                    let first = 2 * index(&class.course);
                    class
                        .group
                        .split(" + ")
                        .enumerate()
                        .map(|(at, name)| first + 2 * at + usize::from(name == "02"))
                        .collect()
                };
                return self
                    .enrolled_in
                    .extend(classes.first().map(|class| (student, (index(&class.course), own(class)))));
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
                    left: Seat::NONE,
                    kept: Seat::NONE,
                });
            }
            Event::Regrouped { request, groups } => return self.entry(request).groups = groups,
            Event::Screened { request, lacks } => {
                self.entry(request).waived.retain(|lack| lacks.contains(lack));
                return self.entry(request).lacks = lacks;
            }
            Event::Waived { request } => return self.entry(request).waived = self.entry(request).lacks.clone(),
            Event::Corrected { request, figures } => return self.entry(request).figures = figures,
            Event::Confirmed { requests } => {
                return requests.into_iter().for_each(|request| self.entry(request).figures.unverified = false);
            }
            Event::Proposed { .. } | Event::ProposalDropped => {
                return self.is_frozen = matches!(event, Event::Proposed { .. });
            }
            Event::Unfiled { .. } => Status::Unfiled,
            Event::Allocated { mut outcomes } | Event::Approved { mut outcomes } => {
                self.is_frozen = false;
                // A group change may be what makes room for a more important request.
                let is_change = |entry: &Entry| !self.own(entry).is_empty();
                outcomes.sort_by_key(|(request, _)| !is_change(&self.entries[*request as usize - 1]));
                return outcomes.into_iter().for_each(|(request, outcome)| match outcome.seat {
                    Some(seat) => self.change(&Event::Granted { request, seat }),
                    None => self.entry(request).status = Status::Unseated,
                });
            }
            Event::CourseDescribed { .. } | Event::CourseDropped { .. } => return,
            Event::Reordered { .. } | Event::Entered { .. } | Event::Relinked { .. } | Event::Reviewed { .. } => return,
            Event::Taken { officer, until, .. } => Status::Open { officer, until },
            Event::Returned { .. } | Event::Reopened { .. } => Status::Pending,
            Event::Held { .. } => Status::Held,
            Event::Granted { seat, .. } => Status::Granted { seat },
            Event::Denied { .. } => Status::Denied,
            Event::TurnedAway { .. } => Status::Unseated,
            Event::Repeated { .. } => Status::Repeated,
            Event::Withdrawn { .. } => Status::Withdrawn,
            Event::Cancelled { .. } => Status::Cancelled,
            Event::Offered { seat, until, .. } => {
                assert!(self.settings.ends.is_none_or(|ends| self.now < ends && until <= ends), "{event:?}");
                Status::Offered { seat, until }
            }
            Event::Lapsed { .. } => Status::Lapsed,
        };
        let at = event.request().unwrap() as usize - 1;
        let own = self.own(&self.entries[at]);
        if let (Some(seat), None) = (status.seat(), self.entries[at].status.seat()) {
            assert!(!self.is_frozen && self.open_seats(&self.entries[at]).contains(&seat), "{event:?}");
            assert!(!self.entries[at].figures.unverified, "{event:?}");
            self.entries[at].kept = seat.groups().filter(|group| own.contains(*group)).collect();
        }
        (self.entries[at].status, self.entries[at].left) = (status, own);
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
            let could_use =
                self.those(|it| it.status.is_in_line() && self.open_seats(it).iter().any(|seat| seat.contains(group)));
            let first_unseated = could_use.iter().position(|at| self.entries[*at].status == Status::Unseated);
            let is_paused = self.is_frozen || self.settings.ends.is_some_and(|ends| self.now >= ends);
            // With several activities, the better request may need only one group of the seat.
            let is_awaited =
                course_of(group) == 2 && !self.those(|it| it.course == 2 && it.status.is_undecided()).is_empty();
            assert!(
                is_paused
                    || is_awaited
                    || first_unseated.is_none_or(|ahead| course_of(group) < 2 && ahead as i64 >= self.free(group))
            );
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
        average: Average::new(Decimal::new(theirs.i64(35..45), 1), None, Scale::FIVE)
            .filter(|_| credits == 0 && theirs.bool()),
        tier: (theirs.u8(..6) == 0).then(|| theirs.u32(1..3)),
        unverified: random.u8(..8) == 0,
    }
}

fn set_course(course: usize, random: &mut Rng) -> Command {
    let plan = |id: GroupId| GroupPlan {
        activity: ["", "", "L", "P"][id / 2].into(),
        ..group(["1", "2"][id % 2], random.u32(..3), HOURS[id])
    };
    let groups = (0..HOURS.len()).filter(|id| course_of(*id) == course).map(plan).collect();
    Command::SetCourse { course: COURSES[course].into(), title: String::new(), groups }
}

fn any_lacks(random: &mut Rng) -> Vec<Lack> {
    [Lack::Roster, Lack::Prerequisite("Z".into())].into_iter().filter(|_| random.u8(..8) == 0).collect()
}

fn any_command(Office { round, now }: &Office, random: &mut Rng) -> Command {
    let (student, course, officer) = (random.u64(..12), COURSES[random.usize(..3)].to_owned(), random.i64(1..3));
    let request = random.u32(..round.requests().len() as u32 + 2);
    match random.u8(..44) {
        40 if random.u8(..3) == 0 => {
            plan(round).map_or(Command::Tick, |plan| Command::Propose { plan, confirm_figures: true })
        }
        41 => Command::Approve { proposal: round.proposals(), seen: round.shifts_version(), confirm_figures: true },
        42 => Command::DropProposal,
        43 => {
            if random.bool() {
                Command::Unfile(request)
            } else {
                Command::Restore(request)
            }
        }
        0..8 => {
            let named: [&[&str]; 6] = [&[], &[], &["1"], &["2", "1"], &["2 (P)"], &["1 + 2"]];
            let groups =
                named[random.usize(..if course == "C" { 6 } else { 4 })].iter().map(|name| name.to_string()).collect();
            let (lacks, submitted) = (any_lacks(random), random.bool().then(|| Moment(random.i64(0..=now.0))));
            Command::File(Filing { groups, lacks, submitted, ..filing(student, &course, figures_of(student, random)) })
        }
        8..11 => Command::TakeNext { officer, course: random.bool().then_some(course) },
        11..18 => {
            let grant = Resolution::Grant(random.bool().then(|| random.usize(..9)).into_iter().collect());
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
            let lab = if class < 4 { "" } else { [" + 01", " + 02"][random.usize(..2)] };
            enrol(student, COURSES[class / 2], &format!("0{}{lab}", class % 2 + 1), HOURS[class])
        }
        32 | 33 => Command::Screen { request, lacks: any_lacks(random) },
        34 => Command::Waive(request),
        35 => Command::Reopen(request),
        36 => Command::Answer { group: random.usize(..9), seats: random.u32(..4) },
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
    assert_eq!(kinds.len(), 32, "every kind of event should have happened, but for dropping a course");
}
