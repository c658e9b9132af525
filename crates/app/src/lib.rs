//! What an office can do. A page, an API route, a timed job, the demo and a command all call these functions.
//!
//! An operation takes a [`Context`] and its input, and gives a value or an [`AppError`]. Nothing here knows HTTP or
//! HTML. No desk imports another, and only `jobs`, `privacy` and `records` import the desks.
//!
//! This crate is internal to Ventanilla and may change in any version. Other programs should use `ventanilla-rules`.

mod audit_cache;
mod cache;
pub mod check;
mod context;
pub mod edits;
mod error;
pub mod forecast_cache;
pub mod grades;
pub mod institution;
pub mod jobs;
mod lanes;
pub mod line;
pub mod mail;
pub mod people;
pub mod privacy;
pub mod records;
pub mod retention;
pub mod seats;
mod signer;
mod state;
mod time;
mod tombstones;
mod upload;
mod viewer;

use ventanilla_sheets::words::{Lang, Words};

pub use cache::TtlCache;
pub use context::{Context, place_path};
pub use error::{AppError, AppResult, ErrorKind};
pub use institution::Institution;
pub use lanes::{PlaceQueues, with_client};
pub use signer::Signer;
pub use state::{App, AppConfig};
pub use time::{Zone, rfc3339};
pub use upload::Upload;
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
