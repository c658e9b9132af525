//! Any gateway that takes an SMS by one HTTP request.

use axum::http::{HeaderValue, Method, Request, Uri, header};
use ventanilla_app::line::messages::{Failure, Text, is_gsm};
use ventanilla_sheets::words::Message;

use super::{Variables, ask, bad_variable, refusal};
use crate::http::encode;

pub struct SmsGateway {
    method: Method,
    url: String,
    authorization: Option<HeaderValue>,
    /// Its content type, and its template.
    body: Option<(String, String)>,
}

/// `{coding}` is Kannel's: 0 for the GSM alphabet, and 2 for UCS-2. The text goes last, so nothing in it is replaced.
fn fill(template: &str, to: &str, text: &str, escape: fn(&str) -> String) -> String {
    template
        .replace("{coding}", if is_gsm(text) { "0" } else { "2" })
        .replace("{to}", &escape(to))
        .replace("{text}", &escape(text))
}

/// How values are written in a body of this type, if it is one that is known.
fn escaping(content_type: &str) -> Option<fn(&str) -> String> {
    match content_type.split(';').next()?.trim() {
        "application/x-www-form-urlencoded" => Some(encode),
        "application/json" => Some(|value| {
            let quoted = serde_json::Value::from(value).to_string();
            quoted[1..quoted.len() - 1].to_owned()
        }),
        "application/xml" | "text/xml" => {
            Some(|value| value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"))
        }
        "text/plain" => Some(str::to_owned),
        _ => None,
    }
}

impl SmsGateway {
    /// The gateway that the `VENTANILLA_SMS_…` variables describe, if they do.
    pub fn new(variable: Variables<'_>) -> Result<Option<Self>, Message> {
        const TYPE: &str = "VENTANILLA_SMS_CONTENT_TYPE";
        const METHOD: &str = "VENTANILLA_SMS_METHOD";
        const AUTHORIZATION: &str = "VENTANILLA_SMS_AUTHORIZATION";

        let Some(url) = variable("VENTANILLA_SMS_URL") else { return Ok(None) };
        let body = variable("VENTANILLA_SMS_BODY");
        let is_web = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https"));
        let has = |name| url.contains(name) || body.as_ref().is_some_and(|body| body.contains(name));
        if !(has("{to}") && has("{text}") && fill(&url, "1", "", encode).parse().is_ok_and(is_web)) {
            return Err(Message::new("serve-bad-sms"));
        }
        let content_type = variable(TYPE).filter(|it| escaping(it).is_some() && it.parse::<HeaderValue>().is_ok());
        let usual = if body.is_some() { Method::POST } else { Method::GET };
        let method = variable(METHOD).map_or(Some(usual), |name| name.to_uppercase().parse().ok());
        let is_possible =
            |method: &Method| [Method::POST, Method::PUT].contains(method) || method == Method::GET && body.is_none();
        Ok(Some(Self {
            method: method.filter(is_possible).ok_or_else(|| bad_variable(METHOD))?,
            authorization: variable(AUTHORIZATION)
                .map(|it| it.parse().or(Err(bad_variable(AUTHORIZATION))))
                .transpose()?,
            body: body
                .map(|body| content_type.map(|kind| (kind, body)).ok_or_else(|| bad_variable(TYPE)))
                .transpose()?,
            url,
        }))
    }

    pub(super) async fn send(&self, to: &str, text: &Text) -> Result<(), Failure> {
        let mut request = Request::builder().method(&self.method).uri(fill(&self.url, to, &text.body, encode));
        if let Some(authorization) = &self.authorization {
            request = request.header(header::AUTHORIZATION, authorization);
        }
        let request = match &self.body {
            Some((kind, body)) => request.header(header::CONTENT_TYPE, kind).body(fill(
                body,
                to,
                &text.body,
                escaping(kind).unwrap_or(encode),
            )),
            None => request.body(String::new()),
        };
        let (status, _) = ask(request).await?;
        if status.is_success() { Ok(()) } else { Err(refusal(status)) }
    }
}
