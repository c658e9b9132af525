//! Live pages: one stream a page, carrying the HTML of the part that changes.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use axum::response::IntoResponse;
use axum::response::sse::{Event, Sse};
use futures_util::{StreamExt, stream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, sleep_until, timeout_at};
use ventanilla_rules::ledger::Sequence;
use ventanilla_store::ledger::Watch;

use super::{Access, Page, Trouble, Visit};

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

impl Visit {
    /// The stream behind an element with `data-live`. `draw` gives its contents, now and after each change.
    pub(crate) fn live<S, D, F>(&self, watch: Watch<S, Trouble>, pace: Pace, draw: D) -> Page
    where
        S: Sequence,
        D: Fn(Visit, Watch<S, Trouble>) -> F + Send + 'static,
        F: Future<Output = Result<String, Trouble>> + Send + 'static,
    {
        let now = Instant::now();
        let live = Live {
            visit: self.clone(),
            watch,
            draw,
            pause: Duration::from_millis(if matches!(pace, Pace::Prompt) { 25 } else { 300 }),
            shown: None,
            drawn_at: now,
            checked_at: now,
            sent_at: now,
            // Spread out, so that pages opened together do not all come back together.
            ends_at: now + LIFETIME.mul_f32(0.5 + fastrand::f32() / 2.0),
            _room: self.app.limits.admit_live_page()?,
        };
        let events =
            stream::unfold(live, |mut live| async move { Some((Ok::<_, Infallible>(live.next().await?), live)) });
        let events = events.take_until(self.app.closing.child_token().cancelled_owned());
        // The header stops nginx from holding events back.
        Ok(([("x-accel-buffering", "no")], Sse::new(events)).into_response())
    }
}

struct Live<S, D> {
    visit: Visit,
    watch: Watch<S, Trouble>,
    draw: D,
    pause: Duration,
    /// A hash of what the page shows.
    shown: Option<u64>,
    drawn_at: Instant,
    checked_at: Instant,
    sent_at: Instant,
    ends_at: Instant,
    _room: OwnedSemaphorePermit,
}

impl<S: Sequence, D, F> Live<S, D>
where
    D: Fn(Visit, Watch<S, Trouble>) -> F,
    F: Future<Output = Result<String, Trouble>>,
{
    /// `None` ends the stream, and the browser connects again.
    async fn next(&mut self) -> Option<Event> {
        let event = loop {
            if self.shown.is_some() {
                let changed = timeout_at(self.sent_at + HEARTBEAT, self.watch.changed()).await.is_ok();
                if self.sent_at > self.ends_at {
                    return None;
                }
                if !changed && self.drawn_at.elapsed() < REDRAW {
                    break heartbeat();
                }
                sleep_until(self.drawn_at + self.pause).await;
            }
            // Boxed, so that a page that is only waiting does not hold the memory that drawing needs.
            match Box::pin(self.redraw()).await.ok()? {
                Some(html) => break Event::default().retry(Duration::from_secs(1)).data(html),
                None if self.sent_at.elapsed() >= HEARTBEAT => break heartbeat(),
                None => {}
            }
        };
        self.sent_at = Instant::now();
        Some(event)
    }

    /// The contents, if they are not what the page already shows.
    async fn redraw(&mut self) -> Result<Option<String>, Trouble> {
        // Public pages are too many to ask the database for each. They catch up when their stream starts again.
        if self.visit.access != Access::Public {
            self.refresh_visit().await?;
        }
        self.watch.mark_seen();
        let html = (self.draw)(self.visit.clone(), self.watch.clone()).await?;
        self.drawn_at = Instant::now();

        let mut hasher = DefaultHasher::new();
        html.hash(&mut hasher);
        // A browser drops an event that has no data.
        Ok((self.shown.replace(hasher.finish()) != self.shown).then(|| html + " "))
    }

    /// The place's settings may have changed since the page was opened, and the viewer may have lost their role.
    async fn refresh_visit(&mut self) -> Result<(), Trouble> {
        let visit = &mut self.visit;
        let place = visit.app.find_place(visit.place().desk, &visit.place().slug).await?;
        visit.place = Some(place.ok_or_else(Trouble::not_found)?);
        if self.checked_at.elapsed() >= REDRAW {
            visit.viewer = visit.credentials.identify(&visit.app).await?;
            visit.admitted_as().ok_or_else(Trouble::forbidden)?;
            self.checked_at = Instant::now();
        }
        Ok(())
    }
}

fn heartbeat() -> Event {
    Event::default().event("heartbeat").data("1")
}
