//! A later export of the same form, and imported students' way to their result.

use serde_json::json;

use super::{API, apply, link, new_round, preview, request, resend, send, statuses, upload};
use crate::app::App;

const HEADER: &str = "Marca temporal,document,name,course,average,¿Autoriza?\n";
const FIRST: &str =
    "14/12/2026 8:00:00,1,Ana,A,4,Sí\n14/12/2026 8:05:00,2,Luis,A,4,Sí\n14/12/2026 8:10:00,3,Eva,A,4,Sí\n";

#[test]
fn an_answer_that_names_another_course_or_has_gone_is_shown_and_the_office_decides() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "requests", &format!("{HEADER}{FIRST}"));
    let later = format!("{HEADER}14/12/2026 8:00:00,1,Ana,B,4,Sí\n14/12/2026 8:05:00,2,Luis,A,4,No\n");
    let page = preview(&office, "requests", &later)
        .says("no longer has: 2")
        .says("now asks for B")
        .says("¿Autoriza?: Sí → No");
    resend(&office, "requests", &page, &[("gone_listed", "true"), ("withdraw", "3")]).expect(303);
    assert_eq!(statuses(&office), ["pending", "pending", "withdrawn", "pending"]);

    office.post(&format!("{API}/undo"), json!({})).expect(204);
    assert_eq!(
        (statuses(&office), &request(&office, 2)["answers"]["¿Autoriza?"]),
        (["pending"; 3].map(String::from), &json!("Sí"))
    );
    let answer = send(&office, "requests", &later);
    assert_eq!([&answer["gone"], &answer["withdrawn"]], [&json!([1, 3]), &json!([1])]);
    assert_eq!(send(&office, "requests", &format!("{HEADER}15/12/2026 8:00:00,9,Otro,A,4,Sí\n"))["gone"], json!([]));
    app.assert_sound();
}

#[test]
fn a_later_no_takes_back_an_earlier_yes_unless_a_stranger_typed_it() {
    let app = App::start();
    let office = new_round(&app);
    office.form("/seats/r/questions", &[("question0", "¿Autoriza?"), ("options0", "Sí\nNo")]).expect(303);
    upload(&office, "requests", &format!("{HEADER}{FIRST}"));
    office.post(&format!("{API}/requirements"), json!({"column": "¿Autoriza?", "value": ["Sí"]})).expect(204);
    let page = preview(&office, "requests", format!("{HEADER}{FIRST}14/12/2026 9:00:00,1,Ana,A,4,No\n"));
    apply(&office, "requests", &page.says("¿Autoriza?: Sí → No").says("Not eligible")).expect(303);
    app.stranger()
        .form("/seats/r", &[("document", "2"), ("course", "A"), ("pappi", "4"), ("answer0", "No")])
        .expect(303);
    office.form("/seats/r/eligibility", &[("action", "continue")]).expect(303);
    assert_eq!(statuses(&office), ["ineligible", "pending", "pending", "ineligible", "ineligible"]);
    super::act(&office, 4, "withdraw", "").expect(303);
    assert_eq!(request(&office, 1)["status"], "pending");
}

#[test]
fn the_office_can_hand_out_each_imported_request_s_link() {
    let app = App::start();
    let office = new_round(&app);
    upload(&office, "requests", &format!("{HEADER}{FIRST}"));
    app.stranger().form("/seats/r", &[("document", "777"), ("course", "A"), ("pappi", "4")]).expect(303);
    office.get("/seats/r/allocation").says("/seats/r/links");
    office.get("/seats/r/links").says(&link(&office, 3)).says("<svg").hides(&link(&office, 4));
    office.get("/seats/r/links.xlsx").expect(200);
}

#[test]
fn a_request_that_one_export_withdrew_comes_back_with_the_next() {
    let app = App::start();
    let office = new_round(&app);
    let first = format!("{HEADER}{FIRST}");
    for file in [&first, &first.replace("Ana,A", "Ana,B"), &first] {
        upload(&office, "requests", file);
    }
    assert_eq!(statuses(&office), ["pending", "pending", "pending", "withdrawn"]);
    office.post(&format!("{API}/undo"), json!({})).expect(204);
    assert_eq!(statuses(&office), ["withdrawn", "pending", "pending", "pending"]);
    app.assert_sound();
}
