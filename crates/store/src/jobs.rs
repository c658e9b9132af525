//! The queue of work that follows a write. A job is queued in the write's own transaction, and done by any server.

use std::iter;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;

use crate::sql::{Query, insert, sql};
use crate::{PlaceId, Result, Store, Tx, from_row, named_enum, random, row};

const INTO: &str = "jobs (id, kind, place, person, payload, priority, due_at, channel, expires_at)";

/// How long a server has to finish a job that it claimed, before another may take it.
const CLAIM_SECONDS: i64 = 120;

const LONGEST_PAUSE_SECONDS: i64 = 3600;
/// The kind of a row that stands for many jobs until its turn comes. Its payload is their kind, and then a line with the
/// payload of each.
const BUNDLE: &str = "bundle";
const JOBS_A_BUNDLE: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Somebody is waiting for it, as for a sign-in link.
    Urgent = 0,
    Normal = 1,
}

named_enum! {
    /// The way by which a notice reaches a person.
    pub enum Channel {
        Email = "email",
        Sms = "sms",
        WhatsApp = "whatsapp",
    }
}

/// A job to be queued.
pub struct NewJob {
    pub kind: &'static str,
    pub place: Option<PlaceId>,
    /// Whom it is about. It is erased with their data.
    pub person: Option<PersonId>,
    pub priority: Priority,
    /// `None` is at once.
    pub due_at: Option<Moment>,
    pub channel: Channel,
    /// From then on it is dropped unsent.
    pub expires_at: Option<Moment>,
    payload: String,
}

impl NewJob {
    /// The payload's JSON is stored, so a later version must still read it.
    pub fn new(kind: &'static str, channel: Channel, payload: &impl Serialize) -> Self {
        Self {
            kind,
            place: None,
            person: None,
            priority: Priority::Normal,
            due_at: None,
            channel,
            expires_at: None,
            payload: serde_json::to_string(payload).expect("a payload has string keys and serializes"),
        }
    }

    /// A job about a person keeps a row of its own, so that erasure finds it.
    fn can_share_a_row(&self, other: &Self) -> bool {
        let head = |job: &Self| (job.kind, job.place, job.priority, job.due_at, job.channel, job.expires_at);
        self.person.is_none() && other.person.is_none() && head(self) == head(other)
    }
}

#[derive(Clone, Debug)]
pub struct Job {
    pub id: i64,
    pub kind: String,
    pub place: Option<PlaceId>,
    person: Option<String>,
    payload: String,
    attempts: i64,
    due_at: Moment,
    failing_since: Option<Moment>,
    pub expires_at: Option<Moment>,
    pub last_failure: Option<String>,
}

from_row!(Job { id, kind, place, person, payload, attempts, due_at, failing_since, expires_at, last_failure });

/// Thousands of like jobs are queued as a few rows, so that the transaction stays short.
pub async fn queue(tx: &mut Tx, jobs: impl IntoIterator<Item = NewJob>) -> Result<()> {
    let (jobs, now, mut rows) = (Vec::from_iter(jobs), tx.now(), Vec::new());
    let row = |job: &NewJob, kind: &str, payload: &str| {
        let NewJob { place, person, priority, due_at, channel, expires_at, .. } = job;
        let due_at = due_at.unwrap_or(now);
        row![random::id(), kind, *place, person.as_ref(), payload, *priority as i64, due_at, *channel, *expires_at]
    };
    for alike in jobs.chunk_by(NewJob::can_share_a_row).flat_map(|run| run.chunks(JOBS_A_BUNDLE)) {
        if alike.len() == JOBS_A_BUNDLE {
            let lines = Vec::from_iter(iter::once(alike[0].kind).chain(alike.iter().map(|job| job.payload.as_str())));
            rows.push(row(&alike[0], BUNDLE, &lines.join("\n")));
        } else {
            rows.extend(alike.iter().map(|job| row(job, job.kind, &job.payload)));
        }
    }
    insert(tx, INTO, "", rows).await
}

