//! Which account holds which role where.

use super::accounts::{Grant, Role, Scope};
use crate::sql::{Db, sql};
use crate::{AccountId, PlaceId, Result, Tx};

/// A role that an account holds, or has been invited to.
#[derive(Clone, Debug)]
pub struct Held {
    pub account: AccountId,
    pub grant: Grant,
    /// It gives no access until it is accepted.
    pub is_pending: bool,
}

const SELECT: &str = "SELECT account, role, place, part, is_pending FROM grants";

fn held((account, role, place, scope, is_pending): (AccountId, Role, Option<PlaceId>, String, bool)) -> Held {
    Held { account, grant: Grant { role, place, scope: Scope::of(role, &scope) }, is_pending }
}

pub(crate) async fn all<'a>(db: impl Into<Db<'a>>) -> Result<Vec<Held>> {
    Ok(sql(format!("{SELECT} ORDER BY role, part")).all(db).await?.into_iter().map(held).collect())
}

pub async fn at<'a>(db: impl Into<Db<'a>>, place: PlaceId) -> Result<Vec<Held>> {
    Ok(sql(format!("{SELECT} WHERE place = $1")).bind(place).all(db).await?.into_iter().map(held).collect())
}

pub async fn of<'a>(db: impl Into<Db<'a>>, account: AccountId) -> Result<Vec<Held>> {
    Ok(sql(format!("{SELECT} WHERE account = $1")).bind(account).all(db).await?.into_iter().map(held).collect())
}

/// The roles that give the account access.
pub async fn accepted<'a>(db: impl Into<Db<'a>>, account: AccountId) -> Result<Vec<Grant>> {
    Ok(of(db, account).await?.into_iter().filter(|held| !held.is_pending).map(|held| held.grant).collect())
}

/// Gives a role that needs no accepting.
pub async fn give(tx: &mut Tx, account: AccountId, grant: &Grant) -> Result<()> {
    put(tx, &Held { account, grant: grant.clone(), is_pending: false }).await
}

pub async fn put(tx: &mut Tx, Held { account, grant, is_pending }: &Held) -> Result<()> {
    revoke(tx, *account, grant).await?;
    let insert = sql("INSERT INTO grants (account, role, place, part, is_pending) VALUES ($1, $2, $3, $4, $5)");
    let insert = insert.bind(*account).bind(grant.role).bind(grant.place).bind(grant.scope.text());
    insert.bind(*is_pending).run(tx).await.map(drop)
}

pub async fn revoke(tx: &mut Tx, account: AccountId, grant: &Grant) -> Result<()> {
    let delete = sql("DELETE FROM grants WHERE account = $1 AND role = $2 AND coalesce(place, 0) = $3 AND part = $4");
    let place = grant.place.map_or(0, |place| place.0);
    delete.bind(account).bind(grant.role).bind(place).bind(grant.scope.text()).run(tx).await.map(drop)
}
