//! Replaying one of a branch's own days with other counters, services or breaks, as `ventanilla line replay` does a log.

use jiff::civil::Date;
use ventanilla_files::export::Listing;
use ventanilla_files::line::{percent, tenths_of_minutes};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Break, Comer, Day, Outcome, Plan, SECOND, Settings, Visit, replay};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::ClockTime;

use super::history::{self, Period};
use crate::check::{self, Check};
use crate::line::calendar::Opening;
use crate::line::profile::{BranchProfile, MAX_COUNTERS};
use crate::{AppError, AppResult, Context};

/// A longer day would keep a core busy for many seconds.
const MAX_VISITS: usize = 5000;

/// A day on which somebody came.
pub struct Rehearsal {
    pub profile: BranchProfile,
    pub date: Date,
    pub day: Day,
    settings: Settings,
}

/// How the day is to be arranged, as it was typed.
pub struct Arrangement {
    pub counters: String,
    pub breaks: String,
    pub firm_times: bool,
    /// Each service's code, with its counters. Those that no service names serve them all.
    pub serves: Vec<(String, String)>,
}

impl Rehearsal {
    /// With no date, the latest day of the last week that is over, or else today.
    pub async fn of(ctx: &Context, date: Option<Date>) -> AppResult<Option<Self>> {
        let profile = BranchProfile::of(ctx)?;
        let today = profile.calendar.time_zone.local(ctx.now()).date();
        let period =
            Period { from: date.unwrap_or(today.saturating_sub(jiff::Span::new().days(7))), to: date.unwrap_or(today) };
        let days =
            history::read(ctx, Some(period), None).await?.days.into_iter().filter(|(_, day)| !day.visits.is_empty());
        let settings = ctx.app.branches.read(ctx.place().id, |branch, _| branch.settings()).await?;
        Ok(days.max_by_key(|(date, _)| (*date < today, *date)).map(|(date, day)| Self { profile, date, day, settings }))
    }

    /// As the day was at its end.
    pub fn as_it_was(&self) -> Arrangement {
        let clock = |moment| self.profile.calendar.time_zone.clock(moment);
        let numbers = |counters: &[u16]| Vec::from_iter(counters.iter().map(u16::to_string)).join(", ");
        let breaks =
            Vec::from_iter(self.day.hours.breaks.iter().map(|it| format!("{}-{}", clock(it.from), clock(it.until))));
        Arrangement {
            counters: self.day.counters.to_string(),
            breaks: breaks.join(", "),
            firm_times: self.settings.firm_times,
            serves: self.day.services.iter().map(|it| (it.code.clone(), numbers(&it.counters))).collect(),
        }
    }

    /// A row for each figure, and a column for the day as it happened, as it replays, and under `arrangement`.
    pub async fn compare(&self, ctx: &Context, arrangement: &Arrangement) -> AppResult<Listing<'static>> {
        let Self { day, profile, .. } = self;
        if day.visits.len() > MAX_VISITS {
            return Err(AppError::invalid(Message::new("line-rehearsal-too-long").with("max", MAX_VISITS)));
        }
        let (plans, log) = ([self.plan(), self.rearranged(arrangement)?], self.log());
        let mut rehearsed = ctx.app.run_blocking(move || plans.map(|plan| replay(&log, &plan))).await?;
        let limit = profile.limit(day.hours.limit_minutes, day.hours.opens);
        rehearsed.iter_mut().flatten().for_each(|visit| visit.limit_minutes = limit);

        let columns = [&day.visits, &rehearsed[0], &rehearsed[1]];
        let of = |chosen: &dyn Fn(&Visit) -> bool| {
            columns.map(|visits| profile.summary(visits.iter().filter(|it| chosen(it)), Moment(i64::MAX)))
        };
        let (all, figure) = (of(&|_| true), |name: &str| ctx.t_of("line-figure", name).to_string());
        let mean_of = |name: String, chosen: &dyn Fn(&Visit) -> bool| {
            (
                format!("{} (min): {name}", figure("mean")),
                of(chosen).map(|it| it.mean_wait().map(tenths_of_minutes).into()),
            )
        };
        let mut rows = Vec::from(
            Class::ALL.map(|class| mean_of(ctx.t_of("line-label", class.code()).to_string(), &|it| it.class == class)),
        );
        let services = day.services.iter().filter(|_| day.services.len() > 1);
        rows.extend(
            services.map(|service| mean_of(profile.service_name(ctx, service.id), &|it| it.service == service.id)),
        );
        rows.push((
            figure("longest") + " (min)",
            all.each_ref().map(|it| it.wait_percentile(100).map(tenths_of_minutes).into()),
        ));
        let [seniors, others] = Class::ALL.map(|class| of(&|it| it.class == class));
        rows.push((
            figure("senior-longest"),
            seniors.each_ref().map(|it| it.wait_percentile(100).map(tenths_of_minutes).into()),
        ));
        rows.push((
            figure("senior-unserved"),
            seniors.each_ref().map(|it| (it.came - it.count(Outcome::Served)).into()),
        ));
        rows.push((figure("ordinary-kept"), others.each_ref().map(|it| percent(it.kept, it.promises).into())));
        rows.push((figure("over-limits"), all.each_ref().map(|it| it.over_limit.into())));
        let outcomes = [Outcome::Served, Outcome::Waiting, Outcome::TurnedAway];
        rows.extend(
            outcomes.map(|outcome| (figure(outcome.code()), all.each_ref().map(|it| it.count(outcome).into()))),
        );

