//! Sending letters over SMTP.

use std::time::Duration;

use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{AsyncSmtpTransport, AsyncTransport, Tokio1Executor};
use tokio::time::timeout;
use ventanilla_app::AppResult;
use ventanilla_app::mail::Letter;
use ventanilla_files::words::Message;
use ventanilla_store::Store;
use ventanilla_store::jobs::{self, Job};

/// Well inside the time for which a letter is claimed, so that no other server sends it meanwhile.
const SEND_LIMIT: Duration = Duration::from_secs(45);

/// A mail server, and whom mail comes from.
pub struct Smtp {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

impl Smtp {
    /// `url` is `smtp://host:port`, `smtp://user:password@host?tls=required` or `smtps://user:password@host`.
    pub fn new(url: &str, from: &str) -> Result<Self, Message> {
        let transport =
            AsyncSmtpTransport::<Tokio1Executor>::from_url(url).map_err(|_| Message::new("serve-bad-smtp-url"))?;
        Ok(Self { transport: transport.build(), from: from.parse().map_err(|_| Message::new("serve-bad-mail-from"))? })
    }

    /// Sends the letter of a claimed job, and then finishes or postpones the job.
    pub(crate) async fn deliver(&self, store: &Store, job: &Job, letter: &Letter) -> AppResult<()> {
        let outcome = match self.send(job.id, letter).await {
            Delivery::Sent => jobs::finish(store, vec![job.id]).await.map(|()| "sent"),
            Delivery::Never => jobs::finish(store, vec![job.id]).await.map(|()| "dropped"),
            Delivery::Later => job.postpone(store, "").await.map(|again| if again { "postponed" } else { "dropped" }),
        };
        metrics::counter!("ventanilla_mail_total", "outcome" => outcome?).increment(1);
        Ok(())
    }

    async fn send(&self, id: i64, letter: &Letter) -> Delivery {
        let message = letter.recipient.parse().ok().and_then(|recipient| {
            lettre::Message::builder()
                .from(self.from.clone())
                .to(Mailbox::new(None, recipient))
                .subject(letter.subject.replace(char::is_control, " "))
                // The same on every attempt, so that a mailbox can tell a repeat.
                .message_id(Some(format!("<{}@{}>", id, self.from.email.domain())))
                .header(ContentType::TEXT_PLAIN)
                .body(letter.body.clone())
                .ok()
        });
        let Some(message) = message else { return Delivery::Never };

        let code = match timeout(SEND_LIMIT, self.transport.send(message)).await {
            Ok(Ok(_)) => return Delivery::Sent,
            Ok(Err(error)) => error.status().map(u16::from),
            Err(_) => None,
        };
        // The server's text may repeat the address, so only its code is logged.
        tracing::warn!(code, "the mail server did not take a letter");
        // Other permanent errors, such as a wrong password, are mended by the operator and must lose no mail.
        if matches!(code, Some(550..=553)) { Delivery::Never } else { Delivery::Later }
    }
}

enum Delivery {
    Sent,
    Later,
    Never,
}
