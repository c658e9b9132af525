//! Exporting or erasing what is stored about one person.

use askama::Template;
use ventanilla_app::privacy::Dossier;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, download};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin/privacy", Access::Admin, show).post("/admin/privacy", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/privacy.html")]
struct Privacy<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    /// The person whose erasure is to be confirmed.
    dossier: Option<&'a Dossier>,
}

fn page(ctx: &RequestContext, form: &Form, dossier: Option<&Dossier>) -> HandlerResult {
    ctx.form_page(&Privacy { ctx, form, dossier }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), None)
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    act(&ctx, &form).await.or_else(|error| page(&ctx, &form.refused(error)?, None))
}

async fn act(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let dossier = Dossier::of(ctx, form.value("document")).await?;
    if form.value("action") != "erase" {
        return download(dossier.export(ctx));
    }

    let drops_tasks = form.flag("drop_registrar_tasks");
    if !form.flag("sure") || !dossier.lost_tasks.is_empty() && !drops_tasks {
        return page(ctx, form, Some(&dossier));
    }
    let rows = dossier.erase(ctx, drops_tasks).await?;
    ctx.done(&format!("/admin/privacy?n={rows}"), "erased")
}
