//! A faculty's round: eligibility, teachers, group changes and the last day.

use ventanilla_rules::ledger::{Moment, Sequence};
use ventanilla_rules::seats::allocation::{Obstacle, Outcome};
use ventanilla_rules::seats::round::{Seat, *};

use crate::office::{Office, enrol, figures, filing, group};

const GRANT: Resolution = Resolution::Grant(Seat::NONE);

fn file_for(office: &mut Office, student: StudentKey, tenths: u32, group: &str) -> RequestId {
    let filing = Filing { groups: vec![group.into()], ..filing(student, "A", figures(tenths)) };
    office.run(Command::File(filing)).unwrap()[0].request().unwrap()
}

fn violation(office: &Office, event: Event) -> &'static str {
    office.round.check(&event, office.now).unwrap_err().0.trim_start_matches("seats-violation-")
}

#[test]
fn an_ineligible_request_takes_no_seat_and_returns_to_its_rank() {
    let mut office = Office::default();
    office.course("A", &[group("1", 1, 7)]).unwrap();
    let [best, second, third] = [45, 40, 35].map(|tenths| office.file(tenths.into(), "A", tenths));
    let screen = |request, lacks: &[Lack]| Command::Screen { request, lacks: lacks.to_vec() };
    office.run(screen(best, &[Lack::Roster])).unwrap();
    office.run(screen(second, &[Lack::Roster])).unwrap();

    assert_eq!(violation(&office, Event::Granted { request: best, seat: 0.into() }), "ineligible");
    let outcomes = vec![(best, Outcome { seat: Some(0.into()), ..Outcome::default() })];
    assert_eq!(violation(&office, Event::Allocated { outcomes }), "ineligible");
    assert_eq!(office.round.wanting(0), 1);

    office.run(Command::Waive(second)).unwrap();
    office.run(screen(best, &[])).unwrap();
    assert!(office.round.pending(None).map(Request::id).eq([best, second, third]));
    office.run(screen(second, &[Lack::Roster, Lack::Prerequisite("B".into())])).unwrap();
    assert_eq!(office.status(second), Status::Ineligible);
}

#[test]
fn a_teacher_s_later_answer_reaches_the_waiting_list_until_the_last_day() {
    let mut office = Office::default();
    office.run(Command::Configure(Settings { ends: Some(Moment(3_600_000)), ..Settings::default() })).unwrap();
    office.course("A", &[group("1", 0, 7)]).unwrap();
    let [first, second, third] = [45, 40, 35].map(|tenths| office.file(tenths.into(), "A", tenths));
    office.run(Command::Answer { group: 0, seats: 1 }).unwrap();
    office.publish().unwrap();

    assert!(matches!(office.run(Command::Answer { group: 0, seats: 0 }), Err(Refusal::SeatsGiven { .. })));
    office.run(Command::Answer { group: 0, seats: 2 }).unwrap();
    assert_eq!(office.status(second), Status::Offered { seat: 0.into(), until: Moment(3_600_000) });
    office.wait(60);
    office.run(Command::Withdraw(first)).unwrap();

    assert_eq!([second, third].map(|request| office.status(request)), [Status::Lapsed, Status::Unseated]);
    assert_eq!(office.run(Command::Answer { group: 0, seats: 3 }), Err(Refusal::Ended));
    assert_eq!(violation(&office, Event::Offered { request: third, seat: 0.into(), until: Moment(i64::MAX) }), "late");
}

#[test]
fn a_change_does_not_clash_with_itself_and_the_seat_left_is_offered_in_order() {
    let mut office = Office::default();
    office.course("A", &[group("1", 0, 7), group("2", 1, 8)]).unwrap();
    office.run(enrol(1, "a", "01", 7)).unwrap();
    let change = office.file(1, "A", 30);
    let [worse, better] = [35, 40].map(|tenths| file_for(&mut office, tenths.into(), tenths, "1"));
    office.publish().unwrap();

    assert_eq!(office.status(change), Status::Granted { seat: 1.into() });
    assert_eq!([better, worse].map(|request| office.status(request).seat()), [Some(0.into()), None]);
    assert_eq!(office.run(Command::Withdraw(change)), Err(Refusal::CannotReturn));
    assert_eq!(violation(&office, Event::Cancelled { request: change }), "seats");

    // The registrar's next export shows the student in the new group.
    office.run(enrol(1, "A", "2", 8)).unwrap();
    office.run(Command::Cancel(change)).unwrap();
    assert_eq!((office.round.groups()[0].seats(), office.status(worse)), (Some(1), Status::Unseated));
}

