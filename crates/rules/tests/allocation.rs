//! The allocation against brute force, and its checker against every wrong answer.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail the test by panicking")]

use fastrand::Rng;
use ventanilla_rules::Decimal;
use ventanilla_rules::ledger::Moment;
use ventanilla_rules::seats::allocation::{Openings, Seat, *};
use ventanilla_rules::seats::{Average, Credits, Figures, Place, Queue, Scale, Standing};

type Seats = Vec<Option<Seat>>;

/// Seats in one group each.
fn of<const N: usize>(groups: [Option<usize>; N]) -> Seats {
    groups.map(|group| group.map(Seat::from)).into()
}

fn hours(day: usize, start: u16, end: u16) -> Meeting {
    Meeting::new(Day::ALL[day], start * 60, end * 60).unwrap()
}

fn group(course: usize, seats: u32, meetings: &[Meeting]) -> Group {
    Group { course, activity: 0, seats, timetable: meetings.to_vec().into() }
}

fn place(figures: impl Into<Figures>, filed: u32) -> Place {
    figures.into().place(None, Moment(0), filed)
}

fn seats(allocation: &Allocation) -> Vec<Seats> {
    allocation.outcomes.iter().map(|outcomes| outcomes.iter().map(|outcome| outcome.seat).collect()).collect()
}

fn faults(groups: &[Group], students: &[Student], seats: &[Seats]) -> Vec<Fault> {
    let outcomes = |seats: &Seats| seats.iter().map(|&seat| Outcome { seat, ..Outcome::default() }).collect();
    check(groups, students, &seats.iter().map(outcomes).collect::<Vec<_>>())
}

/// A student who takes turn number `turn`.
fn student(turn: u32, requests: &[&[usize]]) -> Student {
    let requests = requests.iter().map(|groups| Request::new(groups.to_vec()));
    Student::new(place(Figures::default(), turn), requests.collect())
}

fn standing(rng: &mut Rng) -> Standing {
    let credits = rng.i64(1..=3);
    Standing::new(Credits::new(credits).unwrap(), (credits * rng.i64(3..=5)).into()).unwrap()
}

fn random_timetable(rng: &mut Rng) -> Timetable {
    let meeting = |rng: &mut Rng| {
        let start = rng.u16(7..11);
        hours(rng.usize(0..2), start, start + rng.u16(1..=2))
    };
    let (first, last) =
        [(None, None), (None, None), (None, Some(1)), (Some(1), Some(2)), (Some(2), None)][rng.usize(..5)];
    let timetable: Timetable = (0..[0, 1, 1, 1, 1, 2][rng.usize(0..6)]).map(|_| meeting(rng)).collect();
    timetable.during(Dates::new(first, last).unwrap())
}

fn random_round(rng: &mut Rng) -> (Vec<Group>, Vec<Student>) {
    let courses = rng.usize(1..=5);
    let mut groups = Vec::new();
    for course in 0..courses {
        for activity in [&[0, 0, 0][..], &[0, 0, 0], &[0, 1, 1], &[0, 0, 1, 1], &[0, 1, 1, 2]][rng.usize(..5)] {
            groups.push(Group { course, activity: *activity, seats: rng.u32(0..=3), timetable: random_timetable(rng) });
        }
    }
    let all: Vec<usize> = (0..groups.len()).collect();
    let activities = by_activity(&groups, &all);
    let some_of = |rng: &mut Rng, mut all: Vec<usize>| {
        rng.shuffle(&mut all);
        all[..rng.usize(1..=all.len())].to_vec()
    };
    let students = (0..rng.u32(1..=6)).map(|filed| {
        let figures = Figures { tier: Some(rng.u32(1..=2)), ..standing(rng).into() };
        let mut student = Student::new(place(figures, filed), Vec::new());
        student.enrolled.extend((0..rng.usize(0..4) / 3).map(|_| random_timetable(rng)));
        student.cap = (rng.u8(0..4) == 0).then(|| rng.u32(0..=3));
        let changes_groups = rng.bool();
        for course in some_of(rng, (0..courses).collect()) {
            let mut leaves = (changes_groups && rng.bool()).then_some(Leaves {
                class: student.enrolled.len(),
                vacated: Seat::NONE,
                kept: Seat::NONE,
            });
            student.enrolled.extend(leaves.map(|_| random_timetable(rng)));
            let mut lists = Vec::from_iter(
                activities.iter().filter(|it| groups[it[0]].course == course).map(|it| some_of(rng, it.clone())),
            );
            if let (Some(leaves), [stays, _, ..], true) = (&mut leaves, &mut lists[..], rng.bool()) {
                stays.truncate(1);
                leaves.kept = stays[0].into();
            }
            student.requests.push(Request { groups: lists.concat(), eligible: rng.u8(..6) > 0, leaves });
        }
        student
    });
    let students = students.collect();
    (groups, students)
}

