//! The flag that names the database, and its errors in words.

use ventanilla_files::words::Message;
use ventanilla_store::Error;

use crate::console::Failure;

#[derive(clap::Args)]
pub(crate) struct Database {
    #[arg(
        id = "database",
        long,
        value_name = "URL",
        env = "VENTANILLA_DATABASE",
        default_value = "sqlite://ventanilla.db"
    )]
    pub(super) url: String,
}

/// None of these repeats the URL, which may hold a password.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(match error {
            Error::BadUrl => Message::new("database-bad-url"),
            Error::Missing => Message::new("database-missing"),
            Error::NotEmpty => Message::new("database-not-empty"),
            Error::Newer { found, known } => Message::new("database-newer").with("found", found).with("known", known),
            Error::BadBackup { line } => Message::new("database-bad-backup").with("line", line),
            other => Message::new("database-failed").with("cause", other.to_string()),
        })
    }
}
