//! A proposal for the council.

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::council::{self, Approval, Frozen, NewProposal};
use ventanilla_app::{AppError, AppResult};

use crate::http::{HandlerResult, JsonBody, RequestContext, Routes};
use crate::records::RecordStatus;
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .api(OFFICE, routes!(freeze_proposal))
        .api(OFFICE, routes!(show_proposal))
        .api(OFFICE, routes!(discard_proposal))
        .api(OFFICE, routes!(publish_proposal))
}

/// Freeze the allocation for a council, and issue its record. No seat is given until it is published or discarded.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/proposal", request_body = NewProposal, responses((status = 201, body = RecordStatus)))]
async fn freeze_proposal(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<NewProposal>,
) -> HandlerResult<(StatusCode, Json<RecordStatus>)> {
    Ok((StatusCode::CREATED, Json(RecordStatus::of(&ctx, &council::freeze(&ctx, write_ctx, input).await?))))
}

#[derive(Serialize, ToSchema)]
struct FrozenProposal {
    number: u32,
    record: Option<RecordStatus>,
    /// What it rests on that has changed since, in sentences.
    changes: Vec<String>,
    changes_version: Option<String>,
    /// Why it cannot be published.
    obstacle: Option<String>,
    /// How many requests in line were filed since.
    later: usize,
}

async fn frozen(ctx: &RequestContext) -> AppResult<Frozen> {
    council::frozen(ctx).await?.ok_or_else(AppError::not_found)
}

/// Read the proposal that awaits the council.
#[utoipa::path(get, path = "/api/v1/rounds/{slug}/proposal", responses((status = 200, body = FrozenProposal)))]
async fn show_proposal(ctx: RequestContext) -> HandlerResult<Json<FrozenProposal>> {
    let Frozen { number, record, changes, changes_version, obstacle, later, .. } = frozen(&ctx).await?;
    let (record, obstacle) = (record.map(|record| RecordStatus::of(&ctx, &record)), obstacle.map(|why| ctx.say(why)));
    let changes = changes.iter().map(|(_, change)| ctx.say(change)).collect();
    Ok(Json(FrozenProposal { number, record, changes, changes_version, obstacle, later }))
}

#[derive(Deserialize, ToSchema)]
struct DiscardedProposal {
    /// The proposal's `number`.
    proposal: u32,
}

/// Discard the proposal, and void its record.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/proposal/discard", request_body = DiscardedProposal, responses((status = 204)))]
async fn discard_proposal(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<DiscardedProposal>,
) -> HandlerResult<StatusCode> {
    council::discard(&ctx, write_ctx, input.proposal).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Publish the proposal as it was approved, for those of its requests that are still in line.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/proposal/publication", request_body = Approval, responses((status = 204)))]
async fn publish_proposal(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<Approval>,
) -> HandlerResult<StatusCode> {
    council::publish(&ctx, write_ctx, input).await?;
    Ok(StatusCode::NO_CONTENT)
}
