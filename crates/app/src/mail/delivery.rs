//! Turning queued jobs into letters, and deciding what follows when one is refused.

use std::pin::pin;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::jobs::{self, Job};
use ventanilla_store::undelivered::{self, Undelivered};
use ventanilla_store::{Store, details, settings};

use super::letter::Letter;
use super::{Failure, Stage};
use crate::grades::notices::GradesNotice;
use crate::line::notices::LineNotice;
use crate::notice::Notice;
use crate::people::notices::PeopleNotice;
use crate::seats::notices::SeatsNotice;
use crate::{App, AppError, AppResult, Context};

const DAY_SECONDS: i64 = 86_400;
/// As RFC 5321 asks.
const DAYS_OF_TRYING: i64 = 5;
const DAYS_SHOWN_UNDELIVERED: i64 = 30;
/// After this many different letters are refused in a row, the server is the likelier cause.
const REFUSALS_IN_A_ROW: usize = 5;
const FIRST_PAUSE_SECONDS: i64 = 10;
const LONGEST_PAUSE_SECONDS: i64 = 15 * 60;
/// Well inside the time for which a job is claimed.
const CLAIM_RENEWAL: Duration = Duration::from_secs(30);
/// Jobs that turn out to need no letter are removed this many at a time.
const JOBS_A_READ: i64 = 64;
/// The kind of detail that holds a hash of the last letter about a request.
const LAST_LETTER: &str = "last-letter";

/// A way to the mail server.
pub trait Transport {
    /// `id` is the same on every attempt.
    fn send(&mut self, id: i64, letter: &Letter) -> impl Future<Output = Result<(), Failure>> + Send;

    /// Whether this process is stopping, and should take no more letters.
    fn is_closing(&self) -> bool;

    /// For metrics: a letter was `sent`, `postponed` or `dropped`.
    fn count(&self, outcome: &'static str);
}

/// How the mail server has been answering. It is stored, so that all our servers back off together.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ServerHealth {
    /// Why sending is paused, until a letter goes through.
    pub(super) failure: Option<String>,
    pub(super) retry_at: Moment,
    pauses: u32,
    /// The jobs that were refused since the last letter that went, or the last pause.
    refused: Vec<i64>,
}

impl ServerHealth {
    const SETTING: &str = "mail_server";

    pub(super) async fn load(store: &Store) -> AppResult<Self> {
        // A longer pause than any was set by a clock that was ahead.
        let is_possible = |health: &Self| health.retry_at <= store.now().plus_seconds(LONGEST_PAUSE_SECONDS);
        Ok(settings::get(store, Self::SETTING).await?.filter(is_possible).unwrap_or_default())
    }

    pub(super) async fn save(&self, store: &Store) -> AppResult<()> {
        let mut tx = store.begin().await?;
        settings::set(&mut tx, Self::SETTING, self).await?;
        Ok(tx.commit_keeping_caches().await?)
    }

    fn after(&self, job: &Job, outcome: Result<(), Failure>, now: Moment) -> Self {
        let (Err(failure), mut next) = (outcome, self.clone()) else { return Self::default() };
        if matches!(failure.stage, Stage::Recipient | Stage::Message) && !next.refused.contains(&job.id) {
            next.refused.push(job.id);
        }
        if failure.is_servers() || next.refused.len() >= REFUSALS_IN_A_ROW {
            let retry_at = now.plus_seconds((FIRST_PAUSE_SECONDS << self.pauses.min(10)).min(LONGEST_PAUSE_SECONDS));
            return Self { failure: Some(failure.to_string()), retry_at, pauses: self.pauses + 1, refused: Vec::new() };
        }
        Self { failure: None, ..next }
    }
}

/// The job's letter, or `None` if there is nobody or nothing to write. Every kind of job is listed here.
pub async fn compose(app: &App, job: &Job) -> AppResult<Option<Letter>> {
    if job.expires_at.is_some_and(|at| at <= app.now()) {
        return Ok(None);
    }
    let mut ctx = Context::system(app).await?;
    if let Some(place) = job.place {
        ctx = ctx.at(place).await?;
    }
    let letter = match job.kind.as_str() {
        PeopleNotice::KIND => crate::people::letters::compose(&ctx, job.payload()?, job.person()).await?,
        SeatsNotice::KIND => crate::seats::letters::compose(&ctx, job.payload()?).await?,
        GradesNotice::KIND => crate::grades::letters::compose(&ctx, job.payload()?, job.person()).await?,
        LineNotice::KIND => crate::line::letters::compose(&ctx, job.payload()?).await?,
        // Format 1 kept its mail already worded.
        "letter" => Some(job.payload()?),
        kind => return Err(AppError::internal(format!("no such kind of job: {kind}"))),
    };

    let Some((place, request)) = job.place.zip(letter.as_ref().and_then(|it| it.request)) else { return Ok(letter) };
    let last: Option<String> = details::get(&app.store, place, LAST_LETTER, request).await?;
    Ok(letter.filter(|letter| last != fingerprint(app, job, letter)))
}

