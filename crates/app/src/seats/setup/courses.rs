//! Setting a round's courses, groups and seats by hand.

use std::collections::BTreeMap;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::{Catalog, MAX_PREREQUISITES_CHARS, Prerequisites, dates, meetings};
use ventanilla_rules::seats::allocation::{Dates, Timetable};
use ventanilla_rules::seats::names::{find_group, short_group_name};
use ventanilla_rules::seats::round::{Command, Course, CourseId, Description, GroupId, GroupPlan, Round, Settings};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::fold;
use ventanilla_store::WriteContext;

use super::teachers::{self, Teacher};
use crate::check::{self, Check};
use crate::edits::{Patch, Seen, Version, present};
use crate::seats::listing::label;
use crate::seats::writer::{self, RoundWriter};
use crate::seats::{access, filing, notes};
use crate::{AppError, AppResult, Context};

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
    /// Such as `Lab`, in a course that takes one group of each of several activities.
    #[serde(default, deserialize_with = "crate::seats::unless_blank")]
    pub activity: Option<String>,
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
    let change = GroupChange::read(ctx, input).await?;
    writer::write(ctx, write_ctx, move |writer| change.apply(writer, false).map(drop)).await
}

/// A [`CourseGroup`] that has been checked.
pub(crate) struct GroupChange {
    pub(crate) course: String,
    title: Option<String>,
    name: String,
    activity: String,
    seats: Patch<u32>,
    timetable: Option<Timetable>,
}

impl GroupChange {
    pub(crate) async fn read(ctx: &Context, input: CourseGroup) -> AppResult<Self> {
        let mut check = Check::default();
        let code = check.field("course", filing::course(ctx, &input.course).await?);
        let mut line = |field, typed: Option<String>| check.field(field, check::name(&typed?));
        let (title, name, activity) =
            (line("title", input.title), line("group", input.group), line("activity", input.activity));
        let timetable = match input.meetings {
            Some(Some(text)) if !text.trim().is_empty() => check.field("meetings", read_meetings(&text)),
            Some(None) => Some(Timetable::default()),
            _ => None,
        };
        let [name, activity] = [name, activity].map(Option::unwrap_or_default);
        Ok(Self { course: check.finish(code)?, title, name, activity, seats: input.seats, timetable })
    }

    pub(crate) fn apply(self, writer: &mut RoundWriter<'_, '_>, must_be_new: bool) -> AppResult<CourseId> {
        let is_first = writer.round().courses().iter().all(Course::is_dropped);
        let course = writer.round().course(&self.course);
        let mut groups = course.map(|course| writer.round().plans(course)).unwrap_or_default();
        let had = groups.len();
        if !self.name.is_empty() || self.seats.is_some() || self.timetable.is_some() || groups.is_empty() {
            self.change(&mut groups)?;
        }
        if must_be_new && groups.len() == had {
            return Err(AppError::field(
                "group",
                Message::new("seats-refused-repeated-group").with("group", self.name),
            ));
        }
        let title = self.title.or_else(|| course.map(|course| course.title.clone())).unwrap_or_default();
        writer.run(Command::SetCourse { course: self.course.clone(), title, groups })?;
        if is_first {
            take_listed_only(writer)?;
        }
        writer.round().course(&self.course).map(|course| course.id).ok_or_else(AppError::not_found)
    }

    /// A course has either named groups, or one with no name and no meetings.
    fn change(&self, groups: &mut Vec<GroupPlan>) -> AppResult<()> {
        let Self { name, activity, .. } = self;
        let has_meetings = self.timetable.as_ref().is_some_and(|it| !it.meetings().is_empty());
        if name.is_empty() && (has_meetings || groups.iter().any(|group| !group.name.is_empty())) {
            return Err(AppError::field("group", Message::new("seats-field-group")));
        }
        groups.retain(|group| group.name.is_empty() == name.is_empty());
        // Pages put "Group" before the name, and people type it too.
        let is_meant = |plan: &GroupPlan| {
            activity.is_empty() || plan.activity.is_empty() || fold(&plan.activity) == fold(activity)
        };
        let among: Vec<usize> = (0..groups.len()).filter(|at| is_meant(&groups[*at])).collect();
        let names = || among.iter().map(|at| groups[*at].name.as_str());
        let found =
            find_group(names(), name).or_else(|| find_group(names(), short_group_name(name))).map(|at| among[at]);
        let unsure = || AppError::field("activity", Message::new("seats-field-activity"));
        if found.is_some_and(|at| names().filter(|other| *other == groups[at].name).count() > 1) {
            return Err(unsure());
        }
        let is_first_named =
            found.is_none() && !activity.is_empty() && groups.iter().any(|plan| plan.activity.is_empty());
        if is_first_named {
            return Err(AppError::field("activity", Message::new("seats-field-other-activities")));
        }
        let at = found.unwrap_or(groups.len());
        groups.extend(
            found.is_none().then(|| GroupPlan { name: short_group_name(name).to_owned(), ..GroupPlan::default() }),
        );
        let group = &mut groups[at];
        group.seats = self.seats.unwrap_or(group.seats);
        if group.activity.is_empty() {
            group.activity.clone_from(activity);
        }
        if let Some(timetable) = &self.timetable {
            group.timetable = with_dates_of(timetable, &group.timetable);
        }
        fill_activities(groups).then_some(()).ok_or_else(unsure)
    }
}

