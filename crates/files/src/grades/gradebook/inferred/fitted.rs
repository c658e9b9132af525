//! The simple methods worth trying on a sheet that states none: means and sums with round weights, and perhaps drops.

use ventanilla_rules::budget;
use ventanilla_rules::grades::least_squares;

use super::candidate::{Candidate, MarkTable, Maxima, Term};
use crate::grades::gradebook::figures::{FigureColumn, gathered};
use crate::grades::gradebook::titles::vocabulary::{self, finality, is_absences, is_make_up, stem};

/// The most weights that are fitted at once.
pub(super) const MAX_UNKNOWNS: usize = 30;
/// A make-up is tried in place of each mark where there are no more than this.
const MAX_REPLACED: usize = 6;
/// A grade is tried as the sum of up to this many columns just before it.
const MAX_CLOSING: usize = 8;
/// Weights are fitted to this many students.
const MAX_EQUATIONS: usize = 80;
/// Weights are tried as multiples of one over each of these, and then over any other that fits them closely.
const DENOMINATORS: [u32; 17] = [1, 2, 4, 5, 10, 20, 3, 6, 7, 8, 9, 12, 40, 30, 100, 200, 1000];
/// How many of its lowest marks and of its highest a run may drop.
const DROPS: [(usize, usize); 6] = [(0, 0), (1, 0), (2, 0), (1, 1), (0, 1), (3, 0)];

/// The simplest first.
pub(super) fn candidates<'t>(table: &'t MarkTable<'_>) -> impl Iterator<Item = Candidate> + 't {
    let stem = |at: usize| stem(&table.marks[at].heading.title);
    let (mut wholes, mut parted) = (Vec::new(), Vec::new());
    for set in column_sets(table) {
        let runs: Vec<_> = set.chunk_by(|&one, &next| stem(one).is_some() && stem(one) == stem(next)).collect();
        // Two midterms often weigh differently, although five quizzes seldom do.
        let long_runs = runs.iter().flat_map(|run| run.chunks(if run.len() > 3 { run.len() } else { 1 })).collect();
        // Marks may be in the order of their dates, or be told apart by the wider title above them.
        let band = |at: usize| table.marks[at].heading.band();
        let (kinds, bands) = (gathered(&set, |at| Some((band(at), stem(at)?))), gathered(&set, band));
        let [kinds, bands] = [&kinds, &bands].map(|all| all.iter().map(Vec::as_slice).collect());
        let groupings: [Vec<&[usize]>; 6] = [vec![&set], runs, kinds, bands, long_runs, set.chunks(1).collect()];
        let is_new = |(at, it): &(usize, &Vec<_>)| it.len() <= MAX_UNKNOWNS && !groupings[..*at].contains(it);
        for (_, grouping) in groupings.iter().enumerate().filter(is_new) {
            for maxima in Maxima::of_all(&Vec::from_iter(set.iter().map(|&at| table.marks[at])), Some(table.top)) {
                let shapes = with_drops(table, grouping, maxima).into_iter().map(|it| Candidate::new(it, maxima, 0));
                if grouping.len() == 1 { &mut wholes } else { &mut parted }.extend(shapes);
            }
        }
    }
    let with_make_up = |candidate: Candidate| {
        let may_take = |at: &usize| {
            candidate.is_categories() && candidate.columns().count() <= MAX_REPLACED && !candidate.counts(*at)
        };
        let made_up = make_up(table).filter(may_take).map(|at| Candidate { make_up: Some(at), ..candidate.clone() });
        std::iter::once(candidate).chain(made_up)
    };
    let fitted = wholes.into_iter().chain(parted).flat_map(|shape| weighed(table, &shape)).flat_map(with_make_up);
    fitted.chain(closing_sums(table))
}

/// The sums of the last few columns before the grade, where teachers put what each part adds to it.
fn closing_sums<'t>(table: &'t MarkTable<'_>) -> impl Iterator<Item = Candidate> + 't {
    let end = table.marks.partition_point(|it| it.heading.column < table.grades.heading.column);
    let sum = move |count: usize| Term::new((end - count..end).collect(), count as f64);
    (2..end.min(MAX_CLOSING + 1)).map(move |count| Candidate::new(vec![sum(count)], Maxima::Top, 1))
}

fn make_up(table: &MarkTable<'_>) -> Option<usize> {
    table.marks.iter().position(|column| is_make_up(&column.heading.name))
}

