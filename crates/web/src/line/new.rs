//! Creating a branch.

use std::array;

use askama::Template;
use serde::Deserialize;
use utoipa::ToSchema;
use ventanilla_files::line::ClockTime;
use ventanilla_files::words::Message;
use ventanilla_rules::line::live::{Command, Settings};
use ventanilla_store::Origin;
use ventanilla_store::places::Desk;

use super::calendar::{Calendar, Opening, closing_time};
use super::profile::{MAX_COUNTERS, MAX_SERVICE_MINUTES, Profile};
use super::writing::{Turn, turn_day};
use crate::http::check::{self, Check};
use crate::http::{Access, Form, Page, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/new/line", Access::Admin, show).post("/new/line", Access::Admin, submit)
}

#[derive(Deserialize, ToSchema)]
pub(super) struct NewBranch {
    slug: String,
    name: String,
    #[schema(example = "America/Costa_Rica")]
    time_zone: String,
    #[schema(example = "08:00")]
    opens: String,
    /// Up to `24:00`.
    #[schema(example = "16:00")]
    closes: String,
    counters: u32,
    service_minutes: u32,
    /// The days of the week on which it opens, from 1 for Monday to 7 for Sunday. By default, all.
    open_days: Option<Vec<u8>>,
}

impl NewBranch {
    /// Returns the visit at the new branch.
    pub(super) async fn create(self, visit: &Visit, origin: Origin) -> Result<Visit, Trouble> {
        let mut check = Check::default();
        let slug = check.field("slug", check::slug(&self.slug));
        let name = check.field("name", check::name(&self.name));
        let zone = check.field("time_zone", check::zone(&self.time_zone));
        let week = self.week(&mut check);
        let counters = check.field("counters", check::count(&self.counters.to_string(), 1, MAX_COUNTERS));
        let minutes = check::count(&self.service_minutes.to_string(), 1, MAX_SERVICE_MINUTES);
        let minutes = check.field("service_minutes", minutes);
        let (((slug, name), (zone, week)), (counters, minutes)) =
            check.finish(slug.zip(name).zip(zone.zip(week)).zip(counters.zip(minutes)))?;

        let settings = Settings { counters: counters as u16, service_seconds: minutes * 60, ..Settings::default() };
        create(visit, origin, &slug, &name, Profile::new(Calendar::new(zone, week)), settings).await
    }

    fn week(&self, check: &mut Check) -> Option<[Option<Opening>; 7]> {
        let opens = check.field("opens", self.opens.parse::<ClockTime>());
        let closes = check.field("closes", closing_time(&self.closes));
        let days = self.open_days.clone().unwrap_or_else(|| (1..=7).collect());
        let is_sound = !days.is_empty() && days.iter().all(|day| (1..=7).contains(day));
        check.field("open_days", is_sound.then_some(()).ok_or(Message::new("line-expected-days")));
        let opening = check.field("closes", Opening::new(opens?, closes?))?;
        Some(array::from_fn(|day| days.contains(&(day as u8 + 1)).then_some(opening)))
    }
}

pub(super) async fn create(
    visit: &Visit,
    origin: Origin,
    slug: &str,
    name: &str,
    profile: Profile,
    settings: Settings,
) -> Result<Visit, Trouble> {
    let stored = serde_json::to_value(&profile).map_err(Trouble::internal)?;
    let open = |turn: &mut Turn<'_>| {
        turn.decide(Command::Configure(settings))?;
        turn_day(turn, &profile.calendar)
    };
    visit.at(visit.app.branches.create(origin, slug, name, stored, open).await?).await
}

#[derive(Template)]
#[template(path = "line/new.html")]
struct New<'a> {
    v: &'a Visit,
    form: &'a Form,
}

async fn show(visit: Visit) -> Page {
    let usual = [("opens", "08:00"), ("closes", "16:00"), ("counters", "3"), ("service_minutes", "5")];
    let form = Form::blank(&visit).with("time_zone", visit.institution.time_zone.name());
    let form = usual.into_iter().fold(form, |form, (name, value)| form.with(name, value));
    visit.page(&New { v: &visit, form: &form })
}

async fn submit(visit: Visit, form: Form) -> Page {
    let created =
        async { NewBranch { open_days: Some((1..=5).collect()), ..form.parse()? }.create(&visit, form.origin).await };
    match created.await {
        Ok(branch) => visit.done(&branch.path("/settings"), "line-created"),
        Err(trouble) => {
            let form = form.refused(trouble)?;
            visit.form_page(&New { v: &visit, form: &form }, &form)
        }
    }
}
