//! Each desk's file formats, policies and reports.
//!
//! This crate is internal to Ventanilla and may change in any version. Other programs should use `ventanilla-rules`.

pub mod export;
pub mod grades;
pub mod line;
pub mod seats;

use ventanilla_sheets::words::{Lang, Words};

fluent_templates::static_loader! {
    pub static CATALOGUE = {
        locales: "./locales",
        fallback_language: "es",
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

/// Knows the messages of the desks' files and reports.
pub fn words(lang: Lang) -> Words {
    Words::new(lang, &[|| &CATALOGUE])
}
