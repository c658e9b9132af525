//! The methods that a sheet states with weights, in its titles or in a row of their own.

use ventanilla_rules::Decimal;
use ventanilla_sheets::table::Row;
use ventanilla_sheets::written::fold;

use super::candidate::{Candidate, Maxima, Term};
use crate::grades::gradebook::figures::FigureColumn;
use crate::grades::gradebook::profile::Profile;
use crate::grades::gradebook::titles::labels::is_weights;
use crate::grades::gradebook::titles::vocabulary::{is_computed, is_plainly_final, is_subtotal, stem};

/// Each way of reading the weights that adds up, the plainest first.
pub(super) fn candidates(profile: &Profile<'_>, marks: &[&FigureColumn], top: Option<Decimal>) -> Vec<Candidate> {
    let in_titles: Vec<_> = marks.iter().map(|column| column.heading.share).collect();
    let first_student = profile.students.first().copied().unwrap_or(0);
    let near_titles = profile.sheet.rows().filter(|row| row.number() + 8 >= first_student);
    let others = near_titles.filter(|row| profile.students.binary_search(&row.number()).is_err()).take(12);
    let rows = others.filter_map(|row| in_row(profile, row, marks));

    let mut all = Vec::new();
    for (shares, is_unlabelled) in std::iter::once((in_titles, false)).chain(rows) {
        let mut ways = Vec::new();
        let own = |at: usize| Some(Term::new(vec![at], shares[at]?.to_f64() / 100.0));
        let sums_up = |at: &usize| is_subtotal(&marks[*at].heading.name);
        let columns = || 0..marks.len();
        ways.push(columns().filter_map(own).collect::<Vec<_>>());
        // The parts of a subtotal may have weights that add up on their own.
        ways.extend(
            columns().skip(1).filter(|&at| shares[at].is_some()).map(|at| (at..marks.len()).filter_map(own).collect()),
        );
        ways.push(columns().filter(sums_up).filter_map(own).collect());
        ways.extend([by_bands(marks, &shares, false), by_bands(marks, &shares, true), by_runs(marks, &shares)]);
        all.extend(ways.into_iter().map(|terms| Candidate { is_unlabelled, ..Candidate::new(terms, Maxima::Top, 0) }));
    }
    all.retain(|it| it.terms.len() > 1 && it.is_average());
    all.dedup();

    let mut candidates = Vec::new();
    for way in all {
        let scales = Maxima::of_all(&Vec::from_iter(way.columns().map(|at| marks[at])), top);
        candidates.extend(scales.into_iter().map(|maxima| Candidate { maxima, ..way.clone() }));
        // The columns may hold what each part adds, already weighed.
        if way.terms.iter().all(|term| term.columns.len() == 1) {
            let terms = way.terms.into_iter().map(|term| Term { weight: 1.0, ..term }).collect();
            candidates.push(Candidate { terms, ..way });
        }
    }
    candidates
}

/// A row's figures as percentages, if they could be weights, and whether they may only number the columns.
fn in_row(profile: &Profile<'_>, row: Row<'_>, marks: &[&FigureColumn]) -> Option<(Vec<Option<Decimal>>, bool)> {
    let figure = |column: &&FigureColumn| row.cell(column.heading.column).amount().filter(|it| it.units() > 0);
    let figures: Vec<_> = marks.iter().map(figure).collect();
    let (count, sum) = figures.iter().flatten().fold((0, 0.0), |(count, sum), it| (count + 1, sum + it.to_f64()));
    let says_so = row.cells().find(|it| it.amount().is_none()).is_some_and(|it| is_weights(&fold(it.text())));
    let (lowest, highest) = figures.iter().flatten().min().zip(figures.iter().flatten().max())?;
    let are_halves = figures.iter().flatten().all(|it| (it.to_f64() * 2.0).fract() == 0.0);
    // Titles such as 1, 2 and 3 only number the items, and rows under the class hold its statistics.
    let is_under_titles =
        !profile.header.rows.contains(&row.number()) && profile.students.first() > Some(&row.number());
    let is_lowest_grade = |it: &FigureColumn| {
        is_plainly_final(&it.heading)
            && row.cell(it.heading.column).amount().is_some_and(|own| it.numbers.iter().min() == Some(&own))
    };
    let factor = match () {
        // The lowest marks may add up like weights.
        () if !says_so && profile.figures.iter().any(is_lowest_grade) => return None,
        () if *highest <= 1.into() && (says_so || *lowest < 1.into()) => 100.0,
        // Weights such as 1, 1 and 2 count against their sum.
        () if sum <= 30.0 && (says_so || is_under_titles && are_halves && lowest < highest) => 100.0 / sum,
        () => 1.0,
    };
    let percent = |figure: Decimal| Decimal::new((figure.to_f64() * factor * 1e6).round() as i64, 6);
    let counts_up = figures.iter().flatten().zip(1..).all(|(figure, place)| *figure == place.into());
    (count > 1).then(|| (figures.into_iter().map(|figure| figure.map(percent)).collect(), counts_up && !says_so))
}

/// A wider title's weight is that of the columns under it: of their subtotal, or of their own weights, or of their mean.
fn by_bands(marks: &[&FigureColumn], shares: &[Option<Decimal>], by_subtotal: bool) -> Vec<Term> {
    let columns: Vec<_> = (0..marks.len()).collect();
    let band = |at: usize| marks[at].heading.band().zip(marks[at].heading.band_share);
    let mut terms = Vec::new();
    for under in columns.chunk_by(|&one, &next| band(one).is_some() && band(one) == band(next)) {
        let Some((_, share)) = band(under[0]) else {
            terms.extend(shares[under[0]].map(|share| Term::new(under.to_vec(), share.to_f64() / 100.0)));
            continue;
        };
        let weight = share.to_f64() / 100.0;
        let (subtotals, items): (Vec<_>, Vec<_>) = under.iter().partition(|&&at| is_computed(&marks[at].heading.name));
        let inner: Option<Vec<_>> =
            items.iter().map(|&at| Some(Term::new(vec![at], weight * shares[at]?.to_f64() / 100.0))).collect();
        match (subtotals.last(), inner) {
            (Some(&subtotal), _) if by_subtotal || items.is_empty() => terms.push(Term::new(vec![subtotal], weight)),
            (_, Some(inner)) if inner.len() > 1 => terms.extend(inner),
            _ => terms.push(Term::new(items, weight)),
        }
    }
    terms
}

/// One weight for a run such as `Quiz 1` to `Quiz 4`, written over its first column or over all.
fn by_runs(marks: &[&FigureColumn], shares: &[Option<Decimal>]) -> Vec<Term> {
    let columns: Vec<_> = (0..marks.len()).collect();
    let stem = |at: usize| stem(&marks[at].heading.title);
    let runs = columns.chunk_by(|&one, &next| {
        stem(one).is_some() && stem(one) == stem(next) && (shares[next].is_none() || shares[next] == shares[one])
    });
    runs.filter_map(|run| Some(Term::new(run.to_vec(), shares[run[0]]?.to_f64() / 100.0))).collect()
}
