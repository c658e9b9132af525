//! Calling tickets to counters.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::line::counters::{self, Called};
use ventanilla_app::model::Desk;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::Label;

use crate::http::{EmptyBody, HandlerResult, JsonBody, RequestContext, Routes};
use crate::line::STAFF;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).api(STAFF, routes!(next)).api(STAFF, routes!(pause)).api(STAFF, routes!(transfer))
}

#[derive(Serialize, ToSchema)]
struct CalledTicket {
    id: i64,
    number: u32,
    #[schema(value_type = String, example = "ordinary")]
    class: Class,
    #[schema(example = "C12")]
    label: String,
    /// The code of its service.
    service: String,
}

impl From<Called> for CalledTicket {
    fn from(Called { id, number, class, letters, service }: Called) -> Self {
        Self { id: id.0, number, class, label: Label { letters, number }.to_string(), service }
    }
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
        Some(called) => Ok(Json(CalledTicket::from(called)).into_response()),
        None => Ok(StatusCode::NO_CONTENT.into_response()),
    }
}

#[derive(Deserialize, ToSchema)]
struct Transfer {
    /// The code of the service that the ticket is to wait for.
    service: String,
}

/// Transfer a counter's ticket
///
/// The ticket keeps its label and its time of arrival, and the counter is free.
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/counters/{n}/transfer", params(("n" = u16, Path, description = "From 1")),
    request_body = Transfer,
    responses(
        (status = 200, description = "The ticket, in its new service", body = CalledTicket),
        (status = 409, description = "The counter has no ticket, or it is already for that service"),
    )
)]
async fn transfer(
    ctx: RequestContext,
    Path((_, n)): Path<(String, u16)>,
    JsonBody(Transfer { service }, write_ctx): JsonBody<Transfer>,
) -> HandlerResult {
    Ok(Json(CalledTicket::from(counters::transfer(&ctx, write_ctx, n, service).await?)).into_response())
}

#[derive(Deserialize, ToSchema)]
struct CounterPause {
    /// In how many minutes the clerk means to be back.
    minutes: Option<u32>,
}

/// Pause a counter
///
/// This ends its current ticket, and takes it out of the forecast for `minutes`, or else until it calls again.
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/counters/{n}/pause", params(("n" = u16, Path, description = "From 1")),
    request_body = Option<CounterPause>,
    responses((status = 204, description = "The counter is paused"))
)]
async fn pause(
    ctx: RequestContext,
    Path((_, n)): Path<(String, u16)>,
    JsonBody(CounterPause { minutes }, write_ctx): JsonBody<CounterPause>,
) -> HandlerResult {
    counters::pause(&ctx, write_ctx, n, minutes).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
