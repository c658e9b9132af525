//! What is kept beside a round's ledger, so that it can be erased. Any of it may be missing.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ventanilla_files::seats::allocation::tier_by;
use ventanilla_rules::seats::round::{Figures, RequestId, StudentKey};
use ventanilla_rules::{Decimal, PersonId};
use ventanilla_store::{Tx, details, places};

use crate::seats::profile::RoundProfile;
use crate::{AppError, AppResult, Context};

/// An [`Applicant`], by request.
pub const APPLICANT: &str = "applicant";

/// Where to write about a request, by request.
pub const EMAIL: &str = "email";

/// Why the office denied a request, held it or took its seat back, by request. The student reads it.
pub const ANSWER: &str = "answer";

/// The reason that staff gave for an event, by the event's number.
pub const REMARK: &str = "remark";

/// The courses that a student has passed, by [`item_of`] the student.
pub const PASSED: &str = "passed";

/// A [`Teacher`](super::setup::teachers::Teacher), by group.
pub const TEACHER: &str = "teacher";

/// A [`RowNote`](super::uploads::set_aside::RowNote), by a hash of its row.
pub const ROW: &str = "row";

/// A list of [`Document`](super::documents::Document)s, by request.
pub const DOCUMENTS: &str = "documents";
/// A list of [`OfficeNote`](super::office_notes::OfficeNote)s, by request.
pub const OFFICE_NOTES: &str = "office-notes";
/// By request, an earlier one whose document differs from its own only in punctuation.
pub const LOOKALIKE: &str = "lookalike";
/// The steps that undo the last import, in order.
pub const UNDO: &str = "undo";

/// The longest answer or roster value that is kept.
pub const MAX_VALUE_CHARS: usize = 2_000;

/// Headings or questions, each with its value.
pub type Values = Vec<(String, String)>;

/// Who filed a request, and why. All empty once they have been erased.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Applicant {
    pub document: PersonId,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub reason: String,
    /// To the office's questions, or in the other columns of an imported form.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Values,
    /// What an imported row said, if the roster said otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typed_pappi: Option<Decimal>,
    /// The one that was asked for, of a cross-listed course's codes.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub code: String,
    /// A hash of the row that it was last imported from.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub imported: String,
}

/// What the roster says of a student besides their name and their address.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RosterFacts {
    #[serde(flatten)]
    pub figures: Figures,
    /// Their row was blank there. They count as first-term, unless a request gives figures and the office confirms them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_no_figures: bool,
    /// In its other columns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Values,
}

impl RosterFacts {
    pub fn given(&self) -> Option<Figures> {
        (!self.has_no_figures).then_some(self.figures)
    }

    /// The figures that count for a request which says `typed`.
    pub fn overrule(&self, typed: Figures, profile: &RoundProfile) -> Figures {
        let figures = profile.figure_values(&profile.tiers, self.figures);
        let tier = tier_by(&profile.tiers, pairs(&self.values).chain(pairs(&figures)), self.figures.tier);
        Figures { tier, ..self.given().unwrap_or(typed) }
    }
}

pub fn pairs(values: &Values) -> impl Iterator<Item = (&str, &str)> + Clone {
    values.iter().map(|(title, value)| (title.as_str(), value.as_str()))
}

/// Every note of one kind, by its item.
pub async fn all<T: DeserializeOwned + Send>(ctx: &Context, kind: &str) -> AppResult<HashMap<i64, T>> {
    let mut all = HashMap::new();
    details::each(&ctx.app.store, ctx.place().id, kind, |item, note| drop(all.insert(item, note))).await?;
    Ok(all)
}

/// The item under which a note about a student is kept.
pub fn item_of(student: StudentKey) -> i64 {
    student.cast_signed()
}

pub async fn applicant(ctx: &Context, request: RequestId) -> AppResult<Applicant> {
    Ok(details::get(&ctx.app.store, ctx.place().id, APPLICANT, request.into()).await?.unwrap_or_default())
}

/// Locks the round, and gives the person under whom more may be kept about a request. Nothing may if they were erased.
pub(crate) async fn lock_owner(ctx: &Context, tx: &mut Tx, request: RequestId) -> AppResult<PersonId> {
    places::lock(tx, ctx.place().id).await?;
    let applicant: Option<Applicant> = details::get(tx, ctx.place().id, APPLICANT, request.into()).await?;
    applicant.map(|applicant| applicant.document).ok_or_else(AppError::not_found)
}

pub async fn applicants(ctx: &Context, requests: Vec<i64>) -> AppResult<HashMap<i64, Applicant>> {
    Ok(details::many(&ctx.app.store, ctx.place().id, APPLICANT, requests).await?)
}

pub async fn answer(ctx: &Context, request: RequestId) -> AppResult<Option<String>> {
    Ok(details::get(&ctx.app.store, ctx.place().id, ANSWER, request.into())
        .await?
        .filter(|answer: &String| !answer.is_empty()))
}

pub async fn email(ctx: &Context, request: RequestId) -> AppResult<Option<String>> {
    Ok(details::get(&ctx.app.store, ctx.place().id, EMAIL, request.into()).await?)
}

/// What stands for a document in the ledger.
pub fn student_key(ctx: &Context, document: &PersonId) -> StudentKey {
    ctx.app.signer.pseudonym(ctx.place().id, document)
}
