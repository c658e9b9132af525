//! Why a request was not carried out, as an error page or an RFC 9457 problem document.

use askama::Template;
use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Serialize;
use utoipa::ToSchema;
use ventanilla_files::Problem;
use ventanilla_files::words::Message;
use ventanilla_store::Error;

use super::Visit;
use super::form::Summary;

pub(super) const PROBLEM_JSON: &str = "application/problem+json";

/// An upload can have a problem in every cell; nobody reads past this many.
const MAX_PROBLEMS: usize = 200;

/// Boxed, so that a `Result` stays small.
#[derive(Clone, Debug)]
pub(crate) struct Trouble(Box<Details>);

#[derive(Clone, Debug)]
pub(super) struct Details {
    pub(super) status: StatusCode,
    pub(super) message: Message,
    /// What is wrong with each field of a form or a JSON body.
    pub(super) fields: Vec<(String, Message)>,
    /// What is wrong inside an uploaded file.
    pub(super) problems: Vec<Problem>,
    /// For the log alone.
    cause: Option<String>,
    location: Option<String>,
    retry_seconds: u64,
}

impl Trouble {
    pub(crate) fn new(status: StatusCode, message: Message) -> Self {
        let (fields, problems) = (Vec::new(), Vec::new());
        Self(Box::new(Details { status, message, fields, problems, cause: None, location: None, retry_seconds: 1 }))
    }

    pub(crate) fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, Message::new("trouble-not-found"))
    }

    pub(crate) fn forbidden() -> Self {
        Self::new(StatusCode::FORBIDDEN, Message::new("trouble-forbidden"))
    }

    pub(super) fn unauthorized() -> Self {
        Self::new(StatusCode::UNAUTHORIZED, Message::new("trouble-unauthorized"))
    }

    /// The request is well formed, but the rules refuse it as things stand.
    pub(crate) fn conflict(message: Message) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    /// What was sent is wrong as a whole.
    pub(crate) fn invalid(message: Message) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    /// One field is wrong. [`Check`](super::check::Check) reports several at once.
    pub(crate) fn field(name: impl Into<String>, message: Message) -> Self {
        Self::fields(vec![(name.into(), message)])
    }

    pub(super) fn fields(fields: Vec<(String, Message)>) -> Self {
        let mut trouble = Self::invalid(Message::new("trouble-fields"));
        trouble.0.fields = fields;
        trouble
    }

    pub(crate) fn too_many(message: Message, retry_seconds: u64) -> Self {
        let mut trouble = Self::new(StatusCode::TOO_MANY_REQUESTS, message);
        trouble.0.retry_seconds = retry_seconds.max(1);
        trouble
    }

    pub(crate) fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, Message::new("trouble-busy"))
    }

    /// A fault of ours. `cause` goes to the log, so it must hold no personal data.
    pub(crate) fn internal(cause: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, Message::new("trouble-internal")).caused_by(cause)
    }

    /// The person has to go somewhere else first, usually to sign in.
    pub(crate) fn go_to(path: String) -> Self {
        let mut trouble = Self::unauthorized();
        trouble.0.location = Some(path);
        trouble
    }

    pub(crate) fn status(&self) -> StatusCode {
        self.0.status
    }

    /// What is wrong with the first wrong field, or else with the whole.
    pub(crate) fn first_fault(&self) -> &Message {
        self.0.fields.first().map_or(&self.0.message, |(_, fault)| fault)
    }

    pub(crate) fn for_log(&self) -> &str {
        self.0.cause.as_deref().unwrap_or(self.0.message.id())
    }

    /// What to tell the operator of a server that could not start.
    pub(crate) fn into_cause(self) -> Message {
        match &self.0.cause {
            Some(cause) => Message::new("serve-cannot-start").with("cause", cause),
            None => self.0.message,
        }
    }

    /// Being full is counted in the metrics, and not logged: a line for each refusal would add to the load.
    pub(super) fn is_overload(&self) -> bool {
        self.0.status == StatusCode::SERVICE_UNAVAILABLE && self.0.cause.is_none()
    }

    pub(super) fn details(&self) -> &Details {
        &self.0
    }

    pub(super) fn answer(self, visit: &Visit) -> Response {
        let refusal = Summary { words: visit.words, trouble: Some(&self.0), lists_fields: true };
        let mut response = match &self.0.location {
            _ if visit.wants_json() => {
                ([(header::CONTENT_TYPE, PROBLEM_JSON)], Json(self.document(visit))).into_response()
            }
            Some(path) => return Redirect::to(path).into_response(),
            None => visit.page(&ErrorPage { v: visit, status: self.0.status.as_u16(), refusal }).unwrap_or_default(),
        };
        self.mark(&mut response);
        response
    }

    /// Gives a response the status and headers of this trouble.
    pub(super) fn mark(&self, response: &mut Response) {
        let status = self.0.status;
        *response.status_mut() = status;
        if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
            response.headers_mut().insert(header::RETRY_AFTER, self.0.retry_seconds.into());
        } else if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
    }

    fn caused_by(mut self, cause: impl ToString) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    fn document(&self, visit: &Visit) -> ProblemDocument {
        let words = visit.words;
        let in_fields = self.0.fields.iter().map(|(name, message)| (name.clone(), message));
        let in_files = self.0.problems.iter().map(|problem| (problem.place().describe(words), problem.cause()));
        ProblemDocument {
            r#type: "about:blank",
            title: self.0.status.canonical_reason().unwrap_or_default(),
            status: self.0.status.as_u16(),
            detail: words.say(&self.0.message),
            errors: in_fields.chain(in_files).map(|(place, cause)| Fault { place, detail: words.say(cause) }).collect(),
        }
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        match error {
            Error::Gone => Self::not_found(),
            Error::Busy => Self::busy(),
            Error::KeyReused => Self::invalid(Message::new("trouble-key-reused")),
            // The only name that people choose and that must be unique is a slug.
            Error::Taken => {
                let mut trouble = Self::field("slug", Message::new("field-slug-taken"));
                trouble.0.status = StatusCode::CONFLICT;
                trouble
            }
            Error::Unavailable(_) => {
                Self::new(StatusCode::SERVICE_UNAVAILABLE, Message::new("trouble-unavailable")).caused_by(error)
            }
            _ => Self::internal(error),
        }
    }
}

impl From<Vec<Problem>> for Trouble {
    fn from(mut problems: Vec<Problem>) -> Self {
        let mut trouble = Self::invalid(Message::new("trouble-file").with("count", problems.len()));
        problems.truncate(MAX_PROBLEMS);
        trouble.0.problems = problems;
        trouble
    }
}

impl From<Problem> for Trouble {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

/// The envelope knows the language, and finishes the job.
impl IntoResponse for Trouble {
    fn into_response(self) -> Response {
        (self.0.status, axum::Extension(self)).into_response()
    }
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    v: &'a Visit,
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
