//! The page behind a second grader's private link.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::Destination;
use ventanilla_app::attachments::Attachment;
use ventanilla_app::grades::appeals::second;
use ventanilla_app::model::{Desk, SecondGrading};

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, download};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/second/{appeal}/{key}";
    Routes::of(Desk::Grades).get(path, Access::Public, show).post(path, Access::Public, submit).get(
        "/grades/{slug}/second/{appeal}/{key}/{file}",
        Access::Public,
        file,
    )
}

#[derive(Template)]
#[template(path = "grades/appeals/second_grader.html")]
struct SecondGraderPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    path: String,
    second: SecondGrading,
    files: Vec<Attachment>,
}

async fn page(ctx: &RequestContext, appeal: i64, key: String, form: Form) -> HandlerResult {
    let (second, files) = second::task(ctx, appeal, &key).await?;
    let form = &form
        .with("mark", second.mark.map(|mark| ctx.words.decimal(mark)).unwrap_or_default())
        .with("text", &second.comment);
    let path = ctx.path_to(Destination::SecondGrading { appeal, key });
    ctx.form_page(&SecondGraderPage { ctx, form, path, second, files }, form)
}

async fn show(ctx: RequestContext, Path((_, appeal, key)): Path<(String, i64, String)>) -> HandlerResult {
    page(&ctx, appeal, key, Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, Path((_, appeal, key)): Path<(String, i64, String)>, form: Form) -> HandlerResult {
    match async { second::answer(&ctx, form.write_ctx, appeal, &key, form.parse()?).await }.await {
        Ok(()) => ctx.done(&ctx.path_to(Destination::SecondGrading { appeal, key }), "grades-second-answered"),
        Err(error) => page(&ctx, appeal, key, form.refused(error)?).await,
    }
}

async fn file(ctx: RequestContext, Path((_, appeal, key, file)): Path<(String, i64, String, i64)>) -> HandlerResult {
    download(second::download(&ctx, appeal, &key, file).await)
}
