//! A branch's public page: its hours, its waits now, and when it is usually quiet.

use askama::Template;
use jiff::civil::Date;
use ventanilla_app::AppError;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::model::Desk;

use crate::http::{Access, HandlerResult, Pace, RequestContext, Routes};
use crate::line::view::{BranchView, html, read, stream};

const HOLIDAYS_SHOWN: usize = 3;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line).get("/line/{slug}/public", Access::Public, show).get(
        "/line/{slug}/public/live",
        Access::Public,
        live,
    )
}

#[derive(Template)]
#[template(path = "line/public.html", blocks = ["live"])]
struct PublicPage<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
}

impl PublicPage<'_> {
    /// Each weekday's number and its spans, such as `08:00–12:00, 13:00–16:00`.
    fn week(&self) -> Vec<(usize, String)> {
        let calendar = &self.view.profile.calendar;
        let spans = |day: usize| {
            let opening = calendar.week[day]?;
            let breaks: String = calendar.breaks[day].iter().map(|it| format!("{}, {}–", it.from, it.until)).collect();
            Some(format!("{}–{breaks}{}", opening.opens, opening.closes))
        };
        (0..7).map(|day| (day + 1, spans(day).unwrap_or_else(|| self.ctx.t("line-closed").to_string()))).collect()
    }

    fn holidays(&self) -> Vec<String> {
        let coming = self.view.profile.calendar.holidays.range(self.view.today()..).take(HOLIDAYS_SHOWN);
        coming.map(|date: &Date| self.ctx.say(self.view.day(date))).collect()
    }

    fn quiet_hours(&self) -> Vec<String> {
        let hours = self.view.branch.quiet_hours();
        hours.chunk_by(|a, b| a + 1 == *b).map(|run| format!("{:02}:00–{:02}:00", run[0], run[0] + run.len())).collect()
    }
}

fn admit(ctx: &RequestContext) -> HandlerResult<()> {
    Ok(BranchProfile::of(ctx)?.is_public.then_some(()).ok_or_else(AppError::not_found)?)
}

async fn show(ctx: RequestContext) -> HandlerResult {
    admit(&ctx)?;
    read(&ctx, |view| ctx.page(&PublicPage { ctx: &ctx, view })).await
}

async fn live(ctx: RequestContext) -> HandlerResult {
    admit(&ctx)?;
    stream(&ctx, Pace::Calm, |view| html(&PublicPage { ctx: view.ctx, view }.as_live()))
}
