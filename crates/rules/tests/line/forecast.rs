//! What the forecast learns, and what it must not conclude. Its accuracy is measured by `benches/line_forecast.rs`.

use std::iter;
use std::sync::Arc;

use ventanilla_rules::line::Class::{Ordinary, Senior};
use ventanilla_rules::line::live::{Command, Forecast, MINUTE, Promise, Settings, Snapshot};

use crate::lobby::{FIRST, Lobby, SECOND};

fn lobby() -> Lobby {
    Lobby::open(Settings { counters: 4, ..Settings::default() }, 480)
}

/// A day on which a senior comes every `gap` minutes of `hours`, and is served at once for `duration` minutes.
fn serve_seniors(lobby: &mut Lobby, hours: std::ops::Range<i64>, gap: i64, duration: i64) {
    for minute in hours.start * 60..hours.end * 60 + duration {
        for counter in 1..=4 {
            let ticket = lobby.branch.counter(counter).unwrap().ticket.and_then(|id| lobby.branch.ticket(id));
            if ticket.is_some_and(|ticket| ticket.called == Some(lobby.minute(minute - duration))) {
                lobby.at(minute).does(Command::Done(counter));
            }
        }
        if minute % gap == 0 && minute < hours.end * 60 {
            lobby.at(minute).ticket(Senior, minute);
            lobby.next(1 + (minute / gap % 4) as u16);
        }
    }
    lobby.next_day();
}

/// The expected wait, in minutes, of someone who comes at `minute` behind 20 others.
fn wait_behind_twenty(lobby: &Lobby, minute: i64) -> i64 {
    let mut lobby = Lobby { branch: lobby.branch.clone(), now: lobby.minute(minute), history: Vec::new() };
    (0..20).for_each(|_| _ = lobby.ticket(Ordinary, 0));
    (lobby.forecast().offer(FIRST, Ordinary).unwrap().expected.0 - lobby.now.0) / MINUTE
}

#[test]
fn the_first_in_an_empty_hall_is_promised_no_wait() {
    let mut lobby = lobby();
    let promise = lobby.at(7).forecast().offer(FIRST, Ordinary).unwrap();
    assert_eq!([promise.not_before, promise.expected, promise.probably_by], [7, 7, 10].map(|at| lobby.minute(at)));
}

#[test]
fn service_times_are_learned() {
    let mut lobby = lobby();
    (0..5).for_each(|_| serve_seniors(&mut lobby, 0..7, 10, 9));
    assert!((520.0..=540.0).contains(&lobby.forecast().service_seconds(FIRST)));
}

#[test]
fn the_hours_at_which_seniors_come_are_learned() {
    let mut lobby = lobby();
    (0..10).for_each(|_| serve_seniors(&mut lobby, 1..3, 2, 5));

    let [before_their_hours, during] = [0, 60].map(|minute| wait_behind_twenty(&lobby, minute));

    assert!(before_their_hours < 30 && during > before_their_hours * 7 / 4, "{before_their_hours}, {during}");
}

#[test]
fn an_early_ticket_allows_for_the_seniors_who_usually_come_before_opening() {
    let mut lobby = lobby();
    for minute in -30..0 {
        lobby.at(minute).ticket(Senior, 0);
    }
    (0..=30).for_each(|turn| _ = lobby.at(5 * turn).next(1));
    lobby.next_day();

    let promise = lobby.at(-45).forecast().offer(FIRST, Ordinary).unwrap();

    assert!(promise.expected > lobby.minute(30), "30 seniors keep four counters for over half an hour");
}

#[test]
fn one_burst_of_seniors_does_not_close_the_kiosk() {
    for days_before in [0, 10] {
        let mut lobby = lobby();
        (0..days_before).for_each(|_| serve_seniors(&mut lobby, 0..7, 5, 5));
        let room = lobby.at(1).forecast().room(FIRST).unwrap();

        (0..40).for_each(|_| _ = lobby.comes(Senior).unwrap());

        let left = lobby.forecast().room(FIRST).unwrap();
        assert!(left + 40 >= room * 9 / 10, "room for {room} fell to {left}");
    }
}

#[test]
fn a_paused_counter_lengthens_the_wait_and_one_more_lets_people_in() {
    let mut lobby = lobby();
    let (wait, room) = (wait_behind_twenty(&lobby, 0), lobby.forecast().room(FIRST).unwrap());

    lobby.does(Command::Pause { counter: 4, until: None });

    assert!(wait_behind_twenty(&lobby, 0) > wait * 5 / 4);
    assert!((lobby.forecast().room(FIRST).unwrap() + lobby.forecast().gain_of_one_counter(FIRST)).abs_diff(room) <= 2);
}

fn minutes(lobby: &Lobby, promise: Promise) -> [i64; 3] {
    [promise.not_before, promise.expected, promise.probably_by].map(|time| (time.0 - lobby.minute(0).0) / MINUTE)
}

#[test]
fn with_every_counter_paused_an_empty_hall_is_told_when_they_are_back() {
    for (until, back) in [(Some(300), 300), (None, 245)] {
        let mut lobby = lobby();
        let until = until.map(|minute| lobby.minute(minute));
        (1..=4).for_each(|counter| _ = lobby.at(240).does(Command::Pause { counter, until }));

        let [not_before, expected, _] = minutes(&lobby, lobby.forecast().offer(FIRST, Ordinary).unwrap());

        assert!(not_before >= back && expected < back + 25, "{not_before}, {expected}");
        assert_eq!(lobby.branch.resumes_at(lobby.branch.services(), lobby.now), until);
    }
}

