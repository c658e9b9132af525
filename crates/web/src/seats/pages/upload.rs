//! Uploading a file, seeing what it would do, and applying it.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::seats::uploads::{self, Topic};
use ventanilla_app::{AppError, Upload};
use ventanilla_files::words::Message;
use ventanilla_store::members;
use ventanilla_store::places::Desk;

use super::tables::Rows;
use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

/// The preview carries the file back in hexadecimal, so that no server has to keep it, and that must fit a request.
const MAX_MIB: usize = 15;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/uploads", OFFICE, show)
        .post("/seats/{slug}/uploads/{topic}", OFFICE, submit)
        .post("/seats/{slug}/roster/remove", OFFICE, remove_roster)
}

#[derive(Template)]
#[template(path = "seats/upload.html")]
struct Uploads<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    members: i64,
}

#[derive(Template)]
#[template(path = "seats/upload_preview.html")]
struct Preview<'a> {
    ctx: &'a RequestContext,
    topic: Topic,
    file: Upload,
    summary: Vec<Message>,
    sample: Rows<'a>,
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let members = members::count(&ctx.app.store, ctx.place().id).await?;
    ctx.form_page(&Uploads { ctx, form, members }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, Path((_, topic)): Path<(String, String)>, form: Form) -> HandlerResult {
    let topic = Topic::named(&topic).ok_or_else(AppError::not_found)?;
    let answer = match form.value("kept-file") {
        "" => preview(&ctx, topic, &form).await,
        _ => apply(&ctx, topic, &form).await,
    };
    match answer {
        Err(error) => page(&ctx, &form.refused(error)?).await,
        answer => answer,
    }
}

async fn preview(ctx: &RequestContext, topic: Topic, form: &Form) -> HandlerResult {
    let file = form.upload(topic.name())?;
    if file.bytes.len() > MAX_MIB << 20 {
        return Err(AppError::field(topic.name(), Message::new("error-too-large").with("kib", MAX_MIB << 10)).into());
    }
    let prepared = uploads::prepare(ctx, topic, file.clone()).await?;
    let sample = Rows { ctx, label: "seats-upload-sample", listing: prepared.sample };
    ctx.page(&Preview { ctx, topic, file, summary: prepared.summary, sample })
}

async fn apply(ctx: &RequestContext, topic: Topic, form: &Form) -> HandlerResult {
    let prepared = uploads::prepare(ctx, topic, form.upload("file")?).await?;
    prepared.apply(ctx, form.write_ctx).await?;
    ctx.done(&ctx.path("/uploads"), &format!("seats-{}", topic.name()))
}

async fn remove_roster(ctx: RequestContext, form: Form) -> HandlerResult {
    uploads::replace_roster(&ctx, form.write_ctx, Vec::new()).await?;
    ctx.done(&ctx.path("/uploads"), "saved")
}
