//! Going to the identity provider, and coming back from it.

use serde::{Deserialize, Serialize};
use ventanilla_app::people::sso;
use ventanilla_app::{AppError, AppResult};
use ventanilla_rules::ledger::Moment;
use ventanilla_store::random;

use super::{is_local, replace_sessions};
use crate::http::{Access, Cookie, HandlerResult, Query, RequestContext, Routes};
use crate::oidc::{Challenge, Oidc};

const CALLBACK: &str = "/sso/callback";
/// Shorter than the time for which a used answer is remembered.
const MINUTES_TO_SIGN_IN: i64 = 10;

pub(super) fn routes() -> Routes {
    Routes::shared().get("/sso/start", Access::SignIn, start).get(CALLBACK, Access::SignIn, callback)
}

/// What the browser holds while it is at the provider. Editing it changes the state that the answer must have.
#[derive(Serialize, Deserialize)]
struct Pending {
    secret: String,
    began: Moment,
    next: String,
}

#[derive(Deserialize)]
struct Destination {
    next: Option<String>,
}

#[derive(Deserialize)]
struct Answer {
    state: Option<String>,
    code: Option<String>,
}

fn provider(ctx: &RequestContext) -> AppResult<&Oidc> {
    ctx.server.config.oidc.as_ref().ok_or_else(AppError::not_found)
}

async fn start(ctx: RequestContext, Query(Destination { next }): Query<Destination>) -> HandlerResult {
    let pending = Pending { secret: random::secret(), began: ctx.app.store.now(), next: next.unwrap_or_default() };
    let cookie = serde_html_form::to_string(pending).map_err(AppError::internal)?;
    let url = provider(&ctx)?.authorization_url(&Challenge::of(&cookie), &ctx.app.url(CALLBACK)).await?;
    let mut response = ctx.redirect(&url)?;
    Cookie::Sso.set_under("/sso", &ctx.server, &mut response, &cookie);
    Ok(response)
}

async fn callback(ctx: RequestContext, Query(answer): Query<Answer>) -> HandlerResult {
    let provider = provider(&ctx)?;
    let cookie = ctx.credentials.sso.as_deref().unwrap_or_default();
    let challenge = Challenge::of(cookie);
    let is_awaited = |pending: &Pending| {
        answer.state.as_ref() == Some(&challenge.state)
            && ctx.app.store.now() <= pending.began.plus_seconds(60 * MINUTES_TO_SIGN_IN)
    };
    let pending =
        serde_html_form::from_str(cookie).ok().filter(is_awaited).ok_or_else(|| sso::refusal("sso-expired"))?;
    let code = answer.code.ok_or_else(|| sso::refusal("sso-cancelled"))?;
    let identity = provider.identify(&challenge, &ctx.app.url(CALLBACK), &code).await?;
    let signed_in = sso::sign_in(&ctx, &challenge.state, &identity).await?;

    let mut response = ctx.redirect(if is_local(&pending.next) { &pending.next } else { "/" })?;
    replace_sessions(&ctx, &mut response, Cookie::Staff, &signed_in.staff.unwrap_or_default()).await?;
    replace_sessions(&ctx, &mut response, Cookie::Student, &signed_in.student.join(".")).await?;
    Cookie::Sso.set_under("/sso", &ctx.server, &mut response, "");
    Ok(response)
}
