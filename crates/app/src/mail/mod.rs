//! Mail, as the desks see it. A write queues a [`Notice`]; later a worker has it worded, and sends the [`Letter`].

mod delivery;
mod failure;
mod outbox;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_sheets::words::Message;
use ventanilla_store::jobs::{NewJob, Priority};

use crate::{AppResult, Context};

pub use self::delivery::{Transport, compose, deliver_due};
pub use self::failure::{Failure, Stage};
pub use self::outbox::{Outbox, QueueState, count_not_delivered, dismiss, retry_now, send_again};

/// Something to tell someone. Its JSON waits in the queue, so it holds ids, and no address or secret.
pub trait Notice: Serialize + DeserializeOwned {
    /// The kind of job that it is stored as.
    const KIND: &str;

    fn priority(&self) -> Priority {
        Priority::Normal
    }

    /// The letter as things stand now, or `None` if there is no address or nothing left to say. `ctx` is the system's,
    /// at the place where the notice was queued. Look the address up first, and word nothing without one.
    fn compose(self, ctx: &Context, person: Option<PersonId>)
    -> impl Future<Output = AppResult<Option<Letter>>> + Send;

    /// The job to queue in a write's transaction, or `None` if this server sends no mail.
    fn job(&self, ctx: &Context, person: Option<&PersonId>) -> Option<NewJob> {
        let mut job = ctx.app.config.sends_mail.then(|| NewJob::new(Self::KIND, self))?;
        (job.place, job.person, job.priority) = (ctx.place_id(), person.cloned(), self.priority());
        Some(job)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(default)]
pub struct Letter {
    pub recipient: String,
    pub subject: String,
    pub body: String,
    /// Whose address it is, if the job does not say.
    pub person: Option<PersonId>,
    /// If it is not delivered, its address must not be kept past this.
    pub keep_until: Option<Moment>,
    /// The request that it reports on. The same report is not sent twice in a row.
    pub request: Option<i64>,
}

impl Letter {
    /// Signed with the institution's name.
    pub fn new(ctx: &Context, recipient: String, subject: &Message, body: &Message) -> Self {
        Self {
            recipient,
            subject: ctx.say(subject),
            body: format!("{}\n\n-- \n{}\n", ctx.say(body), ctx.institution.title()),
            ..Self::default()
        }
    }
}
