//! Access tokens for a mail server that takes no password, as Microsoft 365 and Gmail do.

use std::time::{Duration, Instant};

use serde::Deserialize;
use tokio::sync::Mutex;

use crate::client::fetch_json;

/// A token is replaced this long before it expires.
const MARGIN_SECONDS: u64 = 60;

pub struct OAuthSettings {
    pub token_url: String,
    pub client_id: String,
    pub client_secret: String,
    /// Without one, the client signs in as itself.
    pub refresh_token: Option<String>,
    pub scope: Option<String>,
}

pub(super) struct AccessTokens(Mutex<State>);

struct State {
    settings: OAuthSettings,
    current: Option<(String, Instant)>,
}

#[derive(Deserialize)]
struct Granted {
    access_token: String,
    expires_in: Option<u32>,
    refresh_token: Option<String>,
}

impl AccessTokens {
    pub(super) fn new(settings: OAuthSettings) -> Self {
        Self(Mutex::new(State { settings, current: None }))
    }

    pub(super) async fn current(&self) -> Result<String, String> {
        let State { settings, current } = &mut *self.0.lock().await;
        if let Some((token, _)) = current.as_ref().filter(|(_, until)| Instant::now() < *until) {
            return Ok(token.clone());
        }
        let mut form = vec![("client_id", settings.client_id.as_str()), ("client_secret", &settings.client_secret)];
        match &settings.refresh_token {
            Some(token) => form.extend([("grant_type", "refresh_token"), ("refresh_token", token)]),
            None => form.push(("grant_type", "client_credentials")),
        }
        form.extend(settings.scope.as_deref().map(|scope| ("scope", scope)));
        let granted: Granted = fetch_json(&settings.token_url, Some(&form), None).await?;

        // Some providers replace the refresh token each time that it is used.
        settings.refresh_token = granted.refresh_token.or(settings.refresh_token.take());
        let lifetime = u64::from(granted.expires_in.unwrap_or(600)).saturating_sub(MARGIN_SECONDS);
        *current = Some((granted.access_token.clone(), Instant::now() + Duration::from_secs(lifetime)));
        Ok(granted.access_token)
    }

    /// The mail server refused the token, so the next attempt gets a new one.
    pub(super) async fn discard(&self) {
        self.0.lock().await.current = None;
    }
}
