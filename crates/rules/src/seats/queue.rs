//! Pending requests, served one at a time.

use super::deep_heap::DeepHeap;
use super::rank::{decider, merit};
use super::{Decider, Standing};

/// Pending requests of any type, served in the order of their [`Rank`](super::Rank).
///
/// ```
/// use ventanilla_rules::seats::{Credits, Decider, Queue, Standing};
///
/// let mut queue = Queue::default();
/// queue.file(Standing::new(Credits::new(12)?, "42.0".parse()?)?, "Ana");
/// queue.file(Standing::new(Credits::new(18)?, "81.0".parse()?)?, "Luis");
///
/// let first = queue.serve().expect("two are pending");
/// assert_eq!((first.request, first.decider), ("Luis", Some(Decider::Pappi)));
/// assert_eq!(queue.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Queue<T> {
    /// Only these small keys move when the heap is reordered.
    pending: DeepHeap<Key>,
    slots: Vec<Option<(Standing, T)>>,
    free_slots: Vec<u32>,
    filed: u64,
}

/// A request whose turn came, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Served<T> {
    /// What was filed.
    pub request: T,
    /// The figures that it was filed with.
    pub standing: Standing,
    /// What put it ahead of the best request left, unless it was the only one.
    pub decider: Option<Decider>,
}

impl<T> Queue<T> {
    /// Adds a request, as filed after all the others.
    #[inline]
    pub fn file(&mut self, standing: Standing, request: T) {
        self.filed += 1;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            u32::try_from(self.slots.len() - 1).expect("fewer than 2³² requests are pending")
        });
        self.slots[slot as usize] = Some((standing, request));
        self.pending.push(Key::new(standing, self.filed, slot));
    }

    /// Takes out the request with the greatest rank.
    #[inline]
    pub fn serve(&mut self) -> Option<Served<T>> {
        let key = self.pending.pop()?;
        let (standing, request) = self.slots[key.slot() as usize].take()?;
        self.free_slots.push(key.slot());
        Some(Served { request, standing, decider: self.pending.peek().map(|next| decider(key.merit(), next.merit())) })
    }

    /// How many requests are pending.
    pub fn len(&self) -> usize {
        self.pending.len()
    }

    /// Whether no request is pending.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { pending: DeepHeap::new(), slots: Vec::new(), free_slots: Vec::new(), filed: 0 }
    }
}

/// From the top: 54 bits of merit, 42 that are greater for an earlier request, and 32 for the request's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u128);

impl Key {
    const FILED_BITS: u32 = 42;

    #[inline]
    fn new(standing: Standing, filed: u64, slot: u32) -> Self {
        let earliness = !filed & ((1 << Self::FILED_BITS) - 1);
        Self((u128::from(merit(standing)) << Self::FILED_BITS | u128::from(earliness)) << u32::BITS | u128::from(slot))
    }

    fn merit(self) -> u64 {
        (self.0 >> (Self::FILED_BITS + u32::BITS)) as u64
    }

    fn slot(self) -> u32 {
        self.0 as u32
    }
}