#[test]
fn no_time_falls_in_a_break_or_after_closing() {
    let mut lobby = Lobby::open(Settings { counters: 2, ..Settings::default() }, 180);
    lobby.closes_between(60, 120);
    for minute in [0, 58, 59, 90] {
        for ticket in iter::from_fn(|| lobby.at(minute).comes(Ordinary)).take(15).collect::<Vec<_>>() {
            let times = minutes(&lobby, lobby.get(ticket).promise.unwrap());
            assert!(times.is_sorted() && times.iter().all(|it| !(60..120).contains(it) && *it <= 180), "{times:?}");
        }
    }
    assert!(lobby.branch.tickets().last().unwrap().promise.unwrap().unsure, "the last may not be reached");
}

#[test]
fn on_a_first_morning_a_crowd_that_clears_in_an_hour_is_not_told_three() {
    for (people, seniors_in_six, first_at) in [(6, 4, -29), (36, 3, -25), (36, 5, -5), (36, 5, 0), (36, 2, 10)] {
        let mut lobby = Lobby::open(Settings { counters: 3, ..Settings::default() }, 120);
        lobby.at(first_at);
        for person in 0..people {
            lobby.now = lobby.now.plus_seconds(8);
            let ticket = lobby.comes(if person % 6 < seniors_in_six { Senior } else { Ordinary }).unwrap();
            assert_eq!(lobby.forecast().warn(), None);
            let [not_before, expected, _] = minutes(&lobby, lobby.get(ticket).promise.unwrap());
            let cleared = first_at.max(0) + people * 5 / 3;
            assert!(not_before <= cleared * 3 / 2 && expected <= 2 * cleared + 5, "{people}: {not_before}, {expected}");
        }
    }
}

#[test]
fn a_line_for_one_service_delays_another_only_through_the_counters_that_they_share() {
    let wait = |counters: &[&[u16]]| {
        let mut lobby = lobby();
        lobby.offer(counters);
        (0..20).for_each(|_| _ = lobby.ticket_for(SECOND, Ordinary, 0));
        minutes(&lobby, lobby.forecast().offer(FIRST, Ordinary).unwrap())[1]
    };
    assert_eq!(wait(&[&[1], &[2, 3, 4]]), 0);
    assert!(wait(&[&[2], &[2, 3, 4]]) > 25);
}

#[test]
fn a_short_pause_warns_nobody_and_a_long_one_does() {
    let mut lobby = Lobby::open(Settings { counters: 2, ..Settings::default() }, 90);
    let last = (0..24).map(|_| lobby.ticket(Ordinary, 0)).max().unwrap();
    lobby.does(Command::Pause { counter: 2, until: None });

    lobby.at(1).warn();
    assert!(!lobby.get(last).warned);
    lobby.at(11).warn();
    assert!(lobby.get(last).warned);
}

#[test]
fn a_shared_simulation_allows_for_those_who_came_after_it() {
    let mut lobby = lobby();
    (0..100).for_each(|_| _ = lobby.ticket(Ordinary, 0));
    let shared = Arc::new(Snapshot::of(&lobby.branch, lobby.now).simulate());
    let expected = |lobby: &Lobby, forecast: Forecast<'_>| minutes(lobby, forecast.offer(FIRST, Ordinary).unwrap())[1];

    lobby.ticket(Ordinary, 0);
    assert!(shared.holds(&lobby.branch, lobby.now) && !shared.holds(&lobby.branch, lobby.minute(1)));
    (0..20).for_each(|_| _ = lobby.ticket(Ordinary, 0));

    assert!(!shared.holds(&lobby.branch, lobby.now));
    let late = expected(&lobby, Forecast::reading(&lobby.branch, lobby.now, shared));
    assert!(late.abs_diff(expected(&lobby, lobby.forecast())) <= 12);
}

#[test]
fn misses_widen_the_promises_that_follow() {
    let probably_by = |promised: i64| {
        let mut lobby = lobby();
        (0..150).for_each(|_| _ = lobby.ticket(Ordinary, promised));
        (0..150).for_each(|turn| _ = lobby.at(30).next(1 + turn % 4));
        (0..120).for_each(|_| _ = lobby.ticket(Ordinary, 30));
        lobby.forecast().offer(FIRST, Ordinary).unwrap().probably_by
    };
    assert!(probably_by(20) > probably_by(30));
}

#[test]
fn quiet_hours_are_those_at_which_few_have_come() {
    let mut lobby = lobby();
    assert!(lobby.branch.quiet_hours().is_empty());
    (0..3).for_each(|_| serve_seniors(&mut lobby, 2..8, 10, 5));
    assert_eq!(lobby.branch.quiet_hours(), [8, 9]);
}

#[test]
fn staff_who_are_late_turn_nobody_away_and_a_new_branch_raises_no_alarm() {
    let mut lobby = lobby();
    lobby.ticket(Ordinary, 0);
    assert_eq!(Snapshot::of(&lobby.branch, lobby.now).outlook(5 * MINUTE).passes_at, None);

    (0..120).for_each(|_| _ = lobby.ticket(Ordinary, 0));
    assert!(lobby.at(6).forecast().offer(FIRST, Ordinary).unwrap().unsure);
    assert_eq!(lobby.forecast().warn(), None);
}

#[test]
fn a_counter_that_nobody_uses_is_not_counted_on_and_an_outage_is_no_quiet_afternoon() {
    let mut lobby = lobby();
    for usual in [4, 4, 2] {
        for minute in (0..240).step_by(5) {
            lobby.at(minute).ticket(Ordinary, minute);
            lobby.next(1 + minute as u16 % 2);
        }
        lobby.ticket(Ordinary, 240);
        lobby.next_day();
        assert_eq!(lobby.branch.usual_counters(), usual);
    }
    assert_eq!(lobby.branch.quiet_hours(), [0; 0]);
}
