//! A sorted set that also tells how many come before a value.

/// Short enough that inserting moves little, long enough that counting a million takes a few microseconds.
const RUN: usize = if cfg!(test) { 4 } else { 128 };

/// Values in ascending order, in runs of at most `2 * RUN`. No run is empty.
#[derive(Clone, Debug)]
pub(super) struct Ranking<T> {
    runs: Vec<Vec<T>>,
    /// Where each run but the first starts. A search reads these, and so touches no run but one.
    starts: Vec<T>,
    len: usize,
}

impl<T> Default for Ranking<T> {
    fn default() -> Self {
        Self { runs: Vec::new(), starts: Vec::new(), len: 0 }
    }
}

impl<T: Copy + Ord> Ranking<T> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn first(&self) -> Option<T> {
        self.iter().next()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = T> {
        self.runs.iter().flatten().copied()
    }

    pub(super) fn count_before(&self, value: T) -> usize {
        let (earlier, rest) = self.runs.split_at(self.run_of(value));
        let within = rest.first().map_or(0, |run| run.partition_point(|other| *other < value));
        earlier.iter().map(Vec::len).sum::<usize>() + within
    }

    pub(super) fn insert(&mut self, value: T) {
        let index = self.run_of(value);
        if self.runs.is_empty() {
            self.runs.push(Vec::new());
        }
        let run = &mut self.runs[index];
        let Err(at) = run.binary_search(&value) else { return };
        run.insert(at, value);
        self.len += 1;
        if run.len() == 2 * RUN {
            let later = run.split_off(RUN);
            self.starts.insert(index, later[0]);
            self.runs.insert(index + 1, later);
        }
    }

    pub(super) fn remove(&mut self, value: T) {
        let index = self.run_of(value);
        let Some(run) = self.runs.get_mut(index) else { return };
        let Ok(at) = run.binary_search(&value) else { return };
        run.remove(at);
        self.len -= 1;
        if run.is_empty() {
            self.runs.remove(index);
            self.starts.drain(index.saturating_sub(1)..index.max(1).min(self.starts.len()));
        }
    }

    /// The run in which `value` is or belongs.
    fn run_of(&self, value: T) -> usize {
        self.starts.partition_point(|start| *start <= value)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn behaves_as_a_sorted_set() {
        let mut random = fastrand::Rng::with_seed(4);
        let (mut ranking, mut set) = (Ranking::default(), BTreeSet::new());
        for step in 0..6000 {
            let (value, growing) = (random.u8(..100), step / 1000 % 2 == 0);
            if growing && random.u8(..4) > 0 {
                ranking.insert(value);
                set.insert(value);
            } else {
                ranking.remove(value);
                set.remove(&value);
            }
            assert!(ranking.iter().eq(set.iter().copied()) && ranking.len() == set.len());
            assert_eq!(ranking.count_before(value), set.range(..value).count());
        }
    }
}
