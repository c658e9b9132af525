//! Finding requests by student, course and status.

use std::collections::HashSet;

use serde::Deserialize;
use utoipa::IntoParams;
use ventanilla_files::table::fold;
use ventanilla_rules::seats::round::{Request, Round};
use ventanilla_store::details;

use super::card::{self, Card};
use super::notes::{self, Applicant};
use crate::http::{Trouble, Visit};

pub(super) const PAGE: usize = 50;

/// What may be searched for besides a status.
pub(super) const FLAGS: [&str; 3] = ["unverified", "flagged", "exception"];

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub(super) struct RequestSearch {
    /// Part of a name or a document, or a request's number.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) q: Option<String>,
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) course: Option<String>,
    /// A status, or `unverified`, `flagged` (a repeat) or `exception` (served out of order).
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub(super) status: Option<String>,
    /// How many to skip. Up to 50 are given.
    pub(super) skip: Option<usize>,
}

/// How many requests match, and one page of them.
pub(super) async fn find(visit: &Visit, search: &RequestSearch) -> Result<(usize, Vec<Card>), Trouble> {
    let named = match search.q.as_deref().map(str::trim) {
        Some(text) => Some(matching(visit, text).await?),
        None => None,
    };
    let (total, mut cards) = super::read(visit, |round, _| {
        let course = search.course.as_ref().map(|code| round.course(code).map(|course| course.id));
        let is_wanted = |request: &&Request| {
            course.is_none_or(|course| course == Some(request.course))
                && named.as_ref().is_none_or(|named| named.contains(&request.id().into()))
                && search.status.as_ref().is_none_or(|status| has_status(round, request, status))
        };
        let mut found: Vec<&Request> = round.requests().iter().filter(is_wanted).collect();
        Round::sort(&mut found);
        let page = found.iter().skip(search.skip.unwrap_or(0)).take(PAGE);
        Ok((found.len(), page.map(|request| Card::of(round, request)).collect::<Vec<_>>()))
    })
    .await?;
    card::name_all(visit, &mut cards).await?;
    Ok((total, cards))
}

fn has_status(round: &Round, request: &Request, status: &str) -> bool {
    match status {
        "unverified" => request.figures.unverified && request.status.is_in_line(),
        "flagged" => request.status.is_live() && round.repeats_of(request).next().is_some(),
        "exception" => request.exception,
        _ => card::status_name(request.status) == status,
    }
}

async fn matching(visit: &Visit, text: &str) -> Result<HashSet<i64>, Trouble> {
    let (document, name) = (text.replace(['.', ' '], "").to_lowercase(), fold(text));
    let mut found = HashSet::from_iter(text.trim_start_matches('#').parse().ok());
    let note = |id, applicant: Applicant| {
        let has_name = || {
            let theirs = fold(&applicant.name);
            name.split(' ').all(|word| !word.is_empty() && theirs.contains(word))
        };
        if applicant.document.to_lowercase().contains(&document) || has_name() {
            found.insert(id);
        }
    };
    details::each(&visit.app.store, visit.place().id, notes::APPLICANT, note).await?;
    Ok(found)
}
