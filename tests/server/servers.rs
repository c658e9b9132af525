//! Two servers on one database, with no sticky routing.

use std::thread;

use serde_json::json;
use ventanilla_store::sql::sql;

use crate::accounts::{PASSWORD, colleague, sign_in};
use crate::app::App;
use crate::support::desks::{CALL, FILE, ISSUE, SERVE, request};
use crate::support::{Database, Process, eventually};

#[test]
fn servers_that_start_together_migrate_once() {
    let database = Database::new();
    let servers = thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| Process::serve(&database, &[]))).map(|thread| thread.join().unwrap())
    });
    for server in servers {
        server.client().get("/readyz").expect(200);
    }
}

#[test]
fn a_session_and_a_sign_out_hold_on_both() {
    let app = App::start();
    let here = colleague(&app, "ana@example.org");
    let there = here.at(&app.twin());

    there.get("/admin").expect(200);
    let session = app.stranger().header("cookie", sign_in(&there, "ana@example.org", PASSWORD).header("set-cookie"));
    session.get("/admin").expect(200);
    there.form("/sign-out", &[]).expect(303);
    session.get("/admin").expect(303);
}

#[test]
fn wrong_passwords_are_counted_together_and_forgotten_with_time() {
    let app = App::start();
    colleague(&app, "ana@example.org");
    let both = [app.stranger(), app.stranger().at(&app.twin())];

    for guesser in both.iter().cycle().take(10) {
        sign_in(guesser, "ana@example.org", "a wrong guess").expect(422);
    }

    for server in &both {
        assert_eq!(sign_in(server, "ana@example.org", PASSWORD).expect(429).header("retry-after"), "900");
    }
    app.advance(901);
    sign_in(&both[0], "ana@example.org", PASSWORD).expect(303);
}

#[test]
fn a_retry_at_the_other_server_gets_the_first_answer() {
    let app = App::start();
    let here = app.admin();
    let there = here.at(&app.twin());
    here.open_round();

    let filed =
        [&here, &there].map(|server| server.key("k").post(FILE, request("1", 400)).expect(201).json()["id"].clone());

    assert_eq!(filed[0], filed[1]);
    there.post(SERVE, json!({})).expect(200);
    here.post(SERVE, json!({})).expect(204);
}

#[test]
fn a_live_page_hears_of_a_write_at_the_other_server() {
    let app = App::start();
    let here = app.admin();
    here.open_branch();
    let number = here.post(ISSUE, json!({"class": "senior"})).expect(201).json()["number"].to_string();
    let mut display = here.at(&app.twin()).live("/line/branch/display/live");
    let before = display.next().unwrap();

    here.post(CALL, json!({})).expect(200);

    assert_ne!(display.until(number.trim_matches('"')), before);
}

#[test]
fn what_falls_due_happens_once() {
    let app = App::start();
    let (here, _) = (app.admin(), app.twin());
    here.open_round();
    here.post(FILE, request("1", 400)).expect(201);
    here.post(SERVE, json!({})).expect(200);
    let head =
        || app.block_on(sql("SELECT last_number, due_at FROM places").one::<(i64, Option<i64>)>(&app.store)).unwrap();
    let (before, _) = head();

    app.advance(3 * 3600);

    eventually("the open request to go back", || head().1.is_none().then_some(()));
    here.post(SERVE, json!({})).expect(200);
    assert_eq!(head().0, before + 2, "one return and one more serving");
    app.assert_sound();
}
