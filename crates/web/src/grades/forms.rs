//! The gradebooks and choices that a form sends, and sending them back with a page.

use ventanilla_app::grades::hand_in::Choices;
use ventanilla_app::grades::reading::{Batch, Reading};
use ventanilla_app::grades::sheet_view::field_value;
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::PolicyFile;
use ventanilla_sheets::words::Message;

use crate::http::Form;

/// Larger uploads are not sent back with the page, and have to be chosen again.
const MAX_KEPT_BYTES: usize = 6 * 1024 * 1024;

pub(super) fn batch(form: &Form) -> AppResult<Batch> {
    let gradebooks = form.uploads("file");
    let assignments = form.values("assign").filter(|value| !value.is_empty()).map(serde_json::from_str);
    let assignments =
        assignments.collect::<Result<_, _>>().map_err(|_| AppError::field("assign", Message::new("field-invalid")))?;
    Batch::new(gradebooks, form.uploads("reported").pop(), assignments)
}

/// What an upload says of its groups and its students.
pub(super) fn choices(form: &Form) -> AppResult<Choices> {
    let groups = form.values("group_of").filter(|value| !value.is_empty()).map(serde_json::from_str);
    Ok(Choices {
        group: form.value("group").to_owned(),
        groups: groups
            .collect::<Result<_, _>>()
            .map_err(|_| AppError::field("group_of", Message::new("field-invalid")))?,
        readmits_erased: form.flag("readmit_erased"),
    })
}

/// The policy in the form's file, if it has one.
pub(super) fn uploaded_policy(form: &Form) -> AppResult<Option<PolicyFile>> {
    Ok(form.uploads("policy").pop().map(|file| PolicyFile::from_toml(&file.name, &file.bytes)).transpose()?)
}

/// The hidden fields with which a page sends the same files and choices again, unless the files are too large.
pub(super) fn kept_fields(batch: &Batch, reading: &Reading) -> Vec<(&'static str, String)> {
    // A wrong table of recorded grades and a file that does not open are let go: no control could take them away.
    let reported = batch.reported.iter().filter(|file| reading.problems.iter().all(|it| it.place().file != file.name));
    let gradebooks = batch.gradebooks.iter().filter(|file| !reading.cannot_open(file)).map(|file| ("kept-file", file));
    let files: Vec<_> = gradebooks.chain(reported.map(|file| ("kept-reported", file))).collect();
    let fits = files.iter().map(|(_, file)| file.bytes.len()).sum::<usize>() <= MAX_KEPT_BYTES;
    let files = files.into_iter().filter(|_| fits).map(|(field, file)| (field, file.kept()));
    files.chain(batch.assignments.iter().map(|assignment| ("assign", field_value(assignment)))).collect()
}

pub(super) fn keeps_files(fields: &[(&'static str, String)]) -> bool {
    fields.iter().any(|(name, _)| *name == "kept-file")
}
