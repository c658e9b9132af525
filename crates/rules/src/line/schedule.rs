//! The schedule of a day whose arrivals are all known and whose services all take the same time.

use std::iter;
use std::num::NonZeroU16;

use super::{Class, PerClass};

/// An office for one day. Times are minutes since it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Office {
    /// A service must end at or before this minute.
    pub closes: u16,
    /// How long each service takes.
    pub service_minutes: NonZeroU16,
    /// How many people can be served at once.
    pub counters: NonZeroU16,
}

/// Someone who comes to the office.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// When they come.
    pub minute: u16,
    /// Whether they have priority.
    pub class: Class,
}

/// When and where someone is served. Services compare in the order in which they are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Service {
    /// The place in the order of service, from 1.
    pub turn: u32,
    /// The minute of the call.
    pub start: u16,
    /// The minute at which the counter is free again.
    pub end: u16,
    /// From 1. The counter that has been free the longest calls.
    pub counter: u16,
}

impl Arrival {
    /// Someone of `class` who comes at `minute`.
    pub const fn new(minute: u16, class: Class) -> Self {
        Self { minute, class }
    }
}

impl Office {
    /// An office with one counter.
    pub const fn new(closes: u16, service_minutes: NonZeroU16) -> Self {
        Self { closes, service_minutes, counters: NonZeroU16::MIN }
    }

    /// The same office with another number of counters.
    #[must_use]
    pub const fn with_counters(self, counters: NonZeroU16) -> Self {
        Self { counters, ..self }
    }

    /// Each person's service, in the order given, or `None` for someone sent home. People of one class who come in
    /// the same minute are served in the order given.
    pub fn schedule(self, people: &[Arrival]) -> Vec<Option<Service>> {
        let mut crowd = Crowd::new(self);
        crowd.extend(people.iter().copied());

        let mut in_line: Vec<usize> = (0..people.len()).collect();
        in_line.sort_by_key(|&person| people[person].minute);
        let mut lines = PerClass::from_fn(|class| in_line.iter().filter(move |&&person| people[person].class == class));

        let mut services = vec![None; people.len()];
        for (class, service) in crowd.services() {
            if let Some(&person) = lines[class].next() {
                services[person] = Some(service);
            }
        }
        services
    }
}

/// How many of each class come in each minute. That fixes every service, so nobody has to be stored or sorted.
#[doc(hidden)]
pub struct Crowd {
    office: Office,
    /// The last entry counts all who come at closing time or later.
    by_minute: Vec<[u64; 2]>,
}

impl Crowd {
    pub fn new(office: Office) -> Self {
        Self { office, by_minute: vec![[0; 2]; usize::from(office.closes) + 1] }
    }

    #[inline]
    pub fn add(&mut self, person: Arrival) {
        self.by_minute[usize::from(person.minute.min(self.office.closes))][person.class as usize] += 1;
    }

    /// The day's services in order, each with the class of the person called. Everybody else is sent home.
    pub fn services(&self) -> impl Iterator<Item = (Class, Service)> {
        let Office { closes, service_minutes, counters } = self.office;
        // Services take equally long, so the counters come free in rotation.
        let mut free_at = vec![0; usize::from(counters.get())];
        let mut waiting = self.by_minute[0];
        let (mut now, mut turn) = (0_u16, 0_u32);

        iter::from_fn(move || {
            let counter = turn as usize % free_at.len();
            while now < free_at[counter] || waiting == [0; 2] {
                now = now.checked_add(1)?;
                let arrived = self.by_minute.get(usize::from(now))?;
                waiting = [waiting[0] + arrived[0], waiting[1] + arrived[1]];
            }
            let end = now.checked_add(service_minutes.get()).filter(|end| *end <= closes)?;
            let class = Class::ALL.into_iter().find(|class| waiting[*class as usize] > 0)?;
            waiting[class as usize] -= 1;
            free_at[counter] = end;
            turn += 1;
            Some((class, Service { turn, start: now, end, counter: counter as u16 + 1 }))
        })
    }
}

impl Extend<Arrival> for Crowd {
    fn extend<T: IntoIterator<Item = Arrival>>(&mut self, people: T) {
        people.into_iter().for_each(|person| self.add(person));
    }
}

#[cfg(test)]
mod tests {
    use super::Class::{Ordinary, Senior};
    use super::*;

    fn office(closes: u16, service_minutes: u16, counters: u16) -> Office {
        Office::new(closes, service_minutes.try_into().unwrap()).with_counters(counters.try_into().unwrap())
    }

    fn starts(office: Office, people: &[(u16, Class)]) -> Vec<Option<u16>> {
        let people: Vec<_> = people.iter().map(|&(minute, class)| Arrival::new(minute, class)).collect();
        office.schedule(&people).iter().map(|service| service.map(|service| service.start)).collect()
    }

    /// Walks the day minute by minute and looks at everybody each time.
    fn naive_starts(office: Office, people: &[(u16, Class)]) -> Vec<Option<u16>> {
        let length = office.service_minutes.get();
        let mut starts = vec![None; people.len()];
        for now in (0..=office.closes).filter(|now| now + length <= office.closes) {
            let busy = starts.iter().flatten().filter(|start| now < *start + length).count();
            for _ in busy..usize::from(office.counters.get()) {
                let present = (0..people.len()).filter(|&person| starts[person].is_none() && people[person].0 <= now);
                if let Some(next) = present.min_by_key(|&person| (people[person].1 != Senior, people[person].0)) {
                    starts[next] = Some(now);
                }
            }
        }
        starts
    }

    #[test]
    fn a_senior_who_arrives_the_minute_the_counter_frees_goes_first() {
        let people = [(0, Ordinary), (1, Ordinary), (5, Senior)];
        assert_eq!(starts(office(60, 5, 1), &people), [Some(0), Some(10), Some(5)]);
    }

    #[test]
    fn a_service_may_end_exactly_at_closing() {
        assert_eq!(starts(office(20, 5, 1), &[(15, Ordinary)]), [Some(15)]);
        assert_eq!(starts(office(20, 5, 1), &[(16, Senior)]), [None]);
    }

    #[test]
    fn an_idle_counter_waits_for_the_next_arrival() {
        assert_eq!(starts(office(60, 5, 1), &[(30, Senior), (2, Ordinary)]), [Some(30), Some(2)]);
    }

    #[test]
    fn the_largest_times_do_not_overflow() {
        let people = [(u16::MAX - 1, Ordinary), (u16::MAX, Senior)];
        assert_eq!(starts(office(u16::MAX, 1, 2), &people), [Some(u16::MAX - 1), None]);
    }

    #[test]
    fn the_schedule_is_that_of_a_naive_model() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let office = office(random.u16(0..60), random.u16(1..9), random.u16(1..5));
            let people: Vec<_> =
                (0..random.usize(0..30)).map(|_| (random.u16(0..65), Class::ALL[random.usize(0..2)])).collect();
            assert_eq!(starts(office, &people), naive_starts(office, &people), "{office:?} {people:?}");
        }
    }
}
