//! A round's requirements, its teachers and the registrar's marks.

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::edits::Seen;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::actions;
use ventanilla_app::seats::requirements::{self, NewRequirement};
use ventanilla_app::seats::setup::teachers::{self, GroupView};

use crate::http::{EmptyBody, HandlerResult, JsonBody, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .api(OFFICE, routes!(set_requirement))
        .api(OFFICE, routes!(list_teachers))
        .api(OFFICE, routes!(mail_teachers))
        .api(OFFICE, routes!(mark_entered))
}

/// Set a condition on an answer, a roster column or a figure. With an empty list, remove it.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/requirements", request_body = NewRequirement, responses((status = 204)))]
async fn set_requirement(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<NewRequirement>,
) -> HandlerResult<StatusCode> {
    if input.value.is_empty() {
        requirements::remove(&ctx, write_ctx, Seen::default(), input).await?;
    } else {
        requirements::require(&ctx, write_ctx, Seen::default(), input).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
struct RoundTeachers {
    #[schema(inline)]
    groups: Vec<GroupTeacher>,
}

#[derive(Serialize, ToSchema)]
struct GroupTeacher {
    /// Its code, then its name if it has one.
    course: String,
    group: String,
    /// Such as `Lab`. It may be empty.
    activity: String,
    teacher: String,
    email: String,
    /// The eligible students who have a seat in the group or would take one.
    wanting: usize,
    /// Null until the teacher answers.
    answer: Option<u32>,
    /// The teacher's private page.
    link: String,
}

/// List each group's teacher, with their private link and their answer.
#[utoipa::path(get, path = "/api/v1/rounds/{slug}/teachers", responses((status = 200, body = RoundTeachers)))]
async fn list_teachers(ctx: RequestContext) -> HandlerResult<Json<RoundTeachers>> {
    let group = |view: GroupView| GroupTeacher {
        link: ctx.link_to(&view.page(&ctx)),
        course: view.course,
        group: view.group.plan.name,
        activity: view.group.plan.activity,
        teacher: view.teacher.name,
        email: view.teacher.email,
        wanting: view.wanting,
        answer: view.group.answer,
    };
    Ok(Json(RoundTeachers { groups: teachers::groups(&ctx).await?.into_iter().map(group).collect() }))
}

/// Mail their links to the teachers who have not answered.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/teachers/mail", responses((status = 204)))]
async fn mail_teachers(ctx: RequestContext, JsonBody(_, write_ctx): JsonBody<EmptyBody>) -> HandlerResult<StatusCode> {
    teachers::remind(&ctx, write_ctx).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
struct RegistrarMarks {
    /// The requests whose seats the registrar's records now show.
    entered: Vec<u32>,
    /// Those whose seats they no longer show.
    removed: Vec<u32>,
}

/// Record what the registrar has entered or removed.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/marks", request_body = RegistrarMarks, responses((status = 204)))]
async fn mark_entered(
    ctx: RequestContext,
    JsonBody(marks, write_ctx): JsonBody<RegistrarMarks>,
) -> HandlerResult<StatusCode> {
    actions::mark_entered(&ctx, write_ctx, marks.entered, marks.removed).await?;
    Ok(StatusCode::NO_CONTENT)
}
