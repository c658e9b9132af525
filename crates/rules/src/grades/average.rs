//! One student's average in one category: what counts, what is dropped, and what it comes to.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::number::{Number, PLACES};
use super::{Averaging, Blanks, Category, Course, DropBy, Fraction, Item, Mark};
use crate::Decimal;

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
    /// Whether the highest marks are dropped in place of the lowest.
    pub(super) drops_highest: bool,
    /// How many of the highest marks are dropped as well.
    pub(super) drop_highest: usize,
    /// Whether an average that is right to about six digits will do.
    pub(super) rough: bool,
    pub(super) blanks: Blanks,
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
            drop_highest: category.drop_highest,
            rough: false,
            blanks: category.blanks,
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
    whole: [Whole; 2],
}

/// The same rates in whole numbers. Only the ratio of earned to possible matters, so all may be multiplied by one factor.
#[derive(Clone, Debug)]
enum Whole {
    Small(Vec<Rate<i128>>),
    /// Many different maxima have a huge common multiple. The rough rates are rounded so that they stay small.
    Large {
        exact: Vec<Rate<BigInt>>,
        rough: Option<Vec<Rate<i128>>>,
    },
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
    /// The points that a blank counts as, where it counts.
    pub(super) blank: Decimal,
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
        Self { whole: exact.each_ref().map(|rates| Whole::new(rates)), exact }
    }

    pub(super) fn are_large(&self) -> bool {
        self.whole.iter().any(|whole| matches!(whole, Whole::Large { .. }))
    }
}

impl Whole {
    fn new(rates: &[Rate<Fraction>]) -> Self {
        // Most items are like the one before, and long numbers are slow.
        let runs = rates.chunk_by(|one, next| one.per_point == next.per_point && one.possible == next.possible);
        let mut common = BigInt::from(1);
        for figure in runs.clone().flat_map(|run| [&run[0].per_point, &run[0].possible]) {
            common *= (figure.big() * &common).denom();
        }
        let one_point = BigInt::from(10).pow(PLACES.into());
        let whole = |figure: &Fraction| (figure.big() * &common).to_integer();
        let mut exact = Vec::with_capacity(rates.len());
        for run in runs {
            let (per_point, possible) = (whole(&run[0].per_point), whole(&run[0].possible) * &one_point);
            exact.extend(run.iter().map(|it| Rate {
                member: it.member,
                per_point: per_point.clone(),
                possible: possible.clone(),
            }));
        }
        if let Some(small) = narrowed(&exact, 0, 31).filter(|small| small.len() < 1 << 16) {
            return Self::Small(small);
        }
        let widest = exact.iter().map(|rate| rate.per_point.bits()).max().unwrap_or(0);
        let rough = narrowed(&exact, widest.saturating_sub(24), 48).filter(|rough| rough.len() < 1 << 10);
        Self::Large { exact, rough }
    }
}

/// The rates without their last `cut` bits, if all then fit in `bits`.
fn narrowed(rates: &[Rate<BigInt>], cut: u64, bits: u64) -> Option<Vec<Rate<i128>>> {
    let narrow = |figure: &BigInt| Some(figure >> cut).filter(|figure| figure.bits() <= bits)?.to_i128();
    let rate = |rate: &Rate<BigInt>| {
        Some(Rate { member: rate.member, per_point: narrow(&rate.per_point)?, possible: narrow(&rate.possible)? })
    };
    rates.iter().map(rate).collect()
}

/// A mark that takes part in an average.
struct Entry<'a, N> {
    rate: &'a Rate<N>,
    earned: N,
    droppable: bool,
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
        crate::budget::spend(self.members[category].len() / 2);
        let rates = &self.rates[category];
        let mean = |pooled: bool| {
            let whole = match &rates.whole[usize::from(pooled)] {
                Whole::Small(rates) => Tally::new(rates, marks, method).map(|tally| tally.mean()),
                Whole::Large { rough: Some(rates), .. } if method.rough => {
                    Tally::new(rates, marks, method).map(|tally| tally.mean())
                }
                Whole::Large { exact, .. } => Tally::new(exact, marks, method).map(|tally| tally.mean()),
            };
            whole.unwrap_or_else(|| Tally::new(&rates.exact[usize::from(pooled)], marks, method)?.mean())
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
            let mark = marks.get(rate.member.item).unwrap_or(&Mark::Blank);
            let points = match mark {
                Mark::Points(points) => N::of_points(*points)?,
                Mark::Blank | Mark::Word(_) if method.blanks == Blanks::Skip => continue,
                Mark::Excused if method.skips_excused => continue,
                Mark::Blank | Mark::Word(_) | Mark::Excused => N::of_points(rate.member.blank)?,
            };
            if method.without.contains(&rate.member.item) {
                passed_over = passed_over.plus(&rate.possible);
            } else {
                let droppable =
                    rate.member.droppable && (method.blanks != Blanks::Kept || matches!(mark, Mark::Points(_)));
                entries.push(Entry { rate, earned: points.times(&rate.per_point), droppable });
            }
        }

        let highest = drop_to_front(&mut entries, Method { drop: method.drop_highest, drops_highest: true, ..method });
        let dropped = highest + drop_to_front(&mut entries[highest..], method);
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
    let droppable = entries.iter().filter(|entry| entry.droppable).count();
    let regular = entries.iter().filter(|entry| entry.rate.possible != N::default()).count();
    let count = method.drop.min(droppable).min(regular.saturating_sub(1));

    for position in 0..count {
        let candidates = (position..entries.len()).filter(|&index| entries[index].droppable);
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
        entries.sort_by_cached_key(|entry| (!entry.droppable, gain(&entry.earned, &entry.rate.possible)));
        let (now_earned, now_possible) = sums(&entries[count..]);
        if gain(&now_earned, &now_possible) <= N::default() {
            return;
        }
    }
}
