//! Sending through WhatsApp's Cloud API.

use axum::http::{Request, header};
use serde_json::{Value, json};
use ventanilla_app::line::messages::{Cause, Failure, Outgoing};
use ventanilla_sheets::words::Message;

use super::{Variables, ask, bad_variable, refusal};
use crate::client::is_private;
use crate::http::encode;

const USUAL_API: &str = "https://graph.facebook.com";
const USUAL_VERSION: &str = "v23.0";
/// The most that a message with buttons takes.
const MAX_BODY_CHARS: usize = 1024;

pub struct WhatsApp {
    /// The digits of the number that people write to.
    number: String,
    pub(super) phone_id: String,
    /// That phone's address in the API.
    url: String,
    token: String,
    pub(super) app_secret: String,
    pub(super) verify_token: String,
}

/// What an `error.code` means.
pub(super) fn failure(code: u32) -> Failure {
    let cause = match code {
        131_047 => Cause::WindowClosed,
        131_026 => Cause::Undeliverable,
        131_042 => Cause::Payment,
        0 | 10 | 190 => Cause::Credentials,
        1 | 2 | 4 | 80_007 | 130_429 | 131_000 | 131_016 | 131_056 => Cause::Busy,
        _ => Cause::Refused,
    };
    Failure { cause, code: Some(code) }
}

impl WhatsApp {
    /// The account that the `VENTANILLA_WHATSAPP_…` variables describe, if they do.
    pub fn new(variable: Variables<'_>) -> Result<Option<Self>, Message> {
        let name = |end: &str| format!("VENTANILLA_WHATSAPP_{end}");
        if ["NUMBER", "PHONE_ID", "TOKEN"].iter().all(|end| variable(&name(end)).is_none()) {
            return Ok(None);
        }
        let read = |end, usual: Option<&str>, is_sound: fn(&str) -> bool| {
            variable(&name(end))
                .or(usual.map(str::to_owned))
                .filter(|it| is_sound(it))
                .ok_or_else(|| bad_variable(&name(end)))
        };
        let is_word = |text: &str| text.bytes().all(|byte| byte.is_ascii_graphic());
        let number = read("NUMBER", None, |it| it.starts_with('+') && it.matches(char::is_numeric).count() >= 8)?;
        let phone_id = read("PHONE_ID", None, |it| it.bytes().all(|byte| byte.is_ascii_digit()))?;
        let (api, version) =
            (read("API_URL", Some(USUAL_API), is_private)?, read("VERSION", Some(USUAL_VERSION), is_word)?);
        Ok(Some(Self {
            number: number.chars().filter(char::is_ascii_digit).collect(),
            url: format!("{}/{version}/{phone_id}", api.trim_end_matches('/')),
            phone_id,
            token: read("TOKEN", None, is_word)?,
            app_secret: read("APP_SECRET", None, is_word)?,
            verify_token: read("VERIFY_TOKEN", None, |_| true)?,
        }))
    }

    /// Opens the chat, with this text ready to send.
    pub(crate) fn link(&self, text: &str) -> String {
        format!("https://wa.me/{}?text={}", self.number, encode(text))
    }

    pub(super) async fn send(&self, Outgoing { number, user_id, text, .. }: &Outgoing) -> Result<(), Failure> {
        let body: String = text.body.chars().take(MAX_BODY_CHARS).collect();
        let buttons = Vec::from_iter(
            text.buttons.iter().map(|(id, title)| json!({"type": "reply", "reply": {"id": id, "title": title}})),
        );
        let mut message = match buttons.is_empty() {
            true => json!({"type": "text", "text": {"body": body}}),
            false => {
                json!({"type": "interactive", "interactive": {"type": "button", "body": {"text": body}, "action": {"buttons": buttons}}})
            }
        };
        message["messaging_product"] = "whatsapp".into();
        // A user's id in `to` is accepted, and then dropped.
        match number {
            Some(number) => message["to"] = number.as_str().into(),
            None => message["recipient"] = user_id.clone().into(),
        }
        let request = Request::post(format!("{}/messages", self.url)).header(header::CONTENT_TYPE, "application/json");
        self.call(request, message.to_string()).await
    }

    /// Whether the token may use this phone. It sends no message.
    pub(super) async fn test(&self) -> Result<(), Failure> {
        self.call(Request::get(&self.url), String::new()).await
    }

    async fn call(&self, request: axum::http::request::Builder, body: String) -> Result<(), Failure> {
        let (status, answer) =
            ask(request.header(header::AUTHORIZATION, format!("Bearer {}", self.token)).body(body)).await?;
        let code =
            serde_json::from_slice::<Value>(&answer).ok().and_then(|it| it["error"]["code"].as_u64()?.try_into().ok());
        match code {
            Some(code) => Err(failure(code)),
            None if status.is_success() => Ok(()),
            None => Err(refusal(status)),
        }
    }
}
