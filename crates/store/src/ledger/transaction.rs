//! What one write may see and record, and the batch in which that is saved.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::{Moment, Sequence};

use super::chain::{Head, Loaded, StoredEvent};
use crate::jobs::{self, NewJob};
use crate::sql::{Json, Query, Value, insert, sql};
use crate::{Actor, PlaceId, Result, Tx, offload, row};

/// One write to a sequence, which it has to itself.
pub struct LedgerTransaction<'a, S> {
    loaded: &'a mut Loaded<S>,
    batch: &'a mut Batch,
    actor: Actor,
}

impl<S: Sequence + Clone> LedgerTransaction<'_, S> {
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
            Arc::make_mut(&mut self.loaded.state).apply(event, at);
            self.record(event, at);
        }
        Ok(events)
    }

    /// Keeps text about `item` beside the ledger, replacing any of the same kind. With a `document`, it is exported and
    /// erased with that person's data.
    pub fn put_detail(&mut self, kind: &'static str, item: i64, document: Option<&PersonId>, detail: &impl Serialize) {
        self.batch.details.insert(
            (kind, item),
            row![self.batch.place, kind, item, document.map(PersonId::as_str), document, Json(detail)],
        );
    }

    pub fn remove_detail(&mut self, kind: &'static str, item: i64) {
        self.remove_details(kind, [item]);
    }

    /// One statement for each run of consecutive items.
    pub fn remove_details(&mut self, kind: &'static str, items: impl IntoIterator<Item = i64>) {
        let items = Vec::from_iter(items);
        items.iter().for_each(|item| drop(self.batch.details.remove(&(kind, *item))));
        for run in items.chunk_by(|one, next| one.checked_add(1) == Some(*next)) {
            let delete = sql("DELETE FROM details WHERE place = $1 AND kind = $2 AND item BETWEEN $3 AND $4");
            self.execute(delete.bind(self.batch.place).bind(kind).bind(run[0]).bind(run[run.len() - 1]));
        }
    }

    pub fn remove_details_before(&mut self, kind: &'static str, item: i64) {
        let delete = sql("DELETE FROM details WHERE place = $1 AND kind = $2 AND item < $3");
        self.execute(delete.bind(self.batch.place).bind(kind).bind(item));
    }

    /// What the desk keeps about the place outside the ledger, as it is under the lock.
    pub fn settings<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.batch.settings)?)
    }

    pub fn set_settings(&mut self, settings: &impl Serialize) -> Result<()> {
        self.batch.settings = serde_json::to_string(settings)?;
        self.execute(
            sql("UPDATE places SET settings = $2 WHERE id = $1").bind(self.batch.place).bind(&self.batch.settings),
        );
        Ok(())
    }

    pub fn set_name(&mut self, name: &str) {
        self.execute(sql("UPDATE places SET name = $2 WHERE id = $1").bind(self.batch.place).bind(name));
    }

    /// Queues jobs in the same transaction.
    pub fn queue(&mut self, jobs: impl IntoIterator<Item = NewJob>) {
        self.batch.jobs.extend(jobs);
    }

    /// Runs a statement in the same transaction. It must not be able to fail, or the whole batch does.
    pub fn execute(&mut self, statement: Query) {
        self.batch.statements.push(statement);
    }

    /// Takes over all that was done on `fork`. If the sequence or its settings have changed since it was made, this does
    /// nothing and says so.
    pub fn merge(&mut self, fork: Fork<S>) -> bool {
        if fork.base != self.loaded.head || fork.base_settings != self.batch.settings {
            offload::discard(fork);
            return false;
        }
        let Batch { settings, events, details, jobs, statements, .. } = fork.batch;
        offload::discard(mem::replace(self.loaded, fork.loaded));
        self.batch.settings = settings;
        self.batch.events.extend(events);
        self.batch.details.extend(details);
        self.batch.jobs.extend(jobs);
        self.batch.statements.extend(statements);
        true
    }

    fn record(&mut self, event: &S::Event, at: Moment) {
        let head = &mut self.loaded.head;
        let body = serde_json::to_string(event).expect("events have string keys and serialize");
        let rule = S::RULE_VERSION.into();
        let mut stored = StoredEvent { number: head.number + 1, at, actor: self.actor, rule, body, hash: [0; 32] };
        stored.hash = stored.digest(self.batch.place, &head.hash);

        if S::starts_afresh(event) {
            head.load_after = head.number;
        }
        (head.number, head.at, head.hash) = (stored.number, at, stored.hash);
        self.batch.events.push(stored.into_row(self.batch.place));
    }
}

/// A private copy of a sequence, on which a long write is worked out with no lock held. Nothing is saved until a write
/// [merges](LedgerTransaction::merge) it.
pub struct Fork<S> {
    base: Head,
    base_settings: String,
    loaded: Loaded<S>,
    batch: Batch,
}

impl<S> Fork<S> {
    pub(super) fn new(loaded: Loaded<S>, batch: Batch) -> Self {
        Self { base: loaded.head.clone(), base_settings: batch.settings.clone(), loaded, batch }
    }

    pub fn transaction(&mut self, actor: Actor) -> LedgerTransaction<'_, S> {
        self.batch.transaction(&mut self.loaded, actor)
    }
}

/// All that the writes of one transaction have recorded.
pub(super) struct Batch {
    place: PlaceId,
    now: Moment,
    settings: String,
    events: Vec<Vec<Value>>,
    details: BTreeMap<(&'static str, i64), Vec<Value>>,
    jobs: Vec<NewJob>,
    statements: Vec<Query>,
}

impl Batch {
    pub(super) fn new(place: PlaceId, now: Moment, settings: String) -> Self {
        Self {
            place,
            now,
            settings,
            jobs: Vec::new(),
            events: Vec::new(),
            details: BTreeMap::new(),
            statements: Vec::new(),
        }
    }

    pub(super) fn transaction<'a, S>(
        &'a mut self,
        loaded: &'a mut Loaded<S>,
        actor: Actor,
    ) -> LedgerTransaction<'a, S> {
        LedgerTransaction { loaded, batch: self, actor }
    }

    pub(super) fn has_statements(&self) -> bool {
        !self.statements.is_empty()
    }

    pub(super) async fn save<S: Sequence>(self, tx: &mut Tx, loaded: &Loaded<S>) -> Result<()> {
        if !self.events.is_empty() {
            insert(tx, StoredEvent::INTO, "", self.events).await?;
            loaded.head.save(tx, self.place, loaded.state.due_at()).await?;
        }
        crate::details::put_all(tx, self.details.into_values().collect()).await?;
        jobs::queue(tx, self.jobs).await?;
        for statement in self.statements {
            statement.run(tx).await?;
        }
        Ok(())
    }
}
