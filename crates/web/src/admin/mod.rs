//! The administrator's pages.

mod mail;
mod places;
mod privacy;
mod settings;
mod staff;
mod tokens;

use std::collections::HashMap;

use ventanilla_app::AppResult;
use ventanilla_app::model::{Account, AccountKind, Held, Role};

use crate::http::{RequestContext, Routes};

pub(crate) use settings::country_field;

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
async fn with_roles(ctx: &RequestContext, kind: AccountKind) -> AppResult<Vec<(Account, Vec<(Role, String)>)>> {
    let places = ctx.app.places().await?;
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
    let in_use = ventanilla_app::people::staff::in_use(ctx, kind).await?.into_iter();
    let described = |(account, grants): (Account, Vec<Held>)| {
        let roles = grants.iter().map(|held| (held.grant.role, describe(&account, held))).collect();
        (account, roles)
    };
    Ok(in_use.map(described).collect())
}
