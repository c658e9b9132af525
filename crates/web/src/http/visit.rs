//! One request's context: who is asking, about which place, in which language. Templates know it as `v`.

use std::borrow::Borrow;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, OnceLock};

use askama::Template;
use askama::filters::Safe;
use axum::extract::{ConnectInfo, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::{Html, IntoResponse, Redirect};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ventanilla_files::words::{Lang, Message, Phrase, Words};
use ventanilla_store::accounts::Role;
use ventanilla_store::outbox::Letter;
use ventanilla_store::places::{self, Desk, Place};
use ventanilla_store::{Actor, Origin, random};

use super::viewer::Credentials;
use super::{Access, Cookie, Form, Page, Trouble, Viewer, limits};
use crate::app::App;
use crate::institution::Institution;

/// Cheap to clone, so a write can take one along to its turn.
#[derive(Clone)]
pub(crate) struct Visit {
    pub(crate) app: App,
    pub(crate) words: Words,
    pub(crate) institution: Arc<Institution>,
    pub(crate) viewer: Arc<Viewer>,
    /// Whose name goes on what this request does.
    pub(crate) actor: Actor,
    pub(crate) address: IpAddr,
    pub(crate) credentials: Arc<Credentials>,
    pub(crate) desk: Option<Desk>,
    pub(crate) place: Option<Arc<Place>>,
    pub(super) access: Access,
    pub(super) method: Method,
    pub(super) uri: Uri,
    asked_for: Option<Lang>,
    nonce: Arc<OnceLock<String>>,
}

impl Visit {
    /// A visit of which only the request is known so far.
    pub(super) fn arriving(app: &App, request: &Request) -> Self {
        let peer = request.extensions().get().map(|ConnectInfo::<SocketAddr>(peer)| peer.ip());
        let mut visit = Self::blank(app);
        (visit.method, visit.uri) = (request.method().clone(), request.uri().clone());
        visit.address =
            limits::client_address(peer.unwrap_or(visit.address), request.headers(), &app.config.trusted_proxies);
        visit.asked_for =
            visit.parameter("lang").and_then(Lang::from_tag).or_else(|| preferred_language(request.headers()));
        visit.words = crate::words(visit.asked_for.unwrap_or_default());
        visit
    }

    /// The server acting by itself, with an administrator's rights: a timed job, or the demo.
    pub(crate) async fn by_system(app: &App) -> Result<Self, Trouble> {
        let mut visit = Self { viewer: Arc::new(Viewer::system()), actor: Actor::System, ..Self::blank(app) };
        visit.meet(app.institution().await?);
        Ok(visit)
    }

    /// The same visitor at the place with this id, read afresh.
    pub(crate) async fn at(&self, place: i64) -> Result<Self, Trouble> {
        let place = places::get(&self.app.store, place).await?;
        Ok(Self { desk: Some(place.desk), place: Some(Arc::new(place)), ..self.clone() })
    }

    fn blank(app: &App) -> Self {
        Self {
            app: app.clone(),
            words: crate::words(Lang::default()),
            institution: Arc::default(),
            viewer: Arc::default(),
            actor: Actor::Public,
            address: Ipv4Addr::LOCALHOST.into(),
            credentials: Arc::default(),
            desk: None,
            place: None,
            access: Access::Public,
            method: Method::GET,
            uri: Uri::default(),
            asked_for: None,
            nonce: Arc::default(),
        }
    }

    pub(super) fn meet(&mut self, institution: Arc<Institution>) {
        self.words = crate::words(self.asked_for.unwrap_or(institution.lang));
        self.institution = institution;
    }
}

/// Who is asking, and about what.
impl Visit {
    /// The round, course or branch that the route's `{slug}` names.
    pub(crate) fn place(&self) -> &Place {
        self.place.as_ref().expect("only a route with a {slug} asks for its place")
    }

    pub(crate) fn is_archived(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.archived_at.is_some())
    }

    pub(crate) fn is_admin(&self) -> bool {
        self.viewer.admitted_as(Access::Admin, None).is_some()
    }

    /// Whether the visitor holds one of `roles` here, or is an administrator.
    pub(crate) fn may(&self, roles: &'static [Role]) -> bool {
        self.viewer.admitted_as(Access::Roles(roles), self.place_id()).is_some()
    }

    /// What the visitor's grants of `role` here are limited to, such as a professor's groups.
    pub(crate) fn parts(&self, role: Role) -> impl Iterator<Item = &str> {
        let held = self.viewer.grants().filter(move |grant| grant.role == role && grant.place == self.place_id());
        held.map(|grant| grant.part.as_str())
    }

    /// The document of the student who is signed in here.
    pub(crate) fn student(&self) -> Option<&str> {
        self.parts(Role::Student).next()
    }

    /// For a write that has no idempotency key. A [`Form`] and a JSON body bring an origin of their own.
    pub(crate) fn origin(&self) -> Origin {
        Origin { actor: self.actor, key: None }
    }

    pub(super) fn admitted_as(&self) -> Option<Actor> {
        self.viewer.admitted_as(self.access, self.place_id())
    }

    pub(super) fn wants_json(&self) -> bool {
        self.uri.path().starts_with("/api/") || self.uri.path() == "/metrics"
    }

    fn place_id(&self) -> Option<i64> {
        self.place.as_ref().map(|place| place.id)
    }

    /// A query parameter whose values need no decoding.
    fn parameter(&self, name: &str) -> Option<&str> {
        self.uri.query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}

/// Answering.
impl Visit {
    pub(crate) fn page(&self, template: &impl Template) -> Page {
        let mut response = Html(template.render().map_err(Trouble::internal)?).into_response();
        for cookie in [Cookie::Kiosk, Cookie::Display] {
            if let Some(secret) = self.credentials.cookie(cookie) {
                cookie.set(&self.app, &mut response, secret);
            }
        }
        Ok(response)
    }

    /// A page with a form, which answers with the status of the form's refusal if it has one.
    pub(crate) fn form_page(&self, template: &impl Template, form: &Form) -> Page {
        let mut response = self.page(template)?;
        if let Some(refusal) = form.refusal() {
            refusal.mark(&mut response);
        }
        Ok(response)
    }

    /// Goes to `path`, where the message `done-{what}` is shown. It may mention `{ $n }` if `path` has `?n=`.
    pub(crate) fn done(&self, path: &str, what: &str) -> Page {
        let (path, fragment) = path.split_at(path.find('#').unwrap_or(path.len()));
        self.go(&format!("{path}{}done={what}{fragment}", if path.contains('?') { '&' } else { '?' }))
    }

    pub(crate) fn go(&self, path: &str) -> Page {
        Ok(Redirect::to(path).into_response())
    }

    /// The path of `page` at this place: `/seats/2027-1` + `page`. With no place, just `page`.
    pub(crate) fn path(&self, page: impl AsRef<str>) -> String {
        self.place.as_deref().map(path_of).unwrap_or_default() + page.as_ref()
    }

    /// [`path`](Self::path) with one query parameter, unless its value is empty.
    pub(crate) fn path_with(&self, page: &str, name: &str, value: &str) -> String {
        self.path(if value.is_empty() { page.to_owned() } else { format!("{page}?{name}={}", encode(value)) })
    }

    /// The full URL of [`path`](Self::path), for mail and QR codes.
    pub(crate) fn link(&self, page: impl AsRef<str>) -> String {
        self.app.config.public_url.join(&self.path(page))
    }

    /// A letter for the outbox, in the institution's language, or `None` if this server sends no mail.
    pub(crate) fn letter(
        &self,
        recipient: &str,
        document: Option<&str>,
        subject: &Message,
        body: &Message,
    ) -> Option<Letter> {
        self.app.config.smtp.as_ref()?;
        let words = crate::words(self.institution.lang);
        Some(Letter {
            document: document.map(str::to_owned),
            recipient: recipient.to_owned(),
            subject: words.say(subject),
            body: format!("{}\n\n-- \n{}\n", words.say(body), self.institution.title()),
        })
    }
}

/// For templates.
impl Visit {
    pub(crate) fn t(&self, id: impl AsRef<str>) -> Phrase {
        self.words.t(id)
    }

    /// The message `{prefix}-{name}`.
    pub(crate) fn t_of(&self, prefix: &str, name: impl AsRef<str>) -> Phrase {
        self.words.t(format!("{prefix}-{}", name.as_ref()))
    }

    /// For templates: `{{ v.say(zone.date_time(moment)) }}`.
    pub(crate) fn say(&self, message: impl Borrow<Message>) -> String {
        self.words.say(message.borrow())
    }

    pub(crate) fn lang(&self) -> &'static str {
        self.words.lang().code()
    }

    /// The hidden field that makes a form happen once if it is sent twice. Every form that writes has it.
    pub(crate) fn once(&self) -> Safe<String> {
        Safe(format!(r#"<input type="hidden" name="once" value="{}">"#, self.nonce.get_or_init(random::secret)))
    }

    /// Marks the link to the page being shown.
    pub(crate) fn current(&self, page: impl AsRef<str>) -> Safe<&'static str> {
        Safe(match self.uri.path().strip_prefix(&self.path(page)) {
            Some("") => r#" aria-current="page""#,
            Some(below) if self.place.is_some() && below.starts_with('/') => r#" aria-current="true""#,
            _ => "",
        })
    }

    /// What [`done`](Self::done) left to be said.
    pub(crate) fn news(&self) -> Option<String> {
        let count: i64 = self.parameter("n").and_then(|count| count.parse().ok()).unwrap_or_default();
        self.words.try_say(&Message::new(format!("done-{}", self.parameter("done")?)).with("n", count))
    }

    /// The same page in the other language.
    pub(crate) fn other_language(&self) -> String {
        let here = self.here();
        format!("{here}{}lang={}", if here.contains('?') { '&' } else { '?' }, self.t("other-language-code"))
    }

    pub(super) fn switched_language(&self) -> bool {
        self.parameter("lang").is_some()
    }

    /// A path that shows this page again.
    pub(super) fn here(&self) -> String {
        if self.method != Method::GET || self.uri.path().starts_with("//") {
            return "/".to_owned();
        }
        let lasting = |pair: &&str| !(pair.is_empty() || pair.starts_with("lang=") || pair.starts_with("done="));
        let query: Vec<_> = self.uri.query().unwrap_or_default().split('&').filter(lasting).collect();
        if query.is_empty() { self.uri.path().to_owned() } else { format!("{}?{}", self.uri.path(), query.join("&")) }
    }
}

impl FromRequestParts<App> for Visit {
    type Rejection = Trouble;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Trouble> {
        parts.extensions.get().cloned().ok_or_else(|| Trouble::internal("a route has no guard"))
    }
}

/// Where a place's pages are: `/seats/2027-1`.
pub(crate) fn path_of(place: &Place) -> String {
    format!("/{}/{}", place.desk.name(), place.slug)
}

/// Text made safe for one segment or one query value of a URL.
pub(crate) fn encode(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, RESERVED).to_string()
}

fn preferred_language(headers: &HeaderMap) -> Option<Lang> {
    if let Some(chosen) = Cookie::Language.read(headers) {
        return Lang::from_tag(&chosen);
    }
    let wishes = headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?.split(',').filter_map(|wish| {
        let (tag, weight) = wish.split_once(';').unwrap_or((wish, "q=1"));
        let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
        Some((Lang::from_tag(tag)?, weight)).filter(|_| weight > 0.0)
    });
    wishes.reduce(|best, wish| if wish.1 > best.1 { wish } else { best }).map(|(lang, _)| lang)
}
