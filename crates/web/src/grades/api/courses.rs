//! Courses, their policies, groups and students.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::edits::Seen;
use ventanilla_app::grades::course::{self, Course, CourseDetails, CourseGroup, Deadline, NewCourse, PolicyNumber};
use ventanilla_app::grades::groups::{self, GroupRenaming};
use ventanilla_app::grades::roster;
use ventanilla_app::grades::term::copy::{self, CourseCopy};
use ventanilla_app::grades::uploads::columns::{self, ColumnChoice};
use ventanilla_app::grades::uploads::withdrawal::NewWithdrawal;
use ventanilla_app::model::Desk;
use ventanilla_app::rfc3339;
use ventanilla_files::grades::PolicyFile;

use crate::grades::{COORDINATOR, STAFF};
use crate::http::{Access, EmptyBody, Form, HandlerResult, IfMatch, JsonBody, Query, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .api(Access::Admin, routes!(create))
        .api(COORDINATOR, routes!(copy_course))
        .even_if_archived()
        .api(STAFF, routes!(show))
        .api(COORDINATOR, routes!(rename))
        .api(STAFF, routes!(policy))
        .api(COORDINATOR, routes!(set_policy))
        .api(COORDINATOR, routes!(put_group))
        .api(COORDINATOR, routes!(remove_group))
        .api(COORDINATOR, routes!(rename_group))
        .api(STAFF, routes!(withdraw))
        .api(STAFF, routes!(list_columns))
        .api(STAFF, routes!(change_column))
        .api(COORDINATOR, routes!(forget_columns))
        .api(COORDINATOR, routes!(upload_roster))
        .api(COORDINATOR, routes!(publish))
        .api(COORDINATOR, routes!(unpublish))
}

#[derive(Serialize, ToSchema)]
struct CourseSummary {
    slug: String,
    name: String,
    term: String,
    /// Null until the grades are published.
    appeals_until: Option<String>,
    hand_in_by: Option<String>,
    answer_days: u32,
    /// Null while it is open.
    closed_at: Option<String>,
    /// A professor gets only their own.
    groups: Vec<CourseGroupSummary>,
}

#[derive(Serialize, ToSchema)]
struct CourseGroupSummary {
    group: String,
    professor: String,
    /// The number of its current audit; null until it hands in.
    audit: Option<i64>,
}

type Summary = HandlerResult<Json<CourseSummary>>;

async fn summary(ctx: &RequestContext) -> Summary {
    Ok(summary_of(ctx, &Course::read(ctx).await?))
}

fn summary_of(ctx: &RequestContext, course: &Course) -> Json<CourseSummary> {
    let groups = course.groups.iter().filter(|group| ctx.oversees(&group.name)).map(|group| CourseGroupSummary {
        group: group.name.clone(),
        professor: group.professor.clone(),
        audit: course.current_audit(&group.name).map(|audit| audit.number),
    });
    Json(CourseSummary {
        slug: course.place.slug.clone(),
        name: course.place.name.clone(),
        term: course.settings.term.clone(),
        appeals_until: course.settings.publication.map(|publication| rfc3339(publication.appeals_until)),
        hand_in_by: course.settings.hand_in.map(|date| rfc3339(date.by)),
        answer_days: course.settings.answer_days(),
        closed_at: course.settings.closing().map(|closing| rfc3339(closing.at)),
        groups: groups.collect(),
    })
}

/// Create a course
#[utoipa::path(
    post, path = "/api/v1/courses",
    request_body = NewCourse, responses((status = 201, body = CourseSummary)),
)]
async fn create(
    ctx: RequestContext,
    JsonBody(new, write_ctx): JsonBody<NewCourse>,
) -> HandlerResult<(StatusCode, Json<CourseSummary>)> {
    let ctx = ctx.at(course::create(&ctx, write_ctx, new).await?).await?;
    Ok((StatusCode::CREATED, summary(&ctx).await?))
}

