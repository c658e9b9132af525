//! Handing in gradebooks.

use askama::Template;
use ventanilla_app::edits::{Seen, Version};
use ventanilla_app::grades::columns::{self, ColumnChoice};
use ventanilla_app::grades::course::{self, Course, Remembered};
use ventanilla_app::grades::hand_in::{Delivery, HandedIn, hand_in};
use ventanilla_app::grades::matching::GroupChoice;
use ventanilla_app::grades::reading::{Batch, Reading};
use ventanilla_app::grades::start::{self, Offers};
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::PolicyFile;
use ventanilla_files::grades::gradebook::Assigned;
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::bare_group;
use ventanilla_store::WriteContext;
use ventanilla_store::places::Desk;

use super::settings::role;
use crate::grades::forms::{self, kept_fields};
use crate::grades::{STAFF, paths};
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
    columns: Vec<ColumnField>,
    is_misfit: bool,
    offers: Offers,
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
}

/// The list in which a remembered choice about a column is changed.
struct ColumnField {
    name: String,
    label: String,
    options: Vec<(String, String)>,
}

impl ColumnField {
    const PREFIX: &str = "choice";

    /// The same for a column whatever others are added or forgotten.
    fn name(Remembered { group, assignment }: &Remembered) -> String {
        format!("{}-{}", Self::PREFIX, Version::of(&(group, &assignment.column)))
    }

    fn value(Remembered { group, assignment }: &Remembered, to: Option<&Assigned>) -> String {
        let choice = ColumnChoice { group: group.clone(), column: assignment.column.clone(), to: to.cloned() };
        serde_json::to_string(&choice).unwrap_or_default()
    }

    fn new(ctx: &RequestContext, remembered: &Remembered, roles: &[Assigned]) -> Self {
        let Remembered { group, assignment } = remembered;
        let option = |to: Option<&Assigned>| {
            (Self::value(remembered, to), to.map_or(ctx.t("grades-forget-column").to_string(), |to| role(ctx, to)))
        };
        // A choice of another kind, such as what a word means, can only be kept or forgotten.
        let is_role = roles.contains(&assignment.to);
        let offered = if is_role { roles } else { std::slice::from_ref(&assignment.to) };
        let label = match group {
            Some(group) => format!("{} · {}", assignment.column, ctx.t("grades-group").with("group", group)),
            None => assignment.column.clone(),
        };
        Self {
            name: Self::name(remembered),
            label,
            options: offered.iter().map(Some).chain([None]).map(option).collect(),
        }
    }
}

fn columns_form(ctx: &RequestContext, course: &Course) -> Form {
    let fill =
        |form: Form, it: &Remembered| form.with(ColumnField::name(it), ColumnField::value(it, Some(&it.assignment.to)));
    columns::changeable(ctx, course).into_iter().fold(Form::blank(ctx), fill).editing(columns::version(ctx, course))
}

/// What was kept, with the warnings and how the columns were understood.
#[derive(Template)]
#[template(path = "grades/receipt.html")]
struct Receipt<'a> {
    ctx: &'a RequestContext,
    handed_in: &'a [HandedIn],
    reading: &'a Reading,
}

async fn page(ctx: &RequestContext, form: Form, batch: Option<&Batch>, delivery: &Delivery) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let form = &form.beside(columns_form(ctx, &course));
    let names: Vec<&str> = match ctx.coordinates() {
        true => course.groups.iter().map(|group| group.name.as_str()).collect(),
        false => ctx.groups_taught().map(bare_group).collect(),
    };
    let questions = delivery.questions.iter().map(|it| Select::of_group(ctx, &course, it, &names)).collect();
    let categories = course.policy(None)?.policy.categories.into_iter().map(|it| Assigned::Category(it.name));
    let others = [Assigned::Reported, Assigned::Id, Assigned::Name, Assigned::Group, Assigned::Ignore];
    let roles: Vec<_> = categories.chain(others).collect();
    let columns = columns::changeable(ctx, &course).into_iter().map(|it| ColumnField::new(ctx, it, &roles)).collect();
    let named = names.into_iter().map(|name| (name.to_owned(), ctx.t("grades-group").with("group", name).to_string()));
    let groups = std::iter::once((String::new(), ctx.t("grades-group-from-file").to_string())).chain(named).collect();

    let reading = &delivery.reading;
    let kept = batch.map(|batch| kept_fields(batch, reading)).unwrap_or_default();
    let is_misfit = reading.lacks_columns() || (!form.value("adopt").is_empty() && !reading.sheets.is_empty());
    let offers = match batch {
        Some(batch) if is_misfit && may_adopt(ctx, &course) => start::offers(ctx, batch).await?,
        _ => Offers::default(),
    };
    ctx.form_page(&Upload { ctx, form, groups, kept: &kept, reading, questions, columns, is_misfit, offers }, form)
}

/// Once a course has gradebooks, other rules would change their audits, so they are set on the policy's own page.
fn may_adopt(ctx: &RequestContext, course: &Course) -> bool {
    ctx.coordinates() && !course.has_gradebooks()
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), None, &Delivery::default()).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let batch = match forms::batch(&form) {
        Ok(batch) => batch,
        Err(error) => return page(&ctx, form.refused(error)?, None, &Delivery::default()).await,
    };
    let (error, delivery) = match adopt_and_hand_in(&ctx, &form, &batch).await {
        Ok(Delivery { reading, handed_in, .. }) if reading.problems.is_empty() => {
            return ctx.page(&Receipt { ctx: &ctx, handed_in: &handed_in, reading: &reading });
        }
        Ok(delivery) => (delivery.reading.error(), delivery),
        Err(error) => (error, Delivery::default()),
    };
    page(&ctx, form.refused(error)?, Some(&batch), &delivery).await
}

async fn adopt_and_hand_in(ctx: &RequestContext, form: &Form, batch: &Batch) -> AppResult<Delivery> {
    let (choices, adopted) = (forms::choices(form)?, form.value("adopt"));
    if adopted.is_empty() {
        return hand_in(ctx, form.write_ctx, batch, &choices).await;
    }
    let course = Course::read(ctx).await?;
    if may_adopt(ctx, &course) {
        let policy = PolicyFile::from_toml("adopt", adopted.as_bytes())?;
        // The key belongs to the hand-in. A policy that is set again adds no version.
        course::set_policy(ctx, WriteContext { key: None, ..form.write_ctx }, Seen::default(), &policy).await?;
    }
    // The groups take the names under which their methods were offered.
    let batch = Batch { shortens_names: true, ..batch.clone() };
    hand_in(ctx, form.write_ctx, &batch, &choices).await
}

async fn change_columns(ctx: RequestContext, form: Form) -> HandlerResult {
    let choices = form.values_under(ColumnField::PREFIX).map(serde_json::from_str).collect::<Result<_, _>>();
    let choices = choices.map_err(|_| AppError::field(ColumnField::PREFIX, Message::new("field-invalid")))?;
    match columns::change(&ctx, form.write_ctx, form.seen(), choices).await {
        Ok(()) => ctx.done(&ctx.path("/gradebooks"), "grades-columns-changed"),
        Err(error) => {
            let form = form.refused_edit(error, columns_form(&ctx, &Course::read(&ctx).await?))?;
            page(&ctx, form, None, &Delivery::default()).await
        }
    }
}
