//! Records, and what their codes tell whom.

use serde_json::{Value, json};

use super::{Course, GROUP_1, api, hand_in, page};
use crate::support::{Database, Process, ventanilla};

fn status(course: &Course, record: &Value) -> Value {
    course.app.stranger().get(&format!("/api/v1/records/{}", record["code"].as_str().unwrap())).expect(200).json()
}

fn closed() -> (Course, String) {
    let course = Course::published();
    let record = course.post("/closing", json!({"reason": "Late"})).expect(201).json();
    let path = format!("/records/{}", record["code"].as_str().unwrap());
    assert!(record["link"].as_str().unwrap().ends_with(&path));
    (course, path)
}

#[test]
fn a_code_tells_anyone_whether_a_record_stands_and_only_staff_what_it_says() {
    let (course, path) = closed();
    for visitor in [course.app.stranger(), course.student("A1"), course.professor("1")] {
        visitor.get(&path).expect(200).says("This record stands").says("Physics, 2027-1").hides("Luis").hides("82,00");
    }
    let typed = path.replace("/records/", "").replace('-', "+").to_lowercase();
    course.app.stranger().get(&format!("/records?code={typed}")).expect(200).says("stands");
    course.app.stranger().get("/records/2222-2222-2222").expect(404).says("no record with that code");
    course.coordinator.get(&path).says("Luis").says("82,00").says("<svg").hides("<b>");
    course.professor("2").get(&page("/final-list/sheets")).expect(200).says("Olga").hides("Luis").hides("Late");

    course.post("/reopening", json!({"reason": "Ana's labs"})).expect(200);
    course.raise_all();
    let again = course.post("/closing", json!({"reason": "Late"})).expect(201).json();
    course.app.stranger().get(&path).says("no longer stands").says("superseded").hides("labs");
    course.coordinator.get(&path).says("64,00").hides("71,00");
    assert_eq!(status(&course, &again)["status"], "stands");
}

#[test]
fn a_form_and_a_resolution_follow_their_corrections() {
    let course = Course::published();
    let form = course.raise_all().json()["record"].clone();
    course.student("A1").post(&api("/appeals"), json!({"text": "More"})).expect(201);
    let decided = course.post("/appeals/1/decision", json!({"outcome": "upheld", "reason": "So", "grade": "75"}));
    let resolution = decided.expect(200).json()["resolution"].clone();
    let state = |record| ["status", "lines_ended"].map(|field| status(&course, record)[field].to_string()).join(" ");
    assert_eq!([state(&form), state(&resolution)], ["\"stands\" 1", "\"stands\" 0"]);

    course.post("/corrections/1/void", json!({"reason": "No", "document": "B1"})).expect(200);
    assert_eq!(state(&form), "\"superseded\" 2");
    course.post("/corrections/2/void", json!({"reason": "No"})).expect(200);
    assert_eq!([state(&form), state(&resolution)], ["\"stands\" 1", "\"voided\" 0"]);
    course.post("/corrections/1/void", json!({"reason": "No"})).expect(200);
    assert_eq!(state(&form), "\"voided\" 2");
    course.app.assert_sound();
}

#[test]
fn a_record_stays_as_issued_whatever_is_renamed() {
    let course = Course::published();
    course.raise_all();
    let paper = || course.coordinator.get(&page("/corrections/1")).between("<article", "</article>");
    let issued = paper();
    course.coordinator.json("PUT", &api(""), json!({"name": "Chemistry", "term": "2030"})).expect(200);
    course.post("/groups", json!({"group": "1", "professor": "Another"})).expect(200);
    hand_in(&course.coordinator, "grupo1.csv", &GROUP_1.replace("Ana <b>", "Anita")).expect(201);
    assert_eq!(paper(), issued);
}

#[test]
fn verify_finds_a_record_that_was_altered() {
    for tampering in [
        "UPDATE record_lines SET body = replace(body, '64,00', '94,00')",
        "DELETE FROM record_lines WHERE position = 4",
        "UPDATE record_lines SET position = 99 WHERE position = 4",
        "UPDATE records SET head = replace(head, 'Physics', 'Chemistry')",
        "UPDATE records SET state = replace(state, '\"ending\":null', '\"ending\":{\"voided\":1}')",
        "DELETE FROM records",
    ] {
        let (course, path) = closed();
        course.app.database.execute(tampering);
        let output = ventanilla(&course.app.database, &["verify"]).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{tampering}");
        assert_ne!(course.coordinator.get(&path).status, 200, "{tampering}");
    }
}

#[test]
fn erasure_takes_a_person_out_of_a_record_which_says_so() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "Secret grounds"})).expect(201);
    course.post("/appeals/1/decision", json!({"outcome": "upheld", "reason": "Private reason"})).expect(200);
    let record = course.post("/closing", json!({"reason": "Late"})).expect(201).json();
    let path = format!("/records/{}", record["code"].as_str().unwrap());

    let erase = [("document", "A1"), ("action", "erase"), ("sure", "true")];
    course.app.admin().form("/admin/privacy", &erase[..2]).says("3 issued records");
    course.app.admin().form("/admin/privacy", &erase).expect(303);

    course.app.stranger().get(&path).says("This record stands").says("was erased from this record");
    course.coordinator.get(&path).says("has been erased").says("Luis").hides("Ana");
    let everything = course.app.database.run(&["backup", "-"]);
    assert!(["Ana <b>", "Secret grounds", "Private reason"].iter().all(|it| !everything.contains(it)));
    course.app.assert_sound();
}

#[test]
fn a_form_gives_its_reason_in_words_and_names_no_cell() {
    let app = crate::app::App::demo();
    let paper = app.admin().get("/grades/fisica-1-anterior/corrections/1").expect(200).between("<tbody>", "</article>");
    assert!(
        paper.contains("no se eliminó la nota más baja") && !paper.contains("J2") && !paper.contains("SUM"),
        "{paper}"
    );
}

#[test]
fn the_forms_and_resolutions_of_format_2_become_records() {
    let database = Database::sqlite();
    std::fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/2/ventanilla.db"),
        database.folder().join("test.db"),
    )
    .unwrap();
    database.execute(
        r#"UPDATE appeals SET state = 'upheld', ruling = '{"evidence":null,"previous":"2.9","grade":"3.1","form":1}';
        INSERT INTO appeal_steps (place, appeal, position, document, person, kind, text, actor, at)
            SELECT place, number, 2, document, person, 'upheld', 'Tiene razón.', 0, at + 1000 FROM appeals;
        INSERT INTO corrections (place, form, document, person, name, group_name, previous, corrected, computed, reason, actor, at, policy, voided_at)
            SELECT place, 1, document, person, name, group_name, '2.9', '3.1', '3.1', 'Tiene razón.', 0, at + 1000, 1, at + 2000 FROM appeals"#,
    );
    let server = Process::serve(&database, &[]);
    let admin = server.client().token(&database.admin_token());

    admin
        .get("/grades/fisica-1/appeals/1/resolution")
        .expect(200)
        .says("La nota cambia de 2,9 a 3,1")
        .says("Tiene razón.");
    admin.get("/api/v1/courses/fisica-1/corrections/1").expect(200).says(r#""status":"voided""#);
    assert!(database.run(&["verify"]).contains(": 2."));
}
