//! Inviting staff, one at a time or from a table.

use std::collections::{BTreeSet, HashMap};

use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_sheets::table::{Adjustments, Column, Table, names};
use ventanilla_sheets::words::{Lang, Message};
use ventanilla_sheets::written::{fold, titles};
use ventanilla_store::people::accounts::{self, Account, Grant, Role, Scope};
use ventanilla_store::people::grants::{self, Held};
use ventanilla_store::people::passes::{self, PassKind, Witness};
use ventanilla_store::{AccountId, Tx, WriteContext, jobs};

use super::authority::{self, Authority};
use super::links::{self, Invitation};
use super::notices::PeopleNotice;
use crate::check::{self, Check};
use crate::grades::course::Course;
use crate::grades::groups::{NewProfessor, register_professors};
use crate::model::Desk;
use crate::notice::Notice;
use crate::seats::access::Departments;
use crate::uploads::{ListPreview, RowKind};
use crate::{AppError, AppResult, Context, Upload};

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct Invitee {
    pub name: String,
    pub email: String,
    /// One of the desk's roles.
    pub role: String,
    /// A professor's group, or the department of an officer who is limited to one.
    #[serde(alias = "part")]
    pub group: String,
    /// Needed for a group that the course does not have, or a department that the round does not, once it has any.
    pub new_group: bool,
}

/// An invitee who has been checked. Away from any place, the grant is an administrator's.
struct Checked {
    name: String,
    email: String,
    grant: Grant,
    is_new_group: bool,
}

impl Checked {
    fn as_professor(&mut self) -> Option<NewProfessor<'_>> {
        let Scope::Group(group) = &mut self.grant.scope else { return None };
        Some(NewProfessor { name: &self.name, group, is_new_group: self.is_new_group })
    }
}

const MAX_ROWS: usize = 500;
const COLUMNS: [Column; 7] = [
    Column::required(&["email", "correo"]).or_among(&[titles::EMAIL]),
    Column::optional(&["role", "rol"]).or_among(&[&["cargo", "puesto", "funcion", "perfil"]]),
    Column::optional(&["group", "grupo", "department", "departamento"]).or_among(&[titles::GROUPS]),
    names::NAME.or_among(&[&["profesor", "docente"]]).needed(),
    names::MIDDLE_NAME,
    names::SURNAME,
    names::SECOND_SURNAME,
];

/// Gives the person a role. There is a link to hand over if they must accept it, and have no
/// invitation that will do.
pub async fn invite(ctx: &Context, write_ctx: WriteContext, invitee: Invitee) -> AppResult<Option<Invitation>> {
    let checked = check_invitee(ctx, departments(ctx).await?.as_ref(), &invitee)?;
    Ok(invite_all(ctx, write_ctx, vec![checked]).await?.pop())
}

async fn departments(ctx: &Context) -> AppResult<Option<Departments>> {
    if ctx.place.as_ref().is_some_and(|place| place.desk == Desk::Seats) {
        Departments::read(ctx).await.map(Some)
    } else {
        Ok(None)
    }
}

/// A table of people to invite. A row with no role gets the desk's lowest.
pub struct TeamList {
    pub preview: ListPreview,
    invitees: Vec<Checked>,
}

impl TeamList {
    pub async fn read(ctx: &Context, file: Upload, adjustments: Adjustments) -> AppResult<Self> {
        let own = ctx.clone();
        let course = if ctx.place().desk == Desk::Grades { Some(Course::read(ctx).await?) } else { None };
        let departments = departments(ctx).await?;
        let read = move || {
            file.table().map(|table| read_table(&own, course.as_ref(), departments.as_ref(), &table, &adjustments))
        };
        let (mut preview, invitees) = ctx.app.run_blocking(read).await??;
        if preview.problems.is_empty() && !(1..=MAX_ROWS).contains(&invitees.len()) {
            return Err(AppError::field("file", Message::new("team-table-rows").with("limit", MAX_ROWS)));
        }
        let team = super::staff::holders(ctx, accounts::AccountKind::Staff).await?;
        for Checked { email, grant, .. } in &invitees {
            let holds =
                team.iter().filter(|it| it.account.email.as_ref() == Some(email)).map(|it| it.grant == *grant).max();
            preview.counts.add(RowKind::of(holds.as_ref(), &true));
        }
        Ok(Self { preview, invitees })
    }

    /// Invites everybody, or nobody if any row is wrong.
    pub async fn invite(self, ctx: &Context, write_ctx: WriteContext) -> AppResult<Vec<Invitation>> {
        if !self.preview.problems.is_empty() {
            return Err(self.preview.problems.into());
        }
        invite_all(ctx, write_ctx, self.invitees).await
    }
}

