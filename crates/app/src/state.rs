//! What all the operations of one process share.

use std::ops::Deref;
use std::sync::Arc;

use tokio::sync::Semaphore;
use ventanilla_rules::line::live::Branch;
use ventanilla_rules::seats::round::Round;
use ventanilla_store::ledger::Ledger;
use ventanilla_store::places::{self, Desk, Place};
use ventanilla_store::{Store, settings};

use crate::audit_cache::AuditCache;
use crate::forecast_cache::Forecasts;
use crate::{AppError, AppResult, Institution, Signer, TtlCache};

/// Hashing a password or reading a workbook takes a core and tens of megabytes.
const BLOCKING_JOBS: usize = 2;
const BLOCKING_JOBS_WAITING: usize = 128;

/// What the operations need to know of how the process was started.
#[derive(Clone, Default)]
pub struct AppConfig {
    /// What the links that are handed out begin with, such as `https://ventanilla.example.org`.
    pub public_url: String,
    /// Without a mail server, no mail is queued.
    pub sends_mail: bool,
    /// Staff sign in only through the identity provider, or by a link from the command line.
    pub passwords_off: bool,
}

#[derive(Clone)]
pub struct App(Arc<AppState>);

pub struct AppState {
    pub store: Store,
    pub config: AppConfig,
    pub signer: Signer,
    pub rounds: Ledger<Round, AppError>,
    pub branches: Ledger<Branch, AppError>,
    pub forecasts: Forecasts,
    pub(crate) audits: AuditCache,
    places: TtlCache<(Desk, String), Place>,
    institution: TtlCache<(), Institution>,
    files: Lane,
    /// Apart from the files', so that nobody waits behind an audit to sign in.
    pub(crate) passwords: Lane,
}

impl Deref for App {
    type Target = AppState;

    fn deref(&self) -> &AppState {
        &self.0
    }
}

impl App {
    pub async fn new(store: Store, config: AppConfig) -> AppResult<Self> {
        Ok(Self(Arc::new(AppState {
            signer: Signer::new(&settings::signing_secret(&store).await?),
            rounds: Ledger::new(&store, Desk::Seats),
            branches: Ledger::new(&store, Desk::Line),
            forecasts: Forecasts::default(),
            audits: AuditCache::default(),
            places: TtlCache::new(&store),
            institution: TtlCache::new(&store),
            files: Lane::new(),
            passwords: Lane::new(),
            store,
            config,
        })))
    }

    pub async fn find_place(&self, desk: Desk, slug: &str) -> AppResult<Option<Arc<Place>>> {
        Ok(self.places.get((desk, slug.to_owned()), places::find(&self.store, desk, slug)).await?)
    }

    pub async fn institution(&self) -> AppResult<Arc<Institution>> {
        let load = async { Institution::load(&self.store).await.map(Some) };
        Ok(self.institution.get((), load).await?.unwrap_or_default())
    }

    /// The full URL of a path, for mail and QR codes.
    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.config.public_url)
    }

    /// Runs slow work off the async runtime, a few jobs at a time.
    pub async fn run_blocking<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> AppResult<T> {
        self.files.run(work).await
    }
}

/// Room for a few slow jobs at a time, and for a line of others.
pub(crate) struct Lane {
    running: Arc<Semaphore>,
    waiting: Semaphore,
}

impl Lane {
    fn new() -> Self {
        Self { running: Arc::new(Semaphore::new(BLOCKING_JOBS)), waiting: Semaphore::new(BLOCKING_JOBS_WAITING) }
    }

    pub(crate) async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> AppResult<T> {
        let _waiting = self.waiting.try_acquire().map_err(|_| AppError::busy())?;
        let running = self.running.clone().acquire_owned().await.map_err(AppError::internal)?;
        let (done, result) = tokio::sync::oneshot::channel();
        // Boxed, so that the runtime's task is compiled once and not for each kind of work.
        let job: Box<dyn FnOnce() + Send> = Box::new(move || {
            let _running = running;
            let _ = done.send(work());
        });
        tokio::task::spawn_blocking(job);
        result.await.map_err(|_| AppError::internal("a blocking job panicked"))
    }
}
