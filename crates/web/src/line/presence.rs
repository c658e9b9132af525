//! Who has each counter's page open on this server, so that two clerks do not work one counter unawares.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ventanilla_rules::ledger::Moment;
use ventanilla_store::{AccountId, PlaceId};

use crate::line::view::BranchView;

/// An open page is drawn again every twenty seconds at most.
const GONE_AFTER_SECONDS: i64 = 45;

#[derive(Default)]
pub(crate) struct Presence(Mutex<HashMap<(PlaceId, AccountId), Seen>>);

struct Seen {
    name: String,
    counter: u16,
    at: Moment,
}

impl Presence {
    /// Notes that the viewer has this counter's page open.
    pub(in crate::line) fn note(&self, view: &BranchView<'_>, counter: u16) {
        if let Some(account) = &view.ctx.viewer.account {
            let seen = Seen { name: account.name.clone(), counter, at: view.now };
            self.lock().insert((view.ctx.place().id, account.id), seen);
        }
    }

    /// The name of someone other than the viewer who has it open.
    pub(in crate::line) fn other_at(&self, view: &BranchView<'_>, counter: u16) -> Option<String> {
        let (here, me) = (view.ctx.place().id, view.ctx.viewer.account.as_ref().map(|account| account.id));
        let is_there = |seen: &Seen| seen.counter == counter && seen.at.plus_seconds(GONE_AFTER_SECONDS) > view.now;
        let all = self.lock();
        let others =
            all.iter().filter(|((place, account), seen)| *place == here && Some(*account) != me && is_there(seen));
        others.map(|(_, seen)| seen.name.clone()).min()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<(PlaceId, AccountId), Seen>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