/// Voids the invitations of those of these people who have not accepted, and makes new ones.
pub async fn invite_again(
    ctx: &Context,
    write_ctx: WriteContext,
    chosen: BTreeSet<AccountId>,
) -> AppResult<Vec<Invitation>> {
    let renew = async |tx: &mut Tx| {
        let mut renewed = Vec::new();
        for &id in &chosen {
            let (account, held) = (accounts::lock(tx, id).await?, grants::of(&mut *tx, id).await?);
            let here: Vec<_> = held.iter().filter(|held| held.grant.place == ctx.place_id()).collect();
            if here.is_empty() {
                return Err(AppError::not_found());
            }
            if !here.iter().any(|held| authority::is_awaited(&account, held)) {
                continue;
            }
            if !ctx.app.config.sends_mail() && !may_see_link(ctx, tx, &account).await? {
                return Err(AppError::conflict(Message::new("invitation-not-yours").with("name", account.name)));
            }
            void_links_to(tx, id, &here).await?;
            jobs::queue(tx, PeopleNotice::Invitation { account: id }.job(ctx, None)).await?;
            renewed.push(id);
        }
        if renewed.is_empty() { Err(AppError::conflict(Message::new("invitation-accepted"))) } else { Ok(renewed) }
    };
    links_to_hand_over(ctx, ctx.app.store.idempotent(write_ctx, renew).await?).await
}

/// Leaves alone the links that were handed out for the account's roles at other places.
async fn void_links_to(tx: &mut Tx, account: AccountId, roles: &[&Held]) -> AppResult<()> {
    for witness in passes::invitation_witnesses(tx, account).await? {
        let authority = Authority::of(tx, witness).await?;
        if witness == Witness::Unknown || roles.iter().any(|held| authority.covers(&held.grant)) {
            passes::void_invitations(tx, account, witness).await?;
        }
    }
    Ok(())
}

async fn invite_all(ctx: &Context, write_ctx: WriteContext, mut invitees: Vec<Checked>) -> AppResult<Vec<Invitation>> {
    let enrol = async |tx: &mut Tx| -> AppResult<Vec<AccountId>> {
        let professors: Vec<_> = invitees.iter_mut().filter_map(Checked::as_professor).collect();
        if !professors.is_empty() {
            register_professors(tx, ctx.place().id, professors).await?;
        }

        let mut invited = Vec::new();
        for Checked { name, email, grant, .. } in &invitees {
            let is_disabled = accounts::by_email(&mut *tx, email).await?.is_some_and(|it| it.disabled_at.is_some());
            if is_disabled && !ctx.is_admin() {
                return Err(AppError::invalid(Message::new("invitation-disabled").with("email", email)));
            }
            let account = accounts::enrol(tx, name, email).await?;
            if give_role(tx, &account, grant).await? && !invited.contains(&account.id) {
                jobs::queue(tx, PeopleNotice::Invitation { account: account.id }.job(ctx, None)).await?;
                invited.push(account.id);
            }
        }
        Ok(invited)
    };

    links_to_hand_over(ctx, ctx.app.store.idempotent(write_ctx, enrol).await?).await
}

async fn links_to_hand_over(ctx: &Context, invited: Vec<AccountId>) -> AppResult<Vec<Invitation>> {
    let mut invitations = Vec::new();
    for account in invited {
        invitations.extend(link_to_hand_over(ctx, account).await?);
    }
    Ok(invitations)
}

/// Says whether the role needs a new invitation.
async fn give_role(tx: &mut Tx, account: &Account, grant: &Grant) -> AppResult<bool> {
    if grants::accepted(&mut *tx, account.id).await?.contains(grant) {
        return Ok(false);
    }
    let is_pending = account.is_new() || !authority::is_safe_to_give(tx, account, grant).await?;
    grants::put(tx, &Held { account: account.id, grant: grant.clone(), is_pending }).await?;

    // A mailed link does not count: the letter may never arrive.
    for witness in passes::invitation_witnesses(tx, account.id).await? {
        if witness != Witness::Nobody && Authority::of(tx, witness).await?.covers(grant) {
            return Ok(false);
        }
    }
    Ok(is_pending)
}

/// The write may be a repeat, after the person accepted or lost the role.
async fn link_to_hand_over(ctx: &Context, id: AccountId) -> AppResult<Option<Invitation>> {
    let mut tx = ctx.app.store.begin().await?;
    let account = accounts::lock(&mut tx, id).await?;
    if !may_see_link(ctx, &mut tx, &account).await? {
        return Ok(None);
    }
    let link = links::issue_in(ctx, &mut tx, PassKind::Invitation, id, authority::caller(ctx)).await?;
    tx.commit_keeping_caches().await?;
    Ok(Some(Invitation { name: account.name, email: account.email.unwrap_or_default(), link }))
}

/// Whether a link shown to the caller would let its owner accept a role.
async fn may_see_link(ctx: &Context, tx: &mut Tx, account: &Account) -> AppResult<bool> {
    let (authority, held) = (Authority::of(tx, authority::caller(ctx)).await?, grants::of(&mut *tx, account.id).await?);
    let leads_to_a_role = held.iter().any(|held| authority::is_awaited(account, held) && authority.covers(&held.grant));
    Ok(leads_to_a_role && (account.password.is_some() || authority.may_choose_password(account, &held)))
}

