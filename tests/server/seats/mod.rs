//! The seats desk.

mod api;

use serde_json::{Value, json};

use crate::app::App;
use crate::support::Client;

const API: &str = "/api/v1/rounds/r";

/// Creates the round `r`, and gives its administrator.
fn new_round(app: &App) -> Client {
    let admin = app.admin();
    admin.post("/api/v1/rounds", json!({"slug": "r", "name": "2027-1"})).expect(201);
    admin
}

/// Files a request with ten credits, and gives the answer.
fn file(office: &Client, document: &str, course: &str, weighted_sum: &str) -> Value {
    let request = json!({"document": document, "course": course, "credits": 10, "weighted_sum": weighted_sum});
    office.post(&format!("{API}/requests"), request).expect(201).json()
}

fn request(office: &Client, id: u32) -> Value {
    office.get(&format!("{API}/requests/{id}")).expect(200).json()
}
