//! Corrections, their forms, and justified findings.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::grades::corrections::{self, NewCorrections, Voiding};
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::decisions::Decisions;
use ventanilla_app::grades::justifications::{self, NewJustification};
use ventanilla_app::grades::pending::{self, Pending, ProposedChange};
use ventanilla_app::grades::review::Review;
use ventanilla_app::grades::roll::Roll;
use ventanilla_app::model::{Correction, Desk, Justification};
use ventanilla_app::rfc3339;
use ventanilla_rules::Decimal;
use ventanilla_rules::grades::Caution;

use crate::grades::{COORDINATOR, STAFF};
use crate::http::{HandlerResult, JsonBody, RequestContext, Routes};
use crate::records::RecordStatus;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .api(COORDINATOR, routes!(list_corrections))
        .api(COORDINATOR, routes!(correct))
        .api(STAFF, routes!(form))
        .api(COORDINATOR, routes!(void))
        .api(STAFF, routes!(list_justifications))
        .api(STAFF, routes!(justify))
}

#[derive(Serialize, ToSchema)]
struct GradeChange {
    /// Null for a change that is not made yet.
    form: Option<i64>,
    document: String,
    name: String,
    group: String,
    #[schema(value_type = Option<String>)]
    previous: Option<Decimal>,
    #[schema(value_type = String)]
    grade: Decimal,
    /// For a change that is not made yet, what the audit says, which may be a guess.
    reason: String,
    /// Why a change that is not made yet needs a second look: `unproven`, `suspect-rules`, `suspect-weights`, `proposed`
    /// or `voided`. The page ticks only those that have none.
    caution: Option<&'static str>,
    /// The version of the policy that a change was made under, which gives the scale of its grades.
    policy_version: Option<i64>,
    voided_at: Option<String>,
    void_reason: Option<String>,
}

impl From<ProposedChange> for GradeChange {
    fn from(change: ProposedChange) -> Self {
        Self {
            form: None,
            document: change.student.id,
            name: change.student.name,
            group: change.group,
            previous: change.position.in_force(),
            grade: change.grade,
            reason: change.remark,
            caution: change.caution.map(Caution::code),
            policy_version: None,
            voided_at: None,
            void_reason: None,
        }
    }
}

impl From<Correction> for GradeChange {
    fn from(line: Correction) -> Self {
        Self {
            form: Some(line.form),
            document: line.document.into(),
            name: line.name,
            group: line.group_name,
            previous: line.previous,
            grade: line.corrected,
            reason: line.reason,
            caution: None,
            policy_version: Some(line.policy),
            voided_at: line.voided_at.map(rfc3339),
            void_reason: line.void_reason,
        }
    }
}

fn changes(changes: Vec<impl Into<GradeChange>>) -> Vec<GradeChange> {
    changes.into_iter().map(Into::into).collect()
}

#[derive(Serialize, ToSchema)]
struct CorrectionList {
    last_audit: usize,
    /// These can be raised in one step.
    raises: Vec<GradeChange>,
    /// Each of these takes a decision of its own.
    singles: Vec<GradeChange>,
    /// The changes that stand.
    made: Vec<GradeChange>,
    voided: Vec<GradeChange>,
    /// The groups in which most grades are wrong and nothing explains it. The policy may be what is wrong.
    suspect_groups: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct ChangeForm {
    form: i64,
    changes: Vec<GradeChange>,
    record: RecordStatus,
}

async fn change_form(ctx: &RequestContext, form: i64) -> HandlerResult<Json<ChangeForm>> {
    let changes = changes(corrections::form(ctx, form).await?);
    Ok(Json(ChangeForm { form, changes, record: RecordStatus::of(ctx, &corrections::record(ctx, form).await?) }))
}

/// The wrong grades that are still to be corrected, and the changes made
#[utoipa::path(get, path = "/api/v1/courses/{slug}/corrections", responses((status = 200, body = CorrectionList)))]
async fn list_corrections(ctx: RequestContext) -> HandlerResult<Json<CorrectionList>> {
    let course = Course::read(&ctx).await?;
    let (mut roll, decisions) = (Roll::read(&ctx, &course).await?, Decisions::read(&ctx, &course).await?);
    decisions.set_aside(&mut roll.current);
    let Pending { raises, singles, .. } = Pending::new(&roll, &decisions, ventanilla_app::words(ctx.institution.lang));
    let (made, voided): (Vec<_>, Vec<_>) = decisions.corrections.into_iter().partition(|line| line.voided_at.is_none());
    Ok(Json(CorrectionList {
        last_audit: course.audits.len(),
        raises: changes(raises),
        singles: changes(singles),
        made: changes(made),
        voided: changes(voided),
        suspect_groups: pending::suspect_groups(&roll.current).into_iter().map(str::to_owned).collect(),
    }))
}

/// Raise the grades of the named students who did not appeal, or correct one student's, up or down
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/corrections",
    request_body = NewCorrections, responses((status = 201, body = ChangeForm)),
)]
async fn correct(
    ctx: RequestContext,
    JsonBody(wanted, write_ctx): JsonBody<NewCorrections>,
) -> HandlerResult<(StatusCode, Json<ChangeForm>)> {
    let form = corrections::correct(&ctx, write_ctx, wanted).await?;
    Ok((StatusCode::CREATED, change_form(&ctx, form).await?))
}

