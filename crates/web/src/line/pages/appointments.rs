//! Appointments in the hall: the staff's list, and checking in at the kiosk.

use std::collections::{HashMap, HashSet};

use askama::Template;
use jiff::civil::Date;
use serde::Deserialize;
use ventanilla_app::line::appointments;
use ventanilla_app::line::bookings::{self, Contact};
use ventanilla_app::line::reports::history::read_date;
use ventanilla_app::model::Desk;
use ventanilla_app::{AppError, AppResult};
use ventanilla_rules::PersonId;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Booking, BookingId};
use ventanilla_sheets::words::Message;

use crate::http::{
    BulkButton, BulkForm, DataTable, Form, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow,
};
use crate::line::view::{BranchView, read};
use crate::line::{ISSUERS, STAFF, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/appointments", STAFF, list)
        .post("/line/{slug}/appointments", STAFF, check_in_with_staff)
        .get("/line/{slug}/kiosk/appointment", ISSUERS, show_keypad)
        .post("/line/{slug}/kiosk/appointment", ISSUERS, check_in_at_kiosk)
}

#[derive(Deserialize)]
struct AppointmentQuery {
    day: Option<String>,
    #[serde(default)]
    number: String,
}

#[derive(Template)]
#[template(path = "line/appointments.html")]
struct List<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    form: &'a Form,
    day: Date,
    /// Today's and all to come, by time.
    bookings: &'a [Booking],
    contacts: &'a HashMap<i64, Contact>,
    /// How many of them each document has.
    counts: HashMap<PersonId, usize>,
    /// Those whose holders get messages.
    with_number: HashSet<i64>,
}

impl List<'_> {
    /// Those at whose times the branch will be closed, and then the day's.
    fn table(&self) -> DataTable<'_> {
        let (ctx, view) = (self.ctx, self.view);
        let is_stranded =
            |it: &Booking| it.at > view.now && bookings::is_stranded(view.branch, &view.profile.calendar, it);
        let mut shown = Vec::from_iter(
            self.bookings.iter().filter(|it| is_stranded(it) || view.zone().local(it.at).date() == self.day),
        );
        shown.sort_by_key(|booking| (!is_stranded(booking), booking.ticket.is_some()));

        let buttons = [BulkButton::new("ordinary", "line-has-come"), BulkButton::new("senior", "line-has-come-senior")];
        let headings = ["line-appointment", "line-service", "line-document", "label-status"].map(Heading::text);
        DataTable::new(ctx, "line-appointments-title", headings)
            .when_empty("line-no-bookings")
            .bulk(BulkForm::new(ctx.path("/appointments"), buttons))
            .rows(shown.into_iter().map(|booking| self.row(booking, is_stranded(booking))))
    }

    fn row(&self, booking: &Booking, is_stranded: bool) -> TableRow {
        let (ctx, view, contact) = (self.ctx, self.view, self.contacts.get(&booking.id.0));
        let when = if is_stranded { ctx.say(view.zone().date_time(booking.at)) } else { view.clock(booking.at) };
        let document = contact.map_or_else(TableCell::blank, |contact| {
            let is_repeated = self.counts.get(&PersonId::new(&contact.document)).is_some_and(|count| *count > 1);
            TableCell::text(&contact.document).badge_if(is_repeated, "warn", ctx.t("line-document-repeated"))
        });
        let is_untold = !self.with_number.contains(&booking.id.0)
            && contact.is_some_and(|contact| contact.email.is_none() || !ctx.app.config.sends_mail());
        let ticket = booking.ticket.and_then(|ticket| view.branch.ticket(ticket));
        let state =
            match ticket {
                Some(ticket) => TableCell::status("good", format!("{} {}", ctx.t("line-ticket"), ticket.label))
                    .badge_if(is_stranded, "bad", ctx.t("line-stranded-title")),
                None if is_stranded => TableCell::status("bad", ctx.t("line-stranded-title")).badge_if(
                    is_untold,
                    "warn",
                    ctx.t("line-not-told"),
                ),
                None => TableCell::blank(),
            };
        let when = TableCell::moment(booking.at, when).link(paths::staff_appointment(ctx, booking.id));
        let row = TableRow::new([when, TableCell::text(view.service(booking.service)), document, state]);
        let may_check_in = ticket.is_none() && view.other_day(booking.at).is_none() && !view.is_closed();
        if may_check_in { row.choice("booking", booking.id.0) } else { row }
    }
}

