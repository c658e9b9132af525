//! The record of every ticket.

use axum::Json;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::reports::history::{self, DateRange};
use ventanilla_app::model::Desk;
use ventanilla_app::people::staff::AccountNames;
use ventanilla_app::rfc3339;
use ventanilla_rules::line::live::{SECOND, Visit};

use crate::http::{HandlerResult, Query, RequestContext, Routes};
use crate::line::READERS;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).api(READERS, routes!(records))
}

#[derive(Serialize, ToSchema)]
struct TicketRecords {
    records: Vec<TicketRecord>,
}

/// Times are RFC 3339, and `null` for what has not happened.
#[derive(Serialize, ToSchema)]
struct TicketRecord {
    id: i64,
    /// The date on which it joined the line.
    day: String,
    number: u32,
    label: String,
    /// The code of its last service.
    service: String,
    class: &'static str,
    /// `served`, `waiting`, `no-show` or `gave-up`.
    outcome: &'static str,
    /// Where it was served, and by whom.
    counter: Option<u16>,
    clerk: Option<String>,
    /// For a ticket that was given for the next day, that day's opening.
    issued_at: String,
    appointment_at: Option<String>,
    not_before: Option<String>,
    probably_by: Option<String>,
    first_called_at: Option<String>,
    /// The call at which it was served.
    called_at: Option<String>,
    ended_at: Option<String>,
    wait_seconds: Option<i64>,
}

/// List the tickets of some days
///
/// A ticket that was carried to a later day is listed once, on the day that it joined the line.
#[utoipa::path(
    get, path = "/api/v1/branches/{slug}/records",
    params(
        ("from" = Option<String>, Query, description = "The first date at the branch, such as 2027-03-01. By default, `to`"),
        ("to" = Option<String>, Query, description = "The last, at most two years later. By default, today"),
        ("days" = Option<u16>, Query, description = "In place of both: this many days, ending today"),
    ),
    responses((status = 200, description = "One for each ticket, in order of arrival", body = TicketRecords))
)]
async fn records(ctx: RequestContext, Query(dates): Query<DateRange>) -> HandlerResult {
    let profile = BranchProfile::of(&ctx)?;
    let past = history::read(&ctx, Some(dates.period(&ctx, &profile.calendar.time_zone, 1)?), None).await?;
    let names = AccountNames::read(&ctx).await?;
    let record = |(day, visit): (jiff::civil::Date, &Visit)| {
        Some(TicketRecord {
            id: visit.ticket?.0,
            day: day.to_string(),
            number: visit.label.number,
            label: visit.label.to_string(),
            service: profile.service_code(visit.service).to_owned(),
            class: visit.class.code(),
            outcome: visit.outcome.code(),
            counter: visit.counter,
            clerk: past.clerk(visit).and_then(|clerk| names.get(clerk)).map(str::to_owned),
            issued_at: rfc3339(visit.arrived),
            appointment_at: visit.appointment.map(rfc3339),
            not_before: visit.promise.map(|promise| rfc3339(promise.not_before)),
            probably_by: visit.promise.map(|promise| rfc3339(promise.probably_by)),
            first_called_at: visit.first_called.map(rfc3339),
            called_at: visit.called.map(rfc3339),
            ended_at: visit.ended.map(rfc3339),
            wait_seconds: visit.wait.map(|wait| wait / SECOND),
        })
    };
    Ok(Json(TicketRecords { records: past.visits().filter_map(record).collect() }).into_response())
}