fn by_activity(groups: &[Group], some: &[usize]) -> Vec<Vec<usize>> {
    let key = |group: &usize| (groups[*group].course, groups[*group].activity);
    some.chunk_by(|one, next| key(one) == key(next)).map(<[usize]>::to_vec).collect()
}

/// Every way to pick one group of each activity, best first.
fn every_seat(groups: &[Group], request: &Request) -> Vec<Seat> {
    let extend = |seats: Vec<Seat>, list: &Vec<usize>| {
        seats.iter().flat_map(|seat| list.iter().map(|it| seat.and(*it))).collect()
    };
    by_activity(groups, &request.groups)
        .iter()
        .fold(vec![Seat::NONE], extend)
        .into_iter()
        .filter(|it| !it.is_empty())
        .collect()
}

/// The groups in which the seats take up a place.
fn places(student: &Student, set: &Seats) -> Vec<usize> {
    let taken = |(request, seat): (&Request, &Option<Seat>)| {
        seat.unwrap_or_default().without(request.leaves.map(|it| it.kept).unwrap_or_default())
    };
    student.requests.iter().zip(set).map(taken).flat_map(Seat::groups).collect()
}

/// Every way to answer a student's requests, allowed or not.
fn every_set(groups: &[Group], student: &Student) -> Vec<Seats> {
    student.requests.iter().fold(vec![Vec::new()], |sets, request| {
        let answers = || every_seat(groups, request).into_iter().map(Some).chain([None]);
        sets.iter().flat_map(|set| answers().map(|answer| [&set[..], &[answer]].concat())).collect()
    })
}

/// The hours that a timetable takes up in a term of two weeks, as bits.
fn busy_hours(timetable: &Timetable) -> u128 {
    let mut bits = 0;
    for meeting in timetable.meetings() {
        let [first, last] = meeting.dates().ends();
        for week in first.unwrap_or(1)..=last.unwrap_or(2) {
            let midnight = (week - 1) * 48 + meeting.day() as u32 * 24;
            (meeting.start() / 60..meeting.end() / 60).for_each(|hour| bits |= 1 << (midnight + u32::from(hour)));
        }
    }
    bits
}

/// Whether the student may have these seats, however many are left.
fn can_attend(groups: &[Group], student: &Student, set: &Seats) -> bool {
    let granted = || student.requests.iter().zip(set).filter(|(_, seat)| seat.is_some()).map(|(request, _)| request);
    let left: Vec<usize> = granted().filter_map(|request| Some(request.leaves?.class)).collect();
    let kept = (0..student.enrolled.len()).filter(|class| !left.contains(class));
    let mut busy = kept.fold(0, |all, class| all | busy_hours(&student.enrolled[class]));
    granted().all(|request| request.eligible)
        && granted().count() as u32 <= student.cap.unwrap_or(u32::MAX)
        && set.iter().flatten().flat_map(|seat| seat.groups()).all(|group| {
            let (before, needed) = (busy, busy_hours(&groups[group].timetable));
            busy |= needed;
            before & needed == 0
        })
}