/// Copy a course for another term: its rules, remembered columns, groups and team, and no student
#[utoipa::path(post, path = "/api/v1/courses/{slug}/copy", request_body = CourseCopy, responses((status = 201, body = CourseSummary)))]
async fn copy_course(
    ctx: RequestContext,
    JsonBody(new, write_ctx): JsonBody<CourseCopy>,
) -> HandlerResult<(StatusCode, Json<CourseSummary>)> {
    let place = copy::copy(&ctx, write_ctx, new).await?;
    Ok((StatusCode::CREATED, summary_of(&ctx, &Course::read(&*ctx.at(place).await?).await?)))
}

/// A course, and which groups have handed in
#[utoipa::path(get, path = "/api/v1/courses/{slug}", responses((status = 200, body = CourseSummary)))]
async fn show(ctx: RequestContext) -> Summary {
    summary(&ctx).await
}

/// Change a course's name, term and dates
#[utoipa::path(
    put, path = "/api/v1/courses/{slug}",
    request_body = CourseDetails, responses((status = 200, body = CourseSummary)),
)]
async fn rename(ctx: RequestContext, JsonBody(details, write_ctx): JsonBody<CourseDetails>) -> Summary {
    course::set_details(&ctx, write_ctx, Seen::default(), details).await?;
    summary(&ctx).await
}

#[derive(Serialize, Deserialize, ToSchema)]
struct CoursePolicy {
    toml: String,
}

/// The policy, in its latest version or an earlier one
#[utoipa::path(
    get, path = "/api/v1/courses/{slug}/policy",
    params(("version" = Option<i64>, Query)), responses((status = 200, body = CoursePolicy)),
)]
async fn policy(ctx: RequestContext, Query(wanted): Query<PolicyNumber>) -> HandlerResult {
    let course = Course::read(&ctx).await?;
    let policy = CoursePolicy { toml: course.toml(wanted.version)?.to_owned() };
    Ok((IfMatch::tag(&course.policy_version()), Json(policy)).into_response())
}

/// Change the policy, and audit every group again
///
/// With `If-Match` and the `ETag` that came with the policy, the answer is 412 if it has changed since.
#[utoipa::path(
    put, path = "/api/v1/courses/{slug}/policy",
    request_body = CoursePolicy, responses((status = 200, body = CourseSummary)),
)]
async fn set_policy(
    ctx: RequestContext,
    IfMatch(seen): IfMatch,
    JsonBody(policy, write_ctx): JsonBody<CoursePolicy>,
) -> Summary {
    course::set_policy(&ctx, write_ctx, seen, &PolicyFile::from_toml("toml", policy.toml.as_bytes())?).await?;
    summary(&ctx).await
}

/// Add a group, or name its professor
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/groups",
    request_body = CourseGroup, responses((status = 200, body = CourseSummary)),
)]
async fn put_group(ctx: RequestContext, JsonBody(group, write_ctx): JsonBody<CourseGroup>) -> Summary {
    course::put_group(&ctx, write_ctx, group).await?;
    summary(&ctx).await
}

/// Remove a group that has no gradebook
#[utoipa::path(delete, path = "/api/v1/courses/{slug}/groups/{group}", responses((status = 200, body = CourseSummary)))]
async fn remove_group(
    ctx: RequestContext,
    Path((_, group)): Path<(String, String)>,
    JsonBody(_, write_ctx): JsonBody<EmptyBody>,
) -> Summary {
    groups::remove(&ctx, write_ctx, &group).await?;
    summary(&ctx).await
}

/// Rename a group, or merge it with another
#[utoipa::path(
    put, path = "/api/v1/courses/{slug}/groups/{group}",
    request_body = GroupRenaming, responses((status = 200, body = CourseSummary)),
)]
async fn rename_group(
    ctx: RequestContext,
    Path((_, group)): Path<(String, String)>,
    JsonBody(renaming, write_ctx): JsonBody<GroupRenaming>,
) -> Summary {
    groups::rename(&ctx, write_ctx, &group, renaming).await?;
    summary(&ctx).await
}

