//! Deciding a whole round, and offering the seats that come back.

use std::process::Command;

use ventanilla_store::places::Desk;
use ventanilla_store::sql::sql;

use super::*;

fn ask(student: &Client, course: &str, groups: &[&str]) {
    let ranked = ["group1", "group2"].into_iter().zip(groups.iter().copied());
    let fields: Vec<_> = [("document", ""), ("course", course)].into_iter().chain(ranked).collect();
    student.form("/seats/r", &fields).expect(303);
}

fn publish(office: &Client, preview: &Reply) -> Reply {
    office.form("/seats/r/allocation", &[("version", &hidden(preview, "version"))])
}

/// Ana wants Cálculo and Física, which only fit with Cálculo's second group. Luis and Eva want Física too.
fn contested(app: &App) -> Client {
    let office = new_round(app);
    upload(&office, "roster", ROSTER);
    upload(&office, "groups", GROUPS);
    let [ana, luis, eva] = ["001", "002", "b03"].map(|document| app.student(Desk::Seats, "r", document));
    ask(&ana, "MATH 131", &["1", "2"]);
    ana.get("/seats/r?course=B").says("It clashes with group 1 of Cálculo");
    [ana, luis, eva].iter().for_each(|student| ask(student, "B", &[]));
    office
}

#[test]
fn the_office_previews_adjusts_and_publishes_and_everyone_is_told() {
    let app = App::with_mail();
    let office = contested(&app);

    let stale = office.get("/seats/r/allocation").says("With a seat: 2. Without: 2.");
    office.get("/seats/r/shortage?group=2&extra=1").says("Changes with more seats").says("Luis Mora");
    office.form("/seats/r/courses/1", &[("group", "2"), ("seats", "2"), ("allocation", "true")]).expect(303);
    let fresh = publish(&office, &stale).expect(409).says("changed since the preview").says("With a seat: 3.");
    assert_eq!(statuses(&office), ["pending"; 4]);
    publish(&office, &fresh).expect(303);

    assert_eq!(statuses(&office), ["granted", "granted", "granted", "unseated"]);
    app.stranger()
        .get(&link(&office, 1))
        .says("Group 2 · Tue")
        .says("Group 1 clashes with your Física on Monday at 9:00");
    app.stranger().get(&link(&office, 4)).says("Group 1: 2 seats, you were 3rd.").hides("Luis");
    let told = |to: &str, text: &str| app.outbox().iter().filter(|mail| mail.0 == to && mail.2.contains(text)).count();
    let results = [("ana", "El cupo es suyo"), ("luis", "El cupo es suyo"), ("eva", "2 cupos")];
    assert_eq!(results.map(|(name, text)| told(&format!("{name}@example.org"), text)), [2, 1, 1]);
    app.assert_sound();
}

#[test]
fn a_seat_given_back_is_held_for_the_next_student_until_the_offer_expires() {
    let app = App::with_mail();
    let office = contested(&app);
    publish(&office, &office.get("/seats/r/allocation")).expect(303);

    app.stranger().form(&link(&office, 2), &[("action", "withdraw")]).expect(303);
    await_status(&office, 3, "offered");
    assert!(app.outbox().iter().any(|(to, subject, _)| to == "luis@example.org" && subject.contains("ofrecido")));
    app.advance(24 * 3600 + 1);
    let office = app.admin();
    await_status(&office, 4, "offered");

    app.stranger().form(&link(&office, 3), &[("action", "accept")]).expect(409);
    app.stranger().form(&link(&office, 4), &[("action", "accept")]).expect(303);
    assert_eq!(statuses(&office), ["granted", "withdrawn", "lapsed", "granted"]);
    app.assert_sound();
}

