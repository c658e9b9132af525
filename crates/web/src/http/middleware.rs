//! What is done to every response: errors are put into words, and security headers, metrics and a log line are added.

use std::borrow::Cow;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use tower_http::csrf::ProtectionError;
use ventanilla_app::{AppError, ErrorKind};
use ventanilla_sheets::text::printable_json;
use ventanilla_sheets::words::Message;

use super::error::PROBLEM_JSON;
use super::forms::body::UnreadBody;
use super::{Cookie, HttpError, RequestContext, ServerState};

const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; \
         frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    // Any stricter, and a browser sends its forms with no `WriteContext`.
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) async fn wrap(State(server): State<ServerState>, mut request: Request, next: Next) -> Response {
    let started = Instant::now();
    let anonymous = RequestContext::new(&server, &request);
    // The pattern, never the path: a path may hold a private link.
    let route = request.extensions().get::<MatchedPath>().map_or("none", MatchedPath::as_str).to_owned();
    let (method, body) = (request.method().clone(), UnreadBody::watch(&mut request));

    let mut response = next.run(request).await;
    let ctx: RequestContext = response.extensions_mut().remove().unwrap_or(anonymous);
    // A page that answered a form has the form's address, which a browser may ask for again, as after signing in.
    if method == Method::GET && response.status() == StatusCode::METHOD_NOT_ALLOWED && !ctx.wants_json() {
        response = Redirect::to("/").into_response();
    }
    if let Some(error) = error_in(&mut response) {
        // Being full is counted in the metrics, and not logged: a line for each refusal would add to the load.
        if matches!(error.app_error().kind(), ErrorKind::Unavailable | ErrorKind::Internal) {
            tracing::error!(%method, route, cause = error.app_error().for_log(), "a request failed");
        }
        let allow = response.headers_mut().remove(header::ALLOW);
        response = error.answer(&ctx);
        response.headers_mut().extend(allow.map(|allow| (header::ALLOW, allow)));
    }

    let mut response = with_printable_json(response).await;
    let headers = response.headers_mut();
    for (name, value) in HEADERS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    if server.config.public_url.is_https() {
        headers.insert(header::STRICT_TRANSPORT_SECURITY, HeaderValue::from_static("max-age=31536000"));
    }
    // Hyper may close such a connection unannounced, and a client that kept it would lose its next request.
    if body.remains() {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    if ctx.switched_language() {
        Cookie::Language.set(&server, &mut response, ctx.lang());
    }

    let (status, seconds) = (response.status(), started.elapsed().as_secs_f64());
    tracing::debug!(%method, route, status = status.as_u16(), seconds, "answered");
    metrics::histogram!("ventanilla_request_seconds", "route" => route, "status" => status.as_str().to_owned())
        .record(seconds);
    response
}

/// A handler's error, or a refusal by the router or a layer, which comes with no words of ours.
fn error_in(response: &mut Response) -> Option<HttpError> {
    if let Some(error) = response.extensions_mut().remove() {
        return Some(error);
    }
    if response.extensions().get::<ProtectionError>().is_some() {
        return Some(HttpError::new(StatusCode::FORBIDDEN, Message::new("error-cross-site")));
    }
    let is_page =
        response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    match response.status() {
        status if is_page || !status.is_client_error() => None,
        StatusCode::METHOD_NOT_ALLOWED => Some(HttpError::new(response.status(), Message::new("error-method"))),
        // All that is left is a path that matches no route, or has a word where a number belongs.
        _ => Some(AppError::not_found().into()),
    }
}

/// People read the API's answers in a terminal. A JSON body is never a stream, so this does not wait.
async fn with_printable_json(response: Response) -> Response {
    if !response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind == "application/json" || kind == PROBLEM_JSON)
    {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let json = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let Cow::Owned(escaped) = printable_json(&json) else { return Response::from_parts(parts, json.into()) };
    parts.headers.remove(header::CONTENT_LENGTH);
    Response::from_parts(parts, escaped.into())
}
