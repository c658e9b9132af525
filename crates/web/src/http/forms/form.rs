//! A form: what was typed, which files came with it, and what was wrong, so that it can be shown again.

use std::collections::HashSet;
use std::mem;
use std::str::FromStr;
use std::sync::OnceLock;

use askama::DynTemplate;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tokio::sync::OwnedSemaphorePermit;
use ventanilla_app::model::WriteContext;
use ventanilla_app::{AppError, AppResult, ErrorKind, Upload};
use ventanilla_sheets::words::{Message, Words};

use super::body::{ReceivedBody, take_turn};
use super::editing::ChangedField;
use super::field::Field;
use super::input::{self, Origin};
use crate::http::error::Summary;
use crate::http::table::{OTHER_ROWS, WITH_OTHER_ROWS};
use crate::http::{HandlerResult, HttpError, RequestContext, ServerState};

const MAX_PARTS: usize = 2000;
/// The fields in which people write at length.
pub(super) const WRITTEN: [&str; 2] = ["text", "reason"];

pub(crate) struct Form {
    /// Carries the key that makes a form sent twice happen once.
    pub(crate) write_ctx: WriteContext,
    pub(crate) words: Words,
    pub(crate) fields: Vec<(String, String)>,
    pub(crate) uploads: Vec<(String, Upload)>,
    pub(crate) changed: Vec<ChangedField>,
    refusal: Option<HttpError>,
    /// Why its files were not kept.
    pub(super) cut: Option<AppError>,
    /// What was written in fields that the page no longer has.
    homeless: OnceLock<Vec<String>>,
    /// For the memory that its files take.
    pub(crate) permits: Vec<OwnedSemaphorePermit>,
}

impl Form {
    /// A form that has not been sent yet.
    pub(crate) fn blank(ctx: &RequestContext) -> Self {
        Self {
            write_ctx: ctx.write_ctx(),
            words: ctx.words,
            fields: Vec::new(),
            uploads: Vec::new(),
            changed: Vec::new(),
            refusal: None,
            cut: None,
            homeless: OnceLock::new(),
            permits: Vec::new(),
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

    /// Whether a box is ticked, or a flag is `true`.
    pub(crate) fn flag(&self, name: &str) -> bool {
        self.value(name) == "true"
    }

    /// Every value of a field that may repeat.
    pub(crate) fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |(field, _)| field == name).map(|(_, value)| value.as_str())
    }

    /// The values of the fields whose names start with `prefix`.
    pub(crate) fn values_under(&self, prefix: &str) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |(field, _)| field.starts_with(prefix)).map(|(_, value)| value.as_str())
    }

    /// The fields as a struct, usually the one that the API takes. An empty field is `None` for an optional number,
    /// but stays an empty string for optional text.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> AppResult<T> {
        input::read(input::object(&self.fields), Origin::Typed)
    }

    /// The form with its errors, to be shown again. An error that sending it again cannot mend is passed on.
    pub(crate) fn refused(mut self, error: impl Into<HttpError>) -> HandlerResult<Self> {
        use ErrorKind::{Busy, Conflict, Invalid, Stale, TooMany, Unavailable};
        let error = error.into();
        if !matches!(error.app_error().kind(), Conflict | Stale | Invalid | TooMany { .. } | Busy | Unavailable) {
            return Err(error);
        }
        self.refusal = Some(error);
        Ok(self)
    }

    /// A labelled control with its value and error: `{{ form.field("email", "label-id").kind("email") }}`.
    pub(crate) fn field(&self, name: impl AsRef<str>, label: impl AsRef<str>) -> Field<'_> {
        Field::new(self, name.as_ref(), label.as_ref())
    }

    /// Why the form was refused, if it was. It goes above the fields.
    pub(crate) fn summary(&self) -> Summary<'_> {
        let (error, written) =
            (self.refusal.as_ref().map(HttpError::app_error), self.homeless.get().map_or(&[][..], Vec::as_slice));
        let has_lost_files =
            self.cut.is_some() || self.uploads.iter().any(|(field, _)| field == ventanilla_app::attachments::FIELD);
        Summary { words: self.words, error, lists_fields: !written.is_empty(), written, has_lost_files }
    }

    /// What is wrong with a field, or what somebody else changed in it.
    pub(crate) fn error(&self, name: &str) -> Option<String> {
        self.error_among(name, &[])
    }

    /// The same for a list, whose values are told by their labels.
    pub(crate) fn error_among(&self, name: &str, options: &[(String, String)]) -> Option<String> {
        if let Some(changed) = self.changed.iter().find(|field| field.name == name) {
            return Some(changed.describe(options, self.words));
        }
        let fields = self.refusal.as_ref()?.app_error().field_faults();
        fields.iter().find(|(field, _)| field == name).map(|(_, message)| self.words.say(message))
    }

    /// Whether it was refused for what is inside a file.
    pub(crate) fn has_problems(&self) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| !refusal.app_error().problems().is_empty())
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
                Some(name) => self.uploads.push((field, Upload::new(&name, &part.bytes().await.ok()?[..]))),
            }
        }
        None
    }

    /// Ticks the rows of a table's other pages, if that was asked for.
    fn add_other_rows(&mut self) {
        if self.flag(WITH_OTHER_ROWS) {
            let mut others: Vec<(String, String)> =
                serde_html_form::from_str(self.value(OTHER_ROWS)).unwrap_or_default();
            let ticked: HashSet<_> = self.fields.iter().collect();
            others.retain(|row| !ticked.contains(row));
            self.fields.extend(others);
        }
    }

    /// The rows of a table that were chosen. There must be some.
    pub(crate) fn chosen<T: FromStr>(&self, name: &str) -> AppResult<Vec<T>> {
        let chosen = self.values(name).map(|value| value.parse().ok()).collect::<Option<Vec<T>>>();
        chosen.filter(|rows| !rows.is_empty()).ok_or_else(|| AppError::invalid(Message::new("list-none-chosen")))
    }

    /// The same for a form sent twice, whatever boundaries the browser chose.
    fn digest(&self) -> [u8; 32] {
        let fields = self.fields.iter().flat_map(|(name, value)| [name.as_bytes(), value.as_bytes()]);
        let files = self.uploads.iter().flat_map(|(_, upload)| [upload.name.as_bytes(), &upload.bytes]);
        let add = |digest: Sha256, part: &[u8]| digest.chain_update(part.len().to_le_bytes()).chain_update(part);
        fields.chain(files).fold(Sha256::new(), add).finalize().into()
    }
}

