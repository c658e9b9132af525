//! What all the operations of one process share.

use std::ops::Deref;
use std::sync::Arc;

use ventanilla_rules::line::live::Branch;
use ventanilla_rules::seats::round::Round;
use ventanilla_store::ledger::Ledger;
use ventanilla_store::places::{self, Desk, Place};
use ventanilla_store::{Store, settings};

use crate::audit_cache::AuditCache;
use crate::forecast_cache::Forecasts;
use crate::lanes::{Lane, PlaceQueues, Worker};
use crate::{AppError, AppResult, Institution, Signer, TtlCache};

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

impl AppConfig {
    const PUBLIC_URL: &str = "public_url";

    /// That of the server that last started, for a command that prints a link.
    pub async fn last_public_url(store: &Store) -> AppResult<Option<String>> {
        Ok(settings::get(store, Self::PUBLIC_URL).await?)
    }

    pub async fn remember_public_url(&self, store: &Store) -> AppResult<()> {
        let mut tx = store.begin().await?;
        settings::set(&mut tx, Self::PUBLIC_URL, &self.public_url).await?;
        Ok(tx.commit().await?)
    }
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
    /// Writers would otherwise wait for a course's lock in the database, each holding a connection that a kiosk needs.
    pub(crate) course_writers: PlaceQueues,
    places: TtlCache<(Desk, String), Place>,
    institution: TtlCache<(), Institution>,
    files: Lane,
    /// An export holds what is known of every student of its round.
    pub(crate) exports: Worker,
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
        crate::grades::upgrade::finish(&store, crate::words(Institution::load(&store).await?.lang)).await?;
        Ok(Self(Arc::new(AppState {
            signer: Signer::load(&store).await?,
            rounds: Ledger::new(&store, Desk::Seats),
            branches: Ledger::new(&store, Desk::Line),
            forecasts: Forecasts::default(),
            audits: AuditCache::default(),
            course_writers: PlaceQueues::new(1),
            places: TtlCache::new(&store),
            institution: TtlCache::new(&store),
            files: Lane::new(),
            exports: Worker::start(),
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
