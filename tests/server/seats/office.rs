//! Serving requests at the window.

use ventanilla_sheets::table::{Limits, Table};
use ventanilla_store::people::accounts::Role;

use super::*;

/// The number of the request that the button opens.
fn next(officer: &Client, course: &str) -> u32 {
    let page = officer.form("/seats/r/office", &[("course", course)]).location();
    page.trim_start_matches("/seats/r/requests/").split('?').next().unwrap().parse().unwrap()
}

#[test]
fn officers_grant_deny_and_hold_in_order_and_never_beyond_the_seats() {
    let app = App::start();
    let admin = new_round(&app);
    let (one, other) = (app.staff(Role::Officer, "r"), app.staff(Role::Officer, "r"));
    set_seats(&one, "A", 1);
    set_seats(&one, "B", 1);
    let mistyped = json!({"document": "1", "course": "AA", "credits": 10, "weighted_sum": "45"});
    admin.post(&format!("{API}/requests"), mistyped).expect(422).says("takes no requests for that course");
    for (document, course, sum) in
        [("1", "A", "45"), ("2", "A", "44"), ("3", "A", "43"), ("4", "A", "42"), ("5", "B", "10")]
    {
        file(&admin, document, course, sum);
    }

    assert_eq!((next(&one, ""), next(&other, "")), (1, 2));
    act(&other, 1, "grant", "").expect(409).says("Someone else has this request open");
    act(&other, 2, "grant", "").expect(409).says("A better-placed request");
    act(&one, 1, "hold", "Falta un certificado").expect(303);
    act(&other, 2, "deny", " ").expect(422);
    act(&other, 2, "deny", "Falta el prerrequisito").expect(303);
    assert_eq!((next(&one, "B"), next(&one, "A")), (5, 3));
    act(&one, 3, "grant", "").expect(303);
    act(&one, 1, "release", "").expect(303);
    assert_eq!(next(&one, ""), 1);
    act(&one, 1, "grant", "").expect(409).says("had already been given");

    act(&other, 3, "cancel", "Error de digitación").expect(303);
    act(&one, 1, "grant", "").expect(303);
    assert_eq!(statuses(&admin), ["granted", "denied", "cancelled", "pending", "open"]);
    app.stranger().get(&link(&admin, 2)).says("Falta el prerrequisito");
    app.assert_sound();
}

#[test]
fn typed_figures_are_confirmed_before_a_grant() {
    let app = App::start();
    let office = new_round(&app);
    let fields = [("document", "1"), ("course", "A"), ("credits", "10"), ("weighted_sum", "50")];
    app.stranger().form("/seats/r", &fields).expect(303);
    file(&office, "2", "A", "40");

    assert_eq!(next(&office, ""), 1);
    act(&office, 1, "grant", "").expect(409).says("Unverified");
    office.form("/seats/r/requests/1", &[("action", "confirm"), ("credits", "10"), ("weighted_sum", "30")]).expect(303);

    assert_eq!((next(&office, ""), next(&office, "")), (2, 1));
    act(&office, 1, "grant", "").expect(303);
    app.assert_sound();
}

#[test]
fn a_publication_confirms_all_its_typed_figures_in_one_entry() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", "course,group,seats,meetings\nB,1,2,\n");
    upload(&office, "requests", "document,course,average\n111,B,4.6\n222,B,4.4\n333,B,4.2\n");
    publish(&office);

    assert_eq!([1, 2, 3].map(|id| request(&office, id)["verified"].clone()), [true, true, false]);
    office.get("/seats/r/history").says("Figures confirmed on 2 requests");
    app.assert_sound();
}

#[test]
fn serving_out_of_order_needs_a_reason_and_shows_in_the_history() {
    let app = App::start();
    let office = new_round(&app);
    file(&office, "1", "A", "45");
    file(&office, "2", "A", "40");

    act(&office, 2, "take", "").expect(422).says("Say why");
    act(&office, 2, "take", "Orden del consejo").expect(303);
    act(&office, 2, "grant", "").expect(303);

    office.get("/seats/r/history").says("Served out of order").says("Orden del consejo").says("Test admin");
    assert_eq!(office.get(&format!("{API}/requests?status=exception")).json()["requests"][0]["id"], 2);
    app.assert_sound();
}

#[test]
fn a_course_is_decided_in_two_previewed_steps_and_a_stale_preview_is_refused() {
    let app = App::start();
    let office = new_round(&app);
    set_seats(&office, "A", 2);
    for (document, sum) in [("1", "30"), ("2", "45"), ("3", "20")] {
        file(&office, document, "A", sum);
    }
    let step = |top: &str| office.get(&format!("/seats/r/courses/0/step?top={top}"));
    let carry_out = |top: &str, preview: &Reply| {
        office.form("/seats/r/courses/0/step", &[("top", top), ("previewed", &hidden(preview, "previewed"))])
    };

    step("").expect(409).says("There is still a seat");
    let stale = step("5").says("With a seat: 2.");
    file(&office, "4", "A", "40");
    let fresh = carry_out("5", &stale).expect(409).says("changed since the preview");
    carry_out("5", &fresh).expect(303);
    carry_out("", &step("")).expect(303);

    assert_eq!(statuses(&office), ["unseated", "granted", "unseated", "granted"]);
    app.stranger().get(&link(&office, 3)).says("There were 2 seats, and you were number 4 in line.");
    office.form("/seats/r/courses/0", &[("group", "0"), ("seats", "1")]).expect(409);
    app.assert_sound();
}

