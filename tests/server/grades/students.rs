//! A student's sign-in, and their data.

use serde_json::json;

use super::{Course, GROUP_1, HEADER, api, hand_in, page};

#[test]
fn a_signed_out_student_gets_the_students_sign_in_and_then_their_resolution() {
    let course = Course::published();
    let (stranger, resolution) = (course.app.stranger(), page("/appeals/1/resolution"));
    let sign_in = stranger.get(&resolution).location();
    assert!(sign_in.starts_with(&page("/sign-in?next=")), "{sign_in}");
    stranger.get(&sign_in).says(&format!(r#"name="next" value="{resolution}""#)).says("Staff sign-in");
    assert!(stranger.get(&page("/appeals/1?staff")).location().starts_with("/sign-in?next="));

    let code = course.coordinator.get(&page("/codes?q=A1")).between("access-code\">", "<");
    let enter = |next| stranger.form(&page("/sign-in"), &[("document", "A1"), ("code", code.trim()), ("next", next)]);
    assert_eq!([enter(&resolution).location(), enter("//example.org").location()], [resolution.clone(), page("")]);
}

#[test]
fn what_was_typed_as_the_sign_in_expired_is_given_back() {
    let course = Course::published();
    let (ana, text) = (course.student("A1"), "My <b>long</b> story");
    course.app.advance(13 * 3600);

    ana.form(&page(""), &[("text", text)]).expect(403).says("long").hides("<b>").says(&page("/sign-in"));
    let decision =
        course.app.stranger().form(&page("/appeals/1/decision"), &[("reason", "Why"), ("outcome", "upheld")]);
    decision.expect(403).says(">Why</textarea>").says(r#"name="outcome" value="upheld""#);
    assert_eq!(course.app.admin().get(&api("/appeals")).json()["appeals"], json!([]));
}

#[test]
fn an_erased_student_does_not_come_back_unnoticed() {
    let course = Course::published();
    course.app.admin().form("/admin/privacy", &[("document", "a1"), ("action", "erase"), ("sure", "true")]).expect(303);
    let sheet = format!("{HEADER}{}", GROUP_1.replace("82.00", "83"));

    let professor = course.professor("1");
    let again = professor.upload(&page("/gradebooks"), &[], &[("file", "notas.csv", sheet.as_bytes())]);
    let again = again.expect(200).says("had been erased, so they were left out");
    let list = [("file", "lista.csv", "ID,Email\nA1,ana@example.org\n".as_bytes())];
    professor.confirm(&page("/gradebooks"), &again).says("New version");
    let preview = course.coordinator.upload(&page("/roster"), &[], &list).says("erased");
    course.coordinator.confirm(&page("/roster"), &preview).expect(303);
    course.coordinator.get(&page("/audits/3")).expect(200).hides("Ana ");

    hand_in(&course.coordinator, "grupo1.csv", GROUP_1).expect(201).says("left out");
    let readmit = |client: &crate::support::Client| {
        client.upload(&api("/gradebooks"), &[("readmit_erased", "true")], &[("file", "grupo1.csv", sheet.as_bytes())])
    };
    readmit(&course.professor("1")).expect(403);
    readmit(&course.coordinator).expect(201).says("has stored it again");
    hand_in(&course.coordinator, "grupo1.csv", GROUP_1).expect(201).hides("erased");
}

#[test]
fn a_persons_export_gives_marks_their_titles_and_times_as_dates() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "No drop"})).expect(201);
    let export =
        course.app.admin().form("/admin/privacy", &[("document", "A1"), ("action", "export")]).expect(200).json();

    assert_eq!(export["marks"][0]["marks"][1], json!({"title": "Lab 2", "value": "70"}));
    for table in ["marks", "appeals", "appeal_steps"] {
        assert!(export[table][0]["at"].as_str().unwrap().starts_with("2027-01-15T08:0"), "{table}");
    }
}
