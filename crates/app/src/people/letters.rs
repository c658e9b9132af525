//! The mail that lets someone in. Its link is made when it is sent, so the queue holds no secret.

use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::AccountId;
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::people::passes::{self, Holder, PassKind, Witness};
use ventanilla_store::people::{accounts, grants};

use super::notices::PeopleNotice;
use super::{authority, links};
use crate::mail::letter::Letter;
use crate::{AppResult, Context, Destination};

/// Nothing if there is no address, or nothing left to say.
pub(crate) async fn compose(
    ctx: &Context,
    notice: PeopleNotice,
    person: Option<PersonId>,
) -> AppResult<Option<Letter>> {
    match notice {
        PeopleNotice::Invitation { account } => invitation(ctx, account).await,
        PeopleNotice::PasswordReset { account } => password_reset(ctx, account).await,
        PeopleNotice::StudentLink => student_link(ctx, &person.unwrap_or_default()).await,
    }
}

async fn invitation(ctx: &Context, account: AccountId) -> AppResult<Option<Letter>> {
    let account = accounts::get(&ctx.app.store, account).await?;

    let is_awaited =
        grants::of(&ctx.app.store, account.id).await?.iter().any(|held| authority::is_awaited(&account, held));
    let Some(email) = account.email.clone().filter(|_| is_awaited) else { return Ok(None) };
    let link = links::issue(ctx, PassKind::Invitation, account.id, Witness::Nobody).await?;
    let subject = Message::new("invitation-subject").with("institution", ctx.institution.title());
    let body = match ctx.app.config.passwords_off {
        true => "invitation-mail-sso",
        false if account.is_new() => "invitation-mail",
        false => "invitation-mail-role",
    };
    let body = Message::new(body).with("name", &account.name).with("link", link);
    Ok(Some(Letter::new(ctx, email, &subject, &body)))
}

async fn password_reset(ctx: &Context, account: AccountId) -> AppResult<Option<Letter>> {
    let account = accounts::get(&ctx.app.store, account).await?;
    let Some(email) = account.email.clone().filter(|_| account.disabled_at.is_none()) else { return Ok(None) };
    let link = links::issue(ctx, PassKind::PasswordReset, account.id, Witness::Nobody).await?;
    let subject = Message::new("forgot-subject").with("institution", ctx.institution.title());
    let body = Message::new("forgot-mail").with("name", &account.name).with("link", link);
    Ok(Some(Letter::new(ctx, email, &subject, &body)))
}

async fn student_link(ctx: &Context, person: &PersonId) -> AppResult<Option<Letter>> {
    let place = ctx.place();
    let Some(Member { document, email: Some(email), .. }) = members::find(&ctx.app.store, place.id, person).await?
    else {
        return Ok(None);
    };
    let mut tx = ctx.app.store.begin().await?;
    let secret = passes::issue(&mut tx, PassKind::StudentLink, &Holder::Student { place: place.id, document }).await?;
    tx.commit_keeping_caches().await?;
    let link = ctx.link_to(&Destination::StudentSignIn { secret });
    let subject = Message::new("student-link-subject").with("place", &place.name);
    let body = Message::new("student-link-mail").with("place", &place.name).with("link", link);
    Ok(Some(Letter::new(ctx, email, &subject, &body)))
}
