//! Appeals and corrections.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::grades::appeals::{self, AppealDecision, AppealReply, AppealRuling, Case, NewAppeal};
use ventanilla_app::grades::corrections::{self, Change, NewCorrections, Pending};
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::evidence::{AppealEvidence, Evidence};
use ventanilla_app::rfc3339;
use ventanilla_rules::Decimal;
use ventanilla_store::Actor;
use ventanilla_store::accounts::{self, Role};
use ventanilla_store::grades::appeals::Appeal;
use ventanilla_store::grades::corrections::Correction;
use ventanilla_store::places::Desk;

use crate::grades::{ANYONE_IN_COURSE, COORDINATOR, STAFF};
use crate::http::{Access, HandlerResult, JsonBody, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .api(ANYONE_IN_COURSE, routes!(list))
        .api(Access::Roles(&[Role::Coordinator, Role::Student]), routes!(file))
        .api(ANYONE_IN_COURSE, routes!(show))
        .api(STAFF, routes!(reply))
        .api(COORDINATOR, routes!(decide))
        .api(COORDINATOR, routes!(list_corrections))
        .api(COORDINATOR, routes!(correct))
        .api(STAFF, routes!(form))
}

#[derive(Serialize, ToSchema)]
struct AppealSummary {
    id: i64,
    document: String,
    name: String,
    group: Option<String>,
    /// `open`, `upheld` or `rejected`.
    state: &'static str,
    filed_at: String,
}

impl From<Appeal> for AppealSummary {
    fn from(Appeal { number, document, name, group_name, state, at, .. }: Appeal) -> Self {
        Self {
            id: number,
            document: document.into(),
            name,
            group: group_name,
            state: state.name(),
            filed_at: rfc3339(at),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct AppealList {
    appeals: Vec<AppealSummary>,
}

#[derive(Serialize, ToSchema)]
struct AppealCase {
    #[serde(flatten)]
    appeal: AppealSummary,
    /// What it arrived with. Null until the student's gradebook is in.
    evidence: Option<AppealEvidence>,
    /// From the group's current audit, if that is a later one.
    later_evidence: Option<AppealEvidence>,
    changed_marks: Vec<ChangedMark>,
    history: Vec<AppealStep>,
    ruling: Option<AppealRuling>,
}

#[derive(Serialize, ToSchema)]
struct ChangedMark {
    version: i64,
    item: String,
    before: String,
    after: String,
}

#[derive(Serialize, ToSchema)]
struct AppealStep {
    /// `filed`, `filed-on-paper`, `replied`, `upheld` or `rejected`.
    kind: &'static str,
    text: String,
    /// Null for the student.
    by: Option<String>,
    at: String,
}

async fn case(ctx: &RequestContext, number: i64) -> HandlerResult<Json<AppealCase>> {
    let case = Case::open(ctx, &Course::read(ctx).await?, number).await?;
    let names = accounts::names(&ctx.app.store).await?;
    let name = |actor| if let Actor::Account(id) = actor { names.get(&id).cloned() } else { None };
    let history = case.steps.into_iter().map(|it| AppealStep {
        kind: it.kind.name(),
        text: it.text,
        by: name(it.actor),
        at: rfc3339(it.at),
    });
    let changed = case.changed_marks.into_iter().map(|(version, it)| ChangedMark {
        version,
        item: it.item,
        before: it.before,
        after: it.after,
    });
    Ok(Json(AppealCase {
        appeal: case.appeal.into(),
        evidence: case.filed.as_ref().map(Evidence::brief),
        later_evidence: case.later.as_ref().map(Evidence::brief),
        changed_marks: changed.collect(),
        history: history.collect(),
        ruling: case.ruling,
    }))
}

/// The appeals of the course, of a professor's groups, or of the signed-in student
#[utoipa::path(get, path = "/api/v1/courses/{slug}/appeals", responses((status = 200, body = AppealList)))]
async fn list(ctx: RequestContext) -> HandlerResult<Json<AppealList>> {
    Ok(Json(AppealList { appeals: appeals::visible(&ctx).await?.into_iter().map(Into::into).collect() }))
}

/// File the student's own appeal or, as the coordinator, one received on paper
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/appeals",
    request_body = NewAppeal, responses((status = 201, body = AppealCase)),
)]
async fn file(
    ctx: RequestContext,
    JsonBody(new, write_ctx): JsonBody<NewAppeal>,
) -> HandlerResult<(StatusCode, Json<AppealCase>)> {
    let number = match ctx.coordinates() {
        true => appeals::file_on_paper(&ctx, write_ctx, new).await?,
        false => appeals::file(&ctx, write_ctx, new).await?,
    };
    Ok((StatusCode::CREATED, case(&ctx, number).await?))
}

/// An appeal, with its evidence and its history
#[utoipa::path(get, path = "/api/v1/courses/{slug}/appeals/{id}", responses((status = 200, body = AppealCase)))]
async fn show(ctx: RequestContext, Path((_, id)): Path<(String, i64)>) -> HandlerResult<Json<AppealCase>> {
    case(&ctx, id).await
}

/// Reply to an open appeal
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/appeals/{id}/replies",
    request_body = AppealReply, responses((status = 200, body = AppealCase)),
)]
async fn reply(
    ctx: RequestContext,
    Path((_, id)): Path<(String, i64)>,
    JsonBody(reply, write_ctx): JsonBody<AppealReply>,
) -> HandlerResult<Json<AppealCase>> {
    appeals::reply(&ctx, write_ctx, id, reply).await?;
    case(&ctx, id).await
}

