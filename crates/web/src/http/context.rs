//! One request's context: who is asking, about which place, in which language. Templates know it as `ctx`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use askama::DynTemplate;
use askama::filters::Safe;
use axum::extract::{ConnectInfo, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::{Html, IntoResponse, Redirect};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ventanilla_app::model::{Actor, Desk, PlaceId};
use ventanilla_app::{AppError, AppResult, Context, Destination, Institution, random};
use ventanilla_sheets::words::{Lang, Message};

use super::credentials::Credentials;
use super::forms::contract::Contract;
use super::paths::path_to;
use super::{Access, Cookie, HandlerResult, HttpError, ServerState, limits, place_path};

/// An operation's [`Context`], which it dereferences to, and what only HTTP knows.
#[derive(Clone)]
pub(crate) struct RequestContext {
    context: Context,
    pub(crate) server: ServerState,
    pub(crate) address: IpAddr,
    pub(crate) credentials: Arc<Credentials>,
    pub(crate) desk: Option<Desk>,
    /// Every phone's browser has `Mobi` in its name.
    pub(crate) is_phone: bool,
    /// How many of this place's letters have not gone, on the pages of whoever is in charge.
    pub(crate) mail_not_delivered: i64,
    pub(super) access: Access,
    pub(super) allowances: super::access::Allowances,
    pub(super) contract: Option<Arc<Contract>>,
    pub(super) method: Method,
    pub(super) uri: Uri,
    /// The page that is asked for, or the one that sent this form.
    page_uri: Uri,
    asked_for: Option<Lang>,
    nonce: Arc<OnceLock<String>>,
}

impl Deref for RequestContext {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl DerefMut for RequestContext {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}

impl RequestContext {
    /// What the request alone says. The guard adds who is asking, and about which place.
    pub(super) fn new(server: &ServerState, request: &Request) -> Self {
        let peer = request.extensions().get().map(|ConnectInfo::<SocketAddr>(peer)| peer.ip());
        let peer = peer.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let asked_for =
            parameter(request.uri(), "lang").and_then(Lang::from_tag).or_else(|| preferred_language(request.headers()));
        let page_uri = match *request.method() {
            Method::GET => request.uri().clone(),
            _ => referrer(request.headers()).unwrap_or_default(),
        };
        Self {
            context: Context::anonymous(&server.app, ventanilla_app::words(asked_for.unwrap_or_default())),
            server: server.clone(),
            address: limits::client_address(peer, request.headers(), &server.config.trusted_proxies),
            credentials: Arc::default(),
            desk: None,
            is_phone: request
                .headers()
                .get(header::USER_AGENT)
                .and_then(|name| name.to_str().ok())
                .is_some_and(|name| name.contains("Mobi")),
            mail_not_delivered: 0,
            access: Access::Public,
            allowances: Default::default(),
            contract: None,
            method: request.method().clone(),
            uri: without_origin(request.uri()),
            page_uri: without_origin(&page_uri),
            asked_for,
            nonce: Arc::default(),
        }
    }

    /// The same request at the place with this id, read afresh.
    pub(crate) async fn at(&self, place: PlaceId) -> AppResult<Self> {
        let context = self.context.at(place).await?;
        Ok(Self { desk: Some(context.place().desk), context, ..self.clone() })
    }

    pub(super) fn set_institution(&mut self, institution: Arc<Institution>) {
        self.words = ventanilla_app::words(self.asked_for.unwrap_or(institution.lang));
        self.institution = institution;
    }

    /// As whom the viewer passes the route's [`Access`], if they do.
    pub(super) fn admitted_as(&self) -> Option<Actor> {
        let account = self.viewer.account.as_ref().map(|account| Actor::Account(account.id));
        match self.access {
            Access::Public | Access::SignIn => Some(account.unwrap_or(Actor::Public)),
            Access::Staff => account,
            Access::Admin => self.viewer.actor_with(&[], None),
            Access::Roles(roles) => self.viewer.actor_with(roles, self.place_id()),
        }
    }

    /// Where signing in through the identity provider begins, if there is one. It ends at `next`.
    pub(crate) fn sso_path(&self, next: impl AsRef<str>) -> Option<String> {
        self.server.config.oidc.as_ref().map(|_| format!("/sso/start?next={}", encode(next.as_ref())))
    }

    pub(crate) fn is_demo(&self) -> bool {
        self.server.config.demo
    }

    /// Whether to warn that no other device can open this server's links. The demo is meant for one computer.
    pub(crate) fn has_local_links(&self) -> bool {
        self.server.config.public_url.is_loopback() && !self.is_demo()
    }

    pub(super) fn wants_json(&self) -> bool {
        self.uri.path().starts_with("/api/") || self.uri.path() == "/metrics"
    }
}

/// Answering.
impl RequestContext {
    pub(crate) fn page(&self, template: &dyn DynTemplate) -> HandlerResult {
        let mut response = Html(template.dyn_render().map_err(AppError::internal)?).into_response();
        for cookie in [Cookie::Kiosk, Cookie::Display] {
            if let Some(secret) = self.credentials.cookie(cookie) {
                cookie.set(&self.server, &mut response, secret);
            }
        }
        Ok(response)
    }

    /// Goes to `path`, where the message `done-{what}` is shown. It may mention `{ $n }` if `path` has `?n=`.
    pub(crate) fn done(&self, path: &str, what: &str) -> HandlerResult {
        let (path, fragment) = path.split_at(path.find('#').unwrap_or(path.len()));
        self.redirect(&format!("{path}{}done={what}{fragment}", if path.contains('?') { '&' } else { '?' }))
    }

    pub(crate) fn redirect(&self, path: &str) -> HandlerResult {
        Ok(Redirect::to(path).into_response())
    }

    /// The path of `page` at this place: `/seats/2027-1` + `page`. With no place, just `page`.
    pub(crate) fn path(&self, page: impl AsRef<str>) -> String {
        self.place.as_deref().map(place_path).unwrap_or_default() + page.as_ref()
    }

    pub(crate) fn path_to(&self, destination: Destination) -> String {
        path_to(self.place.as_deref(), &destination)
    }

    /// The full URL of `page` at this place.
    pub(crate) fn link(&self, page: &str) -> String {
        self.server.config.public_url.join(&self.path(page))
    }

    /// [`path`](Self::path) with one query parameter, unless its value is empty.
    pub(crate) fn path_with(&self, page: &str, name: &str, value: &str) -> String {
        self.path(if value.is_empty() { page.to_owned() } else { format!("{page}?{name}={}", encode(value)) })
    }
}

/// For templates.
impl RequestContext {
    pub(crate) fn lang(&self) -> &'static str {
        self.words.lang().code()
    }

    /// The hidden field that makes a form happen once if it is sent twice. Every form that writes has it.
    pub(crate) fn idempotency_field(&self) -> Safe<String> {
        Safe(format!(r#"<input type="hidden" name="once" value="{}">"#, self.nonce.get_or_init(random::secret)))
    }

    /// Whether the page being shown is `page`, or one below it.
    pub(crate) fn is_within(&self, page: &str) -> bool {
        self.uri.path().strip_prefix(&self.path(page)).is_some_and(|below| below.is_empty() || below.starts_with('/'))
    }

    /// The stylesheet of the institution's colour, unless that is the usual one.
    pub(crate) fn colours_path(&self) -> Option<String> {
        let colour = Some(self.institution.colour).filter(|colour| *colour != Default::default())?;
        Some(format!("/assets/colours/{}", colour.to_string().trim_start_matches('#')))
    }

    /// The link that dials the office, unless its telephone is more than one number.
    pub(crate) fn telephone_link(&self) -> Option<String> {
        let number = self.office_telephone().replace([' ', '-', '.', '(', ')'], "");
        let digits = number.strip_prefix('+').unwrap_or(&number);
        ((3..=15).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| format!("tel:{number}"))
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
    pub(crate) fn confirmation(&self) -> Option<String> {
        let message = Message::new(format!("done-{}", parameter(&self.uri, "done")?));
        let n = parameter(&self.uri, "n").unwrap_or_default();
        // Anyone can write a link, so only a count or a ticket's label, such as `C12`, is repeated from it.
        let digits = n.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let is_label = (1..=3).contains(&(n.len() - digits.len())) && digits.parse::<u32>().is_ok();
        let count: i64 = n.parse().unwrap_or_default();
        self.words.try_say(&if is_label { message.with("n", n) } else { message.with("n", count) })
    }

    /// The same page in the other language.
    pub(crate) fn other_language(&self) -> String {
        let here = self.here();
        format!("{here}{}lang={}", if here.contains('?') { '&' } else { '?' }, self.t("other-language-code"))
    }

    pub(super) fn switched_language(&self) -> bool {
        parameter(&self.uri, "lang").is_some()
    }

    /// A path that shows this page again, or the page that sent this form.
    pub(super) fn here(&self) -> String {
        let page = &self.page_uri;
        if !page.path().starts_with('/') || page.path().starts_with("//") {
            return "/".to_owned();
        }
        let lasting = |pair: &&str| !(pair.is_empty() || pair.starts_with("lang=") || pair.starts_with("done="));
        let query: Vec<_> = page.query().unwrap_or_default().split('&').filter(lasting).collect();
        if query.is_empty() { page.path().to_owned() } else { format!("{}?{}", page.path(), query.join("&")) }
    }
}

impl FromRequestParts<ServerState> for RequestContext {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, _: &ServerState) -> HandlerResult<Self> {
        parts.extensions.get().cloned().ok_or_else(|| AppError::internal("a route has no guard").into())
    }
}

/// Text made safe for one segment or one query value of a URL.
pub(crate) fn encode(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, RESERVED).to_string()
}

/// Over HTTP/2 a request's URI has the scheme and the host, and a referrer always has them.
fn without_origin(uri: &Uri) -> Uri {
    uri.path_and_query().cloned().map(Uri::from).unwrap_or_default()
}

fn referrer(headers: &HeaderMap) -> Option<Uri> {
    headers.get(header::REFERER)?.to_str().ok()?.parse().ok()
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

/// A query parameter whose values need no decoding.
fn parameter<'a>(uri: &'a Uri, name: &str) -> Option<&'a str> {
    uri.query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}
