//! Methods that the grades and the marks alone do not reveal, and a total between them does.

use ventanilla_rules::grades::TOPS;

use super::candidate::{Candidate, Fit, MarkTable, Term};
use super::{best_of, fitted};
use crate::grades::MethodSource::Fitted;
use crate::grades::gradebook::figures::FigureColumn;
use crate::grades::gradebook::titles::platforms::is_category_of;
use crate::grades::gradebook::titles::vocabulary::finality;

/// The method of an earlier total that the grades round, rescale, curve or cap, since its figures tell more than theirs.
pub(super) fn by_unrounded(columns: &[FigureColumn], table: &MarkTable<'_>) -> Option<Fit> {
    let earlier = columns.iter().filter(|it| it.heading.column < table.grades.heading.column);
    let total = earlier.rev().find(|it| finality(&it.heading) > 0 && table.grades.follows(it))?;
    let finer = MarkTable { marks: table.marks.clone(), ..MarkTable::new(columns, total) }.with_telling_rows();
    let Fit { candidate, .. } = best_of(&finer, fitted::candidates(&finer), Fitted)?;
    let rescaled = |factor: f64| {
        let terms = candidate.terms.iter().map(|term| Term { weight: term.weight * factor, ..term.clone() }).collect();
        Candidate { terms, added: candidate.added * factor, ..candidate.clone() }
    };
    let factors = TOPS.into_iter().map(|top| table.top.to_f64() / top as f64).chain([1.0]);
    let gap = |&student: &usize| Some(table.grades.number(student)? - total.number(student)?);
    let curve = table.sample.iter().find_map(gap).filter(|_| total.shifts(table.grades));
    let curved =
        curve.map(|points| Candidate { added: candidate.added + (points * 1e6).round() / 1e6, ..candidate.clone() });
    let fits =
        factors.map(rescaled).chain(curved).filter(|it| table.is_sane(it)).filter_map(|it| table.fit(it, Fitted));
    fits.max_by_key(|fit| fit.matches).filter(|fit| fit.matches * 5 >= fit.tried * 4)
}

/// A platform's total from those of its categories, for when their items cannot be told by their titles.
pub(super) fn by_categories(columns: &[FigureColumn], grades: &FigureColumn) -> Option<Fit> {
    let marks = Vec::from_iter(columns.iter().filter(|it| is_category_of(&it.heading, &grades.heading)));
    (!marks.is_empty()).then_some(())?;
    let table = MarkTable { marks, ..MarkTable::new(columns, grades) };
    best_of(&table, fitted::candidates(&table), Fitted)
}
