//! The imported requests that a later export of their form no longer has.

use std::collections::{HashMap, HashSet};

use ventanilla_rules::seats::round::{Request, RequestId, Status, StudentKey};

use super::import::is_same_time;
use super::snapshot::Snapshot;
use super::{FilePreview, Withdrawals};
use crate::seats::filing::Application;
use crate::seats::listing::label;
use crate::seats::notes::{self, Applicant};

/// Stands for the fingerprint of a row that was withdrawn for being gone. It returns if a later file has it.
pub(super) const GONE: &str = "gone";

pub struct GoneRequest {
    pub id: RequestId,
    pub student: String,
    pub course: String,
    /// The course that the student's answer names now.
    pub moved_to: Option<String>,
    /// A seat or a hold is the office's decision, which changes on its request's own page.
    pub is_decided: bool,
    pub is_withdrawn: bool,
}

/// `matched` are the requests that the file has. The students `with_faults` may be in rows that could not be read.
pub(super) fn find(
    snapshot: &Snapshot,
    matched: &HashSet<RequestId>,
    with_faults: HashSet<StudentKey>,
    preview: &mut FilePreview,
) {
    let Snapshot { ctx, round, evidence, .. } = snapshot;
    let applicant =
        |request: &Request| evidence.applicants.get(&request.id().into()).filter(|it| !it.imported.is_empty());
    let is_missing =
        |it: &&Request| it.status.is_live() && !matched.contains(&it.id()) && !with_faults.contains(&it.student);
    let missing: Vec<_> =
        round.requests().iter().filter(is_missing).filter_map(|it| Some((it, applicant(it)?))).collect();
    if missing.is_empty() {
        return;
    }
    let mut new_rows = HashMap::<_, Vec<&Application>>::new();
    let returning = preview.change.updates.iter().filter(|(request, _)| preview.change.returns.contains(request));
    for application in preview.change.filings.iter().map(|it| &it.1).chain(returning.map(|it| &it.1)) {
        new_rows.entry(notes::student_key(ctx, &application.applicant.document)).or_default().push(application);
    }

    // A file that has few of the earlier answers is another form's.
    let is_later_export = matched.len() >= missing.len();
    for (request, Applicant { document, name, .. }) in missing {
        let theirs = new_rows.get(&request.student).map_or(&[][..], Vec::as_slice);
        let same_answer = theirs.iter().find(|application| is_same_time(application, request));
        if matched.is_empty() && theirs.is_empty() {
            continue;
        }
        let moved_to = same_answer
            .or(theirs.last().filter(|_| is_later_export))
            .and_then(|it| round.course(&it.course).map(label).or(Some(it.course.clone())));
        let (id, is_decided) = (request.id(), request.status.seat().is_some() || request.status == Status::Held);
        let is_withdrawn = !is_decided
            && match &preview.choices.withdrawals {
                Withdrawals::Moved => moved_to.is_some(),
                Withdrawals::All => true,
                Withdrawals::Chosen(chosen) => chosen.contains(&id),
            };
        let (student, course) =
            (format!("{name} {document}").trim_start().to_owned(), label(&round.courses()[request.course]));
        preview.gone.push(GoneRequest { id, student, course, moved_to, is_decided, is_withdrawn });
    }
    preview.gone.sort_by_key(|gone| gone.moved_to.is_none());
    let marked = |gone: &GoneRequest| {
        Some((gone.id, Applicant { imported: GONE.to_owned(), ..evidence.applicants.get(&gone.id.into())?.clone() }))
    };
    preview.change.withdrawals = preview.gone.iter().filter(|gone| gone.is_withdrawn).filter_map(marked).collect();
}
