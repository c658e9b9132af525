//! Granting a course's top requests, or turning away the rest of a full one, after a preview.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::access::{self, Reach};
use ventanilla_app::seats::{plans, read, refusals};
use ventanilla_rules::seats::round::{CourseId, Event, Round, Step};
use ventanilla_sheets::words::Message;

use super::tables::Results;
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes};
use crate::seats::{ANY_OFFICER, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/courses/{id}/step", ANY_OFFICER, show).post(
        "/seats/{slug}/courses/{id}/step",
        ANY_OFFICER,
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
struct StepPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    id: CourseId,
    label: String,
    top: Option<usize>,
    fingerprint: u64,
    warnings: Vec<Message>,
    results: Results<'a>,
}

fn warnings(round: &Round, reach: &Reach, events: &[Event]) -> Vec<Message> {
    let (mut given, mut warnings) = (vec![0; round.groups().len()], Vec::new());
    for event in events {
        let &Event::Granted { request, seat } = event else { continue };
        seat.groups().for_each(|group| given[group] += 1);
        warnings.extend(
            round
                .request(request)
                .into_iter()
                .flat_map(|it| plans::warnings(round, reach, it, seat, |group| given[group])),
        );
    }
    warnings
}

async fn page(ctx: &RequestContext, form: &Form, id: CourseId, wanted: Wanted) -> HandlerResult {
    let (label, warnings, preview) = read(ctx, |round, _| {
        let course = access::course(ctx, round, id)?;
        let preview =
            round.preview(&course.code, wanted.step()).map_err(|refusal| refusals::error(ctx, round, refusal))?;
        Ok((ventanilla_app::seats::listing::label(course), warnings(round, &Reach::of(ctx), &preview.events), preview))
    })
    .await?;
    let fingerprint = preview.fingerprint();
    let results = Results::of(ctx, preview.events.into_iter().filter_map(plans::decision).collect()).await?;
    ctx.form_page(&StepPage { ctx, form, id, label, top: wanted.top, fingerprint, warnings, results }, form)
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
