//! Every student of a course once, each in the gradebook that their grade comes from.

use std::collections::HashMap;

use ventanilla_rules::PersonId;
use ventanilla_store::grades::omissions::{self, Omission, OmissionState};
use ventanilla_store::grades::{self, AuditRecord, Gradebook};

use super::course::Course;
use super::review::Review;
use crate::{AppResult, Context};

/// Of the groups that the caller oversees.
pub struct Roll {
    /// One for each group that has handed in.
    pub current: Vec<Review>,
    /// The versions that last had the students who were left out.
    earlier: Vec<Review>,
    /// The number of each student's gradebook.
    sources: HashMap<PersonId, i64>,
    /// Those who are in no current gradebook, and whose grade stands all the same.
    pub left_out: HashMap<PersonId, OmissionState>,
}

/// The audit that a student's grade comes from, given the gradebooks that have them. It is that of the latest current one.
/// A student who was left out keeps the last that had them, even a withdrawn one if no other did, under the present policy.
pub(super) fn source(course: &Course, having: &[i64], omission: Option<&Omission>) -> Option<AuditRecord> {
    let standing =
        || having.iter().filter(|number| course.withdrawal(**number).is_none()).filter_map(|it| course.gradebook(*it));
    let current = standing().filter(|it| is_current(course, it)).map(|it| it.number).max();
    let earlier = || {
        let omission = omission.filter(|it| it.state != OmissionState::Removed)?;
        let withdrawn =
            course.gradebook(omission.gradebook).filter(|it| course.current_audit(&it.group_name).is_some());
        standing().max_by_key(|it| it.number).or(withdrawn).map(|it| it.number)
    };
    Some(AuditRecord { policy: course.policies.len() as i64, ..course.last_audit_of(current.or_else(earlier)?)? })
}

pub fn is_current(course: &Course, gradebook: &Gradebook) -> bool {
    course.standing_versions(&gradebook.group_name).next_back().is_some_and(|it| it.number == gradebook.number)
}

impl Roll {
    pub async fn read(ctx: &Context, course: &Course) -> AppResult<Self> {
        let (store, place) = (&ctx.app.store, course.place.id);
        let (current, omissions) = (Review::current(ctx, course).await?, omissions::about(store, place, None).await?);
        let mut sources = HashMap::new();
        for review in &current {
            for line in &review.transcript.lines {
                let known = sources.entry(PersonId::new(&line.student.id)).or_insert(0);
                *known = review.gradebook.number.max(*known);
            }
        }

        // A professor's students may be in a later gradebook of another group, which has not been read.
        let mut asked = Vec::from_iter(sources.keys().filter(|_| !ctx.coordinates()).cloned());
        let omissions: HashMap<_, _> = omissions.iter().map(|it| (PersonId::new(it.document.as_str()), it)).collect();
        asked.extend(omissions.keys().filter(|student| !sources.contains_key(student)).cloned());
        let mut having = HashMap::<PersonId, Vec<i64>>::new();
        for (gradebook, student) in grades::gradebooks_of(store, place, &asked).await? {
            having.entry(student).or_default().push(gradebook);
        }

        let (mut earlier, mut left_out) = (HashMap::new(), HashMap::new());
        for (student, having) in having {
            let omission = omissions.get(&student).copied();
            let Some(audit) = source(course, &having, omission) else { continue };
            let gradebook = course.gradebook(audit.gradebook);
            if let Some((omission, gradebook)) = omission.zip(gradebook)
                && !is_current(course, gradebook)
                && ctx.oversees(&gradebook.group_name)
            {
                earlier.insert(audit.gradebook, audit);
                left_out.insert(student.clone(), omission.state);
            }
            sources.insert(student, audit.gradebook);
        }
        let mut earlier = Vec::from_iter(earlier.into_values());
        earlier.sort_by_key(|audit| audit.gradebook);
        Ok(Self { current, earlier: Review::all(ctx, course, &earlier).await?, sources, left_out })
    }

    pub fn reviews(&self) -> impl Iterator<Item = &Review> {
        self.current.iter().chain(&self.earlier)
    }

    /// Whether the student's grade comes from this review.
    pub fn counts(&self, review: &Review, id: &str) -> bool {
        self.sources.get(&PersonId::new(id)) == Some(&review.gradebook.number)
    }
}
