//! Booking an appointment, and its page. Its holder has a private link, and staff an address that needs their session.

use askama::Template;
use axum::extract::Path;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;
use ventanilla_app::line::appointments::{self, DAYS_AHEAD};
use ventanilla_app::line::messages::numbers::Giver;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::reports::history::read_date;
use ventanilla_app::model::{Actor, Desk, Role};
use ventanilla_app::{AppError, AppResult, rfc3339};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Booking, BookingId, Service, TicketId};
use ventanilla_sheets::words::Message;

use crate::http::{Access, Form, HandlerResult, Query, RequestContext, Routes, download};
use crate::line::view::{BranchView, read};
use crate::line::{STAFF, paths};

const DAYS_SHOWN: usize = 6;

/// How long before an appointment its holder is expected to arrive.
const ARRIVAL_SECONDS: i64 = 30 * 60;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/book", Access::Public, show_booking)
        .post("/line/{slug}/book", Access::Public, book)
        .get("/line/{slug}/a/{id}/{key}", Access::Public, show)
        .post("/line/{slug}/a/{id}/{key}", Access::Public, submit)
        .get("/line/{slug}/a/{id}/{key}/cita.ics", Access::Public, calendar_file)
        .get("/line/{slug}/appointments/{id}", STAFF, show)
        .post("/line/{slug}/appointments/{id}", STAFF, submit)
}

#[derive(Deserialize)]
struct SlotQuery {
    service: Option<String>,
    day: Option<String>,
}

/// The days and times at which a service can be booked.
#[derive(Template)]
#[template(path = "line/slots.html")]
struct SlotPicker<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    form: &'a Form,
    service: &'a Service,
    /// The next ones that have room, and the one whose times are shown.
    days: Vec<Date>,
    day: Date,
}

impl askama::filters::HtmlSafe for SlotPicker<'_> {}

impl<'a> SlotPicker<'a> {
    fn new(view: &'a BranchView<'a>, form: &'a Form, service: &'a Service, day: Option<&str>) -> AppResult<Self> {
        let mut picker = Self { ctx: view.ctx, view, form, service, days: Vec::new(), day: view.today() };
        let dates = view.today().series(1.day()).take(DAYS_AHEAD as usize);
        picker.days = dates.filter(|date| !picker.free_on(*date).is_empty()).take(DAYS_SHOWN).collect();
        picker.day = read_date("day", day)?.or(picker.days.first().copied()).unwrap_or(picker.day);
        Ok(picker)
    }

    fn free_on(&self, date: Date) -> Vec<Moment> {
        let view = self.view;
        let slots = appointments::slots(view.branch, &view.profile.calendar, Some(&self.service.code), date, view.now);
        slots.unwrap_or_default().into_iter().filter(|(_, free)| *free > 0).map(|(at, _)| at).collect()
    }

    /// Each one's value and its time.
    fn times(&self) -> Vec<(String, String)> {
        self.free_on(self.day).into_iter().map(|at| (rfc3339(at), self.view.clock(at))).collect()
    }
}

#[derive(Template)]
#[template(path = "line/book.html")]
struct BookingPage<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    form: &'a Form,
    services: Vec<&'a Service>,
    /// With none, the page asks for the service.
    picker: Option<SlotPicker<'a>>,
}

/// Staff book for people whether or not the branch has a public page.
fn admit(ctx: &RequestContext) -> AppResult<RequestContext> {
    let (mut ctx, staff) = (ctx.clone(), ctx.viewer.actor_with(&[Role::Clerk, Role::Manager], ctx.place_id()));
    ctx.actor =
        staff.or(BranchProfile::of(&ctx)?.is_public.then_some(Actor::Public)).ok_or_else(AppError::not_found)?;
    Ok(ctx)
}

async fn booking_page(ctx: &RequestContext, form: &Form, chosen: &SlotQuery) -> HandlerResult {
    read(ctx, |view| {
        let services: Vec<_> = view.branch.services().iter().filter(|service| service.appointments.is_some()).collect();
        let service =
            services.iter().find(|service| services.len() == 1 || Some(&service.code) == chosen.service.as_ref());
        let picker = service.map(|service| SlotPicker::new(view, form, service, chosen.day.as_deref())).transpose()?;
        ctx.form_page(&BookingPage { ctx, view, form, services, picker }, form)
    })
    .await
}

async fn show_booking(ctx: RequestContext, Query(chosen): Query<SlotQuery>) -> HandlerResult {
    booking_page(&admit(&ctx)?, &Form::blank(&ctx), &chosen).await
}

