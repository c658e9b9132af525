//! What an administrator decides for the whole installation.

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::{Lang, Message};
use ventanilla_store::places::{self, Desk, Place};
use ventanilla_store::sql::Db;
use ventanilla_store::{Result, Tx, settings};

use crate::check::{self, Check};
use crate::edits::{Seen, Version};
use crate::{AppError, AppResult, Context, Upload, Zone};

const SETTING: &str = "institution";
const MAX_RETENTION_DAYS: u32 = 36_500;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Institution {
    /// Empty until the installation is set up.
    pub name: String,
    /// What new rounds, courses and branches start with.
    pub time_zone: Zone,
    /// The language of mail, and of pages for a browser that asks for neither.
    pub lang: Lang,
    pub desks_off: Vec<Desk>,
    /// How long an archived round, course or branch is kept. `None` keeps it for good.
    pub retention_days: Option<u32>,
    /// When that period was last set or shortened.
    pub retention_since: Option<Moment>,
    /// Changes with the logo, if there is one.
    pub logo: Option<i64>,
}

impl Institution {
    pub async fn load<'a>(db: impl Into<Db<'a>>) -> Result<Self> {
        Ok(settings::get(db, SETTING).await?.unwrap_or_default())
    }

    /// As it is now. Other changes to it wait until the transaction ends.
    pub(crate) async fn lock(tx: &mut Tx) -> Result<Self> {
        Ok(settings::lock(tx, SETTING).await?.unwrap_or_default())
    }

    /// Of what [`update`] changes.
    pub fn version(&self) -> Version {
        Version::of(&(&self.name, &self.time_zone, self.lang, &self.desks_off, self.retention_days))
    }

    pub async fn save(&self, tx: &mut Tx) -> Result<()> {
        settings::set(tx, SETTING, self).await
    }

    pub fn title(&self) -> &str {
        if self.name.is_empty() { "Ventanilla" } else { &self.name }
    }

    pub fn uses(&self, desk: Desk) -> bool {
        !self.desks_off.contains(&desk)
    }

    pub fn desks(&self) -> impl Iterator<Item = Desk> {
        Desk::ALL.iter().copied().filter(|desk| self.uses(*desk))
    }
}

/// The settings as they were typed.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct InstitutionSettings {
    pub name: String,
    pub time_zone: String,
    pub language: String,
    #[serde(skip)]
    pub desks_off: Vec<Desk>,
    pub retention_days: String,
    /// The retention period whose deletions the caller has seen and accepts.
    pub accept_deletion: Option<u32>,
}

pub enum Update {
    Saved,
    /// Nothing was saved. The period would delete these archived places, on these dates.
    WouldDelete(Vec<(Place, Moment)>),
}

pub async fn update(ctx: &Context, seen: Seen, input: InstitutionSettings) -> AppResult<Update> {
    let mut tx = ctx.app.store.begin().await?;
    let before = Institution::lock(&mut tx).await?;
    seen.must_be(&before.version())?;

    let mut check = Check::default();
    let name = check.field("name", check::name(&input.name));
    let time_zone = check.field("time_zone", check::zone(&input.time_zone));
    let lang = check.field("language", Lang::from_tag(&input.language).ok_or(Message::new("field-invalid")));
    let days = Some(&input.retention_days).filter(|days| !days.trim().is_empty());
    let days = check.field("retention_days", days.map(|days| check::count(days, 1, MAX_RETENTION_DAYS)).transpose());
    let ((name, time_zone), (lang, days)) = check.finish(name.zip(time_zone).zip(lang.zip(days)))?;

    let mut institution = Institution { name, time_zone, lang, desks_off: input.desks_off, ..before };
    let doomed = institution.set_retention(days, tx.now(), places::all(&mut tx).await?);
    if !doomed.is_empty() && input.accept_deletion != days {
        return Ok(Update::WouldDelete(doomed));
    }
    institution.save(&mut tx).await?;
    tx.commit().await?;
    Ok(Update::Saved)
}

const LOGO: &str = "logo";
const MAX_LOGO_KIB: usize = 256;

/// Only formats that cannot hold a script.
fn image_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xFF, 0xD8, 0xFF, ..] => Some("image/jpeg"),
        _ => None,
    }
}

/// With no file, this removes the logo.
pub async fn set_logo(ctx: &Context, file: Option<Upload>) -> AppResult<()> {
    if file.as_ref().is_some_and(|file| file.bytes.len() > MAX_LOGO_KIB * 1024 || image_type(&file.bytes).is_none()) {
        return Err(AppError::field("logo", Message::new("line-logo-wrong").with("max", MAX_LOGO_KIB)));
    }
    let mut tx = ctx.app.store.begin().await?;
    settings::set(&mut tx, LOGO, &file.as_ref().map(|file| hex::encode(&file.bytes)).unwrap_or_default()).await?;
    let logo = file.map(|_| tx.now().0);
    Institution { logo, ..Institution::lock(&mut tx).await? }.save(&mut tx).await?;
    Ok(tx.commit().await?)
}

/// Its media type and its bytes.
pub async fn logo(ctx: &Context) -> AppResult<(&'static str, Vec<u8>)> {
    let stored: Option<String> = settings::get(&ctx.app.store, LOGO).await?;
    let bytes = hex::decode(stored.unwrap_or_default()).map_err(AppError::internal)?;
    Ok((image_type(&bytes).ok_or_else(AppError::not_found)?, bytes))
}
