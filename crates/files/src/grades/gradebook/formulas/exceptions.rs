//! Telling a slip from an exception that the sheet itself explains, among the rows that depart from the usual formula.

use std::collections::HashMap;

use ventanilla_rules::budget;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::Written;
use ventanilla_sheets::written::fold;

use super::chain::{Chain, Place, Usual};
use super::shapes::own_columns;
use crate::grades::gradebook::titles::heading::Heading;
use crate::grades::gradebook::titles::vocabulary::{EXCUSED, is_make_up, is_remarks};

/// Fewer rows than this are each a finding, whatever else they share.
const FEWEST_ALIKE: usize = 3;

/// Whether each student's own way in the column at `place` may be meant. They are excused, or they are among the only
/// ones with a make-up or a bonus, without an exam or of some kind, and all of those are treated alike.
pub(super) fn explained(
    chain: &Chain<'_, '_>,
    place: Place,
    usual: &Usual,
    is_read: impl Fn(u32) -> bool,
) -> Vec<bool> {
    let (profile, students) = (chain.profile, 0..usual.written.len());
    let cell = |it: &Heading, student: usize| chain.survey.book.cell(chain.links.spot((0, it.column), student));
    let (plain, others): (Vec<_>, Vec<_>) = students.partition(|&it| usual.written[it] == Written::UsualFormula);
    let formulas = &chain.survey.columns[&(chain.links.all[place.0].sheet, place.1)];
    let mut by_shape = HashMap::<_, Vec<_>>::new();
    for student in others {
        let shape = formulas.uses.get(&chain.links.spot(place, student).1).map(|it| it.shape);
        by_shape.entry(shape).or_default().push(student);
    }
    let is_cause = |it: &&Heading| (0, it.column) != place && !is_remarks(&it.name);
    let mut explained = vec![false; usual.written.len()];
    for (shape, alike) in by_shape.iter().filter(|(_, alike)| alike.len() >= FEWEST_ALIKE) {
        let reads = shape.map(|at| own_columns(&formulas.shapes[at])).unwrap_or_default();
        for cause in profile.header.headings.iter().filter(is_cause) {
            let is_extra = reads.contains(&(profile.position, cause.column)) || is_make_up(&cause.name);
            let (is_read, kind) = (is_read(cause.column), cell(cause, alike[0]).text());
            let is_apart = |student: &&usize| {
                budget::spend(1);
                let cell = cell(cause, **student);
                match is_read {
                    false if is_extra => cell.number().is_some_and(|mark| mark.units() != 0),
                    _ if shape.is_none() => false,
                    true => cell.number().is_none(),
                    false => !kind.is_empty() && cell.text() == kind,
                }
            };
            if alike.iter().filter(is_apart).count() >= FEWEST_ALIKE && !plain.iter().any(|it| is_apart(&it)) {
                alike.iter().filter(is_apart).for_each(|&student| explained[student] = true);
            }
        }
    }
    for student in (0..explained.len()).filter(|&it| usual.written[it] == Written::OtherFormula) {
        let is_excused = |input: &&Place| matches!(chain.links.value(**input, student), Value::Text(word) if EXCUSED.contains(&&*fold(&word)));
        explained[student] |= usual.formula.references().iter().any(is_excused);
    }
    explained
}