/// Uphold or reject an appeal
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/appeals/{id}/decision",
    request_body = AppealDecision, responses((status = 200, body = AppealCase)),
)]
async fn decide(
    ctx: RequestContext,
    Path((_, id)): Path<(String, i64)>,
    JsonBody(decision, write_ctx): JsonBody<AppealDecision>,
) -> HandlerResult<Json<AppealCase>> {
    appeals::decide(&ctx, write_ctx, id, decision).await?;
    case(&ctx, id).await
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
    reason: String,
}

impl From<Change> for GradeChange {
    fn from(Change { student, group, position, grade, reason }: Change) -> Self {
        Self {
            form: None,
            document: student.id,
            name: student.name,
            group,
            previous: position.in_force(),
            grade,
            reason,
        }
    }
}

impl From<Correction> for GradeChange {
    fn from(Correction { form, document, name, group_name, previous, corrected, reason, .. }: Correction) -> Self {
        Self {
            form: Some(form),
            document: document.into(),
            name,
            group: group_name,
            previous,
            grade: corrected,
            reason,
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
    made: Vec<GradeChange>,
}

#[derive(Serialize, ToSchema)]
struct ChangeForm {
    form: i64,
    changes: Vec<GradeChange>,
}

/// The wrong grades that are still to be corrected, and the changes made
#[utoipa::path(get, path = "/api/v1/courses/{slug}/corrections", responses((status = 200, body = CorrectionList)))]
async fn list_corrections(ctx: RequestContext) -> HandlerResult<Json<CorrectionList>> {
    let course = Course::read(&ctx).await?;
    let (Pending { raises, singles }, made) = Pending::read(&ctx, &course).await?;
    Ok(Json(CorrectionList {
        last_audit: course.audits.len(),
        raises: changes(raises),
        singles: changes(singles),
        made: changes(made),
    }))
}

/// Raise the grades of all who did not appeal, or correct one student's, up or down
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/corrections",
    request_body = NewCorrections, responses((status = 201, body = ChangeForm)),
)]
async fn correct(
    ctx: RequestContext,
    JsonBody(wanted, write_ctx): JsonBody<NewCorrections>,
) -> HandlerResult<(StatusCode, Json<ChangeForm>)> {
    let form = corrections::correct(&ctx, write_ctx, wanted).await?;
    Ok((StatusCode::CREATED, Json(ChangeForm { form, changes: changes(corrections::form(&ctx, form).await?) })))
}

/// A change-of-grade form
#[utoipa::path(get, path = "/api/v1/courses/{slug}/corrections/{form}", responses((status = 200, body = ChangeForm)))]
async fn form(ctx: RequestContext, Path((_, form)): Path<(String, i64)>) -> HandlerResult<Json<ChangeForm>> {
    Ok(Json(ChangeForm { form, changes: changes(corrections::form(&ctx, form).await?) }))
}
