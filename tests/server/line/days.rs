//! Closing, the next day, and the calendar.

use std::fs;
use std::process::Command;

use serde_json::json;
use ventanilla_store::people::accounts::Role;

use super::Branch;
use crate::support::eventually;

const DAY: i64 = 24 * 60;

fn opens_at(branch: &Branch) -> String {
    branch.app.admin().get("/api/v1/branches/centro").json()["opens_at"].as_str().unwrap().to_owned()
}

/// The settings form as it is shown, with some fields changed.
pub(super) fn save_settings(branch: &Branch, changes: &[(&str, &str)]) -> crate::support::Reply {
    let page = branch.page("/settings").text();
    let attribute =
        |tag: &str, name: &str| Some(tag.split(&format!(" {name}=\"")).nth(1)?.split('"').next()?.to_owned());
    let inputs = page.split("<input").skip(1).map(|rest| rest.split('>').next().unwrap());
    let mut fields: Vec<(String, String)> = inputs
        .filter(|tag| !tag.contains("checkbox"))
        .filter_map(|tag| attribute(tag, "name").zip(attribute(tag, "value")))
        .chain([("time_zone", "Europe/Madrid"), ("paper_mm", "58")].map(|(name, value)| (name.into(), value.into())))
        .collect();
    fields.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    let kept = fields.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    branch.send("/settings", &kept.chain(changes.iter().copied()).collect::<Vec<_>>())
}

#[test]
fn those_not_reached_go_first_on_the_next_open_day_after_the_clocks_change() {
    let branch = Branch::open(json!({"closes": "08:35", "open_days": [1, 2, 3, 4, 5]}));
    let kiosk = branch.visitor(Role::Kiosk);
    let holders = [(); 3].map(|()| branch.ticket("ordinary"));

    let apology = kiosk.form("/line/centro/tickets", &[("class", "ordinary")]).location();
    kiosk.header("accept-language", "es").get(&apology).says("Mil disculpas, regrese mañana").says("lunes 1 de abril");
    let slip = kiosk.form("/line/centro/tomorrow", &[("class", "ordinary")]).location();
    kiosk.get(&slip).says("Come back on Monday 1 April at").says("08:00");

    branch.ticket("senior");
    branch.app.stranger().get(holders[2]["link"].as_str().unwrap()).says("probably close before your turn");
    branch.page("/display").says("May not be reached today");
    assert_eq!([0, 10, 20].map(|minute| branch.at(8 * 60 + minute).next(1)), [Some(5), Some(1), Some(2)]);

    let unreached = branch.at(8 * 60 + 30).app.stranger().get(holders[2]["link"].as_str().unwrap());
    unreached.says("Come back on Monday 1 April at").says("did not reach you today").hides("turn is near");
    branch.at(8 * 60 + 40).page("/display").says("First on the next day").hides("May not be reached");

    // Nothing runs until Monday at 07:45, summer time.
    branch.at(3 * DAY + 6 * 60 + 45);
    eventually("the day to turn by itself", || (opens_at(&branch) == "2024-04-01T06:00:00Z").then_some(()));
    assert_eq!(branch.ticket("ordinary")["number"], 1);
    branch.at(3 * DAY + 7 * 60);
    assert_eq!([(); 3].map(|()| branch.next(1)), [Some(3), Some(4), Some(1)]);
    branch.app.stranger().get(holders[0]["link"].as_str().unwrap()).says("a day that has ended");
    branch.app.assert_sound();
}

#[test]
fn a_manager_stops_issuing_extends_and_closes_today() {
    let branch = Branch::open(json!({"closes": "09:05"}));
    let change = |fields: &[(&str, &str)]| branch.send("/office", fields);
    branch.page("/office").says("room for 6 more").says("lets 6 more people in");

    change(&[("change", "stop-issuing")]).expect(303);
    branch.ask("senior").expect(409);
    change(&[("change", "resume-issuing")]).expect(303);

    change(&[("change", "close-at"), ("closes", "07:00")]).expect(422).says("still to come");
    change(&[("change", "close-at"), ("closes", "10:00")]).expect(303);
    save_settings(&branch, &[("name", "Centro 2")]).expect(303);
    branch.at(9 * 60 + 30).ticket("ordinary");

    change(&[("change", "close-now")]).expect(303);
    branch.ask("senior").expect(409);
    branch.page("/office").says("closed for today");
}

