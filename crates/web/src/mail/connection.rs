//! One conversation with the mail server, step by step, so that a refusal says what was refused.

use std::time::Duration;

use lettre::Address;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt, Rset};
use lettre::transport::smtp::extension::{ClientId, Extension, MailBodyParameter, MailParameter};
use lettre::transport::smtp::response::Response;
use percent_encoding::percent_decode_str;
use tokio::time::timeout;
use url::Url;

use ventanilla_app::mail::{Failure, Stage};

use super::oauth::AccessTokens;
use super::reply::{failure, unanswered};
use crate::client::is_loopback;

/// For connecting and signing in, and for each command.
const STEP_LIMIT: Duration = Duration::from_secs(120);
/// A server may scan a message before it answers, and has it by then. Hanging up sooner makes a duplicate (RFC 5321).
const MESSAGE_LIMIT: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encryption {
    None,
    IfOffered,
    StartTls,
    Tls,
}

/// Where the mail server is, and how to sign in to it.
pub(super) struct Endpoint {
    host: String,
    port: u16,
    encryption: Encryption,
    hello: ClientId,
    pub(super) user: String,
    password: Option<String>,
    pub(super) tokens: Option<AccessTokens>,
}

impl Endpoint {
    /// The server is greeted with the URL's path, or else with `domain`, since many refuse a host's short name.
    pub(super) fn parse(url: &str, domain: &str) -> Option<Self> {
        let url = Url::parse(url).ok()?;
        let tls = url.query_pairs().find(|(name, _)| name == "tls").map(|(_, value)| value);
        let (encryption, usual_port) = match (url.scheme(), tls.as_deref()) {
            ("smtp", None) => (Encryption::None, 25),
            ("smtp", Some("opportunistic")) => (Encryption::IfOffered, 587),
            ("smtp", Some("required")) => (Encryption::StartTls, 587),
            ("smtps", _) => (Encryption::Tls, 465),
            _ => return None,
        };
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let hello = Some(url.path().trim_matches('/')).filter(|name| !name.is_empty());
        Some(Self {
            host: url.host_str()?.trim_matches(['[', ']']).to_owned(),
            port: url.port().unwrap_or(usual_port),
            encryption,
            hello: match hello.or(Some(domain).filter(|domain| domain.contains('.') && domain.is_ascii())) {
                Some(name) => ClientId::Domain(name.to_owned()),
                None => ClientId::Ipv4(std::net::Ipv4Addr::LOCALHOST),
            },
            user: decode(url.username()),
            password: url.password().map(decode),
            tokens: None,
        })
    }

    /// With `tls=opportunistic`, only the server's answer can tell.
    pub(super) fn would_send_secret_in_clear(&self) -> bool {
        self.encryption == Encryption::None && self.may_send_secret_in_clear()
    }

    fn may_send_secret_in_clear(&self) -> bool {
        let has_secret = self.password.is_some() || self.tokens.is_some();
        has_secret && matches!(self.encryption, Encryption::None | Encryption::IfOffered) && !is_loopback(&self.host)
    }

    pub(super) async fn connect(&self) -> Result<Connection, Failure> {
        timeout(STEP_LIMIT, self.open()).await.unwrap_or(Err(Failure::at(Stage::Connection)))
    }

    async fn open(&self) -> Result<Connection, Failure> {
        let failed = |error| {
            // Nothing personal has been sent yet, so the whole error may be logged.
            tracing::warn!(%error, "cannot reach the mail server");
            failure(Stage::Connection, &error)
        };
        let tls = || TlsParameters::new(self.host.clone()).map_err(failed);
        let wrapper = (self.encryption == Encryption::Tls).then(tls).transpose()?;
        let connecting =
            AsyncSmtpConnection::connect_tokio1((self.host.as_str(), self.port), None, &self.hello, wrapper, None);
        let mut smtp = connecting.await.map_err(failed)?;
        if self.encryption == Encryption::StartTls || self.encryption == Encryption::IfOffered && smtp.can_starttls() {
            smtp.starttls(tls()?, &self.hello).await.map_err(failed)?;
        }
        if self.may_send_secret_in_clear() && !smtp.is_encrypted() {
            tracing::warn!("the mail server offers no encryption, so it was not given the password");
            return Err(Failure::at(Stage::Connection));
        }
        self.sign_in(&mut smtp).await?;
        Ok(Connection(smtp))
    }

    async fn sign_in(&self, smtp: &mut AsyncSmtpConnection) -> Result<(), Failure> {
        let (mechanisms, secret) = match (&self.tokens, &self.password) {
            (Some(tokens), _) => {
                let token =
                    tokens.current().await.inspect_err(|cause| tracing::warn!(cause, "cannot get a token for mail"));
                (&[Mechanism::Xoauth2][..], token.map_err(|_| Failure::at(Stage::Token))?)
            }
            (None, Some(password)) => (DEFAULT_MECHANISMS, password.clone()),
            (None, None) => return Ok(()),
        };
        let Err(error) = smtp.auth(mechanisms, &Credentials::new(self.user.clone(), secret)).await else {
            return Ok(());
        };
        if let Some(tokens) = &self.tokens {
            tokens.discard().await;
        }
        Err(failure(Stage::SignIn, &error))
    }
}

async fn step(
    limit: Duration,
    stage: Stage,
    reply: impl Future<Output = Result<Response, Error>>,
) -> Result<(), Failure> {
    let reply = timeout(limit, reply).await.map_err(|_| unanswered(stage))?;
    reply.map(drop).map_err(|error| failure(stage, &error))
}

pub(super) struct Connection(AsyncSmtpConnection);

impl Connection {
    /// Ends whatever a refused letter left half done, and says whether the connection can take another.
    pub(super) async fn reset(&mut self) -> bool {
        timeout(STEP_LIMIT, self.0.command(Rset)).await.is_ok_and(|reply| reply.is_ok())
    }

    pub(super) async fn send(&mut self, from: &Address, to: &Address, message: &[u8]) -> Result<(), Failure> {
        let (smtp, mut options) = (&mut self.0, Vec::new());
        if !format!("{from}{to}").is_ascii() {
            if !smtp.server_info().supports_feature(Extension::SmtpUtfEight) {
                return Err(Failure::at(Stage::Recipient));
            }
            options.push(MailParameter::SmtpUtfEight);
        }
        if !message.is_ascii() {
            options.push(MailParameter::Body(MailBodyParameter::EightBitMime));
        }
        step(STEP_LIMIT, Stage::Sender, smtp.command(Mail::new(Some(from.clone()), options))).await?;
        step(STEP_LIMIT, Stage::Recipient, smtp.command(Rcpt::new(to.clone(), Vec::new()))).await?;
        step(STEP_LIMIT, Stage::Message, smtp.command(Data)).await?;
        // In one write. The library sends the final dot apart, and that waits 40 ms for the server's acknowledgement.
        let stuffed = String::from_utf8_lossy(message).replace("\n.", "\n..");
        step(MESSAGE_LIMIT, Stage::Message, smtp.command(stuffed + "\r\n.\r\n")).await
    }

    pub(super) async fn quit(mut self) {
        let _ = self.0.quit().await;
    }
}
