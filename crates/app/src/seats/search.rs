//! Finding requests by student, answer, course and status.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use utoipa::IntoParams;
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Request, RequestId, Round, Status};
use ventanilla_sheets::words::Message;
use ventanilla_sheets::written::{fold, natural_key};
use ventanilla_store::details;
use ventanilla_store::people::members;

use super::access::Reach;
use super::documents;
use super::notes::{self, Applicant, RosterFacts, Values};
use super::request_view::{self, RequestView, STATUSES};
use crate::{AppError, AppResult, Context};

const PAGE: usize = 50;

/// What may be searched for besides a status.
pub const FLAGS: [&str; 7] = ["documents", "unverified", "flagged", "exception", "change", "waived", "stranded"];
/// The registrar's tasks, the seats that are entered, and both.
pub const REGISTRAR_LISTS: [&str; 3] = ["awaiting", "entered", "seat"];

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct RequestSearch {
    /// Part of a name, a document, an answer or a roster value, or a request's number.
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub q: Option<String>,
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub course: Option<String>,
    /// A status, or `documents` (to review), `unverified`, `flagged` (a repeat), `exception` (served out of order), `change` (of group), `waived`,
    /// `stranded` (its groups were removed), `awaiting` (the registrar), `entered`, or `seat` (granted or entered).
    #[serde(default, deserialize_with = "super::unless_blank")]
    pub status: Option<String>,
    /// How many to skip. Up to 50 are given.
    pub skip: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum SortOrder {
    Service,
    CourseAndGroup,
}

/// What a list of requests can be sorted by.
#[derive(Clone, Copy)]
pub enum SortBy {
    Student,
    Course,
    Pappi,
    Credits,
    Status,
    Number,
}

/// Sorts anything that is about a request. Ties keep their order.
pub async fn sort<T>(
    ctx: &Context,
    items: &mut [T],
    id: fn(&T) -> RequestId,
    by: SortBy,
    is_descending: bool,
) -> AppResult<()> {
    let mut names = HashMap::new();
    if let SortBy::Student = by {
        let note =
            |id, Applicant { name, document, .. }| drop(names.insert(id, natural_key(&format!("{name} {document}"))));
        details::each(&ctx.app.store, ctx.place().id, notes::APPLICANT, note).await?;
    }
    let round = super::snapshot(ctx).await?;
    let courses = Vec::from_iter(round.courses().iter().map(|course| natural_key(course.name())));
    let key = |item: &T| {
        let request = round.request(id(item))?;
        Some(match by {
            SortBy::Student => (None, names.get(&request.id().into())?.as_str()),
            SortBy::Course => (None, courses[request.course].as_str()),
            SortBy::Pappi => (request.figures.pappi(), ""),
            SortBy::Credits => (request.figures.credits().map(|credits| i64::from(credits).into()), ""),
            SortBy::Status => (None, request_view::status_name(request.status)),
            SortBy::Number => (Some(i64::from(request.id()).into()), ""),
        })
    };
    if is_descending {
        items.sort_by_cached_key(|item| Reverse(key(item)));
    } else {
        items.sort_by_cached_key(key);
    }
    Ok(())
}

/// How many requests match, and one page of them in the order of service.
pub async fn find(ctx: &Context, search: &RequestSearch) -> AppResult<(usize, Vec<RequestView>)> {
    let ids = matching(ctx, search, SortOrder::Service).await?;
    Ok((ids.len(), views(ctx, ids.iter().skip(search.skip.unwrap_or(0)).take(PAGE)).await?))
}

/// These requests, with who filed them.
pub async fn views(ctx: &Context, ids: impl Iterator<Item = &RequestId>) -> AppResult<Vec<RequestView>> {
    let mut views: Vec<_> = super::read(ctx, |round, _| ids.map(|id| RequestView::find(round, *id)).collect()).await?;
    request_view::load_applicants(ctx, &mut views).await?;
    Ok(views)
}

/// All that match, among the caller's courses.
pub async fn matching(ctx: &Context, search: &RequestSearch, order: SortOrder) -> AppResult<Vec<RequestId>> {
    let is_known = |status: &str| STATUSES.iter().chain(&FLAGS).chain(&REGISTRAR_LISTS).any(|known| *known == status);
    if !search.status.as_deref().is_none_or(is_known) {
        return Err(AppError::field("status", Message::new("field-invalid")));
    }
    let named = match search.q.as_deref().map(str::trim) {
        Some(text) => Some(mentioning(ctx, text).await?),
        None => None,
    };
    let wants_documents = search.status.as_deref() == Some("documents");
    let unreviewed = if wants_documents { documents::unreviewed(ctx).await? } else { HashSet::new() };
    super::read(ctx, |round, _| {
        let covered = Reach::of(ctx).by_course(round);
        let course = search.course.as_ref().map(|code| round.course(code).map(|course| course.id));
        let is_wanted = |request: &&Request| {
            covered[request.course]
                && request.status != Status::Unfiled
                && (!wants_documents || unreviewed.contains(&request.id()))
                && course.is_none_or(|course| course == Some(request.course))
                && named.as_ref().is_none_or(|named| named.contains(&request.id().into()))
                && search.status.as_ref().is_none_or(|status| has_status(round, request, status))
        };
        let mut found: Vec<&Request> = round.requests().iter().filter(is_wanted).collect();
        match order {
            SortOrder::Service => Round::sort(&mut found),
            SortOrder::CourseAndGroup => {
                found.sort_by_cached_key(|it| {
                    (&round.courses()[it.course].code, it.status.seat().map(|seat| Vec::from_iter(seat.groups())))
                });
            }
        }
        Ok(found.into_iter().map(Request::id).collect())
    })
    .await
}

fn has_status(round: &Round, request: &Request, status: &str) -> bool {
    match status {
        "documents" => request.status.is_in_line(),
        "unverified" => request.figures.unverified && request.status.is_in_line(),
        "flagged" => request.status.is_live() && round.repeats_of(request).next().is_some(),
        "exception" => request.exception,
        "change" => request_view::leaves(round, request).is_some(),
        "waived" => request.waived().next().is_some(),
        "stranded" => round.is_stranded(request),
        "awaiting" => request.awaits_registrar(),
        "entered" => request.entered,
        "seat" => request.entered || matches!(request.status, Status::Granted { .. }),
        _ => request_view::status_name(request.status) == status,
    }
}

/// The numbers of the requests that a search for this text finds.
pub async fn mentioning(ctx: &Context, text: &str) -> AppResult<HashSet<i64>> {
    let (document, words) = (PersonId::new(text), fold(text));
    let has_words = |theirs: &str| {
        let theirs = fold(theirs);
        words.split(' ').all(|word| !word.is_empty() && theirs.contains(word))
    };
    // Values are matched by whole words, or `7` would find every request with a 7 in some answer.
    let phrase = format!(" {words} ");
    let has_value =
        |values: &Values| !words.is_empty() && values.iter().any(|(_, it)| format!(" {} ", fold(it)).contains(&phrase));

    let mut listed = HashSet::new();
    for member in members::all(&ctx.app.store, ctx.place().id).await? {
        listed.extend(has_value(&member.facts::<RosterFacts>()?.values).then_some(member.document));
    }
    let mut found = HashSet::from_iter(text.trim_start_matches('#').parse().ok());
    let note = |id, applicant: Applicant| {
        let is_theirs = applicant.document.key().contains(document.key()) || has_words(&applicant.name);
        if is_theirs || has_value(&applicant.answers) || listed.contains(&applicant.document) {
            found.insert(id);
        }
    };
    details::each(&ctx.app.store, ctx.place().id, notes::APPLICANT, note).await?;
    Ok(found)
}
