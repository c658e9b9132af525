//! A sheet's columns of figures, as floats. They only choose a reading, which is then applied exactly.

use std::cell::OnceCell;

use ventanilla_rules::Decimal;

use super::content::CellContent;
use super::formulas::correlation;
use super::profile::Profile;
use super::titles::heading::{Form, Heading};
use super::titles::vocabulary::{
    BOOKKEEPING, finality, is_make_up, is_work, says_converted, says_rounded, tells_of_adjustment,
};
use super::tops::{likeliest_top, may_be_mark};

/// Absences in a month are on average fewer than this, and marks higher.
const MEAN_COUNT: f64 = 3.0;
/// A grade is put in at most this many bands.
const MAX_BANDS: usize = 6;
/// No more different words are noted in one column.
const MAX_WORDS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    Number(f64),
    Blank,
    Excused,
    Word,
    /// Such as `#VALUE!`.
    Error,
}

pub(super) struct FigureColumn {
    pub(super) heading: Heading,
    /// One for each student.
    pub(super) figures: Vec<Figure>,
    pub(super) numbers: Vec<Decimal>,
    /// The words in it, each once.
    pub(super) words: Vec<String>,
    pub(super) is_percent: bool,
    top: OnceCell<Decimal>,
}

impl FigureColumn {
    /// The columns that hold mostly numbers in these rows, and say nothing of who the student is.
    pub(super) fn all(profile: &Profile<'_>, rows: &[u32]) -> Vec<Self> {
        let may_count = |it: &&Heading| {
            !profile.identity.uses(it.column)
                && !matches!(it.form, Form::MaxPoints | Form::Remark)
                // Past the names, `N` is for `Nota`.
                && (!BOOKKEEPING.contains(&it.name.as_str())
                    || it.name == "n" && profile.identity.names.first().is_some_and(|name| *name < it.column))
        };
        let columns =
            profile.header.headings.iter().filter(may_count).map(|heading| Self::over(profile, heading, rows));
        columns.filter(Self::has_figures).collect()
    }

    /// The same column beyond the sample. It keeps the top that a method was fitted with.
    pub(super) fn over_everybody(&self, profile: &Profile<'_>) -> Self {
        Self { top: self.top().into(), ..Self::over(profile, &self.heading, &profile.students) }
    }

    fn over(profile: &Profile<'_>, heading: &Heading, rows: &[u32]) -> Self {
        Self::new(
            heading,
            rows.iter().map(|&row| CellContent::of_cell(profile.sheet.row(row).cell(heading.column), heading)),
        )
    }

    pub(super) fn new(heading: &Heading, entries: impl Iterator<Item = CellContent>) -> Self {
        let (mut numbers, mut words, mut is_percent) = (Vec::new(), Vec::new(), false);
        let figure = |entry: CellContent| match entry.plain() {
            plain @ (CellContent::Points(number) | CellContent::Given(number) | CellContent::Percent(number)) => {
                is_percent |= matches!(plain, CellContent::Percent(_));
                numbers.push(number);
                Figure::Number(number.to_f64())
            }
            CellContent::Blank => Figure::Blank,
            CellContent::Excused => Figure::Excused,
            CellContent::Word(word) => {
                let figure = if word.starts_with('#') { Figure::Error } else { Figure::Word };
                words.extend(
                    Some(word).filter(|word| words.len() < MAX_WORDS && word.len() <= 40 && !words.contains(word)),
                );
                figure
            }
        };
        let figures = entries.map(figure).collect();
        let heading = Heading { max: if is_percent { Some(100.into()) } else { heading.max }, ..heading.clone() };
        Self { heading, figures, top: OnceCell::new(), numbers, words, is_percent }
    }

    pub(super) fn has_figures(&self) -> bool {
        let words = self.figures.iter().filter(|figure| matches!(figure, Figure::Word | Figure::Error)).count();
        let is_stray = self.heading.title.is_empty() && self.heading.row > 0 && self.is_sparse();
        // An item that is yet to be marked may count all the same.
        self.numbers.iter().min().map_or(self.heading.max.is_some(), |lowest| may_be_mark(*lowest))
            && (self.numbers.len() >= words
                || ((finality(&self.heading) > 0 || self.words.len() == 1) && self.numbers.len() > 2))
            && !is_stray
    }

    pub(super) fn number(&self, student: usize) -> Option<f64> {
        if let Figure::Number(number) = self.figures[student] { Some(number) } else { None }
    }

    /// What its figures seem to be out of.
    pub(super) fn top(&self) -> Decimal {
        *self.top.get_or_init(|| likeliest_top(&self.numbers))
    }

    /// The last decimal in which its figures are written.
    pub(super) fn step(&self) -> f64 {
        Decimal::new(1, self.numbers.iter().map(|it| it.places()).max().unwrap_or(0)).to_f64()
    }

    /// Whether most students have nothing in it, as with a bonus or a make-up.
    pub(super) fn is_sparse(&self) -> bool {
        self.figures.iter().filter(|figure| **figure == Figure::Blank).count() * 2 > self.figures.len()
    }

    /// Whether it is for a bonus or a make-up, and all that it has are zeros. It then shows no rule.
    pub(super) fn is_idle(&self) -> bool {
        (tells_of_adjustment(&self.heading.name) || is_make_up(&self.heading.name))
            && self.numbers.iter().all(|it| it.units() == 0)
    }

