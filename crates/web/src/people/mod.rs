//! Who may come in: staff, students and paired screens.

mod api;
mod codes;
mod invitation;
mod password;
mod screens;
mod setup;
mod sign_in;
mod sso;
mod students;
mod team;

use axum::response::Response;
use ventanilla_app::AppResult;
use ventanilla_app::people::sessions::{self, Session};

use crate::http::{Cookie, HandlerResult, RequestContext, Routes};

pub(crate) use invitation::invitation_link;

pub(crate) fn routes() -> Routes {
    api::routes()
        .merge(setup::routes())
        .merge(sign_in::routes())
        .merge(sso::routes())
        .merge(invitation::routes())
        .merge(password::routes())
        .merge(students::routes())
        .merge(codes::routes())
        .merge(team::routes())
        .merge(screens::routes())
}

/// Goes to `path` with the session's cookie. A student stays signed in to their other rounds and courses.
pub(crate) async fn enter(ctx: &RequestContext, session: &Session, path: &str) -> HandlerResult {
    let cookie = session.role.map_or(Cookie::Staff, Cookie::from);
    let mut response = ctx.redirect(path)?;
    if sessions::may_join(ctx, session) {
        let mut secrets = ctx.credentials.secrets(cookie);
        secrets.truncate(sessions::MAX_STUDENT_SESSIONS - 1);
        cookie.set(&ctx.server, &mut response, &format!("{}.{}", session.secret, secrets.join(".")));
    } else {
        replace_sessions(ctx, &mut response, cookie, &session.secret).await?;
    }
    Ok(response)
}

/// Ends the sessions that a cookie held, and gives it `secrets`, which may be empty.
async fn replace_sessions(
    ctx: &RequestContext,
    response: &mut Response,
    cookie: Cookie,
    secrets: &str,
) -> AppResult<()> {
    let held = ctx.credentials.secrets(cookie);
    sessions::end(ctx, cookie.pass(), &held).await?;
    if !(held.is_empty() && secrets.is_empty()) {
        cookie.set(&ctx.server, response, secrets);
    }
    Ok(())
}

/// Browsers take `//host` and `/\host` for other sites.
fn is_local(path: &str) -> bool {
    path.starts_with('/') && !path.starts_with("//") && path.chars().all(|c| c.is_ascii_graphic() && c != '\\')
}
