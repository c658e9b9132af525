//! The receipts that a visitor brings along when they ask for another course.
//!
//! With no roster nobody signs in, and a typed document proves nothing. These keys are the only ground for filling in
//! someone's figures, or for telling them what else they have asked for.

use serde::Deserialize;
use ventanilla_rules::seats::allocation::MAX_REQUESTS;
use ventanilla_rules::seats::round::{Request, RequestId, Round};

use crate::http::Visit;
use crate::seats::card;

/// `7-KEY.3-KEY`, latest first.
#[derive(Deserialize)]
pub(super) struct Trail {
    #[serde(default)]
    pub(super) after: String,
}

/// The requests that the keys open, latest first. A key that opens nothing, such as a replaced one, is passed over.
pub(super) fn follow<'r>(visit: &Visit, round: &'r Round, trail: &str) -> Vec<&'r Request> {
    let open = |receipt: &str| {
        let (id, key) = receipt.split_once('-')?;
        round.request(id.parse().ok()?).filter(|request| card::opens(visit, request, key))
    };
    trail.split('.').take(MAX_REQUESTS).filter_map(open).collect()
}

/// The trail with one more receipt, and without those of any other document: a phone may be lent to a friend.
pub(super) fn extend(visit: &Visit, round: &Round, trail: &str, latest: RequestId) -> String {
    let Some(latest) = round.request(latest) else { return String::new() };
    let mut earlier = follow(visit, round, trail);
    earlier.retain(|other| other.student == latest.student && other.id() != latest.id());
    let receipt = |request: &Request| format!("{}-{}", request.id(), card::key(visit, request.id(), request.relinked));
    [latest].into_iter().chain(earlier).take(MAX_REQUESTS).map(receipt).collect::<Vec<_>>().join(".")
}