fn check_invitee(ctx: &Context, departments: Option<&Departments>, invitee: &Invitee) -> AppResult<Checked> {
    let mut check = Check::default();
    let name = check.field("name", check::name(&invitee.name));
    let email = check.field("email", check::email(&invitee.email));
    let grant = check_grant(ctx, &mut check, invitee);
    if let (Some(departments), Some(Grant { scope: Scope::Department(typed), .. }), false) =
        (departments, &grant, invitee.new_group)
    {
        check.field("part", departments.check(typed));
    }
    let ((name, email), grant) = check.finish(name.zip(email).zip(grant))?;
    Ok(Checked { name, email, grant, is_new_group: invitee.new_group })
}

fn check_grant(ctx: &Context, check: &mut Check, invitee: &Invitee) -> Option<Grant> {
    let Some(place) = &ctx.place else { return Some(Grant::ADMIN) };
    let role = Role::named(&invitee.role).filter(|role| Role::staff_of(place.desk).contains(role));
    let unknown = || {
        let names: Vec<_> =
            Role::staff_of(place.desk).iter().map(|role| ctx.t_of("role", role.name()).to_string()).collect();
        Message::new("team-role-unknown").with("roles", names.join(", "))
    };
    let role = check.field("role", role.ok_or_else(unknown))?;
    let scope = match role {
        Role::Professor | Role::Department => check.field("part", check::name(&invitee.group))?,
        // Whoever names a department means to limit the officer to it.
        Role::Officer if !invitee.group.trim().is_empty() => {
            check.field("role", Err(Message::new("team-department-role")))?
        }
        _ => check.field("part", check::text(&invitee.group, 120))?,
    };
    Some(Grant { role, place: Some(place.id), scope: Scope::of(role, &scope) })
}

fn read_table(
    ctx: &Context,
    course: Option<&Course>,
    departments: Option<&Departments>,
    table: &Table,
    adjustments: &Adjustments,
) -> (ListPreview, Vec<Checked>) {
    let (mut by_email, mut grants) = (HashMap::<String, String>::new(), Vec::new());
    ListPreview::read(table, (&COLUMNS, adjustments), |[email, role, group, name @ ..], problems| {
        let invitee = Invitee {
            name: names::joined(name),
            email: email.text().to_owned(),
            role: role_named(ctx, role.text(), !group.is_empty()).map_or("", Role::name).to_owned(),
            group: group.text().to_owned(),
            new_group: false,
        };
        match check_invitee(ctx, departments, &invitee) {
            Ok(mut checked) => {
                if let Some((course, professor)) = course.zip(checked.as_professor()) {
                    let named = professor.group_in(course).map_err(|fault| group.problem(fault));
                    *professor.group = problems.note(named)?;
                }
                let first = by_email.entry(checked.email.clone()).or_insert_with(|| checked.name.clone());
                if fold(first) == fold(&checked.name) {
                    let grant = (checked.email.clone(), checked.grant.clone());
                    return (!grants.contains(&grant)).then(|| grants.push(grant)).map(|()| checked);
                }
                problems.push(email.problem(Message::new("team-table-shared-email").with("name", &*first)));
            }
            Err(error) => {
                for (field, fault) in error.field_faults() {
                    let cell = match field.as_str() {
                        "name" => name[0],
                        "email" => email,
                        "role" => role,
                        _ => group,
                    };
                    problems.push(cell.problem(fault.clone()));
                }
            }
        }
        None
    })
}

/// A role by its name in the API, or on the pages in either language.
fn role_named(ctx: &Context, typed: &str, has_scope: bool) -> Option<Role> {
    let roles = Role::staff_of(ctx.place().desk).iter().copied();
    let is_named = |role: &Role| {
        let labels = [Lang::Es, Lang::En].map(|lang| crate::words(lang).t(format!("role-{}", role.name())).to_string());
        let is_default = typed.is_empty() && (has_scope || *role != Role::Department);
        is_default || [role.name(), &labels[0], &labels[1]].iter().any(|name| fold(name) == fold(typed))
    };
    roles.rev().find(is_named)
}

/// Gives the person one role at each of several branches. The caller is an administrator.
pub async fn invite_to_branches(
    ctx: &Context,
    write_ctx: WriteContext,
    invitee: Invitee,
    branches: &[ventanilla_store::PlaceId],
) -> AppResult<Option<Invitation>> {
    let mut check = Check::default();
    let (name, email) =
        (check.field("name", check::name(&invitee.name)), check.field("email", check::email(&invitee.email)));
    let role =
        Role::named(&invitee.role).filter(|role| matches!(role, Role::Regional | Role::Manager | Role::Observer));
    let role = check.field("role", role.ok_or(Message::new("field-invalid")));
    let ((name, email), role) = check.finish(name.zip(email).zip(role))?;
    let at = |place: &_| Checked {
        is_new_group: false,
        name: name.clone(),
        email: email.clone(),
        grant: Grant::at(*place, role),
    };
    Ok(invite_all(ctx, write_ctx, branches.iter().map(at).collect()).await?.pop())
}
