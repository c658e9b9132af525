//! The letters of a round, a course or a branch that did not go.

use askama::Template;
use ventanilla_app::mail::{self, Outbox};
use ventanilla_app::model::Desk;
use ventanilla_app::model::Role;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

pub(crate) fn routes() -> Routes {
    let of_desk = |desk: &Desk| {
        let (path, in_charge) = (format!("/{}/{{slug}}/mail", desk.name()), Access::Roles(Role::in_charge_of(*desk)));
        Routes::of(*desk).get(&path, in_charge, show).post(&path, in_charge, submit)
    };
    Desk::ALL.iter().map(of_desk).fold(Routes::shared().post("/admin/mail", Access::Admin, submit), Routes::merge)
}

#[derive(Template)]
#[template(path = "mail/outbox.html")]
struct OutboxPage<'a> {
    ctx: &'a RequestContext,
    outbox: Outbox,
}

async fn show(ctx: RequestContext) -> HandlerResult {
    ctx.page(&OutboxPage { ctx: &ctx, outbox: Outbox::read(&ctx).await? })
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let ids: Vec<i64> = form.values("letter").filter_map(|id| id.parse().ok()).collect();
    let page = ctx.path(if ctx.place.is_some() { "/mail" } else { "/admin/mail" });
    if form.value("action") == "dismiss" {
        mail::dismiss(&ctx, &ids).await?;
        ctx.done(&page, "saved")
    } else {
        mail::send_again(&ctx, &ids).await?;
        ctx.done(&page, "mail-retried")
    }
}
