//! The grades desk on the web.

mod appeals;
mod attachments;
mod check;
mod corrections;
mod gradebooks;
mod groups;
mod laws;
mod marks;
mod policy;
mod records;
mod standing;
mod start;
mod students;
mod term;

use serde_json::{Value, json};
use ventanilla_rules::ledger::Moment;
use ventanilla_store::people::accounts::Role;
use ventanilla_store::places::Desk;

use crate::app::App;
use crate::support::{Client, Reply};

const API: &str = "/api/v1/courses/physics";
const PAGES: &str = "/grades/physics";

/// On 15 January 2027, in UTC.
const EIGHT_O_CLOCK: Moment = Moment(1_800_000_000_000);

const POLICY: &str = "category = [{ name = 'Labs', weight = 40, drop = 1 }, { name = 'Exams', weight = 60 }]";
const HEADER: &str = "ID,Name,Email,Lab 1,Lab 2,Lab 3,Exam 1,Final grade\n";

/// Ana's lowest lab was not dropped, and she should have 71.00. The others' grades are right.
const GROUP_1: &str =
    "A1,Ana <b>,ana@example.org,20,70,75,70,64.00\nA2,Luis,,90,80,35,80,82.00\nA3,Eva,,55,61,99,50,62.00\n";

/// Dropped and still divided by three for Raúl, who should have 78.00. Inés should have 60.00.
const GROUP_2: &str =
    "B1,Raúl,raul@example.org,90,90,30,70,66.00\nB2,Inés,,60,60,10,60,75.13\nB3,Olga,,80,80,50,80,80.00\n";

struct Course {
    app: App,
    coordinator: Client,
}

impl Course {
    fn empty() -> Self {
        let app = App::with_mail();
        app.set_clock(EIGHT_O_CLOCK);
        let new = json!({"slug": "physics", "name": "Physics", "term": "2027-1", "policy": POLICY});
        app.admin().post("/api/v1/courses", new).expect(201);
        Self { coordinator: app.staff(Role::Coordinator, "physics"), app }
    }

    /// Its gradebooks and audits 1 and 2 are those of groups 1 and 2.
    fn handed_in() -> Self {
        let course = Self::empty();
        hand_in(&course.coordinator, "grupo1.csv", GROUP_1).expect(201);
        hand_in(&course.coordinator, "grupo2.csv", GROUP_2).expect(201);
        course
    }

    /// Appeals are taken for an hour.
    fn published() -> Self {
        let course = Self::handed_in();
        course
            .coordinator
            .json("PUT", &api("/publication"), json!({"appeals_until": "2027-01-15T09:00:00Z"}))
            .expect(200);
        course
    }

    #[track_caller]
    fn raise_all(&self) -> Reply {
        let raises = self.get("/corrections")["raises"].clone();
        let documents: Vec<_> = raises.as_array().unwrap().iter().map(|change| &change["document"]).collect();
        self.coordinator.post(&api("/corrections"), json!({"documents": documents})).expect(201)
    }

    fn professor(&self, group: &str) -> Client {
        self.app.professor("physics", group)
    }

    fn student(&self, id: &str) -> Client {
        self.app.student(Desk::Grades, "physics", id)
    }

    /// The student's line in the final list, or null.
    fn final_line(&self, id: &str) -> Value {
        let list = self.get("/final-list");
        list["students"].as_array().unwrap().iter().find(|it| it["document"] == id).cloned().unwrap_or_default()
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Reply {
        self.coordinator.post(&api(path), body)
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        self.coordinator.get(&api(path)).expect(200).json()
    }
}

fn api(path: &str) -> String {
    format!("{API}{path}")
}

fn page(path: &str) -> String {
    format!("{PAGES}{path}")
}

fn hand_in(client: &Client, name: &str, rows: &str) -> Reply {
    client.upload(&api("/gradebooks"), &[], &[("file", name, format!("{HEADER}{rows}").as_bytes())])
}

/// The values of the hidden fields with this name, as a browser would send them back.
fn hidden(reply: &Reply, name: &str) -> Vec<String> {
    let (text, start) = (reply.text(), format!("name=\"{name}\" value=\""));
    text.split(&start)
        .skip(1)
        .map(|rest| {
            rest.split('"')
                .next()
                .unwrap()
                .replace("&#34;", "\"")
                .replace("&#39;", "'")
                .replace("&#60;", "<")
                .replace("&#62;", ">")
                .replace("&#38;", "&")
        })
        .collect()
}
