//! The one HTTP client, for the identity provider and for the mail server's tokens. It follows no redirect.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::http::Uri;
use serde::de::DeserializeOwned;
use ureq::Agent;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

const MAX_ANSWER_BYTES: u64 = 1 << 20;

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<_> = roots.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
    let tls =
        TlsConfig::builder().unversioned_rustls_crypto_provider(crypto()).root_certs(RootCerts::new_with_certs(&roots));
    Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(0)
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
    let (url, form) = (url.to_owned(), form.map(serde_html_form::to_string).transpose().map_err(|it| it.to_string())?);
    let answer = tokio::task::spawn_blocking(move || fetch(&url, form, authorization)).await;
    let answer = answer.map_err(|error| error.to_string())?.map_err(|error| error.to_string())?;
    serde_json::from_slice(&answer).map_err(|_| "the answer is not the expected JSON".to_owned())
}

fn fetch(url: &str, form: Option<String>, authorization: Option<String>) -> Result<Vec<u8>, ureq::Error> {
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
    response?.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()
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
