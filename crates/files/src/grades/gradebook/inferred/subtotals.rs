//! Typed subtotals that a method works from, followed back to the marks just before them.

use ventanilla_rules::Decimal;

use super::candidate::{Candidate, Fit, MarkTable, Maxima, Term, rounds_to};
use super::{best_of, fitted};
use crate::grades::MethodSource;
use crate::grades::gradebook::figures::Figure;
use crate::grades::gradebook::titles::vocabulary::{is_subtotal, stem};

/// A subtotal is looked for over up to this many columns.
const MAX_PARTS: usize = 40;
/// Weights that no title states are fitted to up to this many parts.
const MAX_WEIGHED: usize = 6;

#[derive(Clone)]
pub(super) struct Subtotal {
    /// Its position among the marks.
    pub(super) at: usize,
    /// How it follows from its parts.
    pub(super) fit: Fit,
    /// Whether a student whose subtotal follows from them has a blank among those.
    shows_blanks: bool,
}

impl Subtotal {
    /// What a student's marks give, if their subtotal is something else. A blank excuses it unless a classmate's counts.
    pub(super) fn missed(&self, table: &MarkTable<'_>, student: usize) -> Option<Decimal> {
        let Fit { candidate, step, rounding, .. } = &self.fit;
        let (exact, written) = (table.grade(candidate, student), table.marks[self.at].number(student)?);
        let is_plain = |at: usize| match table.marks[at].figures[student] {
            Figure::Number(_) => true,
            figure => figure == Figure::Blank && self.shows_blanks,
        };
        // With no marks at all, the subtotal comes from elsewhere.
        let has_marks = candidate.columns().any(|at| table.marks[at].number(student).is_some());
        (has_marks && candidate.columns().all(is_plain) && !rounds_to(exact, written, *step, *rounding))
            .then(|| Decimal::new((exact * 100.0).round() as i64, 2))
    }

    /// Whether one that is missed is zero, the top, or the same as another.
    fn is_limited(&self, table: &MarkTable<'_>) -> bool {
        let missed = table.sample.iter().filter(|&&student| self.missed(table, student).is_some());
        let written = Vec::from_iter(missed.filter_map(|&student| table.marks[self.at].number(student)));
        let ends = [0.0, table.marks[self.at].top().to_f64()];
        written.iter().enumerate().any(|(at, figure)| ends.contains(figure) || written[..at].contains(figure))
    }

    fn defies_titles(&self, table: &MarkTable<'_>) -> bool {
        let parts = &self.fit.candidate;
        match parts.columns().count() {
            1 => share(table, self.at).is_some_and(|stated| differ(stated, parts.terms[0].weight)),
            _ => parts.columns().all(|at| share(table, at).is_some()) && defies_titles(table, parts),
        }
    }
}

/// The same method with its subtotals noted. It works from their parts, unless a subtotal was rounded early or seems
/// to have a cap or a floor.
pub(super) fn followed(table: &MarkTable<'_>, fit: Fit) -> Fit {
    let subtotals = Vec::from_iter(fit.candidate.columns().filter_map(|at| subtotal(table, &fit.candidate, at)));
    let from_parts = |term: &Term| match subtotals.iter().find(|it| term.columns == [it.at]) {
        Some(it) => it
            .fit
            .candidate
            .terms
            .iter()
            .map(|part| Term { weight: part.weight * term.weight, ..part.clone() })
            .collect(),
        None => vec![term.clone()],
    };
    let terms = fit.candidate.terms.iter().flat_map(from_parts).collect();
    let whole = Candidate { terms, ..fit.candidate.clone() };
    let may_follow = whole.terms != fit.candidate.terms
        && whole.maxima == Maxima::Top
        && whole.make_up.is_none()
        && fit.ignored.is_none()
        && !subtotals.iter().any(|it| it.is_limited(table))
        && table.is_sane(&whole);
    let is_same = |other: &Fit| {
        let mut sound = table.sample.iter().filter(|&&it| subtotals.iter().all(|own| own.missed(table, it).is_none()));
        !other.rounds_early() && sound.all(|&student| table.gives(other, student) || !table.gives(&fit, student))
    };
    let deeper = if may_follow { table.fits(whole, fit.source).into_iter().find(is_same) } else { None };
    let defies = |fit: &Fit| fit.source == MethodSource::Fitted && defies_titles(table, &fit.candidate);
    let defies_titles =
        (defies(&fit) && deeper.as_ref().is_none_or(defies)) || subtotals.iter().any(|it| it.defies_titles(table));
    Fit { subtotals, defies_titles, ..deeper.unwrap_or(fit) }
}

