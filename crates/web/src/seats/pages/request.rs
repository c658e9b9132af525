//! One request, as the office sees it and decides it.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::seats::actions::{self, RequestAction, Verb};
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::rounds::RoundProfile;
use ventanilla_app::seats::{notes, read, refusals};
use ventanilla_app::{AppError, AppResult, Zone};
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Demand, Refusal, Request, RequestId, Round, Status};
use ventanilla_store::places::Desk;
use ventanilla_store::{AccountId, accounts};

use super::form::with_figures;
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, SecretLink};
use crate::seats::{OFFICE, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/requests/{id}", OFFICE, show).post(
        "/seats/{slug}/requests/{id}",
        OFFICE,
        act,
    )
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RequestQuery {
    /// The course being served, to go back to.
    course: String,
    /// Whether to show the student's private link.
    link: bool,
}

#[derive(Template)]
#[template(path = "seats/request.html")]
struct Sheet<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    /// Where the page's forms go.
    here: String,
    zone: Zone,
    view: RequestView,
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
    fn of(ctx: &RequestContext, round: &Round, request: &Request) -> AppResult<Self> {
        let (course, refusal) = (&round.courses()[request.course], round.prospect(request).err());
        let plans = round.grantable(request).into_iter().map(|group| &round.groups()[group].plan);
        let named = plans.filter(|plan| !plan.name.is_empty());
        Ok(Self {
            demand: round.demand(course),
            is_first: round.pending(Some(course)).next().map(Request::id) == Some(request.id()),
            groups: named.map(|plan| (plan.name.clone(), request_view::describe_group(plan, ctx.words))).collect(),
            can_turn_away: matches!(refusal, Some(Refusal::NoSeat(_) | Refusal::AlreadySeated)),
            obstacle: refusal.map(|refusal| refusals::message(ctx, round, refusal)).transpose()?,
        })
    }
}

async fn page(ctx: &RequestContext, mut form: Form, id: RequestId, query: &RequestQuery) -> HandlerResult {
    let (mut view, choices) = read(ctx, |round, _| {
        let request = round.request(id).ok_or_else(AppError::not_found)?;
        Ok((RequestView::of(round, request), Choices::of(ctx, round, request)?))
    })
    .await?;
    view.applicant = notes::applicant(ctx, id).await?;

    if form.value("action") != "confirm" {
        form = with_figures(ctx, form, view.figures);
    }
    let holder = match view.status {
        Status::Open { officer, .. } if officer != actions::officer(ctx) => {
            Some(accounts::get(&ctx.app.store, AccountId(officer)).await?.name)
        }
        _ => None,
    };
    let link = || SecretLink::new(ctx, Message::new("seats-hand-link"), ctx.link(view.receipt(ctx)));
    let sheet = Sheet {
        ctx,
        form: &form,
        here: paths::with_course(ctx, &format!("/requests/{id}"), &query.course),
        zone: RoundProfile::of(ctx)?.time_zone,
        link: query.link.then(link),
        answer: notes::answer(ctx, id).await?,
        view,
        choices,
        holder,
    };
    ctx.form_page(&sheet, &form)
}

async fn show(
    ctx: RequestContext,
    Path((_, id)): Path<(String, RequestId)>,
    Query(query): Query<RequestQuery>,
) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), id, &query).await
}

async fn act(
    ctx: RequestContext,
    Path((_, id)): Path<(String, RequestId)>,
    Query(query): Query<RequestQuery>,
    form: Form,
) -> HandlerResult {
    let acted = async {
        let input: RequestAction = form.parse()?;
        let verb = input.action;
        actions::act(&ctx, form.write_ctx, id, input).await.map(|()| verb)
    };
    let here = format!("/requests/{id}");
    let office = |done: &str| {
        let path = paths::with_course(&ctx, "/office", &query.course);
        ctx.done(&format!("{path}{}n={id}", if query.course.is_empty() { '?' } else { '&' }), done)
    };
    match acted.await {
        Ok(Verb::Grant) => office("seats-granted"),
        Ok(Verb::Deny) => office("seats-denied"),
        Ok(Verb::TurnAway) => office("seats-turned-away"),
        Ok(Verb::Hold) => office("seats-held"),
        Ok(Verb::Release) => office("seats-released"),
        Ok(Verb::Take) => ctx.redirect(&paths::with_course(&ctx, &here, &query.course)),
        Ok(Verb::Relink) => ctx.redirect(&ctx.path(here + "?link=true")),
        Ok(Verb::Cancel | Verb::Withdraw | Verb::Accept | Verb::Confirm) => {
            ctx.done(&paths::with_course(&ctx, &here, &query.course), "saved")
        }
        Err(error) => page(&ctx, form.refused(error)?, id, &query).await,
    }
}
