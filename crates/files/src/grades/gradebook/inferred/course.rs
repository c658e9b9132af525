//! A stated or fitted method, exactly, as a policy.

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::{Expr, Operator};
use ventanilla_rules::grades::{
    Averaging, Blanks, Calculation, Category, Course, Fraction, Item, MakeUp, Policy, Precision, Provisions, Scale,
    Step,
};

use super::candidate::{Candidate, Fit, Maxima, Term};
use crate::grades::PolicyFile;
use crate::grades::gradebook::columns::Columns;
use crate::grades::gradebook::figures::FigureColumn;
use crate::grades::gradebook::own_policy::{self, Used};
use crate::grades::gradebook::titles::vocabulary::is_subtotal;
use crate::grades::gradebook::tops::{top_of, without_slip};

pub(super) fn of_fit(marks: &[&FigureColumn], fit: &Fit, columns: &Columns) -> PolicyFile {
    // A subtotal may have more decimals than it shows.
    let has_subtotals = fit.candidate.columns().any(|at| is_subtotal(&marks[at].heading.name));
    let is_rounded_early = fit.rounds_early() || fit.is_fine && fit.near > 0 && has_subtotals;
    let tolerance = if is_rounded_early { fit.step.max(decimal(fit.top.to_f64() * 1.5 / 10_000.0)) } else { 0.into() };
    let precision =
        Precision { out_of: fit.top, step: fit.step, rounding: fit.rounding, tolerance, ..Precision::default() };
    let terms = fit.ignored.as_ref().unwrap_or(&fit.candidate.terms).clone();
    policy(marks, &Candidate { terms, ..fit.candidate.clone() }, precision, fit.capped > 0, columns)
}

/// For stated weights that there is no final grade to try on.
pub(super) fn untried(marks: &[&FigureColumn], candidate: Candidate, columns: &Columns) -> PolicyFile {
    let numbers: Vec<_> = candidate.columns().flat_map(|at| marks[at].numbers.iter().copied()).collect();
    let out_of = if candidate.maxima == Maxima::Stated { 100.into() } else { top_of(&without_slip(&numbers)) };
    policy(marks, &candidate, Precision { out_of, ..Precision::default() }, false, columns)
}

fn policy(
    marks: &[&FigureColumn],
    candidate: &Candidate,
    precision: Precision,
    capped: bool,
    columns: &Columns,
) -> PolicyFile {
    let mut counted: Vec<_> = candidate.columns().chain(candidate.make_up).collect();
    counted.dedup();
    let max = |at: usize| candidate.maxima.of(marks[at], precision.out_of);
    let mut items: Vec<_> = counted.iter().map(|&at| Item::new("", Item::NO_CATEGORY, max(at))).collect();
    let item = |at: &usize| counted.iter().position(|counted| counted == at).unwrap_or(0);
    let (mut policy, mut provisions) = (Policy::new(Vec::new()), Provisions::default());
    (policy.precision, policy.scale, policy.capped) = (precision, Scale::default(), capped);

    if candidate.is_categories() {
        for term in &candidate.terms {
            for counts in term.columns.chunk_by(|one, next| one == next) {
                let item = &mut items[item(&counts[0])];
                (item.category, item.weight) = (policy.categories.len(), (counts.len() as i64).into());
            }
            let mut category = Category::new("", decimal(term.weight * 100.0));
            (category.drop, category.drop_highest) = (term.drop, term.drop_highest);
            category.averaging = if term.pooled { Averaging::Points } else { Averaging::Equal };
            category.blanks = if term.skips_blanks { Blanks::Skip } else { Blanks::Zero };
            policy.categories.push(category);
        }
        let make_up = |at| MakeUp { item: item(&at), replaces: (0..items.len() - 1).collect(), only_missing: false };
        provisions.make_ups.extend(candidate.make_up.map(make_up));
    } else {
        // To a formula, a percentage is a share of 1.
        let mark = |at: &usize| times(Expr::Ref(item(at)), if marks[*at].is_percent { 100.0 } else { 1.0 });
        let scale = |term: &Term| precision.out_of.to_f64() / max(term.columns[0]).to_f64();
        let alike = candidate.terms.chunk_by(|one, next| {
            one.columns.len() == 1 && next.columns.len() == 1 && one.weight * scale(one) == next.weight * scale(next)
        });
        let part = |alike: &[Term]| {
            let (term, cells) = (&alike[0], Vec::from_iter(alike.iter().flat_map(|term| &term.columns).map(mark)));
            times(
                kept_sum(cells, term),
                term.weight * scale(term) / (term.columns.len() - term.drop - term.drop_highest) as f64,
            )
        };
        let added = (candidate.added != 0.0).then(|| times(Expr::number(1), candidate.added));
        let sum = alike
            .map(part)
            .chain(added)
            .reduce(|sum, part| Expr::binary(Operator::Add, sum, part))
            .unwrap_or(Expr::number(0));
        let formula = if std::mem::take(&mut policy.capped) {
            call("MIN", vec![sum, Expr::number(precision.out_of)])
        } else {
            sum
        };
        provisions.calculation =
            Some(Calculation { inputs: items.len(), steps: vec![Step { name: String::new(), formula }] });
    }
    let used = |&at: &usize| Used {
        at: marks[at].heading.column as usize - 1,
        numbers: marks[at].numbers.clone(),
        words: marks[at].words.clone(),
    };
    let course = Course::with_provisions(policy, items, provisions).expect("an average's weights add up");
    own_policy::of_course(&course, &counted.iter().map(used).collect::<Vec<_>>(), columns)
}

fn decimal(number: f64) -> Decimal {
    Fraction::from(Decimal::new((number * 1e6).round() as i64, 6)).to_short_decimal(6)
}

fn call(name: &str, arguments: Vec<Expr<usize>>) -> Expr<usize> {
    Expr::Call(name.to_owned(), arguments)
}

/// The sum of `cells`, less those that the term drops.
fn kept_sum(mut cells: Vec<Expr<usize>>, term: &Term) -> Expr<usize> {
    if term.drop + term.drop_highest > 0 {
        cells = cells.into_iter().map(|cell| call("N", vec![cell])).collect();
    }
    let nth = |name: &str, nth: usize| call(name, vec![Expr::row(cells.clone()), Expr::number(nth as i64)]);
    let dropped = (1..=term.drop).map(|it| nth("SMALL", it)).chain((1..=term.drop_highest).map(|it| nth("LARGE", it)));
    let sum = if let [only] = &cells[..] {
        call("N", vec![only.clone()])
    } else {
        call("SUM", vec![Expr::row(cells.clone())])
    };
    dropped.fold(sum, |rest, mark| Expr::binary(Operator::Subtract, rest, mark))
}

/// A weight such as a third is written as a division, to keep it exact.
fn times(part: Expr<usize>, weight: f64) -> Expr<usize> {
    let is_round = |divisor: &i32| {
        (weight * f64::from(*divisor) * 1e3 - (weight * f64::from(*divisor) * 1e3).round()).abs() < 1e-6
    };
    let divisor = (1..=2000).find(is_round).unwrap_or(1);
    let factor = decimal(weight * f64::from(divisor));
    let part = match part {
        _ if factor == 1.into() => part,
        Expr::Literal(_) => Expr::number(factor),
        _ => Expr::binary(Operator::Multiply, part, Expr::number(factor)),
    };
    if divisor == 1 { part } else { Expr::binary(Operator::Divide, part, Expr::number(divisor)) }
}
