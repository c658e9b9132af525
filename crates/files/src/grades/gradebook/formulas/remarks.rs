//! What is worth a look in a sheet's formulas although it touches everybody alike.

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::Value;
use ventanilla_rules::grades::{Calculation, Fraction};

use super::SheetMethod;
use super::chain::{Chain, Doubt};
use crate::Problem;
use crate::grades::evidence::typical;
use crate::grades::gradebook::outline::Outline;
use crate::grades::gradebook::vocabulary::{finality, is_absences, is_computed, stem};
use crate::table::{self, Cell};
use crate::words::Message;

/// A step that reads more columns than this is a sum of items, and not of weighted parts.
const MAX_PARTS: usize = 24;

/// The most cells that are named for one column.
const MAX_CELLS: usize = 10;

pub(super) fn on_everybody(method: &SheetMethod, chain: &Chain<'_, '_>, outline: &Outline) -> Vec<Problem> {
    let remarks = Remarks { method, chain, outline };
    let crossed = chain
        .links
        .crossed
        .iter()
        .map(|&sheet| Problem::new(chain.survey.book.sheet(sheet).place(), Message::new("grades-formula-crossed")));
    let mut all: Vec<_> = remarks.doubts().into_iter().chain(crossed).collect();
    if let Some(calculation) = method.course.provisions().calculation.as_ref().filter(|_| method.is_verified) {
        all.extend(remarks.unreached());
        all.extend(remarks.twins());
        all.extend(remarks.odd_marks(calculation));
        all.extend(remarks.weights(calculation));
    }
    all
}

struct Remarks<'r, 's, 'a> {
    method: &'r SheetMethod,
    chain: &'r Chain<'s, 'a>,
    outline: &'r Outline,
}

