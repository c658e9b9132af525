//! The JSON API of rounds and their requests.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_rules::seats::round::{Filer, RequestId};
use ventanilla_store::places::Desk;

use super::actions::{self, NextRequest, RequestAction};
use super::card::{self, Card};
use super::courses::{self, CourseGroup};
use super::filing::{self, NewRequest};
use super::plans::{self, Publication};
use super::rounds::{self, NewRound, RoundSettings};
use super::search::{self, RequestSearch};
use super::{OFFICE, notes};
use crate::http::{Access, Page, Posted, Query, Routes, Trouble, Visit, rfc3339};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .api(Access::Admin, routes!(create_round))
        .api(OFFICE, routes!(configure_round))
        .api(OFFICE, routes!(file_request))
        .api(OFFICE, routes!(next_request))
        .api(OFFICE, routes!(show_request))
        .api(OFFICE, routes!(act_on_request))
        .api(OFFICE, routes!(search_requests))
        .api(OFFICE, routes!(set_group))
        .api(OFFICE, routes!(preview_allocation))
        .api(OFFICE, routes!(publish_allocation))
}

#[derive(Serialize, ToSchema)]
struct CreatedRound {
    slug: String,
    name: String,
    /// Where students file.
    link: String,
}

/// Create a round. It is open at once, with no roster and no seat limits.
#[utoipa::path(post, path = "/api/v1/rounds", request_body = NewRound, responses((status = 201, body = CreatedRound)))]
async fn create_round(visit: Visit, Posted(input, origin): Posted<NewRound>) -> Page {
    let visit = rounds::create(&visit, origin, input).await?;
    let round =
        CreatedRound { slug: visit.place().slug.clone(), name: visit.place().name.clone(), link: visit.link("") };
    Ok((StatusCode::CREATED, Json(round)).into_response())
}