/// A channel's first jobs that are due by `moment`, up to `limit`: the urgent ones, and then the oldest.
pub async fn due(store: &Store, channel: Channel, moment: Moment, limit: i64) -> Result<Vec<Job>> {
    let select = format!(
        "SELECT {} FROM jobs WHERE due_at <= $1 AND channel = $3 ORDER BY priority, due_at LIMIT $2",
        Job::COLUMNS
    );
    loop {
        let mut due: Vec<Job> = sql(select.clone()).bind(moment).bind(limit).bind(channel).all(store).await?;
        match due.iter().position(|job| job.kind == BUNDLE) {
            Some(0) => unpack(store, channel, &due[0]).await?,
            bundle => {
                due.truncate(bundle.unwrap_or(usize::MAX));
                return Ok(due);
            }
        }
    }
}

/// Replaces a bundle with its jobs, unless another server has.
async fn unpack(store: &Store, channel: Channel, bundle: &Job) -> Result<()> {
    let mut tx = store.begin().await?;
    let take = sql("DELETE FROM jobs WHERE id = $1 RETURNING priority, due_at").bind(bundle.id);
    let Some((priority, due_at)) = take.optional::<(i64, Moment)>(&mut tx).await? else { return Ok(()) };
    let mut lines = bundle.payload.lines();
    let kind = lines.next().unwrap_or_default();
    let rows = lines.map(|payload| {
        row![random::id(), kind, bundle.place, None::<&str>, payload, priority, due_at, channel, bundle.expires_at]
    });
    insert(&mut tx, INTO, "", rows.collect()).await?;
    tx.commit_keeping_caches().await
}

/// These jobs are done, or never can be.
pub async fn finish(store: &Store, ids: Vec<i64>) -> Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    let mut tx = store.begin().await?;
    for id in ids {
        remove(&mut tx, id).await?;
    }
    tx.commit_keeping_caches().await
}

pub async fn remove(tx: &mut Tx, id: i64) -> Result<()> {
    sql("DELETE FROM jobs WHERE id = $1").bind(id).run(tx).await.map(drop)
}

pub async fn waiting(store: &Store, channel: Channel) -> Result<i64> {
    count(sql(format!("{COUNT} WHERE channel = $2")).bind(BUNDLE).bind(channel), store).await
}

/// How many of a place's letters have failed, or were due by `overdue`.
pub async fn held(store: &Store, place: PlaceId, overdue: Option<Moment>) -> Result<i64> {
    let select = sql(format!("{COUNT} WHERE {HELD}"));
    count(select.bind(BUNDLE).bind(place).bind(overdue.unwrap_or_default()), store).await
}

const HELD: &str = "place = $2 AND channel = 'email' AND (last_failure IS NOT NULL OR due_at <= $3)";
const COUNT: &str = "SELECT count(*), count(CASE WHEN kind = $1 THEN 1 END) FROM jobs";

async fn count(select: Query, store: &Store) -> Result<i64> {
    let (rows, bundles): (i64, i64) = select.one(store).await?;
    Ok(rows - bundles + bundles * JOBS_A_BUNDLE as i64)
}

/// Each reason for which jobs last failed, with how many did and when the first of them is tried again.
pub async fn failures(store: &Store, channel: Channel) -> Result<Vec<(String, i64, Moment)>> {
    let select = "SELECT last_failure, count(*), min(due_at) FROM jobs WHERE last_failure IS NOT NULL AND channel = $1
        GROUP BY 1 ORDER BY 1";
    sql(select).bind(channel).all(store).await
}

/// Makes every job that failed due at once, with its attempts anew, and says how many they are.
pub async fn retry_failed(store: &Store) -> Result<u64> {
    let mut tx = store.begin().await?;
    let retry = sql("UPDATE jobs SET due_at = $1, attempts = 0 WHERE last_failure IS NOT NULL");
    let count = retry.bind(tx.now()).run(&mut tx).await?;
    tx.commit_keeping_caches().await.map(|()| count)
}

