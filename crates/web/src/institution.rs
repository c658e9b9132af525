//! What an administrator decides for the whole installation.

use serde::{Deserialize, Serialize};
use ventanilla_files::words::Lang;
use ventanilla_store::places::Desk;
use ventanilla_store::{Result, Store, Tx, settings};

use crate::http::Zone;

const SETTING: &str = "institution";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Institution {
    /// Empty until the installation is set up.
    pub(crate) name: String,
    /// What new rounds, courses and branches start with.
    pub(crate) time_zone: Zone,
    /// The language of mail, and of pages for a browser that asks for neither.
    pub(crate) lang: Lang,
    pub(crate) desks_off: Vec<Desk>,
    /// How long an archived round, course or branch is kept. `None` keeps it for good.
    pub(crate) retention_days: Option<u32>,
}

impl Institution {
    pub(crate) async fn load(store: &Store) -> Result<Self> {
        Ok(settings::get(store, SETTING).await?.unwrap_or_default())
    }

    pub(crate) async fn save(&self, tx: &mut Tx) -> Result<()> {
        settings::set(tx, SETTING, self).await
    }

    pub(crate) fn title(&self) -> &str {
        if self.name.is_empty() { "Ventanilla" } else { &self.name }
    }

    pub(crate) fn uses(&self, desk: Desk) -> bool {
        !self.desks_off.contains(&desk)
    }

    pub(crate) fn desks(&self) -> impl Iterator<Item = Desk> {
        Desk::ALL.iter().copied().filter(|desk| self.uses(*desk))
    }
}
