//! What the office does with requests, one at a time.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::fields::MAX_REASON_CHARS;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::Standing;
use ventanilla_rules::seats::round::{Command, Event, Figures, Officer, Request, RequestId, Resolution, Round};
use ventanilla_store::{Actor, Origin};

use super::clerk::{self, Clerk};
use super::{filing, notes};
use crate::http::check::{self, Check};
use crate::http::{Trouble, Visit};

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct NextRequest {
    /// Serve this course only.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) course: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct RequestAction {
    #[schema(inline)]
    pub(super) action: Verb,
    /// Needed to deny, to cancel, and to take a request out of order.
    #[serde(default)]
    pub(super) reason: String,
    /// For `grant`. If left out, the best group that fits.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) group: Option<String>,
    /// For `confirm`: the true figures.
    pub(super) credits: Option<i64>,
    pub(super) weighted_sum: Option<String>,
    #[serde(default)]
    pub(super) first_term: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verb {
    Take,
    Grant,
    Deny,
    TurnAway,
    Hold,
    Release,
    Cancel,
    Withdraw,
    Accept,
    Confirm,
    Relink,
}

pub(super) fn officer(visit: &Visit) -> Officer {
    if let Actor::Account(account) = visit.actor { account } else { 0 }
}

/// Opens the next request for the visitor, and gives its number and its course.
pub(super) async fn take_next(
    visit: &Visit,
    origin: Origin,
    NextRequest { course }: NextRequest,
) -> Result<Option<(RequestId, String)>, Trouble> {
    clerk::write(visit, origin, |clerk| {
        let events = clerk.run(Command::TakeNext { officer: officer(clerk.visit), course })?;
        let taken = events.first().and_then(Event::request).and_then(|id| clerk.round().request(id));
        Ok(taken.map(|request| (request.id(), clerk.round().courses()[request.course].code.clone())))
    })
    .await
}

pub(super) async fn act(
    visit: &Visit,
    origin: Origin,
    request: RequestId,
    input: RequestAction,
) -> Result<(), Trouble> {
    let mut check = Check::default();
    let reason = match input.action {
        Verb::Deny | Verb::Cancel => check::required(&input.reason, MAX_REASON_CHARS),
        _ => check::text(&input.reason, MAX_REASON_CHARS),
    };
    let reason = check.field("reason", reason);
    let standing = (input.action == Verb::Confirm)
        .then(|| filing::standing(&mut check, input.credits, input.weighted_sum.as_deref(), input.first_term));
    let reason = check.finish(reason)?;

    let (officer, document) = (officer(visit), notes::applicant(visit, request).await?.document);
    let resolve = move |resolution| Command::Resolve { officer, request, resolution };
    clerk::write(visit, origin, move |clerk| {
        let found = clerk.round().request(request).ok_or_else(Trouble::not_found)?;
        let command = match input.action {
            Verb::Take => Command::Take { officer, request, has_reason: !reason.is_empty() },
            Verb::Grant => resolve(Resolution::Grant(group_named(clerk.round(), found, input.group.as_deref())?)),
            Verb::Deny => resolve(Resolution::Deny),
            Verb::TurnAway => resolve(Resolution::TurnAway),
            Verb::Hold => resolve(Resolution::Hold),
            Verb::Release => Command::Release(request),
            Verb::Cancel => Command::Cancel(request),
            Verb::Withdraw => Command::Withdraw(request),
            Verb::Accept => Command::Accept(request),
            Verb::Relink => Command::Relink(request),
            Verb::Confirm => return confirm(clerk, request, standing.flatten()),
        };
        clerk.run_because(command, &reason, Some(&document)).map(drop)
    })
    .await
}

fn group_named(round: &Round, request: &Request, name: Option<&str>) -> Result<Option<usize>, Trouble> {
    let Some(name) = name else { return Ok(None) };
    let group = round.wanted(request).iter().find(|group| round.groups()[**group].plan.name == name);
    let unknown = || Trouble::field("group", Message::new("seats-refused-group").with("group", name));
    group.map(|group| Some(*group)).ok_or_else(unknown)
}

/// Figures are the student's, so their other requests in line get the same.
fn confirm(clerk: &mut Clerk<'_, '_>, id: RequestId, standing: Option<Standing>) -> Result<(), Trouble> {
    let request = clerk.round().request(id).ok_or_else(Trouble::not_found)?;
    let figures = Figures { standing, tier: request.figures.tier, unverified: false };
    let others = clerk.round().requests_of(request.student).filter(|other| other.status.is_in_line());
    let requests: Vec<RequestId> = [id].into_iter().chain(others.map(Request::id)).collect();
    requests.into_iter().try_for_each(|request| clerk.run(Command::Correct { request, figures }).map(drop))
}
