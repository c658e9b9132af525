//! Pending requests, served one at a time.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::{Decider, Rank, Standing};

/// Pending requests of any type, served in the order of their [`Rank`].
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
    pending: BinaryHeap<Pending<T>>,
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
        self.pending.push(Pending { rank: Rank::new(standing, self.filed), standing, request });
    }

    /// Takes out the request with the greatest rank.
    #[inline]
    pub fn serve(&mut self) -> Option<Served<T>> {
        let Pending { rank, standing, request } = self.pending.pop()?;
        Some(Served { request, standing, decider: self.pending.peek().map(|next| rank.decider(next.rank)) })
    }

    /// How many requests are pending.
    pub fn len(&self) -> usize {
        self.pending.len()
    }

    /// Whether no request is pending.
    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { pending: BinaryHeap::new(), filed: 0 }
    }
}

#[derive(Clone, Debug)]
struct Pending<T> {
    rank: Rank,
    standing: Standing,
    request: T,
}

impl<T> Ord for Pending<T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl<T> PartialOrd for Pending<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Pending<T> {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl<T> Eq for Pending<T> {}
