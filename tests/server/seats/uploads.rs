//! Files that the office uploads.

use super::*;

#[test]
fn a_roster_is_previewed_before_it_applies_and_then_corrects_pending_requests() {
    let app = App::start();
    let office = new_round(&app);
    let fields = [("document", "B03"), ("course", "A"), ("credits", "10"), ("weighted_sum", "50")];
    app.stranger().form("/seats/r", &fields).expect(303);

    let shown = preview(&office, "roster", ROSTER).says("Eva Ríos");
    let shown =
        shown.says("Students: 4. With no average, who count as first-term until you verify one: 1. With no email: 1.");
    app.stranger().get("/seats/r").expect(200);
    apply(&office, "roster", &shown).expect(303);

    assert_eq!((&request(&office, 1)["pappi"], &request(&office, 1)["verified"]), (&json!("3.500"), &json!(true)));
    assert_eq!(app.stranger().get("/seats/r").location(), "/seats/r/sign-in");
    preview(&office, "roster", "document,name,credits,weighted_sum\n001,Ana,10,45").says("Leaving the roster (3)");
    office.form("/seats/r/roster/remove", &[]).expect(303);
    app.stranger().get("/seats/r").expect(200);
    app.assert_sound();
}

#[test]
fn requests_that_come_before_their_groups_are_told_so() {
    let app = App::start();
    let table = "document,course,groups,credits,weighted_sum\n1,B,1,10,40";

    preview(&new_round(&app), "requests", table).says("upload its groups first");
}

#[test]
fn a_bad_file_has_every_problem_named_and_changes_nothing() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);

    let roster = "document,name,email,credits,weighted_sum\n1,Ana,nope,10,40\n1,Eva,,10,40\n2,,,10,40\n3,Luz,,10,51";
    let shown = preview(&office, "roster", roster.replace("Eva,,10", "Eva,,11"))
        .says("nope")
        .says("already in row 2")
        .says("Row 5");
    assert_eq!(sorted(&shown), [1, 0, 0, 3]);
    let table = "document,course,groups,credits,weighted_sum\n1,B,,10,40\n2,Z,,10,40\n3,B,9,10,40";
    preview(&office, "requests", table).says("no requests for “Z”").says("B has no group “9”");
    preview(&office, "requests", "atender\nsobrecupo\n1\nZ\n\n10\n40\n").expect(422).says("line 4");
    preview(&office, "requests", "sobrecupo\n1\nB\n\n10\n99\n").expect(422).says("line 6");
    preview(&office, "roster", "document,name,credits,weighted_sum\n").expect(422);
    preview(&office, "groups", [0, 1, 2, 3]).expect(422);

    assert_eq!(office.get(&format!("{API}/requests")).json()["total"], 0);
}

#[test]
fn the_text_format_is_imported_once_with_its_repeats() {
    let app = App::start();
    let office = new_round(&app);
    let text = include_str!("../../../examples/seats.txt").repeat(2);

    let shown = preview(&office, "requests", text).says("serves nobody: 12");
    assert_eq!(sorted(&shown), [8, 0, 0, 0]);
    apply(&office, "requests", &shown).expect(303);
    assert_eq!(sorted(&apply(&office, "requests", &shown)), [0, 8, 0, 0]);

    let found = office.get(&format!("{API}/requests")).json();
    let order: Vec<_> = found["requests"].as_array().unwrap().iter().map(|request| request["id"].clone()).collect();
    assert_eq!(order, [4, 8, 2, 3, 6, 7, 1, 5]);
}

#[test]
fn a_form_s_export_is_filed_by_timestamp_and_may_name_courses_by_title() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);

    let export = "Marca temporal,Documento,Asignatura,Grupos,Créditos,Suma ponderada\n\
        2027-03-02 10:00:00,2,calculo,\"2, 1\",10,40\n2027-03-01 10:00:00,1,MATH 131,,10,40";
    upload(&office, "requests", export);

    assert_eq!((&request(&office, 1)["document"], &request(&office, 2)["course"]), (&json!("1"), &json!("MATH 131")));
    office.get("/seats/r/requests/2").says("2, 1");
}

#[test]
fn students_on_the_roster_need_no_figures_in_a_table_of_requests() {
    let app = App::start();
    let office = new_round(&app);
    preview(&office, "requests", "document,course\nb03,A").says("column “average” (or “pappi”)");
    upload(&office, "roster", ROSTER);

    preview(&office, "requests", "document,course\nb03,A\n999,A").says("999 is not on the roster");
    upload(&office, "requests", "document,course\nb03,A");
    let shown = preview(&office, "requests", "document,course,credits,weighted_sum\nB03,B,,\n999,A,10,41");
    let accepted = [("accept", "0.3")];
    resend(&office, "requests", &resend(&office, "requests", &shown, &accepted).expect(200), &accepted).expect(303);

    assert_eq!([1, 2, 3].map(|id| request(&office, id)["pappi"].clone()), ["3.500", "3.500", "4.100"]);
}

#[test]
fn rows_that_would_undo_a_seat_are_faulty() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    file(&office, "1", "B", "40");
    let shown = preview(&office, "groups", "course,group,seats,meetings\nC,1,5,\nB,1,0,");

    office.form("/seats/r/office", &[]).expect(303);
    act(&office, 1, "grant", "").expect(303);

    apply(&office, "groups", &shown).expect(200).says("has changed since the preview").says("seats already given");
    office.get("/seats/r/courses/2").expect(404);
    preview(&office, "timetables", "document,meetings\n1,Mon 10-12").says("would clash");
}

#[test]
fn a_preview_says_what_the_file_is_read_as_and_doubts_one_that_is_mostly_faulty() {
    let app = App::start();
    let office = new_round(&app);
    let rows: Vec<String> = (101..112).map(|document| format!("{document},B,1,4")).collect();
    let requests = format!("document,course,groups,pappi\n{}", rows.join("\n"));

    preview(&office, "requests", &requests).says("read as “Requests”").says("uploaded before the requests");
    upload(&office, "groups", GROUPS);
    preview(&office, "requests", &requests).hides("Most rows have problems");
}

#[test]
fn a_form_s_answers_are_doubted_as_a_roster() {
    let app = App::start();
    let office = new_round(&app);
    let answers = "Documento,Asignatura que solicita,PAPPI\n1,B,4.5\n";

    preview(&office, "roster", answers).says("does not look like a roster").says("“Asignatura que solicita”");
    preview(&office, "roster", ROSTER).hides("does not look like a roster");
}

#[test]
fn removing_the_roster_says_what_follows() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "roster", ROSTER);
    office.get(&office.form("/seats/r/roster/remove", &[]).location()).says("anyone can now file");
    assert_eq!(app.stranger().get("/seats/r/sign-in").location(), "/seats/r");
}
