//! Handing in gradebooks.

use askama::Template;
use ventanilla_app::edits::{Seen, Version};
use ventanilla_app::grades::course::{self, Course, Remembered};
use ventanilla_app::grades::uploads::columns::{self, ColumnChoice};
use ventanilla_app::grades::uploads::hand_in::{self, HandIn, HandInPreview, HandedIn};
use ventanilla_app::grades::uploads::matching::GroupChoice;
use ventanilla_app::grades::uploads::reading::{Batch, BatchReading};
use ventanilla_app::grades::uploads::start::{self, Offers};
use ventanilla_app::model::{Desk, WriteContext};
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::gradebook::Assigned;
use ventanilla_files::grades::{Audited, PolicyFile};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::bare_group;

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
#[template(path = "grades/uploads/upload.html")]
struct Upload<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    groups: Vec<(String, String)>,
    kept: &'a [(String, String)],
    reading: &'a BatchReading,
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

#[derive(Template)]
#[template(path = "grades/uploads/preview.html")]
struct PreviewPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    kept: Vec<(String, String)>,
    reading: &'a BatchReading,
    preview: HandInPreview,
    audited: Vec<Audited>,
}

impl PreviewPage<'_> {
    /// Already HTML.
    fn report(&self) -> String {
        let (groups, policy) = (&Vec::from_iter(&self.audited), &self.preview.policy);
        ventanilla_files::grades::report::Report { groups, policy, notes: &[], words: self.ctx.words }.to_string()
    }
}
#[derive(Template)]
#[template(path = "grades/uploads/receipt.html")]
struct Receipt<'a> {
    ctx: &'a RequestContext,
    handed_in: &'a [HandedIn],
}

async fn page(ctx: &RequestContext, form: Form, batch: Option<&Batch>, hand_in: &HandIn) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let form = &form.beside(columns_form(ctx, &course));
    let names: Vec<&str> = match ctx.coordinates() {
        true => course.groups.iter().map(|group| group.name.as_str()).collect(),
        false => ctx.groups_taught().map(bare_group).collect(),
    };
    let questions = hand_in.questions.iter().map(|it| Select::of_group(ctx, &course, it, &names)).collect();
    let categories = course.policy(None)?.policy.categories.into_iter().map(|it| Assigned::Category(it.name));
    let others = [Assigned::Reported, Assigned::Id, Assigned::Name, Assigned::Group, Assigned::Ignore];
    let roles: Vec<_> = categories.chain(others).collect();
    let columns = columns::changeable(ctx, &course).into_iter().map(|it| ColumnField::new(ctx, it, &roles)).collect();
    let named = names.into_iter().map(|name| (name.to_owned(), ctx.t("grades-group").with("group", name).to_string()));
    let groups = std::iter::once((String::new(), ctx.t("grades-group-from-file").to_string())).chain(named).collect();

    let reading = &hand_in.reading;
    let kept = match batch {
        Some(batch) => kept_fields(ctx, batch, reading).await?,
        None => Vec::new(),
    };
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
    page(&ctx, Form::blank(&ctx), None, &HandIn::default()).await
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let batch = match forms::batch(&form) {
        // The groups take the names under which their methods were offered.
        Ok(batch) => Batch { shortens_names: !form.value("adopt").is_empty(), ..batch },
        Err(error) => return page(&ctx, form.refused(error)?, None, &HandIn::default()).await,
    };
    let (error, hand_in) = match adopt_and_read(&ctx, &form, &batch).await {
        Ok(hand_in) if !hand_in.reading.problems.is_empty() => (hand_in.reading.error(), hand_in),
        Ok(hand_in) => match preview_or_keep(&ctx, &form, &batch, &hand_in).await {
            Ok(answer) => return answer,
            Err(error) => (error, hand_in),
        },
        Err(error) => (error, HandIn::default()),
    };
    page(&ctx, form.refused(error)?, Some(&batch), &hand_in).await
}

async fn adopt_and_read(ctx: &RequestContext, form: &Form, batch: &Batch) -> AppResult<HandIn> {
    // A preview's own form must not undo what was amended since the method was adopted.
    let adopts = !form.value("adopt").is_empty() && form.value("previewed").is_empty();
    if adopts && may_adopt(ctx, &Course::read(ctx).await?) {
        let policy = PolicyFile::from_toml("adopt", form.value("adopt").as_bytes())?;
        // The key belongs to the hand-in. A policy that is set again adds no version.
        course::set_policy(ctx, WriteContext { key: None, ..form.write_ctx }, Seen::default(), &policy).await?;
    }
    hand_in::read(ctx, batch, &forms::choices(form)?).await
}

async fn preview_or_keep(
    ctx: &RequestContext,
    form: &Form,
    batch: &Batch,
    hand_in: &HandIn,
) -> AppResult<HandlerResult> {
    let preview = hand_in.preview(ctx).await?;
    // A confirmation that is sent twice finds nothing left to change.
    let is_repeat = form.asks_to_apply() && preview.versions.iter().all(|(_, version)| version.is_none());
    if is_repeat || form.confirms(&preview.fingerprint(ctx)) {
        return Ok(ctx.page(&Receipt { ctx, handed_in: &hand_in.keep(ctx, form.write_ctx).await? }));
    }
    let mut kept = kept_fields(ctx, batch, &hand_in.reading).await?;
    for name in ["adopt", "group", "group_of", "readmit_erased"] {
        kept.extend(form.values(name).map(|value| (name.to_owned(), value.to_owned())));
    }
    let audited = hand_in.audits(ctx, &preview).await?;
    Ok(ctx.page(&PreviewPage { ctx, form, kept, reading: &hand_in.reading, preview, audited }))
}

async fn change_columns(ctx: RequestContext, form: Form) -> HandlerResult {
    let choices = form.values_under(ColumnField::PREFIX).map(serde_json::from_str).collect::<Result<_, _>>();
    let choices = choices.map_err(|_| AppError::field(ColumnField::PREFIX, Message::new("field-invalid")))?;
    match columns::change(&ctx, form.write_ctx, form.seen(), choices).await {
        Ok(()) => ctx.done(&ctx.path("/gradebooks"), "grades-columns-changed"),
        Err(error) => {
            let form = form.refused_edit(error, columns_form(&ctx, &Course::read(&ctx).await?))?;
            page(&ctx, form, None, &HandIn::default()).await
        }
    }
}
