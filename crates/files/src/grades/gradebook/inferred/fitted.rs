//! The simple methods worth trying on a sheet that states none: a mean or a sum, round weights, a drop.

use ventanilla_rules::grades::least_squares;

use super::candidate::{Candidate, MarkTable, Maxima, Term};
use crate::grades::gradebook::titles::vocabulary::{is_absences, is_computed, is_make_up, stem};

/// The most weights that are fitted at once.
const MAX_UNKNOWNS: usize = 14;

/// A make-up is tried in place of each mark where there are no more than this.
const MAX_REPLACED: usize = 6;
/// They are fitted to this many students.
const MAX_EQUATIONS: usize = 80;
/// Weights are tried as multiples of one over each of these.
const DENOMINATORS: [f64; 17] = [1., 2., 4., 5., 10., 20., 3., 6., 7., 8., 9., 12., 40., 30., 100., 200., 1000.];

/// The simplest first.
pub(super) fn candidates(figures: &MarkTable<'_>) -> Vec<Candidate> {
    let (sets, mut candidates) = (column_sets(figures), Vec::new());
    for set in &sets {
        let times = |at: usize| {
            figures.marks[at].heading.times.and_then(|times| times.scaled(0)).map_or(1, |times| times.min(5) as usize)
        };
        for maxima in figures.maxima(set) {
            let mean = Term::new(set.iter().flat_map(|&at| std::iter::repeat_n(at, times(at))).collect(), 1.0);
            let drops = [(0, 0), (1, 0), (2, 0), (1, 1), (0, 1), (3, 0)]
                .into_iter()
                .filter(|(low, high)| low + high < set.len());
            let terms = drops.map(|(drop, drop_highest)| Term { drop, drop_highest, ..mean.clone() });
            let pooled = (maxima == Maxima::Stated).then(|| Term { pooled: true, ..mean.clone() });
            candidates.extend(terms.chain(pooled).map(|term| Candidate::new(vec![term], maxima, 1)));
        }
        candidates.push(Candidate::new(set.iter().map(|&at| Term::new(vec![at], 1.0)).collect(), Maxima::Top, 1));
    }
    for set in &sets {
        let stem = |at: usize| stem(&figures.marks[at].heading.title);
        let runs: Vec<_> = set.chunk_by(|&one, &next| stem(one).is_some() && stem(one) == stem(next)).collect();
        // Two midterms often weigh differently, although five quizzes seldom do.
        let long_runs = runs.iter().flat_map(|run| run.chunks(if run.len() > 3 { run.len() } else { 1 })).collect();
        let mut groupings: Vec<Vec<&[usize]>> = vec![runs, long_runs, set.chunks(1).collect()];
        groupings.dedup();
        let scales = figures.maxima(set);
        for (grouping, &maxima) in groupings.iter().flat_map(|it| scales.iter().map(move |maxima| (it, maxima))) {
            let with_drops =
                with_drops(grouping, maxima == Maxima::Stated).into_iter().filter(|terms| terms.len() <= MAX_UNKNOWNS);
            candidates.extend(with_drops.flat_map(|terms| weighed(figures, Candidate::new(terms, maxima, 0))));
        }
    }
    let may_take_it = |it: &&Candidate| {
        it.is_average() && it.columns().count() <= MAX_REPLACED && it.columns().all(|at| Some(at) != make_up(figures))
    };
    let made_up = candidates
        .iter()
        .filter(may_take_it)
        .filter_map(|it| Some(Candidate { make_up: Some(make_up(figures)?), ..it.clone() }));
    let made_up: Vec<_> = made_up.collect();
    [candidates, made_up].concat()
}

fn make_up(figures: &MarkTable<'_>) -> Option<usize> {
    figures.marks.iter().position(|column| is_make_up(&column.heading.name))
}

/// The columns that may count: all but the subtotals, or the subtotals in place of what they follow.
fn column_sets(figures: &MarkTable<'_>) -> Vec<Vec<usize>> {
    let heading = |at: usize| &figures.marks[at].heading;
    let all: Vec<_> = (0..figures.marks.len()).filter(|&at| !is_absences(&heading(at).name)).collect();
    let is_subtotal = |at: usize| is_computed(&heading(at).name);
    let is_summed_up = |at: usize| {
        let next = (at + 1..figures.marks.len()).find(|&next| stem(&heading(next).title) != stem(&heading(at).title));
        stem(&heading(at).title).is_some() && next.is_some_and(is_subtotal)
    };
    let those = |keep: &dyn Fn(usize) -> bool| all.iter().copied().filter(|&at| keep(at)).collect::<Vec<_>>();
    let mut sets = vec![
        those(&|at| !is_subtotal(at) && !figures.marks[at].is_sparse()),
        those(&|at| !is_subtotal(at)),
        those(&|at| !is_subtotal(at) && heading(at).column < figures.grades.heading.column),
        those(&|at| is_subtotal(at) || !is_summed_up(at)),
        those(&is_subtotal),
        those(&|at| !is_subtotal(at) && Some(at) != make_up(figures)),
    ];
    sets.retain(|set| set.len() > 1);
    (0..sets.len()).filter(|&at| !sets[..at].contains(&sets[at])).map(|at| sets[at].clone()).collect()
}

