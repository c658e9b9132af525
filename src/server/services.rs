//! The flags of `serve` that name other services. Their secrets come only from variables.

use std::env;

use ventanilla_files::words::Message;
use ventanilla_web::{OAuthSettings, Smtp};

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
        if smtp.may_send_secret_in_clear() {
            console.note(&console.words.t("serve-mail-in-clear").to_string());
        }
        Ok(Some(smtp))
    }
}

fn secret(flag: &str, variable: &str) -> Result<String, Message> {
    env::var(variable).map_err(|_| Message::new("serve-needs-variable").with("flag", flag).with("variable", variable))
}

/// The server's messages are in a catalogue that the console does not load.
pub(super) fn refusal(console: &Console, message: &Message) -> Failure {
    Failure::Usage(ventanilla_app::words(console.words.lang()).say(message))
}
