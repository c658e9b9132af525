//! The time, as far as it can be believed. What a wrong clock sets off, such as the end of a day, cannot be undone.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use ventanilla_rules::ledger::Moment;

/// A smaller step is an ordinary correction, and is followed at once.
const LEAP_MILLIS: i64 = 60_000;
/// How long a leap must last, or a process must run, before its time is believed.
const SETTLING_MILLIS: i64 = 10 * 60_000;
/// A server is seldom off for longer, so a start that finds work this late may have a wrong clock.
const LONG_ABSENCE_MILLIS: i64 = 7 * 86_400_000;

/// The system's clock, except that a leap forward is ignored until it has lasted. Tests and the demo can move it; it
/// keeps running from wherever it is put.
#[derive(Clone, Debug)]
pub struct Clock(Arc<Mutex<State>>);

#[derive(Debug)]
struct State {
    /// The believed time less the uptime.
    origin: i64,
    /// The origin that the system's clock has implied since some uptime, while that is another.
    leap: Option<(i64, i64)>,
    /// The uptime at the start, unless the clock has been set by hand.
    started: Option<i64>,
    offset: i64,
}

impl Default for Clock {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(State::new(system_millis(), uptime_millis()))))
    }
}

impl Clock {
    pub fn now(&self) -> Moment {
        let mut state = self.state();
        Moment(state.read(system_millis(), uptime_millis()) + state.offset)
    }

    pub fn set(&self, now: Moment) {
        let mut state = self.state();
        (state.offset, state.started) = (now.0 - state.read(system_millis(), uptime_millis()), None);
    }

    /// Back to the system's time.
    pub fn reset(&self) {
        self.state().offset = 0;
    }

    /// Whether the process has run long enough for a clock that was wrong at its start to have been put right.
    pub fn is_settled(&self) -> bool {
        self.state().started.is_none_or(|started| uptime_millis() - started >= SETTLING_MILLIS)
    }

    /// Whether something that fell `due` may only seem to have, because the process started with its clock far ahead.
    pub fn doubts(&self, due: Moment) -> bool {
        !self.is_settled() && self.now().0 - due.0 > LONG_ABSENCE_MILLIS
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn new(system: i64, uptime: i64) -> Self {
        Self { origin: system - uptime, leap: None, started: Some(uptime), offset: 0 }
    }

    fn read(&mut self, system: i64, uptime: i64) -> i64 {
        let origin = system - uptime;
        let is_near = |other: i64| (origin - other).abs() <= LEAP_MILLIS;
        let seconds = (origin - self.origin) / 1000;

        match self.leap {
            _ if is_near(self.origin) => (self.origin, self.leap) = (origin, None),
            Some((leapt_to, since)) if is_near(leapt_to) => {
                if uptime - since >= SETTLING_MILLIS {
                    tracing::warn!(seconds, "the clock's leap has lasted, and is now believed");
                    (self.origin, self.leap) = (origin, None);
                }
            }
            _ => {
                tracing::warn!(seconds, "the clock has leapt; a leap forward is ignored unless it lasts ten minutes");
                self.leap = Some((origin, uptime));
            }
        }
        system.min(self.origin + uptime)
    }
}

fn system_millis() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
}

/// Unlike `Instant`, this goes on while the machine sleeps.
#[cfg(target_os = "linux")]
fn uptime_millis() -> i64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::Boottime);
    time.tv_sec * 1000 + time.tv_nsec / 1_000_000
}

#[cfg(not(target_os = "linux"))]
fn uptime_millis() -> i64 {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_millis() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    const YEAR: i64 = 365 * 86_400_000;

    #[test]
    fn a_leap_forward_is_believed_only_once_it_has_lasted() {
        let mut clock = State::new(YEAR, 0);

        assert_eq!(clock.read(2 * YEAR + 1_000, 1_000), YEAR + 1_000);
        assert_eq!(clock.read(YEAR + 3_000, 3_000), YEAR + 3_000);
        assert_eq!(clock.read(2 * YEAR + 600_000, 600_000), YEAR + 600_000);
        assert_eq!(clock.read(2 * YEAR + 1_199_000, 1_199_000), YEAR + 1_199_000);
        assert_eq!(clock.read(2 * YEAR + 1_200_000, 1_200_000), 2 * YEAR + 1_200_000);
    }

    #[test]
    fn a_step_back_and_its_correction_are_both_followed() {
        let mut clock = State::new(YEAR, 0);

        assert_eq!(clock.read(1_000, 1_000), 1_000);
        assert_eq!(clock.read(YEAR + 32_000, 2_000), YEAR + 32_000);
    }
}
