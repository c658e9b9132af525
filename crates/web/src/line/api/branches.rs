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
use ventanilla_app::rfc3339;
use ventanilla_store::places::Desk;

use crate::http::{Access, HandlerResult, JsonBody, RequestContext, Routes};
use crate::line::view::read;
use crate::line::{ISSUERS, MANAGER};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .api(Access::Admin, routes!(create))
        .api(ISSUERS, routes!(show))
        .api(MANAGER, routes!(put_services))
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
