//! Who has each counter's page open on this server, so that two clerks do not work one counter unawares.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ventanilla_app::Context;
use ventanilla_app::model::{AccountId, PlaceId};
use ventanilla_rules::ledger::Moment;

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
    pub(crate) fn note(&self, ctx: &Context, counter: u16, now: Moment) {
        if let Some(account) = &ctx.viewer.account {
            let seen = Seen { name: account.name.clone(), counter, at: now };
            self.lock().insert((ctx.place().id, account.id), seen);
        }
    }

    /// The name of someone other than the viewer who has it open.
    pub(crate) fn other_at(&self, ctx: &Context, counter: u16, now: Moment) -> Option<String> {
        let (here, me) = (ctx.place().id, ctx.viewer.account.as_ref().map(|account| account.id));
        let is_there = |seen: &Seen| seen.counter == counter && seen.at.plus_seconds(GONE_AFTER_SECONDS) > now;
        let all = self.lock();
        let others =
            all.iter().filter(|((place, account), seen)| *place == here && Some(*account) != me && is_there(seen));
        others.map(|(_, seen)| seen.name.clone()).min()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<(PlaceId, AccountId), Seen>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
