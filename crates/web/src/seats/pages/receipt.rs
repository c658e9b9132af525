//! A request's private page. Whoever has its link may follow it, withdraw it and accept an offer.

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::Path;
use ventanilla_files::words::Message;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Command, Demand, RequestId, Round, Status};

use super::trail::Trail;
use crate::http::{Access, Form, Pace, Page, Routes, Trouble, Visit, Zone};
use crate::seats::card::{self, Card};
use crate::seats::rounds::Profile;
use crate::seats::{clerk, notes, read, refusals};

type Link = Path<(String, RequestId, String)>;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("/seats/{slug}/r/{id}/{key}", Access::Public, show)
        .post("/seats/{slug}/r/{id}/{key}", Access::Public, answer)
        .get("/seats/{slug}/r/{id}/{key}/live", Access::Public, follow)
}

#[derive(Template)]
#[template(path = "seats/receipt.html")]
struct Receipt<'a> {
    v: &'a Visit,
    form: &'a Form,
    zone: Zone,
    progress: Progress<'a>,
    roster: bool,
}

/// The part of the page that changes.
#[derive(Template)]
#[template(path = "seats/progress.html")]
struct Progress<'a> {
    v: &'a Visit,
    card: Card,
    demand: Demand,
    /// When serving will start, if it has not.
    waiting: Option<Message>,
    answer: Option<String>,
}

impl HtmlSafe for Progress<'_> {}

impl<'a> Progress<'a> {
    fn of(visit: &'a Visit, round: &Round, now: Moment, id: RequestId, key: &str) -> Result<Self, Trouble> {
        let card = opened(visit, round, id, key)?;
        let waiting = round.serving_has_started(now).err().map(|refusal| refusals::message(visit, round, refusal));
        Ok(Self { v: visit, demand: round.demand(&round.courses()[card.course_id]), card, waiting, answer: None })
    }

    /// Only a page that is over asks the database, since thousands may be live at once.
    async fn with_answer(mut self) -> Result<Self, Trouble> {
        if matches!(self.card.status, Status::Denied | Status::Cancelled) {
            self.answer = notes::answer(self.v, self.card.id).await?;
        }
        Ok(self)
    }
}

fn opened(visit: &Visit, round: &Round, id: RequestId, key: &str) -> Result<Card, Trouble> {
    let request = round.request(id).filter(|request| card::opens(visit, request, key));
    request.map(|request| Card::of(round, request)).ok_or_else(Trouble::not_found)
}

async fn page(visit: &Visit, form: &Form, id: RequestId, key: &str) -> Page {
    let Profile { roster, time_zone: zone, .. } = Profile::of(visit);
    let (progress, trail) = read(visit, |round, now| {
        let progress = Progress::of(visit, round, now, id, key)?;
        Ok((progress, round.request(id).filter(|_| !roster).map(|request| Trail::extended(visit, round, request))))
    })
    .await?;
    let mut progress = progress.with_answer().await?;
    progress.card.applicant = notes::applicant(visit, id).await?;
    let mut response = visit.form_page(&Receipt { v: visit, form, zone, progress, roster }, form)?;
    if let Some(trail) = trail {
        trail.keep(visit, &mut response);
    }
    Ok(response)
}

async fn show(visit: Visit, Path((_, id, key)): Link) -> Page {
    page(&visit, &Form::blank(&visit), id, &key).await
}

async fn follow(visit: Visit, Path((_, id, key)): Link) -> Page {
    read(&visit, |round, _| opened(&visit, round, id, &key)).await?;
    visit.live(visit.app.rounds.watch(visit.place().id), Pace::Calm, move |visit, watch| {
        let key = key.clone();
        async move {
            let progress = watch.read(|round, now| Progress::of(&visit, round, now, id, &key)).await??;
            progress.with_answer().await?.render().map_err(Trouble::internal)
        }
    })
}

async fn answer(visit: Visit, Path((_, id, key)): Link, form: Form) -> Page {
    let receipt = read(&visit, |round, _| opened(&visit, round, id, &key)).await?.receipt(&visit);
    let command = match form.value("action") {
        "accept" => Command::Accept(id),
        "withdraw" => Command::Withdraw(id),
        _ => return Err(Trouble::field("action", Message::new("field-invalid"))),
    };
    match clerk::run(&visit, form.origin, command).await {
        Ok(()) => visit.go(&visit.path(receipt)),
        Err(trouble) => page(&visit, &form.refused(trouble)?, id, &key).await,
    }
}
