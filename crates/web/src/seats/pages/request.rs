//! One request, as the office sees it and decides it.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::model::{AccountId, Desk};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_app::seats::access::{self, Reach};
use ventanilla_app::seats::actions::{self, RequestAction, Verb};
use ventanilla_app::seats::documents::DocumentState;
use ventanilla_app::seats::notes::{self, RosterFacts, Values};
use ventanilla_app::seats::office_notes::{self, OfficeNote};
use ventanilla_app::seats::profile::RoundProfile;
use ventanilla_app::seats::request_view::{RequestView, SeatView};
use ventanilla_app::seats::{filing, lookalikes, plans, read, refusals};
use ventanilla_app::{AppError, AppResult, Zone};
use ventanilla_rules::seats::round::{Comparison, Demand, Lack, Refusal, Request, RequestId, Round, Status};
use ventanilla_sheets::words::Message;

use super::documents::Slot;
use super::students::form::with_figures;
use crate::http::{Form, HandlerResult, Query, RequestContext, Routes, SecretLink};
use crate::seats::{ANY_OFFICER, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/requests/{id}", ANY_OFFICER, show).post(
        "/seats/{slug}/requests/{id}",
        ANY_OFFICER,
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
#[template(path = "seats/requests/request.html")]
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
    roster_values: Values,
    email: Option<String>,
    documents: Vec<Slot>,
    office_notes: Vec<OfficeNote>,
    /// A request whose document differs only in its hyphens.
    lookalike: Option<RequestId>,
}

impl Sheet<'_> {
    /// Whether the officer has just tried to decide it.
    fn was_sent_a_decision(&self) -> bool {
        matches!(self.form.value("action"), "grant" | "deny" | "hold" | "turn_away")
    }

    /// The verified figures that confirming could replace. If the request has the same, they matter only once the officer
    /// has typed others.
    fn twin_at_risk(&self) -> Option<&RequestView> {
        let was_sent = self.form.value("action") == "confirm";
        self.choices.verified_twin.as_ref().filter(|twin| was_sent || !twin.figures.agrees_with(self.view.figures))
    }

    /// The answers that could be changed to what is required. A roster's values are mended in the roster.
    fn amendable(&self) -> Vec<(&String, &String)> {
        let is_answer = |column: &String| self.roster_values.iter().all(|(title, _)| title != column);
        let required = self.view.missing.iter().filter_map(|lack| match lack {
            Lack::Value { column, wanted, comparison: Comparison::Is } if is_answer(column) => Some((column, wanted)),
            _ => None,
        });
        required.flat_map(|(column, wanted)| wanted.iter().map(move |value| (column, value))).collect()
    }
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
    /// What granting it would do to this student's other requests, or to those on hold.
    warnings: Vec<Message>,
    /// The student's live requests, most important first, if they have several.
    theirs: Vec<RequestView>,
    verified_twin: Option<RequestView>,
    /// Cancelling the change would add a seat to the student's old group.
    old_seat_is_taken: bool,
}

impl Choices {
    fn of(ctx: &RequestContext, round: &Round, request: &Request) -> AppResult<Self> {
        let (course, refusal) = (&round.courses()[request.course], round.prospect(request).err());
        let seats = round.grantable(request);
        let named = seats.iter().map(|seat| SeatView::of(round, *seat)).filter(|seat| !seat.name.is_empty());
        let reach = Reach::of(ctx);
        let live = || reach.requests_beside(round, request).filter(|other| other.status.is_live());
        let twin =
            actions::verified_twins(round, &reach, request).min_by_key(|it| it.figures.agrees_with(request.figures));
        Ok(Self {
            warnings: seats.iter().flat_map(|seat| plans::warnings(round, &reach, request, *seat, |_| 1)).collect(),
            theirs: live().filter(|_| live().count() > 1).map(|other| RequestView::of(round, other)).collect(),
            verified_twin: twin.map(|twin| RequestView::of(round, twin)),
            old_seat_is_taken: round.old_seat_is_taken(request),
            demand: round.demand(course),
            is_first: round.pending(Some(course)).next().map(Request::id) == Some(request.id()),
            groups: named.map(|seat| (seat.label(), Vec::from_iter(seat.describe(ctx.words)).join(" + "))).collect(),
            can_turn_away: matches!(refusal, Some(Refusal::NoSeat(_) | Refusal::AlreadySeated)),
            obstacle: refusal.map(|refusal| refusals::message(ctx, round, refusal)).transpose()?,
        })
    }
}

async fn page(
    ctx: &RequestContext,
    form: Form,
    refusal: Option<AppError>,
    id: RequestId,
    query: &RequestQuery,
) -> HandlerResult {
    let (mut view, choices) = read(ctx, |round, _| {
        let request = access::request(ctx, round, id)?;
        Ok((RequestView::of(round, request), Choices::of(ctx, round, request)?))
    })
    .await?;
    view.applicant = notes::applicant(ctx, id).await?;

    let figures = with_figures(ctx, Form::blank(ctx), choices.verified_twin.as_ref().unwrap_or(&view).figures);
    let figures = figures.editing(actions::figures_version(view.figures));
    let form = match refusal {
        Some(error) if form.value("action") == "confirm" => form.refused_edit(error, figures)?,
        Some(error) => form.refused(error)?.beside(figures),
        None => figures,
    };
    let holder = match view.status {
        Status::Open { officer, .. } if officer != actions::officer(ctx) => {
            AccountNames::read(ctx).await?.get(AccountId(officer)).map(str::to_owned)
        }
        _ => None,
    };
    let member = filing::member(ctx, view.applicant.document.as_str()).await?;
    let facts = member.map(|member| member.facts::<RosterFacts>()).transpose().map_err(AppError::from)?;
    let link = || SecretLink::new(ctx, Message::new("seats-hand-link"), ctx.link_to(&view.receipt(ctx)));
    let sheet = Sheet {
        ctx,
        form: &form,
        here: paths::with_course(ctx, &format!("/requests/{id}"), &query.course),
        zone: RoundProfile::of(ctx)?.time_zone,
        link: query.link.then(link),
        answer: notes::answer(ctx, id).await?.filter(|_| view.has_answer()),
        roster_values: facts.unwrap_or_default().values,
        email: notes::email(ctx, id).await?,
        documents: Slot::all(ctx, &view, true).await?,
        office_notes: office_notes::of(ctx, id).await?,
        lookalike: lookalikes::of(ctx, id).await?,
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
    page(&ctx, Form::blank(&ctx), None, id, &query).await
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
        actions::act(&ctx, form.write_ctx, form.seen(), id, input).await.map(|()| verb)
    };
    let here = format!("/requests/{id}");
    let office = |done: &str| {
        let path = paths::with_course(&ctx, "/serve", &query.course);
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
        Ok(_) => ctx.done(&paths::with_course(&ctx, &here, &query.course), "saved"),
        Err(error) => page(&ctx, form, Some(error), id, &query).await,
    }
}
