//! Students on a roster sign in with an access code, or by a link sent to their email.

use crate::http::place_path;
use askama::Template;
use axum::extract::Path;
use ventanilla_app::model::Desk;
use ventanilla_app::model::PassKind;
use ventanilla_app::people::{sessions, students};
use ventanilla_app::seats::profile::RoundProfile;

use super::sign_in::NextPage;
use super::{enter, is_local};
use crate::http::{Access, Form, HandlerResult, Query, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let of_desk = |desk: Desk| {
        let path = format!("/{}/{{slug}}/sign-in", desk.name());
        Routes::of(desk).get(&path, Access::Public, show).post(&path, Access::SignIn, submit)
    };
    Routes::shared()
        .get("/enter/{secret}", Access::Public, show_link)
        .post("/enter/{secret}", Access::SignIn, follow_link)
        .merge(of_desk(Desk::Seats))
        .merge(of_desk(Desk::Grades))
}

#[derive(Template)]
#[template(path = "people/student_sign_in.html")]
struct SignIn<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

/// Where the student was going, or else their own page.
fn destination(ctx: &RequestContext, form: &Form) -> String {
    Some(form.value("next")).filter(|next| is_local(next)).map_or(ctx.path(""), str::to_owned)
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(&SignIn { ctx, form }, form)
}

async fn show(ctx: RequestContext, Query(destination): Query<NextPage>) -> HandlerResult {
    // A bookmark may outlive the round's roster, and with it every code.
    if ctx.place().desk == Desk::Seats && !RoundProfile::of(&ctx)?.roster {
        return ctx.redirect(&ctx.path(""));
    }
    page(&ctx, &Form::blank(&ctx).with("next", destination.next.unwrap_or_default()))
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let document = form.value("document");
    let session = match form.value("by") {
        "mail" => students::mail_link(&ctx, form.write_ctx, ctx.address, document).await.map(|()| None),
        _ => students::sign_in(&ctx, ctx.address, document, form.value("code")).await.map(Some),
    };
    match session {
        Ok(Some(session)) => enter(&ctx, &session, &destination(&ctx, &form)).await,
        Ok(None) => ctx.done(&ctx.path("/sign-in"), "link-sent"),
        Err(error) => page(&ctx, &form.refused(error)?),
    }
}

#[derive(Template)]
#[template(path = "people/confirm_link.html")]
pub(super) struct ConfirmLink<'a> {
    pub(super) ctx: &'a RequestContext,
    /// The messages are `{topic}-title`, `{topic}-text` and `{topic}-button`.
    pub(super) topic: &'static str,
}

/// Mail filters open every link, so opening it spends nothing: the button does.
async fn show_link(ctx: RequestContext, Path(secret): Path<String>) -> HandlerResult {
    sessions::link_holder(&ctx, PassKind::StudentLink, &secret).await?;
    ctx.page(&ConfirmLink { ctx: &ctx, topic: "student-link" })
}

async fn follow_link(ctx: RequestContext, Path(secret): Path<String>) -> HandlerResult {
    let session = students::follow_link(&ctx, &secret).await?;
    enter(&ctx, &session, &session.place.as_ref().map(place_path).unwrap_or_default()).await
}
