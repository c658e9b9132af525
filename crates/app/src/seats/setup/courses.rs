//! Setting a round's courses, groups and seats by hand.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::{dates, meetings, split_prerequisites};
use ventanilla_rules::seats::allocation::{Dates, Timetable};
use ventanilla_rules::seats::names::{find_group, short_group_name};
use ventanilla_rules::seats::round::{Command, Course, CourseId, Description, GroupId, GroupPlan, Round, Settings};
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::teachers::{self, Teacher};
use crate::check::{self, Check};
use crate::edits::{Patch, Seen, Version, present};
use crate::seats::listing::label;
use crate::seats::writer::{self, RoundWriter};
use crate::seats::{access, filing, notes};
use crate::{AppError, AppResult, Context};

const MAX_PREREQUISITES_CHARS: usize = 500;

#[derive(Deserialize, ToSchema)]
#[schema(as = RoundGroup)]
pub struct CourseGroup {
    pub course: String,
    /// The course's name. If left out, it stays as it is.
    #[serde(default, deserialize_with = "crate::seats::unless_blank")]
    pub title: Option<String>,
    /// Left out for a course that has no groups.
    #[serde(default, deserialize_with = "crate::seats::unless_blank")]
    pub group: Option<String>,
    /// If left out, they stay as they are. `null` is no limit, which a new group starts with.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<u32>)]
    pub seats: Patch<u32>,
    /// Such as `Mon 09:00-11:00; Wed 09:00-11:00`. If left out or blank, they stay as they are. `null` is none.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub meetings: Patch<String>,
}

pub async fn set_group(ctx: &Context, write_ctx: WriteContext, input: CourseGroup) -> AppResult<()> {
    let mut check = Check::default();
    let code = check.field("course", filing::course(ctx, &input.course).await?);
    let title = input.title.and_then(|title| check.field("title", check::name(&title)));
    let name = input.group.and_then(|name| check.field("group", check::name(&name))).unwrap_or_default();
    let timetable = match input.meetings {
        Some(Some(text)) if !text.trim().is_empty() => check.field("meetings", read_meetings(&text)),
        Some(None) => Some(Timetable::default()),
        _ => None,
    };
    let code = check.finish(code)?;

    writer::write(ctx, write_ctx, move |writer| {
        let is_first = writer.round().courses().is_empty();
        let course = writer.round().course(&code);
        let mut groups = course.map(|course| writer.round().plans(course)).unwrap_or_default();
        let only_names_it = name.is_empty() && input.seats.is_none() && timetable.is_none() && !groups.is_empty();
        if !only_names_it {
            groups = with_group(groups, &name, input.seats, timetable)?;
        }
        let title = title.or_else(|| course.map(|course| course.title.clone())).unwrap_or_default();
        writer.run(Command::SetCourse { course: code, title, groups })?;
        if is_first { take_listed_only(writer) } else { Ok(()) }
    })
    .await
}

fn read_meetings(text: &str) -> Result<Timetable, Message> {
    meetings::parse(text).map_err(|why| Message::new("seats-field-meetings").with("why", why))
}

/// Otherwise a mistyped code would make a course of its own, with no limit on its seats.
pub fn take_listed_only(writer: &mut RoundWriter<'_, '_>) -> AppResult<()> {
    writer.run(Command::Configure(Settings { listed_only: true, ..writer.round().settings().clone() })).map(drop)
}

/// A course has either named groups, or one with no name and no meetings.
fn with_group(
    mut groups: Vec<GroupPlan>,
    name: &str,
    seats: Patch<u32>,
    timetable: Option<Timetable>,
) -> AppResult<Vec<GroupPlan>> {
    let has_meetings = timetable.as_ref().is_some_and(|it| !it.meetings().is_empty());
    if name.is_empty() && (has_meetings || groups.iter().any(|group| !group.name.is_empty())) {
        return Err(AppError::field("group", Message::new("seats-field-group")));
    }
    groups.retain(|group| group.name.is_empty() == name.is_empty());

    // Pages put "Group" before the name, and people type it too.
    let (names, short) = (|| groups.iter().map(|group| group.name.as_str()), short_group_name(name));
    let at = find_group(names(), name).or_else(|| find_group(names(), short)).unwrap_or(groups.len());
    if at == groups.len() {
        groups.push(GroupPlan { name: short.to_owned(), ..GroupPlan::default() });
    }
    let group = &mut groups[at];
    group.seats = seats.unwrap_or(group.seats);
    if let Some(timetable) = timetable {
        group.timetable = timetable.during(group.timetable.dates());
    }
    Ok(groups)
}

/// Of what a group's form can change.
pub fn group_version(plan: &GroupPlan, teacher: &Teacher) -> Version {
    Version::of(&(plan, &teacher.name, &teacher.email))
}

/// A group's form, which starts with its present values. Seats and meetings that are left blank stay as they are.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GroupEdit {
    pub group: GroupId,
    pub seats: Option<u32>,
    pub no_limit: bool,
    pub meetings: String,
    /// These are `None` where the form does not have them.
    pub starts: Option<String>,
    pub ends: Option<String>,
    pub teacher: Option<String>,
    pub teacher_email: Option<String>,
}

