//! A request's documents, as its student's page and the office's list them.

use axum::extract::Path;
use serde::Deserialize;
use ventanilla_app::AppResult;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::documents::{self, DocumentState, Filed};
use ventanilla_app::seats::profile::RoundProfile;
use ventanilla_app::seats::request_view::RequestView;
use ventanilla_app::seats::{access, read};
use ventanilla_rules::seats::round::{Lack, RequestId, Status};

use crate::http::{HandlerResult, RequestContext, Routes, download};
use crate::seats::ANY_OFFICER;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/requests/{id}/documents/{index}/{file}", ANY_OFFICER, fetch)
}

/// A document that was sent, or one that could be.
pub(super) struct Slot {
    /// Empty for one that answers no question.
    pub(super) question: String,
    pub(super) title: String,
    pub(super) is_required: bool,
    pub(super) filed: Option<Filed>,
}

impl Slot {
    /// With `is_open`, those that could be sent too: one for each question, and one for anything else that is lacking.
    pub(super) async fn all(ctx: &RequestContext, view: &RequestView, is_open: bool) -> AppResult<Vec<Self>> {
        let (profile, mut filed) = (RoundProfile::of(ctx)?, documents::of(ctx, view.id).await?);
        let asked =
            profile.questions.iter().filter(|question| question.is_document()).map(|question| question.text.clone());
        let lacks_more =
            view.status == Status::Held || view.missing.iter().any(|lack| !matches!(lack, Lack::Document(_)));
        let mut questions = Vec::from_iter(asked.chain(lacks_more.then(String::new)).filter(|_| is_open));
        questions.extend(Vec::from_iter(
            filed.iter().map(|it| it.document.question.clone()).filter(|it| !questions.contains(it)),
        ));
        let slot = |question: String| Self {
            title: documents::title(ctx, &question),
            is_required: profile.required_documents().any(|text| text == question),
            filed: filed.iter().position(|it| it.document.question == question).map(|at| filed.remove(at)),
            question,
        };
        Ok(questions.into_iter().map(slot).collect())
    }

    /// Whether the office asks for it, and has none that will do.
    pub(super) fn is_wanted(&self) -> bool {
        self.is(DocumentState::Rejected) || self.filed.is_none() && !self.question.is_empty()
    }

    pub(super) fn is(&self, state: DocumentState) -> bool {
        self.filed.as_ref().is_some_and(|filed| filed.document.state == state)
    }
}

#[derive(Deserialize)]
pub(super) struct FileAddress {
    pub(super) index: usize,
    pub(super) file: i64,
}

async fn fetch(
    ctx: RequestContext,
    Path((_, id, index, file)): Path<(String, RequestId, usize, i64)>,
) -> HandlerResult {
    read(&ctx, |round, _| access::request(&ctx, round, id).map(drop)).await?;
    download(documents::download(&ctx, id, index, file).await)
}
