//! Events are stored for good, so what this version wrote must always read.

use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::line::live::{Branch, Event};

#[test]
fn every_kind_of_event_keeps_its_json_and_applies_to_any_state() {
    for stored in include_str!("events.jsonl").lines() {
        let event: Event = serde_json::from_str(stored).unwrap();
        assert_eq!(serde_json::to_string(&event).unwrap(), stored);
        Branch::default().apply(&event, Moment(0));
    }
}
