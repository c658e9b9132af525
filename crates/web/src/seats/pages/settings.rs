//! A round's settings.

use askama::Template;
use ventanilla_rules::ledger::Moment;

use crate::http::{Form, Page, Routes, Visit};
use crate::seats::rounds::{self, Profile};
use crate::seats::{OFFICE, read};

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}/settings", OFFICE, show).post("/seats/{slug}/settings", OFFICE, save)
}

#[derive(Template)]
#[template(path = "seats/settings.html")]
struct Settings<'a> {
    v: &'a Visit,
    form: &'a Form,
    zones: Vec<(String, String)>,
}

fn page(visit: &Visit, form: &Form) -> Page {
    visit.form_page(&Settings { v: visit, form, zones: Profile::of(visit).time_zone.options() }, form)
}

async fn show(visit: Visit) -> Page {
    let (settings, zone) =
        (read(&visit, |round, _| Ok(round.settings().clone())).await?, Profile::of(&visit).time_zone);
    let time = |moment: Option<Moment>| moment.map(|moment| zone.to_input(moment)).unwrap_or_default();
    let form = Form::blank(&visit)
        .with("name", &visit.place().name)
        .with("time_zone", zone.name())
        .with("filing_opens", time(settings.filing_opens))
        .with("filing_closes", time(settings.filing_closes))
        .with("serving_starts", time(settings.serving_starts))
        .with("first_term_pappi", settings.first_term_pappi.map(|pappi| visit.words.decimal(pappi)).unwrap_or_default())
        .with("cap", settings.cap.map(|cap| cap.to_string()).unwrap_or_default())
        .with("listed_only", settings.listed_only)
        .with("offer_hours", settings.offer_minutes / 60);
    page(&visit, &form)
}

async fn save(visit: Visit, form: Form) -> Page {
    match async { rounds::configure(&visit, form.origin, form.parse()?).await }.await {
        Ok(()) => visit.done(&visit.path("/settings"), "saved"),
        Err(trouble) => page(&visit, &form.refused(trouble)?),
    }
}
