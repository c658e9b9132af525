//! Imports that forgive, and edits that erase nothing.

use super::*;

const FORM: &str = "Marca temporal,Nombre,Correo,Cédula,Asignatura,Grupo,PAPPI,Soporte\n\
    2027-03-01 10:00:00,Ana Peña,ana@example.org,1.001,Cálculo (MATH 131),Grupo 2,4.5,https://example.org/a.pdf\n\
    2027-03-01 09:00:00,Luis Mora,anonymous,1002,B,Cualquiera,4.5,javascript:alert(1)\n\
    2027-03-01 08:00:00,Eva Ríos,,1003,Fsica,,4.5,\n";

#[test]
fn a_longer_export_adds_only_what_is_new_and_a_mend_is_remembered() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    let shown = preview(&office, "requests", FORM).says("kept too: Soporte").says("“Fsica”");
    assert_eq!(sorted(&shown), [2, 0, 0, 1]);
    apply(&office, "requests", &shown).expect(303);
    office.get("/seats/r/allocation").says("1 row was set aside").says("a link that you hand out");

    office.get("/seats/r/set-aside").says("Row 4").says("Eva Ríos");
    let shown =
        office.form("/seats/r/uploads/requests", &[("set_aside", "file.csv"), ("only_adds", "true")]).expect(200);
    let mend = [("cell", "0.2.4"), ("text", "Física")];
    resend(&office, "requests", &resend(&office, "requests", &shown, &mend).expect(200), &mend).expect(303);
    office.get("/seats/r/set-aside").says("No rows are set aside");

    // The row that was mended late still ranks by the time in the form.
    assert_eq!([1, 3].map(|id| request(&office, id)["position"].clone()), [2, 1]);
    assert_eq!((&request(&office, 2)["document"], &request(&office, 2)["name"]), (&json!("1001"), &json!("Ana Peña")));
    office.get("/seats/r/requests/2").says("<a href=\"https://example.org/a.pdf\"").says("ana@example.org");
    assert!(!office.get("/seats/r/requests/1").says("javascript:alert").text().contains("href=\"javascript"));

    let longer = format!("{}2027-03-02 10:00:00,Juan Paz,,1004,B,1,3,\n", FORM.replace("Grupo 2", "1"));
    let shown = preview(&office, "requests", longer);
    assert_eq!(sorted(&shown), [1, 2, 1, 0]);
    apply(&office, "requests", &shown).expect(303);
    assert_eq!(office.get(&format!("{API}/requests")).json()["total"], 4);
    assert_eq!(office.get(&format!("{API}/requests?q=a.pdf")).json()["total"], 1);
    office.get("/seats/r/export.csv?all=true&course=MATH%20131").says("Soporte").says("a.pdf").hides("Luis Mora");
    app.assert_sound();
}

#[test]
fn the_columns_that_an_officer_picks_are_remembered() {
    let app = App::start();
    let office = new_round(&app);
    let shown = preview(&office, "requests", "Quién,Qué,Promedio\n1,A,4.2").says("cannot be read like this");
    let picks = [
        ("title", "Quién"),
        ("field", "document"),
        ("title", "Qué"),
        ("field", "course"),
        ("title", "Promedio"),
        ("field", "pappi"),
    ];
    resend(&office, "requests", &resend(&office, "requests", &shown, &picks).expect(200), &picks).expect(303);

    assert_eq!(request(&office, 1)["pappi"], "4.2");
    assert_eq!(sorted(&preview(&office, "requests", "Promedio,Quién,Qué\n4.2,1,A\n3,2,A")), [1, 1, 0, 0]);
}

#[test]
fn rows_that_match_nobody_are_named() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "roster", "documento,primer apellido,segundo apellido,nombres,pappi\n0001003,Mora,Paz,Eva,4");

    let shown = preview(&office, "timetables", "document,meetings\n1003,Mon 9-11\n77,Mon 9-11")
        .says("there is 0001003")
        .says(": 77");
    assert_eq!(sorted(&shown), [1, 0, 0, 1]);
    office.get("/seats/r/codes").says("Eva Mora Paz");
    preview(&office, "roster", "document,credits,weighted_sum\n5,16,4.2").says("looks like the average");
}

