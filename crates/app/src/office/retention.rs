//! Archiving places, and deleting them when the institution's retention period ends.

use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::PlaceId;
use ventanilla_store::places::{self, Place};

use crate::{AppError, AppResult, Context, Institution};

/// Nothing is deleted sooner than this after it is archived, or after the period is set or shortened.
const DAYS_TO_UNDO: u32 = 7;

fn days_after(moment: Moment, days: i64) -> Moment {
    moment.plus_seconds(days * 86_400)
}

impl Institution {
    /// When a place that was archived at this moment is deleted, if ever.
    pub fn deletion_of(&self, archived_at: Moment) -> Option<Moment> {
        Some(days_after(archived_at, self.days_kept()?).max(self.first_deletion()))
    }

    /// The places that were archived by this moment are due for deletion `now`.
    pub(crate) fn deletion_cutoff(&self, now: Moment) -> Option<Moment> {
        self.days_kept().filter(|_| now >= self.first_deletion()).map(|days| days_after(now, -days))
    }

    fn days_kept(&self) -> Option<i64> {
        self.retention_days.map(|days| days.max(DAYS_TO_UNDO).into())
    }

    fn first_deletion(&self) -> Moment {
        days_after(self.retention_since.unwrap_or_default(), DAYS_TO_UNDO.into())
    }

    /// Sets the period, and gives the archived places among `places` that it dooms sooner, each with its date.
    pub(crate) fn set_retention(&mut self, days: Option<u32>, now: Moment, places: Vec<Place>) -> Vec<(Place, Moment)> {
        let is_shorter = days.is_some_and(|days| self.retention_days.is_none_or(|before| days < before));
        self.retention_days = days;
        if !is_shorter {
            return Vec::new();
        }
        self.retention_since = Some(now);
        let with_date = |place: Place| self.deletion_of(place.archived_at?).map(|date| (place, date));
        let mut doomed: Vec<_> = places.into_iter().filter_map(with_date).collect();
        doomed.sort_by_key(|(_, date)| *date);
        doomed
    }
}

/// An archived place takes no more writes. With a retention period it will be deleted, which the caller must accept.
pub async fn archive(ctx: &Context, chosen: &[PlaceId], accept_deletion: bool) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    let (institution, mut names) = (Institution::lock(&mut tx).await?, Vec::new());
    for &id in chosen {
        let place = places::lock(&mut tx, id).await?;
        if place.archived_at.is_none() {
            places::set_archived(&mut tx, id, true).await?;
            names.push(place.name);
        }
    }
    if let Some(date) = institution.deletion_of(tx.now()).filter(|_| !accept_deletion && !names.is_empty()) {
        let warning = Message::new("places-will-be-deleted").with("name", names.join(", "));
        return Err(AppError::conflict(warning.with("date", institution.time_zone.date(date))));
    }
    Ok(tx.commit().await?)
}

pub async fn reopen(ctx: &Context, chosen: &[PlaceId]) -> AppResult<()> {
    let mut tx = ctx.app.store.begin().await?;
    Institution::lock(&mut tx).await?;
    for &id in chosen {
        places::lock(&mut tx, id).await?;
        places::set_archived(&mut tx, id, false).await?;
    }
    Ok(tx.commit().await?)
}
