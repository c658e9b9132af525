//! What makes the pages an institution's own: its logo, its colour, and where people find it or one of its places.

use serde::{Deserialize, Serialize};
use ventanilla_sheets::words::Message;
use ventanilla_store::{places, settings};

use super::colour::Colour;
use crate::check::{self, Check};
use crate::edits::{Edit, Seen, Version};
use crate::export::FileType;
use crate::{AppError, AppResult, Context, Institution, Upload};

const LOGO: &str = "logo";
const MAX_LOGO_KIB: usize = 256;
const MAX_ADDRESS_CHARS: usize = 160;
const MAX_TELEPHONE_CHARS: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct Look {
    colour: String,
    address: String,
    telephone: String,
    email: String,
}

pub enum LogoChange {
    Keep,
    Remove,
    Set(Upload),
}

impl Look {
    fn of(institution: &Institution) -> Self {
        let Institution { colour, address, telephone, email, .. } = institution.clone();
        Self { colour: colour.to_string(), address, telephone, email }
    }

    pub async fn read(ctx: &Context) -> AppResult<Self> {
        Ok(Self::of(&Institution::load(&ctx.app.store).await?))
    }
}

pub async fn configure(ctx: &Context, seen: Seen, edit: impl Edit<Look>, logo: LogoChange) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    let mut institution = Institution::lock(&mut tx).await?;
    let current = Look::of(&institution);
    seen.must_be(&Version::of(&current))?;

    let (input, mut check) = (edit(current)?, Check::default());
    let colour = check.field("colour", input.colour.parse::<Colour>().map_err(|_| Message::new("field-invalid")));
    let contact = PlaceContact { address: input.address, telephone: input.telephone }.checked(&mut check);
    let email = check
        .field("email", if input.email.trim().is_empty() { Ok(String::new()) } else { check::email(&input.email) });
    if let LogoChange::Set(file) = &logo
        && (file.bytes.len() > MAX_LOGO_KIB * 1024 || image_type(&file.bytes).is_none())
    {
        check.fault("logo", Message::new("look-logo-wrong").with("max", MAX_LOGO_KIB));
    }
    let ((colour, email), PlaceContact { address, telephone }) = check.finish(colour.zip(email).zip(contact))?;

    if !matches!(logo, LogoChange::Keep) {
        let stored = if let LogoChange::Set(file) = &logo { hex::encode(&file.bytes) } else { String::new() };
        settings::set(&mut tx, LOGO, &stored).await?;
        institution.logo = (!stored.is_empty()).then(|| tx.now().0);
    }
    Institution { colour, address, telephone, email, ..institution }.save(&mut tx).await?;
    Ok(tx.commit().await?)
}

/// Only formats that cannot hold a script.
fn image_type(bytes: &[u8]) -> Option<&'static str> {
    FileType::of_content(bytes).filter(|it| *it != FileType::Pdf).map(FileType::media_type)
}

/// Its media type and its bytes.
pub async fn logo(ctx: &Context) -> AppResult<(&'static str, Vec<u8>)> {
    let stored: Option<String> = settings::get(&ctx.app.store, LOGO).await?;
    let bytes = hex::decode(stored.unwrap_or_default()).map_err(AppError::internal)?;
    Ok((image_type(&bytes).ok_or_else(AppError::not_found)?, bytes))
}

/// A place's own. Where one is empty, the institution's holds.
#[derive(Serialize, Deserialize)]
pub struct PlaceContact {
    address: String,
    telephone: String,
}

impl PlaceContact {
    pub fn of(place: &places::Place) -> Self {
        Self { address: place.address.clone(), telephone: place.telephone.clone() }
    }

    fn checked(self, check: &mut Check) -> Option<Self> {
        let line = |typed: &str, most| check::text(&typed.split_whitespace().collect::<Vec<_>>().join(" "), most);
        let address = check.field("address", line(&self.address, MAX_ADDRESS_CHARS));
        let telephone = check.field("telephone", line(&self.telephone, MAX_TELEPHONE_CHARS));
        Some(Self { address: address?, telephone: telephone? })
    }
}

pub async fn set_contact(ctx: &Context, seen: Seen, edit: impl Edit<PlaceContact>) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    let current = PlaceContact::of(&places::lock(&mut tx, ctx.place().id).await?);
    seen.must_be(&Version::of(&current))?;
    let mut check = Check::default();
    let contact = edit(current)?.checked(&mut check);
    let PlaceContact { address, telephone } = check.finish(contact)?;
    places::set_contact(&mut tx, ctx.place().id, &address, &telephone).await?;
    Ok(tx.commit().await?)
}
