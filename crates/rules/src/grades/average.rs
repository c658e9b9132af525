//! One student's average in one category: what counts, what is dropped, and what it comes to.

use super::number::{Number, PLACES};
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
    pub(super) drop_by: DropBy,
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
            drop_by: category.drop_by,
            drops_highest: false,
            skips_blanks: category.blanks == Blanks::Skip,
            skips_excused: true,
            without: &[],
            divisor: Divisor::Kept,
        }
    }
}

/// A category's items, with their figures converted once for all students.
#[derive(Clone, Debug)]
pub(super) struct Rates {
    /// With equal weights, then with pooled points.
    exact: [Vec<Rate<Fraction>>; 2],
    /// The same in whole numbers, where they stay small.
    whole: [Option<Vec<Rate<i128>>>; 2],
}

/// What a point in an item earns, and what the item adds to the possible.
#[derive(Clone, Debug)]
struct Rate<N> {
    member: Member,
    per_point: N,
    possible: N,
}

/// An item, as its category sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) item: usize,
    pub(super) droppable: bool,
}

impl Rates {
    pub(super) fn new(members: &[Member], items: &[Item]) -> Self {
        let exact = [false, true].map(|pooled| {
            let rate = |&member: &Member| {
                let item = &items[member.item];
                let (max, weight) = (Fraction::from(item.max), Fraction::from(item.weight));
                let (per_point, possible) =
                    if pooled { (weight.clone(), &weight * &max) } else { (&weight / &max, weight) };
                Rate { member, per_point, possible: if item.extra_credit { Fraction::ZERO } else { possible } }
            };
            members.iter().map(rate).collect::<Vec<_>>()
        });
        Self { whole: exact.each_ref().map(|rates| in_whole_numbers(rates)), exact }
    }
}

/// Only the ratio of earned to possible matters, so all the rates may be multiplied by a common denominator.
fn in_whole_numbers(rates: &[Rate<Fraction>]) -> Option<Vec<Rate<i128>>> {
    u16::try_from(rates.len()).ok()?;
    let mut common = Fraction::from(1);
    for figure in rates.iter().flat_map(|rate| [&rate.per_point, &rate.possible]) {
        common = &common * &i64::try_from((figure * &common).reduced()?.1).ok()?.into();
    }
    let whole = |figure: &Fraction| i32::try_from((figure * &common).reduced()?.0).ok().map(i128::from);
    let one_point = Fraction::from(10_i64.pow(PLACES.into()));
    let convert = |rate: &Rate<Fraction>| {
        Some(Rate {
            member: rate.member,
            per_point: whole(&rate.per_point)?,
            possible: whole(&(&rate.possible * &one_point))?,
        })
    };
    rates.iter().map(convert).collect()
}

/// A mark that takes part in an average.
struct Entry<'a, N> {
    rate: &'a Rate<N>,
    earned: N,
}

/// The marks that take part, with the dropped ones first.
struct Tally<'a, N> {
    entries: Vec<Entry<'a, N>>,
    dropped: usize,
    earned: N,
    possible: N,
}

impl Course {
    pub(super) fn mean(&self, category: usize, marks: &[Mark], method: Method<'_>) -> Option<Fraction> {
        let rates = &self.rates[category];
        let mean = |pooled: bool| {
            let whole = rates.whole[usize::from(pooled)].as_ref().and_then(|rates| Tally::new(rates, marks, method));
            whole.map_or_else(|| Tally::new(&rates.exact[usize::from(pooled)], marks, method)?.mean(), |it| it.mean())
        };
        match self.policy().categories[category].averaging {
            Averaging::Equal => mean(false),
            Averaging::Points => mean(true),
            Averaging::Better => mean(false).max(mean(true)),
        }
    }

    pub(super) fn average(&self, category: usize, marks: &[Mark]) -> Average {
        let method = Method::of(&self.policy().categories[category]);
        let average = |pooled: bool| {
            let rates = &self.rates[category].exact[usize::from(pooled)];
            let tally = Tally::new(rates, marks, method).expect("any points are a fraction");
            let use_of = |item| match tally.entries.iter().position(|entry| entry.rate.member.item == item) {
                Some(position) if position < tally.dropped => Use::Dropped,
                Some(_) => Use::Counted,
                None => Use::Skipped,
            };
            let uses = self.members[category].iter().map(|member| (member.item, use_of(member.item))).collect();
            Average { uses, pooled, mean: tally.mean(), earned: tally.earned, possible: tally.possible }
        };
        match self.policy().categories[category].averaging {
            Averaging::Equal => average(false),
            Averaging::Points => average(true),
            Averaging::Better => std::cmp::max_by(average(true), average(false), |a, b| a.mean.cmp(&b.mean)),
        }
    }
}

