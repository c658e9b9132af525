//! Results that are previewed before they happen: a step for one course, or the allocation of the whole round.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::export::Listing;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::allocation::{self, Allocation, Change, Outcome};
use ventanilla_rules::seats::round::{Command, Draft, Event, GroupId, Refusal, RequestId};
use ventanilla_store::Origin;

use super::card::{self, Card};
use super::listing::titled;
use super::{clerk, refusals};
use crate::http::{Trouble, Visit};

/// A request and its outcome, or no outcome if it is closed as a repeat.
pub(super) type Decision = (RequestId, Option<Outcome>);

/// A decision in words.
pub(super) struct Planned {
    pub(super) card: Card,
    /// The name of the group, if it gets a seat.
    pub(super) group: Option<String>,
    explanation: Vec<Message>,
}

pub(super) struct Worked {
    pub(super) draft: Draft,
    pub(super) allocation: Allocation,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Publication {
    /// As the preview gave it.
    version: u64,
    /// The office has checked the figures that students typed, for all who get a seat.
    #[serde(default)]
    confirm_figures: bool,
}

pub(super) async fn allocate(visit: &Visit) -> Result<Arc<Worked>, Trouble> {
    let draft =
        super::read(visit, |round, _| round.draft().map_err(|why| refusals::trouble(visit, round, why))).await?;
    off_runtime(visit, move || Ok(Arc::new(Worked { allocation: draft.allocate()?, draft }))).await
}

/// Who would end otherwise if `group` had `extra` more seats.
pub(super) async fn what_if(
    visit: &Visit,
    worked: Arc<Worked>,
    group: GroupId,
    extra: u32,
) -> Result<Vec<Change>, Trouble> {
    if group >= worked.draft.groups.len() {
        return Err(Trouble::not_found());
    }
    off_runtime(visit, move || {
        let Worked { draft, allocation } = &*worked;
        allocation::what_if(&draft.groups, &draft.students, allocation, &[(group, extra)])
            .map_err(|why| draft.refusal(why))
    })
    .await
}

pub(super) async fn publish(visit: &Visit, origin: Origin, input: Publication) -> Result<(), Trouble> {
    clerk::run(visit, origin, Command::Publish { previewed: input.version, confirm_figures: input.confirm_figures })
        .await
}

async fn off_runtime<T: Send + 'static>(
    visit: &Visit,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Trouble> {
    match visit.app.limits.heavy(work).await? {
        Ok(done) => Ok(done),
        Err(refusal) => super::read(visit, |round, _| Err(refusals::trouble(visit, round, refusal))).await,
    }
}

impl Worked {
    /// In order of turn.
    pub(super) fn results(&self) -> Vec<Decision> {
        let outcomes = self.draft.outcomes(&self.allocation).into_iter().map(|(id, outcome)| (id, Some(outcome)));
        outcomes.chain(self.draft.repeated.iter().map(|id| (*id, None))).collect()
    }
}

/// What one event of a previewed step decides.
pub(super) fn decision(event: Event) -> Option<Decision> {
    match event {
        Event::Granted { request, group } => {
            Some((request, Some(Outcome { group: Some(group), ..Outcome::default() })))
        }
        Event::TurnedAway { request, outcome } => Some((request, Some(outcome))),
        other => other.request().map(|request| (request, None)),
    }
}

pub(super) fn gives_seat((_, outcome): &Decision) -> bool {
    outcome.as_ref().is_some_and(|outcome| outcome.group.is_some())
}

pub(super) async fn spell_out(visit: &Visit, decisions: Vec<Decision>) -> Result<Vec<Planned>, Trouble> {
    let mut planned: Vec<Planned> = super::read(visit, |round, _| {
        let spell = |(id, outcome): Decision| {
            let repeat = || vec![Message::new("seats-verdict-repeated")];
            Ok(Planned {
                card: Card::find(round, id)?,
                group: outcome
                    .as_ref()
                    .and_then(|outcome| outcome.group)
                    .map(|id| round.groups()[id].plan.name.clone()),
                explanation: outcome.map_or_else(repeat, |outcome| card::explain(round, &outcome)),
            })
        };
        decisions.into_iter().map(spell).collect()
    })
    .await?;
    card::name_all(visit, planned.iter_mut().map(|planned| &mut planned.card).collect::<Vec<_>>()).await?;
    Ok(planned)
}

impl Planned {
    /// What the student will be told.
    pub(super) fn why(&self, visit: &Visit) -> String {
        self.explanation.iter().map(|sentence| visit.say(sentence)).collect::<Vec<_>>().join(" ")
    }
}

/// A seat in the group with this name, or none.
pub(super) fn result(group: Option<&str>) -> Message {
    match group {
        None => Message::new("seats-result-none"),
        Some("") => Message::new("seats-result-seat"),
        Some(name) => Message::new("seats-result-group").with("name", name),
    }
}

pub(super) fn listing(visit: &Visit, planned: Vec<Planned>) -> Listing<'static> {
    let row = |planned: Planned| {
        let (result, why, card) = (visit.say(result(planned.group.as_deref())), planned.why(visit), planned.card);
        let who = [card.applicant.document, card.applicant.name, card.course, card.title].map(Into::into);
        [card.id.into()].into_iter().chain(who).chain([card.pappi.into(), result.into(), why.into()]).collect()
    };
    let columns = ["number", "document", "name", "course", "title", "pappi", "result", "why"];
    titled(visit, &columns, planned.into_iter().map(row).collect())
}
