//! What students attach to a request, and what the office makes of it.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::round::{Request, RequestId, Round};
use ventanilla_sheets::words::Message;
use ventanilla_store::sql::Db;
use ventanilla_store::{Tx, WriteContext, details, named_enum};

use super::{notes, screening};
use crate::attachments::{self, Attaching, Attachment, Matter};
use crate::export::Export;
use crate::seats::profile::RoundProfile;
use crate::{AppError, AppResult, Context, Upload};

/// The files sent for one question. With no question, they back something else that the request lacks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Document {
    pub question: String,
    pub state: DocumentState,
    /// Why it was rejected. The student reads it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

named_enum! {
    pub enum DocumentState {
        Sent = "sent",
        Accepted = "accepted",
        Rejected = "rejected",
    }
}

/// A document, with its index among its request's.
pub struct Filed {
    pub index: usize,
    pub document: Document,
    pub files: Vec<Attachment>,
}

pub fn title(ctx: &Context, question: &str) -> String {
    if question.is_empty() { ctx.t("seats-other-document").to_string() } else { question.to_owned() }
}

impl Document {
    pub fn rejection(&self, ctx: &Context) -> Option<Message> {
        let message = || {
            Message::new("seats-document-why").with("document", title(ctx, &self.question)).with("reason", &self.reason)
        };
        (self.state == DocumentState::Rejected).then(message)
    }
}

fn matter(ctx: &Context, request: RequestId, index: usize) -> Matter {
    Matter::new(ctx.place().id, &format!("request/{request}"), index as i64)
}

pub(crate) async fn list<'a>(ctx: &Context, db: impl Into<Db<'a>>, request: RequestId) -> AppResult<Vec<Document>> {
    Ok(details::get(db, ctx.place().id, notes::DOCUMENTS, request.into()).await?.unwrap_or_default())
}

pub async fn of(ctx: &Context, request: RequestId) -> AppResult<Vec<Filed>> {
    let mut all = Vec::new();
    for (index, document) in list(ctx, &ctx.app.store, request).await?.into_iter().enumerate() {
        all.push(Filed { index, document, files: matter(ctx, request, index).files(&ctx.app.store).await? });
    }
    Ok(all)
}

/// The requests with a document that no officer has looked at.
pub async fn unreviewed(ctx: &Context) -> AppResult<HashSet<RequestId>> {
    let all: HashMap<i64, Vec<Document>> = notes::all(ctx, notes::DOCUMENTS).await?;
    let waiting = all.into_iter().filter(|(_, documents)| documents.iter().any(|it| it.state == DocumentState::Sent));
    Ok(waiting.map(|(request, _)| request as RequestId).collect())
}

/// The caller must have been let in to the request.
pub async fn download(ctx: &Context, request: RequestId, index: usize, file: i64) -> AppResult<Export> {
    matter(ctx, request, index).download(ctx, file, None).await
}

/// Files that have been checked, with the question that each answers.
#[derive(Default)]
pub(super) struct Delivery {
    files: Attaching,
    questions: Vec<String>,
}

impl Delivery {
    pub(super) async fn new(ctx: &Context, sent: Vec<(String, Upload)>) -> AppResult<Self> {
        let profile = RoundProfile::of(ctx)?;
        let is_asked =
            |text: &str| text.is_empty() || profile.questions.iter().any(|it| it.is_document() && it.text == text);
        if !sent.iter().all(|(question, _)| is_asked(question)) {
            return Err(AppError::field("question", Message::new("seats-no-such-document")));
        }
        let (questions, uploads) = sent.into_iter().unzip();
        Ok(Self { files: Attaching::new(ctx, uploads).await?, questions })
    }

