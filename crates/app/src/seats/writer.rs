//! One write to a round: asks the rules, keeps the reasons, and queues the mail in the same commit.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Command, Event, RequestId, Round};
use ventanilla_store::WriteContext;
use ventanilla_store::ledger::LedgerTransaction;

use super::notices::SeatsNotice;
use super::request_view::status_name;
use super::{notes, refusals};
use crate::mail::Notice;
use crate::{AppResult, Context};

pub struct RoundWriter<'a, 'b> {
    pub ctx: &'a Context,
    pub tx: &'a mut LedgerTransaction<'b, Round>,
}

pub async fn write<T: Serialize + DeserializeOwned>(
    ctx: &Context,
    write_ctx: WriteContext,
    work: impl FnOnce(&mut RoundWriter<'_, '_>) -> AppResult<T> + Send + 'static,
) -> AppResult<T> {
    let (place, own) = (ctx.place().id, ctx.clone());
    let write = move |tx: &mut LedgerTransaction<'_, Round>| work(&mut RoundWriter { ctx: &own, tx });
    ctx.app.rounds.write(place, write_ctx, write).await
}

/// A write of one command.
pub async fn run(ctx: &Context, write_ctx: WriteContext, command: Command) -> AppResult<()> {
    write(ctx, write_ctx, |writer| writer.run(command).map(drop)).await
}

impl RoundWriter<'_, '_> {
    pub fn round(&self) -> &Round {
        self.tx.state()
    }

    pub fn run(&mut self, command: Command) -> AppResult<Vec<Event>> {
        self.run_because(command, "", None)
    }

    /// Keeps `reason` for the history, and for the student if it is the answer to their request. `document` is theirs.
    pub fn run_because(
        &mut self,
        command: Command,
        reason: &str,
        document: Option<&PersonId>,
    ) -> AppResult<Vec<Event>> {
        let events = self.tx.decide(command).map_err(|refusal| refusals::error(self.ctx, self.round(), refusal))?;
        if !reason.is_empty() && !events.is_empty() {
            self.tx.put_detail(notes::REMARK, self.tx.last_number(), document, &reason);
        }
        for event in &events {
            match *event {
                Event::Denied { request } | Event::Cancelled { request } => {
                    self.tx.put_detail(notes::ANSWER, request.into(), document, &reason);
                    self.tell(request);
                }
                Event::Granted { request, .. }
                | Event::TurnedAway { request, .. }
                | Event::Repeated { request }
                | Event::Offered { request, .. }
                | Event::Relinked { request }
                | Event::Lapsed { request } => self.tell(request),
                Event::Allocated { ref outcomes } => outcomes.iter().for_each(|(request, _)| self.tell(*request)),
                _ => {}
            }
        }
        Ok(events)
    }

    /// Queues a letter that tells a request's student how it stands.
    pub fn tell(&mut self, request: RequestId) {
        let Some(found) = self.round().request(request) else { return };
        let was = status_name(found.status).to_owned();
        self.tx.queue(SeatsNotice::Status { request, was }.job(self.ctx, None));
    }
}
