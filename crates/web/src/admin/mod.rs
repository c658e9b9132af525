//! The administrator's pages.

mod mail;
mod places;
mod privacy;
mod settings;
mod staff;
mod tokens;

use std::collections::HashMap;

use ventanilla_app::AppResult;
use ventanilla_store::accounts::{self, Account, Kind};
use ventanilla_store::grants::Held;

use crate::http::{RequestContext, Routes};

pub(crate) fn routes() -> Routes {
    Routes::shared()
        .merge(settings::routes())
        .merge(staff::routes())
        .merge(tokens::routes())
        .merge(mail::routes())
        .merge(places::routes())
        .merge(privacy::routes())
}

/// The accounts of one kind that are in use, each with its roles in words.
async fn with_roles(ctx: &RequestContext, kind: Kind) -> AppResult<Vec<(Account, Vec<String>)>> {
    let places = ventanilla_store::places::all(&ctx.app.store).await?;
    let names: HashMap<_, _> = places.iter().map(|place| (place.id, place.name.as_str())).collect();
    let describe = |account: &Account, Held { grant, is_pending, .. }: &Held| {
        let pending = if *is_pending && !account.is_new() { ctx.t("team-invited").to_string() } else { String::new() };
        let role = ctx.t_of("role", grant.role.name()).to_string();
        let place = grant.place.and_then(|place| names.get(&place).copied()).unwrap_or_default();
        [&role, place, grant.scope.text(), &pending]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" · ")
    };
    let all = accounts::all(&ctx.app.store).await?.into_iter();
    let in_use = all.filter(|(account, _)| account.kind == kind && account.disabled_at.is_none());
    let described = |(account, grants): (Account, Vec<Held>)| {
        let roles = grants.iter().map(|held| describe(&account, held)).collect();
        (account, roles)
    };
    Ok(in_use.map(described).collect())
}