    /// Whether it looks like a count of absences or a day's attendance: small whole numbers, or none.
    pub(super) fn is_count(&self) -> bool {
        let counts = self.numbers.iter().map(|it| it.to_f64());
        !is_work(&self.heading.name)
            && counts.clone().all(|it| it.fract() == 0.0)
            && counts.sum::<f64>() <= MEAN_COUNT * self.figures.len() as f64
    }

    /// Whether nearly every student has the same figure in both, to the decimals of either.
    pub(super) fn copies(&self, other: &Self) -> bool {
        let near = (0..self.figures.len())
            .filter(|&it| self.number(it).zip(other.number(it)).is_some_and(|(a, b)| (a - b).abs() <= 0.51));
        near.count() * 2 > self.numbers.len().min(other.numbers.len()) && self.is_multiple(other, |_| Some(1.0))
    }

    /// Whether most students have the very same figure in both, but not all.
    pub(super) fn amends(&self, other: &Self) -> bool {
        let same =
            (0..self.figures.len()).filter(|&it| self.number(it).is_some() && self.number(it) == other.number(it));
        (other.numbers.len() / 2 + 1..self.numbers.len()).contains(&same.count())
    }

    /// Whether it is the other on some scale, as a percentage is of the points.
    pub(super) fn rescales(&self, other: &Self) -> bool {
        let factor = |pairs: &[(f64, f64)]| {
            let mut ratios: Vec<_> = pairs.iter().filter(|it| it.1 > 0.0).map(|(own, other)| own / other).collect();
            ratios.sort_by(f64::total_cmp);
            ratios.get(ratios.len() / 2).copied().filter(|ratio| *ratio > 0.0 && is_varied(pairs, 2))
        };
        self.is_multiple(other, factor) || (self.copies(other) && self.numbers.len() > 3)
    }

    /// Whether it looks worked out from the other, by a rounding, a scale or a curve.
    pub(super) fn follows(&self, other: &Self) -> bool {
        let pairs = self.pairs(other);
        // One wrong grade spoils a correlation, but puts only one pair out of order.
        let inversions = pairs.windows(2).filter(|two| two[0].1 > two[1].1).count();
        let is_in_order = inversions * 10 <= pairs.len() && inversions * 3 <= different_firsts(&pairs);
        self.rescales(other) || (is_varied(&pairs, 4) && (is_in_order || correlation(&pairs) > 0.95))
    }

    /// Whether its title and its figures say that it is an earlier `grade`, rounded, curved or converted for everybody.
    /// A `Nota ajustada` that mostly repeats the grade holds a few deliberate changes instead.
    pub(super) fn restates(&self, grade: &Self) -> bool {
        let title = &self.heading.words;
        self.heading.column > grade.heading.column
            && self.numbers.len() >= grade.numbers.len()
            && (says_rounded(title) || says_converted(title) && !self.copies(grade))
            && self.follows(grade)
    }

    /// Whether it is exactly the other plus the same points for all, as under a curve.
    pub(super) fn shifts(&self, other: &Self) -> bool {
        let pairs = self.pairs(other);
        let gap = |(own, other): &(f64, f64)| own - other;
        is_varied(&pairs, 3) && pairs.iter().all(|it| (gap(it) - gap(&pairs[0])).abs() < 1e-6)
    }

    /// Each student's figure in both. Students with the same two count once, so that a class of top marks proves nothing.
    fn pairs(&self, other: &Self) -> Vec<(f64, f64)> {
        let mut pairs: Vec<_> =
            (0..self.figures.len()).filter_map(|it| self.number(it).zip(other.number(it))).collect();
        pairs.sort_unstable_by_key(|(own, other)| (own.to_bits(), other.to_bits()));
        pairs.dedup();
        pairs
    }

    fn is_multiple(&self, other: &Self, factor: impl Fn(&[(f64, f64)]) -> Option<f64>) -> bool {
        // A cap on the other hides what its top figures would have been.
        let (mut pairs, top) = (self.pairs(other), other.top().to_f64());
        if pairs.iter().filter(|it| it.1 == top).count() > 1 {
            pairs.retain(|it| it.1 != top);
        }
        let Some(factor) = factor(&pairs) else { return false };
        let leeway = self.step().max(other.step() * factor) / 2.0 + 1e-9;
        let near = pairs.iter().filter(|(own, other)| (own - other * factor).abs() <= leeway);
        near.count() * 5 >= pairs.len().max(1) * 4
    }
}

/// The columns that have the same key, together. One with no key is alone.
pub(super) fn gathered<K: PartialEq>(set: &[usize], key: impl Fn(usize) -> Option<K>) -> Vec<Vec<usize>> {
    let mut all = Vec::<(Option<K>, Vec<usize>)>::new();
    for (at, key) in set.iter().map(|&at| (at, key(at))) {
        match all.iter_mut().find(|(known, _)| key.is_some() && *known == key) {
            Some((_, columns)) => columns.push(at),
            None => all.push((key, vec![at])),
        }
    }
    all.into_iter().map(|(_, columns)| columns).collect()
}

fn different_firsts(sorted: &[(f64, f64)]) -> usize {
    sorted.chunk_by(|one, next| one.0 == next.0).count()
}

/// Whether the first figures have more than `few` values. Bands and ticks are near some share of any grade.
fn is_varied(pairs: &[(f64, f64)], few: usize) -> bool {
    let values = different_firsts(pairs);
    values > MAX_BANDS || (values > few && values * 2 > pairs.len())
}
