//! JSON bodies and query strings, with refusals that name the field.

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ventanilla_app::model::WriteContext;
use ventanilla_sheets::words::Message;

use super::body::ReceivedBody;
use super::input::{self, Origin};
use crate::http::{HandlerResult, HttpError, ServerState};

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
        let not_json = |error: serde_json::Error| {
            let message = Message::new("error-not-json").with("line", error.line()).with("column", error.column());
            HttpError::new(StatusCode::BAD_REQUEST, message)
        };

        let value = input::read(serde_json::from_slice(json).map_err(not_json)?, Origin::Json)?;

        let key = received.headers.get("idempotency-key").map(HeaderValue::as_bytes).filter(|key| !key.is_empty());
        Ok(Self(value, received.write_ctx(key, json)))
    }
}

/// A query string.
pub(crate) struct Query<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequestParts<ServerState> for Query<T> {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, _: &ServerState) -> HandlerResult<Self> {
        let fields =
            Vec::from_iter(url::form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()).into_owned());
        Ok(Self(input::read(input::object(&fields), Origin::Typed)?))
    }
}
