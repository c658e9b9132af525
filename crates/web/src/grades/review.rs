//! Working an audit out from the gradebook version and the policy that it records.

use ventanilla_files::Place;
use ventanilla_files::grades::gradebook::{Changes, Progress, Transcript};
use ventanilla_files::grades::{Audited, PolicyFile};
use ventanilla_files::words::Message;
use ventanilla_store::grades::{self, Audit, Gradebook};
use ventanilla_store::sql::Db;

use super::course::Course;
use crate::http::{Trouble, Visit};

pub(super) struct Review {
    pub(super) audit: Audit,
    pub(super) gradebook: Gradebook,
    pub(super) policy: PolicyFile,
    pub(super) transcript: Transcript,
    /// Nothing if the policy does not fit the gradebook, as may happen when it changes after a hand-in.
    pub(super) audited: Option<Audited>,
    /// Why it does not fit.
    pub(super) misfits: Vec<Message>,
}

/// A version beside the one before it.
pub(super) struct Comparison {
    pub(super) changes: Changes,
    /// Under this version's policy, if that fits both.
    pub(super) progress: Option<Progress>,
}

pub(super) async fn transcript<'a>(
    db: impl Into<Db<'a>>,
    place: i64,
    gradebook: &Gradebook,
) -> Result<Transcript, Trouble> {
    Ok(Transcript { titles: gradebook.headings()?, lines: grades::rows(db, place, gradebook.number).await? })
}

impl Review {
    pub(super) async fn all(visit: &Visit, course: &Course, audits: &[Audit]) -> Result<Vec<Self>, Trouble> {
        let mut reviews: Vec<Self> = Vec::new();
        for &audit in audits {
            let gradebook = course.gradebook(audit.gradebook).ok_or_else(Trouble::not_found)?.clone();
            let policy = match reviews.last().filter(|last| last.audit.policy == audit.policy) {
                Some(last) => last.policy.clone(),
                None => course.policy(Some(audit.policy))?,
            };
            let transcript = transcript(&visit.app.store, course.place.id, &gradebook).await?;
            reviews.push(Self { audit, gradebook, policy, transcript, audited: None, misfits: Vec::new() });
        }
        visit.app.limits.heavy(move || reviews.into_iter().map(Self::worked_out).collect()).await
    }

    pub(super) async fn one(visit: &Visit, course: &Course, audit: Audit) -> Result<Self, Trouble> {
        Self::all(visit, course, &[audit]).await?.pop().ok_or_else(Trouble::not_found)
    }

    /// The audit with this number, if it is of a group that the visitor oversees.
    pub(super) async fn overseen(visit: &Visit, course: &Course, number: i64) -> Result<Self, Trouble> {
        let audit = course.audit(number).ok_or_else(Trouble::not_found)?;
        visit.must_oversee(&course.gradebook(audit.gradebook).ok_or_else(Trouble::not_found)?.group_name)?;
        Self::one(visit, course, audit).await
    }

    /// The current audits of the groups that the visitor oversees.
    pub(super) async fn current(visit: &Visit, course: &Course) -> Result<Vec<Self>, Trouble> {
        Self::all(visit, course, &course.current_audits(visit)).await
    }

    /// Nothing for a group's first version.
    pub(super) async fn comparison(&self, visit: &Visit, course: &Course) -> Result<Option<Comparison>, Trouble> {
        let mut versions = course.versions(&self.gradebook.group_name);
        let Some(previous) = versions.find(|it| it.version + 1 == self.gradebook.version) else { return Ok(None) };
        let before = Self::one(visit, course, Audit { gradebook: previous.number, ..self.audit }).await?;
        let progress =
            before.audited.as_ref().zip(self.audited.as_ref()).map(|(then, now)| Progress::between(then, now));
        Ok(Some(Comparison { changes: Changes::between(&before.transcript, &self.transcript), progress }))
    }

    fn worked_out(mut self) -> Self {
        match self.transcript.read(&self.gradebook.group_name, Place::file(&self.gradebook.file), &self.policy) {
            Ok(group) => self.audited = Some(group.audit()),
            Err(misfits) => self.misfits = misfits,
        }
        self
    }
}

/// The groups that could be audited.
pub(super) fn audited(reviews: &[Review]) -> Vec<&Audited> {
    reviews.iter().filter_map(|review| review.audited.as_ref()).collect()
}
