//! The quick check: files in, report out, nothing stored.

use std::mem;

use ventanilla_files::grades::report::Report;
use ventanilla_files::grades::{Audited, PolicyFile};
use ventanilla_files::words::Words;

use super::reading::{Batch, File, Reading};
use crate::http::{Form, Trouble, Visit};

pub(super) struct Checked {
    pub(super) groups: Vec<Audited>,
    pub(super) policy: PolicyFile,
    /// Without its groups.
    pub(super) reading: Reading,
}

/// The policy in the form's file, if it has one.
pub(super) fn uploaded_policy(form: &Form) -> Result<Option<PolicyFile>, Trouble> {
    Ok(File::all(form, "policy").pop().map(|file| PolicyFile::from_toml(&file.name, &file.bytes)).transpose()?)
}

/// What is wrong with one file does not hide the results of the others.
pub(super) async fn run(visit: &Visit, batch: &Batch, policy: PolicyFile) -> Result<Checked, Trouble> {
    let mut reading = batch.read(visit, &policy, Vec::new()).await?;
    let groups = mem::take(&mut reading.groups);
    let groups = visit.app.limits.heavy(move || groups.into_iter().map(|read| read.group.audit()).collect()).await?;
    Ok(Checked { groups, policy, reading })
}

impl Checked {
    pub(super) fn with_report<T>(&self, words: Words, take: impl FnOnce(&Report<'_>) -> T) -> T {
        let notes = self.reading.problems.iter().chain(&self.reading.warnings);
        let notes: Vec<_> = notes.map(|note| note.summary(words)).collect();
        take(&Report { groups: &Vec::from_iter(&self.groups), policy: &self.policy, notes: &notes, words })
    }
}
