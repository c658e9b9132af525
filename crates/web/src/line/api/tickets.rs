//! Issuing tickets.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::line::tickets::{self, Issued, NewTicket};
use ventanilla_app::model::Desk;
use ventanilla_app::{AppError, rfc3339};
use ventanilla_rules::line::live::Label;
use ventanilla_sheets::words::Message;

use crate::http::{HandlerResult, JsonBody, RequestContext, Routes};
use crate::line::ISSUERS;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).api(ISSUERS, routes!(issue))
}

#[derive(Serialize, ToSchema)]
pub(super) struct IssuedTicket {
    /// Never repeated within the branch.
    id: i64,
    /// It is not repeated within a day, whatever the service.
    number: u32,
    /// The number after its service's letter, such as `C12`. At a branch with one service, the number alone.
    label: String,
    /// Its code.
    service: String,
    /// Until then, being away cannot cost the holder their place.
    #[schema(format = DateTime)]
    not_before: String,
    /// The call comes by then nine times in ten.
    #[schema(format = DateTime)]
    probably_by: String,
    /// The wait cannot be known, or may outlast the day, so `probably_by` is not to be relied on.
    unsure: bool,
    /// The holder's private page.
    link: String,
}

/// Issue a ticket
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/tickets", request_body = NewTicket,
    responses(
        (status = 201, description = "The ticket", body = IssuedTicket),
        (status = 409, description = "It does not fit today"),
    )
)]
async fn issue(ctx: RequestContext, JsonBody(wanted, write_ctx): JsonBody<NewTicket>) -> HandlerResult {
    answer(&ctx, tickets::issue(&ctx, write_ctx, wanted).await?)
}

pub(super) fn answer(ctx: &RequestContext, issued: Option<Issued>) -> HandlerResult {
    let issued = issued.ok_or_else(|| AppError::conflict(Message::new("line-apology")))?;
    let ticket = IssuedTicket {
        id: issued.id.0,
        number: issued.number,
        label: Label { letters: issued.letters, number: issued.number }.to_string(),
        service: issued.service,
        unsure: issued.promise.unsure,
        not_before: rfc3339(issued.promise.not_before),
        probably_by: rfc3339(issued.promise.probably_by),
        link: ctx.link_to(&tickets::private_page(ctx, issued.id)),
    };
    Ok((StatusCode::CREATED, Json(ticket)).into_response())
}