/// Whether the weights in the titles add up, over the marks that a method counts or over all, and it uses others.
fn defies_titles(table: &MarkTable<'_>, method: &Candidate) -> bool {
    let used = |at: usize| {
        let term = method.terms.iter().find(|term| term.columns.contains(&at));
        term.map_or(0.0, |term| term.weight / (term.columns.len() - term.drop - term.drop_highest) as f64)
    };
    let all = Vec::from_iter((0..table.marks.len()).filter_map(|at| Some((share(table, at)?, used(at)))));
    let counted = Vec::from_iter(all.iter().copied().filter(|it| it.1 > 0.0));
    [all, counted].iter().any(|weights| {
        let (stated, used) = weights.iter().fold((0.0, 0.0), |sums, it| (sums.0 + it.0, sums.1 + it.1));
        !differ(stated, 1.0) && weights.iter().any(|it| differ(it.0 * used, it.1))
    })
}

fn share(table: &MarkTable<'_>, at: usize) -> Option<f64> {
    Some(table.marks[at].heading.share?.to_f64() / 100.0)
}

fn differ(one: f64, other: f64) -> bool {
    (one - other).abs() > 0.005
}

/// How a column follows from marks that count for nothing else.
fn subtotal(table: &MarkTable<'_>, method: &Candidate, at: usize) -> Option<Subtotal> {
    let (grades, is_free) = (table.marks[at], |part: &usize| !method.counts(*part));
    let first = (at.saturating_sub(MAX_PARTS)..at).rev().take_while(is_free).last().unwrap_or(at);
    let sample = table.sample.iter().copied().filter(|&student| grades.number(student).is_some()).collect();
    let parts = MarkTable { marks: table.marks.clone(), grades, top: table.top, has_cap: false, sample };
    let candidate = |terms| Candidate::new(terms, Maxima::Top, 0);

    // `Proyecto 30%` is that share of `Proyecto`, wherever that is.
    let namesake = || (0..at).filter(|&it| table.marks[it].heading.name == grades.heading.name).find(is_free);
    let of_namesake = share(table, at).and_then(|weight| Some(vec![Term::new(vec![namesake()?], weight)]));
    // `P1`, `P2` and `P3` may each have their own parts before them.
    let kind = |part: usize| stem(&table.marks[part].heading.title);
    let alike = Vec::from_iter((first..at).filter(|&part| kind(part).is_some() && kind(part) == kind(at - 1)));
    let of_alike = (alike.len() > 1).then(|| vec![Term::new(alike, 1.0)]);
    let plain =
        of_namesake.into_iter().chain((first..at).flat_map(|first| plain_ways(table, first, at))).chain(of_alike);
    let may_be_weighed = (2..=MAX_WEIGHED).contains(&(at - first)) && is_subtotal(&grades.heading.name);
    let each = may_be_weighed.then(|| candidate((first..at).map(|part| Term::new(vec![part], 1.0)).collect()));
    let weighed = each.iter().flat_map(|it| fitted::weighed(&parts, it)).filter(|it| it.is_average() && !it.is_unusual);
    let fit = best_of(&parts, plain.map(candidate).chain(weighed), MethodSource::Fitted)?;
    (!fit.rounds_early()).then(|| Subtotal { at, shows_blanks: parts.shown_blanks(&fit).contains(&true), fit })
}

/// A mean, with or without its lowest marks, a sum, or the weights in the titles, over the marks in `first..at`.
fn plain_ways(table: &MarkTable<'_>, first: usize, at: usize) -> Vec<Vec<Term>> {
    let (mean, count) = (Term::new((first..at).collect(), 1.0), at - first);
    let means = (0..3).filter(|drop| drop + 1 < count).map(|drop| vec![Term { drop, ..mean.clone() }]);
    let sum = (count > 1).then(|| vec![Term { weight: count as f64, ..mean.clone() }]);
    let weighed: Option<Vec<_>> = (first..at).map(|part| Some(Term::new(vec![part], share(table, part)?))).collect();
    let stated = share(table, at).filter(|_| count == 1);
    let shares = stated.into_iter().flat_map(|stated| [Some(stated), used_share(table, at)]).flatten();
    let shares = shares.filter(|it| *it < 1.0).map(|weight| vec![Term { weight, ..mean.clone() }]);
    means.chain(sum).chain(weighed).chain(shares).collect()
}

/// A column titled `40%` holds a share of the mark before it, though perhaps not that share.
fn used_share(table: &MarkTable<'_>, at: usize) -> Option<f64> {
    let ratio = |&student: &usize| {
        Some(table.marks[at].number(student)? / table.marks[at - 1].number(student).filter(|mark| *mark > 0.0)?)
    };
    let mut ratios = Vec::from_iter(table.sample.iter().filter_map(ratio));
    ratios.sort_by(f64::total_cmp);
    let is_bare = !table.marks[at].heading.written().contains(char::is_alphabetic);
    ratios.get(ratios.len() / 2).filter(|_| is_bare).map(|it| (it * 100.0).round() / 100.0)
}
