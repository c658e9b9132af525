//! The tables that several pages show.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_files::export::{Cell, Listing};

use crate::http::{Trouble, Visit};
use crate::seats::card::Card;
use crate::seats::plans::{self, Decision, Planned};

/// A page shows no more results than these.
const SHOWN_RESULTS: usize = 200;

/// Requests, each with a link to its page.
#[derive(Template)]
#[template(path = "seats/table_requests.html")]
pub(super) struct Requests<'a> {
    pub(super) v: &'a Visit,
    /// The id of the message that names the table.
    pub(super) label: &'static str,
    pub(super) cards: Vec<Card>,
}

impl HtmlSafe for Requests<'_> {}

/// What a step or an allocation would decide.
#[derive(Template)]
#[template(path = "seats/table_results.html")]
pub(super) struct Results<'a> {
    v: &'a Visit,
    shown: Vec<Planned>,
    pub(super) total: usize,
    pub(super) seated: usize,
    /// How many would get a seat on figures that are not confirmed.
    pub(super) unverified: usize,
}

impl HtmlSafe for Results<'_> {}

impl<'a> Results<'a> {
    pub(super) async fn of(visit: &'a Visit, mut decisions: Vec<Decision>) -> Result<Self, Trouble> {
        let seated = || decisions.iter().filter(|decision| plans::gives_seat(decision));
        let unverified = crate::seats::read(visit, |round, _| {
            Ok(seated().filter_map(|(id, _)| round.request(*id)).filter(|request| request.figures.unverified).count())
        });
        let (unverified, total, seated) = (unverified.await?, decisions.len(), seated().count());
        decisions.truncate(SHOWN_RESULTS);
        Ok(Self { v: visit, shown: plans::spell_out(visit, decisions).await?, total, seated, unverified })
    }
}

/// Any rows under a header.
#[derive(Template)]
#[template(path = "seats/table_listing.html")]
pub(super) struct Rows<'a> {
    pub(super) v: &'a Visit,
    pub(super) label: &'static str,
    pub(super) listing: Listing<'static>,
}

impl HtmlSafe for Rows<'_> {}

impl Rows<'_> {
    fn class(&self, column: &usize) -> &'static str {
        let is_numeric = self.listing.rows.iter().any(|row| matches!(row[*column], Cell::Number(_)));
        if is_numeric { "number" } else { "" }
    }
}
