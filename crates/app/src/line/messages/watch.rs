//! Comparing each ticket and appointment that has a number with what its holder was told.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Booking, BookingId, Hold, MINUTE, Status, TicketId};
use ventanilla_store::phones::{self, Phone, Subject};

use super::news::{self, News, Told};
use crate::line::now::BranchNow;
use crate::line::profile::BranchProfile;
use crate::line::standing::TicketStanding;
use crate::line::{appointments, bookings, forecasts};
use crate::{App, AppResult, Context};

/// A smaller delay is not worth a message.
const NOTABLE_DELAY: i64 = 15 * MINUTE;
/// While no call is seen, as in an outage, a holder is told to come back this long before their time.
const BLIND_NOTICE: i64 = 10 * MINUTE;

/// Someone whom an outage may have left unserved is told so this long before the next opening.
const MORNING_NOTICE: i64 = 90 * MINUTE;

enum Step {
    /// What they will have been told, and any news in it.
    Tell(Told, Option<News>),
    CheckedIn(TicketId, Told),
    Forget,
}

/// Queues what is news, and deletes the numbers that are no longer needed. One branch that fails holds up no other.
pub async fn watch(app: &App) -> AppResult<()> {
    let (all, mut outcome) = (phones::all(&app.store).await?, Ok(()));
    for phones in all.chunk_by(|one, other| one.place == other.place) {
        outcome = watch_place(app, phones).await.and(outcome);
    }
    outcome
}

async fn watch_place(app: &App, phones: &[Phone]) -> AppResult<()> {
    let mut ctx = Context::system(app).await?;
    if let Some(place) = phones[0].place {
        ctx = ctx.at(place).await?;
    }
    let steps = if ctx.place.is_none() || ctx.is_archived() {
        Vec::from_iter(phones.iter().map(|phone| (phone, Step::Forget)))
    } else {
        let profile = BranchProfile::of(&ctx)?;
        forecasts::read(&ctx, |forecast| {
            let view = BranchNow::new(&ctx, &profile, forecast);
            Vec::from_iter(phones.iter().filter_map(|phone| Some((phone, step(&view, phone)?))))
        })
        .await?
    };
    if steps.is_empty() {
        return Ok(());
    }

    let mut tx = app.store.begin().await?;
    for (phone, step) in steps {
        match step {
            Step::Tell(told, news) => {
                if let (true, Some(news)) = (phones::set_told(&mut tx, phone, &told.json()).await?, news) {
                    news::queue(&ctx, &mut tx, phone, news, told.time).await?;
                }
            }
            Step::CheckedIn(ticket, told) => phones::move_to_ticket(&mut tx, phone, ticket.0, &told.json()).await?,
            Step::Forget => phones::remove_unless_held(&mut tx, phone.id).await?,
        }
    }
    Ok(tx.commit_keeping_caches().await?)
}

fn step(view: &BranchNow<'_>, phone: &Phone) -> Option<Step> {
    let before = Told::of(phone);
    let (mut told, standing) = (before.clone(), |id| Some(TicketStanding { view, ticket: view.branch.ticket(id)? }));
    let (news, is_over) = match phone.subject {
        Subject::Ticket => {
            standing(TicketId(phone.item)).map_or((None, true), |it| (of_ticket(&it, &mut told), it.is_over()))
        }
        Subject::Booking => match view.branch.booking(BookingId(phone.item)) {
            Some(Booking { ticket: Some(id), .. }) => {
                return Some(standing(*id).map_or(Step::Forget, |it| Step::CheckedIn(*id, Told::at(it.large_time()))));
            }
            Some(booking) => (of_booking(view, booking, &mut told), false),
            None => (told.once(News::Cancelled, before.time > view.now), true),
        },
    };
    if told != before {
        return Some(Step::Tell(told, news));
    }
    (is_over && phone.needed_until <= view.now).then_some(Step::Forget)
}

/// Whether news of another day should wait, since counters that are cut off may yet report this ticket as served.
fn may_have_been_called_aloud(standing: &TicketStanding<'_>, told: &Told) -> bool {
    let (view, ticket) = (standing.view, standing.ticket);
    if !standing.is_unreached() {
        return ticket.waited_before && told.time < view.now && standing.large_time().0 - view.now.0 > MORNING_NOTICE;
    }
    let usual = view.profile.calendar.day_at(view.hours().opens);
    let was_closed_early = usual.is_some_and(|usual| view.hours().closes < usual.closes);
    view.staffing().is_silent(ticket.service) && !was_closed_early
}

fn of_ticket(standing: &TicketStanding<'_>, told: &mut Told) -> Option<News> {
    let (view, ticket, time) = (standing.view, standing.ticket, standing.large_time());
    if standing.is_over() || matches!(ticket.status, Status::AtCounter(_)) {
        return told.once(News::Lost, ticket.status == Status::NoShow);
    }
    let hold = ticket.hold(view.now);
    if view.zone().local(time).date() != view.zone().local(told.time).date() {
        if may_have_been_called_aloud(standing, told) {
            return None;
        }
        *told = Told::at(time);
        return Some(News::Changed);
    }
    // Someone who stepped out, missed a call or was transferred knows of their new time.
    if hold.is_some() || ticket.first_called.is_some() {
        told.time = time;
    } else if time.0 - told.time.max(view.now).0 >= NOTABLE_DELAY {
        told.time = time;
        return Some(News::Changed);
    }
    if !standing.is_waiting() || standing.is_unreached() {
        return None;
    }

    let may_be_away = hold.is_some() || ticket.first_called.is_none() && ticket.appointment.is_none();
    let is_due_unseen =
        standing.has_nobody() && time.0 - ticket.arrived.0 > 2 * BLIND_NOTICE && time.0 - view.now.0 <= BLIND_NOTICE;
    let is_time =
        may_be_away && !told.news.contains(&News::Passed) && (is_due_unseen || view.forecast.is_time_to_return(ticket));
    told.once(News::Passed, hold == Some(Hold::Unanswered) && ticket.calls > 0)
        .or_else(|| told.once(News::ComeBack, is_time))
        .or_else(|| told.once(News::AtRisk, ticket.warned && view.forecast.is_at_risk(ticket)))
}

fn of_booking(view: &BranchNow<'_>, booking: &Booking, told: &mut Told) -> Option<News> {
    let is_stranded = bookings::is_stranded(view.branch, &view.profile.calendar, booking);
    if told.time != booking.at || !is_stranded && told.news.contains(&News::Closed) {
        let news = if told.time == booking.at || told.time == Moment(0) { News::Booked } else { News::Moved };
        *told = Told { remind_at: appointments::reminder_time(booking.at, view.now), ..Told::at(booking.at) };
        return Some(news);
    }
    let is_due = !is_stranded && told.remind_at.is_some_and(|at| at <= view.now);
    told.once(News::Closed, is_stranded).or_else(|| told.once(News::Reminder, is_due))
}
