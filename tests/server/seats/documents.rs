//! Documents, answers given again, and the office's own notes.

use serde_json::json;
use ventanilla_app::model::Role;

use super::{API, act, link, new_round, request, statuses, upload};
use crate::app::App;
use crate::support::Client;

const PDF: &[u8] = b"%PDF-1.4 signed";

fn ask(office: &Client, questions: &[(&str, &str)]) {
    office.form("/seats/r/questions", questions).expect(303);
}

#[test]
fn a_required_document_counts_once_an_officer_accepts_it() {
    let app = App::with_mail();
    let office = new_round(&app);
    ask(&office, &[("question0", "Carta del docente"), ("kind0", "required-document")]);
    let (student, large) = (app.stranger(), [PDF, &[0; 200_000]].concat());
    let fields = [("document", "1"), ("course", "A"), ("pappi", "4"), ("email", "ana@example.org")];
    student.upload("/seats/r", &fields, &[("answer0", "carta.exe", b"MZ")]).expect(422);
    let page = student.upload("/seats/r", &fields, &[("answer0", "carta.pdf", &large)]).location();
    let page = page.split('?').next().unwrap();
    assert_eq!(statuses(&office), ["ineligible"]);
    office.get("/seats/r/office").says("Review the documents");
    let file = office.get("/seats/r/requests/1").between("/requests/1/documents/", "\"");
    office.get(&format!("/seats/r/requests/1/documents/{file}")).says("%PDF");
    student.get(&format!("{page}/documents/{file}")).expect(200);
    student.get(&format!("/seats/r/r/1/wrong/documents/{file}")).expect(404);

    let review = |action, reason| {
        office.form("/seats/r/requests/1", &[("action", action), ("column", "Carta del docente"), ("reason", reason)])
    };
    review("reject_document", "").expect(422);
    review("reject_document", "It has no signature").expect(303);
    assert!(app.outbox().iter().any(|(.., body)| body.contains("It has no signature")));
    student.get(page).says("It has no signature");
    let supply = || {
        student.upload(
            &format!("{page}/supply"),
            &[("question", "Carta del docente"), ("field", "f")],
            &[("f", "otra.pdf", PDF)],
        )
    };
    supply().expect(303);
    office.get("/seats/r/requests/1").says("otra.pdf").hides("carta.pdf");
    review("accept_document", "").expect(303);
    assert_eq!(statuses(&office), ["pending"]);
    supply().expect(409);

    office.form("/seats/r/questions", &[("question0", "Carta"), ("kind0", "required-document")]).expect(422);
    assert_eq!(app.database.count("attachments"), 1);
    office.form("/admin/privacy", &[("document", "1"), ("action", "erase"), ("sure", "true")]).expect(303);
    assert_eq!(app.database.count("attachments"), 0);
}

#[test]
fn a_student_may_answer_the_round_s_question_again_and_no_other_column() {
    let app = App::start();
    let office = new_round(&app);
    ask(&office, &[("question0", "¿Autoriza?"), ("options0", "Sí, autorizo\r\nNo; gracias")]);
    app.stranger().get("/seats/r").says("value=\"Sí, autorizo\"");
    upload(&office, "requests", "document;course;average;¿Autoriza?;Paz y salvo\n1;A;4;No;No\n");
    for (column, value) in [("¿Autoriza?", "Sí, autorizo"), ("Paz y salvo", "Sí")] {
        office.post(&format!("{API}/requirements"), json!({"column": column, "value": [value]})).expect(204);
    }
    let page = link(&office, 1);
    let answer = |question, value| {
        app.stranger()
            .form(&format!("{page}/supply"), &[("question", question), ("field", "answer0"), ("answer0", value)])
    };
    answer("Paz y salvo", "Sí").expect(409);
    answer("¿Autoriza?", "Sí").expect(422);
    answer("¿Autoriza?", "Sí, autorizo").expect(303);
    assert_eq!(request(&office, 1)["lacks"].as_array().unwrap().len(), 1);
    app.stranger().get(&page).says("Another supporting document");
    app.stranger().upload(&format!("{page}/supply"), &[("field", "f")], &[("f", "paz.pdf", PDF)]).expect(303);
    assert_eq!(office.get(&format!("{API}/requests?status=documents")).json()["total"], 1);
}

#[test]
fn a_note_is_for_the_office_and_a_held_student_is_told_when_they_are_back_in_line() {
    let app = App::with_mail();
    let office = new_round(&app);
    upload(&office, "requests", "document,course,average,email\n1,A,4,ana@example.org\n");
    act(&office, 1, "note", "Called her adviser").expect(303);
    app.staff(Role::Officer, "r").get("/seats/r/requests/1").says("Called her adviser");
    app.stranger().get(&link(&office, 1)).hides("adviser");

    act(&office, 1, "take", "").expect(303);
    act(&office, 1, "hold", "Bring your card").expect(303);
    assert!(app.outbox().last().is_some_and(|(.., body)| body.contains("Bring your card")));
    act(&office, 1, "release", "").expect(303);
    assert!(app.outbox().last().is_some_and(|(.., body)| body.contains("Su solicitud está en la fila")));
}
