//! Reading and changing the institution's settings.

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::{Lang, Message};
use ventanilla_store::places::{self, Desk, Place};

use crate::check::{self, Check};
use crate::edits::{Edit, Seen, Version};
use crate::{AppResult, Context, Institution};

use super::country::Country;
use ventanilla_files::grades::policy::setting;
use ventanilla_rules::Decimal;

const MAX_RETENTION_DAYS: u32 = 36_500;

#[derive(Serialize, Deserialize)]
pub struct InstitutionSettings {
    name: String,
    time_zone: String,
    language: String,
    country: String,
    phone_prefix: String,
    top_grade: String,
    pass_mark: String,
    /// Whether each desk is in use.
    seats: bool,
    grades: bool,
    line: bool,
    retention_days: Option<u32>,
}

impl InstitutionSettings {
    fn new(institution: &Institution) -> Self {
        let (top_grade, pass_mark) =
            institution.grading.map(|(top, pass)| (top.to_string(), pass.to_string())).unwrap_or_default();
        Self {
            country: institution.country.clone(),
            phone_prefix: institution.phone_prefix.clone(),
            top_grade,
            pass_mark,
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

/// `used` says, for each of [`Desk::ALL`], whether it is.
pub(crate) fn desks_off(check: &mut Check, used: [bool; 3]) -> Vec<Desk> {
    if used == [false; 3] {
        check.fault("seats", Message::new("settings-no-desk"));
    }
    Desk::ALL.iter().zip(used).filter(|(_, is_used)| !is_used).map(|(desk, _)| *desk).collect()
}

fn phone_prefix(typed: &str) -> Result<String, Message> {
    match typed.trim().trim_start_matches('+') {
        "" => Ok(String::new()),
        digits => check::count(digits, 1, 999)
            .map(|code| format!("+{code}"))
            .map_err(|_| Message::new("settings-prefix-wrong")),
    }
}

/// Nothing if both are left blank.
fn grading(check: &mut Check, input: &InstitutionSettings) -> Option<(Decimal, Decimal)> {
    if input.top_grade.trim().is_empty() && input.pass_mark.trim().is_empty() {
        return None;
    }
    let top = setting(&input.top_grade).filter(|top| top.units() > 0);
    let top = check.field("top_grade", top.ok_or(Message::new("settings-top-wrong")))?;
    let pass = setting(&input.pass_mark).filter(|pass| pass.units() > 0 && *pass <= top);
    Some((top, check.field("pass_mark", pass.ok_or(Message::new("settings-pass-wrong").with("top", top)))?))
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
    let phone_prefix = check.field("phone_prefix", phone_prefix(&input.phone_prefix));
    let grading = grading(&mut check, &input);
    let desks_off = desks_off(&mut check, [input.seats, input.grades, input.line]);
    let ((name, time_zone), (lang, phone_prefix)) = check.finish(name.zip(time_zone).zip(lang.zip(phone_prefix)))?;
    let country = Country::of(&input.country).map_or("", |country| country.code).to_owned();

    let mut institution = Institution { name, time_zone, lang, desks_off, country, phone_prefix, grading, ..before };
    let doomed = institution.set_retention(days, tx.now(), places::all(&mut tx).await?);
    if !doomed.is_empty() && accepted != days {
        return Ok(Update::WouldDelete(doomed));
    }
    institution.save(&mut tx).await?;
    tx.commit().await?;
    Ok(Update::Saved)
}
