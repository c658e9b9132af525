//! Allocating a whole round.

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::lookalikes;
use ventanilla_app::seats::openings::{self, Advice};
use ventanilla_app::seats::plans::{self, Publication};
use ventanilla_app::seats::setup::courses::CourseGroup;

use crate::http::{HandlerResult, JsonBody, Query, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .api(OFFICE, routes!(preview_allocation))
        .api(OFFICE, routes!(publish_allocation))
        .api(OFFICE, routes!(suggest_group))
        .api(OFFICE, routes!(open_group))
}

#[derive(Serialize, ToSchema)]
struct AllocationPreview {
    /// Publishing takes this.
    version: u64,
    #[schema(inline)]
    results: Vec<AllocationResult>,
    warnings: Vec<String>,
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
async fn preview_allocation(ctx: RequestContext) -> HandlerResult<Json<AllocationPreview>> {
    let allocated = plans::allocate(&ctx).await?;
    let result = |planned: plans::Planned| AllocationResult {
        explanation: planned.why(&ctx),
        id: planned.view.id,
        document: planned.view.applicant.document.into(),
        course: planned.view.course,
        group: planned.group,
    };
    let results = plans::describe(&ctx, allocated.results()).await?.into_iter().map(result).collect();
    let warnings = lookalikes::pairs(&ctx).await?.into_iter().map(|pair| ctx.say(lookalikes::warning(pair))).collect();
    Ok(Json(AllocationPreview { version: allocated.draft.version, results, warnings }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct GroupSize {
    /// The most that the new group may have.
    seats: Option<u32>,
}

/// Find the new group, at hours in use, that would seat the most who are left out. Nothing changes.
#[utoipa::path(get, path = "/api/v1/rounds/{slug}/new-group", params(GroupSize), responses((status = 200, body = Advice)))]
async fn suggest_group(
    ctx: RequestContext,
    Query(GroupSize { seats }): Query<GroupSize>,
) -> HandlerResult<Json<Advice>> {
    Ok(Json(openings::advise(&ctx, seats).await?))
}

/// Open a group, and make it the last choice of the requests in line that name others.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/new-group", request_body = CourseGroup, responses((status = 204)))]
async fn open_group(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<CourseGroup>,
) -> HandlerResult<StatusCode> {
    openings::open(&ctx, write_ctx, input).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Publish the allocation. It is refused with 409 if the round has changed since that version.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/allocation", request_body = Publication, responses((status = 204)))]
async fn publish_allocation(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<Publication>,
) -> HandlerResult<StatusCode> {
    plans::publish(&ctx, write_ctx, input).await?;
    Ok(StatusCode::NO_CONTENT)
}
