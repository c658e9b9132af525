//! The made-up people whom a visitor can become.

use std::sync::Arc;

use ventanilla_rules::PersonId;
use ventanilla_store::Actor;
use ventanilla_store::people::accounts::{self, AccountKind, Grant, Role};
use ventanilla_store::people::passes::Holder;
use ventanilla_store::places::Place;

use crate::people::sessions::{self, Session};
use crate::{AppResult, Context};

pub struct DemoLogin {
    /// Its label is the message `demo-{id}`.
    pub id: &'static str,
    pub place: Option<Arc<Place>>,
    pub role: Role,
    pub(super) holder: Holder,
}

impl DemoLogin {
    /// For a new member of staff, or a new screen, that holds `grant`.
    pub(super) async fn account(ctx: &Context, id: &'static str, name: &str, grant: Grant) -> AppResult<Self> {
        let (kind, email) = match grant.role {
            Role::Kiosk | Role::Display => (AccountKind::Screen, None),
            _ => (AccountKind::Staff, Some(format!("{id}@example.org"))),
        };
        let mut tx = ctx.app.store.begin().await?;
        let account = accounts::create(&mut tx, kind, name, email.as_deref(), &grant).await?;
        tx.commit().await?;
        Ok(Self { id, place: ctx.place.clone(), role: grant.role, holder: Holder::Account(account) })
    }

    /// For a student on the roster of this place.
    pub(super) fn student(ctx: &Context, id: &'static str, document: PersonId) -> Self {
        Self {
            id,
            place: ctx.place.clone(),
            role: Role::Student,
            holder: Holder::Student { place: ctx.place().id, document },
        }
    }

    /// So that the made-up history can bear their name.
    pub(super) fn actor(&self) -> Actor {
        if let Holder::Account(id) = self.holder { Actor::Account(id) } else { Actor::Public }
    }

    pub async fn sign_in(&self, ctx: &Context) -> AppResult<Session> {
        sessions::open(ctx.app.store.begin().await?, &self.holder, Some(self.role), None).await
    }
}
