//! What reports read: each person once, and the wait until they were really served.

use ventanilla_rules::line::Class::Ordinary;
use ventanilla_rules::line::live::{Command, Day, History, MINUTE, Outcome, Settings};

use crate::lobby::{FIRST, Lobby, SECOND, day, ticket_of};

fn days(lobby: &Lobby) -> Vec<Day> {
    let mut history = History::default();
    lobby.history.iter().for_each(|(json, at)| history.apply(&serde_json::from_str(json).unwrap(), *at));
    history.days()
}

#[test]
fn a_carried_ticket_counts_on_the_day_that_it_came_and_its_wait_leaves_out_the_nights() {
    let mut lobby = Lobby::open(Settings::default(), 60);
    lobby.at(50).ticket(Ordinary, 50);
    (0..2).for_each(|_| lobby.next_day());
    lobby.at(5).next(1);

    let days = days(&lobby);

    assert_eq!(days.iter().map(|day| day.visits.len()).collect::<Vec<_>>(), [1, 0, 0]);
    assert_eq!((days[0].visits[0].outcome, days[0].visits[0].wait), (Outcome::Served, Some((10 + 60 + 5) * MINUTE)));
}

#[test]
fn a_wait_goes_on_after_an_unanswered_call_and_after_a_transfer() {
    let mut lobby = Lobby::open(Settings::default(), 60);
    lobby.offer(&[&[1], &[1]]);
    lobby.ticket(Ordinary, 20);
    lobby.at(1).next(1);
    lobby.does(Command::NotHere(1));
    lobby.at(20).next(1);
    lobby.at(22).does(Command::Transfer { counter: 1, service: SECOND });
    lobby.at(30).next(1);
    lobby.at(35).does(Command::Done(1));

    let visit = days(&lobby)[0].visits[0];

    assert_eq!((visit.wait, visit.duration), (Some(28 * MINUTE), Some(7 * MINUTE)));
}

#[test]
fn a_ticket_for_a_day_that_becomes_a_holiday_moves_to_the_next_open_one() {
    for is_noticed_on_the_eve in [false, true] {
        let mut lobby = Lobby::open(Settings::default(), 60);
        let ticket = ticket_of(lobby.does(lobby.reservation(FIRST, Ordinary, day(3, 60)))).unwrap();
        if is_noticed_on_the_eve {
            lobby.does(Command::MoveReservations { from: day(3, 60), to: day(6, 60) });
            assert_eq!(lobby.get(ticket).not_before, day(6, 60).opens);
        }
        lobby.now = lobby.branch.hours().ends;
        lobby.does(Command::Tick { next: day(if is_noticed_on_the_eve { 6 } else { 3 }, 60) });
        lobby.does(Command::ChangeHours(day(6, 60)));

        assert_eq!(lobby.get(ticket).not_before, day(6, 60).opens);
        lobby.at(2).next(1);
        let visit = days(&lobby)[1].visits[0];
        assert_eq!((visit.arrived, visit.wait), (lobby.minute(0), Some(2 * MINUTE)));
    }
}
