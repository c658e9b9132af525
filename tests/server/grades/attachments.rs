//! Files attached to an appeal.

use serde_json::json;

use super::{Course, api, page};

const PHOTO: &[u8] = b"\xFF\xD8\xFF\xE0 a photograph";

fn photo_of(mebibytes: usize) -> Vec<u8> {
    [PHOTO, &vec![7; (mebibytes << 20) - PHOTO.len()]].concat()
}

fn first_file(course: &Course) -> String {
    format!("/appeals/1/attachments/{}", course.get("/appeals/1")["attachments"][0]["id"])
}

#[test]
fn only_the_student_and_the_staff_of_the_case_fetch_a_file_and_never_as_a_page() {
    let course = Course::published();
    let photo = photo_of(9);
    course.student("A1").upload(&page(""), &[("text", "Look")], &[("attachment", "<x>.html", &photo)]).expect(303);
    let file = first_file(&course);

    for reader in [course.student("A1"), course.professor("1"), course.app.admin()] {
        let reply = reader.get(&page(&file)).expect(200);
        assert_eq!((reply.header("content-type"), reply.header("x-content-type-options")), ("image/jpeg", "nosniff"));
        assert!(
            reply.header("content-disposition").starts_with("attachment")
                && reply.header("content-disposition").ends_with(".jpg\"")
        );
        assert!(reply.header("content-security-policy").contains("sandbox") && reply.bytes == photo);
    }
    course.student("A2").post(&api("/appeals"), json!({"text": "Mine"})).expect(201);
    course.student("A2").get(&api(&file)).expect(403);
    course.student("A2").get(&api(&file.replace("/appeals/1/", "/appeals/2/"))).expect(404);
    course.professor("2").get(&api(&file)).expect(403);
    course.app.stranger().get(&api(&file)).expect(401);
    course.coordinator.get(&page("/appeals/1")).hides("<x>");
}

#[test]
fn a_file_that_is_refused_costs_nobody_their_text() {
    let course = Course::published();
    let (large, fits) = (photo_of(13), photo_of(11));
    let cases: [(&[&[u8]], &str); 5] = [
        (&[b"<svg onload=alert(1)>"], "is not a PDF"),
        (&[b""], "is not a PDF"),
        (&[&large], "larger than 12 MB"),
        (&[&fits, &fits, &fits, &fits], "over 24 MB"),
        (&[PHOTO; 9], "8 attachments at most"),
    ];
    for (files, cause) in cases {
        let files = Vec::from_iter(files.iter().map(|bytes| ("attachment", "photo.jpg", *bytes)));
        course
            .student("A1")
            .upload(&page(""), &[("text", "My long story")], &files)
            .expect(422)
            .says(cause)
            .says("My long story");
    }
    assert_eq!(course.get("/appeals")["appeals"], json!([]));
    let signed_out =
        course.app.stranger().upload(&page(""), &[("text", "My long story")], &[("attachment", "a.jpg", &fits)]);
    signed_out.expect(403).says("My long story").says("files were not kept");
}

#[test]
fn files_come_and_go_while_the_appeal_is_open() {
    let course = Course::published();
    let (ana, professor) = (course.student("A1"), course.professor("1"));
    ana.post(&api("/appeals"), json!({"text": "Look"})).expect(201);
    let attach = |client: &crate::support::Client| {
        client.upload(&api("/appeals/1/attachments"), &[], &[("attachment", "a.pdf", b"%PDF-1.7")])
    };

    attach(&course.student("A2")).expect(403);
    attach(&professor).expect(200);
    ana.json("DELETE", &api(&first_file(&course)), json!({})).expect(403);
    professor.json("DELETE", &api(&first_file(&course)), json!({})).expect(200);
    attach(&ana).expect(200);
    course.post("/appeals/1/decision", json!({"outcome": "rejected", "reason": "No"})).expect(200);
    attach(&ana).expect(409);
    ana.json("DELETE", &api(&first_file(&course)), json!({})).expect(409);
}

#[test]
fn a_file_is_in_the_backup_and_goes_with_its_owner() {
    let course = Course::published();
    course.student("A1").upload(&page(""), &[("text", "Look")], &[("attachment", "my-exam.jpg", PHOTO)]).expect(303);
    let (backup, restored) = (course.app.database.run(&["backup", "-"]), crate::support::Database::new());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, backup).unwrap();
    restored.run(&["restore", file.path().to_str().unwrap()]);
    let server = crate::support::Process::serve(&restored, &[]);
    assert_eq!(server.client().token(&restored.admin_token()).get(&api(&first_file(&course))).expect(200).bytes, PHOTO);

    assert!(course.app.database.run(&["person", "export", "A1"]).contains("my-exam.jpg"));
    course.app.admin().form("/admin/privacy", &[("document", "A1"), ("action", "erase"), ("sure", "true")]).expect(303);
    assert!(!course.app.database.run(&["backup", "-"]).contains("my-exam"));
}
