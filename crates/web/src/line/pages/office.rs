//! The manager's page: the line now, and today's hours.

use std::collections::HashMap;

use askama::Template;
use serde::Deserialize;
use ventanilla_app::line::writer::command;
use ventanilla_app::line::{branches, counters, forecasts};
use ventanilla_app::model::{Desk, Role};
use ventanilla_app::people::screens;
use ventanilla_app::people::screens::Screen;
use ventanilla_files::line::tenths_of_minutes;
use ventanilla_rules::Decimal;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{Command, Hours, SECOND, ServiceId};
use ventanilla_sheets::words::Message;

use crate::http::{Access, Form, HandlerResult, Pace, RequestContext, Routes};
use crate::line::view::{BranchView, html, read, read_watched};
use crate::line::{MANAGER, READERS, paths};

const EVERYONE: Access = Access::Roles(&[Role::Clerk, Role::Manager, Role::Observer]);

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}", EVERYONE, enter)
        .get("/line/{slug}/office", EVERYONE, show)
        .post("/line/{slug}/office", MANAGER, submit)
        .get("/line/{slug}/office/live", READERS, live)
}

#[derive(Template)]
#[template(path = "line/office.html", blocks = ["live"])]
struct OfficePage<'a> {
    ctx: &'a RequestContext,
    view: &'a BranchView<'a>,
    form: &'a Form,
    clerks: &'a HashMap<u16, String>,
    screens: &'a [Screen],
    is_capped: bool,
}

impl OfficePage<'_> {
    fn lacks_screens(&self) -> bool {
        self.manages() && !self.ctx.is_demo() && !self.screens.iter().any(|screen| screen.is_paired)
    }

    fn closes(&self) -> Message {
        let Hours { opens, closes, ends, .. } = *self.view.hours();
        let is_tonight = closes == ends && self.view.other_day(opens).is_none();
        if is_tonight { Message::new("line-at-midnight") } else { self.view.when(closes) }
    }

    fn service_minutes(&self, service: ServiceId) -> Decimal {
        tenths_of_minutes(self.view.forecast.service_seconds(service) as i64 * SECOND)
    }

    fn manages(&self) -> bool {
        self.ctx.has_role(&[Role::Manager])
    }

    /// Only a manager extends or closes a day, and only on that day.
    fn may_change_today(&self) -> bool {
        self.manages() && self.view.other_day(self.view.hours().opens).is_none()
    }

    fn waiting_over_limit(&self) -> usize {
        let since = self.view.now.plus_seconds(-60 * i64::from(self.view.wait_limit()));
        self.view.branch.waiting_tickets().filter(|ticket| ticket.waits_from() < since).count()
    }
}

fn closing_form(view: &BranchView<'_>) -> Form {
    let form = Form::blank(view.ctx).with("closes", view.clock(view.hours().closes));
    form.editing(branches::closing_version(view.hours()))
}

async fn page(ctx: &RequestContext, form: Form) -> HandlerResult {
    let (clerks, screens) = (&counters::clerks(ctx).await?, &screens::all(ctx).await?);
    let is_capped = ventanilla_app::line::messages::is_capped(ctx).await?;
    read(ctx, |view| {
        let form = form.beside(closing_form(view));
        ctx.form_page(&OfficePage { ctx, view, form: &form, clerks, screens, is_capped }, &form)
    })
    .await
}

async fn enter(ctx: RequestContext) -> HandlerResult {
    ctx.redirect(&ctx.path("/office"))
}

async fn show(ctx: RequestContext) -> HandlerResult {
    if !ctx.has_role(&[Role::Manager, Role::Observer]) {
        return ctx.redirect(&ctx.path("/counters"));
    }
    page(&ctx, Form::blank(&ctx)).await
}

async fn live(ctx: RequestContext) -> HandlerResult {
    ctx.live(forecasts::watch(&ctx), Pace::Calm, |ctx, watch| async move {
        let (clerks, screens, form) = (&counters::clerks(&ctx).await?, &screens::all(&ctx).await?, &Form::blank(&ctx));
        read_watched(&ctx, &watch, |view| {
            html(&OfficePage { ctx: view.ctx, view, form, clerks, screens, is_capped: false }.as_live())
        })
        .await
    })
}

#[derive(Deserialize)]
struct DayForm {
    change: DayAction,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum DayAction {
    StopIssuing,
    ResumeIssuing,
    CloseAt,
    CloseNow,
}

async fn submit(ctx: RequestContext, form: Form) -> HandlerResult {
    let outcome = match form.parse::<DayForm>()?.change {
        DayAction::StopIssuing => command(&ctx, form.write_ctx, Command::StopIssuing).await.map(|()| 0),
        DayAction::ResumeIssuing => command(&ctx, form.write_ctx, Command::ResumeIssuing).await.map(|()| 0),
        DayAction::CloseAt => branches::close_at(&ctx, form.write_ctx, form.seen(), form.value("closes")).await,
        DayAction::CloseNow => branches::close_now(&ctx, form.write_ctx).await,
    };
    match outcome {
        Ok(affected) => super::settings::saved(&ctx, "/office", affected),
        Err(error) => page(&ctx, form.refused_edit(error, read(&ctx, |view| Ok(closing_form(view))).await?)?).await,
    }
}
