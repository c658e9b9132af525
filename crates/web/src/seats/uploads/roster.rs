//! The roster, which says who may sign in and gives their figures.

use std::collections::HashSet;

use ventanilla_files::export::Cell;
use ventanilla_files::seats::allocation::read_roster;
use ventanilla_files::table::Problems;
use ventanilla_files::words::Message;
use ventanilla_rules::seats::round::{Command, Figures};
use ventanilla_store::members::{self, Member};
use ventanilla_store::{Origin, Tx, places};

use super::{Change, Prepared, SAMPLE, Source};
use crate::http::{Trouble, Visit, check};
use crate::seats::clerk::{self, Clerk};
use crate::seats::listing::titled;
use crate::seats::rounds::Profile;
use crate::seats::{card, filing, notes};

pub(super) fn read(source: &Source) -> Result<Prepared, Trouble> {
    let (table, mut problems) = (source.file.table()?, Problems::default());
    let (mut members, mut first_term) = (Vec::new(), 0_usize);
    for row in read_roster(&table, &mut problems) {
        let (name, cell) = &row.name;
        let name = problems.note(check::name(name).map_err(|_| cell.unexpected(Message::new("seats-want-name"))));
        let email =
            || filing::email(row.email.text()).map_err(|_| row.email.unexpected(Message::new("seats-want-email")));
        let email = if row.email.is_empty() { None } else { problems.note(email()) };
        let figures = Figures { standing: row.standing, tier: row.tier, unverified: false };
        first_term += usize::from(row.standing.is_none());
        members.push(Member::new(row.document.to_owned(), name.unwrap_or_default(), email, &figures)?);
    }
    let members = problems.finish(members)?;

    let staying: HashSet<&str> = members.iter().map(|member| member.document.as_str()).collect();
    let leaving = source.members.iter().filter(|member| !staying.contains(member.document.as_str())).count();
    let counts = Message::new("seats-roster-counts")
        .with("count", members.len())
        .with("first", first_term)
        .with("silent", members.iter().filter(|member| member.email.is_none()).count());
    let mut summary = vec![counts, Message::new("seats-credits-note"), Message::new("seats-roster-effect")];
    summary.extend((leaving > 0).then(|| Message::new("seats-roster-leaving").with("count", leaving)));

    let rows = members.iter().take(SAMPLE).map(|member| sample_row(source, member)).collect::<Result<_, _>>()?;
    let sample = titled(&source.visit, &["document", "name", "email", "credits", "sum", "pappi", "tier"], rows);
    Ok(Prepared { summary, sample, change: Change::Roster(members) })
}

fn sample_row(source: &Source, member: &Member) -> Result<Vec<Cell<'static>>, Trouble> {
    let figures: Figures = member.facts()?;
    Ok(vec![
        member.document.clone().into(),
        member.name.clone().into(),
        member.email.clone().into(),
        figures.standing.map_or(0, |standing| u32::from(standing.credits().get())).into(),
        figures.standing.map(|standing| standing.weighted_sum()).into(),
        card::pappi(&source.round, figures).into(),
        figures.tier.into(),
    ])
}

/// With no members, the round has no roster any more.
///
/// The roster and the ledger are two commits. Should the second fail, sending the form again completes it.
pub(in crate::seats) async fn apply(visit: &Visit, origin: Origin, members: Vec<Member>) -> Result<(), Trouble> {
    let replace = async |tx: &mut Tx| -> Result<(), Trouble> {
        let place = places::lock(tx, visit.place().id).await?;
        let profile = Profile { roster: !members.is_empty(), ..place.settings().unwrap_or_default() };
        members::replace(tx, place.id, members.clone()).await?;
        places::update(place.id, &place.name, &profile).run(tx).await?;
        Ok(())
    };
    visit.app.store.once(origin, replace).await?;

    let current = members::all(&visit.app.store, visit.place().id).await?;
    clerk::write(visit, visit.origin(), move |clerk| current.iter().try_for_each(|member| update(clerk, member))).await
}

/// A student's requests take their figures and their address from the roster.
fn update(clerk: &mut Clerk<'_, '_>, member: &Member) -> Result<(), Trouble> {
    let theirs = clerk.round().requests_of(notes::student_key(clerk.visit, &member.document));
    for (request, status) in theirs.map(|request| (request.id(), request.status)).collect::<Vec<_>>() {
        if status.is_in_line() {
            clerk.run(Command::Correct { request, figures: member.facts()? })?;
        }
        if let Some(email) = member.email.as_ref().filter(|_| status.is_live()) {
            clerk.turn.note(notes::EMAIL, request.into(), Some(&member.document), email);
        }
    }
    Ok(())
}
