//! One labelled control of a form, drawn the same way on every page.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::http::Form;

#[derive(Template)]
#[template(path = "field.html")]
pub(crate) struct Field<'a> {
    form: &'a Form,
    name: String,
    label: String,
    kind: &'static str,
    hint: Option<String>,
    need: Need,
    attributes: Vec<(&'static str, String)>,
    /// Values and their labels.
    options: Vec<(String, String)>,
}

#[derive(PartialEq)]
enum Need {
    Always,
    Sometimes,
    Never,
}

impl HtmlSafe for Field<'_> {}

impl Form {
    /// It goes after the form's other fields, which are then read even if the files are too large.
    pub(crate) fn attachments_field(&self) -> Field<'_> {
        self.files_field(ventanilla_app::attachments::FIELD)
    }

    /// For a page that takes the attachments of several cases.
    pub(crate) fn files_field(&self, name: impl AsRef<str>) -> Field<'_> {
        use ventanilla_app::attachments::{MAX_FILE_MIB, MAX_FILES_A_CASE};
        let hint = self.words.t("attachments-hint").with("mib", MAX_FILE_MIB).with("limit", MAX_FILES_A_CASE);
        let field = Field { hint: Some(hint.to_string()), ..self.field(name, "attachments-add").kind("file") };
        field.attr("accept", "application/pdf,image/jpeg,image/png").attr("multiple", "")
    }
}

impl<'a> Field<'a> {
    pub(crate) fn new(form: &'a Form, name: &str, label: &str) -> Self {
        Self {
            form,
            name: name.to_owned(),
            label: form.words.t(label).to_string(),
            kind: "text",
            hint: None,
            need: Need::Always,
            attributes: Vec::new(),
            options: Vec::new(),
        }
    }

    /// The `type` of an input, or `textarea`. A `checkbox` sends `true`.
    pub(crate) fn kind(self, kind: &'static str) -> Self {
        Self { kind, ..self }
    }

    /// For a label that somebody typed, in place of a message.
    pub(crate) fn labelled(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }

    /// Makes it a list to choose from.
    pub(crate) fn options<V: ToString, L: ToString>(self, options: impl AsRef<[(V, L)]>) -> Self {
        let options = options.as_ref().iter().map(|(value, label)| (value.to_string(), label.to_string())).collect();
        Self { kind: "select", options, ..self }
    }

    /// The id of a message to show under the label.
    pub(crate) fn hint(self, id: impl AsRef<str>) -> Self {
        Self { hint: Some(self.form.words.t(id).to_string()), ..self }
    }

    pub(crate) fn optional(self) -> Self {
        Self { need: Need::Never, ..self }
    }

    /// Needed or not depending on another field, as its hint should say.
    pub(crate) fn conditional(self) -> Self {
        Self { need: Need::Sometimes, ..self }
    }

    /// Any other attribute, such as `inputmode`, `autocomplete`, `maxlength` or `accept`.
    pub(crate) fn attr(mut self, name: &'static str, value: impl ToString) -> Self {
        self.attributes.push((name, value.to_string()));
        self
    }

    fn value(&self) -> &str {
        if self.kind == "password" { "" } else { self.form.value(&self.name) }
    }

    fn error(&self) -> Option<String> {
        self.form.error_among(&self.name, &self.options)
    }

    fn all_attributes(&self) -> Vec<(&'static str, String)> {
        let mut all = vec![("id", self.name.clone()), ("name", self.name.clone())];
        let notes = [self.hint.as_ref().map(|_| "hint"), self.error().map(|_| "error")];
        let notes: Vec<_> = notes.into_iter().flatten().map(|note| format!("{}-{note}", self.name)).collect();
        all.extend((!notes.is_empty()).then(|| ("aria-describedby", notes.join(" "))));
        all.extend(self.error().map(|_| ("aria-invalid", "true".to_owned())));
        all.extend((self.need == Need::Always && self.kind != "checkbox").then(|| ("required", String::new())));
        all.extend(self.attributes.iter().cloned());
        all
    }
}
