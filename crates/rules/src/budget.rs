//! A cap on the work that one input may cause.
//!
//! Code whose cost an input decides calls [`spend`] or [`keep`]. Past the cap, those unwind to [`within`], so nothing
//! between has to pass the refusal on. Outside `within` they do nothing.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Whether anybody still waits is looked at once in this many steps.
const STEPS_A_LOOK: u64 = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// A step is about one value through one formula.
    pub steps: u64,
    pub bytes: u64,
}

/// Which part of a budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spent {
    Steps,
    Bytes,
}

struct Abandoned;

thread_local! {
    static STEPS: Cell<u64> = const { Cell::new(u64::MAX) };
    static BYTES: Cell<u64> = const { Cell::new(u64::MAX) };
    static IS_ABANDONED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// The steps that `work` takes count against an enclosing budget too.
pub fn within<T>(budget: Budget, work: impl FnOnce() -> T) -> Result<T, Spent> {
    let (outer_steps, outer_bytes) = (STEPS.get(), BYTES.replace(budget.bytes));
    let allowed = budget.steps.min(outer_steps);
    STEPS.set(allowed);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    STEPS.set(outer_steps - (allowed - STEPS.get()));
    BYTES.set(outer_bytes);
    outcome.map_err(|why| match why.downcast_ref::<Spent>() {
        Some(&spent) if spent == Spent::Bytes || allowed == budget.steps => spent,
        _ => resume_unwind(why),
    })
}

/// Nothing if `is_abandoned` is raised before the work ends.
pub fn unless<T>(is_abandoned: Arc<AtomicBool>, work: impl FnOnce() -> T) -> Option<T> {
    let outer = IS_ABANDONED.replace(Some(is_abandoned));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    IS_ABANDONED.set(outer);
    outcome
        .map_err(|why| {
            if !why.is::<Abandoned>() {
                resume_unwind(why)
            }
        })
        .ok()
}

#[inline]
pub fn spend(steps: usize) {
    let before = STEPS.get();
    let after = before.saturating_sub(steps as u64);
    STEPS.set(after);
    if after == 0 || before / STEPS_A_LOOK != after / STEPS_A_LOOK {
        look(after);
    }
}

#[cold]
fn look(steps_left: u64) {
    if IS_ABANDONED.with_borrow(|flag| flag.as_ref().is_some_and(|it| it.load(Ordering::Relaxed))) {
        resume_unwind(Box::new(Abandoned));
    }
    if steps_left == 0 {
        resume_unwind(Box::new(Spent::Steps));
    }
}

/// For memory that is held until the work ends.
pub fn keep(bytes: usize) {
    match BYTES.get().checked_sub(bytes as u64) {
        Some(left) => BYTES.set(left),
        None => resume_unwind(Box::new(Spent::Bytes)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: Budget = Budget { steps: 100, bytes: 100 };

    #[test]
    fn work_stops_at_its_own_cap_or_at_the_one_around_it() {
        assert_eq!(within(SMALL, || spend(99)), Ok(()));
        assert_eq!(within(SMALL, || spend(101)), Err(Spent::Steps));
        assert_eq!(within(SMALL, || keep(101)), Err(Spent::Bytes));
        let twice = || [(); 2].map(|()| within(SMALL, || spend(60)));
        assert_eq!(within(SMALL, twice), Err(Spent::Steps));
        spend(1000);
    }

    #[test]
    fn work_that_nobody_waits_for_stops() {
        let endless = || within(Budget { steps: u64::MAX, bytes: 0 }, || (0..u64::MAX).for_each(|_| spend(1)));
        assert_eq!(unless(Arc::new(AtomicBool::new(true)), endless), None);
        assert_eq!(unless(Arc::default(), || 7), Some(7));
    }
}