/// A change-of-grade form
#[utoipa::path(get, path = "/api/v1/courses/{slug}/corrections/{form}", responses((status = 200, body = ChangeForm)))]
async fn form(ctx: RequestContext, Path((_, form)): Path<(String, i64)>) -> HandlerResult<Json<ChangeForm>> {
    change_form(&ctx, form).await
}

/// Void a change-of-grade form, or one student's line on it
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/corrections/{form}/void",
    request_body = Voiding, responses((status = 200, body = ChangeForm)),
)]
async fn void(
    ctx: RequestContext,
    Path((_, form)): Path<(String, i64)>,
    JsonBody(voiding, write_ctx): JsonBody<Voiding>,
) -> HandlerResult<Json<ChangeForm>> {
    corrections::void(&ctx, write_ctx, form, voiding).await?;
    change_form(&ctx, form).await
}

#[derive(Serialize, ToSchema)]
struct JustificationEntry {
    document: String,
    name: String,
    group: String,
    /// `proposed`, `accepted` or `dismissed`.
    state: &'static str,
    /// Whether it still counts. It stops with a later entry, or when the student's marks or grades change.
    holds: bool,
    #[schema(value_type = Option<String>)]
    grade: Option<Decimal>,
    #[schema(value_type = String)]
    correct: Decimal,
    reason: String,
    at: String,
}

#[derive(Serialize, ToSchema)]
struct JustificationList {
    justifications: Vec<JustificationEntry>,
}

/// Every proposal, acceptance and dismissal of a justification
#[utoipa::path(get, path = "/api/v1/courses/{slug}/justifications", responses((status = 200, body = JustificationList)))]
async fn list_justifications(ctx: RequestContext) -> HandlerResult<Json<JustificationList>> {
    let course = Course::read(&ctx).await?;
    let (reviews, decisions) = (Review::current(&ctx, &course).await?, Decisions::read(&ctx, &course).await?);
    let last = decisions.last_justifications(&reviews);
    let entry = |it: &Justification| JustificationEntry {
        document: it.document.to_string(),
        name: it.name.clone(),
        group: it.group_name.clone(),
        state: it.state.name(),
        holds: last
            .iter()
            .any(|(last, holds)| *holds && (&last.document, last.position) == (&it.document, it.position)),
        grade: it.grade,
        correct: it.computed,
        reason: it.reason.clone(),
        at: rfc3339(it.at),
    };
    let overseen = decisions.justifications.iter().filter(|it| ctx.oversees(&it.group_name));
    Ok(Json(JustificationList { justifications: overseen.map(entry).collect() }))
}

/// Propose or accept a student's finding as justified, or dismiss that
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/justifications",
    request_body = NewJustification, responses((status = 201, body = JustificationList)),
)]
async fn justify(
    ctx: RequestContext,
    JsonBody(new, write_ctx): JsonBody<NewJustification>,
) -> HandlerResult<(StatusCode, Json<JustificationList>)> {
    justifications::record(&ctx, write_ctx, new).await?;
    Ok((StatusCode::CREATED, list_justifications(ctx).await?))
}
