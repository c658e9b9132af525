//! The demo's one-click sign-in for each role.

use axum::extract::Path;
use ventanilla_app::AppError;
use ventanilla_app::model::Role;

use crate::http::{Access, HandlerResult, RequestContext, Routes, place_path};
use crate::people;

pub(crate) fn routes() -> Routes {
    Routes::shared().post("/demo/{door}", Access::Public, enter)
}

async fn enter(ctx: RequestContext, Path(id): Path<String>) -> HandlerResult {
    let login =
        ctx.server.demo_logins.get().into_iter().flatten().find(|it| it.id == id).ok_or_else(AppError::not_found)?;
    let home = login.place.as_deref().map(place_path).unwrap_or_default();
    let page = match login.role {
        Role::Admin => "/".to_owned(),
        Role::Regional => "/branches".to_owned(),
        Role::Student => home,
        Role::Kiosk | Role::Display => format!("{home}/{}", login.role.name()),
        Role::Clerk => home + "/counters/1",
        _ => home + "/office",
    };
    people::enter(&ctx, &login.sign_in(&ctx).await?, &page).await
}
