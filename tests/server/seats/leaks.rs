//! What one person must not see of another: on a shared computer, across departments, and after a wrong address.

use serde_json::json;
use ventanilla_store::people::accounts::{Grant, Role, Scope};
use ventanilla_store::places::Desk;

use super::{API, GROUPS, ROSTER, file, link, new_round, request, upload};
use crate::app::App;
use crate::support::Client;

fn sign_in(browser: &Client, office: &Client, place: &str, document: &str) {
    let code = office.get(&format!("{place}/codes?q={document}")).between("access-code\">", "<");
    browser.form(&format!("{place}/sign-in"), &[("document", document), ("code", code.trim())]).expect(303);
}

#[test]
fn signing_in_as_someone_else_ends_the_others_sessions() {
    let app = App::start();
    let (office, browser) = (new_round(&app), app.stranger());
    office.post("/api/v1/rounds", json!({"slug": "s", "name": "Other"})).expect(201);
    upload(&office, "roster", ROSTER);
    office.upload("/api/v1/rounds/s/files/roster", &[], &[("file", "r.csv", ROSTER.as_bytes())]).expect(200);

    sign_in(&browser, &office, "/seats/r", "001");
    sign_in(&browser, &office, "/seats/s", "001");
    browser.get("/seats/r").says("Ana Peña");

    sign_in(&browser, &office, "/seats/s", "002");
    browser.get("/seats/r").hides("Ana Peña");
}

#[test]
fn a_signed_in_students_pages_lead_to_no_private_link() {
    let app = App::start();
    let (office, browser) = (new_round(&app), app.stranger());
    upload(&office, "groups", GROUPS);
    upload(&office, "roster", ROSTER);
    sign_in(&browser, &office, "/seats/r", "001");

    let page = browser.form("/seats/r", &[("course", "B"), ("document", "")]).location();
    let key = link(&office, 1).rsplit('/').next().unwrap().to_owned();
    assert!(!page.contains(&key));
    browser.get(&page).expect(200).hides(&key);
    browser.get("/seats/r").hides(&key);

    browser.form("/sign-out", &[]).expect(303);
    assert_ne!(browser.get(&page).status, 200);
    browser.form(page.split('?').next().unwrap(), &[("action", "withdraw")]);
    assert_eq!(request(&office, 1)["status"], "pending");
    app.student(Desk::Seats, "r", "002").get(&page).expect(404);
}

#[test]
fn a_visitor_is_remembered_only_if_they_ask_and_until_they_sign_out() {
    let app = App::start();
    let (_, browser) = (new_round(&app), app.stranger());
    let fields = [("document", "777001"), ("course", "B"), ("credits", "10"), ("weighted_sum", "40")];
    let receipt = browser.form("/seats/r", &fields).location();
    browser.get(&receipt).expect(200);
    browser.get("/seats/r?after=1").hides("777001").hides("My requests");

    browser.form(receipt.split('?').next().unwrap(), &[("action", "remember")]).expect(303);
    browser.get("/seats/r").says("My requests");
    browser.form("/sign-out", &[]).expect(303);
    browser.get("/seats/r?after=1").hides("777001").hides("My requests");
}

#[test]
fn a_departments_officer_neither_sees_nor_moves_a_request_in_another() {
    let app = App::start();
    let office = new_round(&app);
    upload(
        &office,
        "groups",
        "course,name,group,seats,meetings,department\nA,Álgebra,1,1,Mon 9-11,Math\nB,Biología,1,1,Tue 9-11,Bio\n",
    );
    file(&office, "1", "A", "30");
    file(&office, "1", "B", "30");
    let scope = Scope::Department("Math".into());
    let officer = app.holding(&Grant { scope, ..Grant::at(app.place(Desk::Seats, "r"), Role::Department) });

    officer.get("/seats/r/requests/1").expect(200).hides("Biología");
    officer.get(&format!("{API}/requests/2")).expect(403);
    let figures = [("action", "confirm"), ("credits", "10"), ("weighted_sum", "50"), ("replace_verified", "true")];
    officer.form("/seats/r/requests/1", &figures);

    assert_eq!(request(&office, 2)["pappi"], "3.000");
}

#[test]
fn whoever_had_a_students_wrong_address_loses_the_session_and_the_link() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "roster", ROSTER);
    file(&office, "001", "B", "45");
    let (intruder, mailed) = (app.student(Desk::Seats, "r", "001"), link(&office, 1));
    let luis = app.student(Desk::Seats, "r", "002");

    upload(&office, "roster", &ROSTER.replace("ana@", "ana.pena@"));

    intruder.get("/seats/r").hides("Ana Peña");
    intruder.get(&mailed).expect(404);
    luis.get("/seats/r").says("Luis Mora");
}
