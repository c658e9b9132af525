//! The roster, which says who may sign in and gives their figures.

use std::collections::HashSet;

use ventanilla_files::export::Cell;
use ventanilla_files::seats::allocation::read_roster;
use ventanilla_files::table::Problems;
use ventanilla_files::words::Message;
use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Command, Figures};
use ventanilla_store::members::{self, Member};
use ventanilla_store::{Tx, WriteContext, places};

use super::{Change, Prepared, SAMPLE, Source};
use crate::seats::listing::titled;
use crate::seats::rounds::RoundProfile;
use crate::seats::writer::{self, RoundWriter};
use crate::seats::{notes, request_view};
use crate::{AppResult, Context, check};

pub(super) fn read(source: &Source) -> AppResult<Prepared> {
    let (table, mut problems) = (source.file.table()?, Problems::default());
    let (mut members, mut first_term) = (Vec::new(), 0_usize);
    for row in read_roster(&table, &mut problems) {
        let (name, cell) = &row.name;
        let name = problems.note(check::name(name).map_err(|_| cell.unexpected(Message::new("seats-want-name"))));
        let email =
            || check::email(row.email.text()).map_err(|_| row.email.unexpected(Message::new("seats-want-email")));
        let email = if row.email.is_empty() { None } else { problems.note(email()) };
        let figures = Figures { standing: row.standing, tier: row.tier, unverified: false };
        first_term += usize::from(row.standing.is_none());
        members.push(Member::new(row.document.into(), name.unwrap_or_default(), email, &figures)?);
    }
    let members = problems.finish(members)?;

    let staying: HashSet<&PersonId> = members.iter().map(|member| &member.document).collect();
    let leaving = source.members.iter().filter(|member| !staying.contains(&member.document)).count();
    let counts = Message::new("seats-roster-counts")
        .with("count", members.len())
        .with("first", first_term)
        .with("silent", members.iter().filter(|member| member.email.is_none()).count());
    let mut summary = vec![counts, Message::new("seats-credits-note"), Message::new("seats-roster-effect")];
    summary.extend((leaving > 0).then(|| Message::new("seats-roster-leaving").with("count", leaving)));

    let rows = members.iter().take(SAMPLE).map(|member| sample_row(source, member)).collect::<Result<_, _>>()?;
    let sample = titled(&source.ctx, &["document", "name", "email", "credits", "sum", "pappi", "tier"], rows);
    Ok(Prepared { summary, sample, change: Change::Roster(members) })
}

fn sample_row(source: &Source, member: &Member) -> AppResult<Vec<Cell<'static>>> {
    let figures: Figures = member.facts()?;
    Ok(vec![
        member.document.to_string().into(),
        member.name.clone().into(),
        member.email.clone().into(),
        figures.standing.map_or(0, |standing| u32::from(standing.credits().get())).into(),
        figures.standing.map(|standing| standing.weighted_sum()).into(),
        request_view::pappi(&source.round, figures).into(),
        figures.tier.into(),
    ])
}

/// With no members, the round has no roster any more.
///
/// The roster and the ledger are two commits. Should the second fail, sending the form again completes it.
pub async fn apply(ctx: &Context, write_ctx: WriteContext, members: Vec<Member>) -> AppResult<()> {
    let replace = async |tx: &mut Tx| -> AppResult<()> {
        let place = places::lock(tx, ctx.place().id).await?;
        let profile = RoundProfile { roster: !members.is_empty(), ..place.settings()? };
        members::replace(tx, place.id, members.clone()).await?;
        places::update(tx, place.id, &place.name, &profile).await?;
        Ok(())
    };
    ctx.app.store.idempotent(write_ctx, replace).await?;

    let current = members::all(&ctx.app.store, ctx.place().id).await?;
    writer::write(ctx, ctx.write_ctx(), move |writer| current.iter().try_for_each(|member| update(writer, member)))
        .await
}

/// A student's requests take their figures and their address from the roster.
fn update(writer: &mut RoundWriter<'_, '_>, member: &Member) -> AppResult<()> {
    let theirs = writer.round().requests_of(notes::student_key(writer.ctx, &member.document));
    for (request, status) in theirs.map(|request| (request.id(), request.status)).collect::<Vec<_>>() {
        if status.is_in_line() {
            writer.run(Command::Correct { request, figures: member.facts()? })?;
        }
        if let Some(email) = member.email.as_ref().filter(|_| status.is_live()) {
            writer.tx.put_detail(notes::EMAIL, request.into(), Some(&member.document), email);
        }
    }
    Ok(())
}