/// Makes due the jobs that failed while the clock was ahead, and so wait for longer than any pause.
pub async fn retry_stranded(store: &Store) -> Result<()> {
    const STRANDED: &str = "last_failure IS NOT NULL AND due_at > $1";
    let latest = store.now().plus_seconds(LONGEST_PAUSE_SECONDS);
    if count(sql(format!("SELECT count(*), count(NULL) FROM jobs WHERE {STRANDED}")).bind(latest), store).await? == 0 {
        return Ok(());
    }
    let mut tx = store.begin().await?;
    sql(format!("UPDATE jobs SET due_at = $2 WHERE {STRANDED}")).bind(latest).bind(tx.now()).run(&mut tx).await?;
    tx.commit_keeping_caches().await
}

/// Up to `limit` of the jobs that [`held`] counts.
pub async fn first_held(store: &Store, place: PlaceId, overdue: Option<Moment>, limit: i64) -> Result<Vec<Job>> {
    let select = sql(format!("SELECT {} FROM jobs WHERE kind <> $1 AND {HELD} ORDER BY due_at LIMIT $4", Job::COLUMNS));
    select.bind(BUNDLE).bind(place).bind(overdue.unwrap_or_default()).bind(limit).all(store).await
}

impl Job {
    pub fn payload<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(serde_json::from_str(&self.payload)?)
    }

    /// Only the key is kept, so this is for looking the person up, and not for printing.
    pub fn person(&self) -> Option<PersonId> {
        self.person.clone().map(|key| PersonId::stored(key.clone(), key))
    }

    /// Takes the job for this server, unless another has. Two servers never both succeed.
    pub async fn claim(&self, store: &Store) -> Result<bool> {
        let mut tx = store.begin().await?;
        let claim = sql(
            "UPDATE jobs SET due_at = $3, attempts = attempts + 1, last_failure = NULL WHERE id = $1 AND due_at <= $2",
        );
        let claimed =
            claim.bind(self.id).bind(tx.now()).bind(tx.now().plus_seconds(CLAIM_SECONDS)).run(&mut tx).await?;
        tx.commit_keeping_caches().await.map(|()| claimed == 1)
    }

    /// Keeps the claim on a job that is taking long.
    pub async fn renew_claim(&self, store: &Store) -> Result<()> {
        let mut tx = store.begin().await?;
        let renew = sql("UPDATE jobs SET due_at = $2 WHERE id = $1").bind(self.id);
        renew.bind(tx.now().plus_seconds(CLAIM_SECONDS)).run(&mut tx).await?;
        tx.commit_keeping_caches().await
    }

    /// When it first fell due.
    pub fn waiting_since(&self) -> Moment {
        self.failing_since.unwrap_or(self.due_at)
    }

    /// The claimed job failed for now, and waits twice as long as before, up to an hour or its expiry. `failure` must
    /// hold no personal data.
    pub async fn postpone(&self, store: &Store, failure: &str) -> Result<()> {
        let pause = (10 << self.attempts.min(9)).min(LONGEST_PAUSE_SECONDS);
        let due_at = store.now().plus_seconds(pause);
        self.put_back(store, failure, self.expires_at.map_or(due_at, |end| end.min(due_at))).await
    }

    /// The claimed job failed through no fault of its own, and keeps its turn.
    pub async fn release(&self, store: &Store, failure: &str) -> Result<()> {
        self.put_back(store, failure, self.due_at).await
    }

    async fn put_back(&self, store: &Store, failure: &str, due_at: Moment) -> Result<()> {
        let mut tx = store.begin().await?;
        let update = sql("UPDATE jobs SET due_at = $2, last_failure = $3, failing_since = $4 WHERE id = $1");
        update.bind(self.id).bind(due_at).bind(failure).bind(self.waiting_since()).run(&mut tx).await?;
        tx.commit_keeping_caches().await
    }
}
