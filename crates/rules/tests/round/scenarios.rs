//! Things that happen at the window.

use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::seats::allocation::{Commitment, Obstacle};
use ventanilla_rules::seats::round::{Seat, *};

use crate::office::{Office, figures, filing, from, group, plan};

const GRANT: Resolution = Resolution::Grant(Seat::NONE);

fn obstacle(office: &Office, request: RequestId) -> Obstacle {
    office.round.request(request).unwrap().outcome.as_ref().unwrap().misses[0].obstacle
}

#[test]
fn the_window_binds_students_and_the_serving_time_binds_the_office() {
    let mut office = Office::default();
    let (opens, closes, starts) = (Moment(60_000), Moment(120_000), Moment(180_000));
    let (filing_opens, filing_closes, serving_starts) = (Some(opens), Some(closes), Some(starts));
    office
        .run(Command::Configure(Settings { filing_opens, filing_closes, serving_starts, ..Settings::default() }))
        .unwrap();
    let file = |filer| Command::File(Filing { filer, ..filing(1, "A", figures(40)) });

    assert_eq!(office.run(file(Filer::Visitor)), Err(Refusal::FilingNotOpen(opens)));
    office.wait(1);
    office.run(file(Filer::Student)).unwrap();
    assert_eq!(office.run(file(Filer::Student)), Err(Refusal::AlreadyRequested(1)));
    office.run(file(Filer::Visitor)).unwrap();
    assert_eq!(office.round.repeats_of(office.round.request(2).unwrap()).count(), 1);
    office.wait(1);
    assert_eq!(office.run(file(Filer::Visitor)), Err(Refusal::FilingClosed(closes)));
    office.run(file(Filer::Office)).unwrap();
    assert_eq!(office.run(Command::TakeNext { officer: 1, course: None }), Err(Refusal::ServingNotStarted(starts)));
    office.wait(1);
    assert_eq!(office.next(1), Some(1));
}

#[test]
fn a_request_left_open_comes_back_and_one_on_hold_keeps_its_rank() {
    let mut office = Office::default();
    let [best, second, third] = [45, 40, 35].map(|tenths| office.file(tenths.into(), "A", tenths));

    assert_eq!((office.next(1), office.next(2)), (Some(best), Some(second)));
    assert_eq!(office.resolve(2, best, GRANT), Some(Refusal::OpenElsewhere));
    assert_eq!(office.resolve(1, best, Resolution::Hold), None);
    assert_eq!(office.wait(CLAIM_MINUTES - 1), []);
    assert_eq!(office.wait(1), [Event::Returned { request: second }]);
    assert_eq!(office.next(1), Some(second));
    office.run(Command::Release(best)).unwrap();
    assert_eq!((office.next(1), office.next(1), office.next(1)), (Some(best), Some(third), None));
}

#[test]
fn the_quicker_officer_cannot_give_away_the_last_seat() {
    let mut office = Office::default();
    office.course("A", &[group("", 1, 7)]).unwrap();
    let [best, second] = [45, 40].map(|tenths| office.file(tenths.into(), "A", tenths));
    assert_eq!((office.next(1), office.next(2)), (Some(best), Some(second)));

    assert_eq!(office.resolve(2, second, GRANT), Some(Refusal::SpokenFor));
    assert_eq!(office.resolve(1, best, Resolution::Deny), None);
    assert_eq!(office.resolve(2, second, GRANT), None);
}

#[test]
fn inflated_figures_get_no_seat_and_lose_their_turn_when_corrected() {
    let mut office = Office::default();
    office.run(Command::File(filing(1, "A", Figures { unverified: true, ..figures(50) }))).unwrap();
    let honest = office.file(2, "A", 40);

    assert_eq!(office.bulk("A", Step::GrantTop(1)), Err(Refusal::Unverified(1)));
    assert_eq!(office.publish(), Err(Refusal::Unverified(1)));
    assert_eq!(office.next(1), Some(1));
    assert_eq!(office.resolve(1, 1, GRANT), Some(Refusal::Unverified(1)));
    office.run(Command::Correct { request: 1, figures: figures(30) }).unwrap();
    assert_eq!((office.status(1), office.next(1)), (Status::Pending, Some(honest)));
}

#[test]
fn serving_out_of_order_takes_a_reason() {
    let mut office = Office::default();
    let [best, second] = [45, 40].map(|tenths| office.file(tenths.into(), "A", tenths));
    let take = |request, has_reason| Command::Take { officer: 1, request, has_reason };

    assert_eq!(office.run(take(second, false)), Err(Refusal::NeedsReason));
    assert!(matches!(office.run(take(second, true)).unwrap()[..], [Event::Taken { order: Order::Exception, .. }]));
    assert!(matches!(office.run(take(best, false)).unwrap()[..], [Event::Taken { order: Order::FirstInCourse, .. }]));
}

