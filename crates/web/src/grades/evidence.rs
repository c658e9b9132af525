//! What the audits say about one student.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::Audited;
use ventanilla_files::grades::gradebook::{Changes, Line, MarkChange, Transcript};
use ventanilla_files::grades::report::{WorkingView, wording};
use ventanilla_files::words::{Lang, Words};
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::{Decided, Position, Treatment};
use ventanilla_store::grades::corrections::Correction;
use ventanilla_store::grades::{self, Audit, Gradebook};

use super::course::Course;
use super::review::Review;
use crate::http::{Trouble, Visit};

/// A student in an audit.
pub(super) struct Evidence {
    pub(super) audit: Audit,
    pub(super) gradebook: Gradebook,
    pub(super) audited: Audited,
    pub(super) student: usize,
}

/// The evidence in brief. A ruling stores it, so that a resolution reads the same for good.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(super) struct AppealEvidence {
    pub(super) audit: i64,
    pub(super) gradebook_version: i64,
    #[schema(value_type = Option<String>)]
    pub(super) reported: Option<Decimal>,
    #[schema(value_type = String)]
    pub(super) correct: Decimal,
    pub(super) cause: Option<String>,
    pub(super) explanation: Bilingual,
    /// `alike`, `differently`, `unaffected` or `unknown`: how this grade was treated beside the classmates'.
    #[schema(value_type = String)]
    pub(super) treatment: Treatment,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub(super) struct Bilingual {
    es: String,
    en: String,
}

impl Bilingual {
    pub(super) fn text(&self, lang: Lang) -> &str {
        if lang == Lang::Es { &self.es } else { &self.en }
    }
}

impl Evidence {
    /// Nothing if the audit does not hold the student, or its policy does not fit its gradebook.
    pub(super) async fn in_audit(
        visit: &Visit,
        course: &Course,
        audit: Audit,
        document: &str,
    ) -> Result<Option<Self>, Trouble> {
        let Review { gradebook, audited, .. } = Review::one(visit, course, audit).await?;
        Ok(audited.and_then(|audited| {
            let student =
                audited.group.students.iter().position(|it| it.id.to_lowercase() == document.to_lowercase())?;
            Some(Self { audit, gradebook, audited, student })
        }))
    }

    /// The audit of the latest of the groups' current gradebooks to hold the student.
    pub(super) async fn current_audit(
        visit: &Visit,
        course: &Course,
        document: &str,
    ) -> Result<Option<Audit>, Trouble> {
        let rows = grades::rows_of_student::<Line>(&visit.app.store, course.place.id, document).await?;
        Ok(rows.iter().rev().find_map(|(number, _)| {
            course.current_audit(&course.gradebook(*number)?.group_name).filter(|audit| audit.gradebook == *number)
        }))
    }

    /// The signed-in student's own, once the grades are published.
    pub(super) async fn own(visit: &Visit, course: &Course) -> Result<Option<Self>, Trouble> {
        let document = visit.student().ok_or_else(Trouble::forbidden)?;
        match Self::current_audit(visit, course, document).await?.filter(|_| course.settings.publication.is_some()) {
            Some(audit) => Self::in_audit(visit, course, audit, document).await,
            None => Ok(None),
        }
    }

    pub(super) fn position(&self, corrections: &[Correction]) -> Position {
        position(&self.audited, self.student, corrections)
    }

    pub(super) fn working(&self, words: Words) -> WorkingView {
        WorkingView::new(&self.audited, self.student, words)
    }

    pub(super) fn brief(&self) -> AppealEvidence {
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

pub(super) fn position(Audited { group, audit }: &Audited, student: usize, corrections: &[Correction]) -> Position {
    let last = corrections.iter().rfind(|it| it.document.eq_ignore_ascii_case(&group.students[student].id));
    Position {
        reported: group.records[student].reported,
        correct: audit.grades[student],
        decided: last.map(|correction| Decided { grade: correction.corrected, correct: correction.computed }),
    }
}

/// Every change to a student's marks in this group's gradebooks, with the version that made it.
pub(super) async fn changed_marks(
    visit: &Visit,
    course: &Course,
    group: &str,
    document: &str,
) -> Result<Vec<(i64, MarkChange)>, Trouble> {
    let mut versions = Vec::new();
    for (number, line) in grades::rows_of_student(&visit.app.store, course.place.id, document).await? {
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
