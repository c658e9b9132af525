//! Who may come in: staff, students and paired screens.

mod api;
mod codes;
mod invitation;
mod password;
mod screens;
mod setup;
mod sign_in;
mod students;
mod team;

use ventanilla_app::people::sessions::{self, Session};

use crate::http::{Cookie, HandlerResult, RequestContext, Routes};

pub(crate) use invitation::invitation_link;

pub(crate) fn routes() -> Routes {
    api::routes()
        .merge(setup::routes())
        .merge(sign_in::routes())
        .merge(invitation::routes())
        .merge(password::routes())
        .merge(students::routes())
        .merge(codes::routes())
        .merge(team::routes())
        .merge(screens::routes())
}

/// Goes to `path` with the session's cookie, and ends the session that this replaces.
pub(crate) async fn enter(ctx: &RequestContext, session: &Session, path: &str) -> HandlerResult {
    let cookie = session.role.map_or(Cookie::Staff, Cookie::from);
    if let Some(replaced) = ctx.credentials.cookie(cookie) {
        sessions::end(ctx, cookie.pass(), replaced).await?;
    }
    let mut response = ctx.redirect(path)?;
    cookie.set(&ctx.server, &mut response, &session.secret);
    Ok(response)
}
