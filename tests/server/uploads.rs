//! What every upload and every export has in common.

use serde_json::json;
use ventanilla_sheets::table::{Limits, Table, Value};
use ventanilla_store::backup;
use ventanilla_store::people::accounts::Role;
use ventanilla_store::sql::sql;

use crate::app::App;
use crate::support::Client;

const REQUESTS: &str = "/seats/round/uploads/requests";
const TABLE: &[u8] = b"document,course,credits,weighted sum,reason\n7,1000003,10,40,a-private-reason\n";

fn with_course(app: &App) -> Client {
    let admin = app.admin();
    admin.post("/api/v1/courses", json!({"slug": "c", "name": "Made up", "term": "1"})).expect(201);
    admin
}

#[test]
fn a_pending_file_is_encrypted_out_of_backups_its_owners_alone_and_gone_in_half_an_hour() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let preview = admin.upload(REQUESTS, &[], &[("requests", "r.csv", TABLE)]).expect(200);
    let key = preview.form_with("previewed").value("kept-file").to_owned();
    assert_eq!(key.len(), 64);

    let stored =
        || app.block_on(sql("SELECT id, sealed FROM pending_uploads").all::<(Vec<u8>, Vec<u8>)>(&app.store)).unwrap();
    let [(id, sealed)] = &stored()[..] else { panic!("one file waits") };
    assert!(
        !String::from_utf8_lossy(sealed).contains("private")
            && !key.starts_with(&format!("{:02x}{:02x}{:02x}", id[0], id[1], id[2]))
    );
    let mut copy = Vec::new();
    app.block_on(backup::write(&app.store, &mut copy)).unwrap();
    assert!(!String::from_utf8(copy).unwrap().contains("pending_uploads"));

    app.staff(Role::Officer, "round").confirm(REQUESTS, &preview).expect(422).says("Choose it again");
    for _ in 0..2 {
        app.advance(20 * 60);
        admin.at(&app.twin()).upload(REQUESTS, &[("kept-file", &key)], &[]).expect(200).says("r.csv");
    }
    assert_eq!(stored().len(), 1);

    app.advance(31 * 60);
    admin.confirm(REQUESTS, &preview).expect(422).says("Choose it again");
    app.block_on(ventanilla_app::jobs::sweep(&app.operations)).unwrap();
    assert!(stored().is_empty());
    assert_eq!(admin.get("/api/v1/rounds/round/requests").json()["total"], 0);
}

#[test]
fn a_preview_is_shown_again_if_its_file_would_now_replace_something_else() {
    let app = App::start();
    let admin = with_course(&app);
    admin.open_round();
    for (path, field, [first, mine, theirs]) in [
        ("/seats/round/uploads/roster", "roster", ["1,4\n2,4", "1,4", "1,4\n3,4"].map(|it| format!("id,pappi\n{it}"))),
        ("/seats/round/uploads/groups", "groups", [5, 6, 20].map(|it| format!("course,group,seats\nA,1,{it}"))),
        ("/grades/c/roster", "file", ["a", "b", "c"].map(|it| format!("id,email\n1,{it}@example.org"))),
    ] {
        let preview = |text: &str| admin.upload(path, &[], &[(field, "t.csv", text.as_bytes())]).expect(200);
        admin.confirm(path, &preview(&first)).expect(303);
        let stale = preview(&mine);
        admin.confirm(path, &preview(&theirs)).expect(303);
        let again = admin.confirm(path, &stale).expect(200).says("has changed since the preview");
        admin.confirm(path, &again).expect(303);
    }
}

