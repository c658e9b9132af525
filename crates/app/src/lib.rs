//! What an office can do. A page, an API route, a timed job, the demo and a command all call these functions.
//!
//! An operation takes a [`Context`] and its input, and gives a value or an [`AppError`]. Nothing here knows a URL, a
//! form or a template. No desk imports another.
//!
//! This crate is internal to Ventanilla and may change in any version. Other programs should use `ventanilla-rules`.

mod cache;
pub mod check;
mod coded_failure;
mod context;
pub mod demo;
mod destination;
pub mod edits;
mod error;
pub mod export;
pub mod model;
mod notice;
pub mod office;

pub mod attachments;
pub mod grades;
pub mod jobs;
mod lanes;
pub mod line;
pub mod mail;
pub mod people;
pub mod privacy;
pub mod records;
pub mod seats;
mod signer;
mod state;
pub mod storage;
mod time;
mod tombstones;
pub mod uploads;
mod viewer;

pub use context::Context;
pub use destination::Destination;
pub use error::{AppError, AppResult, ErrorKind};
pub use lanes::{PlaceQueues, with_client};
pub use office::institution::Institution;
pub use state::{App, AppConfig};
pub use time::{Zone, rfc3339};
pub use uploads::Upload;
use ventanilla_sheets::words::{Lang, Words};
pub use ventanilla_store::{offload, random};
pub use viewer::Viewer;

fluent_templates::static_loader! {
    static CATALOGUE = {
        locales: "./locales",
        fallback_language: "es",
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

/// Knows the messages of the pages, of the API, of mail and of verification.
pub fn words(lang: Lang) -> Words {
    Words::new(lang, &[|| &CATALOGUE, || &ventanilla_files::CATALOGUE])
}
