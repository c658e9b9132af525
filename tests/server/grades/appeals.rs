//! From publication to a resolution.

use std::thread;

use serde_json::json;

use super::{Course, GROUP_1, GROUP_2, POLICY, api, hand_in, page};

#[test]
fn a_student_sees_only_their_own_grade_and_only_once_it_is_published() {
    let course = Course::handed_in();
    course.student("A1").get(&page("")).expect(200).says("not been published").hides("64.00");
    course.student("A1").get(&api("/audits/mine")).expect(404);
    course.student("A1").post(&api("/appeals"), json!({"text": "Early"})).expect(409);

    let course = Course::published();
    course
        .student("A1")
        .get(&page(""))
        .expect(200)
        .says("64.00")
        .says("your marks give 71.00")
        .hides("Luis")
        .hides("82.00");
    assert_eq!(course.student("A2").get(&api("/audits/mine")).json()["working"]["correct"], "82.00");
    let told: Vec<_> = course.app.outbox().into_iter().map(|(to, ..)| to).collect();
    assert_eq!(told, ["ana@example.org", "raul@example.org"]);
}

#[test]
fn an_appeal_arrives_with_its_evidence_and_ends_in_a_resolution() {
    let course = Course::published();
    let (ana, professor) = (course.student("A1"), course.professor("1"));
    let filed = ana.post(&api("/appeals"), json!({"text": "<i>My lowest lab</i>"})).expect(201).json();
    let evidence = ["reported", "correct", "cause", "treatment"].map(|field| &filed["evidence"][field]);
    assert_eq!(evidence, ["64.00", "71.00", "no-drop", "differently"]);
    ana.post(&api("/appeals"), json!({"text": "Again"})).expect(409);

    professor.form(&page("/appeals/1/replies"), &[("text", "A formula was overwritten")]).expect(303);
    course.coordinator.form(&page("/appeals/1/decision"), &[("outcome", "upheld"), ("reason", " ")]).expect(422);
    course
        .coordinator
        .form(&page("/appeals/1/decision"), &[("outcome", "upheld"), ("reason", "The drop applies")])
        .expect(303);
    professor.post(&api("/appeals/1/replies"), json!({"text": "Late"})).expect(409);

    let resolution = ana.get(&page("/appeals/1/resolution")).expect(200).hides("<i>");
    resolution.says("cambia de 64,00 a 71,00").says("The drop applies").says("A formula was overwritten");
    assert_eq!(ana.get(&api("/audits/mine")).json()["grade"], "71.00");
    let history = &course.get("/appeals/1")["history"];
    assert_eq!([0, 1, 2].map(|at| &history[at]["kind"]), ["filed", "replied", "upheld"]);
    professor.get(&page("/corrections/1")).expect(200).says("71,00");

    let letters = course.app.outbox();
    assert!(letters.iter().any(|(to, _, body)| to == "ana@example.org" && body.contains("fue aceptado")));
    assert!(letters.iter().any(|(_, subject, body)| subject.starts_with("Reclamo 1") && body.contains("/appeals/1")));
}

#[test]
fn nobody_else_sees_or_answers_an_appeal() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "Mine", "document": "A2"})).expect(201).says("\"A1\"");
    course.coordinator.post(&api("/appeals/1/decision"), json!({"outcome": "upheld", "reason": "Yes"})).expect(200);

    for other in [course.student("A2"), course.professor("2")] {
        assert_eq!(other.get(&api("/appeals")).json()["appeals"], json!([]));
        for path in [api("/appeals/1"), page("/appeals/1"), page("/appeals/1/resolution"), api("/corrections/1")] {
            other.get(&path).expect(403);
        }
        other.post(&api("/appeals/1/replies"), json!({"text": "Me too"})).expect(403);
    }
}

#[test]
fn after_the_deadline_only_paper_is_taken() {
    let course = Course::published();
    course.app.advance(3601);

    course.student("A1").form(&page(""), &[("text", "My long story")]).expect(409).says("My long story");
    let entered =
        course.coordinator.post(&api("/appeals"), json!({"document": "a1", "text": "By hand"})).expect(201).json();
    assert_eq!(
        [&entered["document"], &entered["group"], &entered["history"][0]["kind"]],
        ["A1", "1", "filed-on-paper"]
    );
}