#[test]
fn a_team_table_names_groups_as_the_course_does_and_counts_each_person_once() {
    let app = App::start();
    let (admin, path) = (with_course(&app), "/grades/c/team/table");
    let preview = |groups: &[&str]| {
        let rows = String::from_iter(groups.iter().map(|group| format!("Paz,Ana,ana@example.org,{group}\n")));
        admin.upload(path, &[], &[("file", "t.csv", format!("Apellido,Nombres,Correo,Grupo\n{rows}").as_bytes())])
    };
    admin.confirm(path, &preview(&["1", "1"]).says(r#"id="new">1<"#)).expect(200).says("Ana Paz");
    preview(&["Grupo 1", "01"]).says(r#"id="unchanged">1<"#).says(r#"id="changed">0<"#);
    preview(&["1", "9"]).expect(422).says("D3").says("has no group").hides("”..");

    let again = json!({"name": "Ana Paz", "email": "ana@example.org", "role": "professor", "group": "Grupo 01"});
    admin.post("/api/v1/courses/c/team", again);
    assert_eq!(admin.get("/api/v1/courses/c/team").text().matches("ana@example.org").count(), 1);
}

#[test]
fn a_deadline_is_typed_like_any_other_date_and_time() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let put =
        |typed| admin.json("PUT", "/api/v1/rounds/round/settings", json!({"time_zone": "UTC", "filing_closes": typed}));
    for typed in ["25/12/2037 8pm", "12/25/2037 20:00", "2037-12-25T20:00", "2037-12-25T15:00:00-05:00"] {
        put(typed);
        assert_eq!(
            admin.get("/api/v1/rounds/round/settings").json()["filing_closes"],
            "2037-12-25T20:00:00Z",
            "{typed}"
        );
        put("");
    }
    put("5/1/2037 8:00").expect(422).says("2037-01-05");
}

#[test]
fn a_professor_sees_the_audit_before_anything_is_handed_in() {
    let app = App::start();
    let (admin, path) = (with_course(&app), "/grades/c/gradebooks");
    let professor = app.professor("c", "1");
    let sheet =
        |rows: &str| format!("ID,Lab 1,Lab 2,Lab 3,Quiz 1,Quiz 2,Exam 1,Final grade\nA1,80,80,80,80,80,80,80\n{rows}");
    let preview =
        |rows: &str| professor.upload(path, &[], &[("file", "notas.csv", sheet(rows).as_bytes())]).expect(200);
    let versions = || admin.get("/api/v1/courses/c/gradebooks").json()["gradebooks"].as_array().unwrap().len();

    let first = preview("A2,70,70,70,70,70,70,61\nA3,90,90,90,90,90,90,90\n")
        .says(r#"id="new">3<"#)
        .says("61.00")
        .says("70.00");
    assert_eq!(versions(), 0);
    for _ in 0..2 {
        professor.confirm(path, &first).expect(200).says("New version");
    }
    assert_eq!(versions(), 1);

    let second =
        preview("A2,70,70,70,70,70,70,70\n").says(r#"id="changed">1<"#).says("No longer listed: A3").says("version 2");
    professor.confirm(path, &preview("A2,70,70,70,70,70,70,70\nA4,1,1,1,1,1,1,1\n")).expect(200);
    professor.confirm(path, &second).says("No longer listed: A4").says("value=\"apply\"");
    assert_eq!(versions(), 2);

    let file = sheet("");
    let answer = admin.upload(
        "/api/v1/courses/c/gradebooks",
        &[("preview", "true")],
        &[("file", "grupo1.csv", file.as_bytes())],
    );
    assert_eq!(answer.expect(200).json()["students"], json!({"new": 0, "changed": 0, "unchanged": 1, "faulty": 0}));
    assert_eq!(versions(), 2);
}

#[test]
fn a_list_takes_any_title_for_an_id_that_a_gradebook_does_and_its_columns_can_be_picked() {
    let app = App::start();
    let (admin, path) = (with_course(&app), "/grades/c/roster");
    let upload = |fields: &[(&str, &str)], title: &str| {
        admin.upload(
            path,
            fields,
            &[("file", "lista.csv", format!("{title};Correo;Sede\n12345678-5;ana@example.org;Sur\n").as_bytes())],
        )
    };
    for title in ["RUT", "Cédula", "Matrícula", "N° de cuenta", "Legajo", "DNI"] {
        upload(&[], title).expect(200).says(r#"id="new">1<"#).says("Sede");
    }
    upload(&[], "Folio").expect(422);
    admin.confirm(path, &upload(&[("title", "Folio"), ("field", "student id")], "Folio").expect(200)).expect(303);
    upload(&[], "RUT").says(r#"id="unchanged">1<"#);
}

#[test]
fn an_export_has_real_dates_and_a_name_in_the_readers_language() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    admin.upload_and_confirm(REQUESTS, &[], &[("requests", "r.csv", TABLE)]).expect(303);

    for (lang, name) in [("es", "solicitudes-round.xlsx"), ("en", "requests-round.xlsx")] {
        let export = admin.get(&format!("/seats/round/export.xlsx?all=true&lang={lang}")).expect(200);
        assert!(export.header("content-disposition").contains(name));
        let table = Table::from_bytes(name, &export.bytes, Limits::UPLOAD).unwrap();
        let row = table.sheets()[0].row(2);
        assert!(matches!((row.cell(9).value(), row.cell(17).value()), (Value::Number(_), Value::Date(_))));
    }
}
