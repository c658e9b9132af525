//! A past day with other counters, services or breaks, beside the day as it was.

use askama::Template;
use axum::extract::RawQuery;
use jiff::civil::Date;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::line::reports::history::read_date;
use ventanilla_app::line::reports::rehearsal::{Arrangement, Rehearsal};
use ventanilla_app::model::Desk;

use crate::http::{DataTable, Form, HandlerResult, RequestContext, Routes};
use crate::line::READERS;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/rehearsal", READERS, show)
}

#[derive(Template)]
#[template(path = "line/rehearsal.html")]
struct RehearsalPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    date: Date,
    /// `None` if nobody came that day. Otherwise each service's field and name, if there are several.
    services: Option<Vec<(String, String)>>,
    results: Option<DataTable<'a>>,
}

fn serves_field(code: &str) -> String {
    format!("serves_{code}")
}

async fn show(ctx: RequestContext, RawQuery(query): RawQuery) -> HandlerResult {
    let asked: Vec<(String, String)> = serde_html_form::from_str(&query.unwrap_or_default()).unwrap_or_default();
    let form = asked.into_iter().fold(Form::blank(&ctx), |form, (name, value)| form.with(name, value));
    let date = read_date("day", Some(form.value("day")))?;
    let Some(rehearsal) = Rehearsal::of(&ctx, date).await? else {
        let date = date.unwrap_or(BranchProfile::of(&ctx)?.calendar.time_zone.local(ctx.now()).date());
        return ctx.page(&RehearsalPage { ctx: &ctx, form: &form, date, services: None, results: None });
    };

    // A field's first value counts, so the day's own fill in only what was not asked.
    let Arrangement { counters, breaks, serves, firm_times } = rehearsal.as_it_was();
    let form = if form.value("counters").is_empty() { form.with("firm_times", firm_times) } else { form };
    let form = serves.iter().fold(form, |form, (code, counters)| form.with(serves_field(code), counters));
    let form = form.with("counters", counters).with("breaks", breaks);
    let typed = |name: &str| form.value(name).to_owned();
    let serves = serves.into_iter().map(|(code, _)| (code.clone(), typed(&serves_field(&code)))).collect();
    let (form, results) = match rehearsal
        .compare(
            &ctx,
            &Arrangement {
                counters: typed("counters"),
                breaks: typed("breaks"),
                serves,
                firm_times: form.flag("firm_times"),
            },
        )
        .await
    {
        Ok(listing) => (form, Some(DataTable::of_answer(&ctx, "", listing))),
        Err(error) => (form.refused(error)?, None),
    };
    let Rehearsal { day, profile, date, .. } = rehearsal;
    let services = day.services.iter().filter(|_| day.services.len() > 1);
    let services = Some(services.map(|it| (serves_field(&it.code), profile.service_name(&ctx, it.id))).collect());
    ctx.form_page(&RehearsalPage { ctx: &ctx, form: &form, date, services, results }, &form)
}
