//! Services, transfers, and changes to counters and hours.

use std::iter;

use ventanilla_rules::ledger::{Sequence, Violation};
use ventanilla_rules::line::Class::{Ordinary, Senior};
use ventanilla_rules::line::live::{Command, Event, Hours, Refusal, Settings, Status};

use crate::lobby::{FIRST, Lobby, SECOND, day};

fn lobby() -> Lobby {
    let mut lobby = Lobby::open(Settings { counters: 3, ..Settings::default() }, 120);
    lobby.offer(&[&[1, 2], &[2, 3]]);
    lobby
}

#[test]
fn a_counter_takes_seniors_first_and_prefers_its_main_service_within_each_class() {
    for (main_at, order) in [(vec![], [2, 3, 0, 1]), (vec![2], [3, 2, 1, 0])] {
        let mut lobby = lobby();
        let mut services = lobby.branch.services().to_vec();
        services[1].main_at = main_at;
        lobby.does(Command::Offer(services));
        let people = [(FIRST, Ordinary), (SECOND, Ordinary), (FIRST, Senior), (SECOND, Senior)];
        let tickets = people.map(|(service, class)| lobby.ticket_for(service, class, 0));

        assert_eq!(iter::from_fn(|| lobby.next(2)).collect::<Vec<_>>(), order.map(|index| tickets[index]));
    }
}

#[test]
fn a_transfer_keeps_the_label_and_the_arrival_and_can_be_undone() {
    let mut lobby = lobby();
    let [ticket, later] = [FIRST, SECOND].map(|service| lobby.ticket_for(service, Ordinary, 0));
    lobby.next(1);
    assert_eq!(lobby.tries(Command::Transfer { counter: 1, service: FIRST }), Err(Refusal::SameService));

    lobby.at(2).does(Command::Transfer { counter: 1, service: SECOND });
    lobby.does(Command::Undo(1));
    assert_eq!((lobby.get(ticket).service, lobby.status(ticket)), (FIRST, Status::AtCounter(1)));

    lobby.does(Command::Transfer { counter: 1, service: SECOND });
    assert_eq!([lobby.next(1), lobby.next(3)], [None, Some(ticket)]);
    assert_eq!([ticket, later].map(|id| lobby.get(id).label.to_string()), ["C1", "P2"]);
    assert_eq!(
        lobby.branch.check(&Event::Called { ticket: later, counter: 1 }, lobby.now),
        Err(Violation("line-violation-order"))
    );
}

#[test]
fn a_service_stays_while_someone_waits_for_it() {
    let mut lobby = lobby();
    lobby.ticket_for(SECOND, Ordinary, 0);
    let only_first = lobby.branch.services()[..1].to_vec();
    assert_eq!(lobby.tries(Command::Offer(only_first)), Err(Refusal::ServiceInUse(SECOND)));
}

#[test]
fn someone_at_a_counter_that_is_removed_goes_back_to_their_place() {
    let mut lobby = lobby();
    let [ticket, _] = [0, 0].map(|time| lobby.ticket_for(SECOND, Ordinary, time));
    lobby.next(3);

    lobby.does(Command::Configure(Settings { counters: 2, ..Settings::default() }));

    assert_eq!(lobby.next(2), Some(ticket));
    assert_eq!(lobby.branch.services()[1].counters, [2]);
}

#[test]
fn a_new_break_stops_calls_and_moves_the_times_that_fall_in_it() {
    let mut lobby = lobby();
    let ticket = lobby.ticket(Ordinary, 40);
    lobby.closes_between(30, 60);

    assert_eq!(lobby.get(ticket).not_before, lobby.minute(70));
    assert_eq!(lobby.at(30).next(1), None);
    assert_eq!(lobby.branch.resumes_at(lobby.branch.services(), lobby.now), Some(lobby.minute(60)));
    assert_eq!(lobby.at(60).next(1), Some(ticket));
}

#[test]
fn a_day_that_is_yet_to_come_cannot_be_closed_now() {
    let mut lobby = lobby();
    lobby.now = lobby.branch.hours().ends;
    lobby.does(Command::Tick { next: day(3, 120) });
    assert_eq!(lobby.tries(Command::Close), Err(Refusal::NotOpenToday));
}

#[test]
fn a_closing_set_for_today_outlasts_changes_to_the_calendar() {
    let earlier_tickets = |minutes| Hours { issues_from: day(0, 0).issues_from.plus_seconds(-60), ..day(0, minutes) };
    for today in [30, 120, 180] {
        assert_eq!(day(0, today).following(&day(0, 120), earlier_tickets(120)), earlier_tickets(today));
    }
    assert_eq!(day(0, 120).following(&day(0, 120), day(0, 60)), day(0, 60));
}
