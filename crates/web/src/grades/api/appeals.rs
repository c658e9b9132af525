//! Appeals.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::grades::appeals::case::{AppealRuling, Case};
use ventanilla_app::grades::appeals::{self, AppealDecision, AppealReply, NewAppeal};
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::evidence::{AppealEvidence, Evidence};
use ventanilla_app::model::{Appeal, Desk, Role};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_app::rfc3339;
use ventanilla_rules::Decimal;

use crate::grades::{ANYONE_IN_COURSE, COORDINATOR, STAFF};
use crate::http::{Access, HandlerResult, JsonBody, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .api(ANYONE_IN_COURSE, routes!(list))
        .api(Access::Roles(&[Role::Coordinator, Role::Student]), routes!(file))
        .api(ANYONE_IN_COURSE, routes!(show))
        .api(STAFF, routes!(reply))
        .api(COORDINATOR, routes!(decide))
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
    /// From the student's current audit, in whichever group, if that is another one.
    later_evidence: Option<AppealEvidence>,
    changed_marks: Vec<ChangedMark>,
    /// Why the appeal cannot be decided as things stand.
    hindrance: Option<String>,
    /// The grade when the appeal came, and every change since.
    grade_history: Vec<AppealGrade>,
    history: Vec<HistoryStep>,
    ruling: Option<AppealRuling>,
}

#[derive(Serialize, ToSchema)]
struct AppealGrade {
    at: String,
    /// `appeal`, `gradebook`, `withdrawal`, `policy`, `correction` or `void`.
    source: &'static str,
    /// Of the appeal, the version or the form.
    number: i64,
    #[schema(value_type = Option<String>)]
    grade: Option<Decimal>,
    #[schema(value_type = String)]
    out_of: Decimal,
}

#[derive(Serialize, ToSchema)]
struct ChangedMark {
    group: String,
    version: i64,
    item: String,
    before: String,
    after: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = AppealStep)]
struct HistoryStep {
    /// `filed`, `filed-on-paper`, `replied`, `upheld` or `rejected`.
    kind: &'static str,
    text: String,
    /// Null for the student.
    by: Option<String>,
    at: String,
}

async fn case(ctx: &RequestContext, number: i64) -> HandlerResult<Json<AppealCase>> {
    let case = Case::open(ctx, &Course::read(ctx).await?, number).await?;
    let names = AccountNames::read(ctx).await?;
    let name = |actor| Some(names.of(&actor).to_owned()).filter(|name| !name.is_empty());
    let history = case.steps.into_iter().map(|it| HistoryStep {
        kind: it.kind.name(),
        text: it.text,
        by: name(it.actor),
        at: rfc3339(it.at),
    });
    let changed = case.changed_marks.into_iter().map(|(gradebook, it)| ChangedMark {
        group: gradebook.group_name,
        version: gradebook.version,
        item: it.item,
        before: it.before,
        after: it.after,
    });
    let grades = case.history.into_iter().map(|it| AppealGrade {
        at: rfc3339(it.at),
        source: it.source.code(),
        number: it.number,
        grade: it.grade,
        out_of: it.out_of,
    });
    Ok(Json(AppealCase {
        hindrance: case.hindrance.map(|it| ctx.say(it.message())),
        grade_history: grades.collect(),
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
