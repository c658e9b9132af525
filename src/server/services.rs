//! The flags of `serve` that name other services. Their secrets come only from variables.

use std::env;

use ventanilla_sheets::words::Message;
use ventanilla_web::{OAuthSettings, Oidc, OidcSettings, Smtp};

use crate::console::{Console, Failure};

#[derive(clap::Args)]
pub(super) struct MailArgs {
    #[arg(long, value_name = "URL", env = "VENTANILLA_SMTP_URL", requires = "mail_from")]
    smtp_url: Option<String>,

    #[arg(long, value_name = "EMAIL", env = "VENTANILLA_MAIL_FROM")]
    mail_from: Option<String>,

    #[arg(long, value_name = "URL", env = "VENTANILLA_SMTP_OAUTH_TOKEN_URL", requires_all = ["smtp_url", "smtp_oauth_client_id"])]
    smtp_oauth_token_url: Option<String>,

    #[arg(long, value_name = "ID", env = "VENTANILLA_SMTP_OAUTH_CLIENT_ID", requires = "smtp_oauth_token_url")]
    smtp_oauth_client_id: Option<String>,

    #[arg(long, value_name = "SCOPE", env = "VENTANILLA_SMTP_OAUTH_SCOPE", requires = "smtp_oauth_token_url")]
    smtp_oauth_scope: Option<String>,
}

impl MailArgs {
    pub(super) fn smtp(self, console: &Console) -> Result<Option<Smtp>, Failure> {
        let Some((url, from)) = self.smtp_url.zip(self.mail_from) else { return Ok(None) };
        let mut smtp = Smtp::new(&url, &from).map_err(|message| refusal(console, &message))?;
        if let Some((token_url, client_id)) = self.smtp_oauth_token_url.zip(self.smtp_oauth_client_id) {
            let settings = OAuthSettings {
                token_url,
                client_id,
                client_secret: secret("--smtp-oauth-client-id", "VENTANILLA_SMTP_OAUTH_CLIENT_SECRET")?,
                refresh_token: env::var("VENTANILLA_SMTP_OAUTH_REFRESH_TOKEN").ok(),
                scope: self.smtp_oauth_scope,
            };
            smtp = smtp.with_oauth(settings).map_err(|message| refusal(console, &message))?;
        }

        Ok(Some(smtp))
    }
}

#[derive(clap::Args)]
pub(super) struct OidcArgs {
    #[arg(long, value_name = "URL", env = "VENTANILLA_OIDC_ISSUER", requires = "oidc_client_id")]
    oidc_issuer: Option<String>,

    #[arg(long, value_name = "ID", env = "VENTANILLA_OIDC_CLIENT_ID", requires = "oidc_issuer")]
    oidc_client_id: Option<String>,

    #[arg(
        long,
        value_name = "DOMAIN",
        env = "VENTANILLA_OIDC_DOMAINS",
        value_delimiter = ',',
        requires = "oidc_issuer"
    )]
    oidc_domains: Vec<String>,

    #[arg(long, value_name = "NAME", env = "VENTANILLA_OIDC_CLAIM", requires = "oidc_issuer")]
    oidc_claim: Option<String>,

    #[arg(long, value_name = "SCOPE", env = "VENTANILLA_OIDC_SCOPE", requires = "oidc_issuer")]
    oidc_scope: Option<String>,
}

impl OidcArgs {
    pub(super) fn provider(self, console: &Console) -> Result<Option<Oidc>, Failure> {
        let Some((issuer, client_id)) = self.oidc_issuer.zip(self.oidc_client_id) else { return Ok(None) };
        let settings = OidcSettings {
            issuer,
            client_id,
            client_secret: secret("--oidc-client-id", "VENTANILLA_OIDC_CLIENT_SECRET")?,
            domains: self.oidc_domains.iter().map(|domain| domain.trim().trim_start_matches('@').to_owned()).collect(),
            claim: self.oidc_claim,
            scope: self.oidc_scope,
        };
        Oidc::new(settings).map(Some).map_err(|message| refusal(console, &message))
    }
}

fn secret(flag: &str, variable: &str) -> Result<String, Message> {
    env::var(variable).map_err(|_| Message::new("serve-needs-variable").with("flag", flag).with("variable", variable))
}

/// The server's messages are in a catalogue that the console does not load.
pub(super) fn refusal(console: &Console, message: &Message) -> Failure {
    Failure::Usage(ventanilla_app::words(console.words.lang()).say(message))
}