/// Replace a round's settings.
#[utoipa::path(put, path = "/api/v1/rounds/{slug}/settings", request_body = RoundSettings, responses((status = 204)))]
async fn configure_round(visit: Visit, Posted(input, origin): Posted<RoundSettings>) -> Result<StatusCode, Trouble> {
    rounds::configure(&visit, origin, input).await.map(|()| StatusCode::NO_CONTENT)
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
async fn file_request(visit: Visit, Posted(input, origin): Posted<NewRequest>) -> Page {
    let id = filing::file(&visit, origin, input, Filer::Office).await?;
    Ok((StatusCode::CREATED, Json(FiledRequest { id, link: visit.link(card::receipt(&visit, id, 0)) })).into_response())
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
async fn next_request(visit: Visit, Posted(input, origin): Posted<NextRequest>) -> Page {
    let Some((id, course)) = actions::take_next(&visit, origin, input).await? else {
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    let applicant = notes::applicant(&visit, id).await?;
    Ok(Json(TakenRequest { id, document: applicant.document, course, reason: applicant.reason }).into_response())
}

/// The document, the name and the reason are empty if the student's data has been erased.
#[derive(Serialize, ToSchema)]
struct SeatRequest {
    id: u32,
    document: String,
    name: String,
    course: String,
    reason: String,
    /// `pending`, `open`, `held`, `unseated`, `offered`, `granted`, `denied`, `repeated`, `withdrawn`, `cancelled` or
    /// `lapsed`.
    status: &'static str,
    /// From 1, among those in line for the course.
    position: Option<usize>,
    /// The group in which it has a seat, if the course has groups.
    group: Option<String>,
    credits: Option<u16>,
    weighted_sum: Option<String>,
    /// Cut to three decimals.
    pappi: Option<String>,
    verified: bool,
    entered: bool,
    filed_at: String,
    /// The student's private page.
    link: String,
}

impl SeatRequest {
    fn of(visit: &Visit, card: Card) -> Self {
        Self {
            id: card.id,
            status: card.status_name(),
            position: card.position,
            group: card.group().map(str::to_owned),
            credits: card.figures.standing.map(|standing| standing.credits().get()),
            weighted_sum: card.figures.standing.map(|standing| standing.weighted_sum().to_string()),
            pappi: card.pappi.map(|pappi| pappi.to_string()),
            verified: !card.figures.unverified,
            entered: card.entered,
            filed_at: rfc3339(card.filed_at),
            link: visit.link(card.receipt(visit)),
            course: card.course,
            document: card.applicant.document,
            name: card.applicant.name,
            reason: card.applicant.reason,
        }
    }
}

/// Read a request, with its position.
#[utoipa::path(get, path = "/api/v1/rounds/{slug}/requests/{id}", responses((status = 200, body = SeatRequest)))]
async fn show_request(visit: Visit, Path((_, id)): Path<(String, RequestId)>) -> Result<Json<SeatRequest>, Trouble> {
    let mut card = super::read(&visit, |round, _| Card::find(round, id)).await?;
    card.applicant = notes::applicant(&visit, id).await?;
    Ok(Json(SeatRequest::of(&visit, card)))
}

/// Act on a request. To grant, deny, turn away or hold one, the caller must have it open.
#[utoipa::path(
    post,
    path = "/api/v1/rounds/{slug}/requests/{id}/actions",
    request_body = RequestAction,
    responses((status = 200, body = SeatRequest))
)]
async fn act_on_request(
    visit: Visit,
    Path((slug, id)): Path<(String, RequestId)>,
    Posted(input, origin): Posted<RequestAction>,
) -> Result<Json<SeatRequest>, Trouble> {
    actions::act(&visit, origin, id, input).await?;
    show_request(visit, Path((slug, id))).await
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
async fn search_requests(visit: Visit, Query(wanted): Query<RequestSearch>) -> Result<Json<FoundRequests>, Trouble> {
    let (total, cards) = search::find(&visit, &wanted).await?;
    Ok(Json(FoundRequests { total, requests: cards.into_iter().map(|card| SeatRequest::of(&visit, card)).collect() }))
}

/// Add a course or a group, or change its seats and meetings.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/groups", request_body = CourseGroup, responses((status = 204)))]
async fn set_group(visit: Visit, Posted(input, origin): Posted<CourseGroup>) -> Result<StatusCode, Trouble> {
    courses::set_group(&visit, origin, input).await.map(|()| StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct AllocationPreview {
    /// Publishing takes this.
    version: u64,
    #[schema(inline)]
    results: Vec<AllocationResult>,
}

#[derive(Serialize, ToSchema)]
struct AllocationResult {
    id: u32,
    document: String,
    course: String,
    /// Null for no seat, and empty for a seat in a course without groups.
    group: Option<String>,
    explanation: String,
}

/// Preview the allocation of everyone in line. Nothing changes.
#[utoipa::path(get, path = "/api/v1/rounds/{slug}/allocation", responses((status = 200, body = AllocationPreview)))]
async fn preview_allocation(visit: Visit) -> Result<Json<AllocationPreview>, Trouble> {
    let worked = plans::allocate(&visit).await?;
    let result = |planned: plans::Planned| AllocationResult {
        explanation: planned.why(&visit),
        id: planned.card.id,
        document: planned.card.applicant.document,
        course: planned.card.course,
        group: planned.group,
    };
    let results = plans::spell_out(&visit, worked.results()).await?.into_iter().map(result).collect();
    Ok(Json(AllocationPreview { version: worked.draft.version, results }))
}

/// Publish the allocation. It is refused with 409 if the round has changed since that version.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/allocation", request_body = Publication, responses((status = 204)))]
async fn publish_allocation(visit: Visit, Posted(input, origin): Posted<Publication>) -> Result<StatusCode, Trouble> {
    plans::publish(&visit, origin, input).await.map(|()| StatusCode::NO_CONTENT)
}
