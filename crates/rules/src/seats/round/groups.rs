//! Setting a course's groups, and their teachers' answers.

use super::{Course, CourseId, Event, Group, GroupId, GroupPlan, Refusal, Request, Round};
use crate::ledger::Moment;
use crate::seats::names::is_same_group;

impl Round {
    /// The course's groups, as setting it would take them.
    pub fn plans(&self, course: &Course) -> Vec<GroupPlan> {
        course.groups.iter().map(|group| self.groups[*group].plan.clone()).collect()
    }

    /// For each plan, the group of the course that it would describe, if it is not a new one.
    pub fn groups_meant(&self, course: &Course, plans: &[GroupPlan]) -> Vec<Option<GroupId>> {
        self.match_groups(course, plans, true)
    }

    /// Whether every group that the request asks for has been removed.
    pub fn is_stranded(&self, request: &Request) -> bool {
        request.status.is_in_line() && self.wanted(request).iter().all(|group| self.groups[*group].removed)
    }

    fn match_groups(&self, course: &Course, plans: &[GroupPlan], by_spelling: bool) -> Vec<Option<GroupId>> {
        let name = |group: &GroupId| &self.groups[*group].plan.name;
        let exact = |plan: &GroupPlan| course.groups.iter().copied().find(|group| *name(group) == plan.name);
        let mut ids: Vec<_> = plans.iter().map(exact).collect();
        for (at, plan) in plans.iter().enumerate().filter(|_| by_spelling) {
            let mut unclaimed =
                course.groups.iter().chain(course.removed.iter().rev()).filter(|id| !ids.contains(&Some(**id)));
            let id = ids[at].or_else(|| unclaimed.find(|group| is_same_group(name(group), &plan.name)).copied());
            ids[at] = id;
        }
        ids
    }

    pub(super) fn decide_course(
        &self,
        code: String,
        title: String,
        groups: Vec<GroupPlan>,
    ) -> Result<Vec<Event>, Refusal> {
        self.allows_plans(&code, &groups, true)?;
        let is_same = |course: &Course| course.listed && course.title == title && self.plans(course) == groups;
        let changes = !self.course(&code).is_some_and(is_same);
        Ok(Vec::from_iter(changes.then_some(Event::CourseSet { course: code, title, groups, by_spelling: true })))
    }

    /// New plans must keep every seat already given, and keep it free of clashes.
    pub(super) fn allows_plans(&self, code: &str, plans: &[GroupPlan], by_spelling: bool) -> Result<(), Refusal> {
        for (index, plan) in plans.iter().enumerate() {
            if plans[..index].iter().any(|other| other.name.eq_ignore_ascii_case(&plan.name)) {
                return Err(Refusal::RepeatedGroup(plan.name.clone()));
            }
        }
        let Some(course) = self.course(code) else { return Ok(()) };
        let ids = self.match_groups(course, plans, by_spelling);
        let seated = course.requests.iter().map(|id| self.filed(*id));
        for (request, id) in seated.filter_map(|request| Some((request, request.status.seat()?))) {
            let (group, plan) = (&self.groups[id], ids.iter().position(|it| *it == Some(id)).map(|at| &plans[at]));
            let Some(plan) = plan.filter(|plan| plan.seats.is_none_or(|seats| seats >= group.least_seats())) else {
                return Err(Refusal::SeatsGiven { group: group.plan.name.clone(), given: group.taken });
            };
            if self.clash_outside(course.id, request.student, &plan.timetable).is_some() {
                return Err(Refusal::WouldClash(request.id()));
            }
        }
        Ok(())
    }

    pub(super) fn allows_answer(&self, group: GroupId, seats: u32, now: Moment) -> Result<(), Refusal> {
        match self.groups.get(group) {
            None | Some(Group { removed: true, .. }) => Err(Refusal::UnknownGroup(String::new())),
            Some(_) if self.has_ended(now) => Err(Refusal::Ended),
            Some(group) if seats < group.least_seats() => {
                Err(Refusal::SeatsGiven { group: group.plan.name.clone(), given: group.least_seats() })
            }
            Some(_) => Ok(()),
        }
    }

    pub(super) fn answer(&mut self, group: GroupId, seats: u32) {
        let Some(group) = self.groups.get_mut(group) else { return };
        (group.answer, group.plan.seats) = (Some(seats), Some(seats));
        let course = group.course;
        self.review(course);
    }

    pub(super) fn set_course(&mut self, code: &str, title: &str, plans: &[GroupPlan], by_spelling: bool) {
        let course = self.course_id(code);
        let ids = self.match_groups(&self.courses[course], plans, by_spelling);
        let Course { groups, removed, .. } = &mut self.courses[course];
        removed.append(groups);
        removed.retain(|group| !ids.contains(&Some(*group)));
        for &group in &*removed {
            (self.groups[group].removed, self.groups[group].plan.seats) = (true, Some(0));
        }
        for (plan, id) in plans.iter().zip(ids) {
            match id {
                Some(group) => {
                    (self.groups[group].removed, self.groups[group].plan) = (false, plan.clone());
                    self.courses[course].groups.push(group);
                }
                None => self.add_group(course, plan.clone()),
            }
        }
        (self.courses[course].listed, self.courses[course].title) = (true, title.to_owned());
        if by_spelling && !self.courses[course].removed.is_empty() {
            self.follow_namesakes(course);
        }
        // New meetings may also end a clash in another course.
        let seated = self.courses[course].requests.iter().map(|id| self.filed(*id));
        let seated = seated.filter(|request| request.status.seat().is_some()).map(|request| request.student);
        seated.collect::<Vec<_>>().into_iter().for_each(|student| self.review_for(student));
        self.review(course);
    }

    /// Under rule version 1 a group that came back got a new id. Requests for the old one now ask for the new.
    fn follow_namesakes(&mut self, course: CourseId) {
        let Course { removed, groups, requests, .. } = &self.courses[course];
        for &old in removed {
            let Some(new) = self.group_among(groups, &self.groups[old].plan.name) else { continue };
            for id in requests {
                let wanted = &mut self.requests[*id as usize - 1].groups;
                if !wanted.contains(&new) {
                    wanted.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
                }
            }
        }
    }

    pub(super) fn course_id(&mut self, code: &str) -> CourseId {
        *self.course_ids.entry(code.to_uppercase()).or_insert_with(|| {
            self.courses.push(Course { id: self.courses.len(), code: code.to_owned(), ..Course::default() });
            self.courses.len() - 1
        })
    }

    pub(super) fn add_group(&mut self, course: CourseId, plan: GroupPlan) {
        self.courses[course].groups.push(self.groups.len());
        self.groups.push(Group { course, plan, ..Group::default() });
    }
}
