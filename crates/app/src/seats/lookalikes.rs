//! Typed documents that differ only in their hyphens, and so may be one student who is taken for two.

use std::collections::{BTreeSet, HashMap};

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Request, RequestId, StudentKey};
use ventanilla_sheets::words::Message;

use super::access::Reach;
use super::notes;
use crate::{AppResult, Context};

/// A longer document is tried with one hyphen at most.
const MAX_CHARS_FOR_TWO: usize = 12;

/// The keys that the same document would have with its hyphens elsewhere.
pub(super) fn other_keys(ctx: &Context, document: &PersonId) -> Vec<StudentKey> {
    let letters: Vec<char> = PersonId::unpunctuated(document.as_str()).chars().collect();
    let with_hyphens = |first: usize, second: usize| {
        let parts = [&letters[..first], &letters[first..second], &letters[second..]];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()).map(String::from_iter)).join("-")
    };
    let firsts = 0..if letters.len() > MAX_CHARS_FOR_TWO { 1 } else { letters.len() };
    let spellings = firsts.flat_map(|first| {
        (first + usize::from(first > 0)..letters.len()).map(move |second| with_hyphens(first, second))
    });
    spellings
        .map(PersonId::from)
        .filter(|other| other != document)
        .map(|other| notes::student_key(ctx, &other))
        .collect()
}

/// Each pair of live requests whose documents are so alike.
pub async fn pairs(ctx: &Context) -> AppResult<Vec<[RequestId; 2]>> {
    let noted: HashMap<i64, RequestId> = notes::all(ctx, notes::LOOKALIKE).await?;
    super::read(ctx, |round, _| {
        let live = |id: RequestId| {
            round.requests_of(round.request(id)?.student).find(|it| it.status.is_live()).map(Request::id)
        };
        let pairs = noted.iter().filter_map(|(later, earlier)| Some([live(*earlier)?, live(*later as RequestId)?]));
        Ok(Vec::from_iter(BTreeSet::from_iter(pairs)))
    })
    .await
}

/// A live request, among the caller's courses, of a student who may be this one's.
pub async fn of(ctx: &Context, request: RequestId) -> AppResult<Option<RequestId>> {
    let keys = other_keys(ctx, &notes::applicant(ctx, request).await?.document);
    super::read(ctx, |round, _| {
        let mut theirs = keys.iter().flat_map(|key| round.requests_of(*key));
        Ok(theirs.find(|it| it.status.is_live() && Reach::of(ctx).covers(&round.courses()[it.course])).map(Request::id))
    })
    .await
}

pub fn warning([one, other]: [RequestId; 2]) -> Message {
    Message::new("seats-lookalikes").with("one", one).with("other", other)
}
