//! The final list, and closing a course.

use axum::Json;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::grades::left_out::{self, LeftOutDecision};
use ventanilla_app::grades::term::closing::{self, NewClosing, NewReopening};
use ventanilla_app::grades::term::enrolled::{self, EnrolledList};
use ventanilla_app::grades::term::final_list::{FinalGrade, FinalList};
use ventanilla_app::model::Desk;
use ventanilla_rules::Decimal;

use crate::grades::{COORDINATOR, STAFF};
use crate::http::{EmptyBody, Form, HandlerResult, JsonBody, RequestContext, Routes};
use crate::records::RecordStatus;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .api(STAFF, routes!(final_list))
        .api(COORDINATOR, routes!(upload_enrolled))
        .api(COORDINATOR, routes!(forget_enrolled))
        .api(COORDINATOR, routes!(decide_left_out))
        .api(COORDINATOR, routes!(close))
        .api(COORDINATOR, routes!(reopen))
}

#[derive(Serialize, ToSchema)]
struct FinalListJson {
    students: Vec<FinalStudent>,
    groups: Vec<GroupFigures>,
    missing_groups: Vec<String>,
    /// Those on the registrar's list who are in no gradebook.
    absent: Vec<AbsentStudent>,
    /// How many there are of each thing that is not settled.
    pending: std::collections::BTreeMap<&'static str, usize>,
    revision: i64,
    /// Null while the course is open.
    record: Option<RecordStatus>,
}

#[derive(Serialize, ToSchema)]
struct FinalStudent {
    document: String,
    name: String,
    group: String,
    #[schema(value_type = Option<String>)]
    grade: Option<Decimal>,
    /// What the gradebook has in the place of a grade, such as `NP`.
    word: Option<String>,
    /// The grade on the official scale.
    #[schema(value_type = Option<String>)]
    figure: Option<Decimal>,
    /// `pass`, `second-exam`, `fail`, or the policy's own word. Null without a grade or a pass mark.
    outcome: Option<String>,
    /// `gradebook`, `earlier-gradebook`, `justified`, `correction` or `appeal`.
    source: &'static str,
    /// Of the version, the form or the appeal.
    source_number: i64,
    /// Any of `needs-new-decision`, `undecided`, `appealed`, `left-out`, `two-groups`, `lookalike`, `unchecked`, `not-enrolled` and
    /// `other-group`.
    doubts: Vec<&'static str>,
}

#[derive(Serialize, ToSchema)]
struct GroupFigures {
    group: String,
    students: usize,
    graded: usize,
    /// In percent, of those who have a grade.
    #[schema(value_type = Option<String>)]
    pass_rate: Option<Decimal>,
    #[schema(value_type = Option<String>)]
    mean: Option<Decimal>,
}

#[derive(Serialize, ToSchema)]
struct AbsentStudent {
    document: String,
    name: String,
    group: String,
}

impl From<FinalGrade> for FinalStudent {
    fn from(
        FinalGrade { document, name, group, grade, word, figure, outcome, origin, doubts, .. }: FinalGrade,
    ) -> Self {
        let ((source, source_number), doubts) = (origin.parts(), doubts.iter().map(|doubt| doubt.code()).collect());
        Self { document, name, group, grade, word, figure, outcome, source, source_number, doubts }
    }
}

/// Every student once, with the grade that stands
///
/// A professor gets only their own groups.
#[utoipa::path(get, path = "/api/v1/courses/{slug}/final-list", responses((status = 200, body = FinalListJson)))]
async fn final_list(ctx: RequestContext) -> HandlerResult<Json<FinalListJson>> {
    let list = FinalList::read(&ctx).await?;
    let groups = list.groups().map(|(group, students)| {
        let it = list.figures(students);
        GroupFigures {
            group: group.name.clone(),
            students: it.students,
            graded: it.graded,
            pass_rate: it.pass_rate(),
            mean: it.mean,
        }
    });
    let groups = groups.collect();
    let record = match list.course.is_closed() {
        true => Some(RecordStatus::of(&ctx, &closing::record(&ctx, list.course.settings.closings.len() as i64).await?)),
        false => None,
    };
    let pending = list.pending().into_iter().collect();
    let absent = list.absent.into_iter().map(|it| AbsentStudent {
        document: it.document.into(),
        name: it.name,
        group: it.group_name,
    });
    Ok(Json(FinalListJson {
        students: list.students.into_iter().map(Into::into).collect(),
        groups,
        missing_groups: list.missing_groups,
        absent: absent.collect(),
        pending,
        revision: list.course.settings.revision,
        record,
    }))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a multipart body")]
struct EnrolledUpload {
    /// A table with the column `id`, and perhaps `name` and `group`.
    #[schema(format = Binary)]
    file: String,
}

/// Compare the final list with the registrar's list of who is enrolled, which replaces any earlier one
#[utoipa::path(
    post,
    path = "/api/v1/courses/{slug}/enrolled",
    request_body(content = EnrolledUpload, content_type = "multipart/form-data"),
    responses((status = 200, body = FinalListJson)),
)]
async fn upload_enrolled(ctx: RequestContext, form: Form) -> HandlerResult<Json<FinalListJson>> {
    EnrolledList::read(&ctx, form.upload("file")?, Default::default()).await?.apply(&ctx, form.write_ctx).await?;
    final_list(ctx).await
}

/// Forget the registrar's list
#[utoipa::path(delete, path = "/api/v1/courses/{slug}/enrolled", responses((status = 200, body = FinalListJson)))]
async fn forget_enrolled(
    ctx: RequestContext,
    JsonBody(_, write_ctx): JsonBody<EmptyBody>,
) -> HandlerResult<Json<FinalListJson>> {
    enrolled::replace(&ctx, write_ctx, &[]).await?;
    final_list(ctx).await
}

/// Keep or remove the grades of students whom a new version left out
#[utoipa::path(post, path = "/api/v1/courses/{slug}/left-out", request_body = LeftOutDecision, responses((status = 200, body = FinalListJson)))]
async fn decide_left_out(
    ctx: RequestContext,
    JsonBody(decision, write_ctx): JsonBody<LeftOutDecision>,
) -> HandlerResult<Json<FinalListJson>> {
    left_out::decide(&ctx, write_ctx, decision).await?;
    final_list(ctx).await
}

/// Close the course, and issue its final list as a record
///
/// Later changes get 409.
#[utoipa::path(post, path = "/api/v1/courses/{slug}/closing", request_body = NewClosing, responses((status = 201, body = RecordStatus)))]
async fn close(
    ctx: RequestContext,
    JsonBody(new, write_ctx): JsonBody<NewClosing>,
) -> HandlerResult<(StatusCode, Json<RecordStatus>)> {
    Ok((StatusCode::CREATED, Json(RecordStatus::of(&ctx, &closing::close(&ctx, write_ctx, new).await?))))
}

/// Reopen the course, which supersedes its record
#[utoipa::path(post, path = "/api/v1/courses/{slug}/reopening", request_body = NewReopening, responses((status = 200, body = FinalListJson)))]
async fn reopen(
    ctx: RequestContext,
    JsonBody(new, write_ctx): JsonBody<NewReopening>,
) -> HandlerResult<Json<FinalListJson>> {
    closing::reopen(&ctx, write_ctx, new).await?;
    final_list(ctx).await
}
