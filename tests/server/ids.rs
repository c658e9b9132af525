//! One person has one id, however it is typed.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::app::App;

use crate::support::{Client, Database, Process};

const COURSE: &str = "/api/v1/courses/physics";

/// One student, whose lowest lab was not dropped: 64.00 should be 71.00.
fn course(admin: &Client, student: &str) {
    let policy = "category = [{ name = 'Labs', weight = 40, drop = 1 }, { name = 'Exams', weight = 60 }]";
    admin
        .post("/api/v1/courses", json!({"slug": "physics", "name": "Physics", "term": "1", "policy": policy}))
        .expect(201);
    let sheet = format!("ID,Name,Lab 1,Lab 2,Lab 3,Exam 1,Final grade\n{student},Ana,20,70,75,70,64.00\n");
    admin.upload(&format!("{COURSE}/gradebooks"), &[], &[("file", "grupo1.csv", sheet.as_bytes())]).expect(201);
}

#[test]
fn a_paper_appeal_and_a_sign_in_find_the_student_with_or_without_dots() {
    for (in_sheet, typed) in [("2002002", "2.002.002"), ("2.002.002", "2002002")] {
        let app = App::start();
        let admin = app.admin();
        course(&admin, in_sheet);
        admin.post(&format!("{COURSE}/appeals"), json!({"document": typed, "text": "Lab 1"})).expect(201);
        let decided =
            admin.post(&format!("{COURSE}/appeals/1/decision"), json!({"outcome": "upheld", "reason": "Yes"}));
        assert_eq!(decided.expect(200).json()["ruling"]["grade"], "71.00");

        let codes = admin.get(&format!("{COURSE}/codes")).json();
        let [student] = &codes["codes"].as_array().unwrap()[..] else { panic!("{codes}") };
        assert_eq!(student["document"], in_sheet);
        let form = [("document", typed), ("code", student["code"].as_str().unwrap())];
        app.stranger().form("/grades/physics/sign-in", &form).expect(303);
    }
}

#[test]
fn an_id_with_accents_is_erased() {
    let app = App::start();
    course(&app.admin(), "José Peña");
    app.database.run(&["person", "erase", "jose\u{301} pen\u{303}a"]);
    assert!(!app.database.run(&["backup", "-"]).to_lowercase().contains("peña"));
}

#[test]
fn two_stored_students_under_one_id_stay_apart_are_flagged_and_keep_their_codes() {
    let database = Database::sqlite();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1/ventanilla.db");
    fs::copy(stored, database.folder().join("test.db")).unwrap();
    database.execute(
        "INSERT INTO members SELECT place, 'C11.204', 'Second', NULL, facts, 0 FROM members WHERE document = 'C11204'",
    );
    let server = Process::serve(&database, &[]);
    let admin = server.client().token(&database.admin_token());
    admin.get("/grades/fisica-1/codes").says("C11.204 Second · C11204 Valeria Chaves");

    let sign_in = |document, code: &str| {
        let student = server.client();
        student.form("/grades/fisica-1/sign-in", &[("document", document), ("code", code)]).expect(303);
        student.get("/grades/fisica-1").expect(200)
    };
    sign_in("c11204", "PW3F2-KNT8V").says("65.95");
    let second = admin.get("/grades/fisica-1/codes?q=second").between("class=\"access-code\">", "<");
    sign_in("C11.204", &second).hides("65.95").hides("appeals/1");
}

#[test]
fn ids_that_format_2_stored_with_a_label_keep_their_codes_and_requests() {
    let database = Database::new();
    database.run(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/labelled-ids.jsonl")]);
    let server = Process::serve(&database, &[]);

    for (document, code, request) in
        [("1.020.304", "7KDYD-A2THX", 1), ("CC555001", "XWK8Z-8A9EF", 2), ("555001", "EBRR8-YTM3T", 3)]
    {
        let student = server.client();
        student.form("/seats/r/sign-in", &[("document", document), ("code", code)]).expect(303);
        let page = student.get("/seats/r").says(&format!("/mine/{request}"));
        assert_eq!(page.text().matches("/mine/").count(), 1);
    }
    database.run(&["person", "erase", "CC 1020304"]);
    assert!(!database.run(&["backup", "-"]).contains("1020304"));
}
