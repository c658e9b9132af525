//! Turning queued jobs into letters.

use ventanilla_store::jobs::{self, Job};

use crate::grades::notices::GradesNotice;
use crate::line::notices::LineNotice;
use crate::mail::{Letter, Notice};
use crate::people::notices::PeopleNotice;
use crate::seats::notices::SeatsNotice;
use crate::{App, AppError, AppResult, Context};

/// Jobs that turn out to need no letter are removed this many at a time.
const JOBS_A_READ: i64 = 64;

/// The job's letter, or `None` if there is nobody or nothing to write. Every kind of job is listed here.
pub async fn compose(app: &App, job: &Job) -> AppResult<Option<Letter>> {
    let mut ctx = Context::system(app).await?;
    if let Some(place) = job.place {
        ctx = ctx.at(place).await?;
    }
    match job.kind.as_str() {
        PeopleNotice::KIND => job.payload::<PeopleNotice>()?.compose(&ctx, job.person()).await,
        SeatsNotice::KIND => job.payload::<SeatsNotice>()?.compose(&ctx, job.person()).await,
        GradesNotice::KIND => job.payload::<GradesNotice>()?.compose(&ctx, job.person()).await,
        LineNotice::KIND => job.payload::<LineNotice>()?.compose(&ctx, job.person()).await,
        // Format 1 kept its mail already worded.
        "letter" => Ok(Some(job.payload()?)),
        kind => Err(AppError::internal(format!("no such kind of job: {kind}"))),
    }
}

/// The next letter that is due, with its job claimed. The caller sends it, and then finishes or postpones the job.
pub async fn next_letter(app: &App) -> AppResult<Option<(Job, Letter)>> {
    let store = &app.store;
    loop {
        let due = jobs::due(store, store.now(), JOBS_A_READ).await?;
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
                        job.postpone(store, "wording").await?;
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
