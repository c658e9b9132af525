//! One course: its groups and seats, who is next, and the steps that decide many at once.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_files::seats::allocation::meetings;
use ventanilla_rules::seats::round::{CourseId, Demand, Group, GroupId};

use super::tables::Requests;
use crate::http::{Form, Page, Routes, Visit, encode};
use crate::seats::card::{self, Card};
use crate::seats::{OFFICE, courses, read};

const SHOWN: usize = 25;

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}/courses/{id}", OFFICE, show).post("/seats/{slug}/courses/{id}", OFFICE, set_seats).post(
        "/seats/{slug}/courses/{id}/close",
        OFFICE,
        close,
    )
}

#[derive(Template)]
#[template(path = "seats/course.html")]
struct Overview<'a> {
    v: &'a Visit,
    form: &'a Form,
    id: CourseId,
    /// Ready for a query string.
    code: String,
    label: String,
    demand: Demand,
    groups: Vec<(GroupId, Group)>,
    next: Requests<'a>,
}

impl Overview<'_> {
    fn meetings(&self, group: &Group) -> String {
        meetings::describe(&group.plan.timetable, self.v.words)
    }

    /// As many as there are seats for.
    fn top(&self) -> u64 {
        self.demand.free().unwrap_or(u64::MAX).min(self.demand.pending as u64)
    }
}

async fn page(visit: &Visit, form: &Form, id: CourseId) -> Page {
    let mut overview = read(visit, |round, _| {
        let course = courses::find(round, id)?;
        let cards = round.pending(Some(course)).take(SHOWN).map(|request| Card::of(round, request)).collect();
        Ok(Overview {
            v: visit,
            form,
            id,
            code: encode(&course.code),
            label: courses::label(course),
            demand: round.demand(course),
            groups: course.groups.iter().map(|group| (*group, round.groups()[*group].clone())).collect(),
            next: Requests { v: visit, label: "seats-up-next", cards },
        })
    })
    .await?;
    card::name_all(visit, &mut overview.next.cards).await?;
    visit.form_page(&overview, form)
}

async fn show(visit: Visit, Path((_, id)): Path<(String, CourseId)>) -> Page {
    page(&visit, &Form::blank(&visit), id).await
}

#[derive(Deserialize)]
struct Seats {
    group: GroupId,
    seats: Option<u32>,
    /// Whether the change was made from the allocation's preview, and goes back there.
    #[serde(default)]
    allocation: bool,
}

async fn set_seats(visit: Visit, Path((_, id)): Path<(String, CourseId)>, form: Form) -> Page {
    let Seats { group, seats, allocation } = form.parse()?;
    match courses::set_seats(&visit, form.origin, group, seats).await {
        Ok(()) if allocation => visit.done(&visit.path("/allocation"), "saved"),
        Ok(()) => visit.done(&visit.path(format!("/courses/{id}")), "saved"),
        Err(trouble) => page(&visit, &form.refused(trouble)?, id).await,
    }
}

async fn close(visit: Visit, Path((_, id)): Path<(String, CourseId)>, form: Form) -> Page {
    match courses::close(&visit, form.origin, id).await {
        Ok(()) => visit.done(&visit.path(format!("/courses/{id}")), "saved"),
        Err(trouble) => page(&visit, &form.refused(trouble)?, id).await,
    }
}
