//! Requirements, prerequisites, and what the office may undo or must be warned of.

use super::*;

fn require(office: &Client, column: &str, value: &str) {
    office.form("/seats/r/eligibility", &[("action", "require"), ("column", column), ("value", value)]).expect(303);
}

#[test]
fn an_ineligible_request_says_what_is_missing_and_returns_when_mended_or_waived() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", "course,group,seats,meetings,prerequisites\nA,1,9,,P1\n");
    upload(&office, "roster", "document,pappi,plan\n1,4.5,X\n2,4.4,X\n3,4.3,Y\n4,4.2,X\n5,4.1,X");
    let form = "document,course,Aval\n1,A,No\n2,A,Sí\n3,A,SI\n4,A,Sí\n5,A,Sí";
    upload(&office, "requests", form);
    office.get("/seats/r/allocation").says("have not said whether any is a requirement").hides("have no link");
    require(&office, "Aval", "Sí");
    require(&office, "plan", "X");
    upload(&office, "passed", "document,course\n1,P1\n3,P1\n4,P1\n5,P1");
    upload(&office, "roster", "document,pappi,plan\n1,4.5,X\n2,4.4,X\n3,4.3,Y\n5,4.1,X");

    assert_eq!(statuses(&office), ["ineligible", "ineligible", "ineligible", "ineligible", "pending"]);
    for (id, missing) in [
        (1, "you need “Sí” in “Aval”"),
        (2, "prerequisite P1"),
        (3, "you need “X” in “plan”"),
        (4, "no longer on the roster"),
    ] {
        app.stranger().get(&link(&office, id)).says(missing);
    }

    office.form("/seats/r/requests/1", &[("action", "amend"), ("column", "Aval"), ("value", "Sí")]).expect(303);
    assert_eq!(sorted(&preview(&office, "requests", form.replace("4,A,Sí\n", ""))), [0, 4, 0, 0]);
    act(&office, 2, "waive", "").expect(422);
    act(&office, 2, "waive", "La cursó en intercambio").expect(303);
    assert_eq!([1, 2, 5].map(|id| request(&office, id)["position"].clone()), [1, 2, 3]);
    office.get("/seats/r/history").says("La cursó en intercambio");
    publish(&office);
    assert_eq!(statuses(&office), ["granted", "granted", "ineligible", "ineligible", "granted"]);
    app.assert_sound();
}

#[test]
fn the_office_s_questions_are_asked_required_and_erased() {
    let app = App::start();
    let office = new_round(&app);
    let form = [("question0", "¿Tiene aval?"), ("options0", "Sí\nNo"), ("privacy_notice", "Solo para este trámite.")];
    office.form("/seats/r/questions", &form).expect(303);
    require(&office, "¿Tiene aval?", "Sí");
    let student = app.stranger();
    student.get("/seats/r").says("¿Tiene aval?").says("Solo para este trámite.");

    let file =
        |more: &[(&str, &str)]| student.form("/seats/r", &[&[("document", "7"), ("course", "A")], more].concat());
    file(&[("pappi", "4,25")]).expect(422).says("Choose one of the options");
    file(&[("answer0", "Sí"), ("credits", "16"), ("weighted_sum", "4,2")]).expect(422).says("looks like the average");
    file(&[("answer0", "No"), ("pappi", "4,25")]).expect(303);

    let found = request(&office, 1);
    assert_eq!(
        (&found["status"], &found["pappi"], &found["answers"]),
        (&json!("ineligible"), &json!("4.25"), &json!({"¿Tiene aval?": "No"}))
    );
    office.form("/admin/privacy", &[("document", "7"), ("action", "erase"), ("sure", "true")]).expect(303);
    assert_eq!((&request(&office, 1)["status"], &request(&office, 1)["answers"]), (&json!("withdrawn"), &json!({})));
}

