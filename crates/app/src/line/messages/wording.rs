//! A notice in words, as things stand when it is sent.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{BookingId, Status, TicketId};
use ventanilla_sheets::words::Message;
use ventanilla_store::jobs::Channel;
use ventanilla_store::phones::{Phone, Subject};

use super::news::{News, PhoneNotice, Told};
use super::{chat, segment};
use crate::line::now::BranchNow;
use crate::line::profile::BranchProfile;
use crate::line::standing::TicketStanding;
use crate::line::tickets::{self, HolderAction};
use crate::line::{bookings, forecasts};
use crate::{AppResult, Context};

pub struct Text {
    pub body: String,
    /// For WhatsApp, each one's id and title.
    pub buttons: Vec<(String, String)>,
}

/// `None` if it would no longer be of use.
pub(super) async fn compose(ctx: &Context, phone: &Phone, notice: &PhoneNotice) -> AppResult<Option<Text>> {
    let alone = |id| Some(Text { body: ctx.t(id).to_string(), buttons: Vec::new() });
    match notice.news {
        News::Stopped => return Ok(alone("message-stopped")),
        News::Replaced => return Ok(alone("message-replaced")),
        _ => {}
    }
    let text = match ctx.place {
        None => None,
        Some(_) => {
            let profile = BranchProfile::of(ctx)?;
            forecasts::read(ctx, |forecast| {
                let view = &BranchNow::new(ctx, &profile, forecast);
                match phone.subject {
                    Subject::Ticket => of_ticket(
                        &TicketStanding { view, ticket: view.branch.ticket(TicketId(phone.item))? },
                        phone,
                        notice,
                    ),
                    Subject::Booking => of_booking(view, BookingId(phone.item), notice).map(|said| sms(ctx, &said)),
                }
            })
            .await?
        }
    };
    Ok(text.or_else(|| alone("message-no-ticket").filter(|_| notice.news.is_asked_for())))
}

/// With the institution's name, if there is room.
pub(super) fn sms(ctx: &Context, said: &Message) -> Text {
    let said = ctx.say(said);
    Text { body: segment::fit(&[format!("{}: {said}", ctx.institution.title()), said]), buttons: Vec::new() }
}

fn worded(view: &BranchNow<'_>, news: News, time: Moment) -> Message {
    let said = Message::new(format!("message-{}", news.name())).with("branch", &view.ctx.place().name);
    said.with("day", view.day(view.zone().local(time).date())).with("time", view.clock(time))
}

fn of_ticket(standing: &TicketStanding<'_>, phone: &Phone, notice: &PhoneNotice) -> Option<Text> {
    let (view, ticket, ctx) = (standing.view, standing.ticket, standing.view.ctx);
    let is_in_line = standing.is_waiting() && !standing.is_unreached();
    let holds = match notice.news {
        News::ComeBack | News::Passed => is_in_line,
        News::AtRisk => is_in_line && view.forecast.is_at_risk(ticket),
        News::Changed => !standing.is_over() && Told::of(phone).time == notice.time && notice.time > view.now,
        News::Lost => ticket.status == Status::NoShow,
        news => news.is_asked_for(),
    };
    let said =
        holds.then(|| worded(view, notice.news, standing.large_time()).with("number", ticket.label.to_string()))?;
    if phone.channel == Channel::Sms {
        return Some(sms(ctx, &said));
    }

    let mut lines = vec![ctx.say(said)];
    if notice.news.is_asked_for() {
        lines.extend(state(standing));
    }
    lines.push(ctx.link_to(&tickets::private_page(ctx, ticket.id)));
    let actions = [
        (HolderAction::StepOut, standing.may_leave_until().is_some()),
        (HolderAction::ComeBack, standing.is_away()),
        (HolderAction::GiveUp, standing.is_held()),
    ];
    let buttons =
        actions.into_iter().filter(|(_, is_open)| *is_open).map(|(action, _)| chat::button(ctx, ticket.id, action));
    Some(Text { body: lines.join("\n"), buttons: buttons.collect() })
}

/// What the ticket's page says.
fn state(standing: &TicketStanding<'_>) -> Vec<String> {
    let (view, ticket, ctx) = (standing.view, standing.ticket, standing.view.ctx);
    let said = |ids: &[&str]| Vec::from_iter(ids.iter().map(|id| ctx.t(id).to_string()));
    let time = || format!("*{} {}*", ctx.say(standing.lead()), view.clock(standing.large_time()));
    let details = match ticket.status {
        Status::AtCounter(counter) => return vec![ctx.t("line-alert-called").with("counter", counter).to_string()],
        Status::Served => return said(&["line-was-served"]),
        Status::GaveUp => return said(&["line-was-given-up", "line-ask-to-reinstate"]),
        Status::NoShow if standing.is_over() => return said(&["line-was-no-show", "line-ask-to-reinstate"]),
        Status::NoShow => vec![Message::new("line-kept-for-next-day")],
        _ if standing.is_unreached() => vec![Message::new("line-not-reached")],
        _ => {
            let outlook =
                if view.forecast.is_at_risk(ticket) { Some(Message::new("line-at-risk")) } else { standing.outlook() };
            let ahead = standing.people_ahead().map(|count| Message::new("line-people-ahead").with("count", count));
            [Some(standing.advice()), standing.closure(), outlook, ahead].into_iter().flatten().collect()
        }
    };
    [time()].into_iter().chain(details.iter().map(|detail| ctx.say(detail))).collect()
}

fn of_booking(view: &BranchNow<'_>, id: BookingId, notice: &PhoneNotice) -> Option<Message> {
    let holds = match view.branch.booking(id) {
        None => notice.news == News::Cancelled,
        Some(booking) => {
            let is_stranded = bookings::is_stranded(view.branch, &view.profile.calendar, booking);
            booking.at == notice.time && booking.ticket.is_none() && is_stranded == (notice.news == News::Closed)
        }
    };
    let said = (holds && notice.time > view.now).then(|| worded(view, notice.news, notice.time))?;
    let (link, date) = (view.ctx.link_to(&bookings::private_page(view.ctx, id)), view.zone().local(notice.time).date());
    let date = Message::new("message-date").with("day", i32::from(date.day())).with("month", i32::from(date.month()));
    let said = said.with("date", date);
    Some(said.with("code", bookings::code(view.ctx, id)).with("link", link))
}
