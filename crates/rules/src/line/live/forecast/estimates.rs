//! From a service's tallies to what the rest of its day may bring.
//!
//! Each estimate leans on a broader one until it has evidence of its own: an hour on the whole day, the day on the
//! settings. Today then scales what earlier days suggest, so that pension day is noticed while it happens. Last, a Kalman
//! filter follows the present spell, fast or slow, which fades over the next hours.

use super::experience::{Past, SLOTS, SLOTS_AN_HOUR, Swing, Tally, Today, WEIGHT};
use crate::line::{Class, PerClass};

/// Before any evidence: the share of the counters' time that each class takes, and the variance of a service ÷ mean².
const FIRST_LOAD: PerClass<f64> = PerClass { senior: 0.25, ordinary: 0.6 };
const FIRST_SPREAD: f64 = 0.6;
/// How many people a guess about who comes is worth.
const FIRST_PEOPLE: f64 = 6.0;
/// Seniors are believed to take at most this share of the counters' time at first, and twice that once the branch
/// has been watched for half an hour. It keeps a first morning's crowd from being taken for the pace of the whole day.
const BELIEVED_LOAD: f64 = 0.45;
/// With this many seniors seen, half of their forecast rate counts against giving someone a ticket.
const TRUSTED_SENIORS: f64 = 30.0;

/// The share of a spell that is left after one slot.
const PERSISTENCE: f64 = 0.82;
/// How many slots of today count as one observation of a spell.
const SLOTS_A_SPELL: f64 = 1.5;
/// How many observations the first guess at a series' swing is worth.
const FIRST_SWING_WORTH: f64 = 300.0;
/// A day that is this many variances from the usual is unlike earlier ones, which then count for less.
const UNUSUAL: f64 = 4.0;

/// When seniors may take this share of the counters' time, an ordinary wait cannot be known.
const SWAYING_LOAD: f64 = 0.55;
/// The same, on the first day of a kind.
const FIRST_SWAYING_LOAD: f64 = 0.47;

/// One kind of observation: an amount, such as people, over an exposure, such as seconds.
struct Series {
    /// Its place among the swings.
    index: usize,
    amount: fn(&Tally) -> i64,
    exposure: fn(&Tally) -> i64,
    /// How many observations the first guess is worth; the whole day, to one of its hours; and earlier days, to today.
    first_worth: f64,
    day_worth: f64,
    past_worth: f64,
    /// The relative variance of a spell, before any evidence.
    first_swing: f64,
}

const SENIORS: Series = Series {
    index: 0,
    amount: |tally| tally.seniors,
    exposure: |tally| tally.open_seconds,
    first_worth: FIRST_PEOPLE,
    day_worth: 12.0,
    past_worth: 60.0,
    first_swing: 0.05,
};
const OTHERS: Series = Series { index: 1, amount: |tally| tally.others, ..SENIORS };
const PACE: Series = Series {
    index: 2,
    amount: |tally| tally.service_seconds,
    exposure: |tally| tally.services,
    first_worth: 12.0,
    day_worth: 500.0,
    past_worth: 600.0,
    first_swing: 0.01,
};

/// All that is known of one service.
pub(super) struct Evidence {
    pub(super) past: Past,
    pub(super) today: Today,
    pub(super) configured_seconds: f64,
}

pub(super) struct Estimates {
    pub(super) service_seconds: Curve,
    pub(super) arrivals_a_second: PerClass<Curve>,
    /// Those still to come before the doors open.
    pub(super) early_seniors: f64,
    /// The variance of a service ÷ mean².
    pub(super) spread: f64,
    /// From 0 to 1: how much of the seniors' rate rests on evidence rather than on the first guess.
    pub(super) trust: f64,
    /// Whether so many seniors came before opening that earlier days say little about this one.
    pub(super) is_unusual: bool,
    /// Whether seniors may take so much of the counters' time that nobody else's wait can be known.
    pub(super) is_swayed_by_seniors: bool,
}

/// For each slot of the day, a value and its standard deviation relative to that value.
pub(super) struct Curve {
    slots: [(f64, f64); SLOTS],
    most: f64,
}

impl Curve {
    /// The value in a scenario that is `luck` standard deviations from the middle.
    #[inline]
    pub(super) fn at(&self, slot: usize, luck: f64) -> f64 {
        let (value, deviation) = self.slots[slot];
        (value * (1.0 + deviation * luck).max(0.25)).min(self.most)
    }
}

fn unweighted(total: i64) -> f64 {
    total as f64 / WEIGHT as f64
}

fn total(tallies: &[Tally], of: fn(&Tally) -> i64) -> f64 {
    unweighted(tallies.iter().map(of).sum())
}

/// The mean of `count` observations that add up to `sum` and `worth` more that equal `guess`.
fn blend(sum: f64, count: f64, guess: f64, worth: f64) -> f64 {
    (sum + guess * worth) / (count + worth)
}