fn brute_force(groups: &[Group], students: &[Student]) -> Vec<Seats> {
    let mut left: Vec<u32> = groups.iter().map(|group| group.seats).collect();
    let mut seats = vec![Vec::new(); students.len()];
    let mut waiting: Vec<_> = students.iter().enumerate().collect();
    waiting.sort_by_key(|(_, student)| student.place);
    for (index, student) in waiting {
        let allowed =
            |set: &Seats| places(student, set).iter().all(|group| left[*group] > 0) && can_attend(groups, student, set);
        let badness = |set: &Seats| {
            let ranks = student
                .requests
                .iter()
                .zip(set)
                .map(|(r, seat)| every_seat(groups, r).iter().position(|it| Some(*it) == *seat));
            (set.iter().map(Option::is_none).collect::<Vec<_>>(), ranks.collect::<Vec<_>>())
        };
        seats[index] = every_set(groups, student).into_iter().filter(allowed).min_by_key(badness).unwrap();
        places(student, &seats[index]).iter().for_each(|group| left[*group] -= 1);
    }
    seats
}

#[test]
fn it_equals_brute_force_and_explains_every_better_group() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..1500 {
        let (groups, students) = random_round(&mut rng);
        let allocation = allocate(&groups, &students);

        assert_eq!(seats(&allocation), brute_force(&groups, &students), "{groups:?} {students:?}");
        assert_eq!(check(&groups, &students, &allocation.outcomes), []);
        for (student, outcomes) in students.iter().zip(&allocation.outcomes) {
            for (request, outcome) in
                student.requests.iter().zip(outcomes).filter(|(it, o)| it.eligible && o.cap.is_none())
            {
                let seat = outcome.seat.unwrap_or_default();
                let is_told = |group: &usize| outcome.misses.iter().any(|miss| miss.group == *group);
                let lists = by_activity(&groups, &request.groups);
                let mut explained =
                    lists.iter().map(|list| list.iter().take_while(|it| !seat.contains(**it)).all(is_told));
                match outcome.seat {
                    Some(_) => assert!(explained.all(|is_so| is_so), "{outcome:?}"),
                    None => assert_eq!(explained.any(|is_so| is_so), !outcome.unmatched, "{outcome:?}"),
                }
            }
        }
    }
}

#[test]
fn the_checker_refuses_every_other_answer() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..200 {
        let (groups, students) = random_round(&mut rng);
        let right = brute_force(&groups, &students);
        let victim = rng.usize(0..students.len());
        for set in every_set(&groups, &students[victim]).into_iter().filter(|set| *set != right[victim]) {
            let mut wrong = right.clone();
            wrong[victim] = set;
            assert_ne!(faults(&groups, &students, &wrong), [], "{groups:?} {students:?} {wrong:?}");
        }
    }
}

/// Each seat left behind, one at a time, goes to the first request in order of turn that can take it.
fn with_vacated_seats(groups: &[Group], students: &[Student], mut seats: Vec<Seats>) -> Vec<Seats> {
    let mut order: Vec<usize> = (0..students.len()).collect();
    order.sort_by_key(|student| students[*student].place);
    loop {
        let all = || students.iter().zip(&seats).flat_map(|(student, set)| student.requests.iter().zip(set));
        let is_free = |group: usize| {
            let vacated = all().filter(|(request, seat)| seat.is_some() && request.vacates().contains(group)).count();
            students.iter().zip(&seats).filter(|(student, set)| places(student, set).contains(&group)).count()
                < groups[group].seats as usize + vacated
        };
        let requests = order.iter().flat_map(|&student| (0..seats[student].len()).map(move |at| (student, at)));
        let unseated = requests.filter(|&(student, at)| seats[student][at].is_none());
        let wishes = unseated.flat_map(|(it, at)| {
            every_seat(groups, &students[it].requests[at]).into_iter().map(move |to| (it, at, to))
        });
        let taken = wishes.into_iter().find(|&(student, at, seat)| {
            let (mut set, had) = (seats[student].clone(), places(&students[student], &seats[student]));
            set[at] = Some(seat);
            places(&students[student], &set).iter().all(|group| had.contains(group) || is_free(*group))
                && can_attend(groups, &students[student], &set)
        });
        let Some((student, at, seat)) = taken else { return seats };
        seats[student][at] = Some(seat);
    }
}

