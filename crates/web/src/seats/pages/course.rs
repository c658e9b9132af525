//! One course: its groups and seats, who is next, and the steps that decide many at once.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::seats::request_view::{self, RequestView};
use ventanilla_app::seats::{access, courses, read};
use ventanilla_files::seats::allocation::meetings;
use ventanilla_rules::seats::round::{Course, CourseId, Demand, Group, GroupId};
use ventanilla_store::places::Desk;

use super::tables::Requests;
use crate::http::{Form, HandlerResult, RequestContext, Routes, encode};
use crate::seats::{ANY_OFFICER, paths};

const SHOWN: usize = 25;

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
    groups: Vec<(GroupId, Group)>,
    next: Requests<'a>,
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

async fn page(ctx: &RequestContext, form: Form, id: CourseId) -> HandlerResult {
    let present = |course: &Course| (course.title.clone(), course.description.clone());
    let (title, description) = read(ctx, |round, _| access::course(ctx, round, id).map(present)).await?;
    let form = &form
        .with("title", title)
        .with("department", description.department)
        .with("prerequisites", description.prerequisites.join(", "));
    let mut overview = read(ctx, |round, _| {
        let course = access::course(ctx, round, id)?;
        let views = round.pending(Some(course)).take(SHOWN).map(|request| RequestView::of(round, request)).collect();
        Ok(Overview {
            ctx,
            form,
            id,
            code: encode(&course.code),
            label: courses::label(course),
            demand: round.demand(course),
            groups: course.groups.iter().map(|group| (*group, round.groups()[*group].clone())).collect(),
            next: Requests { ctx, label: "seats-up-next", views },
        })
    })
    .await?;
    request_view::load_applicants(ctx, &mut overview.next.views).await?;
    ctx.form_page(&overview, form)
}

async fn show(ctx: RequestContext, Path((_, id)): Path<(String, CourseId)>) -> HandlerResult {
    page(&ctx, Form::blank(&ctx), id).await
}

async fn edit(ctx: RequestContext, Path((_, id)): Path<(String, CourseId)>, form: Form) -> HandlerResult {
    match async { courses::edit(&ctx, form.write_ctx, id, form.parse()?).await }.await {
        Ok(()) => ctx.done(&paths::course(&ctx, id), "saved"),
        Err(error) => page(&ctx, form.refused(error)?, id).await,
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
    match courses::edit_group(&ctx, form.write_ctx, courses::GroupEdit { group, seats, ..Default::default() }).await {
        Ok(()) if allocation => ctx.done(&ctx.path("/allocation"), "saved"),
        Ok(()) => ctx.done(&paths::course(&ctx, id), "saved"),
        Err(error) => page(&ctx, form.refused(error)?, id).await,
    }
}

async fn close(ctx: RequestContext, Path((_, id)): Path<(String, CourseId)>, form: Form) -> HandlerResult {
    match courses::close(&ctx, form.write_ctx, id).await {
        Ok(()) => ctx.done(&paths::course(&ctx, id), "saved"),
        Err(error) => page(&ctx, form.refused(error)?, id).await,
    }
}
