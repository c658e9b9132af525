//! A course's groups, students and details.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::grades::course::{self, Course};
use ventanilla_app::grades::uploads::columns;
use ventanilla_app::grades::{groups, roster};
use ventanilla_app::model::{Desk, GroupRecord};
use ventanilla_files::grades::gradebook::Assigned;
use ventanilla_rules::Decimal;

use crate::grades::COORDINATOR;
use crate::http::{
    BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow,
};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/settings";
    Routes::of(Desk::Grades).get(path, COORDINATOR, show).post(path, COORDINATOR, submit).post(
        "/grades/{slug}/roster",
        COORDINATOR,
        upload_roster,
    )
}

#[derive(Template)]
#[template(path = "grades/settings.html")]
struct SettingsPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    course: &'a Course,
    students: usize,
    with_email: usize,
}

impl SettingsPage<'_> {
    /// Only a group with no gradebook can be removed.
    fn groups(&self) -> DataTable<'_> {
        let row = |group: &GroupRecord| {
            let row = TableRow::new([
                TableCell::text(self.ctx.t("grades-group").with("group", &group.name)),
                TableCell::text(&group.professor),
            ]);
            if self.course.current_audit(&group.name).is_none() { row.choice("removed", &group.name) } else { row }
        };
        let table =
            DataTable::new(self.ctx, "grades-groups", ["grades-role-group", "role-professor"].map(Heading::text));
        let table =
            table.bulk(BulkForm::new(self.ctx.path("/settings"), [BulkButton::new("remove-group", "team-remove")]));
        table.rows(self.course.groups.iter().map(row))
    }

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
    let hand_in_by = course.settings.hand_in.map(|date| ctx.institution.time_zone.to_input(date.by));
    let form =
        form.with("hand_in_by", hand_in_by.unwrap_or_default()).with("answer_days", course.settings.answer_days());
    form.editing(course.details_version())
}

async fn page(ctx: &RequestContext, form: Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let roster = ventanilla_app::people::students::roster(ctx).await?;
    let with_email = roster.iter().filter(|member| member.email.is_some()).count();
    let form = form.beside(details_form(ctx, &course));
    ctx.form_page(&SettingsPage { ctx, form: &form, course: &course, students: roster.len(), with_email }, &form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, Form::blank(&ctx)).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match change(&ctx, &form).await {
        Ok(()) => ctx.done(&ctx.path("/settings"), "saved"),
        Err(error) => page(&ctx, form.refused_edit(error, details_form(&ctx, &Course::read(&ctx).await?))?).await,
    }
}

async fn upload_roster(ctx: RequestContext, form: Form) -> HandlerResult {
    let list =
        match async { roster::EmailList::read(&ctx, form.upload("file")?, form.picked_columns(), false).await }.await {
            Ok(list) => list,
            Err(error) => return page(&ctx, form.refused(error)?).await,
        };
    if let Some(preview) = crate::http::uploads::unless_confirmed(&ctx, &form, &list.preview, "/settings").await {
        return preview;
    }
    list.apply(&ctx, form.write_ctx).await?;
    ctx.done(&ctx.path("/settings"), "saved")
}

async fn change(ctx: &RequestContext, form: &Form) -> AppResult<()> {
    match form.value("action") {
        "group" => course::put_group(ctx, form.write_ctx, form.parse()?).await,
        "rename-group" => groups::rename(ctx, form.write_ctx, form.value("renamed"), form.parse()?).await,
        "remove-group" => {
            for (number, group) in form.chosen::<String>("removed")?.iter().enumerate() {
                groups::remove(ctx, form.write_ctx.part(number), group).await?;
            }
            Ok(())
        }
        "forget" => columns::forget_all(ctx, form.write_ctx).await,
        _ => course::set_details(ctx, form.write_ctx, form.seen(), form.parse()?).await,
    }
}
