//! The screens, as plain forms with no script.

use serde_json::json;
use ventanilla_store::people::accounts::Role;

use super::Branch;
use crate::app::App;

/// Open all day, with tickets 1 to 5 waiting, and the private link of ticket 5.
fn busy_branch() -> (Branch, String) {
    let branch = Branch::open(json!({"closes": "20:00"}));
    let last = (0..5).map(|_| branch.ticket("ordinary")).last().unwrap();
    (branch, last["link"].as_str().unwrap().to_owned())
}

#[test]
fn a_holder_steps_out_by_phone_is_passed_over_and_comes_back() {
    let (branch, link) = busy_branch();
    let phone = branch.app.stranger();
    let mut updates = phone.live(&format!("{link}/live"));
    phone.get(&link).says("4 people ahead").says("Come back at").says("probably call you by");

    phone.form(&link, &[("errand", "step-out")]).expect(303);
    assert_eq!([(); 5].map(|()| branch.next(1)), [Some(1), Some(2), Some(3), Some(4), None]);
    branch.page("/display").says("Keeps their place: <strong>5<");

    phone.form(&link, &[("errand", "come-back")]).expect(303);
    updates.until("Your turn is near");
    assert_eq!(branch.next(1), Some(5));
    updates.until("It is your turn: counter 1");
    phone.form(&link, &[("errand", "give-up")]).expect(409).says("no longer waiting");
}

#[test]
fn a_link_opens_its_own_ticket_and_no_other() {
    let (branch, link) = busy_branch();
    let (phone, other) = (branch.app.stranger(), link.replace("/t/5/", "/t/4/"));

    phone.get(&other).expect(404);
    phone.get(&format!("{other}/live")).expect(404);
    phone.form(&other, &[("errand", "give-up")]).expect(404);

    phone.form(&link, &[("errand", "give-up")]).expect(303);
    phone.get(&link).says("You gave up your place");
}

#[test]
fn the_kiosk_lets_a_holder_step_out_but_never_shows_their_link_or_gives_their_place_up() {
    let (branch, link) = busy_branch();
    let kiosk = branch.visitor(Role::Kiosk);

    let page = kiosk.form("/line/centro/kiosk/holder/5", &[("errand", "step-out")]).location();

    kiosk.get(&page).says("you keep your place").hides(link.rsplit('/').next().unwrap());
    kiosk.form("/line/centro/kiosk/holder/5", &[("errand", "give-up")]).expect(403);
    kiosk.get("/line/centro/kiosk/holder?number=99").says("no ticket with that number");
}

#[test]
fn a_button_pressed_twice_issues_one_ticket() {
    let branch = Branch::open(json!({}));
    let clerk = branch.visitor(Role::Clerk);
    let press = || clerk.form("/line/centro/tickets", &[("class", "senior"), ("counter", "1"), ("once", "x")]);

    let slip = press().location();

    assert_eq!(press().location(), slip);
    clerk.get(&slip).says("<svg").says("/line/centro/counters/1").hides("data-print-now");
}

#[test]
fn a_no_show_needs_its_time_and_calls_and_is_reinstated() {
    let (branch, _) = busy_branch();
    let press = |key| branch.send("/counters/1", &[("key", key)]);
    press("again").expect(409).says("has no ticket");

    for key in ["next", "again", "not-here"] {
        press(key).expect(303);
    }
    branch.page("/counters/1").hides("did not come");
    branch.at(8 * 60 + 6);
    for key in ["next", "not-here"] {
        press(key).expect(303);
    }
    branch.page("/counters/1").says("Ticket 1 did not come");

    branch.send("/counters/1/tickets/1", &[("reinstate", "true")]).expect(303);
    assert_eq!(branch.next(1), Some(1));
    branch.app.assert_sound();
}

#[test]
fn a_call_out_of_order_needs_a_reason_which_stays_out_of_the_ledger() {
    let (branch, _) = busy_branch();
    let call = |reason| branch.send("/counters/1/tickets/4", &[("call", "true"), ("reason", reason)]);

    call(" ").expect(422);
    call("Feels <faint>").expect(303);

    branch.page("/exceptions").says(">4</a>").says("Test manager").says("faint").hides("<faint>");
    let events = ventanilla_store::sql::sql("SELECT body FROM events").all::<(String,)>(&branch.app.store);
    assert!(branch.app.block_on(events).unwrap().iter().all(|(body,)| !body.contains("faint")));
    branch.app.assert_sound();
}

#[test]
fn the_demo_is_busy_and_sound() {
    let app = App::demo();
    let branch = app.admin().get("/api/v1/branches/caja").json();
    assert!(branch["waiting"].as_u64().unwrap() >= 5, "{branch}");
    app.admin().post("/api/v1/branches/caja/tickets", json!({"class": "ordinary"})).expect(201);
    app.assert_sound();
}

#[test]
fn a_long_form_left_open_overnight_is_kept_but_a_key_at_a_counter_is_not() {
    let branch = Branch::open(json!({}));
    let manager = branch.visitor(Role::Manager);
    branch.at(32 * 60);

    let fields = [("name", "Sur"), ("counters", "2"), ("calls", "2"), ("paper_mm", "58"), ("notice", "Hola")];
    manager.form("/line/centro/settings", &fields).expect(403).says(r#"name="notice" value="Hola""#);
    manager.form("/line/centro/counters/1", &[("once", "x"), ("key", "next")]).expect(303);
}

#[test]
fn a_form_sent_after_the_session_ended_leads_back_to_its_page() {
    let branch = Branch::open(json!({}));
    let from = |page: &str| branch.app.stranger().header("referer", &format!("{}{page}", branch.app.url));
    let sign_in = |page: &str| from(page).form("/line/centro/team/roles", &[]).location();

    assert_eq!(sign_in("/line/centro/team?done=saved"), "/sign-in?next=%2Fline%2Fcentro%2Fteam");
    assert_eq!(sign_in("//example.org/"), "/sign-in?next=%2F");
    assert_eq!(branch.visitor(Role::Manager).get("/line/centro/team/table").location(), "/");
}

#[test]
fn links_that_no_other_device_can_open_come_with_a_warning() {
    let warning = "open only on this computer";
    let local = Branch::open(json!({}));
    local.page("/screens").says(warning);
    local.send("/screens", &[("name", "Door"), ("role", "kiosk")]).says("/pair/").says(warning);

    let public = App::with(|config| config.public_url = "http://turnos.example.org".parse().unwrap());
    Branch::open_on(public, json!({})).page("/screens").hides(warning);
}

#[test]
fn the_manager_is_told_while_no_screen_is_paired() {
    let branch = Branch::open(json!({}));
    let made = branch.send("/screens", &[("name", "Door"), ("role", "kiosk")]);
    branch.page("/office").says("is paired yet");

    branch.app.stranger().form(&made.between(r#"<code id="secret">"#, "<"), &[]).expect(303);

    branch.page("/office").hides("is paired yet");
}