pub async fn edit_group(ctx: &Context, write_ctx: WriteContext, seen: Seen, input: GroupEdit) -> AppResult<()> {
    let (mut check, group) = (Check::default(), input.group);
    let filled = |text: &&str| !text.trim().is_empty();
    let timetable = Some(&*input.meetings).filter(filled).and_then(|text| check.field("meetings", read_meetings(text)));
    let mut day = |name, typed: &Option<String>| {
        let date = typed.as_deref().filter(filled).map(ventanilla_sheets::written::date)?;
        check.field(name, date.map(dates::number))
    };
    let dates = Dates::new(day("starts", &input.starts), day("ends", &input.ends));
    let dates = check.field("ends", dates.ok_or(Message::new("seats-field-dates"))).filter(|_| input.starts.is_some());

    let known = teachers::teacher(ctx, group).await?;
    let mut text = |name, typed: &Option<String>, read: fn(&str) -> Result<String, Message>| {
        typed
            .as_deref()
            .map(|typed| Some(typed).filter(filled).and_then(|it| check.field(name, read(it))).unwrap_or_default())
    };
    let name = text("teacher", &input.teacher, check::name).unwrap_or_else(|| known.name.clone());
    let email = text("teacher_email", &input.teacher_email, check::email).unwrap_or_else(|| known.email.clone());
    let teacher = Some(known.replaced_by(name, email)).filter(|teacher| *teacher != known);
    check.finish(Some(()))?;

    writer::write(ctx, write_ctx, move |writer| {
        let round = writer.round();
        let course =
            access::course(writer.ctx, round, round.groups().get(group).ok_or_else(AppError::not_found)?.course)?;
        let mut groups = round.plans(course);
        let plan = &mut groups[course.groups.iter().position(|id| *id == group).ok_or_else(AppError::not_found)?];
        seen.must_be(&group_version(plan, &known))?;
        // The box starts ticked for a group with no limit, and whoever types its seats seldom unticks it.
        let sets_a_limit = plan.seats.is_none() && input.seats.is_some();
        plan.seats = input.seats.or(plan.seats).filter(|_| sets_a_limit || !input.no_limit);
        plan.timetable = timetable.as_ref().unwrap_or(&plan.timetable).during(dates.unwrap_or(plan.timetable.dates()));
        writer.run(Command::SetCourse { course: course.code.clone(), title: course.title.clone(), groups })?;
        if let Some(teacher) = teacher {
            writer.tx.put_detail(notes::TEACHER, group as i64, None, &teacher);
        }
        Ok(())
    })
    .await
}

/// A course's form, which starts with its present values.
#[derive(Deserialize)]
pub struct CourseEdit {
    title: String,
    department: String,
    prerequisites: String,
}

/// Of what a course's form can change.
pub fn version(course: &Course) -> Version {
    Version::of(&(&course.title, &course.description))
}

pub async fn edit(
    ctx: &Context,
    write_ctx: WriteContext,
    seen: Seen,
    id: CourseId,
    input: CourseEdit,
) -> AppResult<()> {
    let mut check = Check::default();
    let mut line =
        |name, typed: &str| (!typed.trim().is_empty()).then(|| check.field(name, check::name(typed))).flatten();
    let (title, department) = (line("title", &input.title), line("department", &input.department).unwrap_or_default());
    let prerequisites = check.field("prerequisites", check::text(&input.prerequisites, MAX_PREREQUISITES_CHARS));
    let prerequisites = split_prerequisites(&check.finish(prerequisites)?).map(str::to_owned).collect();

    writer::write(ctx, write_ctx, move |writer| {
        let found = access::course(writer.ctx, writer.round(), id)?;
        seen.must_be(&version(found))?;
        let (course, groups) = (found.code.clone(), writer.round().plans(found));
        writer.run(Command::SetCourse {
            course: course.clone(),
            title: title.unwrap_or_else(|| found.title.clone()),
            groups,
        })?;
        writer.run(Command::DescribeCourse { course, description: Description { department, prerequisites } }).map(drop)
    })
    .await?;
    crate::seats::screening::rescreen(ctx, Default::default()).await
}

/// The course takes no more requests, and has no seats for those that it has.
pub async fn close(ctx: &Context, write_ctx: WriteContext, course: CourseId) -> AppResult<()> {
    writer::write(ctx, write_ctx, move |writer| {
        let Course { code, title, .. } = access::course(writer.ctx, writer.round(), course)?;
        writer.run(Command::SetCourse { course: code.clone(), title: title.clone(), groups: Vec::new() }).map(drop)
    })
    .await
}

/// The courses that `keep` accepts as the options of a list, by code, after an option for none.
pub fn options(round: &Round, none: impl ToString, keep: impl Fn(&Course) -> bool) -> Vec<(String, String)> {
    let kept = round.courses().iter().filter(|course| keep(course));
    let mut options: Vec<_> = kept.map(|course| (course.code.clone(), label(course))).collect();
    options.push((String::new(), none.to_string()));
    options.sort();
    options
}
