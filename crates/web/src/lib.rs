//! Ventanilla on the web: pages, the JSON API, sign-in and live updates.
//!
//! `http` is what every route is made with, `people` and `admin` are the pages that all desks share, and each desk has
//! a module of its own that imports no other desk.
//!
//! This crate is internal to Ventanilla and may change in any version. Other programs should use `ventanilla-rules`.

mod admin;
mod app;
mod config;
mod demo;
mod grades;
mod health;
mod home;
mod http;
mod institution;
mod jobs;
mod line;
mod mail;
mod people;
mod seal;
mod seats;
mod server;

use ventanilla_files::words::{Lang, Words};
use ventanilla_store::Store;
use ventanilla_store::ledger::Audit;

pub use config::{Config, PublicUrl};
pub use mail::Smtp;
pub use server::Server;

fluent_templates::static_loader! {
    static CATALOGUE = {
        locales: "./locales",
        fallback_language: "es",
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

/// Knows the messages of the pages, of the API and of verification.
pub fn words(lang: Lang) -> Words {
    Words::with_catalogue(lang, || &CATALOGUE)
}

/// Checks the history of every round and branch.
pub async fn verify(store: &Store) -> ventanilla_store::Result<Vec<Audit>> {
    let mut audits = seats::verify(store).await?;
    audits.extend(line::verify(store).await?);
    Ok(audits)
}

/// Erases a person's data, and says how many records that was. No seat can go to someone who has no name, so their
/// undecided requests are withdrawn first.
pub async fn erase(store: &Store, document: &str) -> ventanilla_store::Result<u64> {
    seats::withdraw_all(store, document).await?;
    let mut tx = store.begin().await?;
    let records = ventanilla_store::privacy::erase(&mut tx, document).await?;
    tx.commit().await?;
    Ok(records)
}

/// The method and path of every route, for the test that walks them all.
pub fn route_list() -> Vec<(String, String)> {
    routes().list()
}

fn routes() -> http::Routes {
    http::Routes::shared()
        .merge(http::assets::routes())
        .merge(health::routes())
        .merge(home::routes())
        .merge(demo::routes())
        .merge(people::routes())
        .merge(admin::routes())
        .merge(seats::routes())
        .merge(grades::routes())
        .merge(line::routes())
}
