//! What the person who starts a server decides. What an administrator decides later is in `institution`.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::str::FromStr;

use axum::http::Uri;
use ipnet::IpNet;
use ventanilla_app::model::Channel;
use ventanilla_sheets::words::Message;

use crate::client::is_loopback;
use crate::mail::Smtp;
use crate::oidc::Oidc;
use crate::tls::Tls;

pub struct Config {
    pub public_url: PublicUrl,
    /// The peers whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    pub smtp: Option<Smtp>,
    pub sms: Option<crate::SmsGateway>,
    pub whatsapp: Option<crate::WhatsApp>,
    pub oidc: Option<Oidc>,
    /// Staff sign in only through the identity provider.
    pub passwords_off: bool,
    pub tls: Option<Tls>,
    /// For each address, or each signed-in student. Staff, tokens and paired screens have no such limit.
    pub anonymous_writes_per_minute: NonZeroU32,
    /// Fills the database with made-up data, and lets anyone in as any role.
    pub demo: bool,
}

impl Config {
    /// What the operations need to know of it.
    pub fn for_app(&self) -> ventanilla_app::AppConfig {
        let channels = [
            (Channel::Email, self.smtp.is_some()),
            (Channel::Sms, self.sms.is_some()),
            (Channel::WhatsApp, self.whatsapp.is_some()),
        ];
        ventanilla_app::AppConfig {
            public_url: self.public_url.join(""),
            path_to: super::paths::path_to,
            channels: channels.into_iter().filter_map(|(channel, is_set_up)| is_set_up.then_some(channel)).collect(),
            passwords_off: self.passwords_off,
        }
    }
}

/// Where people reach the server: a scheme and a host, with no path.
#[derive(Clone, Debug)]
pub struct PublicUrl(String);

impl PublicUrl {
    /// The URL of a server that is reached directly.
    pub fn of(mut address: SocketAddr, has_tls: bool) -> Self {
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        Self(format!("{}://{address}", if has_tls { "https" } else { "http" }))
    }

    /// The full URL of a path.
    pub fn join(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }

    pub(crate) fn is_loopback(&self) -> bool {
        self.0.parse::<Uri>().is_ok_and(|uri| uri.host().is_some_and(is_loopback))
    }

    pub(crate) fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let origin = text.trim_end_matches('/').to_lowercase();
        let is_origin = |uri: Uri| match (uri.scheme_str(), uri.authority()) {
            (Some(scheme @ ("http" | "https")), Some(host)) => {
                !origin.contains('@') && origin == format!("{scheme}://{host}")
            }
            _ => false,
        };
        if origin.parse().is_ok_and(is_origin) { Ok(Self(origin)) } else { Err(Message::new("serve-bad-public-url")) }
    }
}
