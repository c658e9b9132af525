//! The kiosk: two huge buttons, and a keypad for holders who step out or come back.

use askama::Template;
use axum::extract::Path;
use serde::Deserialize;
use ventanilla_files::words::Message;
use ventanilla_rules::line::Class;
use ventanilla_rules::line::live::{MINUTE, TicketId};
use ventanilla_store::places::Desk;

use super::ISSUERS;
use super::phone::Errand;
use super::scene::{Scene, html, look, stream};
use super::standing::Standing;
use crate::http::{Form, Pace, Page, Query, Routes, Trouble, Visit};

pub(super) fn routes() -> Routes {
    Routes::of(Desk::Line)
        .get("/line/{slug}/kiosk", ISSUERS, show)
        .get("/line/{slug}/kiosk/live", ISSUERS, live)
        .get("/line/{slug}/kiosk/holder", ISSUERS, show_holder)
        .post("/line/{slug}/kiosk/holder/{id}", ISSUERS, run_errand)
}

#[derive(Template)]
#[template(path = "line/kiosk.html", blocks = ["live"])]
struct Kiosk<'a> {
    v: &'a Visit,
    s: &'a Scene<'a>,
}

impl Kiosk<'_> {
    fn priority_wording(&self) -> String {
        match self.s.profile.priority_wording.as_str() {
            "" => self.v.t("line-usual-priority").to_string(),
            own => own.to_owned(),
        }
    }

    /// Rounded up to five minutes, so that the buttons are seldom redrawn under a finger.
    fn wait(&self, class: Class) -> Message {
        let Some(promise) = self.s.forecast.offer(class).filter(|_| self.s.why_not_issuing().is_none()) else {
            return Message::new("line-kiosk-no-room");
        };
        match (promise.expected.0 - self.s.now.0).max(0) / MINUTE {
            0 => Message::new("line-kiosk-no-wait"),
            minutes => Message::new("line-kiosk-wait").with("minutes", (minutes + 4) / 5 * 5),
        }
    }
}

async fn show(visit: Visit) -> Page {
    look(&visit, |s| visit.page(&Kiosk { v: &visit, s })).await
}

async fn live(visit: Visit) -> Page {
    stream(&visit, Pace::Calm, |s| html(&Kiosk { v: s.visit, s }.as_live()))
}

#[derive(Deserialize)]
pub(super) struct Typed {
    #[serde(default)]
    pub(super) number: String,
}

#[derive(Template)]
#[template(path = "line/holder.html")]
struct Holder<'a> {
    v: &'a Visit,
    typed: &'a str,
    standing: Option<Standing<'a>>,
}

async fn show_holder(visit: Visit, Query(Typed { number }): Query<Typed>) -> Page {
    look(&visit, |s| {
        let ticket = number.trim().parse().ok().and_then(|number| s.branch.ticket_numbered(number));
        visit.page(&Holder { v: &visit, typed: &number, standing: ticket.map(|ticket| Standing::new(s, ticket)) })
    })
    .await
}

/// Anyone can type a number, so the kiosk offers nothing that could lose a ticket its place.
async fn run_errand(visit: Visit, Path((_, id)): Path<(String, TicketId)>, form: Form) -> Page {
    let errand = Some(Errand::of(&form)?).filter(|errand| *errand != Errand::GiveUp).ok_or_else(Trouble::forbidden)?;
    // After a refusal, too, the ticket's page says where it stands.
    errand.run(&visit, form.origin, id).await.or_else(|trouble| form.refused(trouble).map(drop))?;
    let number = look(&visit, |s| Ok(s.ticket(id)?.number)).await?;
    visit.go(&visit.path(format!("/kiosk/holder?number={number}")))
}