#[test]
fn with_two_servers_an_offer_is_made_once_and_expires_once() {
    let app = App::start();
    let office = contested(&app);
    let twin = app.twin();
    publish(&office, &office.get("/seats/r/allocation")).expect(303);

    app.stranger().at(&twin).form(&link(&office, 2).replace(&app.url, ""), &[("action", "withdraw")]).expect(303);
    await_status(&office, 3, "offered");
    app.advance(24 * 3600 + 1);
    let both = [app.admin(), app.admin().at(&twin)];
    both.iter().for_each(|office| await_status(office, 4, "offered"));

    let events: Vec<(String,)> = app.block_on(sql("SELECT body FROM events").all(&app.store)).unwrap();
    let count = |kind| events.iter().filter(|(body,)| body.contains(kind)).count();
    assert_eq!(["\"offered\"", "\"lapsed\""].map(count), [2, 1], "{events:?}");
    assert_eq!(statuses(&both[1]), ["granted", "withdrawn", "lapsed", "offered"]);
    app.assert_sound();
}

#[test]
fn a_student_s_order_of_importance_settles_a_clash() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "roster", ROSTER);
    upload(&office, "groups", GROUPS);
    let ana = app.student(Desk::Seats, "r", "001");
    ask(&ana, "MATH 131", &["1"]);
    ask(&ana, "B", &[]);

    ana.form("/seats/r/move-up", &[("request", "2")]).expect(303);
    let version = office.get(&format!("{API}/allocation")).json()["version"].clone();
    office.post(&format!("{API}/allocation"), json!({"version": version})).expect(204);

    assert_eq!(statuses(&office), ["unseated", "granted"]);
}

#[test]
fn serving_one_at_a_time_obeys_the_same_timetables() {
    let app = App::start();
    let office = contested(&app);
    upload(&office, "timetables", "documento,horario\n001,lunes 10-12");
    app.student(Desk::Seats, "r", "001")
        .get("/seats/r?course=B")
        .says("clashes with your timetable on Monday at 10:00");

    office.form("/seats/r/office", &[]).expect(303);
    office.form("/seats/r/requests/1", &[("action", "grant"), ("group", "1")]).expect(409).says("clashes");
    act(&office, 1, "grant", "").expect(303);

    assert_eq!(request(&office, 1)["group"], "2");
    app.assert_sound();
}

#[test]
fn the_web_allocates_as_the_command_line_does() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", include_str!("../../../examples/groups.csv"));
    upload(&office, "requests", include_str!("../../../examples/requests.csv"));
    let arguments = "seats allocate --groups examples/groups.csv --requests examples/requests.csv --format csv";
    let printed = Command::new(env!("CARGO_BIN_EXE_ventanilla")).args(arguments.split(' ')).output().unwrap().stdout;

    let key = |line: &str| line.split(',').take(3).collect::<Vec<_>>().join(",");
    let mut expected: Vec<_> = String::from_utf8(printed).unwrap().lines().skip(1).map(key).collect();
    let row =
        |result: &Value| ["document", "course", "group"].map(|field| result[field].as_str().unwrap_or("")).join(",");
    let results = office.get(&format!("{API}/allocation")).json();
    let mut actual: Vec<_> = results["results"].as_array().unwrap().iter().map(row).collect();
    expected.sort();
    actual.sort();
    assert!(expected.len() > 3);
    assert_eq!(actual, expected);
}

#[test]
fn an_allocation_that_must_wait_links_to_the_request_in_its_way() {
    let app = App::start();
    let office = new_round(&app);
    file(&office, "1", "A", "45");
    file(&office, "1", "B", "30");

    office.get("/seats/r/allocation").says("href=\"/seats/r/requests/2\"");
    act(&office, 1, "take", "").expect(303);
    office.get("/seats/r/allocation").says("href=\"/seats/r/requests/1\"");
}

#[test]
fn a_published_allocation_is_not_offered_for_publishing_again() {
    let app = App::start();
    let office = contested(&app);
    publish(&office, &office.get("/seats/r/allocation")).expect(303);

    office.get("/seats/r/allocation").says("Nothing is left to publish. Granted: 2.").hides("Publish the allocation");
}
