//! Ventanilla on the web: pages, the JSON API, sign-in and live updates.
//!
//! `http` is what every route is made with, `people` and `admin` are the pages that all desks share, and each desk has
//! a module of its own, with `pages`, `api` and `paths`. What they do is in `ventanilla-app`.
//!
//! This crate is internal to Ventanilla and may change in any version. Other programs should use `ventanilla-rules`.

mod admin;
mod client;
mod connection;
mod demo;
mod grades;
mod health;
mod home;
mod http;
mod jobs;
mod line;
mod look;
mod mail;
mod messages;
mod navigation;
mod oidc;
mod people;
mod records;
mod seats;
mod server;
mod tls;

pub use http::{Config, PublicUrl, path_to};
pub use mail::{OAuthSettings, Smtp};
pub use messages::{SmsGateway, WhatsApp};
pub use oidc::{Oidc, OidcSettings};
pub use server::Server;
pub use tls::Tls;
/// The method and path of every route, for the test that walks them all.
pub fn route_list() -> Vec<(String, String)> {
    routes().list()
}

fn routes() -> http::Routes {
    http::Routes::shared()
        .merge(http::assets::routes())
        .merge(health::routes())
        .merge(home::routes())
        .merge(look::routes())
        .merge(records::routes())
        .merge(demo::routes())
        .merge(people::routes())
        .merge(admin::routes())
        .merge(mail::pages::routes())
        .merge(messages::routes())
        .merge(seats::routes())
        .merge(grades::routes())
        .merge(line::routes())
}
