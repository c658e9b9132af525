//! One group of a course: its seats, its meetings and its teacher.

use askama::Template;
use axum::extract::Path;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::setup::courses::{self, GroupEdit};
use ventanilla_app::seats::setup::teachers::{self, GroupView};
use ventanilla_app::seats::{access, read};
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::seats::allocation::{dates, meetings};
use ventanilla_rules::seats::allocation::Dates;
use ventanilla_rules::seats::round::GroupId;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::{ANY_OFFICER, paths};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/groups/{id}", ANY_OFFICER, show).post(
        "/seats/{slug}/groups/{id}",
        ANY_OFFICER,
        save,
    )
}

#[derive(Template)]
#[template(path = "seats/group.html")]
struct GroupPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    view: GroupView,
}

async fn find(ctx: &RequestContext, id: GroupId) -> AppResult<GroupView> {
    let view = teachers::find(ctx, id).await?.ok_or_else(AppError::not_found)?;
    read(ctx, |round, _| access::course(ctx, round, view.course_id).map(drop)).await?;
    Ok(view)
}

pub(super) fn filled(ctx: &RequestContext, view: &GroupView) -> Form {
    let plan = &view.group.plan;
    // Dates that differ from one meeting to another are written among them.
    let (shared, own) = (plan.timetable.dates(), &plan.timetable);
    let shown = shared.map_or_else(|| own.clone(), |_| own.during(Dates::ALWAYS));
    let [starts, ends] = shared.unwrap_or_default().ends().map(|day| day.map(dates::describe).unwrap_or_default());
    Form::blank(ctx)
        .with("seats", plan.seats.map(|seats| seats.to_string()).unwrap_or_default())
        .with("no_limit", plan.seats.is_none())
        .with("meetings", meetings::describe(&shown, ctx.words))
        .with("activity", &plan.activity)
        .with("starts", starts)
        .with("ends", ends)
        .with("teacher", &view.teacher.name)
        .with("teacher_email", &view.teacher.email)
        .editing(courses::group_version(plan, &view.teacher))
}

/// The group's page, for a form of its own or for one that changed only its seats.
pub(super) async fn refused(ctx: &RequestContext, id: GroupId, form: Form, error: AppError) -> HandlerResult {
    let view = find(ctx, id).await?;
    let form = form.refused_edit(error, filled(ctx, &view))?;
    ctx.form_page(&GroupPage { ctx, form: &form, view }, &form)
}

async fn show(ctx: RequestContext, Path((_, id)): Path<(String, GroupId)>) -> HandlerResult {
    let view = find(&ctx, id).await?;
    let form = filled(&ctx, &view);
    ctx.form_page(&GroupPage { ctx: &ctx, form: &form, view }, &form)
}

async fn save(ctx: RequestContext, Path((_, id)): Path<(String, GroupId)>, form: Form) -> HandlerResult {
    let view = find(&ctx, id).await?;
    if form.value("action") == "relink" {
        teachers::relink(&ctx, form.write_ctx, id).await?;
        return ctx.done(&paths::group(&ctx, id), "seats-teacher-relinked");
    }
    let edited = async {
        courses::edit_group(&ctx, form.write_ctx, form.seen(), GroupEdit { group: id, ..form.parse()? }).await
    };
    match edited.await {
        Ok(()) => ctx.done(&paths::course(&ctx, view.course_id), "saved"),
        Err(error) => refused(&ctx, id, form, error).await,
    }
}
