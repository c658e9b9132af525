//! A branch's services, and which counters serve each.

use askama::Template;
use ventanilla_app::AppError;
use ventanilla_app::line::services::{self, AppointmentSlots, NewService};
use ventanilla_app::model::Desk;
use ventanilla_rules::line::live::MAX_SERVICES;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::line::MANAGER;
use crate::line::view::{BranchView, read};

use ventanilla_app::line::pictures::PICTURES;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/services", MANAGER, show).post("/line/{slug}/services", MANAGER, submit)
}

#[derive(Template)]
#[template(path = "line/services.html")]
struct ServicesPage<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    form: &'a Form,
}

/// The fields are named as the API's faults are.
fn field(row: usize, name: &str) -> String {
    format!("services[{row}].{name}")
}

impl ServicesPage<'_> {
    /// The present services, and a blank row for another.
    fn rows(&self) -> std::ops::Range<usize> {
        0..(self.view.branch.services().len() + 1).min(MAX_SERVICES)
    }

    fn is_new(&self, row: &usize) -> bool {
        *row >= self.view.branch.services().len()
    }

    fn name(&self, row: &usize, name: &str) -> String {
        field(*row, name)
    }

    fn title(&self, row: &usize) -> String {
        let service = self.view.branch.services().get(*row);
        service.map_or_else(|| self.ctx.t("line-new-service").to_string(), |service| self.view.service(service.id))
    }

    fn pictures(&self) -> Vec<(&'static str, String)> {
        let names = PICTURES.iter().map(|(name, _)| (*name, self.ctx.t_of("line-picture", name).to_string()));
        [("", self.ctx.t("line-picture-by-name").to_string())].into_iter().chain(names).collect()
    }

    fn serves(&self, row: &usize, counter: &u16) -> bool {
        self.form.values(&field(*row, "counters")).any(|number| number == counter.to_string())
    }

    fn is_main(&self, row: &usize, counter: &u16) -> bool {
        self.form.value(&format!("main_{counter}")) == row.to_string()
    }

    fn counter_faults(&self) -> Vec<String> {
        let fields = self.rows().flat_map(|row| ["counters", "main_counters"].map(|name| (row, field(row, name))));
        fields.filter_map(|(row, name)| Some(format!("{}: {}", self.title(&row), self.form.error(&name)?))).collect()
    }
}

fn filled(view: &BranchView<'_>) -> Form {
    let mut form = Form::blank(view.ctx);
    for (row, service) in view.branch.services().iter().enumerate() {
        let NewService { code, name, picture, service_minutes, appointments, .. } =
            NewService::of(view.ctx, view.profile, service);
        form = form
            .with(field(row, "code"), code)
            .with(field(row, "name"), name)
            .with(field(row, "picture"), picture.unwrap_or_default())
            .with(field(row, "service_minutes"), view.ctx.words.with_decimal_mark(&service_minutes.to_string()));
        if let Some(slots) = appointments.flatten() {
            form =
                form.with(field(row, "slot_minutes"), slots.slot_minutes).with(field(row, "per_slot"), slots.per_slot);
        }
        form = service.counters.iter().fold(form, |form, counter| form.with(field(row, "counters"), counter));
        form = service.main_at.iter().fold(form, |form, counter| form.with(format!("main_{counter}"), row));
    }
    form.editing(services::version(view.branch, view.profile))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    read(&ctx, |view| ctx.page(&ServicesPage { ctx: &ctx, view, form: &filled(view) })).await
}

/// The service in a row, unless the row is blank or is being removed.
fn service_in(form: &Form, row: usize, counters: u16) -> Option<NewService> {
    let value = |name| form.value(&field(row, name)).trim();
    let is_blank = ["code", "name", "service_minutes", "counters"].iter().all(|name| value(name).is_empty());
    (!is_blank && value("remove").is_empty()).then(|| NewService {
        code: value("code").to_owned(),
        name: value("name").to_owned(),
        picture: Some(value("picture").to_owned()),
        service_minutes: value("service_minutes").replace(',', ".").parse().unwrap_or(0.0),
        counters: form.values(&field(row, "counters")).filter_map(|number| number.parse().ok()).collect(),
        appointments: Some((!value("slot_minutes").is_empty() || !value("per_slot").is_empty()).then(|| {
            AppointmentSlots {
                slot_minutes: value("slot_minutes").parse().unwrap_or(0),
                per_slot: value("per_slot").parse().unwrap_or(0),
            }
        })),
        main_counters: Some((1..=counters).filter(|it| form.value(&format!("main_{it}")) == row.to_string()).collect()),
    })
}

/// Faults name a service by its place among those that were sent, which is not its row once another is removed.
fn in_rows(error: AppError, rows: &[usize]) -> AppError {
    let moved = |(name, fault): &(String, _)| {
        let row = |(index, row): (usize, &usize)| Some(field(*row, name.strip_prefix(&field(index, ""))?));
        (rows.iter().enumerate().find_map(row).unwrap_or_else(|| name.clone()), Clone::clone(fault))
    };
    if error.field_faults().is_empty() {
        error
    } else {
        AppError::fields(error.field_faults().iter().map(moved).collect())
    }
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let counters = read(&ctx, |view| Ok(view.branch.settings().counters)).await?;
    let (rows, input): (Vec<_>, Vec<_>) =
        (0..MAX_SERVICES).filter_map(|row| Some((row, service_in(&form, row, counters)?))).unzip();
    match services::replace(&ctx, form.write_ctx, form.seen(), input).await {
        Ok(()) => ctx.done(&ctx.path("/services"), "saved"),
        Err(error) => {
            let ctx = &ctx.at(ctx.place().id).await?;
            read(ctx, |view| {
                let form = form.refused_edit(in_rows(error, &rows), filled(view))?;
                ctx.form_page(&ServicesPage { ctx, view, form: &form }, &form)
            })
            .await
        }
    }
}