#[test]
fn the_officer_is_warned_of_a_held_request_and_of_the_student_s_own_order() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "groups", GROUPS);
    super::upload_checked(&office, "document,course,groups,pappi\n1,B,,5\n2,MATH 131,1,4\n2,B,,4");
    act(&office, 1, "take", "").expect(303);
    act(&office, 1, "hold", "").expect(422);
    act(&office, 1, "hold", "Falta su certificado").expect(303);
    app.stranger().get(&link(&office, 1)).says("Falta su certificado").says("may go to other people");

    office.get("/seats/r/courses/1/step?top=1").says("request 1, on hold").says("would lose Cálculo");
    act(&office, 3, "take", "").expect(303);
    office
        .get("/seats/r/requests/3")
        .says("request 1, on hold")
        .says("would lose Cálculo")
        .says("most important first");
    act(&office, 3, "grant", "").expect(303);
    act(&office, 1, "release", "").expect(303);
    publish(&office);
    app.stranger().get(&link(&office, 1)).says("had already been given").hides("you were");
}

#[test]
fn a_stranger_s_figures_do_not_overwrite_verified_ones_unseen() {
    let app = App::with_mail();
    let office = new_round(&app);
    let own = json!({"document": "1", "course": "A", "pappi": "4.5", "email": "ana@example.org"});
    office.post(&format!("{API}/requests"), own).expect(201);
    app.stranger().form("/seats/r", &[("document", "1"), ("course", "B"), ("pappi", "2")]).expect(303);

    office.get("/seats/r/requests/2").says("already has other figures");
    office.form("/seats/r/requests/2", &[("action", "confirm"), ("pappi", "2")]).expect(409);
    office.post(&format!("{API}/requests/2/actions"), json!({"action": "confirm", "pappi": "2"})).expect(409);
    assert_eq!(request(&office, 1)["pappi"], "4.5");
    office
        .form("/seats/r/requests/2", &[("action", "confirm"), ("pappi", "2"), ("replace_verified", "true")])
        .expect(303);

    app.stranger().get(&link(&office, 1)).says("from an average of 4.5 to an average of 2");
    assert_eq!(app.outbox().len(), 2);
}

#[test]
fn a_denial_and_an_entered_mark_can_be_undone_and_old_news_is_not_mailed_again() {
    let app = App::with_mail();
    let office = new_round(&app);
    set_seats(&office, "A", 1);
    upload(&office, "requests", "document,email,course,pappi\n1,a@example.org,A,5\n2,b@example.org,A,4");
    act(&office, 1, "take", "").expect(303);
    act(&office, 1, "deny", "Por error").expect(303);
    act(&office, 1, "reopen", "").expect(303);
    publish(&office);
    let mailed = app.outbox().len();
    publish(&office);
    assert_eq!((statuses(&office), app.outbox().len()), (["granted", "unseated"].map(String::from), mailed));

    office.form("/seats/r/registrar", &[("entered", "1")]).expect(303);
    office.get("/seats/r/registrar?status=entered").says("name=\"removed\" value=\"1\"");
    office.form("/seats/r/registrar", &[("removed", "1")]).expect(303);
    assert_eq!(request(&office, 1)["entered"], false);

    let old = link(&office, 2);
    act(&office, 2, "relink", "").expect(303);
    app.stranger().get(&old).expect(404).says("replaced by a new one");
    app.assert_sound();
}

#[test]
fn a_required_question_cannot_be_changed_so_that_nobody_meets_it() {
    let app = App::start();
    let office = new_round(&app);
    let ask =
        |text: &str, options: &str| office.form("/seats/r/questions", &[("question0", text), ("options0", options)]);
    ask("Aval", "Sí\nNo").expect(303);
    require(&office, "Aval", "Sí");

    ask("Permiso del docente", "Sí\nNo").expect(422).says("nobody else could meet it").says("Permiso del docente");
    ask("Aval", "Lo tengo\nNo").expect(422);
    ask("Aval", "Sí\nNo\nEn trámite").expect(303);
}

#[test]
fn the_office_is_told_of_a_requirement_that_its_form_does_not_ask() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "roster", "document,pappi,plan\n1,4.5,X");
    upload(&office, "requests", "document,course,Aval\n1,A,Sí");
    require(&office, "Aval", "Sí");
    require(&office, "plan", "X");

    office.get("/seats/r/eligibility").says("is not asked “Aval”").hides("is not asked “plan”");
    office.form("/seats/r/questions", &[("question0", "Aval"), ("options0", "Sí\nNo")]).expect(303);
    office.get("/seats/r/eligibility").hides("is not asked");
}
