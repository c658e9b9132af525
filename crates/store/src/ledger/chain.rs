//! Events as they are stored, each holding the hash of the one before, and loading a state from them.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use ventanilla_rules::ledger::{Moment, Sequence};

use crate::sql::{Db, FromRow, FromValue, Json, Value, sql};
use crate::{Actor, Error, PlaceId, Result, Tx, from_row, offload, row};

/// An event, with when it happened and who caused it.
#[derive(Clone, Debug)]
pub struct Recorded<E> {
    /// Counts from 1.
    pub number: i64,
    pub at: Moment,
    pub actor: Actor,
    pub event: E,
}

/// A row of `events`.
pub(super) struct StoredEvent {
    pub(super) number: i64,
    pub(super) at: Moment,
    pub(super) actor: Actor,
    pub(super) rule: i64,
    pub(super) body: String,
    pub(super) hash: [u8; 32],
}

from_row!(StoredEvent { number, at, actor, rule, body, hash });

impl StoredEvent {
    pub(super) const INTO: &str = "events (place, number, at, actor, rule, body, hash)";

    pub(super) fn into_row(self, place: PlaceId) -> Vec<Value> {
        row![place, self.number, self.at, self.actor, self.rule, self.body, self.hash]
    }

    /// What `hash` must be. This recipe is part of the stored format.
    pub(super) fn digest(&self, place: PlaceId, previous: &[u8; 32]) -> [u8; 32] {
        let mut digest = Sha256::new_with_prefix(previous);
        for number in [place.0, self.number, self.at.0, self.actor.number(), self.rule] {
            digest.update(number.to_be_bytes());
        }
        digest.chain_update(&self.body).finalize().into()
    }

    pub(super) fn parse<E: DeserializeOwned>(&self) -> Result<Recorded<E>> {
        Ok(Recorded { number: self.number, at: self.at, actor: self.actor, event: serde_json::from_str(&self.body)? })
    }
}

pub(super) async fn events<'a>(
    db: impl Into<Db<'a>>,
    place: PlaceId,
    after: i64,
    limit: i64,
) -> Result<Vec<StoredEvent>> {
    let select = format!(
        "SELECT {} FROM events WHERE place = $1 AND number > $2 ORDER BY number LIMIT $3",
        StoredEvent::COLUMNS
    );
    sql(select).bind(place).bind(after).bind(limit).all(db).await
}

/// Where a sequence ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Head {
    pub(super) number: i64,
    pub(super) at: Moment,
    pub(super) hash: [u8; 32],
    /// Events up to this number are not needed to load the state.
    pub(super) load_after: i64,
}

impl FromRow for Head {
    fn from_row(values: Vec<Value>) -> Result<Self> {
        let (number, at, hash, load_after): (_, _, Option<_>, _) = FromRow::from_row(values)?;
        Ok(Self { number, at, hash: hash.unwrap_or_default(), load_after })
    }
}

impl Head {
    const COLUMNS: &str = "last_number, last_at, last_hash, load_after";

    pub(super) async fn read<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<Self> {
        sql(format!("SELECT {} FROM places WHERE id = $1", Self::COLUMNS)).bind(place).one(db).await
    }

    /// Reads the head and the place's settings. Every other writer, on any server, waits until the transaction ends.
    pub(super) async fn lock(tx: &mut Tx, place: PlaceId) -> Result<(Self, String)> {
        let lock =
            format!("UPDATE places SET last_number = last_number WHERE id = $1 RETURNING {}, settings", Self::COLUMNS);
        let mut values: Vec<Value> = sql(lock).bind(place).one(tx).await?;
        let settings = String::from_value(values.pop().unwrap_or(Value::Null))?;
        Ok((Self::from_row(values)?, settings))
    }

    pub(super) async fn save(&self, tx: &mut Tx, place: PlaceId, due_at: Option<Moment>) -> Result<()> {
        let update = sql(
            "UPDATE places SET last_number = $2, last_at = $3, last_hash = $4, load_after = $5, due_at = $6 WHERE id = $1",
        );
        let update = update.bind(place).bind(self.number).bind(self.at).bind(self.hash).bind(self.load_after);
        update.bind(due_at).run(tx).await.map(drop)
    }
}

/// A state, and the head up to which it has applied events.
#[derive(Clone)]
pub(super) struct Loaded<S> {
    /// Shared with any snapshots, and copied by the first change made while one is alive.
    pub(super) state: Arc<S>,
    pub(super) head: Head,
}

impl<S: Sequence + Clone> Loaded<S> {
    pub(super) fn after(number: i64) -> Self {
        Self { state: Arc::default(), head: Head { number, ..Head::default() } }
    }

    /// Applies the events that `loaded` lacks to reach `head`.
    pub(super) async fn catch_up(loaded: Option<Self>, head: &Head, place: PlaceId, db: Db<'_>) -> Result<Self> {
        let usable =
            |loaded: &Self| loaded.head == *head || (head.load_after..head.number).contains(&loaded.head.number);
        let mut loaded = loaded.filter(usable).unwrap_or_else(|| Self::after(head.load_after));

        let mut applied = loaded.head.number;
        if applied < head.number {
            let select =
                sql("SELECT at, body FROM events WHERE place = $1 AND number > $2 AND number <= $3 ORDER BY number");
            let select = select.bind(place).bind(applied).bind(head.number);
            let apply = |(at, Json(event))| {
                Arc::make_mut(&mut loaded.state).apply(&event, at);
                applied += 1;
                Ok(())
            };
            offload::future(select.each(db, apply)).await?;
        }
        if applied != head.number {
            return Err(Error::Corrupt(format!("events are missing from sequence {place}")));
        }
        loaded.head = head.clone();
        Ok(loaded)
    }
}
