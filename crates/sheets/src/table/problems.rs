//! Gathering all that is wrong with a table, so that one run reports it.

use crate::words::Message;
use crate::{Location, Problem};

/// More than this many problems are only counted.
const MAX_KEPT: usize = 200;

/// The problems found so far.
#[derive(Debug, Default)]
pub struct Problems {
    kept: Vec<Problem>,
    left_out: usize,
}

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        if self.kept.len() < MAX_KEPT {
            self.kept.push(problem);
        } else {
            self.left_out += 1;
        }
    }

    /// The value, or `None` once its problem is noted.
    #[inline]
    pub fn note<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// `value`, unless there were problems.
    pub fn finish<T>(mut self, value: T) -> Result<T, Vec<Problem>> {
        let Some(last) = self.kept.last() else { return Ok(value) };
        if self.left_out > 0 {
            let cause = Message::new("table-more-problems").with("count", self.left_out);
            self.kept.push(Problem::new(Location::file(&last.place().file), cause));
        }
        Err(self.kept)
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }
}