/// Withdraw a group's current gradebook
///
/// A professor may withdraw only one that they handed in.
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/gradebooks/{id}/withdrawal",
    request_body = NewWithdrawal, responses((status = 200, body = CourseSummary)),
)]
async fn withdraw(
    ctx: RequestContext,
    Path((_, id)): Path<(String, i64)>,
    JsonBody(new, write_ctx): JsonBody<NewWithdrawal>,
) -> Summary {
    ventanilla_app::grades::uploads::withdrawal::withdraw(&ctx, write_ctx, id, new).await?;
    summary(&ctx).await
}

#[derive(Serialize, ToSchema)]
struct ColumnChoiceList {
    columns: Vec<ColumnChoice>,
}

/// The remembered choices about columns that the caller may change
#[utoipa::path(get, path = "/api/v1/courses/{slug}/columns", responses((status = 200, body = ColumnChoiceList)))]
async fn list_columns(ctx: RequestContext) -> HandlerResult<Json<ColumnChoiceList>> {
    let course = Course::read(&ctx).await?;
    let choices = columns::changeable(&ctx, &course).into_iter().cloned();
    let choices =
        choices.map(|it| ColumnChoice { group: it.group, column: it.assignment.column, to: Some(it.assignment.to) });
    Ok(Json(ColumnChoiceList { columns: choices.collect() }))
}

/// Change or forget one choice about a column, from the next upload on
#[utoipa::path(
    put, path = "/api/v1/courses/{slug}/columns",
    request_body = ColumnChoice, responses((status = 200, body = ColumnChoiceList)),
)]
async fn change_column(
    ctx: RequestContext,
    JsonBody(choice, write_ctx): JsonBody<ColumnChoice>,
) -> HandlerResult<Json<ColumnChoiceList>> {
    columns::change(&ctx, write_ctx, Seen::default(), vec![choice]).await?;
    list_columns(ctx).await
}

/// Forget every remembered choice about columns
#[utoipa::path(delete, path = "/api/v1/courses/{slug}/columns", responses((status = 200, body = CourseSummary)))]
async fn forget_columns(ctx: RequestContext, JsonBody(_, write_ctx): JsonBody<EmptyBody>) -> Summary {
    columns::forget_all(&ctx, write_ctx).await?;
    summary(&ctx).await
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a multipart body")]
struct CourseRosterUpload {
    /// A table with the columns `id` and `email`, and perhaps `name`.
    #[schema(format = Binary)]
    file: String,
    /// Store students who were erased again.
    readmit_erased: Option<bool>,
}

/// Give students their emails, for sign-in links and notices
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/roster",
    request_body(content = CourseRosterUpload, content_type = "multipart/form-data"),
    responses((status = 200, body = CourseSummary)),
)]
async fn upload_roster(ctx: RequestContext, form: Form) -> Summary {
    let list =
        roster::EmailList::read(&ctx, form.upload("file")?, Default::default(), form.flag("readmit_erased")).await?;
    list.apply(&ctx, form.write_ctx).await?;
    summary(&ctx).await
}

/// Publish the grades, or move the deadline for appeals
#[utoipa::path(
    put, path = "/api/v1/courses/{slug}/publication",
    request_body = Deadline, responses((status = 200, body = CourseSummary)),
)]
async fn publish(ctx: RequestContext, JsonBody(deadline, write_ctx): JsonBody<Deadline>) -> Summary {
    course::publish(&ctx, write_ctx, Seen::default(), deadline).await?;
    summary(&ctx).await
}

/// Hide the grades from students again
#[utoipa::path(delete, path = "/api/v1/courses/{slug}/publication", responses((status = 200, body = CourseSummary)))]
async fn unpublish(ctx: RequestContext, JsonBody(_, write_ctx): JsonBody<EmptyBody>) -> Summary {
    course::unpublish(&ctx, write_ctx).await?;
    summary(&ctx).await
}
