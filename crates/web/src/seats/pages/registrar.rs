//! What the registrar has to enter or remove, and the exports.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::export::FileType;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::access::Reach;
use ventanilla_app::seats::request_view::RequestView;
use ventanilla_app::seats::search::{self, REGISTRAR_LISTS, RequestSearch, SortOrder};
use ventanilla_app::seats::setup::courses;
use ventanilla_app::seats::{actions, exports, read};
use ventanilla_rules::seats::round::RequestId;

use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, download, encode};
use crate::seats::{ANY_OFFICER, paths};

const SHOWN: usize = 1_000;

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
    form: Form,
    courses: Vec<(String, String)>,
    lists: Vec<(&'static str, String)>,
    /// The filter, as a query string.
    query: String,
    total: usize,
    views: Vec<RequestView>,
}

impl RegistrarPage<'_> {
    /// The field of [`Marks`] that flips a request's mark.
    fn field(&self, view: &RequestView) -> &'static str {
        if view.entered { "removed" } else { "entered" }
    }

    fn lists_tasks(&self) -> bool {
        self.form.value("status") == "awaiting"
    }
}

async fn page(ctx: &RequestContext, wanted: RequestSearch, form: Form) -> HandlerResult {
    let status =
        REGISTRAR_LISTS.into_iter().find(|list| Some(*list) == wanted.status.as_deref()).unwrap_or(REGISTRAR_LISTS[0]);
    let wanted = RequestSearch { course: wanted.course, status: Some(status.to_owned()), ..RequestSearch::default() };
    let ids = search::matching(ctx, &wanted, SortOrder::CourseAndGroup).await?;
    let (reach, course) = (Reach::of(ctx), wanted.course.unwrap_or_default());
    let page = RegistrarPage {
        ctx,
        form: form.with("course", &course).with("status", status),
        courses: read(ctx, |round, _| Ok(courses::options(round, ctx.t("seats-all-courses"), |it| reach.covers(it))))
            .await?,
        lists: REGISTRAR_LISTS.map(|list| (list, ctx.t_of("seats-list", list).to_string())).into(),
        query: format!("course={}&status={status}", encode(&course)),
        total: ids.len(),
        views: search::views(ctx, ids.iter().take(SHOWN)).await?,
    };
    ctx.form_page(&page, &page.form)
}

async fn show(ctx: RequestContext, Query(wanted): Query<RequestSearch>) -> HandlerResult {
    page(&ctx, wanted, Form::blank(&ctx)).await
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
        return page(&ctx, wanted, form.refused(error)?).await;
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
