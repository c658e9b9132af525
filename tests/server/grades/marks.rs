//! An appeal about one mark, its second grader and its date.

use serde_json::json;

use super::{Course, GROUP_1, HEADER, api, hand_in, page};

/// Eva has 62.00, and appeals her 50 in the exam.
fn appealed() -> Course {
    let course = Course::published();
    course.student("A3").post(&api("/appeals"), json!({"text": "I got 50", "item": "Quiz"})).expect(422).says("Exam 1");
    let files = [("attachment", "eva-answers.pdf", &b"%PDF-1"[..]), ("attachment", "eva-marked.pdf", b"%PDF-2")];
    course.student("A3").upload(&page(""), &[("text", "I deserve more"), ("item", "exam 1")], &files).expect(303);
    course
}

fn uphold(course: &Course, mark: &str) -> crate::support::Reply {
    course.post("/appeals/1/decision", json!({"outcome": "upheld", "reason": "Point 3 is right", "mark": mark}))
}

#[test]
fn a_raised_mark_gives_a_new_grade_and_survives_later_uploads() {
    let course = appealed();
    for wrong in ["50", "49", "101", "-1", "much"] {
        uphold(&course, wrong).expect(422);
    }
    let preview = course.coordinator.form(&page("/appeals/1/decision"), &[("outcome", "preview"), ("mark", "70,5")]);
    preview.expect(200).says("from 62.00 to 74.30");
    assert_eq!(uphold(&course, "70").expect(200).json()["ruling"]["grade"], "74.00");
    course.student("A3").get(&page("")).says("Exam 1 goes from 50 to 70").hides("Under review");

    let line_after = |row: &str| {
        hand_in(&course.professor("1"), "grupo1.csv", &GROUP_1.replace("55,61,99,50,62.00", row)).expect(201);
        let line = course.final_line("A3");
        (line["grade"].clone(), line["source"].clone(), line["doubts"].clone())
    };
    for same in ["54,61,99,50,62.00", "55,61,99,70,74.00", "55,61,99,40,56.00"] {
        assert_eq!(line_after(same), (json!("74.00"), json!("appeal"), json!([])), "{same}");
    }
    assert_eq!(line_after("55,71,99,50,64.00").2, json!(["needs-new-decision"]));
    course.post("/corrections", json!({"document": "A3", "reason": "Lab 2"})).expect(201);
    assert_eq!(course.final_line("A3")["grade"], "76.00");
}

#[test]
fn a_raised_mark_goes_with_its_voiding_and_is_missed_if_its_column_goes() {
    let course = appealed();
    uphold(&course, "70").expect(200);
    let renamed = format!("{}{GROUP_1}", HEADER.replace("Exam 1", "Exam 9"));
    course.coordinator.upload(&api("/gradebooks"), &[], &[("file", "grupo1.csv", renamed.as_bytes())]).expect(201);
    assert_eq!(
        (&course.final_line("A3")["grade"], &course.get("/corrections")["singles"][0]["caution"]),
        (&json!("74.00"), &json!("mark-lost"))
    );

    hand_in(&course.coordinator, "grupo1.csv", GROUP_1).expect(201);
    course.post("/corrections/1/void", json!({"reason": "Another exam"})).expect(200);
    assert_eq!((&course.final_line("A3")["grade"], &course.final_line("A3")["doubts"]), (&json!("62.00"), &json!([])));
}

#[test]
fn raising_a_mark_does_not_settle_a_grade_that_is_too_high() {
    let course = Course::published();
    course.student("B2").post(&api("/appeals"), json!({"text": "More", "item": "Exam 1"})).expect(201);
    uphold(&course, "70").expect(200);
    assert_eq!(
        (&course.final_line("B2")["grade"], &course.get("/corrections")["singles"][0]["grade"]),
        (&json!("75.13"), &json!("66.00"))
    );
}