#[test]
fn a_group_that_is_renamed_or_comes_back_keeps_its_requests() {
    let mut office = Office::default();
    office.course("A", &[group("1", 1, 7), group("2", 1, 9)]).unwrap();
    let [one, two] = [(1, "1"), (2, "2")].map(|(student, name)| file_for(&mut office, student, 40, name));
    office.course("A", &[group("01", 1, 7)]).unwrap();
    assert!(office.round.is_stranded(office.round.request(two).unwrap()));
    office.publish().unwrap();
    office.course("A", &[group("Grupo 2", 1, 9), group("1", 1, 7)]).unwrap();

    assert_eq!([one, two].map(|request| office.status(request).seat()), [Some(0.into()), Some(1.into())]);
}

#[test]
fn a_request_that_older_rules_stranded_follows_its_group_s_name() {
    let mut office = Office::default();
    office.course("A", &[group("1", 1, 7)]).unwrap();
    let request = file_for(&mut office, 1, 40, "1");
    let groups = vec![group("01", 1, 7)];
    office
        .round
        .apply(&Event::CourseSet { course: "A".into(), title: String::new(), groups, by_spelling: false }, office.now);
    assert_eq!(office.round.groups().len(), 2);

    office.course("A", &[group("01", 2, 7)]).unwrap();
    office.publish().unwrap();
    assert_eq!(office.status(request), Status::Granted { seat: 1.into() });
}

#[test]
fn a_held_request_is_warned_of_and_never_told_a_false_rank() {
    let mut office = Office::default();
    office.course("A", &[group("1", 1, 7)]).unwrap();
    let [held, worse] = [45, 40].map(|tenths| office.file(tenths.into(), "A", tenths));
    office.next(1);
    office.resolve(1, held, Resolution::Hold);
    office.next(1);
    assert_eq!(office.round.held_ahead(office.round.request(worse).unwrap(), 0, 1), [held]);
    office.resolve(1, worse, GRANT);
    office.run(Command::Release(held)).unwrap();

    let mut published = Office { round: office.round.clone(), now: office.now };
    published.publish().unwrap();
    office.bulk("A", Step::DenyRest).unwrap();
    for round in [office.round, published.round] {
        assert_eq!(round.outcome(round.request(held).unwrap()).unwrap().misses[0].obstacle, Obstacle::Gone);
    }
}

#[test]
fn granting_a_second_course_says_that_it_would_cost_the_first() {
    let mut office = Office::default();
    office.course("A", &[group("1", 1, 7)]).unwrap();
    office.course("B", &[group("1", 1, 8), group("2", 1, 11)]).unwrap();
    let [first, second] = ["A", "B"].map(|course| office.file(1, course, 40));

    let costs = [1, 2].map(|group| office.round.would_cost(office.round.request(second).unwrap(), group.into()));
    assert_eq!(costs, [vec![first], vec![]]);
}

#[test]
fn a_published_outcome_reads_as_it_was_previewed() {
    let mut office = Office::default();
    office.course("A", &[group("1", 0, 7)]).unwrap();
    office.course("B", &[group("1", 1, 7)]).unwrap();
    let [full, _] = ["A", "B"].map(|course| office.file(1, course, 40));
    let draft = office.round.draft().unwrap();
    let previewed = draft.outcomes(&draft.allocate()).remove(0).1;
    office.publish().unwrap();

    assert_eq!(office.round.outcome(office.round.request(full).unwrap()), Some(previewed));
}

#[test]
fn the_time_in_a_form_decides_who_was_earlier_and_what_matters_more() {
    let mut office = Office::default();
    for (student, course, submitted) in [(1, "A", 30), (2, "A", 20), (1, "B", 10)] {
        let filing = Filing { submitted: Some(Moment(submitted)), ..filing(student, course, figures(40)) };
        office.run(Command::File(filing)).unwrap();
    }

    assert!(office.round.pending(None).map(Request::id).eq([3, 2, 1]));
    assert!(office.round.requests_of(1).map(Request::id).eq([3, 1]));
}
