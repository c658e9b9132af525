//! A request's documents and the office's notes. They are reviewed and added as actions on the request.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::documents::{self, Filed};
use ventanilla_app::seats::{access, office_notes, read};
use ventanilla_rules::seats::round::RequestId;

use crate::http::{Form, HandlerResult, RequestContext, Routes};
use crate::seats::OFFICE;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).api(OFFICE, routes!(list_documents)).api(OFFICE, routes!(attach_document)).attaching()
}

#[derive(Serialize, ToSchema)]
struct RequestPapers {
    #[schema(inline)]
    documents: Vec<RequestDocument>,
    /// The office's own, oldest first.
    notes: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct RequestDocument {
    /// Empty for one that answers none.
    question: String,
    /// `sent`, `accepted` or `rejected`.
    state: &'static str,
    reason: String,
    /// Where each file is fetched, with the same token.
    files: Vec<String>,
}

/// List a request's documents, and the office's notes on it.
#[utoipa::path(get, path = "/api/v1/rounds/{slug}/requests/{id}/documents", responses((status = 200, body = RequestPapers)))]
async fn list_documents(
    ctx: RequestContext,
    Path((_, id)): Path<(String, RequestId)>,
) -> HandlerResult<Json<RequestPapers>> {
    read(&ctx, |round, _| access::request(&ctx, round, id).map(drop)).await?;
    let listed = |Filed { index, document, files }| RequestDocument {
        question: document.question,
        state: document.state.name(),
        reason: document.reason,
        files: files.iter().map(|file| ctx.link(&format!("/requests/{id}/documents/{index}/{}", file.id))).collect(),
    };
    let notes = office_notes::of(&ctx, id).await?.into_iter().map(|note| note.text).collect();
    Ok(Json(RequestPapers { documents: documents::of(&ctx, id).await?.into_iter().map(listed).collect(), notes }))
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the form")]
struct NewDocument {
    #[schema(format = Binary)]
    attachment: String,
    /// As the round's form has it. Left out for a document that answers none.
    question: Option<String>,
}

/// Attach a PDF, JPEG or PNG to a request that is in line.
#[utoipa::path(
    post,
    path = "/api/v1/rounds/{slug}/requests/{id}/documents",
    request_body(content = NewDocument, content_type = "multipart/form-data"),
    responses((status = 204))
)]
async fn attach_document(
    ctx: RequestContext,
    Path((_, id)): Path<(String, RequestId)>,
    form: Form,
) -> HandlerResult<StatusCode> {
    documents::attach(&ctx, form.write_ctx, id, form.value("question"), form.attachments()?).await?;
    Ok(StatusCode::NO_CONTENT)
}
