//! The flag that names the database, and its errors in words.

use ventanilla_app::{AppConfig, AppError, Context, ErrorKind};
use ventanilla_sheets::words::Message;
use ventanilla_store::{Error, Store};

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
            Error::NotUtf8(encoding) => Message::new("database-not-utf8").with("encoding", encoding),
            Error::Tls(cause) => Message::new("database-tls").with("cause", cause),
            Error::NotEmpty => Message::new("database-not-empty"),
            Error::Newer { found, known } => Message::new("database-newer").with("found", found).with("known", known),
            Error::BadBackup { line } => Message::new("database-bad-backup").with("line", line),
            other => Message::new("database-failed").with("cause", other.to_string()),
        })
    }
}

impl From<AppError> for Failure {
    fn from(error: AppError) -> Self {
        match error.kind() {
            ErrorKind::Internal | ErrorKind::Unavailable => {
                Self::Refused(Message::new("database-failed").with("cause", error.for_log()))
            }
            _ => Self::Operation(error),
        }
    }
}

impl Database {
    /// A command's context on a database that exists, brought up to date.
    pub(super) async fn context(&self) -> Result<Context, Failure> {
        context(Store::open_existing(&self.url).await?.migrated().await?, String::new()).await
    }
}

pub(super) async fn context(store: Store, public_url: String) -> Result<Context, Failure> {
    let config = AppConfig { public_url, ..AppConfig::new(ventanilla_web::path_to) };
    Ok(Context::system(&ventanilla_app::storage::open(store, config).await?).await?)
}
