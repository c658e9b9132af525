//! Storing a round's roster, and bringing its students' requests into line with it.

use std::collections::HashSet;

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Command, Request, Round, StudentKey};
use ventanilla_store::members::{self, Member};
use ventanilla_store::{Tx, WriteContext, places};

use crate::seats::notes::{self, RosterFacts};
use crate::seats::rounds::RoundProfile;
use crate::seats::screening;
use crate::seats::writer::{self, COMMANDS_A_WRITE, RoundWriter};
use crate::{AppResult, Context};

pub async fn replace_roster(ctx: &Context, members: Vec<Member>) -> AppResult<()> {
    screening::rescreen(ctx, store_roster(ctx, members).await?).await
}

pub async fn remove_roster(ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
    let remove = async |tx: &mut Tx| -> AppResult<()> {
        set_has_roster(ctx, tx, false).await?;
        Ok(members::remove_all(tx, ctx.place().id).await?)
    };
    ctx.app.store.idempotent(write_ctx, remove).await?;
    screening::rescreen(ctx, HashSet::new()).await
}

/// Gives those who leave the roster. A long one takes several commits, so that other windows get their turn. If one
/// fails, sending the file again completes it.
pub(super) async fn store_roster(ctx: &Context, members: Vec<Member>) -> AppResult<HashSet<StudentKey>> {
    let (store, place) = (&ctx.app.store, ctx.place().id);
    for some in members.chunks(COMMANDS_A_WRITE) {
        let mut tx = store.begin().await?;
        members::put(&mut tx, place, some.to_vec()).await?;
        tx.commit().await?;
    }
    let mut tx = store.begin().await?;
    set_has_roster(ctx, &mut tx, !members.is_empty()).await?;
    tx.commit().await?;

    let listed: HashSet<&PersonId> = members.iter().map(|member| &member.document).collect();
    let (staying, leaving): (Vec<_>, Vec<_>) =
        members::all(store, place).await?.into_iter().partition(|member| listed.contains(&member.document));
    for some in staying.chunks(COMMANDS_A_WRITE).map(<[Member]>::to_vec) {
        writer::write(ctx, ctx.write_ctx(), move |writer| some.iter().try_for_each(|it| follow_roster(writer, it)))
            .await?;
    }
    let leaving: Vec<PersonId> = leaving.into_iter().map(|member| member.document).collect();
    for some in leaving.chunks(COMMANDS_A_WRITE) {
        let mut tx = store.begin().await?;
        members::remove(&mut tx, place, some).await?;
        tx.commit().await?;
    }
    Ok(leaving.iter().map(|document| notes::student_key(ctx, document)).collect())
}

async fn set_has_roster(ctx: &Context, tx: &mut Tx, roster: bool) -> AppResult<()> {
    let place = places::lock(tx, ctx.place().id).await?;
    let profile = RoundProfile { roster, ..place.settings()? };
    Ok(places::update(tx, place.id, &place.name, &profile).await?)
}

/// A student's requests take their figures and their address from the roster.
fn follow_roster(writer: &mut RoundWriter<'_, '_>, member: &Member) -> AppResult<()> {
    corrections(writer.ctx, writer.round(), member)?
        .into_iter()
        .try_for_each(|command| writer.run(command).map(drop))?;
    let Some(email) = &member.email else { return Ok(()) };
    let theirs = writer.round().requests_of(notes::student_key(writer.ctx, &member.document));
    for request in Vec::from_iter(theirs.filter(|request| request.status.is_live()).map(Request::id)) {
        writer.tx.put_detail(notes::EMAIL, request.into(), Some(&member.document), email);
    }
    Ok(())
}

pub(super) fn corrections(ctx: &Context, round: &Round, member: &Member) -> AppResult<Vec<Command>> {
    let facts: RosterFacts = member.facts()?;
    let theirs = round.requests_of(notes::student_key(ctx, &member.document)).filter(|it| it.status.is_in_line());
    Ok(theirs
        .map(|request| Command::Correct { request: request.id(), figures: facts.overrule(request.figures) })
        .collect())
}