async fn book(ctx: RequestContext, form: Form) -> HandlerResult {
    let (ctx, mut write_ctx) = (admit(&ctx)?, form.write_ctx);
    write_ctx.actor = ctx.actor;
    let input = appointments::NewAppointment {
        service: Some(form.value("service").to_owned()),
        starts_at: form.value("starts_at").to_owned(),
        document: form.value("document").to_owned(),
        email: Some(form.value("email").to_owned()),
        phone: Some(form.value("phone").to_owned()),
    };
    match appointments::book(&ctx, write_ctx, input, &ctx.address.to_string()).await {
        Ok(booking) if ctx.actor == Actor::Public => ctx.done(&paths::appointment(&ctx, booking), "line-booked"),
        Ok(booking) => ctx.done(&paths::staff_appointment(&ctx, booking), "line-booked"),
        Err(error) => {
            let chosen = form.parse()?;
            booking_page(&ctx, &form.refused(error)?, &chosen).await
        }
    }
}

#[derive(Template)]
#[template(path = "line/appointment.html")]
struct AppointmentPage<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    form: &'a Form,
    path: String,
    is_private_link: bool,
    /// `None` once it is cancelled or its day is over.
    booking: Option<&'a Booking>,
    /// While its holder is choosing another time.
    picker: Option<SlotPicker<'a>>,
}

impl AppointmentPage<'_> {
    fn is_stranded(&self, booking: &Booking) -> bool {
        ventanilla_app::line::bookings::is_stranded(self.view.branch, &self.view.profile.calendar, booking)
    }

    fn may_check_in(&self, booking: &Booking) -> bool {
        self.view.other_day(booking.at).is_none() && !self.view.is_closed()
    }

    fn is_near(&self, booking: &Booking) -> bool {
        booking.at <= self.view.now.plus_seconds(ARRIVAL_SECONDS)
    }

    fn code(&self, booking: &Booking) -> String {
        ventanilla_app::line::bookings::code(self.ctx, booking.id)
    }
}

#[derive(Deserialize)]
struct Address {
    id: BookingId,
    /// `None` on the staff's route.
    key: Option<String>,
}

impl Address {
    fn open(&self, ctx: &RequestContext) -> AppResult<BookingId> {
        let opens = self.key.as_ref().is_none_or(|key| ventanilla_app::line::bookings::opens(ctx, self.id, key));
        opens.then_some(self.id).ok_or_else(AppError::not_found)
    }

    fn path(&self, ctx: &RequestContext) -> String {
        if self.key.is_some() { paths::appointment(ctx, self.id) } else { paths::staff_appointment(ctx, self.id) }
    }

    fn go_to_ticket(&self, ctx: &RequestContext, ticket: TicketId) -> HandlerResult {
        match self.key {
            Some(_) => ctx.redirect(&paths::phone(ctx, ticket)),
            None => ctx.done(&ctx.path("/appointments"), "line-checked-in"),
        }
    }
}

async fn page(ctx: &RequestContext, form: &Form, address: &Address, day: Option<&str>) -> HandlerResult {
    let (id, path, is_private_link) = (address.open(ctx)?, address.path(ctx), address.key.is_some());
    read(ctx, |view| {
        let booking = view.branch.booking(id);
        if let Some(ticket) = booking.and_then(|booking| booking.ticket) {
            return address.go_to_ticket(ctx, ticket);
        }
        let service = booking.and_then(|booking| view.branch.service(booking.service)).filter(|_| day.is_some());
        let picker = service.map(|service| SlotPicker::new(view, form, service, day)).transpose()?;
        ctx.form_page(&AppointmentPage { ctx, view, form, path, is_private_link, booking, picker }, form)
    })
    .await
}

/// With a `day`, even a blank one, the page offers other times.
async fn show(ctx: RequestContext, Path(address): Path<Address>, Query(chosen): Query<SlotQuery>) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), &address, chosen.day.as_deref()).await
}

#[derive(Deserialize)]
struct BookingForm {
    class: Option<Class>,
    cancel: Option<bool>,
    day: Option<String>,
}

async fn submit(ctx: RequestContext, Path(address): Path<Address>, form: Form) -> HandlerResult {
    let (id, asked) = (address.open(&ctx)?, form.parse::<BookingForm>()?);
    let outcome = match asked {
        BookingForm { class: Some(class), .. } => match appointments::check_in(&ctx, form.write_ctx, id, class).await {
            Ok(Some(ticket)) => return address.go_to_ticket(&ctx, ticket.id),
            Ok(None) => Err(AppError::conflict(Message::new("line-late-no-room"))),
            Err(error) => Err(error),
        },
        BookingForm { cancel: Some(true), .. } => {
            appointments::cancel(&ctx, form.write_ctx, id).await.map(|()| "line-booking-cancelled")
        }
        _ => appointments::move_to(&ctx, form.write_ctx, id, form.value("starts_at"))
            .await
            .map(|()| "line-booking-moved"),
    };
    match outcome {
        Ok(done) => ctx.done(&address.path(&ctx), done),
        Err(error) => page(&ctx, &form.refused(error)?, &address, asked.day.as_deref()).await,
    }
}

async fn calendar_file(ctx: RequestContext, Path(address): Path<Address>) -> HandlerResult {
    download(ventanilla_app::line::reports::exports::appointment(&ctx, address.open(&ctx)?).await)
}
