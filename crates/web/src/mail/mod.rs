//! Sending letters over SMTP.

mod connection;
mod failure;
mod oauth;

use std::time::Duration;

use lettre::message::{Mailbox, SinglePart};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use ventanilla_app::jobs::next_letter;
use ventanilla_app::mail::Letter;
use ventanilla_app::{App, AppResult};
use ventanilla_files::words::Message;
use ventanilla_store::{jobs, random};

use connection::{Connection, Endpoint};
pub(crate) use failure::Failure;
use failure::Stage;
pub use oauth::OAuthSettings;
use oauth::Tokens;

use crate::client::is_private;

/// Well inside the time for which a job is claimed, so that no other server sends its letter meanwhile.
const SEND_LIMIT: Duration = Duration::from_secs(45);
const QUIT_LIMIT: Duration = Duration::from_secs(2);

/// A mail server, and whom mail comes from.
pub struct Smtp {
    endpoint: Endpoint,
    from: Mailbox,
}

impl Smtp {
    /// `url` is `smtp://host:port`, `smtp://user:password@host?tls=required` or `smtps://user:password@host`.
    pub fn new(url: &str, from: &str) -> Result<Self, Message> {
        let endpoint = Endpoint::parse(url).ok_or(Message::new("serve-bad-smtp-url"))?;
        Ok(Self { endpoint, from: from.parse().map_err(|_| Message::new("serve-bad-mail-from"))? })
    }

    /// Signs in with XOAUTH2, as the URL's user or else as the sender.
    pub fn with_oauth(mut self, settings: OAuthSettings) -> Result<Self, Message> {
        if !is_private(&settings.token_url) {
            return Err(Message::new("serve-bad-token-url"));
        }
        if self.endpoint.user.is_empty() {
            self.endpoint.user = self.from.email.to_string();
        }
        self.endpoint.tokens = Some(Tokens::new(settings));
        Ok(self)
    }

    pub fn may_send_secret_in_clear(&self) -> bool {
        self.endpoint.may_send_secret_in_clear()
    }

    /// Sends what is due over one connection. It stops at a failure that the next letter would meet too.
    pub(crate) async fn send_due(&self, app: &App, closing: &CancellationToken) -> AppResult<()> {
        let mut connection = None;
        while !closing.is_cancelled()
            && let Some((job, letter)) = next_letter(app).await?
        {
            let failure = self.send(&mut connection, job.id, &letter).await.err();
            let outcome = match failure {
                None => jobs::finish(&app.store, vec![job.id]).await.map(|()| "sent")?,
                Some(Failure { is_final: true, .. }) => {
                    jobs::finish(&app.store, vec![job.id]).await.map(|()| "dropped")?
                }
                Some(failure) if job.postpone(&app.store, &failure.to_string()).await? => "postponed",
                Some(_) => "dropped",
            };
            metrics::counter!("ventanilla_mail_total", "outcome" => outcome).increment(1);
            if let Some(Failure { stage, code, .. }) = failure {
                tracing::warn!(stage = stage.name(), code, outcome, "the mail server did not take a letter");
                if stage != Stage::Recipient {
                    break;
                }
            }
        }
        quit(connection).await;
        Ok(())
    }

    /// Sends one letter at once, past the queue.
    pub(crate) async fn send_now(&self, letter: &Letter) -> Result<(), Failure> {
        let mut connection = None;
        let sent = self.send(&mut connection, random::id(), letter).await;
        quit(connection).await;
        sent
    }

    async fn send(&self, kept: &mut Option<Connection>, id: i64, letter: &Letter) -> Result<(), Failure> {
        let to: lettre::Address = letter.recipient.parse().map_err(|_| Failure::BAD_ADDRESS)?;
        let message = lettre::Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to.clone()))
            .subject(letter.subject.replace(char::is_control, " "))
            // The same on every attempt, so that a mailbox can tell a repeat.
            .message_id(Some(format!("<{id}@{}>", self.from.email.domain())))
            .singlepart(SinglePart::plain(letter.body.clone()))
            .map_err(|_| Failure::at(Stage::Wording))?;
        let send = async {
            let mut connection = match kept.take() {
                Some(mut connection) => match connection.reset().await {
                    true => connection,
                    false => self.endpoint.connect().await?,
                },
                None => self.endpoint.connect().await?,
            };
            let sent = connection.send(&self.from.email, &to, &message.formatted()).await;
            *kept = Some(connection);
            sent
        };
        timeout(SEND_LIMIT, send).await.unwrap_or(Err(Failure::at(Stage::Connection)))
    }
}

async fn quit(connection: Option<Connection>) {
    if let Some(connection) = connection {
        let _ = timeout(QUIT_LIMIT, connection.quit()).await;
    }
}
