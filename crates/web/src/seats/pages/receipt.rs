//! A request's private page. Whoever has its link may follow it, withdraw it and accept an offer.

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::Path;
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::rounds::RoundProfile;
use ventanilla_app::seats::{notes, read, refusals, writer};
use ventanilla_app::{AppError, AppResult, ErrorKind, Zone};
use ventanilla_files::words::Message;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Command, Demand, RequestId, Round, Status};
use ventanilla_store::places::Desk;

use super::receipt_cookie::ReceiptCookie;
use crate::http::{Access, Form, HandlerResult, Pace, RequestContext, Routes};
use crate::seats::paths;

type Link = Path<(String, RequestId, String)>;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/r/{id}/{key}", Access::Public, show)
        .post("/seats/{slug}/r/{id}/{key}", Access::Public, answer)
        .get("/seats/{slug}/r/{id}/{key}/live", Access::Public, follow)
}

#[derive(Template)]
#[template(path = "seats/receipt.html")]
struct Receipt<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    zone: Zone,
    progress: Progress<'a>,
    roster: bool,
}

/// The part of the page that changes.
#[derive(Template)]
#[template(path = "seats/progress.html")]
struct Progress<'a> {
    ctx: &'a RequestContext,
    view: RequestView,
    demand: Demand,
    /// When serving will start, if it has not.
    waiting: Option<Message>,
    answer: Option<String>,
}

impl HtmlSafe for Progress<'_> {}

impl<'a> Progress<'a> {
    fn of(ctx: &'a RequestContext, round: &Round, now: Moment, id: RequestId, key: &str) -> AppResult<Self> {
        let view = opened(ctx, round, id, key)?;
        let waiting =
            round.serving_has_started(now).err().map(|refusal| refusals::message(ctx, round, refusal)).transpose()?;
        Ok(Self { ctx, demand: round.demand(&round.courses()[view.course_id]), view, waiting, answer: None })
    }

    /// Only a page that is over or on hold asks the database, since thousands may be live at once.
    async fn with_answer(mut self) -> AppResult<Self> {
        if self.view.has_answer() {
            self.answer = notes::answer(self.ctx, self.view.id).await?;
        }
        Ok(self)
    }
}

fn opened(ctx: &RequestContext, round: &Round, id: RequestId, key: &str) -> AppResult<RequestView> {
    match round.request(id) {
        Some(request) if request_view::opens(ctx, request, key) => Ok(RequestView::of(round, request)),
        _ if is_replaced(ctx, round, id, key) => {
            Err(AppError::new(ErrorKind::NotFound, Message::new("seats-link-replaced")))
        }
        _ => Err(AppError::not_found()),
    }
}

fn is_replaced(ctx: &RequestContext, round: &Round, id: RequestId, key: &str) -> bool {
    round.request(id).is_some_and(|request| request_view::was_replaced(ctx, request, key))
}

/// What a page that is still open shows once its link has been replaced.
#[derive(Template)]
#[template(path = "seats/replaced.html")]
struct Replaced<'a> {
    ctx: &'a RequestContext,
}

async fn page(ctx: &RequestContext, form: &Form, id: RequestId, key: &str) -> HandlerResult {
    let RoundProfile { roster, time_zone: zone, .. } = RoundProfile::of(ctx)?;
    let (progress, cookie) = read(ctx, |round, now| {
        let progress = Progress::of(ctx, round, now, id, key)?;
        Ok((
            progress,
            round.request(id).filter(|_| !roster).map(|request| ReceiptCookie::extended(ctx, round, request)),
        ))
    })
    .await?;
    let mut progress = progress.with_answer().await?;
    progress.view.applicant = notes::applicant(ctx, id).await?;
    let mut response = ctx.form_page(&Receipt { ctx, form, zone, progress, roster }, form)?;
    if let Some(cookie) = cookie {
        cookie.keep(ctx, &mut response);
    }
    Ok(response)
}

async fn show(ctx: RequestContext, Path((_, id, key)): Link) -> HandlerResult {
    page(&ctx, &Form::blank(&ctx), id, &key).await
}

async fn follow(ctx: RequestContext, Path((_, id, key)): Link) -> HandlerResult {
    read(
        &ctx,
        |round, _| if is_replaced(&ctx, round, id, &key) { Ok(()) } else { opened(&ctx, round, id, &key).map(drop) },
    )
    .await?;
    ctx.live(ctx.app.rounds.watch(ctx.place().id), Pace::Calm, move |ctx, watch| {
        let key = key.clone();
        async move {
            let progress = watch.read(|round, now| {
                (!is_replaced(&ctx, round, id, &key)).then(|| Progress::of(&ctx, round, now, id, &key))
            });
            let html = match progress.await? {
                Some(progress) => progress?.with_answer().await?.render(),
                None => Replaced { ctx: &ctx }.render(),
            };
            Ok(html.map_err(AppError::internal)?)
        }
    })
}

async fn answer(ctx: RequestContext, Path((_, id, key)): Link, form: Form) -> HandlerResult {
    let receipt = read(&ctx, |round, _| opened(&ctx, round, id, &key)).await?.receipt(&ctx);
    let command = match form.value("action") {
        "accept" => Command::Accept(id),
        "withdraw" => Command::Withdraw(id),
        _ => return Err(AppError::field("action", Message::new("field-invalid")).into()),
    };
    match writer::run(&ctx, form.write_ctx, command).await {
        Ok(()) => ctx.redirect(&ctx.path(receipt)),
        Err(error) => page(&ctx, &form.refused(error)?, id, &key).await,
    }
}
