//! Rounds, and their courses and groups.

use axum::Json;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::model::{Desk, PlaceId};
use ventanilla_app::seats::setup::courses::{self, CourseGroup};
use ventanilla_app::seats::setup::rounds::{self, NewRound, RoundCopy};
use ventanilla_app::seats::setup::settings::{self, RoundSettings};

use crate::http::{Access, HandlerResult, IfMatch, JsonBody, RequestContext, Routes, SettingsPatch};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .api(Access::Admin, routes!(create_round))
        .api(OFFICE, routes!(copy_round))
        .even_if_archived()
        .api(OFFICE, routes!(show_settings))
        .api(OFFICE, routes!(configure_round))
        .api(OFFICE, routes!(set_group))
}

#[derive(Serialize, ToSchema)]
struct CreatedRound {
    slug: String,
    name: String,
    /// Where students file.
    link: String,
}

/// Create a round. It is open at once, with no roster and no seat limits.
#[utoipa::path(post, path = "/api/v1/rounds", request_body = NewRound, responses((status = 201, body = CreatedRound)))]
async fn create_round(ctx: RequestContext, JsonBody(input, write_ctx): JsonBody<NewRound>) -> HandlerResult {
    created(&ctx, rounds::create(&ctx, write_ctx, input).await?).await
}

/// Copy a round for another term: its form, requirements, columns, settings and team, and no course or student.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/copy", request_body = RoundCopy, responses((status = 201, body = CreatedRound)))]
async fn copy_round(ctx: RequestContext, JsonBody(input, write_ctx): JsonBody<RoundCopy>) -> HandlerResult {
    created(&ctx, rounds::copy(&ctx, write_ctx, input).await?).await
}

async fn created(ctx: &RequestContext, round: PlaceId) -> HandlerResult {
    let ctx = ctx.at(round).await?;
    let round = CreatedRound { slug: ctx.place().slug.clone(), name: ctx.place().name.clone(), link: ctx.link("") };
    Ok((StatusCode::CREATED, Json(round)).into_response())
}

/// Read a round's settings, as `PUT` takes them. The `ETag` is their version.
#[utoipa::path(get, path = "/api/v1/rounds/{slug}/settings", responses((status = 200, body = RoundSettings)))]
async fn show_settings(ctx: RequestContext) -> HandlerResult {
    let settings = RoundSettings::read(&ctx).await?;
    Ok((IfMatch::tag(&settings.version()), Json(settings)).into_response())
}

/// Change a round's settings. With `If-Match`, the answer is 412 if they have changed since that version.
#[utoipa::path(put, path = "/api/v1/rounds/{slug}/settings", request_body = RoundSettings, responses((status = 204)))]
async fn configure_round(
    ctx: RequestContext,
    IfMatch(seen): IfMatch,
    JsonBody(patch, write_ctx): JsonBody<SettingsPatch>,
) -> HandlerResult<StatusCode> {
    settings::configure(&ctx, write_ctx, seen, patch.edit()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Add a course or a group, or change its seats and meetings.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/groups", request_body = CourseGroup, responses((status = 204)))]
async fn set_group(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<CourseGroup>,
) -> HandlerResult<StatusCode> {
    courses::set_group(&ctx, write_ctx, input).await?;
    Ok(StatusCode::NO_CONTENT)
}
