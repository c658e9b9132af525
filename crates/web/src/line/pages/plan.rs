//! The counters that each hour of the next two weeks needs.

use std::collections::BTreeSet;

use askama::Template;
use ventanilla_app::line::now::day;
use ventanilla_app::line::plans::{PlanAhead, PlannedDay};
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::model::Desk;

use crate::http::{HandlerResult, RequestContext, Routes};
use crate::line::READERS;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/plan", READERS, show)
}

#[derive(Template)]
#[template(path = "line/plan.html")]
struct PlanPage<'a> {
    ctx: &'a RequestContext,
    plan: PlanAhead,
    profile: BranchProfile,
    /// Those in which any of the days is open.
    hours: BTreeSet<usize>,
}

impl PlanPage<'_> {
    fn needs(&self, day: &PlannedDay) -> Vec<Option<u16>> {
        let need = |hour: &usize| day.needs.iter().flatten().find(|(at, _)| at == hour).map(|(_, counters)| *counters);
        self.hours.iter().map(need).collect()
    }

    fn name(&self, planned: &PlannedDay) -> (String, String) {
        (self.ctx.say(day(planned.date)), self.profile.calendar.kind_name(self.ctx, planned.hours.kind))
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let plan = PlanAhead::of(&ctx).await?;
    let hours = plan.days.iter().flat_map(|day| day.needs.iter().flatten()).map(|(hour, _)| *hour).collect();
    ctx.page(&PlanPage { ctx: &ctx, plan, profile: BranchProfile::of(&ctx)?, hours })
}
