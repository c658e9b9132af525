//! What the registrar has to enter or remove, and the exports.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::export::FileType;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::request_view::RequestView;
use ventanilla_app::seats::search::{self, REGISTRAR_LISTS, RequestSearch, SortBy, SortOrder};
use ventanilla_app::seats::{actions, exports, read};
use ventanilla_rules::seats::round::{Request, RequestId};

use super::tables;
use crate::http::{
    BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow,
    download, encode,
};
use crate::seats::{ANY_OFFICER, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/registrar", ANY_OFFICER, show)
        .post("/seats/{slug}/registrar", ANY_OFFICER, mark)
        .get("/seats/{slug}/export.csv", ANY_OFFICER, csv)
        .get("/seats/{slug}/export.xlsx", ANY_OFFICER, xlsx)
}

#[derive(Template)]
#[template(path = "seats/registrar.html")]
struct RegistrarPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    /// The filter, as a query string.
    query: String,
    table: DataTable<'a>,
}

/// The field of [`Marks`] that flips a request's mark.
fn field(is_entered: bool) -> &'static str {
    if is_entered { "removed" } else { "entered" }
}

fn row(ctx: &RequestContext, view: &RequestView) -> TableRow {
    let task = match view.task() {
        Some(task) => TableCell::status(paths::tone(view.status), ctx.t_of("seats-task", task)),
        None => TableCell::status("plain", ctx.t("seats-label-entered")),
    };
    let [leaves, joins] = view.moves().map(|group| match group {
        Some("") => TableCell::text(ctx.t("seats-unknown-group")),
        Some(name) => TableCell::text(name),
        None => TableCell::blank(),
    });
    TableRow::new([tables::student(ctx, view), tables::course(view), task, leaves, joins])
        .choice(field(view.entered), view.id)
}

async fn page(ctx: &RequestContext, wanted: RequestSearch, form: &Form) -> HandlerResult {
    let status =
        REGISTRAR_LISTS.into_iter().find(|list| Some(*list) == wanted.status.as_deref()).unwrap_or(REGISTRAR_LISTS[0]);
    let wanted = RequestSearch { status: Some(status.to_owned()), ..wanted };
    let [search, course] = [&wanted.q, &wanted.course].map(|value| encode(value.as_deref().unwrap_or_default()));
    let query = format!("q={search}&course={course}&status={status}");
    let button = match status {
        "awaiting" => BulkButton::new("mark", "seats-mark-ticked").primary(),
        _ => BulkButton::new("mark", "seats-flip-ticked"),
    };
    let sorted = ["role-student", "seats-label-course"].map(Heading::text);
    let others = ["seats-label-task", "seats-label-leaves", "seats-label-joins"].map(|id| Heading::text(id).unsorted());
    let table = DataTable::new(ctx, "seats-registrar-title", sorted.into_iter().chain(others))
        .when_empty("seats-registrar-none")
        .filter(
            "status",
            "seats-label-list",
            REGISTRAR_LISTS.map(|list| (list.to_owned(), ctx.t_of("seats-list", list).to_string())).into(),
        )
        .filter("course", "seats-label-course", super::requests::course_options(ctx).await?)
        .bulk(BulkForm::new(ctx.path(format!("/registrar?{query}")), [button]));

    let mut ids = search::matching(ctx, &wanted, SortOrder::CourseAndGroup).await?;
    if let Some((column, is_descending)) = table.view.sort {
        search::sort(
            ctx,
            &mut ids,
            |id| *id,
            if column == 0 { SortBy::Student } else { SortBy::Course },
            is_descending,
        )
        .await?;
    }
    let choice = |request: &Request| (field(request.entered), request.id().to_string());
    let choices =
        read(ctx, |round, _| Ok(ids.iter().filter_map(|id| round.request(*id)).map(choice).collect())).await?;
    let views = search::views(ctx, ids[table.span(ids.len())].iter()).await?;
    let table = table.page(ids.len(), views.iter().map(|view| row(ctx, view))).every_choice(choices);
    ctx.form_page(&RegistrarPage { ctx, form, query, table }, form)
}

async fn show(ctx: RequestContext, Query(wanted): Query<RequestSearch>) -> HandlerResult {
    page(&ctx, wanted, &Form::blank(&ctx)).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Marks {
    entered: Vec<RequestId>,
    removed: Vec<RequestId>,
}

async fn mark(ctx: RequestContext, Query(wanted): Query<RequestSearch>, form: Form) -> HandlerResult {
    let Marks { entered, removed } = form.parse()?;
    let count = entered.len() + removed.len();
    if let Err(error) = actions::mark_entered(&ctx, form.write_ctx, entered, removed).await {
        return page(&ctx, wanted, &form.refused(error)?).await;
    }
    let [course, status] = [wanted.course, wanted.status].map(|value| encode(&value.unwrap_or_default()));
    ctx.done(&ctx.path(format!("/registrar?course={course}&status={status}&n={count}")), "seats-marked")
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scope {
    /// Every request that the filter admits, with its answers, and not only those that concern the registrar.
    all: bool,
}

async fn csv(ctx: RequestContext, Query(scope): Query<Scope>, Query(wanted): Query<RequestSearch>) -> HandlerResult {
    export(ctx, scope, wanted, FileType::Csv).await
}

async fn xlsx(ctx: RequestContext, Query(scope): Query<Scope>, Query(wanted): Query<RequestSearch>) -> HandlerResult {
    export(ctx, scope, wanted, FileType::Xlsx).await
}

async fn export(
    ctx: RequestContext,
    Scope { all }: Scope,
    mut wanted: RequestSearch,
    file_type: FileType,
) -> HandlerResult {
    wanted.status = wanted.status.or_else(|| (!all).then(|| "seat".to_owned()));

    let audience = if all { exports::Audience::Office } else { exports::Audience::Registrar };
    download(exports::requests(&ctx, wanted, audience, file_type).await)
}
