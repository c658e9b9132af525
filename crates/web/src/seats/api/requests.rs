//! Filing, finding and deciding requests.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::edits::Seen;
use ventanilla_app::model::Desk;
use ventanilla_app::rfc3339;
use ventanilla_app::seats::actions::{self, NextRequest, RequestAction};
use ventanilla_app::seats::filing::{self, NewRequest};
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::search::{self, RequestSearch};
use ventanilla_app::seats::{notes, read};
use ventanilla_rules::seats::round::{Filer, RequestId};

use crate::http::{HandlerResult, JsonBody, Query, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .api(OFFICE, routes!(file_request))
        .api(OFFICE, routes!(next_request))
        .api(OFFICE, routes!(show_request))
        .api(OFFICE, routes!(act_on_request))
        .api(OFFICE, routes!(search_requests))
}

#[derive(Serialize, ToSchema)]
struct FiledRequest {
    id: u32,
    /// The student's private page.
    link: String,
}

/// File a request as the office: its figures count as confirmed, and repeats are allowed.
#[utoipa::path(
    post,
    path = "/api/v1/rounds/{slug}/requests",
    request_body = NewRequest,
    responses((status = 201, body = FiledRequest))
)]
async fn file_request(ctx: RequestContext, JsonBody(input, write_ctx): JsonBody<NewRequest>) -> HandlerResult {
    let id = filing::file(&ctx, write_ctx, input, Vec::new(), Filer::Office).await?;
    Ok((StatusCode::CREATED, Json(FiledRequest { id, link: ctx.link_to(&request_view::receipt(&ctx, id, 0)) }))
        .into_response())
}

#[derive(Serialize, ToSchema)]
struct TakenRequest {
    id: u32,
    document: String,
    course: String,
    reason: String,
}

/// Take the next request. It stays open for 15 minutes, and is then pending again.
#[utoipa::path(
    post,
    path = "/api/v1/rounds/{slug}/next",
    request_body = Option<NextRequest>,
    responses((status = 200, body = TakenRequest), (status = 204, description = "No request is pending"))
)]
async fn next_request(ctx: RequestContext, JsonBody(input, write_ctx): JsonBody<NextRequest>) -> HandlerResult {
    let Some((id, course)) = actions::take_next(&ctx, write_ctx, input).await? else {
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    let applicant = notes::applicant(&ctx, id).await?;
    Ok(Json(TakenRequest { id, document: applicant.document.into(), course, reason: applicant.reason }).into_response())
}

/// The document, the name and the reason are empty if the student's data has been erased.
#[derive(Serialize, ToSchema)]
struct SeatRequest {
    id: u32,
    document: String,
    name: String,
    course: String,
    reason: String,
    /// `pending`, `open`, `held`, `ineligible`, `unseated`, `offered`, `granted`, `denied`, `repeated`, `withdrawn`,
    /// `cancelled` or `lapsed`.
    status: &'static str,
    /// From 1, among those in line for the course.
    position: Option<usize>,
    /// The group in which it has a seat, if the course has groups. With several activities, such as `1M + 2`.
    group: Option<String>,
    credits: Option<u16>,
    weighted_sum: Option<String>,
    /// As it was given, or else cut to three decimals.
    pappi: Option<String>,
    verified: bool,
    entered: bool,
    filed_at: String,
    /// What it lacks to be eligible, in sentences.
    lacks: Vec<String>,
    /// By question or column.
    answers: BTreeMap<String, String>,
    /// For a group change, the group that the student has or had; empty if that is not known.
    leaves_group: Option<String>,
    /// The student's private page.
    link: String,
}

impl SeatRequest {
    fn of(ctx: &RequestContext, view: RequestView) -> Self {
        Self {
            id: view.id,
            status: view.status_name(),
            position: view.position,
            group: view.group().map(str::to_owned),
            credits: view.figures.credits(),
            weighted_sum: view.figures.standing.map(|standing| standing.weighted_sum().to_string()),
            pappi: view.pappi.map(|pappi| pappi.to_string()),
            verified: !view.figures.unverified,
            entered: view.entered,
            filed_at: rfc3339(view.filed_at),
            link: ctx.link_to(&view.receipt(ctx)),
            lacks: view.lacks().map(|lack| ctx.say(lack)).collect(),
            answers: view.applicant.answers.into_iter().collect(),
            leaves_group: view.leaves,
            course: view.course,
            document: view.applicant.document.into(),
            name: view.applicant.name,
            reason: view.applicant.reason,
        }
    }
}

/// Read a request, with its position.
#[utoipa::path(get, path = "/api/v1/rounds/{slug}/requests/{id}", responses((status = 200, body = SeatRequest)))]
async fn show_request(
    ctx: RequestContext,
    Path((_, id)): Path<(String, RequestId)>,
) -> HandlerResult<Json<SeatRequest>> {
    let mut view = read(&ctx, |round, _| RequestView::find(round, id)).await?;
    view.applicant = notes::applicant(&ctx, id).await?;
    Ok(Json(SeatRequest::of(&ctx, view)))
}

/// Act on a request. To grant, deny, turn away or hold one, the caller must have it open.
#[utoipa::path(
    post,
    path = "/api/v1/rounds/{slug}/requests/{id}/actions",
    request_body = RequestAction,
    responses((status = 200, body = SeatRequest))
)]
async fn act_on_request(
    ctx: RequestContext,
    Path((slug, id)): Path<(String, RequestId)>,
    JsonBody(input, write_ctx): JsonBody<RequestAction>,
) -> HandlerResult<Json<SeatRequest>> {
    actions::act(&ctx, write_ctx, Seen::default(), id, input).await?;
    show_request(ctx, Path((slug, id))).await
}

#[derive(Serialize, ToSchema)]
struct FoundRequests {
    total: usize,
    /// One page of them, in the order of service.
    requests: Vec<SeatRequest>,
}

/// Search a round's requests.
#[utoipa::path(
    get,
    path = "/api/v1/rounds/{slug}/requests",
    params(RequestSearch),
    responses((status = 200, body = FoundRequests))
)]
async fn search_requests(
    ctx: RequestContext,
    Query(wanted): Query<RequestSearch>,
) -> HandlerResult<Json<FoundRequests>> {
    let (total, views) = search::find(&ctx, &wanted).await?;
    Ok(Json(FoundRequests { total, requests: views.into_iter().map(|view| SeatRequest::of(&ctx, view)).collect() }))
}
