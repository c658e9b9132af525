//! What becomes of a person's requests when their data is erased.

use ventanilla_rules::seats::round::{Command, Request, Round, Status};
use ventanilla_store::ledger::{Ledger, Turn};
use ventanilla_store::places::{self, Desk};
use ventanilla_store::{Error, Origin, Result, Store, members, settings};

use crate::seal::Seal;

/// Withdraws the person's undecided requests from every round in use. It needs no running server.
pub(crate) async fn withdraw_all(store: &Store, document: &str) -> Result<()> {
    let seal = Seal::new(&settings::signing_secret(store).await?);
    for place in places::all(store).await? {
        if place.desk != Desk::Seats || place.archived_at.is_some() {
            continue;
        }
        let spellings = [document.trim().to_owned(), members::plain(document)];
        let students = spellings.map(|spelling| seal.pseudonym(place.id, &spelling));
        let withdraw = move |turn: &mut Turn<'_, Round>| {
            for student in students {
                let open = turn.state().requests_of(student).filter(|request| may_yet_get_a_seat(request.status));
                for request in open.map(Request::id).collect::<Vec<_>>() {
                    turn.decide(Command::Withdraw(request)).map_err(|_| Error::Busy)?;
                }
            }
            Ok(())
        };
        Ledger::<Round, Error>::new(store, Desk::Seats).write(place.id, Origin::SYSTEM, withdraw).await?;
    }
    Ok(())
}

fn may_yet_get_a_seat(status: Status) -> bool {
    status.is_in_line() || matches!(status, Status::Offered { .. })
}
