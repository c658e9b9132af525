//! The list of appeals, each appeal's page, and its resolution.

use askama::Template;
use axum::extract::Path;
use ventanilla_files::grades::report::wording;
use ventanilla_rules::Decimal;
use ventanilla_store::grades::appeals::{Appeal, State, Step};
use ventanilla_store::grades::corrections;
use ventanilla_store::places::Desk;

use super::Names;
use crate::grades::appeals::{self, AppealRuling, Case};
use crate::grades::course::{self, Course};
use crate::grades::{ANYONE_IN_COURSE, COORDINATOR, STAFF};
use crate::http::{Form, Page, Routes, Trouble, Visit};

/// The deadline that the form first proposes is this many days away.
const USUAL_DAYS: i64 = 7;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .get("/grades/{slug}/appeals", STAFF, list)
        .post("/grades/{slug}/appeals", COORDINATOR, file_on_paper)
        .post("/grades/{slug}/publication", COORDINATOR, publish)
        .get("/grades/{slug}/appeals/{id}", ANYONE_IN_COURSE, show)
        .post("/grades/{slug}/appeals/{id}/replies", STAFF, reply)
        .post("/grades/{slug}/appeals/{id}/decision", COORDINATOR, decide)
        .get("/grades/{slug}/appeals/{id}/resolution", ANYONE_IN_COURSE, resolution)
}

#[derive(Template)]
#[template(path = "grades/appeals.html")]
struct List<'a> {
    v: &'a Visit,
    form: &'a Form,
    course: &'a Course,
    appeals: Vec<Appeal>,
    groups: Vec<(String, String)>,
}

async fn list_page(visit: &Visit, form: Form) -> Page {
    let (course, mut appeals) = (Course::read(visit).await?, appeals::visible(visit).await?);
    appeals.sort_by_key(|appeal| appeal.state != State::Open);
    let named =
        course.groups.iter().map(|it| (it.name.clone(), visit.t("grades-group").with("group", &it.name).to_string()));
    let groups = std::iter::once((String::new(), visit.t("grades-group-unknown").to_string())).chain(named).collect();

    let zone = &visit.institution.time_zone;
    let deadline = match course.settings.publication {
        Some(publication) => zone.to_input(publication.appeals_until),
        None => format!("{}T23:59", zone.local(visit.app.store.now().plus_seconds(USUAL_DAYS * 86_400)).date()),
    };
    let form = form.with("appeals_until", deadline);
    visit.form_page(&List { v: visit, form: &form, course: &course, appeals, groups }, &form)
}

async fn list(visit: Visit) -> Page {
    list_page(&visit, Form::blank(&visit)).await
}

async fn file_on_paper(visit: Visit, form: Form) -> Page {
    match async { appeals::file_on_paper(&visit, form.origin, form.parse()?).await }.await {
        Ok(number) => visit.done(&visit.path(format!("/appeals/{number}")), "grades-entered"),
        Err(trouble) => list_page(&visit, form.refused(trouble)?).await,
    }
}

async fn publish(visit: Visit, form: Form) -> Page {
    let (published, news) = match form.value("action") {
        "withdraw" => (course::unpublish(&visit, form.origin).await, "saved"),
        _ => (async { course::publish(&visit, form.origin, form.parse()?).await }.await, "grades-published"),
    };
    match published {
        Ok(()) => visit.done(&visit.path("/appeals"), news),
        Err(trouble) => list_page(&visit, form.refused(trouble)?).await,
    }
}

#[derive(Template)]
#[template(path = "grades/appeal.html")]
struct AppealPage<'a> {
    v: &'a Visit,
    form: &'a Form,
    case: &'a Case,
    names: Names,
    is_staff: bool,
    /// The student's grade now, and what upholding would make it.
    in_force: Option<Decimal>,
    if_upheld: Option<Decimal>,
}

async fn page(visit: &Visit, number: i64, form: &Form) -> Page {
    let case = Case::open(visit, &Course::read(visit).await?, number).await?;
    let corrections = corrections::all(&visit.app.store, visit.place().id).await?;
    let position = case.evidence().map(|evidence| evidence.position(&corrections));
    let (in_force, if_upheld) = (position.and_then(|it| it.in_force()), position.and_then(|it| it.upheld(None).ok()?));
    let (names, is_staff) = (Names::read(visit).await?, case.is_for_staff(visit));
    visit.form_page(&AppealPage { v: visit, form, case: &case, names, is_staff, in_force, if_upheld }, form)
}

async fn show(visit: Visit, Path((_, id)): Path<(String, i64)>) -> Page {
    page(&visit, id, &Form::blank(&visit)).await
}

async fn reply(visit: Visit, Path((_, id)): Path<(String, i64)>, form: Form) -> Page {
    match async { appeals::reply(&visit, form.origin, id, form.parse()?).await }.await {
        Ok(()) => visit.done(&visit.path(format!("/appeals/{id}")), "grades-replied"),
        Err(trouble) => page(&visit, id, &form.refused(trouble)?).await,
    }
}

async fn decide(visit: Visit, Path((_, id)): Path<(String, i64)>, form: Form) -> Page {
    match async { appeals::decide(&visit, form.origin, id, form.parse()?).await }.await {
        Ok(()) => visit.done(&visit.path(format!("/appeals/{id}")), "grades-decided"),
        Err(trouble) => page(&visit, id, &form.refused(trouble)?).await,
    }
}

#[derive(Template)]
#[template(path = "grades/resolution.html")]
struct Resolution<'a> {
    v: &'a Visit,
    course: &'a Course,
    appeal: &'a Appeal,
    ruling: &'a AppealRuling,
    /// Those before the decision.
    steps: &'a [Step],
    decision: &'a Step,
    names: Names,
}

async fn resolution(visit: Visit, Path((_, id)): Path<(String, i64)>) -> Page {
    let course = Course::read(&visit).await?;
    let case = Case::open(&visit, &course, id).await?;
    let (ruling, (decision, steps)) =
        case.ruling.as_ref().zip(case.steps.split_last()).ok_or_else(Trouble::not_found)?;
    let names = Names::read(&visit).await?;
    visit.page(&Resolution { v: &visit, course: &course, appeal: &case.appeal, ruling, steps, decision, names })
}