#[test]
fn an_appeal_may_come_before_the_gradebook() {
    let course = Course::empty();
    course.coordinator.form(&page("/appeals"), &[("document", "a1"), ("name", "Ana"), ("text", "Unfair")]).expect(303);
    course.coordinator.get(&page("/appeals/1")).expect(200).says("The evidence appears here");
    course.coordinator.get(&page("/appeals")).expect(200).says("waiting for the gradebook");

    hand_in(&course.professor("1"), "notas.csv", GROUP_1).expect(201);
    assert_eq!(course.professor("1").get(&api("/appeals/1")).expect(200).json()["evidence"]["cause"], "no-drop");
    assert!(course.student("a1").get(&api("/appeals/1")).expect(200).json()["evidence"].is_null());
}

#[test]
fn a_mark_altered_after_an_appeal_shows_in_it() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "No drop"})).expect(201);
    hand_in(&course.professor("1"), "grupo1.csv", &GROUP_1.replace("20,70,75", "20,35,75")).expect(201);

    let case = course.get("/appeals/1");
    assert_eq!([&case["evidence"]["correct"], &case["later_evidence"]["correct"]], ["71.00", "64.00"]);
    course.student("A1").get(&page("/appeals/1")).says("Lab 2 changed from 70 to 35");
    let decide = |decision| course.coordinator.post(&api("/appeals/1/decision"), decision);
    decide(json!({"outcome": "upheld", "reason": "From a stale page", "audit": 1})).expect(409);
    let decided = decide(json!({"outcome": "upheld", "reason": "The first mark stands", "grade": "71"})).expect(200);
    assert_eq!(decided.json()["ruling"]["grade"], "71.00");
}

#[test]
fn an_appeal_never_lowers_a_grade() {
    let course = Course::published();
    course.student("B2").post(&api("/appeals"), json!({"text": "I deserve more"})).expect(201);
    let uphold = |grade| {
        course
            .coordinator
            .post(&api("/appeals/1/decision"), json!({"outcome": "upheld", "reason": "Noted", "grade": grade}))
    };
    uphold("60").expect(422).says("never lowers");
    uphold("101").expect(422).says("from 0 to 100");
    assert!(uphold("").expect(200).json()["ruling"]["grade"].is_null());
    course.student("B2").get(&page("/appeals/1/resolution")).says("se mantiene en 75,13");
}

#[test]
fn an_appeal_is_decided_once() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "No drop"})).expect(201);
    let decide = |key: &str, outcome| {
        course
            .coordinator
            .key(key)
            .post(&api("/appeals/1/decision"), json!({"outcome": outcome, "reason": "So"}))
            .status
    };
    let [upheld, rejected] = thread::scope(|scope| {
        ["upheld", "rejected"].map(|outcome| scope.spawn(move || decide(outcome, outcome))).map(|it| it.join().unwrap())
    });

    assert_eq!([upheld.min(rejected), upheld.max(rejected)], [200, 409]);
    assert_eq!([decide("upheld", "upheld"), decide("rejected", "rejected")], [upheld, rejected]);
    assert_eq!(course.get("/appeals/1")["history"].as_array().unwrap().len(), 2);
}

#[test]
fn a_list_gives_students_the_email_for_their_sign_in_link() {
    let course = Course::handed_in();
    let upload =
        |list: &str| course.coordinator.upload(&api("/roster"), &[], &[("file", "lista.csv", list.as_bytes())]);
    upload("Carné,Correo\nA2,not an address\n").expect(422).says("cell B2");
    upload("Carné,Correo\na2,luis@example.org\n").expect(200);
    // A gradebook does not replace an email that is on file.
    hand_in(&course.professor("1"), "grupo1.csv", &GROUP_1.replace("Luis,", "Luis,other@example.org")).expect(201);

    course.app.stranger().form(&page("/sign-in"), &[("document", "A2"), ("by", "mail")]).expect(303);
    assert_eq!(course.app.outbox()[0].0, "luis@example.org");
}

#[test]
fn an_appeal_follows_its_student_to_another_group() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "No drop"})).expect(201);
    let decide = |decision| course.coordinator.post(&api("/appeals/1/decision"), decision);

    hand_in(&course.coordinator, "grupo1.csv", GROUP_1.split_once('\n').unwrap().1).expect(201);
    course.coordinator.post(&api("/left-out"), json!({"documents": ["A1"], "action": "remove"})).expect(200);
    decide(json!({"outcome": "upheld", "reason": "Yes"})).expect(409).says("no longer in any current gradebook");
    decide(json!({"outcome": "upheld", "reason": "Yes", "without_evidence": true})).expect(409);
    course.coordinator.get(&page("/appeals/1")).says("Reject the appeal without evidence");

    hand_in(&course.professor("2"), "grupo2.csv", &format!("{GROUP_2}A1,Ana,,20,70,75,80,70.00\n")).expect(201);
    course.professor("1").get(&api("/appeals/1")).expect(403);
    let seen = course.professor("2").get(&page("/appeals/1")).expect(200);
    seen.says("moved from group 1 to group 2").says("Exam 1 changed from 70 to 80");
    assert_eq!(decide(json!({"outcome": "upheld", "reason": "Yes"})).expect(200).json()["ruling"]["grade"], "77.00");
}