/// Each run as a mean, with none, one or two of its marks dropped.
fn with_drops(runs: &[&[usize]], may_pool: bool) -> Vec<Vec<Term>> {
    let mut ways = vec![Vec::new()];
    for run in runs {
        let mean = Term::new(run.to_vec(), 1.0);
        let most = if ways.len() > 20 { 0 } else { run.len().saturating_sub(2).min(2) };
        let terms: Vec<_> = (0..=most).map(|drop| Term { drop, ..mean.clone() }).collect();
        ways = ways
            .iter()
            .flat_map(|start| terms.iter().map(move |term| [&start[..], std::slice::from_ref(term)].concat()))
            .collect();
    }
    let pooled = may_pool.then(|| ways[0].iter().map(|term| Term { pooled: true, ..term.clone() }).collect());
    ways.into_iter().chain(pooled).collect()
}

/// The terms with the round weights that are nearest to those that fit best.
fn weighed(figures: &MarkTable<'_>, shape: Candidate) -> Vec<Candidate> {
    let equation = |&student: &usize| -> Option<Vec<f64>> {
        let averages = shape.terms.iter().map(|term| Some(figures.average(term, &shape, student, None).unwrap_or(0.0)));
        averages.chain([figures.grades.number(student)]).collect()
    };
    let is_uncapped =
        |student: &&usize| !figures.has_cap() || figures.grades.number(**student) != Some(figures.top.to_f64());
    let is_unchanged = |student: &&usize| {
        let made_up = make_up(figures).and_then(|at| figures.marks[at].number(**student));
        made_up.is_none_or(|mark| shape.columns().all(|at| figures.marks[at].number(**student) >= Some(mark)))
    };
    let Some(weights) = robust_fit(
        figures
            .sample
            .iter()
            .filter(is_uncapped)
            .filter(is_unchanged)
            .take(MAX_EQUATIONS)
            .filter_map(equation)
            .collect(),
        shape.terms.len(),
    ) else {
        return Vec::new();
    };
    let mut candidates = Vec::new();
    for denominator in DENOMINATORS {
        let rounded = shape
            .terms
            .iter()
            .zip(&weights)
            .map(|(term, weight)| Term { weight: (weight * denominator).round() / denominator, ..term.clone() });
        let terms: Vec<_> = rounded.filter(|term| term.weight != 0.0).collect();
        let unknowns =
            terms.len() + terms.iter().filter(|term| term.drop > 0).count() + usize::from(denominator > 40.0);
        let is_plain_sum = terms.iter().all(|term| term.drop == 0 && !term.pooled) && shape.maxima == Maxima::Top;
        let candidate = Candidate::new(terms, shape.maxima, unknowns);
        let is_sane = candidate.columns().count() > 1 && candidate.terms.iter().all(|term| term.weight > 0.0);
        let is_new = candidates.iter().all(|known: &Candidate| known.terms != candidate.terms);
        if is_sane && is_new && (candidate.is_average() || is_plain_sum) {
            candidates.push(candidate);
        }
    }
    candidates
}

/// Least squares, fitted again and again to the three quarters of the rows that fit best, so that wrong grades have no say.
fn robust_fit(mut rows: Vec<Vec<f64>>, unknowns: usize) -> Option<Vec<f64>> {
    let mut weights = least_squares(&rows, unknowns)?;
    for kept in [15, 14, 13, 12, 12].map(|sixteenths| rows.len() * sixteenths / 16) {
        let miss = |row: &Vec<f64>| {
            (row.iter().zip(&weights).map(|(mark, weight)| mark * weight).sum::<f64>() - row[unknowns]).abs()
        };
        rows.sort_by(|one, other| miss(one).total_cmp(&miss(other)));
        weights = least_squares(&rows[..kept], unknowns).unwrap_or(weights);
    }
    Some(weights)
}
