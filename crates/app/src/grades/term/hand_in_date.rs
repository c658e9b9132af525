//! The date by which professors hand in. Those who have not are told of it, and reminded once.

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{Grant, Role};
use ventanilla_store::places::Place;
use ventanilla_store::{Tx, WriteContext, jobs};

use crate::grades::access;
use crate::grades::course::{Course, CourseSettings};
use crate::grades::notices::GradesNotice;
use crate::notice::Notice;
use crate::{App, AppError, AppResult, Context};

const REMINDER_SECONDS: i64 = 2 * 86_400;

/// Its JSON is stored for good.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct HandInDate {
    pub by: Moment,
    is_reminded: bool,
}

impl HandInDate {
    fn wants_reminder(self, now: Moment) -> bool {
        !self.is_reminded && now.plus_seconds(REMINDER_SECONDS) >= self.by && now < self.by
    }
}

pub(crate) async fn set(ctx: &Context, tx: &mut Tx, course: &mut Course, by: Option<Moment>) -> AppResult<()> {
    if by == course.settings.hand_in.map(|date| date.by) {
        return Ok(());
    }
    let now = tx.now();
    if by.is_some_and(|by| by < now) {
        return Err(AppError::field("hand_in_by", Message::new("grades-deadline-past")));
    }
    // With so little time left, the first letter is the reminder.
    let date = |by| HandInDate { by, is_reminded: HandInDate { by, is_reminded: false }.wants_reminder(now) };
    course.settings.hand_in = by.map(date);
    tell(ctx, tx, course, false).await
}

/// Whether the role is that of a professor whose group has no gradebook.
pub(crate) fn is_awaited(course: &Course, grant: &Grant) -> bool {
    let has_handed_in =
        course.group(grant.scope.text()).is_some_and(|group| course.current_audit(&group.name).is_some());
    grant.role == Role::Professor && grant.place == Some(course.place.id) && !has_handed_in
}

async fn tell(ctx: &Context, tx: &mut Tx, course: &Course, is_reminder: bool) -> AppResult<()> {
    let Some(HandInDate { by, .. }) = course.settings.hand_in else { return Ok(()) };
    let professors = access::team(&mut *tx, course.place.id, |grant| is_awaited(course, grant)).await?;
    let notice = |professor| GradesNotice::HandIn { professor, by, is_reminder }.job(ctx, None);
    Ok(jobs::queue(tx, Vec::from_iter(professors.into_iter().filter_map(notice))).await?)
}

pub(crate) async fn remind_if_due(app: &App, place: &Place) -> AppResult<()> {
    let settings: CourseSettings = place.settings()?;
    if settings.closing().is_some() || !settings.hand_in.is_some_and(|date| date.wants_reminder(app.now())) {
        return Ok(());
    }
    let ctx = &Context::system(app).await?.at(place.id).await?;
    let remind = async |tx: &mut Tx, course: &mut Course| {
        let Some(date) = course.settings.hand_in.as_mut().filter(|date| date.wants_reminder(tx.now())) else {
            return Ok(());
        };
        date.is_reminded = true;
        tell(ctx, tx, course, true).await
    };
    Course::change(ctx, WriteContext::SYSTEM, remind).await
}
