//! Nobody gains, through a link that they saw, more than they could grant.
//!
//! Whoever is shown an invitation could use it themselves. So a role stays pending until it is accepted through a link
//! that was mailed, or whose witness could grant that role. It holds at once only if the account's password was chosen
//! through such a link.

use ventanilla_store::people::accounts::{Account, Grant, Role};
use ventanilla_store::people::grants::{self, Held};
use ventanilla_store::people::passes::{self, Witness};
use ventanilla_store::{AccountId, Actor, Result, Tx};

use crate::Context;

/// The roles that somebody could grant.
pub(super) struct Authority(Vec<Grant>);

impl Authority {
    pub(super) async fn of(tx: &mut Tx, witness: Witness) -> Result<Self> {
        Ok(Self(match witness {
            Witness::Nobody => vec![Grant::ADMIN],
            Witness::Unknown => Vec::new(),
            Witness::Account(account) => grants::accepted(tx, account).await?,
        }))
    }

    pub(super) fn is_total(&self) -> bool {
        self.0.contains(&Grant::ADMIN)
    }

    pub(super) fn covers(&self, grant: &Grant) -> bool {
        let in_charge = grant.role.desk().filter(|_| grant.role != Role::Regional).map_or(&[][..], Role::in_charge_of);
        let is_in_charge = |own: &Grant| own.place == grant.place && in_charge.iter().any(|it| own.role.includes(*it));
        self.is_total() || self.0.iter().any(is_in_charge)
    }

    /// Whether a link with this witness may replace the password, and so take over all that the account holds.
    pub(super) fn may_choose_password(&self, account: &Account, held: &[Held]) -> bool {
        self.is_total() || (account.is_new() && held.iter().all(|held| held.is_pending || self.covers(&held.grant)))
    }
}

/// The witness of a link that is shown to the caller.
pub(super) fn caller(ctx: &Context) -> Witness {
    match ctx.actor {
        Actor::Account(account) => Witness::Account(account),
        Actor::System => Witness::Nobody,
        Actor::Public => Witness::Unknown,
    }
}

/// Whether the holder has yet to use an invitation, to get this role or to get in at all.
pub(super) fn is_awaited(account: &Account, held: &Held) -> bool {
    held.is_pending || account.is_new()
}

/// Whether whoever may know the account's password would gain nothing from `grant`.
pub(crate) async fn is_safe_to_give(tx: &mut Tx, account: &Account, grant: &Grant) -> Result<bool> {
    Ok(account.password.is_none()
        || Authority::of(tx, account.witness).await?.covers(grant)
        || Authority::of(tx, Witness::Account(account.id)).await?.covers(grant))
}

/// Accepts the pending roles that `authority` covers.
pub(super) async fn accept(tx: &mut Tx, account: AccountId, authority: &Authority) -> Result<()> {
    for held in grants::of(&mut *tx, account).await? {
        if held.is_pending && authority.covers(&held.grant) {
            grants::give(tx, account, &held.grant).await?;
        }
    }
    Ok(())
}

/// Voids the account's invitations that no longer lead to any role.
pub(super) async fn void_needless_invitations(tx: &mut Tx, account: &Account) -> Result<()> {
    let mut awaited = grants::of(&mut *tx, account.id).await?;
    awaited.retain(|held| is_awaited(account, held));
    for witness in passes::invitation_witnesses(tx, account.id).await? {
        let authority = Authority::of(tx, witness).await?;
        let leads_to = |held: &Held| match witness {
            Witness::Unknown => !held.is_pending,
            _ => authority.covers(&held.grant),
        };
        if !awaited.iter().any(leads_to) {
            passes::void_invitations(tx, account.id, witness).await?;
        }
    }
    Ok(())
}