    /// Files that were rejected make way for the new ones. With `is_first`, this is a repeat if the request has any.
    pub(super) async fn store(
        mut self,
        ctx: &Context,
        write_ctx: WriteContext,
        request: RequestId,
        is_first: bool,
    ) -> AppResult<()> {
        if self.files.is_empty() {
            return Ok(());
        }
        let store = async |tx: &mut Tx| {
            let owner = notes::lock_owner(ctx, tx, request).await?;
            let mut documents = list(ctx, &mut *tx, request).await?;
            if is_first && !documents.is_empty() {
                return Ok(());
            }
            for same in self.questions.chunk_by(|one, next| one == next) {
                let sent = Document { question: same[0].clone(), state: DocumentState::Sent, reason: String::new() };
                let index = documents.iter().position(|it| it.question == sent.question).unwrap_or(documents.len());
                let matter = matter(ctx, request, index);
                match documents.get_mut(index).map(|old| std::mem::replace(old, sent.clone()).state) {
                    None => documents.push(sent),
                    Some(DocumentState::Accepted) if !sent.question.is_empty() => {
                        return Err(AppError::conflict(Message::new("seats-document-is-accepted")));
                    }
                    Some(DocumentState::Rejected) => {
                        for file in matter.files(&mut *tx).await? {
                            matter.remove(tx, &file).await?;
                        }
                    }
                    Some(_) => {}
                }
                self.files.take_first(same.len()).store(tx, &matter, &owner, write_ctx.actor).await?;
            }
            Ok(details::put(tx, ctx.place().id, (notes::DOCUMENTS, request.into()), Some(&owner), &documents).await?)
        };
        ctx.app.store.idempotent(write_ctx, store).await
    }
}

/// Whether the request may still be added to.
pub fn is_open(round: &Round, request: &Request, now: Moment) -> bool {
    request.status.is_in_line() && !round.has_ended(now)
}

pub(super) async fn must_be_open(ctx: &Context, id: RequestId) -> AppResult<()> {
    let is_open =
        super::read(ctx, |round, now| Ok(round.request(id).is_some_and(|it| is_open(round, it, now)))).await?;
    if is_open { Ok(()) } else { Err(AppError::conflict(Message::new("seats-refused-status"))) }
}

/// The caller must have been let in to the request.
pub async fn attach(
    ctx: &Context,
    write_ctx: WriteContext,
    request: RequestId,
    question: &str,
    files: Vec<Upload>,
) -> AppResult<()> {
    if files.is_empty() {
        return Err(AppError::field(attachments::FIELD, Message::new("field-no-file")));
    }
    must_be_open(ctx, request).await?;
    let sent = files.into_iter().map(|file| (question.to_owned(), file)).collect();
    Delivery::new(ctx, sent).await?.store(ctx, write_ctx, request, false).await
}

/// Accepts the document for a question, or rejects it with a `reason`. An officer may accept one that came on paper.
pub(super) async fn review(
    ctx: &Context,
    write_ctx: WriteContext,
    request: RequestId,
    question: &str,
    reason: Option<String>,
) -> AppResult<()> {
    let is_required = RoundProfile::of(ctx)?.required_documents().any(|text| text == question);
    let state = if reason.is_some() { DocumentState::Rejected } else { DocumentState::Accepted };
    let review = async |tx: &mut Tx| {
        let owner = notes::lock_owner(ctx, tx, request).await?;
        let mut documents = list(ctx, &mut *tx, request).await?;
        let reviewed = Document { question: question.to_owned(), state, reason: reason.unwrap_or_default() };
        match documents.iter_mut().find(|it| it.question == question) {
            Some(document) => *document = reviewed,
            None if is_required => documents.push(reviewed),
            None => return Err(AppError::field("column", Message::new("seats-no-such-document"))),
        }
        Ok(details::put(tx, ctx.place().id, (notes::DOCUMENTS, request.into()), Some(&owner), &documents).await?)
    };
    ctx.app.store.idempotent(write_ctx, review).await?;
    screening::rescreen_one(ctx, request, state == DocumentState::Rejected).await
}
