//! Editing a course's policy.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::grades::course::{self, Course, PolicyNumber};
use ventanilla_app::grades::exports;
use ventanilla_app::grades::review::{self, Review};
use ventanilla_app::model::Desk;
use ventanilla_files::grades::policy::Fields;

use super::policy_form::{self, PolicyForm};
use crate::grades::{COORDINATOR, STAFF};
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, download};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/policy";
    Routes::of(Desk::Grades)
        .get(path, COORDINATOR, show)
        .post(path, COORDINATOR, submit)
        .post("/grades/{slug}/policy/example", COORDINATOR, example)
        .get("/grades/{slug}/policy.toml", STAFF, export)
}

#[derive(Template)]
#[template(path = "grades/policy_form.html")]
struct Editor<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    rules: PolicyForm<'a>,
}

async fn page(ctx: &RequestContext, course: &Course, form: &Form, fields: Fields) -> HandlerResult {
    let row = review::example(ctx, course).await?;
    let rules = PolicyForm::new(ctx, fields, row, ctx.path("/policy/example"))?.with_changes_of(form);
    ctx.form_page(&Editor { ctx, form, rules }, form)
}

fn filled(ctx: &RequestContext, course: &Course) -> AppResult<Form> {
    let fields = Fields::of(&course.policy(None)?);
    Ok(fields
        .shown(ctx.words)
        .fold(Form::blank(ctx), |form, (name, value)| form.with(name, value))
        .editing(course.policy_version()))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    page(&ctx, &course, &filled(&ctx, &course)?, Fields::of(&course.policy(None)?)).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    let fields = policy_form::amended(&course.policy(None)?, &form);
    if form.value("action") == "preview" {
        return page(&ctx, &course, &form, fields).await;
    }
    let save = async {
        let file = crate::grades::forms::uploaded_policy(&form)?.map_or_else(|| policy_form::read(&fields), Ok)?;
        course::set_policy(&ctx, form.write_ctx, form.seen(), &file).await
    };
    let saved: AppResult<()> = save.await;
    if let Err(error) = saved {
        let course = Course::read(&ctx).await?;

        let form = form.refused_edit(error, filled(&ctx, &course)?)?;
        return page(&ctx, &course, &form, policy_form::amended(&course.policy(None)?, &form)).await;
    }
    let reviews = Review::current(&ctx, &Course::read(&ctx).await?).await?;
    if reviews.iter().all(|review| review.audited.is_some()) {
        ctx.done(&ctx.path("/policy"), "grades-policy")
    } else {
        ctx.done(&ctx.path("/office"), "saved")
    }
}

async fn example(ctx: RequestContext, form: Form) -> HandlerResult {
    policy_form::example_alone(&ctx, &Course::read(&ctx).await?.policy(None)?, &form)
}

async fn export(ctx: RequestContext, Query(wanted): Query<PolicyNumber>) -> HandlerResult {
    download(exports::policy(&ctx, wanted.version).await)
}
