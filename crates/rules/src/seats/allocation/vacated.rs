//! Seats that group changes leave behind.

use super::{Allocation, Group, Seat, Student};

/// Gives each seat left behind to the first request, in order of turn, that has no seat and can use it beside those
/// that its student has. That may be a group change too, which leaves another seat behind.
pub(super) fn offer(groups: &[Group], students: &[Student], allocation: &mut Allocation) {
    let Allocation { outcomes, turns } = allocation;
    let mut free: Vec<u64> = groups.iter().map(|group| group.seats.into()).collect();
    let mut left_behind = Vec::new();
    for (student, outcomes) in students.iter().zip(&*outcomes) {
        for (request, outcome) in student.requests.iter().zip(outcomes) {
            let Some(seat) = outcome.seat else { continue };
            request.takes(seat).for_each(|group| free[group] -= 1);
            left_behind.extend(request.vacates().groups());
        }
    }
    if left_behind.is_empty() {
        return;
    }
    left_behind.iter().for_each(|group| free[*group] += 1);

    // A change may give an earlier student room, so the turns start again after each one.
    'turns: loop {
        for &index in &*turns {
            let (student, outcomes) = (&students[index], &mut outcomes[index]);
            for (at, request) in student.requests.iter().enumerate() {
                let seats = || outcomes.iter().filter_map(|outcome| outcome.seat);
                let waits = request.eligible && outcomes[at].seat.is_none() && !outcomes[at].unsettled;
                if !waits || !student.allows(seats().count() + 1) {
                    continue;
                }
                let fits = |group: usize| {
                    let kept = student.keeps(|other| other == at || outcomes[other].seat.is_some()).map(|(_, it)| it);
                    let mut busy = kept.chain(seats().flat_map(Seat::groups).map(|own| &groups[own].timetable));
                    !busy.any(|other| other.clashes(&groups[group].timetable))
                };
                let is_usable = |group: usize| (free[group] > 0 || request.keeps(group)) && fits(group);
                let Some(seat) = request.best_seat(groups, is_usable) else { continue };
                request.takes(seat).for_each(|group| free[group] -= 1);
                outcomes[at].take_vacated(seat);
                request.vacates().groups().for_each(|group| free[group] += 1);
                if request.leaves.is_some() {
                    continue 'turns;
                }
            }
        }
        return;
    }
}
