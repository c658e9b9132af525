//! What became of the people who came, one by one and in total.

use super::{Promise, Status, Ticket};
use crate::ledger::Moment;
use crate::line::Class;

/// One person's coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub class: Class,
    pub arrived: Moment,
    /// `None` for someone who got no ticket.
    pub status: Option<Status>,
    pub promise: Option<Promise>,
    /// The first call.
    pub called: Option<Moment>,
    /// Of the service, in milliseconds.
    pub duration: Option<i64>,
}

impl Visit {
    pub(super) fn turned_away(class: Class, arrived: Moment) -> Self {
        Self { class, arrived, status: None, promise: None, called: None, duration: None }
    }

    /// From arrival to the first call, in milliseconds.
    pub fn wait(&self) -> Option<i64> {
        Some((self.called?.0 - self.arrived.0).max(0))
    }
}

impl From<&Ticket> for Visit {
    fn from(ticket: &Ticket) -> Self {
        Self {
            class: ticket.class,
            arrived: ticket.arrived,
            status: Some(ticket.status),
            promise: ticket.promise,
            called: ticket.first_called,
            duration: ticket.duration(),
        }
    }
}

/// Totals over some visits. Waits are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub came: usize,
    pub turned_away: usize,
    /// Holders who have not been called. Once the day is over, they were not reached.
    pub uncalled: usize,
    /// Tickets whose *probably by* can be judged: they were called, or that time has passed.
    pub promises: usize,
    /// Those of them that were called by that time.
    pub kept: usize,
    /// Tickets called before their *not before*.
    pub called_early: usize,
    /// Of everyone who was called, ascending.
    waits: Vec<i64>,
}

impl Summary {
    /// The totals as they stand at `now`.
    pub fn of<'a>(visits: impl IntoIterator<Item = &'a Visit>, now: Moment) -> Self {
        let mut summary = Self::default();
        for visit in visits {
            let uncalled = visit.called.is_none() && visit.status == Some(Status::Waiting);
            summary.came += 1;
            summary.turned_away += usize::from(visit.status.is_none());
            summary.uncalled += usize::from(uncalled);
            summary.waits.extend(visit.wait());
            if let Some(promise) = visit.promise {
                summary.promises += usize::from(visit.called.is_some() || uncalled && now > promise.probably_by);
                summary.kept += usize::from(visit.called.is_some_and(|called| called <= promise.probably_by));
                summary.called_early += usize::from(visit.called.is_some_and(|called| called < promise.not_before));
            }
        }
        summary.waits.sort_unstable();
        summary
    }

    pub fn called(&self) -> usize {
        self.waits.len()
    }

    pub fn mean_wait(&self) -> Option<i64> {
        self.waits.iter().sum::<i64>().checked_div(self.waits.len() as i64)
    }

    /// The wait that `percent` of those called did not exceed.
    pub fn wait_percentile(&self, percent: usize) -> Option<i64> {
        self.waits.get((self.waits.len() * percent).div_ceil(100).checked_sub(1)?).copied()
    }

    pub fn waits_over(&self, limit: i64) -> usize {
        self.waits.len() - self.waits.partition_point(|wait| *wait <= limit)
    }
}
