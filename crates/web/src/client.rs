//! The one HTTP client, for the identity provider, the mail server's tokens and the message gateways. It follows no redirect.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::http::{StatusCode, Uri};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

const MAX_ANSWER_BYTES: u64 = 1 << 20;
const MAX_REASON_CHARS: usize = 400;

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<_> = roots.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(crypto()).root_certs(RootCerts::new_with_certs(&roots));
    Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_global(Some(Duration::from_secs(15)))
        .build()
        .into()
});

/// Gets `url`, or posts `form` to it, and reads the answer as JSON. An error holds no secret, and is for the log.
pub(crate) async fn fetch_json<T: DeserializeOwned>(
    url: &str,
    form: Option<&[(&str, &str)]>,
    authorization: Option<String>,
) -> Result<T, String> {
    if !is_private(url) {
        return Err("the address is neither https nor on this machine".to_owned());
    }
    let is_secret = |name: &str| ["client_secret", "code", "code_verifier", "refresh_token"].contains(&name);
    let secrets = form.unwrap_or_default().iter().filter(|(name, _)| is_secret(name)).map(|(_, value)| *value);
    let secrets: Vec<&str> = secrets.collect();
    let (url, form) = (url.to_owned(), form.map(serde_html_form::to_string).transpose().map_err(|it| it.to_string())?);
    let answer = tokio::task::spawn_blocking(move || fetch(&url, form, authorization)).await;
    let (status, answer) = answer.map_err(|error| error.to_string())?.map_err(|error| error.to_string())?;
    if !status.is_success() {
        let refusal: OAuthError = serde_json::from_slice(&answer).unwrap_or_default();
        return Err(format!("{status} {}", refusal.for_log(&secrets)).trim().to_owned());
    }
    serde_json::from_slice(&answer).map_err(|_| "the answer is not the expected JSON".to_owned())
}

fn fetch(url: &str, form: Option<String>, authorization: Option<String>) -> Result<(StatusCode, Vec<u8>), ureq::Error> {
    let mut request = ureq::http::Request::builder().uri(url).header("accept", "application/json");
    if let Some(authorization) = authorization {
        request = request.header("authorization", authorization);
    }
    let response = match form {
        Some(form) => {
            AGENT.run(request.method("POST").header("content-type", "application/x-www-form-urlencoded").body(form)?)
        }
        None => AGENT.run(request.body(())?),
    };
    let mut response = response?;
    Ok((response.status(), response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?))
}

/// Sends a request that must not happen twice. Once there is a status, a body that cannot be read is empty.
pub(crate) fn exchange(
    mut request: ureq::http::Request<String>,
    patience: Duration,
) -> Result<(StatusCode, Vec<u8>), ureq::Error> {
    // On a kept connection that the other side has just closed, nobody could tell whether the request arrived.
    request.headers_mut().insert("connection", ureq::http::HeaderValue::from_static("close"));
    let config =
        AGENT.configure_request(request).timeout_resolve(Some(patience / 3)).timeout_connect(Some(patience / 2));
    let (head, body) = config.timeout_global(Some(patience)).build().into_parts();
    let mut response = match head.method == "GET" {
        true => AGENT.run(ureq::http::Request::from_parts(head, ())),
        false => AGENT.run(ureq::http::Request::from_parts(head, body)),
    }?;
    Ok((response.status(), response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec().unwrap_or_default()))
}

pub(crate) fn never_arrived(error: &ureq::Error) -> bool {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof};
    match error {
        ureq::Error::Timeout(stage) => matches!(stage, ureq::Timeout::Resolve | ureq::Timeout::Connect),
        ureq::Error::Io(error) => {
            !matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | TimedOut | UnexpectedEof)
        }
        ureq::Error::Protocol(_) => false,
        _ => true,
    }
}

/// A provider's own reason for a refusal, as RFC 6749 has it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct OAuthError {
    error: String,
    error_description: String,
}

impl OAuthError {
    /// Without any address or secret that the provider repeats.
    pub(crate) fn for_log(&self, secrets: &[&str]) -> String {
        let is_private = |word: &str| word.contains('@') || secrets.iter().any(|it| it.len() > 3 && word.contains(it));
        let words = self.error.split_whitespace().chain(self.error_description.split_whitespace());
        let text = Vec::from_iter(words.map(|word| if is_private(word) { "[hidden]" } else { word })).join(" ");
        text.chars().filter(|c| !c.is_control()).take(MAX_REASON_CHARS).collect()
    }
}

/// Whether a secret may be sent to this URL.
pub(crate) fn is_private(url: &str) -> bool {
    url.parse::<Uri>().is_ok_and(|uri| match uri.scheme_str() {
        Some("https") => true,
        Some("http") => uri.host().is_some_and(is_loopback),
        _ => false,
    })
}

pub(crate) fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse::<std::net::IpAddr>().is_ok_and(|ip| ip.is_loopback())
}

#[allow(deprecated, reason = "it lacks only post-quantum key exchange, and the other provider is a long C build")]
pub(crate) fn crypto() -> Arc<rustls::crypto::CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}
