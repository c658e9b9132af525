//! Mail, against a scripted server on loopback that refuses things as real ones do.

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;
use ventanilla_store::jobs;
use ventanilla_store::people::accounts::Role;
use ventanilla_web::{OAuthSettings, Smtp};

use crate::app::App;
use crate::support::desks::{FILE, request};
use crate::support::eventually;
use crate::support::smtp::{Script, Shared, converse, listen};

fn start(refusal: Option<(&'static str, &'static str)>, configure: impl FnOnce(Smtp) -> Smtp) -> (App, Shared) {
    let script = Arc::new(Mutex::new(Script { refusal, ..Script::default() }));
    let own = script.clone();
    let url = format!("smtp://office:secret@{}", listen(move |stream| converse(&stream, &own)));
    (App::with(|config| config.smtp = Some(configure(Smtp::new(&url, "office@example.org").unwrap()))), script)
}

/// Queues three letters in one commit.
fn invite_three(app: &App) {
    let admin = app.admin();
    admin.open_round();
    let table = b"name,email\nAna,ana@example.org\nEva,eva@example.org\nLuis,luis@example.org\n";
    admin.upload_and_confirm("/seats/round/team/table", &[], &[("file", "team.csv", table)]).expect(200);
}

fn await_empty_queue(app: &App) {
    eventually("an empty queue", || {
        (app.block_on(jobs::waiting(&app.store, jobs::Channel::Email)).unwrap() == 0).then_some(())
    });
}

#[test]
fn only_a_refused_recipient_loses_a_letter_and_the_connection_is_reused() {
    let (app, script) = start(Some(("RCPT TO:<eva", "550 5.1.1 <eva@example.org>: User unknown")), |smtp| smtp);
    invite_three(&app);
    await_empty_queue(&app);

    let script = script.lock().unwrap();
    assert_eq!((script.taken, script.connections), (2, 1));
    assert!(script.heard.contains(&"MIME-Version: 1.0".to_owned()) && script.heard[0] == "EHLO example.org");
}

#[test]
fn the_office_sees_a_letter_that_was_not_delivered_and_can_send_it_again() {
    let (app, script) = start(Some(("RCPT TO:<eva", "550 Unknown user")), |smtp| smtp);
    invite_three(&app);
    await_empty_queue(&app);
    let officer = app.staff(Role::Officer, "round");

    officer.get("/seats/round/team").says("1 letter was not delivered");
    let page = officer.get("/seats/round/mail").says("eva@example.org").says("does not exist").hides("ana@");
    script.lock().unwrap().refusal = None;
    officer.form("/seats/round/mail", &[("letter", &page.between("name=\"letter\" value=\"", "\""))]).expect(303);

    await_empty_queue(&app);
    assert_eq!(script.lock().unwrap().taken, 3);
    officer.get("/seats/round/team").hides("not delivered");
}

#[test]
fn a_server_that_refuses_everything_is_left_alone_and_its_letters_are_kept_five_days() {
    for (command, attempts) in [("AUTH", 1), ("RCPT", 5)] {
        let (app, script) = start(Some((command, "550 Delivery is not allowed to this address")), |smtp| smtp);
        let admin = app.admin();
        admin.open_round();
        let rows: String = (0..9).map(|number| format!("P{number},p{number}@example.org\n")).collect();
        admin.upload_and_confirm(
            "/seats/round/team/table",
            &[],
            &[("file", "t.csv", format!("name,email\n{rows}").as_bytes())],
        );
        let refused = || script.lock().unwrap().heard.iter().filter(|line| line.starts_with(command)).count();

        eventually("a pause", || admin.get("/seats/round/team").text().contains("9 letters were not").then_some(()));
        assert_eq!(refused(), attempts);

        app.advance(4 * 86_400);
        eventually("another try", || (refused() == 2 * attempts).then_some(()));
        assert_eq!(app.database.count("jobs"), 9);
        app.advance(86_400 + 3600);
        eventually("giving up", || (app.database.count("undelivered") == 9).then_some(()));
    }
}

#[test]
fn a_pause_that_began_under_a_wrong_clock_ends_with_it() {
    let (app, script) = start(Some(("RCPT", "452 Mailbox full")), |smtp| smtp);
    let admin = app.admin();
    admin.open_round();
    let rows: String = (0..6).map(|number| format!("P{number},p{number}@example.org\n")).collect();
    admin.upload_and_confirm(
        "/seats/round/team/table",
        &[],
        &[("file", "t.csv", format!("name,email\n{rows}").as_bytes())],
    );
    eventually("a pause", || admin.get("/seats/round/mail").text().contains("p0@example.org").then_some(()));

    let refused = || script.lock().unwrap().heard.iter().filter(|line| line.starts_with("RCPT")).count();
    eventually("five refusals", || (refused() >= 5).then_some(()));
    app.advance(7200);
    eventually("five more", || (refused() >= 10).then_some(()));

    script.lock().unwrap().refusal = None;
    app.advance(-7100);
    eventually("every letter", || (script.lock().unwrap().taken == 6).then_some(()));
}

