//! Live pages: one stream a page, carrying the HTML of the part that changes.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use futures_util::{StreamExt, stream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep_until, timeout_at};
use ventanilla_app::AppError;
use ventanilla_app::model::Watch;
use ventanilla_rules::ledger::Sequence;

use super::{HandlerResult, RequestContext};

/// A page that hears nothing for three of these knows that it is offline.
const HEARTBEAT: Duration = Duration::from_secs(5);

/// How often a page is drawn again with no change, since time alone can alter it, and its access is checked again.
const REDRAW: Duration = Duration::from_secs(15);

/// After this a stream ends and the browser opens another, so that none outlives its connection's age.
const LIFETIME: Duration = Duration::from_secs(10 * 60);

/// The least time between two updates of one page.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    /// For the few screens that announce a call.
    Prompt,
    /// For pages that thousands may have open.
    Calm,
}

impl RequestContext {
    /// The stream behind an element with `data-live`. `draw` gives its contents, now and after each change.
    pub(crate) fn live<S, D, F>(&self, watch: Watch<S, AppError>, pace: Pace, draw: D) -> HandlerResult
    where
        S: Sequence + Clone,
        D: Fn(RequestContext, Watch<S, AppError>) -> F + Send + 'static,
        F: Future<Output = HandlerResult<String>> + Send + 'static,
    {
        self.server.must_be_current()?;
        let now = Instant::now();
        let live = LiveStream {
            ctx: self.clone(),
            watch,
            draw,
            pause: Duration::from_millis(if matches!(pace, Pace::Prompt) { 25 } else { 300 }),
            shown: None,
            drawn_at: now,
            checked_at: now,
            sent_at: now,
            // Spread out, so that pages opened together do not all come back together.
            ends_at: now + LIFETIME.mul_f32(0.5 + fastrand::f32() / 2.0),
            _permit: self.server.limits.admit_live_page(self.access)?,
        };
        let events =
            stream::unfold(live, |mut live| async move { Some((Ok::<_, Infallible>(live.next().await?), live)) });
        let events = events.take_until(self.server.closing.child_token().cancelled_owned());
        // The header stops nginx from holding events back.
        Ok(([("x-accel-buffering", "no")], Sse::new(events)).into_response())
    }
}

struct LiveStream<S, D> {
    ctx: RequestContext,
    watch: Watch<S, AppError>,
    draw: D,
    pause: Duration,
    /// A hash of what the page shows.
    shown: Option<u64>,
    drawn_at: Instant,
    checked_at: Instant,
    sent_at: Instant,
    ends_at: Instant,
    _permit: OwnedSemaphorePermit,
}

impl<S: Sequence + Clone, D, F> LiveStream<S, D>
where
    D: Fn(RequestContext, Watch<S, AppError>) -> F,
    F: Future<Output = HandlerResult<String>>,
{
    /// `None` ends the stream, and the browser connects again.
    async fn next(&mut self) -> Option<Event> {
        let event = loop {
            let is_due = self.shown.is_none() || self.wait_for_change().await;
            // A heartbeat from a server that is stuck would hide that the page is out of date.
            if self.sent_at > self.ends_at || self.ctx.server.must_be_current().is_err() {
                return None;
            }
            // Boxed, so that a page that is only waiting does not hold the memory that drawing needs.
            if is_due && let Some(html) = Box::pin(self.redraw()).await.ok()? {
                break Event::default().retry(Duration::from_secs(1)).data(html);
            }
            if self.sent_at.elapsed() >= HEARTBEAT {
                break heartbeat(&self.ctx);
            }
        };
        self.sent_at = Instant::now();
        Some(event)
    }

    /// Waits until the sequence changes or a heartbeat is due, and says whether the page should be drawn again.
    async fn wait_for_change(&mut self) -> bool {
        let has_changed = timeout_at(self.sent_at + HEARTBEAT, self.watch.changed()).await.is_ok();
        let is_due = has_changed || self.drawn_at.elapsed() >= REDRAW;
        if is_due {
            sleep_until(self.drawn_at + self.pause).await;
        }
        is_due
    }

    /// The contents, if they are not what the page already shows.
    async fn redraw(&mut self) -> HandlerResult<Option<String>> {
        // Public pages are too many to ask the database for each. They catch up when their stream starts again.
        let _turn = if self.ctx.access.is_public() {
            Some(self.ctx.server.limits.public_redraws.turn(self.ctx.place().id).await?)
        } else {
            self.refresh_context().await?;
            None
        };
        self.watch.mark_seen();
        let html = (self.draw)(self.ctx.clone(), self.watch.clone()).await?;
        self.drawn_at = Instant::now();

        let mut hasher = DefaultHasher::new();
        html.hash(&mut hasher);
        let hash = Some(hasher.finish());
        if self.shown == hash {
            return Ok(None);
        }
        self.shown = hash;
        // The space is there because a browser drops an event that has no data.
        Ok(Some(html + " "))
    }

    /// The place's settings may have changed since the page was opened, and the viewer may have lost their role.
    async fn refresh_context(&mut self) -> HandlerResult<()> {
        let ctx = &mut self.ctx;
        let place = ctx.app.find_place(ctx.place().desk, &ctx.place().slug).await?;
        ctx.place = Some(place.ok_or_else(AppError::not_found)?);
        if self.checked_at.elapsed() >= REDRAW {
            ctx.viewer = ctx.credentials.identify(&ctx.server).await?;
            ctx.admitted_as().ok_or_else(AppError::forbidden)?;
            self.checked_at = Instant::now();
        }
        Ok(())
    }
}

/// It carries the time, which a screen keeps by itself during an outage.
pub(crate) fn heartbeat(ctx: &RequestContext) -> Event {
    Event::default().event("heartbeat").data(ctx.now().0.to_string())
}
