//! A round's settings.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::profile::RoundProfile;
use ventanilla_app::seats::read;
use ventanilla_app::seats::setup::settings::{self, RoundSettings};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/settings", OFFICE, show).post("/seats/{slug}/settings", OFFICE, save)
}

#[derive(Template)]
#[template(path = "seats/settings.html")]
struct RoundSettingsPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    zones: Vec<(String, String)>,
    /// The last day, if it has passed.
    ended_on: Option<Message>,
}

fn page(ctx: &RequestContext, form: &Form, ended_on: Option<Message>) -> HandlerResult {
    ctx.form_page(&RoundSettingsPage { ctx, form, zones: RoundProfile::of(ctx)?.time_zone.options(), ended_on }, form)
}

async fn filled(ctx: &RequestContext) -> AppResult<Form> {
    let ctx = &ctx.at(ctx.place().id).await?;
    let (settings, profile) = (read(ctx, |round, _| Ok(round.settings().clone())).await?, RoundProfile::of(ctx)?);
    let (values, zone) = (RoundSettings::new(&ctx.place().name, &profile, &settings), &profile.time_zone);
    let time = |moment: Option<Moment>| moment.map(|moment| zone.to_input(moment)).unwrap_or_default();
    Ok(Form::blank(ctx)
        .with("filing_opens", time(settings.filing_opens))
        .with("filing_closes", time(settings.filing_closes))
        .with("serving_starts", time(settings.serving_starts))
        .with("first_term_pappi", settings.first_term_pappi.map(|pappi| ctx.words.decimal(pappi)).unwrap_or_default())
        .showing(&values)
        .editing(values.version()))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let ended = read(&ctx, |round, now| Ok(round.settings().ends.filter(|_| round.has_ended(now)))).await?;
    let zone = RoundProfile::of(&ctx)?.time_zone;
    page(&ctx, &filled(&ctx).await?, ended.map(|ends| zone.date(ventanilla_app::seats::profile::last_day(ends))))
}

async fn save(ctx: RequestContext, form: Form) -> HandlerResult {
    match settings::configure(&ctx, form.write_ctx, form.seen(), form.edit()).await {
        Ok(()) => ctx.done(&ctx.path("/settings"), "saved"),
        Err(error) => page(&ctx, &form.refused_edit(error, filled(&ctx).await?)?, None),
    }
}
