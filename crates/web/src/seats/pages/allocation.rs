//! Deciding the whole round: the preview, and publishing.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::overview::{RoundOverview, Stage};
use ventanilla_app::seats::{exports, lookalikes, plans, read};
use ventanilla_rules::seats::round::{Refusal, RequestId, Round};
use ventanilla_sheets::words::Message;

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

pub(super) struct Plan<'a> {
    pub(super) version: u64,
    pub(super) round: RoundOverview,
    pub(super) results: Results<'a>,
    /// A few warnings, each with one of its requests.
    pub(super) lookalikes: Vec<(RequestId, Message)>,
}

const SHOWN_LOOKALIKES: usize = 5;

impl Plan<'_> {
    pub(super) fn has_news(&self) -> bool {
        self.round.demand.pending > 0 || self.results.seated > 0
    }

    /// The earlier stages with something left to do, each with its page and how much.
    pub(super) fn unfinished(&self) -> Vec<(Stage, &'static str, usize)> {
        let stages = [
            (Stage::Eligibility, "/eligibility", 0),
            (Stage::Documents, "/requests?status=documents", self.round.unreviewed),
            (Stage::Teachers, "/teachers", self.round.awaited),
        ];
        stages.into_iter().filter(|(stage, ..)| self.round.is_due(*stage)).collect()
    }
}

pub(super) async fn plan(ctx: &RequestContext) -> AppResult<Plan<'_>> {
    let allocated = plans::allocate(ctx).await?;
    let round = RoundOverview::of(&*ctx.at(ctx.place().id).await?).await?;
    let mut decisions = allocated.results();
    decisions.sort_by_key(plans::gives_seat);
    let pairs = lookalikes::pairs(ctx).await?.into_iter().take(SHOWN_LOOKALIKES);
    let lookalikes = pairs.map(|pair| (pair[1], lookalikes::warning(pair))).collect();
    Ok(Plan { version: allocated.draft.version, round, lookalikes, results: Results::of(ctx, decisions).await? })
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
    if read(&ctx, |round, _| Ok(round.proposal().is_some())).await? {
        return ctx.redirect(&ctx.path("/council"));
    }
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
