//! A request's own page, on which to follow it, withdraw it and accept an offer.
//!
//! A private link opens it for anyone. A student who has signed in gets an address that needs their session, so that
//! nothing in a shared browser's history opens it later.

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::profile::RoundProfile;
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::{notes, read, refusals, writer};
use ventanilla_app::{AppError, AppResult, Destination, ErrorKind, Zone};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Command, Demand, Request, RequestId, Round, Status};
use ventanilla_sheets::words::Message;

use super::receipt_cookie::ReceiptCookie;
use super::supply::Supply;
use crate::http::{Access, Form, HandlerResult, HttpError, Pace, RequestContext, Routes};
use crate::seats::paths;

#[derive(Clone, Deserialize)]
pub(super) struct Address {
    pub(super) id: RequestId,
    /// `None` for a student who has signed in.
    key: Option<String>,
}

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/r/{id}/{key}", Access::Public, show)
        .post("/seats/{slug}/r/{id}/{key}", Access::Public, answer)
        .get("/seats/{slug}/r/{id}/{key}/live", Access::Public, follow)
        .get("/seats/{slug}/mine/{id}", Access::Public, show)
        .post("/seats/{slug}/mine/{id}", Access::Public, answer)
        .get("/seats/{slug}/mine/{id}/live", Access::Public, follow)
}

#[derive(Template)]
#[template(path = "seats/students/receipt.html")]
struct Receipt<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    zone: Zone,
    progress: Progress<'a>,
    supply: Supply<'a>,
    roster: bool,
    is_private_link: bool,
    is_remembered: bool,
}

/// The part of the page that changes.
#[derive(Template)]
#[template(path = "seats/students/progress.html")]
struct Progress<'a> {
    ctx: &'a RequestContext,
    path: String,
    view: RequestView,
    demand: Demand,
    /// When serving will start, if it has not.
    waiting: Option<Message>,
    answer: Option<String>,
}

impl HtmlSafe for Progress<'_> {}

impl<'a> Progress<'a> {
    fn of(ctx: &'a RequestContext, round: &Round, now: Moment, address: &Address) -> AppResult<Self> {
        let view = RequestView::of(round, address.open(ctx, round)?);
        let waiting =
            round.serving_has_started(now).err().map(|refusal| refusals::message(ctx, round, refusal)).transpose()?;
        Ok(Self {
            ctx,
            path: address.path(ctx),
            demand: round.demand(&round.courses()[view.course_id]),
            view,
            waiting,
            answer: None,
        })
    }

    /// Only a page that is over or on hold asks the database, since thousands may be live at once.
    async fn with_answer(mut self) -> AppResult<Self> {
        if self.view.has_answer() {
            self.answer = notes::answer(self.ctx, self.view.id).await?;
        }
        Ok(self)
    }
}

impl Address {
    pub(super) fn path(&self, ctx: &RequestContext) -> String {
        match &self.key {
            Some(key) => ctx.path_to(Destination::Receipt { request: self.id, key: key.clone() }),
            None => paths::own_request(ctx, self.id),
        }
    }

    /// Sends a student who needs a session to sign in.
    fn must_have_session(&self, ctx: &RequestContext) -> HandlerResult<()> {
        if self.key.is_none() && ctx.student().is_none() {
            return Err(HttpError::redirect(ctx.path_with("/sign-in", "next", &self.path(ctx))));
        }
        Ok(())
    }

    /// Refuses anyone whom it does not let in.
    pub(super) async fn admit(&self, ctx: &RequestContext) -> HandlerResult<()> {
        self.must_have_session(ctx)?;
        Ok(read(ctx, |round, _| self.open(ctx, round).map(drop)).await?)
    }

