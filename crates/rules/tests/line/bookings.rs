//! Appointments, and looking ahead.

use std::iter;
use std::num::NonZeroU16;

use ventanilla_rules::line::Class::{self, Ordinary, Senior};
use ventanilla_rules::line::live::{
    BookingId, Command, Event, MINUTE, Refusal, Service, Settings, Slots, Snapshot, TicketId,
};

use crate::lobby::{FIRST, Lobby, day};

fn lobby() -> Lobby {
    let mut lobby = Lobby::open(Settings::default(), 240);
    let [minutes, per_slot] = [20, 2].map(|count| NonZeroU16::new(count).unwrap());
    let appointments = Some(Slots { minutes, per_slot });
    lobby.does(Command::Offer(vec![Service { appointments, ..Service::new(FIRST, "C", 300, [1]) }]));
    lobby
}

fn book(lobby: &mut Lobby, minute: i64) -> Result<BookingId, Refusal> {
    let events =
        lobby.tries(Command::Book { service: FIRST, at: lobby.minute(minute), hours: lobby.branch.hours().clone() })?;
    let [Event::Booked { booking }] = events[..] else { panic!("{events:?}") };
    Ok(booking.id)
}

fn check_in(lobby: &mut Lobby, booking: BookingId, class: Class) -> TicketId {
    lobby.does(lobby.forecast().check_in(booking, class));
    lobby.branch.booking(booking).unwrap().ticket.unwrap()
}

#[test]
fn slots_lie_within_the_opening_spans_and_are_never_overbooked() {
    let mut lobby = lobby();
    lobby.closes_between(50, 210);
    let first = book(&mut lobby, 20).unwrap();
    book(&mut lobby, 20).unwrap();

    assert_eq!(
        lobby.branch.slots(FIRST, lobby.branch.hours(), lobby.now),
        [(lobby.minute(20), 0), (lobby.minute(210), 2)]
    );
    assert_eq!(
        [20, 25, 40].map(|minute| book(&mut lobby, minute)),
        [Refusal::SlotFull, Refusal::NoSuchSlot, Refusal::NoSuchSlot].map(Err)
    );

    lobby.does(Command::MoveBooking { booking: first, at: day(1, 240).opens, hours: day(1, 240) });
    book(&mut lobby, 20).unwrap();
    assert_eq!(lobby.tries(lobby.forecast().check_in(first, Ordinary)), Err(Refusal::NotToday));
    lobby.next_day();
    assert_eq!(lobby.branch.bookings().map(|booking| booking.id).collect::<Vec<_>>(), [first]);
}

#[test]
fn an_appointment_is_called_at_its_time_after_seniors_and_before_walk_ins_unless_it_is_late() {
    let mut lobby = lobby();
    let [on_time, late] = [20, 20].map(|minute| book(&mut lobby, minute).unwrap());
    let [first, second] = [0, 0].map(|time| lobby.ticket(Ordinary, time));
    let on_time = check_in(lobby.at(10), on_time, Ordinary);
    assert_eq!((lobby.get(on_time).not_before, lobby.at(19).next(1)), (lobby.minute(20), Some(first)));

    let late = check_in(lobby.at(26), late, Ordinary);
    let senior = lobby.ticket(Senior, 26);

    assert_eq!(iter::from_fn(|| lobby.next(1)).collect::<Vec<_>>(), [senior, on_time, second, late]);
}

#[test]
fn the_forecast_counts_appointments_that_have_yet_to_check_in() {
    let mut lobby = lobby();
    (0..10).for_each(|_| _ = lobby.ticket(Ordinary, 0));
    let expected = |lobby: &Lobby| lobby.forecast().offer(FIRST, Ordinary).unwrap().expected.0 / MINUTE;
    let before = expected(&lobby);

    [20, 20, 40, 40].into_iter().for_each(|minute| _ = book(&mut lobby, minute).unwrap());

    assert!((20..35).contains(&(expected(&lobby) - before)));
}

#[test]
fn the_outlook_says_when_the_wait_passes_the_limit_and_what_one_more_counter_does() {
    let mut lobby = lobby();
    let outlook = |lobby: &Lobby| Snapshot::of(&lobby.branch, lobby.now).outlook(100 * MINUTE);
    assert_eq!(outlook(&lobby).passes_at, None);

    (0..20).for_each(|_| _ = lobby.ticket(Ordinary, 0));

    assert_eq!((outlook(&lobby).passes_at, outlook(&lobby).with_one_more), (Some(lobby.now), None));
}

#[test]
fn an_outage_makes_nobody_late_for_an_appointment() {
    let mut lobby = lobby();
    let [before, during] = [20, 40].map(|minute| book(&mut lobby, minute).unwrap());
    let outage = ventanilla_rules::line::live::Outage { from: lobby.minute(30), until: lobby.minute(90) };
    lobby.at(90).does(Command::EndOutage(outage));

    let tickets = [before, during].map(|booking| check_in(lobby.at(92), booking, Ordinary));
    assert_eq!(tickets.map(|ticket| lobby.get(ticket).appointment), [None, Some(lobby.minute(40))]);
}
