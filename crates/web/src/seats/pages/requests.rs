//! Searching a round's requests.

use askama::Template;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::access::Reach;
use ventanilla_app::seats::read;
use ventanilla_app::seats::request_view::STATUSES;
use ventanilla_app::seats::search::{self, FLAGS, PAGE, RequestSearch};
use ventanilla_app::seats::setup::courses;

use super::tables::Requests;
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, encode};
use crate::seats::ANY_OFFICER;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/requests", ANY_OFFICER, show)
}

#[derive(Template)]
#[template(path = "seats/requests/requests.html")]
struct Found<'a> {
    ctx: &'a RequestContext,
    form: Form,
    courses: Vec<(String, String)>,
    statuses: Vec<(&'static str, String)>,
    /// What the downloads take, so that they follow the filter.
    export_query: String,
    total: usize,
    requests: Requests<'a>,
    earlier: Option<String>,
    later: Option<String>,
}

async fn show(ctx: RequestContext, Query(wanted): Query<RequestSearch>) -> HandlerResult {
    let (total, views) = search::find(&ctx, &wanted).await?;
    let courses =
        read(&ctx, |round, _| Ok(courses::options(round, ctx.t("seats-all-courses"), |it| Reach::of(&ctx).covers(it))))
            .await?;
    let named = STATUSES.into_iter().chain(FLAGS).map(|status| (status, ctx.t_of("seats-status", status).to_string()));

    let fields = [("q", wanted.q), ("course", wanted.course), ("status", wanted.status)];
    let fields = fields.map(|(name, value)| (name, value.unwrap_or_default()));
    let query: String = fields.iter().map(|(name, value)| format!("{name}={}&", encode(value))).collect();
    let (skip, from) = (wanted.skip.unwrap_or(0), |skip: usize| ctx.path(format!("/requests?{query}skip={skip}")));
    ctx.page(&Found {
        ctx: &ctx,
        form: fields.iter().fold(Form::blank(&ctx), |form, (name, value)| form.with(*name, value)),
        courses,
        statuses: [("", ctx.t("seats-any-status").to_string())].into_iter().chain(named).collect(),
        export_query: format!("{query}all=true"),
        total,
        requests: Requests { ctx: &ctx, label: "seats-tab-requests", views },
        earlier: (skip > 0).then(|| from(skip.saturating_sub(PAGE))),
        later: (total.saturating_sub(skip) > PAGE).then(|| from(skip + PAGE)),
    })
}