/// A series as earlier days suggest it, and today beside that.
struct Usual {
    by_hour: [f64; 24],
    /// For each slot, the observations that there were and those foreseen. A long service counts as more than one.
    slots: [(f64, f64); SLOTS],
    /// The relative variance of one observation.
    noise: f64,
    /// How many observations the past holds.
    seen: f64,
}

impl Evidence {
    /// `counters` is the service's share of the branch's, `slot` the present one, and `early` the share of the time for
    /// issuing tickets before opening that is still to come.
    pub(super) fn estimates(&self, counters: f64, slot: usize, early: f64) -> Estimates {
        let service_seconds = self.curve(&PACE, &self.usual(&PACE, self.configured_seconds), slot, (0.0, 0.0));
        let capacity = counters.max(0.1) / service_seconds.at(slot, 0.0);

        // A branch with no past takes the crowd at its door for a sample of the day.
        let crowd = PerClass::from_fn(|class| f64::from(self.today.crowd[class]));
        let senior_load = blend(crowd.senior, crowd.senior + crowd.ordinary, FIRST_LOAD.senior, FIRST_PEOPLE);
        let (come, usual_crowd) = (unweighted(self.today.seniors_before_opening), self.usual_crowd());
        // More seniors than usual at the door are the first sign of a busy day. Fewer may only mean that it is early.
        let sign = if self.past.days > 0 && come > usual_crowd { (come, usual_crowd) } else { (0.0, 0.0) };
        let arrivals = |class| match class {
            Class::Senior => Curve {
                most: capacity * BELIEVED_LOAD * (1.0 + (self.both(|tally| tally.open_seconds) / 1800.0).powi(2)),
                ..self.curve(&SENIORS, &self.usual(&SENIORS, senior_load * capacity), slot, sign)
            },
            Class::Ordinary => {
                self.curve(&OTHERS, &self.usual(&OTHERS, FIRST_LOAD.ordinary * capacity), slot, (0.0, 0.0))
            }
        };

        let seniors = self.both(|tally| tally.seniors);
        // With a past, today's pace at the door is believed. With none, only a few more are.
        let at_this_pace = come * (early / (1.2 - early)).min(if self.past.days > 0 { 2.0 } else { 0.15 });
        let arrivals_a_second = PerClass::from_fn(arrivals);
        // A crowd at the door that the past does not explain may be the start of a pension day.
        let is_odd_crowd = crowd.senior + crowd.ordinary >= 1.5 * self.past.usual(self.past.crowd) + 1.0
            && (early > 0.0 || senior_load > 0.5 && total(&self.today.slots, |it| it.open_seconds) < 3600.0);
        let is_strange_door = early > 0.0 && self.past.crowd + self.past.seniors_before_opening == 0;
        Estimates {
            is_swayed_by_seniors: is_odd_crowd
                || is_strange_door
                || self.may_sway(&arrivals_a_second.senior, slot, capacity),
            arrivals_a_second,
            service_seconds,
            early_seniors: if early > 0.0 { (usual_crowd - come).max(at_this_pace) } else { 0.0 },
            spread: self.spread(),
            is_unusual: come > 2.0 * usual_crowd + FIRST_PEOPLE
                && seniors < total(&self.past.hours, |it| it.seniors) + 2.0 * TRUSTED_SENIORS,
            trust: seniors.powi(2) / (seniors.powi(2) + TRUSTED_SENIORS.powi(2)),
        }
    }

    /// By the next hours' forecast, by earlier days or by today's own count, whichever is highest. A calm morning does
    /// not make a pension day safe.
    fn may_sway(&self, seniors: &Curve, slot: usize, capacity: f64) -> bool {
        let is_open = |slot: &usize| self.past.hours[slot / SLOTS_AN_HOUR].open_seconds > 0;
        let coming =
            Vec::from_iter((slot..SLOTS).filter(is_open).take(2 * SLOTS_AN_HOUR).map(|it| seniors.slots[it].0));
        let foreseen = coming.iter().sum::<f64>() / coming.len().max(1) as f64;
        let (count, seconds) =
            (total(&self.today.slots, |it| it.seniors), total(&self.today.slots, |it| it.open_seconds));
        let at_the_door = (f64::from(self.today.crowd.senior) - self.usual_crowd() - FIRST_PEOPLE).max(0.0);
        let seen = blend(count + at_the_door, seconds, FIRST_LOAD.senior * capacity, FIRST_PEOPLE / capacity);
        let usual =
            total(&self.past.hours, |it| it.seniors) / total(&self.past.hours, |it| it.open_seconds).max(3600.0);
        foreseen.max(seen).max(usual) > capacity * if self.past.days > 0 { SWAYING_LOAD } else { FIRST_SWAYING_LOAD }
    }

