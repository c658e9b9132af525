//! A stated or fitted method as a policy.

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::{Expr, Operator};
use ventanilla_rules::grades::{Averaging, Blanks, Category, Fraction, Policy, Precision, Rounding, Scale};

use super::figures::{Candidate, FigureColumn, Fit, Term};
use crate::grades::PolicyFile;
use crate::grades::gradebook::columns::Columns;
use crate::grades::gradebook::outline::Outline;
use crate::grades::gradebook::scales::top_of;
use crate::grades::policy::{FormulaRule, ItemRule, MAX_CATEGORIES, Meaning, Pattern, Source, same_word};

pub(super) fn of_fit(marks: &[&FigureColumn], top: Decimal, fit: &Fit, outline: &Outline) -> PolicyFile {
    let tolerance = if fit.rounds_early() { fit.step.max(decimal(top.to_f64() * 1.5 / 10_000.0)) } else { 0.into() };
    policy(marks, &fit.candidate, Precision { out_of: top, step: fit.step, rounding: fit.rounding, tolerance }, outline)
}

/// For stated weights that there is no final grade to try on.
pub(super) fn untried(marks: &[&FigureColumn], candidate: Candidate, outline: &Outline) -> PolicyFile {
    let numbers: Vec<_> = candidate.columns().flat_map(|at| marks[at].numbers.iter().copied()).collect();
    let out_of = if candidate.by_maxima { 100.into() } else { top_of(&numbers) };
    policy(marks, &candidate, Precision { out_of, rounding: Rounding::HalfUp, ..Precision::default() }, outline)
}

fn policy(marks: &[&FigureColumn], candidate: &Candidate, precision: Precision, outline: &Outline) -> PolicyFile {
    let columns = Columns::of_sheet(&outline.header);
    let position = |at: usize| marks[at].heading.column as usize - 1;
    let pattern = |at: usize| columns.pattern(position(at));
    let mut file = PolicyFile::new(Policy::new(Vec::new()), Vec::new());
    (file.policy.precision, file.policy.scale) = (precision, Scale::default());
    for word in candidate.columns().flat_map(|at| &marks[at].words) {
        if file.words.iter().all(|(known, _)| !same_word(known, word)) {
            file.words.push((word.clone(), Meaning::Blank));
        }
    }
    if !candidate.is_average() || candidate.terms.len() > MAX_CATEGORIES {
        file.provisions.formulas =
            vec![FormulaRule { name: String::new(), formula: formula(&candidate.terms, pattern) }];
        return file;
    }

    for term in &candidate.terms {
        let names: Vec<_> = term.columns.iter().map(|&at| columns.name(position(at))).collect();
        let mut category = Category::new(common_name(&names, &file), decimal(term.weight * 100.0));
        (category.drop, category.drop_highest) = (term.drop, term.drop_highest);
        category.averaging = if term.pooled { Averaging::Points } else { Averaging::Equal };
        category.blanks = if candidate.skips_blanks { Blanks::Skip } else { Blanks::Zero };
        file.policy.categories.push(category);
        file.sources.push(Source::new(term.columns.iter().map(|&at| pattern(at)).collect(), Some(precision.out_of)));
    }
    for at in candidate.columns() {
        let stated = marks[at].heading.max.filter(|max| *max != precision.out_of);
        let max = stated.filter(|_| candidate.by_maxima).unwrap_or(precision.out_of);
        let above_max = marks[at].numbers.iter().any(|mark| *mark > max);
        let overruled = stated.filter(|_| !candidate.by_maxima).map(|_| max);
        file.items.extend((above_max || overruled.is_some()).then(|| ItemRule {
            max: overruled,
            above_max,
            ..ItemRule::new(pattern(at))
        }));
    }
    file
}

fn decimal(number: f64) -> Decimal {
    Fraction::from(Decimal::new((number * 1e6).round() as i64, 6)).to_short_decimal(6)
}

/// `Quiz` for `Quiz 1` and `Quiz 2`, unless another category is called so.
fn common_name(names: &[String], file: &PolicyFile) -> String {
    let stem = |name: &'_ String| name.trim_end_matches(|c: char| !c.is_alphabetic()).to_owned();
    match names {
        [only] => only.clone(),
        [first, ..]
            if !stem(first).is_empty()
                && names.iter().all(|it| stem(it) == stem(first))
                && file.category_named(&stem(first)).is_none() =>
        {
            stem(first)
        }
        _ => format!("{} – {}", names[0], names[names.len() - 1]),
    }
}

/// A sum whose weights do not make a whole. None of its terms drops a mark.
fn formula(terms: &[Term], pattern: impl Fn(usize) -> Pattern) -> Expr<Pattern> {
    let sum = |columns: Vec<usize>| match columns[..] {
        [only] => Expr::Ref(pattern(only)),
        _ => Expr::Call(
            "SUM".to_owned(),
            vec![Expr::row(columns.into_iter().map(|at| Expr::Ref(pattern(at))).collect())],
        ),
    };
    let each = |term: &Term| term.weight / term.columns.len() as f64;
    let part = |alike: &[Term]| {
        let (columns, weight): (Vec<_>, _) =
            (alike.iter().flat_map(|term| term.columns.clone()).collect(), each(&alike[0]));
        let times = |factor: f64, part| {
            if factor == 1.0 { part } else { Expr::binary(Operator::Multiply, part, Expr::number(decimal(factor))) }
        };
        // A weight such as a third is written as a division, to keep it exact.
        let divisor = (1..=2000)
            .find(|&it| (weight * f64::from(it) * 1e3 - (weight * f64::from(it) * 1e3).round()).abs() < 1e-6)
            .unwrap_or(1);
        let weighed = times(weight * f64::from(divisor), sum(columns));
        if divisor == 1 { weighed } else { Expr::binary(Operator::Divide, weighed, Expr::number(divisor)) }
    };
    let parts = terms.chunk_by(|one, next| each(one) == each(next)).map(part);
    parts.reduce(|sum, part| Expr::binary(Operator::Add, sum, part)).unwrap_or(Expr::number(0))
}
