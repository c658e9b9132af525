//! Setting a round's courses, groups and seats by hand.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::meetings;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Command, Course, CourseId, GroupId, GroupPlan, Round, Settings};
use ventanilla_store::Origin;

use super::clerk::{self, Clerk};
use super::filing;
use crate::http::check::{self, Check};
use crate::http::{Trouble, Visit};

#[derive(Deserialize, ToSchema)]
pub(super) struct CourseGroup {
    pub(super) course: String,
    /// The course's name. If left out, it stays as it is.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) title: Option<String>,
    /// Left out for a course that has no groups.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) group: Option<String>,
    /// No limit if left out.
    pub(super) seats: Option<u32>,
    /// Such as `Mon 09:00-11:00; Wed 09:00-11:00`.
    pub(super) meetings: Option<String>,
}

pub(super) async fn set_group(visit: &Visit, origin: Origin, input: CourseGroup) -> Result<(), Trouble> {
    let mut check = Check::default();
    let code = check.field("course", filing::course(visit, &input.course).await?);
    let title = input.title.and_then(|title| check.field("title", check::name(&title)));
    let name = input.group.and_then(|name| check.field("group", check::name(&name))).unwrap_or_default();
    let timetable = meetings::parse(input.meetings.as_deref().unwrap_or_default());
    let timetable =
        check.field("meetings", timetable.map_err(|why| Message::new("seats-field-meetings").with("why", why)));
    let (code, timetable) = check.finish(code.zip(timetable))?;

    let plan = GroupPlan { name, seats: input.seats, timetable };
    clerk::write(visit, origin, move |clerk| {
        let is_first = clerk.round().courses().is_empty();
        let course = clerk.round().course(&code);
        let groups = with_group(course.map(|course| plans(clerk.round(), course)).unwrap_or_default(), plan)?;
        let title = title.or_else(|| course.map(|course| course.title.clone())).unwrap_or_default();
        clerk.run(Command::SetCourse { course: code, title, groups })?;
        if is_first { take_listed_only(clerk) } else { Ok(()) }
    })
    .await
}

/// Otherwise a mistyped code would make a course of its own, with no limit on its seats.
pub(super) fn take_listed_only(clerk: &mut Clerk<'_, '_>) -> Result<(), Trouble> {
    clerk.run(Command::Configure(Settings { listed_only: true, ..clerk.round().settings().clone() })).map(drop)
}

/// A course has either named groups, or one with no name and no meetings.
fn with_group(mut groups: Vec<GroupPlan>, plan: GroupPlan) -> Result<Vec<GroupPlan>, Trouble> {
    groups.retain(|group| !group.name.is_empty());
    if plan.name.is_empty() && !(groups.is_empty() && plan.timetable.meetings().is_empty()) {
        return Err(Trouble::field("group", Message::new("seats-field-group")));
    }
    match groups.iter_mut().find(|group| group.name.eq_ignore_ascii_case(&plan.name)) {
        Some(group) => (group.seats, group.timetable) = (plan.seats, plan.timetable),
        None => groups.push(plan),
    }
    Ok(groups)
}

pub(super) async fn set_seats(
    visit: &Visit,
    origin: Origin,
    group: GroupId,
    seats: Option<u32>,
) -> Result<(), Trouble> {
    clerk::write(visit, origin, move |clerk| {
        let round = clerk.round();
        let course = &round.courses()[round.groups().get(group).ok_or_else(Trouble::not_found)?.course];
        let mut groups = plans(round, course);
        groups[course.groups.iter().position(|id| *id == group).ok_or_else(Trouble::not_found)?].seats = seats;
        clerk.run(Command::SetCourse { course: course.code.clone(), title: course.title.clone(), groups }).map(drop)
    })
    .await
}

/// The course takes no more requests, and has no seats for those that it has.
pub(super) async fn close(visit: &Visit, origin: Origin, course: CourseId) -> Result<(), Trouble> {
    clerk::write(visit, origin, move |clerk| {
        let Course { code, title, .. } = find(clerk.round(), course)?;
        clerk.run(Command::SetCourse { course: code.clone(), title: title.clone(), groups: Vec::new() }).map(drop)
    })
    .await
}

pub(super) fn find(round: &Round, course: CourseId) -> Result<&Course, Trouble> {
    round.courses().get(course).ok_or_else(Trouble::not_found)
}

/// `2016699 · Cálculo`
pub(super) fn label(course: &Course) -> String {
    if course.title.is_empty() { course.code.clone() } else { format!("{} · {}", course.code, course.title) }
}

/// The courses that `keep` accepts as the options of a list, by code, after an option for none.
pub(super) fn options(round: &Round, none: impl ToString, keep: impl Fn(&Course) -> bool) -> Vec<(String, String)> {
    let kept = round.courses().iter().filter(|course| keep(course));
    let mut options: Vec<_> = kept.map(|course| (course.code.clone(), label(course))).collect();
    options.push((String::new(), none.to_string()));
    options.sort();
    options
}

fn plans(round: &Round, course: &Course) -> Vec<GroupPlan> {
    course.groups.iter().map(|group| round.groups()[*group].plan.clone()).collect()
}