#[test]
fn the_seats_that_changes_leave_behind_are_given_in_order() {
    let (mut rng, mut given) = (Rng::with_seed(10), 0);
    for _ in 0..800 {
        let (groups, mut students) = random_round(&mut rng);
        for request in students.iter_mut().flat_map(|student| &mut student.requests).filter(|it| it.leaves.is_some()) {
            let lists = by_activity(&groups, &request.groups);
            if lists.len() == 1 || lists[lists.len() - 1].len() > 1 {
                request.leaves.as_mut().unwrap().vacated = request.groups.pop().into_iter().collect();
            }
        }
        let allocation = allocate(&groups, &students);

        let expected = with_vacated_seats(&groups, &students, brute_force(&groups, &students));
        assert_eq!(seats(&allocation), expected, "{groups:?} {students:?}");
        assert_eq!(check(&groups, &students, &allocation.outcomes), []);
        given += allocation.outcomes.iter().flatten().filter(|outcome| outcome.vacated).count();
    }
    assert!(given > 20, "{given}");
}

#[test]
fn the_checker_names_each_fault() {
    let groups = [group(0, 1, &[hours(0, 9, 11)]), group(1, 1, &[hours(0, 10, 12)])];
    let students = [student(1, &[&[0], &[1]]), student(2, &[&[0]])];
    for (seats, fault) in [
        ([of([Some(0), None]), of([Some(0)])], Fault::OverSeats { group: 0 }),
        ([of([Some(0), Some(1)]), of([None])], Fault::Clash { student: 0 }),
        ([of([None, Some(1)]), of([Some(0)])], Fault::PassedOver { student: 0, request: 0 }),
        ([of([Some(0), None]), of([Some(1)])], Fault::NotRequested { student: 1 }),
        ([vec![Some(Seat::from(0).and(1)), None], of([Some(0)])], Fault::NotRequested { student: 0 }),
    ] {
        assert_eq!(faults(&groups, &students, &seats), [fault]);
    }
}

#[test]
fn with_one_request_each_it_equals_serving_one_at_a_time() {
    let mut rng = Rng::with_seed(9);
    let groups: Vec<Group> = (0..10).map(|course| group(course, rng.u32(0..20), &[])).collect();
    let (mut queue, mut students) = (Queue::default(), Vec::new());
    for filed in 0..300 {
        let (standing, wanted) = (standing(&mut rng), rng.usize(0..groups.len()));
        queue.file(standing, (filed, wanted));
        students.push(Student::new(place(standing, filed as u32), vec![Request::new(vec![wanted])]));
    }

    let mut served = vec![vec![None]; students.len()];
    let mut taken = vec![0; groups.len()];
    while let Some((student, wanted)) = queue.serve().map(|served| served.request) {
        taken[wanted] += 1;
        served[student][0] = (taken[wanted] <= groups[wanted].seats).then_some(wanted.into());
    }

    assert_eq!(seats(&allocate(&groups, &students)), served);
}

#[test]
fn a_course_moves_to_make_room_for_another_and_says_why() {
    let monday = [hours(0, 9, 11)];
    let groups = [group(0, 1, &monday), group(0, 1, &[hours(1, 9, 11)]), group(1, 1, &monday)];
    let allocation = allocate(&groups, &[student(1, &[&[0, 1], &[2]])]);

    assert_eq!(seats(&allocation), [of([Some(1), Some(2)])]);
    assert_eq!(
        allocation.outcomes[0][0].misses[0].obstacle,
        Obstacle::Clash { with: Commitment::Seat(2), at: monday[0] }
    );
    assert_eq!(hours(0, 7, 9).overlap(monday[0]), None);
}

