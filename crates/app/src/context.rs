//! Who asks for an operation, about which place, and in which language.

use std::borrow::Borrow;
use std::sync::Arc;

use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::{Message, Phrase, Words};
use ventanilla_store::people::accounts::{Role, Scope};
use ventanilla_store::places::{self, Place};
use ventanilla_store::{Actor, PlaceId, WriteContext};

use crate::{App, AppResult, Destination, Institution, Viewer};

/// Cheap to clone, so that a write or a blocking job can take one along.
#[derive(Clone)]
pub struct Context {
    pub app: App,
    pub words: Words,
    pub institution: Arc<Institution>,
    pub viewer: Arc<Viewer>,
    /// Whose name goes on what is done.
    pub actor: Actor,
    pub place: Option<Arc<Place>>,
}

impl Context {
    /// Somebody of whom nothing is known yet.
    pub fn anonymous(app: &App, words: Words) -> Self {
        let (institution, viewer) = Default::default();
        Self { app: app.clone(), words, institution, viewer, actor: Actor::Public, place: None }
    }

    /// A timed job, a command or the demo: an administrator's rights, in the institution's language.
    pub async fn system(app: &App) -> AppResult<Self> {
        let (institution, viewer) = (app.institution().await?, Arc::new(Viewer::system()));
        let words = crate::words(institution.lang);
        Ok(Self { app: app.clone(), words, institution, viewer, actor: Actor::System, place: None })
    }

    /// The same caller at the place with this id, read afresh.
    pub async fn at(&self, place: PlaceId) -> AppResult<Self> {
        Ok(Self { place: Some(Arc::new(places::get(&self.app.store, place).await?)), ..self.clone() })
    }

    /// The same caller, for wording what is kept: that is in the institution's language.
    pub(crate) fn officially(&self) -> Self {
        Self { words: crate::words(self.institution.lang), ..self.clone() }
    }

    /// The round, course or branch that the operation is about.
    pub fn place(&self) -> &Place {
        self.place.as_ref().expect("only an operation on a place asks for it")
    }

    pub fn place_id(&self) -> Option<PlaceId> {
        self.place.as_ref().map(|place| place.id)
    }

    /// The place's street address, or else the institution's. It may be empty.
    pub fn office_address(&self) -> &str {
        self.place.as_ref().map(|it| &it.address).filter(|it| !it.is_empty()).unwrap_or(&self.institution.address)
    }

    /// The place's telephone, or else the institution's. It may be empty.
    pub fn office_telephone(&self) -> &str {
        self.place.as_ref().map(|it| &it.telephone).filter(|it| !it.is_empty()).unwrap_or(&self.institution.telephone)
    }

    /// Whichever of the address, the telephone and the email are known.
    pub fn office_contact(&self) -> Vec<&str> {
        [self.office_address(), self.office_telephone(), &self.institution.email]
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect()
    }

    /// The institution's name, and under it how to reach the office.
    pub fn signature(&self) -> Vec<&str> {
        [vec![self.institution.title()], self.office_contact()].concat()
    }

    pub fn is_archived(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.archived_at.is_some())
    }

    pub fn is_admin(&self) -> bool {
        self.has_role(&[])
    }

    /// Whether the caller holds one of `roles` here, or is an administrator.
    pub fn has_role(&self, roles: &[Role]) -> bool {
        self.viewer.actor_with(roles, self.place_id()).is_some()
    }

    /// What the caller's grants here are limited to.
    pub(crate) fn scopes(&self) -> impl Iterator<Item = &Scope> {
        self.viewer.grants().filter(|grant| grant.place == self.place_id()).map(|grant| &grant.scope)
    }

    /// The student who is signed in here.
    pub fn student(&self) -> Option<&PersonId> {
        self.scopes().find_map(|scope| if let Scope::Student(person) = scope { Some(person) } else { None })
    }

    /// For a write that has no idempotency key. A form and a JSON body bring a `WriteContext` of their own.
    pub fn write_ctx(&self) -> WriteContext {
        WriteContext::by(self.actor)
    }

    pub fn now(&self) -> Moment {
        self.app.now()
    }

    /// For mail and QR codes.
    pub fn link_to(&self, destination: &Destination) -> String {
        self.app.link_to(self.place.as_deref(), destination)
    }

    pub fn t(&self, id: impl AsRef<str>) -> Phrase {
        self.words.t(id)
    }

    /// The message `{prefix}-{name}`.
    pub fn t_of(&self, prefix: &str, name: impl AsRef<str>) -> Phrase {
        self.words.t(format!("{prefix}-{}", name.as_ref()))
    }

    /// For templates: `{{ ctx.say(zone.date_time(moment)) }}`.
    pub fn say(&self, message: impl Borrow<Message>) -> String {
        self.words.say(message.borrow())
    }
}
