//! Creating a round.

use askama::Template;

use crate::http::{Access, Form, Page, Routes, Visit};
use crate::seats::rounds;

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/new/seats", Access::Admin, show).post("/new/seats", Access::Admin, create)
}

#[derive(Template)]
#[template(path = "seats/new.html")]
struct New<'a> {
    v: &'a Visit,
    form: &'a Form,
}

async fn show(visit: Visit) -> Page {
    let form = Form::blank(&visit).with("time_zone", visit.institution.time_zone.name());
    visit.page(&New { v: &visit, form: &form })
}

async fn create(visit: Visit, form: Form) -> Page {
    match async { rounds::create(&visit, form.origin, form.parse()?).await }.await {
        Ok(round) => round.done(&round.path("/office"), "seats-created"),
        Err(trouble) => {
            let form = form.refused(trouble)?;
            visit.form_page(&New { v: &visit, form: &form }, &form)
        }
    }
}
