//! The teachers' answers: the office's list with their links, and each teacher's private page.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::AppResult;
use ventanilla_app::mail::Outbox;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::profile::RoundProfile;
use ventanilla_app::seats::setup::teachers::{self, GroupView, MAX_ANSWER};
use ventanilla_app::seats::{exports, read};
use ventanilla_files::seats::allocation::meetings;
use ventanilla_rules::seats::round::GroupId;
use ventanilla_sheets::words::Message;

use crate::http::{
    Access, DataTable, Form, HandlerResult, Heading, Query, RequestContext, Routes, TableCell, TableRow, cell, download,
};
use crate::seats::{ANY_OFFICER, paths};

type Link = Path<(String, GroupId, String)>;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/teachers", ANY_OFFICER, list)
        .post("/seats/{slug}/teachers", ANY_OFFICER, remind)
        .get("/seats/{slug}/teachers.xlsx", ANY_OFFICER, export)
        .get("/seats/{slug}/t/{group}/{key}", Access::Public, show)
        .post("/seats/{slug}/t/{group}/{key}", Access::Public, answer)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Filter {
    /// Every group, and not only those whose teachers are awaited.
    all: bool,
}

#[derive(Template)]
#[template(path = "seats/teachers.html")]
struct TeachersPage<'a> {
    ctx: &'a RequestContext,
    all: bool,
    table: DataTable<'a>,
    answered: usize,
    awaited: usize,
    /// The awaited who have an address.
    reachable: usize,
}

#[derive(Template)]
#[template(path = "copy_link.html")]
struct CopyLink<'a> {
    ctx: &'a RequestContext,
    link: String,
}

async fn list(ctx: RequestContext, Query(Filter { all }): Query<Filter>) -> HandlerResult {
    let mut groups = teachers::groups(&ctx).await?;
    let answered = groups.iter().filter(|view| view.group.answer.is_some()).count();
    let awaited = || groups.iter().filter(|view| view.is_awaited());
    let (reachable, awaited) = (awaited().filter(|view| !view.teacher.email.is_empty()).count(), awaited().count());
    // An office may ask its teachers before any student has filed.
    let all = all || answered + awaited == 0;
    groups.retain(|view| all || view.is_awaited());
    let zone = RoundProfile::of(&ctx)?.time_zone;
    let outbox = Outbox::read(&ctx).await?;
    groups.sort_by_key(|view| {
        std::cmp::Reverse((outbox.has_failed(&view.teacher.email), view.is_awaited(), view.wanting))
    });

    let row = |view: &GroupView| {
        let answer = match (view.group.answer, view.teacher.mailed_at) {
            (Some(seats), _) => TableCell::status("good", ctx.t("seats-teacher-takes").with("count", seats)),
            _ if outbox.has_failed(&view.teacher.email) => TableCell::status("bad", ctx.t("seats-teacher-not-reached")),
            (None, Some(at)) => TableCell::blank().note(ctx.t("seats-teacher-mailed").with("day", zone.date(at))),
            (None, None) => TableCell::blank(),
        };
        TableRow::new([
            TableCell::text(view.label(&ctx)).link(paths::group(&ctx, view.id)),
            TableCell::text(&view.teacher.name).note(&view.teacher.email),
            cell(view.wanting),
            super::tables::limit(&ctx, view.group.seats().map(u64::from)),
            answer,
            TableCell::blank().markup(&CopyLink { ctx: &ctx, link: ctx.link_to(&view.page(&ctx)) }),
        ])
    };
    let table = DataTable::new(
        &ctx,
        "seats-stage-teachers",
        [
            Heading::text("seats-label-group"),
            Heading::text("seats-label-teacher").minor(),
            Heading::number("seats-label-wanting"),
            Heading::number("seats-label-seats").summed().minor(),
            Heading::text("seats-label-answer"),
            Heading::text("seats-label-link").unsorted(),
        ],
    );
    let table = table.when_empty(if all { "seats-teachers-no-groups" } else { "seats-teachers-none" });
    ctx.page(&TeachersPage { ctx: &ctx, all, table: table.rows(groups.iter().map(row)), answered, awaited, reachable })
}

async fn remind(ctx: RequestContext, form: Form) -> HandlerResult {
    let count = teachers::remind(&ctx, form.write_ctx).await?;
    ctx.done(&ctx.path(format!("/teachers?n={count}")), "seats-teachers-mailed")
}

async fn export(ctx: RequestContext, Query(Filter { all }): Query<Filter>) -> HandlerResult {
    download(exports::teachers(&ctx, all).await)
}

#[derive(Template)]
#[template(path = "seats/teacher.html")]
struct TeacherPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    view: GroupView,
    meetings: String,
    last_day: Option<Message>,
    has_ended: bool,
}

async fn page(ctx: &RequestContext, form: Form, view: GroupView) -> HandlerResult {
    let (ends, has_ended) = read(ctx, |round, now| Ok((round.settings().ends, round.has_ended(now)))).await?;
    let last_day = ends
        .map(|ends| {
            AppResult::Ok(RoundProfile::of(ctx)?.time_zone.date(ventanilla_app::seats::profile::last_day(ends)))
        })
        .transpose()?;
    let form = view.group.answer.into_iter().fold(form, |form, seats| form.with("seats", seats));
    let meetings = meetings::describe(&view.group.plan.timetable, ctx.words);
    ctx.form_page(&TeacherPage { ctx, form: &form, view, meetings, last_day, has_ended }, &form)
}

async fn show(ctx: RequestContext, Path((_, group, key)): Link) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), teachers::open(&ctx, group, &key).await?).await
}

async fn answer(ctx: RequestContext, Path((_, group, key)): Link, form: Form) -> HandlerResult {
    let answered = teachers::answer(&ctx, form.write_ctx, group, &key, form.value("seats")).await;
    let view = teachers::open(&ctx, group, &key).await?;
    match answered {
        Ok(()) => ctx.done(&ctx.path_to(view.page(&ctx)), "seats-answered"),
        Err(error) => page(&ctx, form.refused(error)?, view).await,
    }
}
