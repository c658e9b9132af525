//! The seats desk.

mod activities;
mod allocation;
mod api;
mod averages;
mod council;
mod documents;
mod eligibility;
mod exports_again;
mod large;
mod leaks;
mod mending;
mod next_term;
mod office;
mod students;
mod teachers;
mod undo;
mod uploads;

use serde_json::{Value, json};

use crate::app::App;
use crate::support::{Client, Reply, eventually};

const API: &str = "/api/v1/rounds/r";

const ROSTER: &str = "\
documento;nombre;correo;créditos;suma ponderada;prioridad
001;Ana Peña;ana@example.org;10;45,0;
002;Luis Mora;luis@example.org;10;40,0;
b03;Eva Ríos;eva@example.org;10;35,0;
004;Juan Paz;;0;;1
";

const GROUPS: &str = "\
course,name,group,seats,meetings
MATH 131,Cálculo,1,1,Mon 09:00-11:00
MATH 131,Cálculo,2,1,Tue 09:00-11:00
B,Física,1,1,Mon 09:00-11:00
";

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

/// The status of each request, oldest first.
fn statuses<const N: usize>(office: &Client) -> [String; N] {
    std::array::from_fn(|index| request(office, index as u32 + 1)["status"].as_str().unwrap().to_owned())
}

/// Offers are made by the server in its own time.
fn await_status(office: &Client, id: u32, status: &str) {
    eventually(status, || (request(office, id)["status"] == status).then_some(()));
}

fn link(office: &Client, id: u32) -> String {
    request(office, id)["link"].as_str().unwrap().to_owned()
}

fn act(office: &Client, id: u32, action: &str, reason: &str) -> Reply {
    office.form(&format!("/seats/r/requests/{id}"), &[("action", action), ("reason", reason)])
}

fn set_seats(office: &Client, course: &str, seats: u32) {
    office.post(&format!("{API}/groups"), json!({"course": course, "seats": seats})).expect(204);
}

fn preview(office: &Client, topic: &str, contents: impl AsRef<[u8]>) -> Reply {
    office.upload(&format!("/seats/r/uploads/{topic}"), &[], &[(topic, "file.csv", contents.as_ref())])
}

/// Sends back the form of a preview.
fn apply(office: &Client, topic: &str, preview: &Reply) -> Reply {
    resend(office, topic, preview, &[])
}

/// The same, with what the officer changed on it.
fn resend(office: &Client, topic: &str, preview: &Reply, changes: &[(&str, &str)]) -> Reply {
    let kept = ["kept-file", "once", "previewed"].map(|name| (name, hidden(preview, name)));
    let fields: Vec<_> = kept
        .iter()
        .map(|(name, value)| (*name, value.as_str()))
        .chain(changes.iter().copied())
        .chain([("step", "apply")])
        .collect();
    office.upload(&format!("/seats/r/uploads/{topic}"), &fields, &[])
}

/// How many rows a preview finds new, already here, changed and faulty.
fn sorted(preview: &Reply) -> [usize; 4] {
    ["new", "unchanged", "changed", "faulty"]
        .map(|kind| preview.between(&format!("<dd id=\"{kind}\">"), "<").parse().unwrap())
}

fn publish(office: &Client) {
    let version = office.get(&format!("{API}/allocation")).expect(200).json()["version"].clone();
    office.post(&format!("{API}/allocation"), json!({"version": version, "confirm_figures": true})).expect(204);
}

fn upload(office: &Client, topic: &str, contents: &str) {
    apply(office, topic, &preview(office, topic, contents).expect(200)).expect(303);
}

/// Uploads requests whose figures the office has checked.
fn upload_checked(office: &Client, contents: &str) {
    resend(office, "requests", &preview(office, "requests", contents), &[("confirm_figures", "true")]).expect(303);
}

/// Uploads through the API, and gives its answer.
fn send(office: &Client, topic: &str, contents: &str) -> Value {
    office.upload(&format!("{API}/files/{topic}"), &[], &[("file", "file.csv", contents.as_bytes())]).expect(200).json()
}

fn hidden(page: &Reply, name: &str) -> String {
    page.between(&format!("name=\"{name}\" value=\""), "\"")
}
