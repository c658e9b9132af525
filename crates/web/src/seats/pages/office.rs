//! The window: serving the next request, and filing one for a student who has come in person.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_files::words::Message;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Demand, Filer, Round};

use super::form::{self, Chosen, RequestForm};
use super::tables::Requests;
use crate::http::{Form, Pace, Page, Query, Routes, Trouble, Visit, encode};
use crate::seats::card::{self, Card};
use crate::seats::{OFFICE, actions, courses, read, refusals};

const SHOWN: usize = 10;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("/seats/{slug}/office", OFFICE, show)
        .post("/seats/{slug}/office", OFFICE, take_next)
        .get("/seats/{slug}/office/live", OFFICE, follow)
        .get("/seats/{slug}/file", OFFICE, show_form)
        .post("/seats/{slug}/file", OFFICE, file)
}

#[derive(Template)]
#[template(path = "seats/office.html")]
struct Office<'a> {
    v: &'a Visit,
    form: &'a Form,
    courses: Vec<(String, String)>,
    line: Line<'a>,
}

/// The part of the page that changes.
#[derive(Template)]
#[template(path = "seats/line.html")]
struct Line<'a> {
    v: &'a Visit,
    course: String,
    demand: Demand,
    /// When serving will start, if it has not.
    waiting: Option<Message>,
    is_new: bool,
    open: Requests<'a>,
    next: Requests<'a>,
}

impl HtmlSafe for Line<'_> {}

impl<'a> Line<'a> {
    fn of(visit: &'a Visit, round: &Round, now: Moment, code: &str) -> Self {
        let course = round.course(code);
        let courses = course.map_or(round.courses(), std::slice::from_ref);
        let open = round.open().rev().take(SHOWN).map(|request| Card::of(round, request)).collect();
        let next = round.pending(course).take(SHOWN).map(|request| Card::of(round, request)).collect();
        Self {
            v: visit,
            course: course.map(|course| course.code.clone()).unwrap_or_default(),
            demand: courses.iter().map(|course| round.demand(course)).sum(),
            waiting: round.serving_has_started(now).err().map(|refusal| refusals::message(visit, round, refusal)),
            is_new: round.requests().is_empty(),
            open: Requests { v: visit, label: "seats-open-now", cards: open },
            next: Requests { v: visit, label: "seats-up-next", cards: next },
        }
    }

    async fn named(mut self) -> Result<Self, Trouble> {
        card::name_all(self.v, self.open.cards.iter_mut().chain(&mut self.next.cards).collect::<Vec<_>>()).await?;
        Ok(self)
    }

    /// The list of the requests that a figure counts.
    fn list(&self, status: &str) -> String {
        self.v.path(format!("/requests?status={status}&course={}", encode(&self.course)))
    }
}

/// A path that keeps the course being served, if there is one.
pub(super) fn scoped(visit: &Visit, page: &str, course: &str) -> String {
    visit.path_with(page, "course", course)
}

async fn page(visit: &Visit, form: &Form) -> Page {
    let (courses, line) = read(visit, |round, now| {
        let courses = courses::options(round, visit.t("seats-all-courses"), |course| !course.requests.is_empty());
        Ok((courses, Line::of(visit, round, now, form.value("course"))))
    })
    .await?;
    visit.form_page(&Office { v: visit, form, courses, line: line.named().await? }, form)
}

async fn show(visit: Visit, Query(chosen): Query<Chosen>) -> Page {
    page(&visit, &form::blank(&visit, chosen)).await
}

async fn follow(visit: Visit, Query(chosen): Query<Chosen>) -> Page {
    let course = chosen.course.unwrap_or_default();
    visit.live(visit.app.rounds.watch(visit.place().id), Pace::Calm, move |visit, watch| {
        let course = course.clone();
        async move {
            let line = watch.read(|round, now| Line::of(&visit, round, now, &course)).await?;
            line.named().await?.render().map_err(Trouble::internal)
        }
    })
}

async fn take_next(visit: Visit, form: Form) -> Page {
    match actions::take_next(&visit, form.origin, form.parse()?).await {
        Ok(Some((id, _))) => visit.go(&scoped(&visit, &format!("/requests/{id}"), form.value("course"))),
        Ok(None) => visit.done(&scoped(&visit, "/office", form.value("course")), "seats-nobody"),
        Err(trouble) => page(&visit, &form.refused(trouble)?).await,
    }
}

#[derive(Template)]
#[template(path = "seats/file.html")]
struct Window<'a> {
    v: &'a Visit,
    request_form: RequestForm<'a>,
}

async fn form_page(visit: &Visit, form: &Form) -> Page {
    let request_form = read(visit, |round, _| Ok(RequestForm::new(visit, form, round, Filer::Office))).await?;
    visit.form_page(&Window { v: visit, request_form }, form)
}

async fn show_form(visit: Visit, Query(chosen): Query<Chosen>) -> Page {
    form_page(&visit, &form::blank(&visit, chosen)).await
}

async fn file(visit: Visit, form: Form) -> Page {
    match form::submit(&visit, &form, Filer::Office).await {
        Ok(id) => visit.go(&visit.path(format!("/requests/{id}?link=true"))),
        Err(trouble) => form_page(&visit, &form.refused(trouble)?).await,
    }
}
