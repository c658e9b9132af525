//! One conversation with the mail server, step by step, so that a refusal says what was refused.

use lettre::Address;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::commands::{Data, Mail, Rcpt, Rset};
use lettre::transport::smtp::extension::{ClientId, Extension, MailBodyParameter, MailParameter};
use percent_encoding::percent_decode_str;
use url::Url;

use super::failure::{Failure, Stage};
use super::oauth::Tokens;
use crate::client::is_loopback;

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
    pub(super) tokens: Option<Tokens>,
}

impl Endpoint {
    /// The URL's path, if any, is the name to greet the server with.
    pub(super) fn parse(url: &str) -> Option<Self> {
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
            hello: hello.map_or_else(ClientId::default, |name| ClientId::Domain(name.to_owned())),
            user: decode(url.username()),
            password: url.password().map(decode),
            tokens: None,
        })
    }

    pub(super) fn may_send_secret_in_clear(&self) -> bool {
        let has_secret = self.password.is_some() || self.tokens.is_some();
        has_secret && matches!(self.encryption, Encryption::None | Encryption::IfOffered) && !is_loopback(&self.host)
    }

    pub(super) async fn connect(&self) -> Result<Connection, Failure> {
        let failed = |error| {
            // Nothing personal has been sent yet, so the whole error may be logged.
            tracing::warn!(%error, "cannot reach the mail server");
            Failure::of(Stage::Connection, &error)
        };
        let tls = || TlsParameters::new(self.host.clone()).map_err(failed);
        let wrapper = (self.encryption == Encryption::Tls).then(tls).transpose()?;
        let connecting =
            AsyncSmtpConnection::connect_tokio1((self.host.as_str(), self.port), None, &self.hello, wrapper, None);
        let mut smtp = connecting.await.map_err(failed)?;
        if self.encryption == Encryption::StartTls || self.encryption == Encryption::IfOffered && smtp.can_starttls() {
            smtp.starttls(tls()?, &self.hello).await.map_err(failed)?;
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
        Err(Failure::of(Stage::SignIn, &error))
    }
}

pub(super) struct Connection(AsyncSmtpConnection);

impl Connection {
    /// Ends whatever a refused letter left half done, and says whether the connection can take another.
    pub(super) async fn reset(&mut self) -> bool {
        self.0.command(Rset).await.is_ok()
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
        let failed = |stage| move |error| Failure::of(stage, &error);
        smtp.command(Mail::new(Some(from.clone()), options)).await.map_err(failed(Stage::Sender))?;
        smtp.command(Rcpt::new(to.clone(), Vec::new())).await.map_err(failed(Stage::Recipient))?;
        smtp.command(Data).await.map_err(failed(Stage::Message))?;
        smtp.message(message).await.map(drop).map_err(failed(Stage::Message))
    }

    pub(super) async fn quit(mut self) {
        let _ = self.0.quit().await;
    }
}
