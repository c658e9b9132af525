//! Who is asking, and which roles they hold.

use std::sync::Arc;

use axum::http::{HeaderMap, header};
use ventanilla_store::accounts::{self, Account, Grant, Role};
use ventanilla_store::passes::{self, Holder, Kind};
use ventanilla_store::{Actor, Result, Store};

use super::{Access, Cookie, Trouble};
use crate::app::App;

/// The secrets that came with a request.
#[derive(Default)]
pub(crate) struct Credentials {
    token: Option<String>,
    cookies: Vec<(Cookie, String)>,
    /// These open single requests, and say nothing of who the visitor is.
    pub(crate) receipts: String,
}

impl Credentials {
    pub(super) fn of(headers: &HeaderMap) -> Self {
        let authorization = headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let token = authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        Self {
            token: token.map(|(_, token)| token.trim().to_owned()),
            cookies: Cookie::PASSES.into_iter().filter_map(|cookie| Some((cookie, cookie.read(headers)?))).collect(),
            receipts: Cookie::Receipts.read(headers).unwrap_or_default(),
        }
    }

    pub(crate) fn cookie(&self, wanted: Cookie) -> Option<&str> {
        self.cookies.iter().find(|(cookie, _)| *cookie == wanted).map(|(_, secret)| secret.as_str())
    }

    /// A stale cookie is ignored, but a bad token is an error: a program should not quietly become anonymous.
    pub(super) async fn identify(&self, app: &App) -> Result<Arc<Viewer>, Trouble> {
        if let Some(token) = &self.token {
            let look_up = async {
                let mut viewer = Viewer::default();
                viewer.add(&app.store, Kind::Bearer, token).await?;
                Ok(viewer.account.is_some().then_some(viewer))
            };
            return app.tokens.get(token.clone(), look_up).await?.ok_or_else(Trouble::unauthorized);
        }
        let mut viewer = Viewer::default();
        for (cookie, secret) in &self.cookies {
            viewer.add(&app.store, cookie.pass(), secret).await?;
        }
        Ok(Arc::new(viewer))
    }
}

#[derive(Default)]
pub(crate) struct Viewer {
    /// The member of staff or the API token.
    pub(crate) account: Option<Account>,
    /// Every role held, and as whom.
    held: Vec<(Grant, Actor)>,
}

impl Viewer {
    /// The server itself, which may do anything.
    pub(super) fn system() -> Self {
        Self { account: None, held: vec![(Grant::ADMIN, Actor::System)] }
    }

    pub(super) fn is_anonymous(&self) -> bool {
        self.account.is_none() && self.held.is_empty()
    }

    /// A paired screen never signs out.
    pub(crate) fn can_sign_out(&self) -> bool {
        self.account.is_some() || self.grants().any(|grant| grant.role == Role::Student)
    }

    pub(crate) fn grants(&self) -> impl Iterator<Item = &Grant> {
        self.held.iter().map(|(grant, _)| grant)
    }

    /// The highest role that holds at a place.
    pub(crate) fn role_at(&self, place: i64) -> Option<Role> {
        self.grants().filter(|grant| grant.place.is_none_or(|id| id == place)).map(|grant| grant.role).min()
    }

    /// As whom this viewer passes `access`, if they do.
    pub(super) fn admitted_as(&self, access: Access, place: Option<i64>) -> Option<Actor> {
        let account = self.account.as_ref().map(|account| Actor::Account(account.id));
        let roles = match access {
            Access::Public => return Some(account.unwrap_or(Actor::Public)),
            Access::Staff => return account,
            Access::Admin => &[],
            Access::Roles(roles) => roles,
        };
        let holds = |wanted: &Role| {
            let here = |grant: &Grant| grant.place.is_none() || place.is_none() || grant.place == place;
            self.held.iter().find(|(grant, _)| grant.role == *wanted && here(grant)).map(|(_, actor)| *actor)
        };
        roles.iter().chain([&Role::Admin]).find_map(holds)
    }

    async fn add(&mut self, store: &Store, kind: Kind, secret: &str) -> Result<()> {
        match passes::find(store, kind, secret).await? {
            Some(Holder::Account(id)) => {
                self.held
                    .extend(accounts::grants(store, id).await?.into_iter().map(|grant| (grant, Actor::Account(id))));
                if kind != Kind::Screen {
                    self.account = Some(accounts::get(store, id).await?);
                }
            }
            Some(Holder::Student { place, document }) => {
                self.held.push((Grant { role: Role::Student, place: Some(place), part: document }, Actor::Public));
            }
            Some(Holder::Anyone) | None => {}
        }
        Ok(())
    }
}
