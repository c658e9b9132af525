//! What all routes have in common: refusals, idempotency, languages, headers and limits.

use std::thread;

use serde_json::json;

use crate::access::assert_snapshot;
use crate::app::App;
use crate::support::desks::{FILE, SERVE, request};

#[test]
fn the_openapi_document_is_the_published_one() {
    assert_snapshot(
        "../../docs/openapi.json",
        &(App::start().stranger().get("/api/openapi.json").expect(200).text() + "\n"),
    );
}

#[test]
fn an_answer_that_leaves_the_body_unread_says_that_the_connection_closes() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();

    assert_eq!(app.stranger().post(FILE, request("1", 400)).expect(401).header("connection"), "close");
    for reply in [admin.post(FILE, request("1", 400)), admin.post(FILE, json!({})), admin.get("/nowhere")] {
        assert!(!reply.headers.contains_key("connection"), "{}", reply.status);
    }
}

#[test]
fn without_a_good_token_the_answer_is_401_before_anything_is_parsed_or_looked_up() {
    let app = App::start();
    for client in [app.stranger(), app.stranger().token("made-up")] {
        for path in ["/api/v1/rounds", FILE, SERVE, "/api/v1/branches/none/counters/x/next"] {
            let reply = client.send("POST", path, "application/json", b"{not json".to_vec()).unwrap().expect(401);
            assert_eq!(reply.header("content-type"), "application/problem+json");
            assert_eq!((reply.header("www-authenticate"), &reply.json()["status"]), ("Bearer", &json!(401)));
        }
    }
}

#[test]
fn a_refusal_is_a_problem_document_that_names_the_field() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let fault = |path, body| admin.post(path, body).expect(422).json()["errors"][0]["place"].clone();
    let mut float = request("1", 400);
    float["weighted_sum"] = json!(40.2);

    assert_eq!(fault("/api/v1/rounds", json!({"slug": "x"})), "name");
    assert_eq!(fault("/api/v1/rounds", json!({"slug": "../x", "name": "X"})), "slug");
    assert_eq!(fault(FILE, float), "weighted_sum");
    admin.send("POST", FILE, "application/json", b"{\"document\": ".to_vec()).unwrap().expect(400).says("column 13");
    admin.post("/api/v1/rounds", json!({"slug": "round", "name": "Again"})).expect(409);
    admin.post("/api/v1/rounds/none/next", json!({})).expect(404).says("\"title\":\"Not Found\"");
    admin.header("accept-language", "es").get("/api/v1/nothing").expect(404).says("No hay nada");
    assert_eq!(admin.get(SERVE).expect(405).header("allow"), "POST");
}

#[test]
fn a_write_under_one_key_happens_once_even_when_sent_many_times_at_once() {
    let app = App::start();
    let program = app.admin().key("one");

    let answers: Vec<_> = thread::scope(|scope| {
        let both = || (program.open_round().json(), program.post(FILE, request("1", 400)).expect(201).json());
        [(); 8].map(|()| scope.spawn(both)).map(|thread| thread.join().unwrap()).into()
    });

    assert!(answers.iter().all(|answer| answer.0["slug"] == "round" && answer.1["id"] == answers[0].1["id"]));
    program.post(FILE, request("2", 400)).expect(422).says("different body");
    for _ in 0..2 {
        assert_eq!(program.post(SERVE, json!({})).expect(200).json()["document"], "1");
    }
    program.key("another").post(SERVE, json!({})).expect(204);
    app.admin().key("one").post(SERVE, json!({})).expect(204);
}

#[test]
fn the_language_follows_the_browser_until_the_person_switches() {
    let app = App::start();
    for (accepted, lang) in [("es-CR,en;q=0.8", "es"), ("fr, en-GB;q=0.9, es;q=0.5", "en"), ("en;q=0, de", "es")] {
        app.stranger().header("accept-language", accepted).get("/").says(&format!("<html lang=\"{lang}\">"));
    }
    let browser = app.stranger();
    browser.get("/sign-in?next=x").says("href=\"/sign-in?next=x&#38;lang=es\"");
    browser.get("/sign-in?lang=es").says("Contraseña");
    browser.get("/sign-in").says("Contraseña");
}

#[test]
fn pages_have_a_strict_policy_and_other_sites_cannot_post_to_them() {
    let app = App::start();
    let admin = app.admin();
    let policy = admin.get("/admin").header("content-security-policy").to_owned();
    assert!(policy.starts_with("default-src 'self'") && !policy.contains("unsafe"), "{policy}");

    for (header, value) in [("origin", "https://example.org"), ("sec-fetch-site", "cross-site")] {
        admin.header(header, value).form("/sign-out", &[]).expect(403).says("another site");
    }
    admin.header("origin", &app.url).form("/sign-out", &[]).expect(303);
}

#[test]
fn strangers_are_limited_in_rate_and_size_and_staff_are_not() {
    let app = App::with(|config| config.anonymous_writes_per_minute = 2.try_into().unwrap());
    let (stranger, admin) = (app.stranger(), app.admin());
    admin.open_round();

    stranger.form("/forgot-password", &[("email", &"a".repeat(22_000))]).expect(413);
    stranger.form("/sign-out", &[]).expect(303);
    let refusal = stranger.header("x-forwarded-for", "192.0.2.1").form("/sign-out", &[]).expect(429);

    assert!(refusal.header("retry-after").parse::<u32>().unwrap() > 0);
    for document in 0..10 {
        admin.post(FILE, request(&document.to_string(), 400)).expect(201);
    }
}

#[test]
fn a_desk_that_is_turned_off_is_gone_and_comes_back_whole() {
    let app = App::start();
    let admin = app.admin();
    admin.open_round();
    let use_only = |desk| {
        admin.form("/admin", &[("name", "U"), ("time_zone", "UTC"), ("language", "es"), (desk, "true")]).expect(303)
    };

    use_only("line");
    admin.get("/").hides("A round").hides("New round").says("New branch");
    admin.post(SERVE, json!({})).expect(404);

    use_only("seats");
    admin.get("/").says("A round");
}