impl RequestContext {
    /// A page with a form, which answers with the status of the form's refusal if it has one.
    pub(crate) fn form_page(&self, template: &dyn DynTemplate, form: &Form) -> HandlerResult {
        let Some(refusal) = &form.refusal else { return self.page(template) };
        // Whatever refused the form may also have taken it off the page. What was written is then shown in the summary.
        let written = Vec::from_iter(WRITTEN.iter().filter(|name| !form.value(name).trim().is_empty()));
        if !written.is_empty() {
            let html = template.dyn_render().map_err(AppError::internal)?;
            let homeless = written.into_iter().filter(|name| !html.contains(&format!(" name=\"{name}\"")));
            form.homeless.get_or_init(|| homeless.map(|name| form.value(name).to_owned()).collect());
        }
        let mut response = self.page(template)?;
        refusal.set_status(&mut response);
        Ok(response)
    }
}

impl Form {
    /// For a public route, once its handler knows that this visitor may attach files.
    pub(crate) async fn read(ctx: &RequestContext, mut request: Request, may_attach: bool) -> HandlerResult<Self> {
        let mut admitted = ctx.clone();
        (admitted.allowances.attachments, admitted.allowances.visitor) = (may_attach, may_attach);
        request.extensions_mut().insert(admitted);
        Self::from_request(request, &ctx.server).await
    }
}

impl FromRequest<ServerState> for Form {
    type Rejection = HttpError;

    async fn from_request(request: Request, server: &ServerState) -> HandlerResult<Self> {
        let mut received = ReceivedBody::read(request, server).await?;
        let mut form = Self { permits: Vec::from_iter(received.permit.take()), ..Self::blank(&received.ctx) };
        let (length, bytes) = (received.bytes.len(), mem::take(&mut received.bytes));
        let turn = take_turn(server, length).await;
        let read = match received.header(header::CONTENT_TYPE).filter(|kind| kind.starts_with("multipart/")) {
            Some(content_type) => form.read_parts(content_type, bytes).await,
            None => serde_html_form::from_bytes(&bytes).ok().map(|fields| form.fields = fields),
        };
        drop(turn);
        form.cut = received.cut.take();
        read.or(form.cut.as_ref().map(drop))
            .ok_or_else(|| HttpError::new(StatusCode::BAD_REQUEST, Message::new("error-incomplete")))?;

        if let Some(contract) = &received.ctx.contract {
            contract.check_parts(&form.fields, &form.uploads)?;
        }

        form.recall_kept_files(&received.ctx).await?;
        form.add_other_rows();
        // A form that was edited and sent again is a new write, so the contents are part of its key.
        let _turn = take_turn(server, length).await;
        let digest = form.digest();
        let name = match received.header("idempotency-key") {
            Some(key) => Some(key.as_bytes()),
            None => Some(digest.as_slice()).filter(|_| !form.value("once").is_empty()),
        };
        form.write_ctx = received.write_ctx(name, &digest);
        Ok(form)
    }
}
