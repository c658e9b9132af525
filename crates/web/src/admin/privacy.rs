//! Exporting or erasing what is stored about one person.

use askama::Template;
use axum::response::IntoResponse;
use ventanilla_app::{AppError, records};
use ventanilla_files::words::Message;
use ventanilla_rules::PersonId;

use crate::http::{Access, Download, Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin/privacy", Access::Admin, show).post("/admin/privacy", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/privacy.html")]
struct Privacy<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    ctx.form_page(&Privacy { ctx, form }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx))
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let document = &PersonId::new(form.value("document"));
    let done = match form.value("action") {
        "erase" => erase(&ctx, &form, document).await,
        _ => export(&ctx, document).await,
    };
    done.or_else(|error| page(&ctx, &form.refused(error)?))
}

async fn export(ctx: &RequestContext, document: &PersonId) -> HandlerResult {
    let data = records::export_person(ctx, document).await?;
    if data.is_empty() {
        return Err(unknown().into());
    }
    let json = serde_json::to_vec_pretty(&data).map_err(AppError::internal)?;
    Ok(Download::new("personal-data.json", "application/json", json).into_response())
}

async fn erase(ctx: &RequestContext, form: &Form, document: &PersonId) -> HandlerResult {
    if form.value("sure").is_empty() {
        return Err(AppError::field("sure", Message::new("privacy-not-sure")).into());
    }
    match records::erase_person(ctx, document).await? {
        0 => Err(unknown().into()),
        rows => ctx.done(&format!("/admin/privacy?n={rows}"), "erased"),
    }
}

fn unknown() -> AppError {
    AppError::field("document", Message::new("privacy-unknown"))
}
