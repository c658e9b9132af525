//! The gradebooks and choices that a form sends, and sending them back with a page.

use ventanilla_app::grades::uploads::hand_in::HandInChoices;
use ventanilla_app::grades::uploads::reading::{Batch, BatchReading};
use ventanilla_app::{AppError, AppResult};
use ventanilla_files::grades::PolicyFile;
use ventanilla_sheets::words::Message;

use crate::http::uploads::kept_files;
use crate::http::{Form, RequestContext};

pub(super) fn batch(form: &Form) -> AppResult<Batch> {
    form.must_have_kept("file").and(form.must_have_kept("reported"))?;
    let gradebooks = form.uploads("file");
    let assignments = form.values("assign").filter(|value| !value.is_empty()).map(serde_json::from_str);
    let assignments =
        assignments.collect::<Result<_, _>>().map_err(|_| AppError::field("assign", Message::new("field-invalid")))?;
    Batch::new(gradebooks, form.uploads("reported").pop(), assignments)
}

/// What an upload says of its groups and its students.
pub(super) fn choices(form: &Form) -> AppResult<HandInChoices> {
    let groups = form.values("group_of").filter(|value| !value.is_empty()).map(serde_json::from_str);
    Ok(HandInChoices {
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

/// The hidden fields with which a page sends the same files and choices again.
pub(super) async fn kept_fields(
    ctx: &RequestContext,
    batch: &Batch,
    reading: &BatchReading,
) -> AppResult<Vec<(String, String)>> {
    // A wrong table of recorded grades and a file that does not open are let go: no control could take them away.
    let reported = batch.reported.iter().filter(|file| reading.problems.iter().all(|it| it.place().file != file.name));
    let gradebooks = batch.gradebooks.iter().filter(|file| !reading.cannot_open(file)).map(|file| ("file", file));
    let mut fields = Vec::from_iter(batch.assignments.iter().map(|it| ("assign".to_owned(), field_value(it))));
    let files = Vec::from_iter(gradebooks.chain(reported.map(|file| ("reported", file))));
    fields.extend(kept_files(ctx, &files).await?);
    Ok(fields)
}

/// A choice as the value of a field.
pub(super) fn field_value(choice: &impl serde::Serialize) -> String {
    serde_json::to_string(choice).unwrap_or_default()
}

pub(super) fn keeps_files(fields: &[(String, String)]) -> bool {
    fields.iter().any(|(name, _)| name == "kept-file")
}
