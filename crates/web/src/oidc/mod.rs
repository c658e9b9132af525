//! OpenID Connect, as a client: the code flow with PKCE, state and nonce.

mod claims;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use claims::Claims;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::sync::{Mutex, Semaphore};
use ventanilla_app::people::sso::{Identity, refusal};
use ventanilla_app::{AppError, AppResult, ErrorKind};
use ventanilla_sheets::words::Message;

use crate::client::{fetch_json, is_private};

/// How long the provider's addresses and keys are kept. A token that no kept key signed refreshes them sooner.
const KEEP_KEYS: Duration = Duration::from_secs(3600);
const EXCHANGES_AT_ONCE: usize = 64;
const EXCHANGE_WAIT: Duration = Duration::from_secs(10);
/// How far the provider's clock may be from ours.
const LEEWAY_SECONDS: u64 = 30;

#[derive(Default)]
pub struct OidcSettings {
    pub issuer: String,
    pub client_id: String,
    pub client_secret: String,
    /// With none, any domain may sign in.
    pub domains: Vec<String>,
    /// A claim that users cannot edit, which holds their student id or their email.
    pub claim: Option<String>,
    /// Asked for besides `openid email profile`.
    pub scope: Option<String>,
}

/// The identity provider. It is first contacted when somebody signs in, so the server starts while it is down.
pub struct Oidc {
    settings: OidcSettings,
    provider: Mutex<Option<Arc<Provider>>>,
    exchanges: Semaphore,
    /// The client was last accepted with its secret in the form, and not in a header.
    posts_secret: AtomicBool,
}

struct Provider {
    discovery: Discovery,
    keys: Vec<Jwk>,
    fetched_at: Instant,
}

#[derive(Deserialize)]
struct Discovery {
    issuer: String,
    authorization_endpoint: String,
    token_endpoint: String,
    jwks_uri: String,
    userinfo_endpoint: Option<String>,
    token_endpoint_auth_methods_supported: Option<Vec<String>>,
    #[serde(default)]
    prompt_values_supported: Vec<String>,
}

#[derive(Deserialize)]
struct KeySet {
    keys: Vec<Value>,
}

#[derive(Deserialize)]
struct Tokens {
    id_token: String,
    access_token: Option<String>,
}

/// The three values of one sign-in. All follow from a secret that only the browser that began it holds.
pub(crate) struct Challenge {
    pub(crate) state: String,
    nonce: String,
    verifier: String,
}

impl Challenge {
    pub(crate) fn of(secret: &str) -> Self {
        let derive = |purpose: &str| digest(&format!("{purpose} {secret}"));
        Self { state: derive("state"), nonce: derive("nonce"), verifier: derive("verifier") }
    }
}

impl Oidc {
    pub fn new(mut settings: OidcSettings) -> Result<Self, Message> {
        // It is part of every stored identity, so it must have one spelling.
        settings.issuer = settings.issuer.trim().trim_end_matches('/').to_owned();
        if !is_private(&settings.issuer) {
            return Err(Message::new("serve-bad-issuer"));
        }
        let exchanges = Semaphore::new(EXCHANGES_AT_ONCE);
        Ok(Self { settings, provider: Mutex::default(), exchanges, posts_secret: AtomicBool::new(false) })
    }

    /// Where the browser goes to sign in. It comes back to `callback`. With `asks_account`, the provider does not take
    /// the account that is signed in there without asking.
    pub(crate) async fn authorization_url(
        &self,
        challenge: &Challenge,
        callback: &str,
        asks_account: bool,
    ) -> AppResult<String> {
        let provider = self.provider(None).await?;
        let scope = format!("openid email profile {}", self.settings.scope.as_deref().unwrap_or_default());
        let parameters = [
            ("response_type", "code"),
            ("client_id", &self.settings.client_id),
            ("redirect_uri", callback),
            ("scope", scope.trim()),
            ("state", &challenge.state),
            ("nonce", &challenge.nonce),
            ("code_challenge", &digest(&challenge.verifier)),
            ("code_challenge_method", "S256"),
        ];
        // Every provider knows `login`, except Google. It and Entra have a chooser, and do not advertise it.
        let issuer = &self.settings.issuer;
        let has_chooser = provider.discovery.prompt_values_supported.iter().any(|it| it == "select_account")
            || issuer == claims::GOOGLE
            || issuer.starts_with("https://login.microsoftonline.");
        let prompt = asks_account.then_some(("prompt", if has_chooser { "select_account" } else { "login" }));

        let parameters = parameters.into_iter().chain(prompt);
        let url = url::Url::parse_with_params(&provider.discovery.authorization_endpoint, parameters);
        url.map(String::from).map_err(unreachable)
    }

    /// Exchanges the code that the browser brought back, and checks what the provider answers.
    pub(crate) async fn identify(&self, challenge: &Challenge, callback: &str, code: &str) -> AppResult<Identity> {
        let _permit =
            tokio::time::timeout(EXCHANGE_WAIT, self.exchanges.acquire()).await.map_err(|_| AppError::busy())?;
        let provider = self.provider(None).await?;
        let tokens = self.exchange(&provider.discovery, challenge, callback, code).await.map_err(failed)?;
        let mut claims = match self.verify(&provider, &tokens.id_token) {
            Ok(claims) => claims,
            // The provider may have rotated its keys.
            Err(_) => self.verify(&*self.provider(Some(&provider)).await?, &tokens.id_token).map_err(failed)?,
        };
        let is_for_us = claims.get("azp").is_none_or(|party| *party == self.settings.client_id);
        if !is_for_us || claims.get("nonce").is_none_or(|nonce| *nonce != challenge.nonce) {
            return Err(failed("the token is for another client or another sign-in"));
        }
        self.add_user_info(&provider.discovery, tokens.access_token, &mut claims).await?;
        claims::identity(&self.settings, &claims)
    }