impl<'a> Remarks<'_, '_, 'a> {
    /// The students' cells in the column at this position.
    fn cells(&self, at: usize) -> impl Iterator<Item = Cell<'a>> + Clone {
        let place = self.method.columns.place(at);
        (0..self.outline.students.len())
            .map(move |student| self.chain.survey.book.cell(self.chain.links.spot(place, student)))
    }

    fn about(&self, at: usize, message: Message) -> Problem {
        let (columns, (link, column)) = (&self.method.columns, self.method.columns.place(at));
        let sheet = self.chain.survey.book.sheet(self.method.links[link].sheet);
        Problem::new(sheet.place_of(columns.headings[at].row.max(1), column), message.with("column", columns.name(at)))
    }

    fn doubts(&self) -> Vec<Problem> {
        let mut remarks = Vec::new();
        for (place, doubt, others) in &self.chain.doubts {
            let Some(at) = self.method.columns.position(*place) else { continue };
            let why = match doubt {
                Doubt::Function(name) => Message::new("grades-formula-function").with("name", Problem::quote(name)),
                Doubt::Reference(name) if name.is_empty() => Message::new("grades-formula-unread"),
                Doubt::Reference(name) => Message::new("grades-formula-reference").with("name", Problem::quote(name)),
                Doubt::NotReproduced => Message::new("grades-formula-not-reproduced"),
                Doubt::NoPattern => Message::new("grades-formula-no-pattern"),
            };
            remarks.push(self.about(at, Message::new("grades-formula-unverified").with("why", why)));
            let cells =
                others.iter().map(|&student| self.chain.survey.book.cell(self.chain.links.spot(*place, student)));
            let differs = || Message::new("grades-formula-shape").with("column", self.method.columns.name(at));
            remarks.extend(cells.filter(|cell| !cell.is_empty()).take(MAX_CELLS).map(|cell| cell.problem(differs())));
        }
        remarks
    }

    /// Columns of marks that lie among those that count, or are named like them.
    fn unreached(&self) -> Vec<Problem> {
        let (columns, identity) = (&self.method.columns, &self.outline.identity);
        let is_marks = |at: usize| {
            let numbers = self.cells(at).filter(|cell| cell.number().is_some_and(|it| it < 100_000.into())).count();
            let (heading, (link, column)) = (&columns.headings[at], columns.place(at));
            numbers * 2 >= self.outline.students.len()
                && !heading.title.is_empty()
                && !self.method.computed.contains(&at)
                && !is_absences(&heading.name)
                && !is_computed(&heading.name)
                && (link > 0 || !identity.uses(column))
        };
        let counted = |at: usize| {
            self.method.positions.iter().copied().filter(move |&it| columns.place(it).0 == columns.place(at).0)
        };
        let remark = |at: usize| {
            let own = &columns.headings[at];
            let is_among = counted(at).any(|it| it < at) && counted(at).any(|it| it > at);
            let is_alike = stem(&own.title)
                .is_some_and(|own| counted(at).any(|it| stem(&columns.headings[it].title).as_ref() == Some(&own)));
            let is_final = finality(own) == 2 && columns.place(at).0 == 0;
            let id = if is_final { "grades-formula-other-final" } else { "grades-formula-unreached" };
            ((is_among || is_alike || is_final) && is_marks(at)).then(|| self.about(at, Message::new(id)))
        };
        (0..columns.headings.len()).filter(|at| !self.method.positions.contains(at)).filter_map(remark).collect()
    }

    /// The final grades of other tables beside this one.
    fn twins(&self) -> Vec<Problem> {
        let SheetMethod { columns, computed, positions, .. } = self.method;
        let grade = &columns.headings[positions[positions.len() - 1]];
        let is_twin = |at: &&usize| {
            !positions.contains(at)
                && columns.place(**at).0 == 0
                && columns.headings[**at].full_title() == grade.full_title()
        };
        let twins = computed.iter().filter(is_twin).filter(|_| finality(grade) > 0);
        twins.map(|&at| self.about(at, Message::new("grades-formula-second-table"))).collect()
    }

    /// Marks that a spreadsheet does not take for the number that was meant.
    fn odd_marks(&self, calculation: &Calculation) -> Vec<Problem> {
        let mut remarks = Vec::new();
        for &at in &self.method.positions[..calculation.inputs] {
            let numbers = self.cells(at).filter(|cell| matches!(cell.value(), table::Value::Number(_))).count();
            let remark = |cell: Cell<'_>| {
                let id = match cell.value() {
                    table::Value::Text(_) if cell.number().is_some() => "grades-formula-number-as-text",
                    table::Value::Date(_) => "grades-formula-date-as-mark",
                    _ => return None,
                };
                Some(cell.problem(Message::new(id).with("found", cell.text())))
            };
            remarks.extend(
                self.cells(at).filter(|_| numbers * 2 > self.outline.students.len()).filter_map(remark).take(MAX_CELLS),
            );
        }
        remarks
    }

    fn weights(&self, calculation: &Calculation) -> Vec<Problem> {
        let students = typical(&self.method.course, self.method.rows.iter().map(|(row, _)| &row.marks[..]));
        let (mut remarks, grade) = (Vec::new(), self.method.positions.len() - 1);
        let rate = |from: usize, to: usize| calculation.rate(&students, &[(from, 100.into())], to);
        for (slot, step) in (calculation.inputs..).zip(&calculation.steps) {
            let mut parts: Vec<_> = step.formula.references().into_iter().copied().collect();
            parts.sort_unstable();
            parts.dedup();
            if !(2..=MAX_PARTS).contains(&parts.len()) {
                continue;
            }
            let rates: Vec<_> = parts.iter().filter_map(|&part| Some((part, rate(part, slot)?))).collect();
            // A part on another scale, such as a share of days attended, has a weight that its rate does not show.
            let has_other_scale = rates.iter().any(|(_, rate)| *rate > 100.into());
            // What counts whole, such as a bonus, is no share of the grade.
            let shares: Vec<_> = rates.into_iter().filter(|(_, rate)| rate.units() > 0 && *rate < 100.into()).collect();
            let Some(total) = joint_rate(calculation, &students, shares.iter().map(|share| share.0), slot)
                .filter(|it| (80.into()..=120.into()).contains(it))
            else {
                continue;
            };
            let is_whole = (&Fraction::from(total) - &100.into()).abs() <= Decimal::new(5, 1).into();
            let is_part_of_sum = || {
                slot != grade && joint_rate(calculation, &students, 0..calculation.inputs, grade) == Some(100.into())
            };
            if shares.len() > 1 && !has_other_scale && !is_whole && !is_part_of_sum() {
                remarks.push(
                    self.about(
                        self.method.positions[slot],
                        Message::new("grades-formula-weights-sum").with("sum", total),
                    ),
                );
            }
            for &(part, used) in &shares {
                let at = self.method.positions[part];
                let is_near =
                    |stated: Decimal, rate: Decimal| (&Fraction::from(stated) - &rate.into()).abs() < 1.into();
                let stated = self.method.columns.headings[at].share.filter(|&stated| !is_near(stated, used));
                if let Some(stated) =
                    stated.filter(|&stated| !rate(part, grade).is_some_and(|overall| is_near(stated, overall)))
                {
                    remarks.push(self.about(
                        at,
                        Message::new("grades-formula-weights-title").with("stated", stated).with("used", used),
                    ));
                }
            }
        }
        remarks
    }
}

/// The percentage that these parts weigh together, of those that the students have a number in.
fn joint_rate(
    calculation: &Calculation,
    students: &[Vec<Value>],
    parts: impl Iterator<Item = usize>,
    of: usize,
) -> Option<Decimal> {
    let is_usual =
        |part: usize| students.iter().all(|inputs| inputs.get(part).is_none_or(|value| value.as_number().is_some()));
    let raised: Vec<_> = parts.filter(|&part| is_usual(part)).map(|part| (part, 100.into())).collect();
    calculation.rate(students, &raised, of)
}
