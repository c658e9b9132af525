//! The access codes of a round's or a course's students.

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::model::Desk;
use ventanilla_app::model::Member;
use ventanilla_app::model::Role;
use ventanilla_app::people::students;

use crate::http::{Access, HandlerResult, JsonBody, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let of_desk = |desk: Desk| {
        let in_charge = Access::Roles(Role::in_charge_of(desk));
        Routes::of(desk).api_at_place(in_charge, routes!(list)).api_at_place(in_charge, routes!(replace))
    };
    of_desk(Desk::Seats).merge(of_desk(Desk::Grades))
}

#[derive(Serialize, ToSchema)]
struct AccessCodeList {
    codes: Vec<AccessCode>,
}

#[derive(Serialize, ToSchema)]
struct AccessCode {
    document: String,
    name: String,
    code: String,
}

/// Every student's access code
#[utoipa::path(get, path = "/codes", responses((status = 200, body = AccessCodeList)))]
async fn list(ctx: RequestContext) -> HandlerResult<Json<AccessCodeList>> {
    let with_code = |member: Member| AccessCode {
        code: students::code(&ctx, &member),
        document: member.document.into(),
        name: member.name,
    };
    Ok(Json(AccessCodeList { codes: students::roster(&ctx).await?.into_iter().map(with_code).collect() }))
}

#[derive(Deserialize, ToSchema)]
struct CodeReplacement {
    document: String,
}

/// Replace a student's code, and sign them out
#[utoipa::path(post, path = "/codes", request_body = CodeReplacement, responses((status = 204)))]
async fn replace(
    ctx: RequestContext,
    JsonBody(input, write_ctx): JsonBody<CodeReplacement>,
) -> HandlerResult<StatusCode> {
    students::replace_codes(&ctx, write_ctx, &[&input.document]).await?;
    Ok(StatusCode::NO_CONTENT)
}
