//! Showing a link or a token that cannot be read back later.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_files::words::{Message, Words};

use super::RequestContext;

/// A secret that is shown this once, to be copied.
#[derive(Template)]
#[template(path = "people/secret.html")]
pub(crate) struct SecretLink {
    words: Words,
    explanation: Message,
    secret: String,
}

impl HtmlSafe for SecretLink {}

impl SecretLink {
    pub(crate) fn new(ctx: &RequestContext, explanation: Message, secret: String) -> Self {
        Self { words: ctx.words, explanation, secret }
    }
}
