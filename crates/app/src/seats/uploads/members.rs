//! Storing a round's roster, and bringing its students' requests into line with it.

use std::collections::{HashMap, HashSet};

use ventanilla_rules::PersonId;
use ventanilla_rules::seats::round::{Command, Request, Round, StudentKey};
use ventanilla_sheets::words::Message;
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::{Tx, WriteContext, places, random};

use crate::seats::notes::{self, RosterFacts};
use crate::seats::profile::RoundProfile;
use crate::seats::screening;
use crate::seats::writer::{self, COMMANDS_A_WRITE, RoundWriter};
use crate::{AppError, AppResult, Context};

pub async fn replace_roster(ctx: &Context, members: Vec<Member>) -> AppResult<()> {
    screening::rescreen(ctx, store_roster(ctx, members, true).await?).await
}

pub async fn remove_roster(ctx: &Context, write_ctx: WriteContext) -> AppResult<()> {
    super::undo::forget_if(ctx, &[super::Topic::Roster]).await?;
    let remove = async |tx: &mut Tx| -> AppResult<()> {
        change_profile(ctx, tx, |profile| (profile.roster, profile.roster_upload) = (false, 0)).await?;
        Ok(members::remove_all(tx, ctx.place().id).await?)
    };
    ctx.app.store.idempotent(write_ctx, remove).await?;
    screening::rescreen(ctx, HashSet::new()).await
}

/// Gives those who leave the roster. A long one takes several commits, so that other windows get their turn. If one
/// fails, sending the file again completes it.
pub(super) async fn store_roster(
    ctx: &Context,
    members: Vec<Member>,
    marks_leavers: bool,
) -> AppResult<HashSet<StudentKey>> {
    let (upload, place) = (RosterUpload::start(ctx).await?, ctx.place().id);
    for some in members.chunks(COMMANDS_A_WRITE) {
        // Before the addresses are stored. After that, a second attempt could not tell which had changed.
        replace_mailed_links(ctx, some).await?;
        let mut tx = upload.begin().await?;
        members::put(&mut tx, place, some.to_vec()).await?;
        tx.commit().await?;
    }
    let mut tx = upload.begin().await?;
    change_profile(ctx, &mut tx, |profile| profile.roster = !members.is_empty()).await?;
    tx.commit().await?;

    let listed: HashSet<&PersonId> = members.iter().map(|member| &member.document).collect();
    let (staying, leaving): (Vec<_>, Vec<_>) =
        members::all(&ctx.app.store, place).await?.into_iter().partition(|member| listed.contains(&member.document));
    for some in staying.chunks(COMMANDS_A_WRITE).map(<[Member]>::to_vec) {
        writer::write(ctx, ctx.write_ctx(), move |writer| {
            let profile = writer.tx.settings()?;
            some.iter().try_for_each(|member| follow_roster(writer, &profile, member))
        })
        .await?;
    }

    let leaving: Vec<PersonId> = leaving.into_iter().map(|member| member.document).collect();
    let keys: HashSet<StudentKey> = leaving.iter().map(|document| notes::student_key(ctx, document)).collect();
    // Their requests are marked first. Once they are off the roster, a second attempt could not tell who had left.
    if marks_leavers && !keys.is_empty() {
        screening::rescreen(ctx, keys.clone()).await?;
    }
    for some in leaving.chunks(COMMANDS_A_WRITE) {
        let mut tx = upload.begin().await?;
        members::remove(&mut tx, place, some).await?;
        tx.commit().await?;
    }
    Ok(keys)
}

/// The letters to an address that is corrected went to somebody else, with the requests' private links in them.
async fn replace_mailed_links(ctx: &Context, members: &[Member]) -> AppResult<()> {
    let updates: HashMap<&PersonId, &Member> = members.iter().map(|member| (&member.document, member)).collect();
    let documents: Vec<PersonId> = members.iter().map(|member| member.document.clone()).collect();
    let known = members::many(&ctx.app.store, ctx.place().id, &documents).await?;
    let moved = known.iter().filter_map(|known| updates.get(&known.document).filter(|it| known.loses_address_to(it)));
    let moved: Vec<Member> = moved.map(|member| (*member).clone()).collect();
    if moved.is_empty() {
        return Ok(());
    }
    writer::write(ctx, ctx.write_ctx(), move |writer| {
        for Member { document, email, .. } in moved {
            let Some(email) = email else { continue };
            let theirs = writer.round().requests_of(notes::student_key(writer.ctx, &document));
            for request in Vec::from_iter(theirs.map(Request::id)) {
                writer.tx.put_detail(notes::EMAIL, request.into(), Some(&document), &email);
                writer.run(Command::Relink(request))?;
            }
        }
        Ok(())
    })
    .await
}

/// Of two uploads at once, on any servers, the later one stands and the earlier one stops.
struct RosterUpload<'a> {
    ctx: &'a Context,
    id: i64,
}

impl<'a> RosterUpload<'a> {
    async fn start(ctx: &'a Context) -> AppResult<Self> {
        let (id, mut tx) = (random::id(), ctx.app.store.begin().await?);
        change_profile(ctx, &mut tx, |profile| profile.roster_upload = id).await?;
        tx.commit().await?;
        Ok(Self { ctx, id })
    }

    async fn begin(&self) -> AppResult<Tx> {
        let mut tx = self.ctx.app.store.begin().await?;
        let profile: RoundProfile = places::lock(&mut tx, self.ctx.place().id).await?.settings()?;
        if profile.roster_upload != self.id {
            return Err(AppError::conflict(Message::new("seats-roster-overtaken")));
        }
        Ok(tx)
    }
}

async fn change_profile(ctx: &Context, tx: &mut Tx, change: impl FnOnce(&mut RoundProfile)) -> AppResult<()> {
    let place = places::lock(tx, ctx.place().id).await?;
    let mut profile = place.settings()?;
    change(&mut profile);
    Ok(places::update(tx, place.id, &place.name, &profile).await?)
}

/// A student's requests take their figures and their address from the roster.
fn follow_roster(writer: &mut RoundWriter<'_, '_>, profile: &RoundProfile, member: &Member) -> AppResult<()> {
    corrections(writer.ctx, writer.round(), profile, member)?
        .into_iter()
        .try_for_each(|command| writer.run(command).map(drop))?;
    let Some(email) = &member.email else { return Ok(()) };
    let theirs = writer.round().requests_of(notes::student_key(writer.ctx, &member.document));
    for request in Vec::from_iter(theirs.filter(|request| request.status.is_live()).map(Request::id)) {
        writer.tx.put_detail(notes::EMAIL, request.into(), Some(&member.document), email);
    }
    Ok(())
}

pub(super) fn corrections(
    ctx: &Context,
    round: &Round,
    profile: &RoundProfile,
    member: &Member,
) -> AppResult<Vec<Command>> {
    let facts: RosterFacts = member.facts()?;
    let theirs = round.requests_of(notes::student_key(ctx, &member.document)).filter(|it| it.status.is_in_line());
    Ok(theirs
        .map(|request| Command::Correct { request: request.id(), figures: facts.overrule(request.figures, profile) })
        .collect())
}
