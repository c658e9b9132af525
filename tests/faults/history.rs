//! Judging what the clients were told, with no help from the server's own rules.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use serde_json::Value;

use crate::support::desks::{CALL, FILE, ISSUE, SERVE};

/// One write, from its first attempt to its final answer.
#[derive(Debug)]
pub(crate) struct Exchange {
    pub(crate) path: &'static str,
    pub(crate) key: String,
    pub(crate) body: Value,
    pub(crate) status: u16,
    pub(crate) answer: Value,
    pub(crate) asked: Instant,
    pub(crate) answered: Instant,
}

/// Both queues must have been emptied.
pub(crate) fn check(exchanges: &[Exchange]) {
    for exchange in exchanges {
        let allowed: &[u16] = match exchange.path {
            FILE => &[201],
            ISSUE => &[201, 409],
            _ => &[200, 204],
        };
        assert!(allowed.contains(&exchange.status), "{exchange:?}");
    }

    let requests = pair(exchanges, FILE, SERVE);
    for (filed, served) in &requests {
        assert_eq!(filed.body["document"], served.answer["document"]);
    }
    check_order(&requests, |body| body["weighted_sum"].as_str().unwrap().replace('.', "").parse().unwrap());

    let tickets = pair(exchanges, ISSUE, CALL);
    let numbers: HashSet<_> = tickets.iter().map(|(issued, _)| issued.answer["number"].to_string()).collect();
    assert_eq!(numbers.len(), tickets.len(), "a ticket number was repeated");
    check_order(&tickets, |body| u32::from(body["class"] == "senior"));
}

/// Each acknowledged arrival with its one service.
fn pair<'a>(exchanges: &'a [Exchange], arrive: &str, serve: &str) -> Vec<(&'a Exchange, &'a Exchange)> {
    let by_id = |path: &str, status: u16| {
        let mut found = HashMap::new();
        for exchange in exchanges.iter().filter(|exchange| exchange.path == path && exchange.status == status) {
            let twin = found.insert(exchange.answer["id"].to_string(), exchange);
            assert!(twin.is_none(), "one id was given twice: {exchange:?} and {twin:?}");
        }
        found
    };
    let (arrivals, mut services) = (by_id(arrive, 201), by_id(serve, 200));

    let with_service = |(id, arrival)| (arrival, services.remove(&id).unwrap_or_else(|| panic!("lost: {arrival:?}")));
    let pairs: Vec<_> = arrivals.into_iter().map(with_service).collect();
    assert!(services.is_empty(), "served, but never acknowledged: {services:?}");
    assert!(!pairs.is_empty());
    pairs
}

/// Nobody was served while someone with a better claim was certainly waiting.
fn check_order(pairs: &[(&Exchange, &Exchange)], priority: impl Fn(&Value) -> u32) {
    let ranked: Vec<_> = pairs.iter().map(|(arrival, service)| (priority(&arrival.body), arrival, service)).collect();
    for (rank, arrival, service) in &ranked {
        for (other_rank, other_arrival, other_service) in &ranked {
            let was_waiting = other_arrival.answered < service.asked && other_service.asked > service.answered;
            let goes_first = other_rank > rank || (other_rank == rank && other_arrival.answered < arrival.asked);
            assert!(!(was_waiting && goes_first), "{arrival:?} was served ahead of {other_arrival:?}");
        }
    }
}
