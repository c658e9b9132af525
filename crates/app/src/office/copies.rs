//! A new place that takes over from another: the same office, and the same team.

use serde::Serialize;
use ventanilla_store::people::accounts::{self, AccountKind, Grant};
use ventanilla_store::people::grants::{self, Held};
use ventanilla_store::places::{self, Place};
use ventanilla_store::{Actor, PlaceId, Tx};

use crate::AppResult;
use crate::people::authority;

/// Tokens stay behind, except the caller.
pub(crate) async fn create(
    tx: &mut Tx,
    old: &Place,
    [slug, name]: [&str; 2],
    settings: &(impl Serialize + Sync),
    caller: Actor,
) -> AppResult<PlaceId> {
    let place = places::create(tx, old.desk, slug, name, settings).await?.id;
    places::set_contact(tx, place, &old.address, &old.telephone).await?;

    let mut waiting = Vec::new();
    for held in grants::at(&mut *tx, old.id).await? {
        let account = accounts::get(&mut *tx, held.account).await?;
        let (grant, is_caller) = (Grant { place: Some(place), ..held.grant }, caller == Actor::Account(account.id));
        if account.disabled_at.is_none() && (account.kind == AccountKind::Staff || is_caller) {
            let is_pending = held.is_pending || !is_caller;
            grants::put(tx, &Held { account: account.id, grant: grant.clone(), is_pending }).await?;
            waiting.extend((is_pending && !held.is_pending).then_some((account, grant)));
        }
    }
    // A role is safe to give once whoever invited its holder has theirs. Any that is left needs a new invitation.
    loop {
        let before = waiting.len();
        for (account, grant) in std::mem::take(&mut waiting) {
            match authority::is_safe_to_give(tx, &account, &grant).await? {
                true => grants::give(tx, account.id, &grant).await?,
                false => waiting.push((account, grant)),
            }
        }
        if waiting.len() == before {
            return Ok(place);
        }
    }
}
