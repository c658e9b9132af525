//! Setting a round's courses, groups and seats by hand.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::meetings;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Command, Course, CourseId, GroupId, GroupPlan, Round, Settings};
use ventanilla_store::WriteContext;

use super::filing;
use super::writer::{self, RoundWriter};
use crate::check::{self, Check};
use crate::{AppError, AppResult, Context};

#[derive(Deserialize, ToSchema)]
#[schema(as = RoundGroup)]
pub struct CourseGroup {
    pub course: String,
    /// The course's name. If left out, it stays as it is.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub title: Option<String>,
    /// Left out for a course that has no groups.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub group: Option<String>,
    /// No limit if left out.
    pub seats: Option<u32>,
    /// Such as `Mon 09:00-11:00; Wed 09:00-11:00`.
    pub meetings: Option<String>,
}

pub async fn set_group(ctx: &Context, write_ctx: WriteContext, input: CourseGroup) -> AppResult<()> {
    let mut check = Check::default();
    let code = check.field("course", filing::course(ctx, &input.course).await?);
    let title = input.title.and_then(|title| check.field("title", check::name(&title)));
    let name = input.group.and_then(|name| check.field("group", check::name(&name))).unwrap_or_default();
    let timetable = meetings::parse(input.meetings.as_deref().unwrap_or_default());
    let timetable =
        check.field("meetings", timetable.map_err(|why| Message::new("seats-field-meetings").with("why", why)));
    let (code, timetable) = check.finish(code.zip(timetable))?;

    let plan = GroupPlan { name, seats: input.seats, timetable };
    writer::write(ctx, write_ctx, move |writer| {
        let is_first = writer.round().courses().is_empty();
        let course = writer.round().course(&code);
        let groups = with_group(course.map(|course| plans(writer.round(), course)).unwrap_or_default(), plan)?;
        let title = title.or_else(|| course.map(|course| course.title.clone())).unwrap_or_default();
        writer.run(Command::SetCourse { course: code, title, groups })?;
        if is_first { take_listed_only(writer) } else { Ok(()) }
    })
    .await
}

/// Otherwise a mistyped code would make a course of its own, with no limit on its seats.
pub fn take_listed_only(writer: &mut RoundWriter<'_, '_>) -> AppResult<()> {
    writer.run(Command::Configure(Settings { listed_only: true, ..writer.round().settings().clone() })).map(drop)
}

/// A course has either named groups, or one with no name and no meetings.
fn with_group(mut groups: Vec<GroupPlan>, plan: GroupPlan) -> AppResult<Vec<GroupPlan>> {
    groups.retain(|group| !group.name.is_empty());
    if plan.name.is_empty() && !(groups.is_empty() && plan.timetable.meetings().is_empty()) {
        return Err(AppError::field("group", Message::new("seats-field-group")));
    }
    match groups.iter_mut().find(|group| group.name.eq_ignore_ascii_case(&plan.name)) {
        Some(group) => (group.seats, group.timetable) = (plan.seats, plan.timetable),
        None => groups.push(plan),
    }
    Ok(groups)
}

pub async fn set_seats(ctx: &Context, write_ctx: WriteContext, group: GroupId, seats: Option<u32>) -> AppResult<()> {
    writer::write(ctx, write_ctx, move |writer| {
        let round = writer.round();
        let course = &round.courses()[round.groups().get(group).ok_or_else(AppError::not_found)?.course];
        let mut groups = plans(round, course);
        groups[course.groups.iter().position(|id| *id == group).ok_or_else(AppError::not_found)?].seats = seats;
        writer.run(Command::SetCourse { course: course.code.clone(), title: course.title.clone(), groups }).map(drop)
    })
    .await
}

/// The course takes no more requests, and has no seats for those that it has.
pub async fn close(ctx: &Context, write_ctx: WriteContext, course: CourseId) -> AppResult<()> {
    writer::write(ctx, write_ctx, move |writer| {
        let Course { code, title, .. } = find(writer.round(), course)?;
        writer.run(Command::SetCourse { course: code.clone(), title: title.clone(), groups: Vec::new() }).map(drop)
    })
    .await
}

pub fn find(round: &Round, course: CourseId) -> AppResult<&Course> {
    round.courses().get(course).ok_or_else(AppError::not_found)
}

/// `2016699 · Cálculo`
pub fn label(course: &Course) -> String {
    if course.title.is_empty() { course.code.clone() } else { format!("{} · {}", course.code, course.title) }
}

/// The courses that `keep` accepts as the options of a list, by code, after an option for none.
pub fn options(round: &Round, none: impl ToString, keep: impl Fn(&Course) -> bool) -> Vec<(String, String)> {
    let kept = round.courses().iter().filter(|course| keep(course));
    let mut options: Vec<_> = kept.map(|course| (course.code.clone(), label(course))).collect();
    options.push((String::new(), none.to_string()));
    options.sort();
    options
}

fn plans(round: &Round, course: &Course) -> Vec<GroupPlan> {
    course.groups.iter().map(|group| round.groups()[*group].plan.clone()).collect()
}