#[test]
fn an_appeal_is_not_decided_while_the_policy_does_not_fit_its_sheet() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "No drop"})).expect(201);
    let set_policy = |toml: &str| course.coordinator.json("PUT", &api("/policy"), json!({"toml": toml})).expect(200);
    let decision = json!({"outcome": "upheld", "reason": "Yes", "without_evidence": true});

    set_policy(&POLICY.replace("weight = 60", "weight = 60, max = 5"));
    course.coordinator.get(&page("/appeals/1")).says("does not fit the current policy");
    course.coordinator.post(&api("/appeals/1/decision"), decision.clone()).expect(409).says("does not fit");
    set_policy(POLICY);
    course.coordinator.post(&api("/appeals/1/decision"), decision).expect(200);
}

#[test]
fn a_resolution_states_the_grade_that_was_appealed_and_every_change_since() {
    let course = Course::published();
    let eva = course.student("A3");
    eva.post(&api("/appeals"), json!({"text": "My exam"})).expect(201);
    hand_in(&course.professor("1"), "grupo1.csv", &GROUP_1.replace("99,50,62.00", "99,40,56.00")).expect(201);
    course.coordinator.get(&page("/appeals/1")).says("had 62.00 when they appealed");
    course.coordinator.post(&api("/appeals/1/decision"), json!({"outcome": "upheld", "reason": "So"})).expect(200);
    hand_in(&course.professor("1"), "grupo1.csv", &GROUP_1.replace("99,50,62.00", "99,60,68.00")).expect(201);

    let own = eva.get(&page("")).expect(200).says("the grade was 62.00").says("from 50 to 40");
    own.says("version 2 of the gradebook it became 56.00").says("it became 68.00");
    let resolution = eva.get(&page("/appeals/1/resolution")).expect(200).hides("se mantiene").says("la nota era 62,00");
    resolution.says("versión 2 del registro pasó a 56,00").says("de 50 a 40").says("it became 68.00");
    let history = &course.get("/appeals/1")["grade_history"];
    assert_eq!([0, 1, 2].map(|at| &history[at]["grade"]), ["62.00", "56.00", "68.00"]);
}

#[test]
fn a_resolution_states_no_guess_and_says_when_its_correction_was_voided() {
    let course = Course::published();
    course.student("A1").post(&api("/appeals"), json!({"text": "Mine"})).expect(201);
    course.coordinator.post(&api("/appeals/1/decision"), json!({"outcome": "upheld", "reason": "So"})).expect(200);
    course.coordinator.post(&api("/corrections/1/void"), json!({"reason": "Another student"})).expect(200);

    let shown =
        course.student("A1").get(&page("/appeals/1/resolution")).says("Another student").says("it became 64.00");
    let paper = shown.between("<article", "</article>");
    assert!(paper.contains("Void") && !paper.contains("Compatible"));
}

#[test]
fn a_mistyped_id_on_paper_opens_no_appeal() {
    let course = Course::handed_in();
    let enter = |document| course.coordinator.form(&page("/appeals"), &[("document", document), ("text", "By hand")]);
    enter("A11").expect(422).says("Nobody in the course").says("By hand");
    enter("a1").expect(303);
}

#[test]
fn moving_the_deadline_is_not_announced_as_publishing() {
    let course = Course::published();
    let fields = [("action", "move"), ("appeals_until", "2027-02-01T10:00")];
    assert!(course.coordinator.form(&page("/publication"), &fields).expect(303).header("location").ends_with("=saved"));
}

#[test]
fn the_page_publishes_no_empty_course_and_takes_no_past_deadline() {
    let (path, empty) = (page("/publication"), Course::empty());
    empty.coordinator.form(&path, &[("appeals_until", "2027-02-01T10:00")]).expect(409).says("no grades to publish");

    let fields = [("action", "move"), ("appeals_until", "2026-02-01T10:00")];
    Course::published().coordinator.form(&path, &fields).expect(422).says("has already passed");
}
