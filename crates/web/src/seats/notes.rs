//! What is kept beside a round's ledger, so that it can be erased. Any of it may be missing.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ventanilla_rules::seats::round::{RequestId, StudentKey};
use ventanilla_store::details;

use crate::http::{Trouble, Visit};

/// An [`Applicant`], by request.
pub(super) const APPLICANT: &str = "applicant";

/// Where to write about a request, by request.
pub(super) const EMAIL: &str = "email";

/// Why the office denied a request or took its seat back, by request. The student reads it.
pub(super) const ANSWER: &str = "answer";

/// The reason that staff gave for an event, by the event's number.
pub(super) const REMARK: &str = "remark";

/// Who filed a request, and why. All empty once they have been erased.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Applicant {
    pub(super) document: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) name: String,
    pub(super) reason: String,
}

pub(super) async fn applicant(visit: &Visit, request: RequestId) -> Result<Applicant, Trouble> {
    Ok(details::get(&visit.app.store, visit.place().id, APPLICANT, request.into()).await?.unwrap_or_default())
}

pub(super) async fn applicants(visit: &Visit, requests: Vec<i64>) -> Result<HashMap<i64, Applicant>, Trouble> {
    Ok(details::many(&visit.app.store, visit.place().id, APPLICANT, requests).await?)
}

pub(super) async fn answer(visit: &Visit, request: RequestId) -> Result<Option<String>, Trouble> {
    Ok(details::get(&visit.app.store, visit.place().id, ANSWER, request.into()).await?)
}

/// What stands for a document in the ledger.
pub(super) fn student_key(visit: &Visit, document: &str) -> StudentKey {
    visit.app.seal.pseudonym(visit.place().id, document)
}
