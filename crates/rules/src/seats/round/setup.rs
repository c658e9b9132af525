//! What the office sets up, and what students file.

use super::{Course, Event, Filer, Filing, GroupId, GroupPlan, Refusal, RequestId, Round, Settings, StudentKey};
use crate::ledger::Moment;
use crate::seats::allocation::{MAX_REQUESTS, Timetable};

impl Round {
    /// Whether students may file now.
    pub fn filing_is_open(&self, now: Moment) -> Result<(), Refusal> {
        match self.settings {
            Settings { filing_opens: Some(opens), .. } if now < opens => Err(Refusal::FilingNotOpen(opens)),
            Settings { filing_closes: Some(closes), .. } if now >= closes => Err(Refusal::FilingClosed(closes)),
            _ => Ok(()),
        }
    }

    pub fn takes_requests(&self, course: &Course) -> bool {
        !course.groups.is_empty() && (course.listed || !self.settings.listed_only)
    }

    /// The groups that a request would name, if its course takes requests and has them all.
    pub fn groups_named(&self, code: &str, names: &[String]) -> Result<Vec<GroupId>, Refusal> {
        let known = match self.course(code) {
            Some(course) if self.takes_requests(course) => &course.groups[..],
            None if !self.settings.listed_only => &[],
            _ => return Err(Refusal::UnknownCourse),
        };
        let mut groups = Vec::new();
        for name in names {
            let group = known.iter().find(|group| self.groups[**group].plan.name.eq_ignore_ascii_case(name));
            let group = *group.ok_or_else(|| Refusal::UnknownGroup(name.clone()))?;
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        Ok(groups)
    }

    pub(super) fn decide_settings(&self, settings: Settings) -> Result<Vec<Event>, Refusal> {
        if settings.filing_opens.zip(settings.filing_closes).is_some_and(|(opens, closes)| closes <= opens) {
            return Err(Refusal::BackwardsWindow);
        }
        if settings.first_term_pappi.is_some() && settings.lent_pappi().is_none() {
            return Err(Refusal::ImpossiblePappi);
        }
        Ok(Vec::from_iter((settings != self.settings).then_some(Event::Configured(settings))))
    }

    pub(super) fn decide_course(
        &self,
        code: String,
        title: String,
        groups: Vec<GroupPlan>,
    ) -> Result<Vec<Event>, Refusal> {
        self.allows_plans(&code, &groups)?;
        let is_same = |course: &Course| {
            course.listed
                && course.title == title
                && course.groups.iter().map(|group| &self.groups[*group].plan).eq(&groups)
        };
        let changes = !self.course(&code).is_some_and(is_same);
        Ok(Vec::from_iter(changes.then_some(Event::CourseSet { course: code, title, groups })))
    }

    /// New plans must keep every seat already given, and keep it free of clashes.
    pub(super) fn allows_plans(&self, code: &str, plans: &[GroupPlan]) -> Result<(), Refusal> {
        for (index, plan) in plans.iter().enumerate() {
            if plans[..index].iter().any(|other| other.name.eq_ignore_ascii_case(&plan.name)) {
                return Err(Refusal::RepeatedGroup(plan.name.clone()));
            }
        }
        let Some(course) = self.course(code) else { return Ok(()) };
        let seated = course.requests.iter().map(|id| self.filed(*id));
        for (request, group) in seated.filter_map(|request| Some((request, &self.groups[request.status.seat()?]))) {
            let plan = plans.iter().find(|plan| plan.name == group.plan.name);
            let Some(plan) = plan.filter(|plan| plan.seats.is_none_or(|seats| seats >= group.taken)) else {
                return Err(Refusal::SeatsGiven { group: group.plan.name.clone(), given: group.taken });
            };
            if self.clash_outside(course.id, request.student, &plan.timetable).is_some() {
                return Err(Refusal::WouldClash(request.id()));
            }
        }
        Ok(())
    }

    pub(super) fn decide_timetable(&self, student: StudentKey, timetable: Timetable) -> Result<Vec<Event>, Refusal> {
        self.allows_timetable(student, &timetable)?;
        let changes = self.timetable_of(student).map_or(&[][..], Timetable::meetings) != timetable.meetings();
        Ok(Vec::from_iter(changes.then_some(Event::TimetableSet { student, timetable })))
    }

    pub(super) fn allows_timetable(&self, student: StudentKey, timetable: &Timetable) -> Result<(), Refusal> {
        let clashes = |group: GroupId| self.groups[group].plan.timetable.clashes(timetable);
        match self.requests_of(student).find(|request| request.status.seat().is_some_and(clashes)) {
            Some(request) => Err(Refusal::WouldClash(request.id())),
            None => Ok(()),
        }
    }

    pub(super) fn decide_filing(&self, filing: Filing, now: Moment) -> Result<Event, Refusal> {
        let Filing { student, course, groups, figures, filer } = filing;
        if filer != Filer::Office {
            self.filing_is_open(now)?;
        }
        let groups = self.groups_named(&course, &groups)?;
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
        Ok(Event::Filed { request: self.requests.len() as RequestId + 1, student, course, figures, groups })
    }
}
