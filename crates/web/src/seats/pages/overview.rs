//! A round's first page: where it stands, and the next step.

use askama::Template;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::overview::{RoundOverview, Stage};
use ventanilla_sheets::words::Message;

use crate::http::{HandlerResult, RequestContext, Routes};
use crate::seats::ANY_OFFICER;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/office", ANY_OFFICER, show)
}

#[derive(Template)]
#[template(path = "seats/overview.html")]
struct OverviewPage<'a> {
    ctx: &'a RequestContext,
    round: RoundOverview,
}

impl OverviewPage<'_> {
    /// Those that the officer's role lets them work on.
    fn stages(&self) -> Vec<Stage> {
        let is_theirs = |stage: &Stage| self.round.is_whole || !matches!(stage, Stage::Files | Stage::Eligibility);
        let is_used = |stage: &Stage| {
            *stage != Stage::Documents || self.round.unreviewed > 0 || self.round.profile.asks_for_documents()
        };
        Stage::ALL.iter().copied().filter(is_theirs).filter(is_used).collect()
    }

    fn page(&self, stage: &Stage) -> String {
        self.ctx.path(match stage {
            Stage::Files => "/uploads",
            Stage::Eligibility => "/eligibility",
            Stage::Documents => "/requests?status=documents",
            Stage::Teachers => "/teachers",
            Stage::Decide if self.round.is_frozen && self.round.is_whole => "/council",
            Stage::Decide if self.round.demand.pending == 0 && self.round.demand.held > 0 => "/requests?status=held",
            Stage::Decide if self.round.is_whole => "/allocation",
            Stage::Decide => "/courses",
            Stage::Registrar => "/registrar",
        })
    }

    /// How a stage stands, in a line.
    fn state(&self, stage: &Stage) -> Message {
        let RoundOverview { profile, demand, .. } = &self.round;
        let message = Message::new(format!("seats-stage-{}-state", stage.name()));
        match stage {
            Stage::Files => message
                .with("courses", self.round.courses)
                .with("students", self.round.members)
                .with("requests", self.round.requests),
            Stage::Eligibility if !profile.sets_conditions() && demand.ineligible == 0 => {
                Message::new("seats-stage-eligibility-none")
            }
            Stage::Eligibility => message.with("count", demand.ineligible),
            Stage::Teachers if self.round.answered + self.round.awaited == 0 => {
                Message::new("seats-stage-teachers-none")
            }
            Stage::Teachers => message.with("answered", self.round.answered).with("awaited", self.round.awaited),
            Stage::Decide => message
                .with("undecided", demand.undecided())
                .with("granted", demand.granted())
                .with("offered", demand.offered),
            Stage::Documents => message.with("count", self.round.unreviewed),
            Stage::Registrar => message.with("count", self.round.for_registrar).with("entered", self.round.entered),
        }
    }

    fn last_day(&self) -> Option<Message> {
        let id = if self.round.has_ended { "seats-ended-on" } else { "seats-ends-on" };
        self.round.ends.map(|ends| {
            Message::new(id)
                .with("day", self.round.profile.time_zone.date(ventanilla_app::seats::profile::last_day(ends)))
        })
    }
}

async fn show(ctx: RequestContext) -> HandlerResult {
    let ctx = ctx.at(ctx.place().id).await?;
    ctx.page(&OverviewPage { ctx: &ctx, round: RoundOverview::of(&ctx).await? })
}
