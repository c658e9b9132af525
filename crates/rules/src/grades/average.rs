//! One student's average in one category: what counts, what is dropped, and what it comes to.

use super::{Averaging, Blanks, Category, Course, DropBy, Fraction, Item, Mark};

/// A category's average, with its reasons.
#[derive(Clone, Debug)]
pub struct Average {
    /// Each of the category's items, by its position in the course.
    pub uses: Vec<(usize, Use)>,
    /// Whether points were pooled. If not, `earned` is a sum of fractions of 1 and `possible` a number of items.
    pub pooled: bool,
    pub earned: Fraction,
    pub possible: Fraction,
    /// `earned` over `possible`, unless there was nothing to average.
    pub mean: Option<Fraction>,
}

/// What became of a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Counted,
    Dropped,
    /// Excused, or a blank that the policy skips.
    Skipped,
}

/// A way of averaging: the policy's, or a mistaken one.
#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    pub(super) drop: usize,
    pub(super) drops_highest: bool,
    pub(super) skips_blanks: bool,
    pub(super) skips_excused: bool,
    /// Items that are passed over, whatever their marks.
    pub(super) without: &'a [usize],
    pub(super) divisor: Divisor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Divisor {
    Kept,
    KeptAndDropped,
    KeptAndPassedOver,
}

impl Method<'_> {
    pub(super) fn of(category: &Category) -> Self {
        Self {
            drop: category.drop,
            drops_highest: false,
            skips_blanks: category.blanks == Blanks::Skip,
            skips_excused: true,
            without: &[],
            divisor: Divisor::Kept,
        }
    }
}

/// An item's figures, converted once for all students.
#[derive(Clone, Debug)]
pub(super) struct Worth {
    pub(super) item: usize,
    pub(super) droppable: bool,
    /// What a point earns and what the item adds to the possible: with equal weights, then with pooled points.
    rates: [(Fraction, Fraction); 2],
}

impl Worth {
    pub(super) fn new(index: usize, item: &Item) -> Self {
        let (max, weight) = (Fraction::from(item.max), Fraction::from(item.weight));
        let possible = |worth| if item.extra_credit { Fraction::ZERO } else { worth };
        Self {
            item: index,
            droppable: !item.never_drop && !item.extra_credit,
            rates: [(&weight / &max, possible(weight.clone())), (weight.clone(), possible(&weight * &max))],
        }
    }
}

/// A mark that takes part in an average.
struct Entry<'a> {
    worth: &'a Worth,
    earned: Fraction,
    possible: &'a Fraction,
}

/// The marks that take part, with the dropped ones first.
struct Tally<'a> {
    entries: Vec<Entry<'a>>,
    dropped: usize,
    pooled: bool,
    earned: Fraction,
    possible: Fraction,
}

impl Tally<'_> {
    fn mean(&self) -> Option<Fraction> {
        (!self.possible.is_zero()).then(|| &self.earned / &self.possible)
    }
}

impl Course {
    pub(super) fn mean(&self, category: usize, marks: &[Mark], method: Method<'_>) -> Option<Fraction> {
        self.best_tally(category, marks, method).mean()
    }

    pub(super) fn average(&self, category: usize, marks: &[Mark], method: Method<'_>) -> Average {
        let tally = self.best_tally(category, marks, method);
        let use_of = |item| match tally.entries.iter().position(|entry| entry.worth.item == item) {
            Some(position) if position < tally.dropped => Use::Dropped,
            Some(_) => Use::Counted,
            None => Use::Skipped,
        };
        let uses = self.members[category].iter().map(|worth| (worth.item, use_of(worth.item))).collect();
        Average { uses, pooled: tally.pooled, mean: tally.mean(), earned: tally.earned, possible: tally.possible }
    }

    fn best_tally(&self, category: usize, marks: &[Mark], method: Method<'_>) -> Tally<'_> {
        let tally = |pooled| self.tally(category, marks, method, pooled);
        match self.policy().categories[category].averaging {
            Averaging::Equal => tally(false),
            Averaging::Points => tally(true),
            Averaging::Better => std::cmp::max_by_key(tally(true), tally(false), Tally::mean),
        }
    }

    fn tally(&self, category: usize, marks: &[Mark], method: Method<'_>, pooled: bool) -> Tally<'_> {
        let mut entries = Vec::with_capacity(self.members[category].len());
        let mut passed_over = Fraction::ZERO;
        for worth in &self.members[category] {
            let (rate, possible) = &worth.rates[usize::from(pooled)];
            let points = match marks.get(worth.item).unwrap_or(&Mark::Blank) {
                Mark::Points(points) => Fraction::from(*points),
                Mark::Blank if method.skips_blanks => continue,
                Mark::Excused if method.skips_excused => continue,
                Mark::Blank | Mark::Excused => Fraction::ZERO,
            };
            if method.without.contains(&worth.item) {
                passed_over = &passed_over + possible;
            } else {
                entries.push(Entry { worth, earned: &points * rate, possible });
            }
        }

        let dropped = drop_to_front(&mut entries, method, self.policy().categories[category].drop_by);
        let (earned, kept) = sums(&entries[dropped..]);
        let possible = match method.divisor {
            Divisor::Kept => kept,
            Divisor::KeptAndDropped => sums(&entries).1,
            Divisor::KeptAndPassedOver => &kept + &passed_over,
        };
        Tally { entries, dropped, pooled, earned, possible }
    }
}

fn sums(entries: &[Entry<'_>]) -> (Fraction, Fraction) {
    (entries.iter().map(|entry| &entry.earned).sum(), entries.iter().map(|entry| entry.possible).sum())
}

/// Moves the entries to drop to the front, and says how many they are.
fn drop_to_front(entries: &mut [Entry<'_>], method: Method<'_>, drop_by: DropBy) -> usize {
    if method.drop == 0 {
        return 0;
    }
    let droppable = entries.iter().filter(|entry| entry.worth.droppable).count();
    let regular = entries.iter().filter(|entry| !entry.possible.is_zero()).count();
    let count = method.drop.min(droppable).min(regular.saturating_sub(1));

    for position in 0..count {
        let candidates = (position..entries.len()).filter(|&index| entries[index].worth.droppable);
        let worst = candidates.min_by(|&a, &b| {
            let (a, b) = (&entries[a], &entries[b]);
            let by_percentage = if a.possible == b.possible {
                a.earned.cmp(&b.earned)
            } else {
                (&a.earned * b.possible).cmp(&(&b.earned * a.possible))
            };
            let order = if method.drops_highest { by_percentage.reverse() } else { by_percentage };
            order.then_with(|| b.possible.cmp(a.possible)).then(a.worth.item.cmp(&b.worth.item))
        });
        entries.swap(position, worst.unwrap_or(position));
    }
    if count > 0 && drop_by == DropBy::BestResult && !method.drops_highest {
        improve(entries, count);
    }
    count
}

/// Finds the best `count` entries to drop without trying every set (Dinkelbach's method). Against the average so far,
/// each entry is a gain or a loss; dropping the greatest losses gives a better average, until none is better.
fn improve(entries: &mut [Entry<'_>], count: usize) {
    let mean = |entries: &[Entry<'_>]| {
        let (earned, possible) = sums(&entries[count..]);
        &earned / &possible
    };
    loop {
        let so_far = mean(entries);
        entries.sort_by_cached_key(|entry| (!entry.worth.droppable, &entry.earned - &(&so_far * entry.possible)));
        if mean(entries) <= so_far {
            return;
        }
    }
}
