//! What the screens report after an outage.

use serde_json::{Value, json};
use ventanilla_app::model::Role;

use super::{Branch, FRIDAY};

const OPENS: i64 = 8 * 60;

fn moment(minute: i64) -> i64 {
    FRIDAY.plus_seconds(60 * (OPENS + minute)).0
}

fn given(number: u32, class: &str, minute: i64) -> Value {
    json!({"press": format!("press-{number}"), "number": number, "service": "", "class": class, "at": moment(minute)})
}

fn served(number: u32, from: i64, until: i64) -> Value {
    json!({"number": number, "called": moment(from), "ended": moment(until)})
}

impl Branch {
    fn kiosk_reports(&self, tickets: &[Value]) {
        self.visitor(Role::Kiosk)
            .post("/line/centro/kiosk/outage", json!({"since": moment(1), "tickets": tickets}))
            .expect(204);
    }

    fn counter_reports(&self, counter: u16, notes: &[Value]) {
        self.visitor(Role::Clerk)
            .post(&format!("/line/centro/counters/{counter}/outage"), json!({"since": moment(1), "notes": notes}))
            .expect(204);
    }

    fn order_of_calls(&self) -> Vec<u64> {
        std::iter::from_fn(|| self.next(1)).collect()
    }
}

#[test]
fn reports_give_the_same_line_in_any_order_and_however_often_they_come() {
    for order in [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1], [1, 3, 0, 2]] {
        let branch = Branch::open(json!({"closes": "16:00", "counters": 2}));
        (0..4).for_each(|_| drop(branch.ticket("ordinary")));
        branch.next(1);
        branch.at(OPENS + 40).ticket("ordinary");
        for screen in order.into_iter().chain(order) {
            match screen {
                0 => branch.kiosk_reports(&[
                    given(9001, "ordinary", 5),
                    given(9002, "senior", 20),
                    given(9003, "ordinary", 30),
                ]),
                1 => branch.kiosk_reports(&[given(8001, "ordinary", 10), given(8002, "senior", 35)]),
                2 => branch.counter_reports(
                    1,
                    &[served(1, 0, 9), json!({"number": 2}), served(3, 12, 20), served(9002, 21, 30)],
                ),
                _ => branch.counter_reports(2, &[served(3, 11, 19), served(77, 25, 26)]),
            }
        }
        branch.page("/counters/1").says("counters 2 and 1 both noted ticket 3").hides("ticket 77");
        branch.page("/office").says("noted ticket 77, which we do not know");
        assert_eq!(branch.order_of_calls(), [8002, 2, 4, 9001, 8001, 9003, 5], "{order:?}");
        branch.page("/records?ticket=9002").says("gave offline at 08:20").says("aloud at 08:21");
        branch.page("/report").says("from 08:01 to 08:40").says("Test clerk").hides("Test kiosk");
        branch.app.admin().get("/branches/report").says("Centro: one outage");
        branch.app.assert_sound();
    }
}

#[test]
fn a_press_that_arrived_or_arrives_late_is_one_ticket_under_its_printed_number() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    let press = |once| {
        branch.visitor(Role::Kiosk).form("/line/centro/tickets", &[("class", "ordinary"), ("once", once)]).expect(303)
    };
    press("press-9001");
    branch.at(OPENS + 10).kiosk_reports(&[given(9001, "ordinary", 0), given(9002, "ordinary", 2)]);
    press("press-9002");
    assert_eq!(branch.order_of_calls(), [9001, 9002]);
    branch.app.assert_sound();
}

#[test]
fn tickets_that_are_reported_the_next_day_go_first_once_and_absurd_times_harm_nobody() {
    let branch = Branch::open(json!({}));
    branch.at(OPENS + 24 * 60).ticket("ordinary");
    let absurd = [i64::MIN, i64::MAX]
        .map(|at| json!({"press": at.to_string(), "number": 9003, "service": "Z", "class": "ordinary", "at": at}));
    branch.kiosk_reports(&[&[given(9001, "ordinary", 50), given(9002, "ordinary", 55)], &absurd[..]].concat());
    branch.counter_reports(
        1,
        &[served(1, 20, 25), served(9002, 56, 59), json!({"number": 4, "called": i64::MAX, "ended": i64::MIN})],
    );
    branch.counter_reports(900, &[served(5, 1, 2)]);
    assert_eq!(branch.order_of_calls(), [9001, 1, 9003]);
    branch.at(OPENS + 48 * 60).kiosk_reports(&[given(9001, "ordinary", 50)]);
    assert_eq!(branch.order_of_calls(), [0; 0]);
    branch.app.assert_sound();
}

