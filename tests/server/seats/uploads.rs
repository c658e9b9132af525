//! Files that the office uploads.

use super::*;

#[test]
fn a_roster_is_previewed_before_it_applies_and_then_corrects_pending_requests() {
    let app = App::start();
    let office = new_round(&app);
    let fields = [("document", "B03"), ("course", "A"), ("credits", "10"), ("weighted_sum", "50")];
    app.stranger().form("/seats/r", &fields).expect(303);

    let shown = preview(&office, "roster", ROSTER).says("Credits include cancelled courses").says("Eva Ríos");
    let shown = shown.says("Students: 4. In their first term: 1. With no email: 1.");
    app.stranger().get("/seats/r").expect(200);
    apply(&office, "roster", &shown).expect(303);

    assert_eq!((&request(&office, 1)["pappi"], &request(&office, 1)["verified"]), (&json!("3.500"), &json!(true)));
    assert_eq!(app.stranger().get("/seats/r").location(), "/seats/r/sign-in");
    preview(&office, "roster", "document,name,credits,weighted_sum\n001,Ana,10,45").says("lose access: 3");
    office.form("/seats/r/roster/remove", &[]).expect(303);
    app.stranger().get("/seats/r").expect(200);
    app.assert_sound();
}

#[test]
fn a_bad_file_has_every_problem_named_and_changes_nothing() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);

    let roster = "document,name,email,credits,weighted_sum\n1,Ana,nope,10,40\n1,Eva,,10,40\n2,,,10,40\n3,Luz,,10,51";
    preview(&office, "roster", roster)
        .expect(422)
        .says("cell C2")
        .says("already in row 2")
        .says("cell B4")
        .says("cell E5");
    let table = "document,course,groups,credits,weighted_sum\n1,B,,10,40\n2,Z,,10,40\n3,B,9,10,40";
    preview(&office, "requests", table).expect(422).says("cell B3").says("B has no group “9”");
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

    let shown = preview(&office, "requests", text).says("already in the round: 8").says("serves nobody: 12");
    apply(&office, "requests", &shown).expect(303);
    apply(&office, "requests", &shown).expect(303);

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
    preview(&office, "requests", "document,course\nb03,A").expect(422).says("credits");
    upload(&office, "roster", ROSTER);

    preview(&office, "requests", "document,course\nb03,A\n999,A").expect(422).says("999 is not on the roster");
    upload(&office, "requests", "document,course\nb03,A");
    upload(&office, "requests", "document,course,credits,weighted_sum\nB03,B,,\n999,A,10,41");

    assert_eq!([1, 2, 3].map(|id| request(&office, id)["pappi"].clone()), ["3.500", "3.500", "4.100"]);
}

#[test]
fn groups_that_would_undo_a_seat_are_refused_whole() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    file(&office, "1", "B", "40");
    let shown = preview(&office, "groups", "course,group,seats,meetings\nC,1,5,\nB,1,0,");

    office.form("/seats/r/office", &[]).expect(303);
    act(&office, 1, "grant", "").expect(303);

    apply(&office, "groups", &shown).expect(409).says("because of B");
    office.get("/seats/r/courses/2").expect(404);
    preview(&office, "timetables", "document,meetings\n1,Mon 10-12").expect(409).says("would clash");
}
