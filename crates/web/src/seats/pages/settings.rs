//! A round's settings.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::seats::read;
use ventanilla_app::seats::rounds::{self, RoundProfile};
use ventanilla_app::seats::settings::{self, RoundSettings};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::places::Desk;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/settings", OFFICE, show).post("/seats/{slug}/settings", OFFICE, save)
}

#[derive(Template)]
#[template(path = "seats/settings.html")]
struct Settings<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    zones: Vec<(String, String)>,
    /// The last day, if it has passed.
    ended_on: Option<Message>,
}

fn page(ctx: &RequestContext, form: &Form, ended_on: Option<Message>) -> HandlerResult {
    ctx.form_page(&Settings { ctx, form, zones: RoundProfile::of(ctx)?.time_zone.options(), ended_on }, form)
}

async fn filled(ctx: &RequestContext) -> AppResult<Form> {
    let ctx = &ctx.at(ctx.place().id).await?;
    let (settings, zone) =
        (read(ctx, |round, _| Ok(round.settings().clone())).await?, RoundProfile::of(ctx)?.time_zone);
    let time = |moment: Option<Moment>| moment.map(|moment| zone.to_input(moment)).unwrap_or_default();
    Ok(Form::blank(ctx)
        .with("name", &ctx.place().name)
        .with("time_zone", zone.name())
        .with("filing_opens", time(settings.filing_opens))
        .with("filing_closes", time(settings.filing_closes))
        .with("serving_starts", time(settings.serving_starts))
        .with(
            "last_day",
            settings.ends.map(|ends| zone.local(rounds::last_day(ends)).date().to_string()).unwrap_or_default(),
        )
        .with("first_term_pappi", settings.first_term_pappi.map(|pappi| ctx.words.decimal(pappi)).unwrap_or_default())
        .with("cap", settings.cap.map(|cap| cap.to_string()).unwrap_or_default())
        .with("listed_only", settings.listed_only)
        .with("offer_hours", settings.offer_minutes / 60)
        .editing(RoundSettings::new(&ctx.place().name, &zone, &settings).version()))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let ended = read(&ctx, |round, now| Ok(round.settings().ends.filter(|_| round.has_ended(now)))).await?;
    let zone = RoundProfile::of(&ctx)?.time_zone;
    page(&ctx, &filled(&ctx).await?, ended.map(|ends| zone.date(rounds::last_day(ends))))
}

async fn configure(ctx: &RequestContext, form: &Form) -> AppResult<()> {
    // A browser sends nothing for a box that is not ticked.
    let input = RoundSettings { listed_only: Some(Some(form.flag("listed_only"))), ..form.parse()? };
    settings::configure(ctx, form.write_ctx, form.seen(), input).await
}

async fn save(ctx: RequestContext, form: Form) -> HandlerResult {
    match configure(&ctx, &form).await {
        Ok(()) => ctx.done(&ctx.path("/settings"), "saved"),
        Err(error) => page(&ctx, &form.refused_edit(error, filled(&ctx).await?)?, None),
    }
}
