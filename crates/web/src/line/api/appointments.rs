//! Appointments.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::line::appointments::{self, NewAppointment};
use ventanilla_app::line::reports::history::read_date;
use ventanilla_app::model::Desk;
use ventanilla_app::rfc3339;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::BookingId;

use super::tickets::{self, IssuedTicket};
use crate::http::{EmptyBody, HandlerResult, JsonBody, Query, RequestContext, Routes};
use crate::line::view::read;
use crate::line::{ISSUERS, STAFF};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .api(ISSUERS, routes!(slots))
        .api(ISSUERS, routes!(book))
        .api(STAFF, routes!(move_appointment))
        .api(STAFF, routes!(cancel_appointment))
        .api(STAFF, routes!(check_in))
}

#[derive(Deserialize)]
struct Wanted {
    service: Option<String>,
    day: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SlotList {
    slots: Vec<Slot>,
}

#[derive(Serialize, ToSchema)]
struct Slot {
    #[schema(format = DateTime)]
    starts_at: String,
    /// How many more people can book it.
    free: usize,
}

/// List a day's slots
///
/// There are none on a closed day, in the past, over 90 days ahead, or for a service that offers no appointments.
#[utoipa::path(
    get, path = "/api/v1/branches/{slug}/slots",
    params(
        ("service" = Option<String>, Query, description = "A service's code. By default, the first"),
        ("day" = Option<String>, Query, description = "A date at the branch, such as 2027-03-01. By default, today"),
    ),
    responses((status = 200, description = "The slots that are still to come", body = SlotList))
)]
async fn slots(ctx: RequestContext, Query(wanted): Query<Wanted>) -> HandlerResult {
    let slots = read(&ctx, |view| {
        let date = read_date("day", wanted.day.as_deref())?.unwrap_or(view.today());
        Ok(appointments::slots(view.branch, &view.profile.calendar, wanted.service.as_deref(), date, view.now)?)
    });
    let slots = slots.await?.into_iter().map(|(at, free)| Slot { starts_at: rfc3339(at), free }).collect();
    Ok(Json(SlotList { slots }).into_response())
}

#[derive(Serialize, ToSchema)]
struct BookedAppointment {
    id: i64,
    /// The person's private page, on which they move it, cancel it or check in.
    link: String,
    /// What they type at the kiosk.
    code: String,
}

/// Book an appointment
///
/// A document that already has one is accepted, and flagged for staff.
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/appointments", request_body = NewAppointment,
    responses(
        (status = 201, description = "The appointment", body = BookedAppointment),
        (status = 409, description = "The slot is full"),
    )
)]
async fn book(ctx: RequestContext, JsonBody(input, write_ctx): JsonBody<NewAppointment>) -> HandlerResult {
    let id = appointments::book(&ctx, write_ctx, input, &ctx.address.to_string()).await?;
    let (link, code) = (
        ctx.link_to(&ventanilla_app::line::bookings::private_page(&ctx, id)),
        ventanilla_app::line::bookings::code(&ctx, id),
    );
    Ok((StatusCode::CREATED, Json(BookedAppointment { id: id.0, link, code })).into_response())
}

type Id = Path<(String, BookingId)>;

#[derive(Deserialize, ToSchema)]
struct AppointmentMove {
    #[schema(format = DateTime)]
    starts_at: String,
}

/// Move an appointment
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/appointments/{id}/move", request_body = AppointmentMove,
    params(("id" = i64, Path, description = "The appointment's")),
    responses((status = 204, description = "It has its new time"), (status = 409, description = "The slot is full"))
)]
async fn move_appointment(
    ctx: RequestContext,
    Path((_, id)): Id,
    JsonBody(to, write_ctx): JsonBody<AppointmentMove>,
) -> HandlerResult {
    appointments::move_to(&ctx, write_ctx, id, &to.starts_at).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Cancel an appointment
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/appointments/{id}/cancel",
    params(("id" = i64, Path, description = "The appointment's")),
    responses((status = 204, description = "Its place is free, and its document and address are deleted"))
)]
async fn cancel_appointment(
    ctx: RequestContext,
    Path((_, id)): Id,
    JsonBody(EmptyBody {}, write_ctx): JsonBody<EmptyBody>,
) -> HandlerResult {
    appointments::cancel(&ctx, write_ctx, id).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

#[derive(Deserialize, ToSchema)]
struct CheckIn {
    /// `senior`, or by default `ordinary`.
    #[schema(value_type = Option<String>, example = "ordinary")]
    class: Option<Class>,
}

/// Check in for an appointment
///
/// The ticket is called at the appointment's time. Past the grace period, it is a walk-in's.
#[utoipa::path(
    post, path = "/api/v1/branches/{slug}/appointments/{id}/check-in", request_body = CheckIn,
    params(("id" = i64, Path, description = "The appointment's")),
    responses(
        (status = 201, description = "The ticket", body = IssuedTicket),
        (status = 409, description = "It is for another day or was used, or it is late and no walk-in fits today"),
    )
)]
async fn check_in(
    ctx: RequestContext,
    Path((_, id)): Id,
    JsonBody(body, write_ctx): JsonBody<CheckIn>,
) -> HandlerResult {
    tickets::answer(&ctx, appointments::check_in(&ctx, write_ctx, id, body.class.unwrap_or(Class::Ordinary)).await?)
}
