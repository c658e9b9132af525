//! The one-time links with which staff choose a password or accept a role.

use std::net::IpAddr;

use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{self, Account};
use ventanilla_store::people::grants;
use ventanilla_store::people::passes::{self, Holder, PassKind, Witness};
use ventanilla_store::{AccountId, Tx};

use super::authority::{self, Authority};
use super::passwords;
use super::sessions::{self, Session};
use crate::{AppError, AppResult, Context, Destination, ErrorKind};

use crate::export::{self, Export, FileType};
use ventanilla_files::export::Listing;

/// What a link asks of whoever opens it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkStep {
    ChoosePassword,
    /// The account is in use, and whoever saw the link must not take it over.
    ConfirmPassword,
    /// Passwords are turned off.
    SingleSignOn,
}

pub struct StaffLink {
    pub account: Account,
    pub step: LinkStep,
    kind: PassKind,
    witness: Witness,
    authority: Authority,
}

/// A link for an administrator to hand to someone who forgot their password.
pub async fn for_new_password(ctx: &Context, account: AccountId) -> AppResult<Invitation> {
    let link = issue(ctx, PassKind::Invitation, account, authority::caller(ctx)).await?;
    let Account { name, email, .. } = accounts::get(&ctx.app.store, account).await?;
    Ok(Invitation { name, email: email.unwrap_or_default(), link })
}

/// The same from the command line, which is the way back in while passwords are turned off.
pub async fn for_recovery(ctx: &Context, account: AccountId) -> AppResult<String> {
    issue(ctx, PassKind::Recovery, account, Witness::Nobody).await
}

pub(super) async fn issue(ctx: &Context, kind: PassKind, account: AccountId, witness: Witness) -> AppResult<String> {
    let mut tx = ctx.app.store.begin().await?;
    let link = issue_in(ctx, &mut tx, kind, account, witness).await?;
    tx.commit_keeping_caches().await?;
    Ok(link)
}

pub(super) async fn issue_in(
    ctx: &Context,
    tx: &mut Tx,
    kind: PassKind,
    id: AccountId,
    witness: Witness,
) -> AppResult<String> {
    let account = accounts::lock(tx, id).await?;
    if account.kind != accounts::AccountKind::Staff || account.disabled_at.is_some() {
        return Err(AppError::not_found());
    }
    let secret = passes::issue_before(tx, kind, &Holder::Account(id), witness).await?;
    Ok(ctx.link_to(&Destination::Invitation { secret }))
}

/// Looking does not spend the link, since mail filters open every one.
pub async fn open(ctx: &Context, secret: &str) -> AppResult<StaffLink> {
    find(ctx, &mut ctx.app.store.snapshot().await?, secret).await
}

async fn find(ctx: &Context, tx: &mut Tx, secret: &str) -> AppResult<StaffLink> {
    for kind in [PassKind::Invitation, PassKind::PasswordReset, PassKind::Recovery] {
        let Some((id, witness)) = passes::find_link(tx, kind, secret).await? else { continue };
        let (account, held) = (accounts::get(&mut *tx, id).await?, grants::of(&mut *tx, id).await?);
        let authority = Authority::of(tx, witness).await?;
        let leads_to_a_role = held.iter().any(|held| authority.covers(&held.grant));
        let may_choose = match witness {
            Witness::Unknown => true,
            _ => authority.is_total() || (leads_to_a_role && authority.may_choose_password(&account, &held)),
        };
        let step = if kind != PassKind::Recovery && ctx.app.config.passwords_off {
            LinkStep::SingleSignOn
        } else if may_choose {
            LinkStep::ChoosePassword
        } else if leads_to_a_role && account.password.is_some() {
            LinkStep::ConfirmPassword
        } else {
            break;
        };
        return Ok(StaffLink { account, step, kind, witness, authority });
    }
    Err(AppError::new(ErrorKind::LinkSpent, Message::new("invitation-spent")))
}

/// Spends the link, accepts the roles that it leads to, and signs its owner in. `password` is new or current, as the
/// link's [step](LinkStep) asks.
pub async fn accept(ctx: &Context, address: IpAddr, secret: &str, password: &str) -> AppResult<Session> {
    let StaffLink { account, step, .. } = open(ctx, secret).await?;
    let (new_hash, mut tx) = match step {
        LinkStep::SingleSignOn => return Err(passwords::turned_off()),
        LinkStep::ChoosePassword => (Some(passwords::hash(ctx, password).await?), ctx.app.store.begin().await?),
        LinkStep::ConfirmPassword => (None, passwords::confirm(ctx, address, &account, "password", password).await?),
    };

    // Hashing is slow, and the account may have changed meanwhile.
    accounts::lock(&mut tx, account.id).await?;
    let link = find(ctx, &mut tx, secret).await?;
    if link.step != step || passes::redeem(&mut tx, link.kind, secret).await?.is_none() {
        return Err(AppError::link_spent());
    }
    if let Some(hash) = new_hash {
        accounts::set_password(&mut tx, account.id, Some(&hash), link.witness).await?;
    }
    authority::accept(&mut tx, account.id, &link.authority).await?;
    let account = accounts::get(&mut tx, account.id).await?;
    authority::void_needless_invitations(&mut tx, &account).await?;
    sessions::open_for_staff(tx, account.id).await
}

/// The link with which someone accepts a role.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Invitation {
    pub name: String,
    pub email: String,
    pub link: String,
}

/// Links cannot be read back, so the page that shows them sends them here.
pub async fn export(ctx: &Context, invitations: Vec<Invitation>) -> AppResult<Export> {
    export::tables(ctx, export::name(ctx, "invitations", ""), FileType::Xlsx, |ctx, tables| {
        let header = ["label-name", "label-email", "label-link"].map(|id| ctx.t(id).to_string()).into();
        let rows = invitations.into_iter().map(|it| vec![it.name.into(), it.email.into(), it.link.into()]);
        tables.add(Listing { name: ctx.t("team-title").to_string(), header, rows: Vec::new() }, rows)
    })
    .await
}