/// The columns that may count: all but the subtotals, or the subtotals in place of what they follow.
fn column_sets(table: &MarkTable<'_>) -> Vec<Vec<usize>> {
    let heading = |at: usize| &table.marks[at].heading;
    let all: Vec<_> = (0..table.marks.len()).filter(|&at| !is_absences(&heading(at).name)).collect();
    let leads_to_grade = |at: usize| finality(heading(at)) > 0 && table.grades.follows(table.marks[at]);
    let subtotals: Vec<_> = (0..table.marks.len())
        .map(|at| vocabulary::is_subtotal(&heading(at).name) || sums_up_run(table, at) || leads_to_grade(at))
        .collect();
    let is_subtotal = |at: usize| subtotals[at];
    let is_summed_up = |at: usize| {
        let next = (at + 1..table.marks.len()).find(|&next| stem(&heading(next).title) != stem(&heading(at).title));
        stem(&heading(at).title).is_some() && next.is_some_and(is_subtotal)
    };
    let those = |keep: &dyn Fn(usize) -> bool| all.iter().copied().filter(|&at| keep(at)).collect::<Vec<_>>();
    let mut sets = vec![
        those(&|at| !is_subtotal(at) && !table.marks[at].is_sparse() && !table.marks[at].is_idle()),
        those(&|at| !is_subtotal(at)),
        those(&|at| !is_subtotal(at) && heading(at).column < table.grades.heading.column),
        those(&|at| !is_subtotal(at) && heading(at).max.is_some()),
        those(&|at| is_subtotal(at) || !is_summed_up(at)),
        those(&is_subtotal),
        those(&|at| !is_subtotal(at) && Some(at) != make_up(table)),
        all.clone(),
    ];
    sets.retain(|set| set.len() > 1);
    (0..sets.len()).filter(|&at| !sets[..at].contains(&sets[at])).map(|at| sets[at].clone()).collect()
}

/// Whether a column is the sum or the mean of the like-named ones just before it.
fn sums_up_run(table: &MarkTable<'_>, at: usize) -> bool {
    let kind = |column: &FigureColumn| stem(&column.heading.title);
    let is_alike = |it: &&&FigureColumn| {
        kind(it).is_some() && kind(it) == kind(table.marks[at - 1]) && kind(it) != kind(table.marks[at])
    };
    let run: Vec<_> = table.marks[..at].iter().rev().take_while(is_alike).collect();
    let is_total = |&&student: &&usize| {
        let sum: f64 = run.iter().filter_map(|it| it.number(student)).sum();
        let is_near = |own: f64| {
            [sum, sum / run.len() as f64].iter().any(|it| (it - own).abs() <= table.marks[at].step() / 2.0 + 1e-9)
        };
        table.marks[at].number(student).is_some_and(is_near)
    };
    run.len() > 1 && table.sample.iter().filter(is_total).count() * 10 >= table.sample.len() * 9
}

/// Each run as a mean, with or without some of its marks.
fn with_drops(table: &MarkTable<'_>, runs: &[&[usize]], maxima: Maxima) -> Vec<Vec<Term>> {
    let times = |at: usize| table.marks[at].heading.times.and_then(|it| it.scaled(0)).map_or(1, |it| it.min(5));
    let mut ways = vec![Vec::new()];
    for run in runs {
        let mean = Term::new(run.iter().flat_map(|&at| (0..times(at)).map(move |_| at)).collect(), 1.0);
        // With several runs, each must keep two marks, and the ways to try are kept few.
        let (kept, tried) = if runs.len() == 1 { (1, DROPS.len()) } else { (2, if ways.len() > 20 { 1 } else { 4 }) };
        let drops = DROPS[..tried].iter().filter(|(low, high)| low + high <= run.len().saturating_sub(kept));
        let terms: Vec<_> = drops.map(|&(drop, drop_highest)| Term { drop, drop_highest, ..mean.clone() }).collect();
        ways = ways.iter().flat_map(|start| terms.chunks(1).map(move |term| [start, term].concat())).collect();
    }
    let pooled = ways[0].iter().map(|term| Term { pooled: true, ..term.clone() }).collect();
    ways.into_iter().chain((maxima == Maxima::Stated).then_some(pooled)).collect()
}

