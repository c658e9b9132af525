//! The institution's name, zone, language, desks and retention period.

use askama::Template;
use ventanilla_app::AppResult;
use ventanilla_app::model::{Desk, Place};
use ventanilla_app::office::settings::{InstitutionSettings, Update};
use ventanilla_rules::ledger::Moment;

use crate::http::{Access, Form, HandlerResult, RequestContext, Routes};

use crate::http::Field;
use serde_json::json;
use ventanilla_app::office::country::{COUNTRIES, Country};
use ventanilla_sheets::written::fold;

pub(super) fn routes() -> Routes {
    Routes::shared().get("/admin", Access::Admin, show).post("/admin", Access::Admin, submit)
}

#[derive(Template)]
#[template(path = "admin/settings.html")]
struct SettingsPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    /// What the period that was typed would delete, and when.
    doomed: Vec<(Place, Moment)>,
}

fn page(ctx: &RequestContext, form: &Form, doomed: Vec<(Place, Moment)>) -> HandlerResult {
    ctx.form_page(&SettingsPage { ctx, form, doomed }, form)
}

/// The list of countries. It carries what each proposes, for the script that fills in the other fields.
pub(crate) fn country_field<'a>(ctx: &RequestContext, form: &'a Form) -> Field<'a> {
    let mut options = Vec::from_iter(COUNTRIES.iter().map(|it| (it.code, ctx.t_of("country", it.code).to_string())));
    options.sort_by_cached_key(|(_, name)| fold(name));
    options.insert(0, ("", ctx.t("country-other").to_string()));
    let proposal = |it: &Country| {
        let [top, pass] = [it.top_grade, it.pass_mark].map(|figure| figure.to_string());
        (
            it.code,
            json!({"time_zone": it.time_zone, "phone_prefix": it.phone_prefix, "top_grade": top, "pass_mark": pass}),
        )
    };
    let field = form.field("country", "label-country").hint("label-country-hint").options(options).conditional();
    field.attr("data-proposals", serde_json::Value::from_iter(COUNTRIES.iter().map(proposal)))
}

async fn filled(ctx: &RequestContext) -> AppResult<Form> {
    let settings = InstitutionSettings::read(ctx).await?;
    let figures = ctx.institution.grading.into_iter().flat_map(|(top, pass)| [("top_grade", top), ("pass_mark", pass)]);
    let form = figures.fold(Form::blank(ctx), |form, (name, figure)| form.with(name, ctx.words.decimal(figure)));
    Ok(form.showing(&settings).editing(settings.version()))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    page(&ctx, &filled(&ctx).await?, Vec::new())
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    match ventanilla_app::office::settings::configure(
        &ctx,
        form.seen(),
        form.edit(),
        form.value("accept_deletion").parse().ok(),
    )
    .await
    {
        Ok(Update::Saved) => ctx.done("/admin", "saved"),
        Ok(Update::WouldDelete(doomed)) => page(&ctx, &form, doomed),
        Err(error) => page(&ctx, &form.refused_edit(error, filled(&ctx).await?)?, Vec::new()),
    }
}