    async fn exchange(
        &self,
        discovery: &Discovery,
        challenge: &Challenge,
        callback: &str,
        code: &str,
    ) -> Result<Tokens, String> {
        let OidcSettings { client_id, client_secret, .. } = &self.settings;
        let form = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", callback),
            ("code_verifier", &challenge.verifier),
        ];
        let send = async |posts_secret: bool| {
            let secret = [("client_id", client_id.as_str()), ("client_secret", client_secret)];
            let form = if posts_secret { [&form[..], &secret].concat() } else { form.to_vec() };
            let basic = BASE64_STANDARD.encode(format!("{}:{}", encode(client_id), encode(client_secret)));
            let header = (!posts_secret).then(|| format!("Basic {basic}"));
            let tokens = fetch_json(&discovery.token_endpoint, Some(&form), header).await?;
            self.posts_secret.store(posts_secret, Ordering::Relaxed);
            Ok::<Tokens, String>(tokens)
        };

        // Discovery lists what the provider can do, but each client is registered for one way.
        let methods = discovery.token_endpoint_auth_methods_supported.as_ref();
        let lacks_basic = methods.is_some_and(|methods| !methods.iter().any(|it| it == "client_secret_basic"));
        let posts_secret = lacks_basic || self.posts_secret.load(Ordering::Relaxed);
        match send(posts_secret).await {
            Err(first) if first.starts_with('4') && !first.contains("invalid_grant") => send(!posts_secret)
                .await
                .map_err(|second| format!("{first}; with the secret sent the other way, {second}")),
            answer => answer,
        }
    }

    fn verify(&self, provider: &Provider, token: &str) -> Result<Claims, String> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| "the token is malformed")?;
        if matches!(header.alg, Algorithm::HS256 | Algorithm::HS384 | Algorithm::HS512) {
            return Err("the token is not signed with a public key".to_owned());
        }
        let mut validation = Validation::new(header.alg);
        validation.set_required_spec_claims(&["exp", "iss", "aud", "sub"]);
        validation.set_issuer(&[&provider.discovery.issuer]);
        validation.set_audience(&[&self.settings.client_id]);
        (validation.leeway, validation.validate_nbf) = (LEEWAY_SECONDS, true);

        let mut cause = "no published key has the token's key id".to_owned();
        for key in provider.keys.iter().filter(|key| header.kid.is_none() || key.common.key_id == header.kid) {
            match DecodingKey::from_jwk(key).and_then(|key| jsonwebtoken::decode(token, &key, &validation)) {
                Ok(decoded) => return Ok(decoded.claims),
                Err(error) => cause = error.to_string(),
            }
        }
        Err(cause)
    }

    /// Some providers leave the email and other claims out of the token.
    async fn add_user_info(
        &self,
        discovery: &Discovery,
        access_token: Option<String>,
        claims: &mut Claims,
    ) -> AppResult<()> {
        let lacks_configured = self.settings.claim.as_ref().is_some_and(|claim| !claims.contains_key(claim));
        let source = discovery.userinfo_endpoint.as_ref().zip(access_token);
        let Some((url, token)) = source.filter(|_| lacks_configured || !claims.contains_key("email")) else {
            return Ok(());
        };
        let mut info: Claims = match fetch_json(url, None, Some(format!("Bearer {token}"))).await {
            Ok(info) => info,
            Err(cause) => {
                tracing::warn!(cause, "the provider gave no user information, so only the token's claims count");
                return Ok(());
            }
        };
        if info.get("sub") != claims.get("sub") {
            return Err(failed("the user information is about somebody else"));
        }
        // An email and its verification must come from the same answer.
        if claims.contains_key("email") {
            info.remove("email_verified");
        } else {
            claims.retain(|name, _| name != "email_verified" && name != "xms_edov");
        }
        info.append(claims);
        *claims = info;
        Ok(())
    }

    /// What is kept of the provider, fetched again if it is old or is the `outdated` copy.
    async fn provider(&self, outdated: Option<&Arc<Provider>>) -> AppResult<Arc<Provider>> {
        let mut kept = tokio::time::timeout(EXCHANGE_WAIT, self.provider.lock()).await.map_err(unreachable)?;
        let is_good = |it: &&Arc<Provider>| {
            it.fetched_at.elapsed() < KEEP_KEYS && !outdated.is_some_and(|old| Arc::ptr_eq(old, it))
        };
        if let Some(provider) = kept.as_ref().filter(is_good) {
            return Ok(provider.clone());
        }
        let issuer = self.settings.issuer.as_str();
        let discovery: Discovery =
            fetch_json(&format!("{issuer}/.well-known/openid-configuration"), None, None).await.map_err(unreachable)?;
        if discovery.issuer.trim_end_matches('/') != issuer {
            return Err(unreachable(format!("the provider calls itself {}", discovery.issuer)));
        }
        let set: KeySet = fetch_json(&discovery.jwks_uri, None, None).await.map_err(unreachable)?;
        // A key of a kind that is not known here does not spoil the others.
        let keys = set.keys.into_iter().filter_map(|key| serde_json::from_value(key).ok()).collect();
        Ok(kept.insert(Arc::new(Provider { discovery, keys, fetched_at: Instant::now() })).clone())
    }
}

fn encode(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect()
}

fn digest(text: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(text))
}

fn unreachable(cause: impl ToString) -> AppError {
    AppError::new(ErrorKind::Unavailable, Message::new("sso-unreachable")).caused_by(cause)
}

fn failed(cause: impl ToString) -> AppError {
    refusal("sso-failed").caused_by(cause)
}
