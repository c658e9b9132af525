//! Deciding the whole round: the preview, and publishing.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::overview::{RoundOverview, Stage};
use ventanilla_app::seats::{exports, plans, read};
use ventanilla_rules::seats::round::{Refusal, RequestId, Round};

use super::tables::Results;
use crate::http::{Form, HandlerResult, RequestContext, Routes, download};
use crate::seats::{OFFICE, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/allocation", OFFICE, show)
        .post("/seats/{slug}/allocation", OFFICE, publish)
        .get("/seats/{slug}/allocation.xlsx", OFFICE, export)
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
}

async fn plan(ctx: &RequestContext) -> AppResult<Plan<'_>> {
    let allocated = plans::allocate(ctx).await?;
    let round = RoundOverview::of(&*ctx.at(ctx.place().id).await?).await?;
    let mut decisions = allocated.results();
    decisions.sort_by_key(plans::gives_seat);
    Ok(Plan { version: allocated.draft.version, round, results: Results::of(ctx, decisions).await? })
}

async fn page(ctx: &RequestContext, form: Form) -> HandlerResult {
    let (form, plan) = match plan(ctx).await {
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

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, Form::blank(&ctx)).await
}

async fn publish(ctx: RequestContext, form: Form) -> HandlerResult {
    match plans::publish(&ctx, form.write_ctx, form.parse()?).await {
        Ok(()) => ctx.done(&ctx.path("/office"), "seats-published"),
        Err(error) => page(&ctx, form.refused(error)?).await,
    }
}

async fn export(ctx: RequestContext) -> HandlerResult {
    download(exports::allocation(&ctx).await)
}
