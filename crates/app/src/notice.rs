//! Something to tell someone. A write queues it, and a worker later has it worded and sent.

use serde::Serialize;
use ventanilla_rules::PersonId;
use ventanilla_rules::ledger::Moment;
use ventanilla_store::jobs::{Channel, NewJob, Priority};

use crate::Context;

/// Its JSON waits in the queue, so it holds ids, and no address or secret.
pub(crate) trait Notice: Serialize + Sized {
    /// The kind of job that it is stored as.
    const KIND: &str;

    fn channel(&self) -> Channel {
        Channel::Email
    }

    fn priority(&self) -> Priority {
        Priority::Normal
    }

    /// From when it would be of no use.
    fn expires_at(&self) -> Option<Moment> {
        None
    }

    /// The job to queue in a write's transaction, unless its channel is not set up. With a `person`, it is erased with them.
    fn job(&self, ctx: &Context, person: Option<&PersonId>) -> Option<NewJob> {
        let channel = Some(self.channel()).filter(|channel| ctx.app.config.channels.contains(channel))?;
        let mut job = NewJob::new(Self::KIND, channel, self);
        (job.place, job.person) = (ctx.place_id(), person.cloned());
        (job.priority, job.expires_at) = (self.priority(), self.expires_at());
        Some(job)
    }
}
