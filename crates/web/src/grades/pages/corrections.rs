//! Correcting grades without an appeal, and the forms to sign.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::grades::corrections::{self, Pending};
use ventanilla_app::grades::course::Course;
use ventanilla_store::grades::corrections::Correction;
use ventanilla_store::places::Desk;

use super::Names;
use crate::grades::{COORDINATOR, STAFF, paths};
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/corrections";
    Routes::of(Desk::Grades).get(path, STAFF, show).post(path, COORDINATOR, submit).get(
        "/grades/{slug}/corrections/{form}",
        STAFF,
        form,
    )
}

#[derive(Template)]
#[template(path = "grades/corrections.html")]
struct Corrections<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    pending: Pending,
    last_audit: usize,
    /// Each form's lines, newest first.
    forms: Vec<&'a [Correction]>,
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let (pending, mut made) = Pending::read(ctx, &course).await?;
    made.retain(|correction| ctx.oversees(&correction.group_name));
    let forms = made.chunk_by(|a, b| a.form == b.form).rev().collect();
    ctx.form_page(&Corrections { ctx, form, pending, last_audit: course.audits.len(), forms }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { corrections::correct(&ctx, form.write_ctx, form.parse()?).await }.await {
        Ok(number) => ctx.done(&paths::change_form(&ctx, number), "grades-corrected"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}

#[derive(Template)]
#[template(path = "grades/change_form.html")]
struct ChangeForm<'a> {
    ctx: &'a RequestContext,
    course: &'a Course,
    /// Each group's lines, for a sheet that its professor signs.
    sheets: Vec<&'a [Correction]>,
    names: Names,
}

async fn form(ctx: RequestContext, Path((_, number)): Path<(String, i64)>) -> HandlerResult {
    let (course, lines) = (Course::read(&ctx).await?, corrections::form(&ctx, number).await?);
    let sheets = lines.chunk_by(|a, b| a.group_name == b.group_name).collect();
    ctx.page(&ChangeForm { ctx: &ctx, course: &course, sheets, names: Names::read(&ctx).await? })
}
