//! Students on a roster sign in by a code or a mailed link.

use ventanilla_rules::ledger::Moment;
use ventanilla_store::jobs;
use ventanilla_store::people::members::{self, Member};
use ventanilla_store::places::Desk;

use crate::accounts::{PASSWORD, colleague, sign_in};
use crate::app::App;
use crate::support::Client;
use crate::support::desks::{FILE, request};

const SIGN_IN: &str = "/seats/round/sign-in";

fn with_roster() -> App {
    let app = App::with_mail();
    app.admin().open_round();
    let member = Member::new("B45781".into(), "Sofía Núñez".into(), Some("sofia@example.org".into()), &()).unwrap();
    let round = app.place(Desk::Seats, "round");
    app.block_on(async {
        let mut tx = app.store.begin().await.unwrap();
        members::put(&mut tx, round, vec![member]).await.unwrap();
        tx.commit().await.unwrap();
    });
    app
}

fn code(app: &App) -> String {
    app.admin().get("/seats/round/codes?q=nunez").between("class=\"access-code\">", "<")
}

fn is_signed_in(client: &Client) -> bool {
    client.get("/").text().contains("Sign out")
}

#[test]
fn a_code_works_however_it_is_typed_until_it_is_replaced() {
    let app = with_roster();
    let (student, first) = (app.stranger(), code(&app));

    student.form(SIGN_IN, &[("document", "B45781"), ("code", "AAAAA-AAAAA")]).expect(422);
    student.form(SIGN_IN, &[("document", "B00000"), ("code", &first)]).expect(422);
    student.form(SIGN_IN, &[("document", " b45.781"), ("code", &first.to_lowercase().replace('-', " "))]).expect(303);
    assert!(is_signed_in(&student));

    app.admin().form("/seats/round/codes", &[("document", "B45781")]).expect(303);
    assert!(!is_signed_in(&student));
    student.form(SIGN_IN, &[("document", "B45781"), ("code", &first)]).expect(422);
    student.form(SIGN_IN, &[("document", "B45781"), ("code", &code(&app))]).expect(303);
}

#[test]
fn guessing_at_a_code_is_limited() {
    let app = with_roster();
    for _ in 0..10 {
        app.stranger().form(SIGN_IN, &[("document", "B45781"), ("code", "guess")]).expect(422);
    }
    app.stranger().form(SIGN_IN, &[("document", "b45781"), ("code", &code(&app))]).expect(429);
}

#[test]
fn a_mailed_link_works_once_and_asking_for_one_does_not_reveal_the_roster() {
    let app = with_roster();
    let ask = |document| app.stranger().form(SIGN_IN, &[("document", document), ("by", "mail")]).location();
    assert_eq!(ask("B45781"), ask("B00000"));

    let [(recipient, _, body)] = &app.outbox()[..] else { panic!("{:?}", app.outbox()) };
    assert_eq!(recipient, "sofia@example.org");
    let link = body.lines().find(|line| line.starts_with("http")).unwrap();

    let (mail_filter, student) = (app.stranger(), app.stranger());
    mail_filter.get(link).expect(200);
    assert_eq!(student.form(link, &[]).location(), "/seats/round");
    assert!(is_signed_in(&student) && !is_signed_in(&mail_filter));
    mail_filter.form(link, &[]).expect(410);
}

#[test]
fn a_sign_in_link_goes_ahead_of_bulk_mail() {
    let app = with_roster();
    let admin = app.admin();
    for _ in 0..3 {
        let mut request = request("1", 400);
        request["email"] = "bulk@example.org".into();
        admin.post(FILE, request).expect(201);
    }
    app.stranger().form(SIGN_IN, &[("document", "B45781"), ("by", "mail")]).expect(303);

    let queue = app.block_on(jobs::due(&app.store, jobs::Channel::Email, Moment(i64::MAX), 10)).unwrap();
    assert_eq!(Vec::from_iter(queue.iter().map(|job| job.kind.as_str())), ["people", "seats", "seats", "seats"]);
}

#[test]
fn a_campus_behind_one_address_gets_in_while_guessing_stays_bounded() {
    let app = App::with(|config| config.anonymous_writes_per_minute = 300.try_into().unwrap());
    app.admin().open_round();
    colleague(&app, "ana@example.org");
    let member = |id: u32| Member::new(id.to_string().into(), String::new(), None, &()).unwrap();
    let round = app.place(Desk::Seats, "round");
    app.block_on(async {
        let mut tx = app.store.begin().await.unwrap();
        members::put(&mut tx, round, (1000..1320).map(member).collect()).await.unwrap();
        tx.commit().await.unwrap();
    });
    let codes = app.admin().get("/api/v1/rounds/round/codes").json();
    let codes: Vec<_> = codes["codes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| ["document", "code"].map(|field| it[field].as_str().unwrap()))
        .collect();
    let enter =
        |document: &str, code: &str| app.stranger().form(SIGN_IN, &[("document", document), ("code", code)]).status;

    assert!(codes.iter().all(|[document, _]| enter(document, "mistyped") == 422));
    assert!(codes.iter().all(|[document, code]| enter(document, code) == 303));
    sign_in(&app.stranger(), "ana@example.org", PASSWORD).expect(303);

    // As after thousands of wrong guesses: one try for each student, and then none for anybody.
    app.database.execute("DELETE FROM attempts WHERE count < 300; UPDATE attempts SET count = 2000");
    let [[first, first_code], [second, second_code]] = [codes[0], codes[1]];
    assert_eq!([enter(first, "guess"), enter(first, first_code), enter(second, second_code)], [429, 429, 303]);
    app.database.execute("UPDATE attempts SET count = 20000 WHERE count > 300");
    assert_eq!(enter(second, second_code), 429);
}

#[test]
fn a_student_stays_in_one_round_while_signing_in_to_another_and_a_code_opens_only_its_own() {
    let app = with_roster();
    app.admin().post("/api/v1/rounds", serde_json::json!({"slug": "other", "name": "Another"})).expect(201);
    let other = app.place(Desk::Seats, "other");
    app.block_on(async {
        let mut tx = app.store.begin().await.unwrap();
        members::put(&mut tx, other, vec![Member::new("B45781".into(), String::new(), None, &()).unwrap()])
            .await
            .unwrap();
        tx.commit().await.unwrap();
    });
    let (student, first) = (app.stranger(), code(&app));
    let second = app.admin().get("/seats/other/codes").between("class=\"access-code\">", "<");
    let places = |client: &Client| client.get("/places").text().matches(">Student<").count();

    student.form(SIGN_IN, &[("document", "B45781"), ("code", &first)]).expect(303);
    assert_eq!(places(&student), 1);
    student.form("/seats/other/sign-in", &[("document", "B45781"), ("code", &first)]).expect(422);
    let both = student.form("/seats/other/sign-in", &[("document", "B45781"), ("code", &second)]).expect(303);
    assert_eq!(places(&student), 2);

    student.form("/sign-out", &[]).expect(303);
    assert_eq!(places(&app.stranger().header("cookie", both.header("set-cookie").split(';').next().unwrap())), 0);
}
