//! What the registrar has to enter or remove, and the exports.

use askama::Template;
use axum::response::IntoResponse;
use serde::Deserialize;
use ventanilla_files::export::{Cell, Listing};
use ventanilla_rules::seats::round::{Command, Request, RequestId, Status};

use crate::http::{Download, Form, Page, Query, Routes, Trouble, Visit};
use crate::seats::card::{self, Card};
use crate::seats::listing::titled;
use crate::seats::{OFFICE, clerk, read};

const SHOWN: usize = 500;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("/seats/{slug}/registrar", OFFICE, show)
        .post("/seats/{slug}/registrar", OFFICE, mark)
        .get("/seats/{slug}/export.csv", OFFICE, csv)
        .get("/seats/{slug}/export.xlsx", OFFICE, xlsx)
}

#[derive(Template)]
#[template(path = "seats/registrar.html")]
struct Tasks<'a> {
    v: &'a Visit,
    total: usize,
    entered: usize,
    cards: Vec<Card>,
}

impl Tasks<'_> {
    /// The field of [`Marks`] that says that a request's task is done.
    fn task(&self, card: &Card) -> &'static str {
        if card.entered { "removed" } else { "entered" }
    }
}

/// How many requests `keep` accepts, and the first `most` of them by course.
async fn cards(visit: &Visit, keep: fn(&Request) -> bool, most: usize) -> Result<(usize, Vec<Card>), Trouble> {
    let (total, mut cards) = read(visit, |round, _| {
        let mut kept: Vec<&Request> = round.requests().iter().filter(|request| keep(request)).collect();
        kept.sort_by_key(|request| (&round.courses()[request.course].code, request.status.seat()));
        Ok((kept.len(), kept.into_iter().take(most).map(|request| Card::of(round, request)).collect::<Vec<_>>()))
    })
    .await?;
    card::name_all(visit, &mut cards).await?;
    Ok((total, cards))
}

async fn show(visit: Visit) -> Page {
    let (total, cards) = cards(&visit, Request::awaits_registrar, SHOWN).await?;
    let entered =
        read(&visit, |round, _| Ok(round.requests().iter().filter(|request| request.entered).count())).await?;
    visit.page(&Tasks { v: &visit, total, entered, cards })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Marks {
    entered: Vec<RequestId>,
    removed: Vec<RequestId>,
}

async fn mark(visit: Visit, form: Form) -> Page {
    let Marks { entered, removed } = form.parse()?;
    let count = entered.len() + removed.len();
    let marks = entered.into_iter().map(|id| (id, true)).chain(removed.into_iter().map(|id| (id, false)));
    clerk::write(&visit, form.origin, move |clerk| {
        marks
            .into_iter()
            .try_for_each(|(request, entered)| clerk.run(Command::MarkEntered { request, entered }).map(drop))
    })
    .await?;
    visit.done(&visit.path(format!("/registrar?n={count}")), "seats-marked")
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scope {
    /// Every request, and not only those that concern the registrar.
    all: bool,
}

async fn csv(visit: Visit, Query(scope): Query<Scope>) -> Page {
    export(visit, scope, |name, listing| Download::csv(name, |out| listing.write_csv(out))).await
}

async fn xlsx(visit: Visit, Query(scope): Query<Scope>) -> Page {
    export(visit, scope, |name, listing| Download::xlsx(name, &[listing])).await
}

async fn export(visit: Visit, scope: Scope, write: fn(&str, Listing<'_>) -> Result<Download, Trouble>) -> Page {
    let is_seat = |request: &Request| request.entered || matches!(request.status, Status::Granted { .. });
    let (_, cards) = cards(&visit, if scope.all { |_| true } else { is_seat }, usize::MAX).await?;
    let (name, own) =
        (format!("{}-{}", if scope.all { "requests" } else { "seats" }, visit.place().slug), visit.clone());
    let columns = [
        "number", "document", "name", "course", "title", "group", "status", "entered", "credits", "sum", "pappi",
        "reason",
    ];
    let build = move || write(&name, titled(&own, &columns, cards.into_iter().map(|card| row(&own, card)).collect()));
    Ok(visit.app.limits.heavy(build).await??.into_response())
}

fn row(visit: &Visit, card: Card) -> Vec<Cell<'static>> {
    let (group, status) = (card.group().map(str::to_owned), visit.say(card.state()));
    vec![
        card.id.into(),
        card.applicant.document.into(),
        card.applicant.name.into(),
        card.course.into(),
        card.title.into(),
        group.into(),
        status.into(),
        visit.t(if card.entered { "seats-yes" } else { "seats-no" }).to_string().into(),
        card.figures.standing.map(|standing| u32::from(standing.credits().get())).into(),
        card.figures.standing.map(|standing| standing.weighted_sum()).into(),
        card.pappi.into(),
        card.applicant.reason.into(),
    ]
}
