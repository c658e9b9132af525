//! What a branch has learned: how long each service takes and how often people come, hour by hour, and how its own
//! promises turned out. All of it is whole numbers, and the past is stored in events.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::estimates::Evidence;
use crate::ledger::Moment;
use crate::line::live::staffing::Attendance;
use crate::line::live::{Branch, DayKindId, Hours, MINUTE, Promise, SECOND, Service, ServiceId, TicketId, is_default};
use crate::line::{Class, PerClass};

/// Today is tallied in slots of this length, so that the last hour can count for more than the morning.
pub(super) const SLOT: i64 = 10 * MINUTE;
pub(super) const SLOTS_AN_HOUR: usize = 6;
pub(super) const SLOTS: usize = 24 * SLOTS_AN_HOUR;

/// What one observation adds to a tally. It leaves room for older days to fade in whole numbers.
pub(super) const WEIGHT: i64 = 100;
/// The percentage of its weight that a day keeps as each later day ends.
const KEPT_PERCENT: i128 = 90;

/// A service counts as no more than this many times the configured time, and no less than that fraction of it, so a
/// ticket left open over lunch or dismissed by a slip of the hand teaches little.
const OUTLIER: i64 = 10;
/// A busload of one class counts as this many. Beyond that, they count no faster than twice the counters' pace.
const BURST: i64 = 6;

/// Promises of shorter waits than this correct nothing.
const TELLING_WAIT: i64 = 12 * MINUTE;
/// The percentages of tickets that are meant to be called before their *not before*, and after their *probably by*.
const AIM_EARLY: i64 = 11;
const AIM_LATE: i64 = 7;
/// A correction is in these parts of a margin. Each ticket moves it by at most 100.
pub(super) const CORRECTION_UNIT: i64 = 40_000;

/// A counter that is missing at opening more than this often, in percent, is not expected.
const USUALLY: u8 = 50;

/// A counter that has called nobody on this many working days in a row is not counted on for the days to come.
const IDLE_DAYS: u8 = 3;

/// Earlier days: the ordinary ones, and within it those of each other kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Experience {
    /// Of the service that every branch starts with.
    #[serde(flatten)]
    first: Past,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<(ServiceId, Past)>,
    #[serde(default, skip_serializing_if = "is_default")]
    correction: Correction,
    /// For each counter, the percentage of recent openings that it missed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    absences: Vec<u8>,
    /// For each counter, the working days of any kind since it last called someone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    idle_days: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    kinds: Vec<(DayKindId, Experience)>,
}

impl Experience {
    fn of(&self, service: ServiceId) -> Option<&Past> {
        let other = || self.others.iter().find(|(id, _)| *id == service).map(|(_, past)| past);
        if service == ServiceId::default() { Some(&self.first) } else { other() }
    }
}

/// One service's weighted totals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Past {
    pub(super) days: i64,
    pub(super) seniors_before_opening: i64,
    /// Everyone who came before opening.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) crowd: i64,
    /// For each hour of the clock.
    pub(super) hours: [Tally; 24],
    /// Of seniors, of others and of the service time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) swings: [Swing; 3],
}

impl Past {
    /// One of its totals, for a day.
    pub(super) fn usual(&self, total: i64) -> f64 {
        total as f64 / self.days.max(1) as f64
    }

    /// What it teaches a new kind of day: how long services take, and nothing of who comes.
    fn pace_alone(&self) -> Self {
        let pace = |Tally { services, service_seconds, service_seconds_squared, .. }| Tally {
            services,
            service_seconds,
            service_seconds_squared,
            ..Tally::default()
        };
        Self { hours: self.hours.map(pace), ..Self::default() }
    }
}

/// How far hours have strayed from the usual, beyond what chance explains. `excess ÷ weight` is a relative variance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Swing {
    pub(super) excess: i64,
    pub(super) weight: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tally {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) open_seconds: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) seniors: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) others: i64,
    /// Those who were refused, or came in a burst. A plan counts them, and the forecast does not.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) surplus: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) services: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) service_seconds: i64,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) service_seconds_squared: i64,
}

/// How much wider than the simulation's each margin of a promise must be, going by past hits and misses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Correction {
    pub(super) early: i64,
    pub(super) late: i64,
}

/// Earlier days, and today so far.
#[derive(Clone, Debug, Default)]
pub(in crate::line::live) struct Learning {
    past: BTreeMap<DayKindId, Experience>,
    today: BTreeMap<ServiceId, Today>,
    watching_since: Moment,
}

