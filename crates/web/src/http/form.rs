//! A form: what was typed, which files came with it, and what was wrong, so that it can be shown again.

use std::mem;

use askama::Template;
use askama::filters::HtmlSafe;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tokio::sync::OwnedSemaphorePermit;
use ventanilla_files::words::{Message, Words};
use ventanilla_store::Origin;

use super::body::Received;
use super::field::Field;
use super::json::field_trouble;
use super::trouble::Details;
use super::{Trouble, Upload, Visit};
use crate::app::App;

const MAX_PARTS: usize = 2000;

pub(crate) struct Form {
    /// Carries the key that makes a form sent twice happen once.
    pub(crate) origin: Origin,
    pub(super) words: Words,
    fields: Vec<(String, String)>,
    uploads: Vec<(String, Upload)>,
    refusal: Option<Trouble>,
    _room: Option<OwnedSemaphorePermit>,
}

impl Form {
    /// A form that has not been sent yet.
    pub(crate) fn blank(visit: &Visit) -> Self {
        Self {
            origin: visit.origin(),
            words: visit.words,
            fields: Vec::new(),
            uploads: Vec::new(),
            refusal: None,
            _room: None,
        }
    }

    /// Fills in a field.
    #[must_use]
    pub(crate) fn with(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.fields.push((name.into(), value.to_string()));
        self
    }

    /// What was typed in a field, or nothing.
    pub(crate) fn value(&self, name: &str) -> &str {
        self.fields.iter().find(|(field, _)| field == name).map_or("", |(_, value)| value)
    }

    /// Every value of a field that may repeat.
    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |(field, _)| field == name).map(|(_, value)| value.as_str())
    }

    /// The fields as a struct, usually the one that the API takes. An empty field is `None` for an optional number,
    /// but stays an empty string for optional text.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Trouble> {
        let fields: Vec<_> = self.fields.iter().filter(|(name, _)| name != "once").collect();
        parse_fields(&serde_html_form::to_string(fields).map_err(Trouble::internal)?)
    }

    /// The files chosen in a field, or else those that the page [kept](Upload::kept) from the time before.
    pub(crate) fn uploads(&self, field: &str) -> Vec<Upload> {
        let chosen: Vec<_> = self.uploads.iter().filter(|(name, _)| name == field).map(|(_, it)| it.clone()).collect();
        if chosen.is_empty() {
            self.values(&format!("kept-{field}")).filter_map(Upload::from_kept).collect()
        } else {
            chosen
        }
    }

    /// The one file that a field must have.
    pub(crate) fn upload(&self, field: &str) -> Result<Upload, Trouble> {
        self.uploads(field).pop().ok_or_else(|| Trouble::field(field, Message::new("field-no-file")))
    }

    /// The form with its errors, to be shown again. Trouble that retyping cannot mend is passed on.
    pub(crate) fn refused(mut self, trouble: Trouble) -> Result<Self, Trouble> {
        if !matches!(trouble.status().as_u16(), 409 | 422 | 429 | 503) {
            return Err(trouble);
        }
        self.refusal = Some(trouble);
        Ok(self)
    }

    /// A labelled control with its value and error: `{{ form.field("email", "label-id").kind("email") }}`.
    pub(crate) fn field(&self, name: impl AsRef<str>, label: impl AsRef<str>) -> Field<'_> {
        Field::new(self, name.as_ref(), label.as_ref())
    }

    /// Why the form was refused, if it was. It goes above the fields.
    pub(crate) fn summary(&self) -> Summary<'_> {
        Summary { words: self.words, trouble: self.refusal.as_ref().map(Trouble::details), lists_fields: false }
    }

    pub(crate) fn error(&self, name: &str) -> Option<String> {
        let fields = &self.refusal.as_ref()?.details().fields;
        fields.iter().find(|(field, _)| field == name).map(|(_, message)| self.words.say(message))
    }

    pub(super) fn refusal(&self) -> Option<&Trouble> {
        self.refusal.as_ref()
    }

    async fn read_parts(&mut self, content_type: &str, bytes: Vec<u8>) -> Option<()> {
        let mut request = Request::builder().header(header::CONTENT_TYPE, content_type).body(Body::from(bytes)).ok()?;
        DefaultBodyLimit::disable().apply(&mut request);
        let mut parts = Multipart::from_request(request, &()).await.ok()?;
        for _ in 0..MAX_PARTS {
            let Some(part) = parts.next_field().await.ok()? else { return Some(()) };
            let field = part.name()?.to_owned();
            match part.file_name().map(str::to_owned) {
                None => self.fields.push((field, part.text().await.ok()?)),
                // A file input that was left empty.
                Some(name) if name.is_empty() => {}
                Some(name) => self.uploads.push((field, Upload::new(&name, part.bytes().await.ok()?))),
            }
        }
        None
    }

    /// The same for a form sent twice, whatever boundaries the browser chose.
    fn digest(&self) -> [u8; 32] {
        let fields = self.fields.iter().flat_map(|(name, value)| [name.as_bytes(), value.as_bytes()]);
        let files = self.uploads.iter().flat_map(|(_, upload)| [upload.name.as_bytes(), &upload.bytes]);
        let add = |digest: Sha256, part: &[u8]| digest.chain_update(part.len().to_le_bytes()).chain_update(part);
        fields.chain(files).fold(Sha256::new(), add).finalize().into()
    }
}

impl FromRequest<App> for Form {
    type Rejection = Trouble;

    async fn from_request(request: Request, app: &App) -> Result<Self, Trouble> {
        let mut received = Received::read(request, app).await?;
        let mut form = Self { _room: received.room.take(), ..Self::blank(&received.visit) };
        let bytes = mem::take(&mut received.bytes);
        let read = match received.header(header::CONTENT_TYPE).filter(|kind| kind.starts_with("multipart/")) {
            Some(content_type) => form.read_parts(content_type, bytes).await,
            None => serde_html_form::from_bytes(&bytes).ok().map(|fields| form.fields = fields),
        };
        read.ok_or_else(|| Trouble::new(StatusCode::BAD_REQUEST, Message::new("trouble-incomplete")))?;

        // A form that was edited and sent again is a new write, so the contents are part of its key.
        let digest = form.digest();
        let name = match received.header("idempotency-key") {
            Some(key) => Some(key.as_bytes()),
            None => Some(digest.as_slice()).filter(|_| !form.value("once").is_empty()),
        };
        form.origin = received.origin(name, &digest);
        Ok(form)
    }
}

pub(super) fn parse_fields<T: DeserializeOwned>(encoded: &str) -> Result<T, Trouble> {
    serde_path_to_error::deserialize(serde_html_form::Deserializer::from_bytes(encoded.as_bytes()))
        .map_err(|error| field_trouble(&error))
}

#[derive(Template)]
#[template(path = "refusal.html")]
pub(crate) struct Summary<'a> {
    pub(super) words: Words,
    pub(super) trouble: Option<&'a Details>,
    /// For a page on which the fields are not there to show their own errors.
    pub(super) lists_fields: bool,
}

impl HtmlSafe for Summary<'_> {}
