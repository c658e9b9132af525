//! What the office does with requests, one at a time.

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::seats::fields::MAX_REASON_CHARS;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::Standing;
use ventanilla_rules::seats::round::{Command, Event, Figures, Officer, Request, RequestId, Resolution, Round};
use ventanilla_store::{Actor, WriteContext};

use super::writer::{self, RoundWriter};
use super::{filing, notes};
use crate::check::{self, Check};
use crate::{AppError, AppResult, Context};

#[derive(Default, Deserialize, ToSchema)]
pub struct NextRequest {
    /// Serve this course only.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub course: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct RequestAction {
    #[schema(inline)]
    pub action: Verb,
    /// Needed to deny, to cancel, and to take a request out of order.
    #[serde(default)]
    pub reason: String,
    /// For `grant`. If left out, the best group that fits.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub group: Option<String>,
    /// For `confirm`: the true figures.
    pub credits: Option<i64>,
    pub weighted_sum: Option<String>,
    #[serde(default)]
    pub first_term: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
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

pub fn officer(ctx: &Context) -> Officer {
    if let Actor::Account(account) = ctx.actor { account.0 } else { 0 }
}

/// Opens the next request for the visitor, and gives its number and its course.
pub async fn take_next(
    ctx: &Context,
    write_ctx: WriteContext,
    NextRequest { course }: NextRequest,
) -> AppResult<Option<(RequestId, String)>> {
    writer::write(ctx, write_ctx, |writer| {
        let events = writer.run(Command::TakeNext { officer: officer(writer.ctx), course })?;
        let taken = events.first().and_then(Event::request).and_then(|id| writer.round().request(id));
        Ok(taken.map(|request| (request.id(), writer.round().courses()[request.course].code.clone())))
    })
    .await
}

pub async fn act(ctx: &Context, write_ctx: WriteContext, request: RequestId, input: RequestAction) -> AppResult<()> {
    let mut check = Check::default();
    let reason = match input.action {
        Verb::Deny | Verb::Cancel => check::required(&input.reason, MAX_REASON_CHARS),
        _ => check::text(&input.reason, MAX_REASON_CHARS),
    };
    let reason = check.field("reason", reason);
    let standing = (input.action == Verb::Confirm)
        .then(|| filing::standing(&mut check, input.credits, input.weighted_sum.as_deref(), input.first_term));
    let reason = check.finish(reason)?;

    let (officer, document) = (officer(ctx), notes::applicant(ctx, request).await?.document);
    let resolve = move |resolution| Command::Resolve { officer, request, resolution };
    writer::write(ctx, write_ctx, move |writer| {
        let found = writer.round().request(request).ok_or_else(AppError::not_found)?;
        let command = match input.action {
            Verb::Take => Command::Take { officer, request, has_reason: !reason.is_empty() },
            Verb::Grant => resolve(Resolution::Grant(group_named(writer.round(), found, input.group.as_deref())?)),
            Verb::Deny => resolve(Resolution::Deny),
            Verb::TurnAway => resolve(Resolution::TurnAway),
            Verb::Hold => resolve(Resolution::Hold),
            Verb::Release => Command::Release(request),
            Verb::Cancel => Command::Cancel(request),
            Verb::Withdraw => Command::Withdraw(request),
            Verb::Accept => Command::Accept(request),
            Verb::Relink => Command::Relink(request),
            Verb::Confirm => return confirm(writer, request, standing.flatten()),
        };
        writer.run_because(command, &reason, Some(&document)).map(drop)
    })
    .await
}

fn group_named(round: &Round, request: &Request, name: Option<&str>) -> AppResult<Option<usize>> {
    let Some(name) = name else { return Ok(None) };
    let group = round.wanted(request).iter().find(|group| round.groups()[**group].plan.name == name);
    let unknown = || AppError::field("group", Message::new("seats-refused-group").with("group", name));
    group.map(|group| Some(*group)).ok_or_else(unknown)
}

/// Figures are the student's, so their other requests in line get the same.
fn confirm(writer: &mut RoundWriter<'_, '_>, id: RequestId, standing: Option<Standing>) -> AppResult<()> {
    let request = writer.round().request(id).ok_or_else(AppError::not_found)?;
    let figures = Figures { standing, tier: request.figures.tier, unverified: false };
    let others = writer.round().requests_of(request.student).filter(|other| other.status.is_in_line());
    let requests: Vec<RequestId> = [id].into_iter().chain(others.map(Request::id)).collect();
    requests.into_iter().try_for_each(|request| writer.run(Command::Correct { request, figures }).map(drop))
}

/// Records which requests the registrar has entered, or has removed.
pub async fn mark_entered(
    ctx: &Context,
    write_ctx: WriteContext,
    entered: Vec<RequestId>,
    removed: Vec<RequestId>,
) -> AppResult<()> {
    let marks = entered.into_iter().map(|id| (id, true)).chain(removed.into_iter().map(|id| (id, false)));
    writer::write(ctx, write_ctx, move |writer| {
        marks
            .into_iter()
            .try_for_each(|(request, entered)| writer.run(Command::MarkEntered { request, entered }).map(drop))
    })
    .await
}

/// The signed-in student puts one of their requests ahead of the one before it.
pub async fn move_up(ctx: &Context, write_ctx: WriteContext, request: RequestId) -> AppResult<()> {
    let student = ctx.student().map(|document| notes::student_key(ctx, document));
    writer::write(ctx, write_ctx, move |writer| {
        writer
            .round()
            .request(request)
            .filter(|found| Some(found.student) == student)
            .ok_or_else(AppError::not_found)?;
        writer.run(Command::MoveUp(request)).map(drop)
    })
    .await
}
