//! A ticket's standing, drawn the same on paper, at the kiosk and on a phone.

use askama::Template;
use askama::filters::HtmlSafe;
use ventanilla_app::line::standing::TicketStanding;
use ventanilla_rules::line::live::{Status, Ticket};

use crate::http::RequestContext;
use crate::line::view::BranchView;

#[derive(Template)]
#[template(path = "line/hall/ticket_view.html")]
pub(crate) struct TicketView<'a> {
    ctx: &'a RequestContext,
    standing: TicketStanding<'a>,
}

impl HtmlSafe for TicketView<'_> {}

impl<'a> TicketView<'a> {
    pub(crate) fn new(view: &'a BranchView<'a>, ticket: &'a Ticket) -> Self {
        Self { ctx: view.ctx, standing: TicketStanding { view, ticket } }
    }
}

impl<'a> std::ops::Deref for TicketView<'a> {
    type Target = TicketStanding<'a>;

    fn deref(&self) -> &TicketStanding<'a> {
        &self.standing
    }
}
