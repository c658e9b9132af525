//! A branch's kiosks and displays.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::model::{AccountId, Desk, Role};
use ventanilla_app::people::screens::{self, Screen};

use crate::http::{Access, EmptyBody, HandlerResult, JsonBody, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let manager = Access::Roles(&[Role::Manager]);
    Routes::of(Desk::Line)
        .api_at_place(manager, routes!(list))
        .api_at_place(manager, routes!(add))
        .api_at_place(manager, routes!(revoke))
}

#[derive(Serialize, ToSchema)]
struct ScreenList {
    screens: Vec<ListedScreen>,
}

#[derive(Serialize, ToSchema)]
struct ListedScreen {
    id: i64,
    name: String,
    role: &'static str,
    paired: bool,
    #[schema(format = DateTime)]
    last_seen_at: Option<String>,
}

/// The branch's screens
#[utoipa::path(get, path = "/screens", responses((status = 200, body = ScreenList)))]
async fn list(ctx: RequestContext) -> HandlerResult<Json<ScreenList>> {
    let listed = |Screen { account, role, is_paired, last_seen }| ListedScreen {
        last_seen_at: last_seen.map(ventanilla_app::rfc3339),
        id: account.id.0,
        name: account.name,
        role: role.name(),
        paired: is_paired,
    };
    Ok(Json(ScreenList { screens: screens::all(&ctx).await?.into_iter().map(listed).collect() }))
}

#[derive(Deserialize, ToSchema)]
struct NewScreen {
    name: String,
    /// `kiosk` or `display`.
    role: String,
}

#[derive(Serialize, ToSchema)]
struct AddedScreen {
    id: i64,
    /// Opening it pairs the screen. Null for a repeat, once the screen is paired.
    link: Option<String>,
}

/// Add a screen
#[utoipa::path(post, path = "/screens", request_body = NewScreen, responses((status = 201, body = AddedScreen)))]
async fn add(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<NewScreen>,
) -> HandlerResult<(StatusCode, Json<AddedScreen>)> {
    let (id, link) = screens::add(&ctx, write_ctx, &input.name, &input.role).await?;
    Ok((StatusCode::CREATED, Json(AddedScreen { id: id.0, link })))
}

/// Revoke a screen
#[utoipa::path(delete, path = "/screens/{id}", responses((status = 204)))]
async fn revoke(
    ctx: RequestContext,
    Path((_, id)): Path<(String, AccountId)>,
    _: JsonBody<EmptyBody>,
) -> HandlerResult<StatusCode> {
    screens::revoke(&ctx, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
