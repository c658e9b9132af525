//! A student's grade when they appealed, and every change to it since.

use std::collections::HashMap;

use ventanilla_files::grades::gradebook::StudentLine;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::grades::appeals::Appeal;
use ventanilla_store::grades::{self, AuditRecord};

use crate::grades::course::Course;
use crate::grades::decisions::Decisions;
use crate::grades::evidence::Evidence;
use crate::{AppResult, Context};

#[derive(Clone, Copy, PartialEq)]
pub enum GradeSource {
    /// No change: the grade as it was when the appeal came.
    Appeal,
    Gradebook,
    Withdrawal,
    Policy,
    Correction,
    Void,
}

impl GradeSource {
    pub fn code(self) -> &'static str {
        match self {
            Self::Appeal => "appeal",
            Self::Gradebook => "gradebook",
            Self::Withdrawal => "withdrawal",
            Self::Policy => "policy",
            Self::Correction => "correction",
            Self::Void => "void",
        }
    }
}

/// The grade that a student had from some moment on.
#[derive(Clone, Copy)]
pub struct GradeEvent {
    pub at: Moment,
    pub source: GradeSource,
    /// Of the appeal, the gradebook's version, the policy's version or the form.
    pub number: i64,
    pub grade: Option<Decimal>,
    pub out_of: Decimal,
}

/// Oldest first. It is worked out from records that never change, so it needs none of its own.
pub async fn since(
    ctx: &Context,
    course: &Course,
    decisions: &Decisions,
    appeal: &Appeal,
) -> AppResult<Vec<GradeEvent>> {
    let rows = grades::rows_of_student::<StudentLine>(&ctx.app.store, course.place.id, &appeal.document).await?;
    let rows: HashMap<_, _> = rows.into_iter().collect();

    let mut moments = vec![(appeal.at, GradeSource::Appeal, appeal.number)];
    moments.extend(course.withdrawals.iter().map(|it| (it.at, GradeSource::Withdrawal, 0)));
    moments.extend(
        course.audits.iter().filter(|it| rows.contains_key(&it.gradebook)).map(|it| (it.at, GradeSource::Gradebook, 0)),
    );
    for correction in decisions.corrections.iter().filter(|it| it.document == appeal.document) {
        moments.push((correction.at, GradeSource::Correction, correction.form));
        moments.extend(correction.voided_at.map(|at| (at, GradeSource::Void, correction.form)));
    }
    moments.retain(|(at, ..)| *at >= appeal.at);
    moments.sort_by_key(|(at, ..)| *at);

    let (mut events, mut known) = (Vec::<GradeEvent>::new(), None::<Evidence>);
    for (at, source, number) in moments {
        let Some(audit) = audit_at(course, &rows, at) else { continue };
        let policy_changed = known.as_ref().is_some_and(|it| it.audit.policy != audit.policy);
        if policy_changed || known.as_ref().is_none_or(|it| rows[&it.audit.gradebook] != rows[&audit.gradebook]) {
            let Some(evidence) = Evidence::in_audit(ctx, course, audit, &appeal.document).await? else { continue };
            known = Some(evidence);
        }
        let Some(Evidence { audited, student, gradebook, .. }) = &known else { continue };
        let (source, number) = match source {
            GradeSource::Gradebook if policy_changed => (GradeSource::Policy, audit.policy),
            GradeSource::Gradebook | GradeSource::Withdrawal => (source, gradebook.version),
            _ => (source, number),
        };
        let (grade, out_of) =
            (decisions.position_at(audited, *student, at).in_force(), audited.group.course.policy().precision.out_of);
        if events.last().is_none_or(|last| (last.grade, last.out_of) != (grade, out_of)) {
            events.push(GradeEvent { at, source, number, grade, out_of });
        }
    }
    Ok(events)
}

/// The audit that was current at that moment for a student who is in these gradebooks.
fn audit_at(course: &Course, rows: &HashMap<i64, StudentLine>, at: Moment) -> Option<AuditRecord> {
    let mut current = HashMap::new();
    for audit in course.audits.iter().filter(|audit| audit.at <= at) {
        if course.withdrawal(audit.gradebook).is_none_or(|withdrawal| withdrawal.at > at) {
            current.insert(&course.gradebook(audit.gradebook)?.group_name, *audit);
        }
    }
    current.into_values().filter(|audit| rows.contains_key(&audit.gradebook)).max_by_key(|audit| audit.gradebook)
}