#[derive(Clone, Debug)]
pub(super) struct Today {
    pub(super) slots: Vec<Tally>,
    /// Who took a ticket before opening.
    pub(super) crowd: PerClass<u32>,
    pub(super) seniors_before_opening: i64,
    /// When those counted so far would all have come, at the fastest pace that is believed.
    burst_ends: PerClass<Moment>,
}

impl Default for Today {
    fn default() -> Self {
        let (crowd, burst_ends) = Default::default();
        Self { slots: vec![Tally::default(); SLOTS], crowd, seniors_before_opening: 0, burst_ends }
    }
}

pub(super) fn slot_of(hours: &Hours, moment: Moment) -> usize {
    ((moment.0 - hours.starts().0) / SLOT).clamp(0, SLOTS as i64 - 1) as usize
}

impl Learning {
    pub(in crate::line::live) fn new(experience: &Experience, now: Moment) -> Self {
        let mut ordinary = experience.clone();
        let past = std::mem::take(&mut ordinary.kinds).into_iter().chain([(DayKindId::default(), ordinary)]).collect();
        Self { past, today: BTreeMap::new(), watching_since: now }
    }

    pub(super) fn past(&self, kind: DayKindId, service: ServiceId) -> Option<&Past> {
        self.past.get(&kind)?.of(service)
    }

    pub(super) fn correction(&self, kind: DayKindId) -> Correction {
        self.past.get(&kind).map(|experience| experience.correction).unwrap_or_default()
    }

    /// All that is known of a service at `now`.
    fn evidence(&self, service: &Service, hours: &Hours, now: Moment) -> Evidence {
        let mut today = self.today.get(&service.id).cloned().unwrap_or_default();
        let (from, until) = (self.watching_since.max(hours.opens).0, now.min(hours.closes).0);
        for (starts, tally) in (0..).map(|slot| hours.starts().0 + slot * SLOT).zip(&mut today.slots) {
            tally.open_seconds = WEIGHT * ((until.min(starts + SLOT) - from.max(starts)) / SECOND).max(0);
        }
        let best_known = || self.past.values().filter_map(|it| it.of(service.id)).max_by_key(|past| past.days);
        let own = self.past(hours.kind, service.id).filter(|past| past.days > 0).cloned();
        let past = own.or_else(|| best_known().map(Past::pace_alone)).unwrap_or_default();
        Evidence { past, today, configured_seconds: service.service_seconds.max(1).into() }
    }
}

impl Evidence {
    /// A day on which nobody was served was not a working day, and teaches nothing.
    fn joined(&self) -> Past {
        let Self { past, today, .. } = self;
        if today.slots.iter().all(|tally| tally.services == 0) {
            return past.clone();
        }
        let faded = |total: i64| (i128::from(total) * KEPT_PERCENT / 100) as i64;
        let hours = std::array::from_fn(|hour| {
            let slots = &today.slots[hour * SLOTS_AN_HOUR..][..SLOTS_AN_HOUR];
            let joined = |of: fn(&Tally) -> i64| faded(of(&past.hours[hour])) + slots.iter().map(of).sum::<i64>();
            Tally {
                open_seconds: joined(|tally| tally.open_seconds),
                seniors: joined(|tally| tally.seniors),
                others: joined(|tally| tally.others),
                surplus: joined(|tally| tally.surplus),
                services: joined(|tally| tally.services),
                service_seconds: joined(|tally| tally.service_seconds),
                service_seconds_squared: joined(|tally| tally.service_seconds_squared),
            }
        });
        let mut swings = self.swings_today();
        for (today, past) in swings.iter_mut().zip(past.swings) {
            *today = Swing { excess: today.excess + faded(past.excess), weight: today.weight + faded(past.weight) };
        }
        let seniors_before_opening = faded(past.seniors_before_opening) + today.seniors_before_opening;
        let crowd = faded(past.crowd) + WEIGHT * i64::from(today.crowd.senior + today.crowd.ordinary);
        Past { days: faded(past.days) + WEIGHT, seniors_before_opening, crowd, hours, swings }
    }
}

impl Correction {
    /// Each miss widens its margin, and each hit narrows it a little, so that misses settle at the share aimed for.
    fn judge(&mut self, promise: Promise, called: Moment) {
        let step = |margin: i64, missed: bool, aim: i64| {
            (margin + 100 * i64::from(missed) - aim).clamp(-CORRECTION_UNIT / 3, CORRECTION_UNIT)
        };
        self.early = step(self.early, called < promise.not_before, AIM_EARLY);
        // A firm time is kept by force, and so says nothing of the forecast.
        if promise.firm_from.is_none() {
            self.late = step(self.late, called > promise.probably_by, AIM_LATE);
        }
    }
}

