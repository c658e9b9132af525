//! Runs commands as the server does, and verifies each event on the way.

use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::seats::Standing;
use ventanilla_rules::seats::allocation::{Day, Meeting, Timetable};
use ventanilla_rules::seats::round::*;

#[derive(Default)]
pub(crate) struct Office {
    pub(crate) round: Round,
    pub(crate) now: Moment,
}

/// Ten credits with a P.A.P.P.I. of `tenths` ÷ 10.
pub(crate) fn figures(tenths: u32) -> Figures {
    Figures { standing: Some(Standing::try_from((10, tenths * 100)).unwrap()), ..Figures::default() }
}

/// Two hours on Monday.
pub(crate) fn from(hour: u16) -> Timetable {
    Meeting::new(Day::Monday, hour * 60, hour * 60 + 120).into_iter().collect()
}

pub(crate) fn group(name: &str, seats: u32, hour: u16) -> GroupPlan {
    GroupPlan { name: name.into(), activity: String::new(), seats: Some(seats), timetable: from(hour) }
}

pub(crate) fn filing(student: StudentKey, course: &str, figures: Figures) -> Filing {
    Filing {
        student,
        course: course.into(),
        groups: Vec::new(),
        figures,
        filer: Filer::Office,
        lacks: Vec::new(),
        submitted: None,
    }
}

pub(crate) fn plan(round: &Round) -> Result<Plan, Refusal> {
    round.draft().map(|draft| draft.plan(&draft.allocate()))
}

/// The student already has this group of this course, from `hour`.
pub(crate) fn enrol(student: StudentKey, course: &str, group: &str, hour: u16) -> Command {
    let classes = vec![Class { course: course.into(), group: group.into(), timetable: from(hour) }];
    Command::SetTimetable { student, timetable: Timetable::default(), classes }
}

impl Office {
    /// The command's events, and those of the ticks that follow it.
    pub(crate) fn run(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let mut events = self.step(command)?;
        while self.round.due_at().is_some_and(|due| due <= self.now) {
            let ticked = self.step(Command::Tick)?;
            assert!(!ticked.is_empty(), "a tick was due and did nothing");
            events.extend(ticked);
        }
        assert_eq!(self.round.decide(Command::Tick, self.now), Ok(Vec::new()));
        Ok(events)
    }

    fn step(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let events = self.round.decide(command, self.now)?;
        for event in &events {
            let stored: Event = serde_json::from_str(&serde_json::to_string(event).unwrap()).unwrap();
            assert_eq!((&stored, self.round.check(&stored, self.now)), (event, Ok(())));
            self.round.apply(&stored, self.now);
        }
        Ok(events)
    }

    pub(crate) fn course(&mut self, course: &str, groups: &[GroupPlan]) -> Result<Vec<Event>, Refusal> {
        self.run(Command::SetCourse { course: course.into(), title: String::new(), groups: groups.to_vec() })
    }

    pub(crate) fn file(&mut self, student: StudentKey, course: &str, tenths: u32) -> RequestId {
        self.run(Command::File(filing(student, course, figures(tenths)))).unwrap()[0].request().unwrap()
    }

    pub(crate) fn next(&mut self, officer: Officer) -> Option<RequestId> {
        self.run(Command::TakeNext { officer, course: None }).unwrap().first().and_then(Event::request)
    }

    pub(crate) fn resolve(&mut self, officer: Officer, request: RequestId, resolution: Resolution) -> Option<Refusal> {
        self.run(Command::Resolve { officer, request, resolution }).err()
    }

    pub(crate) fn bulk(&mut self, course: &str, step: Step) -> Result<Vec<Event>, Refusal> {
        let previewed = self.round.preview(course, step)?.fingerprint();
        self.run(Command::Bulk { course: course.into(), step, previewed, confirm_figures: false })
    }

    pub(crate) fn publish(&mut self) -> Result<Vec<Event>, Refusal> {
        self.run(Command::Publish { plan: plan(&self.round)?, confirm_figures: false })
    }

    pub(crate) fn wait(&mut self, minutes: i64) -> Vec<Event> {
        self.now = self.now.plus_seconds(minutes * 60);
        self.run(Command::Tick).unwrap()
    }

    pub(crate) fn status(&self, request: RequestId) -> Status {
        self.round.request(request).unwrap().status
    }
}
