//! Handing in gradebooks.

use askama::Template;
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::hand_in::{HandedIn, hand_in};
use ventanilla_app::grades::reading::Reading;
use ventanilla_files::grades::bare_group;
use ventanilla_store::places::Desk;

use crate::grades::forms::{self, kept_fields};
use crate::grades::{STAFF, paths};
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/gradebooks";
    Routes::of(Desk::Grades).get(path, STAFF, show).post(path, STAFF, submit)
}

#[derive(Template)]
#[template(path = "grades/upload.html")]
struct Upload<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    groups: Vec<(String, String)>,
    kept: &'a [(&'static str, String)],
    reading: &'a Reading,
}

/// What was kept, with the warnings and how the columns were understood.
#[derive(Template)]
#[template(path = "grades/receipt.html")]
struct Receipt<'a> {
    ctx: &'a RequestContext,
    handed_in: &'a [HandedIn],
    reading: &'a Reading,
}

async fn page(ctx: &RequestContext, form: &Form, kept: &[(&'static str, String)], reading: &Reading) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let names: Vec<&str> = match ctx.coordinates() {
        true => course.groups.iter().map(|group| group.name.as_str()).collect(),
        false => ctx.groups_taught().map(bare_group).collect(),
    };
    let named = names.into_iter().map(|name| (name.to_owned(), ctx.t("grades-group").with("group", name).to_string()));
    let groups = std::iter::once((String::new(), ctx.t("grades-group-from-file").to_string())).chain(named).collect();
    ctx.form_page(&Upload { ctx, form, groups, kept, reading }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), &[], &Reading::default()).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let batch = match forms::batch(&form) {
        Ok(batch) => batch,
        Err(error) => return page(&ctx, &form.refused(error)?, &[], &Reading::default()).await,
    };
    let (error, reading) = match hand_in(&ctx, form.write_ctx, &batch, form.value("group")).await {
        Ok((reading, handed_in)) if reading.problems.is_empty() => {
            return ctx.page(&Receipt { ctx: &ctx, handed_in: &handed_in, reading: &reading });
        }
        Ok((reading, _)) => (reading.error(), reading),
        Err(error) => (error, Reading::default()),
    };
    page(&ctx, &form.refused(error)?, &kept_fields(&batch, None), &reading).await
}
