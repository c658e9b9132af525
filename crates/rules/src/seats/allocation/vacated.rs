//! Seats that group changes leave behind.

use super::{Allocation, Group, Student};

/// Gives each seat left behind to the first request, in order of turn, that has no seat and can use it beside those
/// that its student has. That may be a group change too, which leaves another seat behind.
pub(super) fn offer(groups: &[Group], students: &[Student], allocation: &mut Allocation) {
    let Allocation { outcomes, turns } = allocation;
    let mut free: Vec<u64> = groups.iter().map(|group| group.seats.into()).collect();
    let mut left_behind = Vec::new();
    for (student, outcomes) in students.iter().zip(&*outcomes) {
        for (request, outcome) in student.requests.iter().zip(outcomes) {
            let Some(group) = outcome.group else { continue };
            free[group] -= 1;
            left_behind.extend(request.vacates());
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
                let seats = || outcomes.iter().filter_map(|outcome| outcome.group);
                let waits = request.eligible && outcomes[at].group.is_none() && !outcomes[at].unsettled;
                if !waits || !student.allows(seats().count() + 1) {
                    continue;
                }
                let fits = |group: usize| {
                    let kept = student.keeps(|other| other == at || outcomes[other].group.is_some()).map(|(_, it)| it);
                    let mut busy = kept.chain(seats().map(|seat| &groups[seat].timetable));
                    !busy.any(|other| other.clashes(&groups[group].timetable))
                };
                let Some(&group) = request.groups.iter().find(|group| free[**group] > 0 && fits(**group)) else {
                    continue;
                };
                free[group] -= 1;
                outcomes[at].take_vacated(group);
                request.vacates().into_iter().for_each(|group| free[group] += 1);
                if request.leaves.is_some() {
                    continue 'turns;
                }
            }
        }
        return;
    }
}
