//! What an administrator decides for the whole installation.

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Lang;
use ventanilla_store::places::Desk;
use ventanilla_store::sql::Db;
use ventanilla_store::{Result, Tx, settings};

use crate::Zone;

use super::colour::Colour;
use super::country::Country;
use ventanilla_rules::Decimal;

const SETTING: &str = "institution";
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Institution {
    /// Empty until the installation is set up.
    pub name: String,
    /// What new rounds, courses and branches start with.
    pub time_zone: Zone,
    /// The language of mail, and of pages for a browser that asks for neither.
    pub lang: Lang,
    pub desks_off: Vec<Desk>,
    /// How long an archived round, course or branch is kept. `None` keeps it for good.
    pub retention_days: Option<u32>,
    /// When that period was last set or shortened.
    pub retention_since: Option<Moment>,
    /// Changes with the logo, if there is one.
    pub logo: Option<i64>,
    pub colour: Colour,
    /// Any of these five may be empty.
    pub address: String,
    pub telephone: String,
    pub email: String,
    /// The code of a [`Country`].
    pub country: String,
    /// Such as `+57`.
    pub phone_prefix: String,
    /// The top grade and the pass mark that a new course is offered.
    pub grading: Option<(Decimal, Decimal)>,
}

impl Institution {
    pub async fn load<'a>(db: impl Into<Db<'a>>) -> Result<Self> {
        Ok(settings::get(db, SETTING).await?.unwrap_or_default())
    }

    /// As it is now. Other changes to it wait until the transaction ends.
    pub(crate) async fn lock(tx: &mut Tx) -> Result<Self> {
        Ok(settings::lock(tx, SETTING).await?.unwrap_or_default())
    }

    pub async fn save(&self, tx: &mut Tx) -> Result<()> {
        settings::set(tx, SETTING, self).await
    }

    /// Takes what the country proposes, apart from the time zone.
    pub(crate) fn settle_in(&mut self, country: &Country) {
        (self.country, self.phone_prefix) = (country.code.to_owned(), country.phone_prefix.to_owned());
        self.grading = Some((country.top_grade, country.pass_mark));
    }

    pub fn title(&self) -> &str {
        if self.name.is_empty() { "Ventanilla" } else { &self.name }
    }

    pub fn uses(&self, desk: Desk) -> bool {
        !self.desks_off.contains(&desk)
    }

    pub fn desks(&self) -> impl Iterator<Item = Desk> {
        Desk::ALL.iter().copied().filter(|desk| self.uses(*desk))
    }
}
