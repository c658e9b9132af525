//! Uploading a round's files.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::AppError;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::uploads::{self, Choices, Topic, Withdrawals};

use crate::http::{EmptyBody, Form, HandlerResult, JsonBody, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).api(OFFICE, routes!(upload_round_file)).api(OFFICE, routes!(undo_import))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the form")]
struct RoundFile {
    #[schema(format = Binary)]
    file: String,
    /// Change nothing, and only say what the file would do.
    preview: Option<bool>,
    /// Remove nothing that the file leaves out.
    only_adds: Option<bool>,
    /// Store again the people whose data was erased. Their rows are otherwise left out.
    readmit_erased: Option<bool>,
    /// The office has checked the figures in a file of requests. They are otherwise unverified.
    confirm_figures: Option<bool>,
    /// Withdraw all the requests that are `gone`, or none. If left out, only those whose answers name another course.
    withdraw_gone: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct SortedRows {
    new: usize,
    unchanged: usize,
    changed: usize,
    /// What is wrong with the rows that are set aside, each with its cell.
    faults: Vec<String>,
    warnings: Vec<String>,
    /// By each text of prerequisites, how it was understood.
    prerequisites: BTreeMap<String, String>,
    /// The imported requests that this export no longer has, and those of them that it withdraws.
    gone: Vec<u32>,
    withdrawn: Vec<u32>,
}

/// Undo the last upload. It is refused with 409 once anything rests on it.
#[utoipa::path(post, path = "/api/v1/rounds/{slug}/undo", responses((status = 204)))]
async fn undo_import(ctx: RequestContext, JsonBody(_, write_ctx): JsonBody<EmptyBody>) -> HandlerResult<StatusCode> {
    uploads::undo::undo(&ctx, write_ctx, None).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Upload a file. The topic is `groups`, `roster`, `requests`, `timetables` or `passed`. Faulty rows are set aside.
#[utoipa::path(
    post,
    path = "/api/v1/rounds/{slug}/files/{topic}",
    request_body(content = RoundFile, content_type = "multipart/form-data"),
    responses((status = 200, body = SortedRows))
)]
async fn upload_round_file(
    ctx: RequestContext,
    Path((_, topic)): Path<(String, String)>,
    form: Form,
) -> HandlerResult<Json<SortedRows>> {
    let topic = Topic::named(&topic).ok_or_else(AppError::not_found)?;
    let (only_adds, readmits_erased) = (form.flag("only_adds"), form.flag("readmit_erased"));
    let withdrawals = match form.value("withdraw_gone") {
        "" => Withdrawals::Moved,
        _ if form.flag("withdraw_gone") => Withdrawals::All,
        _ => Withdrawals::Chosen(Default::default()),
    };
    let choices = Choices {
        only_adds,
        readmits_erased,
        confirms_figures: form.flag("confirm_figures"),
        withdrawals,
        ..Choices::default()
    };
    let preview = uploads::preview(&ctx, topic, form.upload("file")?, choices).await?;
    if !preview.refusals.is_empty() {
        return Err(AppError::from(preview.refusals).into());
    }
    let rows = SortedRows {
        new: preview.new.count,
        unchanged: preview.unchanged,
        changed: preview.changed.count,
        faults: preview.faults().iter().map(|problem| problem.summary(ctx.words)).collect(),
        warnings: preview
            .wrong_file
            .iter()
            .chain(&preview.questions)
            .chain(&preview.warnings)
            .map(|warning| ctx.say(warning))
            .collect(),
        prerequisites: preview.prerequisites.clone(),
        gone: preview.gone.iter().map(|gone| gone.id).collect(),
        withdrawn: preview.gone.iter().filter(|gone| gone.is_withdrawn).map(|gone| gone.id).collect(),
    };
    if !form.flag("preview") {
        preview.apply(&ctx, form.write_ctx).await?;
    }
    Ok(Json(rows))
}
