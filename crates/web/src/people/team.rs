//! Who works at a round, a course or a branch. Whoever is in charge there decides.

use std::collections::BTreeSet;

use askama::Template;
use serde_json::json;
use ventanilla_app::grades::course::Course;
use ventanilla_app::model::{AccountKind, Desk, Role};
use ventanilla_app::people::invitations;
use ventanilla_app::people::links::{self, Invitation};
use ventanilla_app::people::staff::{self, HeldRole, TeamMember};
use ventanilla_app::seats::access::Departments;
use ventanilla_app::{AppError, AppResult};

use super::invitation_link;
use crate::http::{
    Access, BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, RequestContext, Routes, SecretLink,
    TableCell, TableRow, download,
};

pub(super) fn routes() -> Routes {
    let of_desk = |desk: &Desk| {
        let (path, in_charge) = (format!("/{}/{{slug}}/team", desk.name()), Access::Roles(Role::in_charge_of(*desk)));
        Routes::of(*desk)
            .get(&path, in_charge, show)
            .post(&format!("{path}/table"), in_charge, invite_table)
            .post(&path, in_charge, submit)
            .post(&format!("{path}/roles"), in_charge, change_roles)
            .post(&format!("{path}/links.xlsx"), in_charge, export_links)
    };
    Desk::ALL.iter().map(of_desk).fold(Routes::shared(), Routes::merge)
}

#[derive(Template)]
#[template(path = "people/team.html")]
struct Team<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    links: Vec<SecretLink>,
    /// The same links, for the form that downloads them.
    links_json: String,
    table: DataTable<'a>,
    roles: Vec<(&'static str, String)>,
}

async fn table(ctx: &RequestContext) -> AppResult<DataTable<'_>> {
    let course = if ctx.place().desk == Desk::Grades { Some(Course::read(ctx).await?) } else { None };
    let departments = if ctx.place().desk == Desk::Seats { Some(Departments::read(ctx).await?) } else { None };
    let mut members = staff::holders(ctx, AccountKind::Staff).await?;
    members.sort_by_key(|member| !member.is_pending);

    let mut buttons = vec![BulkButton::new("remove", "team-remove").asking("team-confirm")];
    buttons
        .extend(members.iter().any(|member| member.is_pending).then(|| BulkButton::new("invite", "team-invite-again")));
    let row = |TeamMember { account, grant, is_pending }| {
        // A group goes by the name that its course has for it, however it was typed in the invitation.
        let group = course.as_ref().and_then(|course| course.group(grant.scope.text()));
        let scope = group.map_or(grant.scope.text(), |group| &group.name);
        let name = TableCell::text(account.name).badge_if(is_pending, "warn", ctx.t("team-invited"));
        let name = if ctx.is_admin() { name.link(format!("/admin/staff/{}", account.id.0)) } else { name };
        let role = TableCell::text(format!("{} {scope}", ctx.t_of("role", grant.role.name())).trim_end());
        let sees_nothing =
            grant.role == Role::Department && departments.as_ref().is_some_and(|known| !known.has(scope));
        let role = role.badge_if(sees_nothing, "warn", ctx.t("team-department-empty"));
        let held = HeldRole { account: account.id, role: grant.role, scope: grant.scope.text().to_owned() };
        TableRow::new([name.note(account.email.unwrap_or_default()), role]).choice("held", json!(held))
    };
    let table =
        DataTable::new(ctx, "team-title", ["label-name", "label-role"].map(Heading::text)).when_empty("team-none");
    Ok(table
        .at(ctx.path("/team"))
        .bulk(BulkForm::new(ctx.path("/team/roles"), buttons))
        .rows(members.into_iter().map(row)))
}

async fn page(ctx: &RequestContext, form: &Form, invitations: Vec<Invitation>) -> HandlerResult {
    let links_json = json!(invitations).to_string();
    let links =
        invitations.into_iter().enumerate().map(|(index, it)| invitation_link(ctx, it).numbered(index)).collect();
    // The commonest role comes first.
    let mut roles = Role::staff_of(ctx.place().desk).to_vec();
    if ctx.place().desk != Desk::Seats {
        roles.reverse();
    }
    let roles = roles.iter().map(|role| (role.name(), ctx.t_of("role", role.name()).to_string())).collect();
    ctx.form_page(&Team { ctx, form, links, links_json, table: table(ctx).await?, roles }, form)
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

async fn export_links(ctx: RequestContext, form: Form) -> HandlerResult {
    let invitations = serde_json::from_str(form.value("links")).map_err(|_| AppError::not_found())?;
    download(links::export(&ctx, invitations).await)
}

fn chosen(form: &Form) -> AppResult<Vec<HeldRole>> {
    let read = |held| serde_json::from_value(held).map_err(|_| AppError::not_found());
    form.chosen("held")?.into_iter().map(read).collect()
}

async fn change_roles(ctx: RequestContext, form: Form) -> HandlerResult {
    let roles = match chosen(&form) {
        Ok(roles) => roles,
        Err(error) => return page(&ctx, &form.refused(error)?, Vec::new()).await,
    };
    if form.value("action") == "invite" {
        let accounts = BTreeSet::from_iter(roles.iter().map(|held| held.account));
        let invited = invitations::invite_again(&ctx, form.write_ctx, accounts).await;
        return answer(&ctx, form, invited, "invitation-mailed").await;
    }
    staff::remove_roles(&ctx, form.write_ctx, &roles).await?;
    let removed_self = !ctx.is_admin() && roles.iter().any(|held| staff::is_own(&ctx, held.account));
    ctx.done(&if removed_self { "/".to_owned() } else { ctx.path("/team") }, "role-removed")
}
