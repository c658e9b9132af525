//! A copy of what a file is checked against.

use std::collections::HashMap;
use std::sync::Arc;

use ventanilla_rules::seats::round::Round;

use super::Topic;
use super::set_aside::RowNote;
use crate::Context;
use crate::seats::notes;
use crate::seats::profile::RoundProfile;
use crate::seats::screening::StudentRecords;
use crate::seats::setup::teachers::Teacher;
use crate::tombstones::Tombstones;

/// A copy of what a file is checked against.
pub(super) struct Snapshot {
    pub(super) ctx: Context,
    pub(super) topic: Topic,
    pub(super) round: Arc<Round>,
    pub(super) profile: RoundProfile,
    pub(super) evidence: StudentRecords,
    pub(super) teachers: HashMap<i64, Teacher>,
    /// By request, where the file could change them.
    pub(super) emails: HashMap<i64, String>,
    pub(super) row_notes: HashMap<i64, RowNote>,
    pub(super) tombstones: Tombstones,
}

impl Snapshot {
    /// Whether the person with this document was erased, and has not come back.
    pub(super) fn is_erased(&self, document: &str) -> bool {
        let is_back = || {
            let student = notes::student_key(&self.ctx, &document.into());
            let mut requests = self.round.requests_of(student);
            self.evidence.member(document).is_some()
                || requests.any(|it| self.evidence.applicants.contains_key(&it.id().into()))
        };
        self.tombstones.covers(document) && !is_back()
    }
}
