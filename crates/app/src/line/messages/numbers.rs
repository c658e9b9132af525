//! Reading a mobile number, and keeping it for as long as its ticket or appointment lasts.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{BookingId, TicketId};
use ventanilla_sheets::words::Message;
use ventanilla_store::jobs::Channel;
use ventanilla_store::people::accounts::Role;
use ventanilla_store::phones::{self, Phone, Subject};

use super::news::Told;
use crate::line::forecasts;
use crate::line::now::BranchNow;
use crate::line::profile::BranchProfile;
use crate::line::standing::TicketStanding;
use crate::{AppError, AppResult, Context, Institution};

/// Who gives a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Giver {
    /// They may give only a number of the institution's country, and it gets few messages a day.
    Stranger,
    Staff,
}

impl Giver {
    pub fn of(ctx: &Context) -> Self {
        let is_staff = ctx.viewer.account.is_some() && ctx.has_role(&[Role::Kiosk, Role::Clerk, Role::Manager]);
        if is_staff { Self::Staff } else { Self::Stranger }
    }
}

/// A number that has been checked.
pub struct Number(String, Giver);

/// How many digits follow a country's prefix in a mobile number.
fn national_digits(prefix: &str) -> RangeInclusive<usize> {
    match prefix {
        "+1" | "+52" | "+57" | "+58" => 10..=10,
        "+54" => 10..=11,
        "+34" | "+51" | "+56" | "+240" | "+593" | "+595" => 9..=9,
        "+53" | "+502" | "+503" | "+504" | "+505" | "+506" | "+507" | "+591" | "+598" => 8..=8,
        _ => 7..=11,
    }
}

/// Whether it could be a mobile number, in the countries where the first digit tells.
fn may_be_mobile(prefix: &str, rest: &str) -> bool {
    let first = match prefix {
        "+57" => "3",
        "+58" => "4",
        "+34" | "+591" => "67",
        "+507" => "6",
        "+51" | "+56" | "+593" | "+595" | "+598" => "9",
        _ => "123456789",
    };
    national_digits(prefix).contains(&rest.len()) && rest.starts_with(|digit| first.contains(digit))
}

/// Many countries share `+1`, and are told apart by what follows it.
fn is_national(institution: &Institution, rest: &str) -> bool {
    let areas: &[&str] = match (institution.phone_prefix.as_str(), institution.country.as_str()) {
        ("+1", "do") => &["809", "829", "849"],
        ("+1", "pr") => &["787", "939"],
        ("+1" | "", _) => &[],
        _ => &[""],
    };
    areas.iter().any(|area| rest.starts_with(area))
}

/// The full international form, with the institution's prefix if it was typed with none.
pub fn international(institution: &Institution, typed: &str) -> Result<String, Message> {
    let wrong = || Message::new("phone-wrong");
    let typed: String =
        typed.chars().filter(|c| !c.is_whitespace() && !"-.()‐‑–\u{202A}\u{202C}".contains(*c)).collect();
    let abroad = typed.strip_prefix('+').or(typed.strip_prefix("00"));
    let digits =
        Some(abroad.unwrap_or(&typed)).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit())).ok_or_else(wrong)?;
    let prefix = institution.phone_prefix.as_str();
    let after_prefix = prefix.strip_prefix('+').and_then(|prefix| digits.strip_prefix(prefix));
    let candidates = match (abroad, after_prefix) {
        (Some(_), None) => {
            return ((8..=15).contains(&digits.len()) && !digits.starts_with('0'))
                .then(|| format!("+{digits}"))
                .ok_or_else(wrong);
        }
        (Some(_), rest) => [rest, None],
        (None, _) if prefix.is_empty() => return Err(Message::new("phone-needs-prefix")),
        (None, rest) => [Some(digits), rest],
    };
    let mut national = candidates
        .into_iter()
        .flatten()
        .map(|rest| rest.trim_start_matches('0'))
        .map(|rest| rest.strip_prefix('1').filter(|it| prefix == "+52" && it.len() == 10).unwrap_or(rest));
    national.find(|rest| may_be_mobile(prefix, rest)).map(|rest| format!("{prefix}{rest}")).ok_or_else(wrong)
}

/// The rows with this number or this user, the last heard from first. WhatsApp writes a Mexican or Argentine number
/// with one more digit after the prefix.
pub(crate) async fn rows_of(app: &crate::App, number: Option<&str>, user_id: Option<&str>) -> AppResult<Vec<Phone>> {
    let respelled = |[short, long]: [&str; 2]| match number?.strip_prefix(short)? {
        rest if rest.len() == 10 => Some(format!("{long}{rest}")),
        _ => Some(format!("{short}{}", number?.strip_prefix(long)?)),
    };
    let other = [["+52", "+521"], ["+54", "+549"]].into_iter().find_map(respelled);
    Ok(phones::with_address(&app.store, [number, other.as_deref()], user_id).await?)
}

/// Whether this giver can ask for messages by SMS at this branch.
pub fn is_offered(ctx: &Context, profile: &BranchProfile, giver: Giver) -> bool {
    let has_country = !ctx.institution.phone_prefix.is_empty();
    ctx.app.config.channels.contains(&Channel::Sms)
        && profile.messages_a_day > 0
        && (has_country || giver == Giver::Staff)
}