/// The shape with the round weights that are nearest to those that fit best, without points for all and with them.
pub(super) fn weighed(table: &MarkTable<'_>, shape: &Candidate) -> Vec<Candidate> {
    let make_up = make_up(table);
    let is_plain = |student: &&usize| {
        let made_up = make_up.and_then(|at| table.marks[at].number(**student));
        let is_capped = table.has_cap && table.grades.number(**student) == Some(table.top.to_f64());
        !is_capped
            && made_up.is_none_or(|mark| shape.columns().all(|at| table.marks[at].number(**student) >= Some(mark)))
    };
    let equation = |&student: &usize| -> Vec<f64> {
        let averages = shape.terms.iter().map(|term| table.average(term, shape, student, None).unwrap_or(0.0));
        averages.chain([1.0]).chain(table.grades.number(student)).collect()
    };
    let rows: Vec<_> = table.sample.iter().filter(is_plain).take(MAX_EQUATIONS).map(equation).collect();
    // A lone mean is tried as it is, since skipped blanks and make-ups mislead the fit.
    let mean = Candidate { unknowns: 1, is_unusual: shape.maxima == Maxima::Own, ..shape.clone() };
    let mut candidates = Vec::from_iter(Some(mean).filter(|it| it.terms.len() == 1 && table.is_sane(it)));
    for weights in [0, 1].map(|more| robust_fit(rows.clone(), shape.terms.len() + more, table.grades.step())) {
        for denominator in denominators(&weights) {
            let round = |weight: &f64| (weight * denominator).round() / denominator;
            let terms = shape.terms.iter().zip(&weights).map(|(term, it)| Term { weight: round(it), ..term.clone() });
            let (mut candidate, is_usual) = (
                Candidate::new(terms.collect(), shape.maxima, 0),
                denominator <= 200.0 && DENOMINATORS.contains(&(denominator as u32)),
            );
            candidate.added = weights.get(shape.terms.len()).map_or(0.0, round);
            // Neighbours that weigh alike took one choice, and a weight that is not round took two.
            let alike =
                candidate.terms.chunk_by(|one, next| one.weight == next.weight).filter(|it| it[0].weight != 0.0);
            let chosen = (alike.count() + usize::from(candidate.added != 0.0)) * if is_usual { 1 } else { 2 };
            candidate.terms.retain(|term| term.weight != 0.0);
            let drops = candidate.terms.iter().filter(|term| term.drop + term.drop_highest > 0).count();
            candidate.unknowns = chosen + drops + usize::from(is_usual && denominator > 40.0);
            let adds_up =
                |term: &Term| term.drop_highest == 0 && term.weight == (term.columns.len() - term.drop) as f64;
            let is_sum = (drops == 0 || candidate.terms.iter().all(adds_up))
                && shape.maxima == Maxima::Top
                && candidate.added == 0.0;
            candidate.is_unusual = !is_usual || !(is_sum || candidate.is_average()) || shape.maxima == Maxima::Own;
            let is_new = candidates.iter().all(|it| (&it.terms, it.added) != (&candidate.terms, candidate.added));
            candidates.extend(Some(candidate).filter(|it| is_new && table.is_sane(it)));
        }
    }
    candidates
}

/// The usual ones, and each that comes far nearer to the weights than any smaller one, as 119 does for 100 ÷ 595.
fn denominators(weights: &[f64]) -> impl Iterator<Item = f64> {
    let mut least = f64::MAX;
    let is_nearer = move |denominator: &f64| {
        let miss = |weight: &f64| (weight - (weight * denominator).round() / denominator).abs();
        let worst = weights.iter().map(miss).fold(0.0, f64::max);
        let is_nearer = worst < least / 4.0;
        least = if is_nearer { worst } else { least };
        is_nearer
    };
    DENOMINATORS.into_iter().map(f64::from).chain((1..1000).map(f64::from).filter(is_nearer))
}

/// Least squares, fitted again and again to the rows that fit best, so that wrong grades have no say. Those that miss
/// by less than a `step` stay. Each row ends in its grade. A column that adds nothing to those before it gets no weight.
fn robust_fit(mut rows: Vec<Vec<f64>>, unknowns: usize, step: f64) -> Vec<f64> {
    budget::spend(rows.len() * unknowns * unknowns / 4 + unknowns * 100);
    rows.iter_mut().for_each(|row| drop(row.drain(unknowns..row.len() - 1)));
    let fit = |rows: &[Vec<f64>]| Vec::from_iter(least_squares(rows, unknowns).into_iter().map(|it| it.unwrap_or(0.0)));
    let mut weights = fit(&rows);
    for fewest in [15, 14, 13, 12, 12].map(|sixteenths| (rows.len() * sixteenths / 16).max(unknowns + 2)) {
        let miss = |row: &Vec<f64>| {
            (row.iter().zip(&weights).map(|(mark, weight)| mark * weight).sum::<f64>() - row[unknowns]).abs()
        };
        rows.sort_by_cached_key(|row| miss(row).to_bits());
        let kept = rows.partition_point(|row| miss(row) < step).max(fewest);
        if kept >= rows.len() {
            break;
        }
        weights = fit(&rows[..kept]);
    }
    weights
}
