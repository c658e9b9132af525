//! The promise, one situation at a time.

use std::iter;
use std::num::NonZeroU8;

use ventanilla_rules::ledger::{Sequence, Violation};
use ventanilla_rules::line::Class::{Ordinary, Senior};
use ventanilla_rules::line::live::{Command, DAY, Event, Promise, Refusal, Settings, Status};

use crate::lobby::{FIRST, Lobby, day, ticket_of};

fn lobby() -> Lobby {
    Lobby::open(Settings { counters: 2, ..Settings::default() }, 60)
}

#[test]
fn a_ticket_called_early_keeps_its_place_and_is_left_alone_until_its_time() {
    let mut lobby = lobby();
    let [away, second, third] = [20, 0, 0].map(|time| lobby.ticket(Ordinary, time));

    assert_eq!(lobby.next(1), Some(away));
    lobby.does(Command::NotHere(1));

    assert_eq!(lobby.at(19).next(1), Some(second));
    assert_eq!(lobby.at(20).next(1), Some(away));
    assert_eq!(lobby.next(1), Some(third));
}

#[test]
fn someone_who_steps_out_is_passed_over_until_they_return() {
    let mut lobby = lobby();
    let ticket = lobby.ticket(Senior, 20);
    lobby.does(Command::StepOut { ticket, until: lobby.minute(5) });

    assert_eq!(lobby.at(10).next(1), None, "the time never moves earlier");
    lobby.does(Command::ComeBack(ticket));
    assert_eq!(lobby.next(1), Some(ticket));
}

#[test]
fn it_is_too_late_to_step_out_once_the_time_has_come() {
    let mut lobby = lobby();
    let ticket = lobby.ticket(Ordinary, 0);
    assert_eq!(lobby.tries(lobby.forecast().step_out(ticket)), Err(Refusal::TimeHasCome));
}

#[test]
fn a_no_show_takes_the_time_the_grace_and_the_calls_and_can_be_reinstated() {
    let mut lobby = lobby();
    let ticket = lobby.ticket(Ordinary, 10);
    let mut after_calls = |minute, calls| {
        assert_eq!(lobby.at(minute).next(1), Some(ticket));
        (1..calls).for_each(|_| _ = lobby.does(Command::CallAgain(1)));
        lobby.does(Command::NotHere(1));
        lobby.status(ticket)
    };

    assert_eq!(after_calls(9, 5), Status::Waiting);
    assert_eq!(after_calls(15, 1), Status::Waiting, "early calls do not count");
    assert_eq!(after_calls(16, 1), Status::NoShow);

    lobby.ticket(Ordinary, 0);
    lobby.does(Command::Reinstate(ticket));
    assert_eq!(lobby.next(1), Some(ticket));
}

#[test]
fn a_limit_on_seniors_in_a_row_lets_others_through() {
    let mut lobby = Lobby::open(Settings { priority_run: NonZeroU8::new(2), ..Settings::default() }, 60);
    let tickets = [Ordinary, Ordinary, Senior, Senior, Senior, Senior, Senior].map(|class| lobby.ticket(class, 0));
    let ahead = tickets.map(|id| lobby.branch.people_ahead(lobby.branch.ticket(id).unwrap(), lobby.now).unwrap());

    let calls: Vec<_> = iter::from_fn(|| lobby.next(1)).collect();

    assert_eq!(calls, [2, 3, 0, 4, 5, 1, 6].map(|index| tickets[index]));
    assert_eq!(ahead.map(|place| calls[place]), tickets);
}

#[test]
fn a_change_of_class_keeps_the_arrival() {
    let mut lobby = lobby();
    let [ticket, _] = [Ordinary, Senior].map(|class| lobby.ticket(class, 0));
    lobby.does(Command::ChangeClass { ticket, class: Senior });
    assert_eq!(lobby.next(1), Some(ticket));
}

#[test]
fn undo_takes_back_one_press_of_next() {
    let mut lobby = lobby();
    let [first, second] = [0, 0].map(|time| lobby.ticket(Ordinary, time));
    lobby.next(1);
    lobby.at(4).next(1);

    lobby.does(Command::Undo(1));

    assert_eq!(lobby.status(first), Status::AtCounter(1));
    assert_eq!(lobby.branch.calls().len(), 1);
    assert_eq!(lobby.next(2), Some(second));
}