impl Number {
    /// `None` if nothing was typed.
    pub(crate) fn read(ctx: &Context, typed: Option<&str>, giver: Giver) -> AppResult<Result<Option<Self>, Message>> {
        let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) else { return Ok(Ok(None)) };
        if !is_offered(ctx, &BranchProfile::of(ctx)?, giver) {
            return Ok(Err(Message::new("phone-not-offered")));
        }
        let prefix = &ctx.institution.phone_prefix;
        let is_allowed = |number: &String| {
            giver == Giver::Staff || number.strip_prefix(prefix).is_some_and(|rest| is_national(&ctx.institution, rest))
        };
        Ok(international(&ctx.institution, typed)
            .and_then(|number| Some(number).filter(is_allowed).ok_or(Message::new("phone-abroad")))
            .map(|number| Some(Self(number, giver))))
    }

    async fn keep(
        self,
        ctx: &Context,
        subject: Subject,
        item: i64,
        told: &Told,
        person: Option<&PersonId>,
    ) -> AppResult<()> {
        let is_trusted = self.1 == Giver::Staff;
        let lang = if is_trusted { ctx.institution.lang } else { ctx.words.lang() };
        let phone = Phone {
            subject,
            item,
            number: Some(self.0),
            lang: lang.code().to_owned(),
            is_trusted,
            ..blank(ctx, Channel::Sms, told)
        };
        let mut tx = ctx.app.store.begin().await?;
        phones::put(&mut tx, &phone, person).await?;
        Ok(tx.commit_keeping_caches().await?)
    }

    pub(crate) async fn keep_for_booking(self, ctx: &Context, booking: BookingId, person: &PersonId) -> AppResult<()> {
        self.keep(ctx, Subject::Booking, booking.0, &Told::default(), Some(person)).await
    }

    /// Says whether it was kept. It is not for a ticket that has ended.
    pub(crate) async fn keep_for_ticket(self, ctx: &Context, ticket: TicketId) -> AppResult<bool> {
        let Some(told) = told_by_slip(ctx, ticket).await? else { return Ok(false) };
        self.keep(ctx, Subject::Ticket, ticket.0, &told, None).await.map(|()| true)
    }
}

/// A row of the caller's place, with no address or item yet.
pub(super) fn blank(ctx: &Context, channel: Channel, told: &Told) -> Phone {
    Phone {
        id: crate::random::id(),
        place: ctx.place_id(),
        subject: Subject::Ticket,
        item: 0,
        channel,
        number: None,
        user_id: None,
        lang: ctx.institution.lang.code().to_owned(),
        is_trusted: false,
        heard_at: Moment(0),
        acted_at: Moment(0),
        needed_until: Moment(0),
        told: told.json(),
    }
}

/// What a holder knows without any message, unless their ticket has ended.
pub(super) async fn told_by_slip(ctx: &Context, ticket: TicketId) -> AppResult<Option<Told>> {
    let profile = BranchProfile::of(ctx)?;
    forecasts::read(ctx, |forecast| {
        let view = &BranchNow::new(ctx, &profile, forecast);
        let standing = TicketStanding { view, ticket: view.branch.ticket(ticket)? };
        (!standing.is_over()).then(|| Told::at(standing.large_time()))
    })
    .await
}

/// Asks for messages about a ticket that has been issued.
pub async fn give(ctx: &Context, ticket: TicketId, typed: &str, giver: Giver) -> AppResult<()> {
    let number = Number::read(ctx, Some(typed), giver)?.and_then(|number| number.ok_or(Message::new("field-required")));
    let number = number.map_err(|fault| AppError::field("phone", fault))?;
    if super::is_capped(ctx).await? {
        return Err(AppError::field("phone", Message::new("phone-capped")));
    }
    number
        .keep_for_ticket(ctx, ticket)
        .await?
        .then_some(())
        .ok_or_else(|| AppError::conflict(Message::new("line-refusal-not-waiting")))
}

pub async fn withdraw(ctx: &Context, ticket: TicketId) -> AppResult<()> {
    let Some(phone) = phones::of(&ctx.app.store, ctx.place().id, Subject::Ticket, ticket.0).await? else {
        return Ok(());
    };
    let mut tx = ctx.app.store.begin().await?;
    phones::remove(&mut tx, phone.id).await?;
    Ok(tx.commit_keeping_caches().await?)
}

/// How a ticket's holder will be told, if they will. It shows only the end of their number.
pub async fn arrangement(ctx: &Context, ticket: TicketId) -> AppResult<Option<Message>> {
    if !ctx.app.config.sends_messages() {
        return Ok(None);
    }
    Ok(phones::of(&ctx.app.store, ctx.place().id, Subject::Ticket, ticket.0).await?.map(|phone| {
        match (phone.channel, phone.number) {
            (Channel::Sms, Some(number)) => {
                Message::new("phone-by-sms").with("end", &number[number.len().saturating_sub(4)..])
            }
            _ => Message::new("phone-by-whatsapp"),
        }
    }))
}

/// The ids of the appointments whose holders get messages.
pub async fn bookings_told(ctx: &Context) -> AppResult<HashSet<i64>> {
    let phones = phones::at(&ctx.app.store, ctx.place().id).await?.into_iter();
    Ok(phones
        .filter(|it| it.subject == Subject::Booking && ctx.app.config.channels.contains(&it.channel))
        .map(|it| it.item)
        .collect())
}
