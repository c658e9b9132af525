//! A round and a branch made through the API, for tests that are about something else.

use serde_json::{Value, json};

use super::{Client, Reply, zone_near_noon};

pub(crate) const FILE: &str = "/api/v1/rounds/round/requests";
pub(crate) const SERVE: &str = "/api/v1/rounds/round/next";
pub(crate) const ISSUE: &str = "/api/v1/branches/branch/tickets";
pub(crate) const CALL: &str = "/api/v1/branches/branch/counters/1/next";

/// A request whose P.A.P.P.I. is `tenths` ÷ 100.
pub(crate) fn request(document: &str, tenths: u32) -> Value {
    let weighted_sum = format!("{}.{}", tenths / 10, tenths % 10);
    json!({"document": document, "course": "1000003", "reason": "Cruce de horario", "credits": 10, "weighted_sum": weighted_sum})
}

impl Client {
    pub(crate) fn open_round(&self) -> Reply {
        self.post("/api/v1/rounds", json!({"slug": "round", "name": "A round"})).expect(201)
    }

    pub(crate) fn open_branch(&self) -> Reply {
        let branch = json!({
            "slug": "branch", "name": "A branch", "time_zone": zone_near_noon(),
            "opens": "00:00", "closes": "24:00", "counters": 20, "service_minutes": 1,
        });
        self.post("/api/v1/branches", branch).expect(201)
    }
}
