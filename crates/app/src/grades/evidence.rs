//! What the audits say about one student.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::Audited;
use ventanilla_files::grades::gradebook::{Changes, Line, MarkChange, Transcript};
use ventanilla_files::grades::report::{WorkingView, wording};
use ventanilla_files::words::{Lang, Words};
use ventanilla_rules::grades::{Decided, Position, Treatment};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_store::grades::corrections::Correction;
use ventanilla_store::grades::{self, AuditRecord, Gradebook};

use super::course::Course;
use super::review::Review;
use crate::{AppError, AppResult, Context};

/// A student in an audit.
pub struct Evidence {
    pub audit: AuditRecord,
    pub gradebook: Gradebook,
    pub audited: Audited,
    pub student: usize,
}

/// The evidence in brief. A ruling stores it, so that a resolution reads the same for good.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct AppealEvidence {
    pub audit: i64,
    pub gradebook_version: i64,
    #[schema(value_type = Option<String>)]
    pub reported: Option<Decimal>,
    #[schema(value_type = String)]
    pub correct: Decimal,
    pub cause: Option<String>,
    pub explanation: Bilingual,
    /// `alike`, `differently`, `unaffected` or `unknown`: how this grade was treated beside the classmates'.
    #[schema(value_type = String)]
    pub treatment: Treatment,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Bilingual {
    es: String,
    en: String,
}

impl Bilingual {
    pub fn text(&self, lang: Lang) -> &str {
        if lang == Lang::Es { &self.es } else { &self.en }
    }
}

impl Evidence {
    /// Nothing if the audit does not hold the student, or its policy does not fit its gradebook.
    pub async fn in_audit(
        ctx: &Context,
        course: &Course,
        audit: AuditRecord,
        document: &PersonId,
    ) -> AppResult<Option<Self>> {
        let Review { gradebook, audited, .. } = Review::one(ctx, course, audit).await?;
        Ok(audited.and_then(|audited| {
            let student = audited.group.students.iter().position(|it| document.is(&it.id))?;
            Some(Self { audit, gradebook, audited, student })
        }))
    }

    /// The audit of the latest of the groups' current gradebooks to hold the student.
    pub async fn current_audit(ctx: &Context, course: &Course, document: &PersonId) -> AppResult<Option<AuditRecord>> {
        let rows = grades::rows_of_student::<Line>(&ctx.app.store, course.place.id, document).await?;
        Ok(rows.iter().rev().find_map(|(number, _)| {
            course.current_audit(&course.gradebook(*number)?.group_name).filter(|audit| audit.gradebook == *number)
        }))
    }

    /// The signed-in student's own, once the grades are published.
    pub async fn own(ctx: &Context, course: &Course) -> AppResult<Option<Self>> {
        let document = ctx.student().ok_or_else(AppError::forbidden)?;
        match Self::current_audit(ctx, course, document).await?.filter(|_| course.settings.publication.is_some()) {
            Some(audit) => Self::in_audit(ctx, course, audit, document).await,
            None => Ok(None),
        }
    }

    pub fn position(&self, corrections: &[Correction]) -> Position {
        position(&self.audited, self.student, corrections)
    }

    pub fn working(&self, words: Words) -> WorkingView {
        WorkingView::new(&self.audited, self.student, words)
    }

    pub fn brief(&self) -> AppealEvidence {
        let Audited { group, audit } = &self.audited;
        let explain = |lang| wording::remark(&self.audited, self.student, Words::new(lang));
        AppealEvidence {
            audit: self.audit.number,
            gradebook_version: self.gradebook.version,
            reported: group.records[self.student].reported,
            correct: audit.grades[self.student],
            cause: audit.finding(self.student).and_then(|finding| Some(finding.cause()?.code().to_owned())),
            explanation: Bilingual { es: explain(Lang::Es), en: explain(Lang::En) },
            treatment: Treatment::of(audit, self.student),
        }
    }
}

pub fn position(Audited { group, audit }: &Audited, student: usize, corrections: &[Correction]) -> Position {
    let last = corrections.iter().rfind(|it| it.document.is(&group.students[student].id));
    Position {
        reported: group.records[student].reported,
        correct: audit.grades[student],
        decided: last.map(|correction| Decided { grade: correction.corrected, correct: correction.computed }),
    }
}

/// Every change to a student's marks in this group's gradebooks, with the version that made it.
pub async fn changed_marks(
    ctx: &Context,
    course: &Course,
    group: &str,
    document: &PersonId,
) -> AppResult<Vec<(i64, MarkChange)>> {
    let mut versions = Vec::new();
    for (number, line) in grades::rows_of_student(&ctx.app.store, course.place.id, document).await? {
        if let Some(gradebook) = course.gradebook(number).filter(|gradebook| gradebook.group_name == group) {
            versions.push((gradebook.version, Transcript { titles: gradebook.headings()?, lines: vec![line] }));
        }
    }
    let between = |pair: &[(i64, Transcript)]| {
        let version = pair[1].0;
        Changes::between(&pair[0].1, &pair[1].1).marks.into_iter().map(move |change| (version, change))
    };
    Ok(versions.windows(2).flat_map(between).collect())
}