#[test]
fn an_outage_makes_no_no_show_and_teaches_the_forecast_nothing() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    branch.configure(json!({"calls": 1}));
    let link = (0..21).map(|_| branch.ticket("ordinary")).collect::<Vec<_>>()[0]["link"].as_str().unwrap().to_owned();
    branch.at(OPENS + 45).counter_reports(
        1,
        &Vec::from_iter((2..22).map(|number| served(number, 2 * i64::from(number), 2 * i64::from(number) + 1))),
    );
    branch.page("/office").says("10 min");
    assert_eq!(branch.next(1), Some(1));
    branch.send("/counters/1", &[("key", "not-here")]).expect(303);
    branch.app.stranger().get(&link).says("id=\"give-up\"");
}

#[test]
fn each_kiosk_has_a_series_of_its_own() {
    let branch = Branch::open(json!({}));
    let series =
        [(); 8].map(|()| branch.visitor(Role::Kiosk).post("/line/centro/kiosk/series", json!({})).expect(201).json());
    assert_eq!(series, [9000, 8000, 7000, 6000, 5000, 4000, 10_000, 11_000]);
}

#[test]
fn an_outage_that_outlasts_its_day_is_marked_on_it_with_the_real_waits() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    branch.ticket("ordinary");
    branch.at(OPENS + 23 * 60).kiosk_reports(&[given(9001, "ordinary", 5)]);
    branch.counter_reports(1, &[served(1, 10, 15), served(9001, 60, 65)]);

    branch.page("/report?from=2024-03-29&to=2024-03-29").says("from 08:01 to 16:00");
    branch.page("/exceptions?from=2024-03-29&to=2024-03-30").says(">9001<").says(">55<").hides(">1</a>");
    branch.app.assert_sound();
}

#[test]
fn whoever_missed_one_counter_and_was_served_at_another_is_not_called_again() {
    for order in [[1, 2], [2, 1]] {
        let branch = Branch::open(json!({"closes": "16:00", "counters": 2}));
        branch.ticket("ordinary");
        branch.next(1);
        for counter in order.into_iter().chain(order) {
            let note = if counter == 1 { json!({"number": 1}) } else { served(1, 10, 15) };
            branch.at(OPENS + 30).counter_reports(counter, &[note]);
        }
        assert_eq!(branch.order_of_calls(), [0; 0]);
        branch.page("/office").hides("both noted");
        branch.app.assert_sound();
    }
}

#[test]
fn a_stale_list_or_a_slip_of_the_keys_takes_nobodys_place() {
    let branch = Branch::open(json!({"closes": "16:00", "counters": 2}));
    let service = |code, counters| json!({"code": code, "name": code, "service_minutes": 5, "counters": counters});
    let services = json!({"services": [service("C", vec![1, 2]), service("P", vec![2])]});
    branch.visitor(Role::Manager).json("PUT", "/api/v1/branches/centro/services", services).expect(204);
    let ticket = |service| branch.api("/tickets", json!({"class": "ordinary", "service": service})).expect(201);
    ["C", "P"].into_iter().for_each(|service| drop(ticket(service)));
    branch.at(OPENS + 2).next(2);
    branch.send("/counters/2", &[("transfer", "P")]).expect(303);
    branch.at(OPENS + 9);
    ticket("P");

    let mut mistyped = served(2, 4, 5);
    mistyped["letters"] = "C".into();
    branch.at(OPENS + 10).counter_reports(1, &[served(1, 1, 3), mistyped, served(3, 6, 8)]);

    branch.page("/counters/1").says("both noted ticket C1").says("ticket C2, which").says("ticket 3, which");
    assert_eq!(Vec::from_iter(std::iter::from_fn(|| branch.next(2))), [1, 2, 3]);
    branch.app.assert_sound();
}

#[test]
fn counters_learn_that_a_kiosk_is_cut_off_and_note_its_tickets() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    let added =
        branch.visitor(Role::Manager).post("/api/v1/branches/centro/screens", json!({"name": "A", "role": "kiosk"}));
    let kiosk = branch.app.stranger();
    kiosk.form(added.json()["link"].as_str().unwrap(), &[]).expect(303);
    kiosk.get("/line/centro/kiosk").expect(200);
    branch.page("/counters/1").hides("has been silent");

    branch.at(OPENS + 10).page("/counters/1").says("has been silent since 08:00");
    branch.page("/counters/1/tickets?number=9001").says("Note it as served");
    branch.send("/counters/1", &[("served", "9001")]).expect(303);
    branch.at(OPENS + 20).kiosk_reports(&[given(9001, "ordinary", 5), given(9002, "ordinary", 6)]);
    assert_eq!(branch.order_of_calls(), [9002]);
    branch.app.assert_sound();
}

#[test]
fn a_screen_that_was_turned_off_marks_only_the_outage_that_it_saw() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    let report = json!({"since": moment(1), "until": moment(30), "tickets": []});
    branch.at(OPENS + 25 * 60).visitor(Role::Kiosk).post("/line/centro/kiosk/outage", report).expect(204);
    branch.page("/report").says("There was an outage").says("from 08:01 to 08:30");
    branch.app.assert_sound();
}
