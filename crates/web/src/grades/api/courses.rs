//! Courses, their policies, groups and students.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_files::grades::PolicyFile;
use ventanilla_store::places::Desk;

use crate::grades::course::{self, Course, CourseDetails, CourseGroup, Deadline, NewCourse, Version};
use crate::grades::{COORDINATOR, STAFF, roster};
use crate::http::{Access, Form, Nothing, Posted, Query, Routes, Trouble, Visit, rfc3339};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Grades)
        .api(Access::Admin, routes!(create))
        .api(STAFF, routes!(show))
        .api(COORDINATOR, routes!(rename))
        .api(STAFF, routes!(policy))
        .api(COORDINATOR, routes!(set_policy))
        .api(COORDINATOR, routes!(put_group))
        .api(COORDINATOR, routes!(remove_group))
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

type Summary = Result<Json<CourseSummary>, Trouble>;

async fn summary(visit: &Visit) -> Summary {
    let course = Course::read(visit).await?;
    let groups = course.groups.iter().filter(|group| visit.oversees(&group.name)).map(|group| CourseGroupSummary {
        group: group.name.clone(),
        professor: group.professor.clone(),
        audit: course.current_audit(&group.name).map(|audit| audit.number),
    });
    Ok(Json(CourseSummary {
        slug: course.place.slug.clone(),
        name: course.place.name.clone(),
        term: course.settings.term.clone(),
        appeals_until: course.settings.publication.map(|publication| rfc3339(publication.appeals_until)),
        groups: groups.collect(),
    }))
}

/// Create a course
#[utoipa::path(
    post, path = "/api/v1/courses",
    request_body = NewCourse, responses((status = 201, body = CourseSummary)),
)]
async fn create(
    visit: Visit,
    Posted(new, origin): Posted<NewCourse>,
) -> Result<(StatusCode, Json<CourseSummary>), Trouble> {
    let visit = visit.at(course::create(&visit, origin, new).await?).await?;
    Ok((StatusCode::CREATED, summary(&visit).await?))
}

/// A course, and which groups have handed in
#[utoipa::path(get, path = "/api/v1/courses/{slug}", responses((status = 200, body = CourseSummary)))]
async fn show(visit: Visit) -> Summary {
    summary(&visit).await
}

/// Change a course's name and term
#[utoipa::path(
    put, path = "/api/v1/courses/{slug}",
    request_body = CourseDetails, responses((status = 200, body = CourseSummary)),
)]
async fn rename(visit: Visit, Posted(details, origin): Posted<CourseDetails>) -> Summary {
    course::rename(&visit, origin, details).await?;
    summary(&visit).await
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
async fn policy(visit: Visit, Query(wanted): Query<Version>) -> Result<Json<CoursePolicy>, Trouble> {
    Ok(Json(CoursePolicy { toml: Course::read(&visit).await?.toml(wanted.version)?.to_owned() }))
}

/// Change the policy, and audit every group again
#[utoipa::path(
    put, path = "/api/v1/courses/{slug}/policy",
    request_body = CoursePolicy, responses((status = 200, body = CourseSummary)),
)]
async fn set_policy(visit: Visit, Posted(policy, origin): Posted<CoursePolicy>) -> Summary {
    course::set_policy(&visit, origin, &PolicyFile::from_toml("toml", policy.toml.as_bytes())?).await?;
    summary(&visit).await
}

/// Add a group, or name its professor
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/groups",
    request_body = CourseGroup, responses((status = 200, body = CourseSummary)),
)]
async fn put_group(visit: Visit, Posted(group, origin): Posted<CourseGroup>) -> Summary {
    course::put_group(&visit, origin, group).await?;
    summary(&visit).await
}

/// Remove a group that has handed nothing in
#[utoipa::path(delete, path = "/api/v1/courses/{slug}/groups/{group}", responses((status = 200, body = CourseSummary)))]
async fn remove_group(
    visit: Visit,
    Path((_, group)): Path<(String, String)>,
    Posted(_, origin): Posted<Nothing>,
) -> Summary {
    course::remove_group(&visit, origin, &group).await?;
    summary(&visit).await
}

/// Forget every remembered choice about columns
#[utoipa::path(delete, path = "/api/v1/courses/{slug}/columns", responses((status = 200, body = CourseSummary)))]
async fn forget_columns(visit: Visit, Posted(_, origin): Posted<Nothing>) -> Summary {
    course::forget_columns(&visit, origin).await?;
    summary(&visit).await
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes a multipart body")]
struct CourseRosterUpload {
    /// A table with the columns `id` and `email`, and perhaps `name`.
    #[schema(format = Binary)]
    file: String,
}

/// Give students their emails, for sign-in links and notices
#[utoipa::path(
    post, path = "/api/v1/courses/{slug}/roster",
    request_body(content = CourseRosterUpload, content_type = "multipart/form-data"),
    responses((status = 200, body = CourseSummary)),
)]
async fn upload_roster(visit: Visit, form: Form) -> Summary {
    roster::upload(&visit, form.origin, form.upload("file")?).await?;
    summary(&visit).await
}

/// Publish the grades, or move the deadline for appeals
#[utoipa::path(
    put, path = "/api/v1/courses/{slug}/publication",
    request_body = Deadline, responses((status = 200, body = CourseSummary)),
)]
async fn publish(visit: Visit, Posted(deadline, origin): Posted<Deadline>) -> Summary {
    course::publish(&visit, origin, deadline).await?;
    summary(&visit).await
}

/// Hide the grades from students again
#[utoipa::path(delete, path = "/api/v1/courses/{slug}/publication", responses((status = 200, body = CourseSummary)))]
async fn unpublish(visit: Visit, Posted(_, origin): Posted<Nothing>) -> Summary {
    course::unpublish(&visit, origin).await?;
    summary(&visit).await
}