impl Branch {
    /// The slots that an outage touched are left out.
    pub(super) fn evidence(&self, service: &Service, now: Moment) -> Evidence {
        let mut evidence = self.learning.evidence(service, &self.hours, now);
        for outage in &self.outages.spans {
            let slots = slot_of(&self.hours, outage.from)..=slot_of(&self.hours, outage.until);
            evidence.today.slots.get_mut(slots).into_iter().for_each(|slots| slots.fill(Tally::default()));
        }
        evidence
    }

    /// Today joins the past of its kind.
    pub(in crate::line::live) fn experience(&self, now: Moment) -> Experience {
        let mut kinds = self.learning.past.clone();
        let own = kinds.entry(self.hours.kind).or_default();
        own.others.clear();
        let silent_from = self.last_sign_of_life().map_or(SLOTS, |at| slot_of(&self.hours, at) + 1);
        for service in &self.services {
            let mut evidence = self.evidence(service, now);
            evidence.today.slots.iter_mut().skip(silent_from).for_each(|slot| slot.open_seconds = 0);
            let past = evidence.joined();
            if service.id == ServiceId::default() { own.first = past } else { own.others.push((service.id, past)) }
        }
        if !self.calls.is_empty() {
            own.absences.resize(self.counters.len(), 0);
            for (absence, counter) in own.absences.iter_mut().zip(&self.counters) {
                *absence = counter
                    .attendance
                    .at_opening
                    .map_or(*absence, |was_there| *absence / 2 + if was_there { 0 } else { 50 });
            }
            while own.absences.pop_if(|absence| *absence == 0).is_some() {}
        }
        let mut ordinary = kinds.remove(&DayKindId::default()).unwrap_or_default();
        if !self.calls.is_empty() {
            ordinary.idle_days.resize(self.counters.len(), 0);
            for (number, days) in (1..).zip(&mut ordinary.idle_days) {
                *days = if self.has_called(number) { 0 } else { IDLE_DAYS.min(*days + 1) };
            }
            while ordinary.idle_days.pop_if(|days| *days == 0).is_some() {}
        }
        Experience { kinds: kinds.into_iter().collect(), ..ordinary }
    }

    /// The last arrival or call, if people were left waiting. The silence after it may be an outage that no screen has
    /// reported yet.
    fn last_sign_of_life(&self) -> Option<Moment> {
        let arrivals = self.tickets.iter().map(|it| it.arrived).chain(self.turned_away.iter().map(|(.., at)| *at));
        self.waiting_tickets().next().and(arrivals.chain(self.calls.last().map(|call| call.at)).max())
    }

    fn has_called(&self, counter: u16) -> bool {
        self.tickets.iter().any(|ticket| ticket.counter == Some(counter))
    }

    /// How many counters have been in use lately, or are new.
    pub fn usual_counters(&self) -> u16 {
        let idle_days = self.learning.past.get(&DayKindId::default()).map_or(&[][..], |past| &past.idle_days);
        let idle = (1..=self.settings.counters).zip(idle_days);
        self.settings.counters
            - idle.filter(|(number, days)| **days >= IDLE_DAYS && !self.has_called(*number)).count() as u16
    }

    /// A counter that usually has nobody at opening is unstaffed until it is used.
    pub(in crate::line::live) fn expect_usual_counters(&mut self) {
        let known = [self.hours.kind, DayKindId::default()].into_iter().find_map(|kind| self.learning.past.get(&kind));
        for (counter, absence) in self.counters.iter_mut().zip(known.iter().flat_map(|it| &it.absences)) {
            if *absence > USUALLY {
                counter.attendance = Attendance::UNEXPECTED;
            }
        }
    }