        let header = ["line-totals", "line-as-it-was", "line-rehearsed-alike", "line-rehearsed-changed"]
            .map(|id| ctx.t(id).to_string());
        let rows = rows.into_iter().map(|(name, cells)| [name.into()].into_iter().chain(cells).collect()).collect();
        Ok(Listing { name: header[0].clone(), header: header.into(), rows })
    }

    fn since_opening(&self, moment: Moment) -> Moment {
        Moment((moment.0 - self.day.hours.opens.0).max(0))
    }

    fn plan(&self) -> Plan {
        let Day { hours, counters, services, .. } = &self.day;
        let shifted = |it: &Break| Break { from: self.since_opening(it.from), until: self.since_opening(it.until) };
        Plan {
            settings: Settings { counters: *counters, ..self.settings },
            services: services.clone(),
            closes: self.since_opening(hours.closes),
            breaks: hours.breaks.iter().map(shifted).collect(),
        }
    }

    fn rearranged(&self, typed: &Arrangement) -> AppResult<Plan> {
        let (mut check, mut plan, calendar) = (Check::default(), self.plan(), &self.profile.calendar);
        let counters = check.field("counters", check::count(&typed.counters, 1, MAX_COUNTERS));
        let opens = calendar.time_zone.clock(self.day.hours.opens).parse().map_err(AppError::invalid)?;
        let breaks = check.field("breaks", Opening { opens, closes: ClockTime::DAY_ENDS }.breaks(&typed.breaks));
        for (service, (code, numbers)) in plan.services.iter_mut().zip(&typed.serves) {
            let numbers = numbers.split([',', ' ']).filter(|number| !number.is_empty());
            let numbers = numbers.map(|number| check::count(number, 1, MAX_COUNTERS).map(|number| number as u16));
            service.counters = check.field(format!("serves_{code}"), numbers.collect()).unwrap_or_default();
            service.main_at.retain(|counter| service.counters.contains(counter));
        }
        let (counters, breaks) = check.finish(counters.zip(breaks))?;

        (plan.settings.counters, plan.settings.firm_times) = (counters as u16, typed.firm_times);
        let is_unnamed = |counter: &u16| plan.services.iter().all(|service| !service.is_served_by(*counter));
        let unnamed: Vec<u16> = (1..=plan.settings.counters).filter(is_unnamed).collect();
        plan.services.iter_mut().for_each(|service| service.counters.extend(&unnamed));
        let shifted = |time| self.since_opening(calendar.moment(self.date, time).unwrap_or_default());
        plan.breaks = breaks.iter().map(|it| Break { from: shifted(it.from), until: shifted(it.until) }).collect();
        Ok(plan)
    }

    /// Those who gave up or did not come are left out, and those who were not served take their service's usual time.
    fn log(&self) -> Vec<Comer> {
        let (day, opens) = (&self.day, self.day.hours.opens.0);
        let comer = |visit: &Visit| {
            let service = day.services.iter().find(|service| service.id == visit.service).or(day.services.first())?;
            Some(Comer {
                day: 0,
                kind: day.hours.kind,
                arrival: visit.arrived.0 - opens,
                service: service.id,
                class: visit.class,
                duration: visit.duration.unwrap_or(i64::from(service.service_seconds) * SECOND),
                appointment: visit.appointment.map(|at| at.0 - opens),
            })
        };
        day.visits
            .iter()
            .filter(|visit| !matches!(visit.outcome, Outcome::NoShow | Outcome::GaveUp))
            .filter_map(comer)
            .collect()
    }
}
