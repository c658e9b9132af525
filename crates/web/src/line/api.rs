//! The line's JSON API.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_files::words::Message;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::Command;
use ventanilla_store::places::Desk;

use super::counter::{self, Called};
use super::new::NewBranch;
use super::scene::look;
use super::writing::command;
use super::{ISSUERS, STAFF, issuing, phone};
use crate::http::{Access, Nothing, Page, Posted, Routes, Trouble, Visit, rfc3339};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .api(Access::Admin, routes!(create))
        .api(ISSUERS, routes!(show))
        .api(ISSUERS, routes!(issue))
        .api(STAFF, routes!(next))
        .api(STAFF, routes!(pause))
}

/// A branch on its current open day, or its next.
#[derive(Serialize, ToSchema)]
struct BranchNow {
    slug: String,
    name: String,
    #[schema(format = DateTime)]
    opens_at: String,
    #[schema(format = DateTime)]
    closes_at: String,
    counters: u16,
    /// How many tickets wait.
    waiting: usize,
}

async fn branch_now(visit: &Visit) -> Result<Json<BranchNow>, Trouble> {
    let (slug, name) = (visit.place().slug.clone(), visit.place().name.clone());
    look(visit, |s| {
        let (opens_at, closes_at) = (rfc3339(s.hours().opens), rfc3339(s.hours().closes));
        let counters = s.branch.settings().counters;
        Ok(Json(BranchNow { slug, name, opens_at, closes_at, counters, waiting: s.waiting() }))
    })
    .await
}

/// Create a branch
///
/// Each counter counts as open until it is paused.
#[utoipa::path(
    post, path = "/api/v1/branches", request_body = NewBranch,
    responses((status = 201, description = "The branch", body = BranchNow))
)]
async fn create(visit: Visit, Posted(branch, origin): Posted<NewBranch>) -> Page {
    Ok((StatusCode::CREATED, branch_now(&branch.create(&visit, origin).await?).await?).into_response())
}

/// Look at a branch
#[utoipa::path(
    get, path = "/api/v1/branches/{slug}",
    responses((status = 200, description = "The branch", body = BranchNow))
)]
async fn show(visit: Visit) -> Page {
    Ok(branch_now(&visit).await?.into_response())
}

#[derive(Deserialize, ToSchema)]
struct NewTicket {
    /// `senior` or `ordinary`.
    #[schema(value_type = String, example = "ordinary")]
    class: Class,
}

#[derive(Serialize, ToSchema)]
struct IssuedTicket {
    /// Never repeated within the branch.
    id: i64,
    /// What is printed and called. It is not repeated within a day.
    number: u32,
    /// Until then, being away cannot cost the holder their place.
    #[schema(format = DateTime)]
    not_before: String,
    /// The call comes by then nine times in ten.
    #[schema(format = DateTime)]
    probably_by: String,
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
async fn issue(visit: Visit, Posted(wanted, origin): Posted<NewTicket>) -> Page {
    let issued = issuing::issue(&visit, origin, wanted.class).await?;
    let issued = issued.ok_or_else(|| Trouble::conflict(Message::new("line-apology")))?;
    let ticket = IssuedTicket {
        id: issued.id.0,
        number: issued.number,
        not_before: rfc3339(issued.promise.not_before),
        probably_by: rfc3339(issued.promise.probably_by),
        link: visit.link(phone::page_of(&visit, issued.id)),
    };
    Ok((StatusCode::CREATED, Json(ticket)).into_response())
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
async fn next(visit: Visit, Path((_, n)): Path<(String, u16)>, Posted(Nothing {}, origin): Posted<Nothing>) -> Page {
    match counter::next(&visit, origin, n).await? {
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
async fn pause(visit: Visit, Path((_, n)): Path<(String, u16)>, Posted(Nothing {}, origin): Posted<Nothing>) -> Page {
    command(&visit, origin, Command::Pause(n)).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
