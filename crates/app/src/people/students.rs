//! Students on a roster sign in with an access code, or by a link sent to their email.

use std::collections::BTreeMap;
use std::net::IpAddr;

use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::people::accounts::Role;
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::people::passes::{self, Holder, PassKind};
use ventanilla_store::{Tx, WriteContext, jobs, places};

use super::attempts::{Attempt, CODES};
use super::notices::PeopleNotice;
use super::sessions::{self, Session};
use crate::export::{self, Export, FileType};
use crate::notice::Notice;
use crate::{AppError, AppResult, Context};

use ventanilla_store::people::accounts::Scope;

/// A code is quick to check, so counting the attempt and opening the session are one commit.
pub async fn sign_in(ctx: &Context, address: IpAddr, typed: &str, code: &str) -> AppResult<Session> {
    let place = ctx.place();
    let member = find(ctx, typed).await?.filter(|member| ctx.app.signer.is_access_code(place.id, member, code));
    let mut tx = ctx.app.store.begin().await?;
    let attempt =
        Attempt::begin(&mut tx, CODES, address, format!("code {} {}", place.id, PersonId::key_of(typed))).await?;
    let Some(member) = member else {
        tx.commit_keeping_caches().await?;
        return Err(attempt.failed(AppError::invalid(Message::new("student-wrong-code"))));
    };
    attempt.succeeded(&mut tx).await?;
    let holder = Holder::Student { place: place.id, document: member.document };
    sessions::open(tx, &holder, Some(Role::Student), Some(place.clone())).await
}

/// The answer is the same whether or not the id is on the roster.
pub async fn mail_link(ctx: &Context, write_ctx: WriteContext, address: IpAddr, typed: &str) -> AppResult<()> {
    let member = find(ctx, typed).await?.filter(|member| member.email.is_some());
    let queue = async |tx: &mut Tx| {
        let attempt =
            Attempt::begin(tx, CODES, address, format!("link {} {}", ctx.place().id, PersonId::key_of(typed))).await?;
        let Some(member) = &member else { return Ok(()) };
        attempt.spare_address(tx).await?;
        Ok(jobs::queue(tx, PeopleNotice::StudentLink.job(ctx, Some(&member.document))).await?)
    };
    ctx.app.store.idempotent(write_ctx, queue).await
}

/// Spends a mailed link.
pub async fn follow_link(ctx: &Context, secret: &str) -> AppResult<Session> {
    let mut tx = ctx.app.store.begin().await?;
    let Some(holder @ Holder::Student { place, .. }) = &passes::redeem(&mut tx, PassKind::StudentLink, secret).await?
    else {
        return Err(AppError::link_spent());
    };
    let place = places::get(&mut tx, *place).await?;
    sessions::open(tx, holder, Some(Role::Student), Some(place)).await
}

/// The name of the student who is signed in, as the first of their rosters that has one gives it.
pub async fn own_name(ctx: &Context) -> AppResult<Option<String>> {
    for grant in ctx.viewer.grants() {
        if let (Some(place), Scope::Student(person)) = (grant.place, &grant.scope)
            && let Some(member) = members::find(&ctx.app.store, place, person).await?
            && !member.name.is_empty()
        {
            return Ok(Some(member.name));
        }
    }
    Ok(None)
}

pub async fn roster(ctx: &Context) -> AppResult<Vec<Member>> {
    let mut members = members::all(&ctx.app.store, ctx.place().id).await?;
    members.sort_by_cached_key(|member| ventanilla_sheets::written::natural_key(&member.name));
    Ok(members)
}

pub fn code(ctx: &Context, member: &Member) -> String {
    ctx.app.signer.access_code(ctx.place().id, member)
}

pub async fn export_codes(ctx: &Context) -> AppResult<Export> {
    let members = roster(ctx).await?;
    export::tables(ctx, export::name(ctx, "codes", ""), FileType::Xlsx, |ctx, tables| {
        let header =
            ["label-document", "label-name", "label-email", "label-code"].map(|id| ctx.t(id).to_string()).into();
        let row = |member: Member| {
            let code = code(ctx, &member);
            vec![member.document.to_string().into(), member.name.into(), member.email.into(), code.into()]
        };
        let listing =
            ventanilla_files::export::Listing { name: ctx.t("codes-title").to_string(), header, rows: Vec::new() };
        tables.add(listing, members.into_iter().map(row))
    })
    .await
}

/// Voids these students' access codes and sessions.
pub async fn replace_codes(ctx: &Context, write_ctx: WriteContext, documents: &[&str]) -> AppResult<()> {
    let mut chosen = Vec::new();
    for typed in documents {
        chosen.push(find(ctx, typed).await?.ok_or_else(|| AppError::field("document", Message::new("codes-unknown")))?);
    }
    let replace = async |tx: &mut Tx| {
        for member in &chosen {
            members::replace_code(tx, ctx.place().id, &member.document).await?;
        }
        Ok(())
    };
    ctx.app.store.idempotent(write_ctx, replace).await
}

/// The spellings, on this roster, of each id that is held by more than one member. Staff should look into them.
pub fn kept_apart(roster: &[Member]) -> Vec<Vec<&Member>> {
    let mut by_id = BTreeMap::<PersonId, Vec<&Member>>::new();
    for member in roster {
        by_id.entry(PersonId::new(member.document.as_str())).or_default().push(member);
    }
    by_id.into_values().filter(|members| members.len() > 1).collect()
}

async fn find(ctx: &Context, typed: &str) -> AppResult<Option<Member>> {
    Ok(members::find_typed(&ctx.app.store, ctx.place().id, typed).await?)
}
