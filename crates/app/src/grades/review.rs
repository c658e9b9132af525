//! Working an audit out from the gradebook version and the policy that it records.

use ventanilla_files::grades::gradebook::{Changes, Progress, Transcript};
use ventanilla_files::grades::{Audited, Group, PolicyFile, bounded};
use ventanilla_sheets::Location;
use ventanilla_sheets::words::Message;
use ventanilla_store::grades::{AuditRecord, Gradebook};

use super::course::Course;
use super::versions::{self, transcript};
use crate::{AppError, AppResult, Context};

pub struct Review {
    pub audit: AuditRecord,
    pub gradebook: Gradebook,
    pub policy: PolicyFile,
    pub transcript: Transcript,
    /// Nothing if the policy does not fit the gradebook, as may happen when it changes after a hand-in.
    pub audited: Option<Audited>,
    /// Why it does not fit.
    pub misfits: Vec<Message>,
}

/// A version beside the one before it.
pub struct Comparison {
    pub changes: Changes,
    /// Under this version's policy, if that fits both.
    pub progress: Option<Progress>,
}

impl Review {
    pub async fn all(ctx: &Context, course: &Course, audits: &[AuditRecord]) -> AppResult<Vec<Self>> {
        let mut reviews: Vec<Self> = Vec::new();
        for &audit in audits {
            let gradebook = course.gradebook(audit.gradebook).ok_or_else(AppError::not_found)?.clone();
            let policy = match reviews.last().filter(|last| last.audit.policy == audit.policy) {
                Some(last) => last.policy.clone(),
                None => course.policy(Some(audit.policy))?,
            };
            let transcript = transcript(&ctx.app.store, course.place.id, &gradebook).await?;
            reviews.push(Self { audit, gradebook, policy, transcript, audited: None, misfits: Vec::new() });
        }
        super::uploads::reading::bounded_work(&ctx.app, move || reviews.into_iter().map(Self::worked_out).collect())
            .await
    }

    pub async fn one(ctx: &Context, course: &Course, audit: AuditRecord) -> AppResult<Self> {
        Self::all(ctx, course, &[audit]).await?.pop().ok_or_else(AppError::not_found)
    }

    /// The audit with this number, if it is of a group that the visitor oversees.
    pub async fn overseen(ctx: &Context, course: &Course, number: i64) -> AppResult<Self> {
        let audit = course.audit(number).ok_or_else(AppError::not_found)?;
        ctx.must_oversee(&course.gradebook(audit.gradebook).ok_or_else(AppError::not_found)?.group_name)?;
        Self::one(ctx, course, audit).await
    }

    /// The current audits of the groups that the visitor oversees.
    pub async fn current(ctx: &Context, course: &Course) -> AppResult<Vec<Self>> {
        Self::all(ctx, course, &course.current_audits(ctx)).await
    }

    /// Nothing for a group's first version.
    pub async fn comparison(&self, ctx: &Context, course: &Course) -> AppResult<Option<Comparison>> {
        let earlier = versions::earlier(course, &self.gradebook.group_name, self.gradebook.number);
        let Some(previous) = earlier.first() else { return Ok(None) };
        let before = Self::one(ctx, course, AuditRecord { gradebook: previous.number, ..self.audit }).await?;
        let progress =
            before.audited.as_ref().zip(self.audited.as_ref()).map(|(then, now)| Progress::between(then, now));
        let changes =
            versions::changes(&mut ctx.app.store.snapshot().await?, course, &earlier, &self.transcript).await?;
        Ok(Some(Comparison { changes, progress: progress.filter(|_| course.withdrawal(previous.number).is_none()) }))
    }

    fn worked_out(mut self) -> Self {
        let Gradebook { group_name, file, .. } = &self.gradebook;
        match audit(&self.transcript, group_name, Location::file(file), &self.policy) {
            Ok(audited) => self.audited = Some(audited),
            Err(misfits) => self.misfits = misfits,
        }
        self
    }
}

/// The error is why the policy does not fit.
pub(super) fn audit(
    transcript: &Transcript,
    group: &str,
    file: Location,
    policy: &PolicyFile,
) -> Result<Audited, Vec<Message>> {
    let audit = || transcript.read(group, file.clone(), policy).map(Group::audit);
    bounded(&file, transcript.lines.len() * transcript.titles.len(), audit)
        .unwrap_or_else(|problem| Err(vec![problem.cause().clone()]))
}

/// One student's marks from the first gradebook that the caller oversees, to show a policy at work.
pub async fn example(ctx: &Context, course: &Course) -> AppResult<Option<Transcript>> {
    match course.current_audits(ctx).first().and_then(|audit| course.gradebook(audit.gradebook)) {
        Some(gradebook) => Ok(Some(transcript(&ctx.app.store, course.place.id, gradebook).await?.example())),
        None => Ok(None),
    }
}

/// The groups that could be audited.
pub fn audited(reviews: &[Review]) -> Vec<&Audited> {
    reviews.iter().filter_map(|review| review.audited.as_ref()).collect()
}