#[test]
fn a_holiday_closes_a_day_that_is_under_way_and_moves_one_that_is_not() {
    let branch = Branch::open(json!({}));
    save_settings(&branch, &[("holidays", "2024-03-29")]).expect(303);
    assert_eq!(opens_at(&branch), "2024-03-29T07:00:00Z");
    branch.ask("senior").expect(409);
    save_settings(&branch, &[("holidays", "")]).expect(303);
    branch.ticket("senior");

    branch.at(DAY + 60);
    save_settings(&branch, &[("holidays", "2024-03-30\r\n2024-03-31")]).expect(303);
    assert_eq!(opens_at(&branch), "2024-04-01T06:00:00Z");
}

#[test]
fn a_live_page_follows_a_change_of_settings() {
    let branch = Branch::open(json!({}));
    let mut office = branch.app.admin().live("/line/centro/office/live");
    office.until("30 min");

    save_settings(&branch, &[("wait_limit_minutes", "45")]).expect(303);
    branch.ticket("ordinary");

    office.until("45 min");
}

#[test]
fn settings_take_effect_and_wrong_ones_are_all_named() {
    let branch = Branch::open(json!({}));
    let wrong = [("holidays", "25/12"), ("week.2.closes", "07:00"), ("calls", "0")];
    save_settings(&branch, &wrong).expect(422).says("“25/12” is not a date").says("after opening").says("from 1 to 9");

    save_settings(&branch, &[("priority_run", "1"), ("priority_wording", "<b>Over 65</b>")]).expect(303);

    branch.page("/kiosk").says("Over 65").hides("<b>");
    ["senior", "senior", "ordinary"].into_iter().for_each(|class| drop(branch.ticket(class)));
    assert_eq!([(); 3].map(|()| branch.next(1)), [Some(1), Some(3), Some(2)]);
}

#[test]
fn the_history_is_reported_and_its_export_replays() {
    let branch = Branch::open(json!({}));
    for day in [0, DAY] {
        branch.at(day + 8 * 60).ticket("ordinary");
        branch.at(day + 8 * 60 + 40).next(1);
        branch.at(day + 8 * 60 + 45).next(1);
    }
    let over_limit = |days| branch.page(&format!("/report?days={days}")).between("Waits over 30 min", "</tr>");
    assert!(over_limit(1).ends_with(">1</td>") && over_limit(7).ends_with(">2</td>"));

    let log = branch.app.database.folder().join("arrivals.csv");
    fs::write(&log, branch.page("/arrivals.csv").says("\n2024-03-30,0").bytes).unwrap();
    let flags = "--counters 1 --closes 60 --service-minutes 10 --lang en".split(' ');
    let replay = Command::new(env!("CARGO_BIN_EXE_ventanilla")).args(["line", "replay"]).arg(log).args(flags).output();
    assert!(replay.unwrap().stdout.starts_with(b"2 arrivals over 2 days"));
}

#[test]
fn an_unrelated_setting_neither_undoes_an_extension_nor_reopens_a_closed_day() {
    let branch = Branch::open(json!({}));
    branch.send("/office", &[("change", "close-at"), ("closes", "10:00")]).expect(303);
    save_settings(&branch, &[("early_minutes", "10")]).expect(303);
    branch.at(9 * 60 + 10).ticket("ordinary");

    branch.send("/office", &[("change", "close-now")]).expect(303);
    save_settings(&branch, &[("early_minutes", "20"), ("week.5.closes", "12:00")]).expect(303);
    branch.ask("senior").expect(409);
    branch.page("/display").says("We are closed");
}

#[test]
fn a_ticket_follows_a_new_holiday_and_saturday_cannot_close_monday() {
    let branch = Branch::open(json!({"open_days": [1, 2, 3, 4, 5]}));
    let slip = branch.send("/tomorrow", &[("class", "ordinary")]).location();
    let ticket = || branch.visitor(Role::Kiosk).get(&slip);
    save_settings(&branch, &[("holidays", "2024-04-01")]).expect(303);
    ticket().says("Come back on Tuesday 2 April");

    branch.at(DAY + 600).send("/office", &[("change", "close-now")]).expect(409).says("does not open today");
    save_settings(&branch, &[("holidays", "2024-04-01 2024-04-02")]).expect(303);
    ticket().says("Come back on Wednesday 3 April");

    assert_eq!(branch.at(5 * DAY + 7 * 60 + 2).next(1), Some(1));
    branch.page("/arrivals.csv").says("\n2024-04-03,0,ordinary,,0,");
    branch.app.assert_sound();
}

