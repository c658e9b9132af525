//! Operations on all that is stored, across the desks.

use ventanilla_rules::line::live::Branch;
use ventanilla_rules::seats::round::Round;
use ventanilla_store::ledger::{self, Rewound, Verification};
use ventanilla_store::places::{Desk, Place};
use ventanilla_store::{Store, backup};

use crate::{App, AppConfig, AppResult, Institution, line, seats};

/// Finishes what is left of a migration, and starts the operations on this store.
pub async fn open(store: Store, config: AppConfig) -> AppResult<App> {
    crate::grades::upgrade::finish(&store, crate::words(Institution::load(&store).await?.lang)).await?;
    let app = App::new(store, config).await?;
    crate::grades::upgrade::issue_records(&app).await?;
    Ok(app)
}

/// Checks that every row can be read, and the history of every round and branch. It writes nothing.
pub async fn verify(store: &Store) -> ventanilla_store::Result<Vec<Verification>> {
    store.check_integrity().await?;
    backup::write(store, std::io::sink()).await?;
    let mut verifications = ledger::verify::<Round>(store, Desk::Seats).await?;
    verifications.extend(ledger::verify::<Branch>(store, Desk::Line).await?);
    Ok(verifications)
}

/// Brings a history that is ahead of the clock back to the present. Unless `commits`, it only says what that would do.
pub async fn rewind(store: &Store, place: &Place, commits: bool) -> ventanilla_store::Result<Rewound> {
    let mut tx = store.begin().await?;
    let rewound = match place.desk {
        Desk::Seats => ledger::rewind::<Round>(&mut tx, place.id, seats::notes::REMARK).await?,
        Desk::Line => ledger::rewind::<Branch>(&mut tx, place.id, line::reports::history::REASON).await?,
        Desk::Grades => Rewound::default(),
    };
    if commits {
        tx.commit().await?;
    }
    Ok(rewound)
}
