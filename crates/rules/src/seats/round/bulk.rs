//! Deciding many of one course's requests in one previewed step.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::seating::Seating;
use super::{Event, GroupId, Refusal, RequestId, Round, Step};
use crate::seats::allocation::Seat;

/// What a step would do, in the order of service.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    pub events: Vec<Event>,
}

impl Preview {
    /// Differs if anyone's result would.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for event in &self.events {
            let seat = if let Event::Granted { seat, .. } = event { Some(seat) } else { None };
            (event.request(), std::mem::discriminant(event), seat).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub fn granted(&self) -> impl Iterator<Item = RequestId> {
        self.events.iter().filter(|event| matches!(event, Event::Granted { .. })).filter_map(Event::request)
    }
}

impl Round {
    pub fn preview(&self, code: &str, step: Step) -> Result<Preview, Refusal> {
        let course = self.course(code).ok_or(Refusal::UnknownCourse)?;
        let mut seating = Seating::new(self);
        let is_full = |seating: &Seating<'_>| {
            let is_full = |groups: &Vec<GroupId>| groups.iter().all(|group| seating.free(*group) == 0);
            course.groups.is_empty() || course.activities.iter().any(is_full)
        };
        if step == Step::DenyRest && !is_full(&seating) {
            return Err(Refusal::SeatAvailable);
        }

        let (mut events, mut granted) = (Vec::new(), 0);
        for request in self.pending(Some(course)) {
            if matches!(step, Step::GrantTop(most) if granted == most || is_full(&seating)) {
                break;
            }
            let event = match seating.seat(request, Seat::NONE) {
                // A group change may need no seat in the activity that is full.
                Ok(_) if step == Step::DenyRest => return Err(Refusal::SeatAvailable),
                Ok(seat) => Event::Granted { request: request.id(), seat },
                Err(Refusal::SpokenFor) => break,
                Err(_) => seating.turn_away(request)?,
            };
            let is_granted = matches!(event, Event::Granted { .. });
            granted += usize::from(is_granted);
            seating.plan(&event);
            events.push(event);
            // The seat that a group change leaves behind may be due to someone who was turned away, so the step ends.
            if is_granted && !self.own_groups(request.student, request.course).is_empty() {
                break;
            }
        }
        Ok(Preview { events })
    }
}
