//! What time alone does: claims and offers end, and free seats are offered to those who were turned away.

use super::seating::Seating;
use super::{Course, Event, GroupId, Request, Round, Status};
use crate::ledger::Moment;

impl Round {
    /// One offer at a time, because each changes who fits the next.
    pub(super) fn tick(&self, now: Moment) -> Vec<Event> {
        let expired = self.deadlines.iter().take_while(|(deadline, _)| *deadline <= now);
        let ended = expired.map(|&(_, request)| match self.filed(request).status {
            Status::Offered { .. } => Event::Lapsed { request },
            _ => Event::Returned { request },
        });
        let ended: Vec<Event> = ended.collect();
        match self.to_review.first() {
            Some(course) if ended.is_empty() => vec![self.offer_in(&self.courses[*course], now)],
            _ => ended,
        }
    }

    fn offer_in(&self, course: &Course, now: Moment) -> Event {
        match self.next_for_offer(course) {
            None => Event::Reviewed { course: course.code.clone() },
            // Only the office can confirm figures, so the request goes back to it.
            Some((request, _)) if request.figures.unverified => Event::Returned { request: request.id() },
            Some((request, group)) => {
                let until = now.plus_seconds(i64::from(self.settings.offer_minutes.max(1)) * 60);
                Event::Offered { request: request.id(), group, until }
            }
        }
    }

    /// The best request turned away that can use a free seat which better ones, not yet served, could not all take.
    fn next_for_offer(&self, course: &Course) -> Option<(&Request, GroupId)> {
        let seating = Seating::new(self);
        let first_for = |group: GroupId| {
            let mut unseated = course.unseated.iter().map(|place| self.filed(place.request()));
            let request = unseated.find(|request| seating.can_use(request, group))?;
            (!seating.is_spoken_for(group, request, [&course.pending, &course.open])).then_some((request, group))
        };
        let preference = |request: &Request, group| self.wanted(request).iter().position(|wanted| *wanted == group);
        let free = course.groups.iter().copied().filter(|group| seating.free(*group) > 0);
        free.filter_map(first_for).min_by_key(|(request, group)| (request.place, preference(request, *group)))
    }
}
