//! Deciding the whole round: the preview, what more seats would change, and publishing.

use std::sync::Arc;

use askama::Template;
use serde::Deserialize;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::listing::titled;
use ventanilla_app::seats::overview::{RoundOverview, Stage};
use ventanilla_app::seats::plans::{self, AllocationPlan};
use ventanilla_app::seats::setup::teachers;
use ventanilla_app::seats::{exports, notes, read};
use ventanilla_app::{AppError, AppResult};
use ventanilla_rules::seats::allocation::{Change, Demand, Tally};
use ventanilla_rules::seats::round::{CourseId, GroupId, Refusal, RequestId, Round};

use super::tables::Results;
use crate::http::{Form, HandlerResult, ListingTable, Query, RequestContext, Routes, download};
use crate::seats::{OFFICE, paths};

const SHOWN_CHANGES: usize = 200;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/allocation", OFFICE, show)
        .post("/seats/{slug}/allocation", OFFICE, publish)
        .get("/seats/{slug}/allocation.xlsx", OFFICE, export)
}

#[derive(Default, Deserialize)]
struct Question {
    group: Option<GroupId>,
    extra: Option<u32>,
}

#[derive(Template)]
#[template(path = "seats/allocation.html")]
struct AllocationPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    /// `None` while something keeps the round from being allocated; the form says what.
    plan: Option<Plan<'a>>,
    /// The request that must be seen to first.
    obstacle: Option<RequestId>,
}

struct Plan<'a> {
    version: u64,
    round: RoundOverview,
    results: Results<'a>,
    courses: Vec<CourseTally>,
    what_if: Option<WhatIf>,
}

struct CourseTally {
    id: CourseId,
    label: String,
    free: Option<u64>,
    tally: Tally,
    groups: Vec<GroupTally>,
}

struct GroupTally {
    id: GroupId,
    name: String,
    free: Option<u32>,
    tally: Tally,
}

struct WhatIf {
    course: CourseId,
    group: GroupId,
    /// The seats that the group would have in all.
    seats: u32,
    /// The form that edits the group.
    form: Form,
    total: usize,
    changes: ListingTable,
}

impl Plan<'_> {
    /// The groups that someone found full, as the options of a list.
    fn short_groups(&self, ctx: &RequestContext) -> Vec<(GroupId, String)> {
        let groups = self.courses.iter().flat_map(|course| course.groups.iter().map(move |group| (course, group)));
        let label = |course: &CourseTally, name: &str| match name {
            "" => course.label.clone(),
            _ => format!("{} · {}", course.label, ctx.t("seats-group-named").with("name", name)),
        };
        groups
            .filter(|(_, group)| group.tally.full > 0)
            .map(|(course, group)| (group.id, label(course, &group.name)))
            .collect()
    }
}

/// The courses that anyone asked for, the shortest of seats first.
fn tallies(round: &Round, demand: &Demand) -> Vec<CourseTally> {
    let group = |&id: &GroupId| {
        let group = &round.groups()[id];
        let (name, free) = (group.plan.name.clone(), group.plan.seats.map(|_| group.free()));
        Some(GroupTally { id, name, free, tally: *demand.groups.get(id)? })
    };
    let course = |(&id, &tally): (&CourseId, &Tally)| {
        let course = &round.courses()[id];
        let groups = course.groups.iter().filter_map(group).collect();
        CourseTally {
            id,
            label: ventanilla_app::seats::listing::label(course),
            free: round.demand(course).free(),
            tally,
            groups,
        }
    };
    let wanted = demand.courses.iter().filter(|(_, tally)| tally.assigned + tally.full + tally.clash > 0);
    let mut courses: Vec<_> = wanted.map(course).collect();
    courses.sort_by_key(|course| std::cmp::Reverse(course.tally.full));
    courses
}

async fn what_if(
    ctx: &RequestContext,
    allocated: Arc<AllocationPlan>,
    group: GroupId,
    extra: u32,
) -> AppResult<WhatIf> {
    let mut changes = plans::what_if(ctx, allocated.clone(), group, extra).await?;
    let total = changes.len();
    changes.truncate(SHOWN_CHANGES);
    let id = |change: &Change| allocated.draft.requests[change.student][change.request];
    let mut applicants = notes::applicants(ctx, changes.iter().map(|change| id(change).into()).collect()).await?;

    let form = super::group::filled(ctx, &teachers::find(ctx, group).await?.ok_or_else(AppError::not_found)?);
    read(ctx, |round, _| {
        let result =
            |seat: Option<GroupId>| ctx.say(plans::result(seat.map(|id| round.groups()[id].plan.name.as_str())));
        let row = |change: &Change| {
            let applicant = applicants.remove(&id(change).into()).unwrap_or_default();
            let course = round
                .request(id(change))
                .map(|request| ventanilla_app::seats::listing::label(&round.courses()[request.course]));
            let (before, after) = (result(change.before), result(change.after));
            vec![
                applicant.document.to_string().into(),
                applicant.name.into(),
                course.into(),
                before.into(),
                after.into(),
            ]
        };
        let columns = ["document", "name", "course", "before", "after"];
        let listing = titled(ctx, &columns, changes.iter().map(row).collect());
        let found = &round.groups()[group];
        let seats = found.plan.seats.ok_or_else(AppError::not_found)?.saturating_add(extra);
        let changes = ListingTable::named(ctx, "seats-what-if-changes", listing);
        Ok(WhatIf { course: found.course, group, seats, form, total, changes })
    })
    .await
}

async fn plan(ctx: &RequestContext, question: Question) -> AppResult<Plan<'_>> {
    let allocated = plans::allocate(ctx).await?;
    let demand = Demand::of(&allocated.draft.groups, &allocated.draft.students, &allocated.allocation);
    let courses = read(ctx, |round, _| Ok(tallies(round, &demand))).await?;
    let round = RoundOverview::of(&*ctx.at(ctx.place().id).await?).await?;
    let what_if = match question.group.zip(question.extra) {
        Some((group, extra)) => Some(what_if(ctx, allocated.clone(), group, extra).await?),
        None => None,
    };
    let results = Results::of(ctx, allocated.results()).await?;
    Ok(Plan { version: allocated.draft.version, round, results, courses, what_if })
}

async fn page(ctx: &RequestContext, form: Form, question: Question) -> HandlerResult {
    let form = form.with("group", question.group.unwrap_or(GroupId::MAX)).with("extra", question.extra.unwrap_or(1));
    let (form, plan) = match plan(ctx, question).await {
        Ok(plan) => (form, Some(plan)),
        Err(error) => (form.refused(error)?, None),
    };
    let obstacle = if plan.is_none() { read(ctx, |round, _| Ok(obstacle(round))).await? } else { None };
    ctx.form_page(&AllocationPage { ctx, form: &form, plan, obstacle }, &form)
}

fn obstacle(round: &Round) -> Option<RequestId> {
    match round.draft() {
        Err(Refusal::StillOpen(id) | Refusal::FiguresDiffer(id)) => Some(id),
        _ => None,
    }
}

async fn show(ctx: RequestContext, Query(question): Query<Question>) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), question).await
}

async fn publish(ctx: RequestContext, form: Form) -> HandlerResult {
    match plans::publish(&ctx, form.write_ctx, form.parse()?).await {
        Ok(()) => ctx.done(&ctx.path("/office"), "seats-published"),
        Err(error) => page(&ctx, form.refused(error)?, Question::default()).await,
    }
}

async fn export(ctx: RequestContext) -> HandlerResult {
    download(exports::allocation(&ctx).await)
}