    /// How far today's hours strayed from the usual. A first day has no usual to stray from.
    pub(super) fn swings_today(&self) -> [Swing; 3] {
        [SENIORS, OTHERS, PACE].map(|series| {
            let guess = total(&self.past.hours, series.amount) / total(&self.past.hours, series.exposure);
            if !guess.is_normal() {
                return Swing::default();
            }
            let usual = self.usual(&series, guess);
            let (mut excess, mut weight) = (0.0, 0.0);
            for hour in usual.slots.chunks(SLOTS_AN_HOUR) {
                let (count, foreseen) = sums(hour);
                if foreseen >= 1.0 {
                    // The usual is itself an estimate, whose error is no swing.
                    let chance = usual.noise * (1.0 + 1.0 / (1.0 + unweighted(self.past.days)));
                    excess += ((count - foreseen).powi(2) / foreseen).min(foreseen + 4.0) - chance;
                    weight += foreseen;
                }
            }
            Swing { excess: (excess * WEIGHT as f64) as i64, weight: (weight * WEIGHT as f64) as i64 }
        })
    }

    fn both(&self, of: fn(&Tally) -> i64) -> f64 {
        total(&self.past.hours, of) + total(&self.today.slots, of)
    }

    fn usual_crowd(&self) -> f64 {
        self.past.usual(self.past.seniors_before_opening)
    }

    fn spread(&self) -> f64 {
        let services = self.both(|tally| tally.services);
        let mean = self.both(|tally| tally.service_seconds) / services.max(1.0);
        let seen = self.both(|tally| tally.service_seconds_squared) / (services * mean * mean).max(1.0) - 1.0;
        blend(seen.max(0.0) * services, services, FIRST_SPREAD, PACE.first_worth)
    }

    fn usual(&self, series: &Series, guess: f64) -> Usual {
        let is_pace = series.index == PACE.index;
        // Services are observed one for each exposure, and arrivals one for each of the amount.
        let exposure_of = |observations: f64, value: f64| if is_pace { observations } else { observations / value };
        let (amount, exposure) = (total(&self.past.hours, series.amount), total(&self.past.hours, series.exposure));
        let whole_day = blend(amount, exposure, guess, exposure_of(series.first_worth, guess));
        let worth = exposure_of(series.day_worth, whole_day);
        let parts = |tally: &Tally| (unweighted((series.amount)(tally)), unweighted((series.exposure)(tally)));
        let by_hour = self.past.hours.each_ref().map(parts).map(|(amount, over)| blend(amount, over, whole_day, worth));
        let slots = std::array::from_fn(|slot| {
            let ((amount, exposure), value) = (parts(&self.today.slots[slot]), by_hour[slot / SLOTS_AN_HOUR]);
            if is_pace { (amount / value, exposure) } else { (amount, exposure * value) }
        });
        let (noise, seen) = if is_pace { (self.spread(), exposure) } else { (1.0, amount) };
        Usual { by_hour, slots, noise, seen }
    }

    /// `sign` is a count and what was foreseen of it, from before opening.
    fn curve(&self, series: &Series, usual: &Usual, now: usize, sign: (f64, f64)) -> Curve {
        let Swing { excess, weight } = self.past.swings[series.index];
        let swing = blend(unweighted(excess), unweighted(weight), series.first_swing, FIRST_SWING_WORTH).max(0.0);

        let (count, foreseen) = sums(&usual.slots);
        let (count, foreseen) = (count + sign.0, foreseen + sign.1);
        let surprise = (count - foreseen).powi(2) / (usual.noise * foreseen + 12.0 + swing * foreseen.powi(2) / 2.0);
        let worth =
            series.first_worth + (usual.seen / 2.0).min(series.past_worth) / (surprise / UNUSUAL).clamp(1.0, 8.0);
        // Where spells are strong, a busy hour says less about the rest of the day.
        let a_slot = foreseen / usual.slots.iter().filter(|slot| slot.1 > 0.0).count().max(1) as f64;
        let discount = 1.0 + swing * a_slot * SLOTS_A_SPELL / usual.noise.max(0.01);
        let level = blend(count, foreseen, 1.0, worth * discount);
        let doubt = usual.noise / (count / discount + worth);

        let (mut spell, mut variance, mut slots) = (0.0, swing, [(0.0, 0.0); SLOTS]);
        for (slot, &(count, foreseen)) in usual.slots.iter().enumerate() {
            if foreseen > 0.0 {
                let gain = variance / (variance + usual.noise.max(0.01) / (foreseen * level));
                spell += gain * (count / (foreseen * level) - 1.0 - spell);
                variance *= 1.0 - gain;
            }
            if slot >= now {
                // A scenario keeps its luck all day, whereas spells come and go, and even out over a long wait.
                let lasting = 1.0 / (1.0 + (slot - now) as f64 / SLOTS_AN_HOUR as f64);
                let value = usual.by_hour[slot / SLOTS_AN_HOUR] * level * (1.0 + spell).max(0.1);
                slots[slot] = (value, (variance * lasting + doubt).sqrt());
            }
            spell *= PERSISTENCE;
            variance = swing + (variance - swing) * PERSISTENCE * PERSISTENCE;
        }
        Curve { slots, most: f64::INFINITY }
    }
}

fn sums(slots: &[(f64, f64)]) -> (f64, f64) {
    slots.iter().fold((0.0, 0.0), |sums, slot| (sums.0 + slot.0, sums.1 + slot.1))
}
