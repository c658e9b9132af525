//! Calling tickets to counters.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::line::counters::{self, Called};
use ventanilla_app::line::writer::command;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::Command;
use ventanilla_store::places::Desk;

use crate::http::{EmptyBody, HandlerResult, JsonBody, RequestContext, Routes};
use crate::line::STAFF;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).api(STAFF, routes!(next)).api(STAFF, routes!(pause))
}

#[derive(Serialize, ToSchema)]
struct CalledTicket {
    id: i64,
    number: u32,
    #[schema(value_type = String, example = "ordinary")]
    class: Class,
}

/// Call the next ticket
///
/// Whatever the answer, this ends the counter's current ticket and its pause.
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/counters/{n}/next", params(("n" = u16, Path, description = "From 1")),
    responses(
        (status = 200, description = "The ticket called", body = CalledTicket),
        (status = 204, description = "Nobody waits, all who do have stepped out, or it is outside the hours for calls"),
    )
)]
async fn next(
    ctx: RequestContext,
    Path((_, n)): Path<(String, u16)>,
    JsonBody(EmptyBody {}, write_ctx): JsonBody<EmptyBody>,
) -> HandlerResult {
    match counters::next(&ctx, write_ctx, n).await? {
        Some(Called { id, number, class }) => Ok(Json(CalledTicket { id: id.0, number, class }).into_response()),
        None => Ok(StatusCode::NO_CONTENT.into_response()),
    }
}

/// Pause a counter
///
/// This ends its current ticket, and takes it out of the forecast until it calls again.
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/counters/{n}/pause", params(("n" = u16, Path, description = "From 1")),
    responses((status = 204, description = "The counter is paused"))
)]
async fn pause(
    ctx: RequestContext,
    Path((_, n)): Path<(String, u16)>,
    JsonBody(EmptyBody {}, write_ctx): JsonBody<EmptyBody>,
) -> HandlerResult {
    command(&ctx, write_ctx, Command::Pause(n)).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
