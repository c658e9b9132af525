//! The one-time link that creates the first administrator.

use serde::Deserialize;
use ventanilla_store::people::accounts::{self, Grant};
use ventanilla_store::people::grants;
use ventanilla_store::people::passes::{self, Holder, PassKind, Witness};

use super::passwords;
use super::sessions::{self, Session};
use crate::check::{self, Check};
use crate::{App, AppError, AppResult, Context, Destination, Institution};

use crate::office::{country::Country, settings::desks_off};

pub async fn is_done(app: &App) -> AppResult<bool> {
    Ok(accounts::has_administrator(&app.store).await?)
}

/// A new link, unless there is an administrator already.
pub async fn link(app: &App) -> AppResult<Option<String>> {
    if is_done(app).await? {
        return Ok(None);
    }
    let mut tx = app.store.begin().await?;
    let secret = passes::issue(&mut tx, PassKind::Setup, &Holder::Anyone).await?;
    tx.commit().await?;
    Ok(Some(app.link_to(None, &Destination::Setup { secret })))
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FirstAdministrator {
    institution: String,
    country: String,
    /// If it is blank, the country's.
    time_zone: String,
    /// Whether each desk will be used.
    seats: bool,
    grades: bool,
    line: bool,
    name: String,
    email: String,
    password: String,
}

/// Spends the link, names the institution, and signs its administrator in.
pub async fn complete(ctx: &Context, secret: &str, input: FirstAdministrator) -> AppResult<Session> {
    let mut check = Check::default();
    let institution = check.field("institution", check::name(&input.institution));
    let country = Country::of(&input.country);
    let zone = country.filter(|_| input.time_zone.is_empty()).map_or(&*input.time_zone, |country| country.time_zone);
    let time_zone = check.field("time_zone", check::zone(zone));
    let desks_off = desks_off(&mut check, [input.seats, input.grades, input.line]);
    let name = check.field("name", check::name(&input.name));
    let email = check.field("email", check::email(&input.email));
    let has_password = !ctx.app.config.passwords_off;
    if has_password {
        check.field("password", passwords::acceptable(&input.password));
    }
    let ((institution, time_zone), (name, email)) = check.finish(institution.zip(time_zone).zip(name.zip(email)))?;
    let hash = if has_password { Some(passwords::hash(ctx, &input.password).await?) } else { None };

    let mut tx = ctx.app.store.begin().await?;
    passes::redeem(&mut tx, PassKind::Setup, secret).await?.ok_or_else(AppError::link_spent)?;
    passes::void_all(&mut tx, PassKind::Setup).await?;
    let account = accounts::enrol(&mut tx, &name, &email).await?.id;
    passes::void_of(&mut tx, account).await?;
    accounts::set_password(&mut tx, account, hash.as_deref(), Witness::Nobody).await?;
    grants::give(&mut tx, account, &Grant::ADMIN).await?;
    let before = Institution::load(&mut tx).await?;
    let mut institution = Institution { name: institution, time_zone, lang: ctx.words.lang(), desks_off, ..before };
    country.into_iter().for_each(|country| institution.settle_in(country));
    institution.save(&mut tx).await?;
    sessions::open_for_staff(tx, account).await
}
