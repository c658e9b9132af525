//! What all the requests of one server share.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use tokio_util::sync::CancellationToken;
use ventanilla_app::{App, AppConfig, AppResult, TtlCache, Viewer};
use ventanilla_store::Store;
use ventanilla_store::accounts::Role;
use ventanilla_store::passes::Holder;
use ventanilla_store::places::Desk;

use super::Config;
use super::limits::Limits;

#[derive(Clone)]
pub(crate) struct ServerState(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) app: App,
    pub(crate) config: Config,
    pub(crate) limits: Limits,
    /// Cancelled when the server starts to shut down.
    pub(crate) closing: CancellationToken,
    /// Never set on a real server.
    pub(crate) demo_logins: OnceLock<Vec<DemoLogin>>,
    pub(super) tokens: TtlCache<String, Viewer>,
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
    pub(crate) async fn new(store: Store, config: Config) -> AppResult<Self> {
        let app_config = AppConfig { public_url: config.public_url.join(""), sends_mail: config.smtp.is_some() };
        Ok(Self(Arc::new(Shared {
            limits: Limits::new(config.anonymous_writes_per_minute),
            closing: CancellationToken::new(),
            demo_logins: OnceLock::new(),
            tokens: TtlCache::new(&store),
            app: App::new(store, app_config).await?,
            config,
        })))
    }
}
