//! A form's files, from choosing them to confirming their preview. Meanwhile the page has only a key to each.

use askama::Template;
use ventanilla_app::uploads::{ListPreview, pending};
use ventanilla_app::{AppError, AppResult, Upload};
use ventanilla_sheets::table::Adjustments;
use ventanilla_sheets::words::Message;

use super::form::Form;
use crate::http::HandlerResult;
use crate::http::context::RequestContext;

/// The field `kept-file` has the key of a file that was chosen in the field `file`.
const KEPT: &str = "kept-";
const MAX_KEPT_FILES: usize = 64;

impl Form {
    /// The files chosen in a field, or else those that the page kept from the time before.
    pub(crate) fn uploads(&self, field: &str) -> Vec<Upload> {
        self.uploads.iter().filter(|(name, _)| name == field).map(|(_, file)| file.clone()).collect()
    }

    /// The one file that a field must have.
    pub(crate) fn upload(&self, field: &str) -> AppResult<Upload> {
        self.must_have_kept(field)?;
        self.uploads(field).pop().ok_or_else(|| AppError::field(field, Message::new("field-no-file")))
    }

    /// The files to attach. There may be none.
    pub(crate) fn attachments(&self) -> AppResult<Vec<Upload>> {
        self.cut.clone().map_or_else(|| Ok(self.uploads(ventanilla_app::attachments::FIELD)), Err)
    }

    /// Refuses if a file that the page kept in this field has expired.
    pub(crate) fn must_have_kept(&self, field: &str) -> AppResult<()> {
        let has_expired = self.values(&format!("{KEPT}{field}")).next().is_some() && self.uploads(field).is_empty();
        if has_expired { Err(AppError::invalid(Message::new("upload-expired"))) } else { Ok(()) }
    }

    /// A field gets all of its kept files or none.
    pub(crate) async fn recall_kept_files(&mut self, ctx: &RequestContext) -> AppResult<()> {
        let kept = self.fields.iter().filter_map(|(name, key)| Some((name.strip_prefix(KEPT)?, key)));
        let kept = Vec::from_iter(kept.filter(|(field, _)| self.uploads.iter().all(|(name, _)| name != field)));
        let mut lost = Vec::new();
        for (field, key) in kept.into_iter().take(MAX_KEPT_FILES) {
            let Some(file) = pending::recall(ctx, key).await? else {
                lost.push(field);
                continue;
            };
            self.permits.push(ctx.server.limits.admit_body_bytes(ctx, file.bytes.len())?);
            self.uploads.push((field.to_owned(), file));
        }
        self.uploads.retain(|(field, _)| !lost.contains(&field.as_str()));
        Ok(())
    }

    /// What the person said that each column holds.
    pub(crate) fn picked_columns(&self) -> Adjustments {
        let picks = self.values("title").zip(self.values("field"));
        Adjustments {
            columns: picks.map(|(title, field)| (title.replace("\r\n", "\n"), field.to_owned())).collect(),
            ..Adjustments::default()
        }
    }

    /// Whether the person confirmed the preview that has this fingerprint.
    pub(crate) fn confirms(&self, fingerprint: &str) -> bool {
        self.asks_to_apply() && self.value("previewed") == fingerprint
    }

    /// On a preview, this means that the upload no longer does what the person confirmed.
    pub(crate) fn asks_to_apply(&self) -> bool {
        self.value("step") == "apply"
    }
}

/// The hidden fields with which a page sends files again. Each file comes with the field in which it was chosen.
pub(crate) async fn kept_files(ctx: &RequestContext, files: &[(&str, &Upload)]) -> AppResult<Vec<(String, String)>> {
    let keys = pending::keep(ctx, &Vec::from_iter(files.iter().map(|(_, file)| *file))).await?;
    Ok(files.iter().map(|(field, _)| format!("{KEPT}{field}")).zip(keys).collect())
}

#[derive(Template)]
#[template(path = "upload/list.html")]
struct ListPreviewPage<'a> {
    ctx: &'a RequestContext,
    form: &'a Form,
    file: &'a str,
    kept: Vec<(String, String)>,
    preview: &'a ListPreview,
    /// The page on which the file was chosen.
    back: &'a str,
}

impl ListPreviewPage<'_> {
    fn field_name(&self, field: &str) -> String {
        self.ctx.t_of("upload-field", field.replace(' ', "-")).to_string()
    }
}

/// The preview of a list, unless the form confirms it.
pub(crate) async fn unless_confirmed(
    ctx: &RequestContext,
    form: &Form,
    preview: &ListPreview,
    back: &str,
) -> Option<HandlerResult> {
    if preview.problems.is_empty() && form.confirms(&preview.fingerprint()) {
        return None;
    }
    let page = async {
        let file = form.upload("file")?;
        let kept = kept_files(ctx, &[("file", &file)]).await?;
        let mut page = ctx.page(&ListPreviewPage { ctx, form, file: &file.name, kept, preview, back })?;
        if !preview.problems.is_empty() {
            *page.status_mut() = axum::http::StatusCode::UNPROCESSABLE_ENTITY;
        }
        Ok(page)
    };
    Some(page.await)
}
