//! Where a student lands: their requests if they have signed in, and the form to file one.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::model::{Desk, Role};
use ventanilla_app::seats::notes::RosterFacts;
use ventanilla_app::seats::profile::RoundProfile;
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::{actions, filing, notes, read, refusals};
use ventanilla_app::{AppError, AppResult, Zone};
use ventanilla_rules::Decimal;
use ventanilla_rules::seats::round::{Figures, Filer, RequestId, Settings};
use ventanilla_sheets::words::Message;

use super::form::{self, CourseQuery, RequestForm};
use super::receipt_cookie::{self, After, ReceiptCookie};
use crate::http::{Access, Form, HandlerResult, HttpError, Query, RequestContext, Routes};
use crate::seats::paths;

pub(crate) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}", Access::Public, show)
        .post("/seats/{slug}", Access::Public, submit)
        .post("/seats/{slug}/forget", Access::SignIn, forget)
        .post("/seats/{slug}/move-up", Access::Roles(&[Role::Student]), move_up)
}

#[derive(Template)]
#[template(path = "seats/students/student.html")]
struct Landing<'a> {
    ctx: &'a RequestContext,
    zone: Zone,
    is_pappi: bool,
    settings: Settings,
    me: Option<Me>,
    /// With no roster, the receipts that this browser was asked to remember.
    receipts: Vec<RequestView>,
    /// Why no request can be filed now.
    closed: Option<Message>,
    /// Whether the page answers a form that was sent.
    was_sent: bool,
    request_form: RequestForm<'a>,
}

impl Landing<'_> {
    /// Filing stops at its close or after the round's last day, whichever comes first.
    fn deadline(&self) -> Option<Message> {
        let ends = self.settings.ends;
        match self.settings.filing_closes.filter(|closes| ends.is_none_or(|ends| *closes < ends)) {
            Some(closes) => Some(Message::new("seats-closes").with("when", self.zone.date_time(closes))),
            None => ends.map(|ends| {
                Message::new("seats-ends-on")
                    .with("day", self.zone.date(ventanilla_app::seats::profile::last_day(ends)))
            }),
        }
    }
}

struct Me {
    name: String,
    figures: Figures,
    pappi: Option<Decimal>,
    /// Most important first.
    in_line: Vec<RequestView>,
    decided: Vec<RequestView>,
}

/// With a roster, only those who are on it may file.
fn filer(ctx: &RequestContext) -> HandlerResult<Filer> {
    match (RoundProfile::of(ctx)?.roster, ctx.student()) {
        (false, _) => Ok(Filer::Visitor),
        (true, Some(_)) => Ok(Filer::Student),
        (true, None) => Err(HttpError::redirect(ctx.path("/sign-in"))),
    }
}

async fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let filer = filer(ctx)?;
    let member = match ctx.student() {
        Some(document) if filer == Filer::Student => filing::member(ctx, document.as_str()).await?,
        _ => None,
    };
    let (profile, facts) = (RoundProfile::of(ctx)?, member.as_ref().map(|member| member.facts::<RosterFacts>()));
    let figures = facts.transpose().map_err(AppError::from)?.map(|facts| facts.overrule(Figures::default(), &profile));
    let landing = read(ctx, |round, now| {
        let me = member.zip(figures).map(|(member, figures)| {
            let mine = round.requests_of(notes::student_key(ctx, &member.document));
            let (in_line, decided) =
                mine.map(|request| RequestView::of(round, request)).partition(|view| view.status.is_in_line());
            Me { name: member.name, figures, pappi: round.pappi(figures), in_line, decided }
        });
        Ok(Landing {
            ctx,
            zone: profile.time_zone,
            is_pappi: profile.average.is_empty(),
            settings: round.settings().clone(),
            receipts: receipt_cookie::opened(ctx, round)
                .into_iter()
                .filter(|_| me.is_none())
                .map(|it| RequestView::of(round, it))
                .collect(),
            me,
            closed: round
                .filing_is_open(now)
                .err()
                .map(|refusal| refusals::message(ctx, round, refusal))
                .transpose()?,
            was_sent: !form.value("once").is_empty(),
            request_form: RequestForm::new(ctx, form, round, filer)?,
        })
    });
    ctx.form_page(&landing.await?, form)
}

async fn show(
    ctx: RequestContext,
    Query(chosen): Query<CourseQuery>,
    Query(After { after }): Query<After>,
) -> HandlerResult {
    let form = form::blank(&ctx, chosen);
    let form = if after.is_empty() { form } else { filled_in(&ctx, form, &after).await? };
    page(&ctx, &form).await
}

/// The form with what a visitor's receipt shows of them, so that they type it only once.
async fn filled_in(ctx: &RequestContext, form: Form, after: &str) -> AppResult<Form> {
    let earlier =
        read(ctx, |round, _| Ok(receipt_cookie::follow(ctx, round, after).first().map(|it| (it.id(), it.figures))));
    let Some((id, figures)) = earlier.await? else { return Ok(form) };
    let (applicant, email) = (notes::applicant(ctx, id).await?, notes::email(ctx, id).await?.unwrap_or_default());
    let form = form
        .with("after", after)
        .with("document", applicant.document)
        .with("name", applicant.name)
        .with("email", email);
    Ok(form::with_figures(ctx, form, figures))
}

async fn submit(ctx: RequestContext, request: axum::extract::Request) -> HandlerResult {
    let profile = RoundProfile::of(&ctx)?;
    let form =
        Form::read(&ctx, request, profile.asks_for_documents() && (!profile.roster || ctx.student().is_some())).await?;
    let filer = filer(&ctx)?;
    match form::submit(&ctx, &form, filer).await {
        Ok(id) if filer == Filer::Student => ctx.done(&paths::own_request(&ctx, id), "seats-filed"),
        Ok(id) => ctx.done(&ctx.path_to(request_view::receipt(&ctx, id, 0)), "seats-filed"),
        Err(error) => page(&ctx, &form.refused(error)?).await,
    }
}

/// For a shared computer.
async fn forget(ctx: RequestContext) -> HandlerResult {
    let mut response = ctx.redirect(&ctx.path(""))?;
    ReceiptCookie::default().keep(&ctx, &mut response);
    Ok(response)
}

#[derive(Deserialize)]
struct Move {
    request: RequestId,
}

async fn move_up(ctx: RequestContext, form: Form) -> HandlerResult {
    let Move { request } = form.parse()?;
    actions::move_up(&ctx, form.write_ctx, request).await?;
    ctx.done(&ctx.path(""), "seats-moved")
}
