//! The administrator's pages.

mod places;
mod privacy;
mod settings;
mod staff;
mod tokens;

use std::collections::HashMap;

use ventanilla_store::accounts::{self, Account, Grant, Kind};

use crate::http::{Routes, Trouble, Visit};

pub(crate) fn routes() -> Routes {
    [settings::routes(), staff::routes(), tokens::routes(), places::routes(), privacy::routes()]
        .into_iter()
        .fold(Routes::shared(), Routes::merge)
}

/// The accounts of one kind that are in use, each with its roles in words.
async fn with_roles(visit: &Visit, kind: Kind) -> Result<Vec<(Account, Vec<String>)>, Trouble> {
    let places = ventanilla_store::places::all(&visit.app.store).await?;
    let names: HashMap<_, _> = places.iter().map(|place| (place.id, place.name.as_str())).collect();
    let describe = |grant: &Grant| {
        let role = visit.t_of("role", grant.role.name()).to_string();
        let place = grant.place.and_then(|place| names.get(&place).copied()).unwrap_or_default();
        [&role, place, &grant.part].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    };
    let all = accounts::all(&visit.app.store).await?.into_iter();
    let in_use = all.filter(|(account, _)| account.kind == kind && account.disabled_at.is_none());
    Ok(in_use.map(|(account, grants)| (account, grants.iter().map(describe).collect())).collect())
}

/// An administrator cannot disable their own account, so there is always one left.
async fn disable(visit: &Visit, account: i64) -> Result<(), Trouble> {
    if visit.viewer.account.as_ref().is_some_and(|own| own.id == account) {
        return Err(Trouble::conflict(ventanilla_files::words::Message::new("staff-not-yourself")));
    }
    let mut tx = visit.app.store.begin().await?;
    accounts::disable(&mut tx, account).await?;
    Ok(tx.commit().await?)
}