#[test]
fn the_registrar_gets_text_as_text_and_hears_of_a_seat_given_up() {
    let app = App::start();
    let office = new_round(&app);
    let fields = [("document", "007"), ("name", "=1+1"), ("course", "0100"), ("credits", "10"), ("weighted_sum", "40")];
    office.get(&office.form("/seats/r/file", &fields).location()).says(&link(&office, 1));
    file(&office, "008", "0100", "30");
    act(&office, next(&office, ""), "grant", "").expect(303);

    office.form("/seats/r/registrar", &[]).expect(422).says("No row was chosen").says("name=\"entered\" value=\"1\"");
    office.form("/seats/r/registrar", &[("entered", "1")]).expect(303);
    office.get("/seats/r/export.csv").says("1,007,'=1+1,0100,,,Granted,yes,,,").hides("008").hides("Reason");
    let workbook = Table::from_bytes("x", &office.get("/seats/r/export.xlsx?all=true").bytes, Limits::FILE).unwrap();
    let documents: Vec<_> = workbook.sheets()[0].rows().map(|row| row.cell(2).text().to_owned()).collect();
    assert_eq!(documents, ["Document", "008", "007"]);

    office.get("/seats/r/registrar").says("Nothing to do");
    app.stranger().form(&link(&office, 1), &[("action", "withdraw")]).expect(303);
    office.get("/seats/r/registrar").says("name=\"removed\" value=\"1\"");
}

#[test]
fn search_finds_names_without_accents_documents_and_numbers() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "roster", ROSTER);
    for document in ["001", "002", "B03", "004"] {
        office.post(&format!("{API}/requests"), json!({"document": document, "course": "A"})).expect(201);
    }
    let found = |query: &str| -> Vec<u64> {
        let page = office.get(&format!("{API}/requests?{query}")).json();
        page["requests"].as_array().unwrap().iter().map(|request| request["id"].as_u64().unwrap()).collect()
    };

    assert_eq!(found(""), [4, 1, 2, 3], "a tier goes ahead of any P.A.P.P.I.");
    assert_eq!([found("q=pena+ANA"), found("q=B0"), found("q=%232"), found("skip=3")], [[1], [3], [2], [3]]);
    assert!(found("course=Z").is_empty() && found("status=granted").is_empty());
}

#[test]
fn every_page_of_the_demo_is_worded_in_both_languages() {
    let app = App::demo();
    let pages = ["office", "file", "requests", "courses", "allocation", "registrar", "history", "uploads", "settings"];
    for (slug, lang) in [("ingenieria", "es"), ("ingenieria", "en"), ("idiomas", "es"), ("idiomas", "en")] {
        let officer = app.staff(Role::Officer, slug).header("accept-language", lang);
        for page in pages.into_iter().chain(["requests/1", "courses/0", "courses/0/step?top=2"]) {
            officer.get(&format!("/seats/{slug}/{page}")).expect(200);
        }
    }
    app.assert_sound();
}

#[test]
fn a_decision_on_a_request_that_went_back_in_line_says_so_and_keeps_its_reason() {
    let app = App::start();
    let office = new_round(&app);
    file(&office, "1", "A", "45");
    act(&office, next(&office, ""), "release", "").expect(303);

    act(&office, 1, "deny", "Falta el nivel").expect(409).says("gone back in line").says("Falta el nivel");
}

#[test]
fn a_new_round_says_how_to_start_with_no_files_and_that_a_roster_needs_codes() {
    let app = App::start();
    let office = new_round(&app);
    office.get("/seats/r/office").says("Type the courses").hides("access codes too");
    office.get("/seats/r/requests").says("no requests yet");

    set_seats(&office, "A", 1);
    upload(&office, "roster", ROSTER);
    office.get("/seats/r/office").hides("Type the courses").says("access codes too");
}

#[test]
fn the_window_says_that_a_document_is_not_on_the_roster() {
    let app = App::start();
    let office = new_round(&app);
    let send = |document: &str| office.form("/seats/r/file", &[("document", document), ("course", "A")]);
    send("001").expect(422).says("from 0 to 5");
    upload(&office, "roster", ROSTER);

    send("901").expect(422).says("not on the roster");
    send("001").expect(303);
}

#[test]
fn the_history_leaves_out_searches_for_someone_to_offer_a_seat_to() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    upload(&office, "requests", "document,course,groups,pappi\n1,MATH 131,1,4.5\n2,MATH 131,1,4.4\n");
    publish(&office);
    crate::support::eventually("the search", || {
        app.database.run(&["backup", "-"]).contains(r#"{\"reviewed"#).then_some(())
    });
    office.get("/seats/r/history").says("Test admin").hides("Automatic");
}
