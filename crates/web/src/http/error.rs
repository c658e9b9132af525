//! Why a request was not carried out, as an error page or an RFC 9457 problem document.

use askama::Template;
use askama::filters::HtmlSafe;
use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Serialize;
use utoipa::ToSchema;
use ventanilla_app::{AppError, ErrorKind};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::{Message, Words};

use super::RequestContext;

pub(super) const PROBLEM_JSON: &str = "application/problem+json";

/// An error with its status. This is the only place where one becomes the other.
#[derive(Clone, Debug)]
pub(crate) struct HttpError {
    status: StatusCode,
    error: AppError,
    /// Where a person should go first.
    location: Option<String>,
}

impl From<AppError> for HttpError {
    fn from(error: AppError) -> Self {
        let status = match error.kind() {
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Forbidden => StatusCode::FORBIDDEN,
            ErrorKind::LinkSpent => StatusCode::GONE,
            ErrorKind::Conflict | ErrorKind::Stale => StatusCode::CONFLICT,
            ErrorKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::TooMany { .. } => StatusCode::TOO_MANY_REQUESTS,
            ErrorKind::Busy | ErrorKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            ErrorKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { status, error, location: None }
    }
}

impl From<Vec<Problem>> for HttpError {
    fn from(problems: Vec<Problem>) -> Self {
        AppError::from(problems).into()
    }
}

/// The middleware knows the language, and puts it into words.
impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

impl HttpError {
    /// A refusal that only HTTP knows of, such as a body that is too large.
    pub(crate) fn new(status: StatusCode, message: Message) -> Self {
        Self { status, error: AppError::new(ErrorKind::Forbidden, message), location: None }
    }

    pub(super) fn unauthorized() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, Message::new("error-unauthorized"))
    }

    /// The person has to go somewhere else first, usually to sign in.
    pub(crate) fn redirect(path: String) -> Self {
        Self { location: Some(path), ..Self::unauthorized() }
    }

    pub(super) fn location(&self) -> Option<&str> {
        self.location.as_deref()
    }

    pub(super) fn app_error(&self) -> &AppError {
        &self.error
    }

    pub(super) fn answer(mut self, ctx: &RequestContext) -> Response {
        // A program gives its version in `If-Match`.
        if ctx.wants_json() && self.error.kind() == ErrorKind::Stale {
            self.status = StatusCode::PRECONDITION_FAILED;
        }
        let refusal = Summary {
            words: ctx.words,
            error: Some(&self.error),
            lists_fields: true,
            written: &[],
            has_lost_files: false,
        };
        let mut response = match &self.location {
            _ if ctx.wants_json() => ([(header::CONTENT_TYPE, PROBLEM_JSON)], Json(self.document(ctx))).into_response(),
            Some(path) => return Redirect::to(path).into_response(),
            None => ctx.page(&ErrorPage { ctx, status: self.status.as_u16(), refusal }).unwrap_or_default(),
        };
        self.set_status(&mut response);
        response
    }

    /// Gives a response the status and headers of this error.
    pub(super) fn set_status(&self, response: &mut Response) {
        *response.status_mut() = self.status;
        let headers = response.headers_mut();
        match self.error.kind() {
            ErrorKind::TooMany { retry_seconds } => _ = headers.insert(header::RETRY_AFTER, retry_seconds.into()),
            ErrorKind::Busy | ErrorKind::Unavailable => _ = headers.insert(header::RETRY_AFTER, 1.into()),
            _ if self.status == StatusCode::UNAUTHORIZED => {
                headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
            }
            _ => {}
        }
    }

    fn document(&self, ctx: &RequestContext) -> ProblemDocument {
        let words = ctx.words;
        let in_fields = self.error.field_faults().iter().map(|(name, message)| (name.clone(), message));
        let in_files = self.error.problems().iter().map(|problem| (problem.place().describe(words), problem.cause()));
        ProblemDocument {
            r#type: "about:blank",
            title: self.status.canonical_reason().unwrap_or_default(),
            status: self.status.as_u16(),
            detail: words.say(self.error.message()),
            errors: in_fields.chain(in_files).map(|(place, cause)| Fault { place, detail: words.say(cause) }).collect(),
        }
    }
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    ctx: &'a RequestContext,
    status: u16,
    refusal: Summary<'a>,
}

/// A refusal, as RFC 9457 describes.
#[derive(Serialize, ToSchema)]
pub(super) struct ProblemDocument {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// In the language of `Accept-Language`.
    detail: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(inline, required = false)]
    errors: Vec<Fault>,
}

#[derive(Serialize, ToSchema)]
struct Fault {
    /// A field of the body, or a place in an uploaded file.
    place: String,
    detail: String,
}

#[derive(Template)]
#[template(path = "refusal.html")]
pub(crate) struct Summary<'a> {
    pub(super) words: Words,
    pub(super) error: Option<&'a AppError>,
    /// For a page on which the fields are not there to show their own errors.
    pub(super) lists_fields: bool,
    /// What was written in fields that the page no longer has.
    pub(super) written: &'a [String],
    /// A browser does not choose them again by itself.
    pub(super) has_lost_files: bool,
}

impl HtmlSafe for Summary<'_> {}
