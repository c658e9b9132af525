//! The line desk on the web.

mod api;
mod appointments;
mod days;
mod head_office;
mod outages;
mod pages;
mod plans;
mod races;
mod ratings;
mod records;
mod services;
mod sms;
mod staffing;
mod weeks;
mod whatsapp;

use serde_json::{Value, json};
use ventanilla_rules::ledger::Moment;
use ventanilla_store::people::accounts::Role;

use crate::app::App;
use crate::support::{Client, Reply};

/// Midnight in Madrid at the start of Friday 29 March 2024, two days before its clocks went forward.
const FRIDAY: Moment = Moment(1_711_666_800_000);

/// A server with the branch `centro`, open from 08:00 to 09:00 in Madrid, on that Friday at opening time.
struct Branch {
    app: App,
}

impl Branch {
    fn open(changes: Value) -> Self {
        Self::open_on(App::start(), changes)
    }

    fn open_on(app: App, changes: Value) -> Self {
        let branch = Self { app };
        branch.at(8 * 60);
        branch.app.admin().post("/api/v1/branches", description(changes)).expect(201);
        branch
    }

    /// Sets the clock, in minutes since Friday began.
    fn at(&self, minutes: i64) -> &Self {
        self.app.set_clock(FRIDAY.plus_seconds(minutes * 60));
        self
    }

    fn visitor(&self, role: Role) -> Client {
        self.app.staff(role, "centro")
    }

    fn ask(&self, class: &str) -> Reply {
        self.visitor(Role::Kiosk).post("/api/v1/branches/centro/tickets", json!({"class": class}))
    }

    #[track_caller]
    fn ticket(&self, class: &str) -> Value {
        self.ask(class).expect(201).json()
    }

    /// The number that a counter calls, if any.
    #[track_caller]
    fn next(&self, counter: u16) -> Option<u64> {
        let path = format!("/api/v1/branches/centro/counters/{counter}/next");
        let reply = self.visitor(Role::Clerk).post(&path, json!({}));
        (reply.status != 204).then(|| reply.expect(200).json()["number"].as_u64().unwrap())
    }

    fn page(&self, page: &str) -> Reply {
        self.visitor(Role::Manager).get(&format!("/line/centro{page}")).expect(200)
    }

    fn send(&self, page: &str, fields: &[(&str, &str)]) -> Reply {
        self.visitor(Role::Manager).form(&format!("/line/centro{page}"), fields)
    }
}

fn description(changes: Value) -> Value {
    let mut branch = json!({
        "slug": "centro", "name": "Centro", "time_zone": "Europe/Madrid", "opens": "08:00", "closes": "09:00",
        "counters": 1, "service_minutes": 10,
    });
    branch.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    branch
}
