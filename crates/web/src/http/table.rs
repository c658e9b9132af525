//! Any rows under a header.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_files::export::{Cell, Listing};
use ventanilla_sheets::words::Words;

#[derive(Template)]
#[template(path = "table.html")]
pub(crate) struct ListingTable {
    words: Words,
    listing: Listing<'static>,
}

impl HtmlSafe for ListingTable {}

impl ListingTable {
    pub(crate) fn new(ctx: &ventanilla_app::Context, listing: Listing<'static>) -> Self {
        Self { words: ctx.words, listing }
    }

    /// `id` is the message that names it.
    pub(crate) fn named(ctx: &ventanilla_app::Context, id: &str, listing: Listing<'static>) -> Self {
        Self::new(ctx, Listing { name: ctx.t(id).to_string(), ..listing })
    }

    fn class(&self, column: &usize) -> &'static str {
        if self.listing.rows.iter().any(|row| matches!(row[*column], Cell::Number(_))) { "number" } else { "" }
    }
}