#[test]
fn those_left_out_are_counted_and_more_seats_would_place_the_first_of_them() {
    let groups = [group(0, 3, &[hours(0, 9, 11)])];
    let mut students: Vec<Student> = (0..6).map(|turn| student(turn, &[&[0]])).collect();
    students[3].enrolled.push(groups[0].timetable.clone());
    let allocation = allocate(&groups, &students);

    assert_eq!(allocation.outcomes[3][0].verdict(), Verdict::Clash);
    assert_eq!(allocation.outcomes[5][0].misses[0].obstacle, Obstacle::Full { seats: 3, position: 5 });
    let demand = Demand::of(&groups, &students, &allocation);
    assert_eq!([demand.groups[0], demand.courses[&0]], [Tally { seats: 3, assigned: 3, full: 2, clash: 1 }; 2]);
    assert_eq!(
        what_if(&groups, &students, &allocation, &[(0, 1)]),
        [Change { student: 4, request: 0, before: None, after: Some(0.into()) }]
    );
}

/// One course more than there are slots, so that only trying everything shows that the last does not fit. Each slot
/// has several groups, which differ by a minute and so cannot be merged.
fn pigeonholes(courses: usize, groups_a_slot: u16) -> (Vec<Group>, Student) {
    let mut groups = Vec::new();
    let requests = (0..courses).map(|course| {
        let first = groups.len();
        for (slot, late) in (1..courses as u16).flat_map(|slot| (0..groups_a_slot).map(move |late| (slot, late))) {
            groups.push(group(course, 1, &[Meeting::new(Day::Monday, slot * 60 + late, slot * 60 + 60).unwrap()]));
        }
        Request::new((first..groups.len()).collect())
    });
    let student = Student::new(place(Figures::default(), 0), requests.collect());
    (groups, student)
}

/// There are 9! × 4⁹ ways to place nine of the courses: without its memory of dead ends, the search would never end.
#[test]
fn a_worst_case_is_settled_exactly() {
    let (groups, student) = pigeonholes(MAX_REQUESTS, 4);
    let students = [student];
    let seats = seats(&allocate(&groups, &students));

    let expected: Seats = (0..9).map(|course| Some((course * 36 + course * 4).into())).chain([None]).collect();
    assert_eq!(seats, [expected]);
    assert_eq!(faults(&groups, &students, &seats), []);
}

#[test]
fn what_is_past_the_limits_gets_no_seat_says_so_and_stops_nobody_else() {
    for (groups, first) in [pigeonholes(MAX_REQUESTS + 1, 1), pigeonholes(MAX_REQUESTS, 15)] {
        let last_group = groups.len() - 1;
        let students = [first, student(1, &[&[last_group]])];
        let outcomes = allocate(&groups, &students).outcomes;

        let (last, others) = outcomes[0].split_last().unwrap();
        assert!(last.unsettled && last.verdict() == Verdict::Limit && others.iter().all(|it| it.seat.is_some()));
        assert_eq!((outcomes[1][0].seat, check(&groups, &students, &outcomes)), (Some(last_group.into()), Vec::new()));
    }
}