#[test]
fn a_blank_erases_nothing() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    upload(&office, "roster", ROSTER);
    set_seats(&office, "C", 1);

    office
        .form(
            "/seats/r/courses",
            &[("course", "C"), ("title", "Química"), ("seats", ""), ("group", ""), ("meetings", "")],
        )
        .expect(303);
    office.form("/seats/r/courses", &[("course", "B"), ("group", "01"), ("seats", "7"), ("meetings", "")]).expect(303);
    office.form("/seats/r/courses/2", &[("group", "3"), ("seats", "")]).expect(303);
    upload(&office, "groups", "course,group,seats\nMATH 131,1,4\nMATH 131,2,\n");
    upload(&office, "roster", "document,plan\n001,X");

    office.get("/seats/r/courses/2").says("Química").says("value=\"1\"").hides("No limit");
    office.get("/seats/r/courses/1").says("Mon 09:00-11:00").says("value=\"7\"");
    office.get("/seats/r/courses/0").says("Cálculo").says("Tue 09:00-11:00").says("value=\"4\"");
    office.post(&format!("{API}/requests"), json!({"document": "001", "course": "B"})).expect(201);
    assert_eq!((&request(&office, 1)["name"], &request(&office, 1)["pappi"]), (&json!("Ana Peña"), &json!("4.500")));

    office.post(&format!("{API}/groups"), json!({"course": "C", "title": "Química"})).expect(204);
    office.get("/seats/r/courses/2").says("Química").hides("No limit");
    office.post(&format!("{API}/groups"), json!({"course": "C", "seats": null})).expect(204);
    office.get("/seats/r/courses/2").says("No limit");
}

#[test]
fn a_preview_says_whom_it_affects_and_a_group_that_is_back_keeps_its_requests() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    super::upload_checked(&office, "document,name,course,groups,pappi\n1,Ana,MATH 131,2,4");

    let without = "course,group,seats,meetings\nMATH 131,01,1,\n";
    preview(&office, "groups", without).says("MATH 131 (2)").says("Ana").says("Loses every group");
    upload(&office, "groups", without);
    publish(&office);
    preview(&office, "groups", GROUPS).says("Seat offered");
    upload(&office, "groups", GROUPS);

    await_status(&office, 1, "offered");
    app.assert_sound();
}

#[test]
fn a_group_change_shows_both_moves_and_frees_a_seat() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", "course,group,seats,meetings\nA,1,0,Mon 9-11\nA,2,1,Mon 10-12\n");
    super::upload_checked(&office, "document,course,groups,pappi\n1,A,2,3\n2,A,1,4");
    upload(&office, "timetables", "document,course,group,meetings\n1,A,Grupo 1,Mon 9-11");
    publish(&office);

    await_status(&office, 2, "offered");
    app.stranger().get(&link(&office, 1)).says("You leave group 1.");
    office.get("/seats/r/registrar").says("Change group");
    office.get("/seats/r/export.csv?status=awaiting").says("Change group,1,2");
    office.get("/seats/r/office").says("Granted: 1. On offer: 1.");
    app.assert_sound();
}

#[test]
fn seats_typed_for_a_group_with_no_limit_count_though_its_box_is_still_ticked() {
    let app = App::start();
    let office = new_round(&app);
    office.form("/seats/r/courses", &[("course", "A")]).expect(303);
    let fields = [("seats", "3"), ("no_limit", "true")];

    office.form("/seats/r/groups/0", &fields).expect(303);
    office.get("/seats/r/courses/0").says("value=\"3\"").hides("No limit");
    office.form("/seats/r/groups/0", &fields).expect(303);
    office.get("/seats/r/courses/0").says("No limit");
}

#[test]
fn a_group_typed_with_the_word_for_group_does_not_say_it_twice() {
    let app = App::start();
    let office = new_round(&app);
    office.form("/seats/r/courses", &[("course", "A"), ("group", "Grupo 2")]).expect(303);

    app.stranger().get("/seats/r?course=A").says("Group 2").hides("Grupo 2");
}
