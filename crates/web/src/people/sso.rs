//! Going to the identity provider, and coming back from it.

use askama::Template;
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use ventanilla_app::model::Desk;
use ventanilla_app::people::sso::{self, SignedIn};
use ventanilla_app::random;
use ventanilla_app::{AppError, AppResult, ErrorKind};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;

use super::{change_person, is_local};
use crate::client::OAuthError;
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
struct StartQuery {
    next: Option<String>,
    /// The person wants to choose another account.
    other: Option<String>,
}

#[derive(Deserialize)]
struct Answer {
    state: Option<String>,
    code: Option<String>,
    #[serde(flatten)]
    error: OAuthError,
}

#[derive(Template)]
#[template(path = "people/sso_refusal.html")]
struct RefusalPage<'a> {
    ctx: &'a RequestContext,
    why: &'a Message,
    next: &'a str,
}

fn cookie_of(state: &str) -> Cookie {
    Cookie::Sso(state.bytes().fold(0, |number, byte| number.wrapping_mul(31).wrapping_add(byte.into())))
}

fn provider(ctx: &RequestContext) -> AppResult<&Oidc> {
    ctx.server.config.oidc.as_ref().ok_or_else(AppError::not_found)
}

async fn start(ctx: RequestContext, Query(StartQuery { next, other }): Query<StartQuery>) -> HandlerResult {
    let pending = Pending { secret: random::secret(), began: ctx.now(), next: next.unwrap_or_default() };
    let cookie = serde_html_form::to_string(pending).map_err(AppError::internal)?;
    let challenge = Challenge::of(&cookie);
    let url = provider(&ctx)?
        .authorization_url(&challenge, &ctx.server.config.public_url.join(CALLBACK), other.is_some())
        .await?;

    let mut response = ctx.redirect(&url)?;
    cookie_of(&challenge.state).set_under("/sso", &ctx.server, &mut response, &cookie);
    Ok(response)
}

async fn callback(ctx: RequestContext, headers: HeaderMap, Query(answer): Query<Answer>) -> HandlerResult {
    let state = answer.state.as_deref().unwrap_or_default();
    let cookie = cookie_of(state).read(&headers).unwrap_or_default();
    let challenge = Challenge::of(&cookie);
    let pending: Option<Pending> = serde_html_form::from_str(&cookie).ok().filter(|_| state == challenge.state);
    let next = pending.as_ref().map(|pending| pending.next.as_str()).filter(|next| is_local(next)).unwrap_or("/");

    let mut response = match sign_in(&ctx, &answer, &challenge, pending.as_ref()).await {
        Ok(signed_in) => {
            let mut response = match unlisted_at(&ctx, &signed_in, next).await? {
                Some(place) => refuse(&ctx, &Message::new("sso-not-listed").with("place", place), "", next)?,
                None => ctx.redirect(next)?,
            };
            let student: Vec<&str> = signed_in.student.iter().map(String::as_str).collect();
            change_person(&ctx, &mut response, signed_in.staff.as_deref(), &student).await?;
            response
        }
        Err(error) if error.kind() == ErrorKind::Forbidden => {
            refuse(&ctx, error.message(), error.cause().unwrap_or_default(), next)?
        }
        Err(error) => return Err(error.into()),
    };
    cookie_of(state).set_under("/sso", &ctx.server, &mut response, "");
    Ok(response)
}

async fn sign_in(
    ctx: &RequestContext,
    answer: &Answer,
    challenge: &Challenge,
    pending: Option<&Pending>,
) -> AppResult<SignedIn> {
    let (provider, reason) = (provider(ctx)?, answer.error.for_log(&[]));
    if pending.is_none_or(|pending| ctx.now() > pending.began.plus_seconds(60 * MINUTES_TO_SIGN_IN)) {
        return Err(sso::refusal("sso-expired").caused_by(reason));
    }
    let code = answer.code.as_ref().ok_or_else(|| sso::refusal("sso-cancelled").caused_by(reason))?;
    let identity = provider.identify(challenge, &ctx.server.config.public_url.join(CALLBACK), code).await?;
    sso::sign_in(ctx, &challenge.state, &identity).await
}

/// The name of the place that `next` is a page of, if the person has no access to it.
async fn unlisted_at(ctx: &RequestContext, signed_in: &SignedIn, next: &str) -> AppResult<Option<String>> {
    let mut segments = next.split(['/', '?', '#']).skip(1);
    let Some((desk, slug)) = segments.next().and_then(Desk::named).zip(segments.next()) else { return Ok(None) };
    let place = ctx.app.find_place(desk, slug).await?;
    Ok(place.filter(|place| !signed_in.opens(place.id)).map(|place| place.name.clone()))
}

fn refuse(ctx: &RequestContext, why: &Message, cause: &str, next: &str) -> HandlerResult {
    tracing::warn!(refusal = why.id(), cause, "a sign-in through the identity provider was refused");
    let mut response = ctx.page(&RefusalPage { ctx, why, next })?;
    *response.status_mut() = StatusCode::FORBIDDEN;
    Ok(response)
}
