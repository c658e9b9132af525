//! Recognising an erased person in a file that is sent again, with nothing stored that names them.

use std::collections::HashSet;

use ventanilla_rules::PersonId;
use ventanilla_store::{PlaceId, Tx, tombstones};

use crate::{App, AppResult, Context};

/// Those of one round or course.
pub(crate) struct Tombstones {
    app: App,
    place: PlaceId,
    hashes: HashSet<u64>,
}

/// For ids and email addresses alike.
fn hash(app: &App, place: PlaceId, key: &str) -> u64 {
    app.signer.number("student", place, key)
}

impl Tombstones {
    pub(crate) async fn load(ctx: &Context) -> AppResult<Self> {
        let place = ctx.place().id;
        Ok(Self { app: ctx.app.clone(), place, hashes: tombstones::all(&ctx.app.store, place).await? })
    }

    pub(crate) async fn add(app: &App, tx: &mut Tx, place: PlaceId, ids: &[PersonId]) -> AppResult<()> {
        let hashes: Vec<u64> = ids.iter().map(|id| hash(app, place, id.key())).collect();
        Ok(tombstones::add(tx, place, hashes).await?)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.hashes.is_empty()
    }

    /// Whether this id or email address was erased. Format 2 hashed an id with its label.
    pub(crate) fn covers(&self, typed: &str) -> bool {
        let is_hashed = |key: &str| self.hashes.contains(&hash(&self.app, self.place, key));
        !self.is_empty() && (is_hashed(&PersonId::key_of(typed)) || is_hashed(&PersonId::plain_form(typed)))
    }

    /// Whether the set-aside row with this hash was erased.
    pub(crate) fn covers_row(&self, item: i64) -> bool {
        self.hashes.contains(&item.cast_unsigned())
    }
}
