//! Who works at a place, and whether it is archived. The routes are the same at every desk.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::people::invitations::{self, Invitee};
use ventanilla_app::people::staff;
use ventanilla_app::records;
use ventanilla_store::AccountId;
use ventanilla_store::accounts::{Account, Grant, Kind, Role};
use ventanilla_store::places::Desk;

use crate::http::{Access, EmptyBody, HandlerResult, JsonBody, RequestContext, Routes};

pub(super) fn routes() -> Routes {
    let of_desk = |desk: Desk| {
        let in_charge = Access::Roles(Role::in_charge_of(desk));
        Routes::of(desk)
            .api_at_place(in_charge, routes!(list))
            .api_at_place(in_charge, routes!(invite))
            .api_at_place(in_charge, routes!(invite_again))
            .api_at_place(in_charge, routes!(remove))
            .api_at_place(Access::Archivist, routes!(archive))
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
    let member = |(account, grant): (Account, Grant)| TeamMember {
        id: account.id.0,
        pending: account.is_pending(),
        name: account.name,
        email: account.email,
        role: grant.role.name(),
        group: grant.scope.text().to_owned(),
    };
    Ok(Json(TeamList { team: staff::holders(&ctx, Kind::Staff).await?.into_iter().map(member).collect() }))
}

#[derive(Serialize, ToSchema)]
struct InvitationLink {
    /// Null if the person already had an account, or has a role that the caller is not in charge of.
    link: Option<String>,
}

/// Give someone a role, and invite them if they are new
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
    Ok(Json(InvitationLink { link: invitations::invite_again(&ctx, write_ctx, id).await?.map(|it| it.link) }))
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
    JsonBody(removal, _): JsonBody<RoleRemoval>,
) -> HandlerResult<StatusCode> {
    staff::remove_role(&ctx, id, removal.role, &removal.group).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
struct Archiving {
    archived: bool,
}

/// Archive this place, or reopen it
#[utoipa::path(put, path = "/archived", request_body = Archiving, responses((status = 204)))]
async fn archive(ctx: RequestContext, JsonBody(input, _): JsonBody<Archiving>) -> HandlerResult<StatusCode> {
    records::set_archived(&ctx, ctx.place().id, input.archived).await?;
    Ok(StatusCode::NO_CONTENT)
}
