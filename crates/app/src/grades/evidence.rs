//! What the audits say about one student.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use ventanilla_files::grades::Audited;
use ventanilla_files::grades::gradebook::{Changes, MarkChange, StudentLine, Transcript};
use ventanilla_files::grades::report::{WorkingView, wording};
use ventanilla_rules::grades::{Position, Treatment};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_sheets::words::{Lang, Message, Words};
use ventanilla_store::grades::{self, AuditRecord, CourseRecords, Gradebook, omissions};
use ventanilla_store::sql::Db;

use super::course::Course;
use super::decisions::{Decisions, item_names};
use super::review::Review;
use super::{roll, roster};
use crate::{AppError, AppResult, Context};

/// A student in an audit.
pub struct Evidence {
    pub audit: AuditRecord,
    pub gradebook: Gradebook,
    pub audited: Arc<Audited>,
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
    /// Whether the sheet's formulas prove the cause of a wrong grade. Null if the grade is not wrong.
    #[serde(default)]
    pub proven: Option<bool>,
    /// What the grades are out of.
    #[serde(default)]
    #[schema(value_type = Option<String>)]
    pub out_of: Option<Decimal>,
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
        let gradebook = course.gradebook(audit.gradebook).ok_or_else(AppError::not_found)?.clone();
        let cached =
            ctx.app.audits.entry((course.place.id, audit.gradebook, audit.policy, gradebook.group_name.clone()));
        let work_out = async || AppResult::Ok(Review::one(ctx, course, audit).await?.audited.map(Arc::new));
        Ok(cached.get_or_try_init(work_out).await?.clone().and_then(|audited| {
            let student = audited.group.students.iter().position(|it| document.is(&it.id))?;
            Some(Self { audit, gradebook, audited, student })
        }))
    }

    /// The audit that the student's grade comes from.
    pub async fn current_audit<'a>(
        db: impl Into<Db<'a>>,
        course: &Course,
        document: &PersonId,
    ) -> AppResult<Option<AuditRecord>> {
        let mut db = db.into();
        let rows = grades::rows_of_student::<StudentLine>(db.again(), course.place.id, document).await?;
        let having = Vec::from_iter(rows.iter().map(|(gradebook, _)| *gradebook));
        if let Some(audit) = roll::source(course, &having, None) {
            return Ok(Some(audit));
        }
        Ok(roll::source(course, &having, omissions::about(db, course.place.id, Some(document)).await?.first()))
    }

    pub async fn is_listed(ctx: &Context, course: &Course, document: &PersonId) -> AppResult<bool> {
        Ok(Self::current_audit(&ctx.app.store, course, document).await?.is_some())
    }

    /// The signed-in student's own, once the grades are published.
    pub async fn own(ctx: &Context, course: &Course) -> AppResult<Option<Self>> {
        let document = ctx.student().ok_or_else(AppError::forbidden)?;
        match Self::current_audit(&ctx.app.store, course, document)
            .await?
            .filter(|_| course.settings.publication.is_some())
        {
            Some(audit) => Self::in_audit(ctx, course, audit, document).await,
            None => Ok(None),
        }
    }

    /// The current evidence of the student whom `typed` names, if the visitor oversees their group.
    pub async fn overseen(ctx: &Context, course: &Course, typed: &str) -> AppResult<(PersonId, Self)> {
        let document = roster::person(&ctx.app.store, course.place.id, typed).await?;
        let audit = Self::current_audit(&ctx.app.store, course, &document).await?.ok_or_else(AppError::not_found)?;
        ctx.must_oversee(&course.gradebook(audit.gradebook).ok_or_else(AppError::not_found)?.group_name)?;
        let evidence = Self::in_audit(ctx, course, audit, &document).await?;
        Ok((document, evidence.ok_or_else(|| AppError::conflict(Message::new("grades-misfit-help")))?))
    }

    pub fn position(&self, decisions: &Decisions) -> Position {
        decisions.position(&self.audited, self.student)
    }

    /// With the marks that appeals raised. Nothing if one of the marks could not be read.
    pub fn working(&self, decisions: &Decisions, words: Words) -> Option<WorkingView> {
        (!self.audited.has_bad_cell(self.student)).then(|| match decisions.marks(&self.audited, self.student) {
            Cow::Owned(raised) => WorkingView::of_marks(&self.audited.group.course, &raised, words),
            Cow::Borrowed(_) => WorkingView::new(&self.audited, self.student, words),
        })
    }

    /// The names of the exams and tasks that count.
    pub fn items(&self) -> Vec<String> {
        item_names(&self.audited)
    }

    pub fn brief(&self) -> AppealEvidence {
        let Audited { group, audit, .. } = &*self.audited;
        let explain = |lang| wording::remark(&self.audited, self.student, crate::words(lang));
        AppealEvidence {
            audit: self.audit.number,
            gradebook_version: self.gradebook.version,
            reported: group.records[self.student].reported,
            correct: audit.grades[self.student],
            cause: audit.finding(self.student).and_then(|finding| Some(finding.cause()?.code().to_owned())),
            proven: audit.finding(self.student).map(|finding| finding.proven),
            out_of: Some(group.course.policy().precision.out_of),
            explanation: Bilingual { es: explain(Lang::Es), en: explain(Lang::En) },
            treatment: if departs(&self.audited, self.student) {
                Treatment::Differently
            } else {
                Treatment::of(audit, self.student)
            },
        }
    }
}

/// Whether the formulas prove that the student's wrong grade was not worked out like their classmates'.
pub fn departs(Audited { group, audit, .. }: &Audited, student: usize) -> bool {
    audit.finding(student).is_some_and(|finding| finding.proven)
        && group.formulas.as_ref().is_some_and(|formulas| formulas.rows[student].departure.is_some())
}

/// The student's row in each gradebook that has one, oldest first, as a gradebook of its own.
pub async fn own_rows<'c>(
    ctx: &Context,
    course: &'c CourseRecords,
    document: &PersonId,
) -> AppResult<Vec<(&'c Gradebook, Transcript)>> {
    let mut versions = Vec::new();
    for (number, line) in grades::rows_of_student(&ctx.app.store, course.place.id, document).await? {
        if let Some(gradebook) = course.gradebook(number) {
            let titles = grades::headings(&ctx.app.store, course.place.id, number).await?;
            versions.push((gradebook, Transcript { titles, lines: vec![line] }));
        }
    }
    Ok(versions)
}

/// Every change to a student's marks or formulas, in whichever group, with the gradebook that made it. Withdrawn versions are
/// passed over, except the first: otherwise withdrawing it would hide a change.
pub async fn changed_marks(
    ctx: &Context,
    course: &Course,
    document: &PersonId,
) -> AppResult<Vec<(Gradebook, MarkChange)>> {
    let mut versions = own_rows(ctx, course, document).await?;
    let first = versions.first().map(|(gradebook, _)| gradebook.number);
    versions.retain(|(it, _)| Some(it.number) == first || course.withdrawal(it.number).is_none());
    let between = |pair: &[(&Gradebook, Transcript)]| {
        let gradebook = pair[1].0.clone();
        let Changes { marks, formulas, .. } = Changes::between(&pair[0].1, &pair[1].1);
        marks.into_iter().chain(formulas).map(move |change| (gradebook.clone(), change))
    };
    Ok(versions.windows(2).flat_map(between).collect())
}
