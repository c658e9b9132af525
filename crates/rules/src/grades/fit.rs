//! Guessing which weights a professor used. Floats only propose weights here; each guess is then checked exactly.

use super::candidates::Candidate;
use super::case::Case;
use super::{Course, Mistake};
use crate::Decimal;

/// How many small runs of students get a fit of their own, in case only some were given other weights.
const MOST_RUNS: usize = 24;

/// Weights that may explain `cases`: equal ones, and least-squares fits in whole percentages and in halves.
pub(super) fn fitted_weights(course: &Course, cases: &[&Case<'_>]) -> Vec<Candidate> {
    let categories = &course.policy().categories;
    let regular: Vec<usize> = (0..categories.len()).filter(|&at| !categories[at].extra_credit).collect();
    if regular.len() < 2 {
        return Vec::new();
    }
    let rows: Vec<_> = cases.iter().filter_map(|case| equation(course, &regular, case)).collect();
    let runs = std::iter::once(&rows[..]).chain(rows.windows(regular.len()).take(MOST_RUNS));

    let mut guesses = vec![(vec![Decimal::new(10_000 / regular.len() as i64, 2); regular.len()], 1.0)];
    for fit in runs.filter_map(|rows| least_squares(rows, regular.len() - 1).into_iter().collect::<Option<Vec<_>>>()) {
        for tenths in [50, 10, 5] {
            let choices = ways_to_share(1000 / tenths, regular.len());
            guesses.extend(rounded(&fit, tenths).map(|weights| (weights, choices)));
        }
    }

    let mut candidates: Vec<Candidate> = Vec::new();
    for (guess, choices) in guesses {
        let mut weights = course.weights.clone();
        regular.iter().zip(guess).for_each(|(&category, weight)| weights[category] = weight);
        let is_new = weights != course.weights;
        let mistake = Mistake::WrongWeights(weights);
        if is_new && candidates.iter().all(|known| known.mistake != mistake) {
            candidates.push(Candidate { mistake, choices: choices.max(100.0) });
        }
    }
    candidates
}

/// One student's coefficients, then the right-hand side. The last weight is whatever the others leave of 100.
fn equation(course: &Course, regular: &[usize], case: &Case<'_>) -> Option<Vec<f64>> {
    let mean = |category: usize| case.means[category].as_ref().map(|mean| mean.to_f64());
    let extra = (0..case.means.len()).filter(|category| !regular.contains(category));
    let extra: f64 = extra.filter_map(|category| Some(mean(category)? * course.weights[category].to_f64())).sum();
    let reported = case.reported.to_f64() * 100.0 / course.policy().precision.out_of.to_f64() - extra;

    let (&last, others) = regular.split_last()?;
    let last = mean(last)?;
    others.iter().map(|&category| Some(mean(category)? - last)).chain([Some(reported - 100.0 * last)]).collect()
}

/// Takes rows of coefficients, each followed by its right-hand side. A column that depends on earlier ones gets nothing.
/// Solves the normal equations by Gauss–Jordan elimination. Their matrix is positive, so no pivoting is needed.
pub fn least_squares(rows: &[Vec<f64>], unknowns: usize) -> Vec<Option<f64>> {
    let product = |i: usize, j: usize| rows.iter().map(|row| row[i] * row[j]).sum::<f64>();
    let mut matrix: Vec<Vec<f64>> = (0..unknowns).map(|i| (0..=unknowns).map(|j| product(i, j)).collect()).collect();
    let mut is_free = vec![true; unknowns];
    for at in 0..unknowns {
        if matrix[at][at] <= 1e-10 * product(at, at) {
            is_free[at] = false;
            continue;
        }
        let pivot: Vec<f64> = matrix[at].iter().map(|value| value / matrix[at][at]).collect();
        for row in &mut matrix {
            let factor = row[at];
            row.iter_mut().zip(&pivot).for_each(|(value, step)| *value -= factor * step);
        }
        matrix[at] = pivot;
    }
    matrix.iter().zip(is_free).map(|(row, is_free)| is_free.then_some(row[unknowns])).collect()
}

/// The fitted weights in multiples of so many tenths, followed by the one that completes 100.
fn rounded(fit: &[f64], step: i64) -> Option<Vec<Decimal>> {
    let nearest = |weight: &f64| (weight.clamp(-100.0, 200.0) * 10.0 / step as f64).round() as i64 * step;
    let mut tenths: Vec<i64> = fit.iter().map(nearest).collect();
    tenths.push(1000 - tenths.iter().sum::<i64>());
    let weight = |tenths: i64| if tenths % 10 == 0 { Decimal::from(tenths / 10) } else { Decimal::new(tenths, 1) };
    tenths.into_iter().map(|tenths| (tenths >= 0).then(|| weight(tenths))).collect()
}

fn ways_to_share(units: i64, among: usize) -> f64 {
    (1..among).map(|part| (units as f64 + part as f64) / part as f64).product()
}
