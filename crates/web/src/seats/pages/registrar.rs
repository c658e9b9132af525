//! What the registrar has to enter or remove, and the exports.

use askama::Template;
use axum::response::IntoResponse;
use serde::Deserialize;
use ventanilla_app::AppResult;
use ventanilla_app::seats::listing::titled;
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::{actions, read};
use ventanilla_files::export::{Cell, Listing};
use ventanilla_rules::seats::round::{Request, RequestId, Status};
use ventanilla_store::places::Desk;

use crate::http::{Download, Form, HandlerResult, Query, RequestContext, Routes};
use crate::seats::{OFFICE, paths};

const SHOWN: usize = 500;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/registrar", OFFICE, show)
        .post("/seats/{slug}/registrar", OFFICE, mark)
        .get("/seats/{slug}/export.csv", OFFICE, csv)
        .get("/seats/{slug}/export.xlsx", OFFICE, xlsx)
}

#[derive(Template)]
#[template(path = "seats/registrar.html")]
struct Tasks<'a> {
    ctx: &'a RequestContext,
    total: usize,
    entered: usize,
    views: Vec<RequestView>,
}

impl Tasks<'_> {
    /// The field of [`Marks`] that says that a request's task is done.
    fn task(&self, view: &RequestView) -> &'static str {
        if view.entered { "removed" } else { "entered" }
    }
}

/// How many requests `keep` accepts, and the first `most` of them by course.
async fn views(ctx: &RequestContext, keep: fn(&Request) -> bool, most: usize) -> AppResult<(usize, Vec<RequestView>)> {
    let (total, mut views) = read(ctx, |round, _| {
        let mut kept: Vec<&Request> = round.requests().iter().filter(|request| keep(request)).collect();
        kept.sort_by_key(|request| (&round.courses()[request.course].code, request.status.seat()));
        Ok((kept.len(), kept.into_iter().take(most).map(|request| RequestView::of(round, request)).collect::<Vec<_>>()))
    })
    .await?;
    request_view::load_applicants(ctx, &mut views).await?;
    Ok((total, views))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let (total, views) = views(&ctx, Request::awaits_registrar, SHOWN).await?;
    let entered = read(&ctx, |round, _| Ok(round.requests().iter().filter(|request| request.entered).count())).await?;
    ctx.page(&Tasks { ctx: &ctx, total, entered, views })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Marks {
    entered: Vec<RequestId>,
    removed: Vec<RequestId>,
}

async fn mark(ctx: RequestContext, form: Form) -> HandlerResult {
    let Marks { entered, removed } = form.parse()?;
    let count = entered.len() + removed.len();
    actions::mark_entered(&ctx, form.write_ctx, entered, removed).await?;
    ctx.done(&ctx.path(format!("/registrar?n={count}")), "seats-marked")
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scope {
    /// Every request, and not only those that concern the registrar.
    all: bool,
}

async fn csv(ctx: RequestContext, Query(scope): Query<Scope>) -> HandlerResult {
    export(ctx, scope, |name, listing| Download::csv(name, |out| listing.write_csv(out))).await
}

async fn xlsx(ctx: RequestContext, Query(scope): Query<Scope>) -> HandlerResult {
    export(ctx, scope, |name, listing| Download::xlsx(name, &[listing])).await
}

async fn export(
    ctx: RequestContext,
    scope: Scope,
    write: fn(&str, Listing<'_>) -> AppResult<Download>,
) -> HandlerResult {
    let is_seat = |request: &Request| request.entered || matches!(request.status, Status::Granted { .. });
    let (_, views) = views(&ctx, if scope.all { |_| true } else { is_seat }, usize::MAX).await?;
    let (name, own) = (format!("{}-{}", if scope.all { "requests" } else { "seats" }, ctx.place().slug), ctx.clone());
    let columns = [
        "number", "document", "name", "course", "title", "group", "status", "entered", "credits", "sum", "pappi",
        "reason",
    ];
    let build = move || write(&name, titled(&own, &columns, views.into_iter().map(|view| row(&own, view)).collect()));
    Ok(ctx.app.run_blocking(build).await??.into_response())
}

fn row(ctx: &RequestContext, view: RequestView) -> Vec<Cell<'static>> {
    let (group, status) = (view.group().map(str::to_owned), ctx.say(view.state()));
    vec![
        view.id.into(),
        view.applicant.document.to_string().into(),
        view.applicant.name.into(),
        view.course.into(),
        view.title.into(),
        group.into(),
        status.into(),
        ctx.t(if view.entered { "seats-yes" } else { "seats-no" }).to_string().into(),
        view.figures.standing.map(|standing| u32::from(standing.credits().get())).into(),
        view.figures.standing.map(|standing| standing.weighted_sum()).into(),
        view.pappi.into(),
        view.applicant.reason.into(),
    ]
}
