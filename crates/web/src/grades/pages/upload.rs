//! Handing in gradebooks.

use askama::Template;
use ventanilla_app::AppError;
use ventanilla_app::grades::columns;
use ventanilla_app::grades::columns::ColumnChoice;
use ventanilla_app::grades::course::{Course, Remembered};
use ventanilla_app::grades::hand_in::{Delivery, HandedIn, deliver};
use ventanilla_app::grades::matching::GroupChoice;
use ventanilla_app::grades::reading::Reading;
use ventanilla_files::grades::bare_group;
use ventanilla_files::grades::gradebook::Assigned;
use ventanilla_files::words::Message;
use ventanilla_store::places::Desk;

use super::settings::role;
use crate::grades::forms::{self, kept_fields};
use crate::grades::{STAFF, choices, paths};
use crate::http::{Form, HandlerResult, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let path = "/grades/{slug}/gradebooks";
    Routes::of(Desk::Grades).get(path, STAFF, show).post(path, STAFF, submit).post(
        "/grades/{slug}/columns",
        STAFF,
        change_columns,
    )
}

#[derive(Template)]
#[template(path = "grades/upload.html")]
struct Upload<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    groups: Vec<(String, String)>,
    kept: &'a [(&'static str, String)],
    reading: &'a Reading,
    questions: Vec<Select>,
    columns: Vec<Select>,
}

struct Select {
    label: String,
    /// Each with its value, its label and whether it is selected.
    options: Vec<(String, String, bool)>,
}

impl Select {
    fn of_group(ctx: &RequestContext, course: &Course, question: &GroupChoice, groups: &[&str]) -> Self {
        let option = |group: &str, label: String| {
            let value = serde_json::to_string(&GroupChoice { group: group.to_owned(), ..question.clone() });
            (value.unwrap_or_default(), label, group == question.group)
        };
        let mut options = vec![(String::new(), ctx.t("grades-choose-group").to_string(), false)];
        options.extend(groups.iter().map(|name| {
            let professor = course.group(name).map_or("", |group| &group.professor);
            option(name, format!("{} {professor}", ctx.t("grades-group").with("group", *name)))
        }));
        let called = question.called.as_deref().unwrap_or_default();
        if ctx.coordinates() && course.group(called).is_none() {
            options.push(option(called, ctx.t("grades-new-group-called").with("group", called).to_string()));
        }
        let file = if question.file.contains(called) {
            question.file.clone()
        } else {
            format!("{} · {called}", question.file)
        };
        Self { label: ctx.t("grades-group-of-file").with("file", file).to_string(), options }
    }

    fn of_column(ctx: &RequestContext, Remembered { group, assignment }: &Remembered, roles: &[Assigned]) -> Self {
        let option = |to: Option<&Assigned>| {
            let choice = ColumnChoice { group: group.clone(), column: assignment.column.clone(), to: to.cloned() };
            let label = to.map_or(ctx.t("grades-forget-column").to_string(), |to| role(ctx, to));
            (serde_json::to_string(&choice).unwrap_or_default(), label, to == Some(&assignment.to))
        };
        // A choice of another kind, such as what a word means, can only be kept or forgotten.
        let is_role = roles.contains(&assignment.to);
        let offered = if is_role { roles } else { std::slice::from_ref(&assignment.to) };
        let label = match group {
            Some(group) => format!("{} · {}", assignment.column, ctx.t("grades-group").with("group", group)),
            None => assignment.column.clone(),
        };
        Self { label, options: offered.iter().map(Some).chain([None]).map(option).collect() }
    }
}

/// What was kept, with the warnings and how the columns were understood.
#[derive(Template)]
#[template(path = "grades/receipt.html")]
struct Receipt<'a> {
    ctx: &'a RequestContext,
    handed_in: &'a [HandedIn],
    reading: &'a Reading,
}

async fn page(
    ctx: &RequestContext,
    form: &Form,
    kept: &[(&'static str, String)],
    delivery: &Delivery,
) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let names: Vec<&str> = match ctx.coordinates() {
        true => course.groups.iter().map(|group| group.name.as_str()).collect(),
        false => ctx.groups_taught().map(bare_group).collect(),
    };
    let questions = delivery.questions.iter().map(|it| Select::of_group(ctx, &course, it, &names)).collect();
    let categories = course.policy(None)?.policy.categories.into_iter().map(|it| Assigned::Category(it.name));
    let others = [Assigned::Reported, Assigned::Id, Assigned::Name, Assigned::Group, Assigned::Ignore];
    let roles: Vec<_> = categories.chain(others).collect();
    let columns = columns::changeable(ctx, &course).into_iter().map(|it| Select::of_column(ctx, it, &roles)).collect();
    let named = names.into_iter().map(|name| (name.to_owned(), ctx.t("grades-group").with("group", name).to_string()));
    let groups = std::iter::once((String::new(), ctx.t("grades-group-from-file").to_string())).chain(named).collect();
    ctx.form_page(&Upload { ctx, form, groups, kept, reading: &delivery.reading, questions, columns }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), &[], &Delivery::default()).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let batch = match forms::batch(&form) {
        Ok(batch) => batch,
        Err(error) => return page(&ctx, &form.refused(error)?, &[], &Delivery::default()).await,
    };
    let (error, delivery) =
        match async { deliver(&ctx, form.write_ctx, &batch, &choices::read(&form, true)?).await }.await {
            Ok(Delivery { reading, handed_in, .. }) if reading.problems.is_empty() => {
                return ctx.page(&Receipt { ctx: &ctx, handed_in: &handed_in, reading: &reading });
            }
            Ok(delivery) => (delivery.reading.error(), delivery),
            Err(error) => (error, Delivery::default()),
        };
    page(&ctx, &form.refused(error)?, &kept_fields(&batch, &delivery.reading), &delivery).await
}

async fn change_columns(ctx: RequestContext, form: Form) -> HandlerResult {
    let choices = form.values("choice").map(serde_json::from_str).collect::<Result<_, _>>();
    let choices = choices.map_err(|_| AppError::field("choice", Message::new("field-invalid")))?;
    columns::change(&ctx, form.write_ctx, choices).await?;
    ctx.done(&ctx.path("/gradebooks"), "grades-columns-changed")
}