#[test]
fn a_requirement_that_is_edited_again_and_again_sends_one_letter() {
    let (app, script) = start(None, |smtp| smtp);
    let admin = app.admin();
    admin.open_round();
    let mut filing = request("1", 400);
    (filing["email"], filing["answers"]) = ("ana@example.org".into(), json!({"aval": "no"}));
    admin.post(FILE, filing).expect(201);
    await_empty_queue(&app);

    for value in ["sí", "si", "Sí, firmado"] {
        admin.post("/api/v1/rounds/round/requirements", json!({"column": "aval", "value": [value]})).expect(204);
    }
    app.advance(3600);
    await_empty_queue(&app);

    assert_eq!(script.lock().unwrap().taken, 2, "the receipt, and what the request lacks");
}

#[test]
fn any_other_refusal_keeps_the_mail_and_is_shown_until_it_is_retried() {
    let refusals = [
        ("AUTH", "550 5.7.0 Access denied", "refused the sign-in. The server answered 550"),
        ("MAIL", "553 5.1.8 Unknown domain", "refused the sender. The server answered 553"),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", "The server answered 553"),
        ("RCPT", "550 Relay not permitted", "The server answered 550"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", "refused the message. The server answered 550"),
    ];
    let check = |(command, refusal, shown)| {
        let (app, script) = start(Some((command, refusal)), |smtp| smtp);
        invite_three(&app);
        let admin = app.admin();
        eventually("three held", || admin.get("/admin/mail").text().contains("Letters held: 3").then_some(()));
        admin.get("/admin/mail").says(shown);
        admin.form("/admin/mail/test", &[("email", "it@example.org")]).expect(409).says(shown);

        script.lock().unwrap().refusal = None;
        admin.form("/admin/mail/retry", &[]).expect(303);
        await_empty_queue(&app);
        admin.form("/admin/mail/test", &[("email", "it@example.org")]).expect(303);
        assert_eq!(script.lock().unwrap().taken, 4);
    };
    thread::scope(|scope| refusals.into_iter().for_each(|refusal| _ = scope.spawn(move || check(refusal))));
}

#[test]
fn a_token_is_kept_until_it_is_refused_and_then_refreshed() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let own = asked.clone();
    let provider = listen(move |mut stream| {
        let mut reader = BufReader::new(&stream);
        let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap();
        let mut form = String::new();
        reader.take(length).read_to_string(&mut form).unwrap();
        own.lock().unwrap().push(form);
        let json = r#"{"access_token": "t", "expires_in": 3600, "refresh_token": "second"}"#;
        write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{json}", json.len()).unwrap();
    });
    let settings = OAuthSettings {
        token_url: format!("http://{provider}/token"),
        client_id: "id".into(),
        client_secret: "secret".into(),
        refresh_token: Some("first".into()),
        scope: None,
    };
    let (app, script) = start(None, |smtp| smtp.with_oauth(settings).unwrap());
    let test = || app.admin().form("/admin/mail/test", &[("email", "it@example.org")]).status;

    assert_eq!([test(), test()], [303, 303]);
    script.lock().unwrap().refusal = Some(("AUTH", "535 5.7.3 Expired"));
    assert_eq!(test(), 409);
    script.lock().unwrap().refusal = None;
    assert_eq!(test(), 303);

    let asked = asked.lock().unwrap();
    assert!(
        asked.len() == 2 && asked[0].ends_with("refresh_token=first") && asked[1].ends_with("=second"),
        "{asked:?}"
    );
    // In Base64: the user `office` and the bearer token `t`.
    assert!(script.lock().unwrap().heard.contains(&"AUTH XOAUTH2 dXNlcj1vZmZpY2UBYXV0aD1CZWFyZXIgdAEB".to_owned()));
}

#[test]
fn a_password_that_would_leave_the_machine_unencrypted_is_refused() {
    let is_refused = |url| Smtp::new(url, "office@example.org").is_err();

    assert!(is_refused("smtp://a:b@mail.example.org"));
    let safe = [
        "smtp://mail.example.org",
        "smtps://a:b@mail.example.org",
        "smtp://a:b@mail.example.org?tls=required",
        "smtp://a:b@127.0.0.1",
    ];
    assert!(!safe.into_iter().any(is_refused));
}
