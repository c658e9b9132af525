//! One write to a round: asks the rules, keeps the reasons, and queues the mail in the same commit.

use std::collections::HashSet;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Sequence;
use ventanilla_rules::seats::round::{Command, Event, Lack, Refusal, Request, RequestId, Round, Status};
use ventanilla_store::WriteContext;
use ventanilla_store::ledger::LedgerTransaction;

use super::notices::SeatsNotice;
use super::request_view::status_name;
use super::{notes, refusals};
use crate::notice::Notice;
use crate::{AppResult, Context};

/// Work that is safe to resume is cut into writes of this many commands, so that no other window waits long.
pub const COMMANDS_A_WRITE: usize = 1_000;

/// The mail that says what a request lacks waits this long, in case the office is still trying out its requirements.
const INELIGIBLE_MAIL_SECONDS: i64 = 10 * 60;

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

/// A long write that goes in whole or not at all. `work` runs on a copy of the round, outside its lock. If the round
/// changes meanwhile, it runs again under the lock, so it must refuse before it changes anything.
pub async fn write_whole(
    ctx: &Context,
    write_ctx: WriteContext,
    work: impl Fn(&mut RoundWriter<'_, '_>) -> AppResult<()> + Send + 'static,
) -> AppResult<()> {
    let (mut fork, own) = (ctx.app.rounds.fork(ctx.place().id).await?, ctx.clone());
    let on_copy = move || {
        let outcome = work(&mut RoundWriter { ctx: &own, tx: &mut fork.transaction(write_ctx.actor) });
        (outcome.map(|()| fork), work)
    };
    let (fork, work) = ctx.app.run_blocking(on_copy).await?;
    // A refusal is raised inside the write, so that a request that is sent twice gets its first answer.
    write(ctx, write_ctx, move |writer| if writer.tx.merge(fork?) { Ok(()) } else { work(writer) }).await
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

    /// For a command that was worked out earlier, about a request that may have moved on since.
    pub fn run_if_due(&mut self, command: Command) -> AppResult<()> {
        match self.round().decide(command.clone(), self.tx.now()) {
            Err(Refusal::WrongStatus) => Ok(()),
            _ => self.run(command).map(drop),
        }
    }

    /// Keeps `reason` for the history, and for the student if it is the answer to their request. `document` is theirs.
    pub fn run_because(
        &mut self,
        command: Command,
        reason: &str,
        document: Option<&PersonId>,
    ) -> AppResult<Vec<Event>> {
        let (unseated, changes_figures) = (self.unseated_before(&command), self.changes_figures(&command));
        let was_aside = self.was_aside(&command);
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
                | Event::Reopened { request }
                | Event::Waived { request }
                | Event::Lapsed { request } => self.tell(request),
                Event::Corrected { request, .. } if changes_figures => self.tell(request),
                Event::Screened { request, .. }
                    if self.round().request(request).is_some_and(|it| it.status == Status::Ineligible) =>
                {
                    let due_at = Some(self.tx.now().plus_seconds(INELIGIBLE_MAIL_SECONDS));
                    let mut job = SeatsNotice::Status { request, was: "ineligible".to_owned() }.job(self.ctx, None);
                    job.iter_mut().for_each(|job| job.due_at = due_at);
                    self.tx.queue(job);
                }
                Event::Returned { request } | Event::Screened { request, .. }
                    if was_aside && self.round().request(request).is_some_and(|it| it.status == Status::Pending) =>
                {
                    self.tell(request);
                }
                Event::Allocated { ref outcomes } | Event::Approved { ref outcomes } => {
                    let news = outcomes
                        .iter()
                        .filter(|(request, outcome)| outcome.seat.is_some() || !unseated.contains(request));
                    news.for_each(|(request, _)| self.tell(*request));
                }
                _ => {}
            }
        }
        Ok(events)
    }

    /// For an allocation, those who already know that they have no seat.
    fn unseated_before(&self, command: &Command) -> HashSet<RequestId> {
        let requests = if matches!(command, Command::Publish { .. } | Command::Approve { .. }) {
            self.round().requests()
        } else {
            &[]
        };
        requests.iter().filter(|request| request.status == Status::Unseated).map(Request::id).collect()
    }

    /// Whether the command is about a request whose student knows that it is out of the line.
    fn was_aside(&self, command: &Command) -> bool {
        let (Command::Release(request) | Command::Screen { request, .. }) = command else { return false };
        self.round().request(*request).is_some_and(|request| match request.status {
            Status::Held => true,
            Status::Ineligible => {
                request.screened_at.plus_seconds(INELIGIBLE_MAIL_SECONDS) <= self.tx.now()
                    || request.lacks().any(|lack| matches!(lack, Lack::Document(_)))
            }
            _ => false,
        })
    }

    /// Whether the command gives a request other numbers, and does not only confirm those that it has.
    fn changes_figures(&self, command: &Command) -> bool {
        let Command::Correct { request, figures } = command else { return false };
        self.round().request(*request).is_some_and(|request| !request.figures.agrees_with(*figures))
    }

    /// Queues a letter that tells a request's student how it stands.
    pub fn tell(&mut self, request: RequestId) {
        let Some(found) = self.round().request(request) else { return };
        let was = status_name(found.status).to_owned();
        self.tx.queue(SeatsNotice::Status { request, was }.job(self.ctx, None));
    }
}

/// Each may go through a course's whole line.
const TICKS_A_WRITE: usize = 200;

/// Time alone has changed something at this place.
pub async fn tick(ctx: &Context) -> AppResult<()> {
    write(ctx, ctx.write_ctx(), |writer| {
        // Whatever is left stays due, for the next write.
        for _ in 0..TICKS_A_WRITE {
            if writer.run(Command::Tick)?.is_empty() {
                break;
            }
        }
        Ok(())
    })
    .await
}
