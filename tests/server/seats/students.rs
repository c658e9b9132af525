//! What a student does, with and without a roster.

use serde_json::json;
use ventanilla_store::places::Desk;
use ventanilla_store::privacy;

use super::*;

fn send(client: &Client, document: &str, sum: &str, more: &[(&str, &str)]) -> Reply {
    let fields = [("document", document), ("course", "A"), ("credits", "10"), ("weighted_sum", sum)];
    client.form("/seats/r", &[&fields, more].concat())
}

#[test]
fn a_visitor_files_follows_their_position_live_and_withdraws() {
    let app = App::start();
    let (office, visitor) = (new_round(&app), app.stranger());
    visitor.get("/seats/r").says("Credits include those of the courses");

    let receipt = send(&visitor, "1.020.304", "40,2", &[("reason", "<b>urgente</b>")]).location();
    visitor.get(&receipt).says("4.020").says("1020304").says("b&#62;urgente").hides("<b>");
    let receipt = receipt.split('?').next().unwrap();
    let mut live = visitor.live(&format!("{receipt}/live"));
    live.until("id=\"position\">1<");
    file(&office, "777001", "A", "45");
    file(&office, "777002", "B", "50");
    assert!(!live.until("id=\"position\">2<").contains("777001"));

    visitor.form(receipt, &[("action", "withdraw")]).expect(303);
    live.until("This request was withdrawn.");
    visitor.form(receipt, &[("action", "accept")]).expect(409);
    app.assert_sound();
}

#[test]
fn a_visitor_who_asks_for_another_course_keeps_their_figures_and_sees_the_clashes() {
    let app = App::start();
    let (office, visitor) = (new_round(&app), app.stranger());
    upload(&office, "groups", &format!("{GROUPS}C,Química,1,1,Tue 10:00-12:00"));
    let ask = |client: &Client, document, course| {
        let fields = [("document", document), ("course", course), ("credits", "10"), ("weighted_sum", "40,2")];
        let receipt = client.form("/seats/r", &[&fields[..], &[("name", "Ana Mora")]].concat()).location();
        client.form(receipt.split('?').next().unwrap(), &[("action", "remember")]).expect(303);
        let after = client.get(&receipt).between("href=\"/seats/r?after=", "\"");
        (format!("/seats/r?course=MATH+131&after={after}"), receipt)
    };

    let (first, _) = ask(&visitor, "777001", "B");
    ask(&visitor, "777001", "B");
    let (form, receipt) = ask(&visitor, "777001", "C");
    let filled = visitor.get(&form).says("value=\"777001\"").says("value=\"40.2").says("value=\"Ana Mora");
    assert_eq!(filled.says("group 1 of Química").text().matches("group 1 of Física").count(), 1);

    visitor.get("/seats/r").says("My requests").says("/seats/r/mine/3");

    visitor.form(receipt.split('?').next().unwrap(), &[("action", "withdraw")]).expect(303);
    visitor.get(&form).says("group 1 of Física").hides("group 1 of Química");

    // In another browser, neither the form's address nor the same document reveals anything.
    let other = app.stranger();
    other.get(&form).expect(200).hides("777001").hides("clashes");
    other.get(&ask(&other, "777001", "C").0).says("group 1 of Química").hides("group 1 of Física");
    app.stranger().cookie("ventanilla_receipts", "1-guess").get(&first).expect(200).hides("777001");

    // In this one the plain form stays blank, and a friend's request replaces the receipts.
    visitor.get("/seats/r?course=MATH+131").expect(200).hides("777001").hides("clashes");
    visitor.get(&ask(&visitor, "777002", "C").0).says("777002").hides("group 1 of Física");
    visitor.get(&first).expect(200).hides("777001");
}

#[test]
fn a_refused_form_keeps_what_was_typed_and_one_sent_twice_happens_once() {
    let app = App::start();
    let (office, visitor) = (new_round(&app), app.stranger());

    send(&visitor, "1", "50,5", &[("reason", "mi motivo")]).expect(422).says("from 0 to 50").says("mi motivo");
    let [first, second] = [(); 2].map(|()| send(&visitor, "1", "40", &[("once", "abc")]).location());

    assert_eq!(first, second);
    assert_eq!(office.get(&format!("{API}/requests")).json()["total"], 1);
}

#[test]
fn a_private_link_opens_one_request_until_it_is_replaced() {
    let app = App::start();
    let (office, visitor) = (new_round(&app), app.stranger());
    file(&office, "1", "A", "40");
    file(&office, "2", "A", "40");
    let lost = link(&office, 1);

    visitor.get(&lost.replace("/r/r/1/", "/r/r/2/")).expect(404);
    visitor.form(&lost.replace("/r/r/1/", "/r/r/2/"), &[("action", "withdraw")]).expect(404);
    office.get(&act(&office, 1, "relink", "").location()).says(&link(&office, 1));

    visitor.get(&lost).expect(404);
    visitor.live(&format!("{lost}/live")).until("replaced by a new one");
    visitor.get(&link(&office, 1)).expect(200);
}

#[test]
fn with_no_roster_a_repeat_is_flagged_for_staff_alone() {
    let app = App::start();
    let office = new_round(&app);
    send(&app.stranger(), "b45", "10", &[]).expect(303);
    let genuine = send(&app.stranger(), "B45", "40", &[]).location();

    app.stranger().get(&genuine).hides("repeat").hides("1.000");
    office.get("/seats/r/requests/2").says("The same document has another request");
    assert_eq!(office.get(&format!("{API}/requests?status=flagged")).json()["total"], 2);
}

