//! A branch's settings.

use askama::Template;
use ventanilla_app::Zone;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::settings::{self, BranchSettings};
use ventanilla_app::model::Desk;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::line::MANAGER;
use crate::line::view::read;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/settings", MANAGER, show).post("/line/{slug}/settings", MANAGER, submit)
}

#[derive(Template)]
#[template(path = "line/settings.html")]
struct SettingsPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    zone: Zone,
    /// They then have their own service times.
    has_named_services: bool,
}

impl SettingsPage<'_> {
    fn weekdays(&self) -> Vec<(String, String)> {
        let days = (1..=7).map(|day| (day.to_string(), self.ctx.t("line-weekday").with("day", day).to_string()));
        [(String::new(), self.ctx.t("line-main-none").to_string())].into_iter().chain(days).collect()
    }
}

fn page(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let profile = BranchProfile::of(ctx)?;
    ctx.form_page(
        &SettingsPage { ctx, form, zone: profile.calendar.time_zone, has_named_services: !profile.services.is_empty() },
        form,
    )
}

async fn current(ctx: &RequestContext) -> HandlerResult<Form> {
    let settings = BranchSettings::read(ctx).await?;
    Ok(Form::blank(ctx).showing(&settings).editing(settings.version()))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &current(&ctx).await?)
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match save(&ctx, &form).await {
        Err(error) => page(&ctx, &form.refused_edit(error, current(&ctx).await?)?),
        saved => saved,
    }
}

async fn save(ctx: &RequestContext, form: &Form) -> HandlerResult {
    let affected = settings::configure(ctx, form.write_ctx, form.seen(), form.edit()).await?;
    // Removing counters can leave a service with none, which the page of services warns of.
    let needs_counter = read(ctx, |view| Ok(view.branch.services().iter().any(|it| it.counters.is_empty()))).await?;
    saved(ctx, if needs_counter { "/services" } else { "/settings" }, affected)
}

/// Back to a page, unless the new hours leave some appointments outside them: then to the list of those.
pub(super) fn saved(ctx: &RequestContext, page: &str, affected: usize) -> HandlerResult {
    match affected {
        0 => ctx.done(&ctx.path(page), "saved"),
        count => ctx.done(&ctx.path(format!("/appointments?n={count}")), "line-stranded"),
    }
}
