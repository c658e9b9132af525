//! What an administrator decides for the whole installation.

use serde::{Deserialize, Serialize};
use ventanilla_files::words::{Lang, Message};
use ventanilla_store::places::Desk;
use ventanilla_store::sql::Db;
use ventanilla_store::{Result, Tx, settings};

use crate::{AppError, AppResult, Context, Upload, Zone};

const SETTING: &str = "institution";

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
    /// Changes with the logo, if there is one.
    pub logo: Option<i64>,
}

impl Institution {
    pub async fn load<'a>(db: impl Into<Db<'a>>) -> Result<Self> {
        Ok(settings::get(db, SETTING).await?.unwrap_or_default())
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

pub async fn update(ctx: &Context, institution: &Institution) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    institution.save(&mut tx).await?;
    Ok(tx.commit().await?)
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
    Institution { logo, ..Institution::load(&mut tx).await? }.save(&mut tx).await?;
    Ok(tx.commit().await?)
}

/// Its media type and its bytes.
pub async fn logo(ctx: &Context) -> AppResult<(&'static str, Vec<u8>)> {
    let stored: Option<String> = settings::get(&ctx.app.store, LOGO).await?;
    let bytes = hex::decode(stored.unwrap_or_default()).map_err(AppError::internal)?;
    Ok((image_type(&bytes).ok_or_else(AppError::not_found)?, bytes))
}
