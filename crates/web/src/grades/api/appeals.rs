//! Appeals.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::grades::appeals::case::{AppealRuling, Case};
use ventanilla_app::grades::appeals::decision::{self, AppealDecision};
use ventanilla_app::grades::appeals::second::{self, SecondRequest};
use ventanilla_app::grades::appeals::{self, AppealReply, NewAppeal, Reassignment, files, resolution};
use ventanilla_app::grades::course::Course;
use ventanilla_app::grades::evidence::{AppealEvidence, Evidence};
use ventanilla_app::model::{Appeal, Desk, Role};
use ventanilla_app::people::staff::AccountNames;
use ventanilla_app::rfc3339;
use ventanilla_rules::Decimal;

use crate::grades::{ANYONE_IN_COURSE, COORDINATOR, STAFF};
use crate::http::{Access, EmptyBody, Form, HandlerResult, JsonBody, RequestContext, Routes, download};
use crate::records::RecordStatus;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .api(ANYONE_IN_COURSE, routes!(list))
        .api(Access::Roles(&[Role::Coordinator, Role::Student]), routes!(file))
        .api(ANYONE_IN_COURSE, routes!(show))
        .api(STAFF, routes!(reply))
        .api(COORDINATOR, routes!(decide))
        .api(ANYONE_IN_COURSE, routes!(attach))
        .attaching()
        .api(ANYONE_IN_COURSE, routes!(attachment))
        .api(ANYONE_IN_COURSE, routes!(detach))
        .api(COORDINATOR, routes!(ask_second))
        .api(COORDINATOR, routes!(reassign))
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
    /// The exam or task that it is about, if it is about one.
    item: Option<String>,
    answer_by: String,
}

impl AppealSummary {
    fn of(ctx: &RequestContext, course: &Course, appeal: Appeal) -> Self {
        let answer_by = rfc3339(appeals::answer_by(ctx, course, &appeal));
        let Appeal { number, document, name, group_name, state, at, item, .. } = appeal;
        Self {
            id: number,
            document: document.into(),
            name,
            group: group_name,
            state: state.name(),
            filed_at: rfc3339(at),
            item,
            answer_by,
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
    attachments: Vec<AttachedFile>,
    second_grading: Option<SecondMark>,
    ruling: Option<AppealRuling>,
    resolution: Option<RecordStatus>,
}

#[derive(Serialize, ToSchema)]
struct AttachedFile {
    id: i64,
    name: String,
    media_type: String,
    size: i64,
}

#[derive(Serialize, ToSchema)]
struct SecondMark {
    grader: String,
    item: String,
    /// Null until they answer.
    #[schema(value_type = Option<String>)]
    mark: Option<Decimal>,
    comment: String,
    /// Their private link. Only the coordinator gets it, while the appeal is open.
    link: Option<String>,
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
    let course = Course::read(ctx).await?;
    let case = Case::open(ctx, &course, number).await?;
    let resolution = match case.ruling {
        Some(_) => Some(RecordStatus::of(ctx, &resolution::read(ctx, &case).await?.0)),
        None => None,
    };
    let link = second::link(ctx, &case);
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
        appeal: AppealSummary::of(ctx, &course, case.appeal),
        attachments: Vec::from_iter(case.files.into_iter().map(|it| AttachedFile {
            id: it.id,
            name: it.name,
            media_type: it.media_type,
            size: it.size,
        })),
        second_grading: case.second.map(|it| SecondMark {
            grader: it.grader,
            item: it.item,
            mark: it.mark,
            comment: it.comment,
            link,
        }),
        resolution,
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
    let (course, appeals) = (Course::read(&ctx).await?, appeals::visible(&ctx).await?);
    Ok(Json(AppealList {
        appeals: appeals.into_iter().map(|appeal| AppealSummary::of(&ctx, &course, appeal)).collect(),
    }))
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
        true => appeals::file_on_paper(&ctx, write_ctx, new, Vec::new()).await?,
        false => appeals::file(&ctx, write_ctx, new, Vec::new()).await?,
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
    decision::decide(&ctx, write_ctx, id, decision).await?;
    case(&ctx, id).await
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a multipart body")]
struct AttachmentUpload {
    /// PDF, JPEG or PNG.
    #[schema(value_type = Vec<String>, format = Binary)]
    attachment: (),
}

/// Attach files to an open appeal
#[utoipa::path(
    post,
    path = "/api/v1/courses/{slug}/appeals/{id}/attachments",
    request_body(content = AttachmentUpload, content_type = "multipart/form-data"),
    responses((status = 200, body = AppealCase)),
)]
async fn attach(
    ctx: RequestContext,
    Path((_, id)): Path<(String, i64)>,
    form: Form,
) -> HandlerResult<Json<AppealCase>> {
    files::add(&ctx, form.write_ctx, id, form.attachments()?).await?;
    case(&ctx, id).await
}

/// One of an appeal's attachments
#[utoipa::path(
    get,
    path = "/api/v1/courses/{slug}/appeals/{id}/attachments/{file}",
    responses((status = 200, content_type = "application/octet-stream")),
)]
async fn attachment(ctx: RequestContext, Path((_, id, file)): Path<(String, i64, i64)>) -> HandlerResult {
    download(files::download(&ctx, id, file).await)
}

/// Remove an attachment from an open appeal
///
/// Only whoever attached it may, or the coordinator.
#[utoipa::path(delete, path = "/api/v1/courses/{slug}/appeals/{id}/attachments/{file}", responses((status = 200, body = AppealCase)))]
async fn detach(
    ctx: RequestContext,
    Path((_, id, file)): Path<(String, i64, i64)>,
    JsonBody(_, write_ctx): JsonBody<EmptyBody>,
) -> HandlerResult<Json<AppealCase>> {
    files::remove(&ctx, write_ctx, id, file).await?;
    case(&ctx, id).await
}

/// Ask a second grader, in the place of any who was asked before
#[utoipa::path(post, path = "/api/v1/courses/{slug}/appeals/{id}/second-grading", request_body = SecondRequest, responses((status = 200, body = AppealCase)))]
async fn ask_second(
    ctx: RequestContext,
    Path((_, id)): Path<(String, i64)>,
    JsonBody(request, write_ctx): JsonBody<SecondRequest>,
) -> HandlerResult<Json<AppealCase>> {
    second::ask(&ctx, write_ctx, id, request).await?;
    case(&ctx, id).await
}

/// Give a paper appeal that was entered under a mistyped id to its student
#[utoipa::path(put, path = "/api/v1/courses/{slug}/appeals/{id}/student", request_body = Reassignment, responses((status = 200, body = AppealCase)))]
async fn reassign(
    ctx: RequestContext,
    Path((_, id)): Path<(String, i64)>,
    JsonBody(to, write_ctx): JsonBody<Reassignment>,
) -> HandlerResult<Json<AppealCase>> {
    appeals::reassign(&ctx, write_ctx, id, to).await?;
    case(&ctx, id).await
}
