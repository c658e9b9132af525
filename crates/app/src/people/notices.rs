//! The mail that lets someone in. Its link is made when it is sent, so the queue holds no secret.

use serde::{Deserialize, Serialize};
use ventanilla_rules::PersonId;
use ventanilla_sheets::words::Message;
use ventanilla_store::jobs::Priority;
use ventanilla_store::members::{self, Member};
use ventanilla_store::passes::{self, Holder, Kind, Witness};
use ventanilla_store::{AccountId, accounts, grants};

use super::{authority, links};
use crate::mail::{Letter, Notice};
use crate::{AppResult, Context};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PeopleNotice {
    Invitation {
        account: AccountId,
    },
    PasswordReset {
        account: AccountId,
    },
    /// For the job's person, at its place.
    StudentLink,
}

impl Notice for PeopleNotice {
    const KIND: &str = "people";

    fn priority(&self) -> Priority {
        Priority::Urgent
    }

    async fn compose(self, ctx: &Context, person: Option<PersonId>) -> AppResult<Option<Letter>> {
        match self {
            Self::Invitation { account } => invitation(ctx, account).await,
            Self::PasswordReset { account } => password_reset(ctx, account).await,
            Self::StudentLink => student_link(ctx, &person.unwrap_or_default()).await,
        }
    }
}

async fn invitation(ctx: &Context, account: AccountId) -> AppResult<Option<Letter>> {
    let account = accounts::get(&ctx.app.store, account).await?;

    let is_awaited =
        grants::of(&ctx.app.store, account.id).await?.iter().any(|held| authority::is_awaited(&account, held));
    let Some(email) = account.email.clone().filter(|_| is_awaited) else { return Ok(None) };
    let link = links::issue(ctx, Kind::Invitation, account.id, Witness::Nobody).await?;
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
    let link = links::issue(ctx, Kind::PasswordReset, account.id, Witness::Nobody).await?;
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
    let secret = passes::issue(&mut tx, Kind::StudentLink, &Holder::Student { place: place.id, document }).await?;
    tx.commit_keeping_caches().await?;
    let link = ctx.app.url(&format!("/enter/{secret}"));
    let subject = Message::new("student-link-subject").with("place", &place.name);
    let body = Message::new("student-link-mail").with("place", &place.name).with("link", link);
    Ok(Some(Letter::new(ctx, email, &subject, &body)))
}