#[test]
fn with_a_roster_students_sign_in_and_cannot_choose_their_figures_or_file_twice() {
    let app = App::with_mail();
    let office = new_round(&app);
    upload(&office, "roster", ROSTER);
    let (ana, eva) = (app.student(Desk::Seats, "r", "001"), app.student(Desk::Seats, "r", "b03"));

    assert_eq!(send(&app.stranger(), "001", "50", &[]).location(), "/seats/r/sign-in");
    send(&eva, "001", "50", &[]).expect(303);
    send(&eva, "", "", &[]).expect(409).says("You already have a request for this course");

    let filed = request(&office, 1);
    assert_eq!(
        (&filed["document"], &filed["pappi"], &filed["verified"]),
        (&json!("b03"), &json!("3.500"), &json!(true))
    );
    ana.get("/seats/r").says("Ana Peña").hides("Eva").hides("/r/r/1/");
    ana.form("/seats/r/move-up", &[("request", "1")]).expect(404);
    let [(to, _, body)] = &app.outbox()[..] else { panic!("{:?}", app.outbox()) };
    assert!(to == "eva@example.org" && body.contains(&link(&office, 1)), "{body}");
}

#[test]
fn the_window_binds_students_in_the_round_s_time_zone() {
    let app = App::start();
    let office = new_round(&app);
    let settings = |opens, closes| {
        let fields =
            [("name", "R"), ("time_zone", "America/Bogota"), ("filing_opens", opens), ("filing_closes", closes)];
        office.form("/seats/r/settings", &fields)
    };

    settings("2100-03-04T08:00", "2100-03-01T08:00").expect(422).says("must close after it opens");
    settings("2100-03-04T13:00:00Z", "").expect(303);

    app.stranger().get("/seats/r").says("taken from 4 March 2100, 08:00").hides("Send the request");
    send(&app.stranger(), "1", "40", &[]).expect(409);
    file(&office, "1", "A", "40");
}

#[test]
fn the_ledger_names_nobody_and_pages_survive_an_erasure() {
    let app = App::with_mail();
    let office = new_round(&app);
    let more = [("name", "Zoila Vaca"), ("email", "zoila@example.org"), ("reason", "mi secreto")];
    let receipt = send(&app.stranger(), "XY-99", "40", &more).location();
    office.form("/seats/r/office", &[]).expect(303);
    act(&office, 1, "deny", "otro secreto").expect(303);
    app.stranger().get(&receipt).says("otro secreto");
    assert_eq!(app.outbox().iter().filter(|(_, _, body)| body.contains("otro secreto")).count(), 1);

    app.block_on(async {
        let mut tx = app.store.begin().await.unwrap();
        privacy::erase(&mut tx, &["XY-99".into()]).await.unwrap();
        tx.commit().await.unwrap();
    });

    let rest = ventanilla_store::sql::sql("SELECT body FROM events UNION ALL SELECT body FROM details");
    let rest = format!("{:?}", app.block_on(rest.all::<(String,)>(&app.store)).unwrap());
    assert!(["XY-99", "oila", "secreto"].iter().all(|private| !rest.contains(private)), "{rest}");
    for page in [&receipt, "/seats/r/requests/1", "/seats/r/requests"] {
        office.get(page).expect(200).says("Data erased");
    }
    app.assert_sound();
}

#[test]
fn the_last_day_cannot_come_before_the_round_opens() {
    let app = App::start();
    let office = new_round(&app);
    let fields = [("name", "R"), ("time_zone", "UTC"), ("filing_opens", "2100-03-04T08:00")];
    let save = |day: &'static str| office.form("/seats/r/settings", &[&fields[..], &[("last_day", day)]].concat());

    save("2099-03-20").expect(422).says("cannot come before filing opens");
    save("2100-03-04").expect(303);
    let early = json!({"name": "R", "time_zone": "UTC", "filing_opens": "2100-03-04T08:00", "last_day": "2099-03-20"});
    office.json("PUT", &format!("{API}/settings"), early).expect(422);
}

#[test]
fn a_student_sees_the_last_day_and_is_told_that_a_late_request_was_not_taken() {
    let app = App::start();
    let (office, visitor) = (new_round(&app), app.stranger());
    let end = |day: &str| office.form("/seats/r/settings", &[("name", "R"), ("time_zone", "UTC"), ("last_day", day)]);

    end("2100-03-04").expect(303);
    visitor.get("/seats/r").says("The last day is").says("4 March 2100");
    end("2020-03-04").expect(303);
    send(&visitor, "1", "40", &[("once", "abc")]).expect(409).says("was not taken");
    visitor.get("/seats/r").hides("was not taken");
}

#[test]
fn a_last_day_that_has_passed_is_named_to_the_office_and_to_students() {
    let app = App::start();
    let office = new_round(&app);
    let end = |day: &str| office.form("/seats/r/settings", &[("name", "R"), ("time_zone", "UTC"), ("last_day", day)]);

    office.get(&end("2020-03-04").location()).says("The round ended on").says("To reopen it");
    app.stranger().get("/seats/r").says("The last day to file was").hides("00:00");
    office.get(&end("").location()).hides("The round ended on");
}
