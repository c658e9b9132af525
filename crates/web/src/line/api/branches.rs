//! Branches.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::line::branches::{self, NewBranch};
use ventanilla_app::rfc3339;
use ventanilla_store::places::Desk;

use crate::http::{Access, HandlerResult, JsonBody, RequestContext, Routes};
use crate::line::ISSUERS;
use crate::line::view::read;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).api(Access::Admin, routes!(create)).api(ISSUERS, routes!(show))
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

async fn branch_now(ctx: &RequestContext) -> HandlerResult<Json<BranchNow>> {
    let (slug, name) = (ctx.place().slug.clone(), ctx.place().name.clone());
    read(ctx, |view| {
        let (opens_at, closes_at) = (rfc3339(view.hours().opens), rfc3339(view.hours().closes));
        let counters = view.branch.settings().counters;
        Ok(Json(BranchNow { slug, name, opens_at, closes_at, counters, waiting: view.waiting() }))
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
