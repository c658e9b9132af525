//! Sending letters over SMTP.

mod connection;
mod oauth;
pub(crate) mod pages;
mod reply;

use std::time::Duration;

use connection::{Connection, Endpoint};
use lettre::message::{Mailbox, SinglePart};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use ventanilla_app::mail::letter::Letter;
use ventanilla_app::mail::{self, Failure, Stage, Transport};
use ventanilla_app::{App, AppResult, random};
use ventanilla_sheets::words::Message;

use self::oauth::AccessTokens;
use crate::client::is_private;

pub use oauth::OAuthSettings;

/// Somebody is looking at the page meanwhile.
const TEST_LIMIT: Duration = Duration::from_secs(45);
const QUIT_LIMIT: Duration = Duration::from_secs(2);

/// A mail server, and whom mail comes from.
pub struct Smtp {
    endpoint: Endpoint,
    from: Mailbox,
}

impl Smtp {
    /// `url` is `smtp://host:port`, `smtp://user:password@host?tls=required` or `smtps://user:password@host`.
    pub fn new(url: &str, from: &str) -> Result<Self, Message> {
        let from: Mailbox = from.parse().map_err(|_| Message::new("serve-bad-mail-from"))?;
        let endpoint = Endpoint::parse(url, from.email.domain()).ok_or(Message::new("serve-bad-smtp-url"))?;
        Self { endpoint, from }.checked()
    }

    /// Signs in with XOAUTH2, as the URL's user or else as the sender.
    pub fn with_oauth(mut self, settings: OAuthSettings) -> Result<Self, Message> {
        if !is_private(&settings.token_url) {
            return Err(Message::new("serve-bad-token-url"));
        }
        if self.endpoint.user.is_empty() {
            self.endpoint.user = self.from.email.to_string();
        }
        self.endpoint.tokens = Some(AccessTokens::new(settings));
        self.checked()
    }

    fn checked(self) -> Result<Self, Message> {
        if self.endpoint.would_send_secret_in_clear() { Err(Message::new("serve-mail-in-clear")) } else { Ok(self) }
    }

    /// Sends what is due, over one connection.
    pub(crate) async fn send_due(&self, app: &App, closing: &CancellationToken) -> AppResult<()> {
        let mut session = Session { smtp: self, connection: None, closing: closing.clone() };
        let outcome = mail::deliver_due(app, &mut session).await;
        session.quit().await;
        outcome
    }

    /// Sends one letter at once, past the queue.
    pub(crate) async fn send_now(&self, letter: &Letter) -> Result<(), Failure> {
        let mut session = Session { smtp: self, connection: None, closing: CancellationToken::new() };
        let sent = timeout(TEST_LIMIT, session.send(random::id(), letter)).await;
        session.quit().await;
        sent.unwrap_or(Err(Failure::at(Stage::Connection)))
    }
}

/// A run of letters, which connects when it has the first.
struct Session<'a> {
    smtp: &'a Smtp,
    connection: Option<Connection>,
    closing: CancellationToken,
}

impl Session<'_> {
    async fn quit(self) {
        if let Some(connection) = self.connection {
            let _ = timeout(QUIT_LIMIT, connection.quit()).await;
        }
    }
}

impl Transport for Session<'_> {
    async fn send(&mut self, id: i64, letter: &Letter) -> Result<(), Failure> {
        let Smtp { endpoint, from } = self.smtp;
        let to: lettre::Address = letter.recipient.parse().map_err(|_| Failure::at(Stage::Address))?;
        let message = lettre::Message::builder()
            .from(from.clone())
            .to(Mailbox::new(None, to.clone()))
            .subject(letter.subject.replace(char::is_control, " "))
            // The same on every attempt, so that a mailbox can tell a repeat.
            .message_id(Some(format!("<{id}@{}>", from.email.domain())))
            .singlepart(SinglePart::plain(letter.body.clone()))
            .map_err(|_| Failure::at(Stage::Wording))?;

        if let Some(connection) = &mut self.connection
            && !connection.reset().await
        {
            self.connection = None;
        }
        let connection = match &mut self.connection {
            Some(connection) => connection,
            none => none.insert(endpoint.connect().await?),
        };
        connection.send(&from.email, &to, &message.formatted()).await
    }

    fn is_closing(&self) -> bool {
        self.closing.is_cancelled()
    }

    fn count(&self, outcome: &'static str) {
        metrics::counter!("ventanilla_mail_total", "outcome" => outcome).increment(1);
    }
}
