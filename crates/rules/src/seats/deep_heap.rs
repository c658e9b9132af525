//! A priority queue that stays quick when it is far larger than the processor's cache.

use std::collections::BinaryHeap;

/// A heap of this size is quick whatever else is waiting.
const SMALL: usize = if cfg!(test) { 4 } else { 256 };

/// Gives out the greatest value first, in amortised logarithmic time.
///
/// One large heap would miss the cache at each of its lower levels. Here only the greatest quarter is put in order, and
/// the others wait until those have gone.
#[derive(Clone, Debug)]
pub(super) struct DeepHeap<T> {
    /// The greatest quarter as of the last split, least first.
    sorted: Vec<T>,
    /// Those that came since, and are above the floor.
    recent: BinaryHeap<T>,
    /// In no order. It is empty whenever the other two are.
    rest: Vec<T>,
    /// Nothing in `rest` is greater than this, and nothing in the other two is less.
    floor: Option<T>,
}

impl<T: Copy + Ord> DeepHeap<T> {
    pub(super) fn new() -> Self {
        Self { sorted: Vec::new(), recent: BinaryHeap::new(), rest: Vec::new(), floor: None }
    }

    pub(super) fn len(&self) -> usize {
        self.sorted.len() + self.recent.len() + self.rest.len()
    }

    #[inline]
    pub(super) fn push(&mut self, value: T) {
        if Some(value) > self.floor { self.recent.push(value) } else { self.rest.push(value) }
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<T> {
        self.recent.peek().max(self.sorted.last()).copied()
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<T> {
        let greatest = if self.recent.peek() > self.sorted.last() { self.recent.pop() } else { self.sorted.pop() };
        if self.recent.len() > SMALL + self.len() / 5 || (self.recent.is_empty() && self.sorted.is_empty()) {
            self.split();
        }
        greatest
    }

    fn split(&mut self) {
        self.rest.append(&mut self.sorted);
        self.rest.extend(self.recent.drain());
        let lower = self.rest.len() * 3 / 4;
        self.floor = (!self.rest.is_empty()).then(|| *self.rest.select_nth_unstable(lower).1);
        self.sorted.extend(self.rest.drain(lower..));
        self.sorted.sort_unstable();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behaves_as_a_heap_while_it_grows_and_drains() {
        let mut random = fastrand::Rng::with_seed(4);
        let (mut deep, mut plain) = (DeepHeap::new(), BinaryHeap::new());
        for step in 0..60_000 {
            let pushes_in_ten = [10, 7, 5, 0, 3, 1][step / 500 % 6];
            if random.u8(..10) < pushes_in_ten {
                let value = if step / 3_000 % 2 == 0 { random.usize(..200) } else { step };
                deep.push(value);
                plain.push(value);
            } else {
                assert_eq!(deep.pop(), plain.pop());
            }
            assert_eq!((deep.peek(), deep.len()), (plain.peek().copied(), plain.len()));
        }
    }
}
