//! Which new group would seat the most students who were left out, and opening it.

use serde::Serialize;
use utoipa::ToSchema;
use ventanilla_files::seats::allocation::meetings;
use ventanilla_rules::seats::allocation::{Opening, Openings};
use ventanilla_rules::seats::round::{Command, Group, Request};
use ventanilla_store::WriteContext;

use super::plans::AllocationPlan;
use super::setup::courses::{CourseGroup, GroupChange};
use super::{plans, writer};
use crate::{AppError, AppResult, Context};

#[derive(Serialize, ToSchema)]
pub struct Advice {
    /// The best for each of up to five courses, the best of all first.
    #[schema(inline)]
    pub groups: Vec<Suggestion>,
    /// False if the round is too large for every group that might have done better to be tried.
    pub is_complete: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Suggestion {
    pub course: String,
    pub title: String,
    /// Empty in a course that has only one.
    pub activity: String,
    pub meetings: String,
    /// How many it would fill.
    pub seats: u32,
    /// The course's requests that have no seat, and would get one.
    pub seated: u32,
    /// The requests that would lose the seat that they get without it.
    pub displaced: u32,
    /// A name that no group of the course has.
    pub name: String,
}

/// A new group has at most `seats`, if that is given.
pub async fn advise(ctx: &Context, seats: Option<u32>) -> AppResult<Advice> {
    let (allocated, round, words) = (plans::allocate(ctx).await?, super::snapshot(ctx).await?, ctx.words);
    let advise = move || {
        let AllocationPlan { draft, allocation } = &*allocated;
        let in_use = round.courses().iter().flat_map(|course| &course.groups).copied();
        let in_use: Vec<_> =
            in_use.filter(|it| *it < draft.groups.len() && !round.groups()[*it].plan.name.is_empty()).collect();
        let Openings { best, is_complete } =
            Openings::of(&draft.groups, &in_use, &draft.students, allocation, seats.unwrap_or(u32::MAX));
        let suggest = |Opening { group, seated, displaced }| {
            let course = &round.courses()[group.course];
            let like = course.activities.get(usize::from(group.activity)).filter(|_| course.activities.len() > 1);
            let mut names = (course.groups.len() + 1..).map(|number| number.to_string());
            Suggestion {
                course: course.code.clone(),
                title: course.title.clone(),
                activity: like.map(|groups| round.groups()[groups[0]].plan.activity.clone()).unwrap_or_default(),
                meetings: meetings::describe(&group.timetable, words),
                seats: group.seats,
                seated,
                displaced,
                name: names.find(|name| round.groups_called(course, name).is_empty()).unwrap_or_default(),
            }
        };
        Advice { groups: best.into_iter().map(suggest).collect(), is_complete }
    };
    ctx.app.run_blocking(advise).await
}

/// Adds a group, which becomes the last choice of each request in line that names others of its activity.
pub async fn open(ctx: &Context, write_ctx: WriteContext, input: CourseGroup) -> AppResult<()> {
    let change = GroupChange::read(ctx, input).await?;
    writer::write(ctx, write_ctx, move |writer| {
        let had = writer.round().course(&change.course).ok_or_else(AppError::not_found)?.groups.clone();
        let new = change.apply(writer, true)?;
        let round = writer.round();
        let Some(&new) = round.courses()[new].groups.iter().find(|group| !had.contains(group)) else { return Ok(()) };
        let Group { course, activity, .. } = round.groups()[new];
        let waiting = round.courses()[course]
            .requests
            .iter()
            .filter_map(|id| round.request(*id))
            .filter(|it| it.status.is_in_line());
        let regroup = |request: &Request| {
            let groups = request.groups.iter().filter(|group| had.contains(group)).chain([&new]);
            Command::Regroup { request: request.id(), groups: groups.map(|group| round.group_label(*group)).collect() }
        };
        let naming = waiting.filter(|request| request.groups.iter().any(|it| round.groups()[*it].activity == activity));
        Vec::from_iter(naming.map(regroup)).into_iter().try_for_each(|command| writer.run(command).map(drop))
    })
    .await
}
