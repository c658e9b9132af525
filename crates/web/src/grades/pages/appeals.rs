//! The list of appeals, entering one from paper, and publishing the grades.

use askama::Template;
use ventanilla_app::grades::appeals;
use ventanilla_app::grades::course::{self, Course};
use ventanilla_app::model::{Appeal, Desk};
use ventanilla_rules::grades::AppealState;

use crate::grades::{COORDINATOR, STAFF, paths};
use crate::http::{DataTable, Form, HandlerResult, Heading, RequestContext, Routes, TableCell, TableRow, cell};

/// The deadline that the form first proposes is this many days away.
const USUAL_DAYS: i64 = 7;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/grades/{slug}/appeals", STAFF, list)
        .post("/grades/{slug}/appeals", COORDINATOR, file_on_paper)
        .attaching()
        .get("/grades/{slug}/paper-appeal", COORDINATOR, async |ctx: RequestContext| {
            paper_page(&ctx, &Form::blank(&ctx)).await
        })
        .get("/grades/{slug}/publication", COORDINATOR, async |ctx: RequestContext| {
            publication_page(&ctx, Form::blank(&ctx)).await
        })
        .post("/grades/{slug}/publication", COORDINATOR, publish)
}

#[derive(Template)]
#[template(path = "grades/appeals/appeals.html")]
struct List<'a> {
    ctx: &'a RequestContext,
    course: &'a Course,
    table: DataTable<'a>,
}

#[derive(Template)]
#[template(path = "grades/appeals/paper.html")]
struct PaperPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    groups: Vec<(String, String)>,
}

#[derive(Template)]
#[template(path = "grades/appeals/publish.html")]
struct PublicationPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    course: &'a Course,
}

async fn paper_page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let course = Course::read(ctx).await?;
    let named =
        course.groups.iter().map(|it| (it.name.clone(), ctx.t("grades-group").with("group", &it.name).to_string()));
    let groups = std::iter::once((String::new(), ctx.t("grades-group-unknown").to_string())).chain(named).collect();
    ctx.form_page(&PaperPage { ctx, form, groups }, form)
}

async fn publication_page(ctx: &RequestContext, form: Form) -> HandlerResult {
    let course = &Course::read(ctx).await?;
    let form = &form.beside(deadline_form(ctx, course));
    ctx.form_page(&PublicationPage { ctx, form, course }, form)
}

fn deadline_form(ctx: &RequestContext, course: &Course) -> Form {
    let zone = &ctx.institution.time_zone;
    let deadline = match course.settings.publication {
        Some(publication) => zone.to_input(publication.appeals_until),
        None => format!("{}T23:59", zone.local(ctx.now().plus_seconds(USUAL_DAYS * 86_400)).date()),
    };
    Form::blank(ctx).with("appeals_until", deadline).editing(course.publication_version())
}

async fn list(ctx: RequestContext) -> HandlerResult {
    let (course, mut appeals) = (Course::read(&ctx).await?, appeals::visible(&ctx).await?);
    appeals.sort_by_key(|appeal| (appeal.state != AppealState::Open, appeal.at));
    let row = |appeal: Appeal| {
        let tone = match appeal.state {
            AppealState::Open => "warn",
            AppealState::Upheld => "good",
            _ => "plain",
        };
        let state = match appeals::is_late(&ctx, &course, &appeal) {
            true => TableCell::status("bad", ctx.t("grades-appeal-late")),
            false => TableCell::status(tone, ctx.t_of("grades-state", appeal.state.name())),
        };
        let due = Some(appeals::answer_by(&ctx, &course, &appeal)).filter(|_| appeal.state == AppealState::Open);
        TableRow::new([
            TableCell::text(format!("{} {}", appeal.document, appeal.name)).link(paths::appeal(&ctx, appeal.number)),
            TableCell::text(ctx.t("grades-appeal").with("number", appeal.number))
                .shown_as(appeal.number)
                .note(appeal.item.unwrap_or_default()),
            cell(appeal.group_name),
            due.map_or(TableCell::blank(), |due| TableCell::moment(due, ctx.say(ctx.institution.time_zone.date(due)))),
            if appeal.audit.is_none() { state.note(ctx.t("grades-awaits-gradebook")) } else { state },
        ])
    };
    let headings =
        ["grades-column-student", "grades-column-appeal", "grades-column-group", "grades-answer-by", "label-status"]
            .map(Heading::text);
    let table = DataTable::new(&ctx, "grades-appeals", headings)
        .when_empty("grades-no-appeals")
        .rows(appeals.into_iter().map(row));
    ctx.page(&List { ctx: &ctx, course: &course, table })
}

async fn file_on_paper(ctx: RequestContext, form: Form) -> HandlerResult {
    match async { appeals::file_on_paper(&ctx, form.write_ctx, form.parse()?, form.attachments()?).await }.await {
        Ok(number) => ctx.done(&paths::appeal(&ctx, number), "grades-entered"),
        Err(error) => paper_page(&ctx, &form.refused(error)?).await,
    }
}

async fn publish(ctx: RequestContext, form: Form) -> HandlerResult {
    let set_deadline = async || course::publish(&ctx, form.write_ctx, form.seen(), form.parse()?).await;
    let (published, news) = match form.value("action") {
        "withdraw" => (course::unpublish(&ctx, form.write_ctx).await, "saved"),
        "move" => (set_deadline().await, "saved"),
        _ => (set_deadline().await, "grades-published"),
    };
    match published {
        Ok(()) => ctx.done(&ctx.path("/publication"), news),
        Err(error) => {
            publication_page(&ctx, form.refused_edit(error, deadline_form(&ctx, &Course::read(&ctx).await?))?).await
        }
    }
}
