//! The receipts of a visitor who has asked this browser to remember them, to come back or to ask for another course.
//!
//! With no roster nobody signs in, and a typed document proves nothing. These keys are the only ground for filling in
//! someone's figures, or for telling them what else they have asked for. They travel in a cookie, as `7-KEY.3-KEY`,
//! because people pass the form's address on.

use axum::response::Response;
use serde::Deserialize;
use ventanilla_app::seats::request_view;
use ventanilla_rules::seats::allocation::MAX_REQUESTS;
use ventanilla_rules::seats::round::{Request, Round};

use crate::http::{Cookie, RequestContext};

/// The number of the request whose receipt led to the form. Without it the form is blank.
#[derive(Deserialize)]
pub(crate) struct After {
    #[serde(default)]
    pub(crate) after: String,
}

/// The request that the visitor comes from, then their others. Nothing, unless this browser has its key.
pub(crate) fn follow<'r>(ctx: &RequestContext, round: &'r Round, after: &str) -> Vec<&'r Request> {
    let mut own = opened(ctx, round);
    let Some(at) = own.iter().position(|request| after.parse() == Ok(request.id())) else { return Vec::new() };
    own.swap(0, at);
    own
}

/// A key that opens nothing, such as a replaced one, is passed over.
pub(crate) fn opened<'r>(ctx: &RequestContext, round: &'r Round) -> Vec<&'r Request> {
    let open = |receipt: &str| {
        let (id, key) = receipt.split_once('-')?;
        round.request(id.parse().ok()?).filter(|request| request_view::opens(ctx, request, key))
    };
    ctx.credentials.receipts.split('.').take(MAX_REQUESTS).filter_map(open).collect()
}

#[derive(Default)]
pub(crate) struct ReceiptCookie(String);

impl ReceiptCookie {
    /// What the cookie becomes when a receipt is opened, if it changes. Another document's ends it: a phone may be lent.
    pub(crate) fn after_opening(ctx: &RequestContext, round: &Round, request: &Request) -> Option<Self> {
        let is_theirs = opened(ctx, round).first()?.student == request.student;
        Some(if is_theirs { Self::extended(ctx, round, request) } else { Self::default() })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// With a receipt whose key has been checked, and without those of any other document.
    pub(crate) fn extended(ctx: &RequestContext, round: &Round, latest: &Request) -> Self {
        let mut earlier = opened(ctx, round);
        earlier.retain(|other| other.student == latest.student && other.id() != latest.id());
        let receipt = |it: &Request| format!("{}-{}", it.id(), request_view::key(ctx, it.id(), it.relinked));
        Self([latest].into_iter().chain(earlier).take(MAX_REQUESTS).map(receipt).collect::<Vec<_>>().join("."))
    }

    pub(crate) fn keep(&self, ctx: &RequestContext, response: &mut Response) {
        Cookie::Receipts.set(&ctx.server, response, &self.0);
    }
}
