//! Appointments, and the public page.

use std::thread;

use serde_json::{Value, json};
use ventanilla_store::people::accounts::Role;

use super::Branch;
use super::days::save_settings;
use crate::app::App;
use crate::support::Reply;

/// 10:00 in Madrid, on that Friday and on the next Tuesday.
const TODAY: &str = "2024-03-29T09:00:00Z";
const TUESDAY: &str = "2024-04-02T08:00:00Z";

fn branch(app: App) -> Branch {
    let branch = Branch::open_on(app, json!({"closes": "16:00"}));
    let slots = json!({"slot_minutes": 30, "per_slot": 2});
    branch
        .offer(json!([{"code": "C", "name": "Caja", "service_minutes": 10, "counters": [1], "appointments": slots}]))
        .expect(204);
    branch
}

fn wanted(starts_at: &str, document: &str) -> Value {
    json!({"service": "C", "starts_at": starts_at, "document": document, "email": "ana@example.org"})
}

fn book(branch: &Branch, starts_at: &str, document: &str) -> Reply {
    branch.api("/appointments", wanted(starts_at, document))
}

#[test]
fn a_slot_is_never_overbooked_by_two_servers() {
    let branch = branch(App::start());
    let clients = [branch.app.admin(), branch.app.admin().at(&branch.app.twin())];
    let statuses: Vec<u16> = thread::scope(|scope| {
        let try_at = |client| {
            scope.spawn(move || {
                crate::support::Client::post(client, "/api/v1/branches/centro/appointments", wanted(TODAY, "1")).status
            })
        };
        clients
            .iter()
            .cycle()
            .take(12)
            .map(try_at)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|it| it.join().unwrap())
            .collect()
    });

    assert_eq!([201, 409].map(|status| statuses.iter().filter(|it| **it == status).count()), [2, 10]);
    let slots = branch.app.admin().get("/api/v1/branches/centro/slots?service=C&day=2024-03-29").json();
    assert_eq!(
        (&slots["slots"][3], slots["slots"].as_array().unwrap().len()),
        (&json!({"starts_at": TODAY, "free": 0}), 15)
    );
    book(&branch, "2024-03-29T09:10:00Z", "1").expect(422);
    branch.page("/appointments").says("has another appointment");
    branch.app.assert_sound();
}

#[test]
fn someone_checks_in_with_a_code_and_is_called_at_their_time_and_their_document_goes_with_the_day() {
    let branch = branch(App::start());
    let (booked, kiosk) = (book(&branch, TODAY, "77001").expect(201).json(), branch.visitor(Role::Kiosk));
    let link = booked["link"].as_str().unwrap();
    branch.app.stranger().get(&format!("{link}/cita.ics")).says("\r\nDTSTART:20240329T090000Z\r\n");
    (0..2).for_each(|_| drop(branch.at(9 * 60 + 50).ticket("ordinary")));

    kiosk.get("/line/centro/kiosk/appointment?number=77001").says("No appointment today has that code");
    let slip = kiosk
        .form("/line/centro/kiosk/appointment", &[("number", booked["code"].as_str().unwrap()), ("class", "ordinary")]);
    kiosk.get(&slip.location()).says("Your appointment is at").says("10:00");

    assert_eq!([55, 60, 61].map(|minute| branch.at(9 * 60 + minute).next(1)), [Some(1), Some(3), Some(2)]);
    branch.page("/appointments").says("77001");
    branch.at(32 * 60).ticket("ordinary");
    let person = [ventanilla_rules::PersonId::new("77001")];
    let details = ventanilla_store::privacy::export(&branch.app.store, &person);
    assert!(branch.app.block_on(details).unwrap().is_empty());
}

#[test]
fn a_new_holiday_shows_the_manager_whom_it_affects_and_tells_them() {
    let branch = branch(App::with_mail());
    let link = book(&branch, TUESDAY, "77001").json()["link"].as_str().unwrap().to_owned();
    let subjects = || branch.app.outbox().into_iter().map(|(_, subject, _)| subject).collect::<Vec<_>>();
    assert_eq!(subjects().len(), 2, "a confirmation and a reminder");

    let list = save_settings(&branch, &[("holidays", "2024-04-02")]).location();

    branch.app.admin().get(&list).says("1 appointment is now outside the hours").says("77001");
    assert!(
        matches!(&subjects()[..], [only] if only.contains("cambiar") || only.contains("must move")),
        "{:?}",
        subjects()
    );
    let holder = branch.app.stranger();
    holder.get(&link).says("will be closed");
    holder.form(&link, &[("starts_at", TODAY)]).expect(303);
    holder.get(&link).hides("will be closed");
    holder.form(&link, &[("cancel", "true")]).expect(303);
    branch.page("/appointments").hides("77001");
}

