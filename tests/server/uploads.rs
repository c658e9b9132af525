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
    admin.at(&app.twin()).upload(REQUESTS, &[("kept-file", &key)], &[]).expect(200).says("r.csv");
    assert_eq!(stored().len(), 1);

    app.advance(31 * 60);
    admin.confirm(REQUESTS, &preview).expect(422).says("Choose it again");
    app.block_on(ventanilla_app::jobs::sweep(&app.operations)).unwrap();
    assert!(stored().is_empty());
    assert_eq!(admin.get("/api/v1/rounds/round/requests").json()["total"], 0);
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
