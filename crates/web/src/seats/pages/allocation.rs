//! Deciding the whole round: the preview, what more seats would change, and publishing.

use std::sync::Arc;

use askama::Template;
use axum::response::IntoResponse;
use serde::Deserialize;
use ventanilla_rules::seats::allocation::{Change, Demand, Tally};
use ventanilla_rules::seats::round::{CourseId, GroupId, Round};

use super::tables::{Results, Rows};
use crate::http::{Download, Form, Page, Query, Routes, Trouble, Visit};
use crate::seats::listing::titled;
use crate::seats::plans::{self, Worked};
use crate::seats::{OFFICE, courses, notes, read};

const SHOWN_CHANGES: usize = 200;

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}/allocation", OFFICE, show).post("/seats/{slug}/allocation", OFFICE, publish).get(
        "/seats/{slug}/allocation.xlsx",
        OFFICE,
        download,
    )
}

#[derive(Default, Deserialize)]
struct Question {
    group: Option<GroupId>,
    extra: Option<u32>,
}

#[derive(Template)]
#[template(path = "seats/allocation.html")]
struct Preview<'a> {
    v: &'a Visit,
    form: &'a Form,
    /// `None` while something keeps the round from being allocated; the form says what.
    plan: Option<Plan<'a>>,
}

struct Plan<'a> {
    version: u64,
    held: usize,
    results: Results<'a>,
    courses: Vec<CourseTally>,
    what_if: Option<WhatIf<'a>>,
}

struct CourseTally {
    id: CourseId,
    label: String,
    free: Option<u64>,
    tally: Tally,
    groups: Vec<GroupTally>,
}

struct GroupTally {
    id: GroupId,
    name: String,
    free: Option<u32>,
    tally: Tally,
}

struct WhatIf<'a> {
    course: CourseId,
    group: GroupId,
    /// The seats that the group would have in all.
    seats: u32,
    total: usize,
    changes: Rows<'a>,
}

impl Plan<'_> {
    /// The groups that someone found full, as the options of a list.
    fn short_groups(&self, visit: &Visit) -> Vec<(GroupId, String)> {
        let groups = self.courses.iter().flat_map(|course| course.groups.iter().map(move |group| (course, group)));
        let label = |course: &CourseTally, name: &str| match name {
            "" => course.label.clone(),
            _ => format!("{} · {}", course.label, visit.t("seats-group-named").with("name", name)),
        };
        groups
            .filter(|(_, group)| group.tally.full > 0)
            .map(|(course, group)| (group.id, label(course, &group.name)))
            .collect()
    }
}

/// The courses that anyone asked for, the shortest of seats first.
fn tallies(round: &Round, demand: &Demand) -> Vec<CourseTally> {
    let group = |&id: &GroupId| {
        let group = &round.groups()[id];
        let (name, free) = (group.plan.name.clone(), group.plan.seats.map(|_| group.free()));
        Some(GroupTally { id, name, free, tally: *demand.groups.get(id)? })
    };
    let course = |(&id, &tally): (&CourseId, &Tally)| {
        let course = &round.courses()[id];
        let groups = course.groups.iter().filter_map(group).collect();
        CourseTally { id, label: courses::label(course), free: round.demand(course).free(), tally, groups }
    };
    let wanted = demand.courses.iter().filter(|(_, tally)| tally.assigned + tally.full + tally.clash > 0);
    let mut courses: Vec<_> = wanted.map(course).collect();
    courses.sort_by_key(|course| std::cmp::Reverse(course.tally.full));
    courses
}

async fn what_if(visit: &Visit, worked: Arc<Worked>, group: GroupId, extra: u32) -> Result<WhatIf<'_>, Trouble> {
    let mut changes = plans::what_if(visit, worked.clone(), group, extra).await?;
    let total = changes.len();
    changes.truncate(SHOWN_CHANGES);
    let id = |change: &Change| worked.draft.requests[change.student][change.request];
    let mut applicants = notes::applicants(visit, changes.iter().map(|change| id(change).into()).collect()).await?;

    read(visit, |round, _| {
        let result =
            |seat: Option<GroupId>| visit.say(plans::result(seat.map(|id| round.groups()[id].plan.name.as_str())));
        let row = |change: &Change| {
            let applicant = applicants.remove(&id(change).into()).unwrap_or_default();
            let course = round.request(id(change)).map(|request| courses::label(&round.courses()[request.course]));
            let (before, after) = (result(change.before), result(change.after));
            vec![applicant.document.into(), applicant.name.into(), course.into(), before.into(), after.into()]
        };
        let columns = ["document", "name", "course", "before", "after"];
        let listing = titled(visit, &columns, changes.iter().map(row).collect());
        let found = &round.groups()[group];
        let seats = found.plan.seats.ok_or_else(Trouble::not_found)?.saturating_add(extra);
        let changes = Rows { v: visit, label: "seats-what-if-changes", listing };
        Ok(WhatIf { course: found.course, group, seats, total, changes })
    })
    .await
}

async fn plan(visit: &Visit, question: Question) -> Result<Plan<'_>, Trouble> {
    let worked = plans::allocate(visit).await?;
    let demand = Demand::of(&worked.draft.groups, &worked.allocation);
    let (courses, held) = read(visit, |round, _| {
        Ok((tallies(round, &demand), round.courses().iter().map(|course| round.demand(course).held).sum()))
    })
    .await?;
    let what_if = match question.group.zip(question.extra) {
        Some((group, extra)) => Some(what_if(visit, worked.clone(), group, extra).await?),
        None => None,
    };
    let results = Results::of(visit, worked.results()).await?;
    Ok(Plan { version: worked.draft.version, held, results, courses, what_if })
}

async fn page(visit: &Visit, form: Form, question: Question) -> Page {
    let form = form.with("group", question.group.unwrap_or(GroupId::MAX)).with("extra", question.extra.unwrap_or(1));
    let (form, plan) = match plan(visit, question).await {
        Ok(plan) => (form, Some(plan)),
        Err(trouble) => (form.refused(trouble)?, None),
    };
    visit.form_page(&Preview { v: visit, form: &form, plan }, &form)
}

async fn show(visit: Visit, Query(question): Query<Question>) -> Page {
    page(&visit, Form::blank(&visit), question).await
}

async fn publish(visit: Visit, form: Form) -> Page {
    match plans::publish(&visit, form.origin, form.parse()?).await {
        Ok(()) => visit.done(&visit.path("/courses"), "seats-published"),
        Err(trouble) => page(&visit, form.refused(trouble)?, Question::default()).await,
    }
}

async fn download(visit: Visit) -> Page {
    let planned = plans::spell_out(&visit, plans::allocate(&visit).await?.results()).await?;
    let (name, own) = (format!("allocation-{}", visit.place().slug), visit.clone());
    let build = move || Download::xlsx(&name, &[plans::listing(&own, planned)]);
    Ok(visit.app.limits.heavy(build).await??.into_response())
}
