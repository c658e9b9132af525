//! Uploading a round's files.

use axum::Json;
use axum::extract::Path;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::AppError;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::uploads::Choices;
use ventanilla_app::seats::uploads::{self, Topic};

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).api(OFFICE, routes!(upload_round_file))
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
}

#[derive(Serialize, ToSchema)]
struct SortedRows {
    new: usize,
    unchanged: usize,
    changed: usize,
    /// What is wrong with the rows that are set aside, each with its cell.
    faults: Vec<String>,
    warnings: Vec<String>,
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
    let choices = Choices { only_adds, readmits_erased, ..Choices::default() };
    let preview = uploads::preview(&ctx, topic, form.upload("file")?, choices).await?;
    if !preview.refusals.is_empty() {
        return Err(AppError::from(preview.refusals).into());
    }
    let rows = SortedRows {
        new: preview.new.count,
        unchanged: preview.unchanged,
        changed: preview.changed.count,
        faults: preview.faulty.iter().flat_map(|row| &row.problems).map(|problem| problem.summary(ctx.words)).collect(),
        warnings: preview.wrong_file.iter().chain(&preview.warnings).map(|warning| ctx.say(warning)).collect(),
    };
    if !form.flag("preview") {
        preview.apply(&ctx, form.write_ctx).await?;
    }
    Ok(Json(rows))
}
