//! The outcomes that a sheet gives for its final grade, in a column such as `IF(Q5>=3, "Aprobó", "Reprobó")`.

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::{Arithmetic, Expr, Value, evaluate};
use ventanilla_rules::grades::{Band, Fraction, Precision, Scale, Written};
use ventanilla_sheets::Problem;
use ventanilla_sheets::words::Message;

use super::chain::{Chain, numbered};
use super::graph::Graph;

const MAX_THRESHOLDS: usize = 60;

/// A scale with no outcomes, unless one follows from the grade alone and gives those that the sheet stored. An
/// outcome that was typed against the scale gets a warning.
pub(super) fn scale(
    chain: &mut Chain<'_, '_>,
    graph: &Graph<'_, '_>,
    grade: u32,
    precision: Precision,
    is_percent: bool,
    warnings: &mut Vec<Problem>,
) -> Scale {
    let sheet = chain.profile.position;
    let readers = graph.computed.iter().filter(|(key, it)| key.0 == sheet && it.reads.contains(&(sheet, grade)));
    // Looking at these columns is not part of the method.
    let (links, doubts) = (chain.links.all.len(), chain.doubts.len());
    let per_point = &Fraction::from(1) / &(if is_percent { 100 } else { 1 }).into();
    let scale = readers.take(4).find_map(|(key, _)| of_column(chain, (key.1, grade), precision, &per_point, warnings));
    chain.links.all.truncate(links);
    chain.links.searches.retain(|(place, _)| place.0 < links);
    chain.doubts.truncate(doubts);
    scale.unwrap_or_default()
}

fn of_column(
    chain: &mut Chain<'_, '_>,
    (column, grade): (u32, u32),
    precision: Precision,
    per_point: &Fraction,
    warnings: &mut Vec<Problem>,
) -> Option<Scale> {
    let usual = chain.usual((0, column))?;
    let (formula, places) = numbered(&usual.formula);
    let (links, slot) = (&chain.links, places.iter().position(|place| *place == (0, grade))?);
    let figure = |student: usize| Some(precision.round(&(links.value((0, grade), student).as_number()? / per_point)));
    let students = (0..usual.written.len()).filter(|&student| usual.written[student] == Written::UsualFormula);
    // Whatever else the outcome asks for, such as attendance, the best student is taken to have.
    let best = students.clone().max_by_key(|&student| figure(student))?;
    let mut values: Vec<_> = places.iter().map(|&place| links.value(place, best)).collect();

    let mut thresholds = vec![Decimal::from(0)];
    formula.walk(&mut |part| {
        if let Expr::Literal(Value::Number(number)) = part {
            let number = number / per_point;
            thresholds.extend([number.to_short_decimal(4), (&number + &precision.step.into()).to_short_decimal(4)]);
        }
    });
    thresholds.retain(|from| (0.into()..=precision.out_of).contains(from));
    thresholds.sort_unstable();
    thresholds.dedup();
    let mut bands = Vec::<Band>::new();
    for from in Some(thresholds).filter(|all| all.len() <= MAX_THRESHOLDS)? {
        values[slot] = Value::Number(&Fraction::from(from) * per_point);
        let Ok(Value::Text(outcome)) = evaluate(&formula, &values, Arithmetic::Exact) else { return None };
        let outcome = Problem::quote(outcome.trim());
        if bands.first().is_none_or(|below| below.outcome != outcome) {
            (!outcome.is_empty() && bands.iter().all(|band| band.outcome != outcome)).then_some(())?;
            bands.insert(0, Band { from, outcome });
        }
    }

    let scale = Scale { conversion: None, bands };
    let cell = |student: usize| chain.survey.book.cell(links.spot((0, column), student));
    let is_given = |student: usize| {
        figure(student).is_none_or(|grade| scale.standing(grade, precision.out_of).outcome == cell(student).text())
    };
    (scale.bands.len() > 1 && students.clone().all(is_given)).then_some(())?;
    let is_outcome = |student: usize| scale.bands.iter().any(|band| band.outcome == cell(student).text());
    let others = (0..usual.written.len()).filter(|&student| is_outcome(student) && !is_given(student)).map(cell);
    warnings.extend(others.map(|it| it.problem(Message::new("grades-formula-other-outcome").with("found", it.text()))));
    Some(scale)
}
