//! The one-time link that creates the first administrator.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::ErrorKind;
use ventanilla_app::model::PassKind;
use ventanilla_app::people::{sessions, setup};

use super::enter;
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

use ventanilla_app::model::Desk;

pub(super) fn routes() -> Routes {
    Routes::shared().get("/setup/{secret}", Access::Public, show).post("/setup/{secret}", Access::Public, submit)
}

#[derive(Template)]
#[template(path = "people/setup.html")]
struct Setup<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

impl Setup<'_> {
    fn zones(&self) -> Vec<(String, String)> {
        [
            vec![(String::new(), self.ctx.t("setup-zone-of-country").to_string())],
            self.ctx.institution.time_zone.options(),
        ]
        .concat()
    }
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(&Setup { ctx, form }, form)
}

async fn show(ctx: RequestContext, Path(secret): Path<String>) -> HandlerResult {
    match sessions::link_holder(&ctx, PassKind::Setup, &secret).await {
        Ok(_) => page(&ctx, &Form::blank(&ctx)),
        // The home page leads to signing in, or says how to get another link.
        Err(error) if error.kind() == ErrorKind::LinkSpent => ctx.redirect("/"),
        Err(error) => Err(error.into()),
    }
}

async fn submit(ctx: RequestContext, Path(secret): Path<String>, form: Form) -> HandlerResult {
    sessions::link_holder(&ctx, PassKind::Setup, &secret).await?;
    match setup::complete(&ctx, &secret, form.parse()?).await {
        Ok(session) => enter(&ctx, &session, "/?done=setup").await,
        Err(error) => page(&ctx, &form.refused(error)?),
    }
}
