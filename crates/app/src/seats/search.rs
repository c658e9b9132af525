//! Finding requests by student, course and status.

use std::collections::HashSet;

use serde::Deserialize;
use utoipa::IntoParams;
use ventanilla_files::table::fold;
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Request, Round};
use ventanilla_store::details;

use super::notes::{self, Applicant};
use super::request_view::{self, RequestView};
use crate::{AppResult, Context};

pub const PAGE: usize = 50;

/// What may be searched for besides a status.
pub const FLAGS: [&str; 3] = ["unverified", "flagged", "exception"];

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct RequestSearch {
    /// Part of a name or a document, or a request's number.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub q: Option<String>,
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub course: Option<String>,
    /// A status, or `unverified`, `flagged` (a repeat) or `exception` (served out of order).
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub status: Option<String>,
    /// How many to skip. Up to 50 are given.
    pub skip: Option<usize>,
}

/// How many requests match, and one page of them.
pub async fn find(ctx: &Context, search: &RequestSearch) -> AppResult<(usize, Vec<RequestView>)> {
    let named = match search.q.as_deref().map(str::trim) {
        Some(text) => Some(matching(ctx, text).await?),
        None => None,
    };
    let (total, mut views) = super::read(ctx, |round, _| {
        let course = search.course.as_ref().map(|code| round.course(code).map(|course| course.id));
        let is_wanted = |request: &&Request| {
            course.is_none_or(|course| course == Some(request.course))
                && named.as_ref().is_none_or(|named| named.contains(&request.id().into()))
                && search.status.as_ref().is_none_or(|status| has_status(round, request, status))
        };
        let mut found: Vec<&Request> = round.requests().iter().filter(is_wanted).collect();
        Round::sort(&mut found);
        let page = found.iter().skip(search.skip.unwrap_or(0)).take(PAGE);
        Ok((found.len(), page.map(|request| RequestView::of(round, request)).collect::<Vec<_>>()))
    })
    .await?;
    request_view::load_applicants(ctx, &mut views).await?;
    Ok((total, views))
}

fn has_status(round: &Round, request: &Request, status: &str) -> bool {
    match status {
        "unverified" => request.figures.unverified && request.status.is_in_line(),
        "flagged" => request.status.is_live() && round.repeats_of(request).next().is_some(),
        "exception" => request.exception,
        _ => request_view::status_name(request.status) == status,
    }
}

async fn matching(ctx: &Context, text: &str) -> AppResult<HashSet<i64>> {
    let (document, name) = (PersonId::new(text), fold(text));
    let mut found = HashSet::from_iter(text.trim_start_matches('#').parse().ok());
    let note = |id, applicant: Applicant| {
        let has_name = || {
            let theirs = fold(&applicant.name);
            name.split(' ').all(|word| !word.is_empty() && theirs.contains(word))
        };
        if applicant.document.key().contains(document.key()) || has_name() {
            found.insert(id);
        }
    };
    details::each(&ctx.app.store, ctx.place().id, notes::APPLICANT, note).await?;
    Ok(found)
}
