//! What all the requests of one server share.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use tokio_util::sync::CancellationToken;
use ventanilla_store::places::{self, Desk, Place};
use ventanilla_store::{Result, Store, settings};

use crate::demo::Door;
use crate::http::{Limits, Recent, Viewer};
use crate::institution::Institution;
use crate::seal::Seal;
use crate::{Config, line, seats};

#[derive(Clone)]
pub(crate) struct App(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) store: Store,
    pub(crate) config: Config,
    pub(crate) seal: Seal,
    pub(crate) rounds: seats::Rounds,
    pub(crate) branches: line::Branches,
    pub(crate) limits: Limits,
    /// Cancelled when the server starts to shut down.
    pub(crate) closing: CancellationToken,
    /// The demo's one-click sign-ins. Never set on a real server.
    pub(crate) doors: OnceLock<Vec<Door>>,
    pub(crate) tokens: Recent<String, Viewer>,
    places: Recent<(Desk, String), Place>,
    institution: Recent<(), Institution>,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    pub(crate) async fn new(store: Store, config: Config) -> Result<Self> {
        Ok(Self(Arc::new(Shared {
            seal: Seal::new(&settings::signing_secret(&store).await?),
            rounds: seats::rounds(&store),
            branches: line::branches(&store),
            limits: Limits::new(config.anonymous_writes_per_minute),
            closing: CancellationToken::new(),
            doors: OnceLock::new(),
            tokens: Recent::new(&store),
            places: Recent::new(&store),
            institution: Recent::new(&store),
            store,
            config,
        })))
    }

    pub(crate) async fn find_place(&self, desk: Desk, slug: &str) -> Result<Option<Arc<Place>>> {
        self.places.get((desk, slug.to_owned()), places::find(&self.store, desk, slug)).await
    }

    pub(crate) async fn institution(&self) -> Result<Arc<Institution>> {
        let load = async { Institution::load(&self.store).await.map(Some) };
        Ok(self.institution.get((), load).await?.unwrap_or_default())
    }
}
