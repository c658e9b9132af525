//! One write to a round: asks the rules, keeps the reasons, and tells students their results in the same commit.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Command, Event, RequestId, Round};
use ventanilla_store::Origin;
use ventanilla_store::ledger::Turn;
use ventanilla_store::outbox::{self, Letter};

use super::card::Card;
use super::{notes, refusals};
use crate::http::{Trouble, Visit};

pub(super) struct Clerk<'a, 'b> {
    pub(super) visit: &'a Visit,
    pub(super) turn: &'a mut Turn<'b, Round>,
    /// By request. Their recipients are looked up as they are saved.
    letters: Vec<(i64, Letter)>,
}

pub(super) async fn write<T: Serialize + DeserializeOwned>(
    visit: &Visit,
    origin: Origin,
    work: impl FnOnce(&mut Clerk<'_, '_>) -> Result<T, Trouble> + Send + 'static,
) -> Result<T, Trouble> {
    let (place, own) = (visit.place().id, visit.clone());
    let write = move |turn: &mut Turn<'_, Round>| {
        let mut clerk = Clerk { visit: &own, turn, letters: Vec::new() };
        let answer = work(&mut clerk);
        for statement in outbox::to_noted_addresses(place, notes::EMAIL, clerk.letters, turn.now()) {
            turn.also(statement);
        }
        answer
    };
    visit.app.rounds.write(place, origin, write).await
}

/// A write of one command.
pub(super) async fn run(visit: &Visit, origin: Origin, command: Command) -> Result<(), Trouble> {
    write(visit, origin, |clerk| clerk.run(command).map(drop)).await
}

impl Clerk<'_, '_> {
    pub(super) fn round(&self) -> &Round {
        self.turn.state()
    }

    pub(super) fn run(&mut self, command: Command) -> Result<Vec<Event>, Trouble> {
        self.run_because(command, "", None)
    }

    /// Keeps `reason` for the history, and for the student if it is the answer to their request. `document` is theirs.
    pub(super) fn run_because(
        &mut self,
        command: Command,
        reason: &str,
        document: Option<&str>,
    ) -> Result<Vec<Event>, Trouble> {
        let events =
            self.turn.decide(command).map_err(|refusal| refusals::trouble(self.visit, self.round(), refusal))?;
        if !reason.is_empty() && !events.is_empty() {
            self.turn.note(notes::REMARK, self.turn.last_number(), document, &reason);
        }
        for event in &events {
            match *event {
                Event::Denied { request } | Event::Cancelled { request } => {
                    self.turn.note(notes::ANSWER, request.into(), document, &reason);
                    self.tell(request, Some(reason));
                }
                Event::Granted { request, .. }
                | Event::TurnedAway { request, .. }
                | Event::Repeated { request }
                | Event::Offered { request, .. }
                | Event::Relinked { request }
                | Event::Lapsed { request } => self.tell(request, None),
                Event::Allocated { ref outcomes } => outcomes.iter().for_each(|(request, _)| self.tell(*request, None)),
                _ => {}
            }
        }
        Ok(events)
    }

    /// Mails a request's student how it stands, if they have an address and this server sends mail.
    pub(super) fn tell(&mut self, id: RequestId, reason: Option<&str>) {
        let visit = self.visit;
        let Some(request) = visit.app.config.smtp.as_ref().and(self.round().request(id)) else { return };
        let (card, words) = (Card::of(self.round(), request), crate::words(visit.institution.lang));

        let mut sentences = card.verdict(visit, words);
        sentences.extend(reason.map(|reason| words.t("seats-office-says").with("reason", reason).to_string()));
        let subject =
            Message::new("seats-mail-subject").with("course", card.course_name()).with("status", card.state());
        let body = Message::new("seats-mail")
            .with("number", id)
            .with("course", card.course_name())
            .with("round", &visit.place().name)
            .with("verdict", sentences.join("\n"))
            .with("link", visit.link(card.receipt(visit)));
        self.letters.extend(visit.letter("", None, &subject, &body).map(|letter| (id.into(), letter)));
    }
}
