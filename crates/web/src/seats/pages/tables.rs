//! The tables that several pages show.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_app::AppResult;
use ventanilla_app::seats::plans::{self, Decision, Planned};
use ventanilla_app::seats::read;
use ventanilla_app::seats::request_view::RequestView;

use crate::http::RequestContext;
use crate::seats::paths;

/// A page shows no more results than these.
const SHOWN_RESULTS: usize = 200;

/// Requests, each with a link to its page.
#[derive(Template)]
#[template(path = "seats/requests/table_requests.html")]
pub(super) struct Requests<'a> {
    pub(super) ctx: &'a RequestContext,
    /// The id of the message that names the table.
    pub(super) label: &'static str,
    pub(super) views: Vec<RequestView>,
}

impl HtmlSafe for Requests<'_> {}

/// What a step or an allocation would decide.
#[derive(Template)]
#[template(path = "seats/table_results.html")]
pub(super) struct Results<'a> {
    ctx: &'a RequestContext,
    shown: Vec<Planned>,
    pub(super) total: usize,
    pub(super) seated: usize,
    /// How many would get a seat on figures that are not confirmed.
    pub(super) unverified: usize,
}

impl HtmlSafe for Results<'_> {}

impl<'a> Results<'a> {
    pub(super) async fn of(ctx: &'a RequestContext, mut decisions: Vec<Decision>) -> AppResult<Self> {
        let seated = || decisions.iter().filter(|decision| plans::gives_seat(decision));
        let unverified = read(ctx, |round, _| {
            Ok(seated().filter_map(|(id, _)| round.request(*id)).filter(|request| request.figures.unverified).count())
        });
        let (unverified, total, seated) = (unverified.await?, decisions.len(), seated().count());
        decisions.truncate(SHOWN_RESULTS);
        Ok(Self { ctx, shown: plans::describe(ctx, decisions).await?, total, seated, unverified })
    }
}
