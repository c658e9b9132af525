//! Showing a link or a token that cannot be read back later.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_sheets::words::{Message, Words};

use super::RequestContext;

/// A secret that is shown this once, to be copied.
#[derive(Template)]
#[template(path = "people/secret.html")]
pub(crate) struct SecretLink {
    words: Words,
    explanation: Message,
    secret: String,
    /// Of the element that holds it.
    id: String,
    /// Whether to warn that it opens on no other device.
    is_local: bool,
}

impl HtmlSafe for SecretLink {}

impl SecretLink {
    /// For a page that shows several, counting from 0.
    pub(crate) fn numbered(self, index: usize) -> Self {
        if index == 0 { self } else { Self { id: format!("secret-{index}"), is_local: false, ..self } }
    }

    pub(crate) fn new(ctx: &RequestContext, explanation: Message, secret: String) -> Self {
        let is_local = ctx.has_local_links() && secret.starts_with(&ctx.server.config.public_url.join("/"));
        Self { words: ctx.words, explanation, secret, id: "secret".to_owned(), is_local }
    }
}