/// Meetings that give no dates keep those that the group has.
pub(crate) fn with_dates_of(new: &Timetable, old: &Timetable) -> Timetable {
    old.dates().filter(|_| new.dates() == Some(Dates::ALWAYS)).map_or_else(|| new.clone(), |dates| new.during(dates))
}

/// Gives each group that names no activity its course's. `false` if the course has several.
pub(crate) fn fill_activities(groups: &mut [GroupPlan]) -> bool {
    let named: BTreeMap<_, _> = groups
        .iter()
        .filter(|it| !it.activity.is_empty())
        .map(|it| (fold(&it.activity), it.activity.clone()))
        .collect();
    for group in groups {
        match named.get(&fold(&group.activity)).or(named.values().next().filter(|_| named.len() == 1)) {
            Some(activity) => group.activity.clone_from(activity),
            None if named.is_empty() => {}
            None => return false,
        }
    }
    true
}

fn read_meetings(text: &str) -> Result<Timetable, Message> {
    meetings::parse(text).map_err(|why| Message::new("seats-field-meetings").with("why", why))
}

/// Otherwise a mistyped code would make a course of its own, with no limit on its seats.
pub fn take_listed_only(writer: &mut RoundWriter<'_, '_>) -> AppResult<()> {
    writer.run(Command::Configure(Settings { listed_only: true, ..writer.round().settings().clone() })).map(drop)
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
    pub activity: Option<String>,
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
    let activity = text("activity", &input.activity, check::name).filter(|activity| !activity.is_empty());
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
        plan.timetable = match (timetable.as_ref().unwrap_or(&plan.timetable), dates) {
            // Dates among the meetings win over the form's two fields.
            (meetings, _) if timetable.is_some() && meetings.dates() != Some(Dates::ALWAYS) => meetings.clone(),
            (meetings, Some(dates)) if meetings.dates().is_some() => meetings.during(dates),
            (meetings, _) => with_dates_of(meetings, &plan.timetable),
        };
        plan.activity = activity.unwrap_or_else(|| plan.activity.clone());
        fill_activities(&mut groups);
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

/// What a course's prerequisites are taken to mean, if it has any.
pub fn understood(ctx: &Context, round: &Round, course: &Course) -> Option<String> {
    let text = Some(course.description.prerequisites.join(", ")).filter(|text| !text.is_empty())?;
    Some(match Prerequisites::parse(&text, &Catalog::of_round(round)) {
        Ok(prerequisites) => prerequisites.describe(ctx.words),
        Err(why) => ctx.t("seats-not-understood").with("why", why).to_string(),
    })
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
    let prerequisites = check.finish(prerequisites)?;
    writer::write(ctx, write_ctx, move |writer| {
        let found = access::course(writer.ctx, writer.round(), id)?;
        seen.must_be(&version(found))?;
        let prerequisites = match &found.description.prerequisites {
            known if known.join(", ") == prerequisites => known.clone(),
            _ => {
                let understood = Prerequisites::parse(&prerequisites, &Catalog::of_round(writer.round()));
                understood.map_err(|why| {
                    AppError::field("prerequisites", Message::new("seats-field-prerequisites").with("why", why))
                })?;
                Vec::from_iter(Some(prerequisites).filter(|text| !Prerequisites::says_none(text)))
            }
        };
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
    let kept = round.courses().iter().filter(|course| !course.is_dropped() && keep(course));
    let mut options: Vec<_> = kept.map(|course| (course.code.clone(), label(course))).collect();
    options.push((String::new(), none.to_string()));
    options.sort();
    options
}
