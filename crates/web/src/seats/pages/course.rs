//! One course: its groups and seats, who is next, and the steps that decide many at once.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::setup::teachers::GroupView;
use ventanilla_app::seats::setup::{courses, teachers};
use ventanilla_app::seats::{access, read};
use ventanilla_app::{AppResult, ErrorKind};
use ventanilla_files::seats::allocation::meetings;
use ventanilla_rules::seats::round::{CourseId, Demand, Group, GroupId};

use super::group;
use crate::http::{Form, HandlerResult, RequestContext, Routes, encode};
use crate::seats::{ANY_OFFICER, paths};

const SHOWN: usize = 7;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats)
        .get("/seats/{slug}/courses/{id}", ANY_OFFICER, show)
        .post("/seats/{slug}/courses/{id}", ANY_OFFICER, set_seats)
        .post("/seats/{slug}/courses/{id}/details", ANY_OFFICER, edit)
        .post("/seats/{slug}/courses/{id}/close", ANY_OFFICER, close)
}

#[derive(Template)]
#[template(path = "seats/course.html")]
struct Overview<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    id: CourseId,
    /// Ready for a query string.
    code: String,
    label: String,
    demand: Demand,
    /// Each with the form that edits it.
    groups: Vec<(GroupView, Form)>,
    /// How its prerequisites are understood.
    prerequisites: Option<String>,
    next: Vec<RequestView>,
}

impl Overview<'_> {
    fn meetings(&self, group: &Group) -> String {
        meetings::describe(&group.plan.timetable, self.ctx.words)
    }

    /// As many as there are seats for.
    fn top(&self) -> u64 {
        self.demand.free().unwrap_or(u64::MAX).min(self.demand.pending as u64)
    }
}

async fn filled(ctx: &RequestContext, id: CourseId) -> AppResult<Form> {
    read(ctx, |round, _| {
        let course = access::course(ctx, round, id)?;
        Ok(Form::blank(ctx)
            .with("title", &course.title)
            .with("department", &course.description.department)
            .with("prerequisites", course.description.prerequisites.join(", "))
            .editing(courses::version(course)))
    })
    .await
}

async fn page(ctx: &RequestContext, form: Form, id: CourseId) -> HandlerResult {
    let (form, mut groups) = (&form.beside(filled(ctx, id).await?), Vec::new());
    for id in read(ctx, |round, _| Ok(access::course(ctx, round, id)?.groups.clone())).await? {
        groups.extend(teachers::find(ctx, id).await?.map(|view| {
            let form = group::filled(ctx, &view);
            (view, form)
        }));
    }
    let mut overview = read(ctx, |round, _| {
        let course = access::course(ctx, round, id)?;
        let views = round.pending(Some(course)).take(SHOWN).map(|request| RequestView::of(round, request)).collect();
        Ok(Overview {
            ctx,
            form,
            id,
            code: encode(&course.code),
            label: ventanilla_app::seats::listing::label(course),
            demand: round.demand(course),
            groups,
            prerequisites: courses::understood(ctx, round, course),
            next: views,
        })
    })
    .await?;
    request_view::load_applicants(ctx, &mut overview.next).await?;
    ctx.form_page(&overview, form)
}

async fn show(ctx: RequestContext, Path((_, id)): Path<(String, CourseId)>) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), id).await
}

async fn edit(ctx: RequestContext, Path((_, id)): Path<(String, CourseId)>, form: Form) -> HandlerResult {
    match async { courses::edit(&ctx, form.write_ctx, form.seen(), id, form.parse()?).await }.await {
        Ok(()) => ctx.done(&paths::course(&ctx, id), "saved"),
        Err(error) => page(&ctx, form.refused_edit(error, filled(&ctx, id).await?)?, id).await,
    }
}

#[derive(Deserialize)]
struct Seats {
    group: GroupId,
    seats: Option<u32>,
    /// Whether the change was made from the allocation's preview, and goes back there.
    #[serde(default)]
    allocation: bool,
}

async fn set_seats(ctx: RequestContext, Path((_, id)): Path<(String, CourseId)>, form: Form) -> HandlerResult {
    let Seats { group, seats, allocation } = form.parse()?;
    let edit = courses::GroupEdit { group, seats, ..Default::default() };
    match courses::edit_group(&ctx, form.write_ctx, form.seen(), edit).await {
        Ok(()) if allocation => ctx.done(&ctx.path("/shortage"), "saved"),
        Ok(()) => ctx.done(&paths::course(&ctx, id), "saved"),
        Err(error) if error.kind() == ErrorKind::Stale => group::refused(&ctx, group, form.completed(), error).await,
        Err(error) => page(&ctx, Form::blank(&ctx).refused(error)?, id).await,
    }
}

async fn close(ctx: RequestContext, Path((_, id)): Path<(String, CourseId)>, form: Form) -> HandlerResult {
    match courses::close(&ctx, form.write_ctx, id).await {
        Ok(()) => ctx.done(&paths::course(&ctx, id), "saved"),
        Err(error) => page(&ctx, form.refused(error)?, id).await,
    }
}
