//! Who works at a place, and whether it is archived. The routes are the same at every desk.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::model::{AccountId, AccountKind, Desk, Role};
use ventanilla_app::office::retention;
use ventanilla_app::people::invitations::{self, Invitee};
use ventanilla_app::people::staff;

use crate::http::{Access, EmptyBody, HandlerResult, JsonBody, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let of_desk = |desk: Desk| {
        let in_charge = Access::Roles(Role::in_charge_of(desk));
        Routes::of(desk)
            .api_at_place(in_charge, routes!(list))
            .api_at_place(in_charge, routes!(invite))
            .api_at_place(in_charge, routes!(invite_again))
            .api_at_place(in_charge, routes!(remove))
            .api_at_place(Access::Admin, routes!(archive))
            .even_if_archived()
    };
    of_desk(Desk::Seats).merge(of_desk(Desk::Grades)).merge(of_desk(Desk::Line))
}

#[derive(Serialize, ToSchema)]
struct TeamList {
    /// A person appears once for each role.
    team: Vec<TeamMember>,
}

#[derive(Serialize, ToSchema)]
struct TeamMember {
    id: i64,
    name: String,
    email: Option<String>,
    role: &'static str,
    /// What the role is limited to, such as a professor's group.
    group: String,
    /// They have not accepted their invitation yet.
    pending: bool,
}

/// Who works here
#[utoipa::path(get, path = "/team", responses((status = 200, body = TeamList)))]
async fn list(ctx: RequestContext) -> HandlerResult<Json<TeamList>> {
    let member = |staff::TeamMember { account, grant, is_pending }| TeamMember {
        id: account.id.0,
        pending: is_pending,
        name: account.name,
        email: account.email,
        role: grant.role.name(),
        group: grant.scope.text().to_owned(),
    };
    Ok(Json(TeamList { team: staff::holders(&ctx, AccountKind::Staff).await?.into_iter().map(member).collect() }))
}

#[derive(Serialize, ToSchema)]
struct InvitationLink {
    /// Null if the role needs no accepting, or if an earlier invitation serves for it too.
    link: Option<String>,
}

/// Give someone a role, and invite them to accept it
#[utoipa::path(post, path = "/team", request_body = Invitee, responses((status = 200, body = InvitationLink)))]
async fn invite(
    ctx: RequestContext,
    JsonBody(invitee, write_ctx): JsonBody<Invitee>,
) -> HandlerResult<Json<InvitationLink>> {
    Ok(Json(InvitationLink { link: invitations::invite(&ctx, write_ctx, invitee).await?.map(|it| it.link) }))
}

/// Issue an invitation again, until it is accepted
#[utoipa::path(post, path = "/team/{id}/invitation", responses((status = 200, body = InvitationLink)))]
async fn invite_again(
    ctx: RequestContext,
    Path((_, id)): Path<(String, AccountId)>,
    JsonBody(_, write_ctx): JsonBody<EmptyBody>,
) -> HandlerResult<Json<InvitationLink>> {
    Ok(Json(InvitationLink {
        link: invitations::invite_again(&ctx, write_ctx, [id].into()).await?.pop().map(|it| it.link),
    }))
}

#[derive(Deserialize, ToSchema)]
struct RoleRemoval {
    #[schema(value_type = String)]
    role: Role,
    #[serde(default)]
    group: String,
}

/// Take a role away
#[utoipa::path(post, path = "/team/{id}/removal", request_body = RoleRemoval, responses((status = 204)))]
async fn remove(
    ctx: RequestContext,
    Path((_, id)): Path<(String, AccountId)>,
    JsonBody(removal, write_ctx): JsonBody<RoleRemoval>,
) -> HandlerResult<StatusCode> {
    staff::remove_roles(&ctx, write_ctx, &[staff::HeldRole { account: id, role: removal.role, scope: removal.group }])
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
struct Archiving {
    archived: bool,
    /// Needed to archive while there is a retention period. The refusal gives the date of the deletion.
    #[serde(default)]
    accept_deletion: bool,
}

/// Archive this place, or reopen it
#[utoipa::path(put, path = "/archived", request_body = Archiving, responses((status = 204)))]
async fn archive(ctx: RequestContext, JsonBody(input, _): JsonBody<Archiving>) -> HandlerResult<StatusCode> {
    if input.archived {
        retention::archive(&ctx, &[ctx.place().id], input.accept_deletion).await
    } else {
        retention::reopen(&ctx, &[ctx.place().id]).await
    }?;
    Ok(StatusCode::NO_CONTENT)
}
