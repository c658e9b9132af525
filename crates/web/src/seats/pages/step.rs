//! Granting a course's top requests, or turning away the rest of a full one, after a preview.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::seats::{courses, plans, read, refusals};
use ventanilla_rules::seats::round::{CourseId, Step};
use ventanilla_store::places::Desk;

use super::tables::Results;
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes};
use crate::seats::{OFFICE, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/courses/{id}/step", OFFICE, show).post(
        "/seats/{slug}/courses/{id}/step",
        OFFICE,
        carry_out,
    )
}

/// With no `top`, the rest are turned away.
#[derive(Clone, Copy, Deserialize)]
struct Wanted {
    top: Option<usize>,
}

impl Wanted {
    fn step(self) -> Step {
        self.top.map_or(Step::DenyRest, Step::GrantTop)
    }
}

#[derive(Template)]
#[template(path = "seats/step.html")]
struct Preview<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    id: CourseId,
    label: String,
    top: Option<usize>,
    fingerprint: u64,
    results: Results<'a>,
}

async fn page(ctx: &RequestContext, form: &Form, id: CourseId, wanted: Wanted) -> HandlerResult {
    let (label, preview) = read(ctx, |round, _| {
        let course = courses::find(round, id)?;
        let preview = round.preview(&course.code, wanted.step());
        Ok((courses::label(course), preview.map_err(|refusal| refusals::error(ctx, round, refusal))?))
    })
    .await?;
    let fingerprint = preview.fingerprint();
    let results = Results::of(ctx, preview.events.into_iter().filter_map(plans::decision).collect()).await?;
    ctx.form_page(&Preview { ctx, form, id, label, top: wanted.top, fingerprint, results }, form)
}

async fn show(
    ctx: RequestContext,
    Path((_, id)): Path<(String, CourseId)>,
    Query(wanted): Query<Wanted>,
) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), id, wanted).await
}

async fn carry_out(ctx: RequestContext, Path((_, id)): Path<(String, CourseId)>, form: Form) -> HandlerResult {
    let wanted: Wanted = form.parse()?;
    match plans::take_step(&ctx, form.write_ctx, id, wanted.step(), form.parse()?).await {
        Ok(()) => ctx.done(&paths::course(&ctx, id), "seats-step"),
        Err(error) => page(&ctx, &form.refused(error)?, id, wanted).await,
    }
}