    /// Up to three hours of the clock at which clearly fewer people come than is usual, once a few days are known.
    pub fn quiet_hours(&self) -> Vec<usize> {
        let pasts = || {
            let all = self.services.iter().filter_map(|service| self.learning.past(self.hours.kind, service.id));
            all.filter(|past| past.days >= 2 * WEIGHT)
        };
        let rate = |hour: usize| {
            let open = pasts().map(|past| past.hours[hour].open_seconds).max().filter(|open| *open >= 3600 * WEIGHT)?;
            let middle = Moment(self.hours.starts().0 + (hour as i64 * 60 + 30) * MINUTE);
            let people: i64 = pasts().map(|past| past.hours[hour].seniors + past.hours[hour].others).sum();
            self.hours.break_at(middle).is_none().then_some((people as f64 / open as f64, hour))
        };
        let mut rates: Vec<(f64, usize)> = (0..24).filter_map(rate).collect();
        rates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let usual = rates.iter().map(|(rate, _)| rate).sum::<f64>() / rates.len() as f64;
        let mut quiet: Vec<usize> =
            rates.iter().take(3).filter(|(rate, _)| *rate < 0.8 * usual).map(|(_, hour)| *hour).collect();
        quiet.sort_unstable();
        quiet
    }

    fn tally(&mut self, service: ServiceId, at: Moment) -> &mut Tally {
        &mut self.learning.today.entry(service).or_default().slots[slot_of(&self.hours, at)]
    }

    fn usual_seconds(&self, service: ServiceId) -> i64 {
        self.service(service).map_or(self.settings.service_seconds, |service| service.service_seconds).into()
    }

    pub(in crate::line::live) fn learn_refusal(&mut self, service: ServiceId, at: Moment) {
        self.tally(service, at.max(self.hours.opens)).surplus += WEIGHT;
    }

    pub(in crate::line::live) fn learn_arrival(&mut self, service: ServiceId, class: Class, at: Moment) {
        let gap = self.usual_seconds(service) * SECOND / i64::from(self.settings.counters.max(1)) / 2;
        let (today, is_early) = (self.learning.today.entry(service).or_default(), at <= self.hours.opens);
        today.crowd[class] += u32::from(is_early);
        if today.burst_ends[class].0 >= at.0 + BURST * gap {
            self.tally(service, at).surplus += if is_early { 0 } else { WEIGHT };
            return;
        }
        today.burst_ends[class] = Moment(today.burst_ends[class].max(at).0 + gap);
        match (class, is_early) {
            (Class::Senior, true) => today.seniors_before_opening += WEIGHT,
            (Class::Senior, false) => self.tally(service, at).seniors += WEIGHT,
            (Class::Ordinary, true) => {}
            (Class::Ordinary, false) => self.tally(service, at).others += WEIGHT,
        }
    }

    /// Counts the time that a ticket has just spent at a counter, or with `times` of -1 takes it back.
    pub(in crate::line::live) fn learn_service(&mut self, id: TicketId, times: i64) {
        let Some(ticket) = self.ticket(id) else { return };
        let Some((left, duration)) = ticket.left.zip(ticket.time_at_counter()) else { return };
        if self.outages.overlap(Moment(left.0 - duration), left) {
            return;
        }
        let (service, usual) = (ticket.service, self.usual_seconds(ticket.service));
        let seconds = ((duration + SECOND / 2) / SECOND).clamp(usual / OUTLIER, usual * OUTLIER);
        let tally = self.tally(service, left);
        tally.services += times * WEIGHT;
        tally.service_seconds += times * WEIGHT * seconds;
        tally.service_seconds_squared += times * WEIGHT * seconds * seconds;
    }

    /// Judges the promise of a ticket that is being called, and counts the time that its counter stood empty: that
    /// slows the line just as a longer service does. A holder who was away tells nothing of either.
    pub(in crate::line::live) fn learn_call(&mut self, id: TicketId, counter: u16, at: Moment) {
        let Some(ticket) =
            self.ticket(id).filter(|ticket| ticket.held.is_none() && ticket.appointment.is_none()).cloned()
        else {
            return;
        };
        if self.outages.overlap(ticket.arrived, at) {
            return;
        }
        let is_telling =
            |promise: &Promise| promise.expected.0 - ticket.arrived.max(self.hours.opens).0 >= TELLING_WAIT;
        if let Some(promise) = ticket.promise.filter(|promise| ticket.first_called.is_none() && is_telling(promise)) {
            self.learning.past.entry(self.hours.kind).or_default().correction.judge(promise, at);
        }
        if let Some((_, free_since)) = self.counter(counter).and_then(|counter| counter.previous) {
            let since = free_since.max(ticket.left.unwrap_or(ticket.arrived));
            let empty = self.hours.open_time(at) - self.hours.open_time(since);
            let seconds = (empty / SECOND).clamp(0, self.usual_seconds(ticket.service));
            self.tally(ticket.service, at).service_seconds += WEIGHT * seconds;
        }
    }
}