#[test]
fn a_second_grader_needs_only_a_link_and_learns_nothing_of_the_first_mark() {
    let course = appealed();
    let files = course.get("/appeals/1")["attachments"].clone();
    let ask = |name| {
        let request = json!({"grader": name, "email": "second@example.org", "attachments": [files[0]["id"]]});
        let case = course.post("/appeals/1/second-grading", request).expect(200).json();
        let link = case["second_grading"]["link"].as_str().unwrap();
        link[link.find("/grades/").unwrap()..].to_owned()
    };
    let (replaced, link, grader) = (ask("Somebody"), ask("Nora"), course.app.stranger());
    assert!(course.app.outbox().iter().any(|(to, _, body)| to == "second@example.org" && body.contains(&link)));
    course.professor("1").get(&api("/appeals/1")).says("Nora").hides(&link);
    course.professor("1").get(&page("/appeals/1")).says("Nora").hides(&link);
    grader.get(&replaced).expect(410);
    grader.get(&format!("{link}0")).expect(404);

    let shown = grader.get(&link).expect(200).says("Exam 1").hides("Eva").hides("eva").hides("deserve").hides("62.00");
    shown.hides(" 50").hides(">50");
    assert!(
        !grader.get(&format!("{link}/{}", files[0]["id"])).expect(200).header("content-disposition").contains("eva")
    );
    grader.get(&format!("{link}/{}", files[1]["id"])).expect(404);
    grader.form(&link, &[("mark", "170"), ("text", "Kept")]).expect(422).says("Kept");
    grader.form(&link, &[("mark", "70"), ("text", "Point 3 holds")]).expect(303);

    course.student("A3").get(&page("/appeals/1")).hides("Nora");
    course.coordinator.get(&page("/appeals/1")).says("Nora gave 70 out of 100");
    uphold(&course, "70").expect(200);
    course.student("A3").get(&page("/appeals/1/resolution")).says("Nora asignó 70").says("Exam 1 pasa de 50 a 70");
    grader.form(&link, &[("mark", "10")]).expect(410);
}

#[test]
fn late_appeals_come_first() {
    let course = appealed();
    course.post("/appeals/1/decision", json!({"outcome": "rejected", "reason": "No"})).expect(200);
    course.student("A2").post(&api("/appeals"), json!({"text": "Mine"})).expect(201);
    course
        .coordinator
        .json("PUT", &api(""), json!({"name": "Physics", "term": "2027-1", "answer_days": 2}))
        .expect(200);
    assert_eq!(course.get("/appeals/2")["answer_by"], "2027-01-17T23:59:59.999Z");

    course.app.advance(3 * 86_400);
    let admin = course.app.admin();
    admin.post(&api("/appeals"), json!({"document": "B3", "text": "On paper"})).expect(201);
    let list = admin.get(&page("/appeals")).text();
    assert!(
        list.find("Luis") < list.find(">Late")
            && list.find(">Late") < list.find("Olga")
            && list.find("Olga") < list.find("Eva")
    );
    admin.get(&page("/office")).says("1 appeal is overdue");
}

#[test]
fn a_paper_appeal_under_a_mistyped_id_is_not_upheld_until_it_finds_its_student() {
    let course = Course::published();
    course.post("/appeals", json!({"document": "A11", "name": "Ana", "text": "No drop"})).expect(201);
    for decision in
        [json!({"outcome": "upheld", "reason": "So"}), json!({"outcome": "upheld", "reason": "So", "grade": "90"})]
    {
        course.post("/appeals/1/decision", decision).expect(409).says("cannot be upheld");
    }
    let reassign = |document| course.coordinator.json("PUT", &api("/appeals/1/student"), json!({"document": document}));
    reassign("A111").expect(422);
    assert_eq!(reassign("a1").expect(200).json()["evidence"]["correct"], "71.00");
    course.post("/appeals", json!({"document": "A2", "name": "Eva", "text": "Mine"})).expect(422).says("Luis");
    course.post("/appeals", json!({"document": "A2", "text": "Mine"})).expect(201);
    reassign("A2").expect(409);
    course.coordinator.json("PUT", &api("/appeals/2/student"), json!({"document": "B3"})).expect(200).says("80.00");
    course.student("A2").get(&api("/appeals/2")).expect(403);
    course.coordinator.get(&page("/codes")).hides("A11<");
    assert_eq!(uphold(&course, "").expect(200).json()["ruling"]["grade"], "71.00");
}

#[test]
fn what_was_written_is_shown_again_when_its_form_has_gone() {
    let course = appealed();
    course.coordinator.json("DELETE", &api("/publication"), json!({})).expect(200);
    course
        .student("A1")
        .form(&page(""), &[("text", "My long story"), ("item", "Lab 1")])
        .expect(409)
        .says("My long story");

    course.post("/appeals/1/decision", json!({"outcome": "rejected", "reason": "No"})).expect(200);
    course
        .professor("1")
        .form(&page("/appeals/1/replies"), &[("text", "My long reply")])
        .expect(409)
        .says("My long reply");
    let late = [("outcome", "upheld"), ("reason", "My long reason")];
    course.coordinator.form(&page("/appeals/1/decision"), &late).expect(409).says("My long reason");
}