impl<'a, N: Number> Tally<'a, N> {
    /// Nothing if some mark cannot be written as an `N`.
    fn new(rates: &'a [Rate<N>], marks: &[Mark], method: Method<'_>) -> Option<Self> {
        let mut entries = Vec::with_capacity(rates.len());
        let mut passed_over = N::default();
        for rate in rates {
            let points = match marks.get(rate.member.item).unwrap_or(&Mark::Blank) {
                Mark::Points(points) => N::of_points(*points)?,
                Mark::Blank if method.skips_blanks => continue,
                Mark::Excused if method.skips_excused => continue,
                Mark::Blank | Mark::Excused => N::default(),
            };
            if method.without.contains(&rate.member.item) {
                passed_over = passed_over.plus(&rate.possible);
            } else {
                entries.push(Entry { rate, earned: points.times(&rate.per_point) });
            }
        }

        let dropped = drop_to_front(&mut entries, method);
        let (earned, kept) = sums(&entries[dropped..]);
        let possible = match method.divisor {
            Divisor::Kept => kept,
            Divisor::KeptAndDropped => sums(&entries).1,
            Divisor::KeptAndPassedOver => kept.plus(&passed_over),
        };
        Some(Self { entries, dropped, earned, possible })
    }

    fn mean(&self) -> Option<Fraction> {
        (self.possible != N::default()).then(|| &self.earned.clone().into() / &self.possible.clone().into())
    }
}

/// What these entries earn, and what they could.
fn sums<N: Number>(entries: &[Entry<'_, N>]) -> (N, N) {
    let add =
        |(earned, possible): (N, N), it: &Entry<'_, N>| (earned.plus(&it.earned), possible.plus(&it.rate.possible));
    entries.iter().fold(Default::default(), add)
}

/// Moves the entries to drop to the front, and says how many they are.
fn drop_to_front<N: Number>(entries: &mut [Entry<'_, N>], method: Method<'_>) -> usize {
    if method.drop == 0 {
        return 0;
    }
    let droppable = entries.iter().filter(|entry| entry.rate.member.droppable).count();
    let regular = entries.iter().filter(|entry| entry.rate.possible != N::default()).count();
    let count = method.drop.min(droppable).min(regular.saturating_sub(1));

    for position in 0..count {
        let candidates = (position..entries.len()).filter(|&index| entries[index].rate.member.droppable);
        let worst = candidates.min_by(|&a, &b| {
            let (a, b) = (&entries[a], &entries[b]);
            let by_percentage = a.earned.times(&b.rate.possible).cmp(&b.earned.times(&a.rate.possible));
            let order = if method.drops_highest { by_percentage.reverse() } else { by_percentage };
            order.then_with(|| b.rate.possible.cmp(&a.rate.possible).then(a.rate.member.item.cmp(&b.rate.member.item)))
        });
        entries.swap(position, worst.unwrap_or(position));
    }
    if count > 0 && method.drop_by == DropBy::BestResult && !method.drops_highest {
        improve(entries, count);
    }
    count
}

/// Finds the best `count` entries to drop without trying every set (Dinkelbach's method). Against the average so far,
/// each entry is a gain or a loss; dropping the greatest losses gives a better average, until none is better.
fn improve<N: Number>(entries: &mut [Entry<'_, N>], count: usize) {
    loop {
        let (earned, possible) = sums(&entries[count..]);
        let gain = |points: &N, out_of: &N| points.times(&possible).minus(&earned.times(out_of));
        entries.sort_by_cached_key(|entry| (!entry.rate.member.droppable, gain(&entry.earned, &entry.rate.possible)));
        let (now_earned, now_possible) = sums(&entries[count..]);
        if gain(&now_earned, &now_possible) <= N::default() {
            return;
        }
    }
}
