use std::sync::Arc;

use sqlx::postgres::PgDatabaseError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why storage did not do what was asked. The text is for logs; people get a translation chosen by the variant.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// If this came from a commit, the write may or may not have happened.
    #[error("{0}")]
    Unavailable(Arc<dyn std::error::Error + Send + Sync>),
    /// A mistake in our own SQL, which trying again cannot mend.
    #[error("a statement is wrong: {0}")]
    BadStatement(Arc<dyn std::error::Error + Send + Sync>),
    #[error("too many writes are waiting")]
    Busy,
    #[error("no such round, course or branch")]
    NotFound,
    #[error("that name is taken")]
    Taken,
    #[error("the idempotency key was first used with another body")]
    KeyReused,
    #[error("stored data cannot be read: {0}")]
    Corrupt(String),
    #[error("the database URL is neither sqlite://PATH nor postgres://...")]
    BadUrl,
    #[error("there is no Ventanilla database there")]
    Missing,
    #[error("the data has format {found}, and this version knows up to {known}")]
    Newer { found: i64, known: i64 },
    #[error("the database's encoding is {0}")]
    NotUtf8(String),
    #[error("the database's certificate cannot be used: {0}")]
    Tls(String),
    #[error("the database already holds data")]
    NotEmpty,
    #[error("the backup is damaged or cut short at line {line}")]
    BadBackup { line: u64 },
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match error {
            _ if is_damage(&error) => Self::Corrupt(error.to_string()),
            _ if is_mistake(&error) => Self::BadStatement(Arc::new(error)),
            _ => Self::Unavailable(Arc::new(error)),
        }
    }
}

/// SQLite's `SQLITE_CORRUPT`, with any extended code.
fn is_damage(error: &sqlx::Error) -> bool {
    let error = error.as_database_error().filter(|error| error.try_downcast_ref::<PgDatabaseError>().is_none());
    error.and_then(|error| error.code()?.parse::<u32>().ok()).is_some_and(|code| code & 0xFF == 11)
}

fn is_mistake(error: &sqlx::Error) -> bool {
    use sqlx::Error::{ColumnDecode, ColumnIndexOutOfBounds, ColumnNotFound, Database, Decode, Encode};
    /// SQLSTATE classes: cardinality, data, constraint, and syntax or access.
    const POSTGRES: [&str; 4] = ["21", "22", "23", "42"];
    /// Primary result codes: error, constraint, mismatch and range.
    const SQLITE: [u32; 4] = [1, 19, 20, 25];
    match error {
        Database(error) => match error.try_downcast_ref::<PgDatabaseError>() {
            Some(error) => POSTGRES.iter().any(|class| error.code().starts_with(class)),
            None => error
                .code()
                .and_then(|code| code.parse::<u32>().ok())
                .is_some_and(|code| SQLITE.contains(&(code & 0xFF))),
        },
        ColumnDecode { .. } | ColumnIndexOutOfBounds { .. } | ColumnNotFound(_) | Decode(_) | Encode(_) => true,
        _ => false,
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Unavailable(Arc::new(error))
    }
}

/// Says where, never what: the JSON may hold personal data.
impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Corrupt(format!("{:?} error in JSON at column {}", error.classify(), error.column()))
    }
}
