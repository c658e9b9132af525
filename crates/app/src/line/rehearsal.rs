//! Replaying one of a branch's own days, as `ventanilla line replay` does a log.

use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{Break, Comer, Day, Outcome, Plan, SECOND, Settings, Visit, replay};

use crate::{AppResult, Context};

/// The day as it was arranged at its end, under these settings.
pub fn plan_of(day: &Day, settings: Settings) -> Plan {
    let since_opening = |moment: Moment| Moment(moment.0 - day.hours.opens.0);
    Plan {
        settings: Settings { counters: day.counters, ..settings },
        services: day.services.clone(),
        closes: since_opening(day.hours.closes),
        breaks: day
            .hours
            .breaks
            .iter()
            .map(|it| Break { from: since_opening(it.from), until: since_opening(it.until) })
            .collect(),
    }
}

/// The visits under each plan, with the day's own moments. Those who gave up or did not come are left out, and those who
/// were not served take their service's usual time.
pub async fn rehearse(ctx: &Context, day: &Day, plans: [Plan; 2]) -> AppResult<[Vec<Visit>; 2]> {
    let opens = day.hours.opens.0;
    let comer = |visit: &Visit| {
        let service = day.services.iter().find(|service| service.id == visit.service).or(day.services.first())?;
        Some(Comer {
            day: 0,
            arrival: visit.arrived.0 - opens,
            service: service.id,
            class: visit.class,
            duration: visit.duration.unwrap_or(i64::from(service.service_seconds) * SECOND),
            appointment: visit.appointment.map(|at| at.0 - opens),
        })
    };
    let stayed = day.visits.iter().filter(|visit| !matches!(visit.outcome, Outcome::NoShow | Outcome::GaveUp));
    let log: Vec<Comer> = stayed.filter_map(comer).collect();
    let mut visits = ctx.app.run_blocking(move || plans.map(|plan| replay(&log, &plan))).await?;
    visits.iter_mut().flatten().for_each(|visit| visit.arrived.0 += opens);
    Ok(visits)
}
