//! The cookies. Each kind of visitor has its own, so a paired screen stays paired whoever signs in on it.

use std::borrow::Cow;

use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use cookie::SameSite;
use cookie::time::Duration;
use ventanilla_app::model::{PassKind, Role};

use super::ServerState;

/// The longest that browsers keep a cookie. A screen's is renewed whenever it loads its page.
const LONG: Duration = Duration::days(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cookie {
    Staff,
    Student,
    Kiosk,
    Display,
    Language,
    /// The private links of a visitor who has asked to be remembered.
    Receipts,
    /// Ties an answer of the identity provider to the browser that asked. Each sign-in has its own, by a number from its
    /// state, so that several tabs can begin one.
    Sso(u16),
}

impl From<Role> for Cookie {
    fn from(role: Role) -> Self {
        match role {
            Role::Student => Self::Student,
            Role::Kiosk => Self::Kiosk,
            Role::Display => Self::Display,
            _ => Self::Staff,
        }
    }
}

impl Cookie {
    /// The cookies that say who someone is.
    pub(super) const PASSES: [Self; 4] = [Self::Staff, Self::Student, Self::Kiosk, Self::Display];

    pub(crate) fn pass(self) -> PassKind {
        match self {
            Self::Student => PassKind::Student,
            Self::Kiosk | Self::Display => PassKind::Screen,
            Self::Staff | Self::Language | Self::Receipts | Self::Sso(_) => PassKind::Session,
        }
    }

    pub(crate) fn read(self, headers: &HeaderMap) -> Option<String> {
        let lines = headers.get_all(header::COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let mut cookies = lines.flat_map(cookie::Cookie::split_parse).flatten();
        cookies.find(|cookie| cookie.name() == self.name()).map(|cookie| cookie.value().to_owned())
    }

    /// An empty value removes the cookie.
    pub(crate) fn set(self, server: &ServerState, response: &mut Response, value: &str) {
        self.set_under("/", server, response, value);
    }

    /// Sets it only for the pages under `path`.
    pub(crate) fn set_under(self, path: &str, server: &ServerState, response: &mut Response, value: &str) {
        let mut cookie = cookie::Cookie::build((self.name(), value))
            .path(path)
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(server.config.public_url.is_https());
        if value.is_empty() {
            cookie = cookie.max_age(Duration::ZERO);
        } else if let Self::Sso(_) = self {
            cookie = cookie.max_age(Duration::hours(1));
        } else if !matches!(self, Self::Staff | Self::Student | Self::Receipts) {
            cookie = cookie.max_age(LONG);
        }
        response.headers_mut().extend(HeaderValue::try_from(cookie.to_string()).map(|line| (header::SET_COOKIE, line)));
    }

    fn name(self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Staff => "ventanilla_staff",
            Self::Student => "ventanilla_student",
            Self::Kiosk => "ventanilla_kiosk",
            Self::Display => "ventanilla_display",
            Self::Language => "ventanilla_lang",
            Self::Receipts => "ventanilla_remembered",
            Self::Sso(number) => return format!("ventanilla_sso_{number}").into(),
        })
    }
}