    fn open<'r>(&self, ctx: &RequestContext, round: &'r Round) -> AppResult<&'r Request> {
        let opens = |request: &&Request| match &self.key {
            Some(key) => request_view::opens(ctx, request, key),
            None => ctx.student().is_some_and(|student| notes::student_key(ctx, student) == request.student),
        };
        match round.request(self.id).filter(|request| request.status != Status::Unfiled).filter(opens) {
            Some(request) => Ok(request),
            None if self.is_replaced(ctx, round) => {
                Err(AppError::new(ErrorKind::NotFound, Message::new("seats-link-replaced")))
            }
            None => Err(AppError::not_found()),
        }
    }

    fn is_replaced(&self, ctx: &RequestContext, round: &Round) -> bool {
        let link = round.request(self.id).zip(self.key.as_ref());
        link.is_some_and(|(request, key)| request_view::was_replaced(ctx, request, key))
    }
}

/// What a page that is still open shows once its link has been replaced.
#[derive(Template)]
#[template(path = "seats/students/replaced.html")]
struct Replaced<'a> {
    ctx: &'a RequestContext,
}

pub(super) async fn page(ctx: &RequestContext, form: &Form, address: &Address) -> HandlerResult {
    let RoundProfile { roster, time_zone: zone, .. } = RoundProfile::of(ctx)?;
    let (progress, cookie) = read(ctx, |round, now| {
        let cookie = ReceiptCookie::after_opening(ctx, round, address.open(ctx, round)?);
        Ok((Progress::of(ctx, round, now, address)?, cookie.filter(|_| !roster)))
    })
    .await?;
    let mut progress = progress.with_answer().await?;
    progress.view.applicant = notes::applicant(ctx, address.id).await?;

    let (is_private_link, is_remembered) = (address.key.is_some(), cookie.as_ref().is_some_and(|it| !it.is_empty()));
    let supply = Supply::of(ctx, form, address, &progress.view).await?;
    let mut response =
        ctx.form_page(&Receipt { ctx, form, zone, progress, supply, roster, is_private_link, is_remembered }, form)?;
    if let Some(cookie) = cookie {
        cookie.keep(ctx, &mut response);
    }
    Ok(response)
}

async fn show(ctx: RequestContext, Path(address): Path<Address>) -> HandlerResult {
    address.must_have_session(&ctx)?;
    page(&ctx, &Form::blank(&ctx), &address).await
}

async fn follow(ctx: RequestContext, Path(address): Path<Address>) -> HandlerResult {
    read(&ctx, |round, _| if address.is_replaced(&ctx, round) { Ok(()) } else { address.open(&ctx, round).map(drop) })
        .await?;
    ctx.live(ventanilla_app::seats::watch(&ctx), Pace::Calm, move |ctx, watch| {
        let address = address.clone();
        async move {
            let progress = watch.read(|round, now| {
                (!address.is_replaced(&ctx, round)).then(|| Progress::of(&ctx, round, now, &address))
            });
            let html = match progress.await.map_err(AppError::from)? {
                Some(progress) => progress?.with_answer().await?.render(),
                None => Replaced { ctx: &ctx }.render(),
            };
            Ok(html.map_err(AppError::internal)?)
        }
    })
}

async fn answer(ctx: RequestContext, Path(address): Path<Address>, form: Form) -> HandlerResult {
    address.must_have_session(&ctx)?;
    let cookie = read(&ctx, |round, _| Ok(ReceiptCookie::extended(&ctx, round, address.open(&ctx, round)?))).await?;
    let command = match form.value("action") {
        "accept" => Command::Accept(address.id),
        "withdraw" => Command::Withdraw(address.id),
        "remember" if !RoundProfile::of(&ctx)?.roster => {
            let mut response = ctx.done(&address.path(&ctx), "seats-remembered")?;
            cookie.keep(&ctx, &mut response);
            return Ok(response);
        }
        _ => return Err(AppError::field("action", Message::new("field-invalid")).into()),
    };
    match writer::run(&ctx, form.write_ctx, command).await {
        Ok(()) => ctx.redirect(&address.path(&ctx)),
        Err(error) => page(&ctx, &form.refused(error)?, &address).await,
    }
}
