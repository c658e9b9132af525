//! A term's mean and an exam that only some sit, as when the best are exempt from it.

use super::candidate::{Candidate, Fit, MarkTable, Maxima, Term};
use super::{best_of, subtotals};
use crate::grades::MethodSource;
use crate::grades::gradebook::figures::FigureColumn;
use crate::grades::gradebook::titles::vocabulary::is_subtotal;

/// It takes this many students to show what the exam weighs.
const FEWEST_SITTING: usize = 4;
/// What it may weigh, the likeliest last.
const WEIGHTS: [f64; 8] = [0.6, 0.2, 0.25, 0.35, 1.0 / 3.0, 0.4, 0.3, 0.5];
/// The exam is among this many columns after the mean.
const MAX_TRIED: usize = 4;

/// The weights are those that give the grades of those who sat it.
pub(super) fn fit(columns: &[FigureColumn], grades: &FigureColumn) -> Option<Fit> {
    // For most students the mean is a copy of the grade, which is no mark to any other method.
    let marks = Vec::from_iter(columns.iter().take_while(|it| it.heading.column < grades.heading.column));
    let mean = marks.iter().rposition(|it| is_subtotal(&it.heading.words))?;
    let table = MarkTable { marks, ..MarkTable::new(columns, grades) };
    let with_exam = |exam: usize| {
        let sample = Vec::from_iter(table.sample.iter().copied().filter(|&it| table.marks[exam].number(it).is_some()));
        (FEWEST_SITTING..table.sample.len()).contains(&sample.len()).then_some(())?;
        let sitting = MarkTable { marks: table.marks.clone(), sample, ..table };
        let weighed = |weight: f64| {
            let exam = Term { skips_blanks: true, ..Term::new(vec![exam], weight) };
            let candidate = Candidate::new(vec![Term::new(vec![mean], 1.0 - weight), exam], Maxima::Top, 1);
            sitting.fit(candidate, MethodSource::Fitted)
        };
        let best = WEIGHTS.into_iter().filter_map(weighed).max_by_key(|it| it.matches)?;
        (best.matches * 5 >= best.tried * 4 && table.is_sane(&best.candidate)).then_some(best.candidate)
    };
    let candidate = (mean + 1..table.marks.len()).take(MAX_TRIED).find_map(with_exam);
    Some(subtotals::followed(&table, best_of(&table, candidate, MethodSource::Fitted)?))
}
