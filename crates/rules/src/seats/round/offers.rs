//! What time alone does: claims and offers end, and free seats are offered to those who were turned away.

use std::collections::HashMap;

use super::seating::Seating;
use super::{Course, Event, GroupId, Round, Status};
use crate::ledger::Moment;

impl Round {
    /// One course at a time, because its offers change who fits in the next.
    pub(super) fn tick(&self, now: Moment) -> Vec<Event> {
        let expired = self.deadlines.iter().take_while(|(deadline, _)| *deadline <= now);
        let ended = expired.map(|&(_, request)| match self.filed(request).status {
            Status::Offered { .. } => Event::Lapsed { request },
            _ => Event::Returned { request },
        });
        let ended: Vec<Event> = ended.collect();
        let Some(course) = self.to_review.first().filter(|_| ended.is_empty()).map(|id| &self.courses[*id]) else {
            return ended;
        };
        let offers =
            if self.has_ended(now) || self.proposal.is_some() { Vec::new() } else { self.offers_in(course, now) };
        if offers.is_empty() { vec![Event::Reviewed { course: course.code.clone() }] } else { offers }
    }

    /// One pass down the course's line. A request that was turned away is offered its best free seat, unless better
    /// requests that are yet to be decided could take all that are left in that group.
    fn offers_in(&self, course: &Course, now: Moment) -> Vec<Event> {
        let until = now.plus_seconds(i64::from(self.settings.offer_minutes.max(1)) * 60);
        let until = self.settings.ends.map_or(until, |ends| ends.min(until));
        let mut undecided = [&course.pending, &course.open, &course.held].map(|line| line.iter().peekable());
        let (mut seating, mut events) = (Seating::new(self), Vec::new());
        // The free seats that no better request could take, in the groups that have any.
        let free = course.groups.iter().map(|group| (*group, seating.free(*group)));
        let mut spare: HashMap<GroupId, u32> = free.filter(|(_, seats)| *seats > 0).collect();

        for place in course.unseated.iter() {
            for line in &mut undecided {
                while let Some(rival) = line.next_if(|rival| *rival < place && !spare.is_empty()) {
                    let rival = self.filed(rival.request());
                    claim(&mut spare, |group| seating.can_use(rival, group));
                }
            }
            if spare.is_empty() {
                break;
            }
            let request = self.filed(place.request());
            match seating.best(request, |group| spare.contains_key(&group)) {
                Some(seat) if !request.figures.unverified => {
                    let offer = Event::Offered { request: request.id(), seat, until };
                    claim(&mut spare, |group| seating.takes(request, seat).contains(group));
                    seating.plan(&offer);
                    events.push(offer);
                }
                // Only the office can confirm figures, so such a request goes back to it. One that waits for a better
                // request's group of another activity keeps its own place too.
                seat => {
                    claim(&mut spare, |group| seating.can_use(request, group));
                    events.extend(seat.map(|_| Event::Returned { request: request.id() }));
                }
            }
        }
        events
    }
}

/// Sets aside one spare seat in each group that is `wanted`.
fn claim(spare: &mut HashMap<GroupId, u32>, wanted: impl Fn(GroupId) -> bool) {
    spare.retain(|group, seats| {
        *seats -= u32::from(wanted(*group));
        *seats > 0
    });
}
