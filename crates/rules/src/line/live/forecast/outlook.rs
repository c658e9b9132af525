//! Looking ahead: when the wait will pass a limit, and whether one more counter would prevent it.

use super::scenario::{Doubts, Stage};
use super::snapshot::{Snapshot, Staffed};
use crate::ledger::Moment;

const SCENARIOS: usize = 8;
/// Until a new branch has issued this many tickets, those yet to come are only a guess, and raise no alarm.
const FEWEST_TICKETS: usize = 20;

/// When an ordinary ticket taken then would first wait longer than the limit, in most scenarios of the rest of the day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    pub passes_at: Option<Moment>,
    /// With a counter that opens now and serves every service.
    pub with_one_more: Option<Moment>,
}

impl Snapshot {
    /// `limit` is in milliseconds of open time.
    pub fn outlook(mut self, limit: i64) -> Outlook {
        let estimates = self.estimates();
        let passes_at = |snapshot: &Self| {
            snapshot.passes_at(&Stage::new(snapshot, &estimates, Doubts::default()).for_whole_day(), limit)
        };
        let Some(at) = passes_at(&self) else { return Outlook::default() };
        let serves = (0..self.services.len()).map(|service| (service, false)).collect();
        self.counters.push(Staffed { serves, pause: None, is_unstaffed: false, serving: None, seniors_in_a_row: 0 });
        Outlook { passes_at: Some(at), with_one_more: passes_at(&self) }
    }

    fn passes_at(&self, stage: &Stage<'_>, limit: i64) -> Option<Moment> {
        let is_long = |arrived: Moment, called| self.hours.open_time(called) - self.hours.open_time(arrived) > limit;
        let is_known = self.tickets >= FEWEST_TICKETS || self.services.iter().any(|it| it.evidence.past.days > 0);
        let first = |scenario| {
            let (mut now, mut later) = (None, None::<Moment>);
            let from = self.now.max(self.hours.opens);
            let probe =
                |row: usize, called| now = now.or((row >= self.waiting.len() && is_long(from, called)).then_some(from));
            stage.play(scenario, probe, |arrived, called| {
                if is_long(arrived, called) {
                    later = Some(later.map_or(arrived, |first| first.min(arrived)));
                }
            });
            now.or(later.filter(|_| is_known))
        };
        let mut times: Vec<Moment> = (0..SCENARIOS).filter_map(first).collect();
        times.sort();
        times.get(SCENARIOS / 2).copied().filter(|_| self.now < self.hours.closes)
    }
}