#[test]
fn undo_does_not_take_a_ticket_from_another_counter() {
    let mut lobby = lobby();
    let ticket = lobby.ticket(Ordinary, 0);
    lobby.next(1);
    lobby.does(Command::NotHere(1));
    assert_eq!(lobby.at(2).next(2), Some(ticket));

    assert_eq!(lobby.tries(Command::Undo(1)), Err(Refusal::NothingToUndo));
}

#[test]
fn holders_pushed_past_closing_are_warned_and_go_first_the_next_day() {
    let mut lobby = Lobby::open(Settings::default(), 30);
    let holders: Vec<_> = iter::from_fn(|| lobby.comes(Ordinary)).collect();
    assert!((5..=7).contains(&holders.len()));
    let last = holders[holders.len() - 1];
    let reserved = ticket_of(lobby.does(lobby.reservation(FIRST, Ordinary, day(1, 30)))).unwrap();

    lobby.comes(Senior).unwrap();
    lobby.warn();
    let warned = |id| lobby.branch.ticket(id).unwrap().warned;
    assert!(warned(last) && !warned(holders[0]));

    (0..holders.len()).for_each(|turn| _ = lobby.at(turn as i64).next(1));
    lobby.next_day();
    let early = lobby.at(-60).ticket(Ordinary, 0);
    let senior = lobby.ticket(Senior, 0);
    assert_eq!(lobby.next(1), None, "nobody is called before opening");
    assert_eq!(lobby.branch.people_ahead(lobby.branch.ticket(reserved).unwrap(), lobby.now), Some(2));
    assert_eq!(iter::from_fn(|| lobby.at(0).next(1)).collect::<Vec<_>>(), [senior, last, reserved, early]);
}

#[test]
fn a_carried_number_is_not_issued_again() {
    let mut lobby = lobby();
    let [_, carried] = [0, 0].map(|time| lobby.ticket(Ordinary, time));
    lobby.next(1);
    lobby.now = lobby.branch.hours().ends.plus_seconds(3 * DAY / 1000);
    lobby.next_day();

    let today = [0, 0].map(|time| lobby.ticket(Ordinary, time));

    assert_eq!([carried, today[0], today[1]].map(|id| lobby.branch.ticket(id).unwrap().label.number), [2, 1, 3]);
    assert_eq!(lobby.tries(Command::Tick { next: day(9, 60) }), Ok(Vec::new()), "a second tick changes nothing");
}

#[test]
fn tickets_are_issued_only_within_their_hours() {
    let mut lobby = Lobby::open(Settings { serve_all: true, ..Settings::default() }, 60);
    let issue = Command::Issue { service: FIRST, class: Senior, promise: Some(Promise::at(lobby.now)) };

    assert_eq!(lobby.at(-61).tries(issue.clone()), Err(Refusal::NotIssuingYet));
    let last = lobby.at(59).comes(Ordinary).unwrap();
    lobby.does(Command::StopIssuing);
    assert_eq!(lobby.does(issue.clone()), Some(Event::TurnedAway { service: FIRST, class: Senior }));
    assert_eq!(lobby.at(60).tries(issue), Err(Refusal::Closed));
    assert_eq!(lobby.at(90).next(1), Some(last), "this branch serves every holder");
}

#[test]
fn verification_names_each_broken_guarantee() {
    let mut lobby = lobby();
    let [first, second, third] = [10, 10, 10].map(|time| lobby.ticket(Ordinary, time));
    lobby.next(1);
    let promise = Promise::at(lobby.now);
    let mut forgetful = lobby.branch.decide(Command::Tick { next: day(1, 60) }, day(1, 60).opens).unwrap().remove(0);
    let Event::DayOpened { carried, .. } = &mut forgetful else { panic!() };
    carried.reverse();

    for (event, broken) in [
        (Event::Called { ticket: third, counter: 2 }, "line-violation-order"),
        (Event::Called { ticket: first, counter: 2 }, "line-violation-twice"),
        (Event::Called { ticket: second, counter: 1 }, "line-violation-counter"),
        (Event::NoShow { ticket: first }, "line-violation-no-show"),
        (Event::Unanswered { ticket: first, until: lobby.minute(9) }, "line-violation-time"),
        (
            Event::Issued {
                ticket: third,
                number: 2,
                class: Senior,
                promise,
                service: FIRST,
                appointment: None,
                stamp: None,
            },
            "line-violation-number",
        ),
        (forgetful.clone(), "line-violation-day"),
    ] {
        assert_eq!(lobby.branch.check(&event, lobby.now), Err(Violation(broken)));
    }
    assert_eq!(lobby.branch.check(&forgetful, day(1, 60).opens), Err(Violation("line-violation-carried")));
}
