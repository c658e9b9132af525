//! The window: serving the next request, and filing one for a student who has come in person.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::access::Reach;
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::setup::courses;
use ventanilla_app::seats::{actions, read, refusals};
use ventanilla_app::{AppError, AppResult};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Demand, Filer, Request, Round};
use ventanilla_sheets::words::Message;

use super::students::form::{self, CourseQuery, RequestForm};
use crate::http::{Form, HandlerResult, Pace, Query, RequestContext, Routes, encode};
use crate::seats::{ANY_OFFICER, paths};

const SHOWN: usize = 10;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/serve", ANY_OFFICER, show)
        .post("/seats/{slug}/office", ANY_OFFICER, take_next)
        .get("/seats/{slug}/office/live", ANY_OFFICER, follow)
        .get("/seats/{slug}/file", ANY_OFFICER, show_form)
        .post("/seats/{slug}/file", ANY_OFFICER, file)
        .attaching()
}

#[derive(Template)]
#[template(path = "seats/requests/serve.html")]
struct ServePage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    courses: Vec<(String, String)>,
    line: QueueView<'a>,
}

/// The part of the page that changes.
#[derive(Template)]
#[template(path = "seats/requests/line.html")]
struct QueueView<'a> {
    ctx: &'a RequestContext,
    course: String,
    demand: Demand,
    /// When serving will start, if it has not.
    waiting: Option<Message>,
    is_new: bool,
    open: Vec<RequestView>,
    next: Vec<RequestView>,
}

impl HtmlSafe for QueueView<'_> {}

impl<'a> QueueView<'a> {
    fn of(ctx: &'a RequestContext, round: &Round, now: Moment, code: &str) -> AppResult<Self> {
        let reach = Reach::of(ctx);
        let (course, covered) = (round.course(code).filter(|course| reach.covers(course)), reach.by_course(round));
        let courses = course.map_or(round.courses(), std::slice::from_ref).iter().filter(|course| covered[course.id]);
        let view = |request: &Request| covered[request.course].then(|| RequestView::of(round, request));
        let open = round.open().rev().filter_map(view).take(SHOWN).collect();
        let next = round.pending(course).filter_map(view).take(SHOWN).collect();
        Ok(Self {
            ctx,
            course: course.map(|course| course.code.clone()).unwrap_or_default(),
            demand: courses.map(|course| round.demand(course)).sum(),
            waiting: round
                .serving_has_started(now)
                .err()
                .map(|refusal| refusals::message(ctx, round, refusal))
                .transpose()?,
            is_new: round.requests().is_empty(),
            open,
            next,
        })
    }

    async fn named(mut self) -> AppResult<Self> {
        request_view::load_applicants(self.ctx, self.open.iter_mut().chain(&mut self.next).collect::<Vec<_>>()).await?;
        Ok(self)
    }

    /// The list of the requests that a figure counts.
    fn list(&self, status: &str) -> String {
        self.ctx.path(format!("/requests?status={status}&course={}", encode(&self.course)))
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let (courses, line) = read(ctx, |round, now| {
        let courses = courses::options(round, ctx.t("seats-all-courses"), |it| {
            !it.requests.is_empty() && Reach::of(ctx).covers(it)
        });
        Ok((courses, QueueView::of(ctx, round, now, form.value("course"))?))
    })
    .await?;
    ctx.form_page(&ServePage { ctx, form, courses, line: line.named().await? }, form)
}

async fn show(ctx: RequestContext, Query(chosen): Query<CourseQuery>) -> HandlerResult {
    page(&ctx, &form::blank(&ctx, chosen)).await
}

async fn follow(ctx: RequestContext, Query(chosen): Query<CourseQuery>) -> HandlerResult {
    let course = chosen.course.unwrap_or_default();
    ctx.live(ventanilla_app::seats::watch(&ctx), Pace::Calm, move |ctx, watch| {
        let course = course.clone();
        async move {
            let line =
                watch.read(|round, now| QueueView::of(&ctx, round, now, &course)).await.map_err(AppError::from)??;
            Ok(line.named().await?.render().map_err(AppError::internal)?)
        }
    })
}

async fn take_next(ctx: RequestContext, form: Form) -> HandlerResult {
    match actions::take_next(&ctx, form.write_ctx, form.parse()?).await {
        Ok(Some((id, _))) => ctx.redirect(&paths::with_course(&ctx, &format!("/requests/{id}"), form.value("course"))),
        Ok(None) => ctx.done(&paths::with_course(&ctx, "/serve", form.value("course")), "seats-nobody"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}

#[derive(Template)]
#[template(path = "seats/requests/file.html")]
struct Window<'a> {
    ctx: &'a RequestContext,
    request_form: RequestForm<'a>,
}

async fn form_page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let request_form = read(ctx, |round, _| RequestForm::new(ctx, form, round, Filer::Office)).await?;
    ctx.form_page(&Window { ctx, request_form }, form)
}

async fn show_form(ctx: RequestContext, Query(chosen): Query<CourseQuery>) -> HandlerResult {
    form_page(&ctx, &form::blank(&ctx, chosen)).await
}

async fn file(ctx: RequestContext, form: Form) -> HandlerResult {
    match form::submit(&ctx, &form, Filer::Office).await {
        Ok(id) => ctx.redirect(&ctx.path(format!("/requests/{id}?link=true"))),
        Err(error) => form_page(&ctx, &form.refused(error)?).await,
    }
}
