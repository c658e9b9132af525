//! What becomes of a person's requests when their data is erased.

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Command, Request, Status};
use ventanilla_store::WriteContext;
use ventanilla_store::places::{self, Desk};

use super::writer;
use crate::{AppResult, Context};

/// Withdraws the person's undecided requests from every round in use.
pub async fn withdraw_all(ctx: &Context, person: &PersonId) -> AppResult<()> {
    for place in places::all(&ctx.app.store).await? {
        if place.desk != Desk::Seats || place.archived_at.is_some() {
            continue;
        }
        let student = ctx.app.signer.pseudonym(place.id, person);
        writer::write(&ctx.at(place.id).await?, WriteContext::SYSTEM, move |writer| {
            let open = writer.round().requests_of(student).filter(|request| may_yet_get_a_seat(request.status));
            let open: Vec<_> = open.map(Request::id).collect();
            open.into_iter().try_for_each(|request| writer.run(Command::Withdraw(request)).map(drop))
        })
        .await?;
    }
    Ok(())
}

fn may_yet_get_a_seat(status: Status) -> bool {
    status.is_in_line() || matches!(status, Status::Offered { .. })
}