fn fingerprint(app: &App, job: &Job, Letter { recipient, subject, body, .. }: &Letter) -> Option<String> {
    Some(app.signer.link(job.place?, &format!("letter/{recipient}/{subject}/{body}")))
}

/// Sends the letters that are due, until there are none or the mail server must be left alone.
pub async fn deliver_due(app: &App, transport: &mut impl Transport) -> AppResult<()> {
    let store = &app.store;
    let mut health = ServerHealth::load(store).await?;
    jobs::retry_stranded(store).await?;
    while !transport.is_closing()
        && store.now() >= health.retry_at
        && let Some((job, letter)) = next_letter(app, store.now()).await?
    {
        let outcome = send(store, transport, &job, &letter).await;
        let fate = settle(app, &job, &letter, outcome).await?;
        transport.count(fate);
        if let Err(Failure { stage, code }) = outcome {
            tracing::warn!(stage = stage.name(), code, outcome = fate, "the mail server did not take a letter");
        }

        let next = health.after(&job, outcome, store.now());
        if next != health {
            next.save(store).await?;
            health = next;
        }
        // Those that waited behind it would have met the same failure.
        while let Some(failure) = outcome.err().filter(|_| health.failure.is_some())
            && let Some((job, letter)) = next_letter(app, give_up_before(store)).await?
        {
            transport.count(settle(app, &job, &letter, Err(failure)).await?);
        }
    }
    Ok(())
}

fn give_up_before(store: &Store) -> Moment {
    store.now().plus_seconds(-DAYS_OF_TRYING * DAY_SECONDS)
}

/// However slow the mail server is, no other server of ours may take the job meanwhile.
async fn send(store: &Store, transport: &mut impl Transport, job: &Job, letter: &Letter) -> Result<(), Failure> {
    let mut sending = pin!(transport.send(job.id, letter));
    loop {
        match timeout(CLAIM_RENEWAL, &mut sending).await {
            Ok(outcome) => return outcome,
            // Hanging up because the database is away would only make a duplicate surer.
            Err(_) => _ = job.renew_claim(store).await,
        }
    }
}

/// Finishes the claimed job, puts it back or gives it up, and says which.
async fn settle(app: &App, job: &Job, letter: &Letter, outcome: Result<(), Failure>) -> AppResult<&'static str> {
    let store = &app.store;
    let Err(failure) = outcome else {
        let mut tx = store.begin().await?;
        if let Some((place, request)) = job.place.zip(letter.request) {
            details::put(&mut tx, place, (LAST_LETTER, request), None, &fingerprint(app, job, letter)).await?;
        }
        jobs::remove(&mut tx, job.id).await?;
        tx.commit_keeping_caches().await?;
        return Ok("sent");
    };

    if failure.stage == Stage::Address || job.waiting_since() <= give_up_before(store) {
        let (recipient, subject, at) = (letter.recipient.clone(), letter.subject.clone(), store.now());
        let undelivered = Undelivered { id: job.id, recipient, subject, failure: failure.to_string(), at };
        let expires_at = at.plus_seconds(DAYS_SHOWN_UNDELIVERED * DAY_SECONDS);
        let expires_at = letter.keep_until.map_or(expires_at, |until| until.min(expires_at));

        let mut tx = store.begin().await?;
        undelivered::add(&mut tx, &undelivered, letter.person.as_ref(), expires_at).await?;
        tx.commit().await?;
        return Ok("dropped");
    }
    match failure.is_servers() {
        true => job.release(store, &failure.to_string()).await?,
        false => job.postpone(store, &failure.to_string()).await?,
    }
    Ok("postponed")
}

/// The next letter that was due by `moment`, with its job claimed.
async fn next_letter(app: &App, moment: Moment) -> AppResult<Option<(Job, Letter)>> {
    let store = &app.store;
    loop {
        let due = jobs::due(store, jobs::Channel::Email, moment, JOBS_A_READ).await?;
        if due.is_empty() {
            return Ok(None);
        }

        let (mut needless, mut next) = (Vec::new(), None);
        for job in due {
            match compose(app, &job).await {
                Ok(None) => needless.push(job.id),
                Ok(Some(letter)) => {
                    next = job.claim(store).await?.then_some((job, letter));
                    break;
                }
                // A job that cannot be worded must not hold up those behind it.
                Err(error) => {
                    tracing::warn!(kind = job.kind, cause = error.for_log(), "a letter could not be written");
                    if job.claim(store).await? {
                        settle(app, &job, &Letter::default(), Err(Failure::at(Stage::Wording))).await?;
                    }
                }
            }
        }
        jobs::finish(store, needless).await?;
        if next.is_some() {
            return Ok(next);
        }
    }
}
