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
use ventanilla_sheets::words::{Message, Words};

use crate::http::{Form, HandlerResult, HttpError, ServerState};

const VERSION: &str = "edited-version";
const OPENED_WITH: &str = "opened-with";

/// A field that somebody else changed while the form was open.
#[derive(Clone)]
pub(crate) struct ChangedField {
    pub(crate) name: String,
    before: String,
    after: String,
}

impl ChangedField {
    /// `options` gives the labels of a list's values.
    pub(crate) fn describe(&self, options: &[(String, String)], words: Words) -> String {
        let shown = |value: &String| match options.iter().find(|(option, _)| option == value) {
            Some((_, label)) => label.clone(),
            None if value == "true" => words.t("edit-ticked").to_string(),
            None if value.is_empty() => words.t("edit-blank").to_string(),
            None if value.parse::<jiff::civil::DateTime>().is_ok() => value.replace('T', " "),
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
    /// a field takes its newer value unless the person typed in it. A list whose rows either of them added, removed or
    /// moved stays wholly as it was typed, since its positions no longer mean the same.
    pub(crate) fn refused_edit(mut self, error: impl Into<HttpError>, current: Self) -> HandlerResult<Self> {
        let error = error.into();
        if error.app_error().kind() != ErrorKind::Stale {
            return self.refused(error);
        }
        let opened_with = self.opened_with();
        let names: BTreeSet<&String> = opened_with.iter().chain(&current.fields).map(|(name, _)| name).collect();
        let typed_in_list = self
            .fields
            .iter()
            .any(|(name, _)| is_in_list(name) && value_of(&opened_with, name) != value_of(&self.fields, name));
        let keeps_lists =
            typed_in_list && [&self.fields, &current.fields].iter().any(|it| has_other_rows(&opened_with, it));
        for name in names {
            let [before, typed, after] = [&opened_with, &self.fields, &current.fields].map(|it| value_of(it, name));
            let is_hidden = [VERSION, OPENED_WITH].contains(&name.as_str());
            if is_hidden || (before != after && typed == before && !(keeps_lists && is_in_list(name))) {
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

/// The fields of a list's rows are numbered, as in `weight-2`.
fn is_in_list(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit())
}

/// Whether a list gained or lost a row, or a row's words went to another.
fn has_other_rows(before: &[(String, String)], after: &[(String, String)]) -> bool {
    let rows = |fields: &[(String, String)]| -> BTreeSet<(String, String, String)> {
        let titles =
            fields.iter().filter(|(name, value)| is_in_list(name) && is_row_title(name) && !value.trim().is_empty());
        let parts = |(name, value): &(String, String)| {
            let (number, kind) = name.chars().partition(char::is_ascii_digit);
            (kind, number, value.trim().to_owned())
        };
        titles.map(parts).collect()
    };
    let (before, after) = (rows(before), rows(after));
    let has_moved =
        |(kind, _, value): &(String, String, String)| before.iter().any(|it| it.0 == *kind && it.2 == *value);
    before.len() != after.len() || after.difference(&before).any(has_moved)
}

fn is_row_title(name: &str) -> bool {
    let kind = name.trim_end_matches(|c: char| !c.is_alphabetic());
    ["name", "question", "column", "word"].iter().any(|title| kind.ends_with(title))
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
