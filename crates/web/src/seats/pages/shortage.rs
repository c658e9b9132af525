//! Which groups an allocation would leave short of seats, and what more seats would change.

use std::sync::Arc;

use askama::Template;
use serde::Deserialize;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::listing::label;
use ventanilla_app::seats::plans::{self, AllocationPlan};
use ventanilla_app::seats::setup::teachers;
use ventanilla_app::seats::{notes, read};
use ventanilla_app::{AppError, AppResult, ErrorKind};
use ventanilla_rules::seats::allocation::{Change, Demand, Tally};
use ventanilla_rules::seats::round::{CourseId, GroupId, Round, Seat};

use super::tables;
use crate::http::{DataTable, Form, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow, cell};
use crate::seats::{OFFICE, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/shortage", OFFICE, show)
}

#[derive(Deserialize)]
struct Question {
    group: Option<GroupId>,
    extra: Option<u32>,
}

#[derive(Template)]
#[template(path = "seats/shortage.html")]
struct ShortagePage<'a> {
    ctx: &'a RequestContext,
    form: Form,
    /// The courses' tallies, or else the answer to the question.
    table: DataTable<'a>,
    /// The groups that someone found full, as the options of a list.
    short: Vec<(GroupId, String)>,
    addition: Option<Addition>,
}

/// The seats that were asked about.
struct Addition {
    course: CourseId,
    group: GroupId,
    /// Those that the group would have in all.
    seats: u32,
    /// The form that edits the group.
    form: Form,
    changes: usize,
}

fn tallies<'a>(ctx: &'a RequestContext, round: &Round, demand: &Demand) -> DataTable<'a> {
    let mut wanted =
        Vec::from_iter(demand.courses.iter().filter(|(_, tally)| tally.assigned + tally.full + tally.clash > 0));
    wanted.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.full));
    let row = |(&id, tally): (&CourseId, &Tally)| {
        let course = &round.courses()[id];
        let name = TableCell::text(label(course)).link(paths::course(ctx, id));
        TableRow::new([
            name,
            tables::limit(ctx, round.demand(course).free()),
            cell(tally.assigned),
            cell(tally.full),
            cell(tally.clash),
        ])
    };
    let counts = ["seats-label-free", "seats-label-assigned", "seats-label-full", "seats-label-clash"]
        .map(|id| Heading::number(id).summed());
    let table = DataTable::new(ctx, "seats-unmet", [Heading::text("seats-label-course")].into_iter().chain(counts));
    table.when_empty("done-seats-nobody").rows(wanted.into_iter().map(row))
}

/// The shortest of seats first.
fn short_groups(ctx: &RequestContext, round: &Round, demand: &Demand) -> Vec<(GroupId, String)> {
    let mut short = Vec::from_iter(demand.groups.iter().enumerate().filter(|(_, tally)| tally.full > 0));
    short.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.full));
    let option = |(id, tally): (GroupId, &Tally)| {
        let group = &round.groups()[id];
        let mut name = label(&round.courses()[group.course]);
        if !group.plan.name.is_empty() {
            name = format!("{name} · {}", ctx.t("seats-group-named").with("name", round.group_label(id)));
        }
        (id, ctx.t("seats-found-full").with("group", name).with("count", tally.full).to_string())
    };
    short.into_iter().map(option).collect()
}

async fn what_if(
    ctx: &RequestContext,
    allocated: Arc<AllocationPlan>,
    group: GroupId,
    extra: u32,
) -> AppResult<(DataTable<'_>, Addition)> {
    let changes = plans::what_if(ctx, allocated.clone(), group, extra).await?;
    let id = |change: &Change| allocated.draft.requests[change.student][change.request];
    let mut applicants = notes::applicants(ctx, changes.iter().map(|change| id(change).into()).collect()).await?;
    let form = super::group::filled(ctx, &teachers::find(ctx, group).await?.ok_or_else(AppError::not_found)?);
    read(ctx, |round, _| {
        let result = |seat: Option<Seat>| {
            TableCell::text(ctx.say(plans::result(seat.map(|seat| round.seat_name(seat)).as_deref())))
        };
        let row = |change: &Change| {
            let applicant = applicants.remove(&id(change).into()).unwrap_or_default();
            let course = round.request(id(change)).map(|request| label(&round.courses()[request.course]));
            let student =
                TableCell::text(applicant.document).link(paths::request(ctx, id(change))).note(applicant.name);
            TableRow::new([student, cell(course), result(change.before), result(change.after)])
        };
        let headings =
            ["role-student", "seats-label-course", "seats-label-before", "seats-label-after"].map(Heading::text);
        let table = DataTable::new(ctx, "seats-what-if-changes", headings).rows(changes.iter().map(row));
        let found = &round.groups()[group];
        let seats = found.plan.seats.ok_or_else(AppError::not_found)?.saturating_add(extra);
        Ok((table, Addition { course: found.course, group, seats, form, changes: changes.len() }))
    })
    .await
}

async fn show(ctx: RequestContext, Query(Question { group, extra }): Query<Question>) -> HandlerResult {
    let allocated = match plans::allocate(&ctx).await {
        // That page says what is in the way.
        Err(error) if error.kind() == ErrorKind::Conflict => return ctx.redirect(&ctx.path("/allocation")),
        allocated => allocated?,
    };
    let demand = Demand::of(&allocated.draft.groups, &allocated.draft.students, &allocated.allocation);
    let (table, short) =
        read(&ctx, |round, _| Ok((tallies(&ctx, round, &demand), short_groups(&ctx, round, &demand)))).await?;
    let (table, addition) = match group.zip(extra) {
        Some((group, extra)) => {
            what_if(&ctx, allocated, group, extra).await.map(|(table, addition)| (table, Some(addition)))?
        }
        None => (table, None),
    };
    let form = Form::blank(&ctx).with("group", group.unwrap_or(GroupId::MAX)).with("extra", extra.unwrap_or(1));
    ctx.page(&ShortagePage { ctx: &ctx, form, table, short, addition })
}
