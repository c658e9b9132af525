//! Granting a course's top requests, or turning away the rest of a full one, after a preview.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_rules::seats::round::{Command, CourseId, Step};

use super::tables::Results;
use crate::http::{Form, Page, Query, Routes, Visit};
use crate::seats::{OFFICE, clerk, courses, plans, read, refusals};

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}/courses/{id}/step", OFFICE, show).post(
        "/seats/{slug}/courses/{id}/step",
        OFFICE,
        carry_out,
    )
}

/// With no `top`, the rest are turned away.
#[derive(Clone, Copy, Deserialize)]
struct Wanted {
    top: Option<usize>,
}

impl Wanted {
    fn step(self) -> Step {
        self.top.map_or(Step::DenyRest, Step::GrantTop)
    }
}

#[derive(Deserialize)]
struct Approval {
    previewed: u64,
    #[serde(default)]
    confirm_figures: bool,
}

#[derive(Template)]
#[template(path = "seats/step.html")]
struct Preview<'a> {
    v: &'a Visit,
    form: &'a Form,
    id: CourseId,
    label: String,
    top: Option<usize>,
    fingerprint: u64,
    results: Results<'a>,
}

async fn page(visit: &Visit, form: &Form, id: CourseId, wanted: Wanted) -> Page {
    let (label, preview) = read(visit, |round, _| {
        let course = courses::find(round, id)?;
        let preview = round.preview(&course.code, wanted.step());
        Ok((courses::label(course), preview.map_err(|refusal| refusals::trouble(visit, round, refusal))?))
    })
    .await?;
    let fingerprint = preview.fingerprint();
    let results = Results::of(visit, preview.events.into_iter().filter_map(plans::decision).collect()).await?;
    visit.form_page(&Preview { v: visit, form, id, label, top: wanted.top, fingerprint, results }, form)
}

async fn show(visit: Visit, Path((_, id)): Path<(String, CourseId)>, Query(wanted): Query<Wanted>) -> Page {
    page(&visit, &Form::blank(&visit), id, wanted).await
}

async fn carry_out(visit: Visit, Path((_, id)): Path<(String, CourseId)>, form: Form) -> Page {
    let (wanted, Approval { previewed, confirm_figures }) = (form.parse::<Wanted>()?, form.parse()?);
    let done = clerk::write(&visit, form.origin, move |clerk| {
        let course = courses::find(clerk.round(), id)?.code.clone();
        clerk.run(Command::Bulk { course, step: wanted.step(), previewed, confirm_figures }).map(drop)
    });
    match done.await {
        Ok(()) => visit.done(&visit.path(format!("/courses/{id}")), "seats-step"),
        Err(trouble) => page(&visit, &form.refused(trouble)?, id, wanted).await,
    }
}
