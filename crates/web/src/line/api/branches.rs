//! Branches.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::edits::Seen;
use ventanilla_app::line::branches::{self, NewBranch};
use ventanilla_app::line::services::{self, NewService};
use ventanilla_app::line::settings::{self, BranchSettings};
use ventanilla_app::model::Desk;
use ventanilla_app::rfc3339;

use crate::http::{Access, HandlerResult, IfMatch, JsonBody, RequestContext, Routes, SettingsPatch};
use crate::line::view::read;
use crate::line::{ISSUERS, MANAGER};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .api(Access::Admin, routes!(create))
        .api(ISSUERS, routes!(show))
        .api(MANAGER, routes!(put_services))
        .api(MANAGER, routes!(show_settings))
        .api(MANAGER, routes!(configure))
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
    services: Vec<ServiceNow>,
}

#[derive(Serialize, ToSchema)]
struct ServiceNow {
    code: String,
    name: String,
    counters: Vec<u16>,
    waiting: usize,
}

async fn branch_now(ctx: &RequestContext) -> HandlerResult<Json<BranchNow>> {
    let (slug, name) = (ctx.place().slug.clone(), ctx.place().name.clone());
    read(ctx, |view| {
        let (opens_at, closes_at) = (rfc3339(view.hours().opens), rfc3339(view.hours().closes));
        let counters = view.branch.settings().counters;
        let services = view.branch.services().iter().map(|service| ServiceNow {
            code: service.code.clone(),
            name: view.service(service.id),
            counters: service.counters.clone(),
            waiting: view.branch.waiting_for(service.id),
        });
        Ok(Json(BranchNow {
            services: services.collect(),
            slug,
            name,
            opens_at,
            closes_at,
            counters,
            waiting: view.waiting(),
        }))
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
async fn create(ctx: RequestContext, JsonBody(branch, write_ctx): JsonBody<NewBranch>) -> HandlerResult {
    Ok((StatusCode::CREATED, branch_now(&ctx.at(branches::create(&ctx, write_ctx, branch).await?).await?).await?)
        .into_response())
}

/// Look at a branch
#[utoipa::path(
    get, path = "/api/v1/branches/{slug}",
    responses((status = 200, description = "The branch", body = BranchNow))
)]
async fn show(ctx: RequestContext) -> HandlerResult {
    Ok(branch_now(&ctx).await?.into_response())
}

/// Read a branch's settings, as `PUT` takes them. The `ETag` is their version.
#[utoipa::path(get, path = "/api/v1/branches/{slug}/settings", responses((status = 200, body = BranchSettings)))]
async fn show_settings(ctx: RequestContext) -> HandlerResult {
    let settings = BranchSettings::read(&ctx).await?;
    Ok((IfMatch::tag(&settings.version()), Json(settings)).into_response())
}

#[derive(Serialize, ToSchema)]
struct ChangedHours {
    /// How many appointments now fall outside the hours.
    stranded_appointments: usize,
}

/// Change any of a branch's settings. With `If-Match`, the answer is 412 if they have changed since that version.
#[utoipa::path(
    put,
    path = "/api/v1/branches/{slug}/settings",
    request_body = BranchSettings,
    responses((status = 200, body = ChangedHours))
)]
async fn configure(
    ctx: RequestContext,
    IfMatch(seen): IfMatch,
    JsonBody(patch, write_ctx): JsonBody<SettingsPatch>,
) -> HandlerResult<Json<ChangedHours>> {
    Ok(Json(ChangedHours { stranded_appointments: settings::configure(&ctx, write_ctx, seen, patch.edit()).await? }))
}

#[derive(Deserialize, ToSchema)]
struct Services {
    /// From 1 to 12, in the kiosk's order.
    services: Vec<NewService>,
}

/// Set a branch's services
///
/// They are in force at once. Tickets from before the branch named any wait for the first.
#[utoipa::path(
    put, path = "/api/v1/branches/{slug}/services", request_body = Services,
    responses(
        (status = 204, description = "These are now the services"),
        (status = 409, description = "Someone holds a ticket for a service that is left out"),
    )
)]
async fn put_services(ctx: RequestContext, JsonBody(body, write_ctx): JsonBody<Services>) -> HandlerResult {
    services::replace(&ctx, write_ctx, Seen::default(), body.services).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
