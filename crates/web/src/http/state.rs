//! What all the requests of one server share.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;
use ventanilla_app::{App, AppConfig, AppError, AppResult, ErrorKind, TtlCache, Viewer};
use ventanilla_sheets::words::Message;
use ventanilla_store::Store;
use ventanilla_store::accounts::Role;
use ventanilla_store::passes::Holder;
use ventanilla_store::places::Desk;

use super::Config;
use super::limits::Limits;
use super::presence::Presence;

/// They run five times a second.
const POLL_IS_STUCK_AFTER: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct ServerState(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) app: App,
    pub(crate) config: Config,
    pub(crate) limits: Limits,
    pub(crate) presence: Presence,
    /// Cancelled when the server starts to shut down.
    pub(crate) closing: CancellationToken,
    /// Never set on a real server.
    pub(crate) demo_logins: OnceLock<Vec<DemoLogin>>,
    pub(super) tokens: TtlCache<String, Viewer>,
    /// When each job that follows the database last finished.
    polled_at: Mutex<HashMap<&'static str, Instant>>,
}

/// A button on the demo's home page that signs in as someone and opens their page.
pub(crate) struct DemoLogin {
    /// Its label is the message `demo-{id}`.
    pub(crate) id: &'static str,
    pub(crate) desk: Option<Desk>,
    pub(crate) role: Role,
    pub(crate) holder: Holder,
    pub(crate) page: String,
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

    pub(crate) async fn new(store: Store, config: Config) -> AppResult<Self> {
        let app_config = AppConfig {
            public_url: config.public_url.join(""),
            sends_mail: config.smtp.is_some(),
            passwords_off: config.passwords_off,
        };
        Ok(Self(Arc::new(Shared {
            limits: Limits::new(config.anonymous_writes_per_minute),
            presence: Presence::default(),
            closing: CancellationToken::new(),
            demo_logins: OnceLock::new(),
            tokens: TtlCache::new(&store),
            polled_at: Mutex::default(),
            app: App::new(store, app_config).await?,
            config,
        })))
    }
}
