//! Who is asking, and which roles they hold.

use ventanilla_store::people::accounts::{self, Account, Grant, Role, Scope};
use ventanilla_store::people::grants;
use ventanilla_store::people::passes::{self, Holder, PassKind};
use ventanilla_store::{Actor, PlaceId, Result, Store};

#[derive(Default)]
pub struct Viewer {
    /// The member of staff or the API token.
    pub account: Option<Account>,
    /// Every role held, and as whom.
    held: Vec<(Grant, Actor)>,
}

impl Viewer {
    /// The server itself, which may do anything.
    pub fn system() -> Self {
        Self { account: None, held: vec![(Grant::ADMIN, Actor::System)] }
    }

    pub fn is_anonymous(&self) -> bool {
        self.account.is_none() && self.held.is_empty()
    }

    /// A paired screen never signs out.
    pub fn can_sign_out(&self) -> bool {
        self.account.is_some() || self.grants().any(|grant| grant.role == Role::Student)
    }

    pub fn grants(&self) -> impl Iterator<Item = &Grant> {
        self.held.iter().map(|(grant, _)| grant)
    }

    /// The highest role that holds at a place.
    pub fn role_at(&self, place: PlaceId) -> Option<Role> {
        self.grants().filter(|grant| grant.place.is_none_or(|id| id == place)).map(|grant| grant.role).min()
    }

    /// As whom this viewer holds one of `roles` at `place`, or anywhere if there is none. An administrator holds them all.
    pub fn actor_with(&self, roles: &[Role], place: Option<PlaceId>) -> Option<Actor> {
        let holds = |wanted: &Role| {
            let here = |grant: &Grant| grant.place.is_none() || place.is_none() || grant.place == place;
            self.held.iter().find(|(grant, _)| grant.role.includes(*wanted) && here(grant)).map(|(_, actor)| *actor)
        };
        roles.iter().chain([&Role::Admin]).find_map(holds)
    }

    /// Adds whoever holds these secrets, as far as they are still good.
    pub(crate) async fn add(&mut self, store: &Store, kind: PassKind, secrets: &[&str]) -> Result<()> {
        for holder in passes::find_all(store, kind, secrets).await? {
            match holder {
                Holder::Account(id) => {
                    self.held.extend(
                        grants::accepted(store, id).await?.into_iter().map(|grant| (grant, Actor::Account(id))),
                    );
                    if kind != PassKind::Screen {
                        self.account = Some(accounts::get(store, id).await?);
                    }
                }
                Holder::Student { place, document } => {
                    let grant = Grant { role: Role::Student, place: Some(place), scope: Scope::Student(document) };
                    self.held.push((grant, Actor::Public));
                }
                Holder::Anyone => {}
            }
        }
        Ok(())
    }
}
