//! What the office sets up, and what students file.

use super::{Class, Course, Event, Filer, Filing, GroupId, Refusal, RequestId, Round, Settings, StudentKey};
use crate::ledger::Moment;
use crate::seats::allocation::{MAX_REQUESTS, Timetable};
use crate::seats::names::find_groups;

impl Round {
    /// Whether students may file now.
    pub fn filing_is_open(&self, now: Moment) -> Result<(), Refusal> {
        match self.settings {
            Settings { filing_opens: Some(opens), .. } if now < opens => Err(Refusal::FilingNotOpen(opens)),
            Settings { filing_closes: Some(closes), .. } if now >= closes => Err(Refusal::FilingClosed(closes)),
            Settings { ends: Some(ends), .. } if now >= ends => Err(Refusal::FilingClosed(ends)),
            _ => Ok(()),
        }
    }

    pub fn takes_requests(&self, course: &Course) -> bool {
        !course.groups.is_empty() && (course.listed || !self.settings.listed_only)
    }

    /// The groups that a request would name, if its course takes requests and has them all.
    pub fn groups_named(&self, code: &str, names: &[String]) -> Result<Vec<GroupId>, Refusal> {
        let known = match self.course(code) {
            Some(course) if self.takes_requests(course) => Some(course),
            course if !self.settings.listed_only && course.is_none_or(Course::is_dropped) => None,
            _ => return Err(Refusal::UnknownCourse),
        };
        let mut groups = Vec::new();
        for name in names {
            let called = known.map(|course| self.groups_called(course, name)).filter(|groups| !groups.is_empty());
            for group in called.ok_or_else(|| Refusal::UnknownGroup(name.clone()))? {
                groups.extend((!groups.contains(&group)).then_some(group));
            }
        }
        Ok(groups)
    }

    /// Those that a name means. It may mean one in each activity.
    pub fn groups_called(&self, course: &Course, name: &str) -> Vec<GroupId> {
        let named = |group: GroupId| [self.groups[group].plan.name.as_str(), self.groups[group].plan.activity.as_str()];
        find_groups(&course.activities, named, name)
    }

    pub(super) fn decide_settings(&self, settings: Settings) -> Result<Vec<Event>, Refusal> {
        if settings.filing_opens.zip(settings.filing_closes).is_some_and(|(opens, closes)| closes <= opens) {
            return Err(Refusal::BackwardsWindow);
        }
        if settings.first_term_pappi.is_some() && settings.lent_standing().is_none() {
            return Err(Refusal::ImpossiblePappi);
        }
        Ok(Vec::from_iter((settings != self.settings).then_some(Event::Configured(settings))))
    }

    pub(super) fn decide_timetable(
        &self,
        student: StudentKey,
        timetable: Timetable,
        classes: Vec<Class>,
    ) -> Result<Vec<Event>, Refusal> {
        self.allows_timetable(student, &timetable, &classes)?;
        let changes = self.timetable_of(student).unwrap_or((&Timetable::default(), &[])) != (&timetable, &classes);
        Ok(Vec::from_iter(changes.then_some(Event::TimetableSet { student, timetable, classes })))
    }

    pub(super) fn allows_timetable(
        &self,
        student: StudentKey,
        timetable: &Timetable,
        classes: &[Class],
    ) -> Result<(), Refusal> {
        let clashes = |group: GroupId| {
            let (course, seat) = (self.groups[group].course, &self.groups[group].plan.timetable);
            let kept = classes.iter().filter(|class| !self.is_of(class, course) && !self.has_left(student, class));
            kept.map(|class| &class.timetable).chain([timetable]).any(|other| other.clashes(seat))
        };
        match self
            .requests_of(student)
            .find(|request| request.status.seat().is_some_and(|seat| seat.groups().any(clashes)))
        {
            Some(request) => Err(Refusal::WouldClash(request.id())),
            None => Ok(()),
        }
    }

    pub(super) fn decide_filing(&self, filing: Filing, now: Moment) -> Result<Vec<Event>, Refusal> {
        let Filing { student, course, groups, figures, filer, lacks, submitted } = filing;
        if filer != Filer::Office {
            self.filing_is_open(now)?;
        }
        let groups = self.groups_named(&course, &groups)?;
        // Whoever typed a document may not learn which group its owner is in.
        if filer != Filer::Visitor && self.course(&course).is_some_and(|it| self.is_own_choice(student, it.id, &groups))
        {
            return Err(Refusal::OwnGroup);
        }
        if filer == Filer::Student {
            let live = || self.requests_of(student).filter(|request| request.status.is_live());
            let course = self.course(&course).map(|course| course.id);
            if let Some(earlier) = live().find(|request| Some(request.course) == course) {
                return Err(Refusal::AlreadyRequested(earlier.id()));
            }
            if live().count() >= MAX_REQUESTS {
                return Err(Refusal::TooManyRequests);
            }
        }
        let request = self.requests.len() as RequestId + 1;
        let filed = Event::Filed { request, student, course, figures, groups, submitted };
        Ok([filed].into_iter().chain((!lacks.is_empty()).then_some(Event::Screened { request, lacks })).collect())
    }
}