#[test]
fn a_seat_given_back_is_offered_to_the_next_who_can_use_it_until_the_offer_lapses() {
    let mut office = Office::default();
    office.course("A", &[group("1", 1, 7)]).unwrap();
    office.run(Command::SetTimetable { student: 44, timetable: from(8), classes: Vec::new() }).unwrap();
    let [first, busy, third, fourth] = [45, 44, 43, 42].map(|tenths| office.file(tenths.into(), "A", tenths));
    assert_eq!(office.bulk("A", Step::DenyRest), Err(Refusal::SeatAvailable));
    office.bulk("A", Step::GrantTop(9)).unwrap();
    office.bulk("A", Step::DenyRest).unwrap();
    assert!(matches!(obstacle(&office, busy), Obstacle::Clash { with: Commitment::Enrolled(_), .. }));
    assert_eq!(obstacle(&office, fourth), Obstacle::Full { seats: 1, position: 3 });

    office.run(Command::Withdraw(first)).unwrap();
    assert!(matches!(office.status(third), Status::Offered { .. }));
    office.wait(24 * 60);
    assert_eq!(office.run(Command::Accept(third)), Err(Refusal::WrongStatus));
    office.run(Command::Accept(fourth)).unwrap();

    let statuses = [busy, third, fourth].map(|request| office.status(request));
    assert_eq!(statuses, [Status::Unseated, Status::Lapsed, Status::Granted { seat: 0.into() }]);
}

#[test]
fn an_allocation_fits_a_student_s_courses_together_in_their_own_order() {
    let mut office = Office::default();
    office.course("A", &[group("1", 1, 7), group("2", 1, 9)]).unwrap();
    office.course("B", &[group("1", 1, 7)]).unwrap();
    office.course("C", &[group("1", 1, 7)]).unwrap();
    let [a, b, c] = ["A", "B", "C"].map(|course| office.file(1, course, 40));
    office.run(Command::MoveUp(c)).unwrap();

    office.publish().unwrap();

    assert_eq!([a, c].map(|request| office.status(request).seat()), [Some(1.into()), Some(3.into())]);
    assert!(matches!(obstacle(&office, b), Obstacle::Clash { with: Commitment::Seat(3), .. }));
}

#[test]
fn a_stale_preview_is_refused() {
    let mut office = Office::default();
    office.file(1, "A", 40);
    let (plan, previewed) = (plan(&office.round).unwrap(), office.round.preview("A", Step::GrantTop(1)).unwrap());
    office.file(2, "A", 45);

    let (course, step, previewed) = ("A".into(), Step::GrantTop(1), previewed.fingerprint());
    assert_eq!(office.run(Command::Bulk { course, step, previewed, confirm_figures: false }), Err(Refusal::Changed));
    assert_eq!(office.run(Command::Publish { plan, confirm_figures: false }), Err(Refusal::Changed));
}

#[test]
fn seats_already_given_outlast_a_change_of_groups() {
    let mut office = Office::default();
    office.course("A", &[group("1", 2, 7)]).unwrap();
    office.course("B", &[group("1", 2, 9)]).unwrap();
    let [a, _] = ["A", "B"].map(|course| office.file(1, course, 40));
    office.publish().unwrap();

    let given = Err(Refusal::SeatsGiven { group: "1".into(), given: 1 });
    assert_eq!(office.course("A", &[group("1", 0, 7)]), given);
    assert_eq!(office.course("A", &[group("2", 5, 7)]), given);
    assert_eq!(office.course("A", &[group("1", 2, 8)]), Err(Refusal::WouldClash(a)));
}

#[test]
fn the_registrar_must_remove_a_cancelled_seat_that_was_entered() {
    let mut office = Office::default();
    let request = office.file(1, "A", 40);
    office.publish().unwrap();
    for (command, entered) in [(Command::Tick, true), (Command::Cancel(request), false)] {
        office.run(command).unwrap();
        assert!(office.round.request(request).unwrap().awaits_registrar());
        office.run(Command::MarkEntered { request, entered }).unwrap();
        assert!(!office.round.request(request).unwrap().awaits_registrar());
    }
}

#[test]
fn verification_finds_forged_events() {
    let mut office = Office::default();
    office.course("A", &[group("1", 1, 7)]).unwrap();
    office.course("B", &[group("1", 1, 7)]).unwrap();
    let [seated, late] = [45, 40].map(|tenths| office.file(tenths.into(), "A", tenths));
    let [clashing, fitting, last] = [45, 40, 35].map(|tenths| office.file(tenths.into(), "B", tenths));
    office.bulk("A", Step::GrantTop(1)).unwrap();

    let nothing = |request| (request, Default::default());
    let forgeries = [
        (Event::Granted { request: late, seat: 0.into() }, "seats"),
        (Event::Granted { request: clashing, seat: 1.into() }, "clash"),
        (Event::Granted { request: fitting, seat: 1.into() }, "order"),
        (Event::Granted { request: seated, seat: 0.into() }, "status"),
        (Event::Taken { request: late, officer: 1, until: Moment(9), order: Order::FirstInRound }, "order"),
        (Event::Denied { request: 99 }, "unknown"),
        (Event::Confirmed { requests: vec![late, 99] }, "unknown"),
        (Event::Confirmed { requests: vec![late, seated] }, "status"),
        (Event::Allocated { outcomes: [late, clashing, fitting, last].map(nothing).into() }, "allocation"),
        (Event::Allocated { outcomes: vec![nothing(99)] }, "allocation"),
    ];
    for (event, violation) in forgeries {
        assert_eq!(office.round.check(&event, office.now).unwrap_err().0, format!("seats-violation-{violation}"));
        office.round.clone().apply(&event, office.now);
    }
}
