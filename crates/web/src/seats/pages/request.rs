//! One request, as the office sees it and decides it.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Demand, Refusal, Request, RequestId, Round, Status};
use ventanilla_store::accounts;

use super::form::with_figures;
use super::office::scoped;
use crate::http::{Form, Page, Query, Routes, Trouble, Visit, Zone};
use crate::people::SecretLink;
use crate::seats::actions::{self, RequestAction, Verb};
use crate::seats::card::{self, Card};
use crate::seats::rounds::Profile;
use crate::seats::{OFFICE, notes, read, refusals};

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("/seats/{slug}/requests/{id}", OFFICE, show).post("/seats/{slug}/requests/{id}", OFFICE, act)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Context {
    /// The course being served, to go back to.
    course: String,
    /// Whether to show the student's private link.
    link: bool,
}

#[derive(Template)]
#[template(path = "seats/request.html")]
struct Sheet<'a> {
    v: &'a Visit,
    form: &'a Form,
    /// Where the page's forms go.
    here: String,
    zone: Zone,
    card: Card,
    choices: Choices,
    /// Who has the request open, unless it is the visitor.
    holder: Option<String>,
    answer: Option<String>,
    link: Option<SecretLink>,
}

/// What the rules would allow.
struct Choices {
    demand: Demand,
    is_first: bool,
    /// The groups that could be granted, as the options of a list.
    groups: Vec<(String, String)>,
    /// Why there is none.
    obstacle: Option<Message>,
    can_turn_away: bool,
}

impl Choices {
    fn of(visit: &Visit, round: &Round, request: &Request) -> Self {
        let (course, refusal) = (&round.courses()[request.course], round.prospect(request).err());
        let plans = round.grantable(request).into_iter().map(|group| &round.groups()[group].plan);
        let named = plans.filter(|plan| !plan.name.is_empty());
        Self {
            demand: round.demand(course),
            is_first: round.pending(Some(course)).next().map(Request::id) == Some(request.id()),
            groups: named.map(|plan| (plan.name.clone(), card::describe_group(plan, visit.words))).collect(),
            can_turn_away: matches!(refusal, Some(Refusal::NoSeat(_) | Refusal::AlreadySeated)),
            obstacle: refusal.map(|refusal| refusals::message(visit, round, refusal)),
        }
    }
}

async fn page(visit: &Visit, mut form: Form, id: RequestId, context: &Context) -> Page {
    let (mut card, choices) = read(visit, |round, _| {
        let request = round.request(id).ok_or_else(Trouble::not_found)?;
        Ok((Card::of(round, request), Choices::of(visit, round, request)))
    })
    .await?;
    card.applicant = notes::applicant(visit, id).await?;

    if form.value("action") != "confirm" {
        form = with_figures(visit, form, card.figures);
    }
    let holder = match card.status {
        Status::Open { officer, .. } if officer != actions::officer(visit) => {
            Some(accounts::get(&visit.app.store, officer).await?.name)
        }
        _ => None,
    };
    let link = || SecretLink::new(visit, Message::new("seats-hand-link"), visit.link(card.receipt(visit)));
    let sheet = Sheet {
        v: visit,
        form: &form,
        here: scoped(visit, &format!("/requests/{id}"), &context.course),
        zone: Profile::of(visit).time_zone,
        link: context.link.then(link),
        answer: notes::answer(visit, id).await?,
        card,
        choices,
        holder,
    };
    visit.form_page(&sheet, &form)
}

async fn show(visit: Visit, Path((_, id)): Path<(String, RequestId)>, Query(context): Query<Context>) -> Page {
    page(&visit, Form::blank(&visit), id, &context).await
}

async fn act(
    visit: Visit,
    Path((_, id)): Path<(String, RequestId)>,
    Query(context): Query<Context>,
    form: Form,
) -> Page {
    let acted = async {
        let input: RequestAction = form.parse()?;
        let verb = input.action;
        actions::act(&visit, form.origin, id, input).await.map(|()| verb)
    };
    let here = format!("/requests/{id}");
    let office = |done: &str| {
        let path = scoped(&visit, "/office", &context.course);
        visit.done(&format!("{path}{}n={id}", if context.course.is_empty() { '?' } else { '&' }), done)
    };
    match acted.await {
        Ok(Verb::Grant) => office("seats-granted"),
        Ok(Verb::Deny) => office("seats-denied"),
        Ok(Verb::TurnAway) => office("seats-turned-away"),
        Ok(Verb::Hold) => office("seats-held"),
        Ok(Verb::Release) => office("seats-released"),
        Ok(Verb::Take) => visit.go(&scoped(&visit, &here, &context.course)),
        Ok(Verb::Relink) => visit.go(&visit.path(here + "?link=true")),
        Ok(Verb::Cancel | Verb::Withdraw | Verb::Accept | Verb::Confirm) => {
            visit.done(&scoped(&visit, &here, &context.course), "saved")
        }
        Err(trouble) => page(&visit, form.refused(trouble)?, id, &context).await,
    }
}
