//! Who works at a round, a course or a branch. Whoever is in charge there decides.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::AppResult;
use ventanilla_app::grades::course::Course;
use ventanilla_app::model::AccountId;
use ventanilla_app::model::Desk;
use ventanilla_app::model::{AccountKind, Grant, Role};
use ventanilla_app::people::invitations;
use ventanilla_app::people::links::Invitation;
use ventanilla_app::people::staff::{self, TeamMember};

use super::invitation_link;
use crate::http::{Access, Form, HandlerResult, RequestContext, Routes, SecretLink};

pub(super) fn routes() -> Routes {
    let of_desk = |desk: &Desk| {
        let (path, in_charge) = (format!("/{}/{{slug}}/team", desk.name()), Access::Roles(Role::in_charge_of(*desk)));
        Routes::of(*desk)
            .get(&path, in_charge, show)
            .post(&format!("{path}/table"), in_charge, invite_table)
            .post(&format!("{path}/{{id}}/invitation"), in_charge, invite_again)
            .post(&path, in_charge, submit)
            .post(&format!("{path}/remove"), in_charge, remove)
    };
    Desk::ALL.iter().map(of_desk).fold(Routes::shared(), Routes::merge)
}

#[derive(Template)]
#[template(path = "people/team.html")]
struct Team<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    links: Vec<SecretLink>,
    members: Vec<TeamMember>,
    roles: Vec<(&'static str, String)>,
    course: Option<Course>,
}

impl Team<'_> {
    /// A group goes by the name that its course has for it, however it was typed in the invitation.
    fn scope(&self, grant: &Grant) -> String {
        let group = self.course.as_ref().and_then(|course| course.group(grant.scope.text()));
        group.map_or(grant.scope.text(), |group| group.name.as_str()).to_owned()
    }
}

async fn page(ctx: &RequestContext, form: &Form, invitations: Vec<Invitation>) -> HandlerResult {
    let links =
        invitations.into_iter().enumerate().map(|(index, it)| invitation_link(ctx, it).numbered(index)).collect();
    // The commonest role comes first.
    let mut roles = Role::staff_of(ctx.place().desk).to_vec();
    if ctx.place().desk != Desk::Seats {
        roles.reverse();
    }
    let roles = roles.iter().map(|role| (role.name(), ctx.t_of("role", role.name()).to_string())).collect();
    let members = staff::holders(ctx, AccountKind::Staff).await?;
    let course = if ctx.place().desk == Desk::Grades { Some(Course::read(ctx).await?) } else { None };
    ctx.form_page(&Team { ctx, form, links, members, roles, course }, form)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), Vec::new()).await
}

/// Shows the links to hand over, or else the confirmation named `otherwise`.
async fn answer(
    ctx: &RequestContext,
    form: Form,
    invited: AppResult<Vec<Invitation>>,
    otherwise: &str,
) -> HandlerResult {
    match invited {
        Ok(invitations) if invitations.is_empty() => ctx.done(&ctx.path("/team"), otherwise),
        Ok(invitations) => page(ctx, &Form::blank(ctx), invitations).await,
        Err(error) => page(ctx, &form.refused(error)?, Vec::new()).await,
    }
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let invited = invitations::invite(&ctx, form.write_ctx, form.parse()?).await;
    answer(&ctx, form, invited.map(Vec::from_iter), "role-added").await
}

async fn invite_table(ctx: RequestContext, form: Form) -> HandlerResult {
    let list =
        match async { invitations::TeamList::read(&ctx, form.upload("file")?, form.picked_columns()).await }.await {
            Ok(list) => list,
            Err(error) => return page(&ctx, &form.refused(error)?, Vec::new()).await,
        };
    if let Some(preview) = crate::http::uploads::unless_confirmed(&ctx, &form, &list.preview, "/team").await {
        return preview;
    }
    let invited = list.invite(&ctx, form.write_ctx).await;
    answer(&ctx, form, invited, "roles-added").await
}

async fn invite_again(ctx: RequestContext, Path((_, id)): Path<(String, AccountId)>, form: Form) -> HandlerResult {
    let invited = invitations::invite_again(&ctx, form.write_ctx, id).await;
    answer(&ctx, form, invited.map(Vec::from_iter), "invitation-mailed").await
}

#[derive(Deserialize)]
struct Removal {
    account: AccountId,
    role: Role,
    part: String,
}

async fn remove(ctx: RequestContext, form: Form) -> HandlerResult {
    let Removal { account, role, part } = form.parse()?;
    staff::remove_role(&ctx, form.write_ctx, account, role, &part).await?;
    let removed_self = ctx.viewer.account.as_ref().is_some_and(|own| own.id == account) && !ctx.is_admin();
    ctx.done(&if removed_self { "/".to_owned() } else { ctx.path("/team") }, "role-removed")
}