async fn list_page(ctx: &RequestContext, form: &Form, day: Option<Date>) -> HandlerResult {
    let mut bookings: Vec<Booking> = read(ctx, |view| Ok(view.branch.bookings().copied().collect())).await?;
    bookings.sort_by_key(|booking| booking.at);
    let (contacts, mut counts) = (ventanilla_app::line::bookings::contacts(ctx, &bookings).await?, HashMap::new());
    contacts.values().for_each(|contact| *counts.entry(PersonId::new(&contact.document)).or_default() += 1);
    let with_number = ventanilla_app::line::messages::numbers::bookings_told(ctx).await?;
    read(ctx, |view| {
        let day = day.unwrap_or(view.zone().local(view.hours().opens).date());
        ctx.form_page(
            &List { ctx, view, form, day, bookings: &bookings, contacts: &contacts, counts, with_number },
            form,
        )
    })
    .await
}

async fn list(ctx: RequestContext, Query(asked): Query<AppointmentQuery>) -> HandlerResult {
    list_page(&ctx, &Form::blank(&ctx), read_date("day", asked.day.as_deref())?).await
}

#[derive(Deserialize)]
struct Arrived {
    class: Class,
}

async fn check_in_with_staff(ctx: RequestContext, form: Form) -> HandlerResult {
    let class = if form.value("action") == "senior" { Class::Senior } else { Class::Ordinary };
    let check_in_all = async {
        let mut refused = 0;
        for (number, booking) in form.chosen("booking")?.into_iter().enumerate() {
            let issued = appointments::check_in(&ctx, form.write_ctx.part(number), BookingId(booking), class).await?;
            refused += usize::from(issued.is_none());
        }
        if refused > 0 {
            return Err(AppError::conflict(Message::new("line-check-in-refused").with("count", refused)));
        }
        AppResult::Ok(())
    };
    match check_in_all.await {
        Ok(()) => ctx.done(&ctx.path("/appointments"), "line-checked-in"),
        Err(error) => list_page(&ctx, &form.refused(error)?, None).await,
    }
}

#[derive(Template)]
#[template(path = "line/hall/check_in.html")]
struct Keypad<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    typed: &'a str,
    booking: Option<&'a Booking>,
}

/// Today's appointment with this code. The kiosk takes no document, so nobody learns of another's appointment there.
fn with_code<'a>(view: &BranchView<'a>, typed: &str) -> Option<&'a Booking> {
    let mut today =
        view.branch.bookings().filter(|booking| booking.at < view.hours().ends && view.other_day(booking.at).is_none());
    today.find(|booking| ventanilla_app::line::bookings::code(view.ctx, booking.id) == typed.trim())
}

async fn show_keypad(ctx: RequestContext, Query(asked): Query<AppointmentQuery>) -> HandlerResult {
    read(&ctx, |view| match with_code(view, &asked.number) {
        Some(Booking { ticket: Some(ticket), .. }) => ctx.redirect(&paths::slip(&ctx, ticket.0)),
        booking => ctx.page(&Keypad { ctx: &ctx, view, typed: &asked.number, booking }),
    })
    .await
}

async fn check_in_at_kiosk(ctx: RequestContext, form: Form) -> HandlerResult {
    let Arrived { class } = form.parse()?;
    let found = read(&ctx, |view| {
        let booking = with_code(view, form.value("number")).ok_or_else(AppError::not_found)?;
        Ok((*booking, view.profile.service_code(booking.service).to_owned()))
    });
    let (booking, service) = found.await?;
    let ticket = match booking.ticket {
        Some(ticket) => Some(ticket),
        None => appointments::check_in(&ctx, form.write_ctx, booking.id, class).await?.map(|ticket| ticket.id),
    };
    let apology = || ctx.path(format!("/tomorrow?class={}&service={service}", class.code()));
    ctx.redirect(&ticket.map_or_else(apology, |ticket| paths::slip(&ctx, ticket.0)))
}
