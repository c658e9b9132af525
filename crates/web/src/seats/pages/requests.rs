//! Searching a round's requests.

use askama::Template;

use super::tables::Requests;
use crate::http::{Form, Page, Query, Routes, Visit, encode};
use crate::seats::card::STATUSES;
use crate::seats::search::{self, FLAGS, PAGE, RequestSearch};
use crate::seats::{OFFICE, courses, read};

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}/requests", OFFICE, show)
}

#[derive(Template)]
#[template(path = "seats/requests.html")]
struct Found<'a> {
    v: &'a Visit,
    form: Form,
    courses: Vec<(String, String)>,
    statuses: Vec<(&'static str, String)>,
    total: usize,
    requests: Requests<'a>,
    earlier: Option<String>,
    later: Option<String>,
}

async fn show(visit: Visit, Query(wanted): Query<RequestSearch>) -> Page {
    let (total, cards) = search::find(&visit, &wanted).await?;
    let courses = read(&visit, |round, _| Ok(courses::options(round, visit.t("seats-all-courses"), |_| true))).await?;
    let named =
        STATUSES.into_iter().chain(FLAGS).map(|status| (status, visit.t_of("seats-status", status).to_string()));

    let fields = [("q", wanted.q), ("course", wanted.course), ("status", wanted.status)];
    let fields = fields.map(|(name, value)| (name, value.unwrap_or_default()));
    let query: String = fields.iter().map(|(name, value)| format!("{name}={}&", encode(value))).collect();
    let (skip, from) = (wanted.skip.unwrap_or(0), |skip: usize| visit.path(format!("/requests?{query}skip={skip}")));
    visit.page(&Found {
        v: &visit,
        form: fields.iter().fold(Form::blank(&visit), |form, (name, value)| form.with(*name, value)),
        courses,
        statuses: [("", visit.t("seats-any-status").to_string())].into_iter().chain(named).collect(),
        total,
        requests: Requests { v: &visit, label: "seats-tab-requests", cards },
        earlier: (skip > 0).then(|| from(skip.saturating_sub(PAGE))),
        later: (total.saturating_sub(skip) > PAGE).then(|| from(skip + PAGE)),
    })
}
