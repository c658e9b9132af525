use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use ventanilla_rules::ledger::Moment;

/// The system's clock. Tests and the demo can move it; it keeps running from wherever it is put.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    offset: Arc<AtomicI64>,
}

impl Clock {
    pub fn now(&self) -> Moment {
        Moment(system_millis() + self.offset.load(Ordering::Relaxed))
    }

    pub fn set(&self, now: Moment) {
        self.offset.store(now.0 - system_millis(), Ordering::Relaxed);
    }

    /// Back to the system's time.
    pub fn reset(&self) {
        self.offset.store(0, Ordering::Relaxed);
    }
}

fn system_millis() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
}
