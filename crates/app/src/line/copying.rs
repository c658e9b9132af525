//! Copying a branch, and taking its holidays, services or limits to others.

use jiff::civil::Date;
use ventanilla_rules::line::live::Settings;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::{Grant, Role};
use ventanilla_store::people::grants;
use ventanilla_store::places::Desk;
use ventanilla_store::{Actor, PlaceId, WriteContext};

use super::branches::{self, follow_calendar};
use super::profile::BranchProfile;
use super::services::{self, NewService};
use super::writer::change_hours;
use crate::check::{self, Check};
use crate::edits::Seen;
use crate::{AppError, AppResult, Context};

/// What can be taken from a branch.
#[derive(Clone)]
pub struct BranchSetup {
    pub profile: BranchProfile,
    pub settings: Settings,
    pub services: Vec<NewService>,
}

impl BranchSetup {
    pub async fn of(ctx: &Context) -> AppResult<Self> {
        let profile = BranchProfile::of(ctx)?;
        let read = ctx.app.branches.read(ctx.place().id, |branch, _| {
            (
                branch.settings(),
                branch.services().iter().map(|service| NewService::of(ctx, &profile, service)).collect(),
            )
        });
        let (settings, services) = read.await?;
        Ok(Self { profile, settings, services })
    }
}

/// A new branch with the hours, settings and services of the one in `ctx`.
pub async fn copy(ctx: &Context, write_ctx: WriteContext, slug: Option<&str>, name: &str) -> AppResult<PlaceId> {
    let mut check = Check::default();
    let slug = crate::office::slug::choose(ctx, &mut check, Desk::Line, slug, name).await?;
    let name = check.field("name", check::name(name));
    let ((slug, name), model) = (check.finish(slug.zip(name))?, BranchSetup::of(ctx).await?);
    let has_services = !model.profile.services.is_empty();
    let profile = BranchProfile { services: Vec::new(), calendar_at_upgrade: None, ..model.profile };
    let place = branches::open(ctx, write_ctx, &slug, &name, profile, model.settings).await?;
    if let Actor::Account(account) = ctx.actor
        && !ctx.is_admin()
    {
        let mut tx = ctx.app.store.begin().await?;
        grants::give(&mut tx, account, &Grant::at(place, Role::Regional)).await?;
        tx.commit().await?;
    }
    if has_services {
        services::replace(&ctx.at(place).await?, ctx.write_ctx(), Seen::default(), model.services).await?;
    }
    Ok(place)
}

/// Which parts of a model go to other branches.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(default)]
pub struct Parts {
    pub holidays: bool,
    pub services: bool,
    pub limits: bool,
}

/// Each branch's name, with what it gets from `model` or would get. One branch's refusal does not hold up the others.
pub async fn apply_to(
    model: &Context,
    branches: &[&Context],
    parts: Parts,
    is_confirmed: bool,
) -> AppResult<Vec<(String, Vec<Message>)>> {
    if !(parts.holidays || parts.services || parts.limits) {
        return Err(AppError::invalid(Message::new("line-tick-a-part")));
    }
    let (setup, mut effects) = (BranchSetup::of(model).await?, Vec::new());
    for branch in branches.iter().filter(|branch| branch.place().id != model.place().id) {
        let own = BranchSetup::of(branch).await?;
        let change = BranchChange::at(branch, &own, &setup, parts).await?;
        let mut lines = change.describe(&own);
        if is_confirmed && let Err(error) = change.apply(branch).await {
            lines = vec![Message::new("line-change-refused").with("reason", error.first_fault().clone())];
        }
        effects.push((branch.place().name.clone(), lines));
    }
    if effects.is_empty() { Err(AppError::invalid(Message::new("line-tick-another-branch"))) } else { Ok(effects) }
}

/// What a branch would get from a model.
struct BranchChange {
    /// Those that it lacks. It keeps its own.
    pub holidays: Vec<Date>,
    /// How many appointments are on those days.
    pub appointments: usize,
    /// A service that it already has keeps its counters, and a new one gets those of the model's that exist here.
    pub services: Option<Vec<NewService>>,
    /// The model, if its limits apply.
    pub limits: Option<BranchProfile>,
}

impl BranchChange {
    async fn at(ctx: &Context, own: &BranchSetup, model: &BranchSetup, parts: Parts) -> AppResult<Self> {
        let calendar = &own.profile.calendar;
        let holidays: Vec<Date> = model
            .profile
            .calendar
            .holidays
            .difference(&calendar.holidays)
            .copied()
            .filter(|_| parts.holidays)
            .collect();
        let is_affected = |at| holidays.contains(&calendar.time_zone.local(at).date());
        let appointments = ctx
            .app
            .branches
            .read(ctx.place().id, |branch, _| branch.bookings().filter(|it| is_affected(it.at)).count())
            .await?;
        let fitted = |service: &NewService| {
            let same = own
                .services
                .iter()
                .find(|it| !own.profile.services.is_empty() && it.code.eq_ignore_ascii_case(&service.code));
            let counters =
                same.unwrap_or(service).counters.iter().copied().filter(|it| *it <= own.settings.counters).collect();
            let main = service.main_counters.clone().filter(|_| own.profile.services.is_empty());
            let main_counters = main.map(|main| main.into_iter().filter(|it| *it <= own.settings.counters).collect());
            NewService { counters, main_counters, ..service.clone() }
        };
        let services = parts.services.then(|| model.services.iter().map(fitted).collect());
        Ok(Self { holidays, appointments, services, limits: parts.limits.then(|| model.profile.clone()) })
    }

    fn describe(&self, own: &BranchSetup) -> Vec<Message> {
        let mut lines = Vec::new();
        if !self.holidays.is_empty() {
            let days = Vec::from_iter(self.holidays.iter().map(Date::to_string)).join(", ");
            lines.push(Message::new("line-change-holidays").with("days", days).with("count", self.appointments));
        }
        for service in self.services.iter().flatten() {
            let counters = Vec::from_iter(service.counters.iter().map(u16::to_string)).join(", ");
            let line =
                Message::new(if counters.is_empty() { "line-change-service-unstaffed" } else { "line-change-service" });
            lines.push(line.with("service", &service.name).with("counters", counters));
        }
        if let Some(services) = self.services.as_ref().filter(|_| !own.profile.services.is_empty()) {
            let removed =
                own.services.iter().filter(|own| services.iter().all(|it| !it.code.eq_ignore_ascii_case(&own.code)));
            lines.extend(removed.map(|service| Message::new("line-change-removed").with("service", &service.name)));
        }
        if let Some(model) = &self.limits {
            let line = Message::new("line-change-limit").with("from", own.profile.calendar.wait_limit_minutes);
            lines.push(line.with("to", model.calendar.wait_limit_minutes));
        }
        if lines.is_empty() { vec![Message::new("line-change-nothing")] } else { lines }
    }

    /// If the services are refused, nothing else changes either.
    async fn apply(self, ctx: &Context) -> AppResult<()> {
        let change = change_hours(ctx, ctx.write_ctx(), move |tx, old| {
            if let Some(services) = &self.services {
                services::offer(tx, services)?;
            }
            let mut profile: BranchProfile = tx.settings()?;
            profile.calendar.holidays.extend(self.holidays);
            if let Some(model) = self.limits {
                (profile.calendar.wait_limit_minutes, profile.calendar.kinds) =
                    (model.calendar.wait_limit_minutes, model.calendar.kinds);
            }
            follow_calendar(tx, old, &profile.calendar)?;
            Ok(tx.set_settings(&profile)?)
        });
        change.await.map(drop)
    }
}