#[test]
fn a_carried_ticket_is_reported_and_exported_once() {
    let branch = Branch::open(json!({}));
    (0..2).for_each(|_| drop(branch.ticket("ordinary")));
    assert_eq!([1, 2].map(|day| branch.at(day * DAY + 7 * 60 + 30).next(1).is_some()), [false, true]);

    assert_eq!(branch.page("/arrivals.csv").text().lines().count(), 1 + 2);
    let figure = |name| branch.page("/report?days=7").between(&format!("<td>{name}"), "</tr>");
    assert!(
        figure("Came").ends_with(">2</td>")
            && figure("Served").ends_with(">1</td>")
            && figure("Still waiting").ends_with(">1</td>")
    );
}

#[test]
fn during_a_break_nobody_is_called_and_every_screen_says_until_when() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    save_settings(&branch, &[("week.5.breaks", "13:00-12:00")]).expect(422).says("must be in order");
    save_settings(&branch, &[("week.5.breaks", "12 a 13:00")]).expect(303);

    let ticket = branch.at(12 * 60 + 10).ticket("ordinary");

    assert_eq!((ticket["not_before"].as_str(), branch.next(1)), (Some("2024-03-29T12:00:00Z"), None));
    branch.app.stranger().get(ticket["link"].as_str().unwrap()).says("We are back at 13:00").hides("turn is near");
    branch.page("/display").says("We are back at 13:00");
    branch.page("/kiosk").says("We are back at 13:00");
    assert_eq!(branch.at(13 * 60).next(1), Some(1));
}

#[test]
fn a_warned_holder_who_misses_the_call_reads_that_the_place_is_kept() {
    let branch = Branch::open(json!({"closes": "08:45"}));
    save_settings(&branch, &[("calls", "1"), ("grace_minutes", "0")]).expect(303);
    let holder = branch.ticket("ordinary");
    while branch.ask("senior").status == 201 {}
    while branch.next(1) != Some(1) {}

    branch.send("/counters/1", &[("key", "not-here")]).expect(303);

    branch.app.stranger().get(holder["link"].as_str().unwrap()).says("you keep your place").says("Saturday 30 March");
}

#[test]
fn holidays_are_read_as_people_write_them_unless_that_is_ambiguous() {
    let branch = Branch::open(json!({}));
    let save = |typed: &str| save_settings(&branch, &[("holidays", typed)]);
    save("01/01/2027\r\n11/01/2027").expect(422).says("2027-01-11 or 2027-11-01");
    save("11 de enero").expect(422).says("“11 de enero” is not a date");

    save("01/01/2027\r\n11/01/2027\r\n25/12/2027").expect(303);

    branch.page("/settings").says("2027-01-01\n2027-01-11\n2027-12-25");
}

#[test]
fn the_api_changes_only_the_settings_that_it_is_sent() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    let (admin, path) = (branch.app.admin(), "/api/v1/branches/centro/settings");
    let before = admin.get(path).expect(200);
    let put = |client: &crate::support::Client, body| client.json("PUT", path, body);

    put(&admin, json!({"week": {"5": {"breaks": "1-2"}}, "holidays": ["25/12/2027", "1/5/2027"]})).expect(200);
    let mut expected = before.json();
    (expected["week"]["5"]["breaks"], expected["holidays"]) =
        (json!("13:00-14:00"), json!(["2027-05-01", "2027-12-25"]));
    assert_eq!(admin.get(path).json(), expected);

    put(&admin.header("if-match", before.header("etag")), json!({"calls": 3})).expect(412);
    for (body, place) in [
        (json!({"counter": 3}), "counter"),
        (json!({"counters": "3"}), "counters"),
        (json!({"calls": 0}), "calls"),
        (json!({"week": {"8": {}}}), "week.8"),
        (json!({"week": {"1": {"open": "09:00"}}}), "week.1.open"),
        (json!({"name": null}), "name"),
        (json!({"paper_mm": 70}), "paper_mm"),
    ] {
        assert_eq!(put(&admin, body).expect(422).json()["errors"][0]["place"], place);
    }
    assert_eq!(admin.get(path).json(), expected);

    put(&admin, json!({"holidays": null, "week": {"1": null}})).expect(200);
    (expected["holidays"], expected["week"]["1"]) = (json!([]), json!({"opens": "", "closes": "", "breaks": ""}));
    assert_eq!(admin.get(path).json(), expected);
}
