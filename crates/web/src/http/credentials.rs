//! The secrets in a request, and whose they are.

use std::sync::Arc;

use axum::http::{HeaderMap, header};
use ventanilla_app::Viewer;
use ventanilla_app::people::sessions::MAX_STUDENT_SESSIONS;

use super::{Cookie, HandlerResult, HttpError, ServerState};

/// The secrets that came with a request.
#[derive(Default)]
pub(crate) struct Credentials {
    token: Option<String>,
    cookies: Vec<(Cookie, String)>,
    /// These open single requests, and say nothing of who the visitor is.
    pub(crate) receipts: String,
}

impl Credentials {
    pub(super) fn of(headers: &HeaderMap) -> Self {
        let authorization = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let token = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Self {
            token: token.map(|(_, token)| token.trim().to_owned()),
            cookies: Cookie::PASSES.into_iter().filter_map(|cookie| Some((cookie, cookie.read(headers)?))).collect(),
            receipts: Cookie::Receipts.read(headers).unwrap_or_default(),
        }
    }

    pub(crate) fn cookie(&self, wanted: Cookie) -> Option<&str> {
        self.cookies.iter().find(|(cookie, _)| *cookie == wanted).map(|(_, secret)| secret.as_str())
    }

    /// The sessions in a cookie. A student's has one for each round or course, joined by dots.
    pub(crate) fn secrets(&self, cookie: Cookie) -> Vec<&str> {
        let most = if cookie == Cookie::Student { MAX_STUDENT_SESSIONS } else { 1 };
        self.cookie(cookie).into_iter().flat_map(|secrets| secrets.split('.')).take(most).collect()
    }

    /// A stale cookie is ignored, but a bad token is an error: a program should not quietly become anonymous.
    pub(super) async fn identify(&self, server: &ServerState) -> HandlerResult<Arc<Viewer>> {
        if let Some(token) = &self.token {
            return server.app.bearer(token).await?.ok_or_else(HttpError::unauthorized);
        }
        let sessions = Vec::from_iter(self.cookies.iter().map(|(cookie, _)| (cookie.pass(), self.secrets(*cookie))));
        Ok(Arc::new(server.app.viewer(&sessions).await?))
    }
}
