//! Checking a desk's whole history: the chain of hashes, and the rules' guarantees at every event.

use ventanilla_rules::ledger::{Sequence, Violation};

use super::chain::{self, Head, StoredEvent};
use crate::places::{self, Desk, Place};
use crate::{PlaceId, Result, Store, Tx};

const PAGE: i64 = 5000;

/// What verification found in one round or branch.
#[derive(Debug)]
pub struct Verification {
    pub place: Place,
    /// How many events are sound.
    pub events: i64,
    /// Checking stops at the first fault, since nothing after it can be trusted.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub number: i64,
    pub violation: Violation,
}

/// Checks every sequence of a desk, as of one instant, while servers go on writing.
pub async fn verify<S: Sequence>(store: &Store, desk: Desk) -> Result<Vec<Verification>> {
    let mut tx = store.snapshot().await?;
    let mut verifications = Vec::new();
    for place in places::all(&mut tx).await?.into_iter().filter(|place| place.desk == desk) {
        let mut replay = Replay { place: place.id, state: S::default(), head: Head::default() };
        let violation = replay.run(&mut tx).await?;
        let events = replay.head.number;
        verifications.push(Verification {
            place,
            events,
            fault: violation.map(|violation| Fault { number: events + 1, violation }),
        });
    }
    Ok(verifications)
}

struct Replay<S> {
    place: PlaceId,
    state: S,
    head: Head,
}

impl<S: Sequence> Replay<S> {
    async fn run(&mut self, tx: &mut Tx) -> Result<Option<Violation>> {
        loop {
            let page = chain::events(&mut *tx, self.place, self.head.number, PAGE).await?;
            if page.is_empty() {
                break;
            }
            if let Err(violation) = page.iter().try_for_each(|stored| self.step(stored)) {
                return Ok(Some(violation));
            }
        }
        let recorded = Head::read(tx, self.place).await?;
        Ok(match recorded {
            _ if recorded.number > self.head.number => Some(Violation("ledger-missing")),
            _ if recorded != self.head => Some(Violation("ledger-head")),
            _ => None,
        })
    }

    fn step(&mut self, stored: &StoredEvent) -> Result<(), Violation> {
        if stored.number != self.head.number + 1 {
            return Err(Violation("ledger-missing"));
        }
        if stored.hash != stored.digest(self.place, &self.head.hash) {
            return Err(Violation("ledger-altered"));
        }
        if stored.at < self.head.at {
            return Err(Violation("ledger-backwards"));
        }
        let event = stored.parse().map_err(|_| Violation("ledger-unreadable"))?.event;
        self.state.check(&event, stored.at)?;
        self.state.apply(&event, stored.at);

        let load_after = if S::starts_afresh(&event) { self.head.number } else { self.head.load_after };
        self.head = Head { number: stored.number, at: stored.at, hash: stored.hash, load_after };
        Ok(())
    }
}
