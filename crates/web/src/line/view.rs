//! Reading a branch for a page. Templates know the view as `view`.

use std::borrow::Borrow;

use askama::Template;
use ventanilla_app::AppError;
use ventanilla_app::line::forecasts;
use ventanilla_app::line::messages::numbers::Giver;
use ventanilla_app::line::messages::{chat, numbers};
use ventanilla_app::line::now::BranchNow;
use ventanilla_app::line::profile::BranchProfile;
use ventanilla_app::model::Watch;
use ventanilla_app::people::screens;
use ventanilla_rules::line::live::{Branch, Forecast, TicketId};

use crate::http::{HandlerResult, Pace, RequestContext};

/// A [`BranchNow`], which it dereferences to, with the request that it is drawn for.
pub(super) struct BranchView<'a> {
    pub(super) ctx: &'a RequestContext,
    state: BranchNow<'a>,
}

impl<'a> std::ops::Deref for BranchView<'a> {
    type Target = BranchNow<'a>;

    fn deref(&self) -> &BranchNow<'a> {
        &self.state
    }
}

impl<'a> BranchView<'a> {
    fn new(ctx: &'a RequestContext, profile: &'a BranchProfile, forecast: Forecast<'a>) -> Self {
        Self { ctx, state: BranchNow::new(ctx, profile, forecast) }
    }

    pub(super) fn offers_sms(&self, giver: Giver) -> bool {
        numbers::is_offered(self.ctx, self.profile, giver)
    }

    /// The link that opens WhatsApp with a ticket's code, if that is offered.
    pub(super) fn chat_link(&self, ticket: impl Borrow<TicketId>) -> Option<String> {
        let whatsapp = self.ctx.server.config.whatsapp.as_ref().filter(|_| chat::is_offered(self.ctx, self.profile))?;
        Some(whatsapp.link(&chat::greeting(self.ctx, *ticket.borrow())))
    }

    pub(super) fn other_clerk_at(&self, counter: impl Borrow<u16>) -> Option<String> {
        self.ctx.server.presence.other_at(self.ctx, *counter.borrow(), self.now)
    }
}

/// Writers wait while `see` runs.
pub(super) async fn read<T>(
    ctx: &RequestContext,
    see: impl FnOnce(&BranchView<'_>) -> HandlerResult<T>,
) -> HandlerResult<T> {
    let profile = BranchProfile::of(ctx)?;
    if let Some(sighting) = screens::sighting(ctx) {
        sighting.await;
    }
    forecasts::read(ctx, |forecast| see(&BranchView::new(ctx, &profile, forecast))).await?
}

/// The stream of a page's live part.
pub(super) fn stream<D>(ctx: &RequestContext, pace: Pace, draw: D) -> HandlerResult
where
    D: Fn(&BranchView<'_>) -> HandlerResult<String> + Copy + Send + Sync + 'static,
{
    ctx.live(forecasts::watch(ctx), pace, move |ctx, watch| async move { read_watched(&ctx, &watch, draw).await })
}

/// Like [`read`], with what this server has heard of.
pub(super) async fn read_watched<T>(
    ctx: &RequestContext,
    watch: &Watch<Branch, AppError>,
    see: impl FnOnce(&BranchView<'_>) -> HandlerResult<T>,
) -> HandlerResult<T> {
    // A call on the display does not wait for that write.
    screens::sighting(ctx).map(tokio::spawn);
    let profile = BranchProfile::of(ctx)?;
    forecasts::read_watched(ctx, watch, |forecast| see(&BranchView::new(ctx, &profile, forecast))).await?
}

pub(super) fn html(part: &impl Template) -> HandlerResult<String> {
    Ok(part.render().map_err(AppError::internal)?)
}
