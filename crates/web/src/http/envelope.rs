//! What is done to every response: errors are put into words, and security headers, metrics and a log line are added.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::csrf::ProtectionError;
use ventanilla_files::words::Message;

use super::body::Unread;
use super::{Cookie, Trouble, Visit};
use crate::app::App;

const HEADERS: [(HeaderName, &str); 5] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; \
         frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
    // Any stricter, and a browser sends its forms with no `Origin`.
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(super) async fn wrap(State(app): State<App>, mut request: Request, next: Next) -> Response {
    let started = Instant::now();
    let stranger = Visit::arriving(&app, &request);
    // The pattern, never the path: a path may hold a private link.
    let route = request.extensions().get::<MatchedPath>().map_or("none", MatchedPath::as_str).to_owned();
    let (method, body) = (request.method().clone(), Unread::watch(&mut request));

    let mut response = next.run(request).await;
    let visit = response.extensions_mut().remove().unwrap_or(stranger);
    if let Some(trouble) = trouble_in(&mut response) {
        if response.status().is_server_error() && !trouble.is_overload() {
            tracing::error!(%method, route, cause = trouble.for_log(), "a request failed");
        }
        let allow = response.headers_mut().remove(header::ALLOW);
        response = trouble.answer(&visit);
        response.headers_mut().extend(allow.map(|allow| (header::ALLOW, allow)));
    }

    let headers = response.headers_mut();
    for (name, value) in HEADERS {
        headers.entry(name).or_insert(HeaderValue::from_static(value));
    }
    if app.config.public_url.is_https() {
        headers.insert(header::STRICT_TRANSPORT_SECURITY, HeaderValue::from_static("max-age=31536000"));
    }
    // Hyper may close such a connection unannounced, and a client that kept it would lose its next request.
    if body.remains() {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    if visit.switched_language() {
        Cookie::Language.set(&app, &mut response, visit.lang());
    }

    let (status, seconds) = (response.status(), started.elapsed().as_secs_f64());
    tracing::debug!(%method, route, status = status.as_u16(), seconds, "answered");
    metrics::histogram!("ventanilla_request_seconds", "route" => route, "status" => status.as_str().to_owned())
        .record(seconds);
    response
}

/// A handler's trouble, or a refusal by the router or a layer, which comes with no words of ours.
fn trouble_in(response: &mut Response) -> Option<Trouble> {
    if let Some(trouble) = response.extensions_mut().remove() {
        return Some(trouble);
    }
    if response.extensions().get::<ProtectionError>().is_some() {
        return Some(Trouble::new(StatusCode::FORBIDDEN, Message::new("trouble-cross-site")));
    }
    let is_page =
        response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
    match response.status() {
        status if is_page || !status.is_client_error() => None,
        StatusCode::METHOD_NOT_ALLOWED => Some(Trouble::new(response.status(), Message::new("trouble-method"))),
        // All that is left is a path that matches no route, or has a word where a number belongs.
        _ => Some(Trouble::not_found()),
    }
}
