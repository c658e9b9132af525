//! Counters that nobody works, and screens that have gone quiet.

use serde_json::json;
use ventanilla_store::people::accounts::Role;

use super::Branch;

const DAY: i64 = 24 * 60;

#[test]
fn a_counter_that_calls_nobody_leaves_the_forecast_until_it_is_used() {
    let branch = Branch::open(json!({"closes": "16:00", "counters": 4}));
    let first = branch.ticket("ordinary");
    (0..24).for_each(|_| drop(branch.ticket("ordinary")));
    branch.at(8 * 60 + 4).page("/office").hides("Unstaffed");
    let with_four = branch.ticket("ordinary")["probably_by"].clone();

    branch.at(8 * 60 + 6).page("/office").says("Unstaffed").says("Counters 1, 2, 3, 4 are calling nobody");
    branch.app.admin().get("/branches").says("Nobody is calling").says("0 / 4");
    branch
        .app
        .stranger()
        .get(first["link"].as_str().unwrap())
        .says("We see no calls for this service")
        .hides("turn is near");
    assert_eq!(branch.ticket("senior")["unsure"], true);

    [1, 2].into_iter().for_each(|counter| _ = branch.next(counter));
    branch.page("/office").says("Counters 3, 4 are calling nobody").says("clerk");
    assert!(branch.ticket("ordinary")["probably_by"].as_str() > with_four.as_str());
    branch.app.assert_sound();
}

#[test]
fn before_opening_only_the_usual_counters_are_expected() {
    let branch = Branch::open(json!({"closes": "16:00", "counters": 2}));
    for day in [0, DAY] {
        branch.at(day + 8 * 60);
        (0..2).for_each(|_| drop(branch.ticket("ordinary")));
        [0, 10, 20].into_iter().for_each(|minute| _ = branch.at(day + 8 * 60 + minute).next(1));
    }
    branch.at(2 * DAY + 6 * 60 + 45).ticket("ordinary");
    assert_eq!(branch.page("/counters").text().matches("Unstaffed").count(), 1);
    branch.next(2);
    branch.page("/counters").hides("Unstaffed");
}

#[test]
fn the_manager_sees_when_each_screen_was_last_seen() {
    let branch = Branch::open(json!({}));
    let added = branch
        .visitor(Role::Manager)
        .post("/api/v1/branches/centro/screens", json!({"name": "Entrada", "role": "kiosk"}));
    let kiosk = branch.app.stranger();
    kiosk.form(added.json()["link"].as_str().unwrap(), &[]).expect(303);
    branch.at(8 * 60 + 7);
    kiosk.get("/line/centro/kiosk").expect(200);
    branch.at(8 * 60 + 30).page("/office").says("last seen at 08:07");
}
