//! Records, reports and rehearsals.

use serde_json::json;
use ventanilla_store::people::accounts::Role;

use super::Branch;
use super::days::save_settings;

const DAY: i64 = 24 * 60;

/// Friday's first ticket waits 40 minutes, and its second is carried to Saturday, which has one of its own.
fn branch() -> Branch {
    let branch = Branch::open(json!({}));
    (0..2).for_each(|_| drop(branch.ticket("ordinary")));
    branch.at(8 * 60 + 40).next(1);
    branch.at(8 * 60 + 55).next(1);
    branch.at(DAY + 8 * 60).ticket("ordinary");
    branch.at(DAY + 8 * 60 + 5).next(1);
    branch
}

#[test]
fn each_ticket_has_one_record_on_the_day_that_it_came() {
    let branch = branch();
    let records = |dates: &str| branch.visitor(Role::Observer).get(&format!("/api/v1/branches/centro/records?{dates}"));

    let friday = records("from=2024-03-29&to=2024-03-29").json()["records"].clone();

    assert_eq!(friday.as_array().unwrap().len(), 2);
    assert_eq!(friday[1]["outcome"], "served");
    assert!(friday[1]["called_at"].as_str().unwrap().starts_with("2024-03-30T07:05"));
    assert_eq!((friday[1]["wait_seconds"].as_i64().unwrap() + 30) / 60, 65);
    assert_eq!(records("from=2024-03-30&to=2024-03-31").json()["records"].as_array().unwrap().len(), 1);
    records("from=2024-03-30&to=2024-03-29").expect(422);
    records("from=ayer").expect(422).says("not a date");
}

#[test]
fn a_ticket_is_found_on_either_of_its_days_with_its_story() {
    let branch = branch();
    for day in ["2024-03-29", "2024-03-30"] {
        branch
            .page(&format!("/records?day={day}&ticket=2"))
            .says("Promised: not before")
            .says("Carried to")
            .says("Called to counter 1");
    }
    branch.page("/records?day=2024-03-29&ticket=9").says("No ticket had that number");
}

#[test]
fn a_day_is_judged_by_the_limit_that_it_had() {
    let branch = Branch::open(json!({}));
    save_settings(&branch, &[("day_kinds.1.wait_limit_minutes", "45"), ("day_kinds.1.days_of_month", "1, 28-29")])
        .expect(303);
    for day in [0, DAY] {
        branch.at(day + 8 * 60).ticket("ordinary");
        branch.at(day + 8 * 60 + 40).next(1);
    }
    branch.at(2 * DAY);
    save_settings(&branch, &[("wait_limit_minutes", "60"), ("day_kinds.1.days_of_month", "")]).expect(303);
    branch.page("/report?from=2024-03-29&to=2024-03-30").says("waits over the limit (1)");
    assert!(branch.page("/report.xlsx").bytes.starts_with(b"PK"));
}

#[test]
fn a_rehearsal_with_another_counter_leaves_nobody_waiting() {
    let branch = branch();
    let longest = |counters| {
        branch.page(&format!("/rehearsal?day=2024-03-29&counters={counters}")).between("Longest wait", "</tr>")
    };
    assert!(!longest(1).contains(">0.0</td>") && longest(2).contains(">0.0</td>"), "{} {}", longest(1), longest(2));
}

#[test]
fn a_rehearsal_reads_a_break_as_the_settings_do() {
    let branch = Branch::open(json!({"closes": "16:00"}));
    branch.at(12 * 60 + 55);
    (0..2).for_each(|_| drop(branch.ticket("ordinary")));
    branch.at(DAY + 8 * 60).ticket("ordinary");
    let longest =
        |breaks| branch.page(&format!("/rehearsal?day=2024-03-29&breaks={breaks}")).between("Longest wait", "</tr>");
    assert_eq!(longest("1-2"), longest("13:00-14:00"));
    assert_ne!(longest("1-2"), longest("14:00-15:00"));
}

#[test]
fn a_report_takes_its_dates_in_either_order() {
    branch().page("/report?from=2024-03-30&to=2024-03-29").says(r#"name="from" value="2024-03-29""#);
}
