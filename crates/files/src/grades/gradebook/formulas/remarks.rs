//! What is worth a look in a sheet's formulas although it touches everybody alike.

use ventanilla_rules::Decimal;
use ventanilla_rules::formula::{Arithmetic, Value};
use ventanilla_rules::grades::{Fraction, TOPS};
use ventanilla_sheets::Problem;
use ventanilla_sheets::table::{self, Cell};
use ventanilla_sheets::words::Message;

use super::SheetMethod;
use super::chain::{Chain, Doubt};
use crate::grades::evidence::typical;
use crate::grades::gradebook::titles::vocabulary::{finality, is_absences, is_computed, stem};
use crate::grades::gradebook::tops::may_be_mark;

/// The most cells that are named for one column.
const MAX_CELLS: usize = 10;

pub(super) fn on_everybody(method: &SheetMethod<'_>, chain: &Chain<'_, '_>) -> Vec<Problem> {
    let remarks = Remarks { method, chain, students: method.rows.len() };
    let crossed = chain
        .links
        .crossed
        .iter()
        .map(|&sheet| Problem::new(chain.survey.book.sheet(sheet).place(), Message::new("grades-formula-crossed")));
    let anchored =
        chain.usual_reads_one.map(|spot| chain.survey.book.cell(spot).problem(Message::new("grades-formula-anchored")));
    [
        remarks.doubts(),
        crossed.chain(anchored).collect(),
        remarks.unreached(),
        remarks.twins(),
        remarks.odd_marks(),
        remarks.weights(),
    ]
    .concat()
}

pub(super) fn why(doubt: &Doubt) -> Message {
    match doubt {
        Doubt::Function(name) => Message::new("grades-formula-function").with("name", Problem::quote(name)),
        Doubt::Reference(name) if name.is_empty() => Message::new("grades-formula-unread"),
        Doubt::Reference(name) => Message::new("grades-formula-reference").with("name", Problem::quote(name)),
        Doubt::NotReproduced => Message::new("grades-formula-not-reproduced"),
        Doubt::NoPattern => Message::new("grades-formula-no-pattern"),
        Doubt::TooLarge => Message::new("grades-formula-too-large"),
        Doubt::Person => Message::new("grades-formula-person"),
    }
}

struct Remarks<'r, 's, 'a> {
    method: &'r SheetMethod<'a>,
    chain: &'r Chain<'s, 'a>,
    students: usize,
}

impl<'a> Remarks<'_, '_, 'a> {
    /// The students' cells in the column at this position.
    fn cells(&self, at: usize) -> impl Iterator<Item = Cell<'a>> + Clone {
        let place = self.method.columns.place(at);
        (0..self.students).map(move |student| self.chain.survey.book.cell(self.chain.links.spot(place, student)))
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
            remarks.push(self.about(at, Message::new("grades-formula-unverified").with("why", why(doubt))));
            let cells =
                others.iter().map(|&student| self.chain.survey.book.cell(self.chain.links.spot(*place, student)));
            let differs = || Message::new("grades-formula-shape").with("column", self.method.columns.name(at));
            remarks.extend(cells.filter(|cell| !cell.is_empty()).take(MAX_CELLS).map(|cell| cell.problem(differs())));
        }
        remarks
    }

    /// Columns of marks that lie among those that count, or are named like them.
    fn unreached(&self) -> Vec<Problem> {
        let (columns, identity) = (&self.method.columns, &self.chain.profile.identity);
        let is_marks = |at: usize| {
            let numbers = self.cells(at).filter(|cell| cell.number().is_some_and(may_be_mark)).count();
            let (heading, (link, column)) = (&columns.headings[at], columns.place(at));
            numbers * 2 >= self.students
                && !heading.title.is_empty()
                && columns.reads[at].is_none()
                && !is_absences(&heading.name)
                && !is_computed(&heading.name)
                && (link > 0 || !(identity.uses(column) || self.chain.profile.header.is_in_second_table(column)))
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
        let SheetMethod { columns, positions, .. } = self.method;
        let grade = &columns.headings[positions[positions.len() - 1]];
        let is_twin = |&at: &usize| {
            let (own, (link, column)) = (&columns.headings[at], columns.place(at));
            let is_alike = || {
                own.full_title() == grade.full_title() && finality(grade) > 0
                    || own.title == grade.title && self.chain.profile.header.is_in_second_table(column)
            };
            link == 0 && columns.reads[at].is_some() && !positions.contains(&at) && is_alike()
        };
        let twins = (0..columns.headings.len()).filter(is_twin);
        twins.map(|at| self.about(at, Message::new("grades-formula-second-table"))).collect()
    }

    /// Marks that a spreadsheet does not take for the number that was meant.
    fn odd_marks(&self) -> Vec<Problem> {
        let mut remarks = Vec::new();
        for &at in
            self.method.positions[..self.method.calculation().inputs].iter().filter(|at| !self.method.is_searched(**at))
        {
            let numbers = self.cells(at).filter(|cell| matches!(cell.value(), table::Value::Number(_))).count();
            let remark = |cell: Cell<'_>| {
                let id = match cell.value() {
                    table::Value::Text(_) if cell.number().is_some() => "grades-formula-number-as-text",
                    table::Value::Date(moment) if moment.year() > 1904 => "grades-formula-date-as-mark",
                    _ => return None,
                };
                Some(cell.problem(Message::new(id).with("found", cell.text())))
            };
            remarks.extend(self.cells(at).filter(|_| numbers * 2 > self.students).filter_map(remark).take(MAX_CELLS));
        }
        remarks
    }

    /// Whether half of each mark's stated maximum gives half of a usual top grade, whatever the factors are.
    fn adds_up(&self) -> bool {
        let (calculation, two) = (self.method.calculation(), Fraction::from(2));
        let half = |&at: &usize| Some(Value::Number(&Fraction::from(self.method.columns.headings[at].max?) / &two));
        let marks: Option<_> = self.method.positions[..calculation.inputs].iter().map(half).collect();
        let grade = marks.and_then(|marks| calculation.run(marks, Arithmetic::Unrounded).ok()?.pop());
        TOPS.into_iter().any(|top| grade == Some(Value::Number(&Fraction::from(top) / &two)))
    }

    fn weights(&self) -> Vec<Problem> {
        let (calculation, positions) = (self.method.calculation(), &self.method.positions);
        let students = typical(&self.method.course, self.method.rows.iter().map(|(row, _)| &row.marks[..]));
        let odd =
            |(slot, sum)| self.about(positions[slot], Message::new("grades-formula-weights-sum").with("sum", sum));
        let mut remarks: Vec<_> =
            calculation.odd_totals(&students).into_iter().filter(|_| !self.adds_up()).map(odd).collect();
        let stated = |slot: usize| self.method.columns.headings[positions[slot]].share;
        for (slot, step) in (calculation.inputs..).zip(&calculation.steps) {
            let has_stated = step.reads().into_iter().any(|part| stated(part).is_some());
            for (part, used) in has_stated.then(|| calculation.shares(&students, slot)).flatten().unwrap_or_default() {
                let is_near =
                    |stated: Decimal, rate: Decimal| (&Fraction::from(stated) - &rate.into()).abs() < 1.into();
                let overall = || calculation.rate(&students, &[(part, 100.into())], positions.len() - 1);
                if let Some(stated) =
                    stated(part).filter(|&it| !is_near(it, used) && !overall().is_some_and(|all| is_near(it, all)))
                {
                    let cause = Message::new("grades-formula-weights-title").with("stated", stated).with("used", used);
                    remarks.push(self.about(positions[part], cause));
                }
            }
        }
        remarks
    }
}
