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

/// Goes to `path` with the session's cookie. Whoever else was signed in to this browser is signed out, but a student
/// stays in their own rounds and courses.
pub(crate) async fn enter(ctx: &RequestContext, session: &Session, path: &str) -> HandlerResult {
    let (secret, mut response) = (session.secret.as_str(), ctx.redirect(path)?);
    match session.role.map_or(Cookie::Staff, Cookie::from) {
        Cookie::Staff => change_person(ctx, &mut response, Some(secret), &[]).await?,
        Cookie::Student if sessions::is_same_student(ctx, session) => {
            let held = ctx.credentials.secrets(Cookie::Student);
            let kept: Vec<_> = [secret].into_iter().chain(held).take(sessions::MAX_STUDENT_SESSIONS).collect();
            change_person(ctx, &mut response, None, &kept).await?;
        }
        Cookie::Student => change_person(ctx, &mut response, None, &[secret]).await?,
        screen => replace_sessions(ctx, &mut response, screen, &[secret]).await?,
    }
    Ok(response)
}

/// Leaves the browser with these sessions and no other person's. A paired screen stays paired.
async fn change_person(
    ctx: &RequestContext,
    response: &mut Response,
    staff: Option<&str>,
    student: &[&str],
) -> AppResult<()> {
    replace_sessions(ctx, response, Cookie::Staff, staff.as_slice()).await?;
    replace_sessions(ctx, response, Cookie::Student, student).await?;
    if !ctx.credentials.receipts.is_empty() {
        Cookie::Receipts.set(&ctx.server, response, "");
    }
    Ok(())
}

/// Gives a cookie these sessions, and ends the others that it held.
async fn replace_sessions(
    ctx: &RequestContext,
    response: &mut Response,
    cookie: Cookie,
    secrets: &[&str],
) -> AppResult<()> {
    let mut ended = ctx.credentials.secrets(cookie);
    ended.retain(|secret| !secrets.contains(secret));
    sessions::end(ctx, cookie.pass(), &ended).await?;
    if !(ended.is_empty() && secrets.is_empty()) {
        cookie.set(&ctx.server, response, &secrets.join("."));
    }
    Ok(())
}

/// Browsers take `//host` and `/\host` for other sites.
fn is_local(path: &str) -> bool {
    path.starts_with('/') && !path.starts_with("//") && path.chars().all(|c| c.is_ascii_graphic() && c != '\\')
}
