//! Mending a history that was written while the clock was ahead. Until then its place lives in that future.

use ventanilla_rules::ledger::{Moment, Sequence};

use super::chain::{self, Head, StoredEvent};
use crate::places::{self, Place};
use crate::sql::{insert, sql};
use crate::{PlaceId, Result, Store, Tx, details};

/// The clocks of two servers may differ by less, and so little passes by itself.
const TOLERANCE_SECONDS: i64 = 10 * 60;

/// The places whose last event is later than the clock, each with that event's time.
pub async fn ahead_of_clock(store: &Store) -> Result<Vec<(Place, Moment)>> {
    let select = sql("SELECT id, last_at FROM places WHERE last_at > $1");
    let ahead: Vec<(PlaceId, Moment)> = select.bind(store.now().plus_seconds(TOLERANCE_SECONDS)).all(store).await?;
    let with_time = |place: Place| ahead.iter().find(|(id, _)| *id == place.id).map(|(_, at)| (place, *at));
    Ok(places::all(store).await?.into_iter().filter_map(with_time).collect())
}

#[derive(Clone, Copy, Default)]
pub struct Rewound {
    /// Events that now have the present time.
    pub kept: usize,
    /// Events that could not have happened yet, such as an expiry, or a later day with all that happened in it.
    pub removed: usize,
}

/// Rewrites the events that are later than the clock. No server may be running, since it would keep the old ones.
/// `by_event` is the kind of detail whose item is an event's number.
pub async fn rewind<S: Sequence>(tx: &mut Tx, place: PlaceId, by_event: &str) -> Result<Rewound> {
    tx.lift_timeouts().await?;
    let (now, mut head, mut rewound) = (tx.now(), Head::default(), Rewound::default());
    let (mut state, mut rows, mut is_later_day) = (S::default(), Vec::new(), false);
    Head::lock(tx, place).await?;

    for mut stored in chain::events(&mut *tx, place, 0, i64::MAX).await? {
        let (event, is_ahead) = (stored.parse()?.event, stored.at > now);
        // The first event is the place's creation, which nothing can follow unless it stays.
        let is_impossible = is_ahead
            && head.number > 0
            && (is_later_day && !S::outlives_its_day(&event) || state.check(&event, now).is_err());
        if is_impossible {
            is_later_day |= S::starts_afresh(&event);
            details::remove(tx, place, by_event, stored.number).await?;
            rewound.removed += 1;
            continue;
        }
        if is_ahead {
            let renumber = sql("UPDATE details SET item = $4 WHERE place = $1 AND kind = $2 AND item = $3");
            renumber.bind(place).bind(by_event).bind(stored.number).bind(head.number + 1).run(tx).await?;
            (stored.number, stored.at) = (head.number + 1, now);
            stored.hash = stored.digest(place, &head.hash);
        }

        state.apply(&event, stored.at);
        let load_after = if S::starts_afresh(&event) { head.number } else { head.load_after };
        head = Head { number: stored.number, at: stored.at, hash: stored.hash, load_after };
        rows.extend(is_ahead.then(|| stored.into_row(place)));
    }

    rewound.kept = rows.len();
    sql("DELETE FROM events WHERE place = $1 AND at > $2").bind(place).bind(now).run(tx).await?;
    insert(tx, StoredEvent::INTO, "", rows).await?;
    head.save(tx, place, state.due_at()).await?;
    Ok(rewound)
}
