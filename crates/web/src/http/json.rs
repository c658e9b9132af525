//! JSON bodies and query strings, with refusals that name the field.

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ventanilla_app::AppError;
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::WriteContext;

use super::body::ReceivedBody;
use super::form::parse_fields;
use super::{HandlerResult, HttpError, ServerState};

const MAX_UNKNOWN_FIELDS: usize = 20;

/// A JSON body with no unknown field, and the `WriteContext` that carries its `Idempotency-Key`. An empty body counts as `{}`.
pub(crate) struct JsonBody<T>(pub(crate) T, pub(crate) WriteContext);

/// The body of a write that needs none.
#[derive(Deserialize)]
pub(crate) struct EmptyBody {}

impl<T: DeserializeOwned> FromRequest<ServerState> for JsonBody<T> {
    type Rejection = HttpError;

    async fn from_request(request: Request, server: &ServerState) -> HandlerResult<Self> {
        let received = ReceivedBody::read(request, server).await?;
        let json = if received.bytes.trim_ascii().is_empty() { b"{}" } else { received.bytes.as_slice() };
        let not_json = |error: &serde_json::Error| {
            let message = Message::new("error-not-json").with("line", error.line()).with("column", error.column());
            HttpError::new(StatusCode::BAD_REQUEST, message)
        };

        let mut deserializer = serde_json::Deserializer::from_slice(json);
        let mut unknown = Vec::new();
        let mut note = |path: serde_ignored::Path<'_>| unknown.push((field_name(&path), Message::new("field-unknown")));
        let value = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&mut deserializer, &mut note));
        // A misspelt field comes first, since it explains a missing one.
        if !unknown.is_empty() {
            unknown.truncate(MAX_UNKNOWN_FIELDS);
            return Err(AppError::fields(unknown).into());
        }
        let value = value.map_err(|error| match error.inner() {
            inner if inner.is_data() => field_error(&error).into(),
            inner => not_json(inner),
        })?;
        deserializer.end().map_err(|error| not_json(&error))?;

        let key = received.headers.get("idempotency-key").map(HeaderValue::as_bytes).filter(|key| !key.is_empty());
        Ok(Self(value, received.write_ctx(key, json)))
    }
}

/// Such as `services[0].code`.
fn field_name(path: &serde_ignored::Path<'_>) -> String {
    use serde_ignored::Path::{Map, NewtypeStruct, NewtypeVariant, Root, Seq, Some};
    match path {
        Root => String::new(),
        Seq { parent, index } => format!("{}[{index}]", field_name(parent)),
        Map { parent: Root, key } => Problem::quote(key),
        Map { parent, key } => format!("{}.{}", field_name(parent), Problem::quote(key)),
        Some { parent } | NewtypeStruct { parent } | NewtypeVariant { parent } => field_name(parent),
    }
}

/// A query string.
pub(crate) struct Query<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequestParts<ServerState> for Query<T> {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, _: &ServerState) -> HandlerResult<Self> {
        Ok(Self(parse_fields(parts.uri.query().unwrap_or_default())?))
    }
}

/// Serde's own text is English and for programmers, so only the name of the field is taken from it.
pub(super) fn field_error(error: &serde_path_to_error::Error<impl ToString>) -> AppError {
    let (path, text) = (error.path().to_string(), error.inner().to_string());
    // The field's own range is checked later, so it is not known here.
    let overflows = text.strip_prefix("invalid value: integer `").is_some_and(|number| !number.starts_with('-'));
    let is_too_large = overflows || text.contains("number too large");
    match text.strip_prefix("missing field `").and_then(|rest| rest.split('`').next()) {
        Some(field) if path == "." => AppError::field(field, Message::new("field-required")),
        Some(field) => AppError::field(format!("{path}.{field}"), Message::new("field-required")),
        None if text.contains("expected a boolean") => AppError::field(path, Message::new("field-not-boolean")),
        None if text.contains("expected a string") => AppError::field(path, Message::new("field-not-text")),
        None if is_too_large => AppError::field(path, Message::new("field-too-large")),
        None if ["expected u", "expected i", "digit", "integer"].iter().any(|hint| text.contains(hint)) => {
            AppError::field(path, Message::new("field-not-count"))
        }
        None => AppError::field(path, Message::new("field-invalid")),
    }
}
