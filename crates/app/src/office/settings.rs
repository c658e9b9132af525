//! Reading and changing the institution's settings.

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::{Lang, Message};
use ventanilla_store::places::{self, Desk, Place};

use crate::check::{self, Check};
use crate::edits::{Edit, Seen, Version};
use crate::{AppResult, Context, Institution};

const MAX_RETENTION_DAYS: u32 = 36_500;

#[derive(Serialize, Deserialize)]
pub struct InstitutionSettings {
    name: String,
    time_zone: String,
    language: String,
    /// Whether each desk is in use.
    seats: bool,
    grades: bool,
    line: bool,
    retention_days: Option<u32>,
}

impl InstitutionSettings {
    fn new(institution: &Institution) -> Self {
        Self {
            name: institution.name.clone(),
            time_zone: institution.time_zone.name().to_owned(),
            language: institution.lang.code().to_owned(),
            seats: institution.uses(Desk::Seats),
            grades: institution.uses(Desk::Grades),
            line: institution.uses(Desk::Line),
            retention_days: institution.retention_days,
        }
    }

    pub async fn read(ctx: &Context) -> AppResult<Self> {
        Ok(Self::new(&Institution::load(&ctx.app.store).await?))
    }

    pub fn version(&self) -> Version {
        Version::of(self)
    }
}

pub enum Update {
    Saved,
    /// Nothing was saved. The period would delete these archived places, on these dates.
    WouldDelete(Vec<(Place, Moment)>),
}

/// `accepted` is the retention period whose deletions the caller has seen.
pub async fn configure(
    ctx: &Context,
    seen: Seen,
    edit: impl Edit<InstitutionSettings>,
    accepted: Option<u32>,
) -> AppResult<Update> {
    let mut tx = ctx.app.store.begin().await?;
    let before = Institution::lock(&mut tx).await?;
    let current = InstitutionSettings::new(&before);
    seen.must_be(&current.version())?;

    let (input, mut check) = (edit(current)?, Check::default());
    let name = check.field("name", check::name(&input.name));
    let time_zone = check.field("time_zone", check::zone(&input.time_zone));
    let lang = check.field("language", Lang::from_tag(&input.language).ok_or(Message::new("field-invalid")));
    let days = input.retention_days.map(|days| check.count("retention_days", days, 1..=MAX_RETENTION_DAYS));
    let ((name, time_zone), lang) = check.finish(name.zip(time_zone).zip(lang))?;
    let desks = [(Desk::Seats, input.seats), (Desk::Grades, input.grades), (Desk::Line, input.line)];
    let desks_off = desks.into_iter().filter(|(_, is_used)| !is_used).map(|(desk, _)| desk).collect();

    let mut institution = Institution { name, time_zone, lang, desks_off, ..before };
    let doomed = institution.set_retention(days, tx.now(), places::all(&mut tx).await?);
    if !doomed.is_empty() && accepted != days {
        return Ok(Update::WouldDelete(doomed));
    }
    institution.save(&mut tx).await?;
    tx.commit().await?;
    Ok(Update::Saved)
}
