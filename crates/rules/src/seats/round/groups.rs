//! Setting a course's groups, and their teachers' answers.

use std::collections::HashSet;

use super::{Course, CourseId, Description, Event, Group, GroupId, GroupPlan, Refusal, Request, Round};
use crate::ledger::Moment;
use crate::seats::allocation::{MAX_ACTIVITIES, Timetable};
use crate::seats::names::{find_group, is_same_group};

/// Of one group from each of a course's activities. Finding a seat may try them all.
const MAX_COMBINATIONS: usize = 1_000_000;

/// Whether a course may have activities with this many groups each.
pub fn are_few_enough(activities: impl ExactSizeIterator<Item = usize>) -> bool {
    activities.len() <= MAX_ACTIVITIES && activities.product::<usize>() <= MAX_COMBINATIONS
}

fn is_same_activity(one: &GroupPlan, other: &GroupPlan) -> bool {
    one.activity.to_lowercase() == other.activity.to_lowercase()
}

/// The indexes of the plans by activity, in the order in which those first appear.
fn by_activity<'a>(plans: impl Iterator<Item = (usize, &'a GroupPlan)>) -> Vec<Vec<usize>> {
    let mut activities = Vec::<(&GroupPlan, Vec<usize>)>::new();
    for (index, plan) in plans {
        match activities.iter_mut().find(|(first, _)| is_same_activity(first, plan)) {
            Some((_, groups)) => groups.push(index),
            None => activities.push((plan, vec![index])),
        }
    }
    activities.into_iter().map(|(_, groups)| groups).collect()
}

impl Round {
    /// The course's groups, as setting it would take them.
    pub fn plans(&self, course: &Course) -> Vec<GroupPlan> {
        course.groups.iter().map(|group| self.groups[*group].plan.clone()).collect()
    }

    /// For each plan, the group of the course that it would describe, if it is not a new one.
    pub fn groups_meant(&self, course: &Course, plans: &[GroupPlan]) -> Vec<Option<GroupId>> {
        self.match_groups(course, plans, true)
    }

    /// Whether every group that the request asks for in some activity has been removed.
    pub fn is_stranded(&self, request: &Request) -> bool {
        let are_removed = |groups: &[GroupId]| groups.iter().all(|group| self.groups[*group].removed);
        let is_stranded = || self.lists(&self.wanted(request)).any(are_removed);
        request.status.is_in_line()
            && (self.courses[request.course].groups.is_empty() || !request.groups.is_empty() && is_stranded())
    }

    /// Groups that are in the order of their activities, one list for each.
    pub fn lists<'a>(&'a self, groups: &'a [GroupId]) -> impl Iterator<Item = &'a [GroupId]> + Clone {
        groups.chunk_by(|one, next| self.groups[*one].activity == self.groups[*next].activity)
    }

    fn match_groups(&self, course: &Course, plans: &[GroupPlan], by_spelling: bool) -> Vec<Option<GroupId>> {
        let old = |group: &GroupId| &self.groups[*group].plan;
        let exact = |plan: &GroupPlan| {
            course.groups.iter().copied().find(|it| old(it).name == plan.name && is_same_activity(old(it), plan))
        };
        let mut ids: Vec<_> = plans.iter().map(exact).collect();
        // A course that gains or loses its other activities keeps its groups, once those of a known activity are matched.
        for is_strict in [true, false].into_iter().filter(|_| by_spelling) {
            for (at, plan) in plans.iter().enumerate() {
                let is_alike = |old: &GroupPlan| {
                    let one_has_none = !is_strict && (old.activity.is_empty() || plan.activity.is_empty());
                    is_same_group(&old.name, &plan.name) && (one_has_none || is_same_activity(old, plan))
                };
                let mut unclaimed =
                    course.groups.iter().chain(course.removed.iter().rev()).filter(|id| !ids.contains(&Some(**id)));
                let id = ids[at].or_else(|| unclaimed.find(|group| is_alike(old(group))).copied());
                ids[at] = id;
            }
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
            if plans[..index]
                .iter()
                .any(|other| other.name.eq_ignore_ascii_case(&plan.name) && is_same_activity(other, plan))
            {
                return Err(Refusal::RepeatedGroup(plan.label()));
            }
        }
        let activities = by_activity(plans.iter().enumerate());
        if !are_few_enough(activities.iter().map(Vec::len)) {
            return Err(Refusal::TooManyActivities);
        }
        let Some(course) = self.course(code) else { return Ok(()) };
        let ids = self.match_groups(course, plans, by_spelling);
        let seated = course.requests.iter().map(|id| self.filed(*id));
        for (request, seat) in seated.filter_map(|request| Some((request, request.status.seat()?))) {
            let (mut meetings, mut attended) = (Timetable::default(), HashSet::new());
            for id in seat.groups() {
                let (group, at) = (&self.groups[id], ids.iter().position(|it| *it == Some(id)));
                let Some(at) = at.filter(|at| plans[*at].seats.is_none_or(|seats| seats >= group.least_seats())) else {
                    return Err(Refusal::SeatsGiven { group: group.plan.label(), given: group.taken });
                };
                let timetable = &plans[at].timetable;
                if meetings.clashes(timetable) || self.clash_outside(course.id, request.student, timetable).is_some() {
                    return Err(Refusal::WouldClash(request.id()));
                }
                meetings = meetings.and(timetable);
                attended.insert(activities.iter().position(|groups| groups.contains(&at)));
            }
            if [attended.len(), seat.groups().count()] != [activities.len(); 2] {
                return Err(Refusal::OtherActivities(request.id()));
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
        self.sort_activities(course);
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
        let Course { removed, activities, requests, .. } = &self.courses[course];
        for &old in removed {
            let Group { plan, activity, .. } = &self.groups[old];
            let Some(groups) = activities.get(*activity) else { continue };
            let found = find_group(groups.iter().map(|group| self.groups[*group].plan.name.as_str()), &plan.name);
            let Some(new) = found.map(|at| groups[at]) else { continue };
            for id in requests {
                let wanted = &mut self.requests[*id as usize - 1].groups;
                if !wanted.contains(&new) {
                    wanted.iter_mut().filter(|group| **group == old).for_each(|group| *group = new);
                }
            }
        }
    }

    pub(super) fn sort_activities(&mut self, id: CourseId) {
        let Course { groups, removed, .. } = &self.courses[id];
        let activities = by_activity(groups.iter().map(|group| (*group, &self.groups[*group].plan)));
        for &group in groups.iter().chain(removed) {
            let is_its =
                |groups: &Vec<GroupId>| is_same_activity(&self.groups[groups[0]].plan, &self.groups[group].plan);
            let found = if activities.len() > 1 { activities.iter().position(is_its) } else { Some(0) };
            self.groups[group].activity = found.unwrap_or(MAX_ACTIVITIES);
        }
        self.courses[id].activities = activities;
    }

    pub(super) fn drop_course(&mut self, code: &str) {
        self.set_course(code, "", &[], true);
        let course = self.course_id(code);
        (self.courses[course].listed, self.courses[course].description) = (false, Description::default());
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
