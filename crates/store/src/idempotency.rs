//! Who asks for a write, and making it happen once however often it is sent.

use std::collections::HashMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use ventanilla_rules::ledger::Moment;

use crate::sql::{FromValue, Value, insert, sql};
use crate::{AccountId, Error, Result, Store, Tx, row};

/// How long a retry gets the first answer back.
const KEY_SECONDS: i64 = 48 * 3600;

/// Who made something happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Actor {
    /// The passing of time.
    System,
    /// A student, or someone in the line.
    Public,
    /// Staff, an API token or a paired screen.
    Account(AccountId),
}

impl Actor {
    pub(crate) fn number(self) -> i64 {
        match self {
            Self::System => 0,
            Self::Public => 1,
            Self::Account(id) => id.0,
        }
    }
}

impl From<Actor> for Value {
    fn from(actor: Actor) -> Self {
        actor.number().into()
    }
}

impl FromValue for Actor {
    fn from_value(value: Value) -> Result<Self> {
        Ok(match i64::from_value(value)? {
            0 => Self::System,
            1 => Self::Public,
            id => Self::Account(AccountId(id)),
        })
    }
}

/// An idempotency key, with a fingerprint of what was asked under it.
#[derive(Clone, Copy, Debug)]
pub struct IdempotencyKey {
    id: [u8; 32],
    fingerprint: [u8; 32],
}

impl IdempotencyKey {
    /// `name` must tell this caller and route from every other.
    pub fn new(name: &[u8], request: &[u8]) -> Self {
        Self { id: Sha256::digest(name).into(), fingerprint: Sha256::digest(request).into() }
    }
}

/// Who asks for a write, and under which key.
#[derive(Clone, Copy, Debug)]
pub struct WriteContext {
    pub actor: Actor,
    pub key: Option<IdempotencyKey>,
}

impl WriteContext {
    pub const SYSTEM: Self = Self::by(Actor::System);

    /// A write with no idempotency key.
    pub const fn by(actor: Actor) -> Self {
        Self { actor, key: None }
    }

    /// For one of several writes that carry out a request. The first has the request's own key.
    #[must_use]
    pub fn part(self, number: usize) -> Self {
        let derived = |key: IdempotencyKey| {
            let id = Sha256::new_with_prefix(key.id).chain_update((number as u64).to_be_bytes()).finalize().into();
            IdempotencyKey { id, ..key }
        };
        if number == 0 { self } else { Self { key: self.key.map(derived), ..self } }
    }
}

/// The answers already given under some keys, and those to be saved with a transaction.
pub(crate) struct StoredAnswers {
    known: HashMap<[u8; 32], ([u8; 32], String)>,
    new: Vec<Vec<Value>>,
}

impl StoredAnswers {
    pub(crate) async fn load(tx: &mut Tx, keys: Vec<IdempotencyKey>) -> Result<Self> {
        let ids: Vec<_> = keys.iter().map(|key| key.id).collect();
        let rows = sql("SELECT key, fingerprint, answer FROM answers WHERE key").among(ids, tx).await?;
        let known = rows.into_iter().map(|(id, fingerprint, answer)| (id, (fingerprint, answer))).collect();
        Ok(Self { known, new: Vec::new() })
    }

    /// The first answer under this key, if it has been used.
    fn recall(&self, key: &IdempotencyKey) -> Option<Result<String>> {
        let (fingerprint, answer) = self.known.get(&key.id)?;
        Some(if *fingerprint == key.fingerprint { Ok(answer.clone()) } else { Err(Error::KeyReused) })
    }

    /// The first answer under `key`, or else that of `write`, which is remembered unless it is a refusal.
    pub(crate) fn idempotent<R: From<Error>>(
        &mut self,
        key: Option<IdempotencyKey>,
        now: Moment,
        write: impl FnOnce() -> Result<String, R>,
    ) -> Result<String, R> {
        let Some(key) = key else { return write() };
        if let Some(first) = self.recall(&key) {
            return Ok(first?);
        }
        let answer = write()?;
        self.known.insert(key.id, (key.fingerprint, answer.clone()));
        self.new.push(row![key.id, key.fingerprint, answer.as_str(), now.plus_seconds(KEY_SECONDS)]);
        Ok(answer)
    }

    pub(crate) async fn save(self, tx: &mut Tx) -> Result<()> {
        insert(tx, "answers (key, fingerprint, answer, expires_at)", "", self.new).await
    }
}

impl Store {
    /// Runs `write` in one transaction, unless it already ran under the same idempotency key: then its first answer comes back.
    /// The answer is kept for two days, so it should be an id rather than personal data or a secret.
    pub async fn idempotent<T, E>(
        &self,
        write_ctx: WriteContext,
        write: impl AsyncFnOnce(&mut Tx) -> Result<T, E>,
    ) -> Result<T, E>
    where
        T: Serialize + DeserializeOwned,
        E: From<Error>,
    {
        let mut tx = self.begin().await?;
        if let Some(first) = claim(&mut tx, write_ctx.key).await? {
            return Ok(serde_json::from_str(&first).map_err(Error::from)?);
        }
        let answer = write(&mut tx).await?;
        if let Some(key) = write_ctx.key {
            let json = serde_json::to_string(&answer).map_err(Error::from)?;
            sql("UPDATE answers SET answer = $2 WHERE key = $1").bind(key.id).bind(json).run(&mut tx).await?;
        }
        tx.commit().await?;
        Ok(answer)
    }
}

/// Takes the key, or gives its first answer. A concurrent request with the same key blocks on this row.
async fn claim(tx: &mut Tx, key: Option<IdempotencyKey>) -> Result<Option<String>> {
    let Some(key) = key else { return Ok(None) };
    let claim = sql(
        "INSERT INTO answers (key, fingerprint, answer, expires_at) VALUES ($1, $2, '', $3) ON CONFLICT DO NOTHING",
    );
    if claim.bind(key.id).bind(key.fingerprint).bind(tx.now().plus_seconds(KEY_SECONDS)).run(tx).await? == 1 {
        return Ok(None);
    }
    StoredAnswers::load(tx, vec![key]).await?.recall(&key).unwrap_or(Err(Error::Busy)).map(Some)
}
