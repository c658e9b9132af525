//! What a message can be about, and what a holder has been told so far.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::line::live::{DAY, HOUR, MINUTE};
use ventanilla_store::jobs::Channel;
use ventanilla_store::phones::{self, Phone};
use ventanilla_store::{Tx, jobs, named_enum};

use crate::notice::Notice;
use crate::{AppResult, Context};

named_enum! {
    pub enum News {
        ComeBack = "come-back",
        Changed = "changed",
        AtRisk = "at-risk",
        /// Called in vain, and still in line.
        Passed = "passed",
        Lost = "lost",
        Booked = "booked",
        Moved = "moved",
        Reminder = "reminder",
        Closed = "closed",
        Cancelled = "cancelled",
        /// To something that they wrote.
        Answer = "answer",
        /// To a button that changed nothing.
        NotDone = "not-done",
        Stopped = "stopped",
        /// Another chat has sent the ticket's code.
        Replaced = "replaced",
    }
}

impl News {
    pub(super) fn is_asked_for(self) -> bool {
        matches!(self, Self::Answer | Self::NotDone | Self::Stopped | Self::Replaced)
    }

    /// For how long it is worth sending, in milliseconds.
    fn lifetime(self) -> i64 {
        match self {
            Self::ComeBack | Self::Passed | Self::Lost | Self::Answer | Self::NotDone | Self::Stopped => 15 * MINUTE,
            Self::AtRisk | Self::Cancelled | Self::Replaced => HOUR,
            Self::Changed | Self::Booked | Self::Moved | Self::Reminder | Self::Closed => DAY,
        }
    }
}

/// This is stored.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Told {
    /// When they believe that they should be there.
    pub(super) time: Moment,
    pub(super) news: BTreeSet<News>,
    pub(super) remind_at: Option<Moment>,
}

impl Told {
    pub(super) fn at(time: Moment) -> Self {
        Self { time, ..Self::default() }
    }

    pub(super) fn of(phone: &Phone) -> Self {
        serde_json::from_str(&phone.told).unwrap_or_default()
    }

    pub(super) fn json(&self) -> String {
        serde_json::json!(self).to_string()
    }

    /// The news, if it is so and they have not heard it.
    pub(super) fn once(&mut self, news: News, is_so: bool) -> Option<News> {
        (is_so && self.news.insert(news)).then_some(news)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct PhoneNotice {
    pub(super) phone: i64,
    pub(super) news: News,
    /// The time that it is about. If that has changed again, a later notice takes its place.
    pub(super) time: Moment,
    pub(super) until: Moment,
    channel: Channel,
}

impl Notice for PhoneNotice {
    const KIND: &str = "message";

    fn channel(&self) -> Channel {
        self.channel
    }

    fn priority(&self) -> jobs::Priority {
        if self.news.lifetime() < HOUR { jobs::Priority::Urgent } else { jobs::Priority::Normal }
    }

    fn expires_at(&self) -> Option<Moment> {
        Some(self.until)
    }
}

pub(super) async fn queue(ctx: &Context, tx: &mut Tx, phone: &Phone, news: News, time: Moment) -> AppResult<()> {
    let until = Moment(tx.now().0 + news.lifetime());
    let Some(job) = PhoneNotice { phone: phone.id, news, time, until, channel: phone.channel }.job(ctx, None) else {
        return Ok(());
    };
    // Any other news is of no use once its subject has ended.
    if news.is_asked_for() || matches!(news, News::Lost | News::Cancelled) {
        phones::hold(tx, phone.id, until).await?;
    }
    Ok(jobs::queue(tx, [job]).await?)
}
