//! The institution's logo.

use ventanilla_sheets::words::Message;
use ventanilla_store::settings;

use crate::{AppError, AppResult, Context, Institution, Upload};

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