#[test]
fn a_stored_timetable_is_sorted_and_checked_when_read() {
    let timetable: Timetable = serde_json::from_str(r#"[["tuesday",420,540],["monday",420,540]]"#).unwrap();
    assert_eq!(serde_json::to_string(&timetable).unwrap(), r#"[["monday",420,540],["tuesday",420,540]]"#);
    assert!(serde_json::from_str::<Timetable>(r#"[["monday",540,420]]"#).is_err());
}

#[test]
fn half_a_seat_is_a_fault() {
    let groups = [group(0, 1, &[]), Group { activity: 1, ..group(0, 1, &[]) }];
    assert_eq!(faults(&groups, &[student(1, &[&[0, 1]])], &[of([Some(0)])]), [Fault::NotRequested { student: 0 }]);
}

#[test]
fn the_best_new_group_is_the_best_of_all_that_could_be_opened() {
    let (mut rng, mut found) = (Rng::with_seed(11), 0);
    for _ in 0..150 {
        let (groups, students) = random_round(&mut rng);
        let (before, in_use) = (brute_force(&groups, &students), Vec::from_iter(0..groups.len()));
        let seated_by = |new: Group| {
            let mut students = students.clone();
            let is_its = |request: &Request| groups[request.groups[0]].course == new.course;
            for request in students.iter_mut().flat_map(|it| &mut it.requests).filter(|request| is_its(request)) {
                let last = request.groups.iter().rposition(|it| groups[*it].activity == new.activity).unwrap();
                if !request.leaves.is_some_and(|it| it.kept.contains(request.groups[last])) {
                    request.groups.insert(last + 1, groups.len());
                }
            }
            let after = seats(&allocate(&[&groups[..], std::slice::from_ref(&new)].concat(), &students));
            let all =
                students.iter().flat_map(|it| &it.requests).zip(before.iter().flatten().zip(after.iter().flatten()));
            all.filter(|(request, (before, after))| is_its(request) && before.is_none() && after.is_some()).count()
                as u32
        };
        let hours = |group: &Group| {
            [1, 2]
                .map(|week| {
                    group
                        .timetable
                        .meetings()
                        .iter()
                        .filter(|it| it.overlap(it.during(Dates::new(Some(week), Some(week)).unwrap())).is_some())
                        .map(|it| it.end() - it.start())
                        .sum::<u16>()
                })
                .into_iter()
                .max()
        };
        let meets = |like: &Group| {
            groups.iter().any(|it| (it.course, it.activity) == (like.course, like.activity) && hours(it) > Some(0))
        };
        let tries = groups.iter().flat_map(|like| groups.iter().map(move |at| (like, at)));
        let tries = tries.filter(|(like, at)| hours(like) == hours(at) && (hours(at) > Some(0) || !meets(like)));
        let most = tries
            .map(|(like, at)| seated_by(Group { seats: 2, timetable: at.timetable.clone(), ..like.clone() }))
            .max();

        let Openings { best, is_complete } =
            Openings::of(&groups, &in_use, &students, &allocate(&groups, &students), 2);
        assert_eq!(
            (best.first().map_or(0, |it| it.seated), is_complete),
            (most.unwrap(), true),
            "{groups:?} {students:?}"
        );
        assert!(best.iter().all(|opening| seated_by(opening.group.clone()) == opening.seated));
        found += best.len();
    }
    assert!(found > 50, "{found}");
}

#[test]
fn averages_on_any_scale_keep_their_exact_order() {
    let mut rng = Rng::with_seed(12);
    let mut any = || {
        let (credits, whole) = (rng.i64(1..=7), [0, 9, 10, 78, 999][rng.usize(..5)]);
        let hundredths = whole * 100 * credits + rng.i64(0..100 * credits);
        let (credit_count, given) = (Credits::new(credits).unwrap(), hundredths * 1_000_000 / credits);
        match rng.bool() {
            true => (
                Figures::from(Scale::MAX.standing(credit_count, Decimal::new(hundredths, 2)).unwrap()),
                hundredths,
                credits * 100,
            ),
            false => (
                Average::new(Decimal::new(given, 8), Some(credit_count), Scale::MAX).unwrap().into(),
                given,
                100_000_000,
            ),
        }
    };
    for _ in 0..5000 {
        let ((one, a, b), (other, c, d)) = (any(), any());
        let expected =
            (i128::from(c) * i128::from(b), other.credits()).cmp(&(i128::from(a) * i128::from(d), one.credits()));
        assert_eq!(place(one, 0).cmp(&place(other, 0)), expected, "{one:?} {other:?}");
    }
}
