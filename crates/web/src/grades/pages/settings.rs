//! A course's groups, students and details.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::grades::course::{self, Course};
use ventanilla_app::grades::{columns, groups, roster};
use ventanilla_files::grades::gradebook::Assigned;
use ventanilla_rules::Decimal;
use ventanilla_store::members;
use ventanilla_store::places::Desk;

use crate::grades::COORDINATOR;
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/settings";
    Routes::of(Desk::Grades).get(path, COORDINATOR, show).post(path, COORDINATOR, submit)
}

#[derive(Template)]
#[template(path = "grades/settings.html")]
struct Settings<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    course: &'a Course,
    students: usize,
    with_email: usize,
}

impl Settings<'_> {
    fn group_options(&self) -> Vec<(&str, String)> {
        let label = |name| self.ctx.t("grades-group").with("group", name).to_string();
        self.course.groups.iter().map(|group| (group.name.as_str(), label(&group.name))).collect()
    }
}

/// Such as `“Tarea 1” → Labs`.
pub(super) fn describe(ctx: &RequestContext, column: &str, to: &Assigned) -> String {
    format!("{column} → {}", role(ctx, to))
}

pub(super) fn role(ctx: &RequestContext, to: &Assigned) -> String {
    match to {
        Assigned::Category(name) => name.clone(),
        Assigned::Id => ctx.t("grades-role-id").to_string(),
        Assigned::Name => ctx.t("grades-role-name").to_string(),
        Assigned::Group => ctx.t("grades-role-group").to_string(),
        Assigned::Reported => ctx.t("grades-role-reported").to_string(),
        Assigned::Ignore => ctx.t("grades-role-ignored").to_string(),
        Assigned::Word(meaning) if meaning.parse::<Decimal>().is_ok() => meaning.clone(),
        Assigned::Word(meaning) => {
            ctx.t_of("grades-choice-word", if meaning == "blank" { "blank" } else { "excused" }).to_string()
        }
    }
}

fn details_form(ctx: &RequestContext, course: &Course) -> Form {
    let form = Form::blank(ctx).with("name", &course.place.name).with("term", &course.settings.term);
    form.editing(course.details_version())
}

async fn page(ctx: &RequestContext, form: Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let roster = members::all(&ctx.app.store, course.place.id).await?;
    let with_email = roster.iter().filter(|member| member.email.is_some()).count();
    let form = form.beside(details_form(ctx, &course));
    ctx.form_page(&Settings { ctx, form: &form, course: &course, students: roster.len(), with_email }, &form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match change(&ctx, &form).await {
        Ok(0) => ctx.done(&ctx.path("/settings"), "saved"),
        Ok(erased) => ctx.done(&ctx.path(format!("/settings?n={erased}")), "grades-roster-without-erased"),
        Err(error) => page(&ctx, form.refused_edit(error, details_form(&ctx, &Course::read(&ctx).await?))?).await,
    }
}

/// Says how many erased students were left out of a list.
async fn change(ctx: &RequestContext, form: &Form) -> AppResult<usize> {
    match form.value("action") {
        "roster" => return roster::upload(ctx, form.write_ctx, form.upload("file")?, false).await,
        "group" => course::put_group(ctx, form.write_ctx, form.parse()?).await?,
        "rename-group" => groups::rename(ctx, form.write_ctx, form.value("renamed"), form.parse()?).await?,
        "remove-group" => groups::remove(ctx, form.write_ctx, form.value("removed")).await?,
        "forget" => columns::forget_all(ctx, form.write_ctx).await?,
        _ => course::rename(ctx, form.write_ctx, form.seen(), form.parse()?).await?,
    }
    Ok(0)
}
