//! What the forecast learns, and what it must not conclude. Its accuracy is measured by `benches/line_forecast.rs`.

use ventanilla_rules::line::Class::{Ordinary, Senior};
use ventanilla_rules::line::live::{Command, MINUTE, Settings};

use crate::lobby::Lobby;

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
    (lobby.forecast().offer(Ordinary).unwrap().expected.0 - lobby.now.0) / MINUTE
}

#[test]
fn the_first_in_an_empty_hall_is_promised_no_wait() {
    let mut lobby = lobby();
    let promise = lobby.at(7).forecast().offer(Ordinary).unwrap();
    assert_eq!([promise.not_before, promise.expected, promise.probably_by], [7, 7, 10].map(|at| lobby.minute(at)));
}

#[test]
fn service_times_are_learned() {
    let mut lobby = lobby();
    (0..5).for_each(|_| serve_seniors(&mut lobby, 0..7, 10, 9));
    assert!((520.0..=540.0).contains(&lobby.forecast().service_seconds()));
}

#[test]
fn the_hours_at_which_seniors_come_are_learned() {
    let mut lobby = lobby();
    (0..10).for_each(|_| serve_seniors(&mut lobby, 1..3, 2, 5));

    let [before_their_hours, during] = [0, 60].map(|minute| wait_behind_twenty(&lobby, minute));

    assert!(before_their_hours < 30 && during > 45, "{before_their_hours}, {during}");
}

#[test]
fn an_early_ticket_allows_for_the_seniors_who_usually_come_before_opening() {
    let mut lobby = lobby();
    for minute in -30..0 {
        lobby.at(minute).ticket(Senior, 0);
    }
    (0..=30).for_each(|turn| _ = lobby.at(5 * turn).next(1));
    lobby.next_day();

    let promise = lobby.at(-45).forecast().offer(Ordinary).unwrap();

    assert!(promise.expected > lobby.minute(30), "30 seniors keep four counters for over half an hour");
}

#[test]
fn one_burst_of_seniors_does_not_close_the_kiosk() {
    for days_before in [0, 10] {
        let mut lobby = lobby();
        (0..days_before).for_each(|_| serve_seniors(&mut lobby, 0..7, 5, 5));
        let room = lobby.at(1).forecast().room().unwrap();

        (0..40).for_each(|_| _ = lobby.comes(Senior).unwrap());

        let left = lobby.forecast().room().unwrap();
        assert!(left + 40 >= room * 9 / 10, "room for {room} fell to {left}");
    }
}

#[test]
fn a_paused_counter_lengthens_the_wait_and_one_more_lets_people_in() {
    let mut lobby = lobby();
    let (wait, room) = (wait_behind_twenty(&lobby, 0), lobby.forecast().room().unwrap());

    lobby.does(Command::Pause(4));

    assert!(wait_behind_twenty(&lobby, 0) > wait * 5 / 4);
    assert!((lobby.forecast().room().unwrap() + lobby.forecast().gain_of_one_counter()).abs_diff(room) <= 1);
}
