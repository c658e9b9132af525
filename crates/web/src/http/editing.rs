//! Forms that edit. Each carries its version and the values that it opened with, so that after a conflict it can show
//! what somebody else changed, and keep what was typed.

use std::collections::BTreeSet;

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, header};
use ventanilla_app::ErrorKind;
use ventanilla_app::edits::{Seen, Version};
use ventanilla_files::words::{Message, Words};

use super::{Form, HandlerResult, HttpError, ServerState};

const VERSION: &str = "edited-version";
const OPENED_WITH: &str = "opened-with";

/// A field that somebody else changed while the form was open.
#[derive(Clone)]
pub(super) struct ChangedField {
    pub(super) name: String,
    before: String,
    after: String,
}

impl ChangedField {
    /// `options` gives the labels of a list's values.
    pub(super) fn describe(&self, options: &[(String, String)], words: Words) -> String {
        let shown = |value: &String| match options.iter().find(|(option, _)| option == value) {
            Some((_, label)) => label.clone(),
            None if value == "true" => words.t("edit-ticked").to_string(),
            None if value.is_empty() => words.t("edit-blank").to_string(),
            None => value.replace('\n', ", "),
        };
        words.say(&Message::new("edit-changed").with("before", shown(&self.before)).with("after", shown(&self.after)))
    }
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<input type="hidden" name="{{ VERSION }}" value="{{ form.value(VERSION) }}">
<input type="hidden" name="{{ OPENED_WITH }}" value="{{ form.value(OPENED_WITH) }}">"#
)]
pub(crate) struct VersionFields<'a> {
    form: &'a Form,
}

impl HtmlSafe for VersionFields<'_> {}

impl Form {
    /// Marks the fields filled in so far as the present values of what the form edits.
    #[must_use]
    pub(crate) fn editing(self, version: Version) -> Self {
        let opened_with = serde_html_form::to_string(&self.fields).unwrap_or_default();
        self.with(VERSION, version).with(OPENED_WITH, opened_with)
    }

    /// The hidden fields of a form that edits.
    pub(crate) fn version_fields(&self) -> VersionFields<'_> {
        VersionFields { form: self }
    }

    pub(crate) fn seen(&self) -> Seen {
        Seen::new(self.value(VERSION))
    }

    /// [`refused`](Self::refused), for a form that edits. `current` is the form as it would open now. After a conflict,
    /// a field takes its newer value unless the person typed in it.
    pub(crate) fn refused_edit(mut self, error: impl Into<HttpError>, current: Self) -> HandlerResult<Self> {
        let error = error.into();
        if error.app_error().kind() != ErrorKind::Stale {
            return self.refused(error);
        }
        let opened_with = self.opened_with();
        let names: BTreeSet<&String> = opened_with.iter().chain(&current.fields).map(|(name, _)| name).collect();
        for name in names {
            let [before, typed, after] = [&opened_with, &self.fields, &current.fields].map(|it| value_of(it, name));
            let is_hidden = [VERSION, OPENED_WITH].contains(&name.as_str());
            if is_hidden || (before != after && typed == before) {
                self.fields.retain(|(field, _)| field != name);
                self.fields.extend(current.fields.iter().filter(|(field, _)| field == name).cloned());
            }
            if before != after && !is_hidden {
                self.changed.push(ChangedField { name: name.clone(), before, after });
            }
        }
        self.refused(error)
    }

    /// For a short form that carries the version of a longer one: the fields that it lacks, as they were when it opened.
    #[must_use]
    pub(crate) fn completed(mut self) -> Self {
        let mut opened_with = self.opened_with();
        opened_with.retain(|(name, _)| self.values(name).next().is_none());
        self.fields.extend(opened_with);
        self
    }

    #[must_use]
    pub(crate) fn with_changes_of(mut self, other: &Self) -> Self {
        self.changed.clone_from(&other.changed);
        self
    }

    fn opened_with(&self) -> Vec<(String, String)> {
        serde_html_form::from_str(self.value(OPENED_WITH)).unwrap_or_default()
    }

    /// Fills in the form that edits, on a page with several, unless that is the one that was sent.
    #[must_use]
    pub(crate) fn beside(mut self, other: Self) -> Self {
        if self.value(VERSION).is_empty() {
            self.fields.extend(other.fields);
        }
        self
    }
}

/// A field's values as one text. Browsers send nothing for a box that is not ticked, and `\r\n` for a new line.
fn value_of(fields: &[(String, String)], name: &str) -> String {
    let lines = fields.iter().filter(|(field, _)| field == name).flat_map(|(_, value)| value.lines()).map(str::trim);
    lines.filter(|line| !line.is_empty() && *line != "false").collect::<Vec<_>>().join("\n")
}

/// The version in a program's `If-Match` header.
pub(crate) struct IfMatch(pub(crate) Seen);

impl IfMatch {
    /// The header that gives a program the version to send back.
    pub(crate) fn tag(version: &Version) -> [(HeaderName, String); 1] {
        [(header::ETAG, format!("\"{version}\""))]
    }
}

impl FromRequestParts<ServerState> for IfMatch {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, _: &ServerState) -> HandlerResult<Self> {
        let tag = parts.headers.get(header::IF_MATCH).map(|tag| String::from_utf8_lossy(tag.as_bytes()));
        // A proxy that compresses the answer marks its tag as weak.
        let version = tag.as_deref().filter(|tag| *tag != "*").unwrap_or_default().trim_start_matches("W/");
        Ok(Self(Seen::new(version.trim_matches('"'))))
    }
}
