//! What all the requests of one server share.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;
use ventanilla_app::demo::DemoLogin;
use ventanilla_app::model::Opaque;
use ventanilla_app::{App, AppError, AppResult, ErrorKind};
use ventanilla_sheets::words::Message;

use super::Config;
use super::limits::Limits;
use super::presence::Presence;

/// They run five times a second.
const POLL_IS_STUCK_AFTER: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct ServerState(Opaque<Shared>);

pub(crate) struct Shared {
    pub(crate) app: App,
    pub(crate) config: Config,
    pub(crate) limits: Limits,
    pub(crate) presence: Presence,
    /// Cancelled when the server starts to shut down.
    pub(crate) closing: CancellationToken,
    /// Never set on a real server.
    pub(crate) demo_logins: OnceLock<Vec<DemoLogin>>,

    /// When each job that follows the database last finished.
    polled_at: Mutex<HashMap<&'static str, Instant>>,
}

impl Deref for ServerState {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl ServerState {
    pub(crate) fn note_poll(&self, job: &'static str) {
        self.polled_at.lock().unwrap_or_else(PoisonError::into_inner).insert(job, Instant::now());
    }

    /// Fails while this server may be missing what others write, so that its live pages cannot be trusted.
    pub(crate) fn must_be_current(&self) -> AppResult<()> {
        let polled_at = self.polled_at.lock().unwrap_or_else(PoisonError::into_inner);
        match polled_at.iter().find(|(_, at)| at.elapsed() > POLL_IS_STUCK_AFTER) {
            Some((job, _)) => Err(AppError::new(ErrorKind::Unavailable, Message::new("error-unavailable"))
                .caused_by(format!("the job that follows {job} is stuck"))),
            None => Ok(()),
        }
    }

    pub(crate) fn new(app: App, config: Config) -> Self {
        Self(Opaque::new(Shared {
            limits: Limits::new(config.anonymous_writes_per_minute),
            presence: Presence::default(),
            closing: CancellationToken::new(),
            demo_logins: OnceLock::new(),

            polled_at: Mutex::default(),
            app,
            config,
        }))
    }
}
