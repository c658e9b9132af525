//! Why an operation was not carried out.

use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;
use ventanilla_store::Error;

/// An upload can have a problem in every cell; nobody reads past this many.
const MAX_PROBLEMS: usize = 200;

pub type AppResult<T> = Result<T, AppError>;

/// Boxed, so that a `Result` stays small.
#[derive(Clone, Debug)]
pub struct AppError(Box<Details>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    NotFound,
    Forbidden,
    /// A one-time link was used, or has expired.
    LinkSpent,
    /// The input is well formed, but the rules refuse it as things stand.
    Conflict,
    /// An edit started from a version that somebody has changed since.
    Stale,
    /// The input is wrong.
    Invalid,
    TooMany {
        retry_seconds: u64,
    },
    /// The server is full.
    Busy,
    /// The database does not answer.
    Unavailable,
    /// A fault of ours.
    Internal,
}

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: Message,
    fields: Vec<(String, Message)>,
    problems: Vec<Problem>,
    cause: Option<String>,
}

impl AppError {
    pub fn new(kind: ErrorKind, message: Message) -> Self {
        Self(Box::new(Details { kind, message, fields: Vec::new(), problems: Vec::new(), cause: None }))
    }

    pub fn not_found() -> Self {
        Self::new(ErrorKind::NotFound, Message::new("error-not-found"))
    }

    pub fn forbidden() -> Self {
        Self::new(ErrorKind::Forbidden, Message::new("error-forbidden"))
    }

    pub fn link_spent() -> Self {
        Self::new(ErrorKind::LinkSpent, Message::new("link-spent"))
    }

    pub fn conflict(message: Message) -> Self {
        Self::new(ErrorKind::Conflict, message)
    }

    /// What was sent is wrong as a whole.
    pub fn invalid(message: Message) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// One field is wrong. [`Check`](crate::check::Check) reports several at once.
    pub fn field(name: impl Into<String>, message: Message) -> Self {
        Self::fields(vec![(name.into(), message)])
    }

    pub fn fields(fields: Vec<(String, Message)>) -> Self {
        let mut error = Self::invalid(Message::new("error-fields"));
        error.0.fields = fields;
        error
    }

    pub fn too_many(message: Message, retry_seconds: u64) -> Self {
        Self::new(ErrorKind::TooMany { retry_seconds: retry_seconds.max(1) }, message)
    }

    pub fn busy() -> Self {
        Self::new(ErrorKind::Busy, Message::new("error-busy"))
    }

    /// `cause` goes to the log, so it must hold no personal data.
    pub fn internal(cause: impl ToString) -> Self {
        Self::new(ErrorKind::Internal, Message::new("error-internal")).caused_by(cause)
    }

    #[must_use]
    pub fn caused_by(mut self, cause: impl ToString) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// What is wrong with each field of the input.
    pub fn field_faults(&self) -> &[(String, Message)] {
        &self.0.fields
    }

    /// What is wrong inside an uploaded file.
    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    /// What is wrong with the first wrong field, or else with the whole.
    pub fn first_fault(&self) -> &Message {
        self.0.fields.first().map_or(&self.0.message, |(_, fault)| fault)
    }

    /// The technical cause, which is for the log and the operator alone.
    pub fn cause(&self) -> Option<&str> {
        self.0.cause.as_deref()
    }

    pub fn for_log(&self) -> &str {
        self.cause().unwrap_or(self.0.message.id())
    }
}

impl From<Error> for AppError {
    fn from(error: Error) -> Self {
        match error {
            Error::NotFound => Self::not_found(),
            Error::Busy => Self::busy(),
            Error::KeyReused => Self::invalid(Message::new("error-key-reused")),
            // The only name that people choose and that must be unique is a slug.
            Error::Taken => {
                let mut error = Self::field("slug", Message::new("field-slug-taken"));
                error.0.kind = ErrorKind::Conflict;
                error
            }
            Error::Unavailable(_) => {
                Self::new(ErrorKind::Unavailable, Message::new("error-unavailable")).caused_by(error)
            }
            _ => Self::internal(error),
        }
    }
}

impl From<Vec<Problem>> for AppError {
    fn from(mut problems: Vec<Problem>) -> Self {
        let mut error = Self::invalid(Message::new("error-file").with("count", problems.len()));
        problems.truncate(MAX_PROBLEMS);
        error.0.problems = problems;
        error
    }
}

impl From<Problem> for AppError {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

/// For logs, and for libraries that want an error. People get the [`message`](Self::message).
impl std::fmt::Display for AppError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.for_log())
    }
}

impl std::error::Error for AppError {}
