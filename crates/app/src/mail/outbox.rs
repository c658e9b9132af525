//! The mail that has not gone, for the office that sent it and for the administrator.

use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::jobs;
use ventanilla_store::places::{self, Place};
use ventanilla_store::undelivered::{self, Undelivered};

use super::Failure;
use super::delivery::ServerHealth;
use crate::{AppResult, Context};

/// The recipients of this many held letters are named.
const MAX_NAMED: i64 = 30;

/// That of the caller's place, or with no place the institution's own.
pub struct Outbox {
    /// How many letters have not gone yet, and are still being tried.
    pub held: i64,
    /// Whom the first of those are for.
    pub awaited_by: Vec<String>,
    /// Those that were given up on, each with why.
    pub undelivered: Vec<(Undelivered, Message)>,
}

impl Outbox {
    pub async fn read(ctx: &Context) -> AppResult<Self> {
        let with_reason = |letter: Undelivered| {
            let reason = Failure::stored(&letter.failure).describe();
            (letter, reason)
        };
        let undelivered =
            undelivered::all(&ctx.app.store, ctx.place_id()).await?.into_iter().map(with_reason).collect();
        let mut outbox = Self { held: 0, awaited_by: Vec::new(), undelivered };
        if let Some(place) = ctx.place_id() {
            let (store, overdue) = (&ctx.app.store, overdue(ctx).await?);
            outbox.held = jobs::held(store, place, overdue).await?;
            for job in jobs::first_held(store, place, overdue, MAX_NAMED).await? {
                outbox
                    .awaited_by
                    .extend(super::delivery::compose(&ctx.app, &job).await.ok().flatten().map(|it| it.recipient));
            }
        }
        Ok(outbox)
    }

    pub fn has_failed(&self, address: &str) -> bool {
        self.undelivered.iter().any(|(letter, _)| letter.recipient == address)
    }
}

/// While the mail server is left alone, whatever is due by now is held too.
async fn overdue(ctx: &Context) -> AppResult<Option<Moment>> {
    let store = &ctx.app.store;
    Ok(ServerHealth::load(store).await?.failure.map(|_| store.now()))
}

/// How many of this place's letters are held or were given up on.
pub async fn count_not_delivered(ctx: &Context) -> AppResult<i64> {
    let place = ctx.place().id;
    let given_up = undelivered::counts(&ctx.app.store).await?.into_iter().find(|(at, _)| *at == place);
    Ok(jobs::held(&ctx.app.store, place, overdue(ctx).await?).await? + given_up.map_or(0, |(_, count)| count))
}

/// Queues letters that were given up on. They are worded anew, so they go to an address that has been corrected.
pub async fn send_again(ctx: &Context, ids: &[i64]) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    for id in ids {
        undelivered::queue_again(&mut tx, ctx.place_id(), *id).await?;
    }
    Ok(tx.commit().await?)
}

pub async fn dismiss(ctx: &Context, ids: &[i64]) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    for id in ids {
        undelivered::remove(&mut tx, ctx.place_id(), *id).await?;
    }
    Ok(tx.commit().await?)
}

/// The queue of the whole institution.
pub struct QueueState {
    pub waiting: i64,
    /// Why the mail server is left alone, and until when.
    pub pause: Option<(Message, Moment)>,
    /// Each reason, how many letters it holds back, and when the first is tried again.
    pub failures: Vec<(Message, i64, Moment)>,
    /// The places that have undelivered letters, each with how many.
    pub places: Vec<(Place, i64)>,
}

impl QueueState {
    pub async fn read(ctx: &Context) -> AppResult<Self> {
        let store = &ctx.app.store;
        let (health, counts) = (ServerHealth::load(store).await?, undelivered::counts(store).await?);
        let failures = jobs::failures(store, jobs::Channel::Email).await?.into_iter();
        let failures = failures.filter(|(failure, ..)| health.failure.as_ref() != Some(failure));
        let with_count = |place: Place| counts.iter().find(|(id, _)| *id == place.id).map(|(_, count)| (place, *count));
        Ok(Self {
            waiting: jobs::waiting(store, jobs::Channel::Email).await?,
            pause: health.failure.as_ref().map(|failure| (Failure::stored(failure).describe(), health.retry_at)),
            failures: failures.map(|(why, count, next)| (Failure::stored(&why).describe(), count, next)).collect(),
            places: places::all(store).await?.into_iter().filter_map(with_count).collect(),
        })
    }
}

pub async fn count_waiting(app: &crate::App) -> AppResult<i64> {
    Ok(jobs::waiting(&app.store, jobs::Channel::Email).await?)
}

/// Ends every pause.
pub async fn retry_now(ctx: &Context) -> AppResult<()> {
    jobs::retry_failed(&ctx.app.store).await?;
    ServerHealth::default().save(&ctx.app.store).await
}