#[test]
fn the_public_page_is_off_until_it_is_turned_on_and_a_visitor_cannot_hoard() {
    let branch = branch(App::start());
    let visitor = branch.app.stranger();
    let book = |client: &crate::support::Client, hour: u32| {
        client
            .form(
                "/line/centro/book",
                &[("service", "C"), ("starts_at", &format!("2024-03-29T{hour:02}:00:00Z")), ("document", "1")],
            )
            .status
    };
    visitor.get("/line/centro/public").expect(404);
    assert_eq!(book(&visitor, 8), 404);

    save_settings(&branch, &[("is_public", "true"), ("week.1.breaks", "12:00-13:00")]).expect(303);

    visitor.get("/line/centro/public").says("08:00–12:00, 13:00–16:00").says("No wait");
    assert_eq!([8, 9, 10, 11, 12, 13].map(|hour| book(&visitor, hour)), [303, 303, 303, 303, 303, 429]);
    assert_eq!(book(&branch.visitor(Role::Clerk), 13), 303);
}

#[test]
fn an_appointment_leads_staff_back_to_their_work_and_a_cancelled_one_to_booking_again() {
    let branch = branch(App::start());
    let link = book(&branch, TUESDAY, "77001").json()["link"].as_str().unwrap().to_owned();
    let holder = branch.app.stranger();
    branch.visitor(Role::Clerk).get(&link).says("/line/centro/counters");

    holder.form(&link, &[("cancel", "true")]).expect(303);

    holder.get(&link).hides("/line/centro/counters").hides("/line/centro/book");
    save_settings(&branch, &[("is_public", "true")]).expect(303);
    holder.get(&link).says("/line/centro/book");
}

#[test]
fn checking_in_is_the_main_button_only_near_the_time() {
    let branch = branch(App::start());
    let link = book(&branch, TODAY, "77001").json()["link"].as_str().unwrap().to_owned();
    branch.app.stranger().get(&link).says("Are you at the branch?").hides("button large");

    branch.at(9 * 60 + 40).app.stranger().get(&link).says("button large").hides("Are you at the branch?");
}

#[test]
fn a_letter_about_an_appointment_expires_with_it() {
    let branch = branch(App::with_mail());
    book(&branch, TUESDAY, "77001").expect(201);
    branch.app.advance(3 * 86_400);
    assert_eq!(branch.app.outbox().len(), 2);
    branch.app.advance(2 * 86_400);
    assert!(branch.app.outbox().is_empty());
}

#[test]
fn a_new_time_zone_keeps_the_time_on_the_clock_and_the_calendar_file_follows() {
    let branch = branch(App::start());
    let link = book(&branch, TUESDAY, "1").expect(201).json()["link"].as_str().unwrap().to_owned();
    branch.app.stranger().get(&format!("{link}/cita.ics")).says("SEQUENCE:0");
    let settings = json!({"time_zone": "Europe/Lisbon"});
    branch.visitor(Role::Manager).json("PUT", "/api/v1/branches/centro/settings", settings).expect(200);
    branch.app.stranger().get(&link).says(">10:00<");
    branch.app.stranger().get(&format!("{link}/cita.ics")).says("SEQUENCE:1").says("DTSTART:20240402T090000Z");
    branch.app.assert_sound();
}

#[test]
fn an_appointment_at_an_idle_counter_is_told_its_time_and_hears_of_an_early_closing() {
    let branch = branch(App::start());
    let check_in = |starts_at, document| {
        let id = book(&branch, starts_at, document).expect(201).json()["id"].clone();
        branch.at(9 * 60 + 59).api(&format!("/appointments/{id}/check-in"), json!({})).expect(201).json()
    };
    assert!(check_in(TODAY, "1")["probably_by"].as_str().unwrap() <= "2024-03-29T09:10:00Z");
    let later = check_in("2024-03-29T10:00:00Z", "2");
    assert!(branch.send("/office", &[("change", "close-at"), ("closes", "10:30")]).location().contains("n=1"));
    branch.app.stranger().get(later["link"].as_str().unwrap()).says("Come back on Saturday");
}
