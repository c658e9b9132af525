//! Results that are previewed before they happen: a step for one course, or the allocation of the whole round.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_rules::seats::allocation::{self, Allocation, Change, Outcome};
use ventanilla_rules::seats::round::{
    Command, CourseId, Draft, Event, GroupId, Plan, Refusal, Request, RequestId, Round, Seat, Step,
};
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::access::{self, Reach};
use super::request_view::{self, RequestView};
use super::{refusals, screening, writer};
use crate::{AppError, AppResult, Context};

/// A request and its outcome, or no outcome if it is closed as a repeat.
pub type Decision = (RequestId, Option<Outcome>);

/// A decision in words.
pub struct Planned {
    pub view: RequestView,
    /// The names of its groups, if it gets a seat.
    pub group: Option<String>,
    explanation: Vec<Message>,
}

pub struct AllocationPlan {
    pub draft: Draft,
    pub allocation: Allocation,
}

#[derive(Deserialize, ToSchema)]
pub struct Publication {
    /// As the preview gave it.
    version: u64,
    /// The office has checked the figures that students typed, for all who get a seat.
    #[serde(default)]
    confirm_figures: bool,
}

pub async fn allocate(ctx: &Context) -> AppResult<Arc<AllocationPlan>> {
    let (round, own) = (super::snapshot(ctx).await?, ctx.clone());
    let allocate = move || {
        let draft = round.draft().map_err(|why| refusals::error(&own, &round, why))?;
        drop(round);
        Ok(Arc::new(AllocationPlan { allocation: draft.allocate(), draft }))
    };
    ctx.app.run_blocking(allocate).await?
}

/// Who would end otherwise if `group` had `extra` more seats.
pub async fn what_if(
    ctx: &Context,
    allocated: Arc<AllocationPlan>,
    group: GroupId,
    extra: u32,
) -> AppResult<Vec<Change>> {
    if group >= allocated.draft.groups.len() {
        return Err(AppError::not_found());
    }
    let work = move || {
        let AllocationPlan { draft, allocation } = &*allocated;
        allocation::what_if(&draft.groups, &draft.students, allocation, &[(group, extra)])
    };
    ctx.app.run_blocking(work).await
}

pub async fn publish(ctx: &Context, write_ctx: WriteContext, input: Publication) -> AppResult<()> {
    let Publication { version, confirm_figures } = input;
    carry_out(ctx, write_ctx, version, move |plan| Command::Publish { plan, confirm_figures }).await
}

/// Allocates again outside the round's lock. The write only checks that the round is still at the previewed version.
pub(super) async fn carry_out(
    ctx: &Context,
    write_ctx: WriteContext,
    version: u64,
    command: impl Fn(Plan) -> Command + Send + 'static,
) -> AppResult<()> {
    // If an earlier change of requirements was cut short, this completes it, and the preview is then out of date.
    screening::rescreen(ctx, Default::default()).await?;
    let round = super::snapshot(ctx).await?;
    let allocate = move || {
        let draft = if round.version() == version { round.draft() } else { Err(Refusal::Changed) };
        draft.map(|draft| draft.plan(&draft.allocate()))
    };
    let plan = ctx.app.run_blocking(allocate).await?;
    writer::write_whole(ctx, write_ctx, move |writer| {
        let plan = plan.clone().map_err(|refusal| refusals::error(writer.ctx, writer.round(), refusal))?;
        writer.run(command(plan)).map(drop)
    })
    .await
}

impl AllocationPlan {
    /// In order of turn.
    pub fn results(&self) -> Vec<Decision> {
        let outcomes = self.draft.outcomes(&self.allocation).into_iter().map(|(id, outcome)| (id, Some(outcome)));
        outcomes.chain(self.draft.repeated.iter().map(|id| (*id, None))).collect()
    }
}

/// What one event of a previewed step decides.
pub fn decision(event: Event) -> Option<Decision> {
    match event {
        Event::Granted { request, seat } => Some((request, Some(Outcome { seat: Some(seat), ..Outcome::default() }))),
        Event::TurnedAway { request, outcome } => Some((request, Some(outcome))),
        other => other.request().map(|request| (request, None)),
    }
}

/// What giving a request this seat would cost its student or those on hold. `given` counts a group's seats, with this one.
pub fn warnings(
    round: &Round,
    reach: &Reach,
    request: &Request,
    seat: Seat,
    given: impl Fn(GroupId) -> u32,
) -> Vec<Message> {
    let about = |id| Message::new(id).with("seat", result(Some(&round.seat_name(seat)))).with("number", request.id());
    let costs = round.would_cost(request, seat).into_iter().filter_map(|other| round.request(other));
    let costs = costs.map(|other| &round.courses()[other.course]).filter(|course| reach.covers(course));
    let costs = costs.map(|course| about("seats-would-cost").with("course", course.name()));
    let held = BTreeSet::from_iter(seat.groups().flat_map(|group| round.held_ahead(request, group, given(group))));
    let held = held.into_iter().map(|other| about("seats-held-ahead").with("held", other));
    costs.chain(held).collect()
}

pub fn gives_seat((_, outcome): &Decision) -> bool {
    outcome.as_ref().is_some_and(|outcome| outcome.seat.is_some())
}

pub async fn describe(ctx: &Context, decisions: Vec<Decision>) -> AppResult<Vec<Planned>> {
    let round = super::snapshot(ctx).await?;
    let spell = |(id, outcome): Decision| {
        let repeat = || vec![Message::new("seats-verdict-repeated")];
        Ok(Planned {
            view: RequestView::find(&round, id)?,
            group: outcome.as_ref().and_then(|outcome| outcome.seat).map(|seat| round.seat_name(seat)),
            explanation: outcome.map_or_else(repeat, |outcome| request_view::explain(&round, &outcome)),
        })
    };
    let mut planned: Vec<Planned> = decisions.into_iter().map(spell).collect::<AppResult<_>>()?;
    request_view::load_applicants(ctx, planned.iter_mut().map(|planned| &mut planned.view).collect::<Vec<_>>()).await?;
    Ok(planned)
}

impl Planned {
    /// What the student will be told.
    pub fn why(&self, ctx: &Context) -> String {
        self.explanation.iter().map(|sentence| ctx.say(sentence)).collect::<Vec<_>>().join(" ")
    }
}

/// A seat in the group with this name, or none.
pub fn result(group: Option<&str>) -> Message {
    match group {
        None => Message::new("seats-result-none"),
        Some("") => Message::new("seats-result-seat"),
        Some(name) => Message::new("seats-result-group").with("name", name),
    }
}

/// What the officer approved, after the preview of a step.
#[derive(Deserialize)]
pub struct StepApproval {
    previewed: u64,
    #[serde(default)]
    confirm_figures: bool,
}

pub async fn take_step(
    ctx: &Context,
    write_ctx: WriteContext,
    course: CourseId,
    step: Step,
    approval: StepApproval,
) -> AppResult<()> {
    let StepApproval { previewed, confirm_figures } = approval;
    writer::write(ctx, write_ctx, move |writer| {
        let course = access::course(writer.ctx, writer.round(), course)?.code.clone();
        writer.run(Command::Bulk { course, step, previewed, confirm_figures }).map(drop)
    })
    .await
}
