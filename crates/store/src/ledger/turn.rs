//! What one write may see and record, and the batch in which that is saved.

use std::collections::BTreeMap;

use serde::Serialize;
use ventanilla_rules::ledger::{Moment, Sequence};

use super::chain::{Loaded, Stored};
use crate::sql::{Json, Query, Value, insert};
use crate::{Actor, Result, Tx, row};

/// One write's turn at a sequence.
pub struct Turn<'a, S> {
    loaded: &'a mut Loaded<S>,
    batch: &'a mut Batch,
    actor: Actor,
}

impl<S: Sequence> Turn<'_, S> {
    /// The state, with everything decided so far.
    pub fn state(&self) -> &S {
        &self.loaded.state
    }

    /// Never before the last event, even if the clock has stepped back.
    pub fn now(&self) -> Moment {
        self.batch.now.max(self.loaded.head.at)
    }

    /// The number of the last event.
    pub fn last_number(&self) -> i64 {
        self.loaded.head.number
    }

    /// Asks the rules, then applies and records the events that they give.
    pub fn decide(&mut self, command: S::Command) -> Result<Vec<S::Event>, S::Refusal> {
        let at = self.now();
        let events = self.loaded.state.decide(command, at)?;
        for event in &events {
            self.loaded.state.apply(event, at);
            self.record(event, at);
        }
        Ok(events)
    }

    /// Keeps text about `item` beside the ledger, replacing any of the same kind. With a `document`, it is exported and
    /// erased with that person's data.
    pub fn note(&mut self, kind: &'static str, item: i64, document: Option<&str>, detail: &impl Serialize) {
        self.batch.details.insert((kind, item), row![self.batch.place, kind, item, document, Json(detail)]);
    }

    /// Runs a statement in the same transaction. It must not be able to fail, or the whole batch does.
    pub fn also(&mut self, statement: Query) {
        self.batch.statements.push(statement);
    }

    fn record(&mut self, event: &S::Event, at: Moment) {
        let head = &mut self.loaded.head;
        let body = serde_json::to_string(event).expect("events have string keys and serialize");
        let rule = S::RULE_VERSION.into();
        let mut stored = Stored { number: head.number + 1, at, actor: self.actor, rule, body, hash: [0; 32] };
        stored.hash = stored.digest(self.batch.place, &head.hash);

        if S::starts_afresh(event) {
            head.load_after = head.number;
        }
        (head.number, head.at, head.hash) = (stored.number, at, stored.hash);
        self.batch.events.push(stored.into_row(self.batch.place));
    }
}

/// All that the writes of one transaction have recorded.
pub(super) struct Batch {
    place: i64,
    now: Moment,
    events: Vec<Vec<Value>>,
    details: BTreeMap<(&'static str, i64), Vec<Value>>,
    statements: Vec<Query>,
}

impl Batch {
    pub(super) fn new(place: i64, now: Moment) -> Self {
        Self { place, now, events: Vec::new(), details: BTreeMap::new(), statements: Vec::new() }
    }

    pub(super) fn turn<'a, S>(&'a mut self, loaded: &'a mut Loaded<S>, actor: Actor) -> Turn<'a, S> {
        Turn { loaded, batch: self, actor }
    }

    pub(super) fn has_statements(&self) -> bool {
        !self.statements.is_empty()
    }

    pub(super) async fn save<S: Sequence>(self, tx: &mut Tx, loaded: &Loaded<S>) -> Result<()> {
        if !self.events.is_empty() {
            insert(tx, Stored::INTO, "", self.events).await?;
            loaded.head.save(tx, self.place, loaded.state.due_at()).await?;
        }
        let replace =
            "ON CONFLICT (place, kind, item) DO UPDATE SET document = excluded.document, body = excluded.body";
        insert(tx, "details (place, kind, item, document, body)", replace, self.details.into_values().collect())
            .await?;
        for statement in self.statements {
            statement.run(tx).await?;
        }
        Ok(())
    }
}
