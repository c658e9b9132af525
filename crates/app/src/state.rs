//! What all the operations of one process share.

use std::ops::Deref;
use std::sync::Arc;

use tokio::sync::Semaphore;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::Branch;
use ventanilla_rules::seats::round::Round;
use ventanilla_store::jobs::Channel;
use ventanilla_store::ledger::Ledger;
use ventanilla_store::people::passes::PassKind;
use ventanilla_store::places::{self, Desk, Place};
use ventanilla_store::{Opaque, Store, settings};

use crate::cache::TtlCache;
use crate::grades::audit_cache::AuditCache;
use crate::lanes::{Lane, PlaceQueues, Worker};
use crate::line::forecast_cache::Forecasts;
use crate::signer::Signer;
use crate::{AppError, AppResult, Destination, Institution, Viewer};

/// What the operations need to know of how the process was started.
#[derive(Clone)]
pub struct AppConfig {
    /// What the links that are handed out begin with, such as `https://ventanilla.example.org`.
    pub public_url: String,
    /// What follows it in a link.
    pub path_to: fn(Option<&Place>, &Destination) -> String,
    /// Those that are set up. Nothing is queued for the others.
    pub channels: Vec<Channel>,
    /// Staff sign in only through the identity provider, or by a link from the command line.
    pub passwords_off: bool,
}

impl AppConfig {
    const PUBLIC_URL: &str = "public_url";

    /// For a command, which sends nothing.
    pub fn new(path_to: fn(Option<&Place>, &Destination) -> String) -> Self {
        Self { public_url: String::new(), path_to, channels: Vec::new(), passwords_off: false }
    }

    pub fn sends_mail(&self) -> bool {
        self.channels.contains(&Channel::Email)
    }

    /// By SMS or WhatsApp.
    pub fn sends_messages(&self) -> bool {
        self.channels.iter().any(|channel| *channel != Channel::Email)
    }

    /// That of the server that last started, for a command that prints a link.
    pub async fn last_public_url(store: &Store) -> AppResult<Option<String>> {
        Ok(settings::get(store, Self::PUBLIC_URL).await?)
    }
}

#[derive(Clone)]
pub struct App(Opaque<AppState>);

pub struct AppState {
    pub config: AppConfig,
    pub(crate) store: Store,
    pub(crate) signer: Signer,
    pub(crate) rounds: Ledger<Round, AppError>,
    pub(crate) branches: Ledger<Branch, AppError>,
    pub(crate) forecasts: Forecasts,
    pub(crate) plans: crate::line::plans::PlanCache,
    pub(crate) sightings: crate::people::screens::Sightings,
    tokens: TtlCache<String, Viewer>,
    pub(crate) audits: AuditCache,
    /// Writers would otherwise wait for a course's lock in the database, each holding a connection that a kiosk needs.
    pub(crate) course_writers: PlaceQueues,
    places: TtlCache<(Desk, String), Place>,
    institution: TtlCache<(), Institution>,
    files: Lane,
    pub(crate) attachment_writes: Arc<Semaphore>,
    pub(crate) attachment_reads: Arc<Semaphore>,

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
    pub(crate) async fn new(store: Store, config: AppConfig) -> AppResult<Self> {
        Ok(Self(Opaque::new(AppState {
            signer: Signer::load(&store).await?,
            rounds: Ledger::new(&store, Desk::Seats),
            branches: Ledger::new(&store, Desk::Line),
            forecasts: Forecasts::default(),
            plans: Default::default(),
            sightings: Default::default(),
            audits: AuditCache::default(),
            course_writers: PlaceQueues::new(1),
            places: TtlCache::new(&store),
            tokens: TtlCache::new(&store),
            institution: TtlCache::new(&store),
            files: Lane::new(),
            attachment_writes: Semaphore::new(1).into(),
            attachment_reads: Semaphore::new(1).into(),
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

    pub async fn places(&self) -> AppResult<Vec<Place>> {
        Ok(places::all(&self.store).await?)
    }

    /// Whose API token this is, if it is good.
    pub async fn bearer(&self, token: &str) -> AppResult<Option<Arc<Viewer>>> {
        let look_up = async {
            let mut viewer = Viewer::default();
            viewer.add(&self.store, PassKind::Bearer, &[token]).await?;
            Ok(viewer.account.is_some().then_some(viewer))
        };
        Ok(self.tokens.get(token.to_owned(), look_up).await?)
    }

    /// Whoever holds these sessions, as far as they are still good.
    pub async fn viewer(&self, sessions: &[(PassKind, Vec<&str>)]) -> AppResult<Viewer> {
        let mut viewer = Viewer::default();
        for (kind, secrets) in sessions {
            viewer.add(&self.store, *kind, secrets).await?;
        }
        Ok(viewer)
    }

    pub fn now(&self) -> Moment {
        self.store.now()
    }

    pub(crate) fn link_to(&self, place: Option<&Place>, destination: &Destination) -> String {
        self.config.public_url.clone() + &(self.config.path_to)(place, destination)
    }

    /// For [`AppConfig::last_public_url`].
    pub async fn remember_public_url(&self) -> AppResult<()> {
        let mut tx = self.store.begin().await?;
        settings::set(&mut tx, AppConfig::PUBLIC_URL, &self.config.public_url).await?;
        Ok(tx.commit().await?)
    }

    /// Whether the database answers.
    pub async fn ping(&self) -> AppResult<()> {
        Ok(self.store.ping().await?)
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    /// Runs slow work off the async runtime, a few jobs at a time.
    pub async fn run_blocking<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> AppResult<T> {
        self.files.run(work).await
    }
}
