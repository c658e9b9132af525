//! What is kept beside a round's ledger, so that it can be erased. Any of it may be missing.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{RequestId, StudentKey};
use ventanilla_store::details;

use crate::{AppResult, Context};

/// An [`Applicant`], by request.
pub const APPLICANT: &str = "applicant";

/// Where to write about a request, by request.
pub const EMAIL: &str = "email";

/// Why the office denied a request or took its seat back, by request. The student reads it.
pub const ANSWER: &str = "answer";

/// The reason that staff gave for an event, by the event's number.
pub const REMARK: &str = "remark";

/// Who filed a request, and why. All empty once they have been erased.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Applicant {
    pub document: PersonId,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub reason: String,
}

pub async fn applicant(ctx: &Context, request: RequestId) -> AppResult<Applicant> {
    Ok(details::get(&ctx.app.store, ctx.place().id, APPLICANT, request.into()).await?.unwrap_or_default())
}

pub async fn applicants(ctx: &Context, requests: Vec<i64>) -> AppResult<HashMap<i64, Applicant>> {
    Ok(details::many(&ctx.app.store, ctx.place().id, APPLICANT, requests).await?)
}

pub async fn answer(ctx: &Context, request: RequestId) -> AppResult<Option<String>> {
    Ok(details::get(&ctx.app.store, ctx.place().id, ANSWER, request.into()).await?)
}

/// What stands for a document in the ledger.
pub fn student_key(ctx: &Context, document: &PersonId) -> StudentKey {
    ctx.app.signer.pseudonym(ctx.place().id, document)
}
