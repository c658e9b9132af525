//! With firm times: from when an ordinary ticket must stop giving way, to be called by its time.

use super::simulation::Prospects;
use crate::ledger::Moment;
use crate::line::Class;
use crate::line::live::{Branch, MINUTE, Promise, SECOND};

/// How many usual gaps between two calls it may take for a counter to come free.
const LEAD: f64 = 5.5;
/// The gaps allowed for each ticket ahead that may still be waiting then.
const EACH_AHEAD: f64 = 1.35;

/// The promise of an ordinary ticket taken now, made firm.
pub(super) fn firm(branch: &Branch, prospects: &Prospects, promise: Promise, now: Moment) -> Promise {
    let hours = branch.hours();
    let gap = prospects.service_seconds * SECOND as f64 / prospects.counters;
    let last_call = branch.last_call(prospects.id).map(|last| Moment(last.0 - last.0.rem_euclid(MINUTE)));
    let probably_by =
        last_call.map_or(promise.probably_by, |last| promise.probably_by.min(last)).max(promise.not_before);
    let mut from = hours.open_time(probably_by) as f64 - LEAD * gap;
    for ahead in Vec::from_iter(branch.line(prospects.id, Class::Ordinary)).into_iter().rev() {
        if ahead.firm_from().is_none_or(|theirs| hours.open_time(theirs) as f64 > from - gap) {
            from -= EACH_AHEAD * gap;
        }
    }
    let soonest = hours.next_open(now);
    let firm_from = hours.after_open_time(from as i64).max(soonest);
    let whole_minute = Moment(firm_from.0 - firm_from.0.rem_euclid(MINUTE)).max(soonest);
    let is_cut_short = firm_from == soonest && probably_by < promise.probably_by;
    // Those who came earlier still go first, so a time that has come at once says nothing of the call.
    let not_before =
        if firm_from > soonest && promise.not_before > firm_from { whole_minute } else { promise.not_before };
    Promise {
        not_before,
        expected: promise.expected.clamp(not_before, probably_by),
        probably_by,
        unsure: prospects.is_unstaffed || promise.unsure && is_cut_short,
        firm_from: Some(firm_from),
    }
}
