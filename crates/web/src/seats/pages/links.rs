//! The private links of imported requests, for an office that has neither a roster's codes nor mail.

use askama::Template;
use serde::Deserialize;
use ventanilla_app::model::Desk;
use ventanilla_app::seats::exports;
use ventanilla_app::seats::request_view::RequestView;

use crate::http::{HandlerResult, Query, RequestContext, Routes, download, qr_code};
use crate::seats::OFFICE;

/// More are printed in parts.
const SLIPS_A_PART: usize = 300;

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Seats).get("/seats/{slug}/links", OFFICE, show).get("/seats/{slug}/links.xlsx", OFFICE, export)
}

#[derive(Template)]
#[template(path = "seats/links.html")]
struct LinksPage<'a> {
    ctx: &'a RequestContext,
    /// Each with its link, and that as a QR code.
    slips: Vec<(&'a RequestView, String, String)>,
    next: Option<usize>,
}

#[derive(Deserialize)]
struct Part {
    #[serde(default)]
    part: usize,
}

async fn show(ctx: RequestContext, Query(Part { part }): Query<Part>) -> HandlerResult {
    let views = exports::imported(&ctx).await?;
    let mut parts = views.chunks(SLIPS_A_PART).skip(part);
    let slip = |view| {
        let link = ctx.link_to(&RequestView::receipt(view, &ctx));
        qr_code(&link).map(|qr| (view, link, qr))
    };
    let slips = parts.next().unwrap_or_default().iter().map(slip).collect::<Result<_, _>>()?;
    ctx.page(&LinksPage { ctx: &ctx, slips, next: parts.next().map(|_| part + 1) })
}

async fn export(ctx: RequestContext) -> HandlerResult {
    download(exports::links(&ctx).await)
}
